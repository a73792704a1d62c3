//! Statements that update a number in place, and the functions that work on any number.

use super::prelude::*;
use super::strings::{StringOp, operation};
use crate::sema::{Failure, Usage, typing};
use crate::syntax::ast::BinaryOp;

pub const FORMS: &[Form] = &[
    Form::statement(
        "{INC | DEC} target:place",
        "Adds 1 to a variable, or takes 1 from it.",
        |cx, args| {
            let target = updated(cx, args, "target")?;
            let op = if args.has("INC") {
                BinaryOp::Add
            } else {
                BinaryOp::Subtract
            };
            check_room(cx, args, &target, op, Expr::byte(1))?;
            let result = cx.operate(op, target.read(), Expr::byte(1), args.span)?;
            cx.assign(&target, result)
        },
    ),
    Form::statement(
        "{ADD | ADDC} target:place, amount [, low {TO | ,} high [CLAMP]]",
        "Adds to a variable. A sum outside the range becomes the other end, or with CLAMP or ADDC the nearer one.",
        add,
    ),
    Form::statement(
        "MUL target:place, operand",
        "Multiplies a variable.",
        |cx, args| update(cx, args, BinaryOp::Multiply),
    ),
    Form::statement(
        "XOR target:place, operand",
        "Flips those bits of a variable that are set in the operand.",
        |cx, args| update(cx, args, BinaryOp::Xor),
    ),
    Form::statement(
        "DIV target:place, operand [, remainder:place]",
        "Divides a variable, and may store the remainder.",
        divide,
    ),
    Form::statement(
        "SWAP first:place, second:place",
        "Exchanges the values of two variables.",
        swap,
    ),
    Form::statement(
        "AT {(first:place, second:place) | first:place, second:place}",
        "Exchanges two strings, as in Simons' BASIC.",
        swap,
    ),
    Form::function(
        "= ABS(x)",
        "A number without its sign, in the unsigned type of the same size.",
        |cx, args| {
            let x = number(cx, args, "x")?;
            if !is_wide(&x) {
                return Ok(cx.magnitude(x));
            }
            let x = cx.snapshot(x)?;
            let negative = cx.operate(BinaryOp::Less, x.clone(), Expr::byte(0), args.span)?;
            let negated = cx.operate(BinaryOp::Subtract, Expr::byte(0), x.clone(), args.span)?;
            choose(cx, negative, [negated, x])
        },
    ),
    Form::function(
        "= SGN(x)",
        "-1, 0 or 1, by the sign of a number.",
        |cx, args| {
            let x = number(cx, args, "x")?;
            let x = cx.snapshot(x)?;
            let negative = cx.operate(BinaryOp::Less, x.clone(), Expr::byte(0), args.span)?;
            let other = cx.operate(BinaryOp::NotEqual, x, Expr::byte(0), args.span)?;
            let sign = |value| Expr::constant(Type::SignedByte, value);
            Ok(Expr::choose(
                negative,
                sign(-1),
                Expr::choose(other, sign(1), 0),
            ))
        },
    ),
    Form::function(
        "= {MIN | MAX}(a, b)",
        "The lesser or the greater of two numbers or strings.",
        |cx, args| {
            let a = cx.arg(args, "a").and_then(|a| cx.snapshot(a))?;
            let b = cx.arg(args, "b").and_then(|b| cx.snapshot(b))?;
            let op = if args.has("MIN") {
                BinaryOp::Less
            } else {
                BinaryOp::GreaterOrEqual
            };
            let takes_first = cx.operate(op, a.clone(), b.clone(), args.span)?;
            choose(cx, takes_first, [a, b])
        },
    ),
    Form::function(
        "= POW(base, exponent)",
        "The same as `base ^ exponent`.",
        |cx, args| {
            let base = cx.arg(args, "base")?;
            cx.operate_with(BinaryOp::Power, base, slot(args, "exponent")?)
        },
    ),
    Form::function(
        "= RANGE(x, low, high)",
        "Tells whether a number is between two others, or equals one.",
        |cx, args| {
            let x = cx.arg(args, "x").and_then(|x| cx.snapshot(x))?;
            let not_below =
                cx.operate_with(BinaryOp::GreaterOrEqual, x.clone(), slot(args, "low")?)?;
            Ok(not_below & cx.operate_with(BinaryOp::LessOrEqual, x, slot(args, "high")?)?)
        },
    ),
    Form::function(
        "= BIT(x, position)",
        "Tells whether a bit of a number is set.",
        |cx, args| {
            let x = cx.integer(args, "x")?;
            cx.operate_with(BinaryOp::HasBit, x, slot(args, "position")?)
        },
    ),
    Form::function(
        "= COMBINE NIBBLE(low, high)",
        "The BYTE made of the low four bits of two numbers.",
        |cx, args| {
            let low = cx.arg_as(args, "low", Type::Byte)?;
            Ok((low & 15) | (cx.arg_as(args, "high", Type::Byte)? << 4))
        },
    ),
    Form::function(
        "= IF(condition, yes, no)",
        "The first value if the condition is true, and else the second.",
        |cx, args| {
            let condition = cx.condition(slot(args, "condition")?)?;
            // In a table, the other value may have none for this index.
            if let Some(holds) = condition.as_constant().filter(|_| cx.in_table()) {
                return cx.arg(args, if holds != 0 { "yes" } else { "no" });
            }
            match (cx.arg(args, "yes"), cx.arg(args, "no")) {
                // The type of a recursive result shows only in the value that makes no call.
                (Ok(known), Err(Failure::Reported)) | (Err(Failure::Reported), Ok(known)) => {
                    Ok(known)
                }
                (yes, no) => choose(cx, condition, [yes?, no?]),
            }
        },
    ),
    Form::function(
        "= TRUE",
        "The value of a comparison that holds: -1, with every bit set.",
        |cx, _| Ok(cx.true_value()),
    ),
    Form::function(
        "= FALSE",
        "The value of a comparison that fails: 0.",
        |_, _| Ok(Expr::truth(false)),
    ),
];

