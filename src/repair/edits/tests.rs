//! Which edits are listed. Nothing is compiled here.

use std::path::Path;
use std::time::Duration;

use super::*;

fn edited_with(name: &str, text: &str, suspicion: &Suspicion) -> Vec<String> {
    let parser = SourceParser::for_file(Path::new(name)).unwrap();
    let tree = parser.tree(text).unwrap();
    let source = ParsedSource::new(&parser, text, &tree).unwrap();
    let deadline = &crate::support::clock::Clock::fake().deadline(Duration::MAX);
    candidates(&source, suspicion, deadline).iter().map(|candidate| candidate.apply(text)).collect()
}

fn edited(name: &str, text: &str) -> Vec<String> {
    edited_with(name, text, &Suspicion::default())
}

/// Each `«slip»«right»` is filled in with its slip, and then with what is right.
fn versions(marked: &str) -> [String; 2] {
    [1, 2].map(|kept| {
        let pieces = marked.split("»«").flat_map(|piece| piece.split(['«', '»'])).enumerate();
        pieces.filter(|(at, _)| at % 3 == 0 || at % 3 == kept).map(|(_, piece)| piece).collect()
    })
}

#[track_caller]
fn assert_undone(name: &str, around: &str, slips: &[&str]) {
    let is_missed = |slip: &&&str| {
        let [faulty, right] = versions(&around.replace('@', slip));
        !edited(name, &faulty).contains(&right)
    };
    let missed = Vec::from_iter(slips.iter().filter(is_missed));
    assert!(missed.is_empty(), "{missed:#?}");
}

const C: &str = "#include <stdio.h>\n#include <string.h>\n#define MOD 1000000007\nint a[100], n, m;\n\
    int main() {\n    int i = 0, j = 0;\n    @\n}\n";
const CPP: &str = "#include <bits/stdc++.h>\nusing namespace std;\nint n, m;\n@\n";
const JAVA: &str =
    "class Main {\n  static int n;\n  static void f(int[] a, Scanner in) {\n    @\n  }\n}\n";
const PYTHON: &str = "n, m = map(int, input().split())\na = read()\n@\n";

#[test]
fn operators_bounds_constants_and_names() {
    let slips = [
        "for (i = 0; i «<»«<=» n; i++) j++;",
        "for (i = «1»«0»; i < n; i++) j++;",
        "j = a[«i»«i - 1»];",
        "j = a[«i + 1»«i»];",
        "if (i «||»«&&» j) j++;",
        "if (i «=»«==» j) j++;",
        "j «=»«+=» a[i];",
        "j = «i + n»«(i + n)» % MOD;",
        "j = «n»«(n + m - 1)» / m;",
        "while (j < «n»«m») j++;",
        "for («i = 0; i <= n; i++»«i = n; i >= 0; i--») j++;",
        "j = i % «100000007»«1000000007»;",
        "int d[] = {1, «2»«-2», -1};",
        "if (getchar() == «'.'»«'#'») j = '#';",
        "puts(«\"Yes\"»«\"YES\"»);",
    ];
    assert_undone("a.c", C, &slips);
    let slips = [
        "for i in range(«n»«n + 1»):\n    m += i",
        "for i in range(«1, n + 1»«n, 0, -1»):\n    m += i",
        "print(n «/»«//» m)",
        "print(a[«m»«n»][«n»«m»])",
        "print(«min»«max»(a))",
        "print(«bisect_right»«bisect_left»(a, n))",
        "print(0 «<»«<=» n < m)",
        "print(«n - m»«abs(n - m)»)",
    ];
    assert_undone("a.py", PYTHON, &slips);
}

#[test]
fn a_type_widens_with_its_formats_and_with_what_it_is_stored_in() {
    let slips = [
        "«int»«long long» s;\n scanf(\"%d «%d»«%lld»\", &i, &s);\n printf(\"«%d»«%lld»%% %d\", s, i);",
        "long long s = «i»«1LL * i» * j;",
        "long long s = 0;\n printf(\"«%d»«%lld»\", s);",
    ];
    assert_undone("a.c", C, &slips);
    let slips = [
        "«int»«long long» f() { «int»«long long» s = n; return s; }\nint main() { «int»«long long» t = f(); }",
        "void f() { vector<vector<«int»«long long»>> w(n, vector<«int»«long long»>(m)); }",
        "void f() { «int»«long long» s = 0; s = «max»«max<long long>»(s, n); }",
        "typedef «int»«long long» ll;\nll s;\nvoid f() { printf(\"«%d»«%lld»\", s); }",
        "void f() { «int»«long long» low = «1e9»«1000000000000000000LL»; }",
    ];
    assert_undone("a.cpp", CPP, &slips);
    let slips = [
        "«int»«long»[] w = new «int»«long»[n];",
        "«int»«long» s = in.«nextInt»«nextLong»();",
        "long s = «n»«1L * n» * n;",
    ];
    assert_undone("Main.java", JAVA, &slips);
}

#[test]
fn a_product_is_not_widened_only_to_be_cut_again() {
    let all = edited("a.c", &C.replace('@', "j = n * m;"));
    assert!(all.iter().all(|text| !text.contains("1LL") || text.contains("long long i")));
    assert!(all.iter().any(|text| text.contains("1LL")));
}

