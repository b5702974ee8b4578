between-sentences = { " " }
between-items = ,{ " " }
file-too-large = it is larger than the limit of { $mib } MiB
file-unwritable = cannot write { $path }: { $reason }
folder-unwritable = cannot write to the folder { $path }: { $reason }
file-unremovable = cannot remove { $path }: { $reason }
json-damaged = it is damaged: { $reason }
json-of-other-format = it has format { $format }, and this gridfuzz reads format { $supported }. A newer gridfuzz may read it