/// A variable that is read and then written.
fn updated(cx: &mut Context, args: &Arguments, name: &str) -> Result<Place> {
    let place = cx.place_for(
        slot(args, name)?,
        cx.rules().defaults.variable,
        Usage::Update,
    )?;
    Ok(cx.keep_place(place))
}

fn number(cx: &mut Context, args: &Arguments, name: &str) -> Result<Expr> {
    let value = cx.arg(args, name)?;
    match value.ty {
        ty if !ty.is_numeric() => Err(cx.mismatch(slot(args, name)?, "a number", &value)),
        _ => Ok(value),
    }
}

fn is_wide(value: &Expr) -> bool {
    matches!(value.ty, Type::Float | Type::Number(_))
}

/// Evaluates one of two values, in a type that suits both.
fn choose(cx: &mut Context, condition: Expr, [yes, no]: [Expr; 2]) -> Result<Expr> {
    let ty = match (yes.ty, no.ty) {
        (first, second) if first == second => first,
        (first, second) if first.is_integer() && second.is_integer() => {
            typing::holding_both(&yes, &no)
        }
        (first, _) if first.is_integer() => no.ty,
        (first, _) => first,
    };
    let span = cx.span();
    let (yes, no) = (cx.convert(yes, ty, span)?, cx.convert(no, ty, span)?);
    if !ty.is_block() {
        return Ok(Expr::choose(condition, yes, no));
    }
    let result = cx.local("temporary", ty);
    let (first, second) = cx.either(
        condition,
        |cx| cx.assign(&result, yes),
        |cx| cx.assign(&result, no),
    );
    first.and(second).map(|()| result.read())
}

fn update(cx: &mut Context, args: &Arguments, op: BinaryOp) -> Result<()> {
    let target = updated(cx, args, "target")?;
    let result = cx.operate_with(op, target.read(), slot(args, "operand")?)?;
    cx.assign(&target, result)
}

fn divide(cx: &mut Context, args: &Arguments) -> Result<()> {
    if args.get("remainder").is_none() {
        return update(cx, args, BinaryOp::Divide);
    }
    let target = updated(cx, args, "target")?;
    let dividend = cx.snapshot(target.read())?;
    let divisor = cx
        .arg(args, "operand")
        .and_then(|divisor| cx.snapshot(divisor))?;
    let quotient = match divisor.as_constant() {
        Some(_) => cx.operate_with(BinaryOp::Divide, dividend.clone(), slot(args, "operand")?)?,
        None => cx.operate(
            BinaryOp::Divide,
            dividend.clone(),
            divisor.clone(),
            args.span,
        )?,
    };
    let written = slot(args, "operand")?;
    let literal = divisor
        .as_constant()
        .filter(|_| cx.is_literal(written) && divisor.ty.is_integer());
    let shift = literal.and_then(|value| typing::shift_count(target.ty, value));
    // A shift rounds down, and what it drops is the remainder that goes with that.
    let rest = if let Some(places) = shift.filter(|_| target.ty.is_integer()) {
        dividend & ((1 << places) - 1)
    } else {
        cx.operate(BinaryOp::Modulo, dividend, divisor, args.span)?
    };
    let remainder = cx.target(args, "remainder", target.ty)?;
    cx.assign(&target, quotient)?;
    cx.assign(&remainder, rest)
}

