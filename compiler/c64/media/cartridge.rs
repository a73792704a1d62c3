//! Lays a game out in the banks of a cartridge: the code of `cartridge.s` around a directory, and
//! then the files. `runtime-asm/cartridge.s` reads them.

use std::fmt::Write;
use std::ops::Range;

use super::crt::{self, CartridgeKind, Chip};
use super::disk::File;
use super::stub::Stub;
use super::{LOAD_ADDRESS, PACKED_ADDRESS, shown};
use crate::assets::disk::LONGEST_NAME;

const ROM: usize = 0x8000;
const CHIP_SIZE: usize = 0x2000;
const ERASED: u8 = 0xFF;
const ENTRY_SIZE: usize = 24;
/// So many entries, and the code after them, are in sight at power-on.
pub const MOST_FILES: usize = 320;
/// In its first bank, an EasyFlash has the processor's vectors at power-on.
const VECTORS: Range<usize> = 0x3FFA..0x4000;
/// From the load address up to the chips' registers.
const LARGEST_PROGRAM: usize = 0xD000 - 0x0801;

/// A file, and whether a DSAVE may have put a later one on disk.
pub struct Stored {
    pub file: File,
    pub may_be_saved: bool,
}

/// Offsets count through all banks.
pub struct Cartridge<'f> {
    kind: CartridgeKind,
    files: &'f [Stored],
    offsets: Vec<usize>,
    code_end: usize,
    /// Where the last file ends.
    pub end: usize,
}

impl CartridgeKind {
    pub fn description(self) -> &'static str {
        match self {
            Self::Plain8K => "an 8 KB cartridge",
            Self::Plain16K => "a 16 KB cartridge",
            Self::MagicDesk => "a Magic Desk cartridge",
            Self::EasyFlash => "an EasyFlash cartridge",
        }
    }

    fn bank_size(self) -> usize {
        match self {
            Self::Plain8K | Self::MagicDesk => CHIP_SIZE,
            Self::Plain16K | Self::EasyFlash => 2 * CHIP_SIZE,
        }
    }

    pub fn capacity(self) -> usize {
        match self {
            Self::Plain8K | Self::Plain16K => self.bank_size(),
            Self::MagicDesk => 16 * self.bank_size(),
            Self::EasyFlash => 64 * self.bank_size(),
        }
    }

    /// The processor's port as a program starts. A 16 KB cartridge shows whenever the KERNAL does.
    pub fn banks_at_start(self) -> u8 {
        match self {
            Self::Plain16K => 0x35,
            _ => super::KERNAL_WITHOUT_BASIC,
        }
    }
}

impl Stored {
    /// Without the load address, for which the entry's kind stands.
    fn contents(&self) -> &[u8] {
        &self.file.bytes[2..]
    }

    fn kind(&self) -> u8 {
        const PACKED: u8 = 1;
        const PROGRAM: u8 = 0x80;
        const HAS_ADDRESS: u8 = 2;
        let is_program = |bytes: &[u8]| {
            (bytes.strip_prefix(&LOAD_ADDRESS)).is_some_and(|it| it.len() <= LARGEST_PROGRAM)
        };
        match &self.file.bytes {
            bytes if bytes.starts_with(&PACKED_ADDRESS) => PACKED,
            bytes if is_program(bytes) => PROGRAM,
            _ if is_program(self.contents()) => PROGRAM | HAS_ADDRESS,
            _ => 0,
        }
    }
}

impl<'f> Cartridge<'f> {
    /// The first file is the program that starts.
    pub fn new(kind: CartridgeKind, files: &'f [Stored]) -> Self {
        let mut cartridge = Cartridge {
            kind,
            files,
            offsets: vec![0; files.len()],
            code_end: 0,
            end: 0,
        };
        cartridge.code_end = cartridge.start().len();
        // Whatever fits goes before the vectors.
        let mut ends = [cartridge.code_end, VECTORS.end];
        for (offset, stored) in cartridge.offsets.iter_mut().zip(files) {
            let size = stored.contents().len();
            let is_beyond = kind == CartridgeKind::EasyFlash && ends[0] + size > VECTORS.start;
            let end = &mut ends[usize::from(is_beyond)];
            *offset = *end;
            *end += size;
            cartridge.end = cartridge.end.max(*end);
        }
        cartridge
    }

