//! Estimates how often each block runs, from the loops and calls around it.

use cranelift_entity::SecondaryMap;

use super::{Effects, trip_count};
use crate::abi::{Symbol, Wait};
use crate::ir::{Block, Cfg, Condition, Entry, ExitKind, Function, FunctionId, Op, Program, Value};

/// From this frequency up, cycles are worth more than bytes.
pub const HOT: f32 = 100.0;
/// That of a loop within a hot loop, where even a cycle or two are worth some bytes.
pub const VERY_HOT: f32 = 20.0 * HOT;
const UNKNOWN_TRIPS: f32 = 12.0;
const RUN_TRIPS: f32 = 2.0;
const RARE_TRIPS: f32 = 4.0;
/// A program spends its time in loops of unknown length, so each is taken to be hot.
const LEAST_LOOP_FREQUENCY: f32 = 2.0 * HOT;
/// A handler runs every frame, and recursion is a loop.
const HANDLER_CALLS: f32 = 50.0;
const HIGHEST: f32 = 1.0e7;

/// Sets the frequency of every block.
pub fn estimate_frequencies(program: &mut Program, effects: &Effects) {
    let mut calls: SecondaryMap<FunctionId, f32> = SecondaryMap::new();
    for id in callers_first(program) {
        let function = &mut program.functions[id];
        let outside = if function.entry == Entry::Interrupt {
            HANDLER_CALLS
        } else {
            0.0
        };
        let repeats = if effects.of[id].recursive {
            UNKNOWN_TRIPS
        } else {
            1.0
        };
        let total = (calls[id] + outside).max(1.0) * repeats;
        estimate_for_one_call(function, total);
        for block in function.blocks.values_mut() {
            block.frequency = (block.frequency * total).min(HIGHEST);
            for &value in &block.body {
                if let Op::Call(callee) = function.values[value].op {
                    calls[callee] += block.frequency;
                }
            }
            if let ExitKind::TailCall(callee) = block.exit.kind {
                calls[callee] += block.frequency;
            }
        }
    }
}

/// Reverse postorder of the call graph.
fn callers_first(program: &Program) -> Vec<FunctionId> {
    let mut seen: SecondaryMap<FunctionId, bool> = SecondaryMap::new();
    let mut stack: Vec<(FunctionId, bool)> = program.threads().map(|id| (id, false)).collect();
    let mut order = Vec::new();
    while let Some((id, finished)) = stack.pop() {
        if finished {
            order.push(id);
        } else if !std::mem::replace(&mut seen[id], true) {
            stack.push((id, true));
            stack.extend(
                program.functions[id]
                    .callees()
                    .map(|callee| (callee, false)),
            );
        }
    }
    order.reverse();
    order
}

fn estimate_for_one_call(function: &mut Function, calls: f32) {
    let cfg = Cfg::new(function);
    let mut exits = vec![0.0_f32; cfg.loops.len()];
    for &block in &cfg.order {
        for edge in &function.blocks[block].exit.edges {
            if let Some(left) = outermost_left(&cfg, block, edge.to) {
                exits[left] += 1.0;
            }
        }
    }
    let mut entered = vec![0.0_f32; cfg.loops.len()];
    let mut arriving: SecondaryMap<Block, f32> = SecondaryMap::new();
    arriving[function.start] = 1.0;
    for &block in &cfg.order {
        let mut frequency = arriving[block];
        if let Some(index) = cfg.loop_of[block].filter(|&index| cfg.loops[index].header == block) {
            // However many tests guard a loop, it is there to be run.
            let around = cfg.loops[index].parent.map_or(1.0, |outer| {
                function.blocks[cfg.loops[outer].header].frequency
            });
            entered[index] = frequency;
            let guess = (LEAST_LOOP_FREQUENCY / (around * calls)).max(UNKNOWN_TRIPS);
            let counted = trip_count(function, &cfg, index).map(|trips| trips as f32);
            let usual = frequency.max(around / 4.0) * counted.unwrap_or(guess);
            let is_nested = counted.is_none() && cfg.loops[index].parent.is_some();
            frequency = match short_trips(function, &cfg, index, frequency < around / 4.0) {
                _ if waits_for_player(function, &cfg, index) => frequency,
                Some(trips) if is_nested => (frequency * trips)
                    .max(LEAST_LOOP_FREQUENCY / calls)
                    .min(usual),
                _ => usual,
            }
            .min(HIGHEST);
        }
        function.blocks[block].frequency = frequency;
        let exit = &function.blocks[block].exit;
        let (mut staying, mut shares) = (frequency, 0.0);
        for (position, edge) in exit.edges.iter().enumerate() {
            match outermost_left(&cfg, block, edge.to) {
                Some(left) => {
                    let leaving = entered[left] / exits[left];
                    arriving[edge.to] += leaving;
                    staying -= leaving.min(staying / 2.0);
                }
                None => shares += share(function, block, position),
            }
        }
        for (position, edge) in exit.edges.iter().enumerate() {
            if outermost_left(&cfg, block, edge.to).is_none() {
                arriving[edge.to] += staying * share(function, block, position) / shares;
            }
        }
    }
}

