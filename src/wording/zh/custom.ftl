role-reference = 参考程序
role-generator = 生成器
role-checker = 检查器
custom-bad-toml = 第 { $line } 行：{ $reason }
limit-out-of-range = `{ $key }` 必须在 { COUNT($least) } 到 { COUNT($most) } 之间
bad-tolerance = 误差必须在 0 到 1 之间，例如 1e-6
tolerance-with-checker = 检查器和误差只能给一个：有检查器时由它判定
name-not-one-word = `name` 不能为空，也不能含空白
where-needs-reads = `where` 限制的是 `reads` 中的变量，所以还要给出 `reads`，例如 --reads 'n; a[n]'。只有 LeetCode 式的函数不需要：如果文件里还有 `main`，请用 --function 指定函数
needs-inputs = 没有说明输入是什么。请用 --reads 和 --where 描述，或者用 --gen 指定生成器
needs-reference = 答案要由可信的程序给出。请用 --ref 指定
largest-needs-reads = 只有输入描述能说明哪些输入最大。请给出 --reads 和 --where
sample-illegal = 样例 { $number } 不符合输入描述
tool-unusable = 无法使用{ $role } { $path }
tool-fails =
    { $role } { $path } { $how }。输入是：
    { $input }
generator-fails = 数据生成器 { $path } 在参数为 `{ $arguments }` 时{ $how }
tool-breaks-rule = 在第 { $line } 行出错：{ $words }
tool-ends = 出错：{ $words }
tool-exits = 以退出码 { $code } 结束{ $words }
tool-passes-limit = 没能在 { $seconds } 秒和 1 GB 内运行完
prints-nothing = 没有任何输出
prints-illegal-input =
    输出了不合法的输入：{ $reason }。输入是：
    { $input }
fails-sample = 没有通过样例 { $number }：答案是 `{ $expected }`，它输出了 `{ $printed }`
gives-two-answers = 对同一个输入给出了两个答案：`{ $first }` 和 `{ $second }`
rejects-reference = 不接受参考程序 { $reference } 的答案，两者必有一个是错的：`{ $words }`
note-no-reference = 没有参考程序，所以没有核对答案，只检查了崩溃、超限、溢出和未定义行为。可以用 --ref 指定暴力程序。
note-no-description = 没有说明哪些输入合法，所以出错的输入只是见到的最短的一个。给出 --reads 和 --where 就能化简。
note-generator-repeats = 生成器对试过的每个种子都输出同一个输入。它应当从第一个参数读取种子。
note-size-capped = 题目允许的输入超过 { COUNT($most) } 个数字和字符，这么大的输入没有运行。
right-on-small = 在满足 { $bounds } 的全部 { COUNT($count) } 个输入上都正确。
right-on-whole = 在全部 { COUNT($count) } 个合法输入上都正确。
note-reference-slow = 参考程序在部分输入上耗时太长，这些输入记为跳过。被测程序仍然运行了它们，并检查了崩溃、超限、溢出和未定义行为。
note-checker-accepts-nonsense = 检查器接受了一个乱写的输出，所以“通过”可能没有意义。答案错误时它必须以退出码 1 结束，它输出的文字不算判定结果。
backslash-in-toml = 第 { $line } 行：{ $reason }。含反斜杠的文字要放在单引号里，例如 'n \le 5'
needs-format-two = 含有 `reads`、`reference` 或 `generator` 的文件必须以 `format = 2` 开头
function-with-reads = 函数签名已经决定了输入格式，`function` 和 `reads` 只能给一个
function-not-found = 参考程序和待测程序中都没有名为 `{ $name }` 的函数
note-rows-alike = 试过的二维数组，各行长度都相同。
references-disagree =
    参考程序的答案不一致，除非答案不唯一，否则至少有一个是错的：{ $how }。找到的最小输入是：
    { $input }
both-answers = { $first }，而 { $second }
reference-prints = { $path } 输出 `{ $printed }`
with-remark = { $how }（{ $remark }）
note-layout-unknown = 参考程序与样例的空格或换行不同，无法确定正确的格式，所以比较时忽略了空白。
seed-taken-for-size = 数据生成器 { $path } 在种子为 { $seed } 时超出了时间、内存或输出限制，而种子较小时没有。种子只用于产生随机数，不是规模。若它的参数是规模，请写明，如 --gen-args '{"{"}1..1000{"}"} {"{"}seed{"}"}'
role-validator = 校验器
premise-validator = 校验器 { $path }
bad-generator-arguments = 应为形如 `{"{"}seed{"}"} {"{"}1..5000{"}"}` 的参数。花括号中只能是 `seed`，或从小到大的整数范围
arguments-need-generator = `gen_args` 是数据生成器的参数。请用 --gen 指定生成器
validator-broke = { $reason }
validator-rejects = 校验器 { $path } 认为这个输入不合法：它{ $how }
validator-rejects-nearly-all = 校验器 { $path } 几乎拒绝了所有输入：生成的 { COUNT($asked) } 个输入中，只有 { COUNT($different) } 个不同的合法输入，不足以测试。请在 --where 中写出更多条件，或用 --gen 指定一个满足条件的数据生成器
for-example =
    { $error }。例如对下面的输入，它{ $how }：
    { $input }
note-validator-rejects-most = 校验器拒绝了生成的 { COUNT($asked) } 个输入中的大部分，只剩 { COUNT($different) } 个不同的输入，所以用例有重复。在 --where 中写出更多条件，或提供数据生成器，可以得到更多输入。
note-validator-limits-size = 没有生成大的输入：超过约 { COUNT($size) } 个值之后，试过的输入都没有通过校验器。可以用数据生成器（--gen）来生成。
note-condition-limits-size = 没有生成大的输入：超过约 { COUNT($size) } 个值之后，满足 `{ $condition }` 的代价太大。可以用数据生成器（--gen）来生成。
note-example-input = 生成的输入之一：{ $input }
