//! Java.

use std::time::Duration;

use super::c::C;
use super::table::*;

/// Java makes an array where it assigns it, and reads each type with a method of its own.
const RENAMES: &[Rename] = &[
    Rename { kind: "integral_type", narrow: "int", wide: "long", needs: None },
    Rename { kind: "identifier", narrow: "nextInt", wide: "nextLong", needs: Some("Scanner") },
    Rename {
        kind: "field_access",
        narrow: "Integer.MAX_VALUE",
        wide: "Long.MAX_VALUE",
        needs: None,
    },
    Rename {
        kind: "field_access",
        narrow: "Integer.MIN_VALUE",
        wide: "Long.MIN_VALUE",
        needs: None,
    },
];

pub const JAVA: Language = Language {
    name: "Java",
    syntax: Syntax {
        indents_blocks: false,
        binds_by_assignment: false,
        assignment_is_expression: true,
        has_counting_for: true,
        locals_start_undefined: false,
        lambdas_need_final_locals: true,
        static_hides_fields: true,
    },
    spelling: Spelling { cleared_flag: "false", ..C.spelling },
    types: Types {
        are_static: true,
        are_strict: true,
        has_templates: false,
        arrays_are_pointers: false,
        division_truncates: true,
        remainder_can_be_negative: true,
        wide: Some(WideInteger { name: "long", suffix: "L", renames: RENAMES }),
        extremes: Extremes {
            int: &["2147483647", "1000000000"],
            long: &["Long.MAX_VALUE", "1000000000000000000L"],
            real: &["1e18"],
            unknown: &[],
            other: &[],
        },
    },
    library: Library {
        own_names: &["println"],
        reading_prefixes: &["read", "next"],
        long_lengths: &[],
        same_type_functions: &[],
        writing_functions: &[],
        iterator_functions: &[],
        takes_fill_values: false,
        has_typed_formats: false,
        abs: "Math.abs",
        abs_header: None,
        max_and_min: Availability::Always,
        math_prefix: "Math.",
        end_indices: &[],
        is_empty: |name| format!("{name}.isEmpty()"),
        is_not_empty: |name| format!("!{name}.isEmpty()"),
        resetting: Resetting::NewArray,
        sorting: Some(Sorting {
            container: Some(""),
            header: None,
            statement: |name, _| format!("java.util.Arrays.sort({name});"),
        }),
        recursion_limit: None,
    },
    drafts: Drafts {
        standard: None,
        leading_flags: &[],
        trailing_flags: &["-XDrawDiagnostics"],
        sanitizer_flag: None,
        // A JVM loads the classes anew for each run.
        needs_fork: false,
        // The code stops itself, as a new JVM is dear.
        grace: Duration::from_millis(700),
        hides_like_errors: false,
        // A method must stay under 64 KiB of bytecode.
        most_batch_bytes: 40_000,
        chooser: include_str!("GridfuzzChoice.java"),
        schema: SchemaForm::Sites(SiteRules {
            variable: "GridfuzzChoice.EDIT",
            declaration: None,
            step: Some("GridfuzzChoice.step();"),
            can_repeat_labels: true,
            initialisers: Initialisers::All,
        }),
    },
};
