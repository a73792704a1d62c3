//! The sound chip, as far as a program or a test can tell without listening.

const VOICE_3: usize = 14;
const OSCILLATOR_3: u16 = 0x1B;
const ENVELOPE_3: u16 = 0x1C;
const GATE: u8 = 0x01;
const TEST: u8 = 0x08;
const NOISE_SEED: u32 = 0x7F_FFF8;

/// One write to a register of the sound chip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SidWrite {
    pub cycle: u64,
    /// The offset from $D400.
    pub register: u8,
    pub value: u8,
}

#[derive(Clone)]
pub struct Sid {
    registers: [u8; 32],
    writes: Vec<SidWrite>,
    /// The third oscillator, which programs read for random numbers, as of cycle `now`.
    phase: u64,
    noise: u32,
    now: u64,
}

impl Default for Sid {
    fn default() -> Self {
        Self {
            registers: [0; 32],
            writes: Vec::new(),
            phase: 0,
            noise: NOISE_SEED,
            now: 0,
        }
    }
}

impl Sid {
    pub fn writes(&self) -> &[SidWrite] {
        &self.writes
    }

    pub fn write(&mut self, register: u16, value: u8, cycle: u64) {
        self.run_to(cycle);
        self.registers[usize::from(register)] = value;
        self.writes.push(SidWrite {
            cycle,
            register: register as u8,
            value,
        });
    }

    pub fn read(&mut self, register: u16, now: u64) -> u8 {
        self.run_to(now);
        self.peek(register)
    }

    pub fn peek(&self, register: u16) -> u8 {
        match register {
            0x19 | 0x1A => 0xFF, // no paddles
            OSCILLATOR_3 => self.waveform(),
            // The envelope is always at its sustain level or silent.
            ENVELOPE_3 if self.control() & GATE != 0 => (self.registers[VOICE_3 + 6] >> 4) * 0x11,
            _ => 0,
        }
    }

    fn control(&self) -> u8 {
        self.registers[VOICE_3 + 4]
    }

    fn word(&self, register: usize) -> u64 {
        u64::from(self.registers[register]) | u64::from(self.registers[register + 1]) << 8
    }

    fn run_to(&mut self, now: u64) {
        let cycles = now.saturating_sub(self.now);
        self.now += cycles;
        if self.control() & TEST != 0 {
            (self.phase, self.noise) = (0, NOISE_SEED);
            return;
        }
        let phase = self.phase + cycles * self.word(VOICE_3);
        // The noise register shifts each time bit 19 of the phase rises.
        let rises = |phase: u64| (phase + (1 << 19)) >> 20;
        for _ in rises(self.phase)..rises(phase) {
            self.noise = self.noise << 1 | (self.noise >> 22 ^ self.noise >> 17) & 1;
        }
        self.phase = phase & 0xFF_FFFF;
    }

    fn waveform(&self) -> u8 {
        let sawtooth = (self.phase >> 16) as u8;
        let triangle = (self.phase >> 15) as u8 ^ if sawtooth < 0x80 { 0 } else { 0xFF };
        let pulse = if self.phase >> 12 >= self.word(VOICE_3 + 2) & 0xFFF {
            0xFF
        } else {
            0
        };
        let taps = [20, 18, 14, 11, 9, 5, 2, 0];
        let noise = taps
            .iter()
            .fold(0, |byte, tap| byte << 1 | (self.noise >> tap & 1) as u8);
        let waves = [triangle, sawtooth, pulse, noise].into_iter().zip(4..);
        let chosen = waves.filter(|(_, bit)| self.control() >> bit & 1 != 0);
        chosen
            .map(|(wave, _)| wave)
            .reduce(|mix, wave| mix & wave)
            .unwrap_or(0)
    }
}
