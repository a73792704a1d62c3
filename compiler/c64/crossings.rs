//! Chooses where code starts, so that its busy branches stay within their pages.

use super::space::PAGE;
use crate::asm::{Branch, Owner, Piece, Section};

/// A gap is mostly filled by smaller sections, so each of its bytes is worth only this many cycles.
const CYCLES_FOR_A_BYTE: f32 = 4.0;
/// How often a loop of the runtime is taken to run, times its length: a short loop loses most.
const RUNTIME_LOOP_WEIGHT: f32 = 20_000.0;

pub fn busy_branches(section: &Section, piece: &Piece) -> Vec<Branch> {
    if section.owner != Owner::Runtime {
        return section.branches.clone();
    }
    let in_loops = piece.branches.iter().filter_map(|&ends @ [from, to]| {
        let around = piece
            .branches
            .iter()
            .filter(|&&[end, top]| top < from && from <= end);
        let passes = RUNTIME_LOOP_WEIGHT / around.map(|[end, top]| end - top).min()? as f32;
        Some(Branch {
            ends,
            taken: if to < from { passes } else { passes / 2.0 },
        })
    });
    in_loops.collect()
}

/// The best of the starts from `lowest` up to `highest`.
pub fn best_start(branches: &[Branch], lowest: usize, highest: usize) -> usize {
    let cost = |start: usize| {
        let crosses = |it: &&Branch| (start + it.ends[0]) / PAGE != (start + it.ends[1]) / PAGE;
        let lost: f32 = branches.iter().filter(crosses).map(|it| it.taken).sum();
        lost + (start - lowest) as f32 * CYCLES_FOR_A_BYTE
    };
    let starts = (lowest..=highest).take(if branches.is_empty() { 1 } else { PAGE });
    let costs = starts.map(|start| (cost(start), start));
    costs
        .min_by(|left, right| left.0.total_cmp(&right.0))
        .map_or(lowest, |best| best.1)
}
