//! The values that a program may use to mark a cell. They only decide what its stack is filled with.

const USUAL_MARKS: [i64; 3] = [-1, 1, 2];
/// Few enough that each falls into a table of 21×21 bytes. `stack.c` has room for these.
const MOST_MARKS: usize = 24;

/// The usual marks, then the source's constants: first those that are assigned or compared.
pub fn likely_marks(texts: &[&str]) -> Vec<i64> {
    let mut constants: Vec<Constant> = texts.iter().flat_map(|text| constants(text)).collect();
    constants.sort_by_key(|constant| !constant.follows_equals);
    let mut marks = USUAL_MARKS.to_vec();
    for Constant { value, .. } in constants {
        if value != 0 && !marks.contains(&value) && marks.len() < MOST_MARKS {
            marks.push(value);
        }
    }
    marks
}

struct Constant {
    value: i64,
    follows_equals: bool,
}

fn constants(text: &str) -> impl Iterator<Item = Constant> {
    text.match_indices(|first: char| first == '\'' || first.is_ascii_digit()).filter_map(
        |(at, _)| {
            let (before, rest) = text.split_at(at);
            if before.ends_with(|last: char| last.is_alphanumeric() || last == '_') {
                return None;
            }
            let (before, sign) =
                before.strip_suffix('-').map_or((before, 1), |before| (before, -1));
            let follows_equals = before.trim_end().ends_with('=');
            Some(Constant { value: sign * leading_constant(rest)?, follows_equals })
        },
    )
}

fn leading_constant(text: &str) -> Option<i64> {
    let (digits, radix) = match text.as_bytes() {
        &[b'\'', letter, b'\'', ..] => return Some(letter.into()),
        [b'0', b'x' | b'X', ..] => (&text[2..], 16),
        _ => (text, 10),
    };
    i64::from_str_radix(digits.split(|c: char| !c.is_digit(radix)).next()?, radix).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_and_letters_are_found_and_those_compared_come_first() {
        let text = "int b7[30]; // 马'\n b7[0] = -9; if (c != '#' && d == 0x3fLL) return 1;";
        assert_eq!(likely_marks(&[text]), [-1, 1, 2, -9, 35, 63, 30]);
    }

    #[test]
    fn a_long_table_of_numbers_does_not_crowd_out_the_mark() {
        let table: String = (100..200).map(|number| format!("{number}, ")).collect();
        let marks = likely_marks(&[&table, "seen[x][y] = 9;"]);
        assert_eq!((marks.len(), marks[3]), (MOST_MARKS, 9));
    }
}
