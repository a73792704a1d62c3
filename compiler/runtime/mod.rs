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

use crate::abi::{CATALOGUE, Setting, Symbol};
use crate::asm;
use crate::source::Span;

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

pub fn link(needs: &Needs) -> Result<Runtime, crate::source::Diagnostic> {
    link::link(&CATALOGUE, needs)
}
