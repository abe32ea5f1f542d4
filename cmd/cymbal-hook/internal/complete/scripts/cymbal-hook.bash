# Completion for cymbal-hook in bash.
_cymbal_hook() {
  local line=${COMP_LINE:0:COMP_POINT} words word
  # COMP_WORDS would split --flag=value in three.
  read -ra words <<<"$line"
  [[ $line == *[[:space:]] ]] && words+=("")
  COMPREPLY=()
  while IFS=$'\t' read -r word _; do
    [[ $COMP_WORDBREAKS == *=* ]] && word=${word#*=}
    [[ -n $word ]] && COMPREPLY+=("$word")
  done <<<"$("${1/#\~/$HOME}" __complete -- "${words[@]:1}" 2>/dev/null)"
  return 0
}
complete -o default -F _cymbal_hook cymbal-hook
