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
