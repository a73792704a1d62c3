//! A disk drive at the level of the KERNAL's file calls, holding its files in memory.

use std::collections::{BTreeMap, VecDeque};

use mos6502::memory::Bus;
use mos6502::registers::{Registers, Status};

use super::board::Board;
use super::kernal::give;

const READST: u16 = 0xFFB7;
const SETLFS: u16 = 0xFFBA;
const SETNAM: u16 = 0xFFBD;
const OPEN: u16 = 0xFFC0;
const CLOSE: u16 = 0xFFC3;
const CHKIN: u16 = 0xFFC6;
const CHKOUT: u16 = 0xFFC9;
const CLRCHN: u16 = 0xFFCC;
const CHRIN: u16 = 0xFFCF;
const CHROUT: u16 = 0xFFD2;
const LOAD: u16 = 0xFFD5;
const SAVE: u16 = 0xFFD8;
const GETIN: u16 = 0xFFE4;
const CLALL: u16 = 0xFFE7;

const STATUS: usize = 0x90;
const LOAD_END: usize = 0xAE;
const NAME_LENGTH: usize = 0xB7;
const FILE_NUMBER: usize = 0xB8;
const SECONDARY_ADDRESS: usize = 0xB9;
const DEVICE: usize = 0xBA;
const NAME: usize = 0xBB;

const FIRST_DRIVE: u8 = 8;
const COMMAND_CHANNEL: u8 = 15;
const END_OF_FILE: u8 = 0x40;
const NOTHING_TO_READ: u8 = 0x42;
const FILE_NOT_OPEN: u8 = 3;
const FILE_NOT_FOUND: u8 = 4;
const DEVICE_NOT_PRESENT: u8 = 5;

const BREAK: u8 = 0;
const FILE_OPEN: u8 = 2;

// What the drive itself reports.
const FILES_SCRATCHED: u8 = 1;
const BAD_CHECKSUM: u8 = 23;
const WRITE_PROTECTED: u8 = 26;
const BAD_COMMAND: u8 = 31;
const NOT_ON_DISK: u8 = 62;
const FILE_EXISTS: u8 = 63;
const DISK_FULL: u8 = 72;
const NOT_READY: u8 = 74;

/// A way for the drive to fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DriveFault {
    SwitchedOff,
    NoDisk,
    WriteProtected,
    /// The disk has room for this many more bytes.
    Full(usize),
    /// No file can be read past this many bytes.
    BadSector(usize),
}

#[derive(Clone, Default)]
struct Channel {
    /// The file that gets `bytes` on closing; none if they are there to be read.
    target: Option<Vec<u8>>,
    bytes: VecDeque<u8>,
    takes_commands: bool,
    /// The error that the drive meets after the last of `bytes`.
    ends_in: Option<u8>,
}

#[derive(Clone, Default)]
pub struct Drive {
    pub files: BTreeMap<Vec<u8>, Vec<u8>>,
    fault: Option<DriveFault>,
    /// What the command channel will report.
    error: u8,
    channels: BTreeMap<u8, Channel>,
    input: Option<u8>,
    output: Option<u8>,
}

/// A name such as `@0:SCORES,S,W`, taken apart.
struct FileName {
    name: Vec<u8>,
    replaces: bool,
    writes: bool,
}

impl FileName {
    fn parse(text: &[u8]) -> Self {
        let start = text
            .iter()
            .position(|&byte| byte == b':')
            .map_or(0, |colon| colon + 1);
        let mut fields = text[start..].split(|&byte| byte == b',');
        Self {
            name: fields.next().unwrap_or_default().to_vec(),
            replaces: text.starts_with(b"@"),
            writes: fields.any(|field| field.starts_with(b"W")),
        }
    }
}

impl Drive {
    pub fn new(files: BTreeMap<Vec<u8>, Vec<u8>>, fault: Option<DriveFault>) -> Self {
        Self {
            files,
            fault,
            ..Self::default()
        }
    }

    pub fn is_listening(&self) -> bool {
        self.output.is_some()
    }

    pub fn is_talking(&self) -> bool {
        self.input.is_some()
    }

    fn may_write(&self) -> Result<(), u8> {
        match self.fault {
            Some(DriveFault::NoDisk) => Err(NOT_READY),
            Some(DriveFault::WriteProtected) => Err(WRITE_PROTECTED),
            _ => Ok(()),
        }
    }

