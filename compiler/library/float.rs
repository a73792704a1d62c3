//! The FLOAT type: IEEE 754 single precision without its special values.

use std::f32::consts::{FRAC_2_PI, PI};

use super::prelude::*;
use crate::source::Span;
use crate::tree::float::{at_full_width, constant, known};
use crate::tree::strings::StringOp;
use crate::tree::{Comparison, ExprKind};

const SIGN_BIT: i64 = 1 << 31;
const MANTISSA_BITS: u32 = (1 << 23) - 1;

pub const FORMS: &[Form] = &[
    Form::function(
        "= PI[()]",
        "The ratio of a circle's length to its width.",
        |_, _| Ok(constant(PI)),
    ),
    Form::function(
        "= INT(x)",
        "The largest whole number that is not above a value.",
        |cx, args| {
            let x = cx.arg(args, "x")?;
            Ok(match (x.ty, known(&x)) {
                (Type::Float, Some(x)) => match x.floor() as i64 {
                    whole if Type::Integer.holds(whole) => Expr::constant(Type::Integer, whole),
                    whole => Expr::constant(Type::Long, whole),
                },
                (Type::Float, None) => {
                    Expr::call(routine::FLOAT_FLOOR, [x], Type::Long).to(Type::Integer)
                }
                (Type::Number(_), _) => x,
                (ty, _) if ty.is_integer() => x,
                _ => return Err(cx.mismatch(slot(args, "x")?, "a number", &x)),
            })
        },
    ),
    Form::function(
        "= SQR(x)",
        "The square root, which is rounded down unless the value is a FLOAT.",
        square_root,
    ),
    Form::function("= SIN(angle)", "The sine of an angle.", |cx, args| {
        circular(cx, args, routine::FLOAT_SINE, f64::sin)
    }),
    Form::function("= COS(angle)", "The cosine of an angle.", |cx, args| {
        circular(cx, args, routine::FLOAT_COSINE, f64::cos)
    }),
    Form::function("= TAN(angle)", "The tangent of an angle.", |cx, args| {
        circular(cx, args, routine::FLOAT_TANGENT, f64::tan)
    }),
    Form::function("= LOG(x)", "The natural logarithm.", |cx, args| {
        let x = cx.arg_as(args, "x", Type::Float)?;
        match in_table(cx, &x) {
            Some(x) => worked_out(x.ln(), args.span),
            None => Ok(call(routine::FLOAT_LOGARITHM, [x])),
        }
    }),
    Form::function("= EXP(x)", "The number e to a power.", |cx, args| {
        let x = cx.arg_as(args, "x", Type::Float)?;
        match in_table(cx, &x) {
            Some(x) => worked_out(x.exp(), args.span),
            None => Ok(call(routine::FLOAT_EXPONENTIAL, [x])),
        }
    }),
    Form::statement(
        "{DEGREE | RADIAN}",
        "Chooses the unit of the angles that are written below it.",
        |cx, args| {
            cx.state().in_degrees = args.has("DEGREE");
            Ok(())
        },
    ),
    Form::statement(
        "DEFINE FLOAT PRECISION {FAST | SINGLE}",
        "Is not needed, since FLOAT is always single precision.",
        |_, _| Ok(()),
    ),
];

fn call<const N: usize>(routine: Routine<N>, arguments: [Expr; N]) -> Expr {
    Expr::call(routine, arguments, Type::Float)
}

/// Converts between this type and another numeric one.
pub fn convert(cx: &mut Context, value: Expr, to: Type, span: Span) -> Result<Expr> {
    if value.ty == to {
        return Ok(value);
    }
    if to != Type::Float {
        let whole = match known(&value) {
            Some(value) => Expr::constant(Type::Long, value as i64),
            None => Expr::call(routine::FLOAT_TO_LONG, [value], Type::Long),
        };
        return cx.convert(whole, to, span);
    }
    // VAL keeps the fraction when its result is wanted as a FLOAT.
    if let ExprKind::String(StringOp::Value, _) = value.kind {
        return Ok(Expr::new(value.kind, Type::Float));
    }
    let value = match value.ty {
        Type::Number(_) => cx.convert(value, Type::Long, span)?,
        _ => at_full_width(value),
    };
    let routine = match (value.as_constant(), value.ty.size(), value.ty.is_signed()) {
        (Some(whole), ..) => return Ok(constant(whole as f32)),
        (_, ..=2, true) => routine::FLOAT_FROM_INTEGER,
        (_, ..=2, false) => routine::FLOAT_FROM_WORD,
        (.., true) => routine::FLOAT_FROM_LONG,
        (.., false) => routine::FLOAT_FROM_DWORD,
    };
    Ok(call(routine, [value]))
}

