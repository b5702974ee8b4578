//! A source's hash, as part of campaign format 1. It affects nothing else, and must never change.
//!
//! That format decodes in its own way, and takes in files that a comment merely mentions.

use std::collections::BTreeSet;
use std::path::Path;

use encoding_rs::{GB18030, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::cache::CacheKey;
use super::source::{self, Source, files};

pub fn of_source(source: &Source, language: &str) -> CacheKey {
    let scan: fn(&str) -> BTreeSet<String> = match language {
        "C" | "C++" => |text| text.lines().filter_map(included).collect(),
        "Python" => |text| {
            let imports = text.lines().filter(|line| words(line).any(|word| word == "import"));
            files(imports.flat_map(words), &[".py", "/__init__.py"])
        },
        "Java" => |text| {
            let own = BTreeSet::from_iter(after(text, &["class", "interface", "enum", "record"]));
            let types = words(text).filter(|word| word.starts_with(char::is_uppercase));
            files(types.filter(|name| !own.contains(name)), &[".java"])
        },
        "Rust" => |text| files(after(text, &["mod"]), &[".rs", "/mod.rs"]),
        "Pascal" => used,
        _ => return source.key().with(language),
    };
    let text = decode(&source.bytes);
    let read = |_: &Path, _: &Path, bytes: &[u8]| Some((scan(&decode(bytes)), decode(bytes)));
    let mut key = CacheKey::default().with(&text);
    for (name, text) in source::gather(&source.path, &source.folders, scan(&text), read) {
        key = key.with(name.as_os_str().as_encoded_bytes()).with(text);
    }
    key.with(language)
}

fn decode(bytes: &[u8]) -> String {
    let head = &bytes[..bytes.len().min(512)];
    let zeros_from = |first| head.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
    let wide =
        [(UTF_16LE, 1), (UTF_16BE, 0)].into_iter().find(|it| zeros_from(it.1) * 4 > head.len());
    let narrow = [UTF_8, GB18030].into_iter().find(|it| !it.decode_without_bom_handling(bytes).1);
    let text = wide.map(|it| it.0).or(narrow).unwrap_or(WINDOWS_1252).decode(bytes).0;
    text.trim_end_matches('\u{1a}')
        .replace("\r\r\n", "\n")
        .replace("\r\n", "\n")
        .replace('\r', "\n")
}

fn included(line: &str) -> Option<String> {
    let rest = line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("include")?;
    let name = rest.split(['"', '<', '>']).nth(1)?;
    (name.contains('.') || rest.contains('"')).then(|| name.to_owned())
}

fn used(text: &str) -> BTreeSet<String> {
    let lower = text.to_lowercase();
    let clauses = lower.split(';').filter_map(|statement| statement.split_once("uses"));
    let mut names = files(clauses.flat_map(|(_, names)| words(names)), &[".pas", ".pp"]);
    names.extend(text.split("{$").skip(1).filter_map(|directive| {
        let (keyword, name) = directive.split('}').next()?.split_once(' ')?;
        matches!(keyword.to_lowercase().as_str(), "i" | "include").then(|| name.trim().to_owned())
    }));
    names
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '$').filter(|it| !it.is_empty())
}

fn after<'a>(text: &'a str, keywords: &'a [&str]) -> impl Iterator<Item = &'a str> {
    words(text).zip(words(text).skip(1)).filter(|it| keywords.contains(&it.0)).map(|it| it.1)
}
