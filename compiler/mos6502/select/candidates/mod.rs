//! The instruction sequences that can carry out each step.

mod arithmetic;
mod calls;

use cranelift_entity::SecondaryMap;

use super::paths::{Path, Trail};
use crate::ir::{Address, Binary, Datum, FunctionId, Symbol};
use crate::mos6502::cells::steps::{Action, CarryIn, Cell, Operand, Source, Step};
use crate::mos6502::select::instruction::Register::A;
use crate::mos6502::select::instruction::{
    Addressing, ConditionCode, Operation, Register, RegisterSet,
};

const FREE: RegisterSet = RegisterSet::NONE;

/// Adds to `found` every sensible way to continue a path by one step.
pub struct Candidates<'a> {
    pub trail: &'a mut Trail,
    pub step: &'a Step,
    /// The cells whose present value is not needed after the step.
    pub expiring: &'a [Cell],
    /// The registers that each function changes.
    pub clobbers: &'a SecondaryMap<FunctionId, RegisterSet>,
    pub found: &'a mut Vec<Path>,
}

fn immediate(byte: u8) -> Addressing {
    Addressing::Immediate(Datum::Byte(byte))
}

fn stepping(down: bool, register: Option<Register>) -> Operation {
    if down {
        Operation::Decrement(register)
    } else {
        Operation::Increment(register)
    }
}

