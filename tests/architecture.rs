//! The rules of docs/architecture.md, checked on the source.

use std::sync::LazyLock;

use crate::common::{contents, in_project};
use tree_sitter::{Node, Parser};

/// A layer imports only from those before it.
const LAYERS: [&str; 12] = [
    "wording", "support", "run", "describe", "task", "search", "tasks", "repair", "store",
    "report", "cli", "api",
];

/// A Rust file under `src/`.
struct Source {
    path: String,
    text: String,
    /// Without comments, the insides of strings, and what only tests compile.
    tokens: Vec<Token>,
    /// The modules that it declares for tests alone.
    test_modules: Vec<Vec<String>>,
    types: Vec<PublicType>,
}

struct Token {
    text: String,
    line: usize,
    module: Vec<String>,
}

struct PublicType {
    name: String,
    line: usize,
    has_doc: bool,
}

impl Source {
    fn new(path: &str, text: &str) -> Source {
        let mut parser = Parser::new();
        parser.set_language(&tree_sitter_rust::LANGUAGE.into()).unwrap();
        let tree = parser.parse(text, None).unwrap();
        let (path, text) = (path.to_owned(), text.to_owned());
        let mut source = Source { path, text, tokens: vec![], test_modules: vec![], types: vec![] };
        source.visit(tree.root_node(), &[], &source.module());
        source
    }

    fn module(&self) -> Vec<String> {
        let parts = self.path.trim_end_matches(".rs").split('/');
        parts.filter(|part| !["mod", "lib", "main"].contains(part)).map(String::from).collect()
    }

    fn is_in(&self, module: &str) -> bool {
        self.module().starts_with(&module.split('/').map(String::from).collect::<Vec<_>>())
    }

    /// `above` is the attributes and comments that lead up to the node.
    fn visit(&mut self, node: Node, above: &[String], module: &[String]) {
        let kind = node.kind();
        if kind.ends_with("comment") || kind.ends_with("string_literal") {
            return;
        }
        let text = |node: Node| &self.text[node.byte_range()];
        let line = node.start_position().row + 1;
        if node.child_count() == 0 {
            let token = Token { text: text(node).to_owned(), line, module: module.to_vec() };
            return self.tokens.push(token);
        }
        let name = node.child_by_field_name("name").map(|name| text(name).to_owned());
        let mut module = module.to_vec();
        module.extend(name.clone().filter(|_| kind == "mod_item"));
        if above.iter().any(|it| it.starts_with("#[cfg(test)") || it.starts_with("#[cfg(all(test"))
        {
            return self.test_modules.extend((kind == "mod_item").then_some(module));
        }
        let is_type = ["struct_item", "enum_item", "trait_item", "type_item"].contains(&kind);
        if is_type && matches!(node.child(0).map(text), Some("pub" | "pub(crate)")) {
            let has_doc = above.iter().any(|it| it.starts_with("///") || it.starts_with("/**"));
            self.types.push(PublicType { name: name.unwrap(), line, has_doc });
        }
        let mut above = Vec::new();
        for child in node.children(&mut node.walk()) {
            self.visit(child, &above, &module);
            if child.kind() == "attribute_item" || child.kind().ends_with("comment") {
                above.push(self.text[child.byte_range()].to_owned());
            } else {
                above.clear();
            }
        }
    }

    /// Each path with its line: `use` groups are spelled out, and `super` starts from `crate`.
    /// Tokens are read rather than the tree, which does not look inside a macro's arguments.
    fn paths(&self) -> Vec<(usize, String)> {
        let (mut found, mut at) = (Vec::new(), 0);
        while let Some(token) = self.tokens.get(at) {
            let (mut paths, start) = (Vec::new(), at);
            self.read_path(&mut at, Vec::new(), &mut paths);
            at = at.max(start + 1);
            for path in paths {
                let ups = path.iter().take_while(|part| **part == "super").count();
                let outer = token.module[..token.module.len().saturating_sub(ups)].iter();
                let root = ["crate"].into_iter().chain(outer.map(String::as_str));
                let whole: Vec<&str> =
                    root.filter(|_| ups > 0).chain(path[ups..].iter().copied()).collect();
                found.push((token.line, whole.join("::")));
            }
        }
        found
    }

