# Reading folders of tests, and writing over files.
files-not-ours = 这会覆盖不是 gridfuzz 写的文件，或者写好后被改过的文件：{ $paths }。请用 -o 换一个名字，或者加上 --force
file-not-regular = 无法写入 { $path }：它是文件夹、管道或设备
replacing-files = 提示：将覆盖 { $paths }
removing-files = 提示：将删除与新测试点矛盾的文件：{ $paths }
help-report-force = 即使文件不是 gridfuzz 写的，或者被改过，也覆盖它
help-draw-force = 即使文件不是 gridfuzz 写的，或者被改过，也覆盖它
