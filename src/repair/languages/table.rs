//! What a language's table must say.

use std::time::Duration;

/// Names, or other short pieces of source.
pub type Words = &'static [&'static str];

/// All that `repair` knows of one language.
pub struct Language {
    /// As `run` names it.
    pub name: &'static str,
    pub syntax: Syntax,
    pub spelling: Spelling,
    pub types: Types,
    pub library: Library,
    pub drafts: Drafts,
}

/// How statements and scopes work.
pub struct Syntax {
    /// A block is its indentation, so it cannot be empty, or start within a line.
    pub indents_blocks: bool,
    /// Assigning to a name declares it, for the whole of the function.
    pub binds_by_assignment: bool,
    /// `=` can stand in a condition, where `==` was meant.
    pub assignment_is_expression: bool,
    /// A `for` has a header with a counter's start, test and step.
    pub has_counting_for: bool,
    /// A local with no initialiser can be read, and holds anything.
    pub locals_start_undefined: bool,
    /// A lambda cannot name a local that changes.
    pub lambdas_need_final_locals: bool,
    /// A static method cannot name the fields of an object.
    pub static_hides_fields: bool,
}

/// The words and signs that edits write.
pub struct Spelling {
    pub line_comment: &'static str,
    /// Ends a simple statement.
    pub terminator: &'static str,
    /// Goes between two statements on one line.
    pub separator: &'static str,
    /// With any space that must follow it.
    pub not: &'static str,
    pub and: &'static str,
    pub or: &'static str,
    pub truth: &'static str,
    pub falsehood: &'static str,
    /// What a reset assigns to a Boolean.
    pub cleared_flag: &'static str,
    /// One keyword for `else if`.
    pub else_if: Option<&'static str>,
    /// Operators whose replacements are not the usual ones, each with the likeliest first.
    pub operator_slips: &'static [(&'static str, Words)],
}

/// How values are typed, and how numbers behave.
pub struct Types {
    /// A compiler checks them. Otherwise a type is only a guess, and any edit is cheap to try.
    pub are_static: bool,
    /// Nothing is converted to a narrower type unasked, and an index must be an `int`.
    pub are_strict: bool,
    /// A declaration may name its elements' type again, in a constructor's call.
    pub has_templates: bool,
    pub arrays_are_pointers: bool,
    /// `/` on two integers gives an integer.
    pub division_truncates: bool,
    pub remainder_can_be_negative: bool,
    /// `None` where integers never overflow.
    pub wide: Option<WideInteger>,
    pub extremes: Extremes,
}

/// The integer type of 64 bits.
pub struct WideInteger {
    pub name: &'static str,
    /// Of a literal.
    pub suffix: &'static str,
    pub renames: &'static [Rename],
}

/// A piece of a stored value that must change when the variable widens.
pub struct Rename {
    /// The kind of its node in the syntax tree.
    pub kind: &'static str,
    pub narrow: &'static str,
    pub wide: &'static str,
    /// A word that the source must hold for `wide` to exist.
    pub needs: Option<&'static str>,
}

/// Stand-ins for infinity, by the type that stores them. The widest come first, since a narrower
/// one may fail only on inputs that are rare.
pub struct Extremes {
    pub int: Words,
    pub long: Words,
    pub real: Words,
    pub unknown: Words,
    pub other: Words,
}

