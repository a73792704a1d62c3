//! Leads a player's stores to the sound chip past the voices that effects have borrowed.
//!
//! The chip cannot be read, so every store also goes to a shadow, from which a voice is given back.
//! Pitches and pulse widths go only there, and are copied after each step. The order and timing of the
//! others can be heard, so each becomes a call of a gate, which writes the bits that the player owns.

use std::collections::BTreeMap;

use super::Header;
use super::watch::{CHIP, Store, Traces};

/// Sets of registers.
const PITCHES_AND_PULSES: u32 = 0b0001111_0001111_0001111;
const NEVER_BORROWED: u32 = 0b11 << 21 | !0 << 25;
const REGISTERS: u16 = 25;

const PHP: u8 = 0x08;
const JSR: u8 = 0x20;
const PLP: u8 = 0x28;
const PHA: u8 = 0x48;
const RTS: u8 = 0x60;
const PLA: u8 = 0x68;
const TXA: u8 = 0x8A;
const STY: u8 = 0x8C;
const STA: u8 = 0x8D;
const STX: u8 = 0x8E;
const TYA: u8 = 0x98;
const STA_Y: u8 = 0x99;
const STA_X: u8 = 0x9D;
const STORES: [u8; 5] = [STY, STA, STX, STA_Y, STA_X];
/// What turns a STA into an AND or an ORA of the same addressing mode.
const TO_AND: u8 = 0xA0;
const TO_ORA: u8 = 0x80;

/// A byte of code, or two for an address that is an offset into a table.
#[derive(Clone, Copy)]
pub enum Byte {
    Plain(u8),
    Shadow(i32),
    Owned(i32),
    Effects(i32),
    Gates(i32),
}

#[derive(Default)]
pub struct Detours {
    pub gates: Vec<Byte>,
    /// What `sid_detour` reads.
    pub changes: Vec<Byte>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Gate {
    opcode: u8,
    /// The operand, as an offset from the first register.
    offset: i32,
    /// Whether the player still needs A and the flags.
    saves: bool,
}

impl Detours {
    pub(super) fn plan(header: &Header, traces: &Traces) -> Result<Self, String> {
        let mut detours = Self::default();
        let mut gates = BTreeMap::new();
        let anything = Store {
            registers: !0,
            mirrors: 1,
            matters: true,
        };
        let seen = traces.stores.iter().map(|(&at, it)| (usize::from(at), it));
        for (at, store) in seen.chain(unseen(header, traces).map(|at| (at, &anything))) {
            if store.registers & !NEVER_BORROWED == 0 {
                continue;
            }
            let Some(gate) = Gate::of(at, store, &header.image, traces) else {
                if !store.matters {
                    continue;
                }
                return Err(format!(
                    "its player cannot give up a voice to PLAY EFFECT, since it works out its store at ${at:04X} as it runs"
                ));
            };
            let instruction = if store.registers & !PITCHES_AND_PULSES == 0 {
                [Byte::Plain(gate.opcode), Byte::Shadow(gate.offset)]
            } else {
                let start = *gates.entry(gate).or_insert_with(|| {
                    let start = detours.gates.iter().map(Byte::size).sum();
                    detours.gates.extend(gate.code());
                    start
                });
                [Byte::Plain(JSR), Byte::Gates(start)]
            };
            detours.changes.extend(plain(&(at as u16).to_le_bytes()));
            detours.changes.extend(instruction);
        }
        detours.changes.extend(plain(&[0, 0]));
        Ok(detours)
    }
}

/// What looks like a store to the chip where the player has not yet been, but may go later in a song.
fn unseen(header: &Header, traces: &Traces) -> impl Iterator<Item = usize> {
    let registers = CHIP.start..CHIP.start + REGISTERS;
    let starts = header.loaded.start..header.loaded.end.saturating_sub(2);
    starts.filter(move |&at| {
        let operand = u16::from_le_bytes([header.image[at + 1], header.image[at + 2]]);
        STORES.contains(&header.image[at])
            && registers.contains(&operand)
            && (at..at + 3).all(|it| !traces.read[it] && !traces.written[it])
    })
}

fn plain(bytes: &[u8]) -> impl Iterator<Item = Byte> {
    bytes.iter().copied().map(Byte::Plain)
}

impl Byte {
    fn size(&self) -> i32 {
        if matches!(self, Self::Plain(_)) { 1 } else { 2 }
    }
}

impl Gate {
    fn of(at: usize, store: &Store, image: &[u8], traces: &Traces) -> Option<Self> {
        let &[opcode, low, high, next] = image[at..].first_chunk()?;
        let is_fixed = STORES.contains(&opcode) && !traces.written[at..at + 3].contains(&true);
        let chip = i32::from(CHIP.start) + 32 * store.mirrors.trailing_zeros() as i32;
        let loads_next = next & 0xE3 == 0xA1 && !traces.written[at + 3];
        (is_fixed && store.mirrors.is_power_of_two()).then_some(Self {
            opcode,
            offset: i32::from(u16::from_le_bytes([low, high])) - chip,
            saves: !loads_next,
        })
    }

    fn code(self) -> Vec<Byte> {
        let (transfer, store): (&[u8], u8) = match self.opcode {
            STX => (&[TXA], STA),
            STY => (&[TYA], STA),
            store => (&[], store),
        };
        let (before, after): (&[u8], &[u8]) = match self.saves {
            true => (&[PHP, PHA], &[PLA, PLP, RTS]),
            false => (&[], &[RTS]),
        };
        let [low, high] = ((i32::from(CHIP.start) + self.offset) as u16).to_le_bytes();
        let mut code = vec![Byte::Plain(self.opcode), Byte::Shadow(self.offset)];
        code.extend(plain(before).chain(plain(transfer)));
        code.extend([Byte::Plain(store ^ TO_AND), Byte::Owned(self.offset)]);
        code.extend([Byte::Plain(store ^ TO_ORA), Byte::Effects(self.offset)]);
        code.extend(plain(&[store, low, high]).chain(plain(after)));
        code
    }
}
