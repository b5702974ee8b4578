sampled-heap-and-locals = 堆内存越界和未初始化的局部变量只在一部分输入上做了检查。
sampled-heap = 堆内存越界只在一部分输入上做了检查。
sampled-locals = 未初始化的局部变量只在一部分输入上做了检查。
sanitizer-cannot-start = 没有检查堆内存越界：AddressSanitizer 在这台机器上无法启动。
no-sanitizer-runtime = 没有检查堆内存越界：编译器没有 AddressSanitizer 运行库。
no-checking-build = 没有检查未定义行为：带检查的版本没能通过编译。
no-source-to-check = 没有检查未定义行为：这需要源代码。
unsafe-unchecked = 没有检查 unsafe 块里的未定义行为。
locals-unchecked = 没有检查未初始化的局部变量：这需要 gcc 12 或 clang。
packed-bits-unchecked = vector<bool> 和 bitset 的下标可能没有检查。
no-range-checks = 没有检查数组越界和整数溢出：带检查的版本没能通过编译。
only-range-checks = 没有检查未初始化的局部变量和指针：Pascal 只有范围检查。
range-checks-turned-off = 没有检查未初始化的局部变量，也没有做源代码里 {"{$R-}"} 或 {"{$Q-}"} 关掉的检查。
built-with-standard = 使用 -std={ $used } 编译：它在 { $usual } 下无法通过编译。
built-as-edition = 按 { $used } 版编译：它在 { $usual } 版下无法通过编译。
exit-code-ignored = 没有检查退出码：这里的 main 可以没有返回值。
cache-unwritable = 无法写入编译缓存：设置 GRIDFUZZ_CACHE 可以保留编译结果。
stack-is-small = 栈只有 { $megabytes } MB：这是 ulimit -Hs 允许的上限。
named-files-not-found = 程序按文件名打开输入文件时会找不到：{ $reason }。
seeded-from-clock = 程序可能用当前时间作随机数种子，换个时间运行，结果可能不同。
shared-jvm = 所有输入在同一个 JVM 里运行，每次换一个新的类加载器。
process-per-case = 每个输入都用一个新进程运行：{ $reason }。
engine-gave-way = 没有使用 { $from }，改用 { $to }：{ $reason }。
engine-declined-many = { $engine } 把许多输入交给了较慢的运行方式：{ $reason }。
engine-disagreed = { $from } 和新进程的结果不一致，所以改用 { $to }。
builds-disagreed = 普通版本和带检查的版本结果不一致，所以每个输入在各个版本上都运行。
locals-checked-always = 抽查时发现了未初始化的局部变量，所以每个输入都做这项检查。
sanitized-always = 抽查时发现了内存错误，所以每个输入都在 AddressSanitizer 下运行。

may-draw-random-numbers = 程序可能用到随机数
beyond-host = 程序用到了文件或大量内存
beyond-snapshot = 程序用到了线程、文件、少见的系统调用或大量内存
beyond-fork = 程序会写文件、留下子进程或占用大量内存
costly-prelude = 程序还没读入就已接近时间或内存限制
ended-unserved = 程序在开始测试之前就退出了
not-elf = 更快的运行方式只支持 ELF 可执行文件
jvm-cannot-fork = JVM 不能 fork
jvm-needs-linux = 共用 JVM 需要 Linux
lasts-in-jvm = { $member } 可能影响同一个 JVM 里后面的输入
shim-needs-linux = 这需要 Linux
shim-needs-compiler = 这需要 C 编译器，例如 gcc
shim-did-not-build = C 编译器没能编译 gridfuzz 的辅助库
wrong-processor = 它需要 x86-64 处理器
no-syscall-dispatch = 它需要 Linux 5.11 起才有的 syscall user dispatch
threads-at-start = 程序在开始之前就有多个线程
fork-server-failed = 无法建立 fork 服务进程
engine-memory-unmapped = 无法映射它的内存
channel-unmapped = 无法映射它的共享内存
too-many-mappings = 程序的内存映射太多
no-space-to-grow = 程序的内存没有增长的空间
has-shared-memory = 程序用到了共享内存
mappings-unreadable = 无法读取程序的内存映射
memory-unprotected = 无法给程序的内存加写保护

verbatim = { $text }
exited-with-code = 退出码 { $code }
killed-by-signal = 信号 { $number }
uncaught-exception = 未捕获的异常 { $name }
unset-local = 结果取决于一个从未赋值的局部变量
operation-overflows = { $operation ->
    [addition] 加法
    [subtraction] 减法
    [multiplication] 乘法
   *[negation] 取负
    }超出了 { $number } 的范围
result-does-not-fit = 运算结果超出了 { $bits } 位整数的范围
division-overflows = 除法溢出
division-by-zero = 除以零
shift-out-of-range = 移位的位数为负或过大
missing-return = 函数结束时没有返回值
array-index-outside = 下标 { $index } 超出了 { $array } 的范围
container-index-outside = 容器的下标越界：{ $condition }
precondition-fails = 不满足标准库的前提条件：{ $condition }
range-check-error = 范围检查出错
outside-heap-block = 访问了堆内存块之外的位置
outside-global-array = 访问了全局数组之外的位置
outside-local-array = 访问了局部数组之外的位置
past-container-end = 访问了容器末尾之后的位置
past-object-end = 访问越过了对象的末尾
negative-memory-size = 传给内存函数的大小是负数
use-after-free = 使用了已经释放的内存
use-after-scope = 局部变量的作用域结束后仍在使用它
double-free = 同一块内存释放了两次
invalid-free = 释放了没有分配过的内存
compiler-too-costly = 编译器被终止：它需要的时间或内存太多
compiler-unfinished = 编译器被终止：它一直没有结束
no-main-method = 没有哪个类含有 public static void main(String[] args) 方法

install-package = { $tool }（Debian 和 Ubuntu：apt install { $package }）
install-jdk = JDK（Debian 和 Ubuntu：apt install default-jdk-headless）
install-rustc = rustc（见 https://rustup.rs；Debian 和 Ubuntu：apt install rustc）
run-interrupted = 已中断
program-unreadable = 无法读取 { $path }：{ $cause }
program-not-a-file = 无法读取 { $path }：它不是文件。要指定文件夹里的所有文件，请写 FOLDER/*
source-too-large = 无法读取 { $path }：源文件最大为 { $megabytes } MB
source-too-complex = 无法读取 { $path }：代码太多，无法解析
unknown-language = 无法判断 { $path } 的语言：请使用扩展名 { $extensions } 或 { $last }，或把它设为可执行文件
missing-toolchain = { $language } 需要 { $command }，但没有找到：请安装 { $install }
does-not-compile = { $path } 无法通过编译：
    { $words }
program-unstartable = 无法启动 { $path }：{ $cause }
harness-failed = 无法{ $action }：{ $cause }
make-scratch-folder = 创建临时文件夹
empty-scratch-folder = 清空临时文件夹
write-build-cache = 写入编译缓存
run-build-tool = 运行编译工具
run-user-program = 运行程序
talk-to-server = 与程序的服务进程通信
