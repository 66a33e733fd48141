cmake_minimum_required(VERSION 3.22)
project(kiln LANGUAGES C CXX ASM)

option(KILN_TESTS "Build the tests and benchmarks" OFF)
option(KILN_WERROR "Treat warnings as errors" OFF)
set(KILN_SANITIZE "" CACHE STRING "A list for -fsanitize, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(GNUInstallDirs)
include(cmake/flags.cmake)
include(cmake/packages.cmake)
include(cmake/sources.cmake)
include(cmake/embed.cmake)

# Everything but main(), so that the tests and benchmarks link the same code.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.c src/*.cpp)
list(FILTER sources EXCLUDE REGEX "/front/main\\.c$")
add_library(kiln_core STATIC)
kiln_add_sources(kiln_core ${sources})
kiln_embed(kiln_core data)
target_include_directories(kiln_core PUBLIC src)
target_link_libraries(kiln_core PUBLIC kiln_packages)

add_executable(kiln src/front/main.c)
target_link_libraries(kiln PRIVATE kiln_core)
install(TARGETS kiln)

if(KILN_TESTS)
    enable_testing()
    add_subdirectory(tests)
    add_subdirectory(bench)
endif()
