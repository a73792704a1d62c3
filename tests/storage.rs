//! Files at compile time, disk images, and files while the program runs.

use ugb64::MemoryFiles;
use ugb64::internal::emulator::{Machine, Setup};

use crate::support::project::{Project, is_installed};
use crate::support::{compile, compile_with, errors, screen};

fn run_with_disk(source: &str, files: &[(&str, &[u8])]) -> Machine {
    let disk = files
        .iter()
        .map(|&(name, bytes)| (name.into(), bytes.into()));
    let setup = Setup {
        disk: disk.collect(),
        ..Setup::default()
    };
    let mut c64 = Machine::with_setup(&compile(source).prg, setup).unwrap();
    c64.run_frames(100).unwrap();
    c64
}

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
fn dload_reads_a_file_or_a_part_and_reports_a_missing_one() {
    let source = "CLS: DIM t(6) AS BYTE
        DLOAD \"Level\" FROM 1 TO VARPTR(t) SIZE 2: PRINT t(0); t(1); t(2); DLOAD ERROR
        DLOAD \"level\" TO VARPTR(t): PRINT t(0); t(3); t(4)
        DLOAD \"level\": PRINT PEEK($C102)
        DLOAD \"absent\" TO VARPTR(t): PRINT DLOAD ERROR; t(0)
        WAIT 5 TICKS: PRINT TIMER > 3";
    let c64 = run_with_disk(source, &[("LEVEL", &[0, 0xC1, 1, 2, 3, 4])]);
    assert_eq!(c64.text(), "2300\n140\n3\n41\n-1");
}

#[test]
fn dsave_replaces_a_file() {
    let source = "CLS: FOR i = 0 TO 299: POKE $B000 + i, i: NEXT
        DSAVE \"scores\" FROM $B000 SIZE 300: PRINT DSAVE ERROR
        DSAVE \"scores\" FROM $DFFF SIZE 2: PRINT DSAVE ERROR";
    let c64 = run_with_disk(source, &[("SCORES", b"old")]);
    let expected: Vec<u8> = [0, 0xB0]
        .into_iter()
        .chain((0..300).map(|i| i as u8))
        .collect();
    assert_eq!(c64.disk()[&b"SCORES"[..]], expected);
    assert_eq!(c64.text(), "0\n9");
}

#[test]
fn chain_starts_another_program_or_carries_on() {
    let second = compile("CLS: WAIT 2 TICKS: PRINT \"second \"; PEEK(1024); TIMER > 0").prg;
    let first = "BITMAP ENABLE: CHAIN \"absent\": POKE 1024, DLOAD ERROR: CHAIN \"part2\"";
    assert_eq!(
        run_with_disk(first, &[("PART2", &second)]).text(),
        "second 4-1"
    );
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
        ("LOAD \"main.bas\", $D000", "which is not free"),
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
