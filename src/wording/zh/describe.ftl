description-error =
    `{ $part }` 有误：{ $mistake }
    { $snippet }
description-too-long = 文本超过了 { COUNT($most) } 字节
description-too-deep = 嵌套超过了 { $most } 层
description-too-many-names = 变量或长度超过了 { $most } 个
description-too-many-comparisons = 比较超过了 { $most } 个
formula-too-long = 这个式子超过了 { $most } 项
expected-sign = 此处应为 `{ $sign }`
expected-layout-item = 此处应为变量（如 `n` 或 `a[n]`）、数字，或表示换行的 `;`
expected-operand = 此处应为数字、变量或 `(`
expected-name = 此处应为变量名
expected-comparison = 此处应为 `<`、`<=`、`>`、`>=`、`==`、`!=` 或 `in`。逗号会结束一个条件，所以 1,500 要写成 `1500`
expected-condition-end = 此处应以 `,` 或换行结束这个条件
expected-alphabet = 此处应为带引号的字符集，如 "a-z"。只能用 ASCII 字符，且不能有空格
expected-integer = 此处应为 -2^63 到 2^64 之间的整数
expected-form-tag = 每种操作应以各不相同的数字开头，如 `1 p x | 2 l r`
expected-plain-subscript = 求和与性质只能针对每个元素，如 `sum(a_i * b_i)` 或 `distinct(a)`。只针对部分元素时，请用 `count` 或校验器
stray-character = 无法识别这个符号。请删去题面里的文字，只保留式子
bullet-or-minus = 这个短横线可能是列表符号，也可能是负号。若是列表符号，请写 `{ $condition }`；若是负号，请写 `-{ $condition }`
power-or-number = `{ $number }` 可能是复制时丢了上标的幂。若是幂，请写 `{ $power }`；若就是 { $number } 这个数，请写 `{ $number }e0`
name-unknown = 没有名为 `{ $name }` 的量。最接近的是 `{ $nearest }`
name-read-twice = `{ $name }` 已经读入过，请换一个名字
name-not-a-length = 此处应为在本层或外层先读入的单个整数，而 `{ $name }` 不是
name-is-a-word = `{ $name }` 是字符串，而此处应为数字。它的长度是 `len({ $name })`，字符要加引号
name-has-no-length = `{ $name }` 是数字，没有长度。若它是字符串，请加上 `{ $name } in "a-z"`
name-in-several-forms = `{ $name }` 出现在多种操作中。要在这里使用，请在每种操作中另取名字
name-has-two-alphabets = `{ $name }` 的字符集不同，无法比较。请为两者写上相同的 `in "…"`
names-not-repeated = 此处应为数组，或重复读入的变量
names-not-in-step = 这些变量无法一一对应。它们应在同一行、是等长的数组，或带有下标
matrix-not-alone = 矩阵独占整行，前后都应有 `;`
promise-arguments = 应写成 `{ $example }` 的形式
promise-on-repeated-words = 这个条件只适用于单个字符串中的字符，不适用于多个字符串
graph-without-vertices = 需要给出顶点的范围，如 `1 <= u, v <= n`
no-lower-bound = `{ $name }` 没有下界。请在 `where` 中加上，如 `1 <= { $name }`
no-upper-bound = `{ $name }` 没有上界。请在 `where` 中加上，如 `{ $name } <= 100`
bound-out-of-range = `{ $name }` 的范围必须在 -2^63 到 2^64 之间
limits-contradict = 这个条件与其他条件无法同时满足
limits-not-met = 没有找到满足全部条件的输入
least-input-too-large = 任何输入都会超过 { COUNT($most) } 个数字和字符

input-breaks-condition = 第 { $line } 行不满足 `{ $condition }`
input-lacks-value = 第 { $line } 行缺少 `{ $name }`
input-has-extra = 第 { $line } 行有多余的内容：`{ $found }`
input-not-an-integer = 第 { $line } 行：`{ $name }` 应为 -2^63 到 2^64 之间的整数，实际是 `{ $found }`
input-not-as-described = 第 { $line } 行：应为 `{ $expected }`，实际是 `{ $found }`
word-of-wrong-length = 第 { $line } 行：`{ $name }` 应有 { COUNT($expected) } 个字符，实际有 { COUNT($found) } 个
input-negative-length = 第 { $line } 行使某个长度为负
input-over-size-limit = 第 { $line } 行使输入超过了 { COUNT($most) } 个数字和字符

claim-at-most = { $name } ≤ { $most }
claim-between = { $name } ∈ { $least }..{ $most }
claim-characters = { $name } ∈ "{ $letters }"

