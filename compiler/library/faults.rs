//! Stopping the program with a cause and a line, as a `--checked` build does.

use std::collections::BTreeMap;

use super::prelude::*;
use super::tiles::scroller;
use super::{strings, text};
use crate::tree::strings::StringOp;
use crate::tree::{Label, StmtKind};

pub const OUT_OF_DATA: &str = "READ past the end of the DATA";
const RETURN_WITHOUT_GOSUB: &str = "RETURN without GOSUB";
const STACK_OVERFLOW: &str = "too many nested calls";

/// The bytes of the stack that are left for the runtime and for interrupts.
const STACK_RESERVE: i64 = 48;
/// What an interrupt or assembly calls may RETURN without a GOSUB, and finds less room than this.
const ROOM_IN_MAIN: i64 = 0xfa;

#[derive(Default)]
pub struct Reports {
    /// The code that reports each cause in each included file.
    known: BTreeMap<(&'static str, String), Label>,
    line: Option<Place>,
    /// The calls that have not returned.
    depth: Option<Place>,
}

pub const FORMS: &[Form] = &[Form::statement(
    "ERROR message",
    "Prints a message or a number with the number of this line at the top of the screen, and stops.",
    |cx, args| {
        let mut message = cx.arg(args, "message")?;
        if message.ty != Type::String {
            message = strings::decimal(cx, message, slot(args, "message")?)?;
        }
        let place = strings::ascii(&format!(" at {}", cx.sources().line_number(args.span)));
        let message = cx.keep(message);
        scroller::stop_if_used(cx);
        cx.call(routine::CURSOR_HOME, []);
        text::print(cx, strings::join([message, place]), true);
        cx.emit(StmtKind::Halt);
        Ok(())
    },
)];

pub fn stop(cx: &mut Context, cause: &'static str) {
    let (span, line) = (
        cx.span(),
        shared(cx, "fault_line", |reports| &mut reports.line),
    );
    let file = cx
        .sources()
        .path(span.file)
        .file_name()
        .filter(|_| span.file != Default::default());
    let file = file.map_or(String::new(), |name| {
        format!(" of {}", name.to_string_lossy())
    });
    let key = (cause, file);
    let known = cx.state().reports.known.get(&key).copied();
    let report = known.unwrap_or_else(|| write_report(cx, cause, &key.1, &line));
    cx.state().reports.known.insert(key, report);
    cx.store(&line, cx.sources().line_number(span) as i64);
    cx.goto(report);
}

fn shared(cx: &mut Context, name: &str, field: fn(&mut Reports) -> &mut Option<Place>) -> Place {
    let known = field(&mut cx.state().reports).clone();
    let place = known.unwrap_or_else(|| cx.variable(name, Type::Word));
    field(&mut cx.state().reports).insert(place).clone()
}

fn write_report(cx: &mut Context, cause: &str, file: &str, line: &Place) -> Label {
    let report = cx.named_label("fault");
    cx.subroutine(report, |cx| {
        scroller::stop_if_used(cx);
        text::print(cx, strings::ascii(""), true);
        text::print(cx, strings::ascii("Error in line "), false);
        text::print(cx, strings::string(StringOp::Decimal, [line.read()]), false);
        text::print(cx, strings::ascii(&format!("{file}:")), true);
        text::print(cx, strings::ascii(cause), true);
        cx.call(routine::END_PROGRAM, []);
        cx.emit(StmtKind::Halt);
    });
    report
}

/// Calls the program's own code; a checked build makes sure that the stack has room.
pub fn call(cx: &mut Context, label: Label) {
    if !cx.options().checked {
        return cx.gosub(label);
    }
    // Counting as well catches recursion that the optimiser has turned into a loop.
    let depth = shared(cx, "call_depth", |reports| &mut reports.depth);
    let is_full = Expr::call(routine::STACK_ROOM, [], Type::Byte).below(STACK_RESERVE);
    cx.when(is_full | depth.read().above(128), |cx| {
        stop(cx, STACK_OVERFLOW)
    });
    cx.store(&depth, depth.read() + 1);
    cx.gosub(label);
    cx.store(&depth, depth.read() - 1);
}

/// Comes before a RETURN or a POP in the main program.
pub fn check_return(cx: &mut Context, is_pop: bool) {
    if !cx.options().checked {
        return;
    }
    let depth = shared(cx, "call_depth", |reports| &mut reports.depth);
    if !cx.in_procedure() {
        let in_main = Expr::call(routine::STACK_ROOM, [], Type::Byte).at_least(ROOM_IN_MAIN);
        cx.when(depth.read().equals(0) & in_main, |cx| {
            stop(cx, RETURN_WITHOUT_GOSUB)
        });
    }
    if is_pop {
        cx.store(&depth, depth.read() - 1);
    }
}
