# What workers and their browser need beside the program. Sets WORKER_FILES, as NAME=PATH.
add_executable(worker-filter tools/worker_filter.cpp)
target_link_libraries(worker-filter PRIVATE seccomp)
add_custom_command(OUTPUT worker-filter.bpf COMMAND worker-filter worker-filter.bpf DEPENDS worker-filter
                   COMMENT "Compiling the workers' seccomp filter" VERBATIM)
set(WORKER_FILES "worker-filter=${CMAKE_BINARY_DIR}/worker-filter.bpf")

# Playwright reads its own files as it runs, so it ships as the package that it is.
set(playwright "${CMAKE_SOURCE_DIR}/node_modules/playwright-core")
file(CREATE_LINK "${playwright}" "${CMAKE_BINARY_DIR}/playwright-core" SYMBOLIC)
install(DIRECTORY "${playwright}" DESTINATION lib/hone PATTERN types EXCLUDE PATTERN vite EXCLUDE)
