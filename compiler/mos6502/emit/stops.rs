//! For a debug build: the labels at which statements begin, and where each variable has come to be.

use rustc_hash::FxHashMap;

use super::Emitter;
use super::relax::{Draft, Item};
use crate::asm::Mnemonic::Nop;
use crate::asm::{Constant, Kind, Line, Owner, Section};
use crate::ir::observer::Home;
use crate::ir::{Datum, Entry};
use crate::mos6502::cells::allocate::Shape;
use crate::source::Span;

/// All by label, since nothing has an address yet.
#[derive(Debug, Default)]
pub struct Landmarks {
    pub stops: Vec<(String, Span)>,
    /// The functions that an interrupt calls.
    pub handlers: Vec<String>,
    /// In the order of `Observer::items`.
    pub items: Vec<Located>,
}

#[derive(Debug)]
pub struct Located {
    /// For each byte, the label whose value is that byte or its address. None if it cannot be found.
    pub bytes: Vec<Option<(String, Reach)>>,
    pub is_exposed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reach {
    Constant,
    /// In memory, with this distance from one element to the next.
    Stride(u16),
}

impl Emitter<'_> {
    pub(super) fn locate_variables(&mut self) {
        let Some(observer) = &self.program.observer else {
            return;
        };
        let slots = self.lowered.allocator.slots.iter();
        let slots: FxHashMap<_, _> = slots.map(|(slot, data)| (data.shape, slot)).collect();
        let mut equates = Section::new("for the debugger", Kind::Equates, Owner::Variables);
        for item in &observer.items {
            let mut bytes = Vec::new();
            for home in &item.homes {
                let found: Option<(Constant, Reach)> = match *home {
                    Home::Output(_) => None,
                    Home::Constant(datum) => Some((self.names.datum(datum), Reach::Constant)),
                    Home::Memory(at, stride) => {
                        Some((self.names.address(at), Reach::Stride(stride)))
                    }
                    Home::Variable(variable) => Some(match slots.get(&Shape::Home(variable)) {
                        Some(&slot) => (self.slot(slot), Reach::Stride(0)),
                        None => (self.names.datum(Datum::Byte(0)), Reach::Constant),
                    }),
                };
                bytes.push(found.map(|(value, reach)| {
                    let label = self.names.fresh("observed", "");
                    equates.push(Line::Equate(label.clone(), value));
                    (label, reach)
                }));
            }
            let is_exposed = item.is_exposed;
            self.landmarks.items.push(Located { bytes, is_exposed });
        }
        self.sections.push(equates);
        for function in &self.lowered.functions {
            if function.steps.graph.entry == Entry::Interrupt {
                (self.landmarks.handlers).push(self.names.functions[function.id].clone());
            }
        }
    }
}

impl Draft {
    /// Gives each stop, at these positions, an instruction that no other way leads to.
    pub(super) fn separate_stops(&mut self, positions: &[usize]) {
        for &position in positions.iter().rev() {
            let after = self.items[position + 1..].iter();
            let mut deciding = after.filter_map(|(item, _)| match item {
                Item::Line(Line::Comment(_)) | Item::Gone => None,
                Item::Start(block) => self.labels[*block].is_some().then_some(false),
                Item::Line(Line::Instruction(_)) | Item::Jump(_) => Some(true),
                Item::Line(_) => Some(false),
            });
            if deciding.next() != Some(true) {
                let nop = (Item::Line(Nop.implied().into()), self.items[position].1);
                self.items.insert(position + 1, nop);
            }
        }
    }
}
