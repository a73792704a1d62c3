//! A KERNAL of our own, with only what compiled programs call.
//!
//! Interrupt entry and exit are 6502 code, because programs chain into them at fixed addresses.
//! The rest of the ROM is an opcode that halts the processor, which hands over to [`call`].

use mos6502::registers::{Registers, Status};

use super::board::Board;
use super::{Error, Standard, drive};

/// Where a program that returns to BASIC ends up.
pub const READY: u16 = 0xA474;
const JAM: u8 = 0x02;
/// What a routine written in Rust is taken to cost.
const ROUTINE_CYCLES: u64 = 150;

const TICK: u16 = 0xEA31;
const IRQ_ACKNOWLEDGE: u16 = 0xEA7E;
const CINT: u16 = 0xFF81;
const IOINIT: u16 = 0xFF84;
const RESTOR: u16 = 0xFF8A;
const SETMSG: u16 = 0xFF90;
const SCNKEY: u16 = 0xFF9F;
const CHROUT: u16 = 0xFFD2;
const SETTIM: u16 = 0xFFDB;
const RDTIM: u16 = 0xFFDE;
const STOP: u16 = 0xFFE1;
const GETIN: u16 = 0xFFE4;
const UDTIM: u16 = 0xFFEA;
const SCREEN: u16 = 0xFFED;
const PLOT: u16 = 0xFFF0;
const CLEAR_SCREEN: u16 = 0xE544;
const RETURN: u16 = 0xFFF5;

const CLOCK: usize = 0xA0;
const LAST_KEY: usize = 0xC5;
const KEYS_WAITING: usize = 0xC6;
const REVERSE: usize = 0xC7;
const CURRENT_KEY: usize = 0xCB;
const COLUMN: usize = 0xD3;
const ROW: usize = 0xD6;
const KEY_BUFFER: usize = 0x277;
const KEY_BUFFER_SIZE: usize = 10;
const PEN: usize = 0x286;
const SCREEN_PAGE: usize = 0x288;
const IS_PAL: usize = 0x2A6;
const VECTORS: usize = 0x314;

const NO_KEY: u8 = 64;
const STOP_KEY: u8 = 63;
const SHIFT_KEYS: u64 = 1 << 15 | 1 << 52;
const MODIFIER_KEYS: u64 = SHIFT_KEYS | 1 << 58 | 1 << 61;
/// The PETSCII of each scan code.
const KEY_CHARACTERS: &[u8; 64] = b"\x14\r\x1d\x88\x85\x86\x87\x113WA4ZSE\x005RD6CFTX7YG8BHUV\
    9IJ0MKON+PL-.:@,\\*;\x13\0=^/1_\x002 \0Q\x03";
/// The control characters that choose colours 0 to 15.
const COLOUR_CHARACTERS: [u8; 16] = [
    144, 5, 28, 159, 156, 30, 31, 158, 129, 149, 150, 151, 152, 153, 154, 155,
];

const CODE: [(u16, &[u8]); 7] = [
    // JMP READY
    (READY, &[0x4C, 0x74, 0xA4]),
    // LDA $DC0D : PLA : TAY : PLA : TAX : PLA : RTI
    (
        IRQ_ACKNOWLEDGE,
        &[0xAD, 0x0D, 0xDC, 0x68, 0xA8, 0x68, 0xAA, 0x68, 0x40],
    ),
    // SEI : JMP ($0318) : RTI
    (0xFE43, &[0x78, 0x6C, 0x18, 0x03, 0x40]),
    // PLA : TAY : PLA : TAX : PLA : RTI
    (0xFEBC, &[0x68, 0xA8, 0x68, 0xAA, 0x68, 0x40]),
    // Push A, X and Y, then JMP ($0316) after a BRK and JMP ($0314) otherwise.
    (
        0xFF48,
        b"\x48\x8A\x48\x98\x48\xBA\xBD\x04\x01\x29\x10\xF0\x03\x6C\x16\x03\x6C\x14\x03",
    ),
    // RTS
    (RETURN, &[0x60]),
    // The NMI, reset and IRQ vectors.
    (0xFFFA, &[0x43, 0xFE, 0xE2, 0xFC, 0x48, 0xFF]),
];

