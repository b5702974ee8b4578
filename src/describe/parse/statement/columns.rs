//! LeetCode names a table's columns in the statement, and its limits only use those names.

use itertools::Itertools;

use super::super::lexeme::Lexeme::{self, Name, Number, Sign};
use super::super::lexeme::split;
use super::names::Names;

/// Adds `edges[i] == [ai, bi]` for `edges[i].length == 2`, where one line brings in just so many names.
pub fn named(conditions: String, names: &Names) -> String {
    let lexemes = split(&conditions).into_iter().map(|(lexeme, _)| lexeme).collect_vec();
    let table = names.all.iter().filter(|named| named.is_table).exactly_one().ok();
    let is_named_already = lexemes.windows(2).any(|pair| pair == [Sign("=="), Sign("[")]);
    let width = lexemes.windows(8).find_map(|window| match window {
        [Name(name), Sign("["), _, Sign("]"), Sign("."), _, Sign("=="), Number(Some(width), 0)]
            if *name == table?.name =>
        {
            Some(*width)
        }
        _ => None,
    });
    let unknown = |line: &[Lexeme]| {
        let is_new =
            |name: &&String| name.len() > 1 && *name != "length" && names.get(name).is_none();
        let operands = line.iter().zip(line.iter().skip(1).chain([&Lexeme::End])).filter_map(
            |pair| match pair {
                (Name(name), next) if *next != Sign("(") && !pair.0.is_logic() => Some(name),
                _ => None,
            },
        );
        operands.filter(is_new).unique().cloned().collect_vec()
    };
    let columns = unknown(&lexemes);
    // Names from several lines could be in any order.
    let first_line =
        lexemes.split(|lexeme| *lexeme == Sign(";")).map(unknown).find(|own| !own.is_empty());
    match table.filter(|_| {
        !is_named_already
            && width == Some(columns.len() as i128)
            && first_line.as_ref() == Some(&columns)
    }) {
        Some(table) => format!("{conditions}\n{}[i] == [{}]", table.name, columns.join(", ")),
        None => conditions,
    }
}
