# The whole toolchain. `make` installs it into .toolchain/ and reinstalls when this file changes.
name: hone
channels:
  - conda-forge
dependencies:
  # Compiler and build tools. The sysroot sets the oldest glibc that the program runs on.
  - gxx_linux-64=15.3.0
  - sysroot_linux-64=2.28
  - cmake=4.4.4
  - ninja=1.13.2
  - ccache=4.14
  - mold=2.40.4
  - nodejs=22.22.3
  # Libraries
  - cli11=2.7.2
  - cmark-gfm=0.29.0.gfm.8
  - icu=78.3
  - inja=3.5.0
  - libarchive=3.8.9
  - libboost-headers=1.91.0
  - libcurl=8.23.0
  - libseccomp=2.6.0
  - libsodium=1.0.22
  - libsqlite=3.54.1
  - libutf8proc=2.11.3
  - libzip=1.12.1
  - nlohmann_json=3.12.0
  - openssl=3.6.5
  - pcre2=10.47
  - quickjs=2025.09.13
  - xxhash=0.8.3
  - yaml=0.2.5
  # Shipped with hone. Its service protocol is private to each version: see src/bundle/esbuild_service.hpp.
  - esbuild=0.28.0
  # Shipped with hone.
  - bubblewrap=0.11.1
  # Tests and linters
  - gtest=1.18.0
  - clang-tools=22.1.0
  - pnpm=10.33.0