string-without-alphabet = 需要说明 `{ $name }` 由哪些字符组成。请用 `{ $name } in "a-z"` 这样的条件代替题面里的文字说明
argument-of-wrong-length = 第 { $line } 行：`{ $name }` 中有一处长度是 { COUNT($found) }，应为 { $expected }
input-not-json = 第 { $line } 行从第 { $column } 列起不是 LeetCode 的写法，应形如 [1,2] 或 "ab"
sentence-not-read = 这句话可能包含对输入的保证，但无法理解：“{ $sentence }”。请把它写成条件；若它不含任何保证，请删去。任何保证都可以用 --validator 指定的程序来检查
shape-pseudoprimes = 输入里有伪素数，即能通过较弱测试的合数。以 37 以内的十二个素数为底的 Miller–Rabin 不受影响
shape-primes = 输入里有大素数或两个大素数的乘积。Miller–Rabin 加 Pollard rho，或者筛法，不受影响
shape-squares = 输入里有很大的平方数、立方数、三角形数或与之相邻的数。用整数校正过的开方不受影响
shape-fibonacci-pairs = 输入里有相邻的斐波那契数，辗转相除法在它们上步数最多。请按 90 步来考虑
shape-many-divisors = 输入里有约数或因子特别多的数。10^9 以内最多有 1,344 个约数，10^18 以内最多有 103,680 个
shape-colliding-keys = 输入里的键会在 C++ 的 unordered_map 和 unordered_set 中冲突。改用 map、排序，或带随机种子的哈希，就不受影响
shape-colliding-python-keys = 输入里的键会在 Python 的 dict 和 set 中冲突。改用排序，或把键转成字符串、异或一个随机数，就不受影响
shape-thue-morse = 输入里有 Thue–Morse 串，它的片段在任何模 2^64 的多项式哈希中都会冲突。用大素数作模数、随机选底数，就不受影响
shape-long-run = 输入里有很长的一段相同的值，所以从每个位置开始的扫描都会走得很远。双指针、KMP、Manacher 这类只扫一遍、沿用已知结果的做法不受影响
shape-alternating = 输入除了一处以外由两个值交替组成，所以从每个位置开始的扫描都会走得很远。双指针、KMP、Manacher 这类只扫一遍、沿用已知结果的做法不受影响
shape-powers = 输入里有 3 或 10 的幂，用 double 算它的对数会偏小。用整数反复做除法就不受影响
shape-fibonacci-word = 输入里有斐波那契串，重复之中还套着重复。像 KMP 那样沿着每一层 border 回退，就不受影响
shape-repeated-relaxing = 输入的图里，距离可以被反复缩短，SPFA 和 Bellman–Ford 正是如此。Dijkstra 算法只要跳过距离已经过时的项，就不受影响
shape-stale-entries = 输入的图里有一个会多次入堆的中心点。Dijkstra 算法只要跳过距离已经过时的项，就不受影响
shape-backward-path = 输入是一条从远端开始编号的长链，每扫一遍所有的边只能前进一个顶点。用队列或堆的搜索不受影响
shape-diamonds = 输入里有一串菱形，每个都让最短路的条数翻倍。只在距离严格变短时才让顶点入队、计数也不溢出的搜索不受影响
shape-tall-sets = 输入里边的顺序会把并查集连成一条长链。路径压缩或按大小合并不受影响
shape-deep-and-wide = 输入的树又深又宽。工作量既不取决于顶点深度、也不取决于度数的做法不受影响
expected-whole-sequence = 此处应为从第一个位置到最后一个位置的整个序列。位置从 1 开始，除非 `reads` 写成 `a[0..n-1]` 这样的形式
expected-word = 只有字符串才有字符。请先给出它的字符集，如 `s in "a-z"`
expected-form-comparison = `op` 只能与某种操作开头的数字或单词比较，如 `op == 2`
expected-decimals = 每个数只能有一个形如 `decimals(x) == 2` 或 `decimals(x) <= 6` 的条件，最多 { $most } 位，且不能带 `if`
expected-letter = 此处应为 `{ $name }` 的字符之一，即 "{ $letters }"
too-many-subscripts = `{ $name }` 没有这么多下标
position-never-exists = `{ $name }` 没有这个位置。它的位置从 { $first } 开始。要从别的数开始，请在 `reads` 中写成 `{ $name }[0..n-1]` 这样的形式
position-without-array = `reads` 中没有 `{ $name }`，所以它表示位置。请把它用作下标，或加上 `for { $name } in 1..n`
promise-in-logic = `distinct(a)` 这类性质总是成立，不能与 `if`、`or`、`not` 或 `for` 连用。请改用校验器
ending-missing = `any times` 会一直读到输入结束。若后面还有内容，需要用一行常量（如 `0 0`）表示结束
ending-unclear = `any times` 中的某一行可能与这个结束行相同
tier-unclear = 这里只针对部分数据，且无法确定到哪里结束。请删去它，只保留针对全部数据的范围
no-bounds = `{ $name }` 没有范围。请在 `where` 中加上：数字写成 `1 <= { $name } <= 100` 这样的形式，字符串写成 `{ $name } in "a-z"`
condition-not-met = 没有找到同时满足 `{ $condition }` 和其他条件的输入
input-too-costly = 在这么大的输入上检查 `{ $condition }` 所需的步数太多。请改用 --validator 检查
decimals-not-stated = `{ $name }` 是整数，但这个界不是。请写明它的小数位数，如 `decimals({ $name }) <= 2`，或把界写成整数
fraction-not-rounded = 这个分数可能不是整数。请两边同乘分母，或改用向下取整的 `/`
node-values-unbounded = `{ $name }` 中的值需要 32 位整数以内的范围，例如 `-100 <= Node.val <= 100`
fraction-not-computed = 这里不能对小数做除法或这样的乘方。请改写成能保证这一点的更小范围，或者交给 --validator
