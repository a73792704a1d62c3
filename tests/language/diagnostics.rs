//! Each file in `mistakes/` gives one diagnostic for each mistake. `INSTA_UPDATE=always` renews them.

use ugb64::{MemoryFiles, Options};

use super::{compile_with_options, diagnostics_of};
use crate::support::{DEFAULT_LEVEL, case_name, root, sources_under, try_compile_file};

macro_rules! snapshots {
    ($($name:ident)*) => {$(
        #[test]
        fn $name() {
            let source = include_str!(concat!("mistakes/", stringify!($name), ".bas"));
            insta::assert_snapshot!(diagnostics_of(source));
        }
    )*};
}

snapshots! { blocks declarations extensions jumps_and_data procedures traps values }

#[test]
fn correct_programs_get_no_warnings() {
    for source in sources_under(&root().join("tests/bench/compute")) {
        let program = try_compile_file(&source, DEFAULT_LEVEL).unwrap();
        assert_eq!(program.warnings, "", "{}", case_name(&source));
    }
}

#[test]
fn a_name_whose_definition_failed_causes_no_more_errors() {
    let said =
        diagnostics_of("DIM grid(size)\ngrid(1) = 2\nx = \"a\" * 2\nPRINT x + grid(2), LEN(x)");
    assert_eq!(said.matches("error:").count(), 2, "{said}");
    assert!(!said.contains("warning:"), "{said}");
}

#[test]
fn ten_liners_load_no_files() {
    let mut options = Options::default();
    options.ten_liner = true;
    let files = MemoryFiles::default().with("level.csv", "1, 2");
    let compiled = compile_with_options("DIM a() = LOAD \"level.csv\" AS CSV", files, &options);
    assert!(
        compiled.diagnostics[0]
            .message
            .contains("do not allow loading")
    );
}

#[test]
fn a_program_for_other_computers_gets_a_warning() {
    assert_eq!(diagnostics_of("OPTION COMPILE ON ZX, C64"), "");
    assert!(diagnostics_of("OPTION COMPILE ON ZX").contains("not for the C64"));
}

#[test]
fn what_loses_part_of_a_value_gets_a_warning() {
    for (source, warning) in [
        (
            "FOR x = 0 TO 6 STEP 1.5: PRINT x: NEXT",
            "the step loses its fraction",
        ),
        (
            "DIM b AS BYTE, w AS WORD\nSWAP b, w",
            "a BYTE with a WORD may lose",
        ),
        (
            "DIM f AS FLOAT, n AS LONG\nSWAP f, n",
            "a FLOAT with a LONG may lose",
        ),
    ] {
        let said = diagnostics_of(source);
        assert!(said.contains(warning), "{source}: {said}");
    }
    let harmless = "DIM f AS FLOAT, w AS WORD, n\nSWAP w, n\nFOR x = 0 TO 6 STEP 2.0: PRINT x: NEXT\nFOR f = 0 TO 6 STEP 1.5: PRINT f: NEXT";
    assert_eq!(diagnostics_of(harmless), "");
}

#[test]
fn one_cause_gives_one_warning() {
    for statement in [
        "WRITING OR, NORMAL\n",
        "CONFIGURE GMC SET SLOT = 1\n",
        "PLOT 1, 1\n",
    ] {
        let said = diagnostics_of(&statement.repeat(3));
        assert_eq!(
            (said.matches("warning:").count(), said.contains("error:")),
            (1, false),
            "{said}"
        );
    }
}

#[test]
fn recursion_is_warned_of_only_if_it_needs_variables_of_its_own() {
    let warns = |body| {
        let source =
            format!("PROCEDURE f[n]\nIF n < 2 THEN RETURN n\n{body}\nEND PROC\nPRINT f[PEEK(2)]");
        crate::support::compile(&source)
            .warnings
            .matches("call of itself")
            .count()
    };
    assert_eq!(warns("RETURN f[n - 1] + f[n - 2]"), 1);
    assert_eq!(warns("k = n * 2: r = f[n - 1]: RETURN r + k"), 1);
    assert_eq!(warns("IF n > 9 THEN RETURN f[n - 1] + 1\nRETURN n"), 0);
}
