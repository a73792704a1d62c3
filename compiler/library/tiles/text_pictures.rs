//! Pictures on the text screen, where each cell becomes a character.

use std::rc::Rc;

use super::text_colours::{TextScreen, codes_and_colours, warn_of_inexact};
use crate::assets::characters::Scheme;
use crate::library::pictures::{self, Image, Sheet, Style};
use crate::library::prelude::*;
use crate::library::screen;

/// The sheets that have been converted.
#[derive(Default)]
pub struct TextPictures(Vec<TextSheet>);

#[derive(Clone)]
pub struct TextSheet {
    sheet: Rc<Sheet>,
    by_strip: bool,
    screen: TextScreen,
    scheme: Scheme,
    /// The address of its frames, as `put_text_picture` reads them.
    first: Expr,
}

/// Draws a frame at a pixel, on the bitmap if the program has one and else on the text screen.
pub fn draw_frame(
    cx: &mut Context,
    image: &Image,
    strip: Option<Expr>,
    frame: Expr,
    [x, y]: [Expr; 2],
    style: Style,
) {
    let (image, text_screen) = (image.clone(), TextScreen::current(cx));
    let draw = move |cx: &mut Context| {
        match &image.sheet {
            Some(sheet) if !screen::has_bitmap(cx) => {
                let sheet = TextSheet::prepare(cx, sheet, strip.is_some(), text_screen, false)?;
                sheet.draw(cx, strip, frame, [x, y], style);
            }
            _ => {
                let address = image.frame(cx, strip, frame);
                pictures::draw(cx, &image, address, x, y, style);
            }
        }
        Ok(())
    };
    if screen::has_bitmap(cx) {
        if let Err(crate::sema::Failure::Error(diagnostic)) = draw(cx) {
            cx.report(diagnostic);
        }
    } else {
        cx.later(draw);
    }
}

impl TextSheet {
    /// Converts a sheet unless that has been done, and sets the colours that its cells share.
    pub fn prepare(
        cx: &mut Context,
        sheet: &Rc<Sheet>,
        by_strip: bool,
        screen: TextScreen,
        is_map: bool,
    ) -> Result<Self> {
        let by_strip = by_strip && !sheet.strips.is_empty();
        let known = cx.state().text_pictures.0.iter().find(|known| {
            Rc::ptr_eq(&known.sheet, sheet) && known.by_strip == by_strip && known.screen == screen
        });
        let converted = match known {
            Some(known) => known.clone(),
            None => {
                let converted = Self::convert(cx, sheet, by_strip, screen, is_map)?;
                cx.state().text_pictures.0.push(converted.clone());
                converted
            }
        };
        screen.set_registers(cx, converted.scheme);
        Ok(converted)
    }

    fn convert(
        cx: &mut Context,
        sheet: &Rc<Sheet>,
        by_strip: bool,
        screen: TextScreen,
        is_map: bool,
    ) -> Result<Self> {
        let numbers = sheet.frame_numbers(by_strip);
        let pictures = || numbers.iter().map(|&number| &sheet.frames[number]);
        let scheme = screen.choose(cx, pictures().map(|picture| (picture, true)), is_map);
        let frames: Vec<_> = pictures().map(|picture| scheme.convert(picture)).collect();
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
            bytes.extend(cells.into_iter().flat_map(<[u8; 2]>::from));
        }
        let mut known = cx.state().text_pictures.0.iter();
        let same = known.find(|known| {
            Rc::ptr_eq(&known.sheet, sheet) && known.by_strip == by_strip && known.scheme == scheme
        });
        let first = match same {
            Some(same) => same.first.clone(),
            None => cx.data(Object::asset(format!("cells of {}", sheet.name), &bytes)),
        };
        Ok(Self {
            sheet: sheet.clone(),
            by_strip,
            screen,
            scheme,
            first,
        })
    }

    pub fn draw(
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
