//! The types of values.

use std::fmt;
use std::ops::RangeInclusive;

use super::RecordId;
use crate::syntax::ast::BasicType;

/// The types from `Buffer` on are handles: integers that only their own statements make sense of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    /// Holds 0 or -1.
    Bit,
    Byte,
    SignedByte,
    Word,
    Integer,
    Dword,
    Long,
    Float,
    String,
    /// A NUMBER of this many bytes.
    Number(u16),
    Record(RecordId, u16),
    Path,
    Buffer,
    Vector,
    Image,
    Images,
    Sequence,
    ImageRef,
    Music,
    Effect,
    Blit,
    Sprite,
    Msprite,
    Tile,
    Tiles,
    Tileset,
    Tilemap,
}

impl Type {
    /// The type that a keyword names. A NUMBER takes its size from `number_size`.
    pub fn named(basic: BasicType, number_size: u16) -> Self {
        match basic {
            BasicType::Bit => Self::Bit,
            BasicType::Byte | BasicType::Color | BasicType::Thread => Self::Byte,
            BasicType::SignedByte => Self::SignedByte,
            BasicType::Word | BasicType::Address => Self::Word,
            BasicType::Integer | BasicType::Position => Self::Integer,
            BasicType::Dword | BasicType::Dojoka => Self::Dword,
            BasicType::Long => Self::Long,
            BasicType::Float => Self::Float,
            BasicType::Number => Self::Number(number_size),
            BasicType::String => Self::String,
            BasicType::Buffer => Self::Buffer,
            BasicType::Vector => Self::Vector,
            BasicType::Path => Self::Path,
            BasicType::Image => Self::Image,
            BasicType::Images => Self::Images,
            BasicType::Sequence => Self::Sequence,
            BasicType::ImageRef => Self::ImageRef,
            BasicType::Music => Self::Music,
            BasicType::Effect => Self::Effect,
            BasicType::Blit => Self::Blit,
            BasicType::Sprite => Self::Sprite,
            BasicType::Msprite => Self::Msprite,
            BasicType::Tile => Self::Tile,
            BasicType::Tiles => Self::Tiles,
            BasicType::Tileset => Self::Tileset,
            BasicType::Tilemap => Self::Tilemap,
        }
    }

    /// The narrowest integer type of at least `size` bytes, or the widest.
    pub fn integer(size: u16, signed: bool) -> Self {
        match (size, signed) {
            (..=1, false) => Self::Byte,
            (..=1, true) => Self::SignedByte,
            (2, false) => Self::Word,
            (2, true) => Self::Integer,
            (_, false) => Self::Dword,
            (_, true) => Self::Long,
        }
    }

    /// The bytes that a variable or an array element takes.
    pub fn size(self) -> u16 {
        match self {
            Self::Bit | Self::Byte | Self::SignedByte | Self::Tile => 1,
            Self::Dword | Self::Long | Self::Float | Self::Vector | Self::Tiles => 4,
            Self::String => 3,
            Self::Path => 17,
            Self::Number(size) | Self::Record(_, size) => size,
            _ => 2,
        }
    }

    pub fn bits(self) -> u32 {
        8 * u32::from(self.size().min(4))
    }

    pub fn is_integer(self) -> bool {
        use Type::{Bit, Byte, Dword, Integer, Long, SignedByte, Word};
        matches!(
            self,
            Bit | Byte | SignedByte | Word | Integer | Dword | Long
        )
    }

    pub fn is_signed(self) -> bool {
        matches!(
            self,
            Self::Bit | Self::SignedByte | Self::Integer | Self::Long
        )
    }

    pub fn is_handle(self) -> bool {
        !(self.is_integer() || self.is_block() || matches!(self, Self::Float | Self::String))
    }

    /// Whether values live only in memory, and so never reach lowering.
    pub fn is_block(self) -> bool {
        matches!(self, Self::Number(_) | Self::Record(..) | Self::Path)
    }

    /// Whether it converts to and from an integer.
    pub fn is_numeric(self) -> bool {
        !matches!(self, Self::String | Self::Record(..) | Self::Path)
    }

    pub fn signed(self) -> Self {
        Self::integer(self.size(), true)
    }

    pub fn unsigned(self) -> Self {
        Self::integer(self.size(), false)
    }

    pub fn min(self) -> i64 {
        if self.is_signed() {
            -(1 << (self.bits() - 1))
        } else {
            0
        }
    }

    pub fn max(self) -> i64 {
        self.min() + (1 << self.bits()) - 1
    }

    pub fn range(self) -> RangeInclusive<i64> {
        self.min()..=self.max()
    }

    pub fn holds(self, value: i64) -> bool {
        self.range().contains(&value)
    }

    /// Whether the value fits in this many bits, read as signed or as unsigned.
    pub fn has_room_for(self, value: i64) -> bool {
        self.signed().holds(value) || self.unsigned().holds(value)
    }

    /// Drops the bits that do not fit.
    pub fn wrap(self, value: i64) -> i64 {
        (value.wrapping_sub(self.min()) & ((1 << self.bits()) - 1)) + self.min()
    }

    /// The name after "a" or "an".
    pub fn with_article(self) -> String {
        let name = self.to_string();
        let article = if name.starts_with(['E', 'I']) {
            "an"
        } else {
            "a"
        };
        format!("{article} {name}")
    }
}

impl fmt::Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::SignedByte => out.write_str("SIGNED BYTE"),
            Self::Number(_) => out.write_str("NUMBER"),
            Self::Record(..) => out.write_str("record"),
            _ => out.write_str(&format!("{self:?}").to_uppercase()),
        }
    }
}
