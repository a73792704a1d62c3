//! The program as source for ca65, and the ld65 configuration that goes with it.

use super::layout::Layout;
use crate::asm::{self, CA65_PRELUDE, Kind, Section};

/// Sections that follow each other both in the text and in memory.
struct Segment {
    start: usize,
    end: usize,
    is_loaded: bool,
}

impl Segment {
    fn name(&self) -> String {
        let prefix = if self.is_loaded { "LOADED" } else { "RESERVED" };
        format!("{prefix}_{:04X}", self.start)
    }
}

/// The segments, and which of them each section is in. A section without bytes needs none.
fn segments(sections: &[Section], layout: &Layout) -> (Vec<Segment>, Vec<Option<usize>>) {
    let mut segments: Vec<Segment> = Vec::new();
    let mut homes = Vec::new();
    for (section, slot) in sections.iter().zip(&layout.slots) {
        if slot.size == 0 {
            homes.push(None);
            continue;
        }
        let (start, is_loaded) = (
            slot.loaded_at.unwrap_or(slot.start),
            section.kind.is_loaded(),
        );
        // ca65 aligns from the start of the segment.
        let can_join = !section.to_string().to_ascii_lowercase().contains(".align");
        let joins = |open: &Segment| can_join && open.end == start && open.is_loaded == is_loaded;
        let home = segments.iter().rposition(joins).unwrap_or_else(|| {
            segments.push(Segment {
                start,
                end: start,
                is_loaded,
            });
            segments.len() - 1
        });
        segments[home].end += slot.size;
        homes.push(Some(home));
    }
    (segments, homes)
}

pub fn assembly(sections: &[Section], layout: &Layout) -> String {
    let (segments, homes) = segments(sections, layout);
    let mut text = format!(
        "; Made by ugb64. Assemble with ca65, and link with the file that `ugb64 -c` writes.\n\n\
         {CA65_PRELUDE}\n.segment \"LOAD_ADDRESS\"\n    .word ${:04X}\n",
        layout.memory.load_address()
    );
    let mut current = None;
    for ((section, slot), home) in sections.iter().zip(&layout.slots).zip(homes) {
        let name = section.name.replace(char::is_control, " ");
        text += &format!("\n; ---- {name}\n");
        if let Some(home) = home.filter(|_| home != current) {
            text += &format!(".segment \"{}\"\n", segments[home].name());
            current = Some(home);
        }
        let is_moved = slot.loaded_at.is_some_and(|address| address != slot.start);
        if section.kind != Kind::Equates && (is_moved || home.is_none()) {
            text += &format!(".org ${:04X}\n{section}.reloc\n", slot.start);
        } else {
            text += &section.to_string();
        }
    }
    text
}

pub fn linker_config(sections: &[Section], layout: &Layout) -> String {
    let (mut segments, _) = segments(sections, layout);
    segments.sort_by_key(|segment| segment.start);
    let mut text = format!(
        "MEMORY {{\n    FILE: file = %O, start = ${:04X}, size = ${:04X};\n    \
         RAM: file = \"\", start = $0000, size = $10000;\n}}\n\
         SEGMENTS {{\n    LOAD_ADDRESS: load = FILE, type = ro;\n",
        layout.memory.load_address() - 2,
        layout.memory.loadable.len() + 2
    );
    for segment in segments {
        let (area, kind) = if segment.is_loaded {
            ("FILE", "rw")
        } else {
            ("RAM", "bss")
        };
        let (name, start) = (segment.name(), segment.start);
        text += &format!("    {name}: load = {area}, type = {kind}, start = ${start:04X};\n");
    }
    text + "}\n"
}

pub fn with_bytes(sections: &[Section], layout: &Layout, prg: &[u8]) -> String {
    const MOST_BYTES_SHOWN: usize = 4;
    let pieces = asm::assemble(sections)
        .map(|object| object.pieces)
        .unwrap_or_default();
    let mut text = String::new();
    for ((section, slot), piece) in sections.iter().zip(&layout.slots).zip(pieces) {
        let in_file = slot
            .loaded_at
            .and_then(|address| prg.get(2 + address - layout.memory.load_address()..));
        let mut start = 0;
        for ((line, _), size) in section.lines.iter().zip(piece.line_sizes) {
            let end = start + size;
            let bytes = in_file
                .and_then(|bytes| bytes.get(start..end))
                .unwrap_or_default();
            let bytes = bytes.iter().take(MOST_BYTES_SHOWN);
            let bytes: String = bytes.map(|byte| format!(" {byte:02X}")).collect();
            let address = if start < end {
                format!("{:04X}", slot.start + start)
            } else {
                String::new()
            };
            text += &format!("{address:4} {bytes:12}  {line}\n");
            start = end;
        }
    }
    text
}
