//! Runs small programs from `tests/programs` under every engine, with nothing to correct a slip.

mod adders;
mod calls;
mod containers;
mod drivers;
mod fingerprints;
mod formats;
mod frozen;
mod memory;
mod misbehaviour;
mod refusals;
mod repeats;
mod sources;
mod systems;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::{Engine, Error, Limits, Options, Program, Run};

const ENGINES: [Engine; 3] = [Engine::Snapshot, Engine::Fork, Engine::Spawn];
const LIMITS: Limits = Limits { time: Duration::from_millis(400), memory_bytes: 64 << 20 };

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/programs").join(name)
}

fn prepare(name: &str, engine: Engine, options: &Options) -> Option<Arc<dyn Program>> {
    Some(prepare_path(&fixture(name), engine, options)?.unwrap_or_else(|it| panic!("{name}: {it}")))
}

fn prepare_text(name: &str, text: &str, engine: Engine) -> Option<Result<Arc<dyn Program>, Error>> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), text).unwrap();
    prepare_path(&folder.path().join(name), engine, &Options::default())
}

/// `None` where the toolchain is absent, which only CI takes for a failure.
fn prepare_path(
    path: &Path,
    engine: Engine,
    options: &Options,
) -> Option<Result<Arc<dyn Program>, Error>> {
    let cache_folder = Some(Path::new(env!("CARGO_MANIFEST_DIR")).join("target/tmp/cache"));
    let options = Options { engine: Some(engine), cache_folder, ..options.clone() };
    match super::prepare(path, LIMITS, &options) {
        Err(error @ Error::MissingToolchain { .. }) if std::env::var_os("CI").is_none() => {
            // Written directly, because the test harness hides what a passing test prints.
            let _ = std::io::Write::write_all(
                &mut std::io::stderr(),
                format!("skipped {}: {error}\n", path.display()).as_bytes(),
            );
            None
        }
        other => Some(other),
    }
}

fn screen_all(program: &Arc<dyn Program>, inputs: &[impl AsRef<[u8]>], time: Duration) -> Vec<Run> {
    let inputs: Vec<&[u8]> = inputs.iter().map(AsRef::as_ref).collect();
    let mut runner = program.clone().runner();
    let mut runs = Vec::new();
    while runs.len() < inputs.len() {
        let batch = runner.screen(&inputs[runs.len()..], time).unwrap();
        assert!(!batch.is_empty());
        runs.extend(batch);
    }
    runs
}

fn printed(run: &Run) -> &str {
    std::str::from_utf8(&run.output).unwrap().trim()
}

/// Where the fast engines exist, and so where a test may insist on one.
const HAS_EVERY_ENGINE: bool = cfg!(all(target_os = "linux", target_arch = "x86_64"));
