//! `ugb64 profile`: where a program's cycles go, measured on the embedded C64.

use std::collections::BTreeMap;
use std::path::PathBuf;

use ugb64::internal::emulator::Machine;
use ugb64::internal::{Owner, Region};

use crate::Failure;
use crate::files::{self, Disk};
use crate::run::Script;
use crate::source::{Built, SourceOptions};

const JSR: u8 = 0x20;
const RTI: u8 = 0x40;
const ADDRESSES: usize = 0x10000;
const LONGEST_LINE_SHOWN: usize = 60;

#[derive(clap::Args)]
pub struct Args {
    /// The ugBASIC program
    source: PathBuf,
    #[command(flatten)]
    options: SourceOptions,
    #[command(flatten)]
    script: Script,
    /// Start measuring at this frame, to leave out loading and title screens
    #[arg(
        long,
        value_name = "FRAME",
        default_value_t = 0,
        conflicts_with = "timed"
    )]
    from: u64,
    /// How many rows each table has at most
    #[arg(long, value_name = "N", default_value_t = 15)]
    top: usize,
}

/// On whose behalf the processor is working.
#[derive(Clone, Copy)]
enum Client {
    /// The latest instruction that came from a BASIC line.
    Code(u16),
    Interrupt,
    StartUp,
}

/// What happened at one address.
#[derive(Clone, Copy, Default)]
struct Tally {
    cycles: u64,
    /// The cycles of the runtime routines that the instruction here went on to.
    runtime_cycles: u64,
    calls: u64,
}

struct Profiler {
    is_basic: Vec<bool>,
    tallies: Vec<Tally>,
    interrupt_cycles: u64,
    start_up_cycles: u64,
    client: Client,
    interrupted: Vec<Client>,
}

impl Profiler {
    fn new(built: &Built) -> Self {
        Self {
            is_basic: (0..=u16::MAX)
                .map(|address| built.image.origin(address).is_some())
                .collect(),
            tallies: vec![Tally::default(); ADDRESSES],
            interrupt_cycles: 0,
            start_up_cycles: 0,
            client: Client::StartUp,
            interrupted: Vec::new(),
        }
    }

    /// Runs one instruction. Clients are followed even while nothing is counted.
    fn step(&mut self, c64: &mut Machine, counted: bool) -> Result<(), Failure> {
        let (mut address, before) = (c64.program_counter(), c64.cycles());
        let opcode = (!c64.interrupt_due()).then(|| c64.peek(address));
        c64.step()?;
        if opcode.is_none() {
            self.interrupted
                .push(std::mem::replace(&mut self.client, Client::Interrupt));
            address = c64.program_counter();
        }
        let is_basic = self.is_basic[usize::from(address)];
        if is_basic {
            self.client = Client::Code(address);
        }
        if counted {
            let cycles = c64.cycles() - before;
            self.tallies[usize::from(address)].cycles += cycles;
            self.tallies[usize::from(c64.program_counter())].calls +=
                u64::from(matches!(opcode, None | Some(JSR)));
            match self.client {
                _ if is_basic => {}
                Client::Code(caller) => self.tallies[usize::from(caller)].runtime_cycles += cycles,
                Client::Interrupt => self.interrupt_cycles += cycles,
                Client::StartUp => self.start_up_cycles += cycles,
            }
        }
        if opcode == Some(RTI) {
            self.client = self.interrupted.pop().unwrap_or(self.client);
        }
        Ok(())
    }

