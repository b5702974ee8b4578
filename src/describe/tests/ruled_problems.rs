//! Descriptions with positions, logic, counts, directed graphs, fractions and open repeats.
//! Each has a validator that shares no code with the one under test.

use std::collections::{BTreeMap, BTreeSet};

use super::problems::{E5, E9, StrictLines, Validator, differ, must};

fn led_to(edges: &[[i128; 2]], from: i128) -> BTreeSet<i128> {
    let mut next = BTreeMap::<i128, Vec<i128>>::new();
    edges.iter().for_each(|&[u, v]| next.entry(u).or_default().push(v));
    let (mut seen, mut stack) = (BTreeSet::from([from]), vec![from]);
    while let Some(vertex) = stack.pop() {
        stack.extend(next.remove(&vertex).into_iter().flatten().filter(|&to| seen.insert(to)));
    }
    seen
}

/// By a depth-first search, where a cycle shows as an edge to an open vertex.
fn has_cycle(edges: &[[i128; 2]]) -> bool {
    let mut next = BTreeMap::<i128, Vec<i128>>::new();
    edges.iter().for_each(|&[u, v]| next.entry(u).or_default().push(v));
    let mut is_open = BTreeMap::new();
    edges.iter().any(|&[start, _]| {
        let mut stack = Vec::from_iter((!is_open.contains_key(&start)).then_some(start));
        while let Some(&vertex) = stack.last() {
            is_open.insert(vertex, true);
            match next.get_mut(&vertex).and_then(Vec::pop) {
                Some(to) if is_open.get(&to) == Some(&true) => return true,
                Some(to) => stack.extend((!is_open.contains_key(&to)).then_some(to)),
                None => _ = is_open.insert(stack.pop().unwrap(), false),
            }
        }
        false
    })
}

fn maze<'a>(lines: &mut StrictLines<'a>, [h, w]: [i128; 2], letters: &str) -> Option<Vec<&'a str>> {
    let fits =
        |row: &&str| row.len() as i128 == w && row.chars().all(|cell| letters.contains(cell));
    (0..h).map(|_| lines.line().filter(fits)).collect()
}

fn counts(values: &[i128]) -> BTreeMap<i128, usize> {
    let mut counts = BTreeMap::new();
    values.iter().for_each(|&value| *counts.entry(value).or_default() += 1);
    counts
}

/// A fraction with so many digits after its point.
fn fraction(text: &str, digits: std::ops::RangeInclusive<usize>) -> Option<f64> {
    let own = text.split_once('.').map_or(0, |(_, fraction)| fraction.len());
    text.parse().ok().filter(|_| digits.contains(&own) && !text.ends_with('.'))
}

