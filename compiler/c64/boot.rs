//! The routine that start-up calls to move sections into place and to clear variables.

use std::ops::Range;

use super::layout::Layout;
use super::space::PAGE;
use crate::abi::symbol;
use crate::asm::Mnemonic::{Bne, Dex, Dey, Inc, Inx, Lda, Ldx, Ldy, Rts, Sta, Txa};
use crate::asm::{
    AddressingMode, Constant, Index, Instruction, Kind, Mnemonic, Operand, Owner, Section,
};
use crate::runtime::Runtime;

pub const NAME: &str = "prepare_memory";

/// A loop over pages is shorter than this many stores.
const MOST_UNROLLED_PAGES: usize = 5;

struct Move {
    from: Range<usize>,
    to: usize,
}

pub fn placeholder() -> Section {
    let mut code = Section::new(NAME, Kind::Code, Owner::Runtime);
    code.label(NAME);
    code
}

pub fn prepare_memory(layout: &Layout, runtime: &Runtime) -> Section {
    let mut code = placeholder();
    code.push(Ldx.immediate(0));
    let mut runs = consecutive(layout.zeroed_pages.iter().copied());
    for Move { from, to } in moves(layout) {
        copy(&mut code, &from, to);
        let mut bitmaps = runtime
            .claims
            .iter()
            .filter(|claim| claim.name == symbol::BITMAP.name());
        if bitmaps.any(|claim| claim.addresses.contains(&from.start)) {
            runs.push(from.start / PAGE..from.end.div_ceil(PAGE));
        }
    }

    code.push(Txa.implied());
    let (short, long): (Vec<_>, Vec<_>) = runs
        .into_iter()
        .partition(|run| run.len() <= MOST_UNROLLED_PAGES);
    for run in long {
        page_loop(&mut code, run.len(), &[Sta.at_x(run.start * PAGE)]);
    }
    let mut stores: Vec<usize> = short
        .into_iter()
        .flatten()
        .map(|page| page * PAGE)
        .collect();
    if !runtime.calls_kernal() {
        // This misses the processor's port, and runs two bytes into the far end of the stack.
        stores.push(2);
    }
    if !stores.is_empty() {
        let store = |address: usize| Sta.with(Operand::AbsoluteIndexed(address.into(), Index::X));
        repeat(&mut code, stores.into_iter().map(store), Inx);
    }
    if runtime.calls_kernal() {
        code.push(Ldx.immediate(layout.memory.kernal_cells - 2));
        repeat(&mut code, [Sta.at_x(1)], Dex);
    }
    code.push(Rts.implied());
    code
}

/// Neighbours that move by the same distance go together.
fn moves(layout: &Layout) -> Vec<Move> {
    let slots = layout.slots.iter().filter(|slot| slot.size > 0);
    let moved =
        slots.filter_map(|slot| Some((slot, slot.loaded_at.filter(|at| *at != slot.start)?)));
    let mut moved: Vec<_> = moved.collect();
    moved.sort_by_key(|&(_, from)| from);
    let mut moves: Vec<Move> = Vec::new();
    for (slot, from) in moved {
        match moves.last_mut() {
            Some(last) if last.from.end == from && last.to + last.from.len() == slot.start => {
                last.from.end += slot.size;
            }
            _ => moves.push(Move {
                from: from..from + slot.size,
                to: slot.start,
            }),
        }
    }
    moves
}

fn consecutive(numbers: impl Iterator<Item = usize>) -> Vec<Range<usize>> {
    let mut runs: Vec<Range<usize>> = Vec::new();
    for number in numbers {
        match runs.last_mut() {
            Some(run) if run.end == number => run.end += 1,
            _ => runs.push(number..number + 1),
        }
    }
    runs
}

/// X is 0 before and after.
fn copy(code: &mut Section, from: &Range<usize>, to: usize) {
    let step = |from: usize, to: usize| [Lda.at_x(from), Sta.at_x(to)];
    let (pages, rest) = (from.len() / PAGE, from.len() % PAGE);
    if pages > 0 {
        page_loop(code, pages, &step(from.start, to));
    }
    if rest > 0 {
        code.push(Ldx.immediate(rest));
        let done = pages * PAGE;
        repeat(code, step(from.start + done - 1, to + done - 1), Dex);
    }
}

/// Repeats absolute,X instructions over whole pages. X is 0 before and after.
fn page_loop(code: &mut Section, pages: usize, body: &[Instruction]) {
    code.push(Ldy.immediate(pages));
    let top = repeat(code, body.to_vec(), Inx);
    let high_bytes = (1..=body.len()).map(|count| count * AddressingMode::AbsoluteX.size() - 1);
    code.code(high_bytes.map(|offset| Inc.at(top.clone().plus(offset as i32))));
    code.code([Dey.implied(), Bne.at(top)]);
}

/// Repeats the body until `step` brings X to 0, and gives the top of the loop.
fn repeat(
    code: &mut Section,
    body: impl IntoIterator<Item = Instruction>,
    step: Mnemonic,
) -> Constant {
    let top = format!("@loop{}", code.lines.len());
    code.label(&top);
    code.code(body.into_iter().chain([step.implied(), Bne.at(&top)]));
    Constant::label(top)
}