#[test]
fn sizes_initial_values_and_remainders() {
    let slips = [
        "long long w[«20»«25»][«20»«25»];",
        "const int N = «1000»«10005»;\nint w[N];",
        "#define N «1000»«2005» // edges\nint w[N];",
        "void f() { vector<int> w(«n»«n + 1»); }",
        "void f() { long long best = «0»«-4000000000000000000LL»; }",
        "void f() { int «sum»«sum = 0»; }",
        "const int P = 1e9 + 7;\nvoid f() { «n += m»«n = (n + m) % P»; }",
        "const int P = 1e9 + 7;\nvoid f() { n = «(n - m) % P»«((n - m) % P + P) % P»; }",
    ];
    assert_undone("a.cpp", CPP, &slips);
    let slips = [
        "w = [0] * «n»«(n + 1)»",
        "print(a[1])\nbest = «0»«a[0]»",
        "MOD = 10**9 + 7\nprint(«n * m»«n * m % MOD»)",
    ];
    assert_undone("a.py", PYTHON, &slips);
    let recursive =
        "import sys\n«»«sys.setrecursionlimit(1_000_000)\n»def f(n):\n    return f(n)\n";
    assert_undone("a.py", "@", &[recursive]);
}

#[test]
fn statements_resets_and_guards() {
    let slips = [
        "while (scanf(\"%d\", &n) > 0) {\n        «»«memset(a, 0, sizeof a);\n        »a[n]++;\n    }",
        "while (scanf(\"%d\", &n) > 0) {\n        «»«j = 0;\n        »j += n;\n    }",
        "«printf(\"n? \");\n    »«»j++;",
        "if («»«i >= 1 && »a[i - 1]) j++;",
        "while (i < n)«;»«»\n    i++;",
    ];
    assert_undone("a.c", C, &slips);
    let slips = [
        "a[n].append(m)«»«\na[m].append(n)»",
        "if «»«a and »a[-1] == n:\n    a.pop()",
        "«if»«while» n > m:\n    n -= m",
        "for x in a:\n    n += x\n«    »«»print(n)",
    ];
    assert_undone("a.py", PYTHON, &slips);
}

#[test]
fn editor_text_with_no_main_has_edits() {
    let class = "class Solution {\npublic:\n int f(vector<int>& a) { return a[«0»«1»]; }\n};";
    assert_undone("a.cpp", "@", &[class]);
}

#[test]
fn a_special_case_can_go_but_cannot_move() {
    let test = "if (n == 17 && m == 5) j = 1;";
    let all = edited("a.c", &C.replace('@', test));
    assert!(all.iter().all(|text| text.contains("(n == 17 && m == 5)") || !text.contains("17 &&")));
    assert!(all.iter().all(|text| text.contains("m == 5)") == text.contains("(n == 17")));
    assert!(all.iter().any(|text| !text.contains("17")));
}

#[test]
fn the_cause_and_the_line_decide_what_comes_first() {
    let text = C.replace('@', "if (i < n) j++;\n\n\n\n\n\n\nif (j < m) i++;");
    let first = |suspicion| edited_with("a.c", &text, &suspicion).swap_remove(0);
    assert!(first(Suspicion::default()).contains("i <= n"));
    assert!(first(Suspicion { lines: vec![14], ..Suspicion::default() }).contains("j <= m"));
    let favoured = vec![(EditKind::Width, 3.5)];
    assert!(first(Suspicion { favoured, ..Suspicion::default() }).contains("long long"));
}

#[test]
fn every_prefix_of_a_source_is_edited_without_a_panic() {
    let odd = "if (s[0] == '中') printf(\"%\", \"%中\", 99999999999999999999999999999999999999999);\n\
        else if (i); fill(); int 卒[18446744073709551615] = {1e999, -0x7f};";
    let mut listed = 0;
    for (name, around) in [("a.c", C), ("a.cpp", C), ("Main.java", JAVA), ("a.py", PYTHON)] {
        let text = around.replace('@', odd);
        let ends = text.char_indices().map(|(at, _)| at).step_by(7);
        listed += ends.map(|end| edited(name, &text[..end]).len()).sum::<usize>();
    }
    assert!(listed > 0);
}

#[test]
fn slips_that_take_two_places_or_a_number_from_outside_are_undone() {
    assert_undone(
        "a.c",
        C,
        &[
            "for (i = «0»«1»; i «<»«<=» n; i++) m += i;",
            "printf(\"%d\", «j»«j + 1»);",
            "a[j] = n ? 0 : «(a[j] + a[j - 1])»«(a[j] + a[j - 1]) % MOD»;",
            "n = power(n, «9982444353»«998244353») + power(m, «9982444353»«998244353»);",
            "«int k, t[9];»«int k;\n    long long t[9];»",
            "if («n % 5 == 0»«n != 0 && n % 5 == 0») m++;",
            "printf(\"%d\", «n - m»«((n - m) < 0 ? 0 : (n - m))»);",
        ],
    );
    assert_undone(
        "a.py",
        PYTHON,
        &[
            "for i in «range(n)»«range(1, n + 1)»:\n    m += i",
            "for j in range(n):\n    print(f'{«j»«j + 1»}')",
            "«print(a)\nprint(n)\n»«»print(m)",
        ],
    );
    assert_undone("Main.java", JAVA, &["System.out.println(\"at \" + «n»«(n + 1)»);"]);
}

#[test]
fn a_bound_is_moved_on_the_right_of_its_sign_first() {
    let texts = edited("a.c", &C.replace('@', "for (i = 1; i <= n; i++) m += i;"));
    let place = |part| texts.iter().position(|text| text.contains(part)).unwrap();
    assert!(place("i <= n + 1") < place("i - 1 <= n"));
}

#[test]
fn a_local_is_not_read_before_anything_has_set_it() {
    let texts = edited("a.c", &C.replace('@', "int k; while (i < 9) { k = i++; m = i % 2; }"));
    assert!(!texts.iter().any(|text| text.contains("(k < 9)") || text.contains("(i < k)")));
    assert!(texts.iter().any(|text| text.contains("m = i % k;")));
}
