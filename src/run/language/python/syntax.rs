//! The questions that are put to a Python source.

use std::collections::BTreeSet;

use tree_sitter::Node;

use crate::run::source::{self, Source};
use crate::run::syntax::{Leaf, NodeRole};

/// Calls and decorators that set constants up, and run none of the file's own functions.
const SETTING_UP: &str = "int float pow len range list set dict tuple defaultdict \
    setrecursionlimit functools lru_cache cache dataclass staticmethod classmethod property";
/// A program that reads its input names one of these.
const READING: &str = "input stdin __stdin__ open fdopen read FileIO fileinput mmap loadtxt \
    exec eval getattr";

/// The fields of an f-string are code, so only the text between them is left out.
pub fn role(node: Node, _: &str) -> NodeRole {
    match node.kind() {
        "comment" | "string_content" => NodeRole::Comment,
        "import_statement" | "import_from_statement" | "function_definition" => NodeRole::Scope,
        _ => NodeRole::Code,
    }
}

/// At each comment line the parser looks past all that follow, which is quadratic in a long run.
pub fn blank_comment_lines(text: &str) -> String {
    let blanked = |line: &str| {
        let content = line.trim_end_matches('\n');
        // Such a line may lie in a string, and end it.
        let may_be_code = ["\"\"\"", "'''"].iter().any(|quotes| line.contains(quotes));
        if content.trim_start().starts_with('#') && !may_be_code {
            " ".repeat(content.len()) + &line[content.len()..]
        } else {
            line.to_owned()
        }
    };
    text.split_inclusive('\n').map(blanked).collect()
}

/// The words of the import statements.
pub fn imported_names(code: &[Leaf]) -> impl Iterator<Item = &str> {
    let is_import = |leaf: &&Leaf| leaf.scope.is_some_and(|kind| kind.starts_with("import"));
    code.iter().filter(is_import).map(|leaf| &*leaf.text).filter(|word| !word.starts_with('.'))
}

pub fn imported_files(code: &[Leaf]) -> BTreeSet<String> {
    source::files(imported_names(code), &[".py", "/__init__.py"])
}

/// Whether running the file does more than define things. In doubt, it does.
pub fn is_program(source: &Source) -> bool {
    let reads = READING.split(' ').any(|name| source.has(&[name]));
    let is_for_leetcode = source.has(&["class", "Solution"]) && !reads;
    let defines = source.has(&["def"]) || source.has(&["class"]);
    let only_defines = defines && !source.all_code().any(calls_something);
    !(source.code.is_empty() || is_for_leetcode || only_defines)
}

fn calls_something(code: &[Leaf]) -> bool {
    let outside = code.iter().filter(|it| it.scope.is_none()).map(|it| it.text.as_str());
    let words = Vec::from_iter(std::iter::once("").chain(outside).chain([""]));
    words.windows(3).any(|three| {
        let is_value =
            three[1].ends_with(|last: char| last.is_alphanumeric() || "_)]".contains(last));
        let is_called = three[0] == "@" || (is_value && three[2] == "(" && three[0] != "class");
        is_called && !SETTING_UP.split(' ').any(|name| name == three[1])
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn comment_lines_are_blanked_unless_they_may_end_a_string() {
        let blanked = super::blank_comment_lines("x = '''\n# '''\n #卒\ny = 1 # one");
        assert_eq!(blanked, "x = '''\n# '''\n     \ny = 1 # one");
    }
}
