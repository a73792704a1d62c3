use ugb64::MemoryFiles;

use super::music::{midi, paced_file, playing, refusal, store};
use super::{STANDARDS, from_a4, listen, notes, run_on};
use crate::support::{DEFAULT_LEVEL, Machine, compile, try_compile};

#[test]
fn steps_keep_their_pitch_and_length() {
    let program = compile(
        "e := NEW EFFECT(PULSE NOTE A4, 100 MS; TRIANGLE 1000 HZ, 200; PAUSE 100; NOISE NOTE A5, 6000)
         PLAY EFFECT e",
    );
    for notes in listen(&program, 420) {
        notes[0].assert_is(440.0, 0.1);
        notes[1].assert_is(1000.0, 0.2);
        assert!((notes[2].start - notes[0].start - 0.4).abs() < 0.02);
        assert!(notes[2..].iter().all(|it| (it.hertz - 880.0).abs() < 0.1));
        let length: f64 = notes[2..].iter().map(|it| it.length).sum();
        assert!((length - 6.0).abs() < 0.04, "{length}");
        let kinds = Vec::from_iter(notes[..3].iter().map(|it| (it.voice, it.waveform)));
        assert_eq!(kinds, [(2, 0x40), (2, 0x10), (2, 0x80)]);
    }
}

#[test]
fn a_sweep_is_even_and_the_settings_reach_the_chip() {
    let program = compile(
        "PLAY EFFECT NEW EFFECT(PULSE 3000 TO 50 HZ, 1200) ENVELOPE 1, 2, 3, 4 WIDTH $567 ON %001",
    );
    for (standard, clock) in STANDARDS {
        let c64 = run_on(&program, standard, 150);
        let [low, high] = [0, 1].map(|register| values(&c64, register));
        // Then the release, of 114 ms.
        assert_eq!(low.len(), 60 + 6);
        for step in 0..66 {
            let pitch = f64::from(u16::from_le_bytes([low[step], high[step]]));
            let expected = 3000.0 - 50.0 * step.min(59) as f64;
            assert!((pitch * clock / 16_777_216.0 - expected).abs() < 1.0);
        }
        assert_eq!([2, 3, 5].map(|it| values(&c64, it)[0]), [0x67, 5, 0x12]);
        assert_eq!(values(&c64, 6)[1], 0x34);
    }
}

fn values(c64: &Machine, register: u8) -> Vec<u8> {
    let writes = c64.sid_writes().iter();
    Vec::from_iter(
        writes
            .filter(|it| it.register == register)
            .map(|it| it.value),
    )
}

/// The voice and the frequency of each note.
fn heard(statements: &str) -> Vec<(usize, u32)> {
    let source = format!(
        "DIM e(4) AS EFFECT
         e(0) = NEW EFFECT(PULSE 100 HZ, 500)
         e(1) = NEW EFFECT(PULSE 200 HZ, 500) PRIORITY 1
         e(2) = NEW EFFECT(PULSE 300 HZ, 500) PRIORITY 2
         {}",
        statements.replace(';', ": WAIT 100 MS:")
    );
    let [notes, _] = listen(&compile(&source), 120);
    Vec::from_iter(notes.iter().map(|it| (it.voice, it.hertz.round() as u32)))
}

#[test]
fn an_effect_gives_way_to_its_equal_or_better() {
    let played = heard(
        "PLAY EFFECT e(1); PLAY EFFECT e(0); PLAY EFFECT e(1); PLAY EFFECT e(2); PLAY EFFECT e(1)
         WAIT 600 MS: PLAY EFFECT e(0); PLAY EFFECT e(3)",
    );
    assert_eq!(played, [(2, 200), (2, 200), (2, 300), (2, 100)]);
}

#[test]
fn an_effect_takes_a_free_voice_or_else_the_least_important() {
    let played = heard("PLAY EFFECT e(1) ON 6; PLAY EFFECT e(0) ON 6; PLAY EFFECT e(2) ON 6");
    assert_eq!(played, [(2, 200), (1, 100), (1, 300)]);
}

