//! SID files, which hold a tune together with the machine code that plays it.
//!
//! A player takes whatever memory it likes, so it is run here to see which.

use std::collections::BTreeSet;

use mos6502::cpu::CPU;
use mos6502::instruction::Nmos6502;
use mos6502::memory::Bus;
use mos6502::registers::StackPointer;

/// How long the player is watched: two minutes.
const STEPS_WATCHED: usize = 6000;
const MAX_INSTRUCTIONS: usize = 20_000_000;
const MAX_CELLS: usize = 100;
/// The first address after the line that starts a program.
const LOWEST: usize = 0x0900;
const CHIPS: std::ops::Range<usize> = 0xD000..0xE000;
const VECTORS: usize = 0xFFFA;

pub struct Player {
    pub address: u16,
    /// The file's bytes, and any others next to them that it writes to.
    pub memory: Vec<u8>,
    /// The cells of zero page that it uses.
    pub cells: BTreeSet<u8>,
    start: u16,
    play: u16,
    song: u8,
}

pub fn is_one(file: &[u8]) -> bool {
    file.starts_with(b"PSID") || file.starts_with(b"RSID")
}

impl Player {
    pub fn read(file: &[u8]) -> Result<Self, String> {
        let damaged = || "it is damaged (it ends too soon)".to_owned();
        let header = file.get(..0x76).ok_or_else(damaged)?;
        let [offset, address, start, play, song] =
            [6, 8, 10, 12, 16].map(|at| u16::from_be_bytes([header[at], header[at + 1]]));
        let (address, code) = match (address, file.get(usize::from(offset)..)) {
            (0, Some([low, high, code @ ..])) => (u16::from_le_bytes([*low, *high]), code),
            (1.., Some(code)) => (address, code),
            _ => return Err(damaged()),
        };
        if play == 0 {
            return Err(
                "it needs an interrupt of its own; only tunes with a play address work".into(),
            );
        }
        let mut player = Self {
            address,
            memory: code.to_vec(),
            cells: BTreeSet::new(),
            start: if start == 0 { address } else { start },
            play,
            song: song.saturating_sub(1) as u8,
        };
        player.check_place()?;
        player.watch()?;
        player.check_place()?;
        Ok(player)
    }

    /// What `sid_start` reads, after the byte that tells it from a score.
    pub fn header(&self) -> Vec<u8> {
        let mut header = vec![1];
        header.extend(
            [self.start, self.play]
                .into_iter()
                .flat_map(u16::to_le_bytes),
        );
        header.extend([self.song, self.cells.len() as u8]);
        header.extend(&self.cells);
        header
    }

    fn check_place(&self) -> Result<(), String> {
        let (first, end) = (
            usize::from(self.address),
            usize::from(self.address) + self.memory.len(),
        );
        if first < LOWEST || end > VECTORS || (first < CHIPS.end && end > CHIPS.start) {
            return Err(format!(
                "it needs the memory from ${first:04X} to ${end:04X}; move it to $1000 with a tool such as sidreloc"
            ));
        }
        Ok(())
    }

    fn watch(&mut self) -> Result<(), String> {
        let mut first = usize::from(self.address);
        let mut end = first + self.memory.len();
        let mut ram = vec![0; 0x1_0000];
        ram[first..end].copy_from_slice(&self.memory);
        let mut cpu = CPU::new(
            Watched {
                ram,
                written: vec![false; 0x1_0000],
            },
            Nmos6502,
        );
        let mut budget = 0..MAX_INSTRUCTIONS;
        for routine in [self.start].into_iter().chain([self.play; STEPS_WATCHED]) {
            cpu.registers.program_counter = routine;
            cpu.registers.accumulator = self.song;
            // It has returned once it pulls the address that a call would have left.
            cpu.registers.stack_pointer = StackPointer(0xFD);
            while cpu.registers.stack_pointer.0 != 0xFF {
                let is_lost = cpu.memory.ram[usize::from(cpu.registers.program_counter)] == 0;
                if is_lost || budget.next().is_none() {
                    return Err("its player is damaged, or needs the ROMs".into());
                }
                cpu.single_step();
            }
        }
        for address in (2..0x1_0000).filter(|&address| cpu.memory.written[address]) {
            if let Ok(cell) = u8::try_from(address) {
                self.cells.insert(cell);
            } else if address >= 0x200 && !CHIPS.contains(&address) {
                (first, end) = (first.min(address), end.max(address + 1));
            }
        }
        if self.cells.len() > MAX_CELLS {
            return Err(format!(
                "its player uses more than {MAX_CELLS} bytes of zero page"
            ));
        }
        self.memory
            .splice(..0, vec![0; usize::from(self.address) - first]);
        self.memory.resize(end - first, 0);
        self.address = first as u16;
        Ok(())
    }
}

struct Watched {
    ram: Vec<u8>,
    written: Vec<bool>,
}

impl Bus for Watched {
    fn get_byte(&mut self, address: u16) -> u8 {
        self.ram[usize::from(address)]
    }

    fn set_byte(&mut self, address: u16, value: u8) {
        self.ram[usize::from(address)] = value;
        self.written[usize::from(address)] = true;
    }
}
