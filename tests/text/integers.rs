use fastrand::Rng;

use super::Calculator;
use crate::support::screen;

/// Of any length in bits, and often beside a power of ten.
fn any_dword(rng: &mut Rng) -> u32 {
    match rng.u8(..4) {
        0 => (10u32.pow(rng.u32(..10)) + rng.u32(..3) - 1)
            .wrapping_mul([1, u32::MAX][rng.usize(..2)]),
        1 => 1 << rng.u32(..32),
        _ => rng.u32(..) >> rng.u32(..32),
    }
}

#[test]
fn every_width_is_written_and_read_back() {
    type Model = fn(u32) -> i64;
    let types: [(&str, Model); 6] = [
        ("BYTE", |n| (n as u8).into()),
        ("SIGNED BYTE", |n| (n as i8).into()),
        ("WORD", |n| (n as u16).into()),
        ("INTEGER", |n| (n as i16).into()),
        ("DWORD", i64::from),
        ("LONG", |n| (n as i32).into()),
    ];
    let mut rng = Rng::with_seed(1);
    for (name, model) in types {
        let body = "n = PEEKD(io): HOME: PRINT n;\" \";VAL(STR$(n));\";\"";
        let mut calculator = Calculator::new(&format!("DIM n AS {name}"), body);
        for n in (0..256).chain((0..1000).map(|_| any_dword(&mut rng))) {
            let expected = format!("{} {}", model(n), model(n) as i16);
            assert_eq!(calculator.run(&n.to_le_bytes()).shown(), expected, "{name}");
        }
    }
}

#[test]
fn square_roots_round_down() {
    let mut narrow = Calculator::new("", "POKED io, SQR(PEEKW(io))");
    for n in (0..=255u16).flat_map(|root| [root * root, root * root + root, root * root + 2 * root])
    {
        assert_eq!(
            narrow.run(&n.to_le_bytes()).result(),
            u32::from(n.isqrt()),
            "{n}"
        );
    }
    let mut wide = Calculator::new("", "POKED io, SQR(PEEKD(io))");
    let mut rng = Rng::with_seed(2);
    for n in (0..3000).map(|_| any_dword(&mut rng)) {
        assert_eq!(wide.run(&n.to_le_bytes()).result(), n.isqrt(), "{n}");
    }
}

#[test]
fn number_agrees_with_128_bit_integers() {
    let declarations = "DEFINE NUMBER BYTES 16\nDIM a AS NUMBER, b AS NUMBER";
    let body = "FOR i = 0 TO 15\nPOKE VARPTR(a) + i, PEEK(io + i)\nPOKE VARPTR(b) + i, PEEK(io + 16 + i)\nNEXT\n\
                HOME: PRINT a + b;\" \";a - b;\" \";a * b;\" \";a / b;\" \";a MOD b;\" \";\n\
                PRINT a < b;\" \";a = a + 0;\" \";-a + 70000;\";\"";
    let mut calculator = Calculator::new(declarations, body);
    let mut rng = Rng::with_seed(3);
    for _ in 0..30 {
        let [a, b] = [0, 1].map(|bit| rng.i128(..) >> rng.u32(1..128) | bit);
        let results = [
            a + b,
            a - b,
            a.wrapping_mul(b),
            a / b,
            a.abs() % b.abs(),
            -i128::from(a < b),
            -1,
            70000 - a,
        ];
        let operands = [a.to_le_bytes(), b.to_le_bytes()].concat();
        let expected = results.map(|result| result.to_string()).join(" ");
        assert_eq!(calculator.run(&operands).shown(), expected, "{a}, {b}");
    }
}

#[test]
fn a_number_meets_narrower_values_with_their_own_sign() {
    let source = "CLS: DIM small AS NUMBER, top AS DWORD, less AS LONG
        small = -5: top = 4000000000: less = -7
        PRINT small < top;\" \";small > less;\" \";small + less
        DEFINE NUMBER BYTES 9
        DIM big AS NUMBER: big = 3
        PRINT big + top;\" \";less - big;\" \";big + small;\" \";small < big";
    assert_eq!(screen(source), "-1 -1 -12\n4000000003 -10 -2 -1");
}
