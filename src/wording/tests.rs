//! The catalogues against each other, and against the source that uses them.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use strum::VariantArray;
use tree_sitter::{Node, Parser};

use super::*;
use crate::task::Kind;
use crate::tasks::all_causes;
use crate::tasks::grid::blog::PORTS;
use crate::tasks::grid::figure::Symbol;
use crate::tasks::grid::problem::{Promise, builtin_names};
use crate::tasks::grid::{Definition, Problem, Scope, Solver};

type Names = BTreeSet<String>;

fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let within = |path: PathBuf| match path.is_dir() {
        true => files(&path, extension),
        false => Vec::from_iter((path.extension() == Some(extension.as_ref())).then_some(path)),
    };
    paths.flat_map(within).collect()
}

fn src() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// Each key with its pattern, as written.
fn catalogue(code: &str) -> BTreeMap<String, String> {
    let mut messages = BTreeMap::new();
    for path in files(&src().join("wording").join(code), "ftl") {
        let text = fs::read_to_string(path).unwrap().replace("\n ", " ").replace("\n}", "}");
        for line in text.lines().filter(|line| !line.starts_with('#')) {
            let Some((key, pattern)) = line.split_once('=') else { continue };
            // The English help is the doc comments. `cli/help.rs` holds the Chinese against them.
            if key.starts_with("help-") {
                continue;
            }
            let earlier = messages.insert(key.trim().to_owned(), pattern.to_owned());
            assert!(earlier.is_none(), "{key} is defined twice in {code}");
        }
    }
    messages
}

/// The names that follow `opener`: variables after `$`, and other messages after `{`.
fn names_after(opener: char, pattern: &str) -> Names {
    let is_in_name =
        |it: &char| it.is_ascii_lowercase() || it.is_ascii_digit() || "_-".contains(*it);
    let name = |rest: &str| rest.trim_start().chars().take_while(is_in_name).collect::<String>();
    pattern.split(opener).skip(1).map(name).filter(|name| !name.is_empty()).collect()
}

fn kebab(name: &str) -> String {
    let spell = |(at, letter): (usize, char)| {
        let hyphen = (at > 0 && letter.is_uppercase()).then_some('-');
        hyphen.into_iter().chain([letter.to_ascii_lowercase()])
    };
    name.chars().enumerate().flat_map(spell).collect()
}

fn children(node: Node) -> Vec<Node> {
    node.children(&mut node.walk()).collect()
}

/// The attributes above an item, without spaces.
fn attributes(item: Node, text: &str) -> String {
    let before = std::iter::successors(item.prev_sibling(), Node::prev_sibling);
    let above = before.take_while(|it| matches!(it.kind(), "attribute_item" | "line_comment"));
    let attributes = above.filter(|it| it.kind() == "attribute_item");
    attributes.flat_map(|it| text[it.byte_range()].split_whitespace()).collect()
}

/// What serde calls a variant, a struct or a field.
fn serde_name(item: Node, text: &str) -> String {
    match attributes(item, text).split_once("rename=\"") {
        Some((_, rest)) => rest.split('"').next().unwrap().to_owned(),
        None => kebab(&text[item.child_by_field_name("name").unwrap().byte_range()]),
    }
}

/// A place that asks for a message, and the variables that it gives where the syntax shows them.
struct Usage {
    key: String,
    variables: Option<Names>,
    is_typed: bool,
}

/// What the source says about wording.
#[derive(Default)]
struct Scan {
    usages: Vec<Usage>,
    strings: Names,
}

static SCAN: LazyLock<Scan> = LazyLock::new(|| {
    let (mut scan, mut parser) = (Scan::default(), Parser::new());
    parser.set_language(&tree_sitter_rust::LANGUAGE.into()).unwrap();
    for path in files(&src(), "rs").into_iter().filter(|path| !path.ends_with("wording/tests.rs")) {
        let text = fs::read_to_string(path).unwrap();
        scan.visit(parser.parse(&text, None).unwrap().root_node(), &text);
    }
    scan
});

impl Scan {
    fn visit(&mut self, node: Node, text: &str) {
        let is_worded = || attributes(node, text).contains("tag=\"say\"");
        match node.kind() {
            "string_content" => drop(self.strings.insert(text[node.byte_range()].to_owned())),
            // Inside another macro's arguments, a call is only a run of tokens.
            "identifier" if &text[node.byte_range()] == "say" => {
                let bang = node.next_sibling().filter(|next| next.kind() == "!");
                if let Some(arguments) = bang.and_then(|bang| bang.next_sibling()) {
                    self.call(arguments, text);
                }
            }
            "struct_item" if is_worded() => self.typed(node, text),
            "enum_item" => {
                let body = children(node.child_by_field_name("body").unwrap());
                for variant in body.into_iter().filter(|it| it.kind() == "enum_variant") {
                    let own = attributes(variant, text);
                    if is_worded() && !own.contains("untagged") && !own.contains("(skip") {
                        self.typed(variant, text);
                    }
                }
            }
            _ => {}
        }
        children(node).into_iter().for_each(|child| self.visit(child, text));
    }

    fn call(&mut self, arguments: Node, text: &str) {
        let tokens = children(arguments);
        let starts = tokens.windows(2).filter(|pair| pair[0].kind() == ",");
        let mut words = starts.map(|pair| text[pair[1].byte_range()].trim_matches('"').to_owned());
        // The macro calls itself without a key.
        let Some(key) = words.next() else { return };
        self.usages.push(Usage { key, variables: Some(words.collect()), is_typed: false });
    }

