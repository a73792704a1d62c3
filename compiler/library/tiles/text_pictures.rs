//! Pictures on the text screen, where each cell becomes a character.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::font::{self, Font};
use super::text_colours::{TextScreen, codes_and_colours, warn_of_inexact};
use crate::assets::characters::Scheme;
use crate::library::pictures::{self, Image, Sheet, Style};
use crate::library::prelude::*;
use crate::library::screen;
use crate::source::Span;

#[derive(Default)]
pub struct TextPictures {
    converted: Vec<TextSheet>,
    /// In a program with a bitmap, the statements that may draw on the text screen, each with whether
    /// it may also draw on the bitmap. A first reading of the program finds them.
    pub draws: FxHashMap<Span, bool>,
}

#[derive(Clone)]
pub struct TextSheet {
    sheet: Rc<Sheet>,
    by_strip: bool,
    screen: TextScreen,
    scheme: Scheme,
    /// The address of its frames, as `put_text_picture` reads them.
    first: Expr,
}

/// Where frames are drawn.
pub enum Canvas<'a> {
    Text(TextSheet),
    Bitmap(&'a Image),
}

impl Canvas<'_> {
    pub fn cell_width(&self) -> usize {
        match self {
            Self::Bitmap(Image {
                sheet: Some(sheet), ..
            }) => sheet.format.mode.cell_width(),
            _ => 8,
        }
    }

    pub fn draw(
        &self,
        cx: &mut Context,
        strip: Option<Expr>,
        frame: Expr,
        [x, y]: [Expr; 2],
        style: Style,
    ) {
        match self {
            Self::Text(sheet) => sheet.draw(cx, strip, frame, [x, y], style),
            Self::Bitmap(image) => {
                let address = image.frame(cx, strip, frame);
                pictures::draw(cx, image, address, x, y, style);
            }
        }
    }
}

/// Draws a frame at a pixel, on the screen that is showing.
pub fn draw_frame(
    cx: &mut Context,
    image: &Image,
    strip: Option<Expr>,
    frame: Expr,
    at: [Expr; 2],
    style: Style,
) {
    let is_special = image
        .sheet
        .as_ref()
        .is_some_and(|it| it.needs_multicolour_bitmap());
    if screen::has_bitmap(cx) && also_on_bitmap(cx).is_none() && !is_special {
        return Canvas::Bitmap(image).draw(cx, strip, frame, at, style);
    }
    let (image, text_screen) = (image.clone(), TextScreen::current(cx));
    cx.later(move |cx| {
        on_screens(
            cx,
            &image,
            strip.is_some(),
            text_screen,
            false,
            |cx, canvas| canvas.draw(cx, strip.clone(), frame.clone(), at.clone(), style),
        )
    });
}

/// `None` unless this statement draws on the text screen of a program with a bitmap.
fn also_on_bitmap(cx: &mut Context) -> Option<bool> {
    let span = cx.span();
    cx.state().text_pictures.draws.get(&span).copied()
}

/// Writes the drawing for each screen that may be showing, once the whole program has been read.
pub fn on_screens(
    cx: &mut Context,
    image: &Image,
    by_strip: bool,
    text_screen: TextScreen,
    is_map: bool,
    draw: impl Fn(&mut Context, &Canvas),
) -> Result<()> {
    let (has_bitmap, also_on_bitmap) = (screen::has_bitmap(cx), also_on_bitmap(cx));
    let on_bitmap = |cx: &mut Context| draw(cx, &Canvas::Bitmap(image));
    let sheet = match &image.sheet {
        Some(sheet) if sheet.needs_multicolour_bitmap() => {
            if !cx.program().screens.multicolour {
                let message = format!(
                    "{} is a multicolour bitmap, and needs BITMAP ENABLE (16)",
                    sheet.name
                );
                return Err(error(cx.span(), message));
            }
            None
        }
        Some(sheet) if !has_bitmap || also_on_bitmap.is_some() && !sheet.is_blank => Some(sheet),
        _ => None,
    };
    let Some(sheet) = sheet else {
        on_bitmap(cx);
        return Ok(());
    };
    let on_text = |cx: &mut Context| {
        match TextSheet::prepare(cx, sheet, by_strip, text_screen, is_map)? {
            Some(sheet) => draw(cx, &Canvas::Text(sheet)),
            None if !has_bitmap => return Err(font::is_full(cx)),
            None => {
                let message = format!(
                    "the text screen has too few characters left for {}, so this draws only on the bitmap",
                    sheet.name
                );
                cx.warn(cx.span(), message);
                on_bitmap(cx);
            }
        }
        Ok(())
    };
    if also_on_bitmap != Some(true) {
        return on_text(cx);
    }
    let is_text = Place::runtime(symbol::SCREEN_MODE, Type::Byte)
        .read()
        .equals(0);
    cx.either(is_text, on_text, on_bitmap).0
}

