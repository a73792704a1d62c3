//! An embedded C64, so that programs can be run, tested and profiled with nothing installed.
//!
//! It is exact to the instruction in time and to the raster line in the picture. It holds none of
//! Commodore's ROMs: the font and the few KERNAL routines are our own.
//!
//! ```
//! # use ugb64::internal::emulator::Machine;
//! // 10 SYS 2061, then LDA #8 : STA $0400 : RTS
//! let prg = b"\x01\x08\x0b\x08\x0a\x00\x9e2061\0\0\0\xa9\x08\x8d\x00\x04\x60";
//! let mut c64 = Machine::new(prg)?;
//! c64.run_frames(1)?;
//! assert_eq!(c64.text(), "H");
//! # Ok::<(), ugb64::internal::emulator::Error>(())
//! ```

mod board;
mod cartridge;
mod cia;
mod drive;
mod font;
mod input;
mod kernal;
mod picture;
mod processor;
mod render;
mod sid;
#[cfg(test)]
mod tests;
mod vic;

use std::collections::{BTreeMap, VecDeque};
use std::fmt;

use board::Board;
use cartridge::Cartridge;
pub use drive::DriveFault;
use input::{KeyChange, Keys};
pub use picture::{PALETTE, Picture};
use processor::Processor;
pub use sid::SidWrite;

use crate::c64::media::Crt;
use crate::tree::petscii;

const JMP: u8 = 0x4C;
/// The size of a character ROM: two sets of 256 characters.
pub const CHARACTER_ROM_SIZE: usize = 4096;

/// The television standard, which sets the clock and the length of a frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Standard {
    #[default]
    Pal,
    Ntsc,
}

impl Standard {
    pub const fn cycles_per_second(self) -> u64 {
        match self {
            Self::Pal => 985_248,
            Self::Ntsc => 1_022_727,
        }
    }

    pub const fn cycles_per_frame(self) -> u64 {
        self.cycles_per_line() * self.lines() as u64
    }

    pub const fn cycles_per_line(self) -> u64 {
        match self {
            Self::Pal => 63,
            Self::Ntsc => 65,
        }
    }

    const fn lines(self) -> u16 {
        match self {
            Self::Pal => 312,
            Self::Ntsc => 263,
        }
    }
}

/// What kind of C64 to switch on.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    pub standard: Standard,
    /// Replaces the built-in font.
    pub character_rom: Option<Box<[u8; CHARACTER_ROM_SIZE]>>,
    /// Chooses the garbage that RAM holds at the start.
    pub garbage_seed: u32,
    /// The files on the disk in the drive, by their PETSCII names.
    pub disk: BTreeMap<Vec<u8>, Vec<u8>>,
    pub drive_fault: Option<DriveFault>,
}

/// Why a program could not be started or could not go on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    NotAProgram,
    UnknownCartridge,
    CartridgeDoesNotStart,
    BadKeyScript(String),
    /// The processor met an opcode that halts it.
    Jammed {
        address: u16,
        frame: u64,
    },
    /// The program called a part of the BASIC or KERNAL ROM that this machine lacks.
    MissingRom {
        address: u16,
    },
    TimedOut {
        frames: u64,
    },
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NotAProgram => write!(f, "this is not a C64 program that starts with a SYS line"),
            Self::UnknownCartridge => write!(
                f,
                "the embedded C64 takes only 8 KB, 16 KB, Magic Desk and EasyFlash cartridges"
            ),
            Self::CartridgeDoesNotStart => {
                write!(
                    f,
                    "this cartridge lacks the mark `CBM80`, and so does not start"
                )
            }
            Self::BadKeyScript(why) => write!(f, "{why}"),
            Self::Jammed { address, frame } => {
                write!(f, "the CPU jammed at ${address:04X} in frame {frame}")
            }
            Self::MissingRom { address } => write!(
                f,
                "the program called the ROM at ${address:04X}, which the embedded C64 lacks"
            ),
            Self::TimedOut { frames } => write!(f, "still waiting after {frames} frames"),
        }
    }
}

impl std::error::Error for Error {}

/// A C64 with a program in it. Cloning one saves its whole state.
#[derive(Clone)]
pub struct Machine {
    processor: Processor,
    /// In order of time.
    key_changes: VecDeque<KeyChange>,
}

