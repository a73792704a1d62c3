use super::{from_a4, listen};
use crate::support::{compile, errors, screen};

#[test]
fn sound_is_in_hertz_and_milliseconds() {
    let program =
        compile("f = 3000\nSOUND 440, 500; 55, 100 ON 1\nSOUND f, 1000 MS ON 4\nSOUND 880 ON 2");
    for notes in listen(&program, 150) {
        assert_eq!(
            Vec::from_iter(notes.iter().map(|note| note.voice)),
            [0, 0, 2, 1]
        );
        notes[0].assert_is(440.0, 0.5);
        notes[1].assert_is(55.0, 0.1);
        notes[2].assert_is(3000.0, 1.0);
        notes[3].assert_is(880.0, f64::INFINITY);
    }
}

#[test]
fn every_note_is_in_tune() {
    for notes in listen(&compile("FOR n = 24 TO 106\nPLAY n, 20 ON 1\nNEXT"), 200) {
        assert_eq!(notes.len(), 83);
        for (number, note) in (24..).zip(notes) {
            let playable = if number > 94 { number - 12 } else { number };
            note.assert_is(from_a4(playable - 57), 0.03);
        }
    }
}

#[test]
fn notes_have_names() {
    let names = "PRINT NOTE A4;\" \";NOTE C;\" \";NOTE F3;\" \";NOTE C#5;\" \";NOTE G#2";
    assert_eq!(screen(names).trim(), "57 48 41 61 32");
}

#[test]
fn effects_wait_only_when_asked_to() {
    let effects = "BELL NOTE A5, 400 ON 1\nBOOM 600 MS ON 2\nSHOOT ON 4";
    for (mode, gap) in [("ASYNC", 0.0), ("SYNC", 0.4)] {
        for notes in listen(&compile(&format!("DEFINE AUDIO {mode}\n{effects}")), 100) {
            notes[0].assert_is(880.0, 0.4);
            assert!((notes[1].start - notes[0].start - gap).abs() < 0.03);
            assert!((notes[1].length - 0.6).abs() < 0.03);
            assert_eq!([notes[1].waveform, notes[2].waveform], [0x80; 2]);
        }
    }
}

#[test]
fn off_silences_only_its_voices() {
    for notes in listen(&compile("SOUND 440\nWAIT 200 MS\nSOUND OFF ON 5"), 50) {
        notes[0].assert_is(440.0, 0.2);
        notes[1].assert_is(440.0, f64::INFINITY);
        notes[2].assert_is(440.0, 0.2);
    }
}

#[test]
fn melodies_follow_their_commands() {
    let program = compile("a$ = \"O4T5L5A\"\nPLAY a$ + \" b-O+C#\"\nPLAY \"L10.P51N2\"");
    for notes in listen(&program, 200) {
        let first: Vec<_> = notes.iter().filter(|note| note.voice == 0).collect();
        assert_eq!(first.len(), 4);
        first[0].assert_is(440.0, 0.51);
        first[1].assert_is(from_a4(1), 0.51);
        first[2].assert_is(from_a4(4), 0.51);
        first[3].assert_is(from_a4(5), 0.357);
        assert!((first[3].start - first[2].start - 0.755).abs() < 0.03);
    }
}

#[test]
fn a_voice_keeps_its_settings_across_an_effect() {
    let source = "INSTRUMENT FLUTE ON 1\nWAVE 2, 64, $123\nENVELOPE 2, 1, 2, 3, 4\nVOLUME 128\nBOOM\nPLAY 57 ON 3";
    let c64 = compile(source).run(10, "");
    let last = |register| {
        c64.sid_writes()
            .iter()
            .rfind(|write| write.register == register)
            .unwrap()
            .value
    };
    assert_eq!(
        [4, 9, 10, 11, 12, 13, 24].map(last),
        [0x11, 0x23, 1, 0x41, 0x12, 0x34, 8]
    );
}

#[test]
fn a_melody_has_no_duration() {
    assert!(errors("PLAY \"CDE\", 100").contains("a melody takes no duration"));
}

/// The chip's envelope counter must go all the way round if its rate is raised.
#[test]
fn every_note_finds_the_envelope_at_its_fastest_rate() {
    let notes = "PLAY 50 ON 1: WAIT 100 MS: PLAY 52, 60 ON 1: WAIT 400 MS";
    let source = [1, 17, 33].map(|kind| format!("INSTRUMENT {kind} ON 1: {notes}\n"));
    let c64 = compile(&source.concat()).run(150, "");
    let (mut registers, mut notes) = ([0; 32], 0);
    for write in c64.sid_writes() {
        if write.register == 4 && write.value & 1 > registers[4] & 1 {
            assert_eq!((registers[5], registers[6] & 15), (0, 0));
            notes += 1;
        }
        registers[usize::from(write.register)] = write.value;
    }
    assert_eq!((notes, registers[6]), (6, 0));
}
