//! Releasing and running a game from the command line, and what VICE's tools make of the files.

use super::noise;
use crate::support::project::{Project, is_installed};
use crate::support::root;

const COUNTS_ITS_RUNS: &str = "STORAGE \"Counter\"\nFILE \"level\"\nEND STORAGE
    DIM runs(1) AS BYTE: DLOAD \"runs\" TO VARPTR(runs): INC runs(0)
    DSAVE \"runs\" FROM VARPTR(runs) SIZE 1
    DLOAD \"level\" TO $4000: CLS: PRINT runs(0); \" \"; PEEK($4000)";

fn counter() -> Project {
    let project = Project::new(COUNTS_ITS_RUNS);
    project.write("level", [42]);
    project
}

#[track_caller]
fn refusal(project: &Project, arguments: &str) -> String {
    let said = project.ugb64(arguments);
    assert!(
        matches!(said.status, Some(1 | 2)),
        "{arguments}: {}",
        said.errors
    );
    said.errors
}

fn headless(project: &Project, arguments: &str) -> String {
    let said = project.ugb64(&format!("run --headless --frames 40 {arguments}"));
    said.succeeded().output
}

#[test]
fn one_source_gives_each_medium_and_the_saves_outlast_them_all() {
    let project = counter();
    for (runs, file) in (1..).zip(["game.d64", "game.D81", "game.crt"]) {
        project
            .ugb64(&format!("--crunch -o {file} game.bas"))
            .succeeded();
        let built = project.read(file);
        assert_eq!(headless(&project, file), "1 42\n");
        assert_eq!(
            headless(&project, &format!("--disk saves.d64 {file}")),
            format!("{runs} 42\n")
        );
        assert!(project.read(file) == built);
    }
    project.write("level", [43]);
    assert_eq!(headless(&project, "--disk saves.d64 game.bas"), "4 43\n");
    assert_eq!(
        headless(&project, "--disk saves.d64 -O crt game.bas"),
        "5 43\n"
    );
    assert!(
        refusal(&project, "run --headless --disk game.d64 game.bas").contains("game's own disk")
    );
    assert!(
        refusal(&project, "run --headless --disk game.bas game.bas").contains(".d64 or a .d81")
    );
}

#[test]
fn what_cannot_be_written_is_refused_by_name() {
    let project = counter();
    for (arguments, cause) in [
        ("-o game.t64", "a tape image (.t64)"),
        ("-o game.G64", "(.g64)"),
        ("-o game.d71", "(.d71)"),
        ("-o game.d64 --cartridge 8k", "--cartridge is for a .crt"),
        ("-o game.d64 --disk-id abc", "two letters"),
        ("-o game.d64 --disk-name 12345678901234567", "up to 16"),
    ] {
        let said = refusal(&project, &format!("{arguments} game.bas"));
        assert!(said.contains(cause), "{said}");
    }
    project.ugb64("-O prg -o game.t64 game.bas").succeeded();
    assert_eq!(project.read("game.t64")[..2], [1, 8]);
}

#[test]
fn a_game_that_outgrows_its_medium_is_told_by_how_much_and_earlier_output_stays() {
    let project = counter();
    project.ugb64("-o game.prg game.bas").succeeded();
    let map = project
        .ugb64("--map -o game.d64 game.bas")
        .succeeded()
        .output;
    let free = 664 - 1 - project.read("game.prg").len().div_ceil(254);
    assert!(
        map.ends_with(&format!(
            "     1 blocks      3  LEVEL\n   {free} blocks free\n"
        )),
        "{map}"
    );
    assert!(
        project
            .ugb64("--map -O crt game.bas")
            .output
            .contains("1  LEVEL\nFree in banks")
    );

    let earlier = project.read("game.d64");
    project.write("level", vec![0; (free + 11) * 254 - 2]);
    let said = refusal(&project, "-o game.d64 game.bas");
    for wanted in [
        "too full by 10 blocks",
        "bytes: LEVEL",
        "COMPRESSED",
        ".d81",
    ] {
        assert!(said.contains(wanted), "{said}");
    }
    assert!(project.read("game.d64") == earlier);
}

