//! RND and its relatives.

use crate::support::{compile, screen};

/// How often each of the values from 0 up comes in 4,000 draws.
fn counts(draw: &str, values: usize) -> Vec<u32> {
    let source = format!(
        "CLS: DIM seen({values} + 1): limit = PEEK(2) * 0 + {values}
        FOR i = 1 TO 4000: INC seen(MIN({draw}, {values})): NEXT
        FOR i = 0 TO {values}: PRINT seen(i): NEXT"
    );
    let shown = compile(&source).run(1000, "").text();
    let mut counts: Vec<u32> = shown
        .split_whitespace()
        .map(|count| count.parse().unwrap())
        .collect();
    assert_eq!(counts.pop(), Some(0), "{draw} reaches its limit");
    counts
}

#[test]
fn values_are_below_the_limit_and_equally_likely() {
    let draws = [
        ("RND(8)", 8),
        ("RND(6)", 6),
        ("RND(limit)", 5),
        ("RND(1000) / 100", 10),
        ("RND(100000) / 25000", 4),
        ("RND((LONG) limit)", 5),
        ("RND((LONG) limit * 300000000) / 300000000", 7),
        ("INT(RND(1) * 4)", 4),
        ("RANDOM BYTE / 64", 4),
        ("RND(3) * 3 + RND(3)", 9),
    ];
    for (draw, values) in draws {
        let (counts, fair) = (counts(draw, values), 4000 / values as u32);
        assert!(
            counts.iter().all(|count| count.abs_diff(fair) < fair / 5),
            "{draw}: {counts:?}"
        );
    }
}

#[test]
fn a_seed_repeats_its_numbers() {
    let shown = screen(
        "FOR pass = 0 TO 2: RANDOMIZE 7 + pass / 2
        FOR i = 1 TO 6: PRINT RND(100);\" \";: NEXT: PRINT: WAIT VBL
        NEXT",
    );
    let lines: Vec<_> = shown.lines().collect();
    assert_eq!(lines[0], lines[1]);
    assert_ne!(lines[1], lines[2]);
}

#[test]
fn without_a_seed_the_numbers_depend_on_when_a_key_is_pressed() {
    let program = compile("CLS: WAIT KEY: FOR i = 1 TO 6: PRINT RND(100): NEXT");
    assert_ne!(
        program.run(99, "20:SPACE").text(),
        program.run(99, "33:SPACE").text()
    );
}

#[test]
fn a_number_says_nothing_about_the_next() {
    for seed in ["RANDOMIZE 1", "RANDOMIZE TIMER", "NOP"] {
        let source = format!(
            "CLS: {seed}: DIM seen(16, 16) AS WORD
            FOR i = 1 TO 25600: INC seen(RND(256) / 16, RND(256) / 16): NEXT
            PRINT MIN(seen); \" \"; MAX(seen)"
        );
        let shown = compile(&source).run(500, "").text();
        let is_fair = |count: &str| (60..140).contains(&count.parse::<u32>().unwrap());
        assert!(shown.split(' ').all(is_fair), "{seed}: {shown}");
    }
}
