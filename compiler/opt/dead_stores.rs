//! Removes writes to variables that nothing reads, and moves those that only one branch needs into it.

use cranelift_entity::EntityRef;

use super::analysis::{Effects, Liveness};
use crate::ir::{Cfg, Op, Program};

/// `sink` allows the moves.
pub fn run(program: &mut Program, sink: bool) {
    let liveness = Liveness::new(program, &Effects::new(program));
    for (id, function) in program.functions.iter_mut().filter(|it| !it.1.is_empty()) {
        let at_return = &liveness.at_return[id];
        let live_in = liveness.live_in(function, at_return);
        let cfg = Cfg::new(function);
        for &block in &cfg.order {
            let mut live = liveness.live_out(function, block, &live_in, at_return);
            let mut may_sink = sink && function.blocks[block].exit.edges.len() == 2;
            let mut sunk = [Vec::new(), Vec::new()];
            let mut kept = Vec::new();
            for value in std::mem::take(&mut function.blocks[block].body)
                .into_iter()
                .rev()
            {
                let op = function.op(value);
                match op {
                    Op::Set(variable) if !live.contains(variable.index()) => continue,
                    Op::Set(variable)
                        if may_sink && !function.op(function.arg(value, 0)).is_constant() =>
                    {
                        let edges = &function.blocks[block].exit.edges;
                        let needs =
                            [0, 1].map(|edge| live_in[edges[edge].to].contains(variable.index()));
                        let edge = usize::from(needs[1]);
                        if needs[0] != needs[1] && !cfg.retreats(block, edges[edge].to) {
                            sunk[edge].push(value);
                        } else {
                            kept.push(value);
                        }
                    }
                    _ => kept.push(value),
                }
                may_sink &= !matches!(op, Op::Get(_) | Op::Call(_) | Op::Assembly(_));
                liveness.step_back(op, &mut live, at_return);
            }
            kept.reverse();
            function.blocks[block].body = kept;
            for (edge, sets) in sunk
                .into_iter()
                .enumerate()
                .filter(|(_, sets)| !sets.is_empty())
            {
                let mut to = function.blocks[block].exit.edges[edge].to;
                if cfg.predecessors[to].len() > 1 {
                    to = function.split_edge(block, edge);
                }
                function.blocks[to].body.splice(0..0, sets);
            }
        }
    }
}
