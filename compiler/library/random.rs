//! Random numbers.

use super::prelude::*;
use crate::sema::typing;
use crate::syntax::ast::BinaryOp;
use crate::tree::{ExprKind, PlaceKind};

pub const FORMS: &[Form] = &[
    Form::statement(
        "RANDOMIZE [seed]",
        "Seeds the random numbers. With a seed that reads neither the clock nor memory, they repeat from run to run.",
        randomize,
    ),
    Form::function(
        "= RND(limit)",
        "A random integer from 0 to limit - 1; RND(1) and RND(0) give a FLOAT from 0 up to 1.",
        |cx, args| {
            let limit = cx.integer(args, "limit")?;
            match limit.as_constant() {
                Some(0 | 1) if cx.is_literal(slot(args, "limit")?) => fraction(cx),
                _ => Ok(below(cx, limit)),
            }
        },
    ),
    Form::function(
        "= RANDOM {WIDTH | HEIGHT}",
        "A random x or y coordinate on the screen.",
        |cx, args| {
            let limit = match args.has("WIDTH") {
                true => super::screen::width(cx),
                false => Expr::constant(Type::Integer, 200),
            };
            Ok(below(cx, limit))
        },
    ),
    Form::function(
        "= RANDOM type:type",
        "Any value of a type, at random; a FLOAT is from 0 up to 1.",
        |cx, args| {
            let written = args
                .type_in("type")
                .ok_or_else(|| error(args.span, "the type is missing"))?;
            match cx.named_type(written)? {
                Type::Float => fraction(cx),
                Type::Bit => Ok(any(Type::SignedByte).below(0)),
                ty if ty.is_integer() => Ok(any(ty)),
                ty => Err(error(
                    args.span,
                    format!("RANDOM cannot make {}", ty.with_article()),
                )),
            }
        },
    ),
];

fn randomize(cx: &mut Context, args: &Arguments) -> Result<()> {
    let seed = cx.optional(args, "seed", Type::Dword)?;
    let noise = &mut cx.state().wants_noise;
    *noise |= seed.as_ref().is_none_or(reads_the_machine);
    let noise = *noise;
    cx.setting(setting::RANDOM_NOISE, noise.into());
    cx.call(routine::RANDOM_SEED, [seed.unwrap_or(Expr::byte(0))]);
    Ok(())
}

fn reads_the_machine(value: &Expr) -> bool {
    let peeks =
        matches!(&value.kind, ExprKind::Read(place) if matches!(place.kind, PlaceKind::Memory(_)));
    peeks || value.has_effects() || value.operands().iter().any(reads_the_machine)
}

pub fn any(ty: Type) -> Expr {
    let byte = |at: u32| Expr::call(routine::RANDOM_BYTE, [], ty.unsigned()) << (8 * at);
    (1..ty.size().into())
        .fold(byte(0), |low, at| low | byte(at))
        .to(ty)
}

/// A number below the limit, in the limit's type. Below 0 there is only 0.
pub fn below(cx: &mut Context, limit: Expr) -> Expr {
    let ty = limit.ty;
    let known = limit.as_constant().filter(|limit| *limit > 0);
    let narrow = known.map_or(ty.unsigned(), |limit| typing::narrowest(limit - 1));
    match (known, narrow) {
        (Some(limit), _) if limit.count_ones() == 1 => any(narrow) & (limit - 1),
        (Some(known), Type::Byte) => Expr::call(
            routine::RANDOM_BELOW_MASKED_BYTE,
            [limit, mask(known)],
            narrow,
        ),
        (Some(known), Type::Word) => Expr::call(
            routine::RANDOM_BELOW_MASKED_WORD,
            [limit, mask(known >> 8)],
            narrow,
        ),
        (_, Type::Byte) => Expr::call(routine::RANDOM_BELOW_BYTE, [limit], narrow),
        (_, Type::Word) => Expr::call(routine::RANDOM_BELOW_WORD, [limit], narrow),
        _ => below_long(cx, limit.to(narrow)),
    }
    .to(ty)
}

/// What a fixed seed gives must stay the same, and that is a remainder.
fn below_long(cx: &mut Context, limit: Expr) -> Expr {
    let (ty, limit) = (limit.ty, cx.keep(limit));
    cx.later_value(ty, move |cx| {
        Ok(match cx.program().value_of(setting::RANDOM_NOISE) {
            0 => Expr::choose(limit.clone(), any(ty) % limit, 0),
            _ => Expr::call(routine::RANDOM_BELOW_LONG, [limit], ty),
        })
    })
}

/// The least run of low bits that is at least a positive limit.
fn mask(limit: i64) -> Expr {
    Expr::byte((2 << limit.ilog2()) - 1)
}

fn fraction(cx: &mut Context) -> Result<Expr> {
    let scale = crate::tree::float::literal(1.0 / 65536.0);
    cx.operate(BinaryOp::Multiply, any(Type::Word), scale, cx.span())
}
