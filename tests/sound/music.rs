use ugb64::MemoryFiles;
use ugb64::internal::emulator::{Machine, Setup};

use super::{STANDARDS, from_a4, listen, run_on};
use crate::support::{DEFAULT_LEVEL, Program, compile_with, try_compile};

/// One track in which 100 ticks are half a second.
pub fn midi(events: &[u8]) -> Vec<u8> {
    let length = (events.len() as u32 + 4).to_be_bytes();
    [
        b"MThd\0\0\0\x06\0\0\0\x01\0\x64MTrk",
        &length[..],
        events,
        b"\0\xFF\x2F\0",
    ]
    .concat()
}

/// A4 for half a second, and then at twice the tempo C5 with E5 for a quarter.
fn two_beats() -> Vec<u8> {
    midi(&[
        0, 0x90, 69, 99, 100, 0x80, 69, 0, 0, 0xFF, 0x51, 3, 0x03, 0xD0, 0x90, //
        0, 0x90, 72, 99, 0, 76, 99, 100, 72, 0, 0, 76, 0,
    ])
}

/// A player at $1000 that counts its calls in cell 2, and writes the count to the volume.
fn sid_file(play: u16) -> Vec<u8> {
    let mut file = b"PSID\0\x02\0\x7C\x10\0\x10\0".to_vec();
    file.extend(play.to_be_bytes());
    file.resize(0x7C, 0);
    file.extend([0x85, 2, 0x60, 0xE6, 2, 0xA5, 2, 0x8D, 0x18, 0xD4, 0x60]);
    file
}

pub fn playing(file: Vec<u8>, statements: &str) -> Program {
    let source = format!("tune := LOAD MUSIC(\"tune\")\n{statements}");
    compile_with(&source, MemoryFiles::default().with("tune", file))
}

pub fn refusal(file: Vec<u8>, statements: &str) -> String {
    let source = format!("tune := LOAD MUSIC(\"tune\")\n{statements}");
    let files = MemoryFiles::default().with("tune", file);
    try_compile(&source, files, DEFAULT_LEVEL).err().unwrap()
}

#[test]
fn midi_keeps_its_pitch_and_tempo() {
    for notes in listen(&playing(two_beats(), "MUSIC tune"), 150) {
        assert_eq!(notes.len(), 3);
        notes[0].assert_is(440.0, 0.5);
        notes[1].assert_is(from_a4(7), 0.25);
        notes[2].assert_is(from_a4(3), 0.25);
    }
}

#[test]
fn music_loops_until_it_is_stopped() {
    for notes in listen(
        &playing(two_beats(), "MUSIC LOOP tune\nWAIT 1700 MS\nMUSIC STOP"),
        200,
    ) {
        assert_eq!(notes.len(), 7);
        assert!(notes[6].length < 0.25);
    }
}

#[test]
fn music_pauses_and_seeks() {
    let paused = playing(
        two_beats(),
        "MUSIC tune\nWAIT 200 MS\nMUSIC PAUSE\nWAIT 1000 MS\nMUSIC RESUME",
    );
    let skipped = playing(two_beats(), "MUSIC tune\nMUSIC SEEK 20");
    for (program, second_beat) in [(paused, 1.52), (skipped, 0.11)] {
        for notes in listen(&program, 150) {
            assert!(
                (notes[1].start - notes[0].start - second_beat).abs() < 0.04,
                "{notes:?}"
            );
        }
    }
}

#[test]
fn music_gives_way_to_an_effect() {
    for notes in listen(&playing(two_beats(), "MUSIC tune\nBELL NOTE A6, 2000"), 150) {
        assert_eq!(notes.len(), 3);
        notes[0].assert_is(1760.0, 2.0);
    }
}

#[test]
fn a_sid_player_has_its_own_zero_page() {
    let busy = "CLS\nMUSIC tune\nFOR i = 1 TO 900\nHOME\nPRINT i * 7\nNEXT";
    let c64 = playing(sid_file(0x1003), busy).run(200, "");
    let counts: Vec<u8> = c64
        .sid_writes()
        .iter()
        .filter(|write| write.register == 24)
        .map(|write| write.value)
        .collect();
    assert_eq!(counts[2..152], Vec::from_iter(1..=150));
    assert_eq!(c64.text().trim(), "6300");
}

