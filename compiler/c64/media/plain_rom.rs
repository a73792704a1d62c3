//! What it takes to run beside a cartridge that cannot be switched off.
//!
//! One of 8 KB shows only with the BASIC ROM, which the runtime never brings in. One of 16 KB covers
//! $A000-$BFFF whenever the KERNAL is in, and lets the ROM's font be read only then.

use std::ops::Range;

use super::CartridgeKind;
use crate::abi::symbol;
use crate::asm::Owner;
use crate::c64::{Image, Region};
use crate::source::Diagnostic;

const HIGH_ROM: Range<usize> = 0xA000..0xC000;
const FONT_AND_KERNAL: u8 = 0x32;

fn programs(game: &Image) -> impl Iterator<Item = &Image> {
    [game].into_iter().chain(game.parts.values())
}

fn reads_rom_font(image: &Image) -> bool {
    (image.labels()).contains_key(symbol::BANKS_CHARACTER_ROM_ONLY.name())
}

pub fn program_for_16k(image: &Image) -> Vec<u8> {
    match reads_rom_font(image) {
        true => image.prg_with(symbol::BANKS_CHARACTER_ROM_ONLY, FONT_AND_KERNAL),
        false => image.prg().to_vec(),
    }
}

/// A program that switches the ROMs itself does not expect to meet a cartridge.
pub fn suits_own_banking(game: &Image, kind: CartridgeKind) -> bool {
    matches!(kind, CartridgeKind::MagicDesk | CartridgeKind::EasyFlash)
        || !programs(game).any(|image| image.names_cpu_port)
}

pub fn obstacle(game: &Image, kind: CartridgeKind) -> Option<Diagnostic> {
    let mut programs = programs(game).filter(|_| kind == CartridgeKind::Plain16K);
    let Region { name, start, .. } = programs.find_map(hidden_region)?;
    let message = format!(
        "a 16 KB cartridge would hide `{name}` at ${start:04X} while the program uses the C64's ROMs"
    );
    Some(Diagnostic::error(None, message))
}

fn hidden_region(image: &Image) -> Option<&Region> {
    let (regions, under_kernal) = (&image.map().regions, crate::c64::MEMORY.under_kernal);
    let calls_kernal = (regions.iter()).any(|it| it.name == symbol::KERNAL_WORKSPACE.name());
    regions.iter().find(|region| {
        let Range { start, end } = region.addresses();
        let is_under_rom =
            start < HIGH_ROM.end && HIGH_ROM.start < end && region.owner != Owner::Video;
        let is_runtime_under_kernal = end > under_kernal.start
            && region.owner == Owner::Runtime
            && region.name != symbol::COMMON_VALUES.name();
        calls_kernal && is_under_rom
            || reads_rom_font(image) && (is_under_rom || is_runtime_under_kernal)
    })
}
