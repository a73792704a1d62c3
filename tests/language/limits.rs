//! Programs that are very large, or that try to be.

use super::diagnostics_of;
use crate::support::screen;

#[test]
fn a_short_source_cannot_expand_without_bound() {
    let lines: String = (1..=2000).map(|line| format!("{line} CGOTO 1\n")).collect();
    let said = diagnostics_of(&lines);
    assert_eq!(said.matches("error:").count(), 1, "{said}");
    assert!(said.contains("many times too large"), "{said}");
}

#[test]
fn sizes_that_overflow_are_refused() {
    let said = diagnostics_of("DIM a(65535, 65535, 65535, 65535, 65535) AS LONG");
    assert!(said.contains("the array `a` is too large"), "{said}");
}

#[test]
fn the_deepest_expressions_and_blocks_compile() {
    let nested = format!(
        "x = PEEK(2)\nPRINT {}x{}",
        "ABS(1 - ".repeat(60),
        ")".repeat(60)
    );
    let loops: String = (0..99)
        .map(|depth| format!("FOR i{depth} = 1 TO PEEK(2)\n"))
        .collect();
    assert_eq!(diagnostics_of(&nested), "");
    assert_eq!(diagnostics_of(&(loops + &"NEXT\n".repeat(99))), "");
}

#[test]
fn code_that_could_never_fit_is_refused_before_it_is_optimised() {
    let body = "POKE 2, 3\n".repeat(40_000);
    let procedure = format!("PROCEDURE long\n{body}END PROC\nCLS\n");
    assert_eq!(diagnostics_of(&procedure), "", "it is never called");
    let said = diagnostics_of(&(procedure + "long[]"));
    assert!(
        said.contains("too large") && said.contains("40000 operations: long"),
        "{said}"
    );
}

#[test]
fn more_variables_than_the_optimiser_follows_keep_their_values() {
    let sums: String = (1..=1200)
        .map(|n| format!("v{n}# = v{n}# + v{}# + 1\n", n - 1))
        .collect();
    let source = format!("v0# = PEEK($D020) AND 0\nFOR pass = 1 TO 2\n{sums}NEXT\nPRINT v1200#");
    let mut values = [0_u8; 1201];
    for n in (1..=1200).chain(1..=1200) {
        values[n] = values[n].wrapping_add(values[n - 1]).wrapping_add(1);
    }
    assert_eq!(screen(&source), values[1200].to_string());
}

#[test]
fn code_whose_least_size_is_above_the_memory_is_refused_before_it_is_generated() {
    let said = diagnostics_of(&"POKE 2, 3\n".repeat(33_000));
    assert!(said.contains("takes at least 66000 bytes"), "{said}");
}

#[test]
fn code_that_only_looks_too_large_is_compiled_for_speed() {
    let sums = "wide& = wide& + PEEK(2) + PEEK(3)\n".repeat(1100);
    assert_eq!(diagnostics_of(&(sums + "POKE 2, wide&")), "");
}

#[test]
fn backward_jumps_may_nest_deeper_than_loops_are_followed() {
    let link = |n: usize| format!("l{n}: INC steps: IF down THEN GOTO l{}\n", n - 1);
    let chain: String = (1..=200).map(link).collect();
    let source = format!(
        "DIM down AS BYTE\nl0: down = PEEK(2) AND 0\n{chain}INC turns\n\
         IF turns < 3 THEN: down = 1: GOTO l200: ENDIF\nPRINT steps"
    );
    assert_eq!(screen(&source), (200 + 2 * 400).to_string());
}

#[test]
fn hundreds_of_arrays_keep_their_elements_apart() {
    let arrays: String = (0..=520)
        .map(|n| format!("DIM a{n}(2) AS BYTE\n"))
        .collect();
    let step = |n: usize| format!("a{n}(i) = a{}(j) + 1: a{n}(j) = a{n}(i) + a{n}(j)\n", n - 1);
    let steps: String = (1..=520).map(step).collect();
    let source =
        format!("{arrays}POKEW 700, 0: i# = PEEK(700): j# = PEEK(701)\n{steps}PRINT a520(0)");
    let last = (0..520).fold(0_u8, |value, _| value.wrapping_add(1).wrapping_mul(2));
    assert_eq!(screen(&source), last.to_string());
}
