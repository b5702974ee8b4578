//! Test data as judges keep it: the tests, how they are scored, and what decides on an output.

pub mod archive;
mod error;
mod hydro;
mod icpc;
mod luogu;
mod programs;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::Value;

pub use self::error::PackageError;
use crate::support::{files, text};
use crate::task::{Compare, Judge};
use crate::tasks::Statement;
use crate::tasks::custom::{CheckerStyle, CustomDefinition, CustomSample};
use crate::tasks::results::Scoring;

const FULL_SCORE: u64 = 100;
const MOST_SETTINGS_BYTES: u64 = 4 * files::MIB;
/// The files by which a folder's format is known.
pub const SETTINGS_FILES: [&str; 3] = [luogu::CONFIG, hydro::CONFIG, icpc::CONFIG];

/// What `tests --format` names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, strum::Display)]
pub enum PackageFormat {
    #[default]
    Plain,
    Luogu,
    Hydro,
    #[strum(to_string = "ICPC")]
    Icpc,
}

/// A file to write, by its path within the package.
pub struct PackageFile {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    pub is_executable: bool,
}

/// Where a test lies: its path without an extension, and the index of its subtask.
pub struct TestPlace {
    pub name: String,
    pub subtask: usize,
}

/// What a package says beside its tests.
#[derive(Default)]
pub struct Settings {
    /// Its limits, and its way to judge.
    pub definition: CustomDefinition,
    /// Why it cannot be judged in that way.
    pub obstacle: Option<PackageError>,
    pub subtasks: Vec<Scoring>,
    /// Each input with its answer, where it lists them.
    pub listed: Vec<(PathBuf, Option<PathBuf>)>,
}

/// One problem's package, before it has tests.
pub struct Package {
    format: PackageFormat,
    definition: CustomDefinition,
    compare: Compare,
}

impl PackageFile {
    pub fn new(path: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) -> PackageFile {
        PackageFile { path: path.into(), bytes: bytes.into(), is_executable: false }
    }

    fn yaml(path: impl Into<PathBuf>, value: &Value) -> Result<PackageFile> {
        Ok(PackageFile::new(path, serde_saphyr::to_string(value)?))
    }
}

impl Package {
    pub fn new(format: PackageFormat, problem: &impl Statement) -> Result<Package> {
        let (any, limits) = (problem.to_any(), Judge::limits(problem));
        let definition = match any.custom() {
            Some(custom) => custom.definition().clone(),
            None => CustomDefinition {
                name: any.name().to_owned(),
                io: any.io().clone(),
                time_limit_ms: limits.time.as_millis() as u64,
                memory_limit_mb: limits.memory_bytes / files::MIB,
                ..CustomDefinition::default()
            },
        };
        if format != PackageFormat::Plain && any.function().is_some() {
            return Err(PackageError::FormatTakesNoFunction { judge: format.to_string() }.into());
        }
        // A grid's answers are single numbers, which every judge compares alike.
        let compare = any.custom().map(|custom| custom.compare_rule().modes()).unwrap_or_default();
        Ok(Package { format, definition, compare })
    }

    /// `counts` has the number of each subtask's tests, or of all.
    pub fn places(&self, counts: &[usize]) -> Vec<TestPlace> {
        let subtasks = counts.iter().enumerate().flat_map(|(at, &count)| vec![at; count]);
        // Judges sort names as text.
        let digits = counts.iter().sum::<usize>().to_string().len().max(2);
        let place = |(subtask, number): (usize, usize)| {
            let name = match self.format {
                PackageFormat::Icpc => format!("{}/{number:0digits$}", icpc::folder(self, subtask)),
                _ => format!("{number:02}"),
            };
            TestPlace { name, subtask }
        };
        subtasks.zip(1..).map(place).collect()
    }

    pub fn answer_extension(&self) -> &'static str {
        if self.format == PackageFormat::Icpc { "ans" } else { "out" }
    }

    /// An interactive problem's is empty.
    pub fn answer_file(&self, answer: &str) -> String {
        if self.definition.interactor.is_some() { String::new() } else { format!("{answer}\n") }
    }

    /// Those that go in a place of their own, and so are not among the tests.
    pub fn separate_samples(&self) -> &[CustomSample] {
        if self.format == PackageFormat::Icpc { &self.definition.samples } else { &[] }
    }

    /// Every file but the tests.
    pub fn other_files(&self, tests: &[TestPlace]) -> Result<Vec<PackageFile>> {
        match self.format {
            PackageFormat::Plain if self.definition.subtasks.is_empty() => Ok(Vec::new()),
            PackageFormat::Plain => Ok(vec![hydro::subtasks_alone(self, tests)?]),
            PackageFormat::Luogu => luogu::files(self, tests),
            PackageFormat::Hydro => hydro::files(self, tests),
            PackageFormat::Icpc => icpc::files(self),
        }
    }

    /// `None` for a format that has no zip.
    pub fn zipped(&self, all: &[PackageFile]) -> Result<Option<Vec<u8>>> {
        let zip = (self.format != PackageFormat::Plain).then(|| archive::pack(all)).transpose()?;
        let megabytes = luogu::MOST_ZIP_MEGABYTES;
        let is_large = zip.as_ref().is_some_and(|zip| zip.len() as u64 > megabytes * 1_000_000);
        match self.format == PackageFormat::Luogu && is_large {
            true => Err(PackageError::ZipTooLargeForLuogu { megabytes }.into()),
            false => Ok(zip),
        }
    }

    /// For a judge that compares lines unless it has a checker.
    fn ensure_compares_lines(&self) -> Result<(), PackageError> {
        let CustomDefinition { checker, interactor, tolerance, .. } = &self.definition;
        let is_plain = tolerance.is_none() && self.compare == Compare::default();
        match is_plain || checker.is_some() || interactor.is_some() {
            true => Ok(()),
            false => Err(PackageError::FormatNeedsChecker { judge: self.format.to_string() }),
        }
    }

    fn is_testlib(&self) -> bool {
        self.definition.checker_style == CheckerStyle::Testlib
    }
}

