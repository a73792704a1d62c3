//! Has a very short and very hot loop do two passes for each test, if their number is even.

use rustc_hash::FxHashMap;

use super::counted_loop::CountedLoop;
use crate::ir::{Block, Cfg, Function, Op, Value};
use crate::opt::analysis::VERY_HOT;

/// With more instructions than this, the counting included, the test is a small part of the work.
const LONGEST: usize = 10;

pub fn run(function: &mut Function) {
    let cfg = Cfg::new(function);
    let suits = |&index: &usize| {
        let data = &function.blocks[cfg.loops[index].header];
        let calls = |&value: &Value| {
            matches!(
                function.op(value),
                Op::Call(_) | Op::Runtime { .. } | Op::Assembly(_)
            )
        };
        data.body.len() <= LONGEST
            && data.frequency >= VERY_HOT
            && !data.body.iter().any(calls)
            && CountedLoop::find(function, &cfg, index)
                .is_some_and(|it| it.latch == it.header && (it.end - it.start).is_multiple_of(2))
    };
    for index in Vec::from_iter((0..cfg.loops.len()).filter(suits)) {
        double(function, cfg.loops[index].header);
    }
    function.resolve_aliases();
}

/// Puts a copy of the body in front, with new parameters. The old ones stand for what the copy leaves.
fn double(function: &mut Function, block: Block) {
    let parameters = std::mem::take(&mut function.blocks[block].parameters);
    let body = std::mem::take(&mut function.blocks[block].body);
    let mut copies: FxHashMap<Value, Value> = FxHashMap::default();
    for &parameter in &parameters {
        copies.insert(
            parameter,
            function.new_parameter(block, function.width(parameter)),
        );
    }
    for &value in &body {
        let mut copy = function.values[value].clone();
        copy.args
            .iter_mut()
            .for_each(|arg| *arg = *copies.get(arg).unwrap_or(arg));
        let copy = function.values.push(copy);
        function.blocks[block].body.push(copy);
        copies.insert(value, copy);
    }
    let data = &mut function.blocks[block];
    data.body.extend(body);
    data.frequency /= 2.0;
    for (parameter, passed) in parameters.into_iter().zip(data.exit.edges[1].args.clone()) {
        function.alias(parameter, *copies.get(&passed).unwrap_or(&passed));
    }
}
