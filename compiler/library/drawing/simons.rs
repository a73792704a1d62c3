//! The drawing statements of Simons' BASIC.

use super::colour::{pen, set_paper, source};
use super::cursor::{Point, point};
use super::shapes::{between, paint, segment, shape};
use crate::library::prelude::*;
use crate::library::screen::{self, ScreenMode};
use crate::library::text;

pub const FORMS: &[Form] = &[
    Form::statement(
        "HIRES ink, paper",
        "Shows a clear hires bitmap, and sets the colour sources 1 and 0.",
        |cx, args| {
            screen::enable(cx, ScreenMode::Hires);
            set_ink_and_paper(cx, args)?;
            text::clear_screen(cx);
            Ok(())
        },
    ),
    Form::statement(
        "MOD ink, paper",
        "Sets the colour sources 1 and 0.",
        set_ink_and_paper,
    ),
    Form::statement(
        "MULTI {ON | first, second, third}",
        "Shows the multicolour bitmap, and sets the colour sources 1 to 3.",
        |cx, args| {
            screen::enable(cx, ScreenMode::Multicolour);
            if args.has("ON") {
                Ok(())
            } else {
                set_sources(cx, args, 1, &["first", "second", "third"])
            }
        },
    ),
    Form::statement("MULTI OFF", "Shows the bitmap in hires again.", |cx, _| {
        screen::enable(cx, ScreenMode::Hires);
        Ok(())
    })
    .extension(),
    Form::statement(
        "BLOCK x1, y1, x2, y2, colour",
        "Fills a rectangle, as BAR does.",
        |cx, args| between(cx, args, routine::BAR),
    ),
    Form::statement(
        "{REC | RECT} x, y {TO | ,} width, height [, colour]",
        "Draws the outline of a rectangle from x to x + width, and from y to y + height - 1.",
        |cx, args| {
            let from = point(cx, args, ["x", "y"])?;
            let [x, y] = from.written.clone();
            let x = x + cx.arg_as(args, "width", Type::Integer)?;
            let y = y + cx.arg_as(args, "height", Type::Integer)? - 1;
            let to = Point::new(cx, [x, y]);
            shape(
                cx,
                args.get("colour"),
                &to,
                routine::BOX,
                segment(&from, &to),
            )
        },
    ),
    Form::statement(
        "PAINT x, y, source",
        "Fills the area of one colour around a pixel from a colour source.",
        |cx, args| {
            let at = point(cx, args, ["x", "y"])?;
            take_pen_from_source(cx, args)?;
            paint(cx, at, None);
            Ok(())
        },
    ),
    Form::statement(
        "CHAR x, y, code, source, _size",
        "Prints a character in the cell that holds a pixel, at the usual size.",
        |cx, args| {
            let at = point(cx, args, ["x", "y"])?;
            let code = cx.arg_as(args, "code", Type::Byte)?;
            take_pen_from_source(cx, args)?;
            cx.call(routine::CURSOR_LOCATE, [at.x >> 3, at.y >> 3]);
            cx.call(routine::PRINT_CHARACTER, [code]);
            Ok(())
        },
    ),
];

fn set_sources(cx: &mut Context, args: &Arguments, first: i64, slots: &[&str]) -> Result<()> {
    for (number, slot) in (first..).zip(slots) {
        let (colour, source) = (
            cx.arg_as(args, slot, Type::Byte)?,
            source(cx, Expr::byte(number)),
        );
        cx.store(&source, colour & 15);
    }
    Ok(())
}

fn set_ink_and_paper(cx: &mut Context, args: &Arguments) -> Result<()> {
    set_sources(cx, args, 0, &["paper", "ink"])?;
    let paper = source(cx, Expr::byte(0));
    set_paper(cx, paper.read());
    Ok(())
}

fn take_pen_from_source(cx: &mut Context, args: &Arguments) -> Result<()> {
    let number = cx.arg_as(args, "source", Type::Byte)?;
    let source = source(cx, number);
    cx.store(&pen(), source.read());
    Ok(())
}
