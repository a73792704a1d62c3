//! Multiplication, division, MOD and shifts in compiled BASIC, against Rust's.

use super::program::OUTPUT_REGISTER;
use super::reported;
use super::rules::Operator::{self, *};
use super::rules::{BYTE, DWORD, INTEGER, LONG, Operand, SIGNED_BYTE, TYPES, Type, WORD};
use crate::support::{LEVELS, Level, compile, compile_at, screen};

/// The right side of an operation: the variable `y`, or a literal.
type Operation = (Operator, Option<i64>);

const ON_VARIABLES: [Operation; 3] = [(Multiply, None), (Divide, None), (Modulo, None)];

/// Every value of a byte; for wider types those around powers of two, and random ones of each size.
fn values(ty: Type) -> Vec<i64> {
    if ty.bits == 8 {
        return ty.range().collect();
    }
    let mut rng = fastrand::Rng::with_seed(ty.bits.into());
    let powers = [1, 7, 8, 15, 16, 24, 31]
        .into_iter()
        .filter(|&bit| bit < ty.bits);
    let edges = powers
        .flat_map(|bit| [(1 << bit) - 1, 1 << bit, (1 << bit) + 1])
        .flat_map(|edge| [edge, -edge]);
    let random = (0..ty.bits).map(|bit| rng.i64(..) >> (62 - bit));
    edges
        .chain(random)
        .chain([0, 10, 100])
        .map(|value| ty.wrap(value))
        .collect()
}

/// A loop that sets `name` to each of the values, from a table so that nothing folds.
fn for_each(name: &str, ty: Type, values: &[i64]) -> String {
    let bytes = values
        .iter()
        .flat_map(|value| value.to_le_bytes().into_iter().take(ty.bits as usize / 8));
    let hex: String = bytes.map(|byte| format!("{byte:02x}")).collect();
    let (count, ty) = (values.len(), ty.name());
    format!(
        "DIM {name} AS {ty}\nDIM {name}s({count}) AS {ty} = #[{hex}]\n\
         FOR {name}i = 0 TO {count} - 1\n{name} = {name}s({name}i)\n"
    )
}

fn check(types: [Type; 2], ys: &[i64], operations: &[Operation], level: Level, prelude: &str) {
    let xs = values(types[0]);
    let left = Operand {
        ty: types[0],
        literal: None,
    };
    let right = |literal: Option<i64>| Operand {
        ty: literal.map_or(types[1], Type::of_literal),
        literal,
    };
    let mut source =
        prelude.to_owned() + &for_each("x", types[0], &xs) + &for_each("y", types[1], ys);
    let mut checked = Vec::new();
    for &(operator, literal) in operations {
        let Some(outcome) = operator.outcome(left, right(literal)) else {
            continue;
        };
        let text = format!(
            "x {} {}",
            operator.symbol(),
            literal.map_or("y".to_owned(), |literal| literal.to_string())
        );
        let (result, width) = (format!("r{}", checked.len()), outcome.ty.bits as usize / 8);
        source += &format!("{result} = ({})({text})\n", outcome.ty.name());
        for byte in 0..width {
            let shift = if byte == 0 {
                String::new()
            } else {
                format!(" \\ {}", 1 << (8 * byte))
            };
            source += &format!("POKE $D4{OUTPUT_REGISTER:02X}, {result}{shift}\n");
        }
        checked.push((operator, literal, text, width));
    }
    let output =
        reported(compile_at(&(source + "NEXT\nNEXT\nPOKE $D7FF, 1"), level).start()).unwrap();
    let mut output = output.as_slice();
    for (&x, &y) in xs.iter().flat_map(|x| ys.iter().map(move |y| (x, y))) {
        for (operator, literal, text, width) in &checked {
            let got = output.split_off(..*width).expect("a result for every pair");
            if let Some((_, wanted)) =
                operator.apply((left, x), (right(*literal), literal.unwrap_or(y)))
            {
                assert_eq!(
                    got,
                    &wanted.to_le_bytes()[..*width],
                    "{text} with x={x}, y={y} as {:?} at {level:?}",
                    types.map(Type::name)
                );
            }
        }
    }
}

