//! Pictures in a program that has no bitmap, where each cell becomes a character of one colour.

use std::rc::Rc;

use super::font::{Font, SPACE};
use crate::assets::glyphs::{cells, glyph};
use crate::assets::palette::{self, BLACK};
use crate::library::pictures::{self, Image, Sheet, Style};
use crate::library::prelude::*;
use crate::library::screen;

/// The sheets that have been converted, with whether by strip, and their addresses.
#[derive(Default)]
pub struct TextPictures(Vec<(Rc<Sheet>, bool, Expr)>);

/// Draws a frame at a pixel, on the bitmap if the program has one and else on the text screen.
pub fn draw_frame(
    cx: &mut Context,
    image: &Image,
    strip: Option<Expr>,
    frame: Expr,
    [x, y]: [Expr; 2],
    style: Style,
) {
    let image = image.clone();
    let draw = move |cx: &mut Context| match &image.sheet {
        Some(sheet) if !screen::has_bitmap(cx) => {
            let address = text_frame(cx, sheet, strip, frame)?;
            let [x, y] = [x, y].map(|pixel| pixel.to(Type::Integer) >> 3);
            cx.call(
                routine::PUT_TEXT_PICTURE,
                [address, x, y, Expr::truth(style == Style::Transparent)],
            );
            Ok(())
        }
        _ => {
            let address = image.frame(cx, strip, frame);
            pictures::draw(cx, &image, address, x, y, style);
            Ok(())
        }
    };
    if screen::has_bitmap(cx) {
        if let Err(crate::sema::Failure::Error(diagnostic)) = draw(cx) {
            cx.report(diagnostic);
        }
    } else {
        cx.later(draw);
    }
}

/// The address of a frame as `put_text_picture` reads it.
fn text_frame(
    cx: &mut Context,
    sheet: &Rc<Sheet>,
    strip: Option<Expr>,
    frame: Expr,
) -> Result<Expr> {
    let (by_strip, length) = (
        strip.is_some() && !sheet.strips.is_empty(),
        sheet.strip_length(),
    );
    let mut known = cx.state().text_pictures.0.iter();
    let first = match known.find(|known| Rc::ptr_eq(&known.0, sheet) && known.1 == by_strip) {
        Some((.., first)) => first.clone(),
        None => {
            let in_strips = sheet
                .strips
                .iter()
                .flat_map(|strip| strip.iter().copied().cycle().take(length));
            let numbers = if by_strip {
                in_strips.collect()
            } else {
                Vec::from_iter(0..sheet.frames.len())
            };
            let first = convert(cx, sheet, &numbers)?;
            cx.state()
                .text_pictures
                .0
                .push((sheet.clone(), by_strip, first.clone()));
            first
        }
    };
    let size = 2 + 2 * sheet.width().div_ceil(8) * sheet.height().div_ceil(8);
    let number = strip.map_or(Expr::word(0), |strip| strip.to(Type::Word) * length as i64)
        + frame.to(Type::Word);
    Ok(first + number * size as i64)
}

fn convert(cx: &mut Context, sheet: &Sheet, numbers: &[usize]) -> Result<Expr> {
    let mut bytes = Vec::new();
    for &number in numbers {
        bytes.extend([sheet.width(), sheet.height()].map(|pixels| pixels.div_ceil(8) as u8));
        for cell in cells(&sheet.frames[number]) {
            let inks = cell
                .pixels()
                .iter()
                .flatten()
                .copied()
                .filter(|&colour| colour != BLACK);
            bytes.extend(match palette::by_frequency(inks).first() {
                Some(&ink) => [Font::USUAL.add(cx, &[glyph(&cell)])?, ink],
                None => [SPACE, BLACK],
            });
        }
    }
    Ok(cx.data(Object::asset(format!("cells of {}", sheet.name), &bytes)))
}
