//! Luogu gives limits for each part of its data. Only those for all of it count.

use std::ops::Range;

use super::pattern::lazy_pattern;

/// Without the tiers' headings, and without the limits of those that are for a part.
/// The error is such a tier that may or may not reach into the lines after it.
pub fn for_all_data(text: &str) -> Result<String, Range<usize>> {
    let heading = lazy_pattern!(concat!(
        r"(?:[-*] )?(?:对于|\bfor\b|\bin\b) (?:另外?|其中|剩[余下]|前|an(?:other)?\b)? (?:的 )?",
        r"(?:\$? (?<percent>\d+) \$? \\?% \$? (?:的 (?:测试|评测)?(?:数据|点|用例)|of (?:the )?(?:test cases|test data|tests|data|cases))",
        r"|(?<all>(?:所有|全部)的? (?:测试|评测)?(?:数据|点|用例))",
        r"|subtask|子任务|测试点) [,:]?",
        r"|(?:[-*] )?(?:\bsubtask|子任务) \$? \d",
    ));
    let (mut kept, mut done) = (String::new(), 0);
    let mut headings = heading.captures_iter(text).peekable();
    while let Some(found) = headings.next() {
        let place = found.get(0).map_or(0..0, |whole| whole.range());
        kept += &text[done..place.start];
        kept += if kept.is_empty() || kept.ends_with('\n') { "" } else { "\n" };
        done = place.end;
        if found.name("all").is_none()
            && found.name("percent").is_none_or(|part| part.as_str() != "100")
        {
            let next = headings.peek().and_then(|next| next.get(0)).map(|next| next.start());
            let rest = &text[done..next.unwrap_or(text.len())];
            let stop = lazy_pattern!(r"。|\.(?:\s|;|$)").find(rest).map(|stop| stop.end());
            let is_last_line = !rest.trim_end_matches([';', ' ', '\n']).contains([';', '\n']);
            // After the last tier, a semicolon may start what holds for all.
            let own = &rest[..stop.unwrap_or_default()];
            if next.is_none() && own.trim_end_matches(';').contains([';', '\n']) {
                return Err(place);
            }
            done += stop.or((next.is_some() || is_last_line).then_some(rest.len())).ok_or(place)?;
        }
    }
    Ok(kept + &text[done..])
}