#[rustfmt::skip]
pub const RULED_PROBLEMS: &[(&str, &str, Validator)] = &[
    ("n; p[2..n]", "2 <= n <= 2e5, 1 <= p[i] < i", |it| {
        let n = it.one(2, 2 * E5)?;
        must(it.array(n - 1, 1, n)?.iter().zip(2..).all(|(&parent, child)| parent < child))
    }),
    ("n l; f[n]", "1 <= n <= 1000, 2 <= l <= 1e18, 1 <= f < l, f[i] > f[i+1]", |it| {
        let [n, l] = it.fixed(1, E9 * E9)?;
        must(n <= 1000 && it.array(n, 1, l - 1)?.is_sorted_by(|a, b| a > b))
    }),
    ("n l; x[0..n]", "1 <= n <= l <= 1000, x_0 == 0, x_n == l, x_i < x_{i+1}", |it| {
        let [n, l] = it.fixed(1, 1000)?;
        let x = it.array(n + 1, 0, l)?;
        must(x[0] == 0 && x[n as usize] == l && x.is_sorted_by(|a, b| a < b))
    }),
    ("n; d[n][n]", "n <= 40, 0 <= d <= 1e9, d[i][j] == d[j][i], d[i][i] == 0", |it| {
        let n = it.one(1, 40)?;
        let d: Vec<_> = (0..n).map(|_| it.array(n, 0, E9)).collect::<Option<_>>()?;
        must((0..d.len()).all(|i| d[i][i] == 0 && (0..i).all(|j| d[i][j] == d[j][i])))
    }),
    ("h w; g[h][w]", r##"1 <= h, w <= 60, g in ".#SG", count(g == "S") == 1, count(g == "G") == 1"##, |it| {
        let sides = it.fixed(1, 60)?;
        let cells = maze(it, sides, ".#SG")?.concat();
        must(cells.matches('S').count() == 1 && cells.matches('G').count() == 1)
    }),
    ("h w; g[h][w]; r c", r##"1 <= h, w <= 60, g in "#.", 1 <= r <= h, 1 <= c <= w, g[1][1] != "#", g[r][c] == ".""##, |it| {
        let [h, w] = it.fixed(1, 60)?;
        let (g, [r, c]) = (maze(it, [h, w], ".#")?, it.fixed(1, 60)?);
        must(g[0].starts_with('.') && g.get(r as usize - 1)?.as_bytes().get(c as usize - 1)? == &b'.')
    }),
    ("n m; a[n]", "1 <= n, m <= 1000, 1 <= a <= m, count(a == x) >= 1 for x in 1..m", |it| {
        let [n, m] = it.fixed(1, 1000)?;
        must(counts(&it.array(n, 1, m)?).len() as i128 == m)
    }),
    ("t; t times: { n; a[2*n] }", "t <= 100, sum(n) <= 1000, 1 <= a <= n, count(a == x) == 2 for x in 1..n", |it| {
        (0..it.one(1, 100)?).try_for_each(|_| {
            let n = it.one(1, 1000)?;
            must(counts(&it.array(2 * n, 1, n)?).values().all(|&count| count == 2))
        })
    }),
    ("q; q times: 1 x | 2 | 3 k", "q <= 1000, 0 <= x <= 1e9, 1 <= k[i] <= count(op[j] == 1 and j < i), count(op[j] == 2 and j <= i) <= count(op[j] == 1 and j <= i)", |it| {
        let (mut pushed, mut popped) = (0, 0);
        (0..it.one(1, 1000)?).try_for_each(|_| {
            match it.numbers()?[..] {
                [1, 0..=E9] => pushed += 1,
                [2] => popped += 1,
                [3, k] => must(1 <= k && k <= pushed)?,
                _ => return None,
            }
            must(popped <= pushed)
        })
    }),
    ("n; s[n]", r#"2 <= n <= 1000, n % 2 == 0, s in "()", count(s[j] == ")" and j <= i) <= count(s[j] == "(" and j <= i), 2 * count(s == "(") == n"#, |it| {
        let n = it.one(2, 1000)?;
        let word = maze(it, [1, n], "()")?[0];
        must(word.chars().try_fold(0u32, |depth, sign| if sign == '(' { Some(depth + 1) } else { depth.checked_sub(1) })? == 0)
    }),
    ("q; q times: t x", "q <= 1000, t in {1, 2, 4}, 0 <= x, if t == 1 then x <= 5, if t != 1 then x <= 1e9 and not x % 2 == 1", |it| {
        (0..it.one(1, 1000)?).try_for_each(|_| {
            let [t, x] = it.fixed(0, E9)?;
            must(t == 1 && x <= 5 || [2, 4].contains(&t) && x % 2 == 0)
        })
    }),
    ("n; n times: x y", "n <= 1000, |x| <= 100, |y| <= 100, (x, y) != (0, 0), (x_i, y_i) != (x_j, y_j) (i != j)", |it| {
        let n = it.one(1, 1000)?;
        let points = it.pairs(n, -100, 100)?;
        must(!points.contains(&[0, 0]) && differ(points.iter()))
    }),
    ("n k; a[n]", "n <= 1000, 0 <= a, k <= 1e9, k <= max(a), max(a) - min(a) <= 10", |it| {
        let [n, k] = it.fixed(0, E9)?;
        let a = it.array(n, 0, E9)?;
        must(n <= 1000 && k <= *a.iter().max()? && a.iter().max()? - a.iter().min()? <= 10)
    }),
    ("n m; m times: u v", "1 <= n <= 1000, 0 <= m <= 2000, 1 <= u, v <= n, acyclic(u, v), distinct(u, v)", |it| {
        let [n, m] = it.fixed(0, 2000)?;
        let edges = it.pairs(m, 1, n)?;
        must((1..=1000).contains(&n) && !has_cycle(&edges) && differ(edges.iter()))
    }),
    ("n m; m times: u v", "2 <= n <= 1000, 1 <= m <= 2000, 1 <= u < v <= n, reaches(u, v, 1, n)", |it| {
        let [n, m] = it.fixed(1, 2000)?;
        let edges = it.pairs(m, 1, n)?;
        must(edges.iter().all(|[u, v]| u < v) && led_to(&edges, 1).contains(&n))
    }),
    ("n m s t; m times: u v", "2 <= n <= 1000, 1 <= m <= 2000, 1 <= u, v, s, t <= n, s != t, reaches(u, v, s, t), acyclic(u, v)", |it| {
        let [n, m, s, t] = it.fixed(1, 2000)?;
        let edges = it.pairs(m, 1, n)?;
        must(s != t && !has_cycle(&edges) && led_to(&edges, s).contains(&t))
    }),
    ("n; n times: x y", "n <= 1000, decimals(x) == 2, decimals(y) <= 3, -1.5 <= x <= 10, 0 < y < 1, x + y <= 9.5", |it| {
        (0..it.one(1, 1000)?).try_for_each(|_| {
            let (x, y) = it.line()?.split_once(' ')?;
            let (x, y) = (fraction(x, 2..=2)?, fraction(y, 0..=3)?);
            must(-1.5 <= x && 0.0 < y && y < 1.0 && x + y <= 9.500_001)
        })
    }),
    ("any times: a b", "len(a) <= 1000, 0 <= a, b <= 1e9", |it| {
        let lines = std::iter::from_fn(|| it.fixed::<2>(0, E9)).count();
        must((1..=1000).contains(&lines))
    }),
    ("any times: { n; a[n] }; 0", "lines <= 30, 0 <= n <= 30, 1 <= a <= 9", |it| {
        for _ in 0..=30 {
            match it.one(0, 30)? {
                0 => return Some(()),
                n => it.array(n, 1, 9)?,
            };
        }
        None
    }),
    ("n; n times: l r", "n <= 1000, 1 <= l_i <= r_i <= 1e9, r_i < l_{i+1} (1 <= i < n)", |it| {
        let n = it.one(1, 1000)?;
        let all = it.pairs(n, 1, E9)?;
        must(all.iter().all(|[l, r]| l <= r) && all.windows(2).all(|two| two[0][1] < two[1][0]))
    }),
    ("n; p[n]", "2 <= n <= 1000, permutation(p), p[i] != i", |it| {
        let n = it.one(2, 1000)?;
        let p = it.array(n, 1, n)?;
        must(differ(p.iter()) && p.iter().zip(1..).all(|(&value, place)| value != place))
    }),
    ("s", r#"s in "0-9", len(s) <= 1000, s[1] != "0", s[i] != s[i+1]"#, |it| {
        let s = it.line()?.as_bytes();
        must(*s.first()? != b'0' && s.iter().all(u8::is_ascii_digit) && s.windows(2).all(|two| two[0] != two[1]))
    }),
    ("n; a[n]", "n <= 1000, 0 <= a <= 1e9, |a[i] - a[i+1]| <= 3", |it| {
        let n = it.one(1, 1000)?;
        must(it.array(n, 0, E9)?.windows(2).all(|two| two[0].abs_diff(two[1]) <= 3))
    }),
];
