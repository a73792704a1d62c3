//! Tests a fixed-point number as it is: `x / 16 - y < 8` becomes `x - y * 16 < 128`, both unsigned.
//!
//! The shift moves to the other operand, which is often constant, narrower, or unchanged by the loop.

use cranelift_entity::SecondaryMap;

use crate::ir::{Binary, Block, Condition, ExitKind, Function, Op, Program, Value};
use crate::opt::analysis::{FunctionRanges, Ranges};

/// A test of `(source >> by) - (base + offset) < limit`.
struct Window {
    source: Value,
    by: u8,
    base: Option<Value>,
    offset: u32,
    limit: u32,
}

pub fn run(program: &mut Program, ranges: &Ranges) {
    for (id, function) in &mut program.functions {
        let uses = function.use_counts();
        for block in function.blocks.keys() {
            if let Some(window) = find(function, &ranges.of[id], &uses, block) {
                scale(function, block, &window);
            }
        }
    }
}

fn find(
    function: &Function,
    ranges: &FunctionRanges,
    uses: &SecondaryMap<Value, u32>,
    block: Block,
) -> Option<Window> {
    let exit = &function.blocks[block].exit;
    if exit.kind != ExitKind::Branch(Condition::LessUnsigned) {
        return None;
    }
    let (tested, limit) = (exit.args[0], function.as_constant(exit.args[1])?);
    let operands = |op: Binary, value: Value| {
        (function.op(value) == Op::Binary(op) && uses[value] == 1)
            .then(|| (function.arg(value, 0), function.arg(value, 1)))
    };
    // Whole bytes shift for nothing.
    let shift = |value: Value| match function.op(value) {
        Op::ShiftRightSigned(by) | Op::ShiftRightUnsigned(by) if by < 8 && uses[value] == 1 => {
            Some((function.arg(value, 0), by))
        }
        _ => None,
    };
    let (rest, added) = operands(Binary::Add, tested)
        .and_then(|(rest, added)| Some((rest, function.as_constant(added)?)))
        .unwrap_or((tested, 0));
    let ((source, by), base, offset) = match operands(Binary::Sub, rest) {
        Some((left, right)) if let Some(shift) = shift(left) => {
            (shift, Some(right), added.wrapping_neg())
        }
        // `v < limit` is also `limit - 1 - v < limit`.
        Some((left, right)) => (
            shift(right)?,
            Some(left),
            added.wrapping_sub(limit).wrapping_add(1),
        ),
        None => (shift(rest)?, None, added.wrapping_neg()),
    };
    // Scaled up, no value outside the window may wrap round into it.
    let period = 1_i64 << (function.width(tested).bits() - u32::from(by));
    let ((low, high), size) = (ranges.defined(function, tested).signed(), i64::from(limit));
    (by > 0 && size < period && low >= size - period && high < period).then_some(Window {
        source,
        by,
        base,
        offset,
        limit,
    })
}

fn scale(function: &mut Function, block: Block, window: &Window) {
    let (width, span) = (
        function.width(window.source),
        function.blocks[block].exit.span,
    );
    let [zero, offset, limit] = [0, window.offset << window.by, window.limit << window.by]
        .map(|number| function.constant(width, number));
    let mut emit = |op: Op, args: &[Value]| function.append(block, op, args, width, span);
    let base = emit(Op::ShiftLeft(window.by), &[window.base.unwrap_or(zero)]);
    let start = emit(Op::Binary(Binary::Add), &[base, offset]);
    let distance = emit(Op::Binary(Binary::Sub), &[window.source, start]);
    function.blocks[block].exit.args = [distance, limit].into();
}