#[test]
fn other_statements_end_an_effect() {
    let played =
        heard("PLAY EFFECT e(2); SOUND OFF; PLAY EFFECT e(1); SOUND 440 ON 4; PLAY EFFECT e(0)");
    assert_eq!(played, [(2, 300), (2, 200), (2, 440), (2, 100)]);
}

#[test]
fn midi_gives_up_the_voice_and_takes_it_back() {
    let beat = [0, 0x90, 69, 99, 100, 69, 0];
    let program = playing(
        midi(&beat.repeat(3)),
        "MUSIC tune: WAIT 200 MS: PLAY EFFECT NEW EFFECT(NOISE NOTE A5, 500) ON %111
         PLAY EFFECT NEW EFFECT(NOISE NOTE A5, 500) ON %011: PLAY EFFECT NEW EFFECT(NOISE NOTE A5, 500) ON %001",
    );
    for notes in listen(&program, 150) {
        assert_eq!(notes.len(), 5, "{notes:?}");
        notes[0].assert_is(440.0, 0.22);
        notes[1..4]
            .iter()
            .for_each(|it| it.assert_is(from_a4(12), 0.5));
        notes[4].assert_is(440.0, 0.5);
        assert!((notes[4].start - notes[0].start - 1.0).abs() < 0.03);
    }
}

/// A player with these steps at $1040.
pub fn stepping(start: &[u8], step: &[u8]) -> Vec<u8> {
    let mut file = paced_file(0, 0, start);
    file[13] = 0x40;
    file.resize(0x7C + 0x40, 0);
    [&file, step, &[0x60]].concat()
}

/// The chip's registers after some frames of PAL.
fn registers(c64: &Machine, frame: u64) -> [u8; 25] {
    let mut registers = [0; 25];
    let writes = c64.sid_writes().iter();
    for write in writes.take_while(|it| it.cycle < frame * 312 * 63) {
        registers[usize::from(write.register)] = write.value;
    }
    registers
}

#[test]
fn a_sid_player_is_not_heard_on_a_borrowed_voice() {
    // All three voices are filtered, and the third is switched off.
    let start = [
        store(0xD413, 0x5A),
        store(0xD417, 0xF7),
        store(0xD418, 0x9F),
    ]
    .concat();
    let by_loop = [
        0xA2, 24, 0xBD, 0x4C, 0x10, 0x9D, 0, 0xD4, 0xCA, 0x10, 0xF7, 0x60,
    ];
    let mut table = [0x21; 25];
    (table[19], table[23], table[24]) = (0x5A, 0xF7, 0x9F);
    let by_loop = [&by_loop[..], &table].concat();
    // STX, STY, STA with Y and with X, and a branch on the flags from before a store.
    let one_by_one = [
        0xA2, 0x21, 0x8E, 0x0E, 0xD4, 0x8E, 0x12, 0xD4, 0xA0, 0x21, 0x8C, 0x14, 0xD4, //
        0xA0, 14, 0xA9, 0x21, 0x99, 1, 0xD4, 0xA2, 0, 0x9D, 4, 0xD4, 0xD0, 3, 0x8D, 0, 0xD4,
    ];
    for step in [&by_loop[..], &one_by_one] {
        let alone = playing(stepping(&start, step), "MUSIC tune").run(50, "");
        let music = registers(&alone, 50);
        let program = playing(
            stepping(&start, step),
            "MUSIC tune: WAIT 400 MS: PLAY EFFECT NEW EFFECT(NOISE 440 HZ, 1000) ENVELOPE 0, 0, 12, 0",
        );
        let c64 = program.run(120, "");
        let mut mixed = music;
        // 440 Hz is 7493 on PAL.
        mixed[14..21].copy_from_slice(&[0x45, 0x1D, 0, 8, 0x81, 0, 0xC0]);
        (mixed[23], mixed[24]) = (0xF3, 0x1F);
        assert_eq!(registers(&c64, 15), music);
        assert_eq!(registers(&c64, 50), mixed);
        assert_eq!(registers(&c64, 110), music);
        let frames = 35 * 312 * 63..65 * 312 * 63;
        for write in c64
            .sid_writes()
            .iter()
            .filter(|it| frames.contains(&it.cycle))
        {
            assert_eq!(write.value, mixed[usize::from(write.register)]);
        }
    }
}

