//! Decoding picture files into C64 colours, and cutting and turning the result.

use std::io::Cursor;
use std::path::Path;
use std::rc::Rc;

use image::codecs::gif::GifDecoder;
use image::codecs::tga::TgaDecoder;
use image::{
    AnimationDecoder, DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits,
    Rgba, RgbaImage,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::characters::{Character, Scheme};
use super::palette::{self, Colour};
use super::spritepad::{self, SavedSprite};
use super::{charpad, koala};

/// The longest side of a picture file, in pixels.
pub(super) const MAX_SIDE: u32 = 8192;
/// The most pixels in a picture file, over all its frames.
pub(super) const MAX_PIXELS: usize = 4 << 20;
/// Editors leave an alpha just short of full after blending or scaling.
const LEAST_OPAQUE: u8 = 240;

/// A colour, or `None` where the picture is clear.
pub type Pixel = Option<Colour>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    width: usize,
    height: usize,
    pixels: Vec<Pixel>,
    native: Option<Rc<Native>>,
}

/// What a C64 editor's file says beyond the pixels, so that nothing need be guessed from them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Native {
    Sprite(SavedSprite),
    Characters(Scheme, Vec<Character>),
    MulticolourBitmap { background: Colour },
}

/// Where the frames of an atlas lie in its picture. Each pair is across, then down.
#[derive(Clone, Copy, Debug, Default)]
pub struct Grid {
    pub frame: (usize, usize),
    pub origin: (usize, usize),
    pub gap: (usize, usize),
}

impl Picture {
    pub fn from_fn(width: usize, height: usize, pixel: impl Fn(usize, usize) -> Pixel) -> Self {
        let pixels = (0..width * height)
            .map(|at| pixel(at % width, at / width))
            .collect();
        Self {
            width,
            height,
            pixels,
            native: None,
        }
    }

    pub fn with_native(self, native: Native) -> Self {
        let native = Some(Rc::new(native));
        Self { native, ..self }
    }

    pub fn native(&self) -> Option<&Native> {
        self.native.as_deref()
    }

    pub fn saved_sprite(&self) -> Option<&SavedSprite> {
        match self.native()? {
            Native::Sprite(sprite) => Some(sprite),
            _ => None,
        }
    }

    /// The frames of a file of SpritePad, CharPad or Koala, or `None` for any other.
    pub fn decode_native(path: &Path, file: &[u8]) -> Option<Result<Vec<Self>, String>> {
        if image::guess_format(file).is_ok_and(|format| format.reading_enabled()) {
            None
        } else if spritepad::is_likely(path, file) {
            Some(spritepad::decode(file))
        } else if charpad::is_likely(path, file) {
            Some(charpad::map_picture(file).map(|picture| vec![picture]))
        } else {
            let is_koala = koala::is_likely(path, file) && format_of(file).is_err();
            is_koala.then(|| Ok(vec![koala::decode(file)?]))
        }
    }

    /// Reads a picture file; of an animation, the first frame.
    pub fn decode(file: &[u8]) -> Result<Self, String> {
        Self::decode_with_clear(file, None)
    }

    /// Pixels of exactly this red, green and blue are clear.
    pub fn decode_with_clear(file: &[u8], clear: Option<[u8; 3]>) -> Result<Self, String> {
        let mut reader = ImageReader::with_format(Cursor::new(file), format_of(file)?);
        reader.limits(limits());
        let decoder = reader.into_decoder().map_err(explain)?;
        let (width, height) = decoder.dimensions();
        if width as usize * height as usize > MAX_PIXELS {
            return Err(too_large());
        }
        let image = DynamicImage::from_decoder(decoder).map_err(explain)?;
        Ok(Self::matched(&[image.into_rgba8()], clear)?.remove(0))
    }

    /// Reads every frame of an animated GIF, or the one frame of any other picture.
    pub fn decode_animation(file: &[u8]) -> Result<Vec<Self>, String> {
        let first = Self::decode(file)?;
        if format_of(file)? != ImageFormat::Gif {
            return Ok(vec![first]);
        }
        let mut decoder = GifDecoder::new(Cursor::new(file)).map_err(explain)?;
        decoder.set_limits(limits()).map_err(explain)?;
        let mut frames = Vec::new();
        for frame in decoder.into_frames() {
            if (frames.len() + 1) * first.pixels.len() > MAX_PIXELS {
                return Err(too_large());
            }
            frames.push(frame.map_err(explain)?.into_buffer());
        }
        Self::matched(&frames, None)
    }

    /// The frames of an animation share one palette.
    fn matched(frames: &[RgbaImage], clear: Option<[u8; 3]>) -> Result<Vec<Self>, String> {
        if frames.iter().any(|frame| frame.is_empty()) {
            return Err("it has no pixels".into());
        }
        let shown = |&Rgba([rgb @ .., alpha]): &Rgba<u8>| {
            (alpha >= LEAST_OPAQUE && Some(rgb) != clear).then_some(rgb)
        };
        let pixels = frames.iter().flat_map(|frame| frame.pixels());
        let colours = Vec::from_iter(FxHashSet::from_iter(pixels.filter_map(shown)));
        let matches = palette::match_all(&colours);
        let known: FxHashMap<_, _> = colours.into_iter().zip(matches).collect();
        let picture = |frame: &RgbaImage| Self {
            width: frame.width() as usize,
            height: frame.height() as usize,
            pixels: frame.pixels().map(|it| Some(known[&shown(it)?])).collect(),
            native: None,
        };
        Ok(frames.iter().map(picture).collect())
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.height
    }

    /// All the pixels, row by row.
    pub fn pixels(&self) -> &[Pixel] {
        &self.pixels
    }