/// The passes of an inner loop that should not take the registers of the loop around it: one that
/// skips a run of equal values, or is seldom entered. A loop with calls or loops in it may be the game.
fn short_trips(function: &Function, cfg: &Cfg, index: usize, is_rare: bool) -> Option<f32> {
    let found = &cfg.loops[index];
    let is_plain = |&block: &Block| {
        let mut ops = function.blocks[block]
            .body
            .iter()
            .map(|&value| function.op(value));
        cfg.loop_of[block] == Some(index) && !ops.any(|op| matches!(op, Op::Call(_)))
    };
    let exit = &function.blocks[found.header].exit;
    let skips_run = found.blocks.len() <= 2
        && exit.kind == ExitKind::Branch(Condition::Equal)
        && !cfg.in_loop(exit.edges[1].to, index);
    let trips = if skips_run { RUN_TRIPS } else { RARE_TRIPS };
    ((skips_run || is_rare) && found.blocks.iter().all(is_plain)).then_some(trips)
}

fn outermost_left(cfg: &Cfg, from: Block, to: Block) -> Option<usize> {
    cfg.loops_around(from)
        .take_while(|&index| !cfg.in_loop(to, index))
        .last()
}

/// Two values are more often different than equal. Guards in a row, which all give up to the same
/// place, are passed more often than so many tosses of a coin.
fn share(function: &Function, block: Block, edge: usize) -> f32 {
    let exit = &function.blocks[block].exit;
    let ExitKind::Branch(condition) = exit.kind else {
        return 1.0;
    };
    let (next, other) = (
        &function.blocks[exit.edges[edge].to].exit,
        exit.edges[1 - edge].to,
    );
    let is_guard = next.edges.len() == 2 && next.edges.iter().any(|edge| edge.to == other);
    match (condition, edge) {
        (Condition::Equal, 0) => 0.7,
        (Condition::Equal, _) => 1.0,
        _ if is_guard => 3.0,
        _ => 1.0,
    }
}

/// Whether each pass of the loop waits for a key, so that its own speed does not matter.
fn waits_for_player(function: &Function, cfg: &Cfg, index: usize) -> bool {
    let waits = |&value: &Value| matches!(function.op(value), Op::Runtime { routine, .. } if Symbol::from(routine).effects().waits == Some(Wait::ForKeys));
    let found = &cfg.loops[index];
    let latches = || {
        cfg.predecessors[found.header]
            .iter()
            .map(|edge| edge.0)
            .filter(|&from| cfg.in_loop(from, index))
    };
    let Some(last) = latches().reduce(|left, right| cfg.common_dominator(left, right)) else {
        return false;
    };
    let above = |&block: &Block| (block != found.header).then(|| cfg.dominator(block));
    std::iter::successors(Some(last), above)
        .any(|block| function.blocks[block].body.iter().any(waits))
}

/// How often an edge is taken, judged from the blocks around it.
pub fn edge_frequency(function: &Function, cfg: &Cfg, from: Block, edge: usize) -> f32 {
    let source = &function.blocks[from];
    let frequency_if_sole =
        |to: Block| (cfg.predecessors[to].len() == 1).then(|| function.blocks[to].frequency);
    let to = source.exit.edges[edge].to;
    let most = source.frequency.min(function.blocks[to].frequency);
    if source.exit.edges.len() != 2 || frequency_if_sole(to).is_some() {
        return most;
    }
    let other = source.exit.edges[1 - edge].to;
    match frequency_if_sole(other) {
        Some(taken) => (source.frequency - taken).clamp(most / 8.0, most),
        None if cfg.retreats(from, to) || cfg.retreats(from, other) => most,
        None => most.min(source.frequency / 2.0),
    }
}
