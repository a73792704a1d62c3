//! What is in the expansion port: ROM in banks, and the registers that choose among them.

use std::sync::Arc;

use crate::c64::media::{CartridgeKind, Crt};

/// Both halves, though a cartridge may have only the first.
const BANK_SIZE: usize = 0x4000;
const ERASED: u8 = 0xFF;

/// What the EXROM and GAME lines make of it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    Off,
    Eight,
    Sixteen,
    /// Its second half stands in for the KERNAL.
    Ultimax,
}

#[derive(Clone, Default)]
pub struct Cartridge {
    kind: Option<CartridgeKind>,
    rom: Arc<[u8]>,
    bank: usize,
    pub mode: Mode,
}

impl Cartridge {
    pub fn new(crt: &Crt) -> Option<Self> {
        const MOST_BANKS: u16 = 128;
        let mode = match crt.kind? {
            CartridgeKind::Plain8K | CartridgeKind::MagicDesk => Mode::Eight,
            CartridgeKind::Plain16K => Mode::Sixteen,
            CartridgeKind::EasyFlash => Mode::Ultimax,
        };
        let mut rom = Vec::new();
        for chip in crt.chips.iter().filter(|chip| chip.bank < MOST_BANKS) {
            let start = usize::from(chip.bank) * BANK_SIZE + usize::from(chip.address) % BANK_SIZE;
            rom.resize(rom.len().max(start + chip.bytes.len()), ERASED);
            rom[start..][..chip.bytes.len()].copy_from_slice(&chip.bytes);
        }
        Some(Cartridge {
            kind: crt.kind,
            rom: rom.into(),
            bank: 0,
            mode,
        })
    }

    /// Where the processor or the KERNAL goes at power-on.
    pub fn entry(&self) -> Option<u16> {
        const MARK: [u8; 5] = [0xC3, 0xC2, 0xCD, b'8', b'0'];
        let is_marked = (0x8004..).zip(MARK).all(|(at, it)| self.read(at) == it);
        let vector = match self.mode {
            Mode::Ultimax => 0xFFFC,
            _ => is_marked.then_some(0x8000)?,
        };
        Some(u16::from_le_bytes([
            self.read(vector),
            self.read(vector + 1),
        ]))
    }

    pub fn read(&self, address: u16) -> u8 {
        let at = self.bank * BANK_SIZE + usize::from(address) % BANK_SIZE;
        self.rom.get(at).copied().unwrap_or(ERASED)
    }

    /// A write to $DE00-$DEFF.
    pub fn write(&mut self, address: u16, value: u8) {
        match self.kind {
            Some(CartridgeKind::MagicDesk) => {
                self.bank = usize::from(value & 0x7F);
                self.mode = if value < 0x80 { Mode::Eight } else { Mode::Off };
            }
            Some(CartridgeKind::EasyFlash) if address & 2 == 0 => {
                self.bank = usize::from(value & 0x3F);
            }
            Some(CartridgeKind::EasyFlash) => {
                // Without bit 2, the jumper for booting holds the GAME line.
                let game = value & 1 != 0 || value & 4 == 0;
                self.mode = match (value & 2 != 0, game) {
                    (false, false) => Mode::Off,
                    (true, false) => Mode::Eight,
                    (true, true) => Mode::Sixteen,
                    (false, true) => Mode::Ultimax,
                };
            }
            _ => {}
        }
    }
}
