//! How the core language reaches the library.

use super::prelude::*;
use super::tasks::subroutines;
use super::{
    FORMS, Handler, State, data, faults, float, number, pictures, sprites, strings, tasks, text,
};
use crate::sema::{Failure, Library, Point};
use crate::source::Span;
use crate::syntax::ast::{BinaryOp, Part, Phrase};
use crate::tree::Label;

impl Library for State {
    fn statement(cx: &mut Context, phrase: &Phrase) -> Result<()> {
        match handler_of(cx, phrase) {
            Handler::Statement(handler) => handler(cx, &phrase.arguments),
            _ => Err(refusal(phrase)),
        }
    }

    fn function(cx: &mut Context, phrase: &Phrase) -> Result<Expr> {
        match handler_of(cx, phrase) {
            Handler::Function(handler) => handler(cx, &phrase.arguments),
            _ => Err(refusal(phrase)),
        }
    }

    fn data(cx: &mut Context, ty: Option<&ast::Type>, items: &[ast::DataItem]) -> Result<()> {
        data::add(cx, ty, items)
    }

    fn operate(cx: &mut Context, op: BinaryOp, operands: [Expr; 2], span: Span) -> Result<Expr> {
        match operands.each_ref().map(|operand| operand.ty) {
            [Type::String, _] => strings::binary(op, operands, span),
            [Type::Vector, _] | [_, Type::Vector] if Comparison::of(op).is_none() => {
                sprites::vector::binary(cx, op, operands, span)
            }
            [Type::Number(_), _] | [_, Type::Number(_)] => number::binary(cx, op, operands, span),
            _ => float::binary(cx, op, operands, span),
        }
    }

    fn convert(cx: &mut Context, value: Expr, to: Type, span: Span) -> Result<Expr> {
        match (value.ty, to) {
            (Type::Number(_), _) | (_, Type::Number(_)) => number::convert(cx, value, to, span),
            _ => float::convert(cx, value, to, span),
        }
    }

    fn cast(cx: &mut Context, value: &Expr, to: Type) -> Option<Result<Expr>> {
        pictures::from_bytes(cx, value, to)
    }

    fn call(cx: &mut Context, label: Label) {
        subroutines::call(cx, label);
    }

    fn reach(cx: &mut Context, point: Point) {
        match point {
            Point::Start => {
                if faults::are_sent(cx) {
                    cx.require(symbol::FAULT_SEND);
                }
                if cx.options().ten_liner {
                    text::clear_screen(cx);
                }
            }
            Point::Label(label) => {
                data::mark(cx, label);
                subroutines::note_label(cx, label);
            }
            Point::EndOfPass => tasks::end_of_pass(cx),
            Point::Return if cx.in_task() => subroutines::before_return(cx),
            Point::Return => faults::check_return(cx, false),
            Point::EndOfTask => tasks::finish(cx),
            Point::EndOfProcedure => subroutines::note_end_of_procedure(cx),
            Point::EndOfGameLoop => tasks::end_of_frame(cx),
            Point::Fault(fault) => faults::stop(cx, fault),
            Point::End => tasks::run_for_ever(cx),
        }
    }

    fn task_count(cx: &mut Context) -> u32 {
        tasks::limit(cx)
    }

    fn current_task(cx: &mut Context) -> Expr {
        tasks::current(cx)
    }

    fn task_variable(cx: &mut Context, name: &str, ty: Type) -> Place {
        tasks::private_variable(cx, name, ty)
    }
}

fn handler_of(cx: &mut Context, phrase: &Phrase) -> Handler {
    let form = FORMS[phrase.form];
    if form.is_extension {
        let name = keywords(&phrase.arguments).join(" ");
        cx.note_extension(phrase.arguments.span, name);
    }
    form.handler
}

fn keywords(arguments: &Arguments) -> Vec<&'static str> {
    let of_part = |part: &Part| match part {
        Part::Word(word) if word.starts_with(char::is_alphabetic) => vec![*word],
        Part::Group(_, group) => keywords(group),
        _ => Vec::new(),
    };
    arguments.parts.iter().flat_map(of_part).collect()
}

/// The error for a form that has no handler.
fn refusal(phrase: &Phrase) -> Failure {
    let Arguments { parts, span } = &phrase.arguments;
    let words = parts.iter().map_while(|part| match part {
        Part::Word(word) if word.starts_with(char::is_alphabetic) => Some((*word).to_owned()),
        Part::Group(_, group) => Some(group.words()),
        _ => None,
    });
    let name = words.collect::<Vec<_>>().join(" ");
    error(*span, format!("ugb64 does not support {}", name.trim()))
}
