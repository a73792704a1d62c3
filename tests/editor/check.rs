//! `ugb64 check`, as a user or a script runs it.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

/// The exit status, standard output and standard error.
fn check(source: &str, options: &[&str]) -> (Option<i32>, String, String) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("game.bas"), source).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_ugb64"));
    let output = command
        .current_dir(&folder)
        .args(["check", "game.bas"])
        .args(options)
        .output()
        .unwrap();
    assert_eq!(
        fs::read_dir(&folder).unwrap().count(),
        1,
        "no file is written"
    );
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code(), out, err)
}

#[test]
fn a_correct_program_is_passed_in_silence() {
    assert_eq!(
        check("PRINT 1", &[]),
        (Some(0), String::new(), String::new())
    );
    assert_eq!(
        check("PRINT 1", &["--json"]),
        (Some(0), "[]\n".into(), String::new())
    );
}

#[test]
fn errors_fail_and_warnings_do_not() {
    let (status, _, said) = check("PRNT 1\nGOTO nowhere", &[]);
    assert_eq!(status, Some(1));
    assert!(
        said.contains("game.bas:1:1") && said.contains("game.bas:2:6"),
        "{said}"
    );
    let (status, _, said) = check("PRINT never", &[]);
    assert!(status == Some(0) && said.starts_with("warning:"), "{said}");
}

#[test]
fn json_gives_places_in_characters() {
    let (status, out, err) = check("CLS\nPRINT \"£\"; (1", &["--json"]);
    assert_eq!((status, err.as_str()), (Some(1), ""));
    let mut list: Value = serde_json::from_str(&out).unwrap();
    assert!(
        list[0]["rendered"]
            .take()
            .as_str()
            .unwrap()
            .contains("game.bas:2:14")
    );
    let place = |column, end| json!({"file": "game.bas", "line": 2, "column": column, "end_line": 2, "end_column": end});
    let expected = json!([{
        "severity": "error",
        "message": "expected `)`, but the statement ends",
        "location": place(14, 14),
        "labels": [{"location": place(12, 13), "message": "this bracket is never closed"}],
        "notes": [],
        "rendered": null,
    }]);
    assert_eq!(list, expected);
}

#[test]
fn portable_names_each_use_of_an_extension() {
    let source = "CLS\nCLS CONSOLE\nDEFINE KEYBOARD DELAY 5\nDEFINE KEYBOARD LATENCY 5";
    assert_eq!(check(source, &[]), (Some(0), String::new(), String::new()));
    assert_eq!(check("CLS", &["--portable"]).0, Some(0));
    let (status, _, said) = check(source, &["--portable"]);
    assert_eq!((status, said.matches("error:").count()), (Some(1), 2));
    for part in [
        "CLS CONSOLE is an extension",
        "game.bas:2:1",
        "game.bas:4:1",
    ] {
        assert!(said.contains(part), "{said}");
    }
}
