# `gridfuzz fix`.

repair-needs-source = 无法修改 { $path }：`fix` 只接受一个 C、C++、Python 或 Java 源文件。其他程序可以用 `gridfuzz check` 测试
repair-needs-answers = `fix` 需要知道正确答案。请用 --ref 给出一个可信的程序，或者给出 --checker
repair-unreadable = 无法读取 { $path }：{ $reason }
repair-too-long = { $path } 太长或嵌套太深，`fix` 无法处理
repair-file-changed = { $path } 在读取之后又被改动过，所以没有写入修改
repair-encoding-unknown = 无法按 { $path } 的编码写入这处修改，请手动修改
repair-progress-trying = 正在尝试修改
repair-progress-checking = 正在检验一处修改
repair-nothing-to-mend = 没有发现错误，所以没有尝试修改。
repair-found = 这样修改可以通过检查：
repair-known-right = 修改后，上面 { COUNT($count) } 个出错的输入都能得到正确答案。
repair-known-unanswered = 上面有 { COUNT($count) } 个出错的输入不知道正确答案；修改后，程序在这些输入上能正常结束。
repair-checked = 重新检查：{ $verdict }
repair-seed = 随机输入是新生成的，种子是 { $seed }。
repair-note = 备注：{ $note }
repair-not-written = 你的文件没有改动。加上 --write 即可写入这处修改。
repair-written = 已修改 { $path }，原文件保存为 { $kept }。
repair-none = 试了 { COUNT($count) } 种小修改，都不能通过。程序可能有不止一处错误，或者需要换一种算法。
repair-unfinished = { COUNT($count) } 种小修改中已试了 { COUNT($tried) } 种，还没有找到能通过的。加大 --time 可以试得更多。
repair-inconclusive = 另有 { COUNT($count) } 种修改没有出错，但检查没做完，所以不予显示。请加大 --time 或 --cases。
repair-only-room = 不知道出错的输入的正确答案，所以只考虑了加宽类型、加大数组和加深递归。换一个更快的参考程序，才能考虑其他修改。
repair-found-but-presentation = 除了只有部分评测机才会拒绝的问题，这处修改修好了其余全部：
repair-known-right-but-presentation = 修改后，在上面 { COUNT($count) } 个出错的输入上，输出的值都正确。
