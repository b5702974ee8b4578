//! What LeetCode says of the calls on an object, and the short way to say when one may come.

use itertools::Itertools;
use regex_lite::Captures;

use super::super::calls::COUNT_NAME;
use super::super::names::FORM_NAME;
use super::pattern::lazy_pattern;
use crate::run::{FunctionSignature, call_rule};

/// The condition on a well-known class's calls, unless the limits have one of their own.
pub fn usual_rule(class: &FunctionSignature, conditions: &str) -> Option<String> {
    let rule = call_rule(class).filter(|_| !lazy_pattern!(r"\bbefore\(").is_match(conditions))?;
    // A class of that name may have other methods, or name its parameters otherwise.
    let root = class.parameters.first().map_or("", |parameter| &parameter.name);
    let spelled = spelled_out(&rule.replace("root", root), class);
    let mut methods = class.methods.iter().map(|method| format!("\"{}\"", method.name));
    let has_all = lazy_pattern!(r#""\w+""#)
        .find_iter(&spelled)
        .all(|name| methods.clone().contains(name.as_str()));
    (has_all && methods.any(|name| spelled.contains(&name))).then_some(spelled)
}

/// In `before(pop, top): push > pop`, a method's name is the number of its calls so far.
pub fn spelled_out(text: &str, class: &FunctionSignature) -> String {
    let quoted = |name: &str| {
        let method = class.methods.iter().find(|method| method.is_named(name.trim()));
        format!("\"{}\"", method.map_or(name.trim(), |method| &method.name))
    };
    let count = |word: &Captures| match class.methods.iter().any(|own| own.is_named(&word[0])) {
        true => format!("count({FORM_NAME}[j] == {} and j < i)", quoted(&word[0])),
        false => word[0].to_owned(),
    };
    let rule = |found: &Captures| {
        let methods = found[1].split(',').map(quoted).join(", ");
        let condition = lazy_pattern!(r"\w+").replace_all(&found[2], count);
        format!("(if {FORM_NAME}[i] in {{{methods}}} then {condition})")
    };
    match class.is_class() {
        true => lazy_pattern!(r"\bbefore\(([^()]*)\) : ([^,;\n]*)").replace_all(text, rule).into(),
        false => text.to_owned(),
    }
}

/// The conditions of a sentence with no marks of code, if it is a known one.
pub fn read(sentence: &str, class: &FunctionSignature) -> Option<Vec<String>> {
    class.is_class().then_some(())?;
    // A limit on some methods' calls is met by a limit on all.
    let count = lazy_pattern!(concat!(
        r"^(?:at most|there will be at most) (?<a>[^a-z]+) calls(?: in total)? (?:will be made|are made)?(?: in total)?(?: (?:to|of|for)\b[\w,()\s]*)?$",
        r"|^[\w,、()\s和与]*(?:最多|至多)(?:会)?(?:被)?(?:调用|执行)? (?<b>[0-9*^\s]+) 次(?:调用)?[\w,、()\s和与]*(?:方法|操作|函数)?$",
        r"|^[\w,、()\s和与]*调用次数 (?:总计)? 不超过 (?<c>[0-9*^\s]+) 次$",
    ));
    if let Some(found) = count.captures(sentence) {
        let most = ["a", "b", "c"].into_iter().find_map(|group| found.name(group))?;
        return Some(vec![format!("{COUNT_NAME} <= {}", most.as_str().trim())]);
    }
    let is_rule = lazy_pattern!(concat!(
        r"will always be called on non-empty stacks$|^all (?:the )?calls to [\w,\s]* are valid$",
        r"|^(?:it is guaranteed that )?there will be at least one element in the (?:stack|data structure) before calling \w+$",
        r"|总是在 非空栈 上调用$|都保证栈不为空$|^假设所有操作都是有效的|数据结构中至少有一个元素$",
    ));
    // The usual rule says it. Of any other class, the sentence does not tell what is valid.
    (is_rule.is_match(sentence) && usual_rule(class, "").is_some()).then(Vec::new)
}
