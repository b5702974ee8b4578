//! Writes a test set among whatever its folder holds already.

use std::collections::BTreeMap;
use std::fs::Permissions;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use itertools::Itertools;

use super::super::given_tests::{has_input_name, inputs_in};
use super::super::{CliError, output};
use crate::search::test_set::TestSet;
use crate::store::package::{Package, PackageFile, SETTINGS_FILES, TestPlace};
use crate::support::files::{self, ANSWER_EXTENSIONS, StagedFile};
use crate::support::ownership::{Forced, Occupant, listed};
use crate::support::text;

const MOST_OTHER_TESTS_NAMED: usize = 20;

/// Where one package goes.
pub struct Folder<'a> {
    path: &'a Path,
    zip: PathBuf,
    package: &'a Package,
    force: bool,
}

impl<'a> Folder<'a> {
    pub fn new(path: &'a Path, package: &'a Package, force: bool) -> Result<Folder<'a>> {
        // `.` has a name too.
        let named = if path.file_name().is_some() {
            path.components().collect()
        } else {
            path.canonicalize()?
        };
        let mut zip = named.into_os_string();
        zip.push(".zip");
        Ok(Folder { path, zip: zip.into(), package, force })
    }

    /// Finds out before the search what would stop the writing.
    pub fn prepare(&self, counts: &[usize]) -> Result<()> {
        let places = self.package.places(counts);
        let others = self.package.other_files(&places)?;
        self.files_in_the_way(&places, &others, self.package.zipped(&[])?.is_some())?;
        files::create_writable_folder(self.path)
    }

    fn places(&self, sets: &[TestSet]) -> Vec<TestPlace> {
        self.package.places(&sets.iter().map(|set| set.tests.len()).collect_vec())
    }

    /// What the package would replace or be at odds with, and the index of each one's test, if it
    /// is part of one. Without `--force`, any such file is an error.
    fn files_in_the_way(
        &self,
        places: &[TestPlace],
        others: &[PackageFile],
        has_zip: bool,
    ) -> Result<BTreeMap<PathBuf, Option<usize>>> {
        let extensions = ["in", "IN"].into_iter().chain(ANSWER_EXTENSIONS);
        let of_tests = places.iter().enumerate().cartesian_product(extensions).map(
            |((at, place), extension)| {
                (self.path.join(&place.name).with_extension(extension), Some(at))
            },
        );
        // The user's checker may lie in the folder under the name that it needs there.
        let is_there = |file: &PackageFile| match Occupant::at(&self.path.join(&file.path)) {
            Occupant::File(old) => old == file.bytes,
            _ => false,
        };
        let new = others.iter().filter(|file| !is_there(file));
        let of_package =
            new.map(|file| self.path.join(&file.path)).chain(has_zip.then(|| self.zip.clone()));
        let all = of_tests.chain(of_package.map(|path| (path, None)));
        let found = BTreeMap::from_iter(all.filter(|(path, _)| path.symlink_metadata().is_ok()));
        match found.keys().next() {
            Some(first) if !self.force => {
                bail!(CliError::TestFileExists { path: first.display().to_string() })
            }
            _ => Ok(found),
        }
    }

    /// Wherever a kill ends this, each input in the folder has its own answer beside it. Returns the zip's path.
    pub fn write(&self, sets: &[TestSet]) -> Result<Option<PathBuf>> {
        let (places, tests) =
            (self.places(sets), sets.iter().flat_map(|set| &set.tests).collect_vec());
        let mut all = Vec::new();
        for (place, test) in places.iter().zip(&tests) {
            let answer = format!("{}.{}", place.name, self.package.answer_extension());
            all.push(PackageFile::new(answer, self.package.answer_file(&test.answer)));
            all.push(PackageFile::new(format!("{}.in", place.name), &*test.input));
        }
        all.extend(self.package.other_files(&places)?);
        let zip = self.package.zipped(&all)?;
        // The folder may have changed during the search.
        let old = self.files_in_the_way(&places, &all[2 * tests.len()..], zip.is_some())?;
        let mut new = Vec::new();
        for PackageFile { path, bytes, is_executable } in &all {
            let path = self.path.join(path);
            files::create_writable_folder(path.parent().unwrap_or(self.path))?;
            let file = StagedFile::new(&path, bytes)?;
            if *is_executable {
                file.set_permissions(Permissions::from_mode(0o755))?;
            }
            new.push((file, path));
        }
        if let Some(bytes) = &zip {
            new.push((StagedFile::new(&self.zip, bytes)?, self.zip.clone()));
        }
        let (mut replaced, mut contradicting) = (Vec::new(), Vec::new());
        for (path, test) in old {
            if new.iter().any(|(_, name)| *name == path) {
                replaced.push(path);
            } else if !test.is_some_and(|at| holds_answer(&path, &tests[at].answer)) {
                contradicting.push(path);
            }
        }
        let notes = [
            listed(&replaced).map(|paths| Forced::ReplacingFiles { paths }),
            listed(&contradicting).map(|paths| Forced::RemovingFiles { paths }),
        ];
        notes.into_iter().flatten().for_each(output::remark);
        for path in
            replaced.iter().chain(&contradicting).sorted_by_key(|path| !has_input_name(path))
        {
            // Where names ignore case, one file has several.
            path.symlink_metadata().map_or(Ok(()), |_| files::remove(path))?;
        }
        new.into_iter().try_for_each(|(file, _)| file.replace())?;
        Ok(zip.map(|_| self.zip.clone()))
    }

    /// A judge that reads the folder would use them too. They stay, as nothing shows who wrote them.
    pub fn other_tests(&self, sets: &[TestSet]) -> Option<String> {
        let (inputs, places) = (inputs_in(self.path).ok()?, self.places(sets));
        let samples = self.package.other_files(&places).ok()?.into_iter().map(|file| file.path);
        let own = places
            .iter()
            .map(|place| format!("{}.in", place.name).into())
            .chain(samples)
            .collect_vec();
        let settings =
            SETTINGS_FILES.map(Path::new).into_iter().filter(|name| self.path.join(name).exists());
        let names =
            settings.chain(inputs.iter().filter_map(|input| input.strip_prefix(self.path).ok()));
        let others = names.filter(|name| own.iter().all(|own| own != name));
        listed(&others.take(MOST_OTHER_TESTS_NAMED).collect_vec())
    }
}

fn holds_answer(path: &Path, answer: &str) -> bool {
    let Occupant::File(bytes) = Occupant::at(path) else { return false };
    !has_input_name(path) && text::read(&bytes).trim_end() == answer.trim_end()
}
