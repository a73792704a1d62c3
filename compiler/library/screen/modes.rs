//! Choosing between the text screen and the two bitmaps.

use crate::assets::bitmap::BitmapMode;
use crate::library::prelude::*;
use crate::library::{drawing, text};

pub const FORMS: &[Form] = &[
    Form::statement(
        "BITMAP [ENABLE] [(a? [, b? [, c?]]) | WIDTH width | HEIGHT height]",
        "Shows the bitmap that is nearest to (colours) or (width, height, colours): 320x200 hires or 160x200 multicolour.",
        |cx, args| enable_nearest(cx, args, &[ScreenMode::Hires, ScreenMode::Multicolour]),
    ),
    Form::statement(
        "TILEMAP ENABLE [(a? [, b? [, c? [, _d?, _e?]]])]",
        "Shows the text screen: plain for 16 colours, with four backgrounds for 20, multicolour for 32.",
        |cx, args| {
            enable_nearest(
                cx,
                args,
                &[
                    ScreenMode::Text,
                    ScreenMode::MulticolourText,
                    ScreenMode::ExtendedText,
                ],
            )
        },
    ),
    Form::statement(
        "BITMAP DISABLE",
        "Goes back to the text screen.",
        |cx, _| {
            enable(cx, ScreenMode::Text);
            Ok(())
        },
    ),
    Form::statement(
        "TILEMAP DISABLE",
        "Leaves the text screen for the hires bitmap.",
        |cx, _| {
            enable(cx, ScreenMode::Hires);
            Ok(())
        },
    ),
    Form::statement(
        "{SCREEN | GRAPHICS} mode [, palette]",
        "Sets a mode by number: 0 text, 1 multicolour text, 2 hires, 3 multicolour, 4 text with four backgrounds. With a palette, any number but 0 is hires.",
        |cx, args| {
            let number = cx.constant(args, "mode", 0..=255)?;
            match ScreenMode::numbered(number) {
                _ if number != 0 && args.get("palette").is_some() => enable(cx, ScreenMode::Hires),
                Some(mode) => enable(cx, mode),
                None => cx.warn(
                    args.span,
                    format!("the C64 has no screen mode {number}, so the mode stays as it is"),
                ),
            }
            Ok(())
        },
    ),
    Form::function(
        "= CAN SCREEN mode:atom",
        "Whether SCREEN has a mode of this number.",
        |cx, args| {
            let number = cx.constant(args, "mode", 0..=255)?;
            Ok(Expr::truth(ScreenMode::numbered(number).is_some()))
        },
    ),
    Form::statement(
        "PMODE mode, _page",
        "Shows the multicolour bitmap for modes 0 and 1, and hires for 2 to 4.",
        |cx, args| {
            let is_wide = cx.constant(args, "mode", 0..=4)? < 2;
            enable(
                cx,
                if is_wide {
                    ScreenMode::Multicolour
                } else {
                    ScreenMode::Hires
                },
            );
            Ok(())
        },
    ),
    Form::statement(
        "GRAPHIC",
        "Shows a clear hires bitmap with a black border.",
        |cx, _| {
            enable(cx, ScreenMode::Hires);
            text::clear_screen(cx);
            cx.poke(Expr::symbol(symbol::VIC_BORDER), 0);
            Ok(())
        },
    ),
    Form::statement("NRM", "Shows a clear text screen.", |cx, _| {
        enable(cx, ScreenMode::Text);
        text::clear_screen(cx);
        Ok(())
    }),
    Form::statement(
        "CSET set",
        "Shows text in the ROM's mixed-case letters for 0 and 1, and the hires bitmap as it is for 2.",
        |cx, args| {
            let set = cx.arg_as(args, "set", Type::Byte)?;
            if set.as_constant().is_none_or(|set| set >= 2) {
                cx.when(set.clone().at_least(2), |cx| enable(cx, ScreenMode::Hires));
            }
            if set.as_constant().is_none_or(|set| set < 2) {
                cx.when(set.below(2), |cx| {
                    cx.when(
                        Expr::symbol(symbol::SCREEN_MODE)
                            .peek(Type::Byte)
                            .differs(0),
                        |cx| enable(cx, ScreenMode::Text),
                    );
                    super::display::set_bits(cx, symbol::VIC_MEMORY, 0x0E, Expr::byte(6));
                });
            }
            Ok(())
        },
    ),
    Form::statement(
        "DEFINE {SCREEN MODE UNIQUE | DOUBLE BUFFER | HORIZONTAL SCROLL} [ON | OFF]",
        "Not needed: only the code for the modes and effects in use is linked.",
        |_, _| Ok(()),
    ),
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ScreenMode {
    #[default]
    Text,
    MulticolourText,
    ExtendedText,
    Hires,
    Multicolour,
}

impl ScreenMode {
    pub fn numbered(number: i64) -> Option<Self> {
        let modes = [
            Self::Text,
            Self::MulticolourText,
            Self::Hires,
            Self::Multicolour,
            Self::ExtendedText,
        ];
        modes.get(usize::try_from(number).ok()?).copied()
    }

    pub fn bitmap(self) -> Option<BitmapMode> {
        match self {
            Self::Hires => Some(BitmapMode::Hires),
            Self::Multicolour => Some(BitmapMode::Multicolour),
            _ => None,
        }
    }

    pub fn is_bitmap(self) -> bool {
        self.bitmap().is_some()
    }

    /// The width, height and colours by which programs ask for the mode.
    fn advertised(self) -> [i64; 3] {
        match self {
            Self::Text => [40, 25, 16],
            Self::MulticolourText => [40, 25, 32],
            Self::ExtendedText => [40, 25, 20],
            Self::Hires => [320, 200, 2],
            Self::Multicolour => [160, 200, 4],
        }
    }
}

/// The mode that the last mode statement above sets.
pub fn mode(cx: &mut Context) -> ScreenMode {
    cx.state().screen_mode
}

/// Whether any mode statement read so far shows a bitmap.
pub fn has_bitmap(cx: &Context) -> bool {
    cx.program().screens.hires || cx.program().screens.multicolour
}

pub(super) fn narrow(cx: &mut Context) -> Place {
    if let Some(place) = &cx.program().screens.narrow {
        return place.clone();
    }
    let place = cx.variable("multicolour screen", Type::Byte);
    cx.program_mut().screens.narrow.insert(place).clone()
}

pub fn enable(cx: &mut Context, mode: ScreenMode) {
    cx.state().screen_mode = mode;
    cx.state().text_colours.note_mode(mode);
    let named = &mut cx.program_mut().screens;
    named.text |= !mode.is_bitmap();
    named.hires |= mode == ScreenMode::Hires;
    named.multicolour |= mode == ScreenMode::Multicolour;
    let narrow = narrow(cx);
    cx.store(&narrow, i64::from(mode == ScreenMode::Multicolour));
    let text = |multicolour, extended| [Expr::byte(multicolour), Expr::byte(extended)];
    match mode {
        ScreenMode::Text => cx.call(routine::SCREEN_TEXT, text(0, 0)),
        ScreenMode::MulticolourText => cx.call(routine::SCREEN_TEXT, text(0x10, 0)),
        ScreenMode::ExtendedText => {
            cx.state().has_extended_text = true;
            cx.call(routine::SCREEN_TEXT, text(0, 0x40))
        }
        ScreenMode::Hires => cx.call(routine::SCREEN_HIRES, []),
        ScreenMode::Multicolour => cx.call(routine::SCREEN_MULTICOLOUR, []),
    }
    drawing::reset_axes(cx);
}

/// What is left out, or 0, does not count; the first mode wins a tie.
fn enable_nearest(cx: &mut Context, args: &Arguments, modes: &[ScreenMode]) -> Result<()> {
    let slots = if args.has("WIDTH") || args.has("HEIGHT") {
        ["width", "height", "c"]
    } else if args.has(",") {
        ["a", "b", "c"]
    } else {
        ["width", "height", "a"]
    };
    let mut wanted = [0; 3];
    for (wanted, slot) in wanted.iter_mut().zip(slots) {
        *wanted = cx.optional_constant(args, slot, 0..=65535)?.unwrap_or(0);
    }
    let distance = |mode: &&ScreenMode| -> i64 {
        let pairs = wanted.into_iter().zip(mode.advertised());
        pairs
            .filter(|(wanted, _)| *wanted != 0)
            .map(|(wanted, real)| (wanted - real).abs())
            .sum()
    };
    enable(
        cx,
        modes
            .iter()
            .min_by_key(distance)
            .copied()
            .unwrap_or_default(),
    );
    Ok(())
}
