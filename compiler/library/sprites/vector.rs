//! VECTOR: two POSITIONs in one value, with x in the low half.

use super::path;
use crate::library::float;
use crate::library::prelude::*;
use crate::source::Span;
use crate::syntax::ast::BinaryOp;

pub const FORMS: &[Form] = &[
    Form::function(
        "= CREATE VECTOR(x, y)",
        "A pair of coordinates; vectors can be added, subtracted, compared, and multiplied or divided by a number.",
        |cx, args| path::coordinates(cx, args, ["x", "y"]).map(join),
    ),
    Form::function(
        "= {X | Y}(vector)",
        "One coordinate of a vector.",
        |cx, args| {
            let [x, y] = argument(cx, args)?;
            Ok(if args.has("X") { x } else { y })
        },
    ),
    Form::function(
        "= ROTATE VECTOR(vector, angle)",
        "A vector turned by an angle, from x towards y.",
        rotate,
    ),
];

fn join([x, y]: [Expr; 2]) -> Expr {
    let [x, y] = [x, y].map(|half| half.to(Type::Word).to(Type::Dword));
    (x | (y << 16)).to(Type::Vector)
}

/// The coordinates of a vector; any other value stands for both.
fn split(cx: &mut Context, value: Expr) -> [Expr; 2] {
    let value = cx.keep(value);
    if value.ty != Type::Vector {
        return [value.clone(), value];
    }
    let bits = value.to(Type::Dword);
    [bits.clone(), bits >> 16].map(|half| half.to(Type::Integer))
}

fn argument(cx: &mut Context, args: &Arguments) -> Result<[Expr; 2]> {
    let vector = cx.arg(args, "vector")?;
    if vector.ty != Type::Vector {
        return Err(cx.mismatch(slot(args, "vector")?, "a VECTOR", &vector));
    }
    Ok(split(cx, vector))
}

/// Arithmetic in which at least one operand is a vector.
pub fn binary(
    cx: &mut Context,
    op: BinaryOp,
    [left, right]: [Expr; 2],
    span: Span,
) -> Result<Expr> {
    cx.compute(|cx| {
        let ([x1, y1], [x2, y2]) = (split(cx, left), split(cx, right));
        let [x, y] = [(x1, x2), (y1, y2)].map(|(left, right)| {
            let result = cx.operate(op, left, right, span)?;
            cx.convert(result, Type::Integer, span)
        });
        Ok(join([x?, y?]))
    })
}

fn rotate(cx: &mut Context, args: &Arguments) -> Result<Expr> {
    let ([x, y], span) = (argument(cx, args)?, args.span);
    let [cosine, sine] = [routine::FLOAT_COSINE, routine::FLOAT_SINE]
        .map(|routine| float::of_angle(cx, args, routine).map(|value| cx.keep(value)));
    let (cosine, sine) = (cosine?, sine?);
    let mut mix = |first: &Expr, op, second: &Expr| {
        let first = cx.operate(BinaryOp::Multiply, x.clone(), first.clone(), span)?;
        let second = cx.operate(BinaryOp::Multiply, y.clone(), second.clone(), span)?;
        let sum = cx.operate(op, first, second, span)?;
        cx.convert(sum, Type::Integer, span)
    };
    Ok(join([
        mix(&cosine, BinaryOp::Subtract, &sine)?,
        mix(&sine, BinaryOp::Add, &cosine)?,
    ]))
}
