//! Which of `--compiler` and `--flags` are meant for one language, in a command that has several.

use std::ffi::OsStr;
use std::path::Path;

use super::definition::Language;
use super::{LANGUAGES, language_of};
use crate::run::options::Options;

impl Options {
    /// Whether these files are in more than one language.
    pub fn are_mixed(paths: &[impl AsRef<Path>]) -> bool {
        let mut names = paths.iter().filter_map(|it| Some(language_of(it.as_ref())?.name));
        names.next().is_some_and(|first| names.any(|name| name != first))
    }

    /// Without what is meant for other languages than this file's. What fits no language is kept,
    /// so that a misspelt flag still gets its compiler's error.
    pub fn for_file(&self, path: &Path) -> Options {
        let Some(own) = language_of(path).filter(|_| self.is_shared) else { return self.clone() };
        let fits = |match_length: &dyn Fn(&Language) -> Option<usize>| {
            match_length(own) == LANGUAGES.iter().filter_map(|it| match_length(it)).max()
        };
        let compiler_fits = |name: &&std::ffi::OsString| fits(&|it| command_match(it, name));
        // A word with no dash is the value of the flag before it.
        let flags = self.flags.chunk_by(|_, next| !next.starts_with('-'));
        Options {
            compiler: self.compiler.as_ref().filter(compiler_fits).cloned(),
            flags: flags
                .filter(|it| fits(&|of| flag_match(of, &it[0])))
                .flatten()
                .cloned()
                .collect(),
            ..self.clone()
        }
    }
}

/// `x86_64-linux-gnu-g++-12` and `python3.9` hold a usual command's name.
fn command_match(language: &Language, command: &OsStr) -> Option<usize> {
    let name = Path::new(command).file_name()?.to_string_lossy();
    let usual = language.commands.iter().map(|it| it.trim_end_matches('3'));
    usual.filter(|it| name.split('-').any(|part| part.starts_with(it))).map(str::len).max()
}

fn flag_match(language: &Language, flag: &str) -> Option<usize> {
    language.flag_prefixes.iter().filter(|it| flag.starts_with(**it)).map(|it| it.len()).max()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_language_gets_its_own_compiler_and_flags() {
        let flags = "-O0 -std=c++11 -std=c99 -D LOCAL --release 8 -Copt-level=1 -X dev -zzz";
        let fitted = |compiler: &str, file: &str, is_shared| {
            let flags = flags.split(' ').map(String::from).collect();
            let options =
                Options { compiler: Some(compiler.into()), flags, is_shared, ..Options::default() };
            let options = options.for_file(Path::new(file));
            (options.compiler.is_some(), options.flags.join(" "))
        };
        for (compiler, file, is_used, own) in [
            ("/usr/bin/clang++-14", "a.cpp", true, "-O0 -std=c++11 -D LOCAL -zzz"),
            ("clang++", "a.c", false, "-O0 -std=c99 -D LOCAL -zzz"),
            ("x86_64-linux-gnu-gcc-12", "a.c", true, "-O0 -std=c99 -D LOCAL -zzz"),
            ("pypy3.10", "a.py", true, "-X dev -zzz"),
            ("g++", "A.java", false, "--release 8 -zzz"),
            ("my-compiler", "a.rs", true, "-Copt-level=1 -zzz"),
        ] {
            assert_eq!(fitted(compiler, file, true), (is_used, own.to_owned()), "{file}");
            assert_eq!(fitted(compiler, file, false), (true, flags.to_owned()), "{file}");
        }
        assert!(
            Options::are_mixed(&["a.c", "b.py"]) && !Options::are_mixed(&["a.cc", "b.cpp", "c"])
        );
    }
}
