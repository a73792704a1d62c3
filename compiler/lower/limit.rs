//! Refuses a program that is far too large, before the optimiser or the back end spends time and memory on it.

use std::cmp::Reverse;

use cranelift_entity::EntityRef;

use crate::ir::{ByteOp, Function, FunctionId, Op, Program, Symbol};
use crate::source::Diagnostic;

/// An operation takes several bytes, and the C64 has room for 50,000 of those.
const MOST_OPERATIONS: usize = 40_000;
const PARTS_NAMED: usize = 5;

pub fn check(program: &Program) -> Result<(), Diagnostic> {
    let (total, parts) = measure(program, operations, "operations");
    if total <= MOST_OPERATIONS {
        return Ok(());
    }
    let message = format!(
        "the program is too large by far: it has {total} operations, and the limit is {MOST_OPERATIONS}"
    );
    Err(Diagnostic::error(None, message).note(parts))
}

/// For an optimised program, at any level. The error comes with the least number of bytes that are missing.
pub fn check_least_size(program: &Program, room: usize) -> Result<(), (Diagnostic, usize)> {
    let (total, parts) = measure(program, least_bytes, "bytes or more");
    if total <= room {
        return Ok(());
    }
    let message = format!("the program is too large: its code alone takes at least {total} bytes");
    let error = Diagnostic::error(None, message)
        .note(parts)
        .help("make parts of it, which a STORAGE block names and CHAIN starts");
    Err((error, total - room))
}

/// The sum over the functions in use, and a note that lists the largest.
fn measure(program: &Program, size: fn(&Function) -> usize, unit: &str) -> (usize, String) {
    let reached = program.reachable_from(program.threads());
    let functions = reached
        .ones()
        .map(|id| &program.functions[FunctionId::new(id)]);
    let mut parts: Vec<(usize, &str)> = functions
        .map(|function| (size(function), function.name.as_str()))
        .collect();
    parts.sort_by_key(|part| Reverse(part.0));
    let largest = parts.iter().take(PARTS_NAMED);
    let largest: String = largest
        .map(|(count, name)| format!("\n{count:>8} {unit}: {name}"))
        .collect();
    let total = parts.iter().map(|part| part.0).sum();
    (total, format!("its largest parts are{largest}"))
}

/// Counts only the instructions that the back end cannot do without, each in its shortest form.
fn least_bytes(function: &Function) -> usize {
    const REGISTERS: usize = 3;
    let bytes = function.instructions().map(|it| match it.op {
        Op::Peek | Op::Poke | Op::Store(_) | Op::Write { .. } | Op::WriteIndirect { .. } => 2,
        // These may be part of an INC, or of the operation that takes the value.
        Op::Read { address, .. } => usize::from(address.symbol != Symbol::Absolute),
        Op::Byte(ByteOp::AddWithCarry { .. } | ByteOp::SubWithCarry { .. }) => {
            let is_step = |&arg| matches!(function.as_constant(arg), Some(0..=2 | 254..));
            2 * usize::from(!it.args[..2].iter().any(is_step))
        }
        Op::Call(_) => 3,
        Op::Runtime { routine, .. } if routine.inline_code().is_none() => {
            let arguments = it.args.iter().map(|&arg| function.width(arg).bytes());
            3 + 2 * arguments.sum::<usize>().saturating_sub(REGISTERS)
        }
        _ => 0,
    });
    let exits = function.blocks.values().map(|block| block.exit.edges.len());
    bytes
        .chain(exits.map(|edges| 2 * edges.saturating_sub(1)))
        .sum()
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
