//! The measurements of the screen.

use super::ScreenMode;
use super::modes::{mode, narrow};
use crate::library::prelude::*;

const HEIGHT: i64 = 200;

pub const FORMS: &[Form] = &[
    Form::function(
        "= [SCREEN] WIDTH",
        "The pixels across the screen: 160 on the multicolour bitmap, and otherwise 320.",
        |cx, _| Ok(width(cx)),
    ),
    Form::function(
        "= [SCREEN] HEIGHT",
        "The pixels down the screen, 200.",
        |_, _| Ok(position(HEIGHT)),
    ),
    Form::function(
        "= SCREEN {COLUMNS | TILES WIDTH}",
        "The characters across the screen: 20 on the multicolour bitmap, and otherwise 40.",
        |cx, _| Ok(halved_if_narrow(cx, Expr::constant(Type::SignedByte, 40))),
    ),
    Form::function(
        "= SCREEN {ROWS | TILES HEIGHT}",
        "The characters down the screen, 25.",
        |_, _| Ok(Expr::constant(Type::SignedByte, 25)),
    ),
    Form::function(
        "= FONT {WIDTH | HEIGHT}",
        "The size of a character in pixels, 8.",
        |_, _| Ok(position(8)),
    ),
    Form::function(
        "= {TILES | TILES COUNT}",
        "The highest character code, 255.",
        |_, _| Ok(Expr::byte(255)),
    ),
    Form::function(
        "= SCREEN BORDER {X | Y}",
        "The width (23) and height (50) of the border, in sprite coordinates.",
        |_, args| Ok(position(if args.has("X") { 23 } else { 50 })),
    ),
    Form::function(
        "= {FIND WIDTH | FWIDTH | FIND HEIGHT | FHEIGHT}(count [, margin])",
        "The largest multiple of 8 of which this many fit across or down the screen, less a margin.",
        |cx, args| {
            let across = args.has("WIDTH") || args.has("FWIDTH");
            let whole = if across { width(cx) } else { position(HEIGHT) };
            let count = cx.arg_as(args, "count", Type::Integer)?;
            let margin = cx.arg_or(args, "margin", position(0))?;
            Ok(((whole - margin) / count) & !7)
        },
    ),
    Form::function(
        "= {XGRAPHIC | X GRAPHIC | YGRAPHIC | Y GRAPHIC}(cell)",
        "The first pixel of a column or row of characters.",
        |cx, args| Ok(cx.arg_as(args, "cell", Type::Integer)? << 3),
    ),
    Form::function(
        "= {XTEXT | X TEXT | YTEXT | Y TEXT}(pixel)",
        "The column or row of characters that holds a pixel.",
        |cx, args| Ok(cx.arg_as(args, "pixel", Type::Integer)? / 8),
    ),
    Form::function(
        "= {SCREEN | TILEMAP | BITMAP}",
        "SCREEN has a bit set for each kind of mode that the machine has; TILEMAP and BITMAP are their numbers.",
        |_, args| {
            Ok(Expr::byte(if args.has("SCREEN") {
                3
            } else {
                i64::from(args.has("BITMAP"))
            }))
        },
    ),
];

fn position(value: i64) -> Expr {
    Expr::constant(Type::Integer, value)
}

pub fn width(cx: &mut Context) -> Expr {
    halved_if_narrow(cx, position(320))
}

/// A constant takes the mode of the statement above it; anything else, the one that is showing.
pub fn halved_if_narrow(cx: &mut Context, full: Expr) -> Expr {
    let is_narrow = if cx.in_constant() {
        Expr::truth(mode(cx) == ScreenMode::Multicolour)
    } else {
        narrow(cx).read()
    };
    Expr::choose(is_narrow, full.clone() >> 1, full)
}
