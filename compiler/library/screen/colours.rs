//! The names of colours, and the colour registers.

use crate::assets::palette::{self, Colour};
use crate::library::drawing::{self, pen, set_paper};
use crate::library::prelude::*;
use crate::library::text;

/// The first sixteen are in the order of their numbers; the others stand for the nearest of those.
const NAMES: [(&str, Colour); 31] = [
    ("BLACK", 0),
    ("WHITE", 1),
    ("RED", 2),
    ("CYAN", 3),
    ("VIOLET", 4),
    ("GREEN", 5),
    ("BLUE", 6),
    ("YELLOW", 7),
    ("ORANGE", 8),
    ("BROWN", 9),
    ("LIGHT RED", 10),
    ("DARK GRAY", 11),
    ("GRAY", 12),
    ("LIGHT GREEN", 13),
    ("LIGHT BLUE", 14),
    ("LIGHT GRAY", 15),
    ("LIGHT WHITE", 1),
    ("MAGENTA", 2),
    ("LAVENDER", 4),
    ("PURPLE", 4),
    ("DARK GREEN", 5),
    ("OLIVE GREEN", 5),
    ("DARK BLUE", 6),
    ("GOLD", 7),
    ("YELLOW GREEN", 7),
    ("DARK RED", 9),
    ("TAN", 9),
    ("PEACH", 10),
    ("PINK", 10),
    ("DARK WHITE", 12),
    ("TURQUOISE", 14),
];

pub const FORMS: &[Form] = &[
    Form::function(
        "= {BLACK | WHITE | RED | CYAN | VIOLET | GREEN | BLUE | YELLOW | ORANGE | BROWN | GRAY | GOLD | LAVENDER | MAGENTA | PEACH | PINK | PURPLE | TAN | TURQUOISE | OLIVE GREEN | YELLOW GREEN | {LIGHT | DARK} {BLUE | GRAY | GREEN | RED | WHITE}}",
        "The number of the nearest of the sixteen colours.",
        |_, args| {
            let written = args.words();
            let found = NAMES.iter().find(|(name, _)| *name == written);
            let unknown = || error(args.span, format!("there is no colour {written}"));
            found
                .map(|&(_, colour)| Expr::byte(colour))
                .ok_or_else(unknown)
        },
    ),
    Form::function(
        "= RGB(red, green, blue)",
        "The colour that is nearest to three constant parts from 0 to 255.",
        |cx, args| {
            let mut parts = [0; 3];
            for (part, name) in parts.iter_mut().zip(["red", "green", "blue"]) {
                *part = cx.constant(args, name, 0..=255)? as u8;
            }
            Ok(Expr::byte(palette::nearest(parts)))
        },
    ),
    Form::function(
        "= {[SCREEN | PEN | PAPER] COLORS | COLORS COUNT | COLOR COUNT | [SCREEN] SHADES}",
        "The number of colours, 16.",
        |_, _| Ok(Expr::byte(16)),
    ),
    Form::function(
        "= {PEN DEFAULT | DEFAULT PEN | PAPER DEFAULT | DEFAULT PAPER}",
        "The colours that a mode starts with: white on black.",
        |_, args| {
            Ok(Expr::byte(if args.has("PEN") {
                palette::WHITE
            } else {
                palette::BLACK
            }))
        },
    ),
    Form::function(
        "= COLOR(index)",
        "The colour in one of the four background registers.",
        |cx, args| {
            let index = cx.arg_as(args, "index", Type::Byte)?;
            Ok(register(index).peek(Type::Byte) & 15)
        },
    ),
    Form::statement(
        "[COLOR] BORDER colour",
        "Sets the colour of the border.",
        |cx, args| {
            let colour = cx.arg_as(args, "colour", Type::Byte)?;
            cx.poke(Expr::symbol(symbol::VIC_BORDER), colour);
            Ok(())
        },
    ),
    Form::statement(
        "COLOR BACKGROUND index TO colour",
        "Sets one of the four background registers.",
        |cx, args| set_register_from(cx, args, "index", "colour"),
    ),
    Form::statement(
        "COLOR {BACK | BACKGROUND} colour",
        "Sets the paper, and makes it the background of all that is on the screen.",
        |cx, args| {
            let colour = cx.arg_as(args, "colour", Type::Byte)?;
            set_paper(cx, colour);
            cx.later(|cx| {
                if cx.program().screens.hires {
                    cx.call(routine::BITMAP_SET_PAPERS, []);
                }
                Ok(())
            });
            Ok(())
        },
    ),
    Form::statement(
        "COLOR SPRITE index TO colour",
        "Sets one of the two colours that multicolour sprites share.",
        |cx, args| {
            let index = cx.arg_as(args, "index", Type::Byte)?;
            let colour = cx.arg_as(args, "colour", Type::Byte)?;
            cx.poke(
                Expr::symbol(symbol::VIC_SPRITE_SHARED_COLOUR) + (index & 1),
                colour,
            );
            Ok(())
        },
    ),
    Form::statement(
        "COLOR first? [, second [, third]]",
        "With two numbers, sets a background register. Otherwise, and in Simons' BASIC, sets the border, the paper and the pen; COLOR ,c sets the pen.",
        colour,
    ),
    Form::statement(
        "{PALETTE | PALETTE1} {colour},+",
        "Sets the four background registers in turn, starting at the first; PALETTE1, which is written `Pal5,` with the first colour in it, goes on from there.",
        |cx, args| set_palette(cx, args, args.has("PALETTE1").into()),
    ),
    Form::statement(
        "DEFINE PALETTE [NOT] PRESERVE",
        "Not needed: every picture carries its own colours.",
        |_, _| Ok(()),
    ),
    Form::statement(
        "{PCLS | BITMAP CLEAR [WITH]} [colour]",
        "Clears the screen, as CLS does.",
        |cx, args| {
            if let Some(colour) = cx.optional(args, "colour", Type::Byte)? {
                set_paper(cx, colour);
            }
            text::clear_screen(cx);
            Ok(())
        },
    ),
    Form::statement(
        "COLORMAP CLEAR [WITH ink ON paper]",
        "Gives every cell of the screen the same colours, or white on black.",
        clear_colours,
    ),
];

