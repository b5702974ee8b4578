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
expected-comparison = expected `<`, `<=`, `>`, `>=`, `==`, `!=` or `in`. A comma ends a condition, so write 1,500 as `1500`
expected-condition-end = expected `,` or a line break to end the condition
expected-alphabet = expected characters in quotes, such as "a-z". They must be ASCII, with no space
expected-integer = expected a whole number from -2^63 to 2^64
expected-form-tag = expected a number that starts this form and no other, as in `1 p x | 2 l r`
expected-plain-subscript = a sum or a promise takes each element, as in `sum(a_i * b_i)` or `distinct(a)`. For some of them, use `count` or a validator
stray-character = this has no meaning in a description. Delete the statement's words, and keep its formulas
bullet-or-minus = this dash may be a list's bullet or a minus sign. Write `{ $condition }` for a bullet, or `-{ $condition }` for a minus sign
power-or-number = `{ $number }` may be a power that copying has flattened. Write `{ $power }` for the power, or `{ $number }e0` for the number { $number }
name-unknown = nothing is named `{ $name }`. The nearest name is `{ $nearest }`
name-read-twice = `{ $name }` is read already. Give this one another name
name-not-a-length = expected a single number that is read earlier, in this block or around it, and `{ $name }` is not one
name-is-a-word = `{ $name }` is a word, and a number was expected. Its length is `len({ $name })`, and a character stands in quotes
name-has-no-length = `{ $name }` is a number, so it has no length. For a word, add `{ $name } in "a-z"`
name-in-several-forms = `{ $name }` is in several forms. To use it here, give it another name in each
name-has-two-alphabets = `{ $name }` has other characters, so the two cannot be compared. Give both the same `in "…"`
names-not-repeated = expected an array, or a name that is repeated
names-not-in-step = these names do not come together. Expected them on one line, in arrays of one length, or with subscripts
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

string-without-alphabet = expected the characters of `{ $name }`. Write `{ $name } in "a-z"`, or the like, in place of any sentence about them
argument-of-wrong-length = line { $line }: a length in `{ $name }` is { COUNT($found) }, and must be { $expected }
input-not-json = line { $line } is not a value as LeetCode writes one, such as [1,2] or "ab", from column { $column } on
sentence-not-read = this sentence may hold a promise, and it is not understood: "{ $sentence }". Write what it promises as a condition, or delete it if it promises nothing. A program given with --validator can check any promise
shape-pseudoprimes = the input has a pseudoprime: a composite number that passes weak tests. Miller–Rabin with the twelve primes up to 37 as bases withstands it
shape-primes = the input has large primes, or products of two. Miller–Rabin and Pollard's rho, or a sieve, withstand them
shape-squares = the input has a large square, cube or triangular number, or one beside it. A root that is corrected with whole numbers withstands it
shape-fibonacci-pairs = the input has neighbouring Fibonacci numbers, on which Euclid's algorithm takes the most steps. Allow for 90 steps
shape-many-divisors = the input has numbers with very many divisors or factors. Allow for 1,344 divisors below 10^9, and 103,680 below 10^18
shape-colliding-keys = the input has keys that collide in C++'s unordered_map and unordered_set. A map, sorting, or a hash with a random seed withstands them
shape-colliding-python-keys = the input has keys that collide in Python's dict and set. Sorting, or keys that are made into strings or XORed with a random number, withstand them
shape-thue-morse = the input has a Thue–Morse word, whose pieces collide in any polynomial hash modulo 2^64. A large prime modulus with a random base withstands it
shape-long-run = the input has a long run of one value, so a scan from each position goes far. One pass that keeps what it has learnt, as two pointers, KMP or Manacher do, withstands it
shape-alternating = the input has two values in turn, but for one place, so a scan from each position goes far. One pass that keeps what it has learnt, as two pointers, KMP or Manacher do, withstands it
shape-powers = the input has a power of 3 or 10 whose logarithm a double makes too small. Dividing whole numbers again and again withstands it
shape-fibonacci-word = the input has a Fibonacci word, whose repeats lie within repeats. Following every border, as KMP does, withstands it
shape-repeated-relaxing = the input is a graph whose distances can be shortened again and again, as SPFA and Bellman–Ford do. Dijkstra's algorithm withstands it if it skips an entry whose distance is out of date
shape-stale-entries = the input is a graph with a hub that enters the heap many times. Dijkstra's algorithm withstands it if it skips an entry whose distance is out of date
shape-backward-path = the input is a long path that is numbered from its far end, so each sweep over the edges gets one vertex further. A search with a queue or a heap withstands it
shape-diamonds = the input has a chain of diamonds, each of which doubles the number of shortest paths. A search that queues a vertex only for a strictly shorter distance, and keeps any count in range, withstands it
shape-tall-sets = the input has edges in an order that makes a union-find into one long chain. Path compression, or union by size, withstands it
shape-deep-and-wide = the input is a tree that is deep and wide at once. A method whose work follows neither a vertex's depth nor its degree withstands it
expected-whole-sequence = expected the whole sequence, from its first position to its last. Positions count from 1, unless `reads` has the like of `a[0..n-1]`
expected-word = only a word has characters. Give its alphabet first, as in `s in "a-z"`
expected-form-comparison = `op` can only be compared with what one of the forms starts with, as in `op == 2`
expected-decimals = expected one condition such as `decimals(x) == 2` or `decimals(x) <= 6` for a number, with at most { $most } digits and no `if`
expected-letter = expected one of the characters of `{ $name }`, which are "{ $letters }"
too-many-subscripts = `{ $name }` has fewer subscripts than this
position-never-exists = `{ $name }` never has this position. Its positions count from { $first }. To count from elsewhere, write the like of `{ $name }[0..n-1]` in `reads`
position-without-array = `reads` has no `{ $name }`, so it is a position. Use it in a subscript, or add `for { $name } in 1..n`
promise-in-logic = a promise such as `distinct(a)` always holds, so it cannot stand with `if`, `or`, `not` or `for`. Use a validator
ending-missing = `any times` runs to the end of the input. If more follows, it needs a line of constants that ends it, such as `0 0`
ending-unclear = a line of the `any times` could look like this ending
tier-unclear = this limits only some of the data, and it is not clear where it ends. Delete it, and keep the limits for all the data
no-bounds = `{ $name }` has no limits. Add them to `where`: the like of `1 <= { $name } <= 100` for a number, or `{ $name } in "a-z"` for a word
condition-not-met = found no input that meets `{ $condition }` together with the other limits
input-too-costly = `{ $condition }` takes too many steps to check on an input this large. Check it with --validator instead
decimals-not-stated = `{ $name }` is a whole number, but this bound is not. Say how many digits it has after the point, as in `decimals({ $name }) <= 2`, or write a whole bound
fraction-not-rounded = this fraction may not be whole. Multiply both sides by its divisor, or write `/`, which rounds down
node-values-unbounded = the values in `{ $name }` need limits that fit in 32 bits, such as `-100 <= Node.val <= 100`
fraction-not-computed = a fraction cannot be divided here, or raised to such a power. Write narrower limits that keep this promise, or leave it to a --validator
