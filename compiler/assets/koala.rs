//! Koala Painter's pictures: a multicolour bitmap as it lies in memory.

use std::path::Path;

use super::picture::{Native, Picture, has_extension};
use super::reader::Reader;

/// With the load address and the background.
const SIZE: usize = 10_003;
/// Disk tools pad a file to a whole number of blocks.
const MOST_PADDING: usize = 254;

/// The format has no signature, so this is only for a file that has none.
pub fn is_likely(path: &Path, file: &[u8]) -> bool {
    file.len() == SIZE || has_extension(path, &["kla", "koa", "koala"])
}

pub fn decode(file: &[u8]) -> Result<Picture, String> {
    let mut reader = match file.len() {
        10_001 => Reader(file),
        // Some converters leave out the background.
        size if (SIZE - 1..=SIZE + MOST_PADDING).contains(&size) => Reader(&file[2..]),
        size => return Err(format!("a Koala picture has {SIZE} bytes, not {size}")),
    };
    let (pixels, pairs, thirds) = (
        reader.bytes(8000)?,
        reader.bytes(1000)?,
        reader.bytes(1000)?,
    );
    let background = reader.0.first().map_or(0, |colour| colour & 15);
    let picture = Picture::from_fn(160, 200, |x, y| {
        let cell = y / 8 * 40 + x / 4;
        let colours = [background, pairs[cell] >> 4, pairs[cell], thirds[cell]];
        Some(colours[usize::from(pixels[8 * cell + y % 8] >> (6 - x % 4 * 2) & 3)] & 15)
    });
    Ok(picture.with_native(Native::MulticolourBitmap { background }))
}
