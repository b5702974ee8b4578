//! Builds a Java file, whatever its package and class names, and the host that keeps a JVM warm.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::{Job, Language};
use crate::run::build::{Build, Hosting, Launch};
use crate::run::cache::{self, Entry};
use crate::run::error::Error;
use crate::run::evidence::Traceback;
use crate::run::sys;
use crate::run::{source, tool};

pub const JAVA: Language = Language {
    name: "Java",
    extensions: &["java"],
    commands: &["javac"],
    version_flag: "-version",
    install: "a JDK (on Debian and Ubuntu: apt install default-jdk-headless)",
    references: class_files,
    build,
};

const HOST_SOURCES: [(&str, &str); 7] = [
    ("Case.java", include_str!("../shim/java/Case.java")),
    ("Channel.java", include_str!("../shim/java/Channel.java")),
    ("ClassFile.java", include_str!("../shim/java/ClassFile.java")),
    ("Hooks.java", include_str!("../shim/java/Hooks.java")),
    ("Host.java", include_str!("../shim/java/Host.java")),
    ("Inspector.java", include_str!("../shim/java/Inspector.java")),
    ("Submission.java", include_str!("../shim/java/Submission.java")),
];

const CLASSES: &str = "classes";
/// The inspector's output: the main class, then any reason not to share a JVM.
const FINDINGS_FILE: &str = "findings";
const TYPE_KEYWORDS: [&str; 4] = ["class", "interface", "enum", "record"];

/// Joining strings by `invokedynamic` would cost milliseconds in every fresh class loader.
const COMPILER_FLAGS: [&str; 7] = [
    "-encoding",
    "UTF-8",
    "-nowarn",
    "-proc:none",
    "-XDstringConcat=inline",
    "-J-XX:TieredStopAtLevel=1",
    "-J-XX:-UsePerfData",
];
const JVM_FLAGS: [&str; 7] = [
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "-XX:-OmitStackTraceInFastThrow",
    "-Xshare:auto",
    "-DONLINE_JUDGE=true",
    "-Dfile.encoding=UTF-8",
    "-Djava.io.tmpdir=.",
];
const STARTUP: Duration = Duration::from_millis(300);
/// The JVM's own code and tables, beside the heap and a stack that are each as large as the limit.
const JVM_BYTES: u64 = 256 << 20;
const LARGEST_STACK_BYTES: u64 = 1 << 30;

fn build(job: &Job) -> Result<Build, Error> {
    let host = build_host(job)?;
    let file_name = file_name_for(&job.source.text);
    let key = job.key().with(host.folder().as_os_str().as_encoded_bytes());
    let entry = job.cache.entry(&key, |folder| fill(job, folder, &file_name, &host))?;
    let findings = entry.text(FINDINGS_FILE).unwrap_or_default();
    let (main_class, obstacle) = findings.split_once('\n').unwrap_or((&findings, ""));
    let classes = entry.folder().join(CLASSES);
    let hosting = match obstacle.trim() {
        "" if sys::HAS_SHIMS => Hosting::Jvm(
            jvm(job, host.folder()).with_args(["gridfuzz.Host", main_class]).with_args([&classes]),
        ),
        "" => Hosting::Impossible("sharing a JVM needs Linux".into()),
        member => Hosting::Impossible(format!("{member} could affect later cases in one JVM")),
    };
    Ok(Build {
        ordinary: jvm(job, &classes).with_args([main_class]),
        hosting,
        preloads_files: true,
        traceback: Traceback::Java(file_name),
        startup: STARTUP,
        runtime_bytes: job.limits.memory_bytes.saturating_add(JVM_BYTES),
        entries: vec![entry, host],
        ..Build::default()
    })
}

fn build_host(job: &Job) -> Result<Entry, Error> {
    let key = job.compiler.key().with_all(HOST_SOURCES.map(|(_, text)| text));
    job.cache.entry(&key, |folder| {
        for (name, text) in HOST_SOURCES {
            cache::write(&folder.join(name), text)?;
        }
        let mut command = tool::command(&job.compiler.path);
        command.current_dir(folder).args(COMPILER_FLAGS).args(["-d", "."]);
        command.args(HOST_SOURCES.map(|(name, _)| name));
        tool::run(command)?.or_compile_error("gridfuzz's Java host")
    })
}

