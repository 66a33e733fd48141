# Defines KILN_FINGERPRINT (src/base/version.h) from the files that match the given patterns.
# This file is also the script that does the hashing, whenever one of them changes.
if(CMAKE_SCRIPT_MODE_FILE)
    file(STRINGS ${LIST} paths)
    foreach(path IN LISTS paths)
        file(SHA1 ${path} hash)
        string(APPEND hashes ${hash})
    endforeach()
    string(SHA1 hash "${hashes}")
    file(WRITE ${OUTPUT} "const char KILN_FINGERPRINT[] = \"${hash}\";\n")
    return()
endif()

function(kiln_fingerprint target)
    file(GLOB_RECURSE paths CONFIGURE_DEPENDS ${ARGN})
    list(JOIN paths "\n" lines)
    set(list ${PROJECT_BINARY_DIR}/fingerprinted.txt)
    set(output ${PROJECT_BINARY_DIR}/fingerprint.c)
    file(CONFIGURE OUTPUT ${list} CONTENT "${lines}\n")
    add_custom_command(OUTPUT ${output} DEPENDS ${paths} ${list} VERBATIM
        COMMAND ${CMAKE_COMMAND} -DLIST=${list} -DOUTPUT=${output} -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE})
    target_sources(${target} PRIVATE ${output})
endfunction()
