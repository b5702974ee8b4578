//! A finding's cause, its evidence and its usual fix, in words.

use super::Lang;
use super::lang::say;
use crate::store::results::{Diagnosis, Finding};
use crate::support::text::{excerpt, grouped};
use crate::task::judge::Kind;
use crate::tasks::grid::diagnose::{Basis, Cause, Fault, Width};

/// What the subject does, in English.
pub fn summary(cause: Cause) -> &'static str {
    behaviour(cause, Lang::En)
}

pub fn behaviour(cause: Cause, lang: Lang) -> &'static str {
    let (english, chinese) = match cause {
        Cause::StartIgnored => ("treats a blocked start as free", "起点不能走时仍当作能走"),
        Cause::GoalIgnored => ("treats a blocked goal as free", "终点不能走时仍当作能走"),
        Cause::MarkerPrinted => (
            "prints a marker of its own where the goal is blocked",
            "终点不能走时，把障碍标记当成答案输出了",
        ),
        Cause::ZeroForUnreachable => (
            "prints 0 where the problem has a word for \"no path\"",
            "无解时输出了 0，而不是题目规定的内容",
        ),
        Cause::EdgeNotCut => (
            "gives 1 to cells of the first row or column behind an obstacle",
            "初始化第一行或第一列时，障碍后面的格子也赋成了 1",
        ),
        Cause::HorseSquareFree => ("does not block the horse's own square", "没有标记马所在的格子"),
        Cause::MissingJump => ("leaves out a jump of the horse", "漏掉了马的跳跃方向"),
        Cause::Transposed => (
            "swaps row and column, in the obstacles or in the size",
            "把障碍坐标或棋盘大小的行列弄反了",
        ),
        Cause::Overflow32 => ("overflows a 32-bit integer", "32 位整数溢出"),
        Cause::Overflow64 => ("overflows a 64-bit integer", "64 位整数溢出"),
        Cause::FloatPrecision => ("counts or prints in floating point", "用浮点数计数或输出"),
        Cause::MissingModulo => ("never takes the remainder", "没有取模"),
        Cause::WrongModulus => {
            ("takes a remainder that the statement does not ask for", "取模的方式和题目要求不符")
        }
        Cause::NegativeModulo => ("prints a remainder below zero", "取模后输出了负数"),
        Cause::StaleState => (
            "passes a test alone, and fails it after another test",
            "多测没清空，单独一组能过，接在别的数据后面就错",
        ),
        Cause::ExtraOutput => {
            ("prints the right answer among other text", "答案是对的，但还输出了多余的内容")
        }
        Cause::IndexOutOfBounds => ("indexes an array out of bounds", "数组越界"),
        Cause::Uninitialised => ("reads a variable that it never set", "用到了未初始化的变量"),
    };
    lang.pick(english, chinese)
}

