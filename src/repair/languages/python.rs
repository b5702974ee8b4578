//! Python.

use std::time::Duration;

use itertools::Itertools;

use super::table::*;

const EXTREMES: Words = &["float(\"inf\")", "10**18"];

pub const PYTHON: Language = Language {
    name: "Python",
    syntax: Syntax {
        indents_blocks: true,
        binds_by_assignment: true,
        assignment_is_expression: false,
        has_counting_for: false,
        locals_start_undefined: false,
        lambdas_need_final_locals: false,
        static_hides_fields: false,
    },
    spelling: Spelling {
        line_comment: "#",
        terminator: "",
        separator: "; ",
        not: "not ",
        and: "and",
        or: "or",
        truth: "True",
        falsehood: "False",
        cleared_flag: "False",
        else_if: Some("elif"),
        operator_slips: &[
            ("/", &["//", "%", "*"]),
            ("%", &["//"]),
            ("^", &["**", "|", "&"]),
            ("/=", &["//=", "%="]),
            ("%=", &["//="]),
        ],
    },
    types: Types {
        are_static: false,
        are_strict: false,
        has_templates: false,
        arrays_are_pointers: false,
        division_truncates: false,
        remainder_can_be_negative: false,
        wide: None,
        extremes: Extremes {
            int: EXTREMES,
            long: EXTREMES,
            real: EXTREMES,
            unknown: EXTREMES,
            other: EXTREMES,
        },
    },
    library: Library {
        own_names: &["popleft", "appendleft", "list", "int", "sorted"],
        reading_prefixes: &["read"],
        long_lengths: &["size", "length", "strlen"],
        same_type_functions: &[],
        writing_functions: &[],
        iterator_functions: &[],
        takes_fill_values: false,
        has_typed_formats: false,
        abs: "abs",
        abs_header: None,
        max_and_min: Availability::Always,
        math_prefix: "",
        end_indices: &["-1", "0"],
        is_empty: |name| format!("not {name}"),
        is_not_empty: str::to_owned,
        resetting: Resetting::AssignAgain,
        sorting: Some(Sorting {
            container: None,
            header: None,
            statement: |name, _| format!("{name}.sort()"),
        }),
        recursion_limit: Some(RecursionLimit {
            module: "sys",
            function: "setrecursionlimit",
            depth: "1_000_000",
        }),
    },
    drafts: Drafts {
        standard: None,
        leading_flags: &[],
        trailing_flags: &[],
        sanitizer_flag: None,
        needs_fork: true,
        grace: Duration::ZERO,
        hides_like_errors: false,
        most_batch_bytes: 60_000,
        chooser: include_str!("choice.py"),
        schema: SchemaForm::WholeText { unreached },
    },
};

/// The source as the body of the chooser's last `if`, where a future import may not stand.
fn unreached(source: &str) -> String {
    let lines = source.lines().filter(|line| !line.starts_with("from __future__"));
    lines.map(|line| format!("\t{line}\n")).join("")
}
