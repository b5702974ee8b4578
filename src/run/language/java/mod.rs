//! Builds a Java file, whatever its package and class names, and the host that keeps a JVM warm.

mod function;

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::definition::{BuildJob, Language};
use crate::run::build::{Build, Hosting, Launch};
use crate::run::cache::{self, CacheEntry};
use crate::run::error::Error;
use crate::run::lines::LineFinder;
use crate::run::message::{Diagnostic, EngineReason, ProgramNote, ToolchainHint};
use crate::run::options::Engine;
use crate::run::shim::{self, embed};
use crate::run::symptoms::{ErrorText, Symptoms, shorten};
use crate::run::syntax::{self, Grammar, Leaf, NodeRole};
use crate::run::{source, sys, tool};

pub const JAVA: Language = Language {
    name: "Java",
    extensions: &["java"],
    commands: &["javac"],
    version_flag: "-version",
    install: ToolchainHint::JdkFromApt,
    grammar: Grammar {
        language: || tree_sitter_java::LANGUAGE.into(),
        simplify: None,
        role: |node, _| match node.kind() {
            "line_comment" | "block_comment" => NodeRole::Comment,
            "string_literal" => NodeRole::Literal,
            _ => NodeRole::Code,
        },
    },
    references: class_files,
    seed_names: &["random"],
    clock_names: &["time"],
    // The host's inspector finds these in the class files.
    uses_addresses: |_| false,
    is_program: |source| source.mentions("main"),
    flag_prefixes: &[
        "--release",
        "--source",
        "--target",
        "--enable-preview",
        "-source",
        "-target",
        "-encoding",
        "-cp",
        "-classpath",
        "-Xlint",
        "-Xmax",
        "-J",
        "-g:",
    ],
    function: Some(function::STYLE),
    build,
    read_errors: read_exception,
};

const CLASSES: &str = "classes";
/// The inspector's output: the main class, then any reason not to share a JVM.
const INSPECTION_FILE: &str = "inspection";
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
const JVM_FLAGS: [&str; 6] = [
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "-XX:-OmitStackTraceInFastThrow",
    "-Xshare:auto",
    "-Dfile.encoding=UTF-8",
    "-Djava.io.tmpdir=.",
];
const STARTUP: Duration = Duration::from_millis(300);
/// The JVM's own code and tables, beside the heap and a stack that are each as large as the limit.
const JVM_BYTES: u64 = 256 << 20;
const LARGEST_STACK_BYTES: u64 = 1 << 30;

fn build(job: &BuildJob) -> Result<Build, Error> {
    let mut sources = embed!("host": "Host.java", "Case.java", "Channel.java", "ClassFile.java");
    sources
        .extend(embed!("host": "CallFile.java", "Hooks.java", "Inspector.java", "Submission.java"));
    sources.extend(embed!("host": "MainMethod.java", "Members.java", "Classes.java"));
    sources.extend(embed!("host": "FreshClasses.java", "KeptClasses.java", "Streams.java"));
    sources.extend(embed!("host": "FileStreams.java", "MemoryStreams.java"));
    let flags = [&COMPILER_FLAGS[..], &["-d", "."]].concat();
    let host =
        shim::compile(job.cache, &job.compiler.path, job.compiler.key.clone(), &sources, &flags)?;
    let file_name = file_name_for(&job.source.code);
    let key = job.key().with(host.folder.as_os_str().as_encoded_bytes());
    let entry = job.cache.entry(&key, |folder| fill(job, folder, &file_name, &host))?;
    let inspection = entry.text(INSPECTION_FILE).unwrap_or_default();
    let (main_class, lasting) = inspection.split_once('\n').unwrap_or_default();
    if main_class.is_empty() {
        return Err(job.source.lacks_entry_point(Diagnostic::NoMainMethod));
    }
    let classes = entry.folder.join(CLASSES);
    let serve = jvm(job, &host.folder).with_args(["gridfuzz.Host", main_class]);
    let hosting = match lasting.trim() {
        "" if !sys::HAS_SHIMS => Hosting::Impossible(EngineReason::JvmNeedsLinux),
        "" if job.options.engine == Some(Engine::Fork) => {
            Hosting::Impossible(EngineReason::JvmCannotFork)
        }
        "" => Hosting::Own(serve.with_args([&classes]), ProgramNote::SharedJvm),
        member => Hosting::Impossible(EngineReason::LastsInJvm { member: member.into() }),
    };
    Ok(Build {
        ordinary: jvm(job, &classes).with_args([main_class]),
        hosting,
        preloads_files: true,
        reach: job.reach.clone(),
        lines: LineFinder::in_file(&file_name),
        startup: STARTUP,
        runtime_bytes: job.limits.memory_bytes.saturating_add(JVM_BYTES),
        entries: vec![entry, host],
        ..Build::default()
    })
}

