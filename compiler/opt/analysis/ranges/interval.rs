//! Intervals on the circle of wrapping integers, so that one serves signed and unsigned readings.

use crate::ir::{Binary, Condition, Op, Width};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interval {
    /// From 0 up to the width's largest value.
    low: i64,
    /// At least `low`; past the largest value it continues from 0.
    high: i64,
    pub width: Width,
}

fn modulus(width: Width) -> i64 {
    1 << width.bits()
}

impl Interval {
    /// The numbers from `low` to `high`, wrapped to the width.
    pub fn new(width: Width, low: i64, high: i64) -> Self {
        match high.checked_sub(low) {
            Some(span) if span < modulus(width) - 1 => {
                let low = low & (modulus(width) - 1);
                Self {
                    low,
                    high: low + span,
                    width,
                }
            }
            _ => Self::full(width),
        }
    }

    pub fn full(width: Width) -> Self {
        Self {
            low: 0,
            high: modulus(width) - 1,
            width,
        }
    }

    pub fn exactly(width: Width, value: u32) -> Self {
        Self::new(width, value.into(), value.into())
    }

    pub fn is_full(self) -> bool {
        self == Self::full(self.width)
    }

    /// One less than the number of values.
    pub fn span(self) -> i64 {
        self.high - self.low
    }

    pub fn as_constant(self) -> Option<u32> {
        (self.span() == 0).then_some(self.low as u32)
    }

    pub fn as_op(self) -> Op {
        Op::Within {
            low: self.low as u32,
            high: self.high as u32 & self.width.mask(),
        }
    }

    pub fn contains(self, value: u32) -> bool {
        (i64::from(value) - self.low) & (modulus(self.width) - 1) <= self.span()
    }

    pub fn unsigned(self) -> (i64, i64) {
        let all = modulus(self.width);
        if self.high < all {
            (self.low, self.high)
        } else {
            (0, all - 1)
        }
    }

    pub fn signed(self) -> (i64, i64) {
        let half = modulus(self.width) / 2;
        let shift = if self.low >= half { 2 * half } else { 0 };
        if self.high - shift < half {
            (self.low - shift, self.high - shift)
        } else {
            (-half, half - 1)
        }
    }

    pub fn bounds(self, signed: bool) -> (i64, i64) {
        if signed {
            self.signed()
        } else {
            self.unsigned()
        }
    }

    pub fn max(self) -> i64 {
        self.unsigned().1
    }

    pub fn is_non_negative(self) -> bool {
        self.signed().0 >= 0
    }

    /// The fewest low bytes from which extension gives back every value.
    pub fn significant_bytes(self, signed: bool) -> usize {
        let (low, high) = self.bounds(signed);
        let largest = if signed {
            high.max(-1 - low) * 2 + 1
        } else {
            high
        };
        (1..4)
            .find(|bytes| largest >> (8 * bytes) == 0)
            .unwrap_or(4)
    }

    /// The byte at this position, if it is the same in every value.
    pub fn known_byte(self, position: usize) -> Option<u8> {
        let shift = 8 * position;
        (self.low >> shift == self.high >> shift).then_some((self.low >> shift) as u8)
    }

    fn tighter(self, other: Self) -> Self {
        if other.span() < self.span() {
            other
        } else {
            self
        }
    }

    fn turns(self) -> impl Iterator<Item = (i64, i64)> {
        let all = modulus(self.width);
        [0, -all, all]
            .into_iter()
            .map(move |turn| (self.low + turn, self.high + turn))
    }

    pub fn union(self, other: Self) -> Self {
        let hulls = other
            .turns()
            .map(|(low, high)| Self::new(self.width, low.min(self.low), high.max(self.high)));
        hulls.fold(Self::full(self.width), Self::tighter)
    }

    pub fn intersection(self, other: Self) -> Option<Self> {
        let pieces = other
            .turns()
            .map(|(low, high)| (low.max(self.low), high.min(self.high)));
        let pieces = pieces.filter(|(low, high)| low <= high);
        pieces
            .map(|(low, high)| Self::new(self.width, low, high))
            .reduce(Self::union)
    }

    /// The intersection, unless that could only trade this range for one no smaller.
    pub fn narrowed(self, other: Self) -> Option<Self> {
        self.intersection(other).map(|both| self.tighter(both))
    }

