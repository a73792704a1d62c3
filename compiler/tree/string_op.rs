//! The operations on strings. `sema::strings` turns them into core nodes.

/// Codes below this one are obeyed by PRINT, not shown.
pub const FIRST_GLYPH: u8 = 31;

pub const LONGEST_STRING: usize = 255;

/// Each line names the operands. Counts, offsets and codes are BYTEs.
#[derive(Clone, Debug, PartialEq)]
pub enum StringOp {
    /// PETSCII characters.
    Literal(Vec<u8>),
    /// An address and a length, of literals that the program has gathered in a table.
    Stored,
    /// An address and a length, of bytes that may change.
    Memory,
    /// A code.
    Character,
    /// A code, or 0 for the empty string.
    CharacterIfAny,
    /// A code and a count.
    Repeat,
    /// A number, to write in decimal.
    Decimal,
    /// The operands of a control code.
    Control(Control),
    /// Any number of strings.
    Join,
    /// A string, how many characters to skip, and how many to take at most.
    Slice,
    /// A string, and how many of its last characters to take at most.
    Tail,
    /// The arguments of a routine that appends to the string being built.
    Appended {
        routine: &'static str,
        /// Whether it can make control codes that are not in its string arguments.
        makes_controls: bool,
    },

    // These give numbers.
    /// A string.
    Length,
    /// A string. Gives its first code, or 0.
    FirstCode,
    /// Two strings. Gives 0 if they are equal.
    Difference,
    /// A string. Gives the number that it starts with, in the type of the result.
    Value,
    /// A string. Gives the address of its characters, which may be changed if it is a variable.
    Address,

    // These are done for their effect.
    /// A string.
    Print(Printing),
    /// A string variable, an offset, a count and the string to write there.
    Overwrite,
}

/// The control codes that are followed by operands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Control {
    Pen = 1,
    Paper = 2,
    Move = 3,
    Locate = 4,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Printing {
    /// Control codes are shown, not obeyed.
    pub raw: bool,
    pub centred: bool,
    pub ends_line: bool,
}

impl StringOp {
    /// Whether the operation itself does more than give a value.
    pub fn has_effects(&self) -> bool {
        matches!(
            self,
            Self::Print(_) | Self::Overwrite | Self::Appended { .. }
        )
    }
}
