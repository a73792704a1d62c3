//! GOSUB, RETURN and POP in a parallel procedure.
//!
//! A task may yield inside a subroutine of its own, so it cannot leave a return address on the
//! processor's stack. Each task has a stack of the numbers of its GOSUBs instead.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{current, finish, limit};
use crate::library::faults;
use crate::library::prelude::*;
use crate::source::Span;
use crate::tree::{Label, ObjectId, StmtKind, Symbol, debug};

const DEEPEST: i64 = 32;

#[derive(Default)]
pub struct Subroutines {
    /// The parallel procedure that each label is in, by how many have ended above it.
    owners: FxHashMap<Label, usize>,
    procedures_ended: usize,
    /// The labels that are called from outside any task, or by an interrupt.
    called_from_outside: FxHashSet<Label>,
    /// What each GOSUB in a task calls, and the place after it.
    calls: Vec<(Label, Label)>,
    sites: Vec<Span>,
    plan: Option<Plan>,
}

/// What is known once the whole program has been read.
struct Plan {
    /// The procedures with a subroutine that others call too, where RETURN must be the processor's.
    shared: FxHashSet<usize>,
    stack: Option<Stack>,
}

#[derive(Clone, Copy)]
struct Stack {
    depths: ObjectId,
    numbers: ObjectId,
    number_type: Type,
    /// The code that goes back to after the latest GOSUB.
    resume: Label,
}

impl Stack {
    fn depth(self, task: Expr) -> Place {
        Place::element(self.depths, task, Type::Byte)
    }

    fn top(self, task: Expr) -> Place {
        let index = task.clone().to(Type::Word) * DEEPEST + self.depth(task).read();
        Place::element(self.numbers, index, self.number_type)
    }
}

fn state<'c>(cx: &'c mut Context) -> &'c mut Subroutines {
    &mut cx.state().tasks.subroutines
}

pub fn note_label(cx: &mut Context, label: Label) {
    if cx.in_task() {
        let procedure = state(cx).procedures_ended;
        state(cx).owners.insert(label, procedure);
    }
}

pub fn note_end_of_procedure(cx: &mut Context) {
    state(cx).procedures_ended += 1;
}

pub fn note_outside_call(cx: &mut Context, label: Label) {
    state(cx).called_from_outside.insert(label);
}

/// The stack that the subroutines of a parallel procedure use, if they use one; `None` for a
/// procedure whose subroutines are shared.
fn plan(cx: &mut Context, procedure: Option<usize>) -> Option<Option<Stack>> {
    if state(cx).plan.is_none() {
        let plan = make_plan(cx);
        state(cx).plan = Some(plan);
    }
    let plan = state(cx).plan.as_ref()?;
    procedure
        .is_none_or(|it| !plan.shared.contains(&it))
        .then_some(plan.stack)
}

fn make_plan(cx: &mut Context) -> Plan {
    let Subroutines {
        owners,
        called_from_outside,
        calls,
        ..
    } = state(cx);
    let shared: FxHashSet<usize> = called_from_outside
        .iter()
        .filter_map(|label| owners.get(label))
        .copied()
        .collect();
    let is_own = |callee: &Label| {
        owners
            .get(callee)
            .is_some_and(|owner| !shared.contains(owner))
    };
    let own = (0..)
        .zip(calls.iter())
        .filter(|(_, (callee, _))| is_own(callee));
    let places: Vec<(i64, Label)> = own.map(|(number, (_, after))| (number, *after)).collect();
    let Some(&(last, _)) = places.last() else {
        return Plan {
            shared,
            stack: None,
        };
    };
    let (tasks, number_type) = (limit(cx) + 1, crate::tree::typing::narrowest(last));
    let stack = Stack {
        depths: cx.object(Object::zeroed("task_depths", 1, tasks)),
        numbers: cx.object(Object::zeroed(
            "task_calls",
            number_type.size(),
            tasks * DEEPEST as u32,
        )),
        number_type,
        resume: cx.named_label("task_return"),
    };
    cx.subroutine(stack.resume, |cx| {
        let task = current(cx);
        let depth = stack.depth(task.clone());
        cx.store(&depth, depth.read() - 1);
        cx.switch(stack.top(task).read(), places);
    });
    Plan {
        shared,
        stack: Some(stack),
    }
}

/// GOSUB, or the call of a procedure.
pub fn call(cx: &mut Context, callee: Label) {
    if !cx.in_task() {
        note_outside_call(cx, callee);
        return faults::call(cx, callee);
    }
    let (number, after) = (state(cx).calls.len() as i64, cx.new_label());
    let site = cx.span();
    state(cx).calls.push((callee, after));
    state(cx).sites.push(site);
    cx.later(move |cx| {
        let owner = state(cx).owners.get(&callee).copied();
        let Some(stack) = owner.and_then(|_| plan(cx, owner)?) else {
            faults::call(cx, callee);
            return Ok(());
        };
        let task = current(cx);
        let depth = stack.depth(task.clone());
        cx.when(depth.read().equals(DEEPEST), |cx| {
            faults::stop(cx, "too many nested calls in a task")
        });
        cx.store(&stack.top(task), number);
        cx.store(&depth, depth.read() + 1);
        cx.goto(callee);
        Ok(())
    });
    cx.place_label(after);
}

/// Comes before the processor's return, which ends the turn: goes back to a GOSUB, or ends the task.
pub fn before_return(cx: &mut Context) {
    let procedure = state(cx).procedures_ended;
    cx.later(move |cx| {
        if let Some(stack) = plan(cx, Some(procedure)) {
            if let Some(stack) = stack {
                let task = current(cx);
                cx.goto_if(stack.depth(task).read(), stack.resume);
            }
            finish(cx);
        }
        Ok(())
    });
}

pub fn pop(cx: &mut Context) {
    let procedure = state(cx).procedures_ended;
    cx.later(move |cx| {
        let Some(stack) = plan(cx, Some(procedure)).flatten() else {
            cx.emit(StmtKind::DropReturn);
            return Ok(());
        };
        let depth = stack.depth(current(cx));
        cx.when(depth.read(), |cx| cx.store(&depth, depth.read() - 1));
        Ok(())
    });
}

pub fn show_to_debugger(cx: &mut Context, table: &mut debug::Table) -> Option<debug::TaskCalls> {
    let (stack, tasks) = (plan(cx, None)??, limit(cx));
    let (numbers, rows) = (Symbol::Object(stack.numbers), [tasks, DEEPEST as u32]);
    Some(debug::TaskCalls {
        depths: table.add_hidden(Symbol::Object(stack.depths), Type::Byte, &[tasks]),
        numbers: table.add_hidden(numbers, stack.number_type, &rows),
        sites: state(cx).sites.clone(),
    })
}

/// For a task that starts from its top.
pub fn forget_calls(cx: &mut Context, task: Expr) {
    cx.later(|cx| {
        if let Some(stack) = plan(cx, None).flatten() {
            cx.store(&stack.depth(task), 0);
        }
        Ok(())
    });
}
