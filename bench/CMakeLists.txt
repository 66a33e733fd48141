# Each NAME.c here is a program that one of the *_bench.py scripts runs, as build/bench/NAME.
add_custom_target(benchmarks)
file(GLOB programs CONFIGURE_DEPENDS *.c)
foreach(program IN LISTS programs)
    get_filename_component(name ${program} NAME_WE)
    add_executable(${name} ${program})
    target_link_libraries(${name} PRIVATE kiln_core)
    add_dependencies(benchmarks ${name})
endforeach()
add_dependencies(benchmarks libraries) # for the scripts that load them

# world_bench.py builds this one, once it has fetched EnTT.
add_executable(world_peer EXCLUDE_FROM_ALL world_peer.cpp)
target_include_directories(world_peer SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/entt/include)
target_compile_options(world_peer PRIVATE -O3 -march=native)

# These call the shared library, and are compiled as a game would be, and as their peer is.
foreach(name IN ITEMS world_times crowd_times)
    set_target_properties(${name} PROPERTIES LINK_LIBRARIES kiln_world)
    target_compile_options(${name} PRIVATE -O3 -march=native)
endforeach()
