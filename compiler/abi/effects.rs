//! What a routine does to state that outlives its call, as read from its instructions.
//!
//! Conditions are not resolved here: a routine may do whatever any of its branches does.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::{LazyLock, OnceLock};

use rustc_hash::FxHashSet;

use super::catalogue::{Contents, Guard, Unit, directive};
use super::{CATALOGUE, Symbol};
use crate::asm;

/// The VIC and the SID, and the two CIAs. Colour RAM lies between.
const CHIPS: [RangeInclusive<u16>; 2] = [0xD000..=0xD7FF, 0xDC00..=0xDDFF];

/// Something that the runtime keeps from one instruction to another, scratch and video memory aside.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum State {
    Unit(Symbol),
    Register(u16),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Use {
    pub reads: bool,
    pub writes: bool,
}

/// From the most harmless in a handler to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wait {
    /// For the beam, or a number of cycles.
    Briefly,
    ForTicks,
    ForDisk,
    ForKeys,
}

/// Those of a routine and of all that it calls.
#[derive(Debug, Default)]
pub struct Effects {
    pub state: BTreeMap<State, Use>,
    /// The state that it gives a value before it reads it.
    pub sets: Vec<State>,
    pub waits: Option<Wait>,
    pub allows_interrupts: bool,
}

impl Use {
    pub const READ: Use = Use::new(true, false);
    pub const WRITE: Use = Use::new(false, true);
    pub const CHANGE: Use = Use::new(true, true);

    const fn new(reads: bool, writes: bool) -> Self {
        Use { reads, writes }
    }

    pub fn add(&mut self, other: Use) {
        self.reads |= other.reads;
        self.writes |= other.writes;
    }
}

impl State {
    pub fn at(address: u16) -> Option<State> {
        let is_register = CHIPS.iter().any(|chip| chip.contains(&address));
        is_register.then_some(State::Register(address))
    }

    /// The state that lies some bytes after a name.
    pub fn named(name: &str, offset: i32) -> Option<State> {
        let unit = unit_of(name)?;
        match (unit.contents, address_of(name)) {
            (_, Some(address)) => State::at(u16::try_from(i32::from(address) + offset).ok()?),
            (Contents::Equate, _) => {
                asm::names(definition(unit)?).find_map(|(_, base)| State::named(base, 0))
            }
            _ => unit.guard.map(|_| State::Unit(Symbol(unit.name))),
        }
    }

    pub fn guard(self) -> Guard {
        match self {
            State::Unit(name) => unit_of(name.0).and_then(|unit| unit.guard),
            State::Register(_) => None,
        }
        .unwrap_or(Guard::Lasting)
    }

    /// Nothing if a setting decides it.
    pub fn size(self) -> Option<u16> {
        match self {
            State::Unit(name) => unit_of(name.0)?.size()?.parse().ok(),
            State::Register(_) => Some(1),
        }
    }
}

impl Symbol {
    /// Empty unless it is a name in code.
    pub fn effects(self) -> &'static Effects {
        static KNOWN: LazyLock<Vec<OnceLock<Effects>>> =
            LazyLock::new(|| CATALOGUE.units.iter().map(|_| OnceLock::new()).collect());
        let id = CATALOGUE.find(self.0).expect("a symbol has a unit");
        KNOWN[id].get_or_init(|| Effects::of(&CATALOGUE.units[id]))
    }
}

impl Effects {
    fn of(first: &'static Unit) -> Self {
        let mut effects = Effects::default();
        let mut pending = vec![first];
        let mut seen = FxHashSet::from_iter([first.name]);
        while let Some(unit) = pending.pop() {
            if unit.contents != Contents::Code || unit.declared("stops").next().is_some() {
                continue;
            }
            for line in unit.own_lines() {
                let called = effects.read(line).filter_map(unit_of);
                pending.extend(called.filter(|unit| seen.insert(unit.name)));
            }
        }
        let declared = |keyword| {
            let names = first.declared(keyword).flat_map(asm::names);
            names.filter_map(|(_, name)| State::named(name, 0))
        };
        (effects.state).extend(declared("sets").map(|state| (state, Use::WRITE)));
        let only_written = effects.state.iter().filter(|(_, used)| !used.reads);
        let only_written = only_written.map(|(&state, _)| state);
        effects.sets = only_written.chain(declared("resets")).collect();
        effects
    }

