//! The arguments of a function, as LeetCode writes them.

use serde_json::{Deserializer, Value};

/// Where a text stops being JSON. Both count from 1.
#[derive(Debug, PartialEq, Eq)]
pub struct NotJson {
    pub line: usize,
    pub column: usize,
}

/// Each value with its line. They stand one on a line, or as in a statement's `m = 3, n = 7`.
pub fn arguments(text: &str) -> Result<Vec<(usize, Value)>, NotJson> {
    let unlabelled = ["Input:", "输入：", "输入:"].iter().find_map(|it| text.strip_prefix(it));
    let (mut values, mut rest, mut line) = (Vec::new(), unlabelled.unwrap_or(text), 1);
    loop {
        let mut start = rest.trim_start_matches(|it: char| it.is_whitespace() || it == ',');
        let after_name = start.trim_start_matches(|it: char| it.is_alphanumeric() || it == '_');
        start = after_name.trim_start().strip_prefix('=').unwrap_or(start).trim_start();
        line += rest[..rest.len() - start.len()].matches('\n').count();
        let mut stream = Deserializer::from_str(start).into_iter();
        match stream.next() {
            None => return Ok(values),
            Some(Ok(value)) => values.push((line, value)),
            Some(Err(error)) => {
                return Err(NotJson {
                    line: line + error.line() - 1,
                    column: error.column().max(1),
                });
            }
        }
        let read;
        (read, rest) = start.split_at(stream.byte_offset());
        line += read.matches('\n').count();
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn values_read_from_lines_or_from_an_example() {
        let values = [(1, json!([[1], [2]])), (3, json!("a=b")), (4, json!(true))];
        assert_eq!(arguments("[[1],\n [2]]\n\"a=b\"\ntrue\n\n"), Ok(values.to_vec()));
        assert_eq!(arguments("m = 3, n = 7"), Ok(vec![(1, json!(3)), (1, json!(7))]));
        assert_eq!(arguments("Input: m = 3"), Ok(vec![(1, json!(3))]));
        assert_eq!(arguments("1\n[1,]"), Err(NotJson { line: 2, column: 4 }));
        assert!(arguments(&"[".repeat(100_000)).is_err());
    }
}
