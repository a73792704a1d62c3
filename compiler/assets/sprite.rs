//! Turning pictures into the shapes of hardware sprites.

use super::palette::{self, BLACK, Colour, WHITE};
use super::picture::Picture;

pub const WIDTH: usize = 24;
pub const HEIGHT: usize = 21;
const SHAPE_BYTES: usize = 3 * HEIGHT;
/// The bits of a part's style, above its colour.
pub const MULTICOLOUR: u8 = 0x10;
pub const WIDE: u8 = 0x20;
pub const TALL: u8 = 0x40;
pub const BEHIND: u8 = 0x80;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Single,
    /// One hardware sprite for each colour.
    Stacked,
    /// The same, for each 24x21 piece of the picture.
    Multiplexed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    pub kind: Kind,
    pub is_multicolour: bool,
    pub is_wide: bool,
    pub is_tall: bool,
    /// The colour that is clear, if not black.
    pub ignored: Option<Colour>,
}

/// What one hardware sprite shows.
#[derive(Clone, Copy)]
pub struct Part {
    pub pixels: [u8; SHAPE_BYTES],
    pub style: u8,
    /// Its place in the sprite in pixels, before any expansion.
    pub right: usize,
    pub down: usize,
}

/// One frame of a sprite.
pub struct Shapes {
    pub parts: Vec<Part>,
    /// Colours of the picture that are shown as another.
    pub lost: Vec<Colour>,
}

impl Part {
    pub fn is_blank(&self) -> bool {
        self.pixels == [0; SHAPE_BYTES]
    }

    pub fn blanked(self) -> Self {
        let pixels = [0; SHAPE_BYTES];
        Self { pixels, ..self }
    }

    fn covers(&self, x: usize, y: usize) -> bool {
        let mask = match self.style & MULTICOLOUR {
            0 => 0x80 >> (x % 8),
            _ => 0xC0 >> (x & 6),
        };
        self.pixels[3 * y + x / 8] & mask != 0
    }
}

impl Shapes {
    /// The left, right, top and bottom of its pixels, of which right and bottom lie past them.
    pub fn bounds(&self) -> [u8; 4] {
        let [mut left, mut right, mut top, mut bottom] = [usize::MAX, 0, usize::MAX, 0];
        for part in &self.parts {
            let pixels = (0..WIDTH * HEIGHT).map(|at| (at % WIDTH, at / WIDTH));
            for (x, y) in pixels.filter(|&(x, y)| part.covers(x, y)) {
                let (x, y) = (x + part.right, y + part.down);
                (left, right) = (left.min(x), right.max(x + 1));
                (top, bottom) = (top.min(y), bottom.max(y + 1));
            }
        }
        [left, right, top, bottom].map(|edge| edge.min(255) as u8)
    }
}