/// Any operator or comparison; at least one operand has this type, and both are numeric.
pub fn binary(
    cx: &mut Context,
    op: ast::BinaryOp,
    [left, right]: [Expr; 2],
    span: Span,
) -> Result<Expr> {
    use ast::BinaryOp::{Add, Divide, Multiply, Power, ShiftDivide, ShiftMultiply, Subtract};
    let order = Comparison::of(op);
    let (routine, fold): (_, fn(f32, f32) -> f32) = match op {
        Add => (routine::FLOAT_ADD, |a, b| a + b),
        Subtract => (routine::FLOAT_SUBTRACT, |a, b| a - b),
        Multiply | ShiftMultiply => (routine::FLOAT_MULTIPLY, |a, b| a * b),
        Divide | ShiftDivide => (routine::FLOAT_DIVIDE, |a, b| a / b),
        _ if order.is_some() || op == Power => (routine::FLOAT_POWER, |a, _| a),
        // MOD and the logical operators work on the whole parts.
        _ => {
            let left = cx.convert(left, Type::Long, span)?;
            let right = cx.convert(right, Type::Long, span)?;
            return cx.operate(op, left, right, span);
        }
    };
    let left = convert(cx, left, Type::Float, span)?;
    let right = convert(cx, right, Type::Float, span)?;
    Ok(match (order, op, known(&left), known(&right)) {
        (Some(order), ..) => compare(order, left, right),
        (_, Power, Some(base), Some(power)) if cx.in_table() => {
            worked_out(f64::from(base).powf(power.into()), span)?
        }
        (_, Divide, _, Some(0.0)) if cx.in_table() => {
            return Err(error(span, "this constant is divided by zero"));
        }
        (_, Power, ..) => call(routine, [left, right]),
        (_, _, Some(left), Some(right)) => constant(fold(left, right)),
        (_, Subtract, Some(0.0), _) => call(routine::FLOAT_NEGATE, [right]),
        (_, Multiply, _, Some(factor)) if let Some(power) = power_of_two(factor) => {
            scale(left, power)
        }
        (_, Multiply, Some(factor), _) if let Some(power) = power_of_two(factor) => {
            scale(right, power)
        }
        (_, Divide, _, Some(divisor)) if let Some(power) = power_of_two(divisor) => {
            scale(left, -power)
        }
        _ => call(routine, [left, right]),
    })
}

fn power_of_two(value: f32) -> Option<i64> {
    let bits = value.to_bits();
    (value > 0.0 && bits & MANTISSA_BITS == 0).then(|| i64::from(bits >> 23) - 127)
}

fn scale(value: Expr, power: i64) -> Expr {
    call(routine::FLOAT_SCALE, [value, Expr::byte(power)])
}

/// Each value has one bit pattern, and those of values from 0 up are in the order of a LONG.
fn compare(order: Comparison, left: Expr, right: Expr) -> Expr {
    let is_positive = |value: &Expr| value.as_constant().is_some_and(|it| it & SIGN_BIT == 0);
    match (known(&left), known(&right)) {
        (Some(left), Some(right)) => Expr::truth(order.holds(left, right)),
        _ if matches!(order, Comparison::Equal | Comparison::NotEqual)
            || is_positive(&left)
            || is_positive(&right) =>
        {
            left.to(Type::Long).compare(order, right.to(Type::Long))
        }
        _ => Expr::call(routine::FLOAT_COMPARE, [left, right], Type::SignedByte).compare(order, 0),
    }
}

/// Elsewhere the runtime works a function out, and its last digit may differ from the compiler's.
fn in_table(cx: &Context, value: &Expr) -> Option<f64> {
    known(value).filter(|_| cx.in_table()).map(f64::from)
}

fn worked_out(value: f64, span: Span) -> Result<Expr> {
    match (value as f32).is_finite() {
        true => Ok(constant(value as f32)),
        false => Err(error(span, "this has no value that a FLOAT can hold")),
    }
}

fn circular(
    cx: &mut Context,
    args: &Arguments,
    routine: Routine<1>,
    function: fn(f64) -> f64,
) -> Result<Expr> {
    /// What is left of 0 by the rounding of pi.
    const NOISE: f64 = 1e-12;
    if !cx.in_table() {
        return of_angle(cx, args, routine);
    }
    let angle = cx.arg_as(args, "angle", Type::Float)?;
    let Some(known) = in_table(cx, &angle) else {
        return Ok(call(routine, [angle]));
    };
    let value = function(if cx.state().in_degrees {
        known.to_radians()
    } else {
        known
    });
    let value = match value.abs() {
        ..NOISE => 0.0,
        size if size > 1.0 / NOISE => f64::INFINITY,
        _ => value,
    };
    worked_out(value, args.span)
}

/// The routines take right angles, so that those of whole degrees are exact.
pub fn of_angle(cx: &mut Context, args: &Arguments, routine: Routine<1>) -> Result<Expr> {
    let angle = cx.arg_as(args, "angle", Type::Float)?;
    let (op, unit) = match cx.state().in_degrees {
        true => (ast::BinaryOp::Divide, 90.0),
        false => (ast::BinaryOp::Multiply, FRAC_2_PI),
    };
    Ok(call(
        routine,
        [binary(cx, op, [angle, constant(unit)], args.span)?],
    ))
}

fn square_root(cx: &mut Context, args: &Arguments) -> Result<Expr> {
    let x = cx.arg(args, "x")?;
    if x.ty == Type::Float {
        return Ok(match known(&x) {
            Some(x) if cx.in_table() => worked_out(x.sqrt().into(), args.span)?,
            Some(x) => constant(x.sqrt()),
            None => call(routine::FLOAT_SQUARE_ROOT, [x]),
        });
    }
    let (operand, routine, result) = match x.ty.size() {
        ..=2 => (Type::Word, routine::WORD_SQUARE_ROOT, Type::Byte),
        _ => (Type::Dword, routine::DWORD_SQUARE_ROOT, Type::Word),
    };
    let x = cx.convert(x, operand, args.span)?;
    Ok(match x.as_constant() {
        Some(x) => Expr::constant(result, x.isqrt()),
        None => Expr::call(routine, [x], result),
    })
}
