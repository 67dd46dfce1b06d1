# Outside programs for `make test-real`, `make test-corpus` and `make bench`. Never put on PATH.
name: hone-peers
channels:
  - conda-forge
dependencies:
  - gh=2.102.0
  - python=3.12.15
  - pip=26.2.1
  - zsh=5.9
  - fish=4.6.0
  - ollama=0.24.0=cpu*
  # OpenCode loads no skill without it.
  - ripgrep=15.2.0
  # The oldest Node that a built skill must run on.
  - nodejs=18.20.5
  # The benchmark's clock and its measure of peak memory.
  - hyperfine=1.20.0
  - time=1.10
  # Served from loopback, in place of the release that scripts/create-environment.sh downloads.
  - micromamba=2.9.0
  # Checks the workflows in docs/ci.md.
  - actionlint=1.7.12
