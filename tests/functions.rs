//! LeetCode's functions, as its editor holds them, in each language.

mod classes;
mod kinds;

use crate::common::{Desk, Ran, has_tool};
use serde_json::{Value, json};

fn tool_for(file: &str) -> &'static str {
    match file.rsplit('.').next().unwrap() {
        "c" => "gcc",
        "cpp" => "g++",
        "py" => "python3",
        "java" => "javac",
        "rs" => "rustc",
        "go" => "go",
        _ => "node",
    }
}

/// `None` where the file's language is not installed.
fn check(folder: &str, file: &str, arguments: &str) -> Option<(Desk, Ran)> {
    let desk = Desk::new();
    desk.bring(&format!("tests/programs/functions/{folder}"), ".");
    let ran =
        has_tool(tool_for(file)).then(|| desk.run(&format!("check {file} --json {arguments}")));
    Some((desk, ran?))
}

#[test]
fn right_solutions_get_no_finding_whatever_they_print() {
    for file in [
        "paths.c",
        "older.c",
        "paths.cpp",
        "paths.py",
        "Paths.java",
        "paths.rs",
        "paths.go",
        "paths.js",
    ] {
        let Some((_, ran)) = check("right", file, "-p leetcode63 --cases 700 --time 5m") else {
            continue;
        };
        assert_eq!(ran.exits(0).json()["results"][0]["compared"], 700, "{file}");
    }
}

#[test]
fn the_reported_faults_are_found_on_small_inputs() {
    let undefined = "undefined-behaviour";
    for (file, problem, kind, cause, most_cells) in [
        ("dead_cells.c", 63, undefined, "overflow-32", 18 * 19),
        ("dead_cells.cpp", 63, undefined, "overflow-64", 35 * 36),
        ("marker.js", 63, "wrong-answer", "", 1),
        ("unset_table.c", 63, undefined, "uninitialised", 2),
        ("default_memo.py", 63, "wrong-answer", "stale-state", 6),
        ("Factorials.java", 62, "wrong-answer", "", 42),
        ("StaticMemo.java", 62, "wrong-answer", "stale-state", 10),
        ("one_column.go", 62, "crash", "index-out-of-bounds", 1),
        ("one_row.rs", 62, "crash", "index-out-of-bounds", 1),
    ] {
        let arguments = format!("-p leetcode{problem} --cases 700 --time 5m");
        let Some((desk, ran)) = check("faults", file, &arguments) else { continue };
        let finding = ran.exits(1).findings().remove(0);
        assert_eq!(finding["kind"], kind, "{file}: {finding}");
        assert!(cause.is_empty() || finding["cause"] == cause, "{file}: {finding}");
        let input = finding["input"].as_str().unwrap();
        let values = Vec::from_iter(input.lines().map(|it| it.parse::<Value>().unwrap()));
        let (calls, cells) = match problem {
            62 => (
                values.len() / 2,
                values.chunks(2).map(|it| it[0].as_u64().unwrap() * it[1].as_u64().unwrap()).sum(),
            ),
            _ => (values.len(), input.matches(['0', '1']).count() as u64),
        };
        assert!(cells <= most_cells, "{file}: {input}");
        assert_eq!(calls, if cause == "stale-state" { 2 } else { 1 }, "{file}: {input}");
        if let Some(at) = desk.read(file).lines().position(|line| line.ends_with("// here")) {
            assert_eq!(finding["line"], at + 1, "{file}");
        }
    }
}

#[test]
fn unset_heap_memory_is_one_finding_even_in_a_reused_block() {
    for file in ["unset_table.c", "reused_row.cpp"] {
        let Some((_, ran)) = check("faults", file, "-p leetcode63 --cases 700 --time 5m") else {
            continue;
        };
        let causes = Vec::from_iter(ran.exits(1).findings().iter().map(|it| it["cause"].clone()));
        assert_eq!(causes, ["uninitialised"], "{file}");
    }
}

#[test]
fn overflow_in_dead_cells_is_not_put_down_to_a_narrow_type() {
    let Some((desk, _)) = check("faults", "dead_cells.c", "-p leetcode63 --cases 700 --out o")
    else {
        return;
    };
    desk.run("report o").exits(0);
    let report = desk.read("o/report.md");
    assert!(report.contains("cells that lead nowhere") && !report.contains("often long long"));
}

#[test]
fn every_type_reaches_each_language_and_comes_back() {
    let describe = r#"--function describe --where "0 <= words.length <= 3, 0 <= words[i].length <= 3
        words[i] in 'a \\\",]', m == grid.length, n == grid[i].length, 1 <= m, n <= 3
        grid[i][j] in '.#', -10^15 <= big <= 10^15""#;
    let transpose = "--function transpose --where '1 <= table.length, table[0].length <= 9
        -2^31 <= table[i][j] <= 2^31 - 1'";
    for file in ["types.c", "types.cpp", "Types.java", "types.rs", "types.go", "types.js"] {
        for problem in [describe, transpose] {
            let arguments = format!("--ref types.py {problem} --cases 150 --time 5m");
            let Some((_, ran)) = check("types", file, &arguments).filter(|_| has_tool("python3"))
            else {
                continue;
            };
            assert_eq!(ran.exits(0).json()["results"][0]["compared"], 150, "{file}");
        }
    }
}

