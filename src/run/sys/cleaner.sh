#!/bin/sh
# Outlives gridfuzz just long enough to kill its process groups and remove its scratch folder, $1.
#
# Each line of standard input lists the groups now alive. The input ends when gridfuzz does,
# however that happens.

trap '' HUP INT TERM
PATH=$PATH:/usr/bin:/bin

groups=
while read -r line && [ "$line" != stop ]; do
    groups=$line
done

for group in $groups; do
    kill -s KILL -- "-$group"
done

# A dying program may add one more file, or may have left a folder that cannot be entered.
rm -rf -- "$1" || { chmod -R u+rwx "$1"; rm -rf -- "$1"; }
