//! Games on cartridges, on the embedded C64.

use ugb64::MemoryFiles;
use ugb64::internal::emulator::{DriveFault, Setup, Standard};
use ugb64::internal::media::CartridgeKind::{self, EasyFlash, MagicDesk, Plain8K, Plain16K};
use ugb64::internal::media::Crt;

use super::{DISK_AND_BANKS, On, build, game, noise, packaging, play, run_to_end, start};
use crate::support::compile;

const LEVEL: &str = "STORAGE \"game\"\nFILE \"file\" AS \"level\"\nEND STORAGE\n";
const BANKS: [On; 2] = [DISK_AND_BANKS[1], DISK_AND_BANKS[2]];

fn with_level(source: &str, level: impl Into<Vec<u8>>) -> MemoryFiles {
    game(&format!("{LEVEL}{source}")).with("file", level)
}

fn kind_for(files: &MemoryFiles, chosen: Option<CartridgeKind>) -> Result<CartridgeKind, String> {
    let on = On::Cartridge(chosen);
    let package = build(files, on).package(&packaging(on, false));
    let package = package.map_err(|error| error.message)?;
    Ok(Crt::read(&package.files[0].bytes)?.kind.unwrap())
}

#[test]
fn the_smallest_type_that_holds_the_game_is_chosen_and_filled_to_its_last_byte() {
    let source = "DLOAD \"level\" TO $4000 SIZE 7000: CLS: PRINT PEEK($4000 + 4999)";
    let excess = |size, kind| {
        let said = kind_for(&with_level(source, vec![0; size]), Some(kind)).unwrap_err();
        let number = said.split(' ').find_map(|word| word.parse::<usize>().ok());
        number.unwrap()
    };
    let kinds = [Plain8K, Plain16K, MagicDesk, EasyFlash];
    for (nth, (kind, capacity)) in kinds.into_iter().zip([8, 16, 128, 1024]).enumerate() {
        let most = capacity * 1024 - excess(capacity * 1024, kind);
        let level = noise(5, most);
        let full = with_level(source, &level[..]);
        assert_eq!(kind_for(&full, None), Ok(kind));
        assert_eq!(
            play(&full, On::Cartridge(None)).text(),
            level[4999].to_string()
        );
        let next = kind_for(&with_level(source, vec![0; most + 1]), None);
        let too_large = "the game is too large by 1 bytes for an EasyFlash cartridge";
        assert_eq!(next, kinds.get(nth + 1).copied().ok_or(too_large.into()));
    }
}

#[test]
fn dload_reads_any_stretch_to_anywhere_as_from_a_disk() {
    let level = noise(6, 70_000);
    for (from, to, size) in [
        (0, 0x3000, 1),
        (5, 0x9001, 12_000),
        (8191, 0xE000, 8000),
        (65_535, 0x3080, 9000),
        (40_000, 0x3000, 0),
    ] {
        let length = size.min(level.len() - from);
        let source = format!(
            "POKE {}, 99: DLOAD \"level\" FROM {from} TO {to} SIZE {size}: CLS: PRINT DLOAD ERROR",
            to + length
        );
        for on in BANKS {
            let c64 = play(&with_level(&source, &level[..]), on);
            assert!(
                c64.ram()[to..][..length] == level[from..][..length],
                "{on:?}: {source}"
            );
            assert_eq!((&c64.text()[..], c64.ram()[to + length]), ("0", 99));
        }
    }
}

