# Completion for kiln in bash. Kiln itself lists the candidates; where it has none, files are offered.
_kiln() {
    mapfile -t COMPREPLY < <("${COMP_WORDS[0]}" completions bash -- "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}
complete -o default -F _kiln kiln
