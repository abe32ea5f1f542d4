#!/bin/sh
# Stands in for cymbal. It logs its arguments to "calls", and replays what the real
# one printed for them. A file named "fault" holds shell code to run instead.
here=${0%/*}
echo "$*" >>"$here/calls"
# shellcheck source=/dev/null
[ -f "$here/fault" ] && . "$here/fault"

reply=$here/replies/$(echo "$*" | sed 's/ --json//; s/--//g; s/ /-/g').json
if [ -f "$reply" ]; then
  cat "$reply"
elif [ "$1" = search ]; then
  for name; do :; done
  echo "$name: no results found" >&2
  echo "Error: no results found for '$name'" >&2
  exit 1
else
  [ $# -gt 3 ] && echo
  echo "No references found for '$3'." >&2
fi
