//! PRINT and its relatives.

use super::state;
use crate::library::prelude::*;
use crate::library::strings;
use crate::tree::strings::{LONGEST_STRING, Printing, StringOp};

/// What DEFINE has said so far.
#[derive(Default)]
pub struct Habits {
    raw: bool,
    centre_stays_on_line: bool,
}

pub const FORMS: &[Form] = &[
    Form::statement(
        "PRINT BUFFER [RAW] [@ position | buffer | , | ;]*",
        "Prints buffers of any length; with RAW their bytes are PETSCII and not ASCII.",
        print_list,
    ),
    Form::statement(
        "PRINT [@ position | SPC(spaces) | [RAW] item | , | ;]*",
        "Prints values at the cursor; a comma moves to the next tab stop, and RAW shows control codes.",
        print_list,
    ),
    Form::statement(
        "TEXT [AT] x, y, text",
        "Prints a string at a column and a row.",
        |cx, args| {
            let position = cx.args_as(args, ["x", "y"], Type::Byte)?;
            cx.call(routine::CURSOR_LOCATE, position);
            let text = cx.arg_as(args, "text", Type::String)?;
            print(cx, text, false);
            Ok(())
        },
    ),
    Form::statement(
        "CENTER AT(x, y) text, width",
        "Prints a string on a row, in the middle of a number of columns.",
        |cx, args| {
            let [_, y] = cx.args_as(args, ["x", "y"], Type::Byte)?;
            cx.call(routine::CURSOR_TO_ROW, [y]);
            centre(cx, args, true, false)
        },
    ),
    Form::statement(
        "CENTER text [; | , width]",
        "Prints a string in the middle of the cursor's row, or of its first columns.",
        |cx, args| centre(cx, args, true, !args.has(";")),
    ),
    Form::statement(
        "{VCENTER | VHCENTER} text [; | , width]",
        "Prints a string on the middle row; VHCENTER also centres it on that row.",
        |cx, args| {
            let middle = Expr::call(routine::CONSOLE_ROWS, [], Type::Byte) >> 1;
            cx.call(routine::CURSOR_TO_ROW, [middle]);
            centre(cx, args, args.has("VHCENTER"), !args.has(";"))
        },
    ),
    Form::statement(
        "SET TAB width",
        "Sets the distance between tab stops.",
        |cx, args| {
            let [width] = cx.args_as(args, ["width"], Type::Byte)?;
            cx.store(&state(symbol::TAB_WIDTH), width);
            Ok(())
        },
    ),
    Form::statement(
        "WRITING {REPLACE | OR | XOR | AND | IGNORE}, {NORMAL | PAPER [ONLY] | PEN [ONLY]}",
        "Is obsolete: a character always replaces its cell.",
        |cx, args| {
            cx.warn_once(
                args.span,
                "WRITING is obsolete: a character always replaces its cell",
            );
            Ok(())
        },
    ),
    Form::statement(
        "DEFINE PRINT {RAW | NORMAL}",
        "Chooses whether the statements below show control codes or obey them.",
        |cx, args| {
            cx.state().printing.raw = args.has("RAW");
            Ok(())
        },
    ),
    Form::statement(
        "DEFINE PRINT {FAST | SAFE}",
        "Is not needed, since interrupts do not disturb printing.",
        |_, _| Ok(()),
    ),
    Form::statement(
        "DEFINE CENTER {WITH | WITHOUT} NEWLINE",
        "Chooses whether the CENTER statements below end their line.",
        |cx, args| {
            centre_without_newline(cx, args.has("WITHOUT"));
            Ok(())
        },
    ),
];

pub fn centre_without_newline(cx: &mut Context, without: bool) {
    cx.state().printing.centre_stays_on_line = without;
}

/// Prints a string.
pub fn print(cx: &mut Context, text: Expr, ends_line: bool) {
    let printing = Printing {
        ends_line,
        ..Printing::default()
    };
    print_as(cx, text, printing);
}

fn print_as(cx: &mut Context, text: Expr, mut printing: Printing) {
    printing.raw |= cx.state().printing.raw;
    if strings::characters(&text) == Some(&[]) && !printing.centred {
        if printing.ends_line {
            cx.call(routine::PRINT_NEWLINE, []);
        }
        return;
    }
    cx.keep(strings::operation(
        StringOp::Print(printing),
        [text],
        Type::Byte,
    ));
}