#[test]
fn bad_tunes_are_refused_at_their_line() {
    let endless = midi(&[0, 0x90, 69, 99, 0xFF, 0xFF, 0xFF, 0x7F, 69, 0]);
    for (file, why) in [
        (b"la la la".to_vec(), "not a MIDI or a SID file"),
        (two_beats()[..10].to_vec(), "damaged"),
        (midi(&[]), "no notes"),
        (endless, "too long"),
        (sid_file(0x1003)[..40].to_vec(), "damaged"),
        (sid_file(0), "an interrupt of its own"),
        (sid_file(0x2000), "player is damaged"),
    ] {
        let files = MemoryFiles::default().with("tune", file);
        let said = try_compile("CLS\nt := LOAD MUSIC(\"tune\")", files, DEFAULT_LEVEL)
            .err()
            .unwrap();
        assert!(said.contains(why) && said.contains("main.bas:2"), "{said}");
    }
}

/// A player at $1000 that runs `start` as it starts, and counts its steps in the pitch of voice 1.
pub fn paced_file(speed: u8, flags: u8, start: &[u8]) -> Vec<u8> {
    let mut file = sid_file(0x1000)[..0x7C].to_vec();
    (file[11], file[0x15], file[0x77]) = (4, speed, flags);
    file.extend([0x8D, 0, 0xD4, 0x60]);
    file.extend([start, &[0x60]].concat());
    file
}

pub fn store(address: u16, value: u8) -> Vec<u8> {
    [&[0xA9, value, 0x8D], &address.to_le_bytes()[..]].concat()
}

#[test]
fn a_sid_tune_keeps_its_own_pace_and_the_program_its_clock() {
    let timer = |period: u16| {
        [
            store(0xDC04, period as u8),
            store(0xDC05, (period >> 8) as u8),
        ]
        .concat()
    };
    let takes_all = [
        store(0xDC0D, 0x7F),
        store(0xD01A, 1),
        store(0xD011, 0),
        vec![0x58],
    ]
    .concat();
    // Its handler, at $1000 as well, is named only in the KERNAL's vector.
    let mut own_interrupt = paced_file(
        0,
        0,
        &[&takes_all[..], &store(0x0314, 0), &store(0x0315, 0x10)].concat(),
    );
    own_interrupt[12] = 0;
    for (file, rate) in [
        (paced_file(0, 0, &[]), 50.0),
        (paced_file(0, 0, &timer(5000)), 50.0),
        (paced_file(0, 0, &takes_all), 50.0),
        (paced_file(0, 8, &[]), 59.8),
        (paced_file(1, 0, &[]), 60.0),
        (paced_file(1, 0, &timer(9827)), 100.25),
        (own_interrupt, 50.0),
    ] {
        let program = playing(
            file,
            "CLS: MUSIC tune: WAIT VBL: TIMER = 0: FOR i = 1 TO 99: WAIT VBL: NEXT: PRINT TIMER",
        );
        for (standard, clock) in STANDARDS {
            let mut c64 = Machine::with_setup(
                &program.prg,
                Setup {
                    standard,
                    ..Setup::default()
                },
            )
            .unwrap();
            c64.run_frames(400).unwrap();
            let steps = Vec::from_iter(
                c64.sid_writes()
                    .iter()
                    .filter(|it| it.register == 0)
                    .map(|it| it.cycle),
            );
            let found =
                (steps.len() - 1) as f64 * clock / (steps[steps.len() - 1] - steps[0]) as f64;
            assert!(
                (found / rate - 1.0).abs() < 0.006,
                "{found} for {rate} on {standard:?}"
            );
            assert_eq!(c64.text(), "99");
        }
    }
}

#[test]
fn music_stop_takes_the_voices_out_of_the_filter() {
    let file = paced_file(0, 0, &[store(0xD417, 7), store(0xD418, 0x90)].concat());
    let c64 = playing(file, "MUSIC tune: WAIT 5 TICKS: MUSIC STOP").run(20, "");
    let last = |register| {
        c64.sid_writes()
            .iter()
            .rfind(|it| it.register == register)
            .unwrap()
            .value
    };
    assert_eq!([23, 24].map(last), [0, 15]);
}

#[test]
fn a_low_text_screen_makes_way_for_a_sid_tune() {
    let mut file = paced_file(0, 0, &[store(0xC000, 0xFF), store(0x07E8, 1)].concat());
    (file[8], file[10], file[12]) = (0x84, 0x84, 0x84);
    let shown = "DEFINE TEXTMAP LOW: MUSIC tune: PEN RED: LOCATE 0, 24: PRINT: PRINT HEX$(TEXTADDRESS): HOME: PRINT PEEK($DB98) AND 15";
    let c64 = playing(file.clone(), shown).run(20, "");
    assert_eq!(Vec::from_iter(c64.text().split_whitespace()), ["2", "0400"]);
    assert_eq!((c64.peek(0x8400), c64.peek(0xC000)), (0x8D, 0xFF));

    let source = "DEFINE TEXTMAP LOW: s = SPRITE(NEW IMAGE(24, 21))";
    let refused = try_compile(
        source,
        MemoryFiles::default().with("tune", file),
        DEFAULT_LEVEL,
    );
    assert!(refused.err().unwrap().contains("beside a low text screen"));
}

