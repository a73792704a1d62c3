//! All that the processor is wired to: memory, its banking, and the chips.

use mos6502::instruction::{AddressingMode, Instruction};
use mos6502::memory::Bus;

use super::cartridge::{Cartridge, Mode};
use super::cia::Cia;
use super::drive::Drive;
use super::input::Keys;
use super::processor::final_writes;
use super::render::VideoMemory;
use super::sid::Sid;
use super::vic::Vic;
use super::{CHARACTER_ROM_SIZE, Picture, Setup, font, kernal};

/// Programs write here to mark the two ends of a stretch to be timed.
const MARK: u16 = 0xD7FF;
/// A checked build writes the message of its fault here; see `debug.s`.
const FAULT_PORT: u16 = 0xD7FE;
const FAULT_SEAL: u8 = 0xFF;
const LONGEST_FAULT: usize = 255;

/// What answers in one 4 KB page of the address space.
#[derive(Clone, Copy, PartialEq)]
enum Page {
    Ram,
    SystemRom,
    CharacterRom,
    Cartridge,
    Chips,
}

#[derive(Clone)]
pub struct Board {
    pub ram: Box<[u8; 0x10000]>,
    pub colour_ram: [u8; 0x400],
    character_rom: Box<[u8; CHARACTER_ROM_SIZE]>,
    /// The direction and data registers of the 6510's port, at addresses 0 and 1.
    port: [u8; 2],
    pages: [Page; 16],
    pub vic: Vic,
    pub sid: Sid,
    cias: [Cia; 2],
    pub drive: Drive,
    cartridge: Cartridge,
    pub held: Keys,
    pub marks: Vec<u64>,
    /// What has been written to `FAULT_PORT` since the last 0, and the last whole message.
    fault_so_far: Vec<u8>,
    pub fault: Option<Vec<u8>>,
    /// The address of the processor's latest write to RAM.
    pub last_store: Option<u16>,
    /// The instruction under way, from which the time of its access to a chip follows.
    pub instruction: (Instruction, AddressingMode),
    pub instruction_start: u64,
    last_chip_read: u8,
    /// No chip does anything unasked before this cycle.
    pub next_event: u64,
    pub irq: bool,
    nmi: bool,
    pub nmi_due: bool,
    /// Set by all that could make one pass of a loop differ from the one before.
    pub disturbed: bool,
}

impl Board {
    pub fn timer_interrupts(&self) -> bool {
        self.cias[0].may_interrupt()
    }

    pub fn new(setup: Setup) -> Self {
        let mut ram = Box::new([0; 0x10000]);
        let mut state = setup.garbage_seed;
        ram.fill_with(|| {
            state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            state.to_be_bytes()[0]
        });
        Self {
            ram,
            colour_ram: [0; 0x400],
            character_rom: setup.character_rom.unwrap_or_else(font::character_rom),
            port: [0; 2],
            pages: [Page::Ram; 16],
            vic: Vic::new(setup.standard),
            sid: Sid::default(),
            cias: [Cia::new(setup.standard), Cia::new(setup.standard)],
            drive: Drive::new(setup.disk, setup.drive_fault),
            cartridge: Cartridge::default(),
            held: Keys::default(),
            marks: Vec::new(),
            fault_so_far: Vec::new(),
            fault: None,
            last_store: None,
            instruction: (Instruction::NOP, AddressingMode::Implied),
            instruction_start: 0,
            last_chip_read: 0,
            next_event: 0,
            irq: false,
            nmi: false,
            nmi_due: false,
            disturbed: true,
        }
    }

    /// Lets the chips run up to `now`, and gives the time at which the processor may go on.
    pub fn catch_up(&mut self, mut now: u64) -> u64 {
        while self.vic.next_event < now {
            let overrun = now - self.vic.next_event;
            let stolen = self.with_video_memory(Vic::run_event);
            if stolen > 0 {
                self.disturbed = true;
                // The processor stops only at a read, so writes under way cost nothing.
                let writing = !matches!(self.instruction.1, AddressingMode::Accumulator)
                    && overrun <= final_writes(self.instruction.0);
                now += if writing { stolen - overrun } else { stolen };
            }
        }
        for cia in &mut self.cias {
            if cia.next_event < now {
                cia.run_to(now);
            }
        }
        self.poll_chips();
        now
    }