#[test]
fn a_damaged_or_foreign_image_gets_a_clear_error() {
    const DIRECTORY: usize = 0x16600;
    let project = counter();
    let [disk, crt] = ["game.d64", "game.crt"].map(|file| {
        project.ugb64(&format!("-o {file} game.bas")).succeeded();
        project.read(file)
    });
    let patched = |image: &[u8], at: usize, bytes: &[u8]| {
        [&image[..at], bytes, &image[at + bytes.len()..]].concat()
    };
    for (file, bytes, cause) in [
        ("a.d64", disk[..9000].to_vec(), "not the size of a D64"),
        ("a.d64", vec![0; disk.len()], "holds no program"),
        (
            "a.d81",
            vec![0xFF; 819_200],
            "its directory leads to track 255",
        ),
        (
            "a.d64",
            patched(&disk, DIRECTORY, &[18, 1]),
            "its directory has no end",
        ),
        (
            "a.d64",
            patched(&disk, DIRECTORY + 3, &[17, 21]),
            "`MAIN` leads to track 17, sector 21",
        ),
        (
            "a.d64",
            patched(&disk, DIRECTORY + 2, &[0]),
            "not a C64 program",
        ),
        ("a.crt", disk.clone(), "does not start with `C64 CARTRIDGE`"),
        ("a.crt", crt[..5000].to_vec(), "cut short"),
        ("a.crt", patched(&crt, 0x40, b"SHIP"), "chip 1 is damaged"),
        ("a.crt", patched(&crt, 0x17, &[5]), "takes only 8 KB, 16 KB"),
        ("a.crt", patched(&crt, 0x54, &[0]), "lacks the mark"),
        ("a.tap", Vec::new(), "a tape image"),
    ] {
        project.write(file, bytes);
        let said = refusal(&project, &format!("run --headless {file}"));
        assert!(said.contains(cause), "{said}");
    }
}

#[test]
fn no_damage_makes_a_reader_panic() {
    use ugb64::internal::emulator::{Machine, Setup};
    use ugb64::internal::media::{Crt, Volume};
    let project = counter();
    let mut random = fastrand::Rng::with_seed(1);
    for (file, headings) in [("game.d64", 0x16500..0x16700), ("game.crt", 0..0x60)] {
        project.ugb64(&format!("-o {file} game.bas")).succeeded();
        let (image, mut refused) = (project.read(file), 0);
        for _ in 0..200 {
            let mut damaged = image.clone();
            for _ in 0..4 {
                damaged[random.usize(headings.clone())] = random.u8(..);
            }
            let starts = |crt| Machine::with_cartridge(&crt, Setup::default()).is_ok();
            refused += usize::from(
                Volume::read(&damaged).is_err() && !Crt::read(&damaged).is_ok_and(starts),
            );
        }
        assert!((1..200).contains(&refused), "{file}: {refused}");
    }
}

#[test]
fn c1541_agrees_on_a_full_d81_and_on_the_saves() {
    if !is_installed("c1541") {
        return;
    }
    let project = counter();
    project.ugb64("-o game.prg game.bas").succeeded();
    let level = noise(
        1,
        (3160 - 3 - project.read("game.prg").len().div_ceil(254)) * 254 - 2,
    );
    project.write("level", &level);
    project
        .ugb64("--disk-name Mine --disk-id x7 -o game.d81 game.bas")
        .succeeded();
    let listing = project
        .call("c1541", "game.d81 -list -read level copy")
        .output;
    assert!(
        listing.contains("\"mine            \" x7 3d") && listing.contains("\n3 blocks free"),
        "{listing}"
    );
    assert!(project.read("copy")[2..] == level);
    let built = project.read("game.d81");
    project.call("c1541", "game.d81 -validate").succeeded();
    assert!(
        project.read("game.d81") == built,
        "the map of free blocks was wrong"
    );

    project.write("level", [42]);
    project.write("runs", [0, 0, 8]);
    project
        .call("c1541", "-format saves,01 d81 saves.d81 -write runs")
        .succeeded();
    assert_eq!(headless(&project, "--disk saves.d81 game.bas"), "9 42\n");
    project
        .call("c1541", "saves.d81 -read runs later")
        .succeeded();
    assert_eq!(project.read("later")[2..], [9]);
}

