//! The ways to add, subtract, rotate and count.

use smallvec::SmallVec;

use super::super::paths::Path;
use super::{Candidates, FREE, immediate, set_carry, stepping};
use crate::mos6502::cells::steps::{Carry, CarryIn, Cell, Operand, Source};
use crate::mos6502::select::instruction::Register::{A, X};
use crate::mos6502::select::instruction::{
    Addressing, ConditionCode, Operation, Register, RegisterSet,
};

/// Up to this many INX beat a sum that goes through A.
const LONGEST_STRIDE: u8 = 3;

impl Candidates<'_> {
    pub(super) fn sum(&mut self, path: Path, carry: Carry, subtracts: bool) {
        if subtracts && carry.input == CarryIn::Set && self.step.outputs.is_empty() {
            return self.compare(path, false);
        }
        let op = (
            if subtracts {
                Operation::Sbc
            } else {
                Operation::Adc
            },
            None,
        );
        match carry.output {
            Some(known) => self.accumulate(
                path,
                !subtracts,
                carry.input,
                &[op, (Operation::CarryIs(known), Some(Addressing::Implied))],
            ),
            None => self.accumulate(path, !subtracts, carry.input, &[op]),
        }
        if subtracts {
            self.add_complement(path, carry);
        }
        let Some(byte) = self.step.inputs[1].byte().filter(|_| !carry.is_used) else {
            return;
        };
        let addend = if subtracts { !byte } else { byte };
        let (down, times, skip) = match (carry.input, addend) {
            (CarryIn::Chained, 0 | 255) => (
                addend == 255,
                1,
                Some(Operation::Skip {
                    when: ConditionCode::Carry(addend == 255),
                    count: 1,
                }),
            ),
            (CarryIn::Chained, _) => return,
            (input, _) => {
                let stride = addend.wrapping_add(u8::from(input == CarryIn::Set)) as i8;
                (stride < 0, stride.unsigned_abs(), None)
            }
        };
        if !(1..=LONGEST_STRIDE).contains(&times) {
            return;
        }
        let code = |register: Option<Register>, mode: Addressing| -> Vec<(Operation, Addressing)> {
            let skip = skip.map(|skip| (skip, Addressing::Implied));
            skip.into_iter()
                .chain(std::iter::repeat_n(
                    (stepping(down, register), mode),
                    times.into(),
                ))
                .collect()
        };
        let first_new = self.found.len();
        for register in Register::INDEXES {
            self.change_in(path, register, &code(Some(register), Addressing::Implied));
        }
        self.change_in_memory(path, |mode| code(None, mode));
        if skip.is_some() {
            self.found[first_new..]
                .iter_mut()
                .for_each(|path| path.state.flags = None);
        }
    }

    /// Subtracts what is in a register without storing it first. The carry comes out the same.
    fn add_complement(&mut self, path: Path, carry: Carry) {
        let [minuend, subtrahend] = [0, 1].map(|input| self.step.inputs[input]);
        let is_unsaved = |&cell: &Cell| path.state.unsaved_holder(cell).is_some();
        let Some(cell) = subtrahend.cell().filter(is_unsaved) else {
            return;
        };
        let known = (carry.output).map(|known| (Operation::CarryIs(known), Addressing::Implied));
        self.set_up(
            path,
            A,
            Source::Cell(cell),
            minuend,
            |this, path, operand, locked| {
                let code: SmallVec<[_; 4]> = [(Operation::Eor, immediate(0xFF))]
                    .into_iter()
                    .chain(set_carry(carry.input))
                    .chain([(Operation::Adc, operand)])
                    .chain(known)
                    .collect();
                this.overwrite(path, A, locked, &code);
            },
        );
    }

    pub(super) fn rotate(&mut self, path: Path, carry: Carry, [shift, rotation]: [Operation; 2]) {
        let code = |mode: Addressing| match carry.input {
            CarryIn::Clear => vec![(shift, mode)],
            input => set_carry(input)
                .into_iter()
                .chain([(rotation, mode)])
                .collect(),
        };
        self.change_in(path, A, &code(Addressing::Implied));
        self.change_in_memory(path, code);
    }

    pub(super) fn count(&mut self, path: Path, down: bool) {
        let places = &self.step.inputs;
        if places[0].source().is_none() {
            let starts = match places[0] {
                Operand::Indexed(_, index) => self.trail.load(path, X, Source::Cell(index), FREE),
                _ => [path][..].into(),
            };
            let mode = |place: &Operand| match *place {
                Operand::Indexed(address, _) => Addressing::Indexed(address, X),
                Operand::Direct(address) => Addressing::Absolute(address),
                _ => Addressing::Implied,
            };
            let bytes: Vec<(Option<Register>, Addressing)> =
                places.iter().map(|place| (None, mode(place))).collect();
            return starts
                .into_iter()
                .for_each(|path| self.count_bytes(path, down, &bytes, FREE.with(X)));
        }
        // The low byte may count in X or Y. The others count in memory, or in the index register that has them.
        let cells = &self.step.outputs;
        for low_register in [None, Some(Register::X), Some(Register::Y)] {
            let starts = low_register.map_or([path][..].into(), |register| {
                self.trail
                    .load(path, register, Source::Cell(cells[0]), FREE)
            });
            for start in starts {
                let mut path = start;
                let bytes: Vec<(Option<Register>, Addressing)> = cells
                    .iter()
                    .enumerate()
                    .map(|(position, &cell)| {
                        let holder = path
                            .state
                            .holders(Source::Cell(cell))
                            .without(A)
                            .iter()
                            .next();
                        let register = if position == 0 { low_register } else { holder };
                        if register.is_none() {
                            self.trail.save(&mut path, cell);
                        }
                        (
                            register,
                            if register.is_some() {
                                Addressing::Implied
                            } else {
                                Addressing::Cell(cell)
                            },
                        )
                    })
                    .collect();
                self.count_bytes(
                    path,
                    down,
                    &bytes,
                    bytes.iter().filter_map(|byte| byte.0).collect(),
                );
            }
        }
    }

    fn count_bytes(
        &mut self,
        mut path: Path,
        down: bool,
        bytes: &[(Option<Register>, Addressing)],
        locked: RegisterSet,
    ) {
        let step =
            |(register, mode): (Option<Register>, Addressing)| (stepping(down, register), mode);
        let skip = |count: usize| {
            (
                Operation::Skip {
                    when: ConditionCode::Zero(false),
                    count: count as u8,
                },
                Addressing::Implied,
            )
        };
        let mut code = vec![step(bytes[0])];
        if let (true, &[low, high]) = (down, bytes) {
            let look = match low {
                (Some(register), _) => (Operation::Compare(register), immediate(0)),
                (None, mode) => {
                    path = self.trail.free(path, A, locked)[0];
                    path.state.clear(A);
                    (Operation::Load(A), mode)
                }
            };
            code.splice(0..0, [look, skip(1), step(high)]);
        } else {
            for (position, &byte) in bytes.iter().enumerate().skip(1) {
                code.extend([skip(2 * (bytes.len() - position) - 1), step(byte)]);
            }
        }
        code.into_iter()
            .for_each(|(operation, mode)| self.trail.emit(&mut path, operation, mode));
        self.expire(&mut path);
        for (&cell, register) in self
            .step
            .outputs
            .iter()
            .zip(bytes)
            .filter_map(|(cell, byte)| Some((cell, byte.0?)))
        {
            path.state.produce(register, Some(cell));
        }
        path.state.flags = None;
        self.found.push(path);
    }
}