/// The two colours to share with which these multicolour frames need the fewest hardware sprites.
pub fn best_shared_colours<'a>(
    sheets: impl Iterator<Item = (Style, &'a [Picture])>,
) -> Vec<Colour> {
    let mut frames: Vec<Picture> = Vec::new();
    for (style, pictures) in sheets {
        let mut saved = pictures.iter().filter_map(Picture::saved_sprite);
        if let Some(shared) = saved.find_map(|saved| saved.shared) {
            return shared.to_vec();
        }
        if style.is_multicolour {
            frames.extend(style.fitted(pictures));
        }
    }
    let pixels = frames.iter().flat_map(Picture::pixels);
    let colours = palette::by_frequency(pixels.flatten().copied());
    let used = |frame: &Picture| (frame.pixels().iter().flatten()).fold(0, |all, it| all | 1 << it);
    let used: Vec<u16> = frames.iter().map(used).collect();
    let extra_layers = |pair: &[Colour; 2]| -> u32 {
        let others = !(1 << pair[0] | 1 << pair[1]);
        let layers = used.iter().map(|used| (used & others).count_ones());
        layers.map(|layers| layers.saturating_sub(1)).sum()
    };
    let pairs = (0..colours.len()).flat_map(|second| (0..second).map(move |first| [first, second]));
    let best = pairs.map(|pair| pair.map(|at| colours[at]));
    (best.min_by_key(extra_layers)).map_or(colours.clone(), Vec::from)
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
    pub fn convert(self, frames: &[Picture], shared: &mut Vec<Colour>) -> Vec<Shapes> {
        let convert = |(original, fitted): (&Picture, Picture)| match original.saved_sprite() {
            Some(saved) => {
                shared.extend(saved.shared.into_iter().flatten().skip(shared.len()));
                let part = Part {
                    pixels: std::array::from_fn(|at| saved.bits[at]),
                    style: self.for_picture(original).flags() | saved.colour,
                    right: 0,
                    down: 0,
                };
                let (parts, lost) = (vec![part], Vec::new());
                Shapes { parts, lost }
            }
            None => self.cut(&fitted, shared),
        };
        frames
            .iter()
            .zip(self.fitted(frames))
            .map(convert)
            .collect()
    }

    fn cut(self, picture: &Picture, shared: &mut Vec<Colour>) -> Shapes {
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
        let part = |part: usize| {
            let (layer, column, row) =
                (part / (across * down), part % across, part / across % down);
            let colour = colours[layer];
            let bits = |pixel: Colour| match shared.iter().position(|shared| *shared == pixel) {
                Some(at) if self.is_multicolour => u8::from(layer == 0) * (1 + 2 * at as u8),
                _ if is_layered && pixel != colour => 0,
                _ => 1 + u8::from(self.is_multicolour),
            };
            let piece = picture.crop(column * self.width(), row * HEIGHT, self.width(), HEIGHT);
            let (shift, each) = (1 + u8::from(self.is_multicolour), self.width() / 3);
            let byte = |at: usize| {
                let pixels = piece.pixels()[at * each..][..each].iter();
                pixels.fold(0, |byte, pixel| byte << shift | pixel.map_or(0, bits))
            };
            Part {
                pixels: std::array::from_fn(byte),
                style: self.flags() | colour,
                right: column * WIDTH,
                down: row * HEIGHT,
            }
        };
        let parts = (0..colours.len() * across * down).map(part).collect();
        Shapes { parts, lost }
    }

    fn flags(self) -> u8 {
        (u8::from(self.is_tall) * TALL)
            | (u8::from(self.is_wide) * WIDE)
            | (u8::from(self.is_multicolour) * MULTICOLOUR)
    }

    /// The pixels across one shape.
    fn width(self) -> usize {
        if self.is_multicolour {
            WIDTH / 2
        } else {
            WIDTH
        }
    }

    /// The part of each frame that is used, with its background made clear.
    fn fitted(self, frames: &[Picture]) -> Vec<Picture> {
        let frames: Vec<Picture> = frames.iter().map(|it| self.cleared(it)).collect();
        let uses_right_half = |frame: &Picture| {
            let half = frame.crop(WIDTH / 2, 0, WIDTH / 2, HEIGHT);
            half.pixels().iter().any(Option::is_some)
        };
        let has_pairs = |frame: &Picture| {
            frame.width() == WIDTH && frame.pixels().chunks(2).all(|pair| pair[0] == pair[1])
        };
        let is_doubled = self.is_multicolour
            && frames.iter().all(has_pairs)
            && frames.iter().any(uses_right_half);
        let fit = |mut frame: Picture| {
            if is_doubled {
                frame = Picture::from_fn(WIDTH / 2, frame.height(), |x, y| frame.pixel(2 * x, y));
            }
            match self.kind {
                Kind::Multiplexed => frame,
                _ => frame.crop(0, 0, self.width(), HEIGHT),
            }
        };
        frames.into_iter().map(fit).collect()
    }

    fn cleared(self, picture: &Picture) -> Picture {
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
        picture.clone().recoloured(background, None)
    }
}
