# A Debian package of all that `make install` installs.
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/kiln RENAME copyright)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_VERSION ${KILN_VERSION})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Compiles text to painted, rigged and animated 3D game models")
set(CPACK_PACKAGE_CONTACT "The Kiln project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)

# These are loaded only when a command needs them, so dpkg-shlibdeps does not see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libcurl4, libzip4 | libzip5, libcivetweb1, libharfbuzz0b, libfribidi0")
include(CPack)
