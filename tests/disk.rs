//! Files while the program runs, on a drive that works and on one that fails.

use ugb64::MemoryFiles;
use ugb64::internal::emulator::{DriveFault, Machine, Setup};

use crate::support::{compile, compile_with};

fn start(source: &str, files: &[(&str, &[u8])], drive_fault: Option<DriveFault>) -> Machine {
    let disk = files
        .iter()
        .map(|&(name, bytes)| (name.into(), bytes.into()));
    let setup = Setup {
        disk: disk.collect(),
        drive_fault,
        ..Setup::default()
    };
    Machine::with_setup(&compile(source).prg, setup).unwrap()
}

fn run(mut c64: Machine) -> Machine {
    c64.run_frames(100).unwrap();
    c64
}

fn run_with_disk(source: &str, files: &[(&str, &[u8])]) -> Machine {
    run(start(source, files, None))
}

fn run_with_storage(source: &str, file: Vec<u8>) -> Machine {
    let program = compile_with(source, MemoryFiles::default().with("file", file));
    let setup = Setup {
        disk: program.image.stored_files(),
        ..Setup::default()
    };
    run(Machine::with_setup(&program.prg, setup).unwrap())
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

/// The embedded KERNAL takes as long for all of a LOAD as for one byte of CHRIN.
#[test]
fn dload_leaves_a_whole_file_to_the_kernals_load() {
    let file: Vec<u8> = [0, 0x40]
        .into_iter()
        .chain((0..5000).map(|it| it as u8))
        .collect();
    for (clauses, keys, by_load) in [
        ("", "", true),
        ("TO $4000", "", true),
        ("TO $4000 SIZE 5000", "", false),
        ("TO $4000", "STOP", false),
    ] {
        let source = format!(
            "POKE $D7FF, 1: DLOAD \"level\" {clauses}: POKE $D7FF, 2: CLS: PRINT DLOAD ERROR"
        );
        let mut c64 = start(&source, &[("LEVEL", &file)], None);
        c64.hold(keys).unwrap();
        assert_eq!(
            c64.run_timed(100).unwrap() < 20_000,
            by_load,
            "{clauses} {keys}"
        );
        let c64 = run(c64);
        assert!(c64.text() == "0" && c64.ram()[0x4000..][..5000] == file[2..]);
    }
}

#[test]
fn dsave_replaces_a_file() {
    let source = "CLS: FOR i = 0 TO 299: POKE $B000 + i, i: NEXT
        DSAVE \"scores\" FROM $B000 SIZE 300: PRINT DSAVE ERROR
        DSAVE \"scores\" FROM $FFFF SIZE 2: PRINT DSAVE ERROR";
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

const SAVE_AND_LOAD: &str = "DIM b(600) AS BYTE: CLS
    DSAVE \"score\" FROM VARPTR(b) SIZE 600: PRINT DSAVE ERROR; \" \";
    DLOAD \"score\" TO VARPTR(b): PRINT DLOAD ERROR; \" \"; b(0)";

#[test]
fn a_failed_save_is_reported_and_leaves_the_earlier_file() {
    for (fault, shown) in [
        (DriveFault::SwitchedOff, "5 5 0"),
        (DriveFault::NoDisk, "74 74 0"),
        (DriveFault::WriteProtected, "26 0 9"),
        (DriveFault::Full(300), "72 0 9"),
    ] {
        let c64 = run(start(
            SAVE_AND_LOAD,
            &[("SCORE", &[0, 0xC0, 9])],
            Some(fault),
        ));
        assert_eq!(c64.text(), shown, "{fault:?}");
        assert_eq!(
            Vec::from_iter(c64.disk()),
            [(&b"SCORE".to_vec(), &vec![0, 0xC0, 9])]
        );
    }
}

#[test]
fn dload_reports_a_bad_sector() {
    let c64 = run(start(SAVE_AND_LOAD, &[], Some(DriveFault::BadSector(254))));
    assert_eq!(c64.text(), "0 23 0");
}

#[test]
fn run_stop_cuts_no_save_or_chain_short() {
    let second = compile(SAVE_AND_LOAD).prg;
    let mut c64 = start("CHAIN \"two\"", &[("TWO", &second)], None);
    c64.hold("STOP").unwrap();
    let c64 = run(c64);
    assert_eq!(
        (&c64.text()[..], c64.disk()[&b"SCORE"[..]].len()),
        ("0 0 0", 602)
    );
}

#[test]
fn a_name_that_would_scratch_other_files_is_refused() {
    let source = "CLS: DSAVE \"s*\" FROM $C000 SIZE 1: PRINT DSAVE ERROR;
        DSAVE \"\" FROM $C000 SIZE 1: PRINT DSAVE ERROR;
        DSAVE \"notes,s\" FROM $C000 SIZE 1: PRINT DSAVE ERROR";
    let c64 = run_with_disk(source, &[("SCORE", b"old")]);
    assert_eq!(c64.text(), "880");
    assert_eq!(Vec::from_iter(c64.disk().keys()), [b"NOTES", b"SCORE"]);
}

#[test]
fn dsave_reads_the_ram_under_the_kernal() {
    let source = "POKE $E000, 5: POKE $FFF0, 6: DSAVE \"high\" FROM $E000 SIZE $1FF1";
    let mut c64 = start(source, &[], None);
    c64.run_frames(200).unwrap();
    let file = &c64.disk()[&b"HIGH"[..]];
    assert_eq!((&file[..3], file.last()), (&[0, 0xE0, 5][..], Some(&6)));
}

/// A save of format 1 is the address that it came from, and then the bytes.
#[test]
fn a_save_of_the_first_release_is_read_wherever_its_array_is_now() {
    let source = "DIM best(3) AS WORD: CLS: DLOAD \"best\" TO VARPTR(best) SIZE 6
        PRINT DLOAD ERROR; \" \"; best(0); \" \"; best(2)";
    let c64 = run_with_disk(source, &[("BEST", &[0x40, 0xC7, 0xE8, 3, 0, 0, 1, 1])]);
    assert_eq!(c64.text(), "0 1000 257");
}

#[test]
fn dload_to_a_constant_address_hits_no_variable() {
    for size in ["SIZE 6000", ""] {
        let source = format!(
            "STORAGE \"game\"\nFILE \"file\" AS \"level\"\nEND STORAGE
            DIM a(100) AS BYTE: FILL a WITH 1
            DLOAD \"level\" TO $B800 {size}
            CLS: PRINT SUM(a); PEEK($B800)"
        );
        assert_eq!(run_with_storage(&source, vec![9; 6000]).text(), "1009");
    }
}

#[test]
fn chain_starts_a_stored_program_with_fresh_sprites_and_sound() {
    let second = compile("CLS: PRINT PEEK($D015); PEEK($D01B); PEEK($D01C); PEEK($D01D)").prg;
    let first = "STORAGE \"game\"\nFILE \"file\" AS \"two\"\nEND STORAGE
        SOUND 440 ON 1: POKE $D015, 1: POKE $D01B, 2: POKE $D01C, 3: POKE $D01D, 4: CHAIN \"two\"";
    let c64 = run_with_storage(first, second);
    let gate = c64.sid_writes().iter().rfind(|write| write.register == 4);
    assert_eq!((&c64.text()[..], gate.unwrap().value), ("0000", 0));
}

#[test]
fn a_chain_that_fails_changes_nothing() {
    let source = "CLS: POKE $D015, 1: SOUND 440
        CHAIN \"absent\": PRINT DLOAD ERROR;: CHAIN \"data\": PRINT DLOAD ERROR; PEEK($D015)";
    let c64 = run_with_disk(source, &[("DATA", &[0, 0xC0, 1, 2, 3])]);
    let volume = c64.sid_writes().iter().rfind(|write| write.register == 24);
    assert_eq!((&c64.text()[..], volume.unwrap().value), ("491", 15));
}

#[test]
fn chain_never_starts_half_a_program() {
    let second = compile("POKE 2, 77: PRINT 1.5 * PEEK(3)").prg;
    let mut c64 = start(
        "CHAIN \"two\"",
        &[("TWO", &second)],
        Some(DriveFault::BadSector(254)),
    );
    let stopped = c64.run_frames(100).unwrap_err().to_string();
    assert!(
        stopped.contains("$FCE2"),
        "it should reset the computer: {stopped}"
    );
}
