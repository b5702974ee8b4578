//! One table for each language whose sources can be edited.
//!
//! The rest of `repair` asks a table about a property, and never which language it is. A table is
//! plain data, so it lies below the syntax tree and the edits.

mod c;
mod cpp;
mod java;
mod python;
mod table;

pub use table::*;

const LANGUAGES: [&Language; 4] = [&c::C, &cpp::CPP, &java::JAVA, &python::PYTHON];

impl Language {
    pub fn named(name: &str) -> Option<&'static Language> {
        LANGUAGES.into_iter().find(|language| language.name == name)
    }

    /// Whether a name from a library is worth trying here: it is not only another language's.
    pub fn may_have(&self, name: &str) -> bool {
        let owns = |language: &Language| language.library.own_names.contains(&name);
        owns(self) || !LANGUAGES.into_iter().any(owns)
    }
}
