# Installs the man page, which the program itself prints, and the completion scripts.
set(man_page ${PROJECT_BINARY_DIR}/kiln.1)
install(CODE "execute_process(COMMAND \"$<TARGET_FILE:kiln>\" man OUTPUT_FILE \"${man_page}\" COMMAND_ERROR_IS_FATAL ANY)")
install(FILES ${man_page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES data/completions/kiln.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME kiln)
install(FILES data/completions/kiln.zsh DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions RENAME _kiln)
install(FILES data/completions/kiln.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
