//! Runs a tune's player, to see which memory and chips it takes, and at what pace it wants to be called.
//!
//! The program keeps its interrupt, its clock and its picture. So each instruction by which the player
//! reaches for them is changed to do nothing, and a handler of its own is made a subroutine.

use std::collections::{BTreeMap, BTreeSet};

use mos6502::cpu::CPU;
use mos6502::instruction::Nmos6502;
use mos6502::memory::Bus;
use mos6502::registers::StackPointer;

use super::{Header, MEMORY};

/// Three minutes of most tunes.
const STEPS_WATCHED: usize = 9000;
const MOST_INSTRUCTIONS: usize = 10_000_000;
const MOST_IN_ONE_CALL: usize = 4_000_000;

const RASTER: u16 = 0xD012;
const RASTER_ENABLE: u16 = 0xD01A;
const TIMER_A: u16 = 0xDC04;
const TIMER_B: u16 = 0xDC06;
const TIMER_FLAGS: u16 = 0xDC0D;
const NMI_FLAGS: u16 = 0xDD0D;
/// The KERNAL's, and the processor's.
const VECTORS: [u16; 2] = [0x0314, 0xFFFE];
/// Where no register of the video chip answers.
const NOWHERE: u16 = 0xD03F;
/// The ways out of an interrupt through the KERNAL.
const EXITS: [u16; 5] = [0xEA31, 0xEA34, 0xEA7E, 0xEA81, 0xFEBC];

const BRK: u8 = 0x00;
const RTI: u8 = 0x40;
const JMP: u8 = 0x4C;
const CLI: u8 = 0x58;
const RTS: u8 = 0x60;
const NOP: u8 = 0xEA;
/// After a call from a stack that was empty.
const STACK_AT_ENTRY: u8 = 0xFD;

pub struct Watch {
    /// All memory as the tune must find it.
    pub image: Vec<u8>,
    pub cells: BTreeSet<u8>,
    pub play: u16,
    /// Whether a timer calls it, and not the raster.
    pub is_timed: bool,
    /// What it sets the timer to as it starts, and whether that ever changes.
    pub period: Option<u16>,
    pub changes_period: bool,
    /// Whether it asks for the interrupt that plays samples, which it will not get.
    pub has_samples: bool,
    written: Vec<bool>,
}

struct Machine {
    ram: Vec<u8>,
    written: Vec<bool>,
    cells: [bool; 256],
    /// The instruction under way.
    at: u16,
    /// The instructions that reach what is the program's, each with the address.
    trespasses: BTreeMap<u16, u16>,
    opcodes: BTreeMap<u16, u8>,
    instructions: usize,
    has_samples: bool,
}

type Processor = CPU<Machine, Nmos6502>;

impl Watch {
    pub fn run(header: &Header) -> Result<Self, String> {
        let mut image = vec![0; MEMORY];
        image[header.address.into()..][..header.code.len()].copy_from_slice(header.code);
        let mut machine = Machine {
            ram: image.clone(),
            written: vec![false; MEMORY],
            cells: [false; 256],
            at: 0,
            trespasses: BTreeMap::new(),
            opcodes: BTreeMap::new(),
            instructions: 0,
            has_samples: false,
        };
        machine.ram[1] = 0x35;
        let mut cpu = CPU::new(machine, Nmos6502);
        call(&mut cpu, header.start, header.song)?;

        let own_handler = || {
            VECTORS
                .into_iter()
                .find_map(|at| cpu.memory.word_written(at))
        };
        let (play, is_timed) = match header.play {
            0 => {
                let handler =
                    own_handler().ok_or("it plays from a loop or an interrupt of its own")?;
                (handler, cpu.memory.ram[usize::from(RASTER_ENABLE)] & 1 == 0)
            }
            play => (play, header.is_timed),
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
        let machine = cpu.memory;
        machine.patch(&mut image, changes_period)?;
        Ok(Self {
            image,
            cells: (2..=255)
                .filter(|&it| machine.cells[usize::from(it)])
                .collect(),
            play,
            is_timed,
            period,
            changes_period,
            has_samples: machine.has_samples,
            written: machine.written,
        })
    }

    pub fn has_written(&self, address: usize) -> bool {
        self.written[address] && !is_the_programs(address as u16)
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
            JMP if is_outermost => {
                let to = machine.word(at.wrapping_add(1));
                let leaves = EXITS.contains(&to) && machine.ram[usize::from(to)] == BRK;
                (leaves || to == at).then_some(RTS)
            }
            _ => None,
        };
        if let Some(replacement) = replacement {
            machine.opcodes.insert(at, replacement);
            machine.ram[usize::from(at)] = replacement;
            opcode = replacement;
        }
        if opcode == RTS && is_outermost {
            machine.has_samples |= machine.enables_samples();
            return Ok(());
        }
        machine.at = at;
        machine.instructions += 1;
        cpu.single_step();
    }
    if cpu.memory.enables_samples() {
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
    matches!(address, 0x0314..=0x0319 | 0xD000..=0xD3FF | 0xDC00..=0xDDFF | 0xFFFA..)
}

impl Machine {
    fn word(&self, at: u16) -> u16 {
        u16::from_le_bytes([at, at.wrapping_add(1)].map(|it| self.ram[usize::from(it)]))
    }

    fn word_written(&self, at: u16) -> Option<u16> {
        self.written[usize::from(at) + 1].then(|| self.word(at))
    }

    fn enables_samples(&self) -> bool {
        self.ram[usize::from(NMI_FLAGS)] > 0x80
    }

    fn patch(&self, image: &mut [u8], keeps_timer: bool) -> Result<(), String> {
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
                TIMER_A | 0xDC05 if keeps_timer => base - TIMER_A + TIMER_B,
                _ if base == to => NOWHERE,
                // With an index, the empty expansion port has more room.
                _ => 0xDE00,
            };
            [*low, *high] = target.to_le_bytes();
        }
        Ok(())
    }
}

impl Bus for Machine {
    fn get_byte(&mut self, address: u16) -> u8 {
        match address {
            ..0x0100 => self.cells[usize::from(address)] = true,
            // What a player may wait for, or take for a random number.
            RASTER | 0xD41B | 0xD41C => return (self.instructions / 16) as u8,
            0xD011 => return (self.instructions / 32) as u8 & 0x80,
            0xD019 => return 0x81,
            TIMER_FLAGS => {
                self.trespasses.insert(self.at, address);
                return 0x81;
            }
            _ => {}
        }
        self.ram[usize::from(address)]
    }

    fn set_byte(&mut self, address: u16, value: u8) {
        if address < 0x0100 {
            self.cells[usize::from(address)] = true;
        } else if is_the_programs(address) {
            self.trespasses.insert(self.at, address);
        }
        self.ram[usize::from(address)] = value;
        self.written[usize::from(address)] = true;
    }
}
