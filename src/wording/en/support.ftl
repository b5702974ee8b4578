between-sentences = { " " }
between-items = ,{ " " }
file-too-large = it is larger than the limit of { $mib } MiB
file-unwritable = cannot write { $path }: { $reason }
folder-unwritable = cannot write to the folder { $path }: { $reason }
file-unremovable = cannot remove { $path }: { $reason }
