# The shared libraries, and what lets other projects find them. `libraries` builds them all.
include(CMakePackageConfigHelpers)
file(STRINGS src/base/version.h version REGEX "define KILN_VERSION")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" KILN_VERSION "${version}")
add_custom_target(libraries)

# Publishes a shared library: it exports only kiln_* symbols, and is installed with its header in include/kiln, a
# pkg-config module called `name`, and the CMake target kiln::`name`.
function(kiln_publish_library target name header description)
    set(symbols ${PROJECT_SOURCE_DIR}/cmake/public_symbols.map)
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} EXPORT_NAME ${name} LINK_DEPENDS ${symbols})
    target_link_options(${target} PRIVATE -Wl,--no-undefined -Wl,--version-script=${symbols})
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
    add_dependencies(libraries ${target})

    install(TARGETS ${target} EXPORT kiln INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(FILES include/kiln/${header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/kiln)
    file(RELATIVE_PATH to_headers ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
    configure_file(cmake/library.pc.in ${name}.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

# libkiln takes what it needs from the program's own objects. Debian's archives are not all position-independent, so it
# uses the packages' shared libraries.
file(GLOB api_sources CONFIGURE_DEPENDS src/api/*.c)
add_library(libkiln SHARED ${api_sources})
set_target_properties(libkiln PROPERTIES SOVERSION 1 LINKER_LANGUAGE CXX)
target_include_directories(libkiln PRIVATE src)
target_include_directories(libkiln SYSTEM PRIVATE $<TARGET_PROPERTY:kiln_packages,INTERFACE_INCLUDE_DIRECTORIES>)
target_link_libraries(libkiln PRIVATE $<TARGET_FILE:kiln_core> kiln_shared_packages)
add_dependencies(libkiln kiln_core)
kiln_publish_library(libkiln kiln kiln.h "Compiles Kiln models and queries terrains")

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/kiln)
write_basic_package_version_file(kiln-config-version.cmake VERSION ${KILN_VERSION} COMPATIBILITY SameMajorVersion)
install(EXPORT kiln NAMESPACE kiln:: FILE kiln-config.cmake DESTINATION ${package_folder})
install(FILES ${PROJECT_BINARY_DIR}/kiln-config-version.cmake DESTINATION ${package_folder})
