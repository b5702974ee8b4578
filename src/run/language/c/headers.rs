//! Two quicker forms of `<bits/stdc++.h>`, which is nine tenths of a compile: a short stand-in,
//! and a precompiled header.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use itertools::Itertools;

use super::declared::reachable_names;
use crate::run::cache::{self, Cache, CacheEntry, CacheKey};
use crate::run::error::Error;
use crate::run::syntax::Leaf;
use crate::run::tool;

pub const ALL_HEADERS: &str = "bits/stdc++.h";
const INCLUDE_ALL: &str = "#include <bits/stdc++.h>\n";
const NAMES_FILE: &str = "names";
/// Precompiling takes as long as this many compiles.
const BUILDS_BEFORE_PRECOMPILING: usize = 3;

/// These change what a plain call such as `abs` or `gcd` means, or cost next to nothing.
const ALWAYS: &str = "cassert cctype cerrno cfloat cinttypes climits cmath csetjmp csignal cstdarg \
    cstddef cstdint cstdio cstdlib cstring ctime cwchar algorithm iostream limits numeric string \
    tuple utility vector";

/// Each header, and the words that call for it beside its own name. A function that could take a
/// call from one of the user's must be here. Anything else that is missed only costs a second try.
const ON_MENTION: [(&str, &str); 36] = [
    ("any", ""),
    ("array", ""),
    ("atomic", "kill"),
    ("bit", "popcount countl countr rotl rotr byteswap"),
    ("bitset", ""),
    ("charconv", "chars"),
    ("chrono", ""),
    ("complex", "real imag arg norm conj proj polar"),
    ("deque", ""),
    ("forward_list", "list"),
    ("fstream", "ifstream ofstream"),
    ("functional", "function bind invoke ref cref mem fn"),
    ("future", "async"),
    ("iomanip", "setw setfill setprecision setbase setiosflags resetiosflags quoted money"),
    ("iterator", ""),
    ("list", ""),
    ("map", "multimap"),
    ("memory", "ptr shared unique destroy uninitialized align"),
    ("mutex", "lock once"),
    ("numbers", ""),
    ("optional", "nullopt"),
    ("queue", ""),
    ("random", "mt19937 distribution"),
    ("ranges", "views"),
    ("regex", ""),
    ("set", "multiset"),
    ("span", ""),
    ("sstream", "stringstream istringstream ostringstream"),
    ("stack", ""),
    ("stdexcept", "error"),
    ("thread", ""),
    ("unordered_map", "unordered"),
    ("unordered_set", "unordered"),
    ("valarray", "slice"),
    ("variant", "visit"),
    ("format", "print println"),
];

/// The headers that one program calls for.
pub struct ShortHeader {
    pub text: String,
    words: HashSet<String>,
}

impl ShortHeader {
    pub fn new<'a>(code: impl Iterator<Item = &'a [Leaf]>) -> ShortHeader {
        let is_sign = |it: char| !it.is_ascii_alphanumeric() && it != '_';
        let words = code.flatten().flat_map(|it| it.text.split(is_sign));
        let words: HashSet<String> = words.map(str::to_owned).collect();
        let parts: HashSet<&str> = words.iter().flat_map(|it| it.split('_')).collect();
        let is_mentioned = |(header, others): &&(&str, &str)| {
            others.split_whitespace().chain([*header]).any(|it| parts.contains(it))
        };
        let mentioned = ON_MENTION.iter().filter(is_mentioned).map(|it| it.0);
        let include = |it| format!("#if __has_include(<{it}>)\n#include <{it}>\n#endif\n");
        let text = ALWAYS.split_whitespace().chain(mentioned).map(include).collect();
        ShortHeader { text, words }
    }

    /// Whether the program has no word that only the real header declares. Such a name could clash
    /// with one of the user's, and a judge would then refuse what compiles here.
    pub fn lacks_nothing(
        &self,
        cache: &Cache,
        compiler: &CacheKey,
        command: impl Fn() -> Command,
    ) -> Result<bool, Error> {
        let names_in = |header| declared_by(header, cache, compiler, command());
        let (Some(all), Some(short)) = (names_in(INCLUDE_ALL)?, names_in(&self.text)?) else {
            return Ok(false);
        };
        let short: HashSet<&str> = short.lines().collect();
        let is_named = |part: &str| matches!(part, "" | "#" | "std") || self.words.contains(part);
        let is_used = |path: &&str| path.split("::").all(is_named);
        let lacking = all.lines().filter(is_used).find(|it| !short.contains(it));
        Ok(lacking.inspect(|name| tracing::info!("only {ALL_HEADERS} has {name}")).is_none())
    }
}

