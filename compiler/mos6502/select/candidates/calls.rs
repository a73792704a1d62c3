//! The ways to hand control to other code.

use super::super::paths::Path;
use super::{Candidates, FREE};
use crate::ir::Address;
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
    fn clobber(&mut self, path: &mut Path, operation: Operation, mode: Addressing) {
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

    /// Passes control to code that expects its variables in memory.
    pub(super) fn hand_over(&mut self, mut path: Path, call: Option<(Operation, Addressing)>) {
        for register in Register::ALL {
            let is_shared = |cell: &Cell| {
                self.step.inputs.contains(&(*cell).into()) || self.step.kept().contains(cell)
            };
            if let Some(cell) = path.state.unsaved(register).filter(is_shared) {
                self.trail.save(&mut path, cell);
            }
            if let Some(cell) = path
                .state
                .get(register)
                .and_then(Source::cell)
                .filter(|cell| self.step.outputs.contains(cell))
            {
                path.state.forget(cell);
            }
        }
        self.expire(&mut path);
        if let Some((operation, mode)) = call {
            self.clobber(&mut path, operation, mode);
        }
        self.found.push(path);
    }
}
