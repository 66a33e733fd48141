# Completion for kiln in fish. Kiln itself lists the candidates; where it has none, files are offered.
function __kiln_candidates
    set -l words (commandline -opc)
    set -l current (commandline -ct)
    set -l candidates ($words[1] completions fish -- $words[2..-1] "$current" 2>/dev/null)
    if set -q candidates[1]
        printf '%s\n' $candidates
    else
        __fish_complete_path "$current"
    end
end
complete -c kiln -f -a '(__kiln_candidates)'
