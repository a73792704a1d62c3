//! Has a loop count down, which needs no comparison, if the order of its passes does not matter.

use cranelift_entity::SecondaryMap;

use super::counted_loop::CountedLoop;
use crate::ir::{ByteOp, Cfg, Condition, ExitKind, Function, Op, Value, Width};

/// The passes of a longer loop are not compared.
const LONGEST: usize = 32;

pub fn run(function: &mut Function) {
    let (cfg, uses) = (Cfg::new(function), function.use_counts());
    for index in 0..cfg.loops.len() {
        let Some(found) = CountedLoop::find(function, &cfg, index) else {
            continue;
        };
        let counter = function.blocks[found.header].parameters[found.position];
        let carry = function.blocks[found.latch].exit.args[0];
        // The test and the edge back use the next value, and only the branch uses the test.
        if [uses[found.next], uses[carry], uses[function.arg(carry, 0)]] != [2, 1, 1] {
            continue;
        }
        if uses[counter] == 1 {
            reverse(function, &found, found.end - found.start, Condition::Equal);
        } else if found.header == found.latch && passes_stand_alone(function, &found, &uses) {
            match found.start {
                0 if found.end <= 128 => {
                    reverse(function, &found, found.end - 1, Condition::LessSigned)
                }
                1 => reverse(function, &found, found.end - 1, Condition::Equal),
                _ => {}
            }
        }
    }
}

/// Whether each pass of a loop of one block changes only its own elements, and leaves nothing else.
fn passes_stand_alone(
    function: &Function,
    found: &CountedLoop,
    uses: &SecondaryMap<Value, u32>,
) -> bool {
    let data = &function.blocks[found.header];
    let [counter] = data.parameters[..] else {
        return false;
    };
    let body = || data.body.iter().map(|&value| &function.values[value]);
    let stays_inside = |&value: &Value| {
        let all = body()
            .flat_map(|it| &it.args)
            .chain(&data.exit.args)
            .chain(&data.exit.edges[1].args);
        all.filter(|&&arg| arg == value).count() == uses[value] as usize
    };
    let element = |op: Op, args: &[Value]| match op {
        Op::Read { address, .. } | Op::Write { address, .. } if args[0] == counter => Some(address),
        _ => None,
    };
    data.body.len() <= LONGEST
        && data.body.iter().chain([&counter]).all(stays_inside)
        && body().all(
            |it| match (it.op.object_written(), element(it.op, &it.args)) {
                (Some(array), own @ Some(_)) => body()
                    .filter(|other| {
                        other.op.object_read().or(other.op.object_written()) == Some(array)
                    })
                    .all(|other| element(other.op, &other.args) == own),
                _ => it.op.is_pure() || it.op.object_read().is_some(),
            },
        )
}

/// The loop ends once the counter compares so with 0.
fn reverse(function: &mut Function, found: &CountedLoop, first: u32, until: Condition) {
    let [zero, minus_one, first] = [0, 255, first].map(|byte| function.constant(Width::Byte, byte));
    function.blocks[found.entry.0].exit.edges[found.entry.1].args[found.position] = first;
    let step = &mut function.values[found.next];
    (step.op, step.args[1]) = (Op::Byte(ByteOp::AddWithCarry { fits: false }), minus_one);
    let exit = &mut function.blocks[found.latch].exit;
    (exit.kind, exit.args) = (ExitKind::Branch(until), [found.next, zero].into());
}