/// Where the build asks for it, stops unless the target can hold the result. Gives back the amount.
fn check_room(
    cx: &mut Context,
    args: &Arguments,
    target: &Place,
    op: BinaryOp,
    amount: Expr,
) -> Result<Expr> {
    if !cx.checks_room_in(target) || !amount.ty.is_integer() {
        return Ok(amount);
    }
    let amount = cx.keep(amount);
    let [old, change] = [target.read(), amount.clone()].map(|it| it.to(Type::Long));
    let exact = cx.operate(op, old, change, args.span)?;
    cx.check_room(target, slot(args, "target")?.span, exact);
    Ok(amount)
}

fn add(cx: &mut Context, args: &Arguments) -> Result<()> {
    let target = updated(cx, args, "target")?;
    let amount = cx.arg(args, "amount")?;
    if args.get("low").is_none() {
        let amount = check_room(cx, args, &target, BinaryOp::Add, amount)?;
        let sum = cx.operate(BinaryOp::Add, target.read(), amount, args.span)?;
        return cx.assign(&target, sum);
    }
    let amount = cx.snapshot(amount)?;
    let low = cx.arg(args, "low").and_then(|low| cx.snapshot(low))?;
    let high = cx.arg(args, "high").and_then(|high| cx.snapshot(high))?;
    let sum = if target.ty.is_integer() && amount.ty.is_integer() {
        target
            .read()
            .to(type_of_sum(target.ty, &amount, [&low, &high]))
            + amount
    } else {
        cx.operate(BinaryOp::Add, target.read(), amount, args.span)?
    };
    let sum = cx.snapshot(sum)?;
    let under = cx.operate(BinaryOp::Less, sum.clone(), low.clone(), args.span)?;
    let over = cx.operate(BinaryOp::Greater, sum.clone(), high.clone(), args.span)?;
    let clamps = args.has("ADDC") || args.has("CLAMP");
    let results = if clamps {
        [low, high, sum]
    } else {
        [high, low, sum]
    };
    let [if_under, if_over, sum] = results.map(|result| cx.convert(result, target.ty, args.span));
    let not_under = cx.compute(|cx| choose(cx, over, [if_over?, sum?]))?;
    let result = choose(cx, under, [if_under?, not_under])?;
    cx.assign(&target, result)
}

/// A type in which a step out of the range cannot wrap back into it.
fn type_of_sum(ty: Type, amount: &Expr, ends: [&Expr; 2]) -> Type {
    let stays_in_type = |end: &&Expr| {
        let step = end.as_constant().zip(amount.as_constant());
        step.is_some_and(|(end, amount)| ty.holds(end + amount))
    };
    if ends.iter().all(stays_in_type) {
        return typing::plain(ty);
    }
    let amount = amount.as_constant().map_or(amount.ty, typing::narrowest);
    Type::integer(
        2 * ty.size().max(amount.size()),
        ty.is_signed() || amount.is_signed(),
    )
}

fn swap(cx: &mut Context, args: &Arguments) -> Result<()> {
    let first = cx.target(args, "first", cx.rules().defaults.variable)?;
    let second = cx.target(args, "second", first.ty)?;
    let holds = |wide: Type, narrow: Type| match (wide.is_integer(), narrow.is_integer()) {
        (true, true) => wide.size() >= narrow.size() && (wide != Type::Bit || narrow == Type::Bit),
        (true, false) => !narrow.is_numeric() || narrow.is_handle(),
        _ => true,
    };
    if !(holds(first.ty, second.ty) && holds(second.ty, first.ty)) {
        let [one, other] = [first.ty, second.ty].map(Type::with_article);
        cx.warn(
            args.span,
            format!("exchanging {one} with {other} may lose part of a value"),
        );
    }
    if (first.ty, second.ty) == (Type::String, Type::String) {
        let variables = [first.read(), second.read()];
        cx.keep(operation(StringOp::Exchange, variables, Type::Byte));
        return Ok(());
    }
    let (held, displaced) = (cx.read_described(&first), cx.read_described(&second));
    let spare = cx.local("temporary", first.ty);
    cx.assign(&spare, held)?;
    cx.assign(&first, displaced)?;
    cx.assign(&second, cx.read_described(&spare))
}
