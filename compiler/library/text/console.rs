//! The console, and clearing, filling and scrolling parts of the screen.

use super::state;
use crate::library::prelude::*;
use crate::library::{screen, strings};

const ROWS: i64 = 25;

#[derive(Default)]
pub struct Consoles {
    are_used: bool,
    /// The width and the height that the last CONSOLE above gave, if they were constants.
    size: [Option<i64>; 2],
}

pub const FORMS: &[Form] = &[
    Form::statement(
        "CLS x, y, width, height",
        "Clears the character cells of a rectangle that is given in pixels.",
        |cx, args| {
            let pixels = cx.args_as(args, ["x", "y", "width", "height"], Type::Word)?;
            match screen::mode(cx).is_bitmap() {
                true => cx.call(routine::BITMAP_CLEAR_AREA, pixels),
                false => cx.call(routine::AREA_CLS, pixels.map(|it| it >> 3)),
            }
            Ok(())
        },
    ),
    Form::statement(
        "CLS CONSOLE",
        "Clears only the console, and homes the cursor.",
        |cx, _| {
            cx.call(routine::CONSOLE_CLS, []);
            Ok(())
        },
    )
    .extension(),
    Form::statement(
        "CLS [paper]",
        "Clears the whole screen, to a new background colour if one is given, and homes the cursor.",
        |cx, args| {
            if let Some(paper) = cx.optional(args, "paper", Type::Byte)? {
                crate::library::drawing::set_paper(cx, paper);
            }
            clear_screen(cx);
            Ok(())
        },
    ),
    Form::statement(
        "DEFINE CLS {IMPLICIT | EXPLICIT}",
        "IMPLICIT starts the program with a CLS; EXPLICIT starts it on whatever the screen's memory holds, and not on a blank screen.",
        |cx, args| {
            cx.state().clears_at_start = args.has("IMPLICIT");
            cx.program_mut().screens.keep_contents = args.has("EXPLICIT");
            cx.at_start(|cx| {
                cx.later(|cx| {
                    if std::mem::take(&mut cx.state().clears_at_start) {
                        clear_screen(cx);
                    }
                    Ok(())
                });
            });
            Ok(())
        },
    ),
    Form::statement(
        "DEFINE CLS {FAST | SLOW}",
        "Is not needed, since there is one way to clear the screen.",
        |_, _| Ok(()),
    ),
    Form::statement(
        "CLINE [count]",
        "Blanks a number of characters from the cursor on, or else the whole of its row.",
        |cx, args| {
            let count = cx.arg_or(args, "count", Expr::byte(0))?;
            cx.call(routine::CONSOLE_CLEAR_CHARACTERS, [count]);
            Ok(())
        },
    ),
    Form::statement(
        "{EMPTY TILE | EMPTYTILE} = tile",
        "Sets the screen code that clearing and scrolling fill with.",
        |cx, args| {
            let [tile] = cx.args_as(args, ["tile"], Type::Byte)?;
            cx.store(&state(symbol::EMPTY_TILE), tile);
            Ok(())
        },
    ),
    Form::function(
        "= {EMPTY TILE | EMPTYTILE}",
        "The screen code that clearing and scrolling fill with.",
        |_, _| Ok(state(symbol::EMPTY_TILE).read()),
    ),
    Form::function(
        "= SCREEN$(x, y)",
        "The character at a column and a row of the text screen.",
        |cx, args| {
            let code = Expr::call(routine::PETSCII_CODE, [screen_code(cx, args)?], Type::Byte);
            Ok(strings::character(code))
        },
    ),
    Form::function(
        "= SCREEN(x, y)",
        "The screen code at a column and a row of the text screen.",
        screen_code,
    ),
    Form::function(
        "= {COLUMNS | TILES WIDTH}",
        "The width of the console in characters.",
        |cx, _| {
            let whole = screen::width(cx) >> 3;
            Ok(size(cx, 0, whole.to(Type::Byte)).to(Type::SignedByte))
        },
    ),
    Form::function(
        "= {ROWS | TILES HEIGHT}",
        "The height of the console in characters.",
        |cx, _| Ok(size(cx, 1, Expr::byte(ROWS)).to(Type::SignedByte)),
    ),
    Form::statement(
        "CONSOLE OFF",
        "Lets text use the whole screen again.",
        |cx, _| {
            set_console(cx, [0, 0, 255, 255].map(Expr::byte));
            Ok(())
        },
    ),
    Form::statement(
        "CONSOLE {SAVE | RESTORE | USE} number",
        "Stores the console as number 0 to 3, or goes back to one that was stored.",
        |cx, args| {
            let number = cx.args_as(args, ["number"], Type::Byte)?;
            match args.has("SAVE") {
                true => cx.call(routine::CONSOLE_SAVE, number),
                false => cx.call(routine::CONSOLE_RESTORE, number),
            }
            Ok(())
        },
    ),
    Form::statement(
        "CONSOLE x1, y1 {TO | ,} x2, y2",
        "Confines text to the rectangle with these corners, and homes the cursor.",
        |cx, args| {
            let corners = cx.args_as(args, ["x1", "y1", "x2", "y2"], Type::Byte)?;
            set_console(cx, corners);
            Ok(())
        },
    ),
    Form::statement(
        "VSCROLL SCREEN {UP | DOWN}",
        "Scrolls the console by one row.",
        |cx, args| {
            match args.has("UP") {
                true => cx.call(routine::CONSOLE_SCROLL_UP, []),
                false => cx.call(routine::CONSOLE_SCROLL_DOWN, []),
            }
            Ok(())
        },
    ),
    Form::statement(
        "HSCROLL [SCREEN] {LEFT | RIGHT}",
        "Scrolls the console, or without SCREEN the cursor's row, by one column.",
        |cx, args| {
            let routine = match (args.has("SCREEN"), args.has("LEFT")) {
                (true, true) => routine::CONSOLE_SCROLL_LEFT,
                (true, false) => routine::CONSOLE_SCROLL_RIGHT,
                (false, true) => routine::LINE_SCROLL_LEFT,
                (false, false) => routine::LINE_SCROLL_RIGHT,
            };
            cx.call(routine, []);
            Ok(())
        },
    ),
    Form::statement(
        "{UPB | DOWNB | LEFTB | RIGHTB} row, column, width, height",
        "Scrolls a rectangle of characters by one cell, and blanks the edge that comes free.",
        scroll_rectangle,
    ),
    Form::statement(
        "{UPW | DOWNW | LEFTW | RIGHTW} row, column, width, height",
        "Scrolls a rectangle of characters by one cell, and brings round what leaves it.",
        scroll_rectangle,
    ),
    Form::statement(
        "FILL SCREEN x, y, width, height, character, colour",
        "Sets the pen, and fills a rectangle of the console with a character.",
        |cx, args| {
            let slots = ["x", "y", "width", "height", "character", "colour"];
            let arguments = cx.args_as(args, slots, Type::Byte)?;
            cx.call(routine::PRINT_RECTANGLE, arguments);
            Ok(())
        },
    ),
    Form::statement(
        "INSERT frame, x, y, width, height, colour",
        "Sets the pen, and draws a box from nine characters: three each for its top, middle and bottom.",
        |cx, args| {
            let frame = cx.arg_as(args, "frame", Type::String)?;
            let slots = ["x", "y", "width", "height", "colour"];
            let [x, y, width, height, colour] = cx.args_as(args, slots, Type::Byte)?;
            cx.call(
                routine::PRINT_FRAME.with_string(),
                [frame, x, y, width, height, colour],
            );
            Ok(())
        },
    ),
];

