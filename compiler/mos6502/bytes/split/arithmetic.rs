//! Sums, shifts and changes of width, as chains of byte operations.

use super::{Bytes, Number, Splitter};
use crate::ir::{Binary, ByteOp, Op, Value, Width};

/// The cycles of shifting this many bytes by one bit: one is in A, the others in memory.
pub(super) fn pass_cost(bytes: usize) -> usize {
    2 + 5 * bytes.saturating_sub(1)
}

/// Single bytes. Those that leave a carry give it as their second result.
impl Splitter<'_> {
    fn with_carry(&mut self, op: Op, args: &[Value]) -> (Value, Value) {
        let result = self.emit(op, args);
        (result, self.emit(Op::Byte(ByteOp::CarryOut), &[result]))
    }

    fn nine_bits(&mut self, total: u16) -> (Value, Value) {
        (self.byte(total as u8), self.byte((total >> 8) as u8))
    }

    pub(super) fn add_bytes(&mut self, left: Value, right: Value, carry: Value) -> (Value, Value) {
        match (self.known(left), self.known(right), self.known(carry)) {
            (Some(left), Some(right), Some(carry)) => {
                self.nine_bits(u16::from(left) + u16::from(right) + u16::from(carry))
            }
            (Some(_), None, _) => self.add_bytes(right, left, carry),
            (_, Some(0), Some(0)) | (_, Some(255), Some(1)) => (left, carry),
            (Some(left), Some(right), _)
                if left.checked_add(right).is_some_and(|sum| sum < 255) =>
            {
                let args = [self.byte(left + right), self.byte(0), carry];
                (
                    self.emit(Op::Byte(ByteOp::AddWithCarry { fits: true }), &args),
                    self.byte(0),
                )
            }
            _ => self.with_carry(
                Op::Byte(ByteOp::AddWithCarry { fits: false }),
                &[left, right, carry],
            ),
        }
    }

    pub(super) fn subtract_bytes(
        &mut self,
        left: Value,
        right: Value,
        carry: Value,
    ) -> (Value, Value) {
        match (self.known(left), self.known(right), self.known(carry)) {
            (Some(left), Some(right), Some(carry)) => {
                self.nine_bits(u16::from(left) + u16::from(!right) + u16::from(carry))
            }
            (_, Some(0), Some(1)) | (_, Some(255), Some(0)) => (left, carry),
            (_, _, Some(1)) if left == right => (self.byte(0), carry),
            _ => self.with_carry(
                Op::Byte(ByteOp::SubWithCarry { fits: false }),
                &[left, right, carry],
            ),
        }
    }

    pub(super) fn rotate(&mut self, op: Op, byte: Value, carry: Value) -> (Value, Value) {
        let Some(known) = self.known(byte) else {
            return self.with_carry(op, &[byte, carry]);
        };
        let (moved, incoming, outgoing) = if op == Op::Byte(ByteOp::RotateLeft) {
            (known << 1, 0, known >> 7)
        } else {
            (known >> 1, 7, known & 1)
        };
        let result = match self.known(carry) {
            Some(carry) => self.byte(moved | carry << incoming),
            None => self.emit(op, &[byte, carry]),
        };
        (result, self.byte(outgoing))
    }

    pub(super) fn logic(&mut self, op: Binary, left: Value, right: Value) -> Value {
        match (op, self.known(left), self.known(right)) {
            (_, Some(left), Some(right)) => {
                self.byte(op.apply(Width::Byte, left.into(), right.into()) as u8)
            }
            (_, Some(_), None) => self.logic(op, right, left),
            (Binary::And, _, Some(255)) | (Binary::Or | Binary::Xor, _, Some(0)) => left,
            (Binary::And, _, Some(0)) | (Binary::Or, _, Some(255)) => right,
            _ => self.emit(Op::Binary(op), &[left, right]),
        }
    }

    /// The byte that would extend a number by its sign.
    pub(super) fn sign_of(&mut self, number: &Number) -> Value {
        let top = number.bytes[number.range.significant_bytes(true).min(number.bytes.len()) - 1];
        match number.range.signed() {
            (0.., _) => self.byte(0),
            (_, ..0) => self.byte(255),
            _ if self.function.op(top) == Op::ShiftRightSigned(7) => top,
            _ => self.emit(Op::ShiftRightSigned(7), &[top]),
        }
    }

    /// One step of a chain for each item, with the carry passed along.
    fn chain<T>(
        &mut self,
        items: impl Iterator<Item = T>,
        mut carry: Value,
        link: impl Fn(&mut Self, T, Value) -> (Value, Value),
    ) -> Bytes {
        items
            .map(|item| {
                let byte;
                (byte, carry) = link(self, item, carry);
                byte
            })
            .collect()
    }

    fn left_once(&mut self, bytes: &[Value]) -> Bytes {
        let clear = self.byte(0);
        self.chain(bytes.iter(), clear, |splitter, &byte, carry| {
            splitter.rotate(Op::Byte(ByteOp::RotateLeft), byte, carry)
        })
    }

    fn right_once(&mut self, bytes: &[Value], carry: Value) -> Bytes {
        let mut shifted = self.chain(bytes.iter().rev(), carry, |splitter, &byte, carry| {
            splitter.rotate(Op::Byte(ByteOp::RotateRight), byte, carry)
        });
        shifted.reverse();
        shifted
    }
}

