//! Statements and functions on whole arrays. They become loops, so that no address is taken.

mod contents;

use super::prelude::*;
use super::{random, strings};
use crate::sema::{Array, Buffer, Usage, typing};
use crate::source::Diagnostic;
use crate::source::Span;
use crate::syntax::ast::BinaryOp;
pub use contents::{Contents, has_contents, numbers_in_file};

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
            for_each(cx, array.count(), |cx, index| {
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
    let result = cx.variable("temporary", ty);
    cx.assign(&result, array.at(0).read())?;
    for_each(cx, array.count() - 1, |cx, index| {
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
        fill(cx, &array, base)?;
    }
    let least = cx.arg_or(args, "min", Expr::constant(Type::Long, 0))?;
    let least = cx.keep(least);
    let drawn = if rises {
        return for_each(cx, count, |cx, index| {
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
    for_each(cx, count, |cx, index| cx.assign(&array.at(index), drawn))
}

fn shuffle(cx: &mut Context, args: &Arguments) -> Result<()> {
    let array = cx.array(args, "name")?;
    let rounds = cx.optional_constant(args, "rounds", 0..=0xffff)?;
    let all = Expr::constant(typing::narrowest(array.count().into()), array.count());
    for_each(
        cx,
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
            let spare = cx.variable("temporary", array.element);
            cx.assign(&spare, first.read())?;
            cx.assign(&first, second.read())?;
            cx.assign(&second, spare.read())
        },
    )
}

/// Runs the body with each index below a count.
pub fn for_each<T>(cx: &mut Context, count: u32, body: impl FnOnce(&mut Context, Expr) -> T) -> T {
    let count = Expr::constant(typing::narrowest(count.into()), count);
    cx.count_up(count, |cx, index| body(cx, index))
}

fn fill(cx: &mut Context, array: &Array, value: Expr) -> Result<()> {
    let value = cx.convert(value, array.element, cx.span())?;
    if array.packed {
        let (value, bytes) = (cx.keep(value), array.as_buffer().size);
        for_each(cx, bytes, |cx, index| {
            cx.store(&Place::element(array.object, index, Type::Byte), value)
        });
        return Ok(());
    }
    let value = match value.ty {
        Type::String => cx.temporary(value).read(),
        _ => cx.snapshot(value)?,
    };
    for_each(cx, array.count(), |cx, index| {
        cx.assign(&array.at(index), value)
    })
}

/// Assigns to the bare name of an array: a buffer or an array of the same size, or one value for all.
pub fn assign(cx: &mut Context, array: &Array, value: Expr, span: Span) -> Result<()> {
    if value.ty != Type::Buffer {
        let name = cx.sources.snippet(span);
        let warning = Diagnostic::warning(span, format!("this sets every element of `{name}`"))
            .help(format!("name one element, as in `{name}(0)`, or use FILL"));
        cx.report(warning);
        return fill(cx, array, value);
    }
    let size = array.as_buffer().size;
    let source = value
        .description::<Buffer>()
        .filter(|source| source.size == size);
    let source = source.ok_or_else(|| {
        error(
            span,
            format!("the array takes {size} bytes, and this has another size"),
        )
    })?;
    let ty = if array.packed {
        Type::Byte
    } else {
        array.element
    };
    let is_alike = cx.object_mut(source.object).stride == ty.size() && value.as_data().is_some();
    if is_alike {
        return for_each(cx, size / u32::from(ty.size()), |cx, index| {
            let element = Place::element(source.object, index.clone(), ty).read();
            cx.assign(&Place::element(array.object, index, ty), element)
        });
    }
    cx.call(
        "move_memory",
        [value, array.as_buffer().value(), Expr::word(size)],
    );
    Ok(())
}
