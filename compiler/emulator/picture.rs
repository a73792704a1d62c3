//! What the screen shows, as colours or as text.

use std::io::Cursor;

use image::{ImageFormat, ImageResult, Rgb, RgbImage};

/// The size of a picture with its border, and the place of the 320x200 window in it.
pub const WIDTH: usize = 384;
const HEIGHT: usize = 272;
pub const WINDOW_LEFT: usize = 32;
const WINDOW_TOP: usize = 35;
const FIRST_RASTER_LINE: usize = 16;

/// The red, green and blue of each colour number.
pub const PALETTE: [[u8; 3]; 16] = [
    [0x00, 0x00, 0x00],
    [0xFF, 0xFF, 0xFF],
    [0x81, 0x33, 0x38],
    [0x75, 0xCE, 0xC8],
    [0x8E, 0x3C, 0x97],
    [0x56, 0xAC, 0x4D],
    [0x2E, 0x2C, 0x9B],
    [0xED, 0xF1, 0x71],
    [0x8E, 0x50, 0x29],
    [0x55, 0x38, 0x00],
    [0xC4, 0x6C, 0x71],
    [0x4A, 0x4A, 0x4A],
    [0x7B, 0x7B, 0x7B],
    [0xA9, 0xFF, 0x9F],
    [0x70, 0x6D, 0xEB],
    [0xB2, 0xB2, 0xB2],
];

/// Colour numbers, row by row.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    pub width: usize,
    pub pixels: Vec<u8>,
}

impl Picture {
    pub(super) fn filled(colour: u8) -> Self {
        Self {
            width: WIDTH,
            pixels: vec![colour; WIDTH * HEIGHT],
        }
    }

    pub(super) fn raster_line_mut(&mut self, line: u16) -> Option<&mut [u8]> {
        self.pixels
            .chunks_mut(WIDTH)
            .nth(usize::from(line).checked_sub(FIRST_RASTER_LINE)?)
    }

    /// The 320x200 pixels inside the border.
    pub fn window(&self) -> Self {
        if self.width != WIDTH {
            return self.clone();
        }
        let rows = self.pixels.chunks(WIDTH).skip(WINDOW_TOP).take(200);
        let rows: Vec<_> = rows.map(|row| &row[WINDOW_LEFT..][..320]).collect();
        Self {
            width: 320,
            pixels: rows.concat(),
        }
    }

    pub fn at(&self, x: usize, y: usize) -> u8 {
        self.pixels[y * self.width + x]
    }

    pub fn to_rgb(&self) -> RgbImage {
        let height = self.pixels.len() / self.width;
        RgbImage::from_fn(self.width as u32, height as u32, |x, y| {
            Rgb(PALETTE[usize::from(self.at(x as usize, y as usize))])
        })
    }

    pub fn to_png(&self) -> ImageResult<Vec<u8>> {
        let mut png = Cursor::new(Vec::new());
        self.to_rgb().write_to(&mut png, ImageFormat::Png)?;
        Ok(png.into_inner())
    }
}

/// Screen codes of the mixed-case set as lines of text.
pub fn screen_text(codes: &[u8]) -> String {
    let letter = |&code: &u8| match code {
        0..32 => char::from(code + 64).to_ascii_lowercase().to_string(),
        32..=63 | 65..=90 => char::from(code).to_string(),
        _ => format!("{{{code}}}"),
    };
    let row_text = |row: &[u8]| {
        row.iter()
            .map(letter)
            .collect::<String>()
            .trim_end()
            .to_owned()
    };
    codes
        .chunks(40)
        .map(row_text)
        .collect::<Vec<_>>()
        .join("\n")
        .trim_end()
        .to_owned()
}
