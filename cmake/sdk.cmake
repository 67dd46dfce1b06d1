# Compiles sdk/ into the JavaScript and the types that hone embeds. Sets SDK_FILES, as NAME=PATH.
file(GLOB_RECURSE sdk_sources CONFIGURE_DEPENDS sdk/*.ts)
set(sdk_output "${CMAKE_BINARY_DIR}/sdk")

set(sdk_entries
  runtime=sdk/runtime/index.ts
  testing=sdk/testing/index.ts
  actions=sdk/actions/index.ts
  actions-entry=sdk/actions/entry.ts
  zod=./node_modules/zod/index.js
  browser-driver=sdk/browser/driver.ts
  file-globals=sdk/harness/file-globals.ts
  reporter=sdk/harness/reporter.ts
  smoke=sdk/harness/smoke.ts)
set(SDK_FILES "sdk/hone-env.d.ts=${sdk_output}/hone-env.d.ts")
set(sdk_scripts "")
foreach(entry IN LISTS sdk_entries)
  string(REGEX MATCH "^[^=]+" name "${entry}")
  list(APPEND sdk_scripts "${sdk_output}/${name}.js")
  list(APPEND SDK_FILES "sdk/${name}.js=${sdk_output}/${name}.js")
endforeach()

# Zod stays a file of its own, so that a skill and the SDK share one copy.
add_custom_command(OUTPUT ${sdk_scripts}
  COMMAND "${ESBUILD}" ${sdk_entries} --bundle --format=esm --platform=node --target=node18 --charset=utf8
          --alias:zod=hone/zod --alias:zod/v3=hone/zod --external:hone/zod --external:hone:skill
          --log-level=warning "--outdir=${sdk_output}"
  DEPENDS ${sdk_sources} WORKING_DIRECTORY "${CMAKE_SOURCE_DIR}" COMMENT "Compiling the SDK" VERBATIM)

add_custom_command(OUTPUT "${sdk_output}/hone-env.d.ts"
  COMMAND node scripts/sdk-types.mjs "${sdk_output}"
  DEPENDS ${sdk_sources} scripts/sdk-types.mjs WORKING_DIRECTORY "${CMAKE_SOURCE_DIR}"
  COMMENT "Collecting the SDK's types" VERBATIM)
