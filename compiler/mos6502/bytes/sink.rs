//! Moves `x + constant` down to where it is first needed, if `x` is still in use there.
//!
//! A loop's increment is shared with any `a(i + 1)` above it. Once that access has taken the
//! constant into its address, an early increment would only keep two values alive in place of one.

use cranelift_entity::SecondaryMap;

use crate::ir::{Binary, Block, Cfg, Edge, Function, Op, Value};

/// A block and a position in it; the exit comes after the body.
type Point = (Block, usize);

pub fn run(function: &mut Function) {
    give_steps_their_own_blocks(function);
    let cfg = Cfg::new(function);
    let mut uses: SecondaryMap<Value, Vec<Point>> = SecondaryMap::new();
    let mut offsets: Vec<(Value, Point)> = Vec::new();
    for &block in &cfg.order {
        let data = &function.blocks[block];
        for (position, &value) in data.body.iter().enumerate() {
            function.values[value]
                .args
                .iter()
                .for_each(|&arg| uses[arg].push((block, position)));
            if is_offset(function, value) {
                offsets.push((value, (block, position)));
            }
        }
        data.exit
            .uses()
            .for_each(|arg| uses[arg].push((block, data.body.len())));
    }
    let mut arrivals: SecondaryMap<Block, Vec<(usize, Value)>> = SecondaryMap::new();
    let mut moved: SecondaryMap<Value, bool> = SecondaryMap::new();
    let rank = |(block, position): Point| (cfg.position(block), position);
    for (value, origin) in offsets {
        let source = function.arg(value, 0);
        let Some(block) = uses[value]
            .iter()
            .map(|point| point.0)
            .reduce(|left, right| cfg.common_dominator(left, right))
        else {
            continue;
        };
        let here = uses[value]
            .iter()
            .filter(|point| point.0 == block)
            .map(|point| point.1);
        let target = (
            block,
            here.min().unwrap_or(function.blocks[block].body.len()),
        );
        let source_lives_on = uses[source].iter().any(|&point| rank(point) > rank(origin));
        if source_lives_on && !moved[source] && cfg.loop_of[block] == cfg.loop_of[origin.0] {
            moved[value] = true;
            arrivals[block].push((target.1, value));
        }
    }
    for &block in &cfg.order {
        let staying = function.blocks[block]
            .body
            .iter()
            .copied()
            .enumerate()
            .filter(|&(_, value)| !moved[value]);
        let mut placed: Vec<(usize, Value)> =
            arrivals[block].iter().copied().chain(staying).collect();
        placed.sort_by_key(|entry| entry.0);
        function.blocks[block].body = placed.into_iter().map(|entry| entry.1).collect();
    }
}

fn is_offset(function: &Function, value: Value) -> bool {
    function.op(value) == Op::Binary(Binary::Add)
        && function.as_constant(function.arg(value, 1)).is_some()
}

/// Makes room on an edge back into a loop for a step that only it needs, if the way out takes the value before the step.
fn give_steps_their_own_blocks(function: &mut Function) {
    let (cfg, uses) = (Cfg::new(function), function.use_counts());
    for &block in &cfg.order {
        let data = &function.blocks[block];
        let [first, second] = &data.exit.edges[..] else {
            continue;
        };
        let needs_room = |(back, out): (&Edge, &Edge)| {
            cfg.retreats(block, back.to)
                && (back.args.iter()).any(|&arg| {
                    is_offset(function, arg)
                        && uses[arg] == 1
                        && is_needed_along(function, function.arg(arg, 0), out)
                })
        };
        let ways = [(first, second), (second, first)];
        if let Some(edge) = ways.iter().copied().position(needs_room) {
            function.split_edge(block, edge);
        }
    }
}

fn is_needed_along(function: &Function, value: Value, edge: &Edge) -> bool {
    edge.args.contains(&value) || function.uses_in(edge.to).any(|used| used == value)
}
