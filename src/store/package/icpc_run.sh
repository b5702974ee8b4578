#!/bin/sh
# Gives the program in this folder, which is in testlib's style, ICPC's arguments and exit codes.
here=$(dirname "$0")

has() { [ -f "$here/$1" ] || [ -f "$here/$1.py" ]; }

call() {
  name=$1
  shift
  if [ -f "$here/$name.py" ]; then python3 "$here/$name.py" "$@"; else "$here/$name" "$@"; fi
}

if has validator; then
  call validator
  case $? in 0 | 42) exit 42 ;; *) exit 43 ;; esac
fi

output=$3/output
message=$3/judgemessage.txt
if has checker; then
  cat >"$output"
  call checker "$1" "$output" "$2" >"$message" 2>&1
else
  call interactor "$1" "$output" "$2" 2>"$message"
fi
code=$?

# Only full points count as right.
if grep -Eq '^(points (1|100)(\.0*)?( |$)|partially correct \(100\))' "$message"; then exit 42; fi
if grep -q '^partially correct (' "$message"; then exit 43; fi
case $code in 0) exit 42 ;; 1 | 2 | 7) exit 43 ;; *) exit 1 ;; esac
