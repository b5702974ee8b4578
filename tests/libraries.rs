//! Programs that need more than a compiler: AtCoder's libraries, and flags for one language of several.

use crate::common::{Desk, has_tool};

const TINY: &str = "-p p1002 --max-size 1 --time 5m";

#[test]
fn atcoders_crates_are_fetched_once() {
    // It needs the network, and takes a minute.
    if std::env::var_os("CI").is_none() {
        return;
    }
    let desk = Desk::new();
    desk.bring("tests/programs/habits/atcoder_crates.rs", "a.rs");
    let check = || {
        let mut command = desk.command(crate::common::BINARY);
        command.args("check a.rs -p atcoder-dp-h --max-size 3".split(' '));
        crate::common::Ran::from(
            command.env("GRIDFUZZ_CACHE", desk.path("cache")).output().unwrap(),
        )
        .exits(0)
    };
    check().says("Cargo is fetching and building the crate proconio");
    desk.write("a.rs", desk.read("a.rs") + "// edited\n");
    assert!(!check().stderr.contains("Cargo"));
}

#[test]
fn an_atcoder_folder_beside_the_source_is_found_and_its_absence_explained() {
    if !has_tool("g++") {
        return;
    }
    let desk = Desk::new();
    let main = "#include <cstdio>\n#include <atcoder/answer>\nint main() { std::puts(ANSWER); }";
    desk.write("src/a.cpp", main);
    desk.write("src/cstdio", "an executable with a header's name");
    let check = "check src/a.cpp --reads n --where 1<=n<=2 --ref b.sh";
    desk.write("b.sh", "#!/bin/sh\necho 7\n");
    desk.command("chmod").args(["+x", "b.sh"]).status().unwrap();
    let refused = desk.run(check).exits(2).says("Copy the `atcoder` folder");
    assert!(!refused.stderr.contains("fatal error"));
    desk.write("src/atcoder/answer", "#include <atcoder/answer.hpp>");
    for (answer, code) in [(7, 0), (8, 1)] {
        desk.write("src/atcoder/answer.hpp", format!("#define ANSWER \"{answer}\""));
        desk.run(check).exits(code);
    }
}

#[test]
fn a_missing_package_is_named_with_the_way_to_get_it() {
    let desk = Desk::new();
    for (tool, name, text, words) in [
        ("python3", "a.py", "import atcoder.dsu\ninput()", "pip install ac-library-python"),
        ("node", "a.js", "require('no-such-package')", "npm install no-such-package"),
    ] {
        desk.write(name, text);
        if has_tool(tool) {
            desk.run(&format!("check {name} {TINY}")).exits(2).says(words);
        }
    }
}

#[test]
fn a_compiler_and_flags_reach_only_the_language_that_they_fit() {
    if !has_tool("gcc") || !has_tool("python3") {
        return;
    }
    let desk = Desk::new();
    desk.bring("scripts/bench_programs", ".");
    desk.write("dp.c", format!("#ifndef GIVEN\n#error no flag\n#endif\n{}", desk.read("dp.c")));
    let both = format!("check dp.c dp.py {TINY} --compiler gcc --flags '-O0 -D GIVEN' --json");
    let results = &desk.run(&both).exits(0).json()["results"];
    assert_eq!(results[0]["program_flags"].as_array().unwrap().len(), 2);
    assert_eq!(results[1]["program_flags"], serde_json::json!([]));
    desk.run(&format!("check dp.py {TINY} --flags -DGIVEN")).exits(2);
}
