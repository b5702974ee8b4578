//! Descriptions, each with a validator that shares no code with the one under test.

use std::collections::{BTreeMap, BTreeSet};

pub const E5: i128 = 100_000;
pub const E9: i128 = 1_000_000_000;

/// Reads as strictly as testlib: single spaces, and a line break after every line.
pub struct StrictLines<'a>(&'a str);

pub type Validator = fn(&mut StrictLines) -> Option<()>;

pub fn accepts(validator: Validator, text: &str) -> bool {
    let mut lines = StrictLines(text);
    validator(&mut lines).is_some() && lines.0.is_empty()
}

impl<'a> StrictLines<'a> {
    pub fn line(&mut self) -> Option<&'a str> {
        let line;
        (line, self.0) = self.0.split_once('\n')?;
        Some(line)
    }

    pub fn numbers(&mut self) -> Option<Vec<i128>> {
        self.line()?.split_terminator(' ').map(|field| field.parse().ok()).collect()
    }

    pub fn array(&mut self, count: i128, low: i128, high: i128) -> Option<Vec<i128>> {
        let all = self.numbers()?;
        (all.len() as i128 == count && all.iter().all(|it| (low..=high).contains(it)))
            .then_some(all)
    }

    pub fn fixed<const N: usize>(&mut self, low: i128, high: i128) -> Option<[i128; N]> {
        self.array(N as i128, low, high)?.try_into().ok()
    }

    pub fn one(&mut self, low: i128, high: i128) -> Option<i128> {
        self.fixed(low, high).map(|[it]| it)
    }

    fn word(&mut self, letters: &str, least: i128, most: i128) -> Option<i128> {
        let word = self.line()?;
        let length = word.len() as i128;
        ((least..=most).contains(&length) && word.chars().all(|it| letters.contains(it)))
            .then_some(length)
    }

    pub fn pairs(&mut self, count: i128, low: i128, high: i128) -> Option<Vec<[i128; 2]>> {
        (0..count).map(|_| self.fixed(low, high)).collect()
    }
}

pub fn must(holds: bool) -> Option<()> {
    holds.then_some(())
}

pub fn differ<T: Ord>(items: impl ExactSizeIterator<Item = T>) -> bool {
    items.len() == items.collect::<BTreeSet<_>>().len()
}

fn is_simple(edges: &[[i128; 2]]) -> bool {
    edges.iter().all(|[u, v]| u != v) && differ(edges.iter().map(|[u, v]| (u.min(v), u.max(v))))
}

fn reaches(edges: &[[i128; 2]], from: i128) -> i128 {
    let mut next = BTreeMap::<i128, Vec<i128>>::new();
    for (a, b) in edges.iter().flat_map(|&[u, v]| [(u, v), (v, u)]) {
        next.entry(a).or_default().push(b);
    }
    let (mut seen, mut stack) = (BTreeSet::from([from]), vec![from]);
    while let Some(vertex) = stack.pop() {
        stack.extend(next.remove(&vertex).into_iter().flatten().filter(|&it| seen.insert(it)));
    }
    seen.len() as i128
}

