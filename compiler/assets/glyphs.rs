//! Fonts, which are pictures cut into cells of 8x8 pixels.

use super::palette::BLACK;
use super::picture::Picture;

pub type Glyph = [u8; 8];

/// The 8x8 cells of a picture, row by row.
pub fn cells(picture: &Picture) -> impl Iterator<Item = Picture> {
    let columns = picture.width().div_ceil(8);
    (0..columns * picture.height().div_ceil(8))
        .map(move |at| picture.crop(at % columns * 8, at / columns * 8, 8, 8))
}

/// Every pixel is set that is neither black nor clear.
pub fn glyph(cell: &Picture) -> Glyph {
    let is_set = |x, y| cell.pixel(x, y).is_some_and(|colour| colour != BLACK);
    std::array::from_fn(|y| (0..8).fold(0, |row, x| row << 1 | u8::from(is_set(x, y))))
}

pub fn glyphs_of(picture: &Picture) -> Vec<Glyph> {
    cells(picture).map(|cell| glyph(&cell)).collect()
}
