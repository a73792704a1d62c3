//! The mode and the background registers for which pictures become characters.

use super::font::{Font, SPACE};
use crate::assets::characters::{self, Backgrounds, Character, Scheme};
use crate::assets::glyphs::cells;
use crate::assets::palette::{self, BLACK, Colour};
use crate::assets::picture::Picture;
use crate::library::prelude::*;
use crate::library::screen::{ScreenMode, colour_name};
use crate::source::Diagnostic;

#[derive(Default)]
pub struct TextColours {
    /// Whether the last text mode above is multicolour.
    is_multicolour: Option<bool>,
    /// The constants that the program has put in the registers above.
    set: Backgrounds,
    /// What the last pictures took, which the next should share, and what was set above them.
    taken: (Backgrounds, Backgrounds),
    /// The registers that some picture sets.
    changed: [bool; 3],
}

impl TextColours {
    pub fn note_mode(&mut self, mode: ScreenMode) {
        self.set[0] = None;
        if !mode.is_bitmap() {
            self.is_multicolour = Some(mode == ScreenMode::MulticolourText);
        }
    }

    pub fn note_register(&mut self, index: &Expr, colour: &Expr) {
        let index = index.as_constant().map(|index| index as usize & 3);
        if let Some(register) = index.and_then(|index| self.set.get_mut(index)) {
            *register = colour.as_constant().map(|colour| colour as Colour & 15);
        }
    }
}

/// The text screen as the lines above a statement leave it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct TextScreen {
    /// `None` in a procedure above every text mode, which is called from further down.
    is_multicolour: Option<bool>,
    set: Backgrounds,
}

impl TextScreen {
    pub fn current(cx: &mut Context) -> Self {
        let at_start = (!cx.in_procedure()).then_some(false);
        let colours = &cx.state().text_colours;
        Self {
            is_multicolour: colours.is_multicolour.or(at_start),
            set: colours.set,
        }
    }

    /// Each picture comes with whether it is sure to show.
    pub fn choose<'a>(
        self,
        cx: &mut Context,
        pictures: impl Iterator<Item = (&'a Picture, bool)>,
        is_map: bool,
    ) -> Scheme {
        let colours = &mut cx.state().text_colours;
        let (taken, set_then) = colours.taken;
        let backgrounds = [0, 1, 2].map(|at| match self.set[at] == set_then[at] {
            true => taken[at].or(self.set[at]),
            false => self.set[at].or(taken[at]),
        });
        let wanted = Scheme {
            is_multicolour: self.is_multicolour.or(colours.is_multicolour) == Some(true),
            backgrounds,
        };
        let scheme = Scheme::choose(pictures, wanted, is_map);
        let taken = [0, 1, 2].map(|at| scheme.backgrounds[at].or(backgrounds[at]));
        colours.taken = (taken, self.set);
        scheme
    }

    /// For all three registers, of which the program's constants keep those that are spare.
    pub fn registers(self, scheme: Scheme) -> [Colour; 3] {
        [0, 1, 2].map(|at| scheme.backgrounds[at].or(self.set[at]).unwrap_or(BLACK))
    }

    /// Sets the registers that a picture needs, but for those that are the program's to set.
    pub fn set_registers(self, cx: &mut Context, scheme: Scheme) {
        for (at, colour) in scheme.backgrounds.into_iter().enumerate() {
            let Some(colour) = colour else { continue };
            let is_paper = at == 0 && colour == BLACK;
            cx.state().text_colours.changed[at] |= !is_paper && self.set[at] != Some(colour);
            cx.later(move |cx| {
                match (cx.state().text_colours.changed[at], at) {
                    (false, _) => {}
                    (true, 0) => cx.call(routine::TEXT_SET_PAPER, [Expr::byte(colour)]),
                    (true, _) => cx.poke(
                        Expr::symbol(symbol::VIC_BACKGROUND) + at as i64,
                        Expr::byte(colour),
                    ),
                }
                Ok(())
            });
        }
    }
}

/// Adds the characters to the font, and gives each cell's screen code and colour.
pub fn codes_and_colours(
    cx: &mut Context,
    pictures: &[Vec<Character>],
) -> Result<Vec<Vec<(u8, u8)>>> {
    let mut code = |cell: &Character| match cell.is_blank() {
        true => Ok(SPACE),
        false => Font::USUAL.add(cx, &[cell.glyph]),
    };
    let coloured = pictures.iter().zip(characters::colours(pictures));
    coloured
        .map(|(cells, colours)| {
            let cells = cells.iter().zip(colours);
            cells
                .map(|(cell, colour)| Ok((code(cell)?, colour)))
                .collect()
        })
        .collect()
}

/// Names the first cell that does not show as it was drawn. `place` describes a picture by its index.
pub fn warn_of_inexact<'a>(
    cx: &mut Context,
    scheme: Scheme,
    pictures: impl Iterator<Item = (&'a Picture, &'a Vec<Character>)>,
    place: impl Fn(usize) -> String,
) {
    let mut inexact = pictures.enumerate().flat_map(|(index, (picture, cells))| {
        let wrong = (0..cells.len()).filter(|&at| !cells[at].is_exact);
        wrong.map(move |at| (index, picture, at))
    });
    let Some((index, picture, at)) = inexact.next() else {
        return;
    };
    let names =
        |colours: Vec<Colour>| Vec::from_iter(colours.into_iter().map(colour_name)).join(", ");
    let colours = cells(picture).nth(at).map_or(Vec::new(), |cell| {
        palette::by_frequency(cell.pixels().iter().flatten().copied())
    });
    let backgrounds = names(scheme.backgrounds.into_iter().flatten().collect());
    let limit = match scheme.is_multicolour {
        true => format!(
            "a multicolour character shows one of the colours 0 to 7 and, if its pixels are two wide, {backgrounds}"
        ),
        false => {
            format!("without TILEMAP ENABLE (32), a character shows one colour on {backgrounds}")
        }
    };
    let columns = picture.width().div_ceil(8);
    let (x, y) = (at % columns * 8, at / columns * 8);
    let message = format!(
        "the cell at {x},{y} of {} cannot be shown exactly as a character",
        place(index)
    );
    let warning = Diagnostic::warning(cx.span(), message)
        .note(format!("{limit}; this has {}", names(colours)));
    cx.report(match inexact.count() {
        0 => warning,
        others => warning.note(format!("other such cells: {others}")),
    });
}
