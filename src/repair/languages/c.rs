//! C.

use std::time::Duration;

use super::table::*;

const LONG_EXTREMES: Words = &["4000000000000000000LL", "1000000000000000000LL"];

pub const C: Language = Language {
    name: "C",
    syntax: Syntax {
        indents_blocks: false,
        binds_by_assignment: false,
        assignment_is_expression: true,
        has_counting_for: true,
        locals_start_undefined: true,
        lambdas_need_final_locals: false,
        static_hides_fields: false,
    },
    spelling: Spelling {
        line_comment: "//",
        terminator: ";",
        separator: " ",
        not: "!",
        and: "&&",
        or: "||",
        truth: "true",
        falsehood: "false",
        cleared_flag: "0",
        else_if: None,
        operator_slips: &[],
    },
    types: Types {
        are_static: true,
        are_strict: false,
        has_templates: false,
        arrays_are_pointers: true,
        division_truncates: true,
        remainder_can_be_negative: true,
        wide: Some(WideInteger { name: "long long", suffix: "LL", renames: &[] }),
        extremes: Extremes {
            int: &["2147483647", "1000000000"],
            long: LONG_EXTREMES,
            real: &["1e18"],
            unknown: LONG_EXTREMES,
            other: &[],
        },
    },
    library: Library {
        own_names: &["llabs"],
        reading_prefixes: &["read"],
        long_lengths: &["size", "length", "strlen"],
        same_type_functions: &[],
        writing_functions: &["swap", "getline", "tie"],
        iterator_functions: &[],
        takes_fill_values: false,
        has_typed_formats: true,
        abs: "llabs",
        abs_header: Some("stdlib.h"),
        max_and_min: Availability::Never,
        math_prefix: "",
        end_indices: &[],
        is_empty: |name| format!("{name}.empty()"),
        is_not_empty: |name| format!("!{name}.empty()"),
        resetting: Resetting::Memset,
        sorting: None,
        recursion_limit: None,
    },
    drafts: Drafts {
        standard: Some("gnu17"),
        leading_flags: &["-w", "-g0"],
        trailing_flags: &[],
        sanitizer_flag: Some("-fsanitize=address"),
        needs_fork: true,
        grace: Duration::ZERO,
        hides_like_errors: false,
        most_batch_bytes: 60_000,
        chooser: include_str!("choice.c"),
        schema: SchemaForm::Sites(SITES),
    },
};

pub const SITES: SiteRules = SiteRules {
    variable: "gridfuzz_edit",
    declaration: Some("extern long gridfuzz_edit;"),
    step: None,
    can_repeat_labels: false,
    initialisers: Initialisers::Locals,
};
