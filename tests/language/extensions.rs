//! What the core language has beyond ugBASIC. `conformance/extensions` has what it computes.

use ugb64::{MemoryFiles, Options};

use super::{compile_with_options, diagnostics_of};
use crate::support::screen;

/// The line and the subject of each complaint.
fn not_portable(source: &str) -> Vec<String> {
    let mut options = Options::default();
    options.portable = true;
    let compiled = compile_with_options(source, MemoryFiles::default(), &options);
    let described = compiled.diagnostics.iter().map(|found| {
        let line = compiled.sources.line_number(found.span.unwrap());
        format!(
            "{line} {}",
            found.message.split(" is an extension").next().unwrap()
        )
    });
    described.collect()
}

fn prg(source: &str) -> Vec<u8> {
    let compiled = compile_with_options(source, MemoryFiles::default(), &Options::default());
    compiled.output.unwrap().prg().to_vec()
}

#[test]
fn each_use_is_named_once() {
    let source = "DIM t() = #{i FOR i = 0 TO 9}
        FOR i = 1 TO f[2]: CONTINUE: NEXT
        SELECT CASE i
        CASE 1, 2
        CASE 3 TO 5
        CASE 6
        ENDSELECT
        RECURSIVE PROCEDURE f[n]
        IF n THEN RETURN f[n - 1]
        END PROC[0]
        PRINT f[1]";
    let expected = [
        "1 FOR in a list of values",
        "2 using a procedure above its definition",
        "2 CONTINUE",
        "4 CASE with several values",
        "5 CASE with a range",
        "8 RECURSIVE PROCEDURE",
    ];
    assert_eq!(not_portable(source), expected);
}

#[test]
fn parts_of_a_game_are_extensions() {
    let source = "STORAGE \"game\"
        FILE \"main.bas\" AS \"again\"
        END STORAGE
        COMMON score";
    assert_eq!(
        not_portable(source),
        ["2 compiling a part of the game with FILE", "4 COMMON"]
    );
}

#[test]
fn a_table_costs_what_its_list_does() {
    let program = |values| {
        prg(&format!(
            "DEGREE: DIM t() = #{{{values}}}: POKE 2, t(PEEK(2))"
        ))
    };
    assert_eq!(
        program("10 * SIN(a) FOR a = 0 TO 90 STEP 30"),
        program("0, 5, 9, 10")
    );
}

#[test]
fn a_procedure_costs_the_same_below_its_calls() {
    let calls = "POKE 2, f[PEEK(2)]: POKE 3, f[PEEK(3)]";
    let procedure = "PROCEDURE f[n]: POKE 4, n: END PROC[n + 3]";
    let size = |first, second| prg(&format!("{first}\n{second}")).len();
    assert_eq!(size(calls, procedure), size(procedure, calls));
}

#[test]
fn a_result_passes_up_a_chain_of_procedures_of_bounded_length() {
    let chain = |length: usize| {
        let links = (0..length).map(|n| format!("FUNCTION f{n}[] = f{}[]\n", n + 1));
        format!(
            "PRINT f0[]\n{}FUNCTION f{length}[] = \"end\"",
            String::from_iter(links)
        )
    };
    assert_eq!(screen(&chain(30)), "end");
    assert!(diagnostics_of(&chain(40)).contains("cannot be worked out"));
}

#[test]
fn tables_are_bounded() {
    for (indices, error) in [
        ("FOR i = 0 TO 2000000000".into(), "65535 values"),
        (
            "FOR i = 0 TO 2000000000 FOR j = 1000000000 TO -1000000000".into(),
            "take too long",
        ),
        ("FOR i = 0 TO 0 ".repeat(17), "16 indices"),
    ] {
        let said = diagnostics_of(&format!("DIM t() = #{{0 {indices}}}"));
        assert!(said.contains(error), "{said}");
    }
}