impl TextSheet {
    /// Converts a sheet unless that has been done, and sets the colours that its cells share.
    /// Gives `None` if the font has no room for it.
    fn prepare(
        cx: &mut Context,
        sheet: &Rc<Sheet>,
        by_strip: bool,
        screen: TextScreen,
        is_map: bool,
    ) -> Result<Option<Self>> {
        let by_strip = by_strip && !sheet.strips.is_empty();
        let known = cx.state().text_pictures.converted.iter().find(|known| {
            Rc::ptr_eq(&known.sheet, sheet) && known.by_strip == by_strip && known.screen == screen
        });
        let converted = match known {
            Some(known) => known.clone(),
            None => {
                let Some(converted) = Self::convert(cx, sheet, by_strip, screen, is_map)? else {
                    return Ok(None);
                };
                cx.state().text_pictures.converted.push(converted.clone());
                converted
            }
        };
        screen.set_registers(cx, converted.scheme);
        Ok(Some(converted))
    }

    fn convert(
        cx: &mut Context,
        sheet: &Rc<Sheet>,
        by_strip: bool,
        screen: TextScreen,
        is_map: bool,
    ) -> Result<Option<Self>> {
        let numbers = sheet.frame_numbers(by_strip);
        let pictures = || numbers.iter().map(|&number| &sheet.frames[number]);
        let scheme = screen.choose(cx, pictures().map(|picture| (picture, true)), is_map);
        let frames: Vec<_> = pictures().map(|picture| scheme.convert(picture)).collect();
        if !Font::has_room(cx, frames.iter().flatten()) {
            return Ok(None);
        }
        // A map's strip repeats a tile for the numbers below it that the map does not use.
        let last_of = |at: usize| numbers.iter().rposition(|&it| it == numbers[at]);
        let place = |at: usize| match numbers.len() {
            _ if is_map => format!("tile {} of the {}", last_of(at).unwrap_or(at), sheet.name),
            1 => sheet.name.clone(),
            _ => format!("frame {} of {}", numbers[at], sheet.name),
        };
        warn_of_inexact(cx, scheme, pictures().zip(&frames), place);
        let mut bytes = Vec::new();
        for cells in codes_and_colours(cx, &frames)? {
            bytes.extend([sheet.width(), sheet.height()].map(|pixels| pixels.div_ceil(8) as u8));
            for row in cells.chunks(sheet.width().div_ceil(8)) {
                bytes.extend(row.iter().map(|(code, _)| code));
                bytes.extend(row.iter().map(|(_, colour)| colour));
            }
        }
        let mut known = cx.state().text_pictures.converted.iter();
        let same = known.find(|known| {
            Rc::ptr_eq(&known.sheet, sheet) && known.by_strip == by_strip && known.scheme == scheme
        });
        let first = match same {
            Some(same) => same.first.clone(),
            None => cx.data(Object::asset(format!("cells of {}", sheet.name), &bytes)),
        };
        Ok(Some(Self {
            sheet: sheet.clone(),
            by_strip,
            screen,
            scheme,
            first,
        }))
    }

    fn draw(
        &self,
        cx: &mut Context,
        strip: Option<Expr>,
        frame: Expr,
        at: [Expr; 2],
        style: Style,
    ) {
        let sheet = &self.sheet;
        let size = 2 + 2 * sheet.width().div_ceil(8) * sheet.height().div_ceil(8);
        let length = sheet.strip_length() as i64;
        let number = strip.map_or(Expr::word(0), |strip| strip.to(Type::Word) * length)
            + frame.to(Type::Word);
        let address = self.first.clone() + number * size as i64;
        let [x, y] = at.map(|pixel| pixel.to(Type::Integer) >> 3);
        cx.call(
            routine::PUT_TEXT_PICTURE,
            [address, x, y, Expr::truth(style == Style::Transparent)],
        );
    }
}
