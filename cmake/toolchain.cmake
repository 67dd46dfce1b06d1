# Points CMake at the environment that `make` installs from environment.yml.
get_filename_component(HONE_TOOLCHAIN "${CMAKE_CURRENT_LIST_DIR}/../.toolchain/env" ABSOLUTE)

set(CMAKE_CXX_COMPILER "${HONE_TOOLCHAIN}/bin/x86_64-conda-linux-gnu-c++")
set(CMAKE_CXX_COMPILER_LAUNCHER "${HONE_TOOLCHAIN}/bin/ccache")
set(CMAKE_PREFIX_PATH "${HONE_TOOLCHAIN}")
set(CMAKE_LINKER_TYPE MOLD)

# Flags from the user's shell, such as those of an active conda environment, would point at other libraries.
set(CMAKE_CXX_FLAGS "" CACHE STRING "")
set(CMAKE_EXE_LINKER_FLAGS "" CACHE STRING "")
