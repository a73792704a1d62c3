//! The text cursor and its colours, as statements and as control codes.

use super::state;
use crate::library::prelude::*;
use crate::library::strings;
use crate::tree::strings::{Control, StringOp};

const TAB: u8 = 9;

pub const FORMS: &[Form] = &[
    Form::statement(
        "LOCATE x?, y?",
        "Moves the cursor to a column and a row of the console, counting from 0.",
        |cx, args| {
            let x = cx.optional(args, "x", Type::Byte)?;
            match (x, cx.optional(args, "y", Type::Byte)?) {
                (Some(x), Some(y)) => strings::obey(cx, Control::Locate, vec![x, y]),
                (Some(x), None) => cx.call(routine::CURSOR_TO_COLUMN, [x]),
                (None, Some(y)) => cx.call(routine::CURSOR_TO_ROW, [y]),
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
            strings::obey(cx, Control::Move, vec![x, y]);
            Ok(())
        },
    ),
    Form::statement(
        "{CUP | CDOWN | CLEFT | CRIGHT}",
        "Moves the cursor one step.",
        |cx, args| {
            strings::obey(cx, Control::Move, step(args));
            Ok(())
        },
    ),
    Form::statement(
        "HOME",
        "Moves the cursor to the top left of the console.",
        |cx, _| {
            cx.call(routine::CURSOR_HOME, []);
            Ok(())
        },
    ),
    Form::statement(
        "{BOTTOM | LBOTTOM}",
        "Moves the cursor to the last row; LBOTTOM also to the first column.",
        |cx, args| {
            if args.has("LBOTTOM") {
                cx.call(routine::CURSOR_HOME, []);
            }
            cx.store(
                &state(symbol::TEXT_Y),
                state(symbol::CONSOLE_BOTTOM).read() - 1,
            );
            Ok(())
        },
    ),
    Form::statement(
        "MEMORIZE",
        "Notes where the cursor is, for REMEMBER.",
        |cx, _| {
            cx.call(routine::CURSOR_MEMORIZE, []);
            Ok(())
        },
    ),
    Form::statement(
        "REMEMBER",
        "Moves the cursor to where MEMORIZE noted it.",
        |cx, _| {
            cx.call(routine::CURSOR_REMEMBER, []);
            Ok(())
        },
    ),
    Form::function(
        "= {XCURS | X CURS}",
        "The cursor's column on the screen.",
        |_, _| Ok(state(symbol::TEXT_X).read().to(Type::SignedByte)),
    ),
    Form::function(
        "= {YCURS | Y CURS}",
        "The cursor's row on the screen.",
        |_, _| Ok(state(symbol::TEXT_Y).read().to(Type::SignedByte)),
    ),
    Form::statement(
        "{PEN | INK} colour",
        "Sets the colour of text and drawing.",
        |cx, args| {
            let colour = cx.args_as(args, ["colour"], Type::Byte)?;
            strings::obey(cx, Control::Pen, colour.into());
            Ok(())
        },
    ),
    Form::statement(
        "INKB condition, first?, second?",
        "Sets the pen to the first colour if a condition holds, and else to the second.",
        |cx, args| {
            let condition = cx.integer(args, "condition")?;
            let first = cx.arg_or(args, "first", state(symbol::PEN_COLOUR).read())?;
            let second = cx.arg_or(args, "second", state(symbol::PEN_COLOUR).read())?;
            strings::obey(
                cx,
                Control::Pen,
                vec![Expr::choose(condition, first, second)],
            );
            Ok(())
        },
    ),
    Form::statement("PAPER colour", "Sets the background colour.", |cx, args| {
        let [colour] = cx.args_as(args, ["colour"], Type::Byte)?;
        crate::library::drawing::set_paper(cx, colour);
        Ok(())
    }),
    Form::function(
        "= PEN[$](colour)",
        "A string that sets the pen when it is printed.",
        |cx, args| {
            Ok(control(
                Control::Pen,
                cx.args_as(args, ["colour"], Type::Byte)?,
            ))
        },
    ),
    Form::function(
        "= PAPER[$](colour)",
        "A string that sets the background and the border when it is printed.",
        |cx, args| {
            Ok(control(
                Control::Paper,
                cx.args_as(args, ["colour"], Type::Byte)?,
            ))
        },
    ),
    Form::function("= PEN", "The colour of the pen.", |_, _| {
        Ok(state(symbol::PEN_COLOUR).read())
    }),
    Form::function(
        "= {AT | LOCATE}[$](x, y)",
        "A string that does a LOCATE when it is printed.",
        |cx, args| {
            Ok(control(
                Control::Locate,
                cx.args_as(args, ["x", "y"], Type::Byte)?,
            ))
        },
    ),
    Form::function(
        "= CMOVE[$](x, y)",
        "A string that does a CMOVE when it is printed.",
        |cx, args| {
            Ok(control(
                Control::Move,
                cx.args_as(args, ["x", "y"], Type::Byte)?,
            ))
        },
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