/// The name of one of the sixteen colours.
pub fn colour_name(colour: Colour) -> &'static str {
    NAMES[usize::from(colour & 15)].0
}

fn register(index: Expr) -> Expr {
    Expr::symbol(symbol::VIC_BACKGROUND) + (index & 3)
}

/// The first register is the paper.
fn set_register(cx: &mut Context, index: Expr, colour: Expr) {
    cx.state().text_colours.note_register(&index, &colour);
    let (index, colour) = (cx.keep(index & 3), cx.keep(colour));
    let (paper, other) = (colour.clone(), register(index.clone()));
    cx.either(
        index.equals(0),
        |cx| cx.call(routine::TEXT_SET_PAPER, [paper]),
        |cx| cx.poke(other, colour),
    );
}

fn set_register_from(cx: &mut Context, args: &Arguments, index: &str, colour: &str) -> Result<()> {
    let index = cx.arg_as(args, index, Type::Byte)?;
    let colour = cx.arg_as(args, colour, Type::Byte)?;
    set_register(cx, index, colour);
    Ok(())
}

pub(super) fn set_palette(cx: &mut Context, args: &Arguments, first: i64) -> Result<()> {
    for (index, colour) in (first..).zip(args.all("colour")) {
        let colour = cx.value_as(colour, Type::Byte)?;
        set_register(cx, Expr::byte(index), colour);
    }
    Ok(())
}

fn colour(cx: &mut Context, args: &Arguments) -> Result<()> {
    let (paper, ink) = match ["first", "second", "third"].map(|slot| args.get(slot)) {
        [None, None, None] => return Err(error(args.span, "COLOR needs at least one colour")),
        [Some(_), Some(_), None] if !drawing::is_simons_basic(cx) => {
            return set_register_from(cx, args, "first", "second");
        }
        [None, ink, None] => (None, ink),
        [_, paper, ink] => (paper, ink),
    };
    if let Some(border) = cx.optional(args, "first", Type::Byte)? {
        cx.poke(Expr::symbol(symbol::VIC_BORDER), border);
    }
    if let Some(paper) = paper {
        let paper = cx.value_as(paper, Type::Byte)?;
        set_paper(cx, paper);
    }
    if let Some(ink) = ink {
        let ink = cx.value_as(ink, Type::Byte)?;
        cx.store(&pen(), ink & 15);
    }
    Ok(())
}

fn clear_colours(cx: &mut Context, args: &Arguments) -> Result<()> {
    let ink = cx.arg_or(args, "ink", Expr::byte(palette::WHITE))?;
    let paper = cx.arg_or(args, "paper", Expr::byte(palette::BLACK))?;
    if super::mode(cx).is_bitmap() {
        cx.call(routine::BITMAP_FILL_PAIRS, [(ink << 4) | (paper & 15)]);
    } else {
        let ink = cx.keep(ink);
        cx.for_each(250, |cx, cell| {
            for quarter in 0..4 {
                cx.poke(
                    Expr::symbol(symbol::COLOUR_RAM) + 250 * quarter + cell.clone(),
                    ink.clone(),
                );
            }
        });
        set_paper(cx, paper);
    }
    Ok(())
}
