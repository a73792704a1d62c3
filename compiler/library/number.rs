//! The NUMBER type: signed integers of a chosen size. The runtime works on two registers as wide as
//! the program's widest NUMBER, so each operation loads them and stores its result.

use super::prelude::*;
use super::strings;
use crate::source::Span;

/// The most bytes whose digits and sign fit in a string.
const WIDEST: i64 = 100;

pub const FORMS: &[Form] = &[
    Form::statement(
        "DEFINE NUMBER BYTES size",
        "Sets the size of each NUMBER that is declared below.",
        |cx, args| {
            let size = cx.constant(args, "size", 4..=WIDEST)? as u16;
            cx.rules_mut().number_size = size;
            cx.setting_at_least(setting::NUMBER_SIZE, size.into());
            Ok(())
        },
    ),
    Form::statement(
        "DEFINE NUMBER DIGITS count",
        "Is not needed, since a NUMBER is always written in full.",
        |cx, args| cx.constant(args, "count", 1..=0xffff).map(drop),
    ),
];

/// Converts between this type and another numeric one.
pub fn convert(cx: &mut Context, value: Expr, to: Type, span: Span) -> Result<Expr> {
    if let Type::Number(_) = to {
        load(cx, value, span)?;
        return Ok(result(cx, to));
    }
    let low_bytes = in_memory(cx, value)?.part(0, Type::Long).read();
    cx.convert(low_bytes, to, span)
}

/// Any operator or comparison; at least one operand has this type, and both are numeric.
pub fn binary(
    cx: &mut Context,
    op: ast::BinaryOp,
    [left, right]: [Expr; 2],
    span: Span,
) -> Result<Expr> {
    use ast::BinaryOp::{Add, Divide, Modulo, Multiply, ShiftDivide, ShiftMultiply, Subtract};
    let ty = Type::Number(left.ty.size().max(right.ty.size()));
    let order = Comparison::of(op);
    let routine = match op {
        Add => routine::NUMBER_ADD,
        Subtract => routine::NUMBER_SUBTRACT,
        Multiply | ShiftMultiply => routine::NUMBER_MULTIPLY,
        Divide | ShiftDivide => routine::NUMBER_DIVIDE,
        Modulo => routine::NUMBER_REMAINDER,
        _ if order.is_some() => routine::NUMBER_COMPARE,
        _ => {
            return Err(error(
                span,
                "a NUMBER takes only +, -, *, /, MOD and comparisons",
            ));
        }
    };
    let left = cx.snapshot(left)?;
    load(cx, right, span)?;
    cx.call(routine::NUMBER_MAKE_SECOND, []);
    load(cx, left, span)?;
    if let Some(order) = order {
        let sign = cx.keep(Expr::call(routine, [], Type::SignedByte));
        return Ok(sign.compare(order, 0));
    }
    cx.call(routine, []);
    Ok(result(cx, ty))
}

pub fn decimal(cx: &mut Context, value: Expr) -> Result<Expr> {
    let place = in_memory(cx, value)?;
    Ok(strings::appended(
        routine::APPEND_BIG_NUMBER,
        extent(cx, &place),
    ))
}

fn in_memory(cx: &mut Context, value: Expr) -> Result<Place> {
    if let Some(place) = value.as_place() {
        return Ok(place.clone());
    }
    let copy = cx.local("temporary", value.ty);
    cx.assign(&copy, value)?;
    Ok(copy)
}

fn extent(cx: &Context, place: &Place) -> [Expr; 2] {
    [cx.address_of(place), Expr::byte(place.ty.size())]
}

fn load(cx: &mut Context, value: Expr, span: Span) -> Result<()> {
    if let Type::Number(_) = value.ty {
        let place = in_memory(cx, value)?;
        cx.call(routine::NUMBER_LOAD, extent(cx, &place));
    } else {
        let is_unsigned = value.ty == Type::Dword;
        let value = cx.convert(value, Type::Long, span)?;
        let sign_mask = Expr::byte(if is_unsigned { 0 } else { 0x80 });
        cx.call(routine::NUMBER_FROM_LONG, [value, sign_mask]);
    }
    Ok(())
}

fn result(cx: &mut Context, ty: Type) -> Expr {
    let place = cx.local("temporary", ty);
    cx.call(routine::NUMBER_STORE, extent(cx, &place));
    place.read()
}
