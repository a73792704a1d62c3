//! Turns the compiled program into sections of the assembler's instructions and data.

pub mod block_order;
pub mod common_tails;
mod data;
mod function;
mod names;
mod outline;
mod relax;
mod stops;
mod wrapper;

use std::fmt;

use cranelift_entity::SecondaryMap;
use names::Names;
use relax::Draft;
use rustc_hash::FxHashSet;
pub use stops::{Landmarks, Reach};

use super::cells::allocate::{Shape, Slot, share_out_zero_page};
use super::{Compiled, Lowered};
use crate::asm::Mnemonic::{Lda, Rts, Sta};
use crate::asm::{self, Constant, Instruction, Kind, Line, Owner, Section};
use crate::ir::{AssemblyId, Datum, Entry, Object, Program};
use crate::opt::Optimisation;
use crate::source::{FileId, Observer, SourceMap, Span};

struct Emitter<'a> {
    lowered: &'a Lowered,
    program: &'a Program,
    sources: &'a SourceMap,
    /// For each handler, the runtime's routines that save and restore its working state.
    savers: &'a [Option<[String; 2]>],
    names: Names<'a>,
    slot_names: SecondaryMap<Slot, String>,
    zero_page: SecondaryMap<Slot, Option<u8>>,
    /// Takes a copy of a pointer that zero page has no room for.
    spare_pointer: String,
    placed_assembly: SecondaryMap<AssemblyId, bool>,
    /// Hot code indexes it, which is slower across a page.
    is_hot_table: SecondaryMap<Object, bool>,
    /// The BASIC line that was last shown as a comment.
    shown: Option<(FileId, usize)>,
    /// All but code.
    sections: Vec<Section>,
    landmarks: Landmarks,
}

/// Code is measured below the runtime's equates, which tell what is in zero page.
pub fn emit(
    lowered: &Lowered,
    runtime: &[Section],
    free_zero_page: &[u8],
    savers: &[Option<[String; 2]>],
    sources: &SourceMap,
    observer: &mut Observer,
) -> (Vec<Section>, Landmarks) {
    let program = &lowered.program;
    let (zero_page, spare) = share_out_zero_page(&lowered.allocator.slots, free_zero_page);
    let mut emitter = Emitter {
        lowered,
        program,
        sources,
        savers,
        names: Names::new(program),
        slot_names: SecondaryMap::new(),
        zero_page,
        spare_pointer: String::new(),
        placed_assembly: SecondaryMap::new(),
        is_hot_table: SecondaryMap::new(),
        shown: None,
        sections: Vec::new(),
        landmarks: Landmarks::default(),
    };
    emitter.name_functions();
    emitter.write_slots(spare);
    let mut drafts = Vec::new();
    for function in (lowered.functions.iter()).filter(|it| !program.is_observer(it.id)) {
        let opening = (function.id == program.main).then(|| emitter.set_pointers());
        drafts.push(function::write(
            &mut emitter,
            function,
            opening.unwrap_or_default(),
        ));
        drafts.extend(emitter.wrapper(function).map(Draft::from));
    }
    drafts.extend(emitter.unreached_assembly().map(Draft::from));
    emitter.locate_variables();
    emitter.write_objects();
    let Emitter {
        mut sections,
        mut names,
        landmarks,
        ..
    } = emitter;

    let code: Vec<Section> = drafts.iter().map(Draft::section).collect();
    observer.after("emit", &listing(sections.iter().chain(&code)));
    let is_equates = |section: &&Section| section.kind == Kind::Equates;
    let equates = runtime.iter().chain(&sections).filter(is_equates);
    let sizes = asm::measure(equates.clone().chain(&code));
    let mut sizes = sizes.into_iter().skip(equates.count());
    for draft in &mut drafts {
        draft.take_sizes(sizes.next().unwrap_or_default());
    }
    let mut shared = None;
    if lowered.goal != Optimisation::Off {
        shared = outline::run(&mut drafts, lowered.goal, &mut names);
        let code = fmt::from_fn(|out| {
            drafts
                .iter()
                .try_for_each(|it| write!(out, "{}", it.section()))
        });
        observer.after("outline", &format_args!("{code}{}", listing(shared.iter())));
    }
    for draft in drafts {
        sections.extend(draft.relax(lowered.goal, &mut names));
    }
    sections.extend(shared);
    // Inline assembly may branch into the next function, so the layout must have no cause to part them.
    if !program.assembly.is_empty() {
        sections.iter_mut().for_each(|it| it.branches.clear());
    }
    observer.after("relax", &listing(sections.iter()));
    (sections, landmarks)
}

