//! Strings: literals, operators, and the builders that fold them when they can.

mod conversions;
mod functions;
mod save_codes;

use super::prelude::*;
use super::text::petscii;
use crate::sema::comparison;
use crate::sema::strings::{ControlsInLiterals, has_controls};
use crate::source::Diagnostic;
use crate::source::Span;
use crate::tree::string_op::{LONGEST_STRING, StringOp};
use crate::tree::{Comparison, ExprKind};
pub use conversions::decimal;

pub const FORMS: &[&[Form]] = &[functions::FORMS, conversions::FORMS, save_codes::FORMS];

/// A literal, with its escapes still in it.
pub fn literal(cx: &mut Context, text: &str, _raw: bool, span: Span) -> Result<Expr> {
    let (codes, losses) = petscii::encode(text).map_err(|problem| match problem {
        petscii::Problem::Character(character) => {
            let code = u32::from(character);
            let message = format!("the C64 has no character `{character}` (U+{code:04X})");
            Diagnostic::error(span, message).help("write any PETSCII code as in `{166}`")
        }
        petscii::Problem::Code(code) => {
            Diagnostic::error(span, format!("the character code {code} is above 255"))
        }
    })?;
    for loss in losses {
        let message = match loss {
            petscii::Loss::Escape(name) => {
                format!("`{{{name}}}` is not a code, a colour or `clear`, and is left out")
            }
            petscii::Loss::Accent(letter) => {
                format!("the C64 has no `{letter}`, so it is shown without its accent")
            }
        };
        cx.warn(span, message);
    }
    if codes.len() > LONGEST_STRING {
        let length = codes.len();
        let message = format!("this string has {length} characters, and the most is 255");
        return Err(error(span, message));
    }
    cx.state::<ControlsInLiterals>().0 |= has_controls(&codes);
    Ok(fixed(&codes))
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

/// The string of `length` characters at an address whose contents never change.
pub fn view(_cx: &mut Context, address: Expr, length: Expr) -> Result<Expr> {
    let operands = [address.to(Type::Word), length.to(Type::Byte)];
    Ok(string(StringOp::Stored, operands))
}

/// A copy that stays as it is while the rest of the expression calls procedures.
pub fn detach(cx: &mut Context, value: Expr) -> Result<Expr> {
    Ok(reusable(cx, value))
}

/// A stand-in that may be used several times.
pub fn reusable(cx: &mut Context, text: Expr) -> Expr {
    match characters(&text) {
        Some(_) => text,
        None => cx.keep(text),
    }
}

/// Any operator or comparison on two strings.
pub fn binary(
    _cx: &mut Context,
    op: ast::BinaryOp,
    operands: [Expr; 2],
    span: Span,
) -> Result<Expr> {
    let known = characters(&operands[0]).zip(characters(&operands[1]));
    match (op, comparison(op), known) {
        (ast::BinaryOp::Add, ..) => Ok(join(operands)),
        (ast::BinaryOp::Subtract, _, Some((text, part))) => Ok(fixed(&without(text, part))),
        (ast::BinaryOp::Subtract, ..) => Ok(appended("append_without", operands)),
        (_, Some(order), Some((left, right))) => Ok(Expr::truth(order.holds(left, right))),
        (_, Some(order @ (Comparison::Equal | Comparison::NotEqual)), _) => {
            Ok(operation(StringOp::Difference, operands, Type::Byte).compare(order, 0))
        }
        (_, Some(order), _) => {
            Ok(Expr::call("string_compare", operands, Type::SignedByte).compare(order, 0))
        }
        _ => {
            let message = "strings can only be joined with +, thinned with - and compared";
            Err(error(span, message))
        }
    }
}

fn without(mut text: &[u8], part: &[u8]) -> Vec<u8> {
    let mut kept = Vec::new();
    while let Some((&first, rest)) = text.split_first() {
        match text.strip_prefix(part) {
            Some(after) if !part.is_empty() => text = after,
            _ => {
                kept.push(first);
                text = rest;
            }
        }
    }
    kept
}

pub fn operation(op: StringOp, operands: impl Into<Vec<Expr>>, ty: Type) -> Expr {
    Expr::new(ExprKind::String(op, operands.into()), ty)
}

pub fn string(op: StringOp, operands: impl Into<Vec<Expr>>) -> Expr {
    operation(op, operands, Type::String)
}

/// What a routine appends, which has no control codes but those of its string arguments.
pub fn appended(routine: &'static str, arguments: impl Into<Vec<Expr>>) -> Expr {
    let makes_controls = false;
    let op = StringOp::Appended {
        routine,
        makes_controls,
    };
    string(op, arguments)
}

/// What a routine appends, which may be any codes.
pub fn appended_codes(routine: &'static str, arguments: impl Into<Vec<Expr>>) -> Expr {
    let makes_controls = true;
    let op = StringOp::Appended {
        routine,
        makes_controls,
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

pub fn repeat(cx: &Context, code: Expr, count: Expr) -> Expr {
    // Beyond this, the call is smaller than the characters.
    const LONGEST_FOLDED: i64 = 40;
    match (code.as_constant(), count.as_constant()) {
        (Some(code), Some(count)) if count <= LONGEST_FOLDED || cx.in_constant() => {
            fixed(&vec![code as u8; count as usize])
        }
        _ => string(StringOp::Repeat, [code.to(Type::Byte), count]),
    }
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

/// Reads a count or a position, and brings it into 0 to 255.
pub fn count_in(cx: &mut Context, args: &Arguments, name: &str) -> Result<Expr> {
    cx.compute(|cx| {
        let count = cx.integer(args, name)?;
        if count.ty == Type::Byte {
            return Ok(count);
        }
        let count = cx.keep(count);
        let most = count.ty.max().min(255);
        let fits = count.clone().to(count.ty.unsigned()).at_most(most);
        let nearest = Expr::choose(count.clone().below(0), Expr::byte(0), 255);
        Ok(Expr::choose(fits, count.to(Type::Byte), nearest))
    })
}
