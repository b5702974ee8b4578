//! Chinese for the English that results and built-in data hold.

/// Each `{}` stands for any text, which is translated in turn.
pub const PHRASES: &[(&str, &str)] = &[
    // The built-in problems' titles.
    ("Any text grid, counted exactly", "任意字符网格，求精确的路径条数"),
    ("NOIP 2002: the pawn and the horse", "NOIP 2002 过河卒"),
    ("Luogu P1002: the pawn and the horse, with a free start", "洛谷 P1002 过河卒（保证起点能走）"),
    (
        "Luogu P1176: a square board with a list of obstacles",
        "洛谷 P1176（正方形棋盘，给出障碍坐标）",
    ),
    (
        "ZZULIOJ 1894: a square board with one broken cell",
        "ZZULIOJ 1894（正方形棋盘，有一个坏格子）",
    ),
    // The ports' descriptions.
    ("the first post's formula, on a 31×31 table", "第一篇题解的公式做法（表的大小为 31×31）"),
    ("the first post's DP, reduced only at the end", "第一篇题解的 DP 做法（只在最后取模）"),
    ("the first post's queue of partial paths", "第一篇题解的 BFS 做法（每条路径各自入队）"),
    ("that formula, miscopied without its test for (1,1)", "漏掉了对 (1,1) 的特判"),
    ("that formula, miscopied to reduce before it subtracts", "先取了模，再做减法"),
    ("the second post's BFS over a table", "第二篇题解的 BFS 做法"),
    ("the third post's DP", "第三篇题解的 DP 做法"),
    ("the third post's DFS", "第三篇题解的 DFS 做法"),
    // Notes on what was and was not checked.
    ("Only a sample of the inputs was checked for {}.", "{}只在一部分输入上做了检查。"),
    ("heap overruns and uninitialised locals", "堆内存越界和未初始化的局部变量"),
    ("heap overruns", "堆内存越界"),
    ("uninitialised locals", "未初始化的局部变量"),
    ("Heap overruns went unchecked: {}.", "没有检查堆内存越界：{}。"),
    ("Indexes and overflow went unchecked: {}.", "没有检查数组越界和整数溢出：{}。"),
    ("Undefined behaviour went unchecked: {}.", "没有检查未定义行为：{}。"),
    (
        "Undefined behaviour in `unsafe` blocks went unchecked.",
        "没有检查 unsafe 块里的未定义行为。",
    ),
    ("Uninitialised locals went unchecked: {}.", "没有检查未初始化的局部变量：{}。"),
    (
        "Uninitialised locals and pointers went unchecked: {}.",
        "没有检查未初始化的局部变量和指针：{}。",
    ),
    (
        "Indexes of `vector<bool>` and `bitset` may go unchecked.",
        "vector<bool> 和 bitset 的下标可能没有检查。",
    ),
    (
        "Uninitialised locals went unchecked, as did what the source's {$R-} or {$Q-} turns off.",
        "没有检查未初始化的局部变量，也没有做源代码里 {$R-} 或 {$Q-} 关掉的检查。",
    ),
    ("Pascal has only range checks", "Pascal 只有范围检查"),
    ("no checking build compiled", "带检查的版本没能通过编译"),
    ("that needs the source", "这需要源代码"),
    ("that needs gcc 12 or clang", "这需要 gcc 12 或 clang"),
    ("AddressSanitizer cannot start here", "AddressSanitizer 在这台机器上无法启动"),
    ("the compiler has no AddressSanitizer runtime", "编译器没有 AddressSanitizer 运行库"),
    ("Built with {}: it does not compile as {}.", "使用 {} 编译：它在 {} 下无法通过编译。"),
    (
        "Cases run in one JVM, each with a fresh class loader.",
        "所有输入在同一个 JVM 里运行，每次换一个新的类加载器。",
    ),
    (
        "{} seemed to fail, and could not be confirmed: counted as skipped.",
        "有 {}似乎出错，但没能确认，按跳过计。",
    ),
    ("{} inputs", "{} 个输入"),
    ("1 input", "1 个输入"),
    (
        "After the program hit a limit, slow inputs were cut short or left out. \
         They do not count as compared, so more inputs may fail than a finding says.",
        "程序超出限制之后，较慢的输入被提前终止或没有运行。它们不计入已比对的输入，实际出错的输入可能更多。",
    ),
    ("Built as edition {}: it does not compile as {}.", "按 {} 版编译：它在 {} 版下无法通过编译。"),
    (
        "The exit code is ignored: `main` need not return one here.",
        "没有检查退出码：这里的 main 可以没有返回值。",
    ),
    (
        "The build cache cannot be written: set GRIDFUZZ_CACHE to keep builds.",
        "无法写入编译缓存：设置 GRIDFUZZ_CACHE 可以保留编译结果。",
    ),
    (
        "The stack is only {} MB: `ulimit -Hs` allows no more.",
        "栈只有 {} MB：这是 ulimit -Hs 允许的上限。",
    ),
    (
        "Input files opened by name will not be found: {}.",
        "程序按文件名打开输入文件时会找不到：{}。",
    ),
    (
        "The program may seed random numbers from the clock, \
         so it may behave differently at another time.",
        "程序可能用当前时间作随机数种子，换个时间运行，结果可能不同。",
    ),
    // Notes on the engine.
    ("Each case runs in a fresh process: {}.", "每个输入都用一个新进程运行：{}。"),
    ("The {} engine gave way to {}: {}.", "没有使用 {}，改用 {}：{}。"),
    (
        "The {} engine sent many cases to a slower one: {}.",
        "{} 把许多输入交给了较慢的运行方式：{}。",
    ),
    (
        "The {} engine and a fresh process disagreed, so {} is used.",
        "{} 和新进程的结果不一致，所以改用 {}。",
    ),
    (
        "The ordinary and checking builds disagreed, so every case runs in each.",
        "普通版本和带检查的版本结果不一致，所以每个输入在各个版本上都运行。",
    ),
    (
        "A sample showed an uninitialised local, so every case is checked for one.",
        "抽查时发现了未初始化的局部变量，所以每个输入都做这项检查。",
    ),
    (
        "A sample showed a memory error, so every case runs under AddressSanitizer.",
        "抽查时发现了内存错误，所以每个输入都在 AddressSanitizer 下运行。",
    ),
    ("the program may draw random numbers", "程序可能用到随机数"),
    ("the program uses files or much memory", "程序用到了文件或大量内存"),
    (
        "the program uses threads, files, rare system calls or much memory",
        "程序用到了线程、文件、少见的系统调用或大量内存",
    ),
    (
        "the program writes files, leaves processes behind or uses much memory",
        "程序会写文件、留下子进程或占用大量内存",
    ),
    ("the program nears a limit before it reads its input", "程序还没读入就已接近时间或内存限制"),
    ("the program ended before it could be served", "程序在开始测试之前就退出了"),
    ("only ELF executables can be served", "更快的运行方式只支持 ELF 可执行文件"),
    ("a JVM cannot be forked", "JVM 不能 fork"),
    ("sharing a JVM needs Linux", "共用 JVM 需要 Linux"),
    ("{} could affect later cases in one JVM", "{} 可能影响同一个 JVM 里后面的输入"),
    ("this needs Linux", "这需要 Linux"),
    ("this needs a C compiler, such as gcc", "这需要 C 编译器，例如 gcc"),
    ("the C compiler could not build gridfuzz's shim", "C 编译器没能编译 gridfuzz 的辅助库"),
    ("it needs an x86-64 processor", "它需要 x86-64 处理器"),
    (
        "it needs syscall user dispatch, which came with Linux 5.11",
        "它需要 Linux 5.11 起才有的 syscall user dispatch",
    ),
];
