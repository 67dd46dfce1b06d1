# The program, esbuild, bubblewrap and the shared libraries go to lib/hone; bin/hone links there.
# hone looks for all of them beside itself, so the installed tree can be moved.
install(TARGETS hone RUNTIME DESTINATION lib/hone)
install(PROGRAMS "${ESBUILD}" "${HONE_TOOLCHAIN}/bin/bwrap" DESTINATION lib/hone)
# Not INSTALL_RPATH, to which conda's compiler adds the toolchain's own folder.
install(CODE [[
  foreach(program hone bwrap)
    file(RPATH_SET FILE "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/lib/hone/${program}" NEW_RPATH "$ORIGIN")
  endforeach()
]])


# The first three are linked, and the rest are opened on first use. Each brings along what it needs, apart from
# the C library.
set(libraries libpcre2-8.so.0 libutf8proc.so.3 libcap.so.2 libzip.so.5 libarchive.so.13 libcurl.so.4 libicui18n.so.78
              libcrypto.so.3 libsqlite3.so.0 libsodium.so.26 libssl.so.3)
list(TRANSFORM libraries PREPEND "${HONE_TOOLCHAIN}/lib/")
install(CODE "set(libraries \"${libraries}\")")
install(CODE [[
  cmake_policy(SET CMP0207 NEW)
  file(GET_RUNTIME_DEPENDENCIES LIBRARIES ${libraries} RESOLVED_DEPENDENCIES_VAR needed
       PRE_EXCLUDE_REGEXES "^(ld-linux.*|lib(c|m|dl|rt|pthread|resolv))\\.so")
  foreach(library IN LISTS libraries needed)
    cmake_path(GET library FILENAME name)
    file(REAL_PATH "${library}" real_path)
    file(INSTALL DESTINATION "${CMAKE_INSTALL_PREFIX}/lib/hone" TYPE FILE RENAME "${name}" FILES "${real_path}")
  endforeach()
]])

install(FILES LICENSE DESTINATION share/doc/hone)
install(CODE "set(toolchain \"${HONE_TOOLCHAIN}\")\nset(repository \"${CMAKE_SOURCE_DIR}\")")
install(CODE [[
  cmake_path(ABSOLUTE_PATH CMAKE_INSTALL_PREFIX OUTPUT_VARIABLE prefix)
  execute_process(COMMAND "${toolchain}/bin/node" --no-warnings scripts/licences.mjs "${toolchain}" "$ENV{DESTDIR}${prefix}"
                  WORKING_DIRECTORY "${repository}" COMMAND_ERROR_IS_FATAL ANY)
]])
install(CODE [[
  file(MAKE_DIRECTORY "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/bin")
  file(CREATE_LINK ../lib/hone/hone "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/bin/hone" SYMBOLIC)
]])