impl Settings {
    /// Judges have their own `testlib.h`, so their data comes without it. The program is copied into
    /// `scratch`, with the first that `folders` hold.
    pub fn supply_testlib(&mut self, folders: &[&Path], scratch: &Path) -> Result<()> {
        let CustomDefinition { checker, interactor, .. } = &mut self.definition;
        let Some(program) = checker.as_mut().or(interactor.as_mut()) else { return Ok(()) };
        let name = program.path.file_name().unwrap_or_default();
        let mut all = programs::copied(&program.path, Path::new(name))?;
        if !programs::lacks_testlib(&all) {
            return Ok(());
        }
        let mut places = folders.iter().map(|folder| folder.join(programs::TESTLIB));
        let Some(header) = places.find(|path| path.is_file()) else {
            self.obstacle = Some(PackageError::TestlibMissing {
                name: text::excerpt(&name.to_string_lossy(), 200),
            });
            return Ok(());
        };
        all.extend(programs::copied(&header, Path::new(programs::TESTLIB))?);
        program.path = scratch.join(&all[0].path);
        for PackageFile { path, bytes, .. } in all {
            let path = scratch.join(path);
            std::fs::create_dir_all(path.parent().unwrap_or(scratch))?;
            std::fs::write(path, bytes)?;
        }
        Ok(())
    }

    /// Those of whichever judge the folder is for. A zip with no settings is taken for Luogu's.
    pub fn of(folder: &Path, is_zip: bool) -> Result<Settings> {
        let has = |name: &str| folder.join(name).is_file();
        if let Some(data) = icpc::data_folder(folder) {
            icpc::settings(folder, &data)
        } else if has(hydro::CONFIG) {
            hydro::settings(folder)
        } else if has(luogu::CONFIG) || is_zip && has(luogu::CHECKER) {
            luogu::settings(folder)
        } else {
            let mut settings = Settings::default();
            // Polygon's.
            if has("problem.xml") {
                let program = |name: &str| has(name).then(|| folder.join(name).into());
                settings.definition.interactor = program("files/interactor.cpp");
                let checker = program("files/check.cpp").or(program("check.cpp"));
                settings.definition.checker = checker.filter(|_| !has("files/interactor.cpp"));
            }
            Ok(settings)
        }
    }
}

/// A problem that Hydro has exported keeps its data in a folder of its own.
pub fn data_root(folder: &Path) -> PathBuf {
    let inner = folder.join("testdata");
    let is_export = inner.is_dir()
        && (folder.join(icpc::CONFIG).is_file() || inner.join(hydro::CONFIG).is_file());
    if is_export { inner } else { folder.to_owned() }
}

/// Whether a file in the folder may be a test. An ICPC package has inputs that are none.
pub fn may_be_test(folder: &Path) -> impl Fn(&Path) -> bool {
    let data = icpc::data_folder(folder);
    let is_package = folder.join(icpc::CONFIG).is_file();
    move |file| match data.as_ref().map(|data| file.strip_prefix(data)) {
        None => true,
        Some(Err(_)) => !is_package,
        Some(Ok(name)) => !icpc::NOT_JUDGED.iter().any(|kind| name.starts_with(kind)),
    }
}

/// A file that is not there says nothing.
fn read_yaml<V: serde::de::DeserializeOwned + Default>(path: &Path) -> Result<V> {
    let name = text::excerpt(&path.file_name().unwrap_or_default().to_string_lossy(), 200);
    let read = || {
        let source = text::read(&files::read(path, MOST_SETTINGS_BYTES)?);
        let value = serde_saphyr::from_str::<Option<V>>(&text::plain_spaces_and_digits(source));
        let reason = |error: serde_saphyr::Error| {
            text::excerpt(error.to_string().lines().next().unwrap_or_default(), 300)
        };
        anyhow::Ok(value.map_err(|error| anyhow::anyhow!(reason(error)))?.unwrap_or_default())
    };
    if path.exists() {
        read().context(PackageError::SettingsUnreadable { name })
    } else {
        Ok(V::default())
    }
}

/// The name by which results know the test with this input.
pub fn test_name(input: &Path) -> String {
    files::name_of(&input.with_extension(""))
}

/// The score in so many whole parts, the larger ones last.
pub fn even_parts(score: u64, count: usize) -> impl Iterator<Item = u64> {
    (0..count as u64).map(move |at| (score + at) / count as u64)
}
