# Output must be the same bytes on every machine, so no fused multiply-adds and no fast maths.
add_compile_options(-ffp-contract=off -fno-math-errno -fno-trapping-math -ffunction-sections -fdata-sections)
add_compile_options(-Wall -Wextra -Wshadow "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wvla>")
add_compile_options("$<$<COMPILE_LANG_AND_ID:ASM,Clang>:-Qunused-arguments>")
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-fno-exceptions;-fno-rtti>")
add_compile_definitions(_GNU_SOURCE)
add_link_options(-Wl,--gc-sections -Wl,--as-needed)

# Asserts guard what a caller owes, and stay on.
set(CMAKE_C_FLAGS_RELEASE "-O2 -g1")
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    set(KILN_X86 ON)
    add_compile_options(-march=x86-64-v2)
else()
    add_compile_options(-fsigned-char) # as on x86
endif()
if(KILN_WERROR)
    add_compile_options(-Werror)
endif()
if(KILN_SANITIZE)
    set(CMAKE_C_FLAGS_RELEASE "-O1 -g1")
    set(CMAKE_CXX_FLAGS_RELEASE "-O0")
    add_compile_options(-fsanitize=${KILN_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${KILN_SANITIZE})
else()
    add_link_options(-static-libstdc++ -static-libgcc)
endif()

if(KILN_FUZZ)
    # Clang, unlike GCC and the next C standard, objects to the end of an empty list: NULL + 0.
    add_compile_options(-fsanitize=fuzzer-no-link -fno-sanitize=pointer-overflow)
    add_compile_definitions(FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION)
endif()

find_program(CCACHE ccache)
if(CCACHE)
    set(CMAKE_C_COMPILER_LAUNCHER ${CCACHE})
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()
