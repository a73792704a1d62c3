//! The dialect's operators, with the types that `typing` gives them.

use super::{Checker, Fault, Library, Point, Result, Type, error, typing};
use crate::source::{Diagnostic, Span};
use crate::syntax::ast::{self, BinaryOp};
use crate::tree::{Comparison, Emit, Expr, Operator};

/// Which operands are written as numbers or named constants.
#[derive(Clone, Copy, Default)]
pub(super) struct Literals {
    pub left: bool,
    pub right: bool,
}

impl<L: Library> Checker<'_, L> {
    /// Applies an operator as the dialect does to two variables.
    pub fn operate(&mut self, op: BinaryOp, left: Expr, right: Expr, span: Span) -> Result<Expr> {
        self.compute(|cx| cx.operate_on(op, [left, right], Literals::default(), span))
    }

    /// As `operate`, with the rules for literals if the right side is written as one.
    pub fn operate_with(&mut self, op: BinaryOp, left: Expr, written: &ast::Expr) -> Result<Expr> {
        let right = self.value(written)?;
        let literals = Literals {
            left: false,
            right: self.is_literal(written),
        };
        self.compute(|cx| cx.operate_on(op, [left, right], literals, written.span))
    }

    pub fn operate_on(
        &mut self,
        op: BinaryOp,
        operands: [Expr; 2],
        literals: Literals,
        span: Span,
    ) -> Result<Expr> {
        match operands.each_ref().map(|operand| operand.ty) {
            [Type::String, Type::String] => L::operate(&mut self.context(), op, operands, span),
            [Type::Record(..), _] | [_, Type::Record(..)] => Err(error(
                span,
                "a whole record cannot be an operand; name one of its fields",
            )),
            [Type::Path, _] | [_, Type::Path] => Err(error(span, "a PATH cannot be an operand")),
            [Type::String, Type::Buffer] | [Type::Buffer, Type::String] => {
                let [left, right] = operands.map(|value| self.convert(value, Type::String, span));
                L::operate(&mut self.context(), op, [left?, right?], span)
            }
            [Type::String, _] | [_, Type::String] => {
                let diagnostic = Diagnostic::error(span, "this mixes a string with a number")
                    .help("STR$(n) makes a string of a number, and VAL(s$) a number of a string");
                Err(diagnostic.into())
            }
            [Type::Vector, _] | [_, Type::Vector] if Comparison::of(op).is_none() => {
                L::operate(&mut self.context(), op, operands, span)
            }
            [Type::Number(_) | Type::Float, _] | [_, Type::Number(_) | Type::Float] => {
                L::operate(&mut self.context(), op, operands, span)
            }
            _ => self.operate_on_integers(op, operands, literals, span),
        }
    }

    fn operate_on_integers(
        &mut self,
        op: BinaryOp,
        [left, right]: [Expr; 2],
        literals: Literals,
        span: Span,
    ) -> Result<Expr> {
        if let Some(test) = Comparison::of(op) {
            return Ok(self.compare(test, left, right));
        }
        for operand in [&left, &right].into_iter().filter(|it| it.ty.is_handle()) {
            self.may_change(operand);
        }
        let plain = |value: Expr| {
            let ty = typing::plain(value.ty);
            value.to(ty)
        };
        let (left, right) = (plain(left), plain(right));
        let literal = right.as_constant().filter(|_| literals.right);
        let shift = literal.and_then(|value| typing::shift_count(left.ty, value));
        let bitwise = typing::bitwise(left.ty, &right);
        Ok(match (op, shift, left.as_constant().zip(literal)) {
            (BinaryOp::Multiply, _, Some((first, second))) if literals.left => {
                let product = first.wrapping_mul(second);
                let ty = typing::literal_product(left.ty, right.ty, product);
                Expr::constant(ty, product)
            }
            (BinaryOp::Multiply, Some(by), _) => left << by,
            (BinaryOp::Divide, Some(by), _) => left >> by,
            (BinaryOp::ShiftMultiply, ..) => left << power_of_two(&right, "**", span)?,
            (BinaryOp::ShiftDivide, ..) => left >> power_of_two(&right, "\\", span)?,
            (BinaryOp::And, ..) => left.to(bitwise) & right,
            (BinaryOp::Or, ..) => left.to(bitwise) | right,
            (BinaryOp::Xor, ..) => left.to(bitwise) ^ right,
            (BinaryOp::Power, ..) => self.power(left, right),
            (BinaryOp::HasBit, ..) => self.bit_of(left, right).differs(0),
            (BinaryOp::HasNotBit, ..) => self.bit_of(left, right).equals(0),
            _ => self.arithmetic(op, left, right, literal, span),
        })
    }

    fn compare(&mut self, test: Comparison, left: Expr, right: Expr) -> Expr {
        // A BIT that is set equals 1 as well as TRUE.
        let is_equality = matches!(test, Comparison::Equal | Comparison::NotEqual);
        let is_one = left.ty == Type::Bit && right.as_constant() == Some(1);
        let right = if is_equality && is_one {
            Expr::truth(true)
        } else {
            right
        };
        if let Some(ty) = typing::compared_by_bits(&left, &right).filter(|_| is_equality) {
            return left.to(ty).compare(test, right.to(ty));
        }
        if typing::fit_together(&left, &right) {
            return left.compare(test, right);
        }
        let (left, right) = (self.keep(left), self.keep(right));
        let (signed, if_negative) = match left.ty.is_signed() {
            true => (left.clone(), test.holds(-1, 0)),
            false => (right.clone(), test.holds(0, -1)),
        };
        let otherwise = left.to(Type::Dword).compare(test, right.to(Type::Dword));
        Expr::choose(signed.below(0), Expr::truth(if_negative), otherwise)
    }

    /// Divides a DWORD and a signed value, which no one type holds.
    fn divide_magnitudes(&mut self, left: Expr, right: Expr) -> Expr {
        let (left, right) = (self.keep(left), self.keep(right));
        let signed = if left.ty.is_signed() {
            left.clone()
        } else {
            right.clone()
        };
        let quotient = self.magnitude(left).to(Type::Dword) / self.magnitude(right);
        let quotient = self.keep(quotient.to(Type::Long));
        Expr::choose(signed.below(0), -quotient.clone(), quotient)
    }

    fn arithmetic(
        &mut self,
        op: BinaryOp,
        left: Expr,
        right: Expr,
        literal: Option<i64>,
        span: Span,
    ) -> Expr {
        let types = typing::arithmetic(op, left.ty, right.ty, literal);
        let (left, operator, right) = match op {
            BinaryOp::Add => (left, Operator::Add, right),
            BinaryOp::Subtract => (left, Operator::Subtract, right),
            BinaryOp::Multiply => (left, Operator::Multiply, right),
            BinaryOp::Divide
                if types.operands == Type::Long && [left.ty, right.ty].contains(&Type::Dword) =>
            {
                let right = self.divisor(right, span);
                return self.divide_magnitudes(left, right);
            }
            BinaryOp::Divide => (left, Operator::Divide, self.divisor(right, span)),
            _ => (
                self.magnitude(left),
                Operator::Remainder,
                self.magnitude(right),
            ),
        };
        left.to(types.operands)
            .apply(operator, right)
            .to(types.result)
    }

    /// Warns if the value is the constant zero; a checked build stops if it turns out to be.
    pub fn divisor(&mut self, value: Expr, span: Span) -> Expr {
        if value.as_constant() == Some(0) {
            self.warn(span, "this divides by zero");
        }
        if !self.options.checked {
            return value;
        }
        self.checked(
            value,
            |_| "division by zero".into(),
            |value| value.equals(0),
        )
    }

    /// The value itself, unless it is faulty and stops the program.
    pub fn checked(
        &mut self,
        value: Expr,
        fault: impl FnOnce(Expr) -> Fault,
        is_faulty: impl FnOnce(Expr) -> Expr,
    ) -> Expr {
        self.expression(|cx| {
            let value = cx.keep(value);
            let fault = fault(value.clone());
            cx.when(is_faulty(value.clone()), |cx| cx.reach(Point::Fault(fault)));
            value
        })
    }

    /// The absolute value of an integer, in the unsigned type of its size.
    pub fn magnitude(&mut self, value: Expr) -> Expr {
        let ty = value.ty.unsigned();
        if !value.ty.is_signed() {
            return value.to(ty);
        }
        self.expression(|cx| {
            let value = cx.keep(value);
            Expr::choose(value.clone().below(0), -value.clone(), value).to(ty)
        })
    }

    fn power(&mut self, base: Expr, exponent: Expr) -> Expr {
        const MOST_UNROLLED: i64 = 4;
        let ty = typing::doubled(base.ty);
        let (base, exponent) = (self.keep(base.to(ty)), exponent.to(Type::Byte));
        let one = Expr::constant(ty, 1);
        match exponent.as_constant() {
            Some(0) => one,
            Some(times) if times <= MOST_UNROLLED || base.as_constant().is_some() => {
                (1..times).fold(base.clone(), |product, _| product * base.clone())
            }
            None if base.as_constant() == Some(2) => self.single_bit(exponent, ty),
            _ => {
                let (exponent, product) = (self.keep(exponent), self.temporary(one));
                self.count_up(exponent, |cx, _| cx.store(&product, product.read() * base));
                product.read()
            }
        }
    }

    /// A number with only this bit set, or zero if the type has no such bit.
    fn single_bit(&mut self, position: Expr, ty: Type) -> Expr {
        let position = self.keep(position);
        let mask = self.keep(position.clone().bit_mask()).to(ty);
        let bytes = (0..u32::from(ty.size())).rev();
        bytes.fold(Expr::constant(ty, 0), |higher, byte| {
            let is_here = position.clone().below(i64::from(8 * byte + 8));
            Expr::choose(is_here, mask.clone() << (8 * byte), higher)
        })
    }

    /// The value with every other bit cleared, or just the byte that holds the bit.
    fn bit_of(&mut self, value: Expr, position: Expr) -> Expr {
        if let Some(position) = position.as_constant() {
            let mask = Expr::constant(value.ty, 1) << position.rem_euclid(256) as u32;
            return value & mask;
        }
        let (value, position) = (self.keep(value), self.keep(position.to(Type::Byte)));
        let byte = |index: u32| (value.clone() >> (8 * index)).to(Type::Byte);
        let holder = (1..u32::from(value.ty.size())).fold(byte(0), |lower, index| {
            Expr::choose(
                position.clone().below(i64::from(8 * index)),
                lower,
                byte(index),
            )
        });
        holder & position.bit_mask()
    }
}

fn power_of_two(operand: &Expr, operator: &str, span: Span) -> Result<u32> {
    match operand.as_constant() {
        Some(value) if value > 0 && value.count_ones() == 1 => Ok(value.trailing_zeros()),
        _ => {
            let general = if operator == "**" { '*' } else { '/' };
            let message = format!("the right side of `{operator}` must be a constant power of two");
            let diagnostic =
                Diagnostic::error(span, message).help(format!("`{general}` takes any number"));
            Err(diagnostic.into())
        }
    }
}