fn fill(job: &Job, folder: &Path, file_name: &str, host: &Entry) -> Result<(), Error> {
    let (sources, classes) = (folder.join("source"), folder.join(CLASSES));
    let main = job.source.stage(&sources.join(package_folder(&job.source.text)), file_name)?;
    // Older compilers do not make the folder themselves.
    cache::write(&classes.join("keep"), "")?;
    let mut compile = tool::command(&job.compiler.path);
    compile.args(COMPILER_FLAGS).args(job.flags).arg("-d").arg(&classes);
    compile.arg("-sourcepath").arg(&sources).arg(&main).env_remove("CLASSPATH");
    let mut said = tool::run(compile)?;
    if said.succeeded {
        let mut inspect = tool::command(java_beside(&job.compiler.path));
        inspect.args(JVM_FLAGS).arg("-cp").arg(host.folder()).arg("gridfuzz.Inspector");
        inspect.arg(&classes).arg(file_name.trim_end_matches(".java"));
        said = tool::run(inspect)?;
    }
    if !said.succeeded {
        return Err(job.source.rejected(&main, &said.words()));
    }
    cache::write(&folder.join(FINDINGS_FILE), &said.stdout)
}

fn jvm(job: &Job, class_path: &Path) -> Launch {
    let heap = job.limits.memory_bytes;
    let sizes = [format!("-Xmx{heap}"), format!("-Xss{}", heap.min(LARGEST_STACK_BYTES))];
    // Class names outside ASCII need a UTF-8 locale.
    let launch = Launch::of(java_beside(&job.compiler.path)).with_env("LC_ALL", "C.UTF-8");
    // By default a third of the heap is kept from large arrays.
    let launch = launch.with_args(JVM_FLAGS).with_args(sizes).with_args(["-XX:NewRatio=7"]);
    launch.with_args([OsString::from("-cp"), class_path.into()])
}

/// The `java` on PATH may be older than the compiler.
fn java_beside(javac: &Path) -> PathBuf {
    let beside = javac.canonicalize().map(|javac| javac.with_file_name("java"));
    beside.ok().filter(|java| java.exists()).unwrap_or_else(|| "java".into())
}

/// javac insists that a public class is in a file of its own name.
fn file_name_for(text: &str) -> String {
    let outline = top_level(text);
    let public = outline.split_once("public").map_or("", |(_, rest)| rest);
    let name = source::words_after(public, &TYPE_KEYWORDS).next();
    format!("{}.java", name.unwrap_or("Main"))
}

/// Where javac looks for the other classes of the file's package.
fn package_folder(text: &str) -> PathBuf {
    let outline = top_level(text);
    let mut first_statement = source::words(outline.split(';').next().unwrap_or_default());
    if first_statement.next() == Some("package") {
        first_statement.collect()
    } else {
        PathBuf::new()
    }
}

/// The text outside all braces, comments and literals.
fn top_level(mut text: &str) -> String {
    const SKIPPED: [(&str, &str); 5] =
        [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
    let (mut outline, mut depth) = (String::new(), 0);
    while let Some(next) = text.chars().next() {
        if let Some((open, close)) = SKIPPED.iter().find(|(open, _)| text.starts_with(open)) {
            text = skip_past(&text[open.len()..], close, !open.starts_with('/'));
            outline.push(' ');
            continue;
        }
        depth += i32::from(next == '{') - i32::from(next == '}');
        if depth == 0 {
            outline.push(next);
        }
        text = &text[next.len_utf8()..];
    }
    outline
}

fn skip_past<'a>(text: &'a str, close: &str, has_escapes: bool) -> &'a str {
    let mut rest = text.chars();
    while !rest.as_str().is_empty() && !rest.as_str().starts_with(close) {
        if rest.next() == Some('\\') && has_escapes {
            rest.next();
        }
    }
    rest.as_str().strip_prefix(close).unwrap_or_default()
}

/// Classes that the text names but does not declare.
fn class_files(text: &str) -> BTreeSet<String> {
    let declared: BTreeSet<&str> = source::words_after(text, &TYPE_KEYWORDS).collect();
    let is_foreign = |word: &&str| word.starts_with(char::is_uppercase) && !declared.contains(word);
    source::words(text).filter(is_foreign).map(|name| format!("{name}.java")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_file_is_named_after_the_public_top_level_class() {
        let decoys = r#"// public class A
            /* public class B */ class C { char c = '{'; String s = "\"}"; public class D {} }"#;
        assert_eq!(file_name_for(decoys), "Main.java");
        assert_eq!(file_name_for(&format!("{decoys} public final class 卒{{}}")), "卒.java");
    }
}
