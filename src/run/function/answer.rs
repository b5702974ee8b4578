//! What LeetCode's judge looks at after a test, and how that is got from a program's output.

use serde_json::Value;

use super::known;
use super::signature::FunctionSignature;
use super::types::ValueType;

/// Starts a test's line, which has its values with commas between them. Each caller writes it.
const RESULT_MARK: &[u8] = b"\x01=";
/// What each caller writes for a list or a tree that never ends.
const CYCLE: &str = "cycle";

/// What counts as a test's answer.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Answer {
    #[default]
    Returned,
    /// The arguments at these positions, after the call.
    Arguments(Vec<usize>),
    /// As many elements of the first argument as the result says.
    FirstElements { in_any_order: bool },
    /// The result of each call on an object.
    Calls,
}

impl Answer {
    pub fn of(signature: &FunctionSignature) -> Answer {
        if signature.is_class() {
            return Answer::Calls;
        } else if let Some(in_any_order) = known::counts_first_elements(signature) {
            return Answer::FirstElements { in_any_order };
        } else if signature.returns != Some(ValueType::VOID) {
            return Answer::Returned;
        }
        let all = signature.parameters.iter().enumerate();
        let changeable = all.filter(|(_, own)| own.kind.is_changeable()).map(|(at, _)| at);
        let most = if known::changes_only_the_first(signature) { 1 } else { usize::MAX };
        Answer::Arguments(changeable.take(most).collect())
    }

    /// What a caller prints after a call: 0 is the result, and the arguments count from 1.
    pub(super) fn shown(&self) -> Vec<usize> {
        match self {
            Answer::Returned | Answer::Calls => vec![0],
            Answer::Arguments(positions) => positions.iter().map(|at| at + 1).collect(),
            Answer::FirstElements { .. } => vec![0, 1],
        }
    }

    /// One line for each test in a wrapped program's output, without what the solution printed.
    pub fn results(&self, output: &[u8]) -> Vec<u8> {
        let mut results = Vec::new();
        for line in output.split(|&byte| byte == b'\n') {
            let Some(values) = line.strip_prefix(RESULT_MARK) else { continue };
            let array = || [b"[", values.trim_ascii_end(), b"]"].concat();
            match *self {
                Answer::Returned => results.extend(values),
                Answer::Arguments(ref positions) if positions.len() == 1 => results.extend(values),
                Answer::Arguments(_) | Answer::Calls => results.extend(array()),
                Answer::FirstElements { in_any_order } => {
                    // A count that the array does not have is shown as it is.
                    let count = values.split(|&byte| byte == b',').next().unwrap_or_default();
                    let kept = first_elements(&array(), in_any_order);
                    results.extend(kept.as_ref().map_or(count, String::as_bytes));
                }
            }
            results.push(b'\n');
        }
        results
    }

    /// A published answer such as `2, nums = [1,2,_]`, in the form of [`Self::results`].
    pub fn published(&self, text: &str) -> Option<String> {
        let Answer::FirstElements { in_any_order } = *self else { return None };
        let (count, rest) = text.split_once(',')?;
        let array = rest.split_once('=')?.1.replace('_', "null");
        first_elements(format!("[{count},{array}]").as_bytes(), in_any_order)
    }
}

fn first_elements(count_and_array: &[u8], in_any_order: bool) -> Option<String> {
    let (count, mut items): (usize, Vec<Value>) = serde_json::from_slice(count_and_array).ok()?;
    let kept = items.get_mut(..count)?;
    if in_any_order {
        kept.sort_by_key(Value::as_i64);
    }
    serde_json::to_string(kept).ok()
}

/// Whether one of these results holds a list or a tree that never ends.
pub fn has_cycle(results: &str) -> bool {
    // A string may hold the word too.
    let is_cycle = |result: &str| {
        result.split(['[', ',', ']']).any(|value| value == CYCLE)
            && serde_json::from_str::<Value>(result).is_err()
    };
    results.contains(CYCLE) && results.lines().any(is_cycle)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_counted_elements_are_the_answer() {
        let answer = Answer::FirstElements { in_any_order: true };
        let output = b"noise\n\x01=2,[3,1,0]\n\x01=4,[1]\n\x01=-1,[1]\n\x01=0,[]\n";
        assert_eq!(answer.results(output), b"[1,3]\n4\n-1\n[]\n");
        assert_eq!(answer.published("2, nums = [2,1,_,_]").as_deref(), Some("[1,2]"));
    }
}