const BRUTE: &str = "class Solution:
    seen = []
    def maxSubArray(self, nums: List[int]) -> int:
        self.seen += self.sums(nums)
        return max(self.seen)
    def sums(self, nums):
        return [sum(nums[i:j]) for j in range(len(nums) + 1) for i in range(j)]";
const LIMITS: &str = "--ref brute.py --where '1 <= nums.length <= 30, -10^4 <= nums[i] <= 10^4'";

fn desk_with(solution: &str) -> Option<Desk> {
    let desk = has_tool("python3").then(Desk::new)?;
    desk.write("brute.py", BRUTE);
    let body = "    def maxSubArray(self, nums):\n        ends = accumulate(nums, lambda a, b: max(a, 0) + b)";
    desk.write("sol.py", format!("class Solution:\n    best = [-inf]\n{body}\n        {solution}"));
    Some(desk)
}

#[test]
fn any_problem_takes_its_layout_from_the_signature() {
    let Some(desk) = desk_with("return max(0, *ends)") else { return };
    let ran = desk.run(&format!("check sol.py {LIMITS} --cases 900 --json --out o")).exits(1);
    let finding = &ran.findings()[0];
    assert_eq!(
        json!([finding["input"], finding["expected"], finding["actual"]]),
        json!(["[-1]\n", "-1", "0"])
    );
    desk.run("report o").exits(0);
    assert!(desk.read("o/report.md").contains("[-1]"));
    desk.feed(&format!("solve {LIMITS}"), "nums = [5, -1, 2]\r\n[-3]").exits(0).says("6\n-3\n");
    desk.feed(&format!("solve {LIMITS}"), "[1]\n[20000]").exits(2).says("line 2 breaks");
    desk.feed(&format!("solve {LIMITS}"), "[[1]]").exits(2).says("int[] nums");
    desk.write("data/1.in", "nums = [-4]");
    desk.write("data/1.out", "-4");
    desk.run("run brute.py sol.py --on data").exits(1).says("passes 0 of 1");
    desk.feed(&format!("shrink sol.py {LIMITS} --json"), "[-7,-3,-9]").exits(1).says(r#""[-1]\n""#);
}

#[test]
fn state_that_leaks_is_found_in_a_subject_and_harmless_in_a_reference() {
    let Some(desk) = desk_with("return max(ends)") else { return };
    desk.run(&format!("check sol.py {LIMITS} --cases 900")).exits(0);
    let desk = desk_with("self.best += ends; return max(self.best)").unwrap();
    desk.write("sol.py", desk.read("sol.py").replace("self.best +=", "Solution.best +="));
    let finding =
        &desk.run(&format!("check sol.py {LIMITS} --cases 900 --json")).exits(1).findings()[0];
    assert_eq!(json!([finding["cause"], finding["input"]]), json!(["stale-state", "[0]\n[-1]\n"]));
}

#[test]
fn what_cannot_be_called_is_refused_by_name() {
    let Some(desk) = desk_with("return 0").filter(|_| has_tool("gcc")) else { return };
    let graph = "class Solution:\n    def cloneGraph(self, node: Optional['Node']) -> int: pass";
    let cycle = "bool hasCycle(struct ListNode* head) { return false; }";
    let ancestor = "def meet(root: TreeNode, p: TreeNode, q: TreeNode) -> TreeNode: pass";
    let random = "class Bag:\n    def getRandom(self) -> int: pass";
    let two = "def one(a: int): pass\ndef other(a: int): pass";
    for (name, text, arguments, words) in [
        ("graph.py", graph, "--where '1 <= node <= 2'", "`Optional['Node']`"),
        ("cycle.c", cycle, "--where '1 <= head <= 2'", "closes the list into a cycle"),
        ("ancestor.py", ancestor, "--where '1 <= p <= 2'", "a node from inside"),
        ("random.py", random, "--where 'calls <= 2'", "meant to be random"),
        ("tree.py", "def f(root: TreeNode) -> int: pass", "--where 'len(root) <= 2'", "Node.val"),
        ("idle.c", "void f(int a) {}", "--where '1 <= a <= 2'", "nothing to compare"),
        ("void.c", "void f(int m, int n) {}", "-p leetcode62", "returns nothing"),
        ("mean.c", "float f(int* a, int aSize) {}", "-p leetcode63", "`float`"),
        ("two.py", two, "--where '1 <= a <= 2'", "`one`, `other`"),
        ("two.py", two, "--where '1 <= a <= 2' --function third", "`third`"),
        ("bare.py", "def f(a): pass", "--where '1 <= a <= 2'", "what type `a` has"),
        ("narrow.c", "int f(int a) { return a; }", "--where '1 <= a <= 1e10'", "32-bit"),
        (
            "size.c",
            "int uniquePaths(int m, int n) { return 1; }",
            "-p leetcode63",
            "int[][] obstacleGrid",
        ),
        ("whole.py", "print(input())", "-p leetcode62", "uniquePaths(int m, int n)"),
        ("word.py", "def f(s: str): pass", "--where '1 <= s.length <= 2'", "s in \"a-z\""),
    ] {
        desk.write(name, text);
        desk.run(&format!("check {name} {arguments}")).exits(2).says(words);
    }
}