pub fn clear_screen(cx: &mut Context) {
    cx.call(routine::SCREEN_CLS, []);
}

fn set_console(cx: &mut Context, corners: [Expr; 4]) {
    let extent =
        |axis: usize| Some(corners[axis + 2].as_constant()? - corners[axis].as_constant()? + 1);
    cx.state().consoles = Consoles {
        are_used: true,
        size: [0, 1].map(|axis| extent(axis).filter(|&size| size > 0)),
    };
    cx.call(routine::CONSOLE_SET, corners);
}

/// The width for axis 0 or the height for axis 1, given that of the whole screen.
fn size(cx: &mut Context, axis: usize, whole: Expr) -> Expr {
    if cx.in_constant() {
        let size = cx.state().consoles.size[axis].zip(whole.as_constant());
        return size.map_or(whole, |(size, most)| Expr::byte(size.min(most)));
    }
    cx.later_value(Type::Byte, move |cx| {
        Ok(match cx.state().consoles.are_used {
            true => Expr::call(
                [routine::CONSOLE_COLUMNS, routine::CONSOLE_ROWS][axis],
                [],
                Type::Byte,
            ),
            false => whole,
        })
    })
}

fn screen_code(cx: &mut Context, args: &Arguments) -> Result<Expr> {
    Ok(Expr::call(
        routine::TEXT_PEEK,
        cx.args_as(args, ["x", "y"], Type::Byte)?,
        Type::Byte,
    ))
}

fn scroll_rectangle(cx: &mut Context, args: &Arguments) -> Result<()> {
    const ROUTINES: [(&str, Routine<4>); 8] = [
        ("UPB", routine::RECTANGLE_SCROLL_UP),
        ("DOWNB", routine::RECTANGLE_SCROLL_DOWN),
        ("LEFTB", routine::RECTANGLE_SCROLL_LEFT),
        ("RIGHTB", routine::RECTANGLE_SCROLL_RIGHT),
        ("UPW", routine::RECTANGLE_ROTATE_UP),
        ("DOWNW", routine::RECTANGLE_ROTATE_DOWN),
        ("LEFTW", routine::RECTANGLE_ROTATE_LEFT),
        ("RIGHTW", routine::RECTANGLE_ROTATE_RIGHT),
    ];
    let rectangle = cx.args_as(args, ["row", "column", "width", "height"], Type::Byte)?;
    if let Some((_, routine)) = ROUTINES.iter().find(|(word, _)| args.has(word)) {
        cx.call(*routine, rectangle);
    }
    Ok(())
}
