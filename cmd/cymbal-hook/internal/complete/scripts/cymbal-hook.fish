# Completion for cymbal-hook in fish.
function __cymbal_hook_complete
    set -l words (commandline -opc)
    set -l last (commandline -ct)
    set -l program (string replace -r '^~' $HOME -- $words[1])
    set -e words[1]
    set -l candidates ($program __complete -- $words "$last" 2>/dev/null)
    if set -q candidates[1]
        printf '%s\n' $candidates
    else
        __fish_complete_path "$last"
    end
end
complete -c cymbal-hook -f -a '(__cymbal_hook_complete)'