impl Candidates<'_> {
    pub fn extend(&mut self, path: Path) {
        let step = self.step;
        match &step.action {
            Action::Move => self.copy(path),
            Action::Store => self.store(path),
            Action::Logic(op) => {
                let operation = match op {
                    Binary::And => Operation::And,
                    Binary::Or => Operation::Ora,
                    _ => Operation::Eor,
                };
                self.accumulate(path, true, CarryIn::Chained, &[(operation, None)]);
            }
            Action::Add(carry) => self.sum(path, *carry, false),
            Action::Subtract(carry) => self.sum(path, *carry, true),
            Action::RotateLeft(carry) => {
                self.rotate(path, *carry, [Operation::Asl, Operation::Rol])
            }
            Action::RotateRight(carry) => {
                self.rotate(path, *carry, [Operation::Lsr, Operation::Ror])
            }
            Action::Sign => {
                let skip = Operation::Skip {
                    when: ConditionCode::Negative(true),
                    count: 1,
                };
                self.change_in(
                    path,
                    A,
                    &[
                        (Operation::Ora, immediate(0x7F)),
                        (skip, Addressing::Implied),
                        (Operation::Load(A), immediate(0)),
                    ],
                );
            }
            Action::Count { down } => self.count(path, *down),
            Action::Test => self.test(path),
            Action::TestLess(carry) => {
                let skip = Operation::Skip {
                    when: ConditionCode::Overflow(false),
                    count: 1,
                };
                self.accumulate(
                    path,
                    false,
                    *carry,
                    &[
                        (Operation::Sbc, None),
                        (skip, Some(Addressing::Implied)),
                        (Operation::Eor, Some(immediate(0x80))),
                    ],
                );
            }
            Action::Dispatch { quick } => self.dispatch(path, *quick),
            Action::Runtime {
                label,
                inputs,
                outputs,
                clobbers,
                ..
            } => {
                let jsr = Operation::Jsr {
                    inputs: inputs.iter().copied().collect(),
                    clobbers: *clobbers,
                };
                self.call_runtime(
                    path,
                    jsr,
                    Address::of(Symbol::Name(*label)),
                    inputs,
                    outputs,
                );
            }
            Action::Call {
                callee,
                arguments,
                results,
                ..
            } => self.call(path, *callee, *arguments, *results),
            Action::Assembly(id) => {
                let mut path = self.hand_over(path, [None; 3]);
                self.clobber(&mut path, Operation::Assembly(*id), Addressing::Implied);
                self.found.push(path);
            }
            Action::Enter(arguments) => self.receive(path, *arguments),
            Action::Leave(results) => self.leave(path, *results),
            Action::DropReturn => {
                self.overwrite(path, A, FREE, &[(Operation::Pla, Addressing::Implied); 2])
            }
            Action::Pull => self.overwrite(path, A, FREE, &[(Operation::Pla, Addressing::Implied)]),
            Action::Push => {
                for mut path in self.trail.load(path, A, self.source(0), FREE) {
                    self.trail
                        .emit(&mut path, Operation::Pha, Addressing::Implied);
                    self.finish(path);
                }
            }
            Action::Shuffle => unreachable!("shuffles become moves before selection"),
        }
    }

    fn source(&self, input: usize) -> Source {
        self.step.inputs[input]
            .source()
            .expect("only the last input is in memory")
    }

    fn expire(&self, path: &mut Path) {
        self.expiring
            .iter()
            .for_each(|&cell| path.state.forget(cell));
    }

    /// Ends a step that has no output.
    fn finish(&mut self, mut path: Path) {
        self.expire(&mut path);
        self.found.push(path);
    }

    /// Ends a step with instructions that leave its output, if it has one, in `register`.
    fn overwrite(
        &mut self,
        mut path: Path,
        register: Register,
        locked: RegisterSet,
        code: &[(Operation, Addressing)],
    ) {
        self.expire(&mut path);
        for mut path in self.trail.free(path, register, locked) {
            code.iter()
                .for_each(|&(operation, mode)| self.trail.emit(&mut path, operation, mode));
            path.state.produce(register, self.step.output());
            self.found.push(path);
        }
    }

    /// Loads the first input, and turns it into the output.
    fn change_in(&mut self, path: Path, register: Register, code: &[(Operation, Addressing)]) {
        for path in self.trail.load(path, register, self.source(0), FREE) {
            self.overwrite(path, register, FREE, code);
        }
    }

    /// Changes the first input where it lies, if that is where the output goes.
    fn change_in_memory(
        &mut self,
        mut path: Path,
        code: impl Fn(Addressing) -> Vec<(Operation, Addressing)>,
    ) {
        if let Some(cell) = self
            .step
            .output()
            .filter(|&cell| self.step.inputs[0] == cell.into())
        {
            self.trail.save(&mut path, cell);
            code(Addressing::Cell(cell))
                .into_iter()
                .for_each(|(operation, mode)| self.trail.emit(&mut path, operation, mode));
            self.expire(&mut path);
            path.state.flags = Some(Source::Cell(cell));
            self.found.push(path);
        }
    }

    /// The registers that have a value already, or else all.
    fn registers_for(path: &Path, source: Source) -> RegisterSet {
        Some(path.state.holders(source))
            .filter(|&holders| holders != FREE)
            .unwrap_or(RegisterSet::ALL)
    }

    fn copy(&mut self, path: Path) {
        let (from, to) = (self.step.inputs[0], self.step.outputs[0]);
        let Some(source) = from.source() else {
            for (path, mode, locked) in self.trail.address(path, from, FREE) {
                let is_indirect = matches!(mode, Addressing::IndirectY { .. });
                for register in Register::ALL
                    .into_iter()
                    .filter(|&register| register == A || !is_indirect && !locked.has(register))
                {
                    self.overwrite(path, register, locked, &[(Operation::Load(register), mode)]);
                }
            }
            return;
        };
        let survives = source
            .cell()
            .is_none_or(|cell| !self.expiring.contains(&cell));
        for register in Self::registers_for(&path, source).iter() {
            for mut path in self.trail.load(path, register, source, FREE) {
                let flags_follow = path.state.flags == Some(source);
                self.expire(&mut path);
                if survives {
                    let mut stored = path;
                    self.trail.emit(
                        &mut stored,
                        Operation::Store(register),
                        Addressing::Cell(to),
                    );
                    self.found.push(stored);
                }
                for mut path in self.trail.free(path, register, FREE) {
                    path.state.set(register, Some(Source::Cell(to)), true);
                    path.state.flags = if flags_follow {
                        Some(Source::Cell(to))
                    } else {
                        path.state.flags
                    };
                    self.found.push(path);
                }
            }
        }
    }

    /// The ways to have `source` in a register and `operand` addressable at once.
    fn set_up(
        &mut self,
        path: Path,
        register: Register,
        source: Source,
        operand: Operand,
        mut then: impl FnMut(&mut Self, Path, Addressing, RegisterSet),
    ) {
        let is_indexed = matches!(operand, Operand::Indexed(..) | Operand::Indirect { .. });
        if is_indexed && path.state.holders(source).without(A) != FREE {
            for path in self.trail.load(path, register, source, FREE) {
                for (path, mode, locked) in self.trail.address(path, operand, FREE.with(register)) {
                    then(self, path, mode, locked);
                }
            }
        }
        for (path, mode, locked) in self.trail.address(path, operand, FREE) {
            if !locked.has(register) {
                for path in self.trail.load(path, register, source, locked) {
                    then(self, path, mode, locked);
                }
            }
        }
    }

    /// The registers in which an input can meet this operand.
    fn partners(path: &Path, source: Source, operand: Operand) -> RegisterSet {
        match operand {
            Operand::Indexed(..) | Operand::Indirect { .. } => FREE.with(A),
            _ => Self::registers_for(path, source),
        }
    }

    fn store(&mut self, path: Path) {
        let (source, place) = (self.source(0), self.step.inputs[1]);
        for register in Self::partners(&path, source, place).iter() {
            self.set_up(path, register, source, place, |this, mut path, mode, _| {
                this.trail.emit(&mut path, Operation::Store(register), mode);
                this.finish(path);
            });
        }
    }

    fn operand_orders(&self, commutes: bool) -> impl Iterator<Item = (Source, Operand)> + use<> {
        let (left, right) = (self.step.inputs[0], self.step.inputs[1]);
        let swapped = right
            .source()
            .filter(|_| commutes && left != right)
            .map(|right| (right, left));
        [(self.source(0), right)].into_iter().chain(swapped)
    }

    /// Combines the inputs in A. An instruction without a mode takes the second input.
    fn accumulate(
        &mut self,
        path: Path,
        commutes: bool,
        carry: CarryIn,
        code: &[(Operation, Option<Addressing>)],
    ) {
        for (source, operand) in self.operand_orders(commutes) {
            self.set_up(path, A, source, operand, |this, path, operand, locked| {
                let code = code
                    .iter()
                    .map(|&(operation, mode)| (operation, mode.unwrap_or(operand)));
                let code: smallvec::SmallVec<[_; 4]> =
                    set_carry(carry).into_iter().chain(code).collect();
                this.overwrite(path, A, locked, &code);
            });
        }
    }

    fn compare(&mut self, path: Path, commutes: bool) {
        for (source, operand) in self.operand_orders(commutes) {
            for register in Self::partners(&path, source, operand).iter() {
                self.set_up(
                    path,
                    register,
                    source,
                    operand,
                    |this, mut path, mode, _| {
                        this.trail
                            .emit(&mut path, Operation::Compare(register), mode);
                        path.state.flags = None;
                        this.finish(path);
                    },
                );
            }
        }
    }

    fn test(&mut self, path: Path) {
        if self.step.inputs[1].byte() != Some(0) {
            return self.compare(path, true);
        }
        let source = self.source(0);
        if path.state.flags == Some(source) {
            return self.finish(path);
        }
        for register in Register::ALL {
            for mut path in self.trail.load(path, register, source, FREE) {
                if path.state.flags != Some(source) {
                    self.trail
                        .emit(&mut path, Operation::Compare(register), immediate(0));
                }
                self.finish(path);
            }
        }
    }
}

fn set_carry(carry: CarryIn) -> Option<(Operation, Addressing)> {
    (carry != CarryIn::Chained).then_some((
        Operation::SetCarry(carry == CarryIn::Set),
        Addressing::Implied,
    ))
}
