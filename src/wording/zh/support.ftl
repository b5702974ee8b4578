between-sentences = { "" }
between-items = 、
file-too-large = 它超过了 { $mib } MiB 的上限
file-unwritable = 无法写入 { $path }：{ $reason }
folder-unwritable = 无法写入文件夹 { $path }：{ $reason }
file-unremovable = 无法删除 { $path }：{ $reason }
