//! C++, as it differs from C.

use super::c::{C, SITES};
use super::table::*;

pub const CPP: Language = Language {
    name: "C++",
    types: Types { has_templates: true, ..C.types },
    library: Library {
        same_type_functions: &["max", "min", "swap", "__gcd"],
        iterator_functions: &["begin", "end"],
        takes_fill_values: true,
        abs: "abs",
        abs_header: None,
        max_and_min: Availability::WithHeader(&[
            "bits/stdc++",
            "<algorithm>",
            "<iostream>",
            "<vector>",
        ]),
        sorting: Some(Sorting {
            container: Some("vector"),
            header: Some("algorithm"),
            statement: |name, namespace| format!("{namespace}sort({name}.begin(), {name}.end());"),
        }),
        ..C.library
    },
    drafts: Drafts {
        standard: Some("gnu++17"),
        hides_like_errors: true,
        schema: SchemaForm::Sites(SiteRules {
            initialisers: Initialisers::AllButCompileTime,
            ..SITES
        }),
        ..C.drafts
    },
    ..C
};