    fn channel(&self, secondary_address: u8, text: &[u8]) -> Result<Channel, u8> {
        let (file, mut channel) = (FileName::parse(text), Channel::default());
        if file.writes || secondary_address == 1 {
            self.may_write()?;
            if !file.replaces && self.files.contains_key(&file.name) {
                return Err(FILE_EXISTS);
            }
            channel.target = Some(file.name);
            return Ok(channel);
        }
        if self.fault == Some(DriveFault::NoDisk) {
            return Err(NOT_READY);
        }
        channel
            .bytes
            .extend(self.files.get(&file.name).ok_or(NOT_ON_DISK)?);
        if let Some(DriveFault::BadSector(good)) = self.fault
            && good < channel.bytes.len()
        {
            channel.bytes.truncate(good);
            channel.ends_in = Some(BAD_CHECKSUM);
        }
        Ok(channel)
    }

    /// Scratches or renames a file, and gives the report.
    fn command(&mut self, text: &[u8]) -> Result<u8, u8> {
        let names = FileName::parse(text).name;
        let mut names = names.split(|&byte| byte == b'=');
        match (text.first(), names.next(), names.next()) {
            (Some(b'S'), Some(name), None) => {
                self.may_write()?;
                self.files.remove(name);
                Ok(FILES_SCRATCHED)
            }
            (Some(b'R'), Some(new), Some(old)) => {
                self.may_write()?;
                if self.files.contains_key(new) {
                    return Err(FILE_EXISTS);
                }
                let bytes = self.files.remove(old).ok_or(NOT_ON_DISK)?;
                self.files.insert(new.into(), bytes);
                Ok(0)
            }
            (Some(b'I' | b'V' | b'U'), ..) => Ok(0),
            _ => Err(BAD_COMMAND),
        }
    }

    fn open(&mut self, number: u8, secondary_address: u8, text: &[u8]) {
        let mut channel = Channel::default();
        if secondary_address == COMMAND_CHANNEL {
            channel.takes_commands = true;
            if !text.is_empty() {
                self.error = self.command(text).unwrap_or_else(|error| error);
            }
        } else {
            match self.channel(secondary_address, text) {
                Ok(opened) => (channel, self.error) = (opened, 0),
                Err(error) => self.error = error,
            }
        }
        self.channels.insert(number, channel);
    }

    fn close(&mut self, number: u8) {
        if let Some(Channel {
            target: Some(name),
            bytes,
            ..
        }) = self.channels.remove(&number)
        {
            self.files.insert(name, bytes.into());
        }
    }

    /// The next byte of the input channel, and the status that goes with it.
    fn read(&mut self) -> (u8, u8) {
        let Some(channel) = self.input.and_then(|number| self.channels.get_mut(&number)) else {
            return (b'\r', NOTHING_TO_READ);
        };
        if channel.takes_commands && channel.bytes.is_empty() {
            let error = std::mem::take(&mut self.error);
            let words = if error == 0 { " OK" } else { "" };
            channel
                .bytes
                .extend(format!("{error:02},{words},00,00\r").bytes());
        }
        let byte = channel.bytes.pop_front();
        if channel.bytes.is_empty() {
            self.error = channel.ends_in.unwrap_or(self.error);
        }
        match (byte, channel.bytes.is_empty()) {
            (None, _) => (b'\r', NOTHING_TO_READ),
            (Some(byte), is_last) => (byte, if is_last { END_OF_FILE } else { 0 }),
        }
    }

    fn write(&mut self, byte: u8) {
        let channel = self
            .output
            .and_then(|number| self.channels.get_mut(&number));
        match (channel.filter(|it| it.target.is_some()), self.fault) {
            (Some(channel), Some(DriveFault::Full(room))) if channel.bytes.len() >= room => {
                self.error = DISK_FULL;
            }
            (Some(channel), _) => channel.bytes.push_back(byte),
            (None, _) => {}
        }
    }
}

/// Leaves the KERNAL's file variables as loading a program from the first drive does.
pub fn reset(board: &mut Board) {
    (board.ram[STATUS], board.ram[DEVICE]) = (0, FIRST_DRIVE);
}

