//! Stopping the program with a cause and a line, as a `--checked` build does.

use rustc_hash::FxHashMap;

use super::prelude::*;
use super::tiles::scroller;
use super::{strings, text};
use crate::sema::Fault;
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
    /// The code that reports each message.
    known: FxHashMap<Message, Label>,
    /// The code that prints one without a value, and with one.
    printers: [Option<Label>; 2],
    variables: FxHashMap<(&'static str, Type), Place>,
}

#[derive(PartialEq, Eq, Hash)]
struct Message {
    /// What follows the number of the line.
    heading: String,
    cause: String,
    /// The type of the value that follows the cause, and the text after it.
    rest: Option<(Type, String)>,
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

pub fn stop(cx: &mut Context, fault: impl Into<Fault>) {
    let Fault { cause, value } = fault.into();
    let span = cx.span();
    let line = shared(cx, "fault_line", Type::Word);
    let file = cx.sources().path(span.file).file_name();
    let file = file.filter(|_| span.file != Default::default());
    let heading = file.map_or(":".into(), |name| format!(" of {}:", name.display()));
    cx.store(&line, cx.sources().line_number(span) as i64);
    let rest = value.map(|(value, rest)| {
        let (place, ty) = (shared(cx, "fault_value", value.ty), value.ty);
        cx.store(&place, value);
        (ty, rest)
    });
    let message = Message {
        heading,
        cause,
        rest,
    };
    let known = cx.state().reports.known.get(&message).copied();
    let report = known.unwrap_or_else(|| write_report(cx, &message));
    cx.state().reports.known.insert(message, report);
    if cx.options().debugging.is_some() {
        // The return address shows a debugger the statement.
        cx.gosub(report);
        cx.emit(StmtKind::Halt);
    } else {
        cx.goto(report);
    }
}

fn shared(cx: &mut Context, name: &'static str, ty: Type) -> Place {
    let known = cx.state().reports.variables.get(&(name, ty)).cloned();
    let place = known.unwrap_or_else(|| cx.variable(name, ty));
    (cx.state().reports.variables).insert((name, ty), place.clone());
    place
}

/// Whether a fault is also sent to whatever runs the program.
pub fn are_sent(cx: &Context) -> bool {
    cx.options().checked || cx.options().debugging.is_some()
}

/// The code for one message only fills in variables, for that which all share.
fn write_report(cx: &mut Context, message: &Message) -> Label {
    let [heading, cause, rest] =
        ["fault_heading", "fault_cause", "fault_rest"].map(|name| shared(cx, name, Type::String));
    let number = shared(cx, "fault_number", Type::Long);
    let has_value = message.rest.is_some();
    let known = cx.state().reports.printers[usize::from(has_value)];
    let printer = known.unwrap_or_else(|| {
        let line = shared(cx, "fault_line", Type::Word);
        let value = [number.read(), rest.read()]
            .into_iter()
            .filter(|_| has_value);
        let first = vec![
            strings::ascii("Error in line "),
            line.read(),
            heading.read(),
        ];
        write_printer(
            cx,
            [first, [cause.read()].into_iter().chain(value).collect()],
        )
    });
    cx.state().reports.printers[usize::from(has_value)] = Some(printer);
    let report = cx.named_label("fault");
    cx.subroutine(report, |cx| {
        cx.store(&heading, strings::ascii(&message.heading));
        cx.store(&cause, strings::ascii(&message.cause));
        if let Some((ty, text)) = &message.rest {
            let value = shared(cx, "fault_value", *ty);
            cx.store(&number, value.read().to(Type::Long));
            cx.store(&rest, strings::ascii(text));
        }
        cx.goto(printer);
    });
    report
}

/// Each line is made of strings and integers.
fn write_printer(cx: &mut Context, lines: [Vec<Expr>; 2]) -> Label {
    let printer = cx.named_label("print_fault");
    cx.subroutine(printer, |cx| {
        scroller::stop_if_used(cx);
        text::print(cx, strings::ascii(""), true);
        for line in &lines {
            for piece in line.iter().cloned() {
                let piece = match piece.ty {
                    Type::String => piece,
                    _ => strings::string(StringOp::Decimal, [piece]),
                };
                text::print(cx, piece, false);
            }
            text::print(cx, strings::ascii(""), true);
        }
        if are_sent(cx) {
            for piece in lines.join(&strings::ascii(" ")) {
                match piece.ty {
                    Type::String => cx.call(routine::FAULT_ADD.with_string(), [piece]),
                    _ => cx.call(routine::FAULT_ADD_LONG, [piece.to(Type::Long)]),
                }
            }
            cx.call(routine::FAULT_SEND, []);
        }
        cx.call(routine::END_PROGRAM, []);
        cx.emit(StmtKind::Halt);
    });
    printer
}

/// Calls the program's own code; a checked build makes sure that the stack has room.
pub fn call(cx: &mut Context, label: Label) {
    if !cx.options().checked {
        return cx.gosub(label);
    }
    // Counting as well catches recursion that the optimiser has turned into a loop.
    let depth = shared(cx, "call_depth", Type::Word);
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
    let depth = shared(cx, "call_depth", Type::Word);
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
