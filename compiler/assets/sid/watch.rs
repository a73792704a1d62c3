//! Runs a tune's player, to see which memory and chips it takes, and at what pace it wants to be called.
//!
//! The program keeps its interrupt, its clock and its picture. So each instruction by which the player
//! reaches for them is changed to do nothing, and a handler of its own is made a subroutine.

use std::collections::BTreeMap;
use std::ops::Range;

use mos6502::cpu::CPU;
use mos6502::instruction::Nmos6502;
use mos6502::memory::Bus;
use mos6502::registers::StackPointer;

use super::copies::Copies;
use super::{Header, MEMORY};

/// Three minutes of most tunes.
const STEPS_WATCHED: usize = 9000;
const MOST_INSTRUCTIONS: usize = 10_000_000;
const MOST_IN_ONE_CALL: usize = 4_000_000;

pub const CHIP: Range<u16> = 0xD400..0xD800;
const CPU_PORT: u16 = 1;
const KERNAL_IN: u8 = 2;
const RASTER: u16 = 0xD012;
const RASTER_FLAGS: u16 = 0xD019;
const RASTER_ENABLE: u16 = 0xD01A;
const TIMER_A: u16 = 0xDC04;
const TIMER_B: u16 = 0xDC06;
const TIMER_FLAGS: u16 = 0xDC0D;
const NMI_FLAGS: u16 = 0xDD0D;
/// The KERNAL's, and the processor's.
const VECTORS: [u16; 2] = [0x0314, 0xFFFE];
const PROCESSOR_VECTORS: u16 = 0xFFFA;
/// Where no register of the video chip answers, so that it reads as $FF.
const NOWHERE: u16 = 0xD03F;
/// The ways out of an interrupt through the KERNAL.
const EXITS: [u16; 5] = [0xEA31, 0xEA34, 0xEA7E, 0xEA81, 0xFEBC];
/// What a handler does in their place: it pulls Y, X and A, which the KERNAL has pushed.
const OWN_EXIT: [u8; 6] = [PLA, 0xA8, PLA, 0xAA, PLA, RTI];

const BRK: u8 = 0x00;
const RTI: u8 = 0x40;
const JMP: u8 = 0x4C;
const CLI: u8 = 0x58;
const RTS: u8 = 0x60;
const PLA: u8 = 0x68;
const STA_POINTER: u8 = 0x91;
const NOP: u8 = 0xEA;
const SED: u8 = 0xF8;
/// After a call from a stack that was empty.
const STACK_AT_ENTRY: u8 = 0xFD;

/// What calls a song. A timer has the period that the song sets as it starts, if it does.
#[derive(Clone, Copy)]
pub enum Pace {
    Frames,
    Timer(Option<u16>),
    Changing(Option<u16>),
}

/// What a player has done, in all the songs watched.
pub struct Traces {
    pub cells: [bool; 256],
    pub cells_in_steps: [bool; 256],
    /// Whether it asks for the interrupt that plays samples, which it will not get.
    pub has_samples: bool,
    /// Whether a step leaves the processor in a state that no interrupt could run in.
    pub upsets_processor: bool,
    /// Whether it copies itself over the processor's vectors as it starts.
    pub covers_vectors: bool,
    /// The instructions that write to the sound chip.
    pub stores: BTreeMap<u16, Store>,
    /// Run, or read as data.
    pub read: Vec<bool>,
    pub written: Vec<bool>,
    /// The instructions that reach what is the program's, each with the address.
    trespasses: BTreeMap<u16, u16>,
    opcodes: BTreeMap<u16, u8>,
    changes_period: bool,
    plays_in_steps: bool,
}

#[derive(Default)]
pub struct Store {
    /// A bit for each register that it has written to, and for each mirror of the chip.
    pub registers: u32,
    pub mirrors: u32,
    /// Whether it does more than clear the chip as a song starts.
    pub matters: bool,
}

struct Machine<'t> {
    ram: Vec<u8>,
    /// In this song.
    written: Vec<bool>,
    copies: Copies,
    traces: &'t mut Traces,
    /// The instruction under way.
    at: u16,
    instructions: usize,
    has_started: bool,
}

type Processor<'t> = CPU<Machine<'t>, Nmos6502>;

impl Default for Traces {
    fn default() -> Self {
        Self {
            cells: [false; 256],
            cells_in_steps: [false; 256],
            has_samples: false,
            upsets_processor: false,
            covers_vectors: false,
            stores: BTreeMap::new(),
            read: vec![false; MEMORY],
            written: vec![false; MEMORY],
            trespasses: BTreeMap::new(),
            opcodes: BTreeMap::new(),
            changes_period: false,
            plays_in_steps: false,
        }
    }
}