    /// Whether adding 1 may wrap.
    pub fn reaches_top(self, signed: bool) -> bool {
        self.bounds(signed).1 == Self::full(self.width).bounds(signed).1
    }

    /// Moves each end that has grown since `old` on to the next of `stops`.
    pub fn widen(self, old: Self, stops: &[i64]) -> Self {
        let mask = modulus(self.width) - 1;
        let nearest = |distance: &dyn Fn(i64) -> i64| {
            stops
                .iter()
                .map(|&stop| distance(stop) & mask)
                .min()
                .unwrap_or(mask)
        };
        let down = if self.low == old.low {
            0
        } else {
            nearest(&|stop| self.low - stop)
        };
        let up = if self.high & mask == old.high & mask {
            0
        } else {
            nearest(&|stop| stop - self.high)
        };
        Self::new(self.width, self.low - down, self.high + up)
    }

    /// What is left of this range when comparing it with `other` gives `holds`.
    pub fn assuming(
        self,
        condition: Condition,
        is_left: bool,
        other: Self,
        holds: bool,
    ) -> Option<Self> {
        let width = self.width;
        let allowed = if condition != Condition::Equal {
            let signed = condition == Condition::LessSigned;
            let ((least, most), (low, high)) =
                (Self::full(width).bounds(signed), other.bounds(signed));
            let strictly = i64::from(holds);
            let (low, high) = if is_left == holds {
                (least, high - strictly)
            } else {
                (low + strictly, most)
            };
            if low > high {
                return None;
            }
            Self::new(width, low, high)
        } else if holds {
            other
        } else if other.span() == 0 && !self.is_full() || other.span() == 0 && other.low == 0 {
            Self::new(width, other.low + 1, other.low + modulus(width) - 1)
        } else {
            self
        };
        let narrowed = self.intersection(allowed)?;
        // A hole in the middle would only trade the known ends for others.
        Some(
            if condition == Condition::Equal && !holds && narrowed.span() + 1 < self.span() {
                self
            } else {
                self.tighter(narrowed)
            },
        )
    }

    pub fn unary(self, op: Op, width: Width) -> Self {
        let ends = |(low, high): (i64, i64), change: &dyn Fn(i64) -> i64| {
            Self::new(width, change(low), change(high))
        };
        match op {
            Op::ZeroExtend => ends(self.unsigned(), &|end| end),
            Op::SignExtend => ends(self.signed(), &|end| end),
            Op::Truncate => Self::new(width, self.low, self.high),
            Op::ShiftLeft(by) => self.binary(Binary::Mul, Self::exactly(width, 1 << by)),
            Op::ShiftRightUnsigned(by) => ends(self.unsigned(), &|end| end >> by),
            Op::ShiftRightSigned(by) => ends(self.signed(), &|end| end >> by),
            Op::Within { low, high } => Self::new(
                width,
                low.into(),
                i64::from(low) + i64::from(high.wrapping_sub(low) & width.mask()),
            ),
            _ => Self::full(width),
        }
    }

    pub fn binary(self, op: Binary, other: Self) -> Self {
        let width = self.width;
        if let (Some(left), Some(right)) = (self.as_constant(), other.as_constant()) {
            return Self::exactly(width, op.apply(width, left, right));
        }
        let ((least, most), (other_least, other_most)) = (self.unsigned(), other.unsigned());
        let all_bits = |most: i64| (most as u64 + 1).next_power_of_two() as i64 - 1;
        match op {
            Binary::Add => Self::new(width, self.low + other.low, self.high + other.high),
            Binary::Sub => Self::new(width, self.low - other.high, self.high - other.low),
            Binary::Mul => {
                let readings =
                    [(false, false), (true, true), (false, true), (true, false)].into_iter();
                let products = readings.map(|(left, right)| {
                    corners(
                        width,
                        self.bounds(left),
                        other.bounds(right),
                        i64::checked_mul,
                    )
                });
                products.fold(Self::full(width), Self::tighter)
            }
            Binary::DivUnsigned if other_least > 0 => {
                Self::new(width, least / other_most, most / other_least)
            }
            Binary::DivSigned if other.signed().0 > 0 || other.signed().1 < 0 => {
                corners(width, self.signed(), other.signed(), i64::checked_div)
            }
            Binary::DivUnsigned => Self::new(width, -1, most),
            Binary::DivSigned => {
                let size = self.signed().0.abs().max(self.signed().1).max(1);
                Self::new(width, -size, size)
            }
            Binary::RemUnsigned if other_least > 0 => Self::new(width, 0, most.min(other_most - 1)),
            Binary::RemUnsigned => Self::new(width, 0, most),
            Binary::And => {
                Self::new(width, 0, most.min(other_most)).tighter(self.signed_bits(other))
            }
            Binary::Xor if other.as_constant() == Some(width.mask()) => {
                Self::new(width, -1 - self.high, -1 - self.low)
            }
            Binary::Or | Binary::Xor => {
                let low = if op == Binary::Or {
                    least.max(other_least)
                } else {
                    0
                };
                let high = all_bits(most.max(other_most)).min(most + other_most);
                Self::new(width, low, high).tighter(self.signed_bits(other))
            }
        }
    }

