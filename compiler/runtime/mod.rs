//! Picks the parts of `runtime-asm/` that a program needs. The README there gives their format.

mod link;
mod select;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};

use crate::abi::{CATALOGUE, defines};
use crate::asm;
pub use link::Runtime;

/// What a program asks of the runtime.
#[derive(Clone, Debug, Default)]
pub struct Needs {
    /// Names that the runtime must define.
    pub roots: BTreeSet<String>,
    pub settings: BTreeMap<String, i32>,
    /// Constant addresses that the program reads or writes, which are best left alone.
    pub named_addresses: BTreeSet<u16>,
}

impl Needs {
    /// Adds the constant addresses in some assembly, and the names of the runtime that it uses
    /// and does not define itself.
    pub fn add_inline_assembly(&mut self, text: &str) {
        self.named_addresses
            .extend(text.lines().flat_map(asm::addresses));
        let own: BTreeSet<&str> = text.lines().filter_map(asm::defined_name).collect();
        for (_, name) in asm::names(text) {
            if defines(name) && !own.contains(name) && !self.roots.contains(name) {
                self.roots.insert(name.into());
            }
        }
    }
}

/// Renames the labels of the user's assembly that the runtime also has, which users cannot know.
pub fn avoid_own_names(lines: Vec<&mut String>) {
    let labels = lines.iter().filter_map(|line| asm::defined_name(line));
    let is_taken = |name: &&str| defines(name) || ["main", "prepare_memory"].contains(name);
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
