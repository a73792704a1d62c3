//! Statements that stop, restart or redirect the program.

use super::prelude::*;
use super::{faults, tasks};
use crate::sema::Entity;
use crate::tree::{Label, StmtKind};

/// The subroutine that clears all variables.
#[derive(Default)]
pub struct Clearing(Option<Label>);

pub const FORMS: &[Form] = &[
    Form::statement(
        "END",
        "Stops the program and its interrupts, leaving the screen as it is.",
        |cx, _| {
            cx.call(routine::END_PROGRAM, []);
            cx.emit(StmtKind::Halt);
            Ok(())
        },
    ),
    Form::statement(
        "HALT",
        "Stops the program, but lets timers and music go on.",
        |cx, _| {
            cx.emit(StmtKind::Halt);
            Ok(())
        },
    ),
    Form::statement(
        "RUN",
        "Starts the program again as it first started: its variables, the screen mode, sprites, sound and timers.",
        |cx, _| {
            cx.call(routine::RESTART_PROGRAM, []);
            cx.emit(StmtKind::Halt);
            Ok(())
        },
    ),
    Form::statement("RESET", "Resets the computer.", |cx, _| {
        cx.call(routine::RESET_COMPUTER, []);
        cx.emit(StmtKind::Halt);
        Ok(())
    }),
    Form::statement("NOP", "Does nothing, and takes no time.", |_, _| Ok(())),
    Form::statement(
        "POP",
        "Forgets the latest GOSUB, so that RETURN goes back one level further.",
        |cx, _| {
            if cx.in_task() {
                tasks::subroutines::pop(cx);
            } else {
                faults::check_return(cx, true);
                cx.emit(StmtKind::DropReturn);
            }
            Ok(())
        },
    ),
    Form::statement(
        "CGOTO line",
        "Goes to the line with a computed number, if there is one.",
        |cx, args| {
            let line = cx.arg_as(args, "line", Type::Word)?;
            let lines = cx.numbered_lines().iter().filter(|line| line.0 <= 0xffff);
            let cases: Vec<_> = lines
                .map(|&(number, label)| (number.into(), label))
                .collect();
            if cases.is_empty() {
                return Err(error(args.span, "CGOTO needs a program with line numbers"));
            }
            cx.switch(line, cases);
            Ok(())
        },
    ),
    Form::statement(
        "CHECK _label:label",
        "Simons' BASIC's request to look its procedures up in advance, which a compiler always does.",
        |_, _| Ok(()),
    ),
    Form::statement(
        "{CLEAR | CLR} size",
        "Gives integers the value of their DIM again, and clears other variables and the arrays that DIM gave no values. The size of the string space is not needed.",
        |cx, args| {
            cx.constant(args, "size", 0..=0xffff)?;
            clear(cx)
        },
    ),
    Form::function(
        "= PARAM[$](procedure:name)",
        "The result that a procedure last returned.",
        |cx, args| {
            let name = args
                .name("procedure")
                .ok_or_else(|| error(args.span, "the procedure is missing"))?;
            cx.latest_result(name)
        },
    ),
];

fn clear(cx: &mut Context) -> Result<()> {
    // Where control cannot come back, only the names above can have been used.
    if cx.runs_once() {
        return clear_known_names(cx);
    }
    let known = cx.state().clearing.0;
    let label = known.unwrap_or_else(|| {
        let label = cx.named_label("clear_variables");
        cx.later(move |cx| cx.subroutine(label, |cx| clear_known_names(cx)));
        label
    });
    cx.state().clearing.0 = Some(label);
    cx.gosub(label);
    Ok(())
}

fn clear_known_names(cx: &mut Context) -> Result<()> {
    for entity in cx.entities() {
        match entity {
            Entity::Variable(place) => match cx.first_value(&place) {
                Some(value) => cx.store(&place, Expr::constant(place.ty, value)),
                None => cx.clear_variable(&place)?,
            },
            Entity::Array(array) if cx.has_initial_values(&array) => {}
            Entity::Array(array) if array.element.is_integer() => {
                cx.fill_array(&array, Expr::byte(0))?;
            }
            Entity::Array(array) => {
                cx.for_each(array.count(), |cx, index| {
                    cx.clear_variable(&array.at(index))
                })?;
            }
            _ => {}
        }
    }
    Ok(())
}
