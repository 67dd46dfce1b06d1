cmake_minimum_required(VERSION 4.0)
project(hone VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-O2 -Wall -Wextra -Werror -Wno-missing-field-initializers -fstack-protector-strong
                    -ffunction-sections -fdata-sections "-ffile-prefix-map=${CMAKE_SOURCE_DIR}/=")
# Each shared library adds to every start, so the C++ runtime is linked in.
add_link_options(-static-libstdc++ -static-libgcc -Wl,--as-needed -Wl,--gc-sections -pthread)
include_directories(src "${CMAKE_BINARY_DIR}/generated")
include_directories(SYSTEM "${HONE_TOOLCHAIN}/include")
link_directories("${HONE_TOOLCHAIN}/lib")

set(ESBUILD "${HONE_TOOLCHAIN}/bin/esbuild")
execute_process(COMMAND "${ESBUILD}" --version OUTPUT_VARIABLE ESBUILD_VERSION
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
file(CREATE_LINK "${ESBUILD}" "${CMAKE_BINARY_DIR}/esbuild" SYMBOLIC)
file(CREATE_LINK "${HONE_TOOLCHAIN}/bin/bwrap" "${CMAKE_BINARY_DIR}/bwrap" SYMBOLIC)
file(CONFIGURE OUTPUT generated/version.hpp CONTENT [[
#pragma once
namespace hone {
inline constexpr const char* hone_version = "@PROJECT_VERSION@";
inline constexpr const char* esbuild_version = "@ESBUILD_VERSION@";
}
]] @ONLY)

include(cmake/sdk.cmake)
include(cmake/bytecode.cmake)
include(cmake/pages.cmake)
include(cmake/worker.cmake)
include(cmake/embed.cmake)
file(GLOB_RECURSE templates CONFIGURE_DEPENDS RELATIVE "${CMAKE_SOURCE_DIR}" templates/*)
list(TRANSFORM templates REPLACE "^.+$" "\\0=${CMAKE_SOURCE_DIR}/\\0")
embed_files("${CMAKE_BINARY_DIR}/generated/embedded_files.cpp" ${templates} ${SDK_FILES} ${BYTECODE_FILES}
            ${WORKER_FILES}
            ${PAGE_FILES}
            "data/gateway-tools.json=${CMAKE_SOURCE_DIR}/data/gateway-tools.json"
            "data/agents.yaml=${CMAKE_SOURCE_DIR}/data/agents.yaml"
            "data/improve-tools.json=${CMAKE_SOURCE_DIR}/data/improve-tools.json"
            "data/eval.schema.json=${CMAKE_SOURCE_DIR}/data/eval.schema.json")

# A rule or a command is registered by adding its file: each list holds ENTRY(file_name) lines.
function(list_entries folder output)
  file(GLOB names CONFIGURE_DEPENDS RELATIVE "${CMAKE_SOURCE_DIR}/${folder}" "${folder}/*.cpp")
  list(TRANSFORM names REPLACE "^(.+)\\.cpp$" "ENTRY(\\1)\n")
  string(JOIN "" lines ${names})
  file(CONFIGURE OUTPUT "generated/${output}" CONTENT "${lines}")
endfunction()
list_entries(src/lint/rules lint_rules.inc)
list_entries(src/lint/audit/rules audit_rules.inc)
list_entries(src/cli/commands commands.inc)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
list(FILTER sources EXCLUDE REGEX "/src/cli/main\\.cpp$")
add_library(hone-core STATIC ${sources} "${CMAKE_BINARY_DIR}/generated/embedded_files.cpp")
target_link_libraries(hone-core PUBLIC libyaml.a libcmark-gfm.a libxxhash.a "${QUICKJS}" pcre2-8 utf8proc dl)

# Boost.Math would include GCC's intrinsics, which clang-tidy cannot read.
set_property(SOURCE src/eval/statistics/estimates.cpp PROPERTY COMPILE_OPTIONS -U__SSE2__)

add_executable(hone src/cli/main.cpp)
target_link_libraries(hone PRIVATE hone-core)

file(GLOB_RECURSE unit_tests CONFIGURE_DEPENDS tests/*_test.cpp)
add_executable(unit-tests EXCLUDE_FROM_ALL ${unit_tests})
target_compile_options(unit-tests PRIVATE -O0)
target_include_directories(unit-tests PRIVATE tests)
target_link_libraries(unit-tests PRIVATE hone-core gtest gtest_main)
# GoogleTest is a shared library, and one process must not hold two C++ runtimes.
set_property(TARGET unit-tests PROPERTY LINK_OPTIONS -pthread)

add_executable(empty-program EXCLUDE_FROM_ALL bench/empty_program.cpp)
set_property(TARGET empty-program PROPERTY LINK_OPTIONS "")

add_executable(gate-simulation EXCLUDE_FROM_ALL bench/gate_simulation.cpp)
target_include_directories(gate-simulation PRIVATE tests)
target_link_libraries(gate-simulation PRIVATE hone-core)

include(cmake/install.cmake)
