//! SpritePad's files. After a header, each sprite is 63 bytes of pixels and a byte of flags and colour.

use std::path::Path;

use super::palette::Colour;
use super::picture::{Native, Picture, has_extension};
use super::reader::{Reader, damaged};
use super::sprite::{HEIGHT, WIDTH};

const SIGNATURE: &[u8] = b"SPD";
const MAX_SPRITES: usize = 8192;

/// A sprite as the hardware takes it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedSprite {
    pub bits: [u8; 63],
    pub colour: Colour,
    /// For $D025 and $D026, if it is multicolour.
    pub shared: Option<[Colour; 2]>,
}

/// The files of SpritePad 1 have no signature.
pub fn is_likely(path: &Path, file: &[u8]) -> bool {
    file.starts_with(SIGNATURE) || has_extension(path, &["spd"])
}

pub fn decode(file: &[u8]) -> Result<Vec<Picture>, String> {
    let mut reader = Reader(file.strip_prefix(SIGNATURE).unwrap_or(file));
    let version = file.starts_with(SIGNATURE).then(|| reader.byte());
    let version = version.transpose()?;
    // What is skipped is about the editor's animations, tiles and overlays.
    let (count, before, after) = match version {
        None if file.len() % 64 == 3 => (file.len() / 64, 0, 0),
        None => return Err("it is not a file of SpritePad".into()),
        Some(1) => (reader.byte()? + 1, 1, 0),
        Some(version @ 2..=5) => {
            reader.byte()?;
            (reader.word()?, 6, if version < 4 { 0 } else { 4 })
        }
        Some(other) => {
            return Err(format!(
                "its version of SpritePad's format is {other}, and 1 to 5 are known"
            ));
        }
    };
    if !(1..=MAX_SPRITES).contains(&count) {
        return Err(damaged(format!("it has {count} sprites")));
    }
    reader.bytes(before)?;
    let [_, shared @ ..] = reader.array::<3>()?.map(|colour| colour & 15);
    reader.bytes(after)?;
    let sprite = |_| {
        let [bits @ .., flags] = reader.array::<64>()?;
        let sprite = SavedSprite {
            bits,
            colour: flags & 15,
            shared: (flags & 0x80 != 0).then_some(shared),
        };
        Ok(sprite.picture())
    };
    (0..count).map(sprite).collect()
}

impl SavedSprite {
    fn picture(self) -> Picture {
        let picture = Picture::from_fn(WIDTH, HEIGHT, |x, y| {
            let byte = self.bits[3 * y + x / 8];
            match self.shared {
                Some([first, second]) => [None, Some(first), Some(self.colour), Some(second)]
                    [usize::from(byte >> (6 - (x & 6)) & 3)],
                None => (byte << (x % 8) >= 0x80).then_some(self.colour),
            }
        });
        picture.with_native(Native::Sprite(self))
    }

    pub(super) fn flipped(&self, across: bool, down: bool) -> Self {
        let turn = |at, size: usize, flip| if flip { size - 1 - at } else { at };
        let bits = std::array::from_fn(|at| {
            let byte = self.bits[3 * turn(at / 3, HEIGHT, down) + turn(at % 3, 3, across)];
            let reversed = byte.reverse_bits();
            match (across, self.shared) {
                (false, _) => byte,
                (true, None) => reversed,
                (true, Some(_)) => (reversed & 0xAA) >> 1 | (reversed & 0x55) << 1,
            }
        });
        Self { bits, ..*self }
    }
}
