# The program, esbuild and the shared libraries go to lib/hone; bin/hone links there.
# hone looks for all of them beside itself, so the installed tree can be moved.
install(TARGETS hone RUNTIME DESTINATION lib/hone)
# Not INSTALL_RPATH, to which conda's compiler adds the toolchain's own folder.
install(CODE [[
  file(RPATH_SET FILE "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/lib/hone/hone" NEW_RPATH "$ORIGIN")
]])
install(PROGRAMS "${ESBUILD}" DESTINATION lib/hone)

# libzip is opened on first use, and needs the three after it.
foreach(library libpcre2-8.so.0 libutf8proc.so.3 libzip.so.5 libz.so.1 libbz2.so.1.0 libcrypto.so.3)
  file(REAL_PATH "${HONE_TOOLCHAIN}/lib/${library}" real_path)
  install(FILES "${real_path}" DESTINATION lib/hone RENAME "${library}")
endforeach()

install(FILES LICENSE DESTINATION share/doc/hone)
install(CODE [[
  file(MAKE_DIRECTORY "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/bin")
  file(CREATE_LINK ../lib/hone/hone "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/bin/hone" SYMBOLIC)
]])
