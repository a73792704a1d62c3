//! Writes the compiled program as sections of assembly text.

pub mod block_order;
mod function;
mod names;

use std::collections::BTreeSet;

use cranelift_entity::SecondaryMap;

use super::{Compiled, Lowered};
use crate::abi;
use crate::asm::{Kind, Owner, Placement, Section};
use crate::ir::{AssemblyId, Datum, Entry, Object, Program, Symbol};
use crate::mos6502::cells::allocate::{Shape, Slot, called, share_out_zero_page};
use crate::mos6502::select::instruction::{Addressing, Instruction, Operation};
use crate::source::{FileId, SourceMap, Span};
use function::FunctionWriter;
use names::Names;

/// From this many scratch bytes on, a loop saves them in less code.
const MOST_SAVED_SINGLY: usize = 5;

pub struct Emitter<'a> {
    lowered: &'a Lowered,
    program: &'a Program,
    sources: &'a SourceMap,
    names: Names<'a>,
    slot_names: SecondaryMap<Slot, String>,
    zero_page: SecondaryMap<Slot, Option<u8>>,
    /// Takes a copy of a pointer that zero page has no room for.
    spare_pointer: String,
    placed_assembly: SecondaryMap<AssemblyId, bool>,
    /// The BASIC line that was last shown as a comment.
    shown: Option<(FileId, usize)>,
    sections: Vec<Section>,
}

pub fn emit(lowered: &Lowered, free_zero_page: &[u8], sources: &SourceMap) -> Vec<Section> {
    let program = &lowered.program;
    let (zero_page, spare) = share_out_zero_page(&lowered.allocator.slots, free_zero_page);
    let mut emitter = Emitter {
        lowered,
        program,
        sources,
        names: Names::new(program),
        slot_names: SecondaryMap::new(),
        zero_page,
        spare_pointer: String::new(),
        placed_assembly: SecondaryMap::new(),
        shown: None,
        sections: Vec::new(),
    };
    emitter.name_functions();
    emitter.write_slots(spare);
    for function in &lowered.functions {
        let opening = if function.id == program.main {
            emitter.set_pointers()
        } else {
            Vec::new()
        };
        FunctionWriter::new(&mut emitter, function).write(opening);
        emitter.write_wrapper(function);
    }
    emitter.write_unreached_assembly();
    emitter.write_objects();
    emitter.sections
}

