role-reference = the reference
role-generator = the generator
role-checker = the checker
custom-bad-toml = line { $line }: { $reason }
limit-out-of-range = `{ $key }` must be from { COUNT($least) } to { COUNT($most) }
bad-tolerance = the tolerance must be from 0 to 1, such as 1e-6
tolerance-with-checker = give a checker or a tolerance, and not both: the checker alone decides
name-not-one-word = `name` must be one word
where-needs-reads = `where` limits the names in `reads`, so give `reads` too, as in --reads 'n; a[n]'. Only a LeetCode function needs none: if the file has a `main` as well, name the function with --function
needs-inputs = nothing says what the inputs are. Describe them with --reads and --where, or give a generator with --gen
needs-reference = answers come from a solution that you trust. Give one with --ref
largest-needs-reads = only a description says which inputs are the largest. Give --reads and --where
sample-illegal = sample { $number } does not fit the description
tool-unusable = cannot use { $role } { $path }
tool-fails =
    { $role } { $path } { $how }. The input:
    { $input }
generator-fails = the generator { $path }, called with `{ $arguments }`, { $how }
tool-breaks-rule = fails at line { $line }: { $words }
tool-ends = fails: { $words }
tool-exits = exits with code { $code }{ $words }
tool-passes-limit = does not finish within { $seconds } s and 1 GB
prints-nothing = prints nothing
prints-illegal-input =
    prints an input that is not legal: { $reason }. The input:
    { $input }
fails-sample = fails sample { $number }: the answer is `{ $expected }`, and it prints `{ $printed }`
gives-two-answers = gives two answers to one input: `{ $first }` and `{ $second }`
rejects-reference = rejects the answer of the reference { $reference }, so one of the two is wrong: `{ $words }`
note-no-reference = There is no reference, so no answer was checked: only crashes, limits, overflow and undefined behaviour. Give a brute force with --ref.
note-no-description = Nothing says which inputs are legal, so a failing input is the shortest one seen. With --reads and --where, or --where alone for a function, it would be shrunk.
note-generator-repeats = The generator printed the same input for each seed that was tried. It should take its seed from its first argument.
note-size-capped = The limits allow inputs of more than { COUNT($most) } numbers and characters. None that large was run.
right-on-small = It is right on all { COUNT($count, noun: "input") } with { $bounds }.
right-on-whole = It is right on all { COUNT($count, noun: "legal input") }.
note-reference-slow = Some inputs would take the reference too long, so they count as skipped. The program still ran on them, and was checked for crashes, limits, overflow and undefined behaviour.
note-checker-accepts-nonsense = The checker accepted an output of nonsense, so a pass may mean nothing. It must exit with 1 for a wrong answer: what it prints is not read as a verdict.
backslash-in-toml = line { $line }: { $reason }. Text with a backslash goes between single quotes, as in 'n \le 5'
needs-format-two = a file with `reads`, `reference` or `generator` must start with `format = 2`
function-with-reads = a function's signature gives its layout, so give `function` or `reads`, and not both
function-not-found = neither the reference nor a subject has a function named `{ $name }`
note-rows-alike = Every table that was tried has rows of one length.
references-disagree =
    the references disagree, so at least one is wrong, unless several answers are right: { $how }. The smallest input found:
    { $input }
both-answers = { $first }, and { $second }
reference-prints = { $path } prints `{ $printed }`
with-remark = { $how } ({ $remark })
note-layout-unknown = The reference and a sample differ in their spaces or line breaks, so the right layout is not known. Outputs were compared as tokens.
seed-taken-for-size = the generator { $path } passed a limit of time, memory or output on the seed { $seed }, and not on small seeds. A seed is for random numbers, and no size. If its argument is a size, say so, as in --gen-args '{"{"}1..1000{"}"} {"{"}seed{"}"}'
role-validator = the validator
premise-validator = the validator { $path }
bad-generator-arguments = expected arguments such as `{"{"}seed{"}"} {"{"}1..5000{"}"}`. Braces hold `seed`, or a range of whole numbers with the least first
arguments-need-generator = `gen_args` are the arguments of a generator. Give one with --gen
validator-broke = { $reason }
validator-rejects = the validator { $path } rejects this input: it { $how }
validator-rejects-nearly-all = the validator { $path } rejects nearly everything: among { COUNT($asked, noun: "input") } that were made, { COUNT($different) } different ones were legal. That is too little to test on. Say more of the promises in --where, or give a generator that keeps them with --gen
for-example =
    { $error }. On this one, it { $how }:
    { $input }
note-validator-rejects-most = The validator rejected most of the { COUNT($asked, noun: "input") } that were made, and left only { COUNT($different) } different ones, so cases repeat. More promises in --where, or a generator, would give more.
note-validator-limits-size = No large input was made: past about { COUNT($size, noun: "value") }, the validator accepted none that was tried. A generator (--gen) can make them.
note-condition-limits-size = No large input was made: past about { COUNT($size, noun: "value") }, `{ $condition }` is too costly to meet. A generator (--gen) can make them.
note-example-input = One input that was made: { $input }
