//! Files at compile time, and disk images.

use ugb64::MemoryFiles;

use crate::support::project::{Project, is_installed};
use crate::support::{compile_with, errors, screen};

#[test]
fn load_builds_a_file_in_anywhere_or_at_an_address() {
    let files = MemoryFiles::default().with("d.bin", [4, 5, 6]);
    let source =
        "CLS: b := LOAD(\"d.bin\"): f := LOAD(\"d.bin\", $C000): LOAD \"d.bin\" AS \"again\", $E000
        PRINT PEEK(VARPTR(b) + 1); PEEK($C002); PEEK($E000); \" \"; VARPTR(f)";
    let program = compile_with(source, files);
    assert_eq!(program.run(20, "").text(), "564 49152");
    assert!(program.prg.len() < 1500);
}

#[test]
fn banked_data_is_in_ordinary_memory() {
    let source = "DIM a AS WORD, b AS WORD: a = 513
        BANK READ VARBANK(a) FROM VARBANKPTR(a) TO VARPTR(b) SIZE 2
        PRINT BANK COUNT; \" \"; b
        BANK WRITE 1 FROM 0 TO 0 SIZE 1: PRINT \"not reached\"";
    let shown = screen(source).to_lowercase();
    assert!(
        shown.starts_with("0 513") && shown.contains("no expansion memory"),
        "{shown}"
    );
}

#[test]
fn mistakes_are_named() {
    for (source, cause) in [
        ("FILE \"main.bas\"", "between STORAGE and END STORAGE"),
        ("STORAGE \"d\"", "has no END STORAGE"),
        (
            "STORAGE \"d\"\nFILE \"main.bas\" AS \"main\"\nEND STORAGE",
            "already has a file named",
        ),
        ("PRINT VARBANKPTR(\"a\")", "a variable is needed"),
        ("PRINT FSIZE(\"x\")", "no STORAGE block above"),
        ("LOAD \"main.bas\", $0801", "which is not free"),
    ] {
        assert!(errors(source).contains(cause), "{}", errors(source));
    }
}

#[test]
fn c1541_lists_and_extracts_the_disks() {
    if !is_installed("c1541") {
        return;
    }
    let small: String = (0..9)
        .map(|n| format!("FILE \"n.csv\" AS \"n{n}\" CSV OF WORD\n"))
        .collect();
    let project = Project::new(&format!(
        "STORAGE \"game\"\nFILE \"big.bin\"\n{small}END STORAGE
        STORAGE \"more\" AS \"../side2\"\nFILE \"n.csv\"\nEND STORAGE\nPRINT FSIZE(\"n0\")"
    ));
    let big: Vec<u8> = (0..120_000_u32).map(|n| (n % 251) as u8).collect();
    project.write("big.bin", &big);
    project.write("n.csv", "1, 513\n");
    project.ugb64("-o game.prg game.bas");
    assert_eq!(
        project.ugb64("-v -O d64 -o game.d64 game.bas").output,
        "game.d64\nside2.d64\n"
    );

    let listing = project
        .call(
            "c1541",
            "game.d64 -list -read main m -read big.bin b -read n8 n",
        )
        .output;
    let blocks = 473 + 9 + project.read("game.prg").len().div_ceil(254);
    assert!(
        listing.contains(&format!("{} blocks free", 664 - blocks)),
        "{listing}"
    );
    assert_eq!(project.read("m"), project.read("game.prg"));
    assert!(project.read("b")[2..] == big);
    assert_eq!(project.read("n"), [0, 0, 1, 0, 1, 2]);
    assert!(
        project
            .call("c1541", "side2.d64 -list")
            .output
            .contains("\"n.csv\"")
    );

    project.write("big.bin", big.repeat(2));
    assert!(
        project
            .ugb64("-O d64 game.bas")
            .errors
            .contains("has room for 664")
    );
}

fn with_level(source: &str, size: usize) -> crate::support::Program {
    compile_with(source, MemoryFiles::default().with("level", vec![7; size]))
}

#[test]
fn load_copies_each_time_that_its_line_runs() {
    let again =
        "CLS: FOR i = 1 TO 2: LOAD \"level\", $C000: PRINT PEEK($C000);: POKE $C000, 1: NEXT";
    assert_eq!(with_level(again, 9).run(20, "").text(), "77");
    let later =
        "CLS: POKE $C000, 1: PRINT PEEK($C000);: b := LOAD(\"level\", $C000): PRINT PEEK($C000)";
    assert_eq!(with_level(later, 9).run(20, "").text(), "17");
}

#[test]
fn a_file_stays_in_place_where_no_one_could_tell_or_there_is_no_room() {
    let once = with_level(
        "LOAD \"level\", $0810: CLS: PRINT PEEK($0810); PEEK($7000)",
        30_000,
    );
    assert_eq!(
        (once.run(40, "").text(), &once.warnings[..]),
        ("77".into(), "")
    );
    let twice = with_level(
        "CLS: POKE $1000, 1: LOAD \"level\", $1000: PRINT PEEK($7000)",
        29_000,
    );
    assert_eq!(twice.run(40, "").text(), "7");
    assert!(
        twice.warnings.contains("loaded only once"),
        "{}",
        twice.warnings
    );
}

#[test]
fn a_file_that_runs_into_the_chips_gets_a_warning() {
    let warnings =
        |address| crate::support::compile(&format!("LOAD \"main.bas\", {address}")).warnings;
    assert!(warnings("$CFF8").contains("runs on into the chips' registers"));
    assert_eq!(warnings("$D800"), "");
}
