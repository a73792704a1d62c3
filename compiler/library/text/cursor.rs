//! The text cursor and its colours, as statements and as control codes.

use super::{bytes, state};
use crate::library::prelude::*;
use crate::library::strings;
use crate::tree::string_op::{Control, StringOp};

const TAB: u8 = 9;

pub const FORMS: &[Form] = &[
    Form::statement(
        "LOCATE x?, y?",
        "Moves the cursor to a column and a row of the console, counting from 0.",
        |cx, args| {
            let x = cx.optional(args, "x", Type::Byte)?;
            match (x, cx.optional(args, "y", Type::Byte)?) {
                (Some(x), Some(y)) => obey(cx, Control::Locate, vec![x, y]),
                (Some(x), None) => cx.call("cursor_to_column", [x]),
                (None, Some(y)) => cx.call("cursor_to_row", [y]),
                (None, None) => {}
            }
            Ok(())
        },
    ),
    Form::statement(
        "CMOVE x?, y?",
        "Moves the cursor by columns and rows, as far as the edge of the console.",
        |cx, args| {
            let x = cx.arg_or(args, "x", Expr::byte(0))?;
            let y = cx.arg_or(args, "y", Expr::byte(0))?;
            obey(cx, Control::Move, vec![x, y]);
            Ok(())
        },
    ),
    Form::statement(
        "{CUP | CDOWN | CLEFT | CRIGHT}",
        "Moves the cursor one step.",
        |cx, args| {
            obey(cx, Control::Move, step(args));
            Ok(())
        },
    ),
    Form::statement(
        "HOME",
        "Moves the cursor to the top left of the console.",
        |cx, _| {
            cx.call("cursor_home", []);
            Ok(())
        },
    ),
    Form::statement(
        "{BOTTOM | LBOTTOM}",
        "Moves the cursor to the last row; LBOTTOM also to the first column.",
        |cx, args| {
            if args.has("LBOTTOM") {
                cx.call("cursor_home", []);
            }
            cx.store(&state("text_y"), state("console_bottom").read() - 1);
            Ok(())
        },
    ),
    Form::statement(
        "MEMORIZE",
        "Notes where the cursor is, for REMEMBER.",
        |cx, _| {
            cx.call("cursor_memorize", []);
            Ok(())
        },
    ),
    Form::statement(
        "REMEMBER",
        "Moves the cursor to where MEMORIZE noted it.",
        |cx, _| {
            cx.call("cursor_remember", []);
            Ok(())
        },
    ),
    Form::function(
        "= {XCURS | X CURS}",
        "The cursor's column on the screen.",
        |_, _| Ok(state("text_x").read().to(Type::SignedByte)),
    ),
    Form::function(
        "= {YCURS | Y CURS}",
        "The cursor's row on the screen.",
        |_, _| Ok(state("text_y").read().to(Type::SignedByte)),
    ),
    Form::statement(
        "{PEN | INK} colour",
        "Sets the colour of text and drawing.",
        |cx, args| {
            let colour = bytes(cx, args, ["colour"])?;
            obey(cx, Control::Pen, colour.into());
            Ok(())
        },
    ),
    Form::statement(
        "INKB condition, first?, second?",
        "Sets the pen to the first colour if a condition holds, and else to the second.",
        |cx, args| {
            let condition = cx.integer(args, "condition")?;
            let first = cx.arg_or(args, "first", state("pen_colour").read())?;
            let second = cx.arg_or(args, "second", state("pen_colour").read())?;
            obey(
                cx,
                Control::Pen,
                vec![Expr::choose(condition, first, second)],
            );
            Ok(())
        },
    ),
    Form::statement("PAPER colour", "Sets the background colour.", |cx, args| {
        let [colour] = bytes(cx, args, ["colour"])?;
        cx.call("text_set_paper", [colour]);
        Ok(())
    }),
    Form::function(
        "= PEN[$](colour)",
        "A string that sets the pen when it is printed.",
        |cx, args| Ok(control(Control::Pen, bytes(cx, args, ["colour"])?)),
    ),
    Form::function(
        "= PAPER[$](colour)",
        "A string that sets the background and the border when it is printed.",
        |cx, args| Ok(control(Control::Paper, bytes(cx, args, ["colour"])?)),
    ),
    Form::function("= PEN", "The colour of the pen.", |_, _| {
        Ok(state("pen_colour").read())
    }),
    Form::function(
        "= {AT | LOCATE}[$](x, y)",
        "A string that does a LOCATE when it is printed.",
        |cx, args| Ok(control(Control::Locate, bytes(cx, args, ["x", "y"])?)),
    ),
    Form::function(
        "= CMOVE[$](x, y)",
        "A string that does a CMOVE when it is printed.",
        |cx, args| Ok(control(Control::Move, bytes(cx, args, ["x", "y"])?)),
    ),
    Form::function(
        "= {CUP | CDOWN | CLEFT | CRIGHT}[$]",
        "A string that moves the cursor one step when it is printed.",
        |_, args| Ok(control(Control::Move, step(args))),
    ),
    Form::function(
        "= TAB[$]",
        "A string that moves to the next tab stop when it is printed.",
        |_, _| Ok(strings::fixed(&[TAB])),
    ),
];

fn control(code: Control, operands: impl Into<Vec<Expr>>) -> Expr {
    strings::string(StringOp::Control(code), operands)
}

fn step(args: &Arguments) -> Vec<Expr> {
    let along = |back, on| Expr::byte(i64::from(args.has(on)) - i64::from(args.has(back)));
    vec![along("CLEFT", "CRIGHT"), along("CUP", "CDOWN")]
}

/// Does what printing a control code and its operands would do.
pub fn obey(cx: &mut Context, code: Control, operands: Vec<Expr>) {
    match code {
        Control::Pen => {
            for colour in operands {
                cx.store(&state("pen_colour"), colour & 15);
            }
        }
        Control::Paper => cx.call("text_set_paper_and_border", operands),
        Control::Locate => cx.call("cursor_locate", operands),
        Control::Move => {
            let routines = ["cursor_move_across", "cursor_move_down"];
            for (routine, distance) in routines.into_iter().zip(operands) {
                if distance.as_constant() != Some(0) {
                    cx.call(routine, [distance]);
                }
            }
        }
    }
}
