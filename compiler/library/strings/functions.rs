//! Taking strings apart, searching them and making new ones.

use super::{
    appended, character, characters, count_in, first_code, fixed, join, length, operation, repeat,
    slice, string,
};
use crate::library::prelude::*;
use crate::source::Diagnostic;
use crate::tree::strings::{LONGEST_STRING, StringOp};

pub const FORMS: &[Form] = &[
    Form::function(
        "= LEN(text)",
        "The number of characters in a string.",
        |cx, args| Ok(length(text(cx, args)?)),
    ),
    Form::function(
        "= ASC(text)",
        "The PETSCII code of a string's first character, or 0 if it is empty.",
        |cx, args| Ok(first_code(text(cx, args)?)),
    ),
    Form::function(
        "= CHR[$](code)",
        "The character with a PETSCII code.",
        |cx, args| Ok(character(cx.arg_as(args, "code", Type::Byte)?)),
    ),
    Form::function(
        "= PICK(text, offset)",
        "The code of the character at an offset, counting from 0.",
        |cx, args| {
            let (text, offset) = (text(cx, args)?, count_in(cx, args, "offset")?);
            Ok(first_code(slice(text, offset, Expr::byte(1))))
        },
    ),
    Form::function(
        "= LEFT(text, count)",
        "The first characters of a string.",
        |cx, args| {
            Ok(slice(
                text(cx, args)?,
                Expr::byte(0),
                count_in(cx, args, "count")?,
            ))
        },
    ),
    Form::function(
        "= RIGHT(text, count)",
        "The last characters of a string.",
        |cx, args| {
            let (text, count) = (text(cx, args)?, count_in(cx, args, "count")?);
            Ok(match characters(&text).zip(count.as_constant()) {
                Some((codes, count)) => fixed(&codes[codes.len().saturating_sub(count as usize)..]),
                None => string(StringOp::Tail, [text, count]),
            })
        },
    ),
    Form::function(
        "= MID(text, start [, count])",
        "The characters from a position on, counting from 1.",
        |cx, args| {
            let (text, skip) = (text(cx, args)?, count_in(cx, args, "start")? - 1);
            Ok(slice(text, skip, count_or(cx, args, "count", 255)?))
        },
    ),
    Form::function(
        "= SUBSTRING(text, first [, last])",
        "The characters from one position to another, counting from 1.",
        |cx, args| {
            let (text, skip) = (text(cx, args)?, count_in(cx, args, "first")? - 1);
            let start = slice(text, Expr::byte(0), count_or(cx, args, "last", 255)?);
            Ok(slice(start, skip, Expr::byte(255)))
        },
    ),
    Form::statement(
        "LEFT(target, count) = text",
        "Writes over the first characters of a string variable.",
        |cx, args| {
            let (target, count) = (target(cx, args)?, count_in(cx, args, "count")?);
            overwrite(cx, args, &target, Expr::byte(0), count)
        },
    ),
    Form::statement(
        "RIGHT(target, count) = text",
        "Writes over the last characters of a string variable.",
        |cx, args| {
            let (target, count) = (target(cx, args)?, count_in(cx, args, "count")?);
            let [count, length] = [count, length(target.read())].map(|it| cx.keep(it));
            let is_shorter = count.clone().below(length.clone());
            let offset = Expr::choose(is_shorter, length - count.clone(), 0);
            overwrite(cx, args, &target, offset, count)
        },
    ),
    Form::statement(
        "MID(target, start [, count]) = text",
        "Writes over the characters of a string variable from a position on.",
        |cx, args| {
            let (target, offset) = (target(cx, args)?, count_in(cx, args, "start")? - 1);
            let count = count_or(cx, args, "count", 255)?;
            overwrite(cx, args, &target, offset, count)
        },
    ),
    Form::statement(
        "OPTION {LEFT | MID} {INSERT | REPLACE}",
        "Chooses whether, from this line on, writing more characters than a string variable has makes it longer.",
        |cx, args| {
            cx.state().keeps_length[usize::from(args.has("MID"))] = args.has("REPLACE");
            Ok(())
        },
    ),
    Form::function(
        "= {INSTR | PLACE}(text, part [, start])",
        "The position where one string is first found in another, or 0.",
        search,
    ),
    Form::function(
        "= INSERT(part, text, position)",
        "A string with another put in after the character at a position.",
        |cx, args| {
            let [part, text, position] = part_text_position(cx, args)?;
            if characters(&part).and(characters(&text)).is_none() {
                let routine = routine::APPEND_INSERTED.with_two_strings();
                return Ok(appended(routine, [part, text, position]));
            }
            let position = cx.keep(position);
            let before = slice(text.clone(), Expr::byte(0), position.clone());
            Ok(join([before, part, slice(text, position, Expr::byte(255))]))
        },
    ),
    Form::function(
        "= INST(part, text, position)",
        "A string with another written over it from a position on.",
        |cx, args| {
            let [part, text, position] = part_text_position(cx, args)?;
            if characters(&part).and(characters(&text)).is_none() {
                let routine = routine::APPEND_OVERLAID.with_two_strings();
                return Ok(appended(routine, [part, text, position - 1]));
            }
            let (skip, all) = (cx.keep(position) - 1, Expr::byte(255));
            let rest = slice(text.clone(), skip.clone(), all.clone());
            Ok(join([
                slice(text, Expr::byte(0), skip),
                slice(part.clone(), Expr::byte(0), length(rest.clone())),
                slice(rest, length(part), all),
            ]))
        },
    ),
    Form::function(
        "= {UPPER | UCASE}[$](text)",
        "A string in capitals.",
        |cx, args| Ok(in_case(text(cx, args)?, 0x80)),
    ),
    Form::function(
        "= {LOWER | LCASE}[$](text)",
        "A string in small letters.",
        |cx, args| Ok(in_case(text(cx, args)?, 0)),
    ),
    Form::function(
        "= FLIP[$](value)",
        "A string back to front, or a byte with its bits in reverse order.",
        flip,
    ),
    Form::function("= SPACE[$](count)", "A string of spaces.", |cx, args| {
        let count = count_in(cx, args, "count")?;
        Ok(repeat(cx, Expr::byte(b' '), count))
    }),
    Form::function(
        "= STRING(text, count)",
        "The first character of a string, a number of times.",
        |cx, args| {
            let character = cx.arg(args, "text")?;
            let code = match character.ty {
                Type::String => first_code(character),
                _ => cx.convert(character, Type::Byte, args.span)?,
            };
            let count = count_in(cx, args, "count")?;
            Ok(repeat(cx, code, count))
        },
    ),
    Form::function(
        "= DUP(text, count)",
        "A string, a number of times.",
        |cx, args| {
            let (text, count) = (text(cx, args)?, count_in(cx, args, "count")?);
            Ok(match (characters(&text), count.as_constant()) {
                (Some(&[code]), _) => repeat(cx, Expr::byte(code), count),
                (Some(codes), Some(count)) => fixed(&codes.repeat(count as usize)),
                _ => appended(routine::APPEND_COPIES.with_string(), [text, count]),
            })
        },
    ),
    Form::function(
        "= Z(count)",
        "A constant string of zero bytes.",
        |cx, args| {
            let count = cx.constant(args, "count", 0..=LONGEST_STRING as i64)?;
            Ok(fixed(&vec![0; count as usize]))
        },
    ),
    Form::function(
        "= STRPTR(text)",
        "The address of a string's characters, until the next assignment to a string.",
        |cx, args| Ok(operation(StringOp::Address, [text(cx, args)?], Type::Word)),
    ),
    Form::function("= FREE", "The bytes that are left for strings.", |_, _| {
        Ok(Expr::call(routine::STRING_SPACE_LEFT, [], Type::Word))
    }),
    Form::statement(
        "DEFINE STRING {COUNT | SPACE} size",
        "Is not needed, since strings get the room that the program can use.",
        |cx, args| cx.constant(args, "size", 0..=0xffff).map(drop),
    ),
];

