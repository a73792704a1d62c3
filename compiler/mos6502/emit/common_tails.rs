//! Where blocks end alike and go on alike, gives them one copy of the ending.

use std::collections::BTreeMap;

use crate::ir::{Block, Cfg, Edge, Exit, ExitKind};
use crate::mos6502::cells::thread_jumps;
use crate::mos6502::select::instruction::{Addressing, Instruction, Operation};
use crate::mos6502::select::redundant::always_runs;
use crate::mos6502::{Compiled, Context};
use crate::opt::Optimisation;
use crate::opt::analysis::HOT;

/// The bytes of the jump that the shared ending may need.
const JUMP: u32 = 3;
/// Each block is compared with this many of those that lead to the same place.
const MOST_COMPARED: usize = 16;

pub(in crate::mos6502) fn run(function: &mut Compiled, context: &Context) {
    // Inline assembly or a debugger may count on where things are.
    let is_watched =
        context.effects.of[function.id].has_assembly || context.program.observer.is_some();
    if context.goal == Optimisation::Off || is_watched {
        return;
    }
    let cfg = Cfg::new(&function.steps.graph);
    // By the next block, or by none for those that return.
    let mut groups: BTreeMap<Option<Block>, Vec<Block>> = BTreeMap::new();
    for &block in &cfg.order {
        let exit = &function.steps.graph.blocks[block].exit;
        let is_header = |to: Block| cfg.retreats(block, to);
        let next = exit.edges.first().map(|edge| edge.to);
        if matches!(exit.kind, ExitKind::Jump | ExitKind::Return) && !next.is_some_and(is_header) {
            groups.entry(next).or_default().push(block);
        }
    }
    for (next, mut blocks) in groups {
        let mut others = next.map_or(1, |next| cfg.predecessors[next].len() - blocks.len());
        while let Some(last) = blocks.pop() {
            let nearby = &blocks[blocks.len().saturating_sub(MOST_COMPARED)..];
            let lengths: Vec<(Block, usize)> = nearby
                .iter()
                .map(|&other| (other, common_length(function, last, other)))
                .collect();
            let length = lengths.iter().map(|it| it.1).max().unwrap_or(0);
            let mut sharers: Vec<Block> = lengths
                .iter()
                .filter(|it| it.1 == length)
                .map(|it| it.0)
                .collect();
            // If all ways there share it, it comes just before the next block, and costs no jump.
            let is_free = others == 0 && sharers.len() == blocks.len();
            sharers.push(last);
            if length > 0 && (is_free || is_worth_a_jump(function, context.goal, &sharers, length))
            {
                blocks.retain(|block| !sharers.contains(block));
                blocks.push(share(function, &sharers, length));
            } else {
                others += 1;
            }
        }
    }
    thread_jumps::run(&mut function.steps.graph, &function.code);
}

/// How many instructions two blocks have in common at their ends, without parting a skip from what it skips.
fn common_length(function: &Compiled, one: Block, other: Block) -> usize {
    let places = &function.places;
    let are_alike = |(left, right): &(&Instruction, &Instruction)| {
        left.operation == right.operation
            && match (left.mode, right.mode) {
                (Addressing::Cell(left), Addressing::Cell(right)) => places[left] == places[right],
                (left, right) => left == right,
            }
    };
    let (one, other) = (&function.code[one], &function.code[other]);
    let alike = one
        .iter()
        .rev()
        .zip(other.iter().rev())
        .take_while(are_alike)
        .count();
    let is_whole = |length: &usize| {
        [one, other]
            .iter()
            .all(|code| always_runs(code, code.len() - length))
    };
    (1..=alike).rev().find(is_whole).unwrap_or(0)
}

fn is_worth_a_jump(
    function: &Compiled,
    goal: Optimisation,
    sharers: &[Block],
    length: usize,
) -> bool {
    let code = &function.code[sharers[0]];
    let tail = &code[code.len() - length..];
    let bytes: u32 = tail.iter().map(|it| it.operation.cost(it.mode).1).sum();
    let is_cold = |&block: &Block| function.steps.graph.blocks[block].frequency < HOT;
    let calls = tail
        .iter()
        .any(|it| matches!(it.operation, Operation::Jsr { .. }));
    let is_whole = |&block: &Block| function.code[block].len() == length;
    sharers.iter().all(is_whole)
        || bytes > JUMP && (goal == Optimisation::Size || calls || sharers.iter().all(is_cold))
}

/// Moves the ending to a new block.
fn share(function: &mut Compiled, sharers: &[Block], length: usize) -> Block {
    let graph = &mut function.steps.graph;
    let shared = graph.new_block();
    for &block in sharers {
        let start = function.code[block].len() - length;
        function.code[shared] = function.code[block].split_off(start);
        function.flags[block] = Default::default();
        let jump = Exit::jump(Edge::to(shared), Default::default());
        graph.blocks[shared].exit = std::mem::replace(&mut graph.blocks[block].exit, jump);
        graph.blocks[shared].frequency += graph.blocks[block].frequency;
    }
    shared
}
