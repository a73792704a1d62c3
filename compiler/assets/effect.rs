//! Sound effects, as `effects.s` reads them.
//!
//! An effect is its rank, its pulse width and its two envelope registers, then steps, then a 0. A step is
//! its length in fiftieths, its control register, and a pitch and a slope for PAL and again for NTSC.

use super::sid::CLOCKS;

pub const STEP_MILLISECONDS: u32 = 20;
const GATE: u8 = 1;
/// A sweep is cut into parts of this length, so that the rounding of its slope cannot be heard.
const LONGEST_SLOPE: u32 = 25;
/// How long each of the chip's releases takes.
const RELEASE_MILLISECONDS: [u32; 16] = [
    6, 24, 48, 72, 114, 168, 204, 240, 300, 750, 1500, 2400, 3000, 9000, 15000, 24000,
];

pub struct Effect {
    pub priority: u8,
    pub width: u16,
    /// Attack, decay, sustain and release.
    pub envelope: [u8; 4],
    pub steps: Vec<Step>,
}

pub struct Step {
    /// Nothing for a pause, in which the last tone dies away.
    pub tone: Option<Tone>,
    pub milliseconds: u32,
}

#[derive(Clone, Copy, Default)]
pub struct Tone {
    pub waveform: u8,
    /// In its first fiftieth, and in its last.
    pub hertz: [f64; 2],
}

impl Effect {
    pub fn bytes(&self) -> Vec<u8> {
        let [attack, decay, sustain, release] = self.envelope;
        let mut bytes = vec![self.priority + 1];
        bytes.extend(self.width.to_le_bytes());
        bytes.extend([attack << 4 | decay, sustain << 4 | release]);

        // After a slower rate, the chip may start the release 33 ms late.
        let delay = if release < attack.max(decay) { 33 } else { 0 };
        let fading = RELEASE_MILLISECONDS[usize::from(release)] + delay;
        let fading = Step {
            tone: None,
            milliseconds: fading.next_multiple_of(STEP_MILLISECONDS),
        };
        let (mut held, mut spare) = (Tone::default(), STEP_MILLISECONDS / 2);
        for step in self.steps.iter().chain([&fading]) {
            let length = (spare + step.milliseconds) / STEP_MILLISECONDS;
            spare = (spare + step.milliseconds) % STEP_MILLISECONDS;
            let tone = step.tone.unwrap_or(held);
            let gate = if step.tone.is_some() { GATE } else { 0 };
            tone.write(gate, length, &mut bytes);
            held = Tone {
                hertz: [tone.hertz[1]; 2],
                ..tone
            };
        }
        bytes.push(0);
        bytes
    }
}

impl Tone {
    fn write(self, gate: u8, length: u32, bytes: &mut Vec<u8>) {
        let [first, last] = self.hertz;
        let slope = (last - first) / f64::from(length.max(2) - 1);
        let longest = if first == last { 255 } else { LONGEST_SLOPE };
        for done in (0..length).step_by(longest as usize) {
            bytes.extend([longest.min(length - done) as u8, self.waveform | gate]);
            for clock in CLOCKS {
                let scaled =
                    |hertz: f64| (hertz * f64::from(1 << 24) / clock).round() as i32 as u16;
                bytes.extend(scaled(first + slope * f64::from(done)).to_le_bytes());
                bytes.extend(scaled(slope).to_le_bytes());
            }
        }
    }
}
