# Bundles the page in web/NAME, which hone embeds as web/NAME/index.html, main.js and style.css. Each call
# adds to PAGE_FILES, as NAME=PATH.
set(PAGE_FILES "")

function(add_page name)
  set(page "web/${name}")
  set(output "${CMAKE_BINARY_DIR}/${page}")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${page}/*" web/shared/*)
  add_custom_command(OUTPUT "${output}/main.js" "${output}/style.css"
    COMMAND "${ESBUILD}" "${page}/main.ts" "${page}/style.css" --bundle --minify --target=es2023
            --log-level=warning "--outdir=${output}"
    DEPENDS ${sources} WORKING_DIRECTORY "${CMAKE_SOURCE_DIR}" COMMENT "Bundling ${page}" VERBATIM)
  set(PAGE_FILES ${PAGE_FILES} "${page}/index.html=${CMAKE_SOURCE_DIR}/${page}/index.html"
      "${page}/main.js=${output}/main.js" "${page}/style.css=${output}/style.css" PARENT_SCOPE)
endfunction()

add_page(report)
add_page(dashboard)
