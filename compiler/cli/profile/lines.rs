//! Cycles by BASIC line.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use ugb64::{FileId, SourceMap, Span};

use super::steps::Client;
use crate::source::Built;

const LONGEST_LINE_SHOWN: usize = 60;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    Line(FileId, usize),
    Other(String),
}

pub struct Row {
    pub cycles: u64,
    /// The figure in a table's fourth column.
    pub detail: u64,
    pub name: String,
}

impl Key {
    pub fn of(sources: &SourceMap, span: Span) -> Self {
        Self::Line(span.file, sources.line_number(span))
    }
}

/// Sums the cycles and the detail of each client by its line.
pub fn by_line(
    built: &Built,
    clients: impl Iterator<Item = (Client, u64, u64)>,
) -> BTreeMap<Key, Row> {
    let Built { image, sources } = built;
    let mut lines = BTreeMap::new();
    for (client, cycles, detail) in clients.filter(|it| it.1 > 0) {
        let (span, other) = match client {
            Client::Code(address) => (image.origin(address), String::new()),
            Client::Interrupt => (None, "(interrupts)".into()),
            Client::InInterrupt(address) => {
                let mut regions = image.map().regions.iter();
                let region = regions.find(|it| it.addresses().contains(&address.into()));
                let name = region.map_or("the KERNAL", |it| &it.name);
                (None, format!("(interrupt: {name})"))
            }
            Client::StartUp => (None, "(start-up)".into()),
        };
        let key = span.map_or(Key::Other(other.clone()), |span| Key::of(sources, span));
        let row = lines.entry(key).or_insert_with(|| Row {
            cycles: 0,
            detail: 0,
            name: span.map_or(other, |span| quote(sources, span)),
        });
        row.cycles += cycles;
        row.detail += detail;
    }
    lines
}

pub fn hottest_first(rows: impl IntoIterator<Item = Row>) -> Vec<Row> {
    let mut rows: Vec<Row> = rows.into_iter().filter(|row| row.cycles > 0).collect();
    rows.sort_by_key(|row| Reverse(row.cycles));
    rows
}

fn quote(sources: &SourceMap, span: Span) -> String {
    let text = sources.line_text(span).trim().chars();
    let text: String = text.take(LONGEST_LINE_SHOWN).collect();
    let text = text.replace(char::is_control, " ");
    format!("{}  {text}", sources.place(span))
}

pub fn percent(part: u64, whole: u64) -> f64 {
    100.0 * part as f64 / whole.max(1) as f64
}