/// Whole numbers.
impl Splitter<'_> {
    pub(super) fn add(&mut self, left: &Number, right: &Number) -> Number {
        let first_new = self.function.values.next_key();
        let (pairs, clear) = (left.bytes.iter().zip(&right.bytes), self.byte(0));
        let bytes = self.chain(pairs, clear, |splitter, (&left, &right), carry| {
            splitter.add_bytes(left, right, carry)
        });
        let largest = left.range.max() + right.range.max();
        self.note_fitting(&bytes, first_new, |position| {
            largest >> (8 * position + 8) == 0
        });
        self.number(bytes, left.range.binary(Binary::Add, right.range))
    }

    /// Whether one addend fits in the low bits that are clear in the other, as in `row * 8 + column`.
    pub(super) fn never_carries(&self, values: &[Value], numbers: &[Number]) -> bool {
        (0..2).any(|side| numbers[1 - side].range.max() >> self.low_zeros(values[side]) == 0)
    }

    fn low_zeros(&self, value: Value) -> u32 {
        let args = &self.wide.values[value].args;
        match self.wide.op(value) {
            Op::ShiftLeft(by) => by.into(),
            Op::Binary(Binary::Mul | Binary::And) => self
                .wide
                .as_constant(args[1])
                .map_or(0, u32::trailing_zeros),
            Op::ZeroExtend | Op::SignExtend | Op::Truncate => self.low_zeros(args[0]),
            _ => 0,
        }
    }

    pub(super) fn add_apart(&mut self, left: &Number, right: &Number) -> Bytes {
        let pairs = left.bytes.iter().zip(&right.bytes);
        pairs
            .map(|(&left, &right)| match self.known(right) {
                // An index register can count, but not OR.
                Some(1) => {
                    let clear = self.byte(0);
                    self.emit(
                        Op::Byte(ByteOp::AddWithCarry { fits: true }),
                        &[left, right, clear],
                    )
                }
                _ => self.logic(Binary::Or, left, right),
            })
            .collect()
    }

    pub(super) fn subtract(&mut self, left: &Number, right: &Number) -> Number {
        let first_new = self.function.values.next_key();
        let (pairs, set) = (left.bytes.iter().zip(&right.bytes), self.byte(1));
        let bytes = self.chain(pairs, set, |splitter, (&left, &right), carry| {
            splitter.subtract_bytes(left, right, carry)
        });
        let (least, largest) = left.range.unsigned();
        self.note_fitting(&bytes, first_new, |position| {
            least >= right.range.max() && largest >> (8 * position + 8) == 0
        });
        self.number(bytes, left.range.binary(Binary::Sub, right.range))
    }

    /// Marks the links of a new chain after which the carry is known, so that the next chain need not set it.
    fn note_fitting(&mut self, bytes: &[Value], first_new: Value, fits_at: impl Fn(usize) -> bool) {
        for (position, &byte) in bytes
            .iter()
            .enumerate()
            .filter(|(_, byte)| **byte >= first_new)
        {
            if let Op::Byte(ByteOp::AddWithCarry { fits } | ByteOp::SubWithCarry { fits }) =
                &mut self.function.values[byte].op
            {
                *fits |= fits_at(position);
            }
        }
    }

    pub(super) fn resize(&mut self, number: &Number, width: Width, signed: bool) -> Number {
        let mut bytes = number.bytes.clone();
        if width <= number.range.width {
            bytes.truncate(width.bytes());
            return Number {
                bytes,
                range: number.range.unary(Op::Truncate, width),
            };
        }
        let (fill, op) = if signed {
            (self.sign_of(number), Op::SignExtend)
        } else {
            (self.byte(0), Op::ZeroExtend)
        };
        bytes.resize(width.bytes(), fill);
        Number {
            bytes,
            range: number.range.unary(op, width),
        }
    }

    pub(super) fn shift_left(&mut self, number: &Number, by: u8) -> Number {
        let (width, zero) = (number.range.width, self.byte(0));
        let range_after = |by: u8| number.range.unary(Op::ShiftLeft(by), width);
        let (whole, bits) = (usize::from(by / 8), by % 8);
        let mut bytes: Bytes = std::iter::repeat_n(zero, whole)
            .chain(number.bytes.iter().copied())
            .take(width.bytes())
            .collect();
        let active = bytes.iter().filter(|&&byte| byte != zero).count();
        let in_result = range_after(by)
            .significant_bytes(false)
            .saturating_sub(whole);
        if usize::from(8 - bits) * pass_cost(active + 1) + 4
            < usize::from(bits) * pass_cost(in_result)
        {
            // A whole byte too far, and back.
            bytes.insert(0, zero);
            for _ in bits..8 {
                bytes = self.right_once(&bytes, zero);
            }
            bytes.truncate(width.bytes());
        } else {
            for done in 1..=bits {
                let shifted = self.left_once(&bytes);
                bytes = self.number(shifted, range_after(by - bits + done)).bytes;
            }
        }
        self.number(bytes, range_after(by))
    }

    pub(super) fn shift_right(&mut self, number: &Number, by: u8, signed: bool) -> Number {
        let (width, zero) = (number.range.width, self.byte(0));
        let signed = signed && !number.range.is_non_negative();
        let op = if signed {
            Op::ShiftRightSigned
        } else {
            Op::ShiftRightUnsigned
        };
        let range_after = |by: u8| number.range.unary(op(by), width);
        let fill = if signed { self.sign_of(number) } else { zero };
        let (whole, bits) = (usize::from(by / 8), by % 8);
        let significant = number.range.significant_bytes(signed).min(width.bytes());
        let mut bytes: Bytes = number.bytes[whole.min(significant)..significant].into();
        if bytes.is_empty() || signed && bits == 7 && bytes.len() == 1 {
            bytes.clear();
        } else if usize::from(8 - bits) * pass_cost(bytes.len() + 1) + 4
            < usize::from(bits) * pass_cost(bytes.len())
        {
            bytes.push(fill);
            for _ in bits..8 {
                bytes = self.left_once(&bytes);
            }
            bytes.remove(0);
        } else if signed && bits >= 3 {
            // It is quicker to shift zeros in, and to spread the sign afterwards from where it has got to.
            for _ in 0..bits {
                bytes = self.right_once(&bytes, zero);
            }
            let (top, sign, set) = (bytes.len() - 1, self.byte(0x80 >> bits), self.byte(1));
            let flipped = self.logic(Binary::Xor, bytes[top], sign);
            bytes[top] = self.subtract_bytes(flipped, sign, set).0;
        } else {
            for done in 1..=bits {
                let (half, set) = (self.byte(0x80), self.byte(1));
                let carry = if signed {
                    self.subtract_bytes(bytes[bytes.len() - 1], half, set).1
                } else {
                    zero
                };
                let shifted = self.right_once(&bytes, carry);
                bytes = self.number(shifted, range_after(by - bits + done)).bytes;
            }
        }
        bytes.resize(width.bytes(), fill);
        self.number(bytes, range_after(by))
    }
}
