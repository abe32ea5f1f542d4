#!/bin/sh
# Stands in for cymbal. It logs its arguments to "calls", and prints what v0.13.1 did for
# "version --json". A file named "fault" holds shell code to run first.
here=${0%/*}
echo "$*" >>"$here/calls"
# shellcheck source=/dev/null
[ -f "$here/fault" ] && . "$here/fault"
cat "$here/version.json"
