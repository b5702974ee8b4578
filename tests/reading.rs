//! A finding reads like a compiler's error, on a screen of 80 columns, in the user's language.

use crate::common::{BINARY, Desk, Ran, contents, finish, has_tool};
use serde_json::Value;
use unicode_width::UnicodeWidthStr;

const SMALL: &str = "-p p1002 --cases 20";
const FLAWED: &str = "builtin:blog-horse-dp -p noip2002 --max-size 2 --cases 900";

#[test]
fn the_line_is_quoted_by_every_command_and_needs_no_source_later() {
    if !has_tool("python3") {
        return;
    }
    let (desk, line) = (Desk::new(), "print([0][n]) # 越界 <b>");
    let source = format!("n = int(input().split()[0])\r\nif n:\r\n\t{line}\r\n");
    desk.write("work/sol.py", encoding_rs::GBK.encode(&source).0);
    let quote = format!("3 | {line}");
    (desk.run(&format!("check work/sol.py {SMALL} --out checked -v")).exits(1))
        .says(&format!("--> work/sol.py:3\n   {quote}\n     | {}\n", "^".repeat(line.width())))
        .says("Samples: it fails 4 of 4")
        .says("gridfuzz fix work/sol.py -p p1002\n");
    desk.run(&format!("fuzz work/sol.py {SMALL} --out shard")).exits(1).says(&quote);
    desk.feed("shrink work/sol.py -p p1002 --out shrunk", "2 2 9 9").exits(1).says(&quote);
    std::fs::remove_file(desk.path("work/sol.py")).unwrap();
    desk.run("merge shard --out merged").exits(1).says(&quote);
    assert!(!desk.read("shard/campaign.json").contains("input()"), "only that line is kept");
    for folder in ["checked", "shard", "shrunk", "merged"] {
        desk.run(&format!("report {folder} --figures svg")).exits(0);
        let text = desk.read(&format!("{folder}/report.md"));
        assert!(text.starts_with("# `sol.py` on") && text.contains(&quote), "{text}");
    }
    desk.run("report merged --format html").exits(0);
    assert!(desk.read("merged/report.html").contains("3 | print([0][n]) # 越界 &#60;b&#62;"));
}

#[test]
fn one_cause_on_two_lines_is_one_finding_that_says_why_it_matters() {
    if !has_tool("gcc") {
        return;
    }
    let desk = Desk::new();
    desk.bring("tests/programs/findings/two_lines.c", "sol.c");
    let check = "check sol.c -p p1002 --max-size 3 --cases 300";
    let ran = desk.run(check).exits(1).says("1 finding").says("sol.c:11").says("sol.c:12");
    let ran = ran.says("right here only by luck");
    assert!(!ran.stdout.contains("\n2. ") && !ran.stdout.contains("Engine"), "{}", ran.stdout);
    desk.run(&format!("{check} -v")).says("Engine: ").says("Only a sample");
}

#[test]
fn engines_are_named_only_on_request() {
    let desk = Desk::new();
    desk.bring("tests/stored/check-c", "out");
    let mut results: Value = serde_json::from_str(&desk.read("out/results.json")).unwrap();
    results["results"][0]["notes"] =
        ["The snapshot engine gave way to fork: it needs Linux.", "Heap went unchecked."].into();
    desk.write("out/results.json", results.to_string());
    for (flag, has_engines) in [("", false), ("-v", true)] {
        desk.run(&format!("report out --format html {flag}")).exits(0);
        let page = desk.read("out/report.html");
        assert_eq!(page.contains("snapshot"), has_engines);
        assert!(page.contains("Heap went unchecked."));
    }
}

#[test]
fn wrong_answers_come_first_and_every_line_fits() {
    let desk = Desk::new();
    desk.run(&format!("check {FLAWED}")).exits(1).says("1. Wrong answer").says("2. Undefined");
    for lang in ["en", "zh"] {
        for command in [
            format!("check builtin:dp {FLAWED}"),
            format!("fuzz {FLAWED} --out night"),
            "check builtin:formula-early-mod -p zzuli1894 --cases 300".to_owned(),
        ] {
            let text = desk.run(&format!("{command} --lang {lang}")).exits(1).stdout;
            assert!(text.lines().all(|line| line.width() <= 80), "{text}");
            assert!(lang == "en" || !text.contains(" the "), "{text}");
        }
    }
}