pub fn fix(cause: Cause, lang: Lang) -> &'static str {
    let (english, chinese) = match cause {
        Cause::StartIgnored => (
            "Set the start's count to 1 only if the start is free.",
            "只有起点能走时，才把起点的方案数设为 1。",
        ),
        Cause::GoalIgnored => (
            "Test whether a cell is blocked before testing whether it is the goal.",
            "先判断格子能不能走，再判断是不是终点。",
        ),
        Cause::MarkerPrinted => (
            "Keep obstacles in a table of their own, apart from the counts.",
            "另开一个数组记录障碍，不要和方案数混在一起。",
        ),
        Cause::ZeroForUnreachable => (
            "Print the problem's word when the goal cannot be reached.",
            "走不到终点时，按题目要求输出无解标志。",
        ),
        Cause::EdgeNotCut => (
            "Mark the obstacles of the first row and column, and fill both from their neighbours.",
            "第一行、第一列的障碍也要标记上，这些格子同样从相邻的格子递推。",
        ),
        Cause::HorseSquareFree => (
            "Block nine squares: the eight jumps, and the horse's own.",
            "一共要标记九个点：马能跳到的八个点，再加上马自己的位置。",
        ),
        Cause::MissingJump => (
            "List all eight jumps, (±1, ±2) and (±2, ±1), and loop over all of them.",
            "把 (±1, ±2) 和 (±2, ±1) 八个方向写全，循环也要把八个都跑完。",
        ),
        Cause::Transposed => (
            "Use the first number for rows and the second for columns, everywhere.",
            "全程统一：第一个数是行，第二个数是列。",
        ),
        Cause::Overflow32 => (
            "Count and print in 64 bits, and widen before multiplying.",
            "计数和输出都改用 64 位整数（开 long long），乘法要先转换类型再乘。",
        ),
        Cause::Overflow64 => (
            "Take the remainder after every step, or use big integers if there is no modulus.",
            "每一步都取模；题目不要求取模时，改用高精度。",
        ),
        Cause::FloatPrecision => (
            "Count and print in integers: floating point drops a large count's last digits.",
            "改用整数计数：数一大，浮点数就存不下末尾几位。",
        ),
        Cause::MissingModulo => {
            ("Take the remainder after every addition.", "每做一次加法就取一次模。")
        }
        Cause::WrongModulus => (
            "Use the statement's modulus, or none if it asks for the exact count.",
            "使用题目给的模数；题目要求精确值时不要取模。",
        ),
        Cause::NegativeModulo => (
            "After subtracting, add the modulus before taking the remainder.",
            "做完减法先加上模数，再取模。",
        ),
        Cause::StaleState => (
            "Reset every table and counter at the start of each test.",
            "每组数据开始时，把所有数组和计数器清空。",
        ),
        Cause::ExtraOutput => (
            "Print the answer alone: no prompts, labels or debugging output.",
            "只输出答案，删掉提示语和调试输出。",
        ),
        Cause::IndexOutOfBounds => (
            "Check each index before using it, and size arrays for the largest input.",
            "用下标之前先判断范围，数组按最大的数据开够。",
        ),
        Cause::Uninitialised => (
            "Give every local variable and array a first value.",
            "给每个局部变量和局部数组赋初值。",
        ),
    };
    lang.pick(english, chinese)
}

pub fn kind(kind: Kind, lang: Lang) -> &'static str {
    let (english, chinese) = match kind {
        Kind::WrongAnswer => ("Wrong answer", "答案错误（WA）"),
        Kind::UndefinedBehaviour => ("Undefined behaviour", "未定义行为（UB）"),
        Kind::Crash => ("Crash", "运行时错误（RE）"),
        Kind::TimeLimit => ("Time limit exceeded", "超时（TLE）"),
        Kind::MemoryLimit => ("Memory limit exceeded", "内存超限（MLE）"),
        Kind::OutputLimit => ("Output limit exceeded", "输出超限（OLE）"),
        Kind::Unstable => ("Unstable result", "结果不稳定"),
    };
    lang.pick(english, chinese)
}

