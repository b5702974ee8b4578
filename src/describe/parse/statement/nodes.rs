//! What LeetCode says of lists and trees.

use itertools::Itertools;
use regex_lite::Captures;

use super::pattern::lazy_pattern;
use crate::run::{FunctionParameter, FunctionSignature};

/// The parameters that are lists or trees, or arrays of them.
fn of_nodes(signature: &FunctionSignature) -> Vec<&FunctionParameter> {
    let all = signature.functions().flat_map(|function| &function.parameters);
    all.filter(|own| own.kind.scalar.is_node()).unique_by(|own| &own.name).collect()
}

/// One list or tree of a parameter.
fn each(parameter: &FunctionParameter) -> String {
    format!("{}{}", parameter.name, ["", "[i]", "[i][j]", "[i][j][k]"][parameter.kind.depth])
}

/// Has a copy of each line with `Node.val` for each parameter, and `root` for `root.val`.
///
/// `lines` are those of the text.
pub fn spelled_out(text: &str, lines: &[&str], signature: &FunctionSignature) -> String {
    let parameters = of_nodes(signature);
    if parameters.is_empty() {
        return text.to_owned();
    }
    let with = |line: &str, any: &FunctionParameter| {
        let name = |found: &Captures| match parameters.iter().find(|own| own.name == found[1]) {
            Some(own) => own.name.clone(),
            None if lazy_pattern!("^(?:list|tree)?node$").is_match(&found[1]) => any.name.clone(),
            None => found[0].to_owned(),
        };
        lazy_pattern!(r"\b(\w+)\.val\b").replace_all(line, name).into_owned()
    };
    let copies = |&line: &&str| parameters.iter().map(|any| with(line, any)).unique().join("\n");
    lines.iter().map(copies).join("\n")
}

/// The conditions of a sentence with no marks of code, if it is a known one.
pub fn read(sentence: &str, signature: &FunctionSignature) -> Option<Vec<String>> {
    let all = Some(of_nodes(signature)).filter(|all| !all.is_empty())?;
    // A sentence that names no parameter is of them all.
    let is_named = |own: &&FunctionParameter| {
        sentence.split(|letter: char| !letter.is_alphanumeric()).any(|word| word == own.name)
    };
    let named = all.iter().copied().filter(is_named).collect_vec();
    let meant = if named.is_empty() { &all } else { &named };
    let said = |template: &str| {
        let own = |parameter: &&FunctionParameter| template.replace('@', &each(parameter));
        Some(
            meant
                .iter()
                .map(own)
                .flat_map(|text| text.lines().map(str::to_owned).collect_vec())
                .collect(),
        )
    };
    let sentence =
        lazy_pattern!(r"^(?:it is guaranteed that|题目数据保证|保证)|both\b").replace(sentence, "");
    let count = lazy_pattern!(concat!(
        r"^ the (?:total )?number of (?:the )?nodes (?:in|of) (?:the|each|a)? (?:given|two)? (?:\w+\b)?",
        r" (?:binary|linked|binary search)? (?:trees?|lists?|bst)? (?:\w+\b)? (?:is|are|will be) (?<rest>.*)$",
        r"|^(?:每个|每棵|两个|两棵|给定)?的?(?:二叉树|树|链表|列表)(?:中|上)?的?(?:节|结)点的?(?:总数|数目|数量|个数|数)的?都?(?<zh>.*)$",
    ));
    if let Some(found) = count.captures(&sentence) {
        let rest = found.name("rest").or(found.name("zh"))?.as_str();
        let range = lazy_pattern!(concat!(
            r"^(?:(?:in )?the range(?: of)?|between|(?:范围)?(?:在|是|为)(?:范围|区间)?) \[(?<least>[^,\]]+),(?<most>[^,\]]+)\]",
            r" (?:范围|区间)?(?:内|之间)?$",
        ));
        let name = lazy_pattern!(r"^(?:为|是)? (?<name>[a-z]\w*)$");
        return match range.captures(rest) {
            Some(ends) => said(&format!("{} <= len(@) <= {}", &ends["least"], ends["most"].trim())),
            None => said(&format!("{} == len(@)", &name.captures(rest)?["name"])),
        };
    }
    let depth = lazy_pattern!(concat!(
        r"^(?:the (?:maximum )?(?:depth|height) of the (?:binary )?tree (?:will not exceed|does not exceed|is at most)",
        r"|(?:二叉)?树的(?:深度|高度)不会?超过) (?<most>\d+)$",
    ));
    if let Some(found) = depth.captures(&sentence) {
        return said(&format!("depth(@) <= {}", &found["most"]));
    }
    let total = lazy_pattern!(
        r"^ (?:the sum of)? (?<of>\w+\[i\]\.length) (?:will not exceed|does not exceed|的总和不超过) (?<most>[^a-z]+)$"
    );
    if let Some(found) = total.captures(&sentence) {
        return Some(vec![format!("sum({}) <= {}", &found["of"], &found["most"])]);
    }
    let (_, template) = [
        (
            lazy_pattern!(concat!(
                r"^ (?:all (?:the )?(?:node )?values (?:of (?:the )?nodes )?(?:in|of) the (?:tree|list) are|each node (?:in the tree )?has an?)",
                r" (?:unique|distinct)(?: value)?$|^(?:树中)?(?:所有|每个)(?:节|结)点的?值(?:都|均)?(?:互不相同|是唯一的|唯一)$",
            )),
            "distinct(@)",
        ),
        (
            lazy_pattern!(concat!(
                r"^ (?:the (?:linked )?list|\w+(?:\[i\])?(?: and \w+)?) (?:is|are) (?:guaranteed to be )?sorted in (?:ascending|non-decreasing) order$",
                r"|^(?:链表|\w+(?:\[i\])?(?: 和 \w+)?) 均?(?:已经?)?按 (?:升序|非递减顺序) 排列$",
            )),
            "sorted(@)",
        ),
        (
            lazy_pattern!(concat!(
                r"^ (?:the (?:given )?tree|\w+) is (?:guaranteed to be )?a (?:valid )?(?:binary search tree|bst)$",
                r"|^\w* 是(?:一棵)?(?:合法的|有效的)?二叉搜索树$",
            )),
            "sorted(@)\ndistinct(@)",
        ),
        (
            lazy_pattern!(r"^ the tree is (?:guaranteed to be )?complete$|^(?:输入的)?树是 完全二叉树$"),
            "complete(@)",
        ),
    ]
    .into_iter()
    .find(|(pattern, _)| pattern.is_match(&sentence))?;
    // "`nums` is sorted" may be of a parameter that is no list.
    let mut others = signature.parameters.iter().filter(|own| !own.kind.scalar.is_node());
    if others.any(|own| is_named(&own)) { None } else { said(template) }
}