fn listing<'a>(sections: impl Iterator<Item = &'a Section> + Clone) -> impl fmt::Display {
    fmt::from_fn(move |out| {
        sections
            .clone()
            .try_for_each(|section| write!(out, "{section}"))
    })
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
        let equate =
            |name: &str, address: u8| Line::Equate(name.into(), usize::from(address).into());
        let homes = (self.lowered.allocator.slots.values()).filter_map(|it| match it.shape {
            Shape::Home(variable) => Some(variable),
            _ => None,
        });
        let homes: FxHashSet<_> = homes.collect();
        for (slot, data) in &self.lowered.allocator.slots {
            let mut name_of = |it| self.names.fresh("var_", &self.program.variables[it].name);
            let (name, size) = match data.shape {
                Shape::Home(variable) => (name_of(variable), 1),
                Shape::Byte if let Some(it) = data.variable.filter(|it| !homes.contains(it)) => {
                    (name_of(it), 1)
                }
                Shape::Byte => (self.names.fresh("temp", ""), 1),
                Shape::Pointer(_) => (self.names.fresh("pointer", ""), 2),
            };
            match self.zero_page[slot] {
                Some(address) => equates.push(equate(&name, address)),
                None => {
                    others.label(&name);
                    others.push(Line::Reserve(size));
                }
            }
            self.slot_names[slot] = name;
        }
        if let Some(address) = spare {
            self.spare_pointer = self.names.fresh("spare_pointer", "");
            equates.push(equate(&self.spare_pointer, address));
        }
        self.sections.extend(
            [equates, others]
                .into_iter()
                .filter(|section| !section.lines.is_empty()),
        );
    }

    fn slot(&self, slot: Slot) -> Constant {
        Constant::label(&self.slot_names[slot])
    }

    /// Sets the low bytes of pointers that never change them.
    fn set_pointers(&mut self) -> Vec<Instruction> {
        let mut code = Vec::new();
        for (slot, data) in &self.lowered.allocator.slots {
            if let Shape::Pointer(Some(low)) = data.shape
                && low != Datum::Byte(0)
            {
                code.push(Lda.immediate(self.names.datum(low)));
                code.push(Sta.at(self.slot(slot)));
            }
        }
        code
    }

    /// The BASIC line that code comes from, if it is a new one.
    fn comment(&mut self, origin: Option<Span>) -> Option<Line> {
        let line = (origin?.file, self.sources.line_number(origin?));
        (self.shown.replace(line) != Some(line)).then_some(())?;
        let source = self.sources.line_text(origin?).trim();
        Some(Line::Comment(format!("{}: {source:.120}", line.1)))
    }

    /// Other assembly may call into it, or read its data.
    fn unreached_assembly(&mut self) -> Option<Section> {
        let mut section = Section::new("inline assembly", Kind::Code, Owner::Program);
        for (id, assembly) in &self.program.assembly {
            if !self.placed_assembly[id] {
                for (text, span) in &assembly.lines {
                    section.origin = Some(*span);
                    self.comment(section.origin)
                        .into_iter()
                        .for_each(|it| section.push(it));
                    section.push(Line::Text(text.clone()));
                }
            }
        }
        section.origin?;
        section.push(Rts.implied());
        Some(section)
    }
}