#[test]
fn the_locale_chooses_in_the_order_of_posix_unless_the_flag_does() {
    let is_chinese = |variables: &[(&str, &str)], flags: &[&str]| {
        let desk = Desk::new();
        let mut command = desk.command(BINARY);
        command.env_remove("LC_ALL").env_remove("LC_MESSAGES").env_remove("LANG");
        command.envs(variables.iter().copied()).args(["solve", "-p", "p1002", "no.in"]).args(flags);
        let error = finish(command.spawn().unwrap()).exits(2).stderr;
        assert!(error.starts_with("error") || error.contains("没有这个文件"), "{error}");
        !error.is_ascii()
    };
    assert!(is_chinese(&[("LANG", "zh_CN.UTF-8"), ("LC_ALL", "")], &[]));
    assert!(is_chinese(&[("LANG", "en_GB"), ("LC_MESSAGES", "zh_TW")], &[]));
    assert!(!is_chinese(&[("LC_MESSAGES", "zh_CN"), ("LC_ALL", "C"), ("LANGUAGE", "zh")], &[]));
    assert!(!is_chinese(&[("LC_ALL", "zh_CN")], &["--lang", "en"]));
    assert!(is_chinese(&[("LANG", "C")], &["--lang=zh"]));
}

#[test]
fn help_and_usage_errors_are_in_chinese_too() {
    let desk = Desk::new();
    desk.run("--lang zh help run").exits(0).says("用法").says("选项").says("NAME.ans");
    for (arguments, words) in [
        ("chek", "是不是想写 `check`"),
        ("check", "缺少 `<SUBJECT>...`"),
        ("check a --tim 3", "不认识参数 `--tim`"),
        ("check a -j 0", "应在 1..=1024 范围内"),
        ("check a --seed x", "请写一个大小合适的数"),
        ("check a --time x", "例如 30s"),
        ("check a --json --json", "只能写一次"),
        ("report a --format pdf", "md, html, csv"),
    ] {
        desk.run(&format!("--lang zh {arguments}")).exits(2).says(words);
    }
}

#[test]
fn only_the_sentences_of_printed_json_depend_on_the_language() {
    let desk = Desk::new();
    let check = |lang| -> Ran {
        let subjects = "builtin:blog-horse-dp no.c -p noip2002 --max-size 2 --cases 20 -j1";
        desk.run(&format!("check {subjects} --json --lang {lang} --out {lang}")).exits(2)
    };
    let [mut english, chinese] = ["en", "zh"].map(|lang| check(lang).json());
    assert_eq!(contents(&desk.path("en")), contents(&desk.path("zh")));
    let findings = english["results"][0]["findings"].as_array().unwrap().clone();
    let at = findings.iter().position(|it| it["message"].is_string()).unwrap();
    for place in ["0/notes/0", &format!("0/findings/{at}/message"), "1/error"] {
        let place = format!("/results/{place}");
        let sentence = chinese.pointer(&place).unwrap();
        assert!(!sentence.as_str().unwrap().is_ascii(), "{sentence}");
        *english.pointer_mut(&place).unwrap() = sentence.clone();
    }
    assert_eq!(english, chinese);
    desk.run("report en --format html --lang zh").exits(0);
    let page = desk.read("en/report.html");
    assert!(page.contains("用了负数下标") && page.contains("无法读取"));
}

#[test]
fn a_new_problem_file_differs_between_languages_only_in_its_comments() {
    let [english, chinese] = ["en", "zh"].map(|lang| {
        let desk = Desk::new();
        desk.run(&format!("new p --lang {lang}")).exits(0);
        desk.read("p.toml")
    });
    assert!(english.is_ascii() && chinese.contains("题面"));
    assert_eq!(english.lines().count(), chinese.lines().count());
    let keys = |text: &str| text.parse::<toml::Table>().unwrap();
    assert_eq!(keys(&english), keys(&chinese));
}
