//! The routine that start-up calls to move sections into place and to clear variables, and the one
//! that gives data its first values back for RUN.

use std::ops::Range;

use super::layout::Layout;
use super::space::PAGE;
use crate::abi::symbol;
use crate::asm::Mnemonic::{Bne, Dex, Dey, Inc, Inx, Jmp, Lda, Ldx, Ldy, Rts, Sta, Sty, Txa};
use crate::asm::{
    AddressingMode, Constant, Index, Instruction, Kind, Line, Mnemonic, Operand, Owner, Piece,
    Placement, Section,
};
use crate::runtime::Runtime;

pub const NAME: &str = "prepare_memory";
pub const FIRST_LINE: &str = "the first line";
const RESTORE: &str = "restore_data";
const FIRST_VALUES: &str = "first values for RUN";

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

/// Room for a copy of all data that is written to.
pub fn first_values(sections: &[Section], sizes: &[Piece]) -> Section {
    let written = sections.iter().zip(sizes).filter(|(it, _)| it.is_written);
    let mut room = Section::new(FIRST_VALUES, Kind::Uninitialised, Owner::Runtime);
    room.push(Line::Reserve(written.map(|(_, piece)| piece.size).sum()));
    room
}

/// Leaves only `0 SYS2061` and a jump at the start, and lets start-up go anywhere.
pub fn start_elsewhere(sections: &mut Vec<Section>, start: Placement) {
    let is_start_up = |it: &&mut Section| it.placement == start && it.owner == Owner::Runtime;
    let Some(start_up) = sections
        .iter_mut()
        .find(is_start_up)
        .filter(|it| it.name != FIRST_LINE)
    else {
        return;
    };
    start_up.placement = Placement::Anywhere;
    let mut line = Section::new(FIRST_LINE, Kind::Code, Owner::Runtime);
    line.placement = start;
    line.line("    .word $080B, 0\n    .byte $9E, \"2061\", 0, 0, 0");
    line.push(Jmp.at(Constant::label(symbol::PROGRAM_ENTRY.name())));
    sections.push(line);
}

pub fn prepare_memory(sections: &[Section], layout: &Layout, runtime: &Runtime) -> Section {
    let mut code = placeholder();
    code.push(Ldx.immediate(0));
    let mut runs = consecutive(layout.zeroed_pages.iter().copied());
    let slots = layout.slots.iter();
    let moves = slots.filter_map(|slot| Some((slot.loaded_at?, slot.start, slot.size)));
    for Move { from, to } in joined(moves) {
        copy(&mut code, &from, to, runtime.restarts);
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
        page_loop(
            &mut code,
            run.len(),
            &[(Sta, run.start * PAGE)],
            runtime.restarts,
        );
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
    if runtime.restores_data {
        keep_first_values(&mut code, sections, layout);
    }
    code.push(Rts.implied());
    code
}

fn keep_first_values(code: &mut Section, sections: &[Section], layout: &Layout) {
    let slots = || sections.iter().zip(&layout.slots);
    let room = slots().find(|(it, _)| it.owner == Owner::Runtime && it.name == FIRST_VALUES);
    let mut end = room.map_or(0, |(_, slot)| slot.start);
    let moves = joined(slots().filter(|(it, _)| it.is_written).map(|(_, slot)| {
        end += slot.size;
        (slot.start, end - slot.size, slot.size)
    }));
    for Move { from, to } in &moves {
        copy(code, from, *to, true);
    }
    code.code([Txa.implied(), Rts.implied()]);
    code.label(RESTORE);
    code.push(Ldx.immediate(0));
    for Move { from, to } in moves {
        copy(code, &(to..to + from.len()), from.start, true);
    }
}

/// Takes where each stretch is, where it goes and its size. Neighbours that move by the same
/// distance go together.
fn joined(stretches: impl Iterator<Item = (usize, usize, usize)>) -> Vec<Move> {
    let mut stretches =
        Vec::from_iter(stretches.filter(|&(from, to, size)| size > 0 && from != to));
    stretches.sort_unstable();
    let mut moves: Vec<Move> = Vec::new();
    for (from, to, size) in stretches {
        match moves.last_mut() {
            Some(last) if last.from.end == from && last.to + last.from.len() == to => {
                last.from.end += size;
            }
            _ => moves.push(Move {
                from: from..from + size,
                to,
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
fn copy(code: &mut Section, from: &Range<usize>, to: usize, runs_again: bool) {
    let (pages, rest) = (from.len() / PAGE, from.len() % PAGE);
    if pages > 0 {
        page_loop(code, pages, &[(Lda, from.start), (Sta, to)], runs_again);
    }
    if rest > 0 {
        code.push(Ldx.immediate(rest));
        let done = pages * PAGE;
        let step = [Lda.at_x(from.start + done - 1), Sta.at_x(to + done - 1)];
        repeat(code, step, Dex);
    }
}

/// Repeats absolute,X instructions over whole pages, by changing them. X is 0 before and after.
fn page_loop(code: &mut Section, pages: usize, body: &[(Mnemonic, usize)], runs_again: bool) {
    code.push(Ldy.immediate(pages));
    let top = repeat(code, body.iter().map(|&(what, at)| what.at_x(at)), Inx);
    let high_byte = |nth: usize| {
        let offset = (nth + 1) * AddressingMode::AbsoluteX.size() - 1;
        top.clone().plus(offset as i32)
    };
    code.code((0..body.len()).map(|nth| Inc.at(high_byte(nth))));
    code.code([Dey.implied(), Bne.at(top.clone())]);
    for (nth, (_, at)) in body.iter().enumerate().filter(|_| runs_again) {
        code.code([Ldy.immediate(at / PAGE), Sty.at(high_byte(nth))]);
    }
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
