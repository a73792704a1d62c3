//! COMPRESSED files, which the runtime unpacks from memory, a drive or a cartridge.

use ugb64::internal::emulator::{DriveFault, Setup};

use super::{DISK_AND_BANKS, On, build, game, mixture, noise, play, run_to_end, start, try_build};

const STORAGE: &str = "STORAGE \"game\"\nFILE \"file\" AS \"level\" COMPRESSED\nEND STORAGE\n";

fn stored_size(data: &[u8]) -> usize {
    let image = build(&game(STORAGE).with("file", data), On::Disk);
    image.stored_files()[&b"LEVEL"[..]].len()
}

#[test]
fn dload_gives_back_whatever_was_packed_also_under_the_roms() {
    let mut shrunk = 0;
    for seed in 100..124 {
        let data = mixture(seed, 1 + 300 * (seed as usize - 100));
        let address = [0x4000, 0x9F80, 0xE001][seed as usize / 3 % 3];
        let after = address + data.len();
        let source = format!(
            "{STORAGE}POKE {after}, 99: DLOAD \"level\" TO {address}: CLS: PRINT DLOAD ERROR"
        );
        let files = game(&source).with("file", &data[..]);
        let c64 = play(&files, DISK_AND_BANKS[seed as usize % 3]);
        assert!(c64.ram()[address..after] == data, "seed {seed}");
        assert_eq!(
            (&c64.text()[..], c64.ram()[after]),
            ("0", 99),
            "seed {seed}"
        );
        shrunk += usize::from(stored_size(&data) < data.len());
    }
    assert!(shrunk >= 18, "only {shrunk} were packed");
}

/// The `zx0` crate is a port of the format's own, optimal packer.
#[test]
fn the_format_is_zx0_and_the_packer_comes_close_to_the_best() {
    let data = &include_bytes!("../../LICENSE")[..2500];
    let best = zx0::Compressor::new()
        .backwards_mode(true)
        .classic_mode(true)
        .compress(data)
        .output;
    let ours = stored_size(data) - 4;
    assert!(
        (best.len()..=best.len() * 101 / 100).contains(&ours),
        "{ours}, {}",
        best.len()
    );

    let mut setup = Setup::default();
    let file = [&[1, 0], &2500_u16.to_le_bytes(), &best[..]].concat();
    setup.disk.insert(b"LEVEL".into(), file);
    let files = game(&format!("{STORAGE}DLOAD \"level\" TO $4000")).with("file", vec![0; 2500]);
    let c64 = run_to_end(start(&files, On::Disk, false, setup));
    assert!(c64.ram()[0x4000..][..2500] == *data);
}

#[test]
fn a_file_that_would_grow_is_stored_as_it_is() {
    assert_eq!(stored_size(&noise(1, 500)), 502);
    assert_eq!(stored_size(&[]), 2);
}

#[test]
fn the_limits_are_errors() {
    let list =
        String::from_iter((0..65).map(|it| format!("FILE \"file\" AS \"{it}\" COMPRESSED\n")));
    let files = game(&format!("STORAGE \"game\"\n{list}END STORAGE"));
    for (size, cause) in [
        (65_535, "at most 4 MB"),
        (65_536, "more than the C64's memory"),
    ] {
        let said = try_build(&files.clone().with("file", vec![0; size]), On::Disk).err();
        assert!(said.unwrap().contains(cause));
    }
}

#[test]
fn size_stops_the_unpacking_and_from_is_refused() {
    let data = b"abcdefgh".repeat(100);
    let source = format!(
        "{STORAGE}DIM b(900) AS BYTE: CLS: n$ = \"lev\": n$ = n$ + \"el\"
        DLOAD \"level\" TO VARPTR(b) SIZE 3: PRINT b(2); \" \"; b(3)
        DLOAD \"level\" TO VARPTR(b) SIZE 601: PRINT b(600); \" \"; b(601); \" \"; FSIZE(\"level\")
        DLOAD n$ FROM 1 TO VARPTR(b): PRINT DLOAD ERROR"
    );
    for on in DISK_AND_BANKS {
        let c64 = play(&game(&source).with("file", &data[..]), on);
        assert_eq!(c64.text(), "99 0\n97 0 800\n9", "{on:?}");
    }
    let from = game(&format!("DLOAD \"level\" FROM 1 TO $4000\n{STORAGE}")).with("file", data);
    let said = try_build(&from, On::Disk).err().unwrap();
    assert!(said.contains("cannot start FROM the middle"), "{said}");
}

#[test]
fn a_bad_sector_ends_the_unpacking_inside_the_files_own_memory() {
    let source =
        format!("{STORAGE}POKE $5770, 99: DLOAD \"level\" TO $4000: CLS: PRINT DLOAD ERROR");
    let files = game(&source).with("file", &include_bytes!("../../LICENSE")[..6000]);
    for good in [3, 254, 508, 1016] {
        let setup = Setup {
            drive_fault: Some(DriveFault::BadSector(good)),
            ..Setup::default()
        };
        let c64 = run_to_end(start(&files, On::Disk, false, setup));
        assert_eq!((&c64.text()[..], c64.ram()[0x5770]), ("23", 99));
    }
}

#[test]
fn a_saved_file_takes_the_place_of_a_packed_one() {
    let source = format!(
        "{STORAGE}CLS: POKE $4000, 5: DSAVE \"level\" FROM $4000 SIZE 1
        DLOAD \"level\" TO $5000: PRINT PEEK($5000)"
    );
    for on in DISK_AND_BANKS {
        assert_eq!(play(&game(&source).with("file", [7; 900]), on).text(), "5");
    }
}

#[test]
fn load_keeps_files_packed_that_take_turns_at_an_address() {
    let source = "CLS: FOR i = 1 TO 2
            LOAD \"a\", $3000 COMPRESSED: PRINT PEEK($3000); \" \"; PEEK($7E1F)
            LOAD \"b\", $3000 COMPRESSED: PRINT PEEK($3000); \" \"; PEEK($7E1F)
        NEXT";
    let files = game(source).with("a", [1, 2].repeat(10_000));
    let files = files.with("b", [3, 4, 5, 6].repeat(5000));
    assert!(build(&files, On::Disk).prg().len() < 2000);
    assert_eq!(play(&files, On::Disk).text(), "1 2\n3 6\n1 2\n3 6");
}
