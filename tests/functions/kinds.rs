//! Lists, trees, fractions, rows of different lengths, and functions that change their arguments.

use serde_json::json;

use super::check;
use crate::common::{Desk, has_tool};

const TREE: &str = "The number of nodes in the tree is in the range [0, 40].\n-9 <= Node.val <= 9";

#[test]
fn what_a_function_changes_is_its_answer_in_each_language() {
    let counted = "--function removeElement --where '0 <= nums.length <= 30, 0 <= nums, val <= 5'";
    let changed = format!("--function flatten --where '{TREE}'");
    let files = ["c", "cpp", "js", "go", "rs"].map(|extension| format!("in_place.{extension}"));
    for file in files.iter().map(String::as_str).chain(["InPlace.java"]) {
        for problem in [counted, &changed] {
            let arguments = format!("--ref in_place.py {problem} --cases 60");
            let checked = has_tool("python3").then(|| check("in_place", file, &arguments));
            let Some((_, ran)) = checked.flatten() else { continue };
            assert_eq!(ran.exits(0).json()["results"][0]["compared"], 60, "{file}");
        }
    }
}

/// A function in Python, the edit that makes a slip of it, its limits, and the finding.
struct Slip {
    right: &'static str,
    edit: [&'static str; 2],
    limits: &'static str,
    /// The input, the answer and the output.
    shown: [&'static str; 3],
}

const SLIPS: [Slip; 8] = [
    Slip {
        right: "def minDepth(root: Optional[TreeNode]) -> int:
    depths = [minDepth(child) for child in (root.left, root.right) if child] if root else [-1]
    return 1 + min(depths, default=0)",
        edit: [" if child]", "]"],
        limits: TREE,
        shown: ["[0,null,0]\n", "2", "1"],
    },
    Slip {
        right: "def total(root: TreeNode) -> int:
    return root.val + total(root.left) + total(root.right) if root else 0",
        edit: ["total(root.left) +", "total(root.left) * (root.val < 500) +"],
        limits: "1 <= len(root) <= 99, 0 <= Node.val <= 999, sorted(root), distinct(root)",
        shown: ["[500,1]\n", "501", "500"],
    },
    Slip {
        right: "def reverseList(head: Optional[ListNode]) -> Optional[ListNode]:
    done = None
    while head:
        head.next, done, head = done, head, head.next
    return done",
        edit: ["done = None", "done = head"],
        limits: "The number of nodes in the list is in the range [0, 50].\n0 <= Node.val <= 9",
        shown: ["[0]\n", "[0]", "cycle"],
    },
    Slip {
        right: "def heads(lists: List[Optional[ListNode]]) -> List[int]:
    return [head.val for head in lists if head]",
        edit: ["in lists if head", "in takewhile(bool, lists)"],
        limits: "0 <= lists.length <= 9, 0 <= lists[i].length <= 9, 0 <= lists[i][j] <= 9",
        shown: ["[[],[0]]\n", "[0]", "[]"],
    },
    Slip {
        right: "def removeDuplicates(nums: List[int]) -> int:
    nums[:] = sorted(set(nums))
    return len(nums)",
        edit: ["nums[:] =", "nums ="],
        limits: "1 <= nums.length <= 99, 0 <= nums[i] <= 9, sorted(nums)",
        shown: ["[0,0,1]\n", "[0,1]", "[0,0]"],
    },
    Slip {
        right: "def rotate(nums: List[int], k: int) -> None:
    k %= len(nums)
    nums[:] = nums[-k:] + nums[:-k]",
        edit: ["k %= len(nums)", "pass"],
        limits: "1 <= nums.length <= 99, 0 <= nums[i] <= 9, 0 <= k <= 99",
        shown: ["[0,1]\n3\n", "[1,0]", "[0,1]"],
    },
    Slip {
        right: "def half(x: float) -> float:
    return x / 2",
        edit: ["x / 2", "round(x / 2, 2) + 1e-7"],
        limits: "-100.0 <= x <= 100.0, decimals(x) <= 2",
        shown: ["0.01\n", "0.005", "0.0100001"],
    },
    Slip {
        right: "def cells(rows: List[List[int]]) -> int:
    return sum(map(len, rows))",
        edit: ["sum(map(len, rows))", "len(rows) * len(rows[0])"],
        limits: "1 <= rows.length <= 9, 1 <= rows[i].length <= 9, 0 <= rows[i][j] <= 9",
        shown: ["[[0],[0,0]]\n", "3", "2"],
    },
];

#[test]
fn a_slip_of_each_kind_is_shown_on_its_smallest_input() {
    for Slip { right, edit: [from, to], limits, shown } in SLIPS {
        let Some(desk) = has_tool("python3").then(Desk::new) else { return };
        desk.write("right.py", right);
        desk.write("wrong.py", right.replace(from, to));
        let check = format!("check wrong.py --ref right.py --where '{limits}' --cases 200 --json");
        let finding = &desk.run(&check).exits(1).findings()[0];
        let found = json!([finding["input"], finding["expected"], finding["actual"]]);
        assert_eq!(found, json!(shown), "{right}");
    }
}

#[test]
fn a_report_draws_the_tree() {
    let Some(desk) = has_tool("python3").then(Desk::new) else { return };
    let Slip { right, edit: [from, to], limits, .. } = SLIPS[1];
    desk.write("right.py", right);
    desk.write("wrong.py", right.replace(from, to));
    let shrink = format!("shrink wrong.py --ref right.py --where '{limits}' --out o");
    desk.feed(&shrink, "root = [700,300,800,null,400]").exits(1).says("[500,1]");
    desk.run("report o").exits(0);
    assert!(desk.read("o/report.md").contains("1-wrong-answer-board"));
}

#[test]
fn a_cycle_is_a_finding_with_no_reference_and_an_error_in_one() {
    let Some(desk) = has_tool("python3").then(Desk::new) else { return };
    let Slip { right, edit: [from, to], .. } = SLIPS[2];
    desk.write("right.py", right);
    desk.write("wrong.py", right.replace(from, to));
    let limits = "--where 'len(head) == 1, Node.val == 0'";
    desk.run(&format!("check wrong.py {limits} --cases 9")).exits(1).says("has a cycle");
    desk.run(&format!("check right.py --ref wrong.py {limits} --cases 9")).exits(2).says("a cycle");
}

#[test]
fn a_generator_needs_no_limits_whatever_the_width_of_an_int() {
    let Some(desk) = (has_tool("python3") && has_tool("gcc")).then(Desk::new) else { return };
    desk.write("brute.py", "def twice(n: int) -> int: return n + n");
    desk.write("sol.c", "int twice(int n) { return 2 * n; }");
    desk.write("gen.py", "import sys; print(int(sys.argv[1]) % 1000)");
    desk.run("check sol.c --ref brute.py --gen gen.py --cases 20").exits(0);
}

#[test]
fn a_missing_uthash_is_explained() {
    let is_installed = std::path::Path::new("/usr/include/uthash.h").exists();
    let Some(desk) = (has_tool("gcc") && !is_installed).then(Desk::new) else { return };
    desk.write("sol.c", "struct a { UT_hash_handle hh; };\nint f(int m, int n) { return 1; }");
    desk.run("check sol.c -p leetcode62").exits(2).says("apt install uthash-dev");
}
