#!/bin/sh
# A stress test as people write it. Usage: loop.sh CASES GENERATOR SUBJECT REFERENCE...
set -e
cases=$1 generator=$2 subject=$3
shift 3
for seed in $(seq "$cases"); do
    "$generator" "$seed" >input
    "$subject" <input >printed
    "$@" <input >expected
    diff printed expected
done