#[test]
fn every_pair_of_bytes() {
    for ty in [BYTE, SIGNED_BYTE] {
        for level in LEVELS {
            check([ty, ty], &values(ty), &ON_VARIABLES, level, "");
        }
    }
}

/// An expression, and its right value.
type Idiom = (&'static str, fn(i64, i64) -> i64);

/// Works out each expression as a LONG, in a loop within a loop, for these values of `x` and `y`.
fn check_idioms(types: [Type; 2], ys: &[i64], idioms: &[Idiom]) {
    let xs = values(types[0]);
    let mut source = for_each("x", types[0], &xs) + &for_each("y", types[1], ys);
    for (text, _) in idioms {
        source += &format!("r& = {text}\n");
        for byte in ["r&", "r& \\ 256", "r& \\ 65536", "r& \\ 16777216"] {
            source += &format!("POKE $D4{OUTPUT_REGISTER:02X}, {byte}\n");
        }
    }
    let source = format!("DO\n{source}NEXT\nNEXT\nPOKE $D7FF, 1\nLOOP");
    for level in LEVELS {
        let output = reported(compile_at(&source, level).start()).unwrap();
        let mut results = output.chunks(4);
        for (&x, &y) in xs.iter().flat_map(|x| ys.iter().map(move |y| (x, y))) {
            for (text, right) in idioms {
                let wanted = &right(x, y).to_le_bytes()[..4];
                assert_eq!(
                    results.next(),
                    Some(wanted),
                    "{text} with x={x}, y={y} at {level:?}"
                );
            }
        }
    }
}

#[test]
fn products_and_distances_of_bytes() {
    let ys = [0, 1, 2, 100, 127, 128, 129, 200, 255];
    check_idioms(
        [SIGNED_BYTE, BYTE],
        &ys,
        &[
            ("x * y", |x, y| x * y),
            ("y * x", |x, y| x * y),
            ("x * x", |x, _| x * x),
            ("y * y", |_, y| y * y),
            ("x / 3", |x, _| x / 3),
            ("ABS((INTEGER)(BYTE)x - y)", |x, y| ((x & 255) - y).abs()),
        ],
    );
}

#[test]
fn signed_words_by_constants_and_bytes() {
    check_idioms(
        [INTEGER, BYTE],
        &[0, 1, 2, 7, 100, 128, 255],
        &[
            ("x / 3", |x, _| x / 3),
            ("x / 10", |x, _| x / 10),
            ("x / 127", |x, _| x / 127),
            ("(INTEGER)(x * y)", |x, y| INTEGER.wrap(x * y)),
            ("x MOD 2", |x, _| x.abs() % 2),
            ("x MOD 8", |x, _| x.abs() % 8),
            ("x MOD 8 = 0", |x, _| -i64::from(x % 8 == 0)),
            ("x MOD 8 = 1", |x, _| -i64::from(x.abs() % 8 == 1)),
        ],
    );
}

#[test]
fn rings_bits_and_truth_values() {
    check_idioms(
        [BYTE, SIGNED_BYTE],
        &[-128, -1, 0, 1, 127],
        &[
            ("(1 + x) MOD 200", |x, _| (x + 1) % 200),
            ("x MOD 129", |x, _| x % 129),
            ("(300 + x) MOD 300", |x, _| x),
            ("(WORD)(2 ^ x)", |x, _| if x < 16 { 1 << x } else { 0 }),
            ("(LONG)2 ^ x", |x, _| if x < 32 { 1 << x } else { 0 }),
            ("(INTEGER)x + (y = 1) - (y < 0)", |x, y| {
                x - i64::from(y == 1) + i64::from(y < 0)
            }),
            ("(x AND 15) = (y AND 15)", |x, y| {
                -i64::from(x & 15 == y & 15)
            }),
            ("(INTEGER)x - SGN(y)", |x, y| x - y.signum()),
            ("(x > 9 AND y < 1) OR x = 3", |x, y| {
                -i64::from(x > 9 && y < 1 || x == 3)
            }),
        ],
    );
}

#[test]
fn wide_and_mixed_variables() {
    let alike = [WORD, INTEGER, DWORD, LONG].map(|ty| [ty, ty]);
    let mixed = [
        [WORD, BYTE],
        [INTEGER, BYTE],
        [SIGNED_BYTE, WORD],
        [DWORD, WORD],
        [LONG, INTEGER],
        [LONG, BYTE],
    ];
    for types in alike.into_iter().chain(mixed) {
        for level in LEVELS {
            let ys = values(types[1]);
            let sample: Vec<_> = ys.iter().copied().step_by(1 + ys.len() / 128 * 2).collect();
            check(types, &sample, &ON_VARIABLES, level, "");
        }
    }
}

#[test]
fn constants_and_shifts() {
    let constants = [
        3, 5, 6, 7, 10, 12, 15, 24, 25, 40, 63, 100, 127, 129, 255, 257, 320, 1000, 10_000, 32_767,
        100_000,
    ];
    for ty in TYPES {
        let powers = (1..ty.bits.min(31)).map(|bit| Some(1 << bit));
        let shifts = powers
            .flat_map(|power| [ShiftLeft, ShiftRight, Modulo].map(|operator| (operator, power)));
        let others = constants
            .into_iter()
            .flat_map(|constant| ON_VARIABLES.map(|(operator, _)| (operator, Some(constant))));
        let operations: Vec<_> = shifts.chain(others).collect();
        for (operations, level) in operations
            .chunks(40)
            .flat_map(|chunk| LEVELS.map(|level| (chunk, level)))
        {
            check([ty, BYTE], &[0], operations, level, "");
        }
    }
}

#[test]
fn hot_division_by_every_small_constant() {
    for divisors in Vec::from_iter(2..=130).chunks(10) {
        let mut source =
            "DIM w AS WORD, b AS BYTE, q AS WORD, r AS WORD, wrong AS WORD\n".to_owned();
        for by in divisors {
            source += &format!(
                "FOR i = 0 TO 255\nb = i: w = w + 4099\nq = w / {by}: r = w MOD {by}\n\
                 IF r >= {by} OR q * {by} + r <> w OR q > {} THEN INC wrong\n\
                 q = b / {by}: r = b MOD {by}\nIF r >= {by} OR q * {by} + r <> b THEN INC wrong\nNEXT\n",
                65_535 / by
            );
        }
        let c64 = compile(&format!("{source}CLS: PRINT wrong")).run(400, "");
        assert_eq!(c64.text(), "0", "{divisors:?}");
    }
}

#[test]
fn hot_square_roots_change_at_each_square() {
    let source = "DIM w AS WORD, n AS WORD\nFOR n = 1 TO 255\nw = n * n\n\
                  IF SQR(w) <> n OR SQR(w - 1) <> n - 1 OR SQR(w + 2 * n) <> n THEN INC wrong\nNEXT\nCLS: PRINT wrong";
    assert_eq!(screen(source), "0");
}

#[test]
fn an_interrupt_that_calculates_disturbs_nothing() {
    let handler = "PROCEDURE busy
        n& = PEEKD(700) * 77 + PEEKW(702) / (PEEK(703) OR 1) + PEEK(700) * PEEK(701)
        POKED 700, n& + n& MOD 1001 + n& / 300
        EVERY ON
        END PROC
        EVERY 1 TICKS CALL busy
        EVERY ON\n";
    for ty in [WORD, LONG] {
        for level in LEVELS {
            check([ty, ty], &values(ty), &ON_VARIABLES, level, handler);
        }
    }
}