    /// Takes in one line, and gives the names in it that control may go to.
    fn read(&mut self, line: &'static str) -> impl Iterator<Item = &'static str> + use<> {
        let (operand, used) = match directive(line) {
            Some(("changes", names)) => (names, Use::CHANGE),
            Some(("falls", name)) => (name, Use::READ),
            Some(("waits", reason)) => {
                self.waits = self.waits.max(Some(match reason {
                    "for ticks" => Wait::ForTicks,
                    "for disk" => Wait::ForDisk,
                    "for keys" => Wait::ForKeys,
                    _ => Wait::Briefly,
                }));
                Default::default()
            }
            _ => operand_use(line),
        };
        self.allows_interrupts |= asm::names(line).any(|(_, word)| word == "cli");
        let names = move || asm::names(operand).map(|(_, name)| name);
        for state in names().filter_map(|name| State::named(name, 0)) {
            self.state.entry(state).or_default().add(used);
        }
        names()
    }
}

/// The operand of the instruction on a line, and what is done to the memory that it names.
pub fn operand_use(line: &str) -> (&str, Use) {
    let code = line.split(';').next().unwrap_or_default();
    let code = match asm::defined_name(code) {
        Some(_) => code.split_once(':').map_or("", |(_, rest)| rest),
        None => code,
    };
    let (mnemonic, operand) = code.trim().split_once([' ', '\t']).unwrap_or_default();
    let operand = operand.trim_start();
    let used = match mnemonic.to_ascii_lowercase().as_str() {
        _ if operand.starts_with(['(', '#']) => Use::READ,
        "sta" | "stx" | "sty" => Use::WRITE,
        "inc" | "dec" | "asl" | "lsr" | "rol" | "ror" => Use::CHANGE,
        _ => Use::READ,
    };
    (operand, used)
}

/// The value of an equate that depends on no setting and on no address that the linker chooses.
pub fn address_of(name: &str) -> Option<u16> {
    let value = asm::evaluate_setting(definition(unit_of(name)?)?, |name| {
        address_of(name).map(i64::from)
    });
    value.ok()?.try_into().ok()
}

fn unit_of(name: &str) -> Option<&'static Unit> {
    CATALOGUE.find(name).map(|id| &CATALOGUE.units[id])
}

/// What follows the `=` of an equate.
fn definition(unit: &Unit) -> Option<&'static str> {
    let mut lines = (unit.text.lines()).filter(|_| unit.contents == Contents::Equate);
    let line = lines.find(|line| asm::defined_name(line) == Some(unit.name))?;
    Some(line.split_once('=')?.1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::abi::{routine, symbol};

    /// Each unit that an instruction writes to, the name that it goes by, and the writer.
    fn writes() -> impl Iterator<Item = (&'static Unit, &'static str, &'static Unit)> {
        let code = (CATALOGUE.units.iter()).filter(|unit| unit.contents == Contents::Code);
        code.flat_map(|writer| {
            let written = writer.own_lines().map(operand_use);
            written.filter_map(move |(operand, used)| {
                let (_, name) = asm::names(operand).next().filter(|_| used.writes)?;
                let target = match State::named(name, 0) {
                    Some(State::Unit(unit)) => unit_of(unit.0),
                    _ if name.starts_with('@') => Some(writer),
                    _ => unit_of(name),
                };
                Some((target?, name, writer))
            })
        })
    }

    #[test]
    fn all_that_code_writes_says_what_a_handler_does_to_it() {
        let mut faults = Vec::new();
        for (target, name, writer) in writes() {
            let saved = target.declared("working").flat_map(asm::names);
            let is_declared = match target.contents {
                Contents::Equate | Contents::Claim { .. } => true,
                Contents::Code => {
                    target.declared("unguarded").next().is_some()
                        || saved.into_iter().any(|(_, saved)| saved == name)
                }
                _ => target.guard.is_some_and(|guard| guard != Guard::Table),
            };
            if !is_declared {
                faults.push(format!("{} writes {name}", writer.name));
            }
        }
        assert!(faults.is_empty(), "{faults:#?}");
    }

    #[test]
    fn all_that_the_compiler_copies_has_a_known_size() {
        for unit in &CATALOGUE.units {
            if matches!(unit.guard, Some(Guard::Style | Guard::Cursor)) {
                assert!(
                    State::Unit(Symbol(unit.name)).size().is_some(),
                    "{}",
                    unit.name
                );
            }
        }
    }

    #[test]
    fn effects_come_from_all_that_a_routine_calls() {
        let of = |routine: Symbol, state| routine.effects().state.get(&state).copied();
        let column = State::Unit(symbol::TEXT_X);
        assert_eq!(of(routine::PRINT_BYTE.into(), column), Some(Use::CHANGE));
        assert_eq!(of(routine::CURSOR_LOCATE.into(), column), Some(Use::WRITE));
        assert_eq!(of(routine::STRING_OPEN.into(), column), None);
        assert_eq!(of(routine::RECTANGLE_SCROLL_UP.into(), column), None);
        let ninth_bits = State::Register(0xD010);
        assert_eq!(of(routine::SPRITE_AT.into(), ninth_bits), Some(Use::CHANGE));
        assert_eq!(symbol::INPUT_FIELD.effects().waits, Some(Wait::ForKeys));
    }
}
