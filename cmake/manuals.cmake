# Installs the man page, which the program itself prints, and the completion scripts.
set(man_page ${PROJECT_BINARY_DIR}/kiln.1)
install(CODE "execute_process(COMMAND \"$<TARGET_FILE:kiln>\" man OUTPUT_FILE \"${man_page}\" COMMAND_ERROR_IS_FATAL ANY)")
install(FILES ${man_page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES data/completions/kiln.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME kiln)
install(FILES data/completions/kiln.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)

# Under /usr, Debian's zsh looks in a folder of its own. The prefix is known only when installing or packaging.
install(CODE [[
    set(zsh_folder site-functions)
    if(CMAKE_INSTALL_PREFIX MATCHES "/usr$" AND EXISTS /etc/debian_version)
        set(zsh_folder vendor-completions)
    endif()
]])
install(FILES data/completions/kiln.zsh DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/\${zsh_folder} RENAME _kiln)