impl Traces {
    /// Runs a song, and gives the routine that takes a step of it.
    pub fn watch(&mut self, header: &Header, song: u8) -> Result<(u16, Pace), String> {
        let mut machine = Machine {
            ram: header.image.clone(),
            written: vec![false; MEMORY],
            copies: Copies::default(),
            traces: self,
            at: 0,
            instructions: 0,
            has_started: false,
        };
        machine.ram[1] = 0x35;
        let mut cpu = CPU::new(machine, Nmos6502);
        call(&mut cpu, header.start, song)?;
        cpu.memory.has_started = true;

        let (play, is_timed) = match header.play {
            0 => {
                let handler = cpu.memory.own_handler();
                let handler = handler.ok_or("it plays from a loop or an interrupt of its own")?;
                (handler, cpu.memory.ram[usize::from(RASTER_ENABLE)] & 1 == 0)
            }
            play => (play, header.speeds >> song.min(31) & 1 != 0),
        };
        let mut period = cpu.memory.word_written(TIMER_A);
        let mut changes_period = false;
        let interrupt = |it: &Machine| {
            (
                VECTORS.map(|at| it.word_written(at)),
                it.ram[usize::from(RASTER)],
            )
        };
        let mut first_interrupt = None;
        for step in 0..STEPS_WATCHED {
            if cpu.memory.instructions > MOST_INSTRUCTIONS {
                break;
            }
            call(&mut cpu, play, 0)?;
            let now = cpu.memory.word_written(TIMER_A);
            changes_period |= is_timed && step > 0 && now != period;
            if step == 0 {
                period = now;
            }
            let now = interrupt(&cpu.memory);
            if header.play == 0 && *first_interrupt.get_or_insert(now) != now {
                return Err("it needs several interrupts of its own".into());
            }
        }
        if header.play == 0 && !self.plays_in_steps {
            return Err("its handler plays nothing without a second interrupt".into());
        }
        self.changes_period |= changes_period;
        let pace = match (is_timed, changes_period) {
            (false, _) => Pace::Frames,
            (true, false) => Pace::Timer(period),
            (true, true) => Pace::Changing(period),
        };
        Ok((play, pace))
    }

    pub fn has_written(&self, address: usize) -> bool {
        self.written[address] && !is_the_programs(address as u16)
    }

    pub fn patch(&self, image: &mut [u8]) -> Result<(), String> {
        let refusal = |to| format!("its player takes ${to:04X}, which the program needs");
        for (&at, &opcode) in &self.opcodes {
            if self.written[usize::from(at)] {
                return Err("its player builds an interrupt of its own as it runs".into());
            }
            image[usize::from(at)] = opcode;
        }
        for (&at, &to) in &self.trespasses {
            let at = usize::from(at);
            let Some([opcode, low, high]) = image[at..].first_chunk_mut() else {
                return Err(refusal(to));
            };
            let is_absolute = *opcode & 0x0C == 0x0C || *opcode & 0x1D == 0x19;
            let base = u16::from_le_bytes([*low, *high]);
            if !is_absolute || !is_the_programs(base) || self.written[at..at + 3].contains(&true) {
                // Colours, and what mirrors them, do no harm.
                if (0xD020..=0xD02E).contains(&(to & 0xFC3F)) {
                    continue;
                }
                return Err(refusal(to));
            }
            let target = match base {
                TIMER_A | 0xDC05 if self.changes_period => base - TIMER_A + TIMER_B,
                _ if base == to => NOWHERE,
                // With an index, the empty expansion port has more room.
                _ => 0xDE00,
            };
            [*low, *high] = target.to_le_bytes();
        }
        Ok(())
    }
}

