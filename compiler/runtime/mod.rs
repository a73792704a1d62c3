//! Picks the parts of `runtime-asm/` that a program needs. The README there gives their format.

mod claims;
mod link;
mod saving;
mod select;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

pub use link::Runtime;

use crate::abi::{CATALOGUE, Setting, Symbol, symbol};
use crate::asm;
use crate::source::Span;

const PAGE: u16 = 256;
/// The cells below this are the processor's port.
const FIRST_ZERO_PAGE_CELL: usize = 2;
const MOST_CELLS_KEPT: usize = 128;
/// To leave more to a SID tune would slow the program down.
const MOST_CELLS_SPARED: usize = 32;

/// What a program asks of the runtime.
#[derive(Clone, Debug, Default)]
pub struct Needs {
    /// Names that the runtime must define.
    pub roots: BTreeSet<Symbol>,
    pub settings: BTreeMap<Setting, i32>,
    /// Constant addresses that the program reads or writes, which are best left alone.
    pub named_addresses: BTreeSet<u16>,
    /// The names that each interrupt handler uses.
    pub handlers: Vec<BTreeSet<Symbol>>,
    /// Those of the code that a handler may interrupt.
    pub interruptible: BTreeSet<Symbol>,
    /// The first statement that uses each name.
    pub askers: BTreeMap<Symbol, Span>,
    /// The first statement that writes to each constant address.
    pub writers: BTreeMap<u16, Span>,
    pub placed: Vec<Placed>,
    pub kept: Vec<Kept>,
    /// The zero page that the players of SID tunes use in a step.
    pub player_cells: BTreeSet<u8>,
}

/// Memory that a statement uses as its own.
#[derive(Clone, Debug)]
pub struct Kept {
    pub addresses: Range<usize>,
    pub span: Span,
    /// If not, a program that would not fit otherwise may lie over it, with a warning.
    pub is_required: bool,
}

/// Bytes that the program has at an address of its own choice.
#[derive(Clone, Debug)]
pub struct Placed {
    pub addresses: Range<usize>,
    pub span: Span,
    pub is_code: bool,
}

impl Needs {
    /// Adds the constant addresses in some assembly, and the names of the runtime that it uses
    /// and does not define itself.
    pub fn add_inline_assembly(&mut self, text: &str) {
        self.named_addresses
            .extend(text.lines().flat_map(asm::addresses));
        let own: BTreeSet<&str> = text.lines().filter_map(asm::defined_name).collect();
        let names = asm::names(text).filter(|(_, name)| !own.contains(name));
        (self.roots).extend(names.filter_map(|(_, name)| Symbol::named(name)));
    }

    /// The cells of zero page that the program uses by their addresses.
    fn named_cells(&self) -> BTreeSet<usize> {
        // A named cell may well be the low half of a pointer.
        let named = self
            .named_addresses
            .range(FIRST_ZERO_PAGE_CELL as u16..PAGE);
        let named = named.flat_map(|&cell| [usize::from(cell), usize::from(cell) + 1]);
        // A copy of all memory, say, cannot be given the whole page.
        let kept = self.kept.iter().map(|it| it.addresses.clone());
        let kept = kept.filter(|it| it.len() <= MOST_CELLS_KEPT);
        named.chain(kept.flatten()).collect()
    }
}

/// Renames the labels of the user's assembly that the runtime also has, which users cannot know.
pub fn avoid_own_names(lines: Vec<&mut String>) {
    let labels = lines.iter().filter_map(|line| asm::defined_name(line));
    let is_taken = |name: &&str| {
        Symbol::named(name).is_some() || ["main", "prepare_memory", "restore_data"].contains(name)
    };
    let taken: BTreeSet<String> = labels.filter(is_taken).map(String::from).collect();
    for line in lines {
        *line = asm::rename(line, |name| {
            taken.contains(name).then(|| format!("inline__{name}"))
        });
    }
}

/// A raster interrupt may come in the middle of a SID tune's step, if nothing else lives in its cells.
pub fn link(needs: &Needs) -> Result<Runtime, crate::source::Diagnostic> {
    let (cells, named) = (&needs.player_cells, needs.named_cells());
    if cells.len() <= MOST_CELLS_SPARED && !cells.iter().any(|&it| named.contains(&it.into())) {
        let runtime = link::link(&CATALOGUE, needs);
        if runtime.is_ok() || cells.is_empty() {
            return runtime;
        }
    }
    let mut sharing = needs.clone();
    sharing.player_cells.clear();
    sharing.roots.insert(symbol::SID_HOLDS_INTERRUPTS);
    link::link(&CATALOGUE, &sharing)
}
