//! Builds with `--checked`.

use ugb64::{MemoryFiles, Options};

use super::compile_with_options;
use crate::support::{LEVELS, Machine, screen};

/// The screen's lines, joined by `|`; they must be the same at every level.
fn checked(source: &str, files: &MemoryFiles) -> String {
    let screens = LEVELS.map(|level| {
        let mut options = Options::default();
        (options.checked, options.optimisation) = (true, level);
        let compiled = compile_with_options(&format!("CLS: {source}"), files.clone(), &options);
        let mut c64 = Machine::new(compiled.output.expect("it should compile").prg()).unwrap();
        c64.run_frames(100).unwrap();
        let text = c64.text();
        text.lines()
            .filter(|line| !line.is_empty())
            .collect::<Vec<_>>()
            .join("|")
    });
    assert!(
        screens.iter().all(|screen| *screen == screens[0]),
        "{screens:?}"
    );
    screens[0].clone()
}

#[test]
fn each_fault_stops_the_program_at_its_line() {
    let cases = [
        (
            "DIM a(3)\nFOR i = 0 TO 3\na(i) = i: PRINT i;\nNEXT",
            "012|Error in line 3:|index out of range: a(3)",
        ),
        (
            "DIM a(3, 3)\nx = -1\nPRINT a(1, x)",
            "Error in line 3:|index out of range: a(?, -1)",
        ),
        (
            "PARALLEL PROCEDURE p: DO: LOOP: END PROC\nFOR i = 1 TO 17\nSPAWN p\nIF i > 15 THEN PRINT i\nNEXT",
            "16|Error in line 3:|too many tasks",
        ),
        (
            "FOR i = 1 TO 9\ns = SPRITE(NEW IMAGE(24, 21))\nIF i > 7 THEN PRINT i\nNEXT",
            "8|Error in line 2:|too many sprites",
        ),
        (
            "FOR i = 1 TO 33\ns = MSPRITE(NEW IMAGE(24, 21))\nIF i > 31 THEN PRINT i\nNEXT",
            "32|Error in line 2:|too many sprites",
        ),
        (
            "PARALLEL PROCEDURE p\ns: GOSUB s\nEND PROC\nSPAWN p",
            "Error in line 2:|too many nested calls in a task",
        ),
        ("n = 0\nPRINT 5 / n", "Error in line 2:|division by zero"),
        (
            "DATA 7\nREAD n: PRINT n\nREAD n",
            "7|Error in line 3:|READ past the end of the DATA",
        ),
        (
            "GOSUB s\ns:\nPRINT 1\nRETURN",
            "1|1|Error in line 4:|RETURN without GOSUB",
        ),
        (
            "s:\nGOSUB s\nRETURN",
            "Error in line 2:|too many nested calls",
        ),
        (
            "PROC p\nCALL p\nEND PROC\nCALL p",
            "Error in line 2:|too many nested calls",
        ),
        (
            "RECURSIVE PROCEDURE p[n]\np[n + 1]\nPRINT n\nEND PROC\np[0]",
            "Error in line 2:|too many nested calls",
        ),
        (
            "RECURSIVE PROCEDURE p[n]\nIF n = 0 THEN RETURN 0\nEND PROC[p[n - 1] + n]\nPRINT p[45]",
            "1035",
        ),
    ];
    for (source, expected) in cases {
        assert_eq!(
            checked(source, &MemoryFiles::default()),
            expected,
            "{source}"
        );
    }
}

#[test]
fn a_fault_in_an_include_names_the_file() {
    let files = MemoryFiles::default().with("part.bas", "n = 0\nn = 1 / n");
    assert_eq!(
        checked("INCLUDE \"part.bas\"", &files),
        "Error in line 2 of part.bas:|division by zero"
    );
}

#[test]
fn assembly_may_call_a_subroutine() {
    let source = "ASM JSR inner\nPRINT 2\nEND\ninner: PRINT 1: RETURN";
    assert_eq!(checked(source, &MemoryFiles::default()), "1|2");
}

#[test]
fn what_is_allowed_does_not_stop() {
    let source = "EVERY 2 TICKS GOSUB tick: EVERY ON
        FOR i = 1 TO 200: GOSUB leave
        back:
        NEXT
        REPEAT: UNTIL ticked
        PRINT 7 MOD (i - 201): HALT
        leave: POP: GOTO back
        tick: ticked = 1: RETURN";
    assert_eq!(checked(source, &MemoryFiles::default()), "7");
}

#[test]
fn an_option_checks_indices_in_any_build() {
    let shown = screen("OPTION ARRAY CHECK\nDIM a(2): i = 2\nPRINT a(i)");
    assert!(shown.contains("index out of range"), "{shown}");
}
