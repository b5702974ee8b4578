//! Campaigns store fingerprints. Every value here was written by release 0.1.0.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use super::{prepare, prepare_path};
use crate::run::{Engine, Options};

#[test]
fn files_that_a_comment_or_a_string_mentions_are_hashed_too() {
    for (name, stored) in [
        ("c/main.c", "444720e729c047225396cce49a1283dd"),
        ("c/main.cpp", "dc04730e0ef0bd912765cc94c6a27ce6"),
        ("python/main.py", "ad8c1281f7f186533db43dcb9abf0caf"),
        ("java/Main.java", "4e7f7b89de0cb6837a77eaaede9a8d16"),
        ("rust/main.rs", "2579358957a6cb69daca2e0f9e292bb1"),
        ("pascal/main.pas", "70dd39fbb95afbff3d045e77b8c92907"),
    ] {
        let name = format!("fingerprints/{name}");
        if let Some(program) = prepare(&name, Engine::Spawn, &Options::default()) {
            assert_eq!(program.fingerprint(), stored, "{name}");
        }
    }
}

#[test]
fn every_encoding_and_a_large_executable_keep_their_hashes() {
    let wide = Vec::from_iter("\u{feff}# 马\nprint(0)\n".encode_utf16().flat_map(u16::to_be_bytes));
    let unmarked = Vec::from_iter("print(0)\n".encode_utf16().flat_map(u16::to_le_bytes));
    let script = format!("#!/bin/sh\nexit\n{}", "#".repeat(1 << 20));
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes, stored) in [
        ("gbk.py", &b"# \xc2\xed\r\nprint(0)\r\n\x1a"[..], "eef5e3f5fee145e4bbafedd8729ad9d7"),
        ("latin.py", b"# caf\xe9 \nprint(0)\n", "5e927f00d823bfdeb1329db6e7f64ae8"),
        ("wide.py", &wide, "eef5e3f5fee145e4bbafedd8729ad9d7"),
        ("unmarked.py", &unmarked, "0dad7ab1b588dc8507de2a9d69099d15"),
        ("script", script.as_bytes(), "f51f423de92db1744daf74478cf1c9a7"),
    ] {
        let path = folder.path().join(name);
        fs::write(&path, bytes).unwrap();
        fs::set_permissions(&path, PermissionsExt::from_mode(0o755)).unwrap();
        if let Some(program) = prepare_path(&path, Engine::Spawn, &Options::default()) {
            assert_eq!(program.unwrap().fingerprint(), stored, "{name}");
        }
    }
}
