//! The sections of arrays and constant data, and the labels by which inline assembly knows them.

use cranelift_entity::SecondaryMap;

use super::Emitter;
use crate::asm::{Constant, Kind, Line, Owner, Placement, Section};
use crate::ir::{Address, Datum, Object, Symbol};

impl Emitter<'_> {
    pub fn write_objects(&mut self) {
        let mut exports = Section::new("exports", Kind::Equates, Owner::Variables);
        let mut labels: SecondaryMap<Object, Vec<&str>> = SecondaryMap::new();
        for (label, symbol) in &self.program.exports {
            let equate = |value| Line::Equate(label.clone(), value);
            match *symbol {
                Symbol::Object(object) => {
                    self.names.object(object);
                    labels[object].push(label);
                }
                Symbol::Function(id) => {
                    exports.push(equate(Constant::label(&self.names.functions[id])))
                }
                _ => exports.push(equate(self.names.address(Address::of(*symbol)))),
            }
        }
        self.sections
            .extend((!exports.lines.is_empty()).then_some(exports));
        // An object's contents may name further objects.
        let mut written = 0;
        while let Some(&object) = self.names.used_objects.get(written) {
            let section = self.object_section(object, &labels[object]);
            self.sections.push(section);
            written += 1;
        }
    }

    fn object_section(&mut self, object: Object, labels: &[&str]) -> Section {
        let data = &self.program.objects[object];
        let is_blank = data.contents.iter().all(|&datum| datum == Datum::Byte(0));
        let is_variable = data.contents.is_empty()
            || !data.pinned && !self.lowered.facts.effects.is_read_only(object);
        let owner = match (data.is_asset, is_variable) {
            (true, _) => Owner::Asset,
            (_, true) => Owner::Variables,
            _ => Owner::Constants,
        };
        let mut section = Section::new(
            &data.name,
            if is_blank { Kind::Zeroed } else { Kind::Data },
            owner,
        );
        section.is_written = !is_blank && (is_variable || data.pinned && data.may_change);
        // Many programs take `DIM a(n)` to have an element n, so there is one.
        let size = data.size()
            + if is_variable && data.count > 1 {
                data.stride.into()
            } else {
                0
            };
        section.placement = match data.alignment {
            2.. => Placement::Aligned(data.alignment),
            _ if is_blank && size <= 256 || self.is_hot_table[object] && size <= 128 => {
                Placement::InOnePage
            }
            _ => Placement::Anywhere,
        };
        labels.iter().for_each(|label| section.label(*label));
        section.label(self.names.object(object));
        let listed = if is_blank { &[] } else { &data.contents[..] };
        section.bytes(listed.iter().map(|&datum| self.names.datum(datum)));
        if size as usize > listed.len() {
            section.push(Line::Reserve(size as usize - listed.len()));
        }
        section
    }
}
