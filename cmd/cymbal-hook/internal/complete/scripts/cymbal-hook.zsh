#compdef cymbal-hook
# Completion for cymbal-hook in zsh.
_cymbal-hook() {
  local -a candidates
  candidates=(${(f)"$(${(Q)~words[1]} __complete -- "${(@Q)words[2,CURRENT-1]}" "$PREFIX" 2>/dev/null)"})
  if (( $#candidates )); then
    candidates=("${(@)candidates/$'\t'/:}")
    _describe cymbal-hook candidates
  else
    _files
  fi
}

# In a folder on fpath, this file is the function's body. Otherwise it is being sourced.
if [[ $funcstack[1] == _cymbal-hook ]]; then
  _cymbal-hook "$@"
else
  compdef _cymbal-hook cymbal-hook
fi