    fn lines(&self, built: &Built) -> Vec<Row> {
        let Built { image, sources } = built;
        let mut lines = BTreeMap::new();
        for (address, tally) in (0..=u16::MAX)
            .zip(&self.tallies)
            .filter(|(_, tally)| tally.cycles > 0)
        {
            let Some(span) = image.origin(address) else {
                continue;
            };
            let number = sources.line_number(span);
            let row = lines.entry((span.file, number)).or_insert_with(|| {
                let file = sources
                    .path(span.file)
                    .file_name()
                    .unwrap_or_default()
                    .display();
                let text: String = sources
                    .line_text(span)
                    .trim()
                    .chars()
                    .take(LONGEST_LINE_SHOWN)
                    .collect();
                Row {
                    cycles: 0,
                    detail: 0,
                    name: format!("{file}:{number}  {}", text.replace(char::is_control, " ")),
                }
            });
            row.cycles += tally.cycles + tally.runtime_cycles;
            row.detail += tally.runtime_cycles;
        }
        let others = [
            ("(interrupts)", self.interrupt_cycles),
            ("(start-up)", self.start_up_cycles),
        ];
        let others = others.map(|(name, cycles)| Row {
            cycles,
            detail: cycles,
            name: name.into(),
        });
        lines.into_values().chain(others).collect()
    }

    fn regions(&self, regions: &[Region], owner: Owner) -> Vec<Row> {
        let row = |region: &Region| {
            let tallies = &self.tallies[region.addresses()];
            Row {
                cycles: tallies
                    .iter()
                    .map(|tally| tally.cycles + tally.runtime_cycles)
                    .sum(),
                detail: tallies.iter().map(|tally| tally.calls).sum(),
                name: region.name.clone(),
            }
        };
        regions
            .iter()
            .filter(|region| region.owner == owner)
            .map(row)
            .collect()
    }
}

struct Row {
    cycles: u64,
    /// The figure in the table's fourth column.
    detail: u64,
    name: String,
}

pub fn main(args: &Args) -> Result<(), Failure> {
    let built = args.options.compile(&args.source, &Disk::default())?;
    let mut c64 = args.script.start(built.image.stored_files(), |setup| {
        Machine::with_setup(built.image.prg(), setup)
    })?;
    let frame = c64.standard().cycles_per_frame();
    let (start, end) = (
        args.from.saturating_mul(frame),
        args.script.frames() * frame,
    );
    let timed = args.script.timed;
    let mut profiler = Profiler::new(&built);
    while c64.cycles() < end && !(timed && c64.marks().len() >= 2) && !c64.has_ended() {
        let counted = if timed {
            c64.marks().len() == 1
        } else {
            c64.cycles() >= start
        };
        profiler.step(&mut c64, counted)?;
    }
    if timed && c64.marks().len() < 2 {
        return Err(args.script.missed_mark());
    }
    let total: u64 = profiler.tallies.iter().map(|tally| tally.cycles).sum();
    if total == 0 {
        return Err(format!(
            "the run ended in frame {}, before measuring began",
            c64.frame()
        )
        .into());
    }

    let seconds = total as f64 / c64.standard().cycles_per_second() as f64;
    let frames = total as f64 / frame as f64;
    let mut report =
        format!("{total} cycles: {frames:.1} frames of {frame} cycles, or {seconds:.2} seconds\n");
    let regions = &built.image.map().regions;
    let tables = [
        ("in runtime", "line", profiler.lines(&built)),
        (
            "calls",
            "procedure",
            profiler.regions(regions, Owner::Program),
        ),
        (
            "calls",
            "runtime routine",
            profiler.regions(regions, Owner::Runtime),
        ),
    ];
    for (detail, title, mut rows) in tables {
        rows.retain(|row| row.cycles > 0);
        rows.sort_by_key(|row| std::cmp::Reverse(row.cycles));
        report += &format!(
            "\n{:>11} {:>6} {:>8} {detail:>11}  {title}\n",
            "cycles", "share", "a frame"
        );
        for Row {
            cycles,
            detail,
            name,
        } in rows.iter().take(args.top)
        {
            let share = *cycles as f64 / total as f64;
            let per_frame = *cycles as f64 / frames.max(1.0);
            report += &format!(
                "{cycles:>11} {:>5.1}% {per_frame:>8.0} {detail:>11}  {name}\n",
                100.0 * share
            );
        }
    }
    files::print(report)
}