    /// Bitwise operations keep the sign bits that both operands have.
    fn signed_bits(self, other: Self) -> Self {
        let sizes = [self.signed(), other.signed()].map(|(low, high)| (-low).max(high + 1));
        let size = (sizes[0].max(sizes[1]) as u64).next_power_of_two() as i64;
        Self::new(self.width, -size, size - 1)
    }
}

fn corners(
    width: Width,
    left: (i64, i64),
    right: (i64, i64),
    op: fn(i64, i64) -> Option<i64>,
) -> Interval {
    let (mut low, mut high) = (i64::MAX, i64::MIN);
    for (left, right) in [
        (left.0, right.0),
        (left.0, right.1),
        (left.1, right.0),
        (left.1, right.1),
    ] {
        let Some(corner) = op(left, right) else {
            return Interval::full(width);
        };
        (low, high) = (low.min(corner), high.max(corner));
    }
    Interval::new(width, low, high)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn random_range(random: &mut fastrand::Rng, width: Width) -> (Interval, u32) {
        let bits = random.u32(0..=width.bits());
        let near = [0, modulus(width) / 2, random.i64(0..modulus(width))][random.usize(..3)];
        let (low, span) = (near - random.i64(0..1 << bits), random.i64(0..1 << bits));
        let member = [low, low + span, low + random.i64(0..=span)][random.usize(..3)];
        (
            Interval::new(width, low, low + span),
            member as u32 & width.mask(),
        )
    }

    #[test]
    fn results_hold_every_value_that_members_give() {
        use Binary::*;
        let mut random = fastrand::Rng::with_seed(1);
        for round in 0..60_000 {
            let width = [Width::Byte, Width::Word, Width::Long][round % 3];
            let ((left, a), (right, b)) = (
                random_range(&mut random, width),
                random_range(&mut random, width),
            );
            for op in [
                Add,
                Sub,
                Mul,
                DivUnsigned,
                DivSigned,
                RemUnsigned,
                And,
                Or,
                Xor,
            ] {
                assert!(
                    left.binary(op, right).contains(op.apply(width, a, b)),
                    "{op:?} {left:?} {right:?} {a} {b}"
                );
            }
            let by = random.u8(0..width.bits() as u8);
            let shifts = [
                Op::ShiftLeft(by),
                Op::ShiftRightSigned(by),
                Op::ShiftRightUnsigned(by),
                left.as_op(),
            ];
            let resizes = [
                (Op::SignExtend, Width::Long),
                (Op::ZeroExtend, Width::Long),
                (Op::Truncate, Width::Byte),
            ];
            for (op, to) in shifts.map(|op| (op, width)).into_iter().chain(resizes) {
                assert!(
                    left.unary(op, to)
                        .contains(op.apply_unary(width, to, a).unwrap()),
                    "{op:?} {left:?} {a}"
                );
            }
            for condition in [
                Condition::Equal,
                Condition::LessSigned,
                Condition::LessUnsigned,
            ] {
                let holds = condition.holds(width, a, b);
                assert!(
                    left.assuming(condition, true, right, holds)
                        .unwrap()
                        .contains(a)
                );
                assert!(
                    right
                        .assuming(condition, false, left, holds)
                        .unwrap()
                        .contains(b)
                );
            }
            let wide = left.union(right).widen(left, &[0, 255]);
            assert!(wide.contains(a) && wide.contains(b));
        }
    }
}