/// What the standard library offers, and how it is called.
pub struct Library {
    /// Replacements for other names that not every language has.
    pub own_names: Words,
    /// How the names of functions that read the input start.
    pub reading_prefixes: Words,
    /// Functions that give a length in 64 bits.
    pub long_lengths: Words,
    /// Functions whose arguments must all have the very same type.
    pub same_type_functions: Words,
    /// Functions that assign to their arguments.
    pub writing_functions: Words,
    /// Functions whose result is no number, and can be added to.
    pub iterator_functions: Words,
    /// A number after another argument is often what fills a container, as in `vector<int>(n, 0)`.
    pub takes_fill_values: bool,
    /// A format of `printf` or `scanf` must suit the width of its argument.
    pub has_typed_formats: bool,
    /// The absolute value of an integer of any width.
    pub abs: &'static str,
    pub abs_header: Option<&'static str>,
    pub max_and_min: Availability,
    /// Goes before `max` and `min`.
    pub math_prefix: &'static str,
    /// Indices that stand for a container's first or last element.
    pub end_indices: Words,
    /// The test that the container of that name is empty.
    pub is_empty: fn(&str) -> String,
    pub is_not_empty: fn(&str) -> String,
    pub resetting: Resetting,
    pub sorting: Option<Sorting>,
    pub recursion_limit: Option<RecursionLimit>,
}

/// Which sources can call a function.
pub enum Availability {
    Never,
    Always,
    /// Those with one of these headers, and those with none at all, which are given them.
    WithHeader(Words),
}

/// How a variable gets back the value that it started with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Resetting {
    /// Its first assignment is repeated, whatever it holds.
    AssignAgain,
    /// By its type, and an array is made anew.
    NewArray,
    /// By its type, and an array is zeroed in place.
    Memset,
}

/// How a list is sorted in place.
pub struct Sorting {
    /// The one container that it sorts, where an array's name is empty. `None` is any.
    pub container: Option<&'static str>,
    /// A header that the source must already have.
    pub header: Option<&'static str>,
    /// The statement, from the list's name and what the source puts before the library's names.
    pub statement: fn(&str, &str) -> String,
}

/// The function that allows deeper recursion.
pub struct RecursionLimit {
    pub module: &'static str,
    pub function: &'static str,
    /// An argument that is large enough for any judge's input.
    pub depth: &'static str,
}

/// How candidates are built and run quickly.
pub struct Drafts {
    /// The standard to name, unless the original needed another. With none named, a draft that
    /// does not build would be tried under each.
    pub standard: Option<&'static str>,
    /// Before the user's flags. Only the first lines of errors come back, so each should take few.
    pub leading_flags: Words,
    /// After the user's flags, for the same purpose.
    pub trailing_flags: Words,
    /// For a failure that only a sanitizer sees.
    pub sanitizer_flag: Option<&'static str>,
    /// A snapshot of the program would keep the first choice of a candidate for ever.
    pub needs_fork: bool,
    /// How long after its cutoff a run is stopped from outside.
    pub grace: Duration,
    /// Where one edit does not compile, others of the same text are likely to fail out of sight.
    pub hides_like_errors: bool,
    /// Of the text that a batch adds to its schema.
    pub most_batch_bytes: usize,
    /// The code in a schema that reads the choice file, whose path is `GRIDFUZZ_CHOICE_FILE`.
    pub chooser: &'static str,
    pub schema: SchemaForm,
}

/// How one source stands for many candidates.
pub enum SchemaForm {
    /// The choice file holds a candidate's whole text, which the chooser runs.
    WholeText {
        /// The source as it follows the chooser, where it never runs.
        unreached: fn(&str) -> String,
    },
    /// The choice file holds a number, which picks one alternative at each site.
    Sites(SiteRules),
}

/// How a schema with sites is written.
pub struct SiteRules {
    /// The variable that holds the chosen number.
    pub variable: &'static str,
    /// Declares that variable ahead of the chooser, which comes last.
    pub declaration: Option<&'static str>,
    /// A statement for each loop and method, which ends a run that is out of time.
    pub step: Option<&'static str>,
    /// One function may hold the same label twice.
    pub can_repeat_labels: bool,
    pub initialisers: Initialisers,
}

/// Which variables may start with a value that is chosen at run time.
#[derive(Clone, Copy)]
pub enum Initialisers {
    All,
    Locals,
    /// All but the constants that the compiler must work out.
    AllButCompileTime,
}
