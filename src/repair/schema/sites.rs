//! The places in a source where one of several texts can be chosen at run time.

use std::cmp::Reverse;
use std::ops::Range;

use tree_sitter::Node;

use crate::repair::candidate::{Candidate, Splice};
use crate::repair::languages::{Initialisers, SiteRules};
use crate::repair::syntax::*;

/// How the alternatives at a site are joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SiteForm {
    Statement,
    Condition,
    Value,
}

/// A statement or an expression that a schema can hold several times over.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Site {
    pub range: Range<usize>,
    pub form: SiteForm,
}

/// A splice as a schema makes it. A statement that goes leaves its line, and so stays in its site.
pub fn without_layout(splice: &Splice, text: &str) -> Splice {
    let old = &text[splice.range.clone()];
    let blank = if splice.text.is_empty() { old.len() - old.trim_start().len() } else { 0 };
    Splice::new(splice.range.start + blank..splice.range.end, splice.text.clone())
}

/// A site around each of a candidate's splices. Without one, it needs a build of its own.
pub fn sites_of(
    source: &ParsedSource,
    rules: &SiteRules,
    candidate: &Candidate,
) -> Option<Vec<Site>> {
    let site = |splice: &Splice| {
        let range = without_layout(splice, source.text).range;
        let node = source.root.descendant_for_byte_range(range.start, range.end)?;
        // A longer local array would take its room on the stack in every candidate's run.
        if ancestors(node).any(|outer| outer.kind() == "array_declarator") {
            return None;
        }
        let around = std::iter::once(node).chain(ancestors(node));
        // Text that is only inserted is a statement.
        let fits = |form: &SiteForm| !range.is_empty() || *form == SiteForm::Statement;
        let mut sites = around.filter_map(|outer| {
            Some((outer.byte_range(), form(source, rules, outer).filter(fits)?))
        });
        sites
            .find(|(site, _)| site.start <= range.start && range.end <= site.end)
            .map(|(range, form)| Site { range, form })
    };
    let mut sites: Vec<Site> = candidate.splices.iter().map(site).collect::<Option<_>>()?;
    sites.sort_by_key(|site| (site.range.start, Reverse(site.range.end)));
    // An outer site makes the splices of those within it.
    sites.dedup_by(|inner, outer| inner.range.end <= outer.range.end);
    Some(sites)
}

fn form(source: &ParsedSource, rules: &SiteRules, node: Node) -> Option<SiteForm> {
    let parent = node
        .parent()
        .filter(|parent| node.is_named() && !node.has_error() && !parent.is_error())?;
    let tests =
        |owner: Node| owner.kind().ends_with("_statement") && condition(owner) == Some(node);
    // Java knows that `while (true)` never ends.
    if ancestors(node).take(3).any(tests) && node.kind() != "true" {
        return Some(SiteForm::Condition);
    }
    let is_label = node.kind() == "case_statement"
        || (node.kind() == "labeled_statement" && !rules.can_repeat_labels);
    let is_statement = (node.kind().ends_with("_statement") || is_block(node))
        && !is_label
        && !matches!(parent.kind(), "switch_statement" | "labeled_statement" | "translation_unit");
    if is_statement {
        return Some(SiteForm::Statement);
    }
    is_initial_value(source, rules.initialisers, node).then_some(SiteForm::Value)
}

/// Whether it is a variable's value, or an item or argument of that, and need not be a constant.
fn is_initial_value(source: &ParsedSource, initialisers: Initialisers, node: Node) -> bool {
    let is_list = |part: &Node| {
        matches!(
            part.kind(),
            "initializer_list" | "argument_list" | "array_initializer" | "parameter_list"
        )
    };
    let Some(declarator) = ancestors(node).find(|outer| !is_list(outer)) else { return false };
    let is_value = match declarator.kind() {
        "init_declarator" | "variable_declarator" => {
            field(declarator, "value").is_some_and(|value| contains(value, node))
        }
        _ => is_misread_argument(node),
    };
    let variable = source.variables.iter().find(|variable| contains(declarator, variable.node));
    let Some(variable) = variable.filter(|_| is_value && !is_list(&node) && !is_string(node))
    else {
        return false;
    };
    let words = source.of(variable.declaration);
    let is_local = ancestors(node).any(is_function) && !words.starts_with("static");
    let must_be_constant = |place: &Node| {
        let is_fixed =
            |outer: Node| matches!(outer.kind(), "array_declarator" | "template_argument_list");
        source.of(*place) == variable.name
            && *place != variable.node
            && (ancestors(*place).any(is_fixed) || !ancestors(*place).any(is_function))
    };
    match initialisers {
        Initialisers::Locals => is_local,
        Initialisers::AllButCompileTime if variable.is_constant => {
            !words.contains("constexpr") && !source.nodes.iter().any(must_be_constant)
        }
        Initialisers::AllButCompileTime | Initialisers::All => true,
    }
}
