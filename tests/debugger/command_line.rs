//! `ugb64 run --headless` as a debugger, and the exit status of a checked build.

use crate::support::project::Project;
use crate::support::root;

/// The frame depends on how long start-up takes.
fn without_frames(output: &str) -> String {
    let line = |line: &str| match line.split_once(", frame ") {
        Some((place, rest)) => format!("{place}{}\n", rest.trim_start_matches(char::is_numeric)),
        None => format!("{line}\n"),
    };
    output.lines().map(line).collect()
}

#[test]
fn the_manuals_commands_print_what_it_shows() {
    let mut commands = 0;
    for page in ["tutorial.md", "debugging.md"] {
        let page = std::fs::read_to_string(root().join("docs").join(page)).unwrap();
        let mut source = "";
        for block in page.split("```").skip(1).step_by(2) {
            source = block.strip_prefix("basic\n").unwrap_or(source);
            for run in block.split("$ ugb64 ").skip(1) {
                let (arguments, wanted) = run.split_once('\n').unwrap();
                let project = Project::new("");
                project.write(arguments.rsplit(' ').next().unwrap(), source);
                assert_eq!(
                    without_frames(&project.ugb64(arguments).output),
                    without_frames(wanted)
                );
                commands += 1;
            }
        }
    }
    assert!(commands >= 3);
}

#[test]
fn a_breakpoint_in_an_included_file_sets_and_steps() {
    let project = Project::new("lives = 3\nINCLUDE \"part.bas\"\nPRINT lives");
    project.write("part.bas", "\nDEC lives");
    let said = project
        .ugb64("run --headless --break part.bas:1 --set lives=9 --step 1 --show lives game.bas");
    let wanted = "part.bas:2: lives = 3\ngame.bas:3: lives = 8\nat the end: lives = 8\n8\n";
    assert_eq!(without_frames(&said.succeeded().output), wanted);
}

#[test]
fn mistakes_in_the_options_are_named() {
    let project = Project::new("x = 1\nPRINT x");
    project.ugb64("game.bas").succeeded();
    for (options, why) in [
        ("--break 9 game.bas", "no statement"),
        ("--break other.bas:1 game.bas", "no such file"),
        ("--break game.bas game.bas", "number of a line"),
        ("--show y game.bas", "no variable `y`"),
        ("--watch x+1 game.bas", "needs a variable"),
        ("--break 2 --set x=70000 game.bas", "cannot be set to 70000"),
        ("--show x game.prg", "needs a BASIC source"),
    ] {
        let said = project.ugb64(&format!("run --headless {options}"));
        assert!(
            said.status == Some(1) && said.errors.contains(why),
            "{options}: {}",
            said.errors
        );
    }
}

#[test]
fn a_checked_stop_fails_the_run_whatever_the_medium_or_the_screen() {
    let project =
        Project::new("BITMAP ENABLE\nDIM foes(4) AS BYTE\nFOR i = 0 TO 9: foes(i) = i: NEXT");
    project
        .ugb64("--checked --crunch -o game.crt game.bas")
        .succeeded();
    for options in ["--checked game.bas", "game.crt"] {
        let said = project.ugb64(&format!("run --headless {options}"));
        assert_eq!(said.status, Some(1));
        assert_eq!(
            said.errors,
            "Error in line 3: index out of range: foes(4)\n"
        );
    }
    project.ugb64("run --headless game.bas").succeeded();
}

#[test]
fn an_option_stops_an_assignment_that_loses_bits() {
    let start = "DIM b AS BYTE, w AS WORD, f AS FLOAT: b = 200: w = 65530: f = 256.5: n = 300\n";
    for (statement, lost) in [
        ("b = n", Some("b = 300")),
        ("b = b + 56", Some("b = 256")),
        ("b = (b - 100) * 3", Some("b = 300")),
        ("b = b - 201", Some("b = -1")),
        ("b = f", Some("b = 256")),
        ("ADD w, 25", Some("w = 65555")),
        ("b = 0: DEC b", Some("b = -1")),
        ("n = w", Some("n = 65530")),
        ("b = b - 1: b = b + 56", None),
        (
            "b = (BYTE) n: b = n AND 255: b = n > 1: b = RND(n - 100)",
            None,
        ),
        ("ADD b, 100, 0 TO 255", None),
    ] {
        let project = Project::new(&format!("{start}{statement}"));
        project
            .ugb64("run --headless --checked game.bas")
            .succeeded();
        let said = project.ugb64("run --headless --check-overflow game.bas");
        let found = said
            .errors
            .lines()
            .find_map(|it| it.strip_prefix("Error in line 2: bits lost: "));
        assert_eq!(
            (found, said.status),
            (lost, Some(lost.is_some().into())),
            "{statement}"
        );
    }
}

#[test]
fn nothing_is_shown_of_a_program_that_has_chained_to_another() {
    let project = Project::new(
        "STORAGE \"d\"\nFILE \"two.bas\" AS \"two\"\nEND STORAGE\nx = 1\nCHAIN \"two\"",
    );
    project.write("two.bas", "y = 2: PRINT y");
    let output = project
        .ugb64("run --headless --show x game.bas")
        .succeeded()
        .output;
    assert!(
        output.ends_with(": another program takes over, which is not debugged\n2\n"),
        "{output}"
    );
    assert!(!output.contains("x ="), "{output}");
}

#[test]
fn a_breakpoint_is_in_each_copy_of_a_file_and_may_be_where_nothing_runs() {
    let project = Project::new("INCLUDE \"part.bas\"\nINCLUDE \"part.bas\"\nEND\nPRINT x");
    project.write("Part.bas", "INC x");
    let said = project
        .ugb64("run --headless --break part.bas:1 --break 4 --show x game.bas")
        .succeeded();
    assert_eq!(
        without_frames(&said.output),
        "Part.bas:1: x = 0\nPart.bas:1: x = 1\nat the end: x = 2\n\n"
    );
    assert!(
        said.errors.contains("warning: game.bas:4 can never run"),
        "{}",
        said.errors
    );
}