/// What was inferred beyond the cause's name.
fn detail(fault: &Fault, lang: Lang) -> Option<String> {
    Some(match *fault {
        Fault::MarkerPrinted { ref marker } => {
            let marker = excerpt(&marker.to_string(), 40);
            say!(lang, "the marker is `{marker}`", "这个标记是 `{marker}`")
        }
        Fault::MissingJump { down, right } => say!(
            lang,
            "it misses the jump by {down:+} in the row and {right:+} in the column",
            "漏掉的是行 {down:+}、列 {right:+} 这个方向"
        ),
        Fault::WrongModulus { modulus } => {
            say!(lang, "its modulus is {modulus}", "它用的模数是 {modulus}")
        }
        Fault::Overflow { width: Width::I32 | Width::I64 } => {
            say!(lang, "the type is signed", "用的是有符号类型")
        }
        Fault::Overflow { width: Width::U32 | Width::U64 } => {
            say!(lang, "the type is unsigned", "用的是无符号类型")
        }
        Fault::MissingModulo { width: Some(width) } => {
            let bits = if matches!(width, Width::I32 | Width::U32) { 32 } else { 64 };
            say!(lang, "large counts then overflow {bits} bits", "数一大还会溢出 {bits} 位整数")
        }
        Fault::Float { bits } => {
            say!(lang, "it keeps {bits} bits", "有效数字只有 {bits} 个二进制位")
        }
        Fault::EdgeNotCut { row, column, obstacles_too, .. } => {
            let edge = match (row, column) {
                (true, true) => lang.pick("row and column", "第一行和第一列"),
                (true, false) => lang.pick("row", "第一行"),
                _ => lang.pick("column", "第一列"),
            };
            match obstacles_too {
                true => say!(
                    lang,
                    "it overlooks the obstacles of the first {edge} altogether",
                    "{edge}上的障碍被完全忽略了"
                ),
                false => say!(lang, "this affects the first {edge}", "出问题的是{edge}"),
            }
        }
        _ => return None,
    })
}

/// One sentence on what the subject does, or that a wrong answer is unexplained.
pub fn cause(finding: &Finding, lang: Lang) -> Option<String> {
    let Some(cause) = finding.cause else {
        return (finding.kind == Kind::WrongAnswer).then(|| {
            say!(
                lang,
                "Unexplained: no known fault predicts these answers.",
                "原因不明：已知的错误写法都解释不了这些输出。"
            )
        });
    };
    let behaviour = behaviour(cause, lang);
    let faults = finding.diagnosis.iter().flat_map(|diagnosis| &diagnosis.faults);
    let parts: Vec<String> = [say!(lang, "It {behaviour}", "{behaviour}")]
        .into_iter()
        .chain(faults.filter_map(|fault| detail(fault, lang)))
        .collect();
    Some(parts.join(lang.pick("; ", "；")) + lang.pick(".", "。"))
}

pub fn evidence(diagnosis: &Diagnosis, lang: Lang) -> String {
    let mut sentences = vec![support(diagnosis, lang)];
    if diagnosis.misses > 0 {
        let misses = lang.count(diagnosis.misses, "other failing board", "个出错的棋盘");
        sentences.push(say!(
            lang,
            "It does not explain {misses} on which it would show.",
            "另有 {misses}本该体现这个错误，输出却对不上。"
        ));
    }
    lang.join(&sentences)
}

fn support(diagnosis: &Diagnosis, lang: Lang) -> String {
    let failing = |english, chinese| lang.count(diagnosis.failing, english, chinese);
    match diagnosis.basis {
        Basis::Model => {
            let all = if diagnosis.misses == 0 {
                lang.pick("all ", "全部 ")
            } else {
                lang.pick("", " ")
            };
            let (failing, passing) = (grouped(diagnosis.failing), grouped(diagnosis.passing));
            say!(
                lang,
                "A model of this fault matches on {all}{failing} failing and {passing} passing boards.",
                "按这种错误写法模拟，在{all}{failing} 个出错的棋盘和 {passing} 个通过的棋盘上，结果都与程序的输出一致。"
            )
        }
        Basis::Output => {
            let boards = failing("board", "个棋盘");
            say!(
                lang,
                "Apart from this, the output is the right answer on {boards}.",
                "在 {boards}上，除了这一点，输出就是正确答案。"
            )
        }
        Basis::Checker => {
            let inputs = failing("input", "个输入");
            say!(
                lang,
                "A run-time check reports it on {inputs}.",
                "运行时检查在 {inputs}上报告了这个错误。"
            )
        }
        Basis::Replay => {
            let inputs = failing("failing input", "个出错的输入");
            say!(
                lang,
                "In {inputs}, every test passes when it is run alone.",
                "把 {inputs}拆开，每组数据单独运行都能通过。"
            )
        }
    }
}