fn text(cx: &mut Context, args: &Arguments) -> Result<Expr> {
    cx.arg_as(args, "text", Type::String)
}

fn count_or(cx: &mut Context, args: &Arguments, name: &str, default: u8) -> Result<Expr> {
    match args.get(name) {
        Some(_) => count_in(cx, args, name),
        None => Ok(Expr::byte(default)),
    }
}

fn target(cx: &mut Context, args: &Arguments) -> Result<Place> {
    let written = slot(args, "target")?;
    if matches!(written.kind, ast::ExprKind::String(_)) {
        let diagnostic = Diagnostic::error(written.span, "a string literal cannot be changed");
        return Err(diagnostic
            .help("assign it to a variable, and change that")
            .into());
    }
    let target = cx.target(args, "target", Type::String)?;
    if target.ty != Type::String {
        return Err(cx.mismatch(written, "a string variable", &target.read()));
    }
    Ok(target)
}

fn overwrite(
    cx: &mut Context,
    args: &Arguments,
    target: &Place,
    offset: Expr,
    count: Expr,
) -> Result<()> {
    let count = match cx.state().keeps_length[usize::from(args.get("start").is_some())] {
        true => {
            let (count, most) = (cx.keep(count), cx.keep(length(target.read())));
            Expr::choose(count.clone().below(most.clone()), count, most)
        }
        false => count,
    };
    let operands = [target.read(), offset, count, text(cx, args)?];
    cx.keep(operation(StringOp::Overwrite, operands, Type::Byte));
    Ok(())
}