#[test]
fn names_and_errors_are_those_of_a_drive() {
    let source = "CLS: PROCEDURE try[n$]: POKE $4000, 0: DLOAD n$ TO $4000
        PRINT DLOAD ERROR; PEEK($4000); \" \";: END PROC
        try[\"LEVEL\"]: try[\"0:level,p\"]: try[\"le*\"]: try[\"l?vel\"]
        try[\"leve\"]: try[\"levels\"]: try[\"level?\"]: try[\"\"]
        DLOAD \"level\": PRINT DLOAD ERROR;: CHAIN \"level\": PRINT DLOAD ERROR;
        DLOAD \"level\" FROM 9 TO $4000: PRINT DLOAD ERROR; PEEK($4000)";
    let c64 = play(&with_level(source, [7]), On::Cartridge(None));
    assert_eq!(c64.text(), "07 07 07 07 40 40 40 80 9900");
}

#[test]
fn a_saved_file_is_found_first_and_the_cartridges_own_without_one() {
    let source = "CLS: DLOAD \"level\" TO $4000: PRINT DLOAD ERROR; PEEK($4000); \" \";
        POKE $4000, PEEK($4000) + 1: DSAVE \"level\" FROM $4000 SIZE 400
        DLOAD \"level\" TO $5000: PRINT DLOAD ERROR; PEEK($5000)";
    let files = with_level(source, [7]);
    let run = |setup| run_to_end(start(&files, On::Cartridge(None), false, setup));
    let first = run(Setup::default());
    assert_eq!(first.text(), "07 08");
    for (drive_fault, shown) in [
        (None, "08 09"),
        (Some(DriveFault::SwitchedOff), "07 07"),
        (Some(DriveFault::NoDisk), "07 07"),
        (Some(DriveFault::BadSector(254)), "238 239"),
    ] {
        let setup = Setup {
            disk: first.disk().clone(),
            drive_fault,
            ..Setup::default()
        };
        assert_eq!(run(setup).text(), shown, "{drive_fault:?}");
    }
}

#[test]
fn the_drive_is_asked_only_for_names_that_the_game_may_save() {
    for (name, shown) in [
        ("\"scores\"", "7"),
        ("\"lev\"", "7"),
        ("\"slot\" + STR$(PEEK(2))", "7"),
        ("\"Level,s\"", "1"),
        ("\"lev\" + STR$(PEEK(2))", "1"),
        ("STR$(PEEK(2))", "1"),
    ] {
        let source =
            format!("DLOAD \"level\" TO $4000: CLS: PRINT PEEK($4000): DSAVE {name} FROM 0 SIZE 1");
        let mut setup = Setup::default();
        setup.disk.insert(b"LEVEL".into(), vec![0, 0, 1]);
        let c64 = start(&with_level(&source, [7]), On::Cartridge(None), false, setup);
        assert_eq!(run_to_end(c64).text(), shown, "{name}");
    }
}

#[test]
fn music_raster_code_and_the_clock_go_on_while_a_file_loads() {
    let source = "DIM frames AS WORD, latest AS BYTE
        tune := LOAD MUSIC(\"tune.mid\"): MUSIC tune LOOP
        RASTER AT 20 WITH split
        WAIT VBL: frames = 0: began = TIMER: POKE $D7FF, 1
        DLOAD \"level\" TO $9000: DLOAD \"level\" TO $9000: DLOAD \"level\" TO $9000
        POKE $D7FF, 2: counted = frames: ticks = TIMER - began
        CLS: PRINT counted: PRINT ticks: PRINT latest: END
        split: latest = MAX(latest, PEEK($D012)): INC frames: NEXT RASTER AT 20 WITH split";
    let (tune, level) = (
        include_bytes!("../../examples/tetrhex/plugins/theme.mid"),
        noise(7, 12_000),
    );
    let files = with_level(source, &level[..]).with("tune.mid", tune);
    for (on, standard) in BANKS.into_iter().zip([Standard::Pal, Standard::Ntsc]) {
        let setup = Setup {
            standard,
            ..Setup::default()
        };
        let c64 = run_to_end(start(&files, on, false, setup));
        assert!(c64.ram()[0x9000..][..level.len()] == level);
        let loading = c64.marks()[0]..c64.marks()[1];
        let frames = (loading.end - loading.start) / standard.cycles_per_frame();
        let shown = Vec::from_iter(c64.text().lines().map(|it| it.parse::<u64>().unwrap()));
        assert!(
            frames > 50 && shown[..2].iter().all(|it| it.abs_diff(frames) <= 1),
            "{shown:?}"
        );
        assert!(
            shown[2] <= 22,
            "the handler ran as late as line {}",
            shown[2]
        );
        let notes = c64
            .sid_writes()
            .iter()
            .filter(|it| loading.contains(&it.cycle));
        assert!(notes.count() > 10);
    }
}

#[test]
fn multiplexed_sprites_show_in_every_frame_of_a_load() {
    let source = "CLS: ship := LOAD IMAGE(\"ship.png\"): DIM s(12) AS MSPRITE
        FOR i = 0 TO 11: s(i) = MSPRITE(ship): SPRITE s(i) ENABLE AT 30 + 20 * i, 50 + 14 * i: NEXT
        MSPRITE UPDATE: WAIT 5 TICKS: POKE $D7FF, 1: WAIT 3 TICKS
        DLOAD \"level\" TO $4000: POKE $D7FF, 2: HALT";
    let files = with_level(source, noise(1, 12_000));
    let files = files.with("ship.png", include_bytes!("../../docs/ship.png"));
    let mut c64 = start(&files, On::Cartridge(None), false, Setup::default());
    c64.run_until(100, |c64| c64.marks().len() == 1).unwrap();
    let before = c64.pixels();
    assert!(before[154 * 320..].iter().any(|&colour| colour != 0));
    for frame in 0..20 {
        assert!(
            c64.run_and_draw().unwrap().window().pixels == before,
            "{frame}"
        );
    }
    assert_eq!(c64.marks().len(), 1, "it should still be loading");
}

#[test]
fn a_handler_may_load_while_the_program_does() {
    let source = "EVERY 2 TICKS GOSUB other: EVERY ON
        DLOAD \"level\" TO $3000 SIZE 16000: END
        other: DLOAD \"level\" FROM 40000 TO $C800 SIZE 50: RETURN";
    let level = noise(8, 41_000);
    for on in BANKS {
        let c64 = play(&with_level(source, &level[..]), on);
        assert!(c64.ram()[0x3000..][..16_000] == level[..16_000]);
        assert_eq!(c64.ram()[0xC800..][..50], level[40_000..][..50]);
    }
}

#[test]
fn chain_starts_a_stored_program_that_fills_the_memory() {
    let data = noise(9, 0x3000);
    let second = game("LOAD \"d\", $A000: CLS: PRINT PEEK($CFFF): WAIT 2 TICKS: PRINT PEEK($D015)");
    let second = build(&second.with("d", &data[..]), On::Disk);
    for on in BANKS {
        let c64 = play(
            &with_level("POKE $D015, 1: CHAIN \"level\"", second.prg()),
            on,
        );
        assert_eq!(c64.text(), format!("{}\n0", data[0x2FFF]));
    }
}

#[test]
fn a_16_kb_cartridge_serves_unless_it_would_hide_part_of_the_program() {
    let on_bitmap = "BITMAP ENABLE: CLS: PRINT \"Wxyz\"";
    let sixteen = play(&game(on_bitmap), On::Cartridge(Some(Plain16K)));
    assert!(sixteen.pixels() == compile(on_bitmap).run(50, "").pixels());

    let hidden = with_level(
        "LOAD \"main.bas\", $B000: DSAVE \"x\" FROM $B000 SIZE 9",
        [0; 9000],
    );
    assert_eq!(kind_for(&hidden, None), Ok(MagicDesk));
    let said = kind_for(&hidden, Some(Plain16K)).unwrap_err();
    assert!(said.contains("would hide `main.bas` at $B000"), "{said}");
    assert_eq!(kind_for(&game("POKE 1, PEEK(1) OR 2"), None), Ok(MagicDesk));
}

#[test]
fn two_disks_become_one_cartridge_unless_their_files_clash() {
    let second = "STORAGE \"b\"\nFILE \"file\" AS \"level\"\nFILE \"other\"\nEND STORAGE
        DLOAD \"other\" TO $4000: CLS: PRINT PEEK($4000)";
    let files = with_level(second, [1]).with("other", [2]);
    assert_eq!(play(&files, On::Cartridge(None)).text(), "2");
    let clash = with_level(&second.replace("\"file\"", "\"other\""), [1]).with("other", [2]);
    assert!(
        kind_for(&clash, None)
            .unwrap_err()
            .contains("two disks have a file named `LEVEL`")
    );
}
