//! The types of the constants that `build.rs` generates. Each holds a name that the runtime has.

use super::catalogue::Contents;
use super::{CATALOGUE, Signature};
use crate::asm;

/// A name that a unit defines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Symbol(pub(super) &'static str);

/// A routine or entry that takes `N` arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Routine<const N: usize>(pub(super) &'static str);

/// A routine or entry, whatever it takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RoutineId(&'static str);

/// A number that the compiler may choose for the runtime.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Setting(pub(super) &'static str);

/// A place where linked units add code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hook(pub(super) &'static str);

impl Symbol {
    /// For names that come from text, as those of inline assembly do.
    pub fn named(name: &str) -> Option<Symbol> {
        let at = super::NAMES.binary_search(&name).ok()?;
        Some(Symbol(super::NAMES[at]))
    }

    pub const fn name(self) -> &'static str {
        self.0
    }

    pub fn routine(self) -> Option<RoutineId> {
        (CATALOGUE.routines.contains_key(self.0)).then_some(RoutineId(self.0))
    }
}

impl<const N: usize> Routine<N> {
    pub const fn id(self) -> RoutineId {
        RoutineId(self.0)
    }

    /// For a call in which one string stands for two arguments, its address and its length.
    pub const fn with_string<const GIVEN: usize>(self) -> Routine<GIVEN> {
        const { assert!(GIVEN + 1 == N, "the wrong number of arguments") };
        Routine(self.0)
    }

    pub const fn with_two_strings<const GIVEN: usize>(self) -> Routine<GIVEN> {
        const { assert!(GIVEN + 2 == N, "the wrong number of arguments") };
        Routine(self.0)
    }
}

impl RoutineId {
    pub const fn name(self) -> &'static str {
        self.0
    }

    pub fn signature(self) -> &'static Signature {
        &CATALOGUE.routines[self.0]
    }

    /// The instructions that stand for a call, if it is `inline`.
    pub fn inline_code(self) -> Option<impl Iterator<Item = &'static str>> {
        let id = CATALOGUE
            .find(self.0)
            .filter(|_| self.signature().is_inline)?;
        let lines = CATALOGUE.units[id].own_lines();
        Some(lines.filter(|line| line.starts_with(' ')))
    }
}

impl Setting {
    pub const fn name(self) -> &'static str {
        self.0
    }

    /// Its value in a program that does not override it.
    pub fn default_value(self) -> i32 {
        let value = match CATALOGUE
            .find(self.0)
            .map(|id| &CATALOGUE.units[id].contents)
        {
            Some(Contents::Setting(default)) => asm::evaluate_setting(default, |_| None).ok(),
            _ => None,
        };
        value.expect("a setting of the runtime has a number for its default") as i32
    }
}

impl Hook {
    pub const fn name(self) -> &'static str {
        self.0
    }
}

impl<const N: usize> From<Routine<N>> for RoutineId {
    fn from(routine: Routine<N>) -> Self {
        routine.id()
    }
}

impl<const N: usize> From<Routine<N>> for Symbol {
    fn from(routine: Routine<N>) -> Self {
        Symbol(routine.0)
    }
}

impl From<RoutineId> for Symbol {
    fn from(routine: RoutineId) -> Self {
        Symbol(routine.0)
    }
}

impl From<Setting> for Symbol {
    fn from(setting: Setting) -> Self {
        Symbol(setting.0)
    }
}

/// For tests that have a runtime of their own.
#[cfg(test)]
pub fn made_up(name: &'static str) -> (Symbol, Setting) {
    (Symbol(name), Setting(name))
}
