//! Strings: their operators, and the functions on them.

mod conversions;
mod functions;
mod save_codes;

pub use conversions::decimal;

use super::prelude::*;
use crate::source::Span;
use crate::tree::Comparison;
pub use crate::tree::strings::*;

pub const FORMS: &[&[Form]] = &[functions::FORMS, conversions::FORMS, save_codes::FORMS];

/// Any operator or comparison on two strings.
pub fn binary(op: ast::BinaryOp, operands: [Expr; 2], span: Span) -> Result<Expr> {
    let known = characters(&operands[0]).zip(characters(&operands[1]));
    match (op, Comparison::of(op), known) {
        (ast::BinaryOp::Add, ..) => Ok(join(operands)),
        (ast::BinaryOp::Subtract, _, Some((text, part))) => Ok(fixed(&without(text, part))),
        (ast::BinaryOp::Subtract, ..) => Ok(appended(
            routine::APPEND_WITHOUT.with_two_strings(),
            operands,
        )),
        (_, Some(order), Some((left, right))) => Ok(Expr::truth(order.holds(left, right))),
        (_, Some(order @ (Comparison::Equal | Comparison::NotEqual)), _) => {
            Ok(operation(StringOp::Difference, operands, Type::Byte).compare(order, 0))
        }
        (_, Some(order), _) => Ok(Expr::call(
            routine::STRING_COMPARE.with_two_strings(),
            operands,
            Type::SignedByte,
        )
        .compare(order, 0)),
        _ => {
            let message = "strings can only be joined with +, thinned with - and compared";
            Err(error(span, message))
        }
    }
}

fn without(mut text: &[u8], part: &[u8]) -> Vec<u8> {
    let mut kept = Vec::new();
    while let Some((&first, rest)) = text.split_first() {
        match text.strip_prefix(part) {
            Some(after) if !part.is_empty() => text = after,
            _ => {
                kept.push(first);
                text = rest;
            }
        }
    }
    kept
}

pub fn repeat(cx: &Context, code: Expr, count: Expr) -> Expr {
    // Beyond this, the call is smaller than the characters.
    const LONGEST_FOLDED: i64 = 40;
    match (code.as_constant(), count.as_constant()) {
        (Some(code), Some(count)) if count <= LONGEST_FOLDED || cx.in_constant() => {
            fixed(&vec![code as u8; count as usize])
        }
        _ => string(StringOp::Repeat, [code.to(Type::Byte), count]),
    }
}

/// Reads a count or a position, and brings it into 0 to 255.
pub fn count_in(cx: &mut Context, args: &Arguments, name: &str) -> Result<Expr> {
    cx.compute(|cx| {
        let count = cx.integer(args, name)?;
        if count.ty == Type::Byte {
            return Ok(count);
        }
        let count = cx.keep(count);
        let most = count.ty.max().min(255);
        let fits = count.clone().to(count.ty.unsigned()).at_most(most);
        let nearest = Expr::choose(count.clone().below(0), Expr::byte(0), 255);
        Ok(Expr::choose(fits, count.to(Type::Byte), nearest))
    })
}
