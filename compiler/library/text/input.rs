//! Typed text.

use super::print;
use crate::library::prelude::*;
use crate::library::strings;

const RETURN: u8 = 13;

/// The key that ends a field of INPUT, besides RETURN.
pub struct Separator(u8);

impl Default for Separator {
    fn default() -> Self {
        Self(b',')
    }
}

pub const FORMS: &[Form] = &[
    Form::statement(
        "[LINE] INPUT [prompt:string mark:{, | ;}] {target:place},+ [;]",
        "Reads typed values into variables; a comma ends each one, except in LINE INPUT.",
        input,
    ),
    Form::function(
        "= INPUT[$](count)",
        "Waits for a number of keys and gives them as a string, without showing them.",
        |cx, args| {
            let count = strings::count_in(cx, args, "count")?;
            Ok(match count.as_constant() {
                Some(1) => next_key(),
                _ => strings::appended_codes(routine::APPEND_KEYS, [count]),
            })
        },
    ),
    Form::function(
        "= INKEY",
        "The key that has just been pressed, or the empty string; it never waits.",
        |_, _| {
            Ok(strings::character_if_any(Expr::call(
                routine::KEY_READ,
                [],
                Type::Byte,
            )))
        },
    ),
    Form::statement(
        "{GET | KEYGET} target:place",
        "Waits for a key and puts it in a variable.",
        |cx, args| {
            let target = cx.target(args, "target", Type::String)?;
            match target.ty {
                Type::String => cx.assign(&target, next_key()),
                _ => cx.assign(&target, strings::first_code(next_key())),
            }
        },
    ),
    Form::statement(
        "DEFINE INPUT SIZE size",
        "Sets the number of characters at which a field of INPUT ends by itself.",
        |cx, args| {
            let size = cx.constant(args, "size", 1..=255)?;
            cx.setting(setting::INPUT_SIZE, size as i32);
            Ok(())
        },
    ),
    Form::statement(
        "DEFINE INPUT CURSOR code",
        "Sets the character that marks where INPUT is typing.",
        |cx, args| {
            let code = cx.constant(args, "code", 0..=255)?;
            cx.setting(setting::INPUT_CURSOR, code as i32);
            Ok(())
        },
    ),
    Form::statement(
        "DEFINE INPUT SEPARATOR code",
        "Sets the key that ends a field of INPUT in place of the comma.",
        |cx, args| {
            cx.state().input_separator.0 = cx.constant(args, "code", 1..=255)? as u8;
            Ok(())
        },
    ),
];

fn next_key() -> Expr {
    strings::character(Expr::call(routine::WAIT_KEY_CODE, [], Type::Byte))
}

fn input(cx: &mut Context, args: &Arguments) -> Result<()> {
    if let Some(prompt) = cx.optional(args, "prompt", Type::String)? {
        let asks = args.groups("mark").any(|mark| mark.has(";"));
        let mark = strings::ascii(if asks { "?" } else { "" });
        print(cx, strings::join([prompt, mark]), false);
    }
    let whole_line = args.has("LINE");
    let (separator, default_type) = match whole_line {
        true => (RETURN, Type::String),
        false => (cx.state().input_separator.0, cx.rules().defaults.variable),
    };
    for written in args.all("target") {
        let target = cx.place_for(written, default_type, crate::sema::Usage::Lend)?;
        let typed = strings::appended(routine::INPUT_FIELD, [Expr::byte(separator)]);
        let value = match target.ty {
            Type::String => typed,
            Type::Float => strings::value(typed, Type::Float),
            ty if ty.size() <= 2 => strings::value(typed, Type::Integer),
            _ => strings::value(typed, Type::Long),
        };
        cx.assign(&target, value)?;
    }
    // As with ugbc, LINE INPUT shows its RETURN as well.
    if whole_line {
        cx.call(routine::PRINT_NEWLINE, []);
    }
    if !args.has(";") {
        cx.call(routine::PRINT_NEWLINE, []);
    }
    Ok(())
}
