//! Inline assembly, and the names by which it knows the program.

use std::collections::BTreeSet;

use super::names::Entity;
use super::{Checker, Library};
use crate::asm;
use crate::source::Span;
use crate::tree::{Assembly, Emit, Place, PlaceKind, StmtKind, Symbol};

/// The words of all the inline assembly.
#[derive(Default)]
pub(super) struct Mentions {
    used: BTreeSet<String>,
    defined: BTreeSet<String>,
}

impl<L: Library> Checker<'_, L> {
    pub fn assembly(&mut self, text: &str, span: Span) {
        let mut lines = Vec::new();
        let mut start = span.start as usize;
        for line in text.split('\n') {
            let Mentions { used, defined } = &mut self.mentions;
            defined.extend(asm::defined_name(line).map(str::to_owned));
            // A line starts with a label or an instruction, which are not the program's.
            let indent = line.len() - line.trim_ascii_start().len();
            let operands = asm::names(line).filter(|(at, _)| *at > indent);
            used.extend(operands.map(|(_, name)| name.to_owned()));
            lines.push((
                line.to_owned(),
                Span::new(span.file, start..start + line.len()),
            ));
            start += line.len() + 1;
        }
        self.emit(StmtKind::Assembly(Assembly::new(lines)));
    }

    pub fn note_what_assembly_may_change(&mut self) {
        for index in 0..self.names.entries.len() {
            let entry = &self.names.entries[index];
            if let Entity::Variable(place) = &entry.entity
                && place.ty.is_handle()
                && self
                    .mentions
                    .used
                    .contains(&entry.definition.assembly_name())
            {
                self.may_change(&place.read());
            }
        }
    }

    /// Exports `_x`, `_procedure_x`, `_procedure__parameter`, `PROCname` and labels, where named.
    pub fn export_to_assembly(&mut self) {
        let Mentions { used, defined } = std::mem::take(&mut self.mentions);
        let wanted = |word: &String| used.contains(word) && !defined.contains(word);
        let mut exports = Vec::new();
        for index in 0..self.names.entries.len() {
            let entry = &self.names.entries[index];
            let word = entry.definition.assembly_name();
            let symbol = match &entry.entity {
                Entity::Variable(place) => self.symbol_of(place),
                Entity::Array(array) => Some(Symbol::Object(array.object)),
                Entity::Constant(..) | Entity::Broken => None,
            };
            self.names.entries[index].written |= wanted(&word);
            exports.push((word, symbol));
        }
        for (name, (procedure, _)) in &self.procedures.defined {
            let result = procedure
                .result
                .as_ref()
                .and_then(|place| self.symbol_of(place));
            exports.push((format!("PROC{name}"), Some(Symbol::Code(procedure.entry))));
            exports.push((format!("_{name}__PARAM"), result));
        }
        for word in &used {
            let label = self.outermost_label(word.strip_prefix("_linenumber").unwrap_or(word));
            let is_register = ["a", "x", "y"].contains(&word.as_str());
            exports.push((
                word.clone(),
                label.filter(|_| !is_register).map(Symbol::Code),
            ));
        }
        let exports = exports.into_iter().filter(|export| wanted(&export.0));
        self.program_mut()
            .exports
            .extend(exports.filter_map(|(word, symbol)| Some((word, symbol?))));
    }

    fn symbol_of(&self, place: &Place) -> Option<Symbol> {
        if let Some(buffer) = self.object_behind(&place.read()) {
            return Some(Symbol::Object(buffer.object));
        }
        match place.kind {
            PlaceKind::Variable(id) => Some(Symbol::Variable(id)),
            PlaceKind::Element { object, .. } => Some(Symbol::Object(object)),
            _ => None,
        }
    }
}
