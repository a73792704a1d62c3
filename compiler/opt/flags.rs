//! Lets the code that sets a flag go straight to where the test of it leads.
//!
//! `branches` sends an edge past a block that only tests its parameters, but not if later blocks
//! use them too. This pass hands such parameters on from block to block, which removes that bar.

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

use super::branches::onward_edge;
use crate::ir::{Block, Cfg, ExitKind, Function, Value};

/// A parameter that lives through more blocks than this stays as it is.
const LONGEST_LIFE: usize = 64;

pub fn run(function: &mut Function) {
    let cfg = Cfg::new(function);
    let mut users: SecondaryMap<Value, Vec<Block>> = SecondaryMap::new();
    for &block in &cfg.order {
        for value in function.uses_in(block) {
            if users[value].last() != Some(&block) {
                users[value].push(block);
            }
        }
    }
    // A later test may be handed an earlier one's parameters, which then end in it.
    for &test in cfg.order.iter().rev() {
        if !is_worth_passing(function, &cfg, test) {
            continue;
        }
        let parameters = function.blocks[test].parameters.clone();
        let life = |&it: &Value| cfg.blocks_back_to(test, users[it].clone(), LONGEST_LIFE);
        let Some(lives) = parameters.iter().map(life).collect::<Option<Vec<_>>>() else {
            continue;
        };
        for (parameter, blocks) in parameters.into_iter().zip(lives) {
            hand_on(function, &cfg, parameter, &blocks);
        }
    }
}

/// Whether the block only tests, and some edge into it settles that.
fn is_worth_passing(function: &Function, cfg: &Cfg, test: Block) -> bool {
    let (data, entries) = (&function.blocks[test], &cfg.predecessors[test]);
    // A way past the head of a loop would be a second way into it.
    let is_header = cfg.loop_of[test].is_some_and(|inner| cfg.loops[inner].header == test);
    let settles = |&(from, edge): &(Block, usize)| {
        onward_edge(function, &function.blocks[from].exit.edges[edge]).is_some()
    };
    data.body.is_empty()
        && data.exit.kind != ExitKind::Jump
        && !is_header
        && entries.iter().any(settles)
}

/// Gives each of the blocks a copy of the parameter as one of its own.
fn hand_on(function: &mut Function, cfg: &Cfg, parameter: Value, blocks: &[Block]) {
    let mut copies: FxHashMap<Block, Value> = FxHashMap::default();
    for &block in blocks {
        let copy = function.values.push(function.values[parameter].clone());
        let data = &mut function.blocks[block];
        data.parameters.push(copy);
        let rename = |arg: &mut Value| *arg = if *arg == parameter { copy } else { *arg };
        data.exit.uses_mut().for_each(rename);
        for &value in &data.body {
            function.values[value].args.iter_mut().for_each(rename);
        }
        copies.insert(block, copy);
    }
    for &(from, edge) in blocks.iter().flat_map(|&block| &cfg.predecessors[block]) {
        let passed = copies.get(&from).copied().unwrap_or(parameter);
        function.blocks[from].exit.edges[edge].args.push(passed);
    }
}
