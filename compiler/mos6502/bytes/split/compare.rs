//! Branches and switches, on no more bytes than can differ.

use super::{Bytes, Number, Splitter};
use crate::ir::{Binary, ByteOp, Condition, Edge, ExitKind, Op, Value, Width};
use crate::opt::analysis::Interval;

/// Where to go if the condition holds, and where otherwise.
type Targets<'a> = [&'a Edge; 2];

/// From this many cases on, a table of addresses is better than tests, if it is not mostly gaps.
const FEWEST_IN_TABLE: usize = 6;
const MOST_ENTRIES_FOR_A_CASE: usize = 3;
/// Up to this many cases are tested one after the other.
const MOST_IN_A_ROW: usize = 4;

impl Splitter<'_> {
    pub(super) fn branch(
        &mut self,
        condition: Condition,
        left: &Number,
        right: &Number,
        [yes, no]: Targets<'_>,
    ) {
        let possible = |holds: bool| {
            left.range
                .assuming(condition, true, right.range, holds)
                .is_some()
        };
        if !possible(true) || !possible(false) {
            return self.finish(
                ExitKind::Jump,
                &[],
                [if possible(true) { yes } else { no }.clone()],
            );
        }
        if condition == Condition::Equal {
            return self.branch_equal(left, right, [yes, no]);
        }
        // The 6502 compares a register with a constant, so `c < x` becomes "not `x < c + 1`".
        if let Some(constant) = left.range.as_constant() {
            let next = self.constant(left.range.width, constant.wrapping_add(1));
            return self.branch_less(condition, right, &next, [no, yes]);
        }
        self.branch_less(condition, left, right, [yes, no]);
    }

    /// Goes on in a new block, which `share` of this one's runs reach, after `test` has been given an edge to it.
    fn then(&mut self, share: f32, test: impl FnOnce(&mut Self, &Edge)) {
        let next = self.new_block(share);
        test(self, &Edge::to(next));
        self.block = next;
    }

    /// The bytes as they are, or what `change` gives where `test` holds, which is the rarer case.
    pub(super) fn change_if(
        &mut self,
        bytes: &[Value],
        test: impl FnOnce(&mut Self, Targets<'_>),
        change: impl FnOnce(&mut Self) -> Bytes,
    ) -> Bytes {
        let [changing, join] = [0.3, 1.0].map(|share| self.new_block(share));
        let passing = |bytes: &[Value]| Edge {
            to: join,
            args: bytes.to_vec(),
        };
        test(self, [&Edge::to(changing), &passing(bytes)]);
        self.block = changing;
        let changed = change(self);
        self.finish(ExitKind::Jump, &[], [passing(&changed)]);
        self.block = join;
        let parameter = |_| self.function.new_parameter(join, Width::Byte);
        bytes.iter().map(parameter).collect()
    }

    fn test(&mut self, kind: ExitKind, args: &[Value], targets: Targets<'_>) {
        self.finish(kind, args, targets.map(Edge::clone));
    }

    fn branch_equal(&mut self, left: &Number, right: &Number, [yes, no]: Targets<'_>) {
        let (zero, span) = (self.byte(0), left.range.union(right.range).span());
        let deciding = (1..4).find(|bytes| span >> (8 * bytes) == 0).unwrap_or(4);
        let pairs = left
            .bytes
            .iter()
            .copied()
            .zip(right.bytes.iter().copied())
            .take(deciding);
        let pairs: Vec<(Value, Value)> = pairs.filter(|pair| pair.0 != pair.1).collect();
        let (zeros, mut pairs): (Vec<_>, Vec<_>) =
            pairs.into_iter().partition(|pair| pair.1 == zero);
        let merged = zeros
            .into_iter()
            .rev()
            .map(|pair| pair.0)
            .reduce(|all, byte| self.logic(Binary::Or, all, byte));
        let low_is_zero = right.bytes[0] == zero;
        if let Some(merged) = merged {
            pairs.insert(if low_is_zero { 0 } else { pairs.len() }, (merged, zero));
        }
        let (last_left, last_right) = pairs.pop().unwrap_or((zero, zero));
        for (left, right) in pairs {
            self.then(0.3, |splitter, next| {
                splitter.test(
                    ExitKind::Branch(Condition::Equal),
                    &[left, right],
                    [next, no],
                )
            });
        }
        self.test(
            ExitKind::Branch(Condition::Equal),
            &[last_left, last_right],
            [yes, no],
        );
    }

    fn branch_less(
        &mut self,
        condition: Condition,
        left: &Number,
        right: &Number,
        targets: Targets<'_>,
    ) {
        let signed = condition == Condition::LessSigned
            && !(left.range.is_non_negative() && right.range.is_non_negative());
        let size = |number: &Number| {
            number
                .range
                .significant_bytes(signed)
                .min(number.bytes.len())
        };
        let count = size(left).max(size(right));
        if right.range.as_constant() == Some(1) && left.range.bounds(signed).0 >= 0 {
            let zero = self.constant(left.range.width, 0);
            return self.branch_equal(left, &zero, targets);
        }
        // Two tests of bytes as they are take less than a subtraction with flipped signs.
        if signed && count == 2 && right.range.as_constant() == Some(1) {
            let left = self.keep_non_negative(left, targets[0]);
            return self.branch_less(condition, &left, right, targets);
        }
        // A small negative number is above a small bound in its low byte too.
        if !signed
            && let Some(bound @ ..256) = right.range.as_constant()
            && let (least @ ..0, ..256) = left.range.signed()
            && least + 256 >= bound.into()
        {
            return self.branch_below(&left.bytes[..1], &right.bytes[..1], targets);
        }
        // Against a large bound, the high byte alone usually decides.
        let is_large = self.is_hot()
            && !signed
            && left.range.unsigned().0.max(right.range.unsigned().0) >= 512;
        if count > 1 && !is_large && left.range.bounds(signed).1 <= right.range.bounds(signed).0 {
            return self.branch_equal(left, right, [targets[1], targets[0]]);
        }
        if signed
            && count == 2
            && self.is_hot()
            && matches!(self.function.op(left.bytes[0]), Op::Read { .. })
            && let (bound @ 1.., most) = right.range.signed()
            && bound == most
            && bound % 256 != 0
        {
            return self.branch_by_high_byte(left, right, targets);
        }
        if signed {
            return self.branch_less_signed(left, right, count, targets);
        }
        let (mut left_bytes, mut right_bytes) = (&left.bytes[..count], &right.bytes[..count]);
        while left_bytes.len() > 1 && left_bytes.last() == right_bytes.last() {
            (left_bytes, right_bytes) = (
                &left_bytes[..left_bytes.len() - 1],
                &right_bytes[..right_bytes.len() - 1],
            );
        }
        if let (&[left_low, left_high], &[right_low, right_high], true) =
            (left_bytes, right_bytes, is_large)
            && self.known(right_low) != Some(0)
        {
            self.then(0.2, |splitter, next| {
                splitter.branch_below(&[left_high], &[right_high], [targets[0], next])
            });
            self.then(0.8, |splitter, next| {
                splitter.test(
                    ExitKind::Branch(Condition::Equal),
                    &[left_high, right_high],
                    [next, targets[1]],
                )
            });
            return self.branch_below(&[left_low], &[right_low], targets);
        }
        // Against a byte, any high byte decides, and the sum that made it has set the flags.
        if let (&[left_low, left_high], &[right_low, right_high]) = (left_bytes, right_bytes)
            && self.known(right_high) == Some(0)
            && self.is_hot()
        {
            self.then(0.7, |splitter, next| {
                let kind = ExitKind::Branch(Condition::Equal);
                splitter.test(kind, &[left_high, right_high], [next, targets[1]])
            });
            return self.branch_below(&[left_low], &[right_low], targets);
        }
        self.branch_below(left_bytes, right_bytes, targets);
    }

    /// Sends a signed word that is negative along `otherwise`, and gives what is known of any other.
    fn keep_non_negative(&mut self, word: &Number, otherwise: &Edge) -> Number {
        self.then(0.9, |splitter, next| {
            splitter.branch_negative(word.bytes[1], [otherwise, next])
        });
        let range = Interval::new(word.range.width, 0, word.range.signed().1.max(0));
        self.number(word.bytes.clone(), range)
    }

    /// Compares a signed element with a positive constant. Most are bytes, or far from a large bound.
    fn branch_by_high_byte(&mut self, left: &Number, bound: &Number, targets: Targets<'_>) {
        let (high, zero) = (left.bytes[1], self.byte(0));
        if bound.bytes[1] != zero {
            let left = self.keep_non_negative(left, targets[0]);
            return self.branch(Condition::LessUnsigned, &left, bound, targets);
        }
        let byte = self.new_block(0.9);
        self.then(0.1, |splitter, wide| {
            let kind = ExitKind::Branch(Condition::Equal);
            splitter.test(kind, &[high, zero], [&Edge::to(byte), wide])
        });
        self.branch_negative(high, targets);
        self.block = byte;
        self.branch_below(&left.bytes[..1], &bound.bytes[..1], targets);
    }

    /// Subtracts, and gives the last byte of the difference and the carry.
    fn difference(&mut self, left: &[Value], right: &[Value]) -> (Value, Value) {
        let start = (self.byte(0), self.byte(1));
        left.iter()
            .zip(right)
            .fold(start, |(_, carry), (&left, &right)| {
                self.subtract_bytes(left, right, carry)
            })
    }

    fn branch_below(&mut self, left: &[Value], right: &[Value], [yes, no]: Targets<'_>) {
        let (top, zero) = (left.len() - 1, self.byte(0));
        if right[..top].iter().all(|&byte| byte == zero) {
            match self.known(right[top]) {
                Some(1) => {
                    return self.test(
                        ExitKind::Branch(Condition::Equal),
                        &[left[top], zero],
                        [yes, no],
                    );
                }
                Some(128) => return self.branch_negative(left[top], [no, yes]),
                _ => {}
            }
        }
        // What has just been computed is in a register, so it goes first: `left < right` is `right - left - 1 >= 0`.
        if top > 0 && self.is_fresher(right[top], left[top]) {
            let pairs = right.iter().zip(left);
            let carry = pairs.fold(zero, |carry, (&right, &left)| {
                self.subtract_bytes(right, left, carry).1
            });
            return self.test(ExitKind::BranchCarry, &[carry], [yes, no]);
        }
        let (_, carry) = self.difference(left, right);
        self.test(ExitKind::BranchCarry, &[carry], [no, yes]);
    }

    /// Whether `byte` comes from this block, and `other` from before it.
    fn is_fresher(&self, byte: Value, other: Value) -> bool {
        let block = &self.function.blocks[self.block];
        let is_local = |value: Value| {
            block.parameters.contains(&value)
                || block
                    .body
                    .iter()
                    .rev()
                    .take(16)
                    .any(|&recent| recent == value)
        };
        is_local(byte)
            && !is_local(other)
            && self.known(other).is_none()
            && !matches!(
                self.function.op(byte),
                Op::Read { .. } | Op::ReadIndirect { .. }
            )
    }

    pub(super) fn branch_negative(&mut self, byte: Value, targets: Targets<'_>) {
        let zero = self.byte(0);
        self.test(
            ExitKind::Branch(Condition::LessSigned),
            &[byte, zero],
            targets,
        );
    }

    fn branch_less_signed(
        &mut self,
        left: &Number,
        right: &Number,
        count: usize,
        targets: Targets<'_>,
    ) {
        let ((least, most), (low, high), half) = (
            left.range.signed(),
            right.range.signed(),
            1_i64 << (8 * count - 1),
        );
        let (top, flip) = (count - 1, self.byte(0x80));
        if least - high >= -half && most - low < half {
            let (difference, _) = self.difference(&left.bytes[..count], &right.bytes[..count]);
            return self.branch_negative(difference, targets);
        }
        let (_, carry) = self.difference(&left.bytes[..top], &right.bytes[..top]);
        if self.known(right.bytes[top]).is_some() {
            // With both sign bits flipped, the order is that of unsigned numbers.
            let [left, right] =
                [left, right].map(|number| self.logic(Binary::Xor, number.bytes[top], flip));
            let (_, carry) = self.subtract_bytes(left, right, carry);
            return self.test(ExitKind::BranchCarry, &[carry], [targets[1], targets[0]]);
        }
        let difference = self.emit(
            Op::Byte(ByteOp::SubWithCarry { fits: false }),
            &[left.bytes[top], right.bytes[top], carry],
        );
        self.test(ExitKind::BranchSignedLess, &[difference], targets);
    }

    pub(super) fn switch(&mut self, key: &Number, cases: &[u32], edges: &[Edge]) {
        let mut cases: Vec<(u32, &Edge)> = cases
            .iter()
            .copied()
            .zip(edges)
            .filter(|case| key.range.contains(case.0))
            .collect();
        cases.sort_by_key(|case| case.0);
        let otherwise = &edges[edges.len() - 1];
        let mut key = key.clone();
        if key.range.max() > 255 && cases.len() > 1 && cases.iter().all(|case| case.0 <= 255) {
            key = self.keep_below(&key, 256, otherwise);
        }
        self.search(&key, &cases, otherwise);
    }

    pub(super) fn narrowed(
        &mut self,
        key: &Number,
        condition: Condition,
        bound: &Number,
        holds: bool,
    ) -> Number {
        let range = key
            .range
            .assuming(condition, true, bound.range, holds)
            .unwrap_or(key.range);
        self.number(key.bytes.clone(), range)
    }

    /// Sends keys from `bound` up along `otherwise`, and gives what is known of the others.
    fn keep_below(&mut self, key: &Number, bound: i64, otherwise: &Edge) -> Number {
        if key.range.max() < bound {
            return key.clone();
        }
        let limit = self.constant(key.range.width, bound as u32);
        self.then(0.9, |splitter, next| {
            splitter.branch(Condition::LessUnsigned, key, &limit, [next, otherwise])
        });
        let (least, _) = key.range.unsigned();
        self.number(
            key.bytes.clone(),
            Interval::new(key.range.width, least.min(bound - 1), bound - 1),
        )
    }

    fn search(&mut self, key: &Number, cases: &[(u32, &Edge)], otherwise: &Edge) {
        let width = key.range.width;
        if let [(first, _), .., (last, _)] = *cases
            && cases.len() >= FEWEST_IN_TABLE
            && last <= 255
            && (last - first) as usize <= cases.len() * MOST_ENTRIES_FOR_A_CASE
        {
            return self.jump_through_table(key, cases, otherwise);
        }
        if cases.len() > MOST_IN_A_ROW && (self.is_hot() || cases.len() > 4 * MOST_IN_A_ROW) {
            let (lower, upper) = cases.split_at(cases.len() / 2);
            let (middle, upper_block) = (self.constant(width, upper[0].0), self.new_block(0.5));
            self.then(0.5, |splitter, next| {
                splitter.branch(
                    Condition::LessUnsigned,
                    key,
                    &middle,
                    [next, &Edge::to(upper_block)],
                )
            });
            let below = self.narrowed(key, Condition::LessUnsigned, &middle, true);
            self.search(&below, lower, otherwise);
            self.block = upper_block;
            let above = self.narrowed(key, Condition::LessUnsigned, &middle, false);
            return self.search(&above, upper, otherwise);
        }
        let mut key = key.clone();
        for &(case, edge) in cases {
            let case = self.constant(width, case);
            self.then(0.75, |splitter, next| {
                splitter.branch(Condition::Equal, &key, &case, [edge, next])
            });
            key = self.narrowed(&key, Condition::Equal, &case, false);
        }
        self.finish(ExitKind::Jump, &[], [otherwise.clone()]);
    }

    /// At byte level a switch lists every key that can come, in order; the last has the final edge.
    fn jump_through_table(&mut self, key: &Number, cases: &[(u32, &Edge)], otherwise: &Edge) {
        let (mut first, last) = (cases[0].0, cases[cases.len() - 1].0);
        let key = self.keep_below(key, i64::from(last) + 1, otherwise);
        let least = key.range.unsigned().0 as u32;
        if first.saturating_sub(least) as usize <= MOST_ENTRIES_FOR_A_CASE {
            first = first.min(least);
        } else {
            let bound = self.constant(key.range.width, first);
            self.then(0.9, |splitter, next| {
                splitter.branch(Condition::LessUnsigned, &key, &bound, [otherwise, next])
            });
        }
        let edge_for = |entry: u32| {
            cases
                .iter()
                .find(|case| case.0 == entry)
                .map_or(otherwise, |case| case.1)
                .clone()
        };
        self.finish(
            ExitKind::Switch((first..last).collect()),
            &key.bytes[..1],
            (first..=last).map(edge_for),
        );
    }
}
