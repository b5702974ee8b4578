# `gridfuzz fix`.

repair-needs-source = cannot edit { $path }: `fix` takes one source file in C, C++, Python or Java. `gridfuzz check` tests other programs
repair-needs-answers = `fix` must know which answers are right. Give it a solution that you trust with --ref, or a --checker
repair-unreadable = cannot read { $path }: { $reason }
repair-too-long = { $path } is too long or too deeply nested for `fix`
repair-file-changed = { $path } has changed since it was read, so the edit was not made
repair-encoding-unknown = the edit cannot be written in the encoding of { $path }. Make it by hand
repair-progress-trying = trying edits
repair-progress-checking = checking an edit
repair-nothing-to-mend = No failure was found, so no edit was tried.
repair-found = This edit passes the check:
repair-known-right = With it, the answer is right on the { COUNT($count, noun: "failing input") } above.
repair-known-unanswered = With it, the program ends well on { COUNT($count, noun: "failing input") } above whose answer is not known.
repair-checked = A new check: { $verdict }
repair-seed = Its random inputs were new ones, from seed { $seed }.
repair-note = Note: { $note }
repair-not-written = Your file is unchanged. Add --write to make the edit.
repair-written = Made the edit in { $path }. The old file is { $kept }.
repair-none = No fix was found among { COUNT($count, noun: "small edit") }. The program may have several bugs, or need another method.
repair-unfinished = No fix was found so far, with { COUNT($tried) } of { COUNT($count, noun: "small edit") } tried. More --time lets the search go further.
repair-inconclusive = Not shown: { COUNT($count, noun: "edit") } that failed nothing, in a check that was cut short. Allow more --time or --cases.
repair-only-room = The right answer to the failing input is not known. So only a wider type, a larger array or a deeper recursion could be offered. A faster reference would allow other edits.
repair-found-but-presentation = This edit mends all but what only some judges reject:
repair-known-right-but-presentation = With it, the values are right on { COUNT($count, noun: "failing input") } above.
