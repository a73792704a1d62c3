//! Refuses a program that is far too large, before the optimiser spends time and memory on it.

use std::cmp::Reverse;

use cranelift_entity::EntityRef;

use crate::ir::{Function, FunctionId, Op, Program};
use crate::source::Diagnostic;

/// An operation takes several bytes, and the C64 has room for 50,000 of those.
const MOST_OPERATIONS: usize = 40_000;
const PARTS_NAMED: usize = 5;

pub fn check(program: &Program) -> Result<(), Diagnostic> {
    let reached = program.reachable_from(program.threads());
    let functions = reached
        .ones()
        .map(|id| &program.functions[FunctionId::new(id)]);
    let mut parts: Vec<(usize, &str)> = functions
        .map(|function| (operations(function), function.name.as_str()))
        .collect();
    let total: usize = parts.iter().map(|part| part.0).sum();
    if total <= MOST_OPERATIONS {
        return Ok(());
    }
    parts.sort_by_key(|part| Reverse(part.0));
    let largest = parts.iter().take(PARTS_NAMED);
    let largest: String = largest
        .map(|(count, name)| format!("\n{count:>8} operations: {name}"))
        .collect();
    let message = format!(
        "the program is too large by far: it has {total} operations, and the limit is {MOST_OPERATIONS}"
    );
    Err(Diagnostic::error(None, message).note(format!("its largest parts are{largest}")))
}

/// Assignments, calls, arithmetic and decisions.
fn operations(function: &Function) -> usize {
    let does_work = |op: Op| {
        matches!(
            op,
            Op::Set(_) | Op::Store(_) | Op::Poke | Op::Call(_) | Op::Runtime { .. } | Op::Binary(_)
        )
    };
    let decisions = function
        .blocks
        .values()
        .filter(|block| block.exit.edges.len() > 1);
    function
        .instructions()
        .filter(|instruction| does_work(instruction.op))
        .count()
        + decisions.count()
}