impl Emitter<'_> {
    fn name_functions(&mut self) {
        for Compiled { id, steps, .. } in &self.lowered.functions {
            let graph = &steps.graph;
            self.names.functions[*id] = if *id == self.program.main {
                "main".to_owned()
            } else {
                self.names.fresh("sub_", &graph.name)
            };
            if graph.entry == Entry::Interrupt {
                self.names.wrappers[*id] = Some(self.names.fresh("interrupt_", &graph.name));
            }
        }
    }

    fn write_slots(&mut self, spare: Option<u8>) {
        let mut equates = Section::new("zero page", Kind::Equates, Owner::Variables);
        let mut others = Section::new("variables", Kind::Zeroed, Owner::Variables);
        for (slot, data) in &self.lowered.allocator.slots {
            let (name, size) = match data.shape {
                Shape::Home(variable) => (
                    self.names
                        .fresh("var_", &self.program.variables[variable].name),
                    1,
                ),
                Shape::Byte => (self.names.fresh("temp", ""), 1),
                Shape::Pointer(_) => (self.names.fresh("pointer", ""), 2),
            };
            match self.zero_page[slot] {
                Some(address) => equates.line(format!("{name} = ${address:02X}")),
                None => others.line(format!("{name}: .res {size}")),
            }
            self.slot_names[slot] = name;
        }
        if let Some(address) = spare {
            self.spare_pointer = self.names.fresh("spare_pointer", "");
            equates.line(format!("{} = ${address:02X}", self.spare_pointer));
        }
        self.sections.extend(
            [equates, others]
                .into_iter()
                .filter(|section| !section.text.is_empty()),
        );
    }

    /// Sets the low bytes of pointers that never change them.
    fn set_pointers(&mut self) -> Vec<String> {
        let slots = self.lowered.allocator.slots.iter();
        let fixed = slots.filter_map(|(slot, data)| match data.shape {
            Shape::Pointer(Some(low)) if low != Datum::Byte(0) => Some((slot, low)),
            _ => None,
        });
        fixed
            .map(|(slot, low)| {
                format!(
                    "    lda #{}\n    sta {}",
                    self.names.datum(low),
                    self.slot_names[slot]
                )
            })
            .collect()
    }

    /// Adds text to a section, under its BASIC line if that is a new one.
    fn write_line(&mut self, section: &mut Section, origin: Option<Span>, text: &str) {
        section.set_origin(origin);
        if let Some(span) = origin {
            let line = (span.file, self.sources.line_number(span));
            if self.shown.replace(line) != Some(line) {
                let source = self.sources.line_text(span).trim().chars().take(120);
                let printable: String = source
                    .map(|letter| if letter.is_control() { ' ' } else { letter })
                    .collect();
                section.line(format!("; {}: {printable}", line.1));
            }
        }
        section.line(text);
    }

    /// Whether a call before a return can be a jump.
    fn may_jump_instead(&self, function: &Compiled, call: &Instruction) -> bool {
        let effects = &self.lowered.facts.effects;
        matches!(call.operation, Operation::Jsr { .. })
            && !effects.of[function.id].needs_frame()
            && called(call).is_none_or(|callee| !effects.of[callee].needs_frame())
    }

    /// An interrupt saves what its handler shares with the code that it interrupts.
    fn write_wrapper(&mut self, handler: &Compiled) {
        let Some(label) = self.names.wrappers[handler.id].clone() else {
            return;
        };
        let reached = self.program.reachable_from([handler.id]);
        let functions = || {
            self.lowered
                .functions
                .iter()
                .filter(|function| reached.contains(function.id.as_u32() as usize))
        };
        let (mut scratch, mut saved) = (0_u32, BTreeSet::new());
        for instruction in functions().flat_map(Compiled::instructions) {
            if let Addressing::Absolute(address) = instruction.mode
                && let Symbol::Name(name) = address.symbol
            {
                let name = &self.program.names[name];
                scratch |= abi::scratch_reached(name);
                scratch |= name
                    .strip_prefix('r')
                    .and_then(|number| 1_u32.checked_shl(number.parse().ok()?))
                    .unwrap_or(0);
                if self.lowered.facts.flags.contains(&"fast_multiplication")
                    && matches!(instruction.operation, Operation::Jsr { .. })
                {
                    saved.extend((0..4).map(|pointer| format!("product_pointers+{}", 2 * pointer)));
                }
            }
        }
        let allocator = &self.lowered.allocator;
        for &slot in functions()
            .flat_map(|function| &allocator.overwritten[function.id])
            .filter(|&&slot| allocator.slots[slot].is_shared)
        {
            saved.insert(self.slot_names[slot].clone());
            saved.extend(
                matches!(allocator.slots[slot].shape, Shape::Pointer(_))
                    .then(|| format!("{}+1", self.slot_names[slot])),
            );
        }
        if !self.spare_pointer.is_empty() {
            saved.extend([
                self.spare_pointer.clone(),
                format!("{}+1", self.spare_pointer),
            ]);
        }
        let in_loop = if scratch.count_ones() as usize > MOST_SAVED_SINGLY {
            32 - scratch.leading_zeros()
        } else {
            0
        };
        saved.extend(
            (in_loop..32)
                .filter(|number| scratch >> number & 1 == 1)
                .map(|number| format!("r{number}")),
        );

        let mut section = Section::new(&handler.steps.graph.name, Kind::Code, Owner::Program);
        section.line(format!("{label}:"));
        saved
            .iter()
            .for_each(|name| section.line(format!("    lda {name}\n    pha")));
        let call = format!("    jsr {}", self.names.functions[handler.id]);
        if in_loop > 0 {
            section.line(format!(
                "    ldx #{}\n@save:\n    lda r0,x\n    pha\n    dex\n    bpl @save\n{call}",
                in_loop - 1
            ));
            section.line(format!("    ldx #0\n@restore:\n    pla\n    sta r0,x\n    inx\n    cpx #{in_loop}\n    bne @restore"));
        } else {
            section.line(call);
        }
        saved
            .iter()
            .rev()
            .for_each(|name| section.line(format!("    pla\n    sta {name}")));
        section.line("    rts");
        self.sections.push(section);
    }

    /// Other assembly may call into it, or read its data.
    fn write_unreached_assembly(&mut self) {
        let mut section = Section::new("inline assembly", Kind::Code, Owner::Program);
        for (id, assembly) in &self.program.assembly {
            if !self.placed_assembly[id] {
                assembly
                    .lines
                    .iter()
                    .for_each(|(text, span)| self.write_line(&mut section, Some(*span), text));
            }
        }
        if !section.text.is_empty() {
            section.line("    rts");
            self.sections.push(section);
        }
    }

    fn write_objects(&mut self) {
        let mut exports = Section::new("exports", Kind::Equates, Owner::Variables);
        let mut labels: SecondaryMap<Object, Vec<&str>> = SecondaryMap::new();
        for (label, symbol) in &self.program.exports {
            match *symbol {
                Symbol::Object(object) => {
                    self.names.object(object);
                    labels[object].push(label);
                }
                Symbol::Function(id) => {
                    exports.line(format!("{label} = {}", self.names.functions[id]))
                }
                Symbol::Name(name) => {
                    exports.line(format!("{label} = {}", self.program.names[name]))
                }
                Symbol::Absolute => exports.line(format!("{label} = 0")),
            }
        }
        self.sections
            .extend((!exports.text.is_empty()).then_some(exports));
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
        // Many programs take `DIM a(n)` to have an element n, so there is one.
        let size = data.size()
            + if is_variable && data.count > 1 {
                data.stride.into()
            } else {
                0
            };
        section.placement = match data.alignment {
            2.. => Placement::Aligned(data.alignment),
            _ if is_blank && size <= 256 => Placement::InOnePage,
            _ => Placement::Anywhere,
        };
        labels
            .iter()
            .for_each(|label| section.line(format!("{label}:")));
        section.line(format!("{}:", self.names.object(object)));
        let listed = if is_blank { &[] } else { &data.contents[..] };
        for row in listed.chunks(16) {
            let row: Vec<String> = row.iter().map(|&datum| self.names.datum(datum)).collect();
            section.line(format!("    .byte {}", row.join(",")));
        }
        if size as usize > listed.len() {
            section.line(format!("    .res {}", size as usize - listed.len()));
        }
        section
    }
}
