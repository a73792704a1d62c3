//! Products: by shifts and sums, from a table, or by the narrowest routine that will do.

use super::arithmetic::pass_cost;
use super::{Bytes, Number, Splitter};
use crate::abi::{routine, symbol};
use crate::ir::{Address, ObjectData, Op, Symbol, Value, Width};
use crate::opt::analysis::{HOT, Interval};

/// The longest table of products that hot code gets.
const LONGEST_TABLE: i64 = 64;
/// An indexed read costs about this many cycles, and a call this many bytes for each byte of result.
const READ_CYCLES: usize = 7;
const CALL_BYTES: usize = 9;

/// Shift the total left by so many bits, then add (1) or subtract (-1) the operand.
type Digit = (u8, i8);

impl Splitter<'_> {
    pub(super) fn multiply(&mut self, left: &Number, right: &Number, range: Interval) -> Bytes {
        // The product is made no wider than its values, and extended afterwards.
        let signed = range.significant_bytes(true) < range.significant_bytes(false);
        let width = Width::from_bytes(range.significant_bytes(signed).next_power_of_two())
            .unwrap_or(range.width)
            .min(range.width);
        let (left, right) = (
            self.resize(left, width, false),
            self.resize(right, width, false),
        );
        let by_constant = match (left.range.as_constant(), right.range.as_constant()) {
            (_, Some(factor)) => self.multiply_by_constant(&left, factor),
            (Some(factor), _) => self.multiply_by_constant(&right, factor),
            _ => None,
        };
        let bytes = by_constant.unwrap_or_else(|| self.multiply_by_routine(&left, &right));
        let product = self.number(bytes, range.unary(Op::Truncate, width));
        self.resize(&product, range.width, signed).bytes
    }

    fn multiply_by_constant(&mut self, number: &Number, factor: u32) -> Option<Bytes> {
        let width = number.range.width;
        let plans =
            [false, true].map(|subtracting| digits(width.signed(factor).into(), subtracting));
        let plan = plans.iter().min_by_key(|plan| cycles(plan, width))?;
        let cost = cycles(plan, width);
        let entries = number.range.max() + 1;
        let table_bytes = (entries + 3) * width.bytes() as i64;
        let margin = if self.is_very_hot() { 1 } else { 2 };
        let table_is_faster = self.is_hot()
            && entries <= LONGEST_TABLE
            && cost > margin * READ_CYCLES * width.bytes();
        if table_is_faster || table_bytes < cost as i64 / 2 && entries <= LONGEST_TABLE {
            return Some(self.look_up_product(number, factor));
        }
        let affordable = if self.is_hot() {
            60 * width.bytes() * width.bytes()
        } else {
            2 * (CALL_BYTES * width.bytes() + 8)
        };
        if cost > affordable {
            return None;
        }
        let mut total = self.constant(width, 0);
        for &(shift, sign) in plan {
            total = self.shift_left(&total, shift);
            total = match sign {
                0 => total,
                1 => self.add(&total, number),
                _ => self.subtract(&total, number),
            };
        }
        Some(total.bytes)
    }

    /// In the hottest loops, a small number is shifted by looking it up.
    pub(super) fn shift_by_table(&mut self, number: &Number, by: u8) -> Option<Bytes> {
        let pays =
            self.is_very_hot() && (3..7).contains(&by) && number.range.max() < LONGEST_TABLE / 2;
        pays.then(|| self.look_up_product(number, 1 << by))
    }

    fn look_up_product(&mut self, number: &Number, factor: u32) -> Bytes {
        let products = |position: usize| {
            (0..=number.range.max() as u32)
                .map(|entry| entry.wrapping_mul(factor).to_le_bytes()[position])
                .collect()
        };
        (0..number.bytes.len())
            .map(|position| self.look_up(products(position), number.bytes[0]))
            .collect()
    }

    pub(super) fn look_up(&mut self, table: Vec<u8>, index: Value) -> Value {
        let known = self.shared.tables.entry(table);
        let object = *known.or_insert_with_key(|table| {
            self.program.objects.push(ObjectData::bytes("table", table))
        });
        self.emit(
            Op::Read {
                address: Address::of(Symbol::Object(object)),
                owner: Some(object),
            },
            &[index],
        )
    }

    /// A word's worth of a product, where a byte among the operands allows a quicker routine.
    fn multiply_by_byte(&mut self, long: &Number, short: &Number) -> Option<Bytes> {
        let fits =
            |number: &Number| [false, true].map(|it| number.range.significant_bytes(it) == 1);
        let (low, other) = (long.bytes[0], short.bytes[0]);
        // Squares and the product of a word need the tables.
        let has_tables = self.is_hot();
        let is_square = has_tables && low == other && long.range == short.range;
        Some(match (fits(long), fits(short)) {
            ([true, _], _) if is_square => self.call(routine::SQUARE_8.id(), &[low]),
            ([_, true], _) if is_square => self.call(routine::SQUARE_8_SIGNED.id(), &[low]),
            ([true, _], _) => return None,
            ([_, true], [true, _]) => self.call(routine::MULTIPLY_8_MIXED.id(), &[low, other]),
            ([_, true], [_, true]) => self.call(routine::MULTIPLY_8_SIGNED.id(), &[low, other]),
            (_, [true, _]) if has_tables => {
                let args = [low, long.bytes[1], other];
                self.call(routine::MULTIPLY_16_BY_8_LOW.id(), &args)
            }
            _ => return None,
        })
    }

    fn multiply_by_routine(&mut self, left: &Number, right: &Number) -> Bytes {
        let width = left.range.width;
        let size = |number: &Number, signed: bool| {
            number.range.significant_bytes(signed).min(width.bytes())
        };
        let (long, short) = if size(left, false) >= size(right, false) {
            (left, right)
        } else {
            (right, left)
        };
        if width == Width::Word
            && self.function.blocks[self.block].frequency >= HOT
            && let Some(product) = self.multiply_by_byte(long, short)
        {
            self.want_if_hot(symbol::FAST_MULTIPLICATION);
            return product;
        }
        let both_signed_words = size(left, true) <= 2 && size(right, true) <= 2;
        let (routine, long_bytes, short_bytes) = match (size(long, false), size(short, false)) {
            (1, _) => (routine::MULTIPLY_8.id(), 1, 1),
            (2, 1) => (routine::MULTIPLY_16_BY_8.id(), 2, 1),
            _ if width == Width::Word => (routine::MULTIPLY_16_LOW.id(), 2, 2),
            _ if both_signed_words && left.bytes == right.bytes => {
                (routine::SQUARE_16_SIGNED.id(), 2, 0)
            }
            (2, _) => (routine::MULTIPLY_16.id(), 2, 2),
            _ if both_signed_words => (routine::MULTIPLY_16_SIGNED.id(), 2, 2),
            _ => (routine::MULTIPLY_32.id(), 4, 4),
        };
        self.want_if_hot(symbol::FAST_MULTIPLICATION);
        let args: Bytes = long.bytes[..long_bytes]
            .iter()
            .chain(&short.bytes[..short_bytes])
            .copied()
            .collect();
        let mut product = self.call(routine, &args);
        product.resize(width.bytes(), self.byte(0));
        product
    }
}

/// Horner's scheme for a factor. With `subtracting`, a run of ones becomes a difference.
fn digits(factor: i64, subtracting: bool) -> Vec<Digit> {
    let (mut rest, mut shift, mut plan) = (factor.abs(), 0, Vec::new());
    let mut sign = 0;
    while rest != 0 {
        if rest & 1 == 1 {
            plan.push((shift, sign));
            let digit = if subtracting && rest & 3 == 3 && rest != 3 {
                -1
            } else {
                1
            };
            (rest, shift, sign) = (rest - digit, 0, (digit * factor.signum()) as i8);
        }
        rest >>= 1;
        shift += 1;
    }
    plan.push((0, sign));
    plan.reverse();
    plan
}

fn cycles(plan: &[Digit], width: Width) -> usize {
    let shifts = plan
        .iter()
        .map(|&(shift, _)| usize::from(shift % 8) * pass_cost(width.bytes()));
    let sums = plan
        .iter()
        .filter(|digit| digit.1 != 0)
        .count()
        .saturating_sub(usize::from(plan[0].1 == 1));
    shifts.sum::<usize>() + sums * (9 * width.bytes() - 4)
}