fn call(cpu: &mut Processor, routine: u16, argument: u8) -> Result<(), String> {
    cpu.registers.program_counter = routine;
    cpu.registers.accumulator = argument;
    cpu.registers.stack_pointer = StackPointer(STACK_AT_ENTRY);
    for _ in 0..MOST_IN_ONE_CALL {
        let (at, machine) = (cpu.registers.program_counter, &mut cpu.memory);
        let is_outermost = cpu.registers.stack_pointer.0 == STACK_AT_ENTRY;
        let mut opcode = machine.ram[usize::from(at)];
        let replacement = match opcode {
            BRK => break,
            CLI => Some(NOP),
            RTI if is_outermost => Some(RTS),
            PLA if is_outermost && machine.ram[usize::from(at)..].starts_with(&OWN_EXIT) => {
                Some(RTS)
            }
            JMP if is_outermost => {
                let to = machine.word(at.wrapping_add(1));
                let leaves = EXITS.contains(&to) && machine.ram[usize::from(to)] == BRK;
                (leaves || to == at).then_some(RTS)
            }
            _ => None,
        };
        if let Some(replacement) = replacement {
            let source = machine.copies.source(at, 1);
            machine.traces.opcodes.insert(source, replacement);
            machine.ram[usize::from(at)] = replacement;
            opcode = replacement;
        }
        if opcode == RTS && is_outermost {
            return Ok(());
        }
        machine.traces.upsets_processor |= opcode == SED && machine.has_started;
        machine.copies.start_instruction(opcode);
        machine.at = at;
        machine.instructions += 1;
        cpu.single_step();
    }
    if cpu.memory.traces.has_samples {
        return Err("it plays samples from a loop of its own".into());
    }
    Err(
        match cpu.memory.ram[usize::from(cpu.registers.program_counter)] {
            BRK => "its player is damaged, or needs the ROMs".into(),
            _ => "it plays from a loop of its own, which leaves no time for a program".into(),
        },
    )
}

/// The vectors, the video chip and the CIAs.
fn is_the_programs(address: u16) -> bool {
    matches!(address, 0x0314..=0x0319 | 0xD000..=0xD3FF | 0xDC00..=0xDDFF | PROCESSOR_VECTORS..)
}

impl Machine<'_> {
    fn word(&self, at: u16) -> u16 {
        u16::from_le_bytes([at, at.wrapping_add(1)].map(|it| self.ram[usize::from(it)]))
    }

    fn word_written(&self, at: u16) -> Option<u16> {
        self.written[usize::from(at) + 1].then(|| self.word(at))
    }

    fn own_handler(&self) -> Option<u16> {
        let [kernals, processors] = VECTORS.map(|at| self.word_written(at));
        let port = usize::from(CPU_PORT);
        match self.written[port] && self.ram[port] & KERNAL_IN == 0 {
            true => processors.or(kernals),
            false => kernals.or(processors),
        }
    }

    fn note_trespass(&mut self, address: u16) {
        let source = self.copies.source(self.at, 3);
        self.traces.trespasses.insert(source, address);
    }

    fn note_cell(&mut self, address: u16) {
        self.traces.cells[usize::from(address)] = true;
        self.traces.cells_in_steps[usize::from(address)] |= self.has_started;
    }
}

impl Bus for Machine<'_> {
    fn get_byte(&mut self, address: u16) -> u8 {
        self.copies.note_read(address);
        match address {
            ..0x0100 => self.note_cell(address),
            // What a player may wait for, or take for a random number.
            RASTER | 0xD41B | 0xD41C => return (self.instructions / 16) as u8,
            0xD011 => return (self.instructions / 32) as u8 & 0x80,
            // A handler asks whether the interrupt is its own, and `NOWHERE` says yes.
            RASTER_FLAGS | TIMER_FLAGS => {
                if address == TIMER_FLAGS || self.word(self.at.wrapping_add(1)) == address {
                    self.note_trespass(address);
                }
                return 0xFF;
            }
            _ => {}
        }
        self.traces.read[usize::from(address)] = true;
        self.ram[usize::from(address)]
    }

    fn set_byte(&mut self, address: u16, value: u8) {
        if address < 0x0100 {
            self.note_cell(address);
            self.traces.upsets_processor |= address <= CPU_PORT && self.has_started;
        } else if address >= PROCESSOR_VECTORS
            && !self.has_started
            && self.ram[usize::from(self.at)] == STA_POINTER
        {
            self.traces.covers_vectors = true;
            return;
        } else if is_the_programs(address) {
            self.note_trespass(address);
            self.traces.has_samples |= address == NMI_FLAGS && value > 0x80;
        } else if CHIP.contains(&address) {
            let store = self.traces.stores.entry(self.at).or_default();
            store.registers |= 1 << (address % 32);
            store.mirrors |= 1 << (address / 32 % 32);
            store.matters |= self.has_started || value != 0;
            self.traces.plays_in_steps |= self.has_started;
        }
        self.copies.note_write(address);
        self.ram[usize::from(address)] = value;
        self.traces.written[usize::from(address)] = true;
        self.written[usize::from(address)] = true;
    }
}
