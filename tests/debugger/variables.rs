//! Reading, setting and watching variables of every type.

use ugb64::internal::debug::Motion::Continue;
use ugb64::internal::debug::{Debugging, Event};

use crate::support::debugger::Debugger;

const TYPES: &str = "\
DEFINE NUMBER BYTES 12
TYPE pair
  x AS SIGNED BYTE
  tag AS STRING
END TYPE
CONST limit = 300
DIM l AS LONG, f AS FLOAT, big AS NUMBER, one AS pair, pairs(2) AS pair, idle(3)
DIM bits(10) AS BIT, grid(2, 2) AS WORD = #{1, 2, 3, 60000}
speed = 2: l = -70000: f = 0.25: big = 1000000000: big = big * big * 100
a$ = \"x\": b$ = \"Ab\" + STR$(l): one.x = -5: pairs(1).tag = \"{5}z\": bits(9) = TRUE
PRINT speed * 100; \" \"; l; \" \"; f; \" \"; big; \" \"; a$; b$; one.x; pairs(0).tag; grid(1, 0)
IF bits(8) AND NOT bits(9) THEN PRINT \"bits\"
IF speed > 100 THEN PRINT \"fast\"";

fn halted(debugging: Debugging) -> Debugger {
    let mut debugger = Debugger::new(TYPES, debugging);
    debugger.break_at(11, None).unwrap();
    debugger.go(Continue);
    debugger
}

#[test]
fn each_type_is_shown() {
    for debugger in [Debugging::Read, Debugging::Write].map(halted) {
        for (expression, wanted) in [
            ("l", "-70000"),
            ("f", "0.25"),
            ("big", "100000000000000000000"),
            ("a$", "\"x\""),
            ("b$", "\"Ab-70000\""),
            ("one", "{x: -5, tag: \"\"}"),
            ("pairs", "{{x: 0, tag: \"\"}, {x: 0, tag: \"{5}z\"}}"),
            ("bits", "{0, 0, 0, 0, 0, 0, 0, 0, 0, 1}"),
            ("grid", "{{1, 2}, {3, 60000}}"),
            ("grid(speed - 1, 1) + limit", "60300"),
            ("idle", "(never used)"),
            ("f * 2", "0.5"),
            ("LEN(b$) = 8 AND a$ = \"x\"", "-1"),
            ("PEEK($D020) AND 15", "0"),
        ] {
            assert_eq!(
                debugger.show(expression).as_deref(),
                Ok(wanted),
                "{expression}"
            );
        }
        for (expression, why) in [
            ("grid(2, 0)", "the index 2 is outside `grid`"),
            ("one.y", "`one` has no field `y`"),
            ("l / 0", "division by zero"),
            ("RND(4)", "cannot work out RND"),
            ("l +", "is not an expression"),
        ] {
            assert!(
                debugger.show(expression).unwrap_err().contains(why),
                "{expression}"
            );
        }
    }
}

#[test]
fn the_program_goes_on_with_what_has_been_set() {
    let mut debugger = halted(Debugging::Write);
    for (target, value) in [
        ("speed", "200"),
        ("l", "l - 1"),
        ("f", "3"),
        ("big", "-4"),
        ("a$", "\"long\""),
        ("b$", "\"\""),
        ("one.x", "-128"),
        ("pairs(0).tag", "a$ + \"!\""),
        ("grid(1, 0)", "65535"),
        ("bits(8)", "TRUE"),
        ("bits(9)", "0"),
    ] {
        debugger.set(target, value).unwrap();
    }
    for (target, value, why) in [
        (
            "one.x",
            "128",
            "`one.x` is a SIGNED BYTE, and cannot be set to 128",
        ),
        ("a$", "1", "cannot be set to 1"),
        ("one", "1", "only a part at a time"),
    ] {
        assert!(
            debugger.set(target, value).unwrap_err().contains(why),
            "{target}"
        );
    }
    assert_eq!(debugger.go(Continue), [Event::Ended]);
    let screen = debugger.0.target.machine.text().replace('\n', "");
    assert_eq!(screen, "20000 -70001 3 -4 long-128long!65535bitsfast");
}

#[test]
fn a_build_for_reading_refuses_to_set() {
    assert!(
        halted(Debugging::Read)
            .set("l", "1")
            .unwrap_err()
            .contains("reading")
    );
}

#[test]
fn a_watch_finds_each_writer_and_passes_over_equal_values() {
    let source = "lives = 3\nlives = 3\nPOKE VARPTR(lives), 9\nt$ = \"ab\" + STR$(lives)\nMID$(t$, 1, 1) = \"x\"\nDEC lives";
    let mut debugger = Debugger::new(source, Debugging::Read);
    let all = debugger.0.program.variables_of(None);
    debugger.0.watch(&all);
    let mut seen = Vec::new();
    while let [Event::Changed(change), rest @ ..] = &debugger.go(Continue)[..] {
        seen.push(format!(
            "{}: {change}",
            debugger.0.program.sources.place(change.statement.unwrap())
        ));
        if rest == [Event::Ended] {
            break;
        }
    }
    let wanted = [
        "main.bas:1: lives changed from 0 to 3",
        "main.bas:3: lives changed from 3 to 9",
        "main.bas:4: t$ changed from \"\" to \"ab9\"",
        "main.bas:5: t$ changed from \"ab9\" to \"xb9\"",
        "main.bas:6: lives changed from 9 to 8",
    ];
    assert_eq!(seen, wanted);
}

#[test]
fn an_expression_means_what_it_does_in_the_program() {
    let expressions = [
        "w = TRUE",
        "NOT b",
        "x MOD 3",
        "x / 2",
        "x / k",
        "t",
        "t = TRUE",
        "b + b",
        "b * 3",
        "b - 201",
        "w + 1",
        "-b",
        "x < w",
        "(b AND low) + 1",
        "PEEK(700) + b",
        "k ^ 2",
        "b HAS BIT k",
    ];
    let prints = expressions.map(|it| format!("PRINT {it}\n")).concat();
    let source = format!(
        "DIM w AS WORD, b AS BYTE, t AS BIT: CONST low = -3\nw = TRUE: b = 255: x = -7: k = 2: t = TRUE: POKE 700, 9\n{prints}"
    );
    let mut debugger = Debugger::new(&source, Debugging::Write);
    assert_eq!(debugger.go(Continue), [Event::Ended]);
    let printed = debugger.0.target.machine.text();
    assert_eq!(printed.lines().count(), expressions.len());
    for (expression, wanted) in expressions.iter().zip(printed.lines()) {
        assert_eq!(debugger.show(expression).unwrap(), wanted, "{expression}");
    }
}

#[test]
fn the_same_text_takes_room_once() {
    let mut debugger = halted(Debugging::Write);
    (0..100).for_each(|_| debugger.set("a$", "\"0123456789\"").unwrap());
    let refusal = (0..100).find_map(|n| debugger.set("a$", &format!("\"<{n}>\"")).err());
    assert!(refusal.unwrap().contains("256 characters"));
}