#[test]
fn a_slow_envelope_gets_time_to_settle_and_the_effect_loses_none() {
    let beep = "WAIT 200 MS: PLAY EFFECT NEW EFFECT(TRIANGLE 440 HZ, 100)";
    for (before, must_settle) in [
        ("MUSIC tune", true),
        ("BELL 50 ON 4", true),
        (
            "PLAY EFFECT NEW EFFECT(NOISE 50, 900) ENVELOPE 0, 9, 0, 0",
            true,
        ),
        ("PLAY EFFECT NEW EFFECT(NOISE 50, 900)", false),
    ] {
        let file = stepping(&store(0xD412, 0x21), &[]);
        for notes in listen(&playing(file, &format!("{before}: {beep}")), 50) {
            notes[1].assert_is(440.0, 0.1);
            let gap = notes[1].start - notes[0].start - notes[0].length;
            // The chip's counter goes round in 32,768 cycles.
            let expected = if must_settle {
                0.0325..0.051
            } else {
                0.0..0.001
            };
            assert!(expected.contains(&gap), "{before}: {gap}");
        }
    }
}

#[test]
fn a_voice_is_not_given_back_to_music_that_has_stopped() {
    for statement in ["MUSIC STOP", "MUSIC PAUSE"] {
        let source = format!(
            "MUSIC tune: PLAY EFFECT NEW EFFECT(NOISE 440 HZ, 500): WAIT 200 MS: {statement}"
        );
        let c64 = playing(stepping(&[], &store(0xD412, 0x21)), &source).run(80, "");
        let notes = notes(&c64, STANDARDS[0].1);
        let last = notes.last().unwrap();
        assert!(last.waveform == 0x80 && last.length < 0.5, "{notes:?}");
    }
}

#[test]
fn a_store_that_comes_late_in_a_song_is_led_aside_too() {
    // The store runs only once the program has set $C000.
    let step = [&[0xAD, 0, 0xC0, 0xF0, 5], &store(0xD412, 0x21)[..]].concat();
    let source = "POKE $C000, 0: MUSIC tune: PLAY EFFECT NEW EFFECT(NOISE 440 HZ, 2000): WAIT 100 MS: POKE $C000, 1";
    let c64 = playing(stepping(&[], &step), source).run(150, "");
    assert_eq!([60, 150].map(|at| registers(&c64, at)[18]), [0x81, 0x21]);
}

#[test]
fn a_player_that_stores_through_a_pointer_cannot_share() {
    let step = [0xA9, 0xD4, 0x85, 3, 0xA0, 4, 0x91, 2];
    let effect = "PLAY EFFECT NEW EFFECT(NOISE 50, 100)";
    assert!(refusal(stepping(&[], &step), effect).contains("cannot give up a voice"));
    playing(stepping(&[], &step), "MUSIC tune");
}

#[test]
fn bad_effects_are_refused() {
    for (source, why) in [
        ("e = NEW EFFECT(NOISE 440, 100)", "without HZ"),
        ("e = NEW EFFECT(NOISE 4000 HZ, 100)", "3839"),
        ("e = NEW EFFECT(NOISE 40, 10)", "20"),
        ("e = NEW EFFECT(NOISE 40 TO 50, 20)", "40"),
        ("e = NEW EFFECT(NOISE PEEK(2), 20)", "constant"),
        ("e = NEW EFFECT(NOISE 40, 20) WIDTH 1 WIDTH 2", "twice"),
        (
            "e = NEW EFFECT(NOISE 40, 20): PLAY EFFECT e ON 8",
            "no voice",
        ),
        ("PLAY EFFECT 5", "NEW EFFECT"),
    ] {
        let refused = try_compile(source, MemoryFiles::default(), DEFAULT_LEVEL);
        let said = refused.err().unwrap();
        assert!(said.lines().next().unwrap().contains(why), "{said}");
    }
}
