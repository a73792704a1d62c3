//! Straight paths that are walked a step at a time.

use crate::library::prelude::*;

pub const FORMS: &[Form] = &[
    Form::function(
        "= CREATE PATH(x1?, y1? {TO | ,} x2, y2)",
        "A straight path between two points, for TRAVEL.",
        |cx, args| {
            let from = coordinates(cx, args, ["x1", "y1"])?;
            let to = coordinates(cx, args, ["x2", "y2"])?;
            Ok(create(cx, from, to).read())
        },
    ),
    Form::statement(
        "TRAVEL path:place TO x:place, y:place [BY steps] [CLAMP]",
        "Goes a step or more along a path, and sets two variables to the point reached; CLAMP stops at its end.",
        |cx, args| walk(cx, args).map(drop),
    ),
    Form::function(
        "= TRAVEL(path:place TO x:place, y:place [BY steps] [CLAMP])",
        "The same, and tells whether CLAMP has held it back.",
        walk,
    ),
];

/// Two slots, each 0 if it is empty, evaluated now.
pub fn coordinates(cx: &mut Context, args: &Arguments, slots: [&str; 2]) -> Result<[Expr; 2]> {
    let [x, y] = slots.map(|slot| {
        let value = cx.arg_or(args, slot, Expr::constant(Type::Integer, 0));
        value.map(|value| cx.keep(value))
    });
    Ok([x?, y?])
}

pub fn create(cx: &mut Context, [x1, y1]: [Expr; 2], [x2, y2]: [Expr; 2]) -> Place {
    let path = cx.local("path", Type::Path);
    let address = cx.address_of(&path);
    cx.call(routine::PATH_CREATE, [x1, y1, x2, y2, address]);
    path
}

pub fn position(path: &Place) -> [Expr; 2] {
    [0, 2].map(|offset| path.part(offset, Type::Integer).read())
}

/// Moves on now, and gives whether the end of the path stopped it.
pub fn travel(cx: &mut Context, path: &Place, steps: Expr, clamps: bool) -> Expr {
    let arguments = [cx.address_of(path), steps, Expr::truth(clamps)];
    cx.keep(Expr::call(
        routine::PATH_TRAVEL,
        arguments,
        Type::SignedByte,
    ))
}

fn walk(cx: &mut Context, args: &Arguments) -> Result<Expr> {
    let path = cx.target(args, "path", Type::Path)?;
    if path.ty != Type::Path {
        return Err(cx.mismatch(slot(args, "path")?, "a PATH", &path.read()));
    }
    let steps = cx.arg_or(args, "steps", Expr::byte(1))?;
    let has_arrived = travel(cx, &path, steps, args.has("CLAMP"));
    for (name, value) in ["x", "y"].into_iter().zip(position(&path)) {
        let target = cx.target(args, name, Type::Integer)?;
        cx.assign(&target, value)?;
    }
    Ok(has_arrived)
}
