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

# What the program holds of other packages, whose notices join the copyright file: archives, fonts and header libraries.
get_target_property(CPACK_KILN_BUILT_IN kiln_packages INTERFACE_LINK_LIBRARIES)
list(FILTER CPACK_KILN_BUILT_IN INCLUDE REGEX "\\.a$")
find_library(KILN_CXX_ARCHIVE libstdc++.a HINTS ${CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES})
find_library(KILN_GCC_ARCHIVE libgcc.a HINTS ${CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES})
find_file(KILN_XXHASH_HEADER xxhash.h HINTS ${headers_INCLUDE_DIRS})
find_file(KILN_TOML_HEADER toml++/toml.h HINTS ${headers_INCLUDE_DIRS})
list(APPEND CPACK_KILN_BUILT_IN ${KILN_CXX_ARCHIVE} ${KILN_GCC_ARCHIVE} ${KILN_XXHASH_HEADER} ${KILN_TOML_HEADER}
    ${KILN_LABEL_FONT} ${KILN_FALLBACK_FONT})
set(CPACK_KILN_COPYRIGHT ${CMAKE_INSTALL_DATADIR}/doc/kiln/copyright)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/deb_notices.cmake)
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
