did-not-finish = did not finish within { $limit }
used-too-much-memory = used more than { $megabytes } MB
printed-too-much = printed { $megabytes } MB
panicked = panicked: { $words }
panicked-silently = panicked: no message
runs-disagree = one run gave { $first }, and another gave { $second }
gave-right-answer = the right answer
gave-output = `{ $text }`
reads-past-table = reads past the end of its table
uses-negative-index = uses a negative index
writes-past-table = writes past the end of its table
unconfirmed = { COUNT($count, noun: "input") } seemed to fail, and could not be confirmed: counted as skipped.
slow-inputs-cut = After the program hit a limit, slow inputs were cut short or left out. They do not count as compared, so more inputs may fail than a finding says.
smallest-so-far = smallest so far: { $size }
case-in-brief = { COUNT($cells, noun: "cell") }, { COUNT($obstacles, noun: "obstacle") }
audit-progress = { $subject } on { $problem }
the-closure = the closure
unknown-solver = unknown solver `{ $name }`. Did you mean `builtin:{ $nearest }`? `gridfuzz list` shows them all
builtin-prefix-missing = there is no file `{ $name }`. Did you mean `builtin:{ $name }`?
port-reads-other-layout = builtin:{ $port } reads the input of { $reads }, and { $problem } has another layout
solvers-disagree =
    the sound solvers disagree: { $first }, and { $second }, on this input:
    { $input }
solver-gives = { $solver } gives { $answer }
