//! The colour that a drawing statement uses. In Simons' BASIC it is named by one of four sources.

use crate::assets::palette::{BLACK, WHITE};
use crate::library::prelude::*;
use crate::tree::ObjectId;

pub const FORMS: &[Form] = &[Form::statement(
    "DEFINE COLOR {IMPLICIT | EXPLICIT}",
    "Makes the colour of a drawing statement one of the sources 0 to 3 that HIRES and MULTI set, or a colour again.",
    |cx, args| {
        cx.state().colour_sources.by_source = args.has("IMPLICIT");
        Ok(())
    },
)];

#[derive(Default)]
pub struct Colours {
    simons_basic: bool,
    by_source: bool,
    sources: Option<ObjectId>,
}

pub fn use_simons_basic(cx: &mut Context, is_used: bool) {
    let colours = &mut cx.state().colour_sources;
    colours.simons_basic = is_used;
    colours.by_source = is_used;
}

pub fn is_simons_basic(cx: &mut Context) -> bool {
    cx.state().colour_sources.simons_basic
}

pub fn pen() -> Place {
    Place::runtime(symbol::PEN_COLOUR, Type::Byte)
}

pub fn set_paper(cx: &mut Context, colour: Expr) {
    (cx.state().text_colours).note_register(&Expr::byte(0), &colour);
    cx.call(routine::TEXT_SET_PAPER, [colour]);
}

/// Where the colour of a source is kept.
pub fn source(cx: &mut Context, number: Expr) -> Place {
    let sources = match cx.state().colour_sources.sources {
        Some(sources) => sources,
        None => cx.object(Object::bytes(
            "colour sources",
            &[BLACK, WHITE, WHITE, WHITE],
        )),
    };
    cx.state().colour_sources.sources = Some(sources);
    Place::element(sources, number & 3, Type::Byte)
}

/// Draws in the colour that was written, if any. A real colour stays as the pen's; a source does not.
pub fn in_colour(
    cx: &mut Context,
    written: Option<&ast::Expr>,
    draw: impl FnOnce(&mut Context),
) -> Result<()> {
    match written
        .map(|colour| cx.value_as(colour, Type::Byte))
        .transpose()?
    {
        None => draw(cx),
        Some(number) if cx.state().colour_sources.by_source => {
            let (before, source) = (cx.keep(pen().read()), source(cx, number));
            cx.store(&pen(), source.read());
            draw(cx);
            cx.store(&pen(), before);
        }
        Some(colour) => {
            cx.store(&pen(), colour & 15);
            draw(cx);
        }
    }
    Ok(())
}