    /// Lets the chips run while the processor repeats a loop that changes nothing, whose pass of
    /// `period` cycles began at `start` and has just ended. Gives the end of a later pass, before
    /// `end` and before anything that could break the loop.
    pub fn wait(&mut self, start: u64, period: u64, end: u64) -> u64 {
        const LONGEST_STALL: u64 = 64;
        let timers = self.cias[0].next_event.min(self.cias[1].next_event);
        let limit = self.vic.quiet_until(start).min(timers).min(end);
        let limit = limit.saturating_sub(2 * (period + LONGEST_STALL));
        let (mut now, mut resumed) = (start + period, 0);
        self.with_video_memory(|vic, memory| {
            while vic.next_event < limit {
                resumed = resumed.max(vic.next_event);
                let stolen = vic.run_event(memory);
                now += stolen;
                resumed += stolen;
            }
        });
        self.catch_up(now + resumed.saturating_sub(now).next_multiple_of(period))
    }

    fn poll_chips(&mut self) {
        let [first, second] = &self.cias;
        self.next_event = self
            .vic
            .next_event
            .min(first.next_event)
            .min(second.next_event);
        self.irq = self.vic.interrupting() || first.interrupting();
        self.nmi_due |= second.interrupting() && !self.nmi;
        self.nmi = second.interrupting();
    }

    pub fn video_bank(&self) -> u16 {
        u16::from(!self.cias[1].outputs()[0] & 3) * 0x4000
    }

    fn with_video_memory<T>(&mut self, act: impl FnOnce(&mut Vic, &VideoMemory) -> T) -> T {
        let memory = VideoMemory {
            ram: &self.ram,
            colours: &self.colour_ram,
            character_rom: &self.character_rom,
            bank: self.video_bank(),
        };
        act(&mut self.vic, &memory)
    }

    pub fn finish_drawing(&mut self) -> Picture {
        self.vic.finish_drawing()
    }

    /// The picture that stays when the processor has stopped.
    pub fn still_picture(&self) -> Picture {
        self.clone().with_video_memory(|vic, memory| {
            vic.start_drawing();
            vic.run_frame_alone(memory);
            vic.finish_drawing()
        })
    }

    pub fn is_system_rom(&self, address: u16) -> bool {
        self.page(address) == Page::SystemRom
    }

    #[inline]
    fn page(&self, address: u16) -> Page {
        self.pages[usize::from(address >> 12)]
    }

    pub fn plug_in(&mut self, cartridge: Cartridge) {
        self.cartridge = cartridge;
        self.map_memory();
    }

    fn write_port(&mut self, address: u16, value: u8) {
        self.disturbed = true;
        self.port[usize::from(address)] = value;
        self.map_memory();
    }

    fn map_memory(&mut self) {
        const PULLED_UP: u8 = 0x17;
        let [direction, data] = self.port;
        let lines = data & direction | PULLED_UP & !direction;
        self.ram[..2].copy_from_slice(&[direction, lines]);
        let rom_if = |shown| if shown { Page::SystemRom } else { Page::Ram };
        self.pages[0xA..=0xB].fill(rom_if(lines & 3 == 3));
        self.pages[0xE..=0xF].fill(rom_if(lines & 2 != 0));
        self.pages[0xD] = match lines & 7 {
            0 | 4 => Page::Ram,
            1..=3 => Page::CharacterRom,
            _ => Page::Chips,
        };
        let mode = self.cartridge.mode;
        let has_low_rom = mode == Mode::Ultimax || mode != Mode::Off && lines & 3 == 3;
        self.pages[8..=9].fill(if has_low_rom {
            Page::Cartridge
        } else {
            Page::Ram
        });
        match mode {
            Mode::Sixteen if lines & 2 != 0 => self.pages[0xA..=0xB].fill(Page::Cartridge),
            Mode::Sixteen if lines & 7 == 1 => self.pages[0xD] = Page::Ram,
            Mode::Ultimax => {
                self.pages[0xD] = Page::Chips;
                self.pages[0xE..=0xF].fill(Page::Cartridge);
            }
            _ => {}
        }
    }

    pub fn peek(&self, address: u16) -> u8 {
        match self.page(address) {
            Page::Ram => self.ram[usize::from(address)],
            Page::SystemRom => kernal::rom_byte(address),
            Page::CharacterRom => self.character_rom[usize::from(address & 0xFFF)],
            Page::Cartridge => self.cartridge.read(address),
            Page::Chips => self.peek_chip(address),
        }
    }

