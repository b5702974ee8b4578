//! The manual's examples run as printed.

use std::path::Path;
use std::{env, fs};

use crate::common::{BINARY, Desk, contents, finish, in_project};

fn fenced(page: &str, language: &str) -> String {
    let text = fs::read_to_string(in_project(page)).unwrap();
    let (_, rest) = text.split_once(&format!("```{language}\n")).unwrap();
    rest.split_once("```").unwrap().0.to_owned()
}

fn shell(desk: &Desk, line: &str) -> crate::common::Ran {
    let folder = Path::new(BINARY).parent().unwrap().display();
    let path = format!("{folder}:{}", env::var("PATH").unwrap());
    finish(desk.command("sh").args(["-c", line]).env("PATH", path).spawn().unwrap())
}

#[test]
fn each_example_prints_what_the_readme_says() {
    let (desk, session) = (Desk::new(), fenced("README.md", "console"));
    let lines: Vec<&str> = session.lines().collect();
    assert!(lines.len() >= 20);
    for [command, output] in lines.as_chunks().0 {
        let ran = shell(&desk, command.strip_prefix("$ ").unwrap())
            .says(output.strip_prefix("# ").unwrap());
        assert!(matches!(ran.code, Some(0 | 1)), "{command}: {}", ran.stderr);
    }
}

#[test]
fn the_finding_on_the_first_screen_is_real() {
    let ran = Desk::new().run("check builtin:blog-horse-bfs -p noip2002").exits(1);
    fenced("README.md", "text").lines().fold(ran, |ran, line| ran.says(line));
}

#[test]
fn the_example_problem_file_works() {
    let desk = Desk::new();
    desk.write("garden.toml", fenced("docs/problems.md", "toml"));
    desk.run("check builtin:formula -p garden.toml --cases 1000").exits(0);
    assert_eq!(desk.feed("solve -p garden.toml", "1 3 1\n1 2").stdout, "NO\n");
}

#[test]
fn links_between_pages_lead_somewhere() {
    let docs = contents(&in_project("docs")).into_keys().filter(|name| name.ends_with(".md"));
    for page in
        docs.map(|name| format!("docs/{name}")).chain(["README.md".into(), "README.zh.md".into()])
    {
        let (path, text) = (in_project(&page), fs::read_to_string(in_project(&page)).unwrap());
        for target in text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next()) {
            assert!(
                target.contains("://") || path.parent().unwrap().join(target).exists(),
                "{page}: {target}"
            );
        }
    }
}
