did-not-finish = 没有在 { $limit } 内结束
used-too-much-memory = 内存超过了 { $megabytes } MB
printed-too-much = 输出达到了 { $megabytes } MB
panicked = 发生 panic：{ $words }
panicked-silently = 发生 panic，没有附带信息
runs-disagree = 一次运行得到 { $first }，另一次却得到 { $second }
gave-right-answer = 正确答案
gave-output = `{ $text }`
reads-past-table = 读到了数组末尾之外
uses-negative-index = 用了负数下标
writes-past-table = 写到了数组末尾之外
unconfirmed = 有 { COUNT($count) } 个输入似乎出错，但没能确认，按跳过计。
slow-inputs-cut = 程序超出限制之后，较慢的输入被提前终止或没有运行。它们不计入已比对的输入，实际出错的输入可能更多。
smallest-so-far = 目前最小：{ $size }
case-in-brief = { COUNT($cells) } 个格子，{ COUNT($obstacles) } 个障碍
audit-progress = { $subject }（{ $problem }）
the-closure = 闭包
unknown-solver = 没有名为 `{ $name }` 的内置解法。是不是 `builtin:{ $nearest }`？`gridfuzz list` 可以列出全部
builtin-prefix-missing = 没有 `{ $name }` 这个文件。是不是 `builtin:{ $name }`？
port-reads-other-layout = builtin:{ $port } 读的是 { $reads } 的输入，{ $problem } 的输入格式与它不同
solvers-disagree =
    内置正解的结果不一致：{ $first }，而 { $second }。输入是：
    { $input }
solver-gives = { $solver } 得到 { $answer }