pub fn rom_byte(address: u16) -> u8 {
    let byte_in =
        |&(start, code): &(u16, &[u8])| code.get(usize::from(address.checked_sub(start)?)).copied();
    CODE.iter().find_map(byte_in).unwrap_or(JAM)
}

/// Leaves the machine as it is at BASIC's prompt.
pub fn boot(board: &mut Board) {
    start_chips(board);
    start_screen(board);
    restore_vectors(board);
    board.ram[CLOCK..CLOCK + 3].fill(0);
    board.ram[IS_PAL] = u8::from(board.vic.standard == Standard::Pal);
    drive::reset(board);
}

fn start_chips(board: &mut Board) {
    let [low, high] = ((board.vic.standard.cycles_per_second() / 60) as u16).to_le_bytes();
    let banking = [(1, 0x37), (0, 0x2F), (0xDD00, 0x07), (0xDD02, 0x3F)];
    let keyboard = [(0xDC00, 0x7F), (0xDC02, 0xFF), (0xDC03, 0)];
    let timer = [
        (0xDC04, low),
        (0xDC05, high),
        (0xDC0D, 0x81),
        (0xDC0E, 0x11),
    ];
    for (address, value) in banking.into_iter().chain(keyboard).chain(timer) {
        board.poke(address, value);
    }
}

fn start_screen(board: &mut Board) {
    for (address, value) in (0xD020..).zip([14, 6, 1, 2, 3, 4, 0, 1, 2, 3, 4, 5, 6, 7, 12]) {
        board.poke(address, value);
    }
    for (address, value) in [(0xD011, 0x1B), (0xD015, 0), (0xD016, 0x08), (0xD018, 0x14)] {
        board.poke(address, value);
    }
    for (address, value) in [
        (PEN, 14),
        (SCREEN_PAGE, 4),
        (REVERSE, 0),
        (KEYS_WAITING, 0),
        (LAST_KEY, NO_KEY),
        (CURRENT_KEY, NO_KEY),
    ] {
        board.ram[address] = value;
    }
    clear_screen(board);
}

fn restore_vectors(board: &mut Board) {
    board.ram[VECTORS..VECTORS + 6].copy_from_slice(&[0x31, 0xEA, 0x66, 0xFE, 0x47, 0xFE]);
}

/// Does the work of the routine that the processor has reached, and gives the cycles it took.
pub fn call(registers: &mut Registers, board: &mut Board) -> Result<u64, Error> {
    let address = std::mem::replace(&mut registers.program_counter, RETURN);
    match address {
        TICK => {
            advance_clock(board);
            scan_keyboard(board);
            registers.program_counter = IRQ_ACKNOWLEDGE;
        }
        CINT => start_screen(board),
        IOINIT => start_chips(board),
        RESTOR => restore_vectors(board),
        SETMSG => {}
        SCNKEY => scan_keyboard(board),
        UDTIM => advance_clock(board),
        CLEAR_SCREEN => clear_screen(board),
        CHROUT if !board.drive.is_listening() => {
            print(board, registers.accumulator);
            registers.status.remove(Status::PS_CARRY);
        }
        GETIN if !board.drive.is_talking() => give(registers, take_key(board)),
        STOP => give(registers, board.ram[CURRENT_KEY] ^ STOP_KEY),
        SETTIM => board.ram[CLOCK..CLOCK + 3].copy_from_slice(&[
            registers.index_y,
            registers.index_x,
            registers.accumulator,
        ]),
        RDTIM => {
            [registers.index_y, registers.index_x, registers.accumulator] =
                [0, 1, 2].map(|byte| board.ram[CLOCK + byte])
        }
        SCREEN => (registers.index_x, registers.index_y) = (40, 25),
        PLOT if registers.status.contains(Status::PS_CARRY) => {
            (registers.index_x, registers.index_y) = (board.ram[ROW], board.ram[COLUMN]);
        }
        PLOT => (board.ram[ROW], board.ram[COLUMN]) = (registers.index_x, registers.index_y),
        _ if drive::call(address, registers, board) => {}
        _ => {
            registers.program_counter = address;
            return Err(Error::MissingRom { address });
        }
    }
    Ok(ROUTINE_CYCLES)
}

