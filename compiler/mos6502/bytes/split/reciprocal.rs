//! Hot unsigned division by a small constant, as a product with its reciprocal.

use smallvec::smallvec;

use super::{Bytes, Number, Splitter};
use crate::ir::{Binary, ByteOp, Op, Value, Width};
use crate::opt::analysis::Interval;

/// A word takes two tables with an entry for each remainder, and the sum of two must fit in a byte.
pub(super) const LARGEST_WORD_DIVISOR: u8 = 128;

impl Splitter<'_> {
    /// The bytes of the quotient, and then the remainder. What is not read is dropped later.
    pub(super) fn divide_in_line(
        &mut self,
        dividend: &[Value],
        divisor: &[Value],
    ) -> Option<Bytes> {
        let &[divisor] = divisor else { return None };
        let by = self.known(divisor).filter(|&by| by > 1 && self.is_hot())?;
        match *dividend {
            [byte] => {
                let quotient = self.byte_quotient(byte, by);
                Some(smallvec![quotient, self.rest(byte, quotient, by)])
            }
            [low, high] if by <= LARGEST_WORD_DIVISOR => Some(self.divide_word(low, high, by)),
            _ => None,
        }
    }

    fn divide_word(&mut self, low: Value, high: Value, by: u8) -> Bytes {
        let upper = self.byte_quotient(high, by);
        let pages = self.rest(high, upper, by);
        let [whole, part] = [u16::div_euclid, u16::rem_euclid].map(|split| {
            let table = (0..u16::from(by)).map(|pages| split(pages << 8, by.into()) as u8);
            self.look_up(table.collect(), pages)
        });
        let (clear, set) = (self.byte(0), self.byte(1));
        let (rest, carry) = if by.is_multiple_of(2) {
            let (sum, ninth_bit) = self.add_bytes(low, part, clear);
            let half = self.rotate(Op::Byte(ByteOp::RotateRight), sum, ninth_bit).0;
            (self.byte_quotient(half, by / 2), clear)
        } else {
            let quotient = self.byte_quotient(low, by);
            let (left, divisor) = (self.rest(low, quotient, by), self.byte(by));
            let sum = self.add_bytes(left, part, clear).0;
            (quotient, self.subtract_bytes(sum, divisor, set).1)
        };
        let lower = self.add_bytes(rest, whole, carry).0;
        smallvec![lower, upper, self.rest(low, lower, by)]
    }

    /// Adds the dividend for each set bit of the reciprocal, lowest first, and halves for each bit.
    fn byte_quotient(&mut self, dividend: Value, by: u8) -> Value {
        let plan = Plan::quickest(by);
        let (mut total, clear) = (self.byte(0), self.byte(0));
        let halve = |splitter: &mut Self, (byte, carry)| {
            splitter.rotate(Op::Byte(ByteOp::RotateRight), byte, carry)
        };
        let dividend = (0..plan.halvings).fold(dividend, |byte, _| halve(self, (byte, clear)).0);
        let mut dropped = clear;
        for bit in 0..plan.bits {
            let carry = if plan.rounds { dropped } else { clear };
            let sum = match plan.factor >> bit & 1 {
                1 => self.add_bytes(total, dividend, carry),
                _ => (total, clear),
            };
            (total, dropped) = halve(self, sum);
        }
        if plan.bits == 0 { dividend } else { total }
    }

    /// The low byte of `dividend - quotient * by`.
    fn rest(&mut self, dividend: Value, quotient: Value, by: u8) -> Value {
        let range = Interval::full(Width::Byte);
        let (factor, set) = (self.constant(Width::Byte, by.into()), self.byte(1));
        let quotient = Number {
            bytes: smallvec![quotient],
            range,
        };
        let product = self.multiply(&quotient, &factor, range.binary(Binary::Mul, factor.range));
        self.subtract_bytes(dividend, product[0], set).0
    }
}

/// A byte is halved some times, and multiplied by `factor` over two to the power of `bits`.
#[derive(Clone, Copy)]
struct Plan {
    halvings: u32,
    factor: u32,
    bits: u32,
    /// Whether each sum takes in the bit that was last shifted out, which saves clearing the carry.
    rounds: bool,
}

impl Plan {
    /// One that does not round is always exact with 16 bits.
    fn quickest(by: u8) -> Self {
        let plans = (0..=by.trailing_zeros()).flat_map(|halvings| {
            let near = move |bits: u32| {
                let below = (1 << bits) / u32::from(by >> halvings);
                [
                    (below, true),
                    (below + 1, true),
                    (below, false),
                    (below + 1, false),
                ]
                .map(|(factor, rounds)| Self {
                    halvings,
                    factor,
                    bits,
                    rounds,
                })
            };
            (0..=16).flat_map(near)
        });
        let mut plans = Vec::from_iter(plans);
        plans.sort_by_key(Self::cycles);
        let is_exact = |plan: &Self| (0..256).all(|byte| plan.apply(byte) == byte / u32::from(by));
        plans.into_iter().find(is_exact).expect("a plan is exact")
    }

    fn cycles(&self) -> u32 {
        let sums = self.factor.count_ones().saturating_sub(1);
        2 * self.bits
            + 2 * self.halvings
            + 3 * self.halvings.min(1)
            + sums * if self.rounds { 3 } else { 5 }
    }

    fn apply(&self, byte: u32) -> u32 {
        let byte = byte >> self.halvings;
        let step = |sum: u32, bit: u32| match self.factor >> bit & 1 {
            1 => (sum >> 1) + byte + (sum & u32::from(self.rounds)),
            _ => sum >> 1,
        };
        if self.bits == 0 {
            byte
        } else {
            (0..self.bits).fold(0, step) >> 1
        }
    }
}
