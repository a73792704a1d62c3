//! Pitch and length, as the writes to the SID's registers show them.

mod effects;
mod music;
mod players;
mod voices;

use ugb64::internal::emulator::{Setup, Standard};

use crate::support::{Machine, Program};

const STANDARDS: [(Standard, f64); 2] = [(Standard::Pal, 985_248.0), (Standard::Ntsc, 1_022_727.0)];

/// A stretch of one pitch on one voice, with its gate open. Times are in seconds.
#[derive(Clone, Copy, Debug)]
struct Note {
    voice: usize,
    hertz: f64,
    waveform: u8,
    start: f64,
    /// Infinite if it never ends.
    length: f64,
}

impl Note {
    /// To within five cents, and a tick and 2% of the length.
    #[track_caller]
    fn assert_is(&self, hertz: f64, length: f64) {
        assert!(
            (self.hertz / hertz - 1.0).abs() < 0.003,
            "{self:?} is not {hertz} Hz"
        );
        let is_near = length.is_finite() && (self.length - length).abs() < 0.022 + length * 0.02;
        assert!(
            self.length == length || is_near,
            "{self:?} does not last {length} s"
        );
    }
}

/// The notes of the first frames on a PAL machine, and then on an NTSC one.
fn listen(program: &Program, frames: u64) -> [Vec<Note>; 2] {
    STANDARDS.map(|(standard, clock)| notes(&run_on(program, standard, frames), clock))
}

fn run_on(program: &Program, standard: Standard, frames: u64) -> Machine {
    let setup = Setup {
        standard,
        ..Setup::default()
    };
    let mut c64 = Machine::with_setup(&program.prg, setup).unwrap();
    c64.run_frames(frames).unwrap();
    c64
}

fn notes(c64: &Machine, clock: f64) -> Vec<Note> {
    let mut notes: Vec<Note> = Vec::new();
    let mut registers = [0; 32];
    let mut sounding: [Option<usize>; 3] = [None; 3];
    for write in c64.sid_writes() {
        let register = usize::from(write.register);
        registers[register] = write.value;
        if ![4, 11, 18].contains(&register) {
            continue;
        }
        let (voice, start) = (register / 7, write.cycle as f64 / clock);
        if let Some(last) = sounding[voice].take() {
            notes[last].length = start - notes[last].start;
        }
        if write.value & 1 != 0 {
            let pitch = u16::from_le_bytes([registers[register - 4], registers[register - 3]]);
            let hertz = f64::from(pitch) * clock / f64::from(1 << 24);
            sounding[voice] = Some(notes.len());
            notes.push(Note {
                voice,
                hertz,
                waveform: write.value & 0xF0,
                start,
                length: f64::INFINITY,
            });
        }
    }
    notes
}

/// The frequency of a note so many semitones above the A of 440 Hz.
fn from_a4(semitones: i32) -> f64 {
    440.0 * 2f64.powf(f64::from(semitones) / 12.0)
}
