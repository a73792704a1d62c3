//! Quotients and remainders, by the narrowest routine that will do.

use super::reciprocal::LARGEST_WORD_DIVISOR;
use super::{Bytes, Number, Splitter};
use crate::abi::{Routine, routine, symbol};
use crate::ir::{Binary, Condition, Value, Width};
use crate::opt::analysis::Interval;

/// The longest table of quotients that hot code gets.
const LONGEST_TABLE: i64 = 128;

impl Splitter<'_> {
    pub(super) fn divide(
        &mut self,
        op: Binary,
        dividend: &Number,
        divisor: &Number,
        range: Interval,
    ) -> Bytes {
        let width = range.width;
        if op == Binary::RemUnsigned && dividend.range.max() < 2 * divisor.range.unsigned().0 {
            return self.subtract_once(dividend, divisor);
        }
        if let Some(by) = divisor.range.as_constant() {
            let entries = dividend.range.max() + 1;
            if by > 0 && entries <= LONGEST_TABLE && op != Binary::DivSigned && self.is_hot() {
                let table = (0..entries as u32)
                    .map(|entry| op.apply(width, entry, by) as u8)
                    .collect();
                let mut bytes = self.constant(width, 0).bytes;
                bytes[0] = self.look_up(table, dividend.bytes[0]);
                return bytes;
            }
            if op == Binary::DivSigned
                && by.is_power_of_two()
                && width.signed(by) > 0
                && self.is_hot()
            {
                return self.halve_toward_zero(dividend, by);
            }
        }
        if op == Binary::DivSigned {
            self.divide_signed(dividend, divisor, range)
        } else {
            self.divide_unsigned(dividend, divisor, op == Binary::RemUnsigned)
        }
    }

    /// The remainder of what is less than twice the divisor, as when an index goes round a ring.
    fn subtract_once(&mut self, dividend: &Number, divisor: &Number) -> Bytes {
        let below = Condition::LessUnsigned;
        let large = self.narrowed(dividend, below, divisor, false);
        self.change_if(
            &dividend.bytes,
            |splitter, [yes, no]| splitter.branch(below, dividend, divisor, [no, yes]),
            |splitter| splitter.subtract(&large, divisor).bytes,
        )
    }

    /// Divides the magnitude, which needs no routine, and gives the quotient the dividend's sign.
    fn divide_by_magnitude(&mut self, dividend: &Number, divisor: &Number) -> Bytes {
        let (width, (least, most)) = (dividend.range.width, dividend.range.signed());
        let (zero, sign) = (self.constant(width, 0), dividend.bytes[1]);
        let with_sign = |splitter: &mut Self, bytes: Bytes| {
            let number = Number {
                bytes,
                range: Interval::full(width),
            };
            splitter.change_if(
                &number.bytes,
                |splitter, targets| splitter.branch_negative(sign, targets),
                |splitter| splitter.subtract(&zero, &number).bytes,
            )
        };
        let magnitude = with_sign(self, dividend.bytes.clone());
        let magnitude = self.number(magnitude, Interval::new(width, 0, most.max(-least)));
        let quotient = self.divide_unsigned(&magnitude, divisor, false);
        with_sign(self, quotient)
    }

    /// A shift rounds down, so a negative dividend first gets `by - 1` added.
    fn halve_toward_zero(&mut self, dividend: &Number, by: u32) -> Bytes {
        let (width, sign) = (dividend.range.width, self.sign_of(dividend));
        let masks = self.constant(width, by - 1).bytes;
        let bytes = masks
            .into_iter()
            .map(|mask| self.logic(Binary::And, sign, mask))
            .collect();
        let biased = self.add(
            dividend,
            &Number {
                bytes,
                range: Interval::new(width, 0, i64::from(by) - 1),
            },
        );
        self.shift_right(&biased, by.trailing_zeros() as u8, true)
            .bytes
    }

    fn divide_unsigned(&mut self, dividend: &Number, divisor: &Number, remainder: bool) -> Bytes {
        let width = dividend.range.width;
        let size = |number: &Number| number.range.significant_bytes(false).min(width.bytes());
        // Division by zero sets every bit of the quotient, so it needs the full width.
        let may_be_zero = divisor.range.contains(0);
        let longest = if may_be_zero && !remainder {
            width.bytes()
        } else {
            size(dividend).max(size(divisor))
        };
        let (routine, long, short) = match longest {
            1 => (routine::DIVIDE_8, 1, 1),
            2 if size(divisor) == 1 && !may_be_zero => (routine::DIVIDE_16_BY_8, 2, 1),
            2 => (routine::DIVIDE_16, 2, 2),
            _ => (routine::DIVIDE_32, 4, 4),
        };
        let results = self.call_once(routine, &dividend.bytes[..long], &divisor.bytes[..short]);
        let mut bytes: Bytes = if remainder {
            results[long..].into()
        } else {
            results[..long].into()
        };
        bytes.resize(width.bytes(), self.byte(0));
        bytes
    }

    fn divide_signed(&mut self, dividend: &Number, divisor: &Number, range: Interval) -> Bytes {
        let all = [dividend.range, divisor.range, range];
        let (routine, width) = match all.iter().all(|range| range.significant_bytes(true) <= 2) {
            true => (routine::DIVIDE_16_SIGNED, Width::Word),
            false => (routine::DIVIDE_32_SIGNED, Width::Long),
        };
        let (dividend, divisor) = (
            self.resize(dividend, width, true),
            self.resize(divisor, width, true),
        );
        let is_small = |by: u32| (2..=LARGEST_WORD_DIVISOR.into()).contains(&by);
        let bytes = if width == Width::Word
            && divisor.range.as_constant().is_some_and(is_small)
            && self.is_very_hot()
        {
            self.divide_by_magnitude(&dividend, &divisor)
        } else {
            self.call_once(routine, &dividend.bytes, &divisor.bytes)
        };
        self.resize(
            &Number {
                bytes,
                range: Interval::full(width),
            },
            range.width,
            true,
        )
        .bytes
    }

    /// One call serves both a quotient and a remainder.
    fn call_once(&mut self, routine: Routine<2>, dividend: &[Value], divisor: &[Value]) -> Bytes {
        let key = (
            routine.id(),
            dividend.iter().chain(divisor).copied().collect::<Bytes>(),
        );
        match self.divisions.get(&key) {
            Some((block, results)) if *block == self.origin => results.clone(),
            _ => {
                let results = self.divide_in_line(dividend, divisor).unwrap_or_else(|| {
                    self.want_if_hot(symbol::FAST_DIVISION);
                    self.call(key.0, &key.1)
                });
                self.divisions.insert(key, (self.origin, results.clone()));
                results
            }
        }
    }
}
