//! The identities that `fold` applies. Each rule gives a value that replaces the instruction.

use super::fold::Folder;
use crate::ir::{Access, Binary, Block, Condition, Datum, ExitKind, Op, Symbol, Value, Width};

impl Folder<'_> {
    pub(super) fn simplify(&mut self, op: Op, args: &[Value], width: Width) -> Option<Value> {
        if let &[arg] = args
            && let Some(constant) = self.function.as_constant(arg)
            && let Some(result) = op.apply_unary(self.function.width(arg), width, constant)
        {
            return Some(self.function.constant(width, result));
        }
        match op {
            Op::Binary(op) => self.simplify_binary(op, args[0], args[1], width),
            Op::ShiftLeft(0) | Op::ShiftRightSigned(0) | Op::ShiftRightUnsigned(0) => Some(args[0]),
            Op::ShiftLeft(_) | Op::ShiftRightSigned(_) | Op::ShiftRightUnsigned(_) => {
                self.join_shifts(op, args[0], width)
            }
            Op::ZeroExtend | Op::SignExtend => match self.function.op(args[0]) {
                inner if inner == op || inner == Op::ZeroExtend => {
                    Some(self.emit(inner, &[self.function.arg(args[0], 0)], width))
                }
                _ => None,
            },
            Op::Truncate => self.simplify_truncation(args[0], width),
            Op::Load(access) => self.read_constant(access, args[0], width),
            _ => None,
        }
    }

    fn binary(&mut self, op: Binary, left: Value, right: Value) -> Value {
        self.emit(Op::Binary(op), &[left, right], self.function.width(left))
    }

    fn with_constant(&mut self, op: Binary, left: Value, right: u32) -> Value {
        let right = self.function.constant(self.function.width(left), right);
        self.binary(op, left, right)
    }

    /// The parts of `value`, if it is `op` with a constant.
    fn split_constant(&self, op: Binary, value: Value) -> Option<(Value, u32)> {
        if self.function.op(value) != Op::Binary(op) {
            return None;
        }
        Some((
            self.function.arg(value, 0),
            self.function.as_constant(self.function.arg(value, 1))?,
        ))
    }

    fn is_used_once(&self, value: Value) -> bool {
        self.uses[value] <= 1
    }

    fn simplify_binary(
        &mut self,
        op: Binary,
        left: Value,
        right: Value,
        width: Width,
    ) -> Option<Value> {
        if let Some(constant) = self.function.as_constant(right) {
            return self.simplify_with_constant(op, left, constant, width);
        }
        let negated = |value: Value| {
            let is_negation = self.function.op(value) == Op::Binary(Binary::Sub)
                && self.function.as_constant(self.function.arg(value, 0)) == Some(0);
            is_negation.then(|| self.function.arg(value, 1))
        };
        match (op, negated(right)) {
            (Binary::Sub | Binary::Xor, _) if left == right => {
                Some(self.function.constant(width, 0))
            }
            (Binary::And | Binary::Or, _) if left == right => Some(left),
            (Binary::Add, _) if left == right => Some(self.emit(Op::ShiftLeft(1), &[left], width)),
            (Binary::Add, Some(right)) => Some(self.binary(Binary::Sub, left, right)),
            (Binary::Sub, Some(right)) => Some(self.binary(Binary::Add, left, right)),
            (Binary::Add | Binary::Sub, _) => self.move_constant_out(op, left, right),
            _ => None,
        }
    }

    /// Moves the constants of a sum to its end, where they meet.
    fn move_constant_out(&mut self, op: Binary, left: Value, right: Value) -> Option<Value> {
        let split = |value: Value| {
            self.split_constant(Binary::Add, value)
                .filter(|_| self.is_used_once(value))
        };
        let width = self.function.width(left);
        let (sum, constant) = match (self.function.as_constant(left), split(left), split(right)) {
            (Some(left), _, Some((right, constant))) => {
                let left = self
                    .function
                    .constant(width, op.apply(width, left, constant));
                return Some(self.binary(op, left, right));
            }
            (_, Some((left, first)), Some((right, second))) => {
                (self.binary(op, left, right), op.apply(width, first, second))
            }
            _ => return None,
        };
        Some(self.with_constant(Binary::Add, sum, constant))
    }

    fn simplify_with_constant(
        &mut self,
        op: Binary,
        left: Value,
        right: u32,
        width: Width,
    ) -> Option<Value> {
        use Binary::{Add, And, DivSigned, DivUnsigned, Mul, Or, RemUnsigned, Sub, Xor};
        let (ones, power) = (width.mask(), right.trailing_zeros() as u8);
        Some(match (op, self.function.op(left)) {
            (_, Op::Constant(left)) => self.function.constant(width, op.apply(width, left, right)),
            (Add, Op::Address(address)) => {
                let moved = Op::Address(address.plus(right as i32));
                self.function.make(moved, &[], width, Default::default())
            }
            (Add | Sub | Or | Xor | RemUnsigned, _) if right == 0 => left,
            (Mul | DivSigned | DivUnsigned, _) if right == 1 => left,
            (And, _) if right == ones => left,
            (Mul | And, _) if right == 0 => self.function.constant(width, 0),
            (Or, _) if right == ones => self.function.constant(width, ones),
            (Sub, _) => self.with_constant(Add, left, right.wrapping_neg()),
            (Mul | DivSigned, _) if right == ones => {
                let zero = self.function.constant(width, 0);
                self.binary(Sub, zero, left)
            }
            (Mul, _) if right.is_power_of_two() => self.emit(Op::ShiftLeft(power), &[left], width),
            (DivUnsigned, _) if right.is_power_of_two() => {
                self.emit(Op::ShiftRightUnsigned(power), &[left], width)
            }
            (RemUnsigned, _) if right.is_power_of_two() => self.with_constant(And, left, right - 1),
            (Add, Op::Binary(Sub)) if self.is_used_once(left) => {
                let minuend = self.function.as_constant(self.function.arg(left, 0))?;
                let minuend = self.function.constant(width, minuend.wrapping_add(right));
                self.binary(Sub, minuend, self.function.arg(left, 1))
            }
            (Add | Mul | And | Or | Xor, _) if self.is_used_once(left) => {
                let (inner, first) = self.split_constant(op, left)?;
                self.with_constant(op, inner, op.apply(width, first, right))
            }
            _ => return None,
        })
    }

    fn join_shifts(&mut self, op: Op, shifted: Value, width: Width) -> Option<Value> {
        // A shift that stays for its other users is passed over if the total is nearer to whole bytes.
        let passes = |by: u8| (by % 8).min(8 - by % 8);
        let is_shorter = match (op, self.function.op(shifted)) {
            (Op::ShiftRightUnsigned(outer), Op::ShiftRightUnsigned(inner))
            | (Op::ShiftRightSigned(outer), Op::ShiftRightSigned(inner)) => {
                passes(outer + inner) < passes(outer)
            }
            _ => false,
        };
        let (kind, total): (fn(u8) -> Op, u8) = match (op, self.function.op(shifted)) {
            _ if !self.is_used_once(shifted) && !is_shorter => return None,
            (Op::ShiftLeft(outer), Op::ShiftLeft(inner)) => (Op::ShiftLeft, outer + inner),
            (Op::ShiftRightUnsigned(outer), Op::ShiftRightUnsigned(inner)) => {
                (Op::ShiftRightUnsigned, outer + inner)
            }
            (Op::ShiftRightSigned(outer), Op::ShiftRightSigned(inner)) => (
                Op::ShiftRightSigned,
                (outer + inner).min(width.bits() as u8 - 1),
            ),
            (Op::ShiftLeft(outer), Op::ShiftRightUnsigned(inner) | Op::ShiftRightSigned(inner))
                if outer == inner =>
            {
                return Some(self.with_constant(
                    Binary::And,
                    self.function.arg(shifted, 0),
                    u32::MAX << outer,
                ));
            }
            _ => return None,
        };
        Some(if u32::from(total) < width.bits() {
            self.emit(kind(total), &[self.function.arg(shifted, 0)], width)
        } else {
            self.function.constant(width, 0)
        })
    }

    /// The low bits of a sum, a product or a bitwise result depend on the operands' low bits alone.
    fn simplify_truncation(&mut self, wide: Value, width: Width) -> Option<Value> {
        let op = self.function.op(wide);
        let first = *self.function.values[wide].args.first()?;
        let narrow = |folder: &mut Self, value: Value| folder.emit(Op::Truncate, &[value], width);
        Some(match op {
            Op::ZeroExtend | Op::SignExtend | Op::Truncate => {
                match self.function.width(first).cmp(&width) {
                    std::cmp::Ordering::Less => self.emit(op, &[first], width),
                    std::cmp::Ordering::Equal => first,
                    std::cmp::Ordering::Greater => narrow(self, first),
                }
            }
            _ if !self.is_used_once(wide) => return None,
            Op::Binary(op) if op.commutes() || op == Binary::Sub => {
                let (left, right) = (
                    narrow(self, first),
                    narrow(self, self.function.arg(wide, 1)),
                );
                self.binary(op, left, right)
            }
            Op::ShiftLeft(by) if u32::from(by) < width.bits() => {
                let low = narrow(self, first);
                self.emit(op, &[low], width)
            }
            _ => return None,
        })
    }

    fn read_constant(&mut self, access: Access, index: Value, width: Width) -> Option<Value> {
        let data = &self.objects[access.object];
        let element = self.function.as_constant(index)?;
        if !self.effects.is_read_only(access.object) || element >= data.count {
            return None;
        }
        let first = element as usize * usize::from(data.stride) + usize::from(access.field);
        let bytes: Vec<Datum> = (first..first + width.bytes())
            .map(|at| data.datum(at))
            .collect();
        let op = match bytes[..] {
            [Datum::Low(low), Datum::High(high)] if low == high => Op::Address(low),
            _ => Op::Constant(
                bytes
                    .iter()
                    .rev()
                    .try_fold(0, |number, datum| match datum {
                        Datum::Byte(byte) => Some(number << 8 | u32::from(*byte)),
                        _ => None,
                    })?,
            ),
        };
        Some(self.function.make(op, &[], width, Default::default()))
    }

    pub(super) fn simplify_exit(&mut self, block: Block) {
        while self.function.blocks[block].exit.kind == ExitKind::Branch(Condition::Equal) {
            let args = &self.function.blocks[block].exit.args;
            let Some(simpler) = self.simplify_equality(args[0], args[1]) else {
                return;
            };
            self.function.blocks[block].exit.args = simpler.into();
        }
    }

    fn simplify_equality(&mut self, left: Value, right: Value) -> Option<[Value; 2]> {
        let (op, width) = (self.function.op(left), self.function.width(left));
        let Some(constant) = self.function.as_constant(right) else {
            if let (Op::Address(first), Op::Address(second)) = (op, self.function.op(right))
                && first.symbol == second.symbol
                && first.symbol != Symbol::Absolute
            {
                return Some(
                    [first, second]
                        .map(|address| self.function.constant(width, address.offset as u32)),
                );
            }
            if self.is_used_once(left)
                && self.is_used_once(right)
                && let Some((first, mask)) = self.split_constant(Binary::And, left)
                && let Some((second, other_mask)) = self.split_constant(Binary::And, right)
                && mask == other_mask
            {
                let differing = self.binary(Binary::Xor, first, second);
                let masked = self.with_constant(Binary::And, differing, mask);
                return Some([masked, self.function.constant(width, 0)]);
            }
            return self.function.as_constant(left).map(|_| [right, left]);
        };
        let inner = *self.function.values[left].args.first()?;
        let inner_width = self.function.width(inner);
        let wanted = match op {
            Op::ZeroExtend | Op::SignExtend => {
                let narrow = constant & inner_width.mask();
                (op.apply_unary(inner_width, width, narrow) == Some(constant)).then_some(narrow)?
            }
            _ if !self.is_used_once(left) => return None,
            Op::Binary(Binary::Sub | Binary::Xor) if constant == 0 => {
                return Some([inner, self.function.arg(left, 1)]);
            }
            Op::Binary(Binary::Xor) => constant ^ self.split_constant(Binary::Xor, left)?.1,
            Op::Binary(Binary::Add) => {
                constant.wrapping_sub(self.split_constant(Binary::Add, left)?.1)
            }
            _ => return None,
        };
        Some([inner, self.function.constant(inner_width, wanted)])
    }
}
