//! Tells work from polling: a loop that comes round with registers and memory as they were has only waited.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use rustc_hash::{FxHashMap, FxHashSet};
use ugb64::internal::emulator::Machine;

use super::steps::{Client, Step};

/// A longer loop is work, even if it changes nothing. This has room for a round of 30 waiting tasks.
const LONGEST_LOOP: u64 = 3000;

/// Holds the program's latest steps, until it is known which they were.
#[derive(Default)]
pub struct Polling {
    /// Follows the contents of memory, but for what interrupts write.
    memory: u64,
    undecided: Vec<Step>,
    undecided_cycles: u64,
    /// The addresses of the polling loops found so far.
    loop_code: FxHashSet<u16>,
    /// How many steps were undecided when each state was seen.
    seen: FxHashMap<(u16, [u8; 4], u8, u64), usize>,
}

impl Polling {
    /// Says whether the step ends a pass of a polling loop, and gives `work` what has proved to be work.
    pub fn add(&mut self, step: &Step, c64: &Machine, work: impl FnMut(Client, u64)) -> bool {
        if let Some((address, old)) = step.written {
            self.memory ^= scramble(address, old) ^ scramble(address, c64.peek(address));
        }
        self.undecided.push(*step);
        self.undecided_cycles += step.cycles;
        let here = c64.program_counter();
        if here > step.address {
            return false;
        }
        let state = (
            here,
            c64.working_registers(),
            c64.stack_pointer(),
            self.memory,
        );
        let earlier = self.seen.insert(state, self.undecided.len());
        let cycles_from = |at: usize| self.undecided[at..].iter().map(|it| it.cycles).sum::<u64>();
        let polled = earlier.filter(|&at| cycles_from(at) <= LONGEST_LOOP);
        if let Some(at) = polled {
            (self.loop_code).extend(self.undecided.drain(at..).map(|it| it.address));
            // So were the passes before it, in which what it reads had another value.
            while (self
                .undecided
                .pop_if(|it| self.loop_code.contains(&it.address)))
            .is_some()
            {}
        }
        if polled.is_some() || self.undecided_cycles > 8 * LONGEST_LOOP {
            self.settle(work);
            self.seen.insert(state, 0);
        }
        polled.is_some()
    }

    /// Takes all that is undecided for work.
    pub fn settle(&mut self, mut work: impl FnMut(Client, u64)) {
        for run in self.undecided.chunk_by(|a, b| a.client == b.client) {
            work(run[0].client, run.iter().map(|it| it.cycles).sum());
        }
        self.undecided.clear();
        self.seen.clear();
        self.undecided_cycles = 0;
    }
}

fn scramble(address: u16, value: u8) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one((address, value))
}
