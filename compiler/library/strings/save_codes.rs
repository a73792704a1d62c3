//! Variables as text that a player can write down, and back.

use super::{appended, appended_codes, string};
use crate::library::prelude::*;
use crate::tree::strings::{LONGEST_STRING, StringOp};

/// The digits between the hyphens of a code.
const GROUP: u8 = 3;

pub const FORMS: &[Form] = &[
    Form::function(
        "= ENCRYPT(value, key)",
        "The bytes of a value mixed with a key, and then their checksum.",
        encrypted,
    ),
    Form::function(
        "= DECRYPT(text, key TO target)",
        "Undoes ENCRYPT into a variable or an array that is not a string, and is TRUE if the checksum was right.",
        |cx, args| {
            let text = cx.arg_as(args, "text", Type::String)?;
            decrypt(cx, args, text)
        },
    ),
    Form::function(
        "= SERIALIZE(value [, key])",
        "The bytes of a value as groups of hexadecimal digits, encrypted if there is a key.",
        |cx, args| {
            let bytes = match args.get("key") {
                Some(_) => encrypted(cx, args)?,
                None => bytes_in(cx, args, "value")?,
            };
            Ok(appended(
                routine::APPEND_HEX_BYTES.with_string(),
                [bytes, Expr::byte(GROUP)],
            ))
        },
    ),
    Form::function(
        "= DESERIALIZE(text [, key] TO target)",
        "Undoes SERIALIZE into a variable, and is TRUE if the code was valid.",
        read_code,
    ),
    Form::function(
        "= HEX2BIN(text TO target)",
        "Reads hexadecimal digits into a variable, and is TRUE if they fill it exactly.",
        read_code,
    ),
];

/// The bytes of a value, as a string.
pub fn bytes_of(cx: &mut Context, value: Expr, written: &ast::Expr) -> Result<Expr> {
    if value.ty == Type::String {
        return Ok(value);
    }
    let value = match value.as_place().is_some() || value.ty == Type::Buffer {
        true => value,
        false => cx.temporary(value).read(),
    };
    Ok(string(StringOp::Memory, memory_of(cx, value, written)?))
}

/// The address and the size of an array or a variable that is not a string.
fn memory_of(cx: &mut Context, value: Expr, written: &ast::Expr) -> Result<[Expr; 2]> {
    let (address, size) = match (value.as_buffer(), value.as_place()) {
        (Some(buffer), _) => (value.to(Type::Word), buffer.size as usize),
        (None, Some(place)) if place.ty != Type::String => {
            (cx.address_of(place), place.ty.size().into())
        }
        _ => return Err(cx.mismatch(written, "a numeric variable, a record or an array", &value)),
    };
    if size > LONGEST_STRING {
        let message = format!("this has {size} bytes, and a string holds at most 255");
        return Err(error(written.span, message));
    }
    Ok([address, Expr::byte(size as i64)])
}

fn bytes_in(cx: &mut Context, args: &Arguments, name: &str) -> Result<Expr> {
    let value = cx.arg(args, name)?;
    bytes_of(cx, value, slot(args, name)?)
}

fn target(cx: &mut Context, args: &Arguments) -> Result<[Expr; 2]> {
    let target = cx.arg(args, "target")?;
    memory_of(cx, target, slot(args, "target")?)
}

fn encrypted(cx: &mut Context, args: &Arguments) -> Result<Expr> {
    let operands = [bytes_in(cx, args, "value")?, bytes_in(cx, args, "key")?];
    Ok(appended_codes(
        routine::APPEND_ENCRYPTED.with_two_strings(),
        operands,
    ))
}

fn decrypt(cx: &mut Context, args: &Arguments, text: Expr) -> Result<Expr> {
    let (key, [address, size]) = (bytes_in(cx, args, "key")?, target(cx, args)?);
    let arguments = [text, key, address, size];
    Ok(Expr::call(
        routine::STRING_DECRYPT.with_two_strings(),
        arguments,
        Type::SignedByte,
    ))
}

fn read_code(cx: &mut Context, args: &Arguments) -> Result<Expr> {
    let digits = cx.arg_as(args, "text", Type::String)?;
    let bytes = appended_codes(routine::APPEND_FROM_HEX.with_string(), [digits]);
    if args.get("key").is_some() {
        return decrypt(cx, args, bytes);
    }
    let [address, size] = target(cx, args)?;
    let arguments = [bytes, address, size];
    Ok(Expr::call(
        routine::STRING_UNPACK.with_string(),
        arguments,
        Type::SignedByte,
    ))
}
