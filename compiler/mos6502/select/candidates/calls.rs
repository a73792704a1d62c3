//! The ways to hand control to other code.

use super::super::paths::Path;
use super::{Candidates, FREE};
use crate::ir::{Address, FunctionId, Symbol};
use crate::mos6502::cells::passing::InRegisters;
use crate::mos6502::cells::steps::{Cell, Source};
use crate::mos6502::select::instruction::Register::{A, X};
use crate::mos6502::select::instruction::{Addressing, Operation, Register, RegisterSet};

impl Candidates<'_> {
    /// The quick jump takes its index in A, the small one in X. Both change A.
    pub(super) fn dispatch(&mut self, path: Path, quick: bool) {
        let register = if quick { A } else { X };
        for path in self.trail.load(path, register, self.source(0), FREE) {
            self.overwrite(path, A, FREE.with(register), &[]);
        }
    }

    pub(super) fn call_runtime(
        &mut self,
        path: Path,
        jsr: Operation,
        address: Address,
        inputs: &[Register],
        outputs: &[Register],
    ) {
        let mut wanted = [None; 3];
        for (position, &register) in inputs.iter().enumerate() {
            wanted[register as usize] = Some(self.source(position));
        }
        let mut path = self.trail.fill(path, wanted);
        self.expire(&mut path);
        self.clobber(&mut path, jsr, Addressing::Absolute(address));
        for (&register, &cell) in outputs.iter().zip(&self.step.outputs) {
            path.state.produce(register, Some(cell));
        }
        path.state.flags = None;
        self.found.push(path);
    }

    /// Saves what a call would destroy, and makes it.
    pub(super) fn clobber(&mut self, path: &mut Path, operation: Operation, mode: Addressing) {
        let clobbers = if let Operation::Jsr { clobbers, .. } = operation {
            clobbers
        } else {
            RegisterSet::ALL
        };
        for register in clobbers.iter() {
            *path = self.trail.free(*path, register, RegisterSet::ALL)[0];
            path.state.clear(register);
        }
        self.trail.emit(path, operation, mode);
        path.state.flags = None;
    }

    pub(super) fn call(
        &mut self,
        path: Path,
        callee: FunctionId,
        arguments: InRegisters<Cell>,
        results: InRegisters<Cell>,
    ) {
        let jsr = Operation::Jsr {
            inputs: in_use(arguments),
            clobbers: self.clobbers[callee].union(in_use(results)),
        };
        let mut path = self.hand_over(path, arguments);
        let target = Addressing::Absolute(Address::of(Symbol::Function(callee)));
        self.clobber(&mut path, jsr, target);
        self.receive(path, results);
    }

    pub(super) fn receive(&mut self, mut path: Path, cells: InRegisters<Cell>) {
        for register in in_use(cells).iter() {
            path.state.produce(register, cells[register as usize]);
        }
        path.state.flags = None;
        self.found.push(path);
    }

    pub(super) fn leave(&mut self, path: Path, results: InRegisters<Cell>) {
        let mut path = self.hand_over(path, results);
        if results != [None; 3] {
            let returns = Operation::Returns(in_use(results));
            self.trail.emit(&mut path, returns, Addressing::Implied);
        }
        self.found.push(path);
    }

    /// Prepares for code that expects some variables in registers, and the others in memory.
    pub(super) fn hand_over(&mut self, mut path: Path, passed: InRegisters<Cell>) -> Path {
        let step = self.step;
        let is_shared = |cell: &Cell| {
            step.inputs.contains(&(*cell).into()) && !passed.contains(&Some(*cell))
                || step.kept().contains(cell)
        };
        for register in Register::ALL {
            if let Some(cell) = path.state.unsaved(register).filter(is_shared) {
                self.trail.save(&mut path, cell);
            }
        }
        path = self
            .trail
            .fill(path, passed.map(|cell| cell.map(Source::Cell)));
        (step.outputs.iter()).for_each(|&cell| path.state.forget(cell));
        self.expire(&mut path);
        path
    }
}

fn in_use(cells: InRegisters<Cell>) -> RegisterSet {
    cells.map(|cell| cell.is_some()).into()
}
