# The sandbox, and the files that programs use.
