//! Memory by its addresses.

use super::prelude::*;
use super::strings;
use crate::source::Diagnostic;

pub const FORMS: &[Form] = &[
    Form::statement(
        "{POKE | POKEW | POKED} address, value",
        "Writes 1, 2 or 4 bytes to memory, low byte first.",
        |cx, args| {
            let ty = width(args);
            let place = Place::memory(cx.arg_as(args, "address", Type::Word)?, ty);
            let value = cx.arg_as(args, "value", ty)?;
            cx.store(&place, value);
            Ok(())
        },
    ),
    Form::function(
        "= {PEEK | PEEKW | PEEKD}(address)",
        "Reads a BYTE, a WORD or a DWORD from memory.",
        |cx, args| Ok(cx.arg_as(args, "address", Type::Word)?.peek(width(args))),
    ),
    Form::statement(
        "MMOVE [MEMORY | VIDEO] from TO [MEMORY | VIDEO] to SIZE size",
        "Copies a block of memory, which may overlap its destination.",
        |cx, args| {
            let [from, to, size] =
                ["from", "to", "size"].map(|name| cx.arg_as(args, name, Type::Word));
            copy(cx, from?, to?, size?);
            Ok(())
        },
    ),
    Form::function(
        "= VARPTR(variable:place)",
        "The address of a variable, an array, an element or a resource.",
        address,
    ),
    Form::function(
        "= SIZE(value)",
        "The bytes that a buffer, a resource, an array or a variable takes.",
        |cx, args| {
            let value = cx.arg(args, "value")?;
            let size = match (cx.object_behind(&value), strings::characters(&value)) {
                (Some(buffer), _) => buffer.size.into(),
                (_, Some(text)) => text.len() as i64,
                _ if value.ty.is_handle() || value.ty == Type::String => {
                    return Err(error(
                        args.span,
                        "this size is not known until the program runs",
                    ));
                }
                _ => value.ty.size().into(),
            };
            Ok(cx.literal(size))
        },
    ),
    Form::function(
        "= {LITTLE | BIG} ENDIAN",
        "Tells the order of the bytes in a number; the 6502 is little-endian.",
        |_, args| Ok(Expr::truth(args.has("LITTLE"))),
    ),
];

pub fn copy(cx: &mut Context, from: Expr, to: Expr, size: Expr) {
    cx.leave_free(&from, Some(&size));
    cx.leave_free(&to, Some(&size));
    cx.call(routine::MOVE_MEMORY, [from, to, size]);
}

fn width(args: &Arguments) -> Type {
    if args.has("POKEW") || args.has("PEEKW") {
        Type::Word
    } else if args.has("POKED") || args.has("PEEKD") {
        Type::Dword
    } else {
        Type::Byte
    }
}

fn address(cx: &mut Context, args: &Arguments) -> Result<Expr> {
    let written = slot(args, "variable")?;
    if let Some(array) = cx.whole_array(written)? {
        return Ok(Expr::address(Symbol::Object(array.object)));
    }
    let place = cx.place_for(
        written,
        cx.rules().defaults.variable,
        crate::sema::Usage::Lend,
    )?;
    match place.ty {
        Type::String => {
            let diagnostic = Diagnostic::error(written.span, "a string has no fixed address");
            Err(diagnostic
                .help("STRPTR gives the address of its characters")
                .into())
        }
        Type::Buffer
        | Type::Image
        | Type::Images
        | Type::Sequence
        | Type::Music
        | Type::Tileset
        | Type::Tilemap => cx.convert(place.read(), Type::Word, written.span),
        _ => Ok(cx.address_of(&place)),
    }
}
