//! Games in several parts, and the variables that they hand on.

use ugb64::MemoryFiles;
use ugb64::internal::emulator::{Machine, Setup};

use super::{DISK_AND_BANKS, On, build, game, play, run_to_end, start, try_build};

const STORAGE: &str = "STORAGE \"game\"\nFILE \"two.bas\"\nEND STORAGE\n";

fn two_parts(main: &str, two: &str) -> MemoryFiles {
    game(&format!("{STORAGE}{main}")).with("two.bas", two)
}

#[track_caller]
fn refusal(files: &MemoryFiles) -> String {
    try_build(files, On::Disk)
        .err()
        .expect("it should be refused")
}

#[test]
fn every_kind_of_value_is_handed_on_by_name() {
    let declared = "TYPE hero\nname AS STRING\nlife AS BYTE\nEND TYPE
        DIM b AS BYTE, l AS LONG, f AS FLOAT, n AS NUMBER, t AS BIT, grid(3, 100) AS WORD
        DIM words(3) AS STRING, party(2) AS hero, flags(300) AS BIT\n";
    let main = format!(
        "{declared}COMMON b, l, f, n, t, s$, grid, words, party, flags
        b = 200: l = -100000: f = 2.5: n = 123456789: t = TRUE: s$ = STRING$(\"x\", 254) + \"y\"
        grid(2, 99) = 60000: words(2) = \"sword\": party(1).name = \"ann\": party(1).life = 7
        flags(299) = TRUE: CHAIN \"two\""
    );
    let two = format!(
        "{declared}COMMON flags, party, words, grid, s$, t, n, f, l, b: CLS
        PRINT b; \" \"; l; \" \"; f; \" \"; n; \" \"; t; \" \"; LEN(s$); RIGHT$(s$, 2)
        PRINT grid(2, 99); words(1); words(2); party(1).name; party(1).life; flags(298); flags(299)"
    );
    for (on, crunch) in DISK_AND_BANKS.into_iter().zip([true, false, true]) {
        let c64 = run_to_end(start(&two_parts(&main, &two), on, crunch, Setup::default()));
        let shown = "200 -100000 2.5 123456789 1 255xy\n60000swordann701";
        assert_eq!(c64.text(), shown, "{on:?}");
    }
}

#[test]
fn a_value_passes_through_a_part_that_does_not_name_it_and_back_to_the_first() {
    let main = "DIM lives AS BYTE = 3: COMMON lives, visits
        INC visits: IF visits < 3 THEN CHAIN \"two.bas\"
        CLS: PRINT lives; visits";
    let two = "STORAGE \"game\"\nFILE \"three.bas\" AS \"end\"\nEND STORAGE
        DIM big(28000) AS BYTE, more(7900) AS BYTE, most(7900) AS BYTE
        FILL big WITH 9: FILL more WITH 9: FILL most WITH 9
        IF big(PEEK(2)) + more(PEEK(2)) + most(PEEK(2)) = 27 THEN CHAIN \"end\"";
    let three = "DIM lives AS BYTE: COMMON visits, lives
        PROCEDURE leave: CHAIN \"main\": END PROC
        DEC lives: leave[]";
    let files = two_parts(main, two).with("three.bas", three);
    for on in DISK_AND_BANKS {
        assert_eq!(play(&files, on).text(), "13", "{on:?}");
    }
}

#[test]
fn run_starts_a_part_again_with_the_values_that_it_was_handed() {
    let two = "COMMON score: CLS: PRINT score: score = 1
        IF PEEK(700) = 0 THEN\nPOKE 700, 1: CHAIN \"absent\": RUN\nENDIF";
    let files = two_parts("COMMON score: score = 50: POKE 700, 0: CHAIN \"two\"", two);
    // The CHAIN that failed has handed the 1 on.
    assert_eq!(play(&files, On::Disk).text(), "1");
    let files = files.with("two.bas", two.replace("CHAIN \"absent\": ", ""));
    assert_eq!(play(&files, On::Disk).text(), "50");
}

#[test]
fn values_do_not_outlast_the_game() {
    let main =
        "DIM score = 7: COMMON score: CLS: PRINT score: score = 50: WAIT 9 TICKS: CHAIN \"two\"";
    let files = two_parts(main, "COMMON score");
    let played = play(&files, On::Disk);
    let mut again = Machine::new(build(&files, On::Disk).prg()).unwrap();
    for address in 0xE000..=0xFFFF {
        again.poke(address, played.ram()[usize::from(address)]);
    }
    again.run_frames(8).unwrap();
    assert_eq!(again.text(), "7");
}

#[test]
fn a_task_or_a_handler_may_chain() {
    let by_task = "COMMON score
        PARALLEL PROCEDURE leave: WAIT 3 TICKS: CHAIN \"two\": END PROC
        score = 4: SPAWN leave: DO: RUN PARALLEL: LOOP";
    let by_handler =
        "COMMON score: score = 4: EVERY 3 TICKS GOSUB leave: EVERY ON: DO: WAIT VBL: LOOP
        leave: CHAIN \"two\": RETURN";
    for main in [by_task, by_handler] {
        for on in DISK_AND_BANKS {
            let files = two_parts(main, "COMMON score: WAIT 2 TICKS: CLS: PRINT score");
            assert_eq!(play(&files, on).text(), "4", "{on:?}");
        }
    }
}

#[test]
fn parts_may_share_the_list_of_files() {
    let list = "STORAGE \"game\"\nFILE \"two.bas\"\nFILE \"level\" COMPRESSED\nEND STORAGE";
    let two =
        "INCLUDE \"list.bas\"\nDLOAD \"level\" TO $4000: CLS: PRINT PEEK($4000); FSIZE(\"level\")";
    let files = game("INCLUDE \"list.bas\"\nCHAIN \"two\"").with("list.bas", list);
    let files = files.with("level", [8; 700]);
    for two in [two, two.split_once('\n').unwrap().1] {
        let files = files.clone().with("two.bas", two);
        assert_eq!(build(&files, On::Disk).stored_files().len(), 2);
        assert_eq!(play(&files, On::Disk).text(), "8700");
    }
}

#[test]
fn mistakes_are_shown_in_the_part_that_has_them() {
    let clash = "STORAGE \"x\"\nFILE \"main.bas\" AS \"two\"\nEND STORAGE";
    for (main, two, wanted) in [
        ("", "\nPRINT (", &["two.bas:2"][..]),
        (
            "DIM a AS BYTE: COMMON a",
            "COMMON a",
            &["another type", "BYTE", "INTEGER", "main.bas:4", "two.bas:1"],
        ),
        (
            "DIM a(3): COMMON a",
            "DIM a(4): COMMON a",
            &["array(3) of", "array(4) of"],
        ),
        (
            "TYPE t\nx AS BYTE\ny AS BYTE\nEND TYPE\nDIM a AS t: COMMON a",
            "TYPE t\ny AS BYTE\nx AS BYTE\nEND TYPE\nDIM a AS t: COMMON a",
            &["(x AS BYTE, y AS BYTE)", "(y AS BYTE, x AS BYTE)"],
        ),
        ("COMMON a, a", "", &["COMMON already"]),
        ("DIM a(3): COMMON a(1)", "", &["by their names alone"]),
        (
            "a := NEW IMAGE(8, 8): COMMON a",
            "",
            &["cannot hand on an IMAGE"],
        ),
        (
            "DIM a(4000) AS WORD: COMMON a",
            "",
            &["8005 bytes, and the limit is 8000"],
        ),
        (
            "PROCEDURE p: COMMON a: END PROC",
            "",
            &["outside procedures"],
        ),
        ("PRINT FSIZE(\"two\")", "", &["cannot know the size"]),
        (
            "",
            clash,
            &["already has a file", "two.bas:2", "main.bas:2"],
        ),
        (
            "",
            "DIM a(30000) AS WORD: PRINT VARPTR(a)",
            &["too large by"],
        ),
    ] {
        let said = refusal(&two_parts(main, two));
        assert!(wanted.iter().all(|it| said.contains(it)), "{said}");
    }
}

#[test]
fn a_name_that_no_other_part_has_and_memory_over_the_values_get_warnings() {
    let files = two_parts(
        "COMMON score",
        "COMMON scoer\nMMOVE $4000 TO $FF00 SIZE 248",
    );
    let said = try_build(&files, On::Disk).ok().unwrap().warnings;
    assert!(said.contains("did you mean `score`"), "{said}");
    assert!(said.contains("reaches the COMMON values"), "{said}");
}
