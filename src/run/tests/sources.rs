//! Only a source's code decides how it is run: never a comment, and never a string.

use super::{HAS_EVERY_ENGINE, LIMITS, prepare_text};
use crate::run::ProgramNote::{self, *};
use crate::run::message::EngineReason::MayDrawRandomNumbers;
use crate::run::{Diagnostic, End, Engine};

/// Every word that gridfuzz looks for in any language.
const DECOYS: &str = "void main srand random randomize time vector<bool> bitset<9> unsafe $R- \
    public class Decoy package decoy; uses decoy; import decoy";

const SEEDED: ProgramNote =
    EngineGaveWay { from: Engine::Snapshot, to: Engine::Fork, reason: MayDrawRandomNumbers };

fn notes_of(name: &str, text: &str) -> Option<Vec<ProgramNote>> {
    Some(prepare_text(name, text, Engine::Snapshot)?.unwrap().notes())
}

/// Each `@` in `template` lies in a comment or a string.
fn ignores_decoys(name: &str, template: &str) {
    let [plain, decoyed] = ["x", DECOYS].map(|words| notes_of(name, &template.replace('@', words)));
    assert_eq!(plain, decoyed);
}

fn has_notes(name: &str, text: &str, wanted: &[ProgramNote]) {
    if let Some(notes) = notes_of(name, text).filter(|_| HAS_EVERY_ENGINE) {
        assert!(wanted.iter().all(|note| notes.contains(note)), "{name}: {notes:?}");
    }
}

#[test]
fn c_and_cpp_are_read_through_their_macros() {
    let template = r#"// @
        #define REP(i, n) for (int i = 0; i < n; i++) // @
        #define WORDS "@" /* @ */
        #define BEGIN {
        #if 0
        @
        #endif
        int puts(const char *), printf(const char *, ...);
        int main() BEGIN REP(i, 2) puts("@"); REP(i, '"') REP(j, 2) printf("\"%s", WORDS "@"); }"#;
    ignores_decoys("a.c", template);
    ignores_decoys(
        "a.cpp",
        &format!(
            "auto raw = R\"(\" @\n)\";\n{}",
            template.replace("int puts", "extern \"C\" int puts")
        ),
    );
    let seeded = "#include <stdlib.h>\nlong time(long *);\n#define SEED srand(time(0))\nvoid main() { SEED; }";
    has_notes("a.c", seeded, &[SEEDED, SeededFromClock, ExitCodeIgnored]);
    let packed = "#include <vector>\n#define BITS std::vector< bool >\nint main() { BITS b; }";
    has_notes("a.cpp", packed, &[PackedBitsUnchecked]);
}

#[test]
fn python_is_read_inside_its_f_strings() {
    ignores_decoys("a.py", "'''@'''\nprint('@', f'@ {1}')  # @\n");
    has_notes("a.py", "import os\nprint(f'{os.getpid()}')", &[SEEDED]);
}

#[test]
fn java_is_read_without_its_comments_and_strings() {
    let main = "public static void main(String[] a)";
    ignores_decoys(
        "A.java",
        &format!("// @\n/** @ */ class B {{ String s = \"}} @\"; {main} {{}} }}"),
    );
    let seeded = format!("class B {{ {main} {{ long time = 0; new java.util.Random(time); }} }}");
    has_notes("A.java", &seeded, &[SeededFromClock]);
}

#[test]
fn rust_is_read_without_its_comments_and_strings() {
    ignores_decoys("a.rs", "/// @\nfn main() { /* /* */ @ */ println!(\"@ {}\", r#\"\" @\"#); }");
    has_notes("a.rs", "fn main() { unsafe {} }", &[UnsafeUnchecked]);
}

#[test]
fn pascal_directives_are_code_and_its_comments_are_not() {
    ignores_decoys("a.pas", "{ @ } (* @ *) // @\nbegin writeln('@', '{$Q-} it''s @') end.");
    has_notes("a.pas", "{$I-,R-} begin Randomize end.", &[RangeChecksTurnedOff, SeededFromClock]);
    has_notes("a.pas", "(*$q-*) begin end.", &[RangeChecksTurnedOff]);
}

#[test]
fn only_a_real_void_main_excuses_an_exit_code() {
    for (name, text) in [
        ("a.c", "// void main\nint main(void) { return 3; }"),
        ("a.cpp", "namespace part { void main() {} }\nint main() { part::main(); return 3; }"),
    ] {
        let Some(program) = prepare_text(name, text, Engine::Spawn) else { return };
        let run = program.unwrap().runner().examine(b"", LIMITS.time).unwrap();
        assert_eq!(run.end, End::Crashed(Diagnostic::ExitedWithCode { code: 3 }), "{name}");
    }
}

#[test]
fn a_name_that_clashes_only_with_the_whole_of_the_library_does_not_compile() {
    for (before, name, compiles) in [
        ("", "cells", true),
        ("", "ratio", false),
        ("", "condition_variable", false),
        ("#define wait 3\n", "cells", false),
    ] {
        let text = format!(
            "{before}#include <bits/stdc++.h>\nusing namespace std;\nint {name};\nint main() {{ return {name}; }}"
        );
        let Some(built) = prepare_text("clash.cpp", &text, Engine::Spawn) else { return };
        let is_other_standard = |note: &ProgramNote| matches!(note, BuiltWithStandard { .. });
        let is_usual = built.is_ok_and(|it| !it.notes().iter().any(is_other_standard));
        assert_eq!(is_usual, compiles, "{text}");
    }
}