/// Holds back the latest item, which may yet be joined to a literal or end the line.
#[derive(Default)]
struct Line {
    waiting: Option<(Expr, bool)>,
}

impl Line {
    fn add(&mut self, cx: &mut Context, text: Expr, raw: bool) {
        if let Some((before, was_raw)) = &mut self.waiting
            && let Some((first, second)) =
                strings::characters(before).zip(strings::characters(&text))
            && *was_raw == raw
            && first.len() + second.len() <= LONGEST_STRING
        {
            *before = strings::fixed(&[first, second].concat());
            return;
        }
        self.flush(cx, false);
        self.waiting = Some((text, raw));
    }

    fn flush(&mut self, cx: &mut Context, ends_line: bool) {
        let (text, raw) = self.waiting.take().unwrap_or((strings::fixed(&[]), false));
        let printing = Printing {
            raw,
            centred: false,
            ends_line,
        };
        print_as(cx, text, printing);
    }
}

fn print_list(cx: &mut Context, args: &Arguments) -> Result<()> {
    let mut line = Line::default();
    let (mut ends_line, mut raw, mut after_move) = (true, false, false);
    for part in args.in_order() {
        match part {
            ast::Part::Word("RAW") => raw = true,
            ast::Part::Word(mark @ ("," | ";")) => {
                if *mark == "," && !after_move {
                    line.flush(cx, false);
                    cx.call(routine::PRINT_TAB, []);
                }
                (ends_line, after_move) = (false, false);
            }
            ast::Part::Expr("item", written) => {
                let text = cx.compute(|cx| as_text(cx, written))?;
                line.add(cx, text, std::mem::take(&mut raw));
                (ends_line, after_move) = (true, false);
            }
            ast::Part::Expr("buffer", written) => {
                print_buffer(cx, written, raw)?;
                (ends_line, after_move) = (true, false);
            }
            ast::Part::Expr(slot, written) => {
                line.flush(cx, false);
                let (routine, ty) = match *slot {
                    "spaces" => (routine::CURSOR_SKIP, Type::Byte),
                    _ => (routine::CURSOR_TO_CELL, Type::Word),
                };
                let amount = cx.value_as(written, ty)?;
                cx.call(routine, [amount]);
                (ends_line, after_move) = (false, true);
            }
            _ => {}
        }
    }
    line.flush(cx, ends_line);
    Ok(())
}

fn as_text(cx: &mut Context, written: &ast::Expr) -> Result<Expr> {
    let value = cx.value(written)?;
    match value.ty {
        Type::String => Ok(value),
        ty if ty.is_handle() || matches!(ty, Type::Record(..)) => {
            let kind = match ty {
                Type::Record(..) => "type".to_owned(),
                _ => ty.to_string().to_lowercase(),
            };
            let name = match written.kind {
                ast::ExprKind::Phrase(_) => String::new(),
                _ => written.to_string(),
            };
            Ok(strings::ascii(&format!("@{kind}({name})")))
        }
        _ => strings::decimal(cx, value, written),
    }
}

fn print_buffer(cx: &mut Context, written: &ast::Expr, raw: bool) -> Result<()> {
    let value = cx.value(written)?;
    let Some(buffer) = value.as_buffer() else {
        return Err(cx.mismatch(written, "a buffer", &value));
    };
    let size = Expr::word(buffer.size as i64);
    let from_ascii = Expr::truth(!raw);
    cx.call(
        routine::PRINT_BUFFER,
        [value.to(Type::Word), size, from_ascii],
    );
    Ok(())
}

fn centre(cx: &mut Context, args: &Arguments, across: bool, ends_line: bool) -> Result<()> {
    let mut text = cx.compute(|cx| as_text(cx, slot(args, "text")?))?;
    let width = cx.optional(args, "width", Type::Byte)?.filter(|_| across);
    let printing = Printing {
        raw: false,
        centred: across && width.is_none(),
        ends_line: ends_line && !cx.state().printing.centre_stays_on_line,
    };
    if let Some(width) = width {
        text = strings::reusable(cx, text);
        cx.call(
            routine::CURSOR_CENTRE_WITHIN,
            [strings::length(text.clone()), width],
        );
    }
    print_as(cx, text, printing);
    Ok(())
}
