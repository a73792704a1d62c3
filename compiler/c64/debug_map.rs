//! The addresses of a debug build's statements and variables.

use std::collections::{BTreeMap, BTreeSet};

use crate::mos6502::{Landmarks, Reach};
use crate::source::Span;
use crate::tree::debug::Table;

#[derive(Debug)]
pub struct DebugMap {
    pub table: Table,
    /// The statement that begins at each address.
    pub stops: BTreeMap<u16, Span>,
    /// The functions that an interrupt calls.
    pub handlers: BTreeSet<u16>,
    /// For each of `table.variables`.
    pub places: Vec<Whereabouts>,
}

#[derive(Debug, Default)]
pub struct Whereabouts {
    /// Of each byte of an element. Empty for what takes no memory.
    pub bytes: Vec<Option<ByteAt>>,
    /// Whether a handler may find it half written.
    pub is_exposed: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum ByteAt {
    /// The program never gives it another value.
    Constant(u8),
    Memory {
        first: u16,
        stride: u16,
    },
}

impl DebugMap {
    /// Takes the labels that serve only this out of `labels`.
    pub(super) fn new(table: Table, found: &Landmarks, labels: &mut BTreeMap<String, u16>) -> Self {
        let (mut items, mut places) = (found.items.iter(), Vec::new());
        for named in &table.variables {
            let mut place = Whereabouts::default();
            for part in items.by_ref().take(named.parts.len()) {
                place.is_exposed |= part.is_exposed;
                place.bytes.extend(part.bytes.iter().map(|byte| {
                    let (label, reach) = byte.as_ref()?;
                    let first = labels.remove(label)?;
                    Some(match *reach {
                        Reach::Constant => ByteAt::Constant(first as u8),
                        Reach::Stride(stride) => ByteAt::Memory { first, stride },
                    })
                }));
            }
            places.push(place);
        }
        let handlers = found.handlers.iter().filter_map(|it| labels.get(it));
        let handlers = handlers.copied().collect();
        let stops = found.stops.iter();
        let stops = stops.filter_map(|(label, span)| Some((labels.remove(label)?, *span)));
        Self {
            table,
            stops: stops.collect(),
            handlers,
            places,
        }
    }
}