#[test]
fn a_sid_tune_starts_with_clear_registers_and_without_its_samples() {
    let start = [&[0x8E, 0, 0xC0, 0x8C, 1, 0xC0], &store(0xDD0D, 0x81)[..]].concat();
    let program = playing(paced_file(0, 0, &start), "POKEW $C000, 999: MUSIC tune");
    assert!(program.warnings.contains("samples"), "{}", program.warnings);
    let c64 = program.run(20, "");
    assert_eq!([c64.peek(0xC000), c64.peek(0xC001)], [0, 0]);
}

#[test]
fn a_sid_tune_may_lie_over_the_start_and_work_far_from_itself() {
    let mut file = paced_file(0, 0, &store(0xC000, 0xFF));
    (file[8], file[10], file[12]) = (8, 8, 8);
    let c64 = playing(
        file,
        "DIM a(300) AS BYTE: CLS: MUSIC tune: PRINT SUM(a) + a(PEEK(2))",
    )
    .run(20, "");
    assert_eq!((&c64.text()[..], c64.peek(0xC000)), ("0", 0xFF));
}

/// Three songs, of which the second is the default and the third is timed. Each writes its number
/// from 0 to the pitch of voice 2, and clears a byte at $C000, at $C100 or at the start of `page`.
fn three_songs(page: u8) -> Vec<u8> {
    let start = [
        0x8D, 7, 0xD4, 0xAA, 0xBD, 0x15, 0x10, 0x85, 3, 0xA9, 0, 0xA8, 0x85, 2, 0x91, 2,
        0x60, //
        0xC0, 0xC1, page,
    ];
    let mut file = paced_file(0b100, 0, &start);
    (file[15], file[17]) = (3, 2);
    file
}

#[test]
fn each_song_has_its_own_pace() {
    for (statements, song, rate) in [
        ("MUSIC tune", Some(1), 50.0),
        ("MUSIC tune SONG 1", Some(0), 50.0),
        ("MUSIC LOOP tune SONG 3", Some(2), 60.0),
        ("MUSIC tune SONG 3: MUSIC tune", Some(1), 50.0),
        ("POKE 2, 3: MUSIC tune SONG PEEK(2)", Some(2), 60.0),
        ("POKE 2, 4: MUSIC tune SONG PEEK(2)", None, 0.0),
    ] {
        let program = playing(three_songs(0xC2), statements);
        for (standard, clock) in STANDARDS {
            let c64 = run_on(&program, standard, 200);
            let writes = |register| {
                c64.sid_writes()
                    .iter()
                    .filter(move |it| it.register == register)
            };
            assert_eq!(writes(7).next_back().map(|it| it.value), song);
            let second = clock as u64..3 * clock as u64;
            let steps = writes(0).filter(|it| second.contains(&it.cycle)).count();
            assert!(
                (steps as f64 - 2.0 * rate).abs() <= 1.0,
                "{statements}: {steps}"
            );
        }
    }
}

#[test]
fn the_memory_of_each_song_counts() {
    playing(three_songs(0x84), "CLS: MUSIC tune SONG 1");
    let said = refusal(three_songs(0x84), "CLS: MUSIC tune SONG 3");
    assert!(said.contains("over the text"), "{said}");
}

#[test]
fn a_song_that_the_file_lacks_is_refused() {
    for (file, song, why) in [
        (three_songs(0xC2), 4, "songs 1 to 3"),
        (three_songs(0xC2), 0, "songs 1 to 3"),
        (two_beats(), 2, "only song 1"),
    ] {
        let said = refusal(file, &format!("MUSIC tune SONG {song}"));
        assert!(said.contains(why) && said.contains("main.bas:2"), "{said}");
    }
}

#[test]
fn a_player_may_use_much_of_zero_page() {
    // Fills the cells from `first` up, as it starts and perhaps at each step.
    let filling = |first, play| {
        let mut file = paced_file(0, 0, &[0xA2, first, 0x8A, 0x95, 0, 0xE8, 0xD0, 0xFA]);
        file[13] = play;
        file
    };
    assert!(refusal(filling(2, 4), "").contains("no time for a program"));
    for (file, cycles) in [
        (filling(2, 0), "and 0 at"),
        (filling(56, 4), "and 13200 at"),
    ] {
        let program = playing(
            file,
            "CLS: MUSIC tune: FOR i = 1 TO 3: PRINT i * 7;: WAIT 1 TICKS: NEXT: MUSIC STOP",
        );
        assert!(program.warnings.contains(cycles), "{}", program.warnings);
        assert_eq!(program.run(400, "").text(), "71421");
    }
}
