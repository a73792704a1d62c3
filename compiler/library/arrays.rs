//! Statements and functions on whole arrays. They become loops, so that no address is taken.

use super::prelude::*;
use super::{random, strings};
use crate::sema::{Array, Usage, typing};
use crate::syntax::ast::BinaryOp;

pub const FORMS: &[Form] = &[
    Form::statement(
        concat!(
            "FILL array:{name:name [WITH value] | name:name [WITH value?] RANDOM [BOOLEAN] [MIN min] [MAX max] [COUNT count]",
            " | name:name [WITH] {INC | INCREMENTAL} [MIN min] [COUNT count]},+"
        ),
        "Sets all elements to a value or to 0, and then the first ones to random numbers or to a rising sequence.",
        |cx, args| {
            args.groups("array")
                .try_for_each(|group| fill_statement(cx, group))
        },
    ),
    Form::statement(
        "SHUFFLE array:{name:name [ROUNDS rounds]},+",
        "Puts the elements in random order, or exchanges a number of random pairs.",
        |cx, args| {
            args.groups("array")
                .try_for_each(|group| shuffle(cx, group))
        },
    ),
    Form::function(
        "= {UBOUND | LBOUND}(array [, dimension])",
        "The highest or the lowest index of an array; dimensions count from 0.",
        |cx, args| {
            let sizes = cx.array(args, "array")?.dimensions;
            let dimension = cx.optional_constant(args, "dimension", 0..=sizes.len() as i64)?;
            let size = sizes[(dimension.unwrap_or(0) as usize).min(sizes.len() - 1)];
            Ok(Expr::word(if args.has("UBOUND") { size - 1 } else { 0 }))
        },
    ),
    Form::function(
        "= [ARRAY] SUM(array)",
        "The sum of all elements, in a type with room for it.",
        |cx, args| {
            let array = cx.array(args, "array")?;
            let ty = match array.element {
                ty if !ty.is_integer() => ty,
                ty if ty.size() == 1 && array.count() <= 256 => typing::doubled(ty),
                ty => Type::integer(4, ty.is_signed()),
            };
            reduce(cx, &array, ty, |cx, sum, element| {
                let next = cx.operate(BinaryOp::Add, sum.read(), element, args.span)?;
                cx.assign(sum, next)
            })
        },
    ),
    Form::function(
        "= [ARRAY] {MIN | MAX}(array)",
        "The least or the greatest element.",
        |cx, args| {
            let array = cx.array(args, "array")?;
            let op = if args.has("MIN") {
                BinaryOp::Less
            } else {
                BinaryOp::Greater
            };
            reduce(cx, &array, array.element, |cx, best, element| {
                let is_better = cx.operate(op, element.clone(), best.read(), args.span)?;
                cx.when(is_better, |cx| cx.assign(best, element))
            })
        },
    ),
    Form::function(
        "= [ARRAY] COUNT(array, value)",
        "How many elements equal a value.",
        |cx, args| {
            let array = cx.array(args, "array")?;
            let wanted = cx.arg(args, "value").and_then(|value| cx.snapshot(value))?;
            let count = cx.temporary(Expr::constant(typing::narrowest(array.count().into()), 0));
            cx.for_each(array.count(), |cx, index| {
                let found = cx.operate(BinaryOp::Equal, array.at(index).read(), wanted, args.span);
                found.map(|found| cx.when(found, |cx| cx.store(&count, count.read() + 1)))
            })?;
            Ok(count.read())
        },
    ),
];

/// Starts with the first element, and lets each of the others change the result.
fn reduce(
    cx: &mut Context,
    array: &Array,
    ty: Type,
    step: impl FnOnce(&mut Context, &Place, Expr) -> Result<()>,
) -> Result<Expr> {
    let result = cx.local("temporary", ty);
    cx.assign(&result, array.at(0).read())?;
    cx.for_each(array.count() - 1, |cx, index| {
        step(cx, &result, array.at(index.to(Type::Word) + 1).read())
    })?;
    Ok(result.read())
}

fn fill_statement(cx: &mut Context, args: &Arguments) -> Result<()> {
    let name = args
        .name("name")
        .ok_or_else(|| error(args.span, "the array is missing"))?;
    let array = cx.array_or_usual(name, 1, Usage::Write)?;
    let (ty, all) = (array.element, array.count());
    let base = match args.get("value") {
        Some(value) => cx.value_as(value, ty)?,
        None if ty == Type::String => strings::fixed(&[]),
        None => Expr::byte(0),
    };
    let rises = args.has("INC") || args.has("INCREMENTAL");
    let count = cx
        .optional_constant(args, "count", 0..=0xffff)?
        .filter(|count| *count > 0);
    let count = count.map_or(all, |count| all.min(count as u32));
    if count < all || !(rises || args.has("RANDOM")) {
        cx.fill_array(&array, base)?;
    }
    let least = cx.arg_or(args, "min", Expr::constant(Type::Long, 0))?;
    let least = cx.keep(least);
    let drawn = if rises {
        return cx.for_each(count, |cx, index| {
            cx.assign(&array.at(index.clone()), least + index)
        });
    } else if args.has("BOOLEAN") {
        random::any(Type::SignedByte).below(0)
    } else if let Some(greatest) = cx.optional(args, "max", Type::Long)? {
        let span = cx.keep(greatest - least.clone());
        cx.expression(|cx| least + random::below(cx, span))
    } else if args.has("RANDOM") {
        least + random::any(ty.unsigned())
    } else {
        return Ok(());
    };
    cx.for_each(count, |cx, index| cx.assign(&array.at(index), drawn))
}

fn shuffle(cx: &mut Context, args: &Arguments) -> Result<()> {
    let array = cx.array(args, "name")?;
    let rounds = cx.optional_constant(args, "rounds", 0..=0xffff)?;
    let all = Expr::constant(typing::narrowest(array.count().into()), array.count());
    cx.for_each(
        rounds.map_or(array.count(), |rounds| rounds as u32),
        |cx, index| {
            let (first, second) = match rounds {
                Some(_) => (random::below(cx, all.clone()), random::below(cx, all)),
                None => (index.clone(), random::below(cx, index + 1)),
            };
            let (first, second) = (
                cx.keep_place(array.at(first)),
                cx.keep_place(array.at(second)),
            );
            let spare = cx.local("temporary", array.element);
            cx.assign(&spare, first.read())?;
            cx.assign(&first, second.read())?;
            cx.assign(&second, spare.read())
        },
    )
}