/// Returns a byte in A, with the flags set by it and no error.
pub fn give(registers: &mut Registers, value: u8) {
    registers.accumulator = value;
    registers.status.set(Status::PS_ZERO, value == 0);
    registers.status.set(Status::PS_NEGATIVE, value >= 0x80);
    registers.status.remove(Status::PS_CARRY);
}

fn advance_clock(board: &mut Board) {
    for byte in board.ram[CLOCK..CLOCK + 3].iter_mut().rev() {
        *byte = byte.wrapping_add(1);
        if *byte != 0 {
            break;
        }
    }
}

fn scan_keyboard(board: &mut Board) {
    let down = board.held.matrix();
    let key = (down & !MODIFIER_KEYS).trailing_zeros() as u8;
    let waiting = usize::from(board.ram[KEYS_WAITING]);
    if key != NO_KEY && key != board.ram[LAST_KEY] && waiting < KEY_BUFFER_SIZE {
        let character = KEY_CHARACTERS[usize::from(key)];
        board.ram[KEY_BUFFER + waiting] = match character {
            _ if down & SHIFT_KEYS == 0 => character,
            b'1'..=b'9' => character - 16,
            b',' | b'.' | b'/' => character + 16,
            0x85..=0x88 => character + 4,
            ..=b' ' | b'A'..=b'Z' => character | 0x80,
            _ => character,
        };
        board.ram[KEYS_WAITING] += 1;
    }
    (board.ram[LAST_KEY], board.ram[CURRENT_KEY]) = (key, key);
}

fn take_key(board: &mut Board) -> u8 {
    if board.ram[KEYS_WAITING] == 0 {
        return 0;
    }
    board.ram[KEYS_WAITING] -= 1;
    let buffer = &mut board.ram[KEY_BUFFER..][..KEY_BUFFER_SIZE];
    buffer.rotate_left(1);
    buffer[KEY_BUFFER_SIZE - 1]
}

fn screen(board: &mut Board) -> &mut [u8] {
    let start = usize::from(board.ram[SCREEN_PAGE].min(0xFC)) << 8;
    &mut board.ram[start..start + 1000]
}

fn clear_screen(board: &mut Board) {
    screen(board).fill(b' ');
    board.colour_ram.fill(board.ram[PEN] & 0xF);
    (board.ram[ROW], board.ram[COLUMN]) = (0, 0);
}

fn print(board: &mut Board, character: u8) {
    let mut cell = (usize::from(board.ram[ROW]) * 40 + usize::from(board.ram[COLUMN])).min(999);
    match character {
        13 | 141 => (cell, board.ram[REVERSE]) = (cell - cell % 40 + 40, 0),
        14 => board.poke(0xD018, board.peek(0xD018) | 2),
        142 => board.poke(0xD018, board.peek(0xD018) & !2),
        17 => cell += 40,
        145 => cell = cell.checked_sub(40).unwrap_or(cell),
        29 => cell += 1,
        157 => cell = cell.saturating_sub(1),
        18 | 146 => board.ram[REVERSE] = u8::from(character == 18),
        19 => cell = 0,
        147 => return clear_screen(board),
        20 => {
            cell = cell.saturating_sub(1);
            screen(board)[cell] = b' ';
        }
        0..32 | 128..160 => {
            if let Some(colour) = COLOUR_CHARACTERS
                .iter()
                .position(|&known| known == character)
            {
                board.ram[PEN] = colour as u8;
            }
        }
        _ => {
            screen(board)[cell] = screen_code(character) | u8::from(board.ram[REVERSE] != 0) << 7;
            board.colour_ram[cell] = board.ram[PEN] & 0xF;
            cell += 1;
        }
    }
    if cell >= 1000 {
        screen(board).copy_within(40.., 0);
        screen(board)[960..].fill(b' ');
        board.colour_ram.copy_within(40..1000, 0);
        cell -= 40;
    }
    (board.ram[ROW], board.ram[COLUMN]) = ((cell / 40) as u8, (cell % 40) as u8);
}

fn screen_code(petscii: u8) -> u8 {
    match petscii {
        ..64 => petscii,
        64..96 | 160..192 => petscii - 64,
        96..160 => petscii - 32,
        255 => 94,
        _ => petscii - 128,
    }
}