    fn typed(&mut self, item: Node, text: &str) {
        let body = item.child_by_field_name("body");
        let fields = body.into_iter().flat_map(children);
        let fields = fields.filter(|it| it.kind() == "field_declaration");
        let hides_fields = |body: Node| {
            body.kind() != "field_declaration_list" || text[body.byte_range()].contains("flatten")
        };
        let variables = (!body.is_some_and(hides_fields))
            .then(|| fields.map(|it| serde_name(it, text)).collect());
        self.usages.push(Usage { key: serde_name(item, text), variables, is_typed: true });
    }
}

/// The keys that `Lang::named` can be asked for.
fn computed_keys() -> Names {
    let causes = || all_causes().map(|it| it.name().into()).collect();
    let solvers = Solver::ALL.map(Solver::name).into_iter().chain(PORTS.iter().map(|it| it.name));
    let families: [(&str, Vec<String>); 8] = [
        ("cause", causes()),
        ("shape", crate::describe::ALL_SHAPES.map(|shape| shape.name.to_owned()).to_vec()),
        ("fix", causes()),
        ("kind", Kind::VARIANTS.iter().map(|it| it.name().into()).collect()),
        ("solver", solvers.map(Into::into).collect()),
        ("title", builtin_names().map(Into::into).collect()),
        ("promise", Promise::VARIANTS.iter().map(Promise::to_string).collect()),
        ("legend", Symbol::VARIANTS.iter().map(|it| <&str>::from(it).into()).collect()),
    ];
    let keys = families
        .into_iter()
        .flat_map(|(family, names)| names.into_iter().map(move |name| format!("{family}-{name}")));
    keys.collect()
}

#[track_caller]
fn assert_none<T: std::fmt::Debug>(what: &str, culprits: impl Iterator<Item = T>) {
    let culprits: Vec<T> = culprits.collect();
    assert!(culprits.is_empty(), "{what}: {culprits:?}");
}

#[test]
fn both_languages_have_the_same_keys_and_variables() {
    let shapes = |code| -> BTreeSet<_> {
        catalogue(code).into_iter().map(|(key, it)| (key, names_after('$', &it))).collect()
    };
    assert_none("in one language only", shapes("en").symmetric_difference(&shapes("zh")));
}

#[test]
fn every_message_is_loaded_and_can_be_formatted() {
    for (lang, code) in [(Lang::En, "en"), (Lang::Zh, "zh")] {
        let messages = catalogue(code);
        let names: Names = messages.values().flat_map(|it| names_after('$', it)).collect();
        let variables: Vec<(&str, &dyn Display)> =
            names.iter().map(|it| (&**it, &7 as _)).collect();
        for key in messages.keys() {
            assert!(CATALOGUES[lang as usize].has_message(key), "{key} in {code}");
            lang.say(key, &variables);
        }
    }
}

#[test]
fn every_key_in_the_source_has_a_message_and_gives_its_variables() {
    let messages = catalogue("en");
    let keys = SCAN.usages.iter().map(|usage| usage.key.clone()).chain(computed_keys());
    assert_none("no message", keys.filter(|key| !messages.contains_key(key)));
    let lacks_one = |usage: &&Usage| {
        let needed = names_after('$', &messages[&usage.key]);
        usage.variables.as_ref().is_some_and(|given| !needed.is_subset(given))
    };
    assert_none("a variable is not given", SCAN.usages.iter().filter(lacks_one).map(|it| &it.key));
}

#[test]
fn no_two_types_share_a_key() {
    let mut seen = BTreeSet::new();
    let keys = SCAN.usages.iter().filter(|usage| usage.is_typed).map(|usage| &usage.key);
    assert_none("in two types", keys.filter(|key| !seen.insert(*key)));
}

#[test]
fn no_message_is_unused() {
    let messages = catalogue("en");
    let mut used = computed_keys();
    used.extend(SCAN.usages.iter().map(|usage| usage.key.clone()));
    used.extend(SCAN.strings.iter().cloned());
    used.extend(messages.values().flat_map(|pattern| names_after('{', pattern)));
    assert_none("unused", messages.keys().filter(|key| !used.contains(*key)));
}

#[test]
fn no_sentence_is_left_in_english() {
    let is_english = |pattern: &str| {
        let outside_braces = pattern.split(['{', '}']).step_by(2).collect::<String>();
        let is_word = |it: &&str| it.len() > 1 && it.chars().all(|it| it.is_ascii_lowercase());
        outside_braces.is_ascii() && outside_braces.split(' ').filter(is_word).count() > 1
    };
    assert_none("not translated", catalogue("zh").into_iter().filter(|it| is_english(&it.1)));
}

#[test]
fn counts_are_grouped_and_keep_every_digit() {
    let inputs = |count: u64| say!(Lang::En, "failing-inputs", count);
    assert_eq!([inputs(1), inputs(u64::MAX)], ["1 input", "18,446,744,073,709,551,615 inputs"]);
}

#[test]
fn only_a_built_in_title_is_translated() {
    for problem in builtin_names().map(Problem::named) {
        let title = problem.title(Lang::En);
        assert!(problem.definition().toml.contains(&format!("title = \"{title}\"")), "{title}");
    }
    let chinese_title = |toml| {
        let definition = Definition { argument: "own.toml".into(), toml, scope: Scope::default() };
        Problem::define(definition).unwrap().title(Lang::Zh)
    };
    let toml = Problem::named("noip2002").definition().toml.clone();
    assert_eq!(chinese_title(format!("# An older copy.\n{toml}")), "NOIP 2002 过河卒");
    assert_eq!(chinese_title(toml.replace("NOIP 2002:", "Ours:")), "Ours: the pawn and the horse");
}
