# Each NAME_test.c is a cmocka program and each NAME_test.mjs a Node script. Exit 77 means skipped.
# A test whose name starts with "engine_" drives other programs, so the sanitized run leaves it out, with the scripts.
pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)
set(scratch ${CMAKE_CURRENT_BINARY_DIR}/scratch)

file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support})
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC kiln_core PkgConfig::cmocka)
target_compile_definitions(test_support PUBLIC
    KILN_PROGRAM="${PROJECT_BINARY_DIR}/kiln" KILN_SOURCE="${PROJECT_SOURCE_DIR}" KILN_SCRATCH="${scratch}")

set(writers "")
file(GLOB_RECURSE tests CONFIGURE_DEPENDS *_test.c *_test.mjs)
foreach(test IN LISTS tests)
    get_filename_component(name ${test} NAME_WE)
    if(test MATCHES "\\.c$")
        add_executable(${name} ${test})
        target_link_libraries(${name} PRIVATE test_support)
        add_dependencies(${name} kiln)
        add_test(NAME ${name} COMMAND ${name})
    else()
        add_test(NAME ${name} COMMAND node ${test})
    endif()
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600
        ENVIRONMENT "KILN_PROGRAM=${PROJECT_BINARY_DIR}/kiln;KILN_SCRATCH=${scratch}")
    if(name MATCHES "^engine_" OR test MATCHES "\\.mjs$")
        set_tests_properties(${name} PROPERTIES LABELS outside)
    endif()
    list(APPEND writers ${name})
endforeach()

# The longest start first, so that no core waits at the end.
set_tests_properties(engine_preview_test engine_godot_test mesher_property_test preview_test PROPERTIES COST 100)

add_test(NAME every_glb_is_valid COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/node/validate_glbs.mjs ${scratch})
set_tests_properties(every_glb_is_valid PROPERTIES DEPENDS "${writers}" LABELS outside)

# Debian's own Python is the one that sees Debian's NumPy.
add_test(NAME python_package COMMAND /usr/bin/python3 -B -m pytest -q -p no:cacheprovider
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/python)
set_tests_properties(python_package PROPERTIES LABELS outside ENVIRONMENT "KILN_PROGRAM=${PROJECT_BINARY_DIR}/kiln")
add_dependencies(engine_install_test libraries)

# The API's example, so that it is compiled and linted with the rest.
add_executable(ground ../examples/landscape/ground.c)
target_link_libraries(ground PRIVATE libkiln)
add_executable(squad ../examples/explosion/squad.c)
target_link_libraries(squad PRIVATE kiln_world)
