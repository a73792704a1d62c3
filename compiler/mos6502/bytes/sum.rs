//! A word as a symbol, plus a constant, plus multiples of other values.

use crate::ir::{Binary, Block, Function, Op, Symbol, Value, Width};
use crate::opt::analysis::{FunctionRanges, Interval};

const DEEPEST: usize = 6;
const MOST_TERMS: usize = 4;

pub struct Sum {
    pub symbol: Symbol,
    /// Within a signed word.
    pub constant: i32,
    pub terms: Vec<Term>,
}

#[derive(Clone, Copy)]
pub struct Term {
    pub value: Value,
    /// What makes a word of it, if it is a byte.
    pub extension: Op,
    pub factor: i32,
    /// Of the word, with its factor.
    pub range: Interval,
}

fn wrap(number: i32) -> i32 {
    Width::Word.signed(number as u32)
}

impl Term {
    pub fn total_range(terms: &[Self]) -> Interval {
        terms
            .iter()
            .fold(Interval::exactly(Width::Word, 0), |total, term| {
                total.binary(Binary::Add, term.range)
            })
    }
}

impl Sum {
    /// Takes `value` apart, with what is known in `block`.
    pub fn of(function: &Function, ranges: &FunctionRanges, value: Value, block: Block) -> Self {
        Reader {
            function,
            ranges,
            block,
        }
        .read(value, DEEPEST)
    }

    fn number(symbol: Symbol, constant: i32) -> Self {
        Self {
            symbol,
            constant: wrap(constant),
            terms: Vec::new(),
        }
    }

    fn term(value: Value, extension: Op, range: Interval, constant: i32) -> Self {
        Self {
            terms: vec![Term {
                value,
                extension,
                factor: 1,
                range,
            }],
            ..Self::number(Symbol::Absolute, constant)
        }
    }

    /// An index that holds an address is not taken apart.
    pub fn without_symbol(self, whole: Value) -> Self {
        match self.symbol {
            Symbol::Absolute => self,
            _ => Self::term(whole, Op::ZeroExtend, Interval::full(Width::Word), 0),
        }
    }

    pub fn times(mut self, factor: i32) -> Self {
        self.constant = wrap(self.constant.wrapping_mul(factor));
        for term in &mut self.terms {
            term.factor = wrap(term.factor.wrapping_mul(factor));
            term.range = term
                .range
                .binary(Binary::Mul, Interval::exactly(Width::Word, factor as u32));
        }
        self
    }

    fn plus(mut self, other: Self) -> Option<Self> {
        if self.symbol == Symbol::Absolute {
            self.symbol = other.symbol;
        } else if other.symbol != Symbol::Absolute {
            return None;
        }
        self.constant = wrap(self.constant + other.constant);
        self.terms.extend(other.terms);
        (self.terms.len() <= MOST_TERMS).then_some(self)
    }
}

struct Reader<'a> {
    function: &'a Function,
    ranges: &'a FunctionRanges,
    block: Block,
}

impl Reader<'_> {
    fn range(&self, value: Value) -> Interval {
        self.ranges.at(self.function, value, self.block)
    }

    fn read(&self, value: Value, depth: usize) -> Sum {
        let range = self.range(value);
        // A test of the whole may have shown more than is known of its parts.
        let loses_nothing = |sum: &Sum| {
            range.known_byte(1).is_none() || Term::total_range(&sum.terms).known_byte(1).is_some()
        };
        let parts = depth
            .checked_sub(1)
            .and_then(|depth| self.take_apart(value, depth));
        parts
            .filter(loses_nothing)
            .unwrap_or_else(|| Sum::term(value, Op::ZeroExtend, range, 0))
    }

    fn take_apart(&self, value: Value, depth: usize) -> Option<Sum> {
        let function = self.function;
        let part = |index: usize| self.read(function.arg(value, index), depth);
        let scaled = |sum: Sum, factor: i32| {
            (sum.symbol == Symbol::Absolute && (sum.terms.len() <= 1 || factor == -1))
                .then(|| sum.times(factor))
        };
        match function.op(value) {
            Op::Constant(constant) => Some(Sum::number(Symbol::Absolute, constant as i32)),
            Op::Address(address) => Some(Sum::number(address.symbol, address.offset)),
            Op::Binary(Binary::Add) => part(0).plus(part(1)),
            Op::Binary(Binary::Sub) => part(0).plus(scaled(part(1), -1)?),
            Op::Binary(Binary::Mul) => scaled(
                part(0),
                function.as_constant(function.arg(value, 1))? as i32,
            ),
            Op::ShiftLeft(by) => scaled(part(0), 1 << by),
            extension @ (Op::ZeroExtend | Op::SignExtend) => {
                let byte = function.arg(value, 0);
                let whole = || Sum::term(byte, extension, self.range(value), 0);
                Some(self.offset_byte(byte, extension).unwrap_or_else(whole))
            }
            _ => None,
        }
    }

    /// A byte plus a constant, if that cannot wrap.
    fn offset_byte(&self, byte: Value, extension: Op) -> Option<Sum> {
        if self.function.op(byte) != Op::Binary(Binary::Add) {
            return None;
        }
        let (inner, offset) = (
            self.function.arg(byte, 0),
            self.function.as_constant(self.function.arg(byte, 1))?,
        );
        let (offset, range, signed) = (
            Width::Byte.signed(offset),
            self.range(inner),
            extension == Op::SignExtend,
        );
        let ((low, high), (least, most)) = (
            range.bounds(signed),
            Interval::full(Width::Byte).bounds(signed),
        );
        let stays = low + i64::from(offset) >= least && high + i64::from(offset) <= most;
        stays.then(|| {
            Sum::term(
                inner,
                extension,
                range.unary(extension, Width::Word),
                offset,
            )
        })
    }
}
