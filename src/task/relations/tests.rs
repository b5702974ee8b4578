use super::*;

const MODULUS: i128 = 1_000_000_007;

/// The cause named for a program that prints `given(x)` where the answer is `right(x)`.
fn cause_of<R: ToString, G: ToString>(
    constants: &[i128],
    right: impl Fn(i128) -> R,
    given: impl Fn(i128) -> G,
) -> Option<&'static str> {
    let inputs = (0..40).chain((1..200).map(|step: i128| step.pow(4) + 7 * step));
    let texts = inputs.map(|x| (right(x).to_string(), given(x).to_string())).collect_vec();
    let (right, wrong): (Vec<_>, Vec<_>) = texts.iter().partition(|(right, given)| right == given);
    let outputs = Outputs {
        wrong: wrong.iter().map(|(expected, printed)| WrongOutput { expected, printed }).collect(),
        right: right.iter().map(|(answer, _)| answer.as_str()).collect(),
        constants,
    };
    assert!(!outputs.wrong.is_empty());
    outputs.relation().map(|relation| relation.cause.name())
}

#[test]
fn each_slip_in_arithmetic_is_named() {
    let square = |x: i128| x * x;
    let reduced = |x: i128| x * x % MODULUS;
    let negated = |x: i128| (-x).rem_euclid(MODULUS);
    for (cause, name) in [
        (cause_of(&[], square, |x| (x * x) as i32), "overflow-32"),
        (cause_of(&[], |x| x * x * x, |x| (x * x * x) as i64), "overflow-64"),
        (cause_of(&[], reduced, square), "missing-modulo"),
        (cause_of(&[], |x| x * x % 19_260_817, square), "missing-modulo"),
        (cause_of(&[], |x| x % 100_000, |x| x % 200_000), "missing-modulo"),
        (cause_of(&[], negated, |x| -x % MODULUS), "negative-modulo"),
        (cause_of(&[998_244_353], reduced, |x| x * x % 998_244_353), "wrong-modulus"),
        (cause_of(&[MODULUS], square, reduced), "wrong-modulus"),
        (cause_of(&[], square, |x| (x * x) as f64 as i128), "float-precision"),
        (cause_of(&[], square, |x| format!("{:.5e}", (x * x) as f64)), "float-precision"),
        (cause_of(&[], |x| (x + 2) / 3, |x| x / 3), "off-by-constant"),
    ] {
        assert_eq!(cause, Some(name));
    }
}

#[test]
fn each_slip_in_printing_is_named() {
    let two = |x: i128| format!("{x}\n{}", x + 1);
    for (cause, name) in [
        (cause_of(&[], |x| x % 2, |_| 1), "constant-output"),
        (cause_of(&[], |x| x, |x| format!("{}\n{x}", 2 * x)), "extra-output"),
        (cause_of(&[], two, |x| format!("{x}\nsum = 3\n{}", x + 1)), "extra-output"),
        (cause_of(&[], two, |x| x), "answers-missing"),
    ] {
        assert_eq!(cause, Some(name));
    }
}

#[test]
fn a_wrong_method_gets_no_cause() {
    let listed = |x: i128| if x % 2 == 0 { format!("{x}\n1") } else { x.to_string() };
    for cause in [
        cause_of(&[], |x| x * x, |x| x * (x + 1)),
        cause_of(&[], |x| x, |x| x.max(1)),
        cause_of(&[], |x| x % 2, |x| x % 3 % 2),
        cause_of(&[], |x| x * x, |x| (x * x).min(i32::MAX.into())),
        cause_of(&[MODULUS], |x| x * x % MODULUS, |x| x * x * x % MODULUS),
        cause_of(&[1_000_000_009], |x| x % MODULUS, |x| (x + x % 4 * 2) % MODULUS),
        cause_of(&[], |x| x, listed),
        cause_of(&[], |x| format!("{x}.5"), |x| format!("{x}.500")),
    ] {
        assert_eq!(cause, None);
    }
}
