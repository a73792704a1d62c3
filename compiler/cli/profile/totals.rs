//! The cycles of the whole run, by line, procedure and runtime routine.

use std::collections::BTreeMap;

use ugb64::internal::Owner;
use ugb64::internal::emulator::{Machine, Standard};

use super::frames::Activity;
use super::lines::{self, Key, Row, hottest_first, percent};
use super::steps::{Client, Step};
use crate::source::Built;

const ADDRESSES: usize = 0x10000;

/// What happened at one address.
#[derive(Clone, Copy, Default)]
struct Tally {
    cycles: u64,
    /// The cycles of the runtime routines that the instruction here went on to.
    runtime_cycles: u64,
    calls: u64,
}

pub struct Totals {
    tallies: Vec<Tally>,
    interrupt_cycles: u64,
    start_up_cycles: u64,
    /// In statements that wait.
    waiting_cycles: u64,
}

impl Default for Totals {
    fn default() -> Self {
        Self {
            tallies: vec![Tally::default(); ADDRESSES],
            interrupt_cycles: 0,
            start_up_cycles: 0,
            waiting_cycles: 0,
        }
    }
}

impl Totals {
    pub fn add(&mut self, step: &Step, c64: &Machine, activity: Activity) {
        let cycles = step.cycles;
        self.tallies[usize::from(step.address)].cycles += cycles;
        self.tallies[usize::from(c64.program_counter())].calls += u64::from(step.is_call);
        match step.client {
            _ if step.is_basic => {}
            Client::Code(caller) => self.tallies[usize::from(caller)].runtime_cycles += cycles,
            Client::Interrupt | Client::InInterrupt(_) => self.interrupt_cycles += cycles,
            Client::StartUp => self.start_up_cycles += cycles,
        }
        if activity == Activity::Waiting {
            self.waiting_cycles += cycles;
        }
    }

    pub fn cycles(&self) -> u64 {
        self.tallies.iter().map(|tally| tally.cycles).sum()
    }

    pub fn working_cycles(&self) -> u64 {
        self.cycles() - self.waiting_cycles
    }

    /// The detail is the runtime's part.
    pub fn lines(&self, built: &Built) -> BTreeMap<Key, Row> {
        let code = (0..=u16::MAX).zip(&self.tallies);
        let code = code.filter(|it| built.image.origin(it.0).is_some());
        let code = code.map(|(address, tally)| {
            let runtime = tally.runtime_cycles;
            (Client::Code(address), tally.cycles + runtime, runtime)
        });
        let others = [
            (Client::Interrupt, self.interrupt_cycles),
            (Client::StartUp, self.start_up_cycles),
        ];
        lines::by_line(built, code.chain(others.map(|(it, n)| (it, n, n))))
    }

    /// The detail is the number of calls.
    fn regions(&self, built: &Built, owner: Owner) -> Vec<Row> {
        // A handler has its name twice: the code that saves the program's state bears it too.
        let mut rows: BTreeMap<&str, Row> = BTreeMap::new();
        let regions = built.image.map().regions.iter();
        for region in regions.filter(|it| it.owner == owner) {
            let tallies = &self.tallies[region.addresses()];
            let row = rows.entry(&region.name).or_insert_with(|| Row {
                cycles: 0,
                detail: 0,
                name: region.name.clone(),
            });
            row.cycles += (tallies.iter().map(|it| it.cycles + it.runtime_cycles)).sum::<u64>();
            row.detail = row.detail.max(tallies.iter().map(|it| it.calls).sum());
        }
        rows.into_values().collect()
    }

    pub fn report(&self, built: &Built, standard: Standard, top: usize) -> String {
        let (total, frame) = (self.cycles(), standard.cycles_per_frame());
        let seconds = total as f64 / standard.cycles_per_second() as f64;
        let frames = total as f64 / frame as f64;
        let mut report = format!(
            "{total} cycles: {frames:.1} frames of {frame} cycles, or {seconds:.2} seconds\n"
        );
        let lines = self.lines(built).into_values().collect();
        let [procedures, routines] =
            [Owner::Program, Owner::Runtime].map(|owner| self.regions(built, owner));
        let tables = [
            ("in runtime", "line", lines),
            ("calls", "procedure", procedures),
            ("calls", "runtime routine", routines),
        ];
        for (detail, title, rows) in tables {
            report += &format!(
                "\n{:>11} {:>6} {:>8} {detail:>11}  {title}\n",
                "cycles", "share", "a frame"
            );
            for row in hottest_first(rows).iter().take(top) {
                let (share, each) = (
                    percent(row.cycles, total),
                    row.cycles as f64 / frames.max(1.0),
                );
                report += &format!(
                    "{:>11} {share:>5.1}% {each:>8.0} {:>11}  {}\n",
                    row.cycles, row.detail, row.name
                );
            }
        }
        report
    }
}
