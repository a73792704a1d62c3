//! The NUMBER type: signed integers of a chosen size. The runtime adds and compares two of one size
//! where they lie. For the rest it has two registers as wide as the program's widest NUMBER.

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
    if let Some(order) = Comparison::of(op) {
        return compare(cx, order, [left, right], ty, span);
    }
    let routine = match op {
        Add => return add(cx, routine::NUMBER_SUM, [left, right], ty, span),
        Subtract => return add(cx, routine::NUMBER_DIFFERENCE, [left, right], ty, span),
        Multiply | ShiftMultiply => routine::NUMBER_MULTIPLY,
        Divide | ShiftDivide => routine::NUMBER_DIVIDE,
        Modulo => routine::NUMBER_REMAINDER,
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
    cx.call(routine, []);
    Ok(result(cx, ty))
}

fn add(
    cx: &mut Context,
    routine: Routine<4>,
    operands: [Expr; 2],
    ty: Type,
    span: Span,
) -> Result<Expr> {
    let [left, right] = addresses(cx, operands, ty, span)?;
    let result = cx.local("temporary", ty);
    let [address, size] = extent(cx, &result);
    cx.call(routine, [left, right, address, size]);
    Ok(result.read())
}

fn compare(
    cx: &mut Context,
    order: Comparison,
    operands: [Expr; 2],
    ty: Type,
    span: Span,
) -> Result<Expr> {
    let sign_at = move |cx: &mut Context, operands, ty: Type| {
        let [left, right] = addresses(cx, operands, ty, span)?;
        let arguments = [left, right, Expr::byte(ty.size())];
        Ok(cx.keep(Expr::call(
            routine::NUMBER_COMPARE,
            arguments,
            Type::SignedByte,
        )))
    };
    if ty.size() > 4 || operands.iter().all(|it| it.ty != Type::Dword) {
        return Ok(sign_at(cx, operands, ty)?.compare(order, 0));
    }
    // The top bit of a DWORD is no sign if the program has any wider NUMBER.
    let [left, right] = operands;
    let operands = [cx.snapshot(left)?, cx.snapshot(right)?];
    let sign = cx.later_value(Type::SignedByte, move |cx| {
        let widest = cx.program().value_of(setting::NUMBER_SIZE);
        sign_at(cx, operands, Type::Number(widest as u16))
    });
    Ok(sign.compare(order, 0))
}

/// Evaluates both operands as NUMBERs of one size.
fn addresses(
    cx: &mut Context,
    [left, right]: [Expr; 2],
    ty: Type,
    span: Span,
) -> Result<[Expr; 2]> {
    let left = match right.has_effects() {
        true => cx.snapshot(left)?,
        false => left,
    };
    let places = [widened(cx, left, ty, span)?, widened(cx, right, ty, span)?];
    Ok(places.map(|place| cx.address_of(&place)))
}

fn widened(cx: &mut Context, value: Expr, ty: Type, span: Span) -> Result<Place> {
    if let Type::Number(_) = value.ty {
        let value = cx.convert(value, ty, span)?;
        let place = in_memory(cx, value)?;
        return Ok(cx.keep_place(place));
    }
    let is_unsigned = value.ty == Type::Dword;
    let low = cx.convert(value, Type::Long, span)?;
    let low = cx.keep(low);
    let place = cx.local("temporary", ty);
    if ty.size() > 4 {
        let is_negative = low.clone().below(0) & Expr::truth(!is_unsigned);
        let [address, size] = extent(cx, &place);
        cx.call(routine::NUMBER_FILL_HIGH, [address, is_negative, size]);
    }
    cx.store(&place.part(0, Type::Long), low);
    Ok(place)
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
