//! Turning a picture into the shapes of hardware sprites.
//!
//! A shape is 63 bytes of pixels and a style: from the top, a bit for the last shape of a sprite,
//! bits for tall, wide and multicolour, and the colour. For the multiplexer two more bytes say how
//! far right (in pairs of pixels) and down the shape is; $FF down hides it.

use super::palette::{self, BLACK, Colour, WHITE};
use super::picture::Picture;

pub const WIDTH: usize = 24;
pub const HEIGHT: usize = 21;
const LAST: u8 = 0x80;
const HIDDEN: u8 = 0xFF;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Single,
    /// One hardware sprite for each colour.
    Stacked,
    /// The same, for each 24x21 piece of the picture.
    Multiplexed,
}

#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub kind: Kind,
    pub is_multicolour: bool,
    pub is_wide: bool,
    pub is_tall: bool,
    /// The colour that is clear, if not black.
    pub ignored: Option<Colour>,
}

pub struct Shapes {
    pub bytes: Vec<u8>,
    pub count: usize,
    /// Colours of the picture that are shown as another.
    pub lost: Vec<Colour>,
}

impl Style {
    /// A sprite from SpritePad says for itself whether it is multicolour.
    pub fn for_picture(mut self, picture: &Picture) -> Self {
        if let Some(saved) = picture.saved_sprite() {
            self.is_multicolour = saved.shared.is_some();
        }
        self
    }

    /// `shared` holds the two colours of all multicolour sprites, and is filled by the first.
    pub fn convert(self, picture: &Picture, shared: &mut Vec<Colour>) -> Shapes {
        if let Some(saved) = picture.saved_sprite() {
            shared.extend(saved.shared.into_iter().flatten().skip(shared.len()));
            // Any picture of one shape gives the record, in which only the pixels are then wrong.
            let plain = Picture::from_fn(1, 1, |_, _| Some(saved.colour));
            let style = Self {
                ignored: Some(saved.colour ^ 1),
                ..self.for_picture(picture)
            };
            let mut shapes = style.convert(&plain, &mut vec![saved.colour ^ 1; 2]);
            shapes.bytes[..saved.bits.len()].copy_from_slice(&saved.bits);
            return shapes;
        }
        let picture = self.fitted(picture);
        let mut colours = palette::by_frequency(picture.pixels().iter().flatten().copied());
        if self.is_multicolour {
            for colour in &colours {
                if shared.len() < 2 && !shared.contains(colour) {
                    shared.push(*colour);
                }
            }
            colours.retain(|colour| !shared.contains(colour));
        }
        let is_layered = self.kind != Kind::Single;
        let lost = colours.split_off(colours.len().min(if is_layered { 16 } else { 1 }));
        if colours.is_empty() {
            colours.push(WHITE);
        }
        let (across, down) = (
            picture.width().div_ceil(self.width()),
            picture.height().div_ceil(HEIGHT),
        );
        let count = colours.len() * across * down;
        let mut bytes = Vec::new();
        for part in 0..count {
            let (layer, column, row) =
                (part / (across * down), part % across, part / across % down);
            let colour = colours[layer];
            let bits = |pixel: Colour| match shared.iter().position(|shared| *shared == pixel) {
                Some(at) if self.is_multicolour => u8::from(layer == 0) * (1 + 2 * at as u8),
                _ if is_layered && pixel != colour => 0,
                _ => 1 + u8::from(self.is_multicolour),
            };
            let piece = picture.crop(column * self.width(), row * HEIGHT, self.width(), HEIGHT);
            let pixels = piece.pixels().chunks(self.width() / 3).map(|pixels| {
                let shift = 1 + u8::from(self.is_multicolour);
                pixels
                    .iter()
                    .fold(0, |byte, pixel| byte << shift | pixel.map_or(0, bits))
            });
            let pixels: Vec<u8> = pixels.collect();
            bytes.extend(&pixels);
            bytes.push(self.flags() | colour | if part + 1 == count { LAST } else { 0 });
            if self.kind == Kind::Multiplexed {
                let right = (column * WIDTH / 2) << u8::from(self.is_wide);
                let down = u8::try_from((row * HEIGHT) << u8::from(self.is_tall)).ok();
                let down = down.filter(|_| pixels.iter().any(|byte| *byte != 0));
                bytes.extend([right as u8, down.unwrap_or(HIDDEN)]);
            }
        }
        Shapes { bytes, count, lost }
    }

    fn flags(self) -> u8 {
        u8::from(self.is_tall) << 6
            | u8::from(self.is_wide) << 5
            | u8::from(self.is_multicolour) << 4
    }

    /// The pixels across one shape.
    fn width(self) -> usize {
        if self.is_multicolour {
            WIDTH / 2
        } else {
            WIDTH
        }
    }

    /// The part of the picture that is used, with its background made clear.
    fn fitted(self, picture: &Picture) -> Picture {
        let colours = palette::by_frequency(picture.pixels().iter().flatten().copied());
        let has_clear = picture.pixels().contains(&None);
        let background = match colours[..] {
            _ if self.ignored.is_some() => self.ignored,
            [BLACK] if has_clear => None,
            [commonest, other]
                if self.kind == Kind::Single
                    && !self.is_multicolour
                    && !has_clear
                    && other != BLACK =>
            {
                Some(commonest)
            }
            _ => Some(BLACK),
        };
        let mut picture = picture.clone().recoloured(background, None);
        let is_doubled = |picture: &Picture| {
            let uses_right_half = picture
                .crop(WIDTH / 2, 0, WIDTH / 2, HEIGHT)
                .pixels()
                .iter()
                .any(Option::is_some);
            picture.width() == WIDTH
                && uses_right_half
                && picture.pixels().chunks(2).all(|pair| pair[0] == pair[1])
        };
        if self.is_multicolour && is_doubled(&picture) {
            picture = Picture::from_fn(WIDTH / 2, picture.height(), |x, y| picture.pixel(2 * x, y));
        }
        match self.kind {
            Kind::Multiplexed => picture,
            _ => picture.crop(0, 0, self.width(), HEIGHT),
        }
    }
}
