//! `ugb64` without a subcommand, as a user or a makefile calls it.

use crate::support::project::{Project, is_installed};
use crate::support::{compile, root, sources_under};

const HELLO: &str = "CLS\nPRINT \"HELLO\"\n";

#[test]
fn writes_the_program_and_ends_with_its_size() {
    let project = Project::new(HELLO);
    let said = project.ugb64("-o out.prg game.bas");
    let prg = project.read("out.prg");
    assert_eq!(prg, compile(HELLO).prg);
    assert_eq!((said.status, said.output.as_str()), (Some(0), ""));
    assert!(
        said.errors
            .starts_with(&format!("out.prg: a program of {} bytes, with ", prg.len()))
    );
    project.ugb64("game.bas");
    assert_eq!(project.read("game.prg"), prg);
}

#[test]
fn an_error_gives_status_1_and_leaves_the_old_output() {
    let project = Project::new("CLS\nGOTO nowhere\n");
    project.write("out.prg", "old");
    let said = project.ugb64("-o out.prg game.bas");
    assert_eq!(said.status, Some(1));
    assert!(said.errors.contains("game.bas:2:"), "{}", said.errors);
    assert_eq!(project.read("out.prg"), b"old");
}

#[test]
fn no_output_replaces_an_input() {
    let source = "INCLUDE \"part.inc\"\nb = LOAD(\"data.bin\")\n";
    let project = Project::new(source);
    let inputs = [
        ("game.bas", source),
        ("part.inc", "CLS"),
        ("data.bin", "1"),
        ("other.bas", "END"),
    ];
    for (name, text) in inputs {
        project.write(name, text);
    }
    for (name, text) in inputs {
        for option in ["", "-o", "-c", "-l", "-L"] {
            let said = project.ugb64(&format!("game.bas {option} ./{name}"));
            assert!(
                said.errors.contains("will not be overwritten"),
                "{}",
                said.errors
            );
            assert_eq!((said.status, project.read(name)), (Some(1), text.into()));
        }
    }
}

#[test]
fn explains_mistakes_with_files_and_options() {
    let project = Project::new(HELLO);
    for (arguments, status, cause) in [
        ("absent.bas", 1, "cannot read `absent.bas`"),
        ("-o x.prg .", 1, "not an ordinary file"),
        (
            "-o no/folder.prg game.bas",
            1,
            "cannot write `no/folder.prg`",
        ),
        ("-o same game.bas same", 1, "named for two outputs"),
        ("-F game.bas", 1, "network services are not supported"),
        ("-O tap game.bas", 2, "prg, d64"),
    ] {
        let said = project.ugb64(arguments);
        assert_eq!(said.status, Some(status), "{arguments}");
        assert!(said.errors.contains(cause), "{arguments}: {}", said.errors);
    }
}

#[test]
fn stands_in_for_ugbc_in_a_makefile() {
    let project = Project::new(HELLO);
    let ugbc = project.path("ugbc.c64");
    let original = env!("CARGO_BIN_EXE_ugb64");
    std::fs::hard_link(original, &ugbc)
        .or_else(|_| std::fs::copy(original, &ugbc).map(drop))
        .unwrap();
    let options = "-W -v -p 16 -P a.profile -i . -T . -C cl65 -O prg -o a.prg -c a.cfg -l a.lbl -L a.lst game.bas a.asm";
    let said = project.call(ugbc.to_str().unwrap(), options);
    assert_eq!(
        said.output, "a.prg\na.asm\na.cfg\na.lbl\na.lst\n",
        "{}",
        said.errors
    );
    assert_eq!(project.read("a.prg"), compile(HELLO).prg);
    assert!(project.text("a.asm").contains("PRINT \"HELLO\""));
    assert!(said.errors.contains("use `ugb64 profile`"));
    assert!(project.text("a.lbl").contains("al C:0801 .startup\n"));
    assert!(project.text("a.lst").contains("080D  78 "));
}

#[test]
fn a_level_and_a_file_type_share_one_option() {
    let project = Project::new("FOR i = 1 TO 9: s = s + i: NEXT: PRINT s");
    project.ugb64("-O0 -O prg -o plain.d64 game.bas");
    project.ugb64("-Os -o small.prg game.bas");
    project.ugb64("-Os -O d64 game.bas");
    assert!(project.read("small.prg").len() < project.read("plain.d64").len());
    assert_eq!(project.read("plain.d64")[..2], [1, 8]);
    assert_eq!(project.read("game.d64").len(), 174_848);
}

#[test]
fn an_unknown_pass_gets_the_list_of_those_that_run() {
    let project = Project::new("PRINT 1");
    let errors = project.ugb64("--emit after=folding game.bas").errors;
    assert!(errors.contains("no pass called `folding`"), "{errors}");
    assert!(
        errors.contains(" fold, ") && errors.contains(" select, "),
        "{errors}"
    );
    let errors = project.ugb64("-O0 --emit after=fold game.bas").errors;
    assert!(
        !errors.contains(" fold, ") && errors.contains(" select, "),
        "{errors}"
    );
}

#[test]
fn shows_each_stage_the_map_help_and_completions() {
    let project = Project::new("DIM scores(500)\nINPUT n\nscores(n) = n: PRINT scores(3)");
    for (arguments, expected) in [
        ("--emit tokens game.bas", "scores"),
        ("--emit ast game.bas", "scores"),
        ("--emit ir game.bas", "scores"),
        ("--emit asm game.bas", "jsr main"),
        ("--emit after=lower game.bas", "; after lower\nobject "),
        ("--emit after=select game.bas", "    jsr &"),
        ("--map game.bas", "$8400-$87FF   1024  text_screen"),
        ("--map game.bas", "scores"),
        ("--help", "ugb64 -o game.prg game.bas"),
        ("-V", env!("CARGO_PKG_VERSION")),
        ("completions bash", "--checked"),
    ] {
        let said = project.ugb64(arguments);
        assert!(
            said.output.contains(expected),
            "{arguments}: {}{}",
            said.output,
            said.errors
        );
    }
    assert!(!project.path("game.prg").exists());
}

#[test]
fn ca65_makes_the_same_bytes_from_the_assembly() {
    if !is_installed("ca65") {
        return;
    }
    let project = Project::new("");
    let folders = [
        "examples",
        "tests/conformance/arrays",
        "tests/conformance/images",
        "tests/bench/library",
    ];
    let sources = folders
        .map(|folder| sources_under(&root().join(folder)))
        .concat();
    let mut compared = 0;
    for source in sources {
        // Included files do not compile alone; the suites see to it that programs do.
        let Ok(program) = crate::support::try_compile_file(&source, Default::default()) else {
            continue;
        };
        project.write("a.s", program.image.assembly());
        project.write("a.cfg", program.image.linker_config());
        let said = project.call("ca65", "a.s").errors
            + &project.call("ld65", "-C a.cfg -o a.prg a.o").errors;
        assert!(!said.contains("Error"), "{}: {said}", source.display());
        assert!(project.read("a.prg") == program.prg, "{}", source.display());
        compared += 1;
    }
    assert!(compared >= 20);
}

#[test]
fn takes_the_options_of_makefiles_for_ugbc() {
    let project = Project::new(HELLO);
    assert_eq!(
        project
            .ugb64("-g STRING_COUNT=9 -R 0 -o out.prg game.bas")
            .status,
        Some(0)
    );
    assert_eq!(project.read("out.prg"), compile(HELLO).prg);
    assert!(
        project
            .ugb64("-R 512 game.bas")
            .errors
            .contains("REU is not supported")
    );
    assert!(project.ugb64("-@").output.starts_with("ugb64 "));
}