/// Whether only other library headers come before it. A macro or a pragma there could break it.
pub fn comes_first(code: &[Leaf]) -> bool {
    let mut before = code.iter().take_while(|it| !it.text.contains(ALL_HEADERS));
    before.all(|it| it.text == "#include" || it.text.starts_with('<'))
}

fn key_of(compiler: &CacheKey, command: &Command) -> CacheKey {
    compiler.clone().with_all(command.get_args().map(OsStr::as_bytes))
}

/// One name a line.
fn declared_by(
    header: &str,
    cache: &Cache,
    compiler: &CacheKey,
    mut command: Command,
) -> Result<Option<String>, Error> {
    let entry = cache.entry(&key_of(compiler, &command).with(header), |folder| {
        let (given, expanded) = (folder.join("header.h"), folder.join("expanded"));
        cache::write(&given, header)?;
        command.args(["-E", "-dD", "-P", "-xc++"]).arg(given).arg("-o").arg(&expanded);
        let text = tool::run(&mut command)?.succeeded.then(|| fs::read_to_string(&expanded).ok());
        let _ = fs::remove_file(expanded);
        let names = text.flatten().and_then(|it| reachable_names(&it));
        names.map_or(Ok(()), |it| cache::write(&folder.join(NAMES_FILE), &it.iter().join("\n")))
    })?;
    Ok(entry.text(NAMES_FILE))
}

/// Only a command that builds many files gains by making it. Any other uses it if it is there.
pub fn precompiled(
    cache: &Cache,
    compiler: &CacheKey,
    mut command: Command,
) -> Result<Option<CacheEntry>, Error> {
    static BUILDS: AtomicUsize = AtomicUsize::new(0);
    let key = key_of(compiler, &command);
    if BUILDS.fetch_add(1, Relaxed) != BUILDS_BEFORE_PRECOMPILING || cache.is_temporary() {
        return Ok(cache.find(&key));
    }
    let fill = |folder: &Path| {
        let header = folder.join("bits/all.h");
        cache::write(&header, INCLUDE_ALL)?;
        let precompiled = folder.join(format!("{ALL_HEADERS}.gch"));
        command.arg("-xc++-header").arg(header).arg("-o").arg(precompiled);
        // gcc falls back on the plain header if this one is missing or does not suit.
        tool::run(&mut command).map(drop)
    };
    cache.entry(&key, fill).map(Some)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::language::c::CPP;

    #[test]
    fn an_ordinary_program_lacks_nothing_and_one_with_a_library_name_does() {
        let Ok(compiler) = which::which("g++") else { return };
        let folder = tempfile::tempdir().unwrap();
        let (cache, key) =
            (Cache::open(Some(folder.path().into())).unwrap(), tool::identity(&compiler));
        for (name, lacks_nothing) in [("paths", true), ("condition_variable", false)] {
            let text = format!(
                "using namespace std; long long {name}; int main() {{ bool i; cin >> i; }}"
            );
            let header = ShortHeader::new([&CPP.grammar.read(&text).unwrap()[..]].into_iter());
            let seen = header.lacks_nothing(&cache, &key, || tool::command(&compiler)).unwrap();
            assert_eq!(seen, lacks_nothing, "{name}");
        }
    }

    #[test]
    fn code_calls_for_a_header_and_a_comment_does_not() {
        let text = "#define heap priority_queue<int>\n// regex\nint norm(int x) { memset(); }";
        let header = ShortHeader::new([&CPP.grammar.read(text).unwrap()[..]].into_iter()).text;
        let has = |name| header.contains(&format!("#include <{name}>"));
        assert!(has("queue") && has("complex") && has("cmath") && !has("regex") && !has("set"));
    }
}
