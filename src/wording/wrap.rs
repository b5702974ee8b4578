//! Sentences set in lines, by the columns that they take on a screen.

use textwrap::WordSeparator;
use unicode_width::UnicodeWidthStr;

pub const SCREEN_WIDTH: usize = 80;

/// A piece that must stay whole may pass the width.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for piece in pieces(text) {
        match lines.last_mut() {
            Some(line) if line.width() + piece.trim_end().width() <= width => *line += &piece,
            _ => lines.push(piece),
        }
    }
    lines.iter().map(|line| line.trim_end().to_owned()).collect()
}

/// With spaces after it, up to that width.
pub fn padded(text: &str, width: usize) -> String {
    text.to_owned() + &" ".repeat(width.saturating_sub(text.width()))
}

/// What lies between the places at which a line may end. Code in backticks or quotes, a path and a
/// pair of coordinates each stay whole.
fn pieces(text: &str) -> Vec<String> {
    let mut pieces: Vec<String> = Vec::new();
    for word in WordSeparator::UnicodeBreakProperties.find_words(text) {
        let next = [word.word, word.whitespace].concat();
        match pieces.last_mut().filter(|last| goes_on(last, &next)) {
            Some(last) => *last += &next,
            None => pieces.push(next),
        }
    }
    pieces
}

fn goes_on(piece: &str, next: &str) -> bool {
    let is_visible = |letter: char| letter.is_ascii_graphic();
    let is_open = |mark| piece.matches(mark).count() % 2 == 1;
    let is_in_code = is_open('`') || piece.starts_with('\'') && is_open('\'');
    let is_in_pair = piece.contains('(') && !piece.contains(')') && piece.ends_with(", ");
    is_in_code || is_in_pair || (piece.ends_with(is_visible) && next.starts_with(is_visible))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn code_paths_and_coordinates_stay_whole() {
        let lines = wrap("run `--time 40s` on a/b/c.cpp at (10, 20) now", 5);
        assert_eq!(lines, ["run", "`--time 40s`", "on", "a/b/c.cpp", "at", "(10, 20)", "now"]);
    }

    #[test]
    fn chinese_is_twice_as_wide_and_no_line_starts_with_a_stop() {
        assert_eq!(wrap("答案错误。数组越界", 8), ["答案错", "误。数组", "越界"]);
    }
}