fn part_text_position(cx: &mut Context, args: &Arguments) -> Result<[Expr; 3]> {
    let part = cx.arg_as(args, "part", Type::String)?;
    Ok([part, text(cx, args)?, count_in(cx, args, "position")?])
}

fn search(cx: &mut Context, args: &Arguments) -> Result<Expr> {
    let (text, part) = (text(cx, args)?, cx.arg_as(args, "part", Type::String)?);
    let start = count_or(cx, args, "start", 1)?;
    let known = (characters(&text), characters(&part), start.as_constant());
    let (Some(text), Some(part), Some(start)) = known else {
        return Ok(Expr::call(
            routine::STRING_SEARCH.with_two_strings(),
            [text, part, start],
            Type::Byte,
        ));
    };
    let mut positions = (start as usize).max(1)..=text.len();
    let found = positions.find(|at| text[at - 1..].starts_with(part));
    Ok(Expr::byte(found.unwrap_or(0) as i64))
}

/// Capitals differ from small letters in bit 7.
fn in_case(text: Expr, case_bit: u8) -> Expr {
    let Some(codes) = characters(&text) else {
        return appended(
            routine::APPEND_IN_CASE.with_string(),
            [text, Expr::byte(case_bit)],
        );
    };
    let convert = |&code: &u8| match code & 0x7f {
        letter @ 0x41..=0x5a => letter | case_bit,
        _ => code,
    };
    fixed(&codes.iter().map(convert).collect::<Vec<u8>>())
}

fn flip(cx: &mut Context, args: &Arguments) -> Result<Expr> {
    let value = cx.arg(args, "value")?;
    if let Some(codes) = characters(&value) {
        return Ok(fixed(&codes.iter().rev().copied().collect::<Vec<u8>>()));
    }
    match value.ty {
        Type::String => Ok(appended(routine::APPEND_REVERSED.with_string(), [value])),
        ty @ (Type::Byte | Type::SignedByte) => Ok(Expr::call(routine::BYTE_REVERSED, [value], ty)),
        _ => Err(cx.mismatch(slot(args, "value")?, "a string or a BYTE", &value)),
    }
}
