//! Drawing by strings of moves.

use super::colour::in_colour;
use super::cursor::{Point, cursor, point};
use crate::library::prelude::*;

pub const FORMS: &[Form] = &[
    Form::statement(
        "DRAW moves, x, y, colour",
        "Draws from a point by Simons' BASIC's digits: 0 to 3 move right, up, down and left, 5 to 8 draw so, and 9 ends.",
        |cx, args| follow(cx, args, routine::DRAW_DIGITS),
    ),
    Form::statement(
        "DRAW moves",
        "Draws from the graphics cursor by letters and numbers: U D L R, the diagonals E F G H, M to a point; B before a move lifts the pen and N comes back; C colour, S scale in quarters, A quarter turns.",
        |cx, args| follow(cx, args, routine::DRAW_LETTERS),
    ),
    Form::statement(
        "ROT angle [, step]",
        "Turns DRAW strings by eighths clockwise, and sets the length of their steps.",
        |cx, args| {
            let angle = cx.arg_as(args, "angle", Type::Byte)?;
            cx.poke(Expr::symbol(symbol::TURTLE_TURN), angle);
            if let Some(step) = cx.optional(args, "step", Type::Byte)? {
                let step = cx.keep(step);
                cx.poke(Expr::symbol(symbol::TURTLE_STEP), step.clone());
                cx.poke(Expr::symbol(symbol::TURTLE_SCALE), step);
            }
            Ok(())
        },
    ),
];

fn follow(cx: &mut Context, args: &Arguments, routine: Routine<2>) -> Result<()> {
    let Point { written, x, y } = point(cx, args, ["x", "y"])?;
    let start = [x, y];
    let turtle =
        [0, 2].map(|offset| Place::memory(Expr::symbol(symbol::TURTLE_AT) + offset, Type::Integer));
    for (place, value) in turtle.iter().zip(&start) {
        cx.store(place, value.clone());
    }
    let moves = cx.arg_as(args, "moves", Type::String)?;
    in_colour(cx, args.get("colour"), |cx| {
        cx.call(routine.with_string(), [moves])
    })?;
    for (axis, cursor) in cursor(cx).iter().enumerate() {
        cx.store(
            cursor,
            written[axis].clone() + turtle[axis].read() - start[axis].clone(),
        );
    }
    Ok(())
}