    /// One pixel; beyond its edges a picture is clear.
    pub fn pixel(&self, x: usize, y: usize) -> Pixel {
        (x < self.width && y < self.height).then(|| self.pixels[y * self.width + x])?
    }

    pub fn crop(&self, left: usize, top: usize, width: usize, height: usize) -> Self {
        let part = Self::from_fn(width, height, |x, y| self.pixel(left + x, top + y));
        match self.native() {
            Some(native @ Native::MulticolourBitmap { .. }) => part.with_native(native.clone()),
            _ => part,
        }
    }

    pub fn flipped(&self, across: bool, down: bool) -> Self {
        let turn = |at, size: usize, flip| if flip { size - 1 - at } else { at };
        let flipped = Self::from_fn(self.width, self.height, |x, y| {
            self.pixel(turn(x, self.width, across), turn(y, self.height, down))
        });
        match self.native() {
            Some(Native::Sprite(sprite)) => {
                flipped.with_native(Native::Sprite(sprite.flipped(across, down)))
            }
            Some(Native::Characters(..)) if across || down => flipped,
            Some(native) => flipped.with_native(native.clone()),
            None => flipped,
        }
    }

    /// Moves the picture right and down; what leaves one edge comes in at the other.
    pub fn rolled(&self, right: isize, down: isize) -> Self {
        let from = |at: usize, by: isize, size: usize| {
            (at.cast_signed() - by)
                .rem_euclid(size.cast_signed())
                .cast_unsigned()
        };
        if (right, down) == (0, 0) {
            return self.clone();
        }
        Self::from_fn(self.width, self.height, |x, y| {
            self.pixel(from(x, right, self.width), from(y, down, self.height))
        })
    }

    /// Replaces every pixel that is `old`.
    pub fn recoloured(mut self, old: Pixel, new: Pixel) -> Self {
        let has_bits = matches!(
            self.native(),
            Some(Native::Sprite(_) | Native::Characters(..))
        );
        if has_bits && self.pixels.contains(&old) {
            self.native = None;
        }
        for pixel in self.pixels.iter_mut().filter(|pixel| **pixel == old) {
            *pixel = new;
        }
        self
    }

    /// The top left corners of the whole frames that fit, row by row.
    pub fn frame_corners(&self, grid: Grid) -> Vec<Vec<(usize, usize)>> {
        let starts = |size: usize, frame: usize, origin: usize, gap: usize| {
            (origin..(size + 1).saturating_sub(frame)).step_by((frame + gap).max(1))
        };
        let across = starts(self.width, grid.frame.0, grid.origin.0, grid.gap.0);
        starts(self.height, grid.frame.1, grid.origin.1, grid.gap.1)
            .map(|y| across.clone().map(|x| (x, y)).collect::<Vec<_>>())
            .filter(|row| !row.is_empty())
            .collect()
    }
}

pub(super) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let own = path.extension().unwrap_or_default();
    extensions.iter().any(|it| own.eq_ignore_ascii_case(it))
}

fn format_of(file: &[u8]) -> Result<ImageFormat, String> {
    // A TGA file has no signature, and a plain one starts as an icon does.
    let is_tga = || {
        TgaDecoder::new(Cursor::new(file)).is_ok() && matches!(file, [_, 0 | 1, 1..=3 | 9..=11, ..])
    };
    (image::guess_format(file).ok())
        .filter(ImageFormat::reading_enabled)
        .or_else(|| is_tga().then_some(ImageFormat::Tga))
        .ok_or_else(|| "it is not a PNG, GIF, BMP, JPEG, TGA, PNM or Koala picture".into())
}

fn limits() -> Limits {
    let mut limits = Limits::default();
    limits.max_image_width = Some(MAX_SIDE);
    limits.max_image_height = Some(MAX_SIDE);
    limits.max_alloc = Some(16 * MAX_PIXELS as u64);
    limits
}

pub(super) fn too_large() -> String {
    format!("it is too large; the limits are {MAX_SIDE} pixels a side and {MAX_PIXELS} in all")
}

fn explain(error: ImageError) -> String {
    match error {
        ImageError::Limits(_) => too_large(),
        error => format!("it is damaged ({})", error.to_string().trim()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn encoded(width: u32, height: u32, format: ImageFormat) -> Vec<u8> {
        let image = image::RgbImage::from_pixel(width, height, image::Rgb(palette::rgb(5)));
        let mut file = Cursor::new(Vec::new());
        image.write_to(&mut file, format).unwrap();
        file.into_inner()
    }

    #[test]
    fn every_format_gives_the_same_picture() {
        for format in [
            ImageFormat::Png,
            ImageFormat::Gif,
            ImageFormat::Bmp,
            ImageFormat::Jpeg,
            ImageFormat::Tga,
            ImageFormat::Pnm,
        ] {
            let picture = Picture::decode(&encoded(16, 8, format));
            assert_eq!(
                picture,
                Ok(Picture::from_fn(16, 8, |_, _| Some(5))),
                "{format:?}"
            );
        }
    }

    #[test]
    fn bad_files_are_explained() {
        let refusal = |file: &[u8]| Picture::decode(file).unwrap_err();
        assert!(refusal(b"PRINT 1").contains("not a PNG"));
        assert!(refusal(&encoded(16, 8, ImageFormat::Png)[..50]).contains("damaged"));
        assert!(refusal(&encoded(MAX_SIDE + 1, 1, ImageFormat::Png)).contains("too large"));
    }

    #[test]
    fn frames_skip_the_origin_the_gaps_and_the_remainder() {
        let grid = Grid {
            frame: (8, 8),
            origin: (1, 2),
            gap: (2, 0),
        };
        let corners = Picture::from_fn(28, 18, |_, _| None).frame_corners(grid);
        assert_eq!(corners, [[(1, 2), (11, 2)], [(1, 10), (11, 10)]]);
    }
}
