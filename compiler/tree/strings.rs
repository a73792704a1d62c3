//! The operations on strings, and builders that fold them. `expand::strings` turns them into core nodes.

use super::{Emit, Expr, ExprKind, Place, Type, petscii};
use crate::abi::{Routine, RoutineId, routine, symbol};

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
        routine: RoutineId,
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
    /// Two string variables.
    Exchange,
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
            Self::Print(_) | Self::Overwrite | Self::Exchange | Self::Appended { .. }
        )
    }
}

/// A string of these PETSCII codes, cut to the longest that there can be.
pub fn fixed(codes: &[u8]) -> Expr {
    let codes = &codes[..codes.len().min(LONGEST_STRING)];
    string(StringOp::Literal(codes.to_vec()), [])
}

pub fn ascii(text: &str) -> Expr {
    fixed(&text.bytes().map(petscii::from_ascii).collect::<Vec<u8>>())
}

/// The PETSCII characters of a string that is known now.
pub fn characters(value: &Expr) -> Option<&[u8]> {
    match &value.bare().kind {
        ExprKind::String(StringOp::Literal(codes), _) => Some(codes),
        _ => None,
    }
}

/// A stand-in that may be used several times.
pub fn reusable(cx: &mut impl Emit, text: Expr) -> Expr {
    match characters(&text) {
        Some(_) => text,
        None => cx.keep(text),
    }
}

pub fn operation(op: StringOp, operands: impl Into<Vec<Expr>>, ty: Type) -> Expr {
    Expr::new(ExprKind::String(op, operands.into()), ty)
}

pub fn string(op: StringOp, operands: impl Into<Vec<Expr>>) -> Expr {
    operation(op, operands, Type::String)
}

/// What a routine appends, which has no control codes but those of its string arguments.
pub fn appended<const N: usize>(routine: Routine<N>, arguments: [Expr; N]) -> Expr {
    let op = StringOp::Appended {
        routine: routine.into(),
        makes_controls: false,
    };
    string(op, arguments)
}

/// What a routine appends, which may be any codes.
pub fn appended_codes<const N: usize>(routine: Routine<N>, arguments: [Expr; N]) -> Expr {
    let op = StringOp::Appended {
        routine: routine.into(),
        makes_controls: true,
    };
    string(op, arguments)
}

pub fn join(pieces: impl IntoIterator<Item = Expr>) -> Expr {
    let mut joined: Vec<Expr> = Vec::new();
    for piece in pieces {
        let parts = match piece.kind {
            ExprKind::String(StringOp::Join, parts) => parts,
            _ => vec![piece],
        };
        for part in parts {
            match (joined.last().and_then(characters), characters(&part)) {
                (_, Some([])) => {}
                (Some(before), Some(codes)) => {
                    let both = fixed(&[before, codes].concat());
                    joined.pop();
                    joined.push(both);
                }
                _ => joined.push(part),
            }
        }
    }
    match joined.len() {
        ..=1 => joined.pop().unwrap_or_else(|| fixed(&[])),
        _ => string(StringOp::Join, joined),
    }
}

pub fn character(code: Expr) -> Expr {
    match code.as_constant() {
        Some(code) => fixed(&[code as u8]),
        None => string(StringOp::Character, [code.to(Type::Byte)]),
    }
}

/// The string of one character, or the empty string if the code is 0.
pub fn character_if_any(code: Expr) -> Expr {
    string(StringOp::CharacterIfAny, [code.to(Type::Byte)])
}

/// At most `count` characters, after the first `skip`. Both are BYTEs.
pub fn slice(text: Expr, skip: Expr, count: Expr) -> Expr {
    match (characters(&text), skip.as_constant(), count.as_constant()) {
        (Some(codes), Some(skip), Some(count)) => {
            let rest = codes.get(skip as usize..).unwrap_or_default();
            fixed(&rest[..rest.len().min(count as usize)])
        }
        _ => string(StringOp::Slice, [text, skip, count]),
    }
}

pub fn length(text: Expr) -> Expr {
    match characters(&text) {
        Some(codes) => Expr::byte(codes.len() as i64),
        None => operation(StringOp::Length, [text], Type::Byte),
    }
}

/// The first character's code, or 0 if there is none.
pub fn first_code(text: Expr) -> Expr {
    match characters(&text) {
        Some(codes) => Expr::byte(codes.first().copied().unwrap_or(0)),
        None => operation(StringOp::FirstCode, [text], Type::Byte),
    }
}

/// The number that a string starts with, as an integer or a FLOAT.
pub fn value(text: Expr, ty: Type) -> Expr {
    operation(StringOp::Value, [text], ty)
}

pub fn has_controls(codes: &[u8]) -> bool {
    codes.iter().any(|&code| code < FIRST_GLYPH)
}

/// Does what printing a control code and its operands would do.
pub fn obey(cx: &mut impl Emit, code: Control, operands: Vec<Expr>) {
    match code {
        Control::Pen => {
            let [colour] = exactly(operands);
            cx.store(&Place::runtime(symbol::PEN_COLOUR, Type::Byte), colour & 15);
        }
        Control::Paper => cx.call(routine::TEXT_SET_PAPER_AND_BORDER, exactly(operands)),
        Control::Locate => cx.call(routine::CURSOR_LOCATE, exactly(operands)),
        Control::Move => {
            let routines = [routine::CURSOR_MOVE_ACROSS, routine::CURSOR_MOVE_DOWN];
            for (routine, distance) in routines.into_iter().zip(operands) {
                if distance.as_constant() != Some(0) {
                    cx.call(routine, [distance]);
                }
            }
        }
    }
}

/// The operands of an operation that is only ever built with this many.
pub fn exactly<const N: usize>(operands: Vec<Expr>) -> [Expr; N] {
    operands
        .try_into()
        .expect("the operands of a string operation")
}
