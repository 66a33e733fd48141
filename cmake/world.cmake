# libkiln_world: the entity runtime, on libkiln_content and none of the compiler.
file(GLOB world_sources CONFIGURE_DEPENDS src/world/*.c)
foreach(name IN ITEMS asset/asset asset/effect asset/instances asset/pose base/arena base/attempt base/color base/maths
        base/names base/random base/str base/system base/vec formats/json)
    list(APPEND world_sources src/${name}.c)
endforeach()
add_library(kiln_world SHARED ${world_sources})
set_target_properties(kiln_world PROPERTIES SOVERSION 1 INSTALL_RPATH $ORIGIN)
target_include_directories(kiln_world PRIVATE src ${jansson_INCLUDE_DIRS})
target_compile_options(kiln_world PRIVATE -fno-semantic-interposition)
target_link_libraries(kiln_world PUBLIC kiln_content PRIVATE ${jansson_LDFLAGS} Threads::Threads m)
kiln_publish_library(kiln_world kiln_world world.h "An entity runtime that plays Kiln's models")
file(APPEND ${PROJECT_BINARY_DIR}/kiln_world.pc "Requires: kiln_content\n")

# The plugins of `kiln run` call the program's own copy of both libraries.
target_link_options(kiln PRIVATE -Wl,--export-dynamic-symbol=kiln_*
    -Wl,-u,kiln_compiled_info -Wl,-u,kiln_diff -Wl,-u,kiln_restore)
