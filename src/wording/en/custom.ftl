description-error =
    in `{ $part }`: { $mistake }
    { $snippet }
description-too-long = the text is longer than { COUNT($most) } bytes
description-too-deep = this is nested more than { $most } deep
description-too-many-names = there are more than { $most } names or lengths
description-too-many-comparisons = there are more than { $most } comparisons
formula-too-long = this formula has more than { $most } parts
expected-sign = expected `{ $sign }`
expected-layout-item = expected a name such as `n` or `a[n]`, a number, or `;` to end the line
expected-operand = expected a number, a name or `(`
expected-name = expected a name
expected-comparison = expected `<`, `<=`, `>`, `>=`, `==`, `!=` or `in`. Write "x is 0 or 1" as `0 <= x <= 1`. A comma lists names only as in `1 <= u, v <= n`
expected-condition-end = expected `,` or a line break to end the condition
expected-alphabet = expected characters in quotes, such as "a-z". They must be ASCII, with no space
expected-integer = expected a whole number from -2^63 to 2^64
expected-form-tag = expected a number that starts this form and no other, as in `1 p x | 2 l r`
expected-plain-subscript = expected a subscript that means each element, as in `a_i <= b_i`. For order or repeats, use `sorted(a)` or `distinct(a)`
stray-character = this has no meaning in a description. Delete the statement's words, and keep its formulas
name-unknown = nothing is named `{ $name }`. The nearest name is `{ $nearest }`
name-read-twice = `{ $name }` is read already. Give this one another name
name-not-a-length = expected a single number that is read earlier, in this block or around it, and `{ $name }` is not one
name-is-a-word = `{ $name }` is a word, and a number was expected. Its length is `len({ $name })`
name-has-no-length = `{ $name }` is a number, so it has no length. For a word, add `{ $name } in "a-z"`
name-in-several-forms = `{ $name }` is in several forms. To use it here, give it another name in each
name-has-two-alphabets = `{ $name }` has other characters in an earlier condition
names-not-repeated = expected an array, or a name that is repeated
names-not-in-step = these names do not come together. Expected them on one line, or in arrays of one length
matrix-not-alone = a table takes whole lines, so expected `;` before and after it
promise-arguments = expected the form `{ $example }`
promise-on-repeated-words = this works on the characters of a single word, and not on repeated words
graph-without-vertices = expected limits that give the vertices, such as `1 <= u, v <= n`
no-lower-bound = `{ $name }` has no lower bound. Add one to `where`, such as `1 <= { $name }`
no-upper-bound = `{ $name }` has no upper bound. Add one to `where`, such as `{ $name } <= 100`
bound-out-of-range = the bounds of `{ $name }` must be from -2^63 to 2^64
limits-contradict = nothing satisfies this together with the other limits
limits-not-met = found no input that satisfies all these limits
least-input-too-large = every input would have more than { COUNT($most) } numbers and characters

input-breaks-condition = line { $line } breaks `{ $condition }`
input-lacks-value = line { $line } lacks `{ $name }`
input-has-extra = line { $line } has more than was described: `{ $found }`
input-not-an-integer = line { $line }: `{ $name }` must be a whole number from -2^63 to 2^64, but is `{ $found }`
input-not-as-described = line { $line }: expected `{ $expected }`, but found `{ $found }`
word-of-wrong-length = line { $line }: `{ $name }` must have { COUNT($expected, noun: "character") }, but has { COUNT($found) }
input-negative-length = line { $line } makes a length negative
input-over-size-limit = line { $line } makes the input longer than { COUNT($most) } numbers and characters

claim-at-most = { $name } ≤ { $most }
claim-between = { $name } in { $least }..{ $most }
claim-characters = { $name } in "{ $letters }"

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
generator-fails = the generator { $path }, with seed { $seed }, { $how }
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
string-without-alphabet = expected the characters of `{ $name }`. Write `{ $name } in "a-z"`, or the like, in place of any sentence about them
argument-of-wrong-length = line { $line }: a length in `{ $name }` is { COUNT($found) }, and must be { $expected }
input-not-json = line { $line } is not a value as LeetCode writes one, such as [1,2] or "ab", from column { $column } on
function-with-reads = a function's signature gives its layout, so give `function` or `reads`, and not both
function-not-found = neither the reference nor a subject has a function named `{ $name }`
note-rows-alike = Every table that was tried has rows of one length.
sentence-not-read = nothing is named `{ $name }`, and a sentence cannot be read. Write what it promises as a condition, such as `distinct(a)`
note-power-flattened = The limits hold the number { $number }, and it was read as that. If the statement has { $power }, copying lost the power: write { $power }.