fn fill(job: &BuildJob, folder: &Path, file_name: &str, host: &CacheEntry) -> Result<(), Error> {
    let (sources, classes) = (folder.join("source"), folder.join(CLASSES));
    let main = job.source.stage(&sources.join(package_folder(&job.source.code)), file_name)?;
    // Older compilers do not make the folder themselves.
    cache::write(&classes.join("keep"), "")?;
    let mut compile = tool::command(&job.compiler.path);
    compile.args(COMPILER_FLAGS).args(&job.options.flags).arg("-d").arg(&classes);
    compile.arg("-sourcepath").arg(&sources).arg(&main).env_remove("CLASSPATH");
    let mut output = job.compile(&mut compile, folder, &[])?;
    if output.succeeded {
        let mut inspect = tool::command(java_beside(&job.compiler.path));
        inspect.args(JVM_FLAGS).arg("-cp").arg(&host.folder).arg("gridfuzz.Inspector");
        inspect.arg(&classes).arg(file_name.trim_end_matches(".java"));
        output = job.compile(&mut inspect, folder, &[&host.folder])?;
    }
    if !output.succeeded {
        return Err(job.source.rejected_or_mainless(&main, &output));
    }
    cache::write(&folder.join(INSPECTION_FILE), &output.stdout)
}

fn jvm(job: &BuildJob, class_path: &Path) -> Launch {
    let heap = job.limits.memory_bytes;
    let sizes = [format!("-Xmx{heap}"), format!("-Xss{}", heap.min(LARGEST_STACK_BYTES))];
    // Class names outside ASCII need a UTF-8 locale.
    let mut launch = Launch::of(java_beside(&job.compiler.path)).with_env("LC_ALL", "C.UTF-8");
    launch.unset = vec!["JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"];
    // By default a third of the heap is kept from large arrays.
    let launch = launch.with_args(JVM_FLAGS).with_args(sizes).with_args(["-XX:NewRatio=7"]);
    let properties = job.options.judge_names().iter().map(|name| format!("-D{name}=true"));
    launch.with_args(properties).with_args([OsString::from("-cp"), class_path.into()])
}

/// The `java` on PATH may be older than the compiler.
fn java_beside(javac: &Path) -> PathBuf {
    let beside = javac.canonicalize().map(|javac| javac.with_file_name("java"));
    beside.ok().filter(|java| java.exists()).unwrap_or_else(|| "java".into())
}

/// javac insists that a public class is in a file of its own name.
fn file_name_for(code: &[Leaf]) -> String {
    let mut depth = 0;
    let public = code.iter().position(|it| {
        depth += i32::from(it.text == "{") - i32::from(it.text == "}");
        depth == 0 && it.text == "public"
    });
    // Since Java 25 it may be a method that is public, in a file with no class around it.
    let head = public.and_then(|at| code[at..].split(|it| it.text == "{").next());
    let name = head.and_then(|head| syntax::after(head, &TYPE_KEYWORDS).next());
    format!("{}.java", name.filter(|name| is_file_name(name)).unwrap_or("Main"))
}

/// Where javac looks for the other classes of the file's package.
fn package_folder(code: &[Leaf]) -> PathBuf {
    let rest = if syntax::starts_with(code, &["package"]) { &code[1..] } else { &[] };
    rest.iter()
        .map(|it| &it.text)
        .take_while(|it| *it != ";")
        .filter(|it| is_file_name(it))
        .collect()
}

fn is_file_name(text: &str) -> bool {
    !text.contains(['.', '/'])
}

/// Classes that the code names but does not declare.
fn class_files(code: &[Leaf]) -> BTreeSet<String> {
    let declared: BTreeSet<&str> = syntax::after(code, &TYPE_KEYWORDS).collect();
    let is_foreign = |word: &&str| word.starts_with(char::is_uppercase) && !declared.contains(word);
    source::files(code.iter().map(|it| it.text.as_str()).filter(is_foreign), &[".java"])
}

fn read_exception(errors: &ErrorText) -> Option<Symptoms> {
    let trace = errors.text.rsplit_once("Exception in thread \"")?.1.split_once("\" ")?.1;
    // A failure in a static initialiser comes wrapped in an error that says nothing.
    let trace = trace.rsplit("\nCaused by: ").next()?;
    let message = trace.lines().next()?;
    // Which call overflows the stack differs from run to run.
    let line =
        errors.lines.named_in(trace, "(", ":").filter(|_| !message.contains("StackOverflowError"));
    let symptoms =
        Symptoms::of_exception(message, line, message.contains("IndexOutOfBoundsException"));
    // A class that only the compiler was shown, by a class path in the flags.
    let absent = message.strip_prefix("java.lang.ClassNotFoundException: ");
    let absent = absent.filter(|_| errors.text.contains("java.lang.NoClassDefFoundError"));
    let missing = absent.map(|name| Diagnostic::MissingDependency { name: shorten(name) });
    Some(Symptoms {
        missing,
        out_of_memory: message.contains("java.lang.OutOfMemoryError"),
        ..symptoms
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_file_is_named_after_the_public_top_level_class() {
        let decoys = r#"// public class A
            /* public class B */ class C { char c = '{'; String s = "\"}"; public class D {} }"#;
        let name = |text: &str| file_name_for(&JAVA.grammar.read(text).unwrap());
        assert_eq!(name(decoys), "Main.java");
        assert_eq!(name(&format!("{decoys} public final class 卒{{}}")), "卒.java");
    }
}
