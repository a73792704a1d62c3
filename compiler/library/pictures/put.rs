//! Copying frames to and from the screen.

use super::blit;
use super::sheet::Image;
use crate::library::drawing::{Point, point};
use crate::library::prelude::*;

pub const FORMS: &[Form] = &[
    Form::statement(
        "PUT {IMAGE | BITMAP} image [{SEQUENCE | STRIP} strip] [{FRAME | TILE} [NAMED] frame] [AT x?, y?] [WITH TRANSPARENCY | DOUBLE Y]*",
        "Draws a frame from the cell that holds a pixel; PUT BITMAP is the same on the C64.",
        put,
    ),
    Form::statement(
        "PUT (x?, y?) [- (_x2, _y2)], image [, {PSET | PRESET | AND | OR | NOT}]",
        "Draws an image as PUT IMAGE does, or with AND, OR or NOT combines its bits with the screen's.",
        |cx, args| match blit::simple_formula(cx, args) {
            Some(formula) => blit::draw(cx, args, formula, &[slot(args, "image")?], args.has("OR")),
            None => put(cx, args),
        },
    ),
    Form::statement(
        "GET {IMAGE | BITMAP} image [{SEQUENCE | STRIP} strip] [{FRAME | TILE} [NAMED] frame] FROM x?, y?",
        "Copies the screen into a frame, from the cell that holds a pixel; GET BITMAP is the same on the C64.",
        get,
    ),
    Form::statement(
        "GET (x?, y?) [- (_x2, _y2)], image [, G]",
        "The same as GET IMAGE.",
        get,
    ),
    Form::statement(
        "FLIP IMAGE image [{SEQUENCE | STRIP} strip] [{FRAME | TILE} [NAMED] frame] {X | Y | XY | YX | DIRECTION direction}",
        "Mirrors a frame in memory; the direction is 1 across, 2 down or 3 for both.",
        flip,
    ),
    Form::statement(
        "FLIP {X | Y | XY | YX | DIRECTION direction} IMAGE image [{SEQUENCE | STRIP} strip] [{FRAME | TILE} [NAMED] frame]",
        "The same as FLIP IMAGE.",
        flip,
    ),
    Form::statement(
        "{GPRINT | GR PRINT} text [AT x, y] WITH image",
        "Writes with an atlas as the font: each character's code is the number of its frame.",
        |cx, args| {
            let font = Image::read(cx, slot(args, "image")?)?.frame(cx, None, Expr::word(0));
            let at = point(cx, args, ["x", "y"])?;
            let text = cx.arg_as(args, "text", Type::String)?;
            cx.call(
                routine::PRINT_IN_PICTURES.with_string(),
                [text, font, at.x, at.y],
            );
            Ok(())
        },
    ),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Opaque,
    Transparent,
}

/// Draws the frame at an address with its corner at a pixel.
pub fn draw(cx: &mut Context, image: &Image, frame: Expr, x: Expr, y: Expr, style: Style) {
    let cell = |pixel: &Expr, size: usize| {
        let cell = pixel.as_constant()?.div_euclid(size as i64);
        i8::try_from(cell)
            .ok()
            .filter(|cell| *cell > i8::MIN)
            .map(Expr::byte)
    };
    let column = image
        .sheet
        .as_ref()
        .and_then(|sheet| cell(&x, sheet.format.mode.cell_width()));
    match (style, column, cell(&y, 8)) {
        (Style::Opaque, Some(column), Some(row)) => {
            cx.call(routine::PUT_IMAGE_AT_CELL, [frame, column, row])
        }
        (Style::Opaque, ..) => cx.call(routine::PUT_IMAGE, [frame, x, y]),
        (Style::Transparent, ..) => {
            // In a copy of the screen the paper is clear, whatever its colour.
            let is_from_file = image.sheet.as_ref().is_some_and(|sheet| !sheet.is_blank);
            let action = cx.later_value(Type::Word, move |cx| {
                Ok(Expr::symbol(
                    match is_from_file || !cx.state().copies_screen {
                        true => routine::CELL_PUT_SOLID_OR_TRANSPARENT,
                        false => routine::CELL_PUT_TRANSPARENT,
                    },
                ))
            });
            cx.call(routine::PICTURE_EACH_CELL, [frame, x, y, action]);
        }
    }
}

/// Runs a routine of the runtime on each visible cell of a frame.
pub(super) fn each_cell(cx: &mut Context, frame: Expr, x: Expr, y: Expr, action: Routine<0>) {
    cx.call(
        routine::PICTURE_EACH_CELL,
        [frame, x, y, Expr::symbol(action)],
    );
}

/// Reads the slots x and y, and leaves the graphics cursor there.
pub fn corner(cx: &mut Context, args: &Arguments) -> Result<Point> {
    let at = point(cx, args, ["x", "y"])?;
    at.visit(cx);
    Ok(at)
}

fn put(cx: &mut Context, args: &Arguments) -> Result<()> {
    let image = Image::read(cx, slot(args, "image")?)?;
    let (strip, frame) = image.choice(cx, args)?;
    let at = corner(cx, args)?;
    if args.has("DOUBLE Y") {
        cx.warn_once(args.span, "DOUBLE Y has no effect on the C64");
    }
    let style = if args.has("TRANSPARENCY") {
        Style::Transparent
    } else {
        Style::Opaque
    };
    if let Some(sheet) = image.sheet.as_ref().filter(|_| style == Style::Opaque)
        && sheet.hides_the_paper()
    {
        cx.poke(
            Expr::symbol(symbol::VIC_BACKGROUND),
            Expr::byte(sheet.format.background),
        );
    }
    crate::library::tiles::draw_frame(cx, &image, strip, frame, [at.x, at.y], style);
    Ok(())
}

/// The address of a frame that is about to be changed.
fn writable_frame(cx: &mut Context, args: &Arguments) -> Result<Expr> {
    let written = slot(args, "image")?;
    let image = Image::read(cx, written)?;
    if image
        .sheet
        .as_ref()
        .is_some_and(|sheet| sheet.format.packed)
    {
        return Err(error(
            written.span,
            "a COMPRESSED picture cannot be changed",
        ));
    }
    cx.may_change(&image.address);
    image.chosen_frame(cx, args)
}

fn get(cx: &mut Context, args: &Arguments) -> Result<()> {
    cx.state().copies_screen = true;
    // Games for several computers may make the picture only for the others.
    if let Some(name) = args
        .name("image")
        .filter(|name| !cx.has_variable(&name.text))
    {
        let message = format!(
            "nothing is copied, since no picture `{}` has been made above",
            name.text
        );
        cx.warn(name.span, message);
        return Ok(());
    }
    let frame = writable_frame(cx, args)?;
    let at = corner(cx, args)?;
    cx.call(routine::GET_IMAGE, [frame, at.x, at.y]);
    Ok(())
}

fn flip(cx: &mut Context, args: &Arguments) -> Result<()> {
    let frame = writable_frame(cx, args)?;
    let named = if args.has("X") {
        1
    } else if args.has("Y") {
        2
    } else {
        3
    };
    let direction = cx.arg_or(args, "direction", Expr::byte(named))?;
    cx.call(routine::FLIP_IMAGE, [frame, direction]);
    Ok(())
}