    fn read_path<'a>(
        &'a self,
        at: &mut usize,
        mut path: Vec<&'a str>,
        all: &mut Vec<Vec<&'a str>>,
    ) {
        let word = |at: usize| self.tokens.get(at).map_or("}", |token| token.text.as_str());
        while word(*at).starts_with(|first: char| first.is_alphabetic() || "_$".contains(first)) {
            path.push(word(*at).trim_start_matches('$'));
            *at += 1;
            if word(*at) != "::" {
                break;
            }
            *at += 1;
            if word(*at) == "{" {
                while word(*at) != "}" {
                    *at += 1;
                    self.read_path(at, path.clone(), all);
                    *at += if word(*at) == "as" { 2 } else { 0 };
                }
                *at += 1;
                return;
            }
        }
        all.extend((!path.is_empty()).then_some(path));
    }

    fn at(&self, line: usize, what: &str) -> String {
        format!("src/{}:{line}: {what}", self.path)
    }

    /// Where a path holds one of these runs of segments.
    fn uses(&self, banned: &[&str]) -> Vec<String> {
        let is_banned = |path: &str| {
            banned.iter().any(|it| format!("::{path}::").contains(&format!("::{it}::")))
        };
        let paths = self.paths().into_iter().filter(|(_, path)| is_banned(path));
        paths.map(|(line, path)| self.at(line, &path)).collect()
    }

    /// Where one of these runs of tokens occurs, each written with spaces between its tokens.
    fn says(&self, banned: &[&str]) -> Vec<String> {
        let find = |phrase: &&str| {
            let words: Vec<&str> = phrase.split(' ').collect();
            (self.tokens.windows(words.len()))
                .filter(|run| run.iter().map(|token| token.text.as_str()).eq(words.iter().copied()))
                .map(|run| self.at(run[0].line, &words.concat()))
                .collect::<Vec<_>>()
        };
        banned.iter().flat_map(find).collect()
    }

    /// Where a name, a comment or a string holds one of these words.
    fn mentions(&self, banned: &[&str]) -> Vec<String> {
        let is_banned = |word: &String| banned.contains(&word.trim_end_matches('s'));
        let lines =
            self.text.lines().zip(1..).filter(|(line, _)| words(line).iter().any(is_banned));
        lines.map(|(line, number)| self.at(number, line.trim())).collect()
    }

    /// `exports` are the paths in lib.rs, through which `crate::Name` reaches a layer.
    fn upward_imports(&self, exports: &[(usize, String)]) -> Vec<String> {
        let rank = |name: &str| LAYERS.iter().position(|layer| *layer == name);
        let Some(own) = self.module().first().and_then(|name| rank(name)) else {
            return Vec::new();
        };
        let exported = |name: &str| {
            let (_, path) =
                exports.iter().find(|(_, path)| path.ends_with(&format!("::{name}")))?;
            path.split("::").find_map(rank)
        };
        let layer = |path: &str| {
            let name = path.strip_prefix("crate::")?.split("::").next()?;
            rank(name).or_else(|| exported(name))
        };
        let upward = self.paths().into_iter().filter(|(_, path)| layer(path) > Some(own));
        upward.map(|(line, path)| self.at(line, &path)).collect()
    }
}

/// In lower case, with `snake_case` and `CamelCase` taken apart.
fn words(line: &str) -> Vec<String> {
    let mut words = vec![String::new()];
    let mut previous = ' ';
    for letter in line.chars() {
        if !letter.is_alphabetic() || (letter.is_uppercase() && previous.is_lowercase()) {
            words.push(String::new());
        }
        words.last_mut().unwrap().extend(letter.to_lowercase().filter(|it| it.is_alphabetic()));
        previous = letter;
    }
    words
}

static SOURCES: LazyLock<Vec<Source>> = LazyLock::new(|| {
    let files = contents(&in_project("src")).into_iter().filter(|(path, _)| path.ends_with(".rs"));
    files.map(|(path, bytes)| Source::new(&path, &String::from_utf8(bytes).unwrap())).collect()
});

fn sources() -> Vec<&'static Source> {
    SOURCES.iter().collect()
}

/// The files that the product is built from.
fn product() -> Vec<&'static Source> {
    let mut sources = sources();
    let tests: Vec<_> = sources.iter().flat_map(|source| source.test_modules.clone()).collect();
    // These are built into users' programs, and not into gridfuzz.
    sources.retain(|source| !source.is_in("run/language/rust/shim"));
    sources.retain(|source| !tests.iter().any(|module| source.module().starts_with(module)));
    sources
}

