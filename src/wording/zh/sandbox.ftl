# The sandbox, and the files that programs use.
denied-file = 沙箱不允许它访问文件 { $path }
denied-signal = 沙箱不允许它向别的进程发信号
denied-network = 沙箱不允许它使用网络
denied-something = 程序自称某个操作被拒绝；沙箱不允许它使用网络和不属于它的文件
scratch-full = 沙箱终止了它：它写的文件总共超过 { $megabytes } MB，或单个超过 64 MB
compiler-denied = { $path } 无法编译；{ $file } 不是它自己的源文件，沙箱不允许它读取：
    { $words }
files-unconfined = 这个内核没有 Landlock，所以程序可以读写你的任何文件。
used-files = 它用 { $names } 代替了标准输入输出。如果评测机要求 NAME.in 和 NAME.out，请加上 --io NAME；如果不用文件，请加上 --io standard。
file-absent = 它打开了 { $path }，而评测机上没有这个文件
absolute-path = 它打开了 { $path }，任何评测机上都没有这个路径。提交前请删掉那一行
unwanted-file = 它打开了 { $path }，但评测机要求标准输入输出
other-file = 它打开了 { $path }，但评测机要求的是 { $wanted }
standard-stream = 它没有打开评测机要求的 { $wanted }
bad-io = `{ $name }` 既不是 `standard`，也不是评测文件的名字。如果是 stone.in 和 stone.out，请写 `stone`
class-needs-sandbox = 这个系统无法阻止 { $folder } 里的程序访问你的文件和彼此的代码：这需要 Linux 5.13 或更新的内核，并启用 Landlock。如果你信任这些程序，请加上 --no-sandbox
link-leads-out = { $path } 是一个链接，指向的文件不属于这名学生，沙箱不允许读取。如果链接是你建的，请改为把文件复制过去
