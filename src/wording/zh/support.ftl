between-sentences = { "" }
between-items = 、
file-too-large = 它超过了 { $mib } MiB 的上限
file-unwritable = 无法写入 { $path }：{ $reason }
folder-unwritable = 无法写入文件夹 { $path }：{ $reason }
file-unremovable = 无法删除 { $path }：{ $reason }
json-damaged = 它已损坏：{ $reason }
json-of-other-format = 它的格式版本是 { $format }，而这个 gridfuzz 只能读取版本 { $supported }。更新的 gridfuzz 也许能读取
