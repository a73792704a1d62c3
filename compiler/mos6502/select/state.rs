//! What the registers hold.

use super::instruction::{Register, RegisterSet};
use crate::mos6502::cells::steps::{Cell, Source};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct State {
    /// Only live cells are listed.
    contents: [Option<Source>; 3],
    /// The registers whose cell is not up to date in memory. It is stored when they are needed for something else.
    unsaved: RegisterSet,
    /// What the zero and negative flags describe.
    pub flags: Option<Source>,
}

impl State {
    pub fn get(&self, register: Register) -> Option<Source> {
        self.contents[register as usize]
    }

    pub fn holds(&self, register: Register, source: Source) -> bool {
        self.get(register) == Some(source)
    }

    pub fn holders(&self, source: Source) -> RegisterSet {
        use Register::{A, X, Y};
        [
            self.holds(A, source),
            self.holds(X, source),
            self.holds(Y, source),
        ]
        .into()
    }

    /// The cell that only this register, and perhaps others, has the value of.
    pub fn unsaved(&self, register: Register) -> Option<Cell> {
        self.get(register)
            .filter(|_| self.unsaved.has(register))?
            .cell()
    }

    /// A register that holds the cell's only up-to-date value.
    pub fn unsaved_holder(&self, cell: Cell) -> Option<Register> {
        Register::ALL
            .into_iter()
            .find(|&register| self.unsaved(register) == Some(cell))
    }

    pub fn set(&mut self, register: Register, source: Option<Source>, unsaved: bool) {
        self.contents[register as usize] = source;
        self.unsaved = if unsaved {
            self.unsaved.with(register)
        } else {
            self.unsaved.without(register)
        };
    }

    pub fn clear(&mut self, register: Register) {
        self.set(register, None, false);
    }

    pub fn mark_saved(&mut self, cell: Cell) {
        self.unsaved = self
            .holders(Source::Cell(cell))
            .iter()
            .fold(self.unsaved, RegisterSet::without);
    }

    /// The cell has died, or has a new value.
    pub fn forget(&mut self, cell: Cell) {
        self.holders(Source::Cell(cell))
            .iter()
            .for_each(|register| self.clear(register));
        self.flags = self.flags.filter(|&source| source != Source::Cell(cell));
    }

    /// The register has the new value of a cell, or of nothing, and the flags describe it.
    pub fn produce(&mut self, register: Register, cell: Option<Cell>) {
        cell.into_iter().for_each(|cell| self.forget(cell));
        self.flags = cell.map(Source::Cell);
        self.set(register, self.flags, cell.is_some());
    }

    /// The state between two blocks: without the flags, and with only the contents that pass the test.
    pub fn keeping(mut self, keep: impl Fn(Register, Source) -> bool) -> Self {
        for register in Register::ALL {
            if self
                .get(register)
                .is_some_and(|source| !keep(register, source))
            {
                self.clear(register);
            }
        }
        Self {
            flags: None,
            ..self
        }
    }
}
