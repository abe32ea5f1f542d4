#!/bin/sh
# Stands in for cymbal. It logs its arguments to "calls", and replays what v0.13.1 printed
# for them. A file named "fault" holds shell code to run first. With a file named "newer" it
# answers as v0.17 and later are documented to; those replies are written, not recorded.
here=${0%/*}
echo "$*" >>"$here/calls"
# shellcheck source=/dev/null
[ -f "$here/fault" ] && . "$here/fault"

question=$(echo "$*" | sed 's/ --json//; s/ --context 0//; s/ --limit [0-9]*//; s/ --db .*index\.db//; s/--//g; s/ /-/g')
reply=$here/replies/$question.json
[ -f "$here/newer" ] && [ -f "$here/replies/newer/$question.json" ] && reply=$here/replies/newer/$question.json
root=$(pwd -P)
while [ -n "$root" ] && [ ! -e "$root/.git" ]; do root=${root%/*}; done
for name; do :; done

[ -f "$reply" ] && sed "s|/home/user/project|$root|" "$reply"
if [ "$1" = search ] && [ ! -f "$reply" ]; then
  echo "$name: no results found" >&2
  echo "Error: no results found for '$name'" >&2
  exit 1
elif [ "$1" != search ] && [ -f "$here/newer" ] && [ "$name" = Nope ]; then
  echo "Error: symbol not found: $name" >&2
  exit 1
elif [ ! -f "$reply" ]; then
  echo
  echo "No references found for '$name'." >&2
fi
