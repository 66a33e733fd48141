# CPack runs this on the staged files. It adds to Kiln's licence the notice of each package that is built into it.
execute_process(COMMAND dpkg-query --search ${CPACK_KILN_BUILT_IN} OUTPUT_VARIABLE owners RESULT_VARIABLE status)
if(NOT status EQUAL 0)
    message(FATAL_ERROR "Cannot find the licence of a file that no Debian package owns; build with the packaged one")
endif()

# Each line reads "package[:architecture]: path".
string(REGEX REPLACE ":[^\n]*\n" ";" packages "${owners}")
list(REMOVE_ITEM packages "")
list(REMOVE_DUPLICATES packages)

set(copyright ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}/${CPACK_KILN_COPYRIGHT})
foreach(package IN LISTS packages)
    file(READ /usr/share/doc/${package}/copyright notice)
    file(APPEND ${copyright} "\n\n======== Kiln contains parts of ${package}, under this notice ========\n\n${notice}")
endforeach()
