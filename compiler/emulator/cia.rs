//! A 6526: two ports, two timers and a clock. Time passes only when someone looks.

use super::Standard;

const START: u8 = 0x01;
const ONE_SHOT: u8 = 0x08;
const FORCE_LOAD: u8 = 0x10;
const COUNTS_PIN: u8 = 0x20;
const COUNTS_TIMER_A: u8 = 0x40;
const SETS_ALARM: u8 = 0x80;
const TENTHS_PER_HOUR: u64 = 36_000;

#[derive(Clone, Copy)]
struct Timer {
    counter: u16,
    latch: u16,
    control: u8,
}

impl Timer {
    /// Counts `ticks` if it runs, and gives the number of times it ran out.
    fn count(&mut self, ticks: u64) -> u64 {
        if self.control & (START | COUNTS_PIN) != START {
            return 0;
        }
        let Some(beyond) = ticks.checked_sub(u64::from(self.counter) + 1) else {
            self.counter -= ticks as u16;
            return 0;
        };
        self.counter = self.latch;
        if self.control & ONE_SHOT != 0 {
            self.control &= !START;
            return 1;
        }
        let period = u64::from(self.latch) + 1;
        self.counter -= (beyond % period) as u16;
        1 + beyond / period
    }
}

#[derive(Clone)]
pub struct Cia {
    data: [u8; 2],
    direction: [u8; 2],
    timers: [Timer; 2],
    serial: u8,
    raised: u8,
    enabled: u8,
    /// The time of day in BCD (tenths, seconds, minutes, hours), and the cycle it was set in.
    clock: ([u8; 4], u64),
    cycles_per_tenth: u64,
    now: u64,
    pub next_event: u64,
}

impl Cia {
    pub fn new(standard: Standard) -> Self {
        Self {
            data: [0; 2],
            direction: [0; 2],
            timers: [Timer {
                counter: 0xFFFF,
                latch: 0xFFFF,
                control: 0,
            }; 2],
            serial: 0,
            raised: 0,
            enabled: 0,
            clock: ([0, 0, 0, 1], 0),
            cycles_per_tenth: standard.cycles_per_second() / 10,
            now: 0,
            next_event: u64::MAX,
        }
    }

    /// The levels that it drives on ports A and B; inputs float high.
    pub fn outputs(&self) -> [u8; 2] {
        [
            self.data[0] | !self.direction[0],
            self.data[1] | !self.direction[1],
        ]
    }

    pub fn may_interrupt(&self) -> bool {
        self.enabled != 0
    }

    pub fn interrupting(&self) -> bool {
        self.raised & self.enabled != 0
    }

    pub fn run_to(&mut self, now: u64) {
        let cycles = now.saturating_sub(self.now);
        self.now += cycles;
        let [a, b] = &mut self.timers;
        let a_ran_out = a.count(cycles);
        let b_ran_out = b.count(if b.control & COUNTS_TIMER_A == 0 {
            cycles
        } else {
            a_ran_out
        });
        self.raised |= u8::from(a_ran_out > 0) | u8::from(b_ran_out > 0) << 1;
        self.plan();
    }

    fn plan(&mut self) {
        let running = self
            .timers
            .iter()
            .filter(|timer| timer.control & START != 0);
        let ends = running.map(|timer| self.now + u64::from(timer.counter) + 1);
        self.next_event = ends.min().unwrap_or(u64::MAX);
    }

    pub fn peek(&self, register: u16, now: u64) -> u8 {
        self.clone().read(register, now)
    }

    pub fn read(&mut self, register: u16, now: u64) -> u8 {
        self.run_to(now);
        let register = usize::from(register);
        let half = register & 1;
        match register {
            0 | 1 => self.outputs()[half],
            2 | 3 => self.direction[half],
            4..=7 => self.timers[register / 2 - 2].counter.to_le_bytes()[half],
            8..=11 => self.time_of_day()[register - 8],
            12 => self.serial,
            13 => u8::from(self.interrupting()) << 7 | std::mem::take(&mut self.raised),
            _ => self.timers[half].control,
        }
    }

    pub fn write(&mut self, register: u16, value: u8, now: u64) {
        self.run_to(now);
        let register = usize::from(register);
        let half = register & 1;
        match register {
            0 | 1 => self.data[half] = value,
            2 | 3 => self.direction[half] = value,
            4..=7 => {
                let timer = &mut self.timers[register / 2 - 2];
                let mut latch = timer.latch.to_le_bytes();
                latch[half] = value;
                timer.latch = u16::from_le_bytes(latch);
                if half == 1 && timer.control & START == 0 {
                    timer.counter = timer.latch;
                }
            }
            8..=11 if self.timers[1].control & SETS_ALARM != 0 => {}
            8..=11 => {
                self.clock = (self.time_of_day(), self.now);
                self.clock.0[register - 8] = value;
            }
            12 => self.serial = value,
            13 if value & 0x80 != 0 => self.enabled |= value & 0x1F,
            13 => self.enabled &= !value,
            _ => {
                let timer = &mut self.timers[half];
                timer.control = value & !FORCE_LOAD;
                if value & FORCE_LOAD != 0 {
                    timer.counter = timer.latch;
                }
            }
        }
        self.plan();
    }

    fn time_of_day(&self) -> [u8; 4] {
        let binary = |bcd: u8| u64::from(bcd >> 4) * 10 + u64::from(bcd & 0xF);
        let bcd = |binary: u64| (binary / 10 * 16 + binary % 10) as u8;
        let ([tenths, seconds, minutes, hours], set_at) = self.clock;
        let hours = binary(hours & 0x1F) % 12 + u64::from(hours >> 7) * 12;
        let time = hours * TENTHS_PER_HOUR
            + (binary(minutes) * 60 + binary(seconds)) * 10
            + binary(tenths)
            + (self.now - set_at) / self.cycles_per_tenth;
        let hours = time / TENTHS_PER_HOUR % 24;
        let hours = bcd((hours + 11) % 12 + 1) | u8::from(hours >= 12) << 7;
        [
            bcd(time % 10),
            bcd(time / 10 % 60),
            bcd(time / 600 % 60),
            hours,
        ]
    }
}
