#!/bin/sh
# Compiles the program in this folder, unless it is in Python.
set -e
cd "$(dirname "$0")"
for name in checker interactor validator; do
  if [ -f "$name.cpp" ]; then g++ -O2 -std=gnu++20 -o "$name" "$name.cpp"; fi
  if [ -f "$name.c" ]; then gcc -O2 -o "$name" "$name.c" -lm; fi
done
