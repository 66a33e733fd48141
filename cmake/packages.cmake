# The packaged libraries. scripts/packages.txt names the Debian package of each.
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
add_library(kiln_packages INTERFACE)
target_link_libraries(kiln_packages INTERFACE Threads::Threads m)
add_library(kiln_shared_packages INTERFACE) # the same for libkiln
target_link_libraries(kiln_shared_packages INTERFACE Threads::Threads m)

# Each shared library costs a tenth of a millisecond or more at every start, so an archive is taken where there is one.
function(kiln_use_package module)
    pkg_check_modules(${module} REQUIRED ${module})
    target_include_directories(kiln_packages SYSTEM INTERFACE ${${module}_INCLUDE_DIRS})
    target_link_libraries(kiln_shared_packages INTERFACE ${${module}_LINK_LIBRARIES})
    foreach(library IN LISTS ${module}_LIBRARIES)
        find_library(${library}_PATH NAMES lib${library}.a ${library} HINTS ${${module}_LIBRARY_DIRS} REQUIRED)
        target_link_libraries(kiln_packages INTERFACE ${${library}_PATH})
    endforeach()
endfunction()

kiln_use_package(yaml-0.1)
kiln_use_package(jansson)
kiln_use_package(spng)
kiln_use_package(libturbojpeg)
kiln_use_package(nettle)
kiln_use_package(libdeflate)
kiln_use_package(libzstd)
kiln_use_package(libwebp)
kiln_use_package(stb)
kiln_use_package(freetype2)

# What FreeType's archive calls.
kiln_use_package(libpng)
kiln_use_package(libbrotlidec)
kiln_use_package(libbrotlicommon)
kiln_use_package(zlib)

# These are loaded when they are needed; see src/base/library.h.
pkg_check_modules(loaded_late REQUIRED libcurl>=7.85 libzip)
target_include_directories(kiln_packages SYSTEM INTERFACE ${loaded_late_INCLUDE_DIRS})
target_link_libraries(kiln_packages INTERFACE ${CMAKE_DL_LIBS})

# These two are used as headers only.
pkg_check_modules(headers REQUIRED libxxhash tomlplusplus)
target_include_directories(kiln_packages SYSTEM INTERFACE ${headers_INCLUDE_DIRS})
