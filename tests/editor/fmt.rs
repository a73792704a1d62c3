//! `ugb64 fmt`, as a user or a script runs it.

use std::fs;
use std::process::{Command, Stdio};

use crate::support::project::Project;

const CRUNCHED: &str = "1Fot=1To4:?t:Nx\r\n2ERROR\"end\"\r\n";
const READABLE: &str = "1 FOR t = 1 TO 4: PRINT t: NEXT\r\n2 ERROR \"end\"\r\n";

#[test]
fn a_file_is_formatted_in_place_and_builds_the_same() {
    let project = Project::new(CRUNCHED);
    project
        .ugb64("--checked -o before.prg game.bas")
        .succeeded();
    let said = project.ugb64("fmt game.bas").succeeded();
    assert_eq!(said.output + &said.errors, "");
    assert_eq!(project.text("game.bas"), READABLE);
    project.ugb64("--checked -o after.prg game.bas").succeeded();
    assert_eq!(project.read("before.prg"), project.read("after.prg"));
    project.ugb64("fmt --split game.bas").succeeded();
    assert!(
        project
            .text("game.bas")
            .starts_with("1 FOR t = 1 TO 4\r\n    PRINT t\r\n")
    );
}

#[test]
fn check_names_the_files_of_a_folder_and_changes_none() {
    let project = Project::new(READABLE);
    for folder in ["parts", ".hidden"] {
        fs::create_dir(project.path(folder)).unwrap();
        project.write(&format!("{folder}/OLD.BAS"), CRUNCHED);
    }
    project.write("notes.txt", CRUNCHED);
    let said = project.ugb64("fmt --check .");
    assert_eq!(
        (said.status, said.output.replace('\\', "/").as_str()),
        (Some(1), "./parts/OLD.BAS\n")
    );
    assert_eq!(project.text("parts/OLD.BAS"), CRUNCHED);
    project.ugb64("fmt .").succeeded();
    project.ugb64("fmt --check .").succeeded();
    assert_eq!(
        [project.text(".hidden/OLD.BAS"), project.text("notes.txt")],
        [CRUNCHED; 2]
    );
}

#[test]
fn a_file_with_a_syntax_error_is_left_and_the_others_are_done() {
    let project = Project::new(CRUNCHED);
    project.write("broken.bas", "?1\nScore=(1\n");
    let said = project.ugb64("fmt broken.bas missing.bas game.bas");
    assert_eq!(said.status, Some(1));
    for part in [
        "broken.bas:2:",
        "is left as it is",
        "cannot read `missing.bas`",
    ] {
        assert!(said.errors.contains(part), "{}", said.errors);
    }
    assert_eq!(project.text("broken.bas"), "?1\nScore=(1\n");
    assert_eq!(project.text("game.bas"), READABLE);
}

#[test]
fn a_dash_is_standard_input() {
    let project = Project::new(CRUNCHED);
    let input = Stdio::from(fs::File::open(project.path("game.bas")).unwrap());
    let mut command = Command::new(env!("CARGO_BIN_EXE_ugb64"));
    let done = command.args(["fmt", "-"]).stdin(input).output().unwrap();
    assert_eq!(done.stdout, READABLE.as_bytes());
}

#[cfg(unix)]
#[test]
fn links_and_permissions_stay() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let project = Project::new(CRUNCHED);
    let game = project.path("game.bas");
    symlink(&game, project.path("link.bas")).unwrap();
    fs::set_permissions(&game, fs::Permissions::from_mode(0o440)).unwrap();
    assert!(project.ugb64("fmt link.bas").errors.contains("read-only"));
    assert_eq!(project.text("game.bas"), CRUNCHED);
    fs::set_permissions(&game, fs::Permissions::from_mode(0o640)).unwrap();
    project.ugb64("fmt link.bas").succeeded();
    assert_eq!(project.text("game.bas"), READABLE);
    assert!(project.path("link.bas").is_symlink());
    assert_eq!(
        fs::metadata(&game).unwrap().permissions().mode() & 0o777,
        0o640
    );
}

#[test]
fn a_source_named_fmt_still_compiles() {
    let project = Project::new(CRUNCHED);
    project.write("fmt", CRUNCHED);
    for (arguments, made) in [
        ("fmt", "fmt.prg"),
        ("fmt -o a.prg", "a.prg"),
        ("-o b.prg fmt", "b.prg"),
        ("fmt c.asm", "c.asm"),
        ("fmt c.asm", "c.asm"),
    ] {
        project.ugb64(arguments).succeeded();
        assert!(project.path(made).exists(), "{arguments}");
    }
    project.ugb64("fmt .").succeeded();
    project.ugb64("fmt game.bas").succeeded();
    assert_eq!(
        [project.text("game.bas"), project.text("fmt")],
        [READABLE, CRUNCHED]
    );
}