#[rustfmt::skip]
pub const PLAIN_PROBLEMS: &[(&str, &str, Validator)] = &[
    ("n; a[n]", "1 <= n <= 2e5, -1e9 <= a <= 1e9", |it| {
        let n = it.one(1, 2 * E5)?;
        it.array(n, -E9, E9).map(drop)
    }),
    ("n; n-1 times: u v", "1 <= n <= 2e5, 1 <= u, v <= n, tree(u, v)", |it| {
        let n = it.one(1, 2 * E5)?;
        must(reaches(&it.pairs(n - 1, 1, n)?, 1) == n)
    }),
    ("t; t times: { n; a[n] }", "1 <= t <= 1e4, 1 <= n <= 2e5, sum(n) <= 2e5, 0 <= a <= 1e9", |it| {
        let mut total = 0;
        for _ in 0..it.one(1, 10_000)? {
            let n = it.one(1, 2 * E5)?;
            total += it.array(n, 0, E9)?.len();
        }
        must(total <= 200_000)
    }),
    ("n q; a[n]; q times: 1 p x | 2 l r", "1 <= n, q <= 1e5, |a| <= 1e9, 1 <= p <= n, |x| <= 1e9, 1 <= l <= r <= n", |it| {
        let [n, q] = it.fixed(1, E5)?;
        it.array(n, -E9, E9)?;
        (0..q).try_for_each(|_| match it.fixed(-E9, E9)? {
            [1, p, _] => must(1 <= p && p <= n),
            [kind, l, r] => must(kind == 2 && 1 <= l && l <= r && r <= n),
        })
    }),
    ("n m; m times: u v", "2 <= n <= 1e5, 0 <= m <= 2e5, 1 <= u, v <= n, simple(u, v), connected(u, v)", |it| {
        let [n, m] = it.fixed(0, 2 * E5)?;
        let edges = it.pairs(m, 1, n)?;
        must((2..=E5).contains(&n) && is_simple(&edges) && reaches(&edges, 1) == n)
    }),
    ("h w; g[h][w]", "1 <= h, w <= 1e5, h*w <= 2e5, g in \".#\"", |it| {
        let [h, w] = it.fixed(1, E5)?;
        (0..h).try_for_each(|_| it.word(".#", w, w).and(must(h * w <= 2 * E5)))
    }),
    ("n; p[n]", "n <= 2e5, permutation(p)", |it| {
        let n = it.one(1, 2 * E5)?;
        must(differ(it.array(n, 1, n)?.iter()))
    }),
    ("n k; a[n]", "1 <= k <= n <= 2e5, -1e9 <= a <= 1e9", |it| {
        let [n, k] = it.fixed(1, 2 * E5)?;
        it.array(n, -E9, E9).and(must(k <= n))
    }),
    ("s", "s in \"a-c\", 1 <= |S| <= 2e5", |it| it.word("abc", 1, 2 * E5).map(drop)),
    ("a b", "-2^63 <= a, b <= 2^64, b != 0", |it| must(it.fixed::<2>(-(1 << 63), 1 << 64)?[1] != 0)),
    ("n; a[n]", "1 <= n <= 1000, 1 <= a <= 1e9, sum(a) <= 1e5", |it| {
        let n = it.one(1, 1000)?;
        must(it.array(n, 1, E9)?.iter().sum::<i128>() <= E5)
    }),
    ("n s; a[n]", "1 <= n <= 1000, 0 <= s <= 1e9, 0 <= a <= 1e7, sum(a) == s", |it| {
        let [n, s] = it.fixed(0, E9)?;
        must((1..=1000).contains(&n) && it.array(n, 0, 10_000_000)?.iter().sum::<i128>() == s)
    }),
    ("n; a[n]", "n <= 1000, 1 <= a <= 1000, distinct(a), sorted(a)", |it| {
        let n = it.one(1, 1000)?;
        must(it.array(n, 1, 1000)?.is_sorted_by(|a, b| a < b))
    }),
    ("n; a[n]", "2 <= n <= 1000, n % 2 == 0, 0 <= a <= 1e9, a % 1000 == 7, distinct(a)", |it| {
        let n = it.one(2, 1000)?;
        let a = it.array(n, 0, E9)?;
        must(n % 2 == 0 && a.iter().all(|a| a % 1000 == 7) && differ(a.iter()))
    }),
    ("n m; m times: u v", "1 <= n <= 60, 0 <= m <= n*(n-1)/2, 1 <= u < v <= n, distinct(u, v)", |it| {
        let [n, m] = it.fixed(0, 1770)?;
        let edges = it.pairs(m, 1, n)?;
        must((1..=60).contains(&n) && is_simple(&edges) && edges.iter().all(|[u, v]| u < v))
    }),
    ("n m; m times: u v w", "1 <= n <= 1000, 0 <= m <= 2000, 0 <= u, v < n, 1 <= w <= 1e9, connected(u, v)", |it| {
        let [n, m] = it.fixed(0, 2000)?;
        let edge = |_| it.fixed(0, E9).filter(|&[u, v, w]| u < n && v < n && w > 0).map(|[u, v, _]| [u, v]);
        let edges: Vec<_> = (0..m).map(edge).collect::<Option<_>>()?;
        must((1..=1000).contains(&n) && reaches(&edges, 0) == n)
    }),
    ("t; t times: { n m; m times: u v }", "t <= 500, 1 <= n <= 1000, 0 <= m <= 1000, sum(n + m) <= 2000, 1 <= u, v <= n, u != v", |it| {
        let mut total = 0;
        for _ in 0..it.one(1, 500)? {
            let [n, m] = it.fixed(0, 1000)?;
            must(n > 0 && it.pairs(m, 1, n)?.iter().all(|[u, v]| u != v))?;
            total += n + m;
        }
        must(total <= 2000)
    }),
    ("t; t times: { n m; a[n][m] }", "t <= 100, 1 <= n, m <= 2000, sum(n*m) <= 2000, 0 <= a <= 9", |it| {
        let mut total = 0;
        for _ in 0..it.one(1, 100)? {
            let [n, m] = it.fixed(1, 2000)?;
            (0..n).try_for_each(|_| it.array(m, 0, 9).map(drop))?;
            total += n * m;
        }
        must(total <= 2000)
    }),
    ("k n; a[2*n]", "1 <= k < n <= 500, 1 <= a <= k", |it| {
        let [k, n] = it.fixed(1, 500)?;
        it.array(2 * n, 1, k).and(must(k < n))
    }),
    ("n; l[n]; r[n]", "n <= 500, 0 <= l_i < r_i <= 1e9", |it| {
        let n = it.one(1, 500)?;
        must(it.array(n, 0, E9)?.iter().zip(&it.array(n, 0, E9)?).all(|(l, r)| l < r))
    }),
    ("a b c", "1 <= a, b, c <= 1e18, a + b > c, a + c > b, b + c > a", |it| {
        let [a, b, c] = it.fixed(1, E9 * E9)?;
        must(a + b > c && a + c > b && b + c > a)
    }),
    ("n; n times: s", "n <= 100, s in \"01\", 0 <= len(s) <= 1000, sum(len(s)) <= 1000", |it| {
        let lengths: Option<Vec<_>> = (0..it.one(1, 100)?).map(|_| it.word("01", 0, 1000)).collect();
        must(lengths?.iter().sum::<i128>() <= 1000)
    }),
    ("n; n times: k a[k]", "n <= 30, 0 <= k <= n, 1 <= a <= n, distinct(a)", |it| {
        let n = it.one(1, 30)?;
        (0..n).try_for_each(|_| {
            let line = it.numbers()?;
            let (k, a) = line.split_first()?;
            must(*k == a.len() as i128 && differ(a.iter()) && a.iter().all(|a| (1..=n).contains(a)))
        })
    }),
    ("n q; n-1 times: u v; c[n]; q times: x y", "1 <= n, q <= 500, 1 <= u < v <= n, tree(u, v), 0 <= c <= 1, 1 <= x, y <= n, x != y", |it| {
        let [n, q] = it.fixed(1, 500)?;
        let edges = it.pairs(n - 1, 1, n)?;
        it.array(n, 0, 1)?;
        let is_tree = reaches(&edges, 1) == n && edges.iter().all(|[u, v]| u < v);
        must(is_tree && it.pairs(q, 1, n)?.iter().all(|[x, y]| x != y))
    }),
    ("n q; q times: 1 l r | 2 l | 3", "1 <= q <= 500, 1 <= l <= r <= n <= 1e9", |it| {
        let [n, q] = it.fixed(1, E9).filter(|it| it[1] <= 500)?;
        (0..q).try_for_each(|_| match it.numbers()?[..] {
            [1, l, r] => must(1 <= l && l <= r && r <= n),
            [2, l] => must(1 <= l && l <= n),
            ref other => must(other == [3]),
        })
    }),
    ("t; t times: { n; a[n] }", "t <= 200, n <= 10, -50 <= a <= 50, sum(a) % 2 == 1", |it| {
        (0..it.one(1, 200)?).try_for_each(|_| {
            let n = it.one(1, 10)?;
            must(it.array(n, -50, 50)?.iter().sum::<i128>() % 2 != 0)
        })
    }),
    ("n; n times: x y", "3 <= n <= 1000, -20 <= x, y <= 20, distinct(x, y)", |it| {
        let n = it.one(3, 1000)?;
        must(differ(it.pairs(n, -20, 20)?.iter()))
    }),
    ("n; d[n][n]", "n <= 40, -5 <= d_{i,j} <= 5", |it| {
        let n = it.one(1, 40)?;
        (0..n).try_for_each(|_| it.array(n, -5, 5).map(drop))
    }),
    ("t; t times: { n; u[n-1]; v[n-1] }", "t <= 100, n <= 1000, sum(n) <= 1000, 1 <= u, v <= n, tree(u, v)", |it| {
        let mut total = 0;
        for _ in 0..it.one(1, 100)? {
            let n = it.one(1, 1000)?;
            let ends = it.array(n - 1, 1, n)?.into_iter().zip(it.array(n - 1, 1, n)?);
            must(reaches(&ends.map(<[i128; 2]>::from).collect::<Vec<_>>(), 1) == n)?;
            total += n;
        }
        must(total <= 1000)
    }),
    ("n; p[n]; q[n]", "2 <= n <= 500, permutation(p), permutation(q), p != q", |it| {
        let n = it.one(2, 500)?;
        let (p, q) = (it.array(n, 1, n)?, it.array(n, 1, n)?);
        must(differ(p.iter()) && differ(q.iter()) && p.iter().zip(&q).all(|(p, q)| p != q))
    }),
];