fn in_vice(project: &Project, arguments: &str) -> String {
    let tool = root().join("tests/tools/c64run");
    project
        .call(tool.to_str().unwrap(), arguments)
        .succeeded()
        .output
}

#[test]
#[ignore = "needs VICE"]
fn each_type_of_cartridge_passes_cartconv_and_boots_in_vice() {
    let project = Project::new(
        "STORAGE \"game\"\nFILE \"two.bas\"\nFILE \"level\" COMPRESSED\nEND STORAGE
        COMMON score: DLOAD \"level\" TO $A000: score = PEEK($A3E7): CHAIN \"two\"",
    );
    // That is the second row of a capital T, which only the ROM's font has.
    project.write(
        "two.bas",
        "COMMON score: BITMAP ENABLE: CLS: PRINT \"T\": row = PEEK($A001)
        TILEMAP ENABLE: CLS: PRINT score; \" \"; row > 0",
    );
    project.write("level", [77; 1000]);
    for (kind, hardware) in [("8k", 0), ("16k", 0), ("magic-desk", 19), ("easyflash", 32)] {
        project
            .ugb64(&format!("--crunch --cartridge {kind} game.bas"))
            .succeeded();
        project.call("cartconv", "--check game.crt").succeeded();
        let facts = project.call("cartconv", "-f game.crt").output;
        assert!(
            facts.contains(&format!("Hardware ID: {hardware} ")),
            "{facts}"
        );
        assert_eq!(
            in_vice(&project, "game.crt --frames 80"),
            "77 -1\n",
            "{kind}"
        );
    }
}

#[test]
#[ignore = "needs VICE"]
fn a_game_reads_back_500_kb_in_vice_while_raster_code_runs() {
    const FILES: u64 = 32;
    const SIZE: usize = 16_000;
    let list = String::from_iter((0..FILES).map(|nth| format!("FILE \"f{nth}\"\n")));
    let project = Project::new(&format!(
        "STORAGE \"game\"\n{list}END STORAGE
        DIM sum AS WORD, sums AS WORD, at AS WORD, frames AS WORD
        RASTER AT 20 WITH split: POKE $D7FF, 1: began = TIMER
        FOR nth = 0 TO {FILES} - 1
            DLOAD \"f\" + STR$(nth) TO $9000 SIZE {SIZE}
            FOR at = $9000 TO $9000 + {SIZE} - 2 STEP 2: sum = sum + PEEKW(at): sums = sums + sum: NEXT
        NEXT
        missed = ABS(TIMER - began - frames) > 1
        CLS: PRINT sum; \" \"; sums; \" \"; missed: POKE $D7FF, 2: HALT
        split: INC frames: NEXT RASTER AT 20 WITH split"
    ));
    let (mut sum, mut sums) = (0_u16, 0_u16);
    for nth in 0..FILES {
        let file = noise(nth, SIZE);
        for word in file.chunks(2) {
            sum = sum.wrapping_add(u16::from_le_bytes([word[0], word[1]]));
            sums = sums.wrapping_add(sum);
        }
        project.write(&format!("f{nth}"), file);
    }
    project.ugb64("-o game.crt game.bas").succeeded();
    assert_eq!(
        in_vice(&project, "game.crt --timed"),
        format!("{sum} {sums} 0\n")
    );
}

#[test]
#[ignore = "needs VICE"]
fn run_starts_a_cartridge_in_vice() {
    // With -debugcart, VICE exits with the value that the program writes to $D7FF.
    let roms =
        ["kernal", "basic", "chargen"].map(|rom| format!("-{rom} /usr/share/open-roms/C64/{rom}"));
    let options =
        "-console -warp +sound -sounddev dummy -drive8type 0 -debugcart -limitcycles 20000000";
    let project = Project::new("POKE $D7FF, 42");
    project.ugb64("-o game.crt game.bas").succeeded();
    let said = project.ugb64(&format!(
        "run --disk saves.d64 game.crt -- {options} {}",
        roms.join(" ")
    ));
    assert!(
        said.errors.contains("exit status: 42"),
        "{}{}",
        said.output,
        said.errors
    );
    assert_eq!(project.read("saves.d64").len(), 174_848);
}
