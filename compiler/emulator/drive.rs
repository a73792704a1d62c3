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

#[derive(Clone, Default)]
struct Channel {
    /// The file that gets `bytes` on closing; none if they are there to be read.
    target: Option<Vec<u8>>,
    bytes: VecDeque<u8>,
}

#[derive(Clone, Default)]
pub struct Drive {
    pub files: BTreeMap<Vec<u8>, Vec<u8>>,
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
    pub fn new(files: BTreeMap<Vec<u8>, Vec<u8>>) -> Self {
        Self {
            files,
            ..Self::default()
        }
    }

    pub fn is_listening(&self) -> bool {
        self.output.is_some()
    }

    pub fn is_talking(&self) -> bool {
        self.input.is_some()
    }

    /// A drive keeps an existing file unless it is told to replace it.
    fn writable(&self, file: FileName) -> Option<Vec<u8>> {
        (file.replaces || !self.files.contains_key(&file.name)).then_some(file.name)
    }

    fn open(&mut self, number: u8, secondary_address: u8, text: &[u8]) {
        let file = FileName::parse(text);
        let mut channel = Channel::default();
        if secondary_address == COMMAND_CHANNEL {
            if text.starts_with(b"S") {
                self.files.remove(&file.name);
            }
            channel.bytes.extend(b"00, OK,00,00\r");
        } else if file.writes || secondary_address == 1 {
            channel.target = self.writable(file);
        } else {
            channel
                .bytes
                .extend(self.files.get(&file.name).into_iter().flatten());
        }
        self.channels.insert(number, channel);
    }

    fn close(&mut self, number: u8) {
        if let Some(Channel {
            target: Some(name),
            bytes,
        }) = self.channels.remove(&number)
        {
            self.files.insert(name, bytes.into());
        }
    }

    /// The next byte of the input channel, and the status that goes with it.
    fn read(&mut self) -> (u8, u8) {
        let channel = self.input.and_then(|number| self.channels.get_mut(&number));
        let read = channel
            .and_then(|channel| Some((channel.bytes.pop_front()?, channel.bytes.is_empty())));
        read.map_or((b'\r', NOTHING_TO_READ), |(byte, last)| {
            (byte, if last { END_OF_FILE } else { 0 })
        })
    }

    fn write(&mut self, byte: u8) {
        if let Some(channel) = self
            .output
            .and_then(|number| self.channels.get_mut(&number))
        {
            channel.bytes.push_back(byte);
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
        OPEN | LOAD | SAVE if board.ram[DEVICE] < FIRST_DRIVE => {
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
        CHKIN => board.drive.input = Some(x),
        CHKOUT => board.drive.output = Some(x),
        CLRCHN => (board.drive.input, board.drive.output) = (None, None),
        CLALL => board.drive = Drive::new(std::mem::take(&mut board.drive.files)),
        CHRIN | GETIN if board.drive.is_talking() => {
            let (byte, status) = board.drive.read();
            board.ram[STATUS] = status;
            give(registers, byte);
        }
        CHROUT => board.drive.write(a),
        LOAD => match load(board, u16::from_le_bytes([x, y])) {
            Some(end) => [registers.index_x, registers.index_y] = end.to_le_bytes(),
            None => fail(registers, FILE_NOT_FOUND),
        },
        SAVE => save(board, word(board, a.into()), u16::from_le_bytes([x, y])),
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

/// Gives the address after the last byte loaded.
fn load(board: &mut Board, wanted_address: u16) -> Option<u16> {
    let file = board
        .drive
        .files
        .get(&FileName::parse(&name(board)).name)?
        .clone();
    let (own_address, bytes) = file.split_first_chunk()?;
    let mut address = match board.ram[SECONDARY_ADDRESS] {
        0 => wanted_address,
        _ => u16::from_le_bytes(*own_address),
    };
    for &byte in bytes {
        board.set_byte(address, byte);
        address = address.wrapping_add(1);
    }
    board.ram[STATUS] = END_OF_FILE;
    board.ram[LOAD_END..LOAD_END + 2].copy_from_slice(&address.to_le_bytes());
    Some(address)
}

fn save(board: &mut Board, start: u16, end: u16) {
    let bytes = start
        .to_le_bytes()
        .into_iter()
        .chain((start..end).map(|address| board.peek(address)))
        .collect();
    if let Some(name) = board.drive.writable(FileName::parse(&name(board))) {
        board.drive.files.insert(name, bytes);
    }
    board.ram[STATUS] = 0;
}