#[track_caller]
fn assert_none(offenders: impl IntoIterator<Item = String>) {
    let offenders: Vec<String> = offenders.into_iter().collect();
    assert!(offenders.is_empty(), "{} to mend:\n{}", offenders.len(), offenders.join("\n"));
}

/// Applies a rule to a module's files, of which there must be some.
#[track_caller]
fn within(
    sources: Vec<&Source>,
    module: &str,
    rule: impl Fn(&Source) -> Vec<String>,
) -> Vec<String> {
    assert!(sources.iter().any(|source| source.is_in(module)), "src/{module} is gone");
    sources.into_iter().filter(|source| source.is_in(module)).flat_map(rule).collect()
}

#[test]
fn the_top_of_src_is_the_layers_and_the_two_roots() {
    let entries = std::fs::read_dir(in_project("src")).unwrap();
    let names: Vec<_> = entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    let is_known = |name: &str| LAYERS.contains(&name) || ["lib", "main"].contains(&name);
    assert_none(names.into_iter().filter(|name| !is_known(name.trim_end_matches(".rs"))));
}

#[test]
fn a_layer_imports_only_from_those_before_it() {
    let product = product();
    let exports = product.iter().find(|source| source.path == "lib.rs").unwrap().paths();
    assert_none(product.iter().flat_map(|source| source.upward_imports(&exports)));
}

#[test]
fn running_and_searching_know_no_grid() {
    let rule = |source: &Source| source.mentions(&["board", "grid", "horse", "obstacle"]);
    assert_none([within(sources(), "run", rule), within(sources(), "search", rule)].concat());
}

#[test]
fn the_shrinker_knows_no_horse() {
    assert_none(within(product(), "tasks/grid/shrink", |source| source.mentions(&["horse"])));
}

#[test]
fn renderers_are_pure() {
    let world = ["std::fs", "std::process", "std::env", "Instant", "SystemTime", "run::sys"];
    let solving = [". oracle (", ". solve (", ". expected ("];
    assert_none(within(product(), "report", |source| {
        let through_helpers = source.uses(&["support::files", "Oracle"]);
        [source.uses(&world), through_helpers, source.says(&solving)].concat()
    }));
}

#[test]
fn only_the_command_line_prints() {
    let macros = ["print !", "println !", "eprint !", "eprintln !", "dbg !"];
    let streams = ["io::stdout", "io::stderr"];
    let others = product().into_iter().filter(|source| !source.is_in("cli"));
    assert_none(others.flat_map(|source| [source.says(&macros), source.uses(&streams)].concat()));
}

#[test]
fn unsafe_code_is_in_one_folder() {
    let others = product().into_iter().filter(|source| !source.is_in("run/sys"));
    assert_none(others.flat_map(|source| source.says(&["unsafe"])));
}

#[test]
fn every_public_type_has_a_doc_comment() {
    assert_none(product().iter().flat_map(|source| {
        source.types.iter().filter(|it| !it.has_doc).map(|it| source.at(it.line, &it.name))
    }));
}

#[test]
fn the_rules_see_through_groups_macros_and_super_and_past_comments_and_tests() {
    let source = Source::new(
        "search/sweep.rs",
        r#"use crate::{run::Engine, store::{self, Folder as F}};
        use std::{fs, io};
        // crate::cli in gridfuzz, on a keyboard
        fn f() { format!("crate::cli {}", super::super::report::x(crate::Board)); dbg!(1); }
        /// Has one.
        #[derive(Debug)]
        pub struct Told;
        // Has none.
        pub enum Untold {}
        #[cfg(test)]
        mod tests { use crate::cli; pub struct TwoHorses; }"#,
    );
    let at = |line, what| source.at(line, what);
    assert_eq!(
        source.upward_imports(&[(1, "tasks::grid::Board".to_owned())]),
        [
            at(1, "crate::store::self"),
            at(1, "crate::store::Folder"),
            at(4, "crate::report::x"),
            at(4, "crate::Board"),
        ]
    );
    assert_eq!(source.uses(&["std::fs", "cli"]), [at(2, "std::fs")]);
    assert_eq!(source.says(&["dbg !"]), [at(4, "dbg!")]);
    assert_eq!(source.mentions(&["board", "grid", "horse"]).len(), 2);
    let types: Vec<_> = source.types.iter().map(|it| (it.name.as_str(), it.has_doc)).collect();
    assert_eq!(types, [("Told", true), ("Untold", false)]);
}
