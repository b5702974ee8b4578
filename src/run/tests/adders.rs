//! Programs that add two numbers, each in a way that a fast engine could get wrong.

use super::{ENGINES, HAS_EVERY_ENGINE, LIMITS, prepare, printed, screen_all};
use crate::run::Engine::{self, Fork, Snapshot, Spawn};
use crate::run::{End, Options};

/// Inputs grow and shrink, so that bytes left from a longer one would show.
fn pairs(count: u64) -> Vec<(u64, u64)> {
    (0..count).map(|index| (index % 3, 7_u64.pow((index * 5 % 13) as u32))).collect()
}

/// Every engine gives the right sums, and `fastest` is the first that keeps the cases.
fn adds_with(name: &str, options: &Options, fastest: Engine) {
    for engine in ENGINES {
        let Some(program) = prepare(&format!("adders/{name}"), engine, options) else { return };
        let pairs = pairs(if engine == Spawn || fastest == Spawn { 3 } else { 30 });
        let inputs: Vec<String> = pairs.iter().map(|(a, b)| format!("{a} {b}")).collect();
        let mut runs = screen_all(&program, &inputs, LIMITS.time);
        if engine == Spawn {
            runs[1] = program.clone().runner().examine(inputs[1].as_bytes(), LIMITS.time).unwrap();
        }
        for ((a, b), run) in pairs.iter().zip(&runs) {
            let seen = (printed(run), &run.end, &run.fault);
            assert_eq!(seen, (&*(a + b).to_string(), &End::Finished, &None), "{name} {engine:?}");
        }
        if HAS_EVERY_ENGINE && engine == Snapshot {
            assert_eq!(program.engine(), fastest, "{name}: {:?}", program.notes());
        }
    }
}

macro_rules! adders {
    ($($test:ident: $name:literal $($flag:literal)? => $fastest:ident,)+) => {$(
        #[test]
        fn $test() {
            let options = Options { flags: vec![$($flag.into())?], ..Options::default() };
            adds_with($name, &options, $fastest);
        }
    )+};
}

adders! {
    state_in_globals_statics_stack_and_heap: "state.cpp" => Snapshot,
    reading_by_getchar: "readers.c" "-DREADER=by_getchar" => Snapshot,
    reading_by_fread: "readers.c" "-DREADER=by_fread" => Snapshot,
    reading_into_a_protected_page: "readers.c" "-DREADER=by_read" => Snapshot,
    reading_by_size: "readers.c" "-DREADER=by_size" => Snapshot,
    reading_by_seeking: "readers.c" "-DREADER=by_seeking" => Snapshot,
    reading_by_mapping: "readers.c" "-DREADER=by_mapping" => Fork,
    reading_dev_stdin: "readers.c" "-DREADER=by_device" => Fork,
    reading_a_named_file: "readers.c" "-DREADER=by_name" => Fork,
    reading_in_a_constructor: "constructor.cpp" => Snapshot,
    printing_in_a_destructor: "destructors.cpp" => Snapshot,
    throwing_and_exiting_from_inside: "throws.cpp" => Snapshot,
    reopening_the_standard_streams: "reopens.c" => Snapshot,
    reopening_them_again_and_again: "reopens_often.c" => Fork,
    writing_named_files: "file_streams.cpp" => Spawn,
    reading_from_a_second_thread: "thread.cpp" => Fork,
    watching_the_cpu_clock: "clock.c" => Snapshot,
    sleeping_and_running_a_command: "naps.c" => Fork,
    globals_named_like_system_calls: "library_names.c" => Snapshot,
    changing_the_rounding_mode: "rounding.c" => Snapshot,
    handling_a_signal: "handler.c" => Fork,
    blocking_signals: "masks.c" => Snapshot,
    large_arrays_and_deep_recursion: "large.c" => Snapshot,
    printing_first_and_to_standard_error: "chatty.c" => Snapshot,
    python_interpreter_state: "state.py" => Snapshot,
    python_named_input: "named_input.py" => Snapshot,
    python_named_output: "named_output.py" => Spawn,
    python_thread: "thread.py" => Fork,
    rust_state: "state.rs" => Snapshot,
    rust_thread: "thread.rs" => Fork,
    java_statics_threads_and_exit: "Exits.java" => Snapshot,
    java_file_descriptors: "Descriptors.java" => Snapshot,
    java_named_files: "NamedFiles.java" => Spawn,
    java_system_properties: "Property.java" => Spawn,
    pascal_assign: "assigns.pas" => Snapshot,
    python_module_beside_the_source: "split/main.py" => Snapshot,
    rust_module_beside_the_source: "split/main.rs" => Snapshot,
    java_class_beside_the_source: "split/Main.java" => Snapshot,
    pascal_unit_beside_the_source: "split/main.pas" => Snapshot,
    a_judges_static_flag: "reopens.c" "-static" => Snapshot,
    pascal_file_variables: "own_files.pas" => Spawn,
}

#[test]
fn state_stays_fresh_after_pages_are_protected_again() {
    let Some(program) = prepare("adders/state.cpp", Snapshot, &Options::default()) else { return };
    let count = if HAS_EVERY_ENGINE { 10_000 } else { 100 };
    let inputs: Vec<String> = (0..count).map(|number| format!("{number} 0")).collect();
    for (number, run) in screen_all(&program, &inputs, LIMITS.time).iter().enumerate() {
        assert_eq!(printed(run), number.to_string());
    }
}

#[test]
fn inputs_of_many_megabytes_arrive_whole() {
    let inputs = [2, 20, 0].map(|megabytes| format!("{}40 2", " ".repeat(megabytes << 20)));
    for engine in ENGINES {
        let Some(program) = prepare("adders/throws.cpp", engine, &Options::default()) else {
            return;
        };
        let runs = screen_all(&program, &inputs, LIMITS.time);
        assert_eq!(Vec::from_iter(runs.iter().map(printed)), ["42"; 3]);
    }
}

#[test]
fn a_program_that_never_reads_is_still_run_for_each_case() {
    for engine in ENGINES {
        let Some(program) = prepare("engines/never_reads.c", engine, &Options::default()) else {
            return;
        };
        let runs = screen_all(&program, &["1", "2", "3"], LIMITS.time);
        assert_eq!(Vec::from_iter(runs.iter().map(printed)), ["7"; 3]);
        assert!(!HAS_EVERY_ENGINE || program.engine() == engine);
    }
}