impl Machine {
    /// A PAL machine about to run the program's first instruction.
    pub fn new(prg: &[u8]) -> Result<Self, Error> {
        Self::with_setup(prg, Setup::default())
    }

    pub fn with_setup(prg: &[u8], setup: Setup) -> Result<Self, Error> {
        let (start, image) = prg.split_first_chunk().ok_or(Error::NotAProgram)?;
        let entry = sys_address(image).ok_or(Error::NotAProgram)?;
        let mut board = Board::new(setup);
        kernal::boot(&mut board);
        board.ram[usize::from(u16::from_le_bytes(*start))..]
            .get_mut(..image.len())
            .ok_or(Error::NotAProgram)?
            .copy_from_slice(image);
        Ok(Self {
            processor: Processor::new(board, entry),
            key_changes: VecDeque::new(),
        })
    }

    /// A machine that has just been switched on, about to run the cartridge's first instruction.
    pub fn with_cartridge(crt: &Crt, setup: Setup) -> Result<Self, Error> {
        let cartridge = Cartridge::new(crt).ok_or(Error::UnknownCartridge)?;
        let entry = cartridge.entry().ok_or(Error::CartridgeDoesNotStart)?;
        let mut board = Board::new(setup);
        board.plug_in(cartridge);
        Ok(Self {
            processor: Processor::new(board, entry),
            key_changes: VecDeque::new(),
        })
    }

    /// Plans key presses, each `FRAME:KEY[+KEY...][:FRAMES_HELD]`, counting frames from now.
    pub fn schedule_keys(&mut self, script: &str) -> Result<(), Error> {
        let changes = input::parse_script(script, self.cycles(), self.frame_length())?;
        self.key_changes.extend(changes);
        self.key_changes
            .make_contiguous()
            .sort_by_key(|change| (change.cycle, change.pressed));
        Ok(())
    }

    /// Makes exactly these keys and joystick switches pressed: `"SHIFT+A"`, or `""` for none.
    pub fn hold(&mut self, keys: &str) -> Result<(), Error> {
        self.board_mut().held = Keys::parse(keys)?;
        Ok(())
    }

    pub fn run_frames(&mut self, frames: u64) -> Result<(), Error> {
        self.run_cycles(frames.saturating_mul(self.frame_length()))
    }

    /// Runs on to the end of the instruction in which this many cycles have passed.
    pub fn run_cycles(&mut self, cycles: u64) -> Result<(), Error> {
        let end = self.cycles().saturating_add(cycles);
        while self.cycles() < end {
            let next_change = self.apply_key_changes();
            self.processor.run_to(end.min(next_change))?;
        }
        Ok(())
    }

    /// Runs until `done`, which is asked once a frame, or fails after `frames`.
    pub fn run_until(
        &mut self,
        frames: u64,
        mut done: impl FnMut(&Self) -> bool,
    ) -> Result<(), Error> {
        for _ in 0..frames {
            if done(self) {
                return Ok(());
            }
            self.run_frames(1)?;
        }
        if done(self) {
            Ok(())
        } else {
            Err(Error::TimedOut { frames })
        }
    }

    /// Runs until the program has written twice to $D7FF, and gives the cycles in between.
    pub fn run_timed(&mut self, frames: u64) -> Result<u64, Error> {
        self.run_until(frames, |c64| c64.marks().len() >= 2)?;
        Ok(self.marks()[1] - self.marks()[0])
    }

    /// Whether the next [`step`](Self::step) enters an interrupt.
    pub fn interrupt_due(&self) -> bool {
        self.processor.interrupt_due()
    }

    /// Runs one instruction, or enters an interrupt that is due.
    pub fn step(&mut self) -> Result<(), Error> {
        self.apply_key_changes();
        self.processor.step()
    }

    /// Runs for one frame and gives what was shown in it, border included.
    pub fn run_and_draw(&mut self) -> Result<Picture, Error> {
        self.board_mut().vic.start_drawing();
        let outcome = self.run_frames(1);
        let picture = self.board_mut().finish_drawing();
        outcome.map(|()| picture)
    }

    /// What the coming frame shows, border included. The machine itself does not move on.
    pub fn picture(&self) -> Picture {
        self.clone()
            .run_and_draw()
            .unwrap_or_else(|_| self.board().still_picture())
    }

    /// The colour numbers of the 320x200 window of [`picture`](Self::picture), row by row.
    pub fn pixels(&self) -> Vec<u8> {
        self.picture().window().pixels
    }