    /// A write that comes from outside the processor.
    pub fn poke(&mut self, address: u16, value: u8) {
        self.instruction = (Instruction::NOP, AddressingMode::Implied);
        self.set_byte(address, value);
    }

    /// The last cycle of the instruction under way, in which it reads or writes its operand.
    fn access_time(&self) -> u64 {
        let (instruction, mode) = self.instruction;
        let length = match instruction {
            Instruction::BRK => 1,
            _ => instruction.base_cycles(mode),
        };
        self.instruction_start + u64::from(length) - 1
    }

    fn peek_chip(&self, address: u16) -> u8 {
        let now = self.access_time();
        match address {
            ..0xD400 => self.vic.peek(address & 0x3F, now),
            0xD400..0xD800 => self.sid.peek(address & 0x1F),
            0xD800..0xDC00 => self.colour_ram[usize::from(address & 0x3FF)] | 0xF0,
            0xDC00..0xDD00 if address & 0xF < 2 => {
                self.held.port_levels(self.cias[0].outputs())[usize::from(address & 1)]
            }
            0xDC00..0xDE00 => self.cias[cia_index(address)].peek(address & 0xF, now),
            _ => 0xFF,
        }
    }

    #[inline(never)]
    fn read_beyond_ram(&mut self, address: u16) -> u8 {
        if self.page(address) != Page::Chips {
            return self.peek(address);
        }
        // That register changes by itself only twice a frame, which `wait` allows for.
        self.disturbed |= address != 0xD011;
        let now = self.access_time();
        self.last_chip_read = match address {
            ..0xD400 => self.with_video_memory(|vic, memory| vic.read(address & 0x3F, now, memory)),
            0xD400..0xD800 => self.sid.read(address & 0x1F, now),
            0xDC00..0xDE00 if address & 0xF >= 2 => {
                self.cias[cia_index(address)].read(address & 0xF, now)
            }
            _ => self.peek_chip(address),
        };
        self.poll_chips();
        self.last_chip_read
    }

    #[inline(never)]
    fn write_chip(&mut self, address: u16, value: u8) {
        self.disturbed = true;
        let now = self.access_time();
        match address {
            ..0xD400 => {
                // `ASL $D019` acknowledges interrupts by first writing back what it read.
                if final_writes(self.instruction.0) == 2 {
                    self.vic.write(address & 0x3F, self.last_chip_read);
                }
                self.vic.write(address & 0x3F, value);
            }
            MARK => self.marks.push(now),
            FAULT_PORT => self.note_fault(value),
            0xD400..FAULT_PORT => self.sid.write(address & 0x1F, value, now),
            0xD800..0xDC00 => self.colour_ram[usize::from(address & 0x3FF)] = value & 0xF,
            0xDC00..0xDE00 => self.cias[cia_index(address)].write(address & 0xF, value, now),
            0xDE00..0xDF00 => {
                self.cartridge.write(address, value);
                self.map_memory();
            }
            _ => {}
        }
        self.poll_chips();
    }

    fn note_fault(&mut self, byte: u8) {
        if byte == 0 {
            if let [message @ .., FAULT_SEAL] = &std::mem::take(&mut self.fault_so_far)[..]
                && message.iter().any(|&code| code != FAULT_SEAL)
            {
                self.fault = Some(message.to_vec());
            }
        } else if self.fault_so_far.len() < LONGEST_FAULT {
            self.fault_so_far.push(byte);
        }
    }
}

fn cia_index(address: u16) -> usize {
    usize::from(address >> 8 & 1)
}

impl Bus for Board {
    #[inline(always)]
    fn get_byte(&mut self, address: u16) -> u8 {
        if matches!(self.page(address), Page::Ram) {
            self.ram[usize::from(address)]
        } else {
            self.read_beyond_ram(address)
        }
    }

    #[inline(always)]
    fn set_byte(&mut self, address: u16, value: u8) {
        if address < 2 {
            self.write_port(address, value);
        } else if matches!(self.page(address), Page::Chips) {
            self.write_chip(address, value);
        } else {
            self.disturbed |= self.ram[usize::from(address)] != value;
            self.ram[usize::from(address)] = value;
            self.last_store = Some(address);
        }
    }
}
