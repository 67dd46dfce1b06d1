# Compiles TypeScript, and the packages that it imports, into QuickJS bytecode that hone embeds as
# bytecode/NAME. Each function adds to BYTECODE_FILES, as NAME=PATH. Further arguments go to esbuild.
set(QUICKJS "${HONE_TOOLCHAIN}/lib/quickjs/libquickjs.a")
set(BYTECODE_FILES "")

add_executable(compile-bytecode tools/compile_bytecode.cpp src/script/compile.cpp src/script/value.cpp)
target_link_libraries(compile-bytecode PRIVATE "${QUICKJS}")

function(add_bytecode kind name entry)
  set(output "${CMAKE_BINARY_DIR}/bytecode/${name}")
  # The entry may import anything in its top folder, or in the SDK's runtime. The lock stands for the packages.
  string(REGEX MATCH "^[^/]+" top "${entry}")
  set(sources "")
  if(NOT top STREQUAL node_modules)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${top}/*.ts" sdk/runtime/*.ts)
  endif()
  add_custom_command(OUTPUT "${output}"
    COMMAND "${ESBUILD}" "${entry}" --bundle --platform=browser --target=es2023 --charset=utf8 --minify-syntax
            --minify-whitespace --legal-comments=none --log-level=warning "--outfile=${output}.js" ${ARGN}
    COMMAND compile-bytecode ${kind} "${name}" "${output}.js" "${output}"
    DEPENDS ${sources} package-lock.json compile-bytecode WORKING_DIRECTORY "${CMAKE_SOURCE_DIR}"
    COMMENT "Compiling ${name} to bytecode" VERBATIM)
  set(BYTECODE_FILES ${BYTECODE_FILES} "bytecode/${name}=${output}" PARENT_SCOPE)
endfunction()

# For Context::load_library.
macro(add_script_library name entry)
  add_bytecode(script ${name} ${entry} --format=cjs "--banner:js=(function (module, host) {"
               "--footer:js=return module.exports })" ${ARGN})
endmacro()

# For `import`.
macro(add_script_module name entry)
  add_bytecode(module ${name} ${entry} --format=esm ${ARGN})
endmacro()

# What a skill imports in a worker, what runs it there, and the parts of that which are loaded on demand.
add_script_module(zod node_modules/zod/index.js)
add_script_module(sdk sdk/actions/index.ts --external:zod)
add_script_library(worker sdk/worker/index.ts)
foreach(part inspect page web/buffer web/clone web/crypto web/events web/form web/text web/url)
  cmake_path(GET part FILENAME name)
  add_script_library(worker-${name} sdk/worker/${part}.ts)
endforeach()
add_script_library(command sdk/worker/command.ts)

# Outside production, graphql-js makes each `instanceof` look for a second copy of itself.
add_script_library(graphql src/gateway/graphql/plan.ts --define:globalThis.process=true
                   "--define:globalThis.process.env.NODE_ENV='production'")
