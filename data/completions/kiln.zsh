#compdef kiln
# Completion for kiln in zsh. Kiln itself lists the candidates; where it has none, files are offered.
_kiln() {
    local -a candidates
    candidates=(${(f)"$("${words[1]}" completions zsh -- "${(@)words[2,CURRENT]}" 2>/dev/null)"})
    _describe kiln candidates || _files
}
if [[ $funcstack[1] == _kiln ]]; then _kiln "$@"; else compdef _kiln kiln; fi