    fn place(&self, offset: usize) -> (usize, usize) {
        let size = self.kind.bank_size();
        (offset / size, ROM + offset % size)
    }

    /// All that stands before the files.
    fn start(&self) -> Vec<u8> {
        const HEADER_SIZE: usize = 12;
        let mut directory = Vec::new();
        for (stored, &offset) in self.files.iter().zip(&self.offsets) {
            let (bank, address) = self.place(offset);
            let entry = directory.len();
            directory.extend(&stored.file.name);
            directory.resize(entry + LONGEST_NAME, 0);
            directory.push(bank as u8);
            directory.extend(&address.to_le_bytes()[..2]);
            directory.extend(&stored.contents().len().to_le_bytes()[..3]);
            directory.extend([stored.kind(), 1 + u8::from(stored.may_be_saved)]);
        }
        debug_assert_eq!(directory.len(), self.files.len() * ENTRY_SIZE);
        directory.push(0);
        let values = [
            ("BANKS", self.kind.banks_at_start().into()),
            ("LAST_PAGE", (ROM + self.kind.bank_size() - 1) >> 8),
            (
                "IS_EASYFLASH",
                (self.kind == CartridgeKind::EasyFlash).into(),
            ),
        ];
        let [header, code] = Stub::new(include_str!("cartridge.s"), &values)
            .at([ROM, ROM + HEADER_SIZE + directory.len()]);
        [header, directory, code].concat()
    }

    /// The size of its ROM. Magic Desk cartridges were made in three.
    pub fn size(&self) -> usize {
        match self.kind {
            CartridgeKind::MagicDesk => self.end.next_power_of_two().max(4 * CHIP_SIZE),
            kind => self.end.next_multiple_of(kind.bank_size()),
        }
    }

    pub fn write(&self, name: &str) -> Vec<u8> {
        let mut rom = self.start();
        rom.resize(self.size(), ERASED);
        for (stored, &offset) in self.files.iter().zip(&self.offsets) {
            rom[offset..][..stored.contents().len()].copy_from_slice(stored.contents());
        }
        if self.kind == CartridgeKind::EasyFlash {
            let power_on = rom[..2].repeat(3);
            rom[VECTORS].copy_from_slice(&power_on);
        }
        let chip_size = match self.kind {
            CartridgeKind::Plain16K => 2 * CHIP_SIZE,
            _ => CHIP_SIZE,
        };
        let chips = rom.chunks(chip_size).enumerate().map(|(nth, bytes)| {
            let (bank, address) = self.place(nth * chip_size);
            Chip {
                bank: bank as u16,
                address: address as u16,
                bytes: bytes.to_vec(),
            }
        });
        crt::write(self.kind, name, &Vec::from_iter(chips))
    }

    /// The bank and address of each file's first and last byte, and its size.
    pub fn map(&self) -> String {
        let files = self.files.iter().zip(&self.offsets);
        let mut rows: Vec<_> = files
            .map(|(it, &offset)| (offset, it.contents().len(), shown(&it.file.name)))
            .collect();
        rows.push((0, self.code_end, "start-up and directory".into()));
        rows.sort();
        let mut map = format!("Cartridge banks {:>12}\n", self.end);
        for (offset, size, name) in rows {
            let ((bank, first), (last_bank, last)) =
                (self.place(offset), self.place(offset + size.max(1) - 1));
            let place = format!("{bank:>2}:${first:04X}-{last_bank:>2}:${last:04X}");
            writeln!(map, "  {place} {size:>8}  {name}").expect("a string takes any text");
        }
        map + &format!("Free in banks {:>14}\n", self.kind.capacity() - self.end)
    }
}
