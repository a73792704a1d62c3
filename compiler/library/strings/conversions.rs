//! Numbers as text, and text as numbers.

use super::{appended, ascii, characters, count_in, first_code, join, string, value};
use crate::library::number;
use crate::library::prelude::*;
use crate::tree::strings::StringOp;

pub const FORMS: &[Form] = &[
    Form::function(
        "= STR[$](number)",
        "A number in decimal, without spaces.",
        |cx, args| {
            let number = cx.arg(args, "number")?;
            decimal(cx, number, slot(args, "number")?)
        },
    ),
    Form::function(
        "= VAL(text)",
        "The whole number that a string starts with, or 0.",
        |cx, args| {
            let text = cx.arg_as(args, "text", Type::String)?;
            let digits = characters(&text).and_then(|codes| str::from_utf8(codes).ok());
            Ok(match digits.and_then(|digits| digits.parse::<i16>().ok()) {
                Some(number) => Expr::constant(Type::Integer, number),
                None => value(text, Type::Integer),
            })
        },
    ),
    Form::function(
        "= HEX[$](number)",
        "Every hexadecimal digit of a number's type, or of the bytes of a string.",
        hexadecimal,
    ),
    Form::function(
        "= BIN(number [, second [, third [, fourth]]])",
        "The binary digits of a number; a count of digits, then the characters for 0 and 1, may follow.",
        binary,
    ),
];

/// A number of any type in decimal.
pub fn decimal(cx: &mut Context, number: Expr, written: &ast::Expr) -> Result<Expr> {
    // ugbc converts even a constant as it runs, and takes a frame over it.
    let is_paced = cx.program().keeps_ugbc_pace && !cx.in_constant();
    match (number.ty, number.as_constant()) {
        (Type::Bit, _) => decimal(cx, number.to(Type::Byte) & 1, written),
        (Type::Number(_), _) => number::decimal(cx, number),
        (Type::Record(..) | Type::String, _) => Err(cx.mismatch(written, "a number", &number)),
        (ty, Some(known)) if ty.is_integer() && !is_paced => Ok(ascii(&known.to_string())),
        _ => Ok(string(
            StringOp::Decimal,
            [crate::tree::float::at_full_width(number)],
        )),
    }
}

fn hexadecimal(cx: &mut Context, args: &Arguments) -> Result<Expr> {
    let number = cx.arg(args, "number")?;
    let size = u32::from(number.ty.size());
    if !number.ty.is_integer() {
        let bytes = super::save_codes::bytes_of(cx, number, slot(args, "number")?)?;
        return Ok(appended(
            routine::APPEND_HEX_BYTES.with_string(),
            [bytes, Expr::byte(0)],
        ));
    }
    let number = number.clone().to(number.ty.unsigned());
    if let Some(known) = number.as_constant() {
        return Ok(ascii(&format!(
            "{known:0digits$x}",
            digits = 2 * size as usize
        )));
    }
    let number = cx.keep(number);
    let byte = |at| {
        appended(
            routine::APPEND_HEX,
            [(number.clone() >> (8 * at)).to(Type::Byte)],
        )
    };
    Ok(join((0..size).rev().map(byte)))
}

fn binary(cx: &mut Context, args: &Arguments) -> Result<Expr> {
    let number = cx.integer(args, "number")?;
    let (has_count, symbols) = match (args.get("third"), args.get("fourth")) {
        (Some(_), Some(_)) => (true, Some(["third", "fourth"])),
        (Some(_), None) => (false, Some(["second", "third"])),
        (None, _) => (args.get("second").is_some(), None),
    };
    let count = match has_count {
        true => count_in(cx, args, "second")?,
        false => Expr::byte(number.ty.bits()),
    };
    let [zero, one] = match symbols {
        Some(names) => cx.args_as(args, names, Type::String)?.map(first_code),
        None => [b'0', b'1'].map(Expr::byte),
    };
    let bits = number.clone().to(number.ty.unsigned());
    Ok(appended(routine::APPEND_BINARY, [bits, count, zero, one]))
}