/// Does the work of the KERNAL routine at `address`, if it is one of those for files.
pub fn call(address: u16, registers: &mut Registers, board: &mut Board) -> bool {
    let (a, x, y) = (registers.accumulator, registers.index_x, registers.index_y);
    registers.status.remove(Status::PS_CARRY);
    match address {
        READST => give(registers, board.ram[STATUS]),
        SETLFS => {
            [
                board.ram[FILE_NUMBER],
                board.ram[DEVICE],
                board.ram[SECONDARY_ADDRESS],
            ] = [a, x, y]
        }
        SETNAM => [board.ram[NAME_LENGTH], board.ram[NAME], board.ram[NAME + 1]] = [a, x, y],
        OPEN if board.drive.channels.contains_key(&board.ram[FILE_NUMBER]) => {
            fail(registers, FILE_OPEN)
        }
        OPEN | LOAD | SAVE
            if board.ram[DEVICE] < FIRST_DRIVE
                || board.drive.fault == Some(DriveFault::SwitchedOff) =>
        {
            fail(registers, DEVICE_NOT_PRESENT)
        }
        OPEN => {
            board.ram[STATUS] = 0;
            board.drive.open(
                board.ram[FILE_NUMBER],
                board.ram[SECONDARY_ADDRESS],
                &name(board),
            );
        }
        CLOSE => board.drive.close(a),
        CHKIN | CHKOUT if !board.drive.channels.contains_key(&x) => fail(registers, FILE_NOT_OPEN),
        CHKIN => (board.drive.input, board.ram[STATUS]) = (Some(x), 0),
        CHKOUT => (board.drive.output, board.ram[STATUS]) = (Some(x), 0),
        CLRCHN => (board.drive.input, board.drive.output) = (None, None),
        CLALL => {
            board.drive = Drive::new(std::mem::take(&mut board.drive.files), board.drive.fault)
        }
        CHRIN | GETIN if board.drive.is_talking() => {
            let (byte, status) = board.drive.read();
            board.ram[STATUS] = status;
            give(registers, byte);
        }
        CHROUT => board.drive.write(a),
        LOAD => match load(board, u16::from_le_bytes([x, y])) {
            Ok(end) => [registers.index_x, registers.index_y] = end.to_le_bytes(),
            Err(error) => fail(registers, error),
        },
        SAVE => {
            if let Err(error) = save(board, word(board, a.into()), u16::from_le_bytes([x, y])) {
                fail(registers, error);
            }
        }
        _ => return false,
    }
    true
}

fn fail(registers: &mut Registers, error: u8) {
    registers.accumulator = error;
    registers.status.insert(Status::PS_CARRY);
}

fn word(board: &Board, address: usize) -> u16 {
    u16::from_le_bytes([board.ram[address], board.ram[address + 1]])
}

fn name(board: &Board) -> Vec<u8> {
    let start = word(board, NAME);
    (0..board.ram[NAME_LENGTH])
        .map(|offset| board.peek(start.wrapping_add(offset.into())))
        .collect()
}

/// The channel of LOAD and SAVE, which no OPEN can have.
const OWN_FILE: u8 = 0;

/// RUN/STOP cuts LOAD and SAVE short, if the KERNAL's interrupt is there to see it.
fn bytes_before_break(board: &Board) -> Option<usize> {
    const STOP_KEY: u64 = 1 << 63;
    (board.held.matrix() & STOP_KEY != 0 && board.timer_interrupts()).then_some(100)
}

/// Gives the address after the last byte loaded.
fn load(board: &mut Board, wanted_address: u16) -> Result<u16, u8> {
    board.drive.open(OWN_FILE, 0, &name(board));
    let channel = board.drive.channels.remove(&OWN_FILE).unwrap_or_default();
    board.drive.error = channel.ends_in.unwrap_or(board.drive.error);
    let file = Vec::from(channel.bytes);
    let (own_address, bytes) = file.split_first_chunk().ok_or(FILE_NOT_FOUND)?;
    let mut address = match board.ram[SECONDARY_ADDRESS] {
        0 => wanted_address,
        _ => u16::from_le_bytes(*own_address),
    };
    let limit = bytes_before_break(board);
    for &byte in bytes.iter().take(limit.unwrap_or(usize::MAX)) {
        board.set_byte(address, byte);
        address = address.wrapping_add(1);
    }
    board.ram[STATUS] = END_OF_FILE;
    board.ram[LOAD_END..LOAD_END + 2].copy_from_slice(&address.to_le_bytes());
    limit.map_or(Ok(address), |_| Err(BREAK))
}

/// Like the KERNAL's, it does not ask how the drive has fared.
fn save(board: &mut Board, start: u16, end: u16) -> Result<(), u8> {
    let limit = bytes_before_break(board);
    let bytes = (start..end).take(limit.unwrap_or(usize::MAX));
    let bytes = Vec::from_iter(bytes.map(|address| board.peek(address)));
    board.drive.open(OWN_FILE, 1, &name(board));
    board.drive.output = Some(OWN_FILE);
    for byte in start.to_le_bytes().into_iter().chain(bytes) {
        board.drive.write(byte);
    }
    board.drive.output = None;
    board.drive.close(OWN_FILE);
    board.ram[STATUS] = 0;
    limit.map_or(Ok(()), |_| Err(BREAK))
}