    /// The text screen without trailing blanks, `{n}` standing for each graphic character; or
    /// `(bitmap mode)`.
    pub fn text(&self) -> String {
        let board = self.board();
        if board.vic.in_bitmap_mode() {
            return "(bitmap mode)".to_owned();
        }
        let rows = (board.vic.screen_offsets().into_iter().zip(0..)).map(|(screen, row)| {
            &board.ram[usize::from(board.video_bank() + screen + 40 * row)..][..40]
        });
        let text = picture::screen_text(&Vec::from_iter(rows).concat());
        match board.video_bank() + board.vic.font_offset() {
            0x1000 | 0x9000 => text.to_uppercase(),
            _ => text,
        }
    }

    /// All 64 KB of RAM, whatever is banked in above it.
    pub fn ram(&self) -> &[u8] {
        &self.board().ram[..]
    }

    /// What PEEK would give, without the side effects of reading a chip.
    pub fn peek(&self, address: u16) -> u8 {
        self.board().peek(address)
    }

    pub fn peek_word(&self, address: u16) -> u16 {
        u16::from_le_bytes([self.peek(address), self.peek(address.wrapping_add(1))])
    }

    pub fn poke(&mut self, address: u16, value: u8) {
        self.board_mut().poke(address, value);
    }

    /// The cycles at which the program wrote to $D7FF.
    pub fn marks(&self) -> &[u64] {
        &self.board().marks
    }

    /// The message of the fault at which a `--checked` build has stopped.
    pub fn fault(&self) -> Option<String> {
        let codes = self.board().fault.as_ref()?;
        Some(codes.iter().map(|&code| petscii::to_char(code)).collect())
    }

    /// Where the program has last written to RAM, if it has since the last call.
    pub fn take_last_store(&mut self) -> Option<u16> {
        self.board_mut().last_store.take()
    }

    /// Every write to the sound chip so far.
    pub fn sid_writes(&self) -> &[SidWrite] {
        self.board().sid.writes()
    }

    /// The files on the disk in the drive, by their PETSCII names.
    pub fn disk(&self) -> &BTreeMap<Vec<u8>, Vec<u8>> {
        &self.board().drive.files
    }

    /// The cycles since the program started, those that the video chip took included.
    pub fn cycles(&self) -> u64 {
        self.processor.cycles()
    }

    pub fn frame(&self) -> u64 {
        self.cycles() / self.frame_length()
    }

    pub fn standard(&self) -> Standard {
        self.board().vic.standard
    }

    pub fn program_counter(&self) -> u16 {
        self.processor.program_counter()
    }

    /// A, X, Y and the flags.
    pub fn working_registers(&self) -> [u8; 4] {
        self.processor.working_registers()
    }

    pub fn stack_pointer(&self) -> u8 {
        self.processor.stack_pointer()
    }

    /// Whether the program has returned to BASIC or sits in a jump to itself, as END leaves it.
    pub fn has_ended(&self) -> bool {
        let here = self.program_counter();
        self.peek(here) == JMP && self.peek_word(here.wrapping_add(1)) == here
    }

    /// Presses and releases the keys that are due, and gives the cycle of the next change.
    fn apply_key_changes(&mut self) -> u64 {
        let now = self.cycles();
        while let Some(change) = self.key_changes.pop_front_if(|change| change.cycle <= now) {
            self.board_mut().held.set(change.keys, change.pressed);
        }
        self.key_changes
            .front()
            .map_or(u64::MAX, |change| change.cycle)
    }

    fn frame_length(&self) -> u64 {
        self.standard().cycles_per_frame()
    }

    fn board(&self) -> &Board {
        self.processor.board()
    }

    fn board_mut(&mut self) -> &mut Board {
        self.processor.board_mut()
    }
}

/// The address in the BASIC line `SYS n` that a program starts with.
fn sys_address(image: &[u8]) -> Option<u16> {
    const SYS_TOKEN: u8 = 0x9E;
    const LINE_HEADER: usize = 4;
    let line = image.get(LINE_HEADER..image.len().min(40))?;
    let digits: String = (line.iter().skip_while(|&&byte| byte != SYS_TOKEN).skip(1))
        .map(|&byte| char::from(byte))
        .skip_while(|&letter| letter == ' ' || letter == '(')
        .take_while(char::is_ascii_digit)
        .collect();
    digits.parse().ok()
}
