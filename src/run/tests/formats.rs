//! The compilers' warnings about formats are kept only where they matter.

use super::{fixture, prepare};
use crate::run::{Diagnostic, Engine, Options};

const FORMATS: &str = "faults/formats.cpp";

#[test]
fn harmful_formats_are_named_with_their_lines_also_from_the_cache() {
    let text = std::fs::read_to_string(fixture(FORMATS)).unwrap();
    let marked = (1..).zip(text.lines()).filter(|(_, line)| line.ends_with("// harmful"));
    let wanted: Vec<u32> = marked.map(|(number, _)| number).collect();
    for compiler in ["g++", "clang++", "g++"] {
        let options = Options { compiler: Some(compiler.into()), ..Options::default() };
        let Some(program) = prepare(FORMATS, Engine::Spawn, &options) else { continue };
        let found = program.format_mismatches();
        assert_eq!(Vec::from_iter(found.iter().map(|it| it.line)), wanted, "{compiler} {found:?}");
        assert_eq!(found[0].message, Diagnostic::WindowsOnlyFormat);
        assert!(crate::wording::english(&found[1].message).contains("long long"), "{found:?}");
    }
}
