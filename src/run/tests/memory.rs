//! Memory that a program has given back behaves under every engine as in a fresh process.

use super::{ENGINES, HAS_EVERY_ENGINE, LIMITS, prepare, printed, screen_all};
use crate::run::{End, Engine, Options};

const GIVES_BACK: &str = "engines/gives_back.c";
/// Words that touch only what the program still has, with what they print.
const LAWFUL: [(&str, &str); 6] = [
    ("regrow", "0"),
    ("regrow-early", "0"),
    ("tidy", "7"),
    ("keep-early", "7"),
    ("keep-early-heap", "7"),
    ("follow-mapping", "7"),
];

#[test]
fn it_cannot_be_read_and_does_not_keep_its_contents() {
    let crashing = "unmap unmap-early unmapped-early shrink-heap shrink-early-heap \
        shrunk-early-heap shrink-mapping move-mapping protect";
    for engine in ENGINES.into_iter().filter(|_| HAS_EVERY_ENGINE) {
        let Some(program) = prepare(GIVES_BACK, engine, &Options::default()) else { return };
        for word in crashing.split(' ') {
            let runs = screen_all(&program, &[word, "keep-early", word, "advise"], LIMITS.time);
            let crashed = End::Crashed("SIGSEGV".into());
            assert_eq!([&runs[0].end, &runs[2].end], [&crashed; 2], "{word} {engine:?}");
            assert_eq!([printed(&runs[1]), printed(&runs[3])], ["7", "0"], "{word} {engine:?}");
        }
    }
}

#[test]
fn giving_it_back_does_not_cost_a_lawful_program_the_snapshot() {
    let program =
        HAS_EVERY_ENGINE.then(|| prepare(GIVES_BACK, Engine::Snapshot, &Options::default()));
    let Some(program) = program.flatten() else { return };
    let notes = program.notes();
    let (words, answers): (Vec<_>, Vec<_>) = LAWFUL.repeat(100).into_iter().unzip();
    let runs = screen_all(&program, &words, LIMITS.time);
    assert_eq!(Vec::from_iter(runs.iter().map(printed)), answers);
    assert_eq!((program.engine(), program.notes()), (Engine::Snapshot, notes));
}
