//! Turns the selected units into sections, and gives them their zero page.

use std::collections::BTreeSet;
use std::ops::Range;

use super::select::{Line, Resolved, Selection, Selector};
use super::{FIRST_ZERO_PAGE_CELL, Kept, Needs, PAGE, claims, saving};
use crate::abi::catalogue::{Catalogue, Contents, Unit, directive};
use crate::abi::{Symbol, symbol};
use crate::asm::{self, Kind, Owner, Placement, Section};
use crate::source::Diagnostic;

/// Memory that a unit keeps for itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Claim {
    pub name: &'static str,
    pub addresses: Range<usize>,
}

/// The runtime of one program.
#[derive(Clone, Debug)]
pub struct Runtime {
    /// The equates, then start-up, then the rest.
    pub sections: Vec<Section>,
    pub claims: Vec<Claim>,
    /// The cells left for the program, in rising order.
    pub free_zero_page: Vec<u8>,
    pub named_addresses: BTreeSet<u16>,
    pub kept: Vec<Kept>,
    /// Whether start-up may run a second time.
    pub restarts: bool,
    /// Whether written data gets its first values back before that.
    pub restores_data: bool,
    /// For each handler, the routines that save and restore the working state that it shares.
    pub savers: Vec<Option<[String; 2]>>,
    /// What is wrong with the claims of the program's statements.
    pub conflicts: Vec<Diagnostic>,
}

impl Runtime {
    pub fn has_claim(&self, name: &str) -> bool {
        self.claims.iter().any(|claim| claim.name == name)
    }

    pub fn calls_kernal(&self) -> bool {
        self.has_claim("kernal_workspace")
    }
}

struct Linker<'l> {
    selector: Selector<'l>,
    selection: &'l Selection,
    equates: Section,
    sections: Vec<Section>,
    claims: Vec<Claim>,
    /// The section that the last routine runs off the end of.
    open_code: Option<usize>,
}

pub fn link(catalogue: &Catalogue, needs: &Needs) -> Result<Runtime, Diagnostic> {
    let fault = |fault| Diagnostic::error(None, format!("the runtime cannot be linked: {fault}"));
    let mut selector = Selector::new(catalogue, needs);
    let selection = selector.select().map_err(fault)?;
    let mut linker = Linker {
        selector,
        selection: &selection,
        equates: Section::new("runtime equates", Kind::Equates, Owner::Runtime),
        sections: Vec::new(),
        claims: Vec::new(),
        open_code: None,
    };
    for (&id, resolved) in &selection {
        linker.add(&catalogue.units[id], resolved).map_err(fault)?;
    }
    let savers = saving::write(&linker.selector, &selection, &mut linker.sections);
    let conflicts = claims::conflicts(catalogue, needs, &selection, &linker.claims);
    let free_zero_page = linker.allocate_zero_page().map_err(fault)?;
    let is_linked = |name: Symbol| {
        let unit = catalogue.find(name.name());
        unit.is_some_and(|id| selection.contains_key(&id))
    };
    let mut sections = linker.sections;
    sections.sort_by_key(|section| section.name != "startup");
    sections.insert(0, linker.equates);
    Ok(Runtime {
        sections,
        claims: linker.claims,
        free_zero_page,
        savers: savers.map_err(fault)?,
        conflicts,
        named_addresses: needs.named_addresses.clone(),
        kept: needs.kept.clone(),
        restarts: is_linked(symbol::STARTS_AGAIN),
        restores_data: is_linked(symbol::RESTART_PROGRAM),
    })
}

impl Linker<'_> {
    fn number(&self, formula: &str) -> Result<u16, String> {
        let number = u16::try_from(self.selector.evaluate(formula)?);
        number.map_err(|_| format!("`{formula}` is out of range"))
    }

    fn add(&mut self, unit: &Unit, resolved: &Resolved) -> Result<(), String> {
        let name = unit.name;
        match unit.contents {
            Contents::Code if unit.declared("inline").next().is_some() => {}
            Contents::Code => {
                let text = self.labelled_text(unit, resolved);
                let index = self.open_code.take().unwrap_or_else(|| {
                    self.sections.push(section_for(unit, Kind::Code));
                    self.sections.len() - 1
                });
                self.sections[index].line(text);
                self.open_code = resolved.falls_through.then_some(index);
            }
            Contents::Data(_) => {
                let mut section = section_for(unit, Kind::Data);
                section.is_written = unit.guard.is_some();
                section.line(self.labelled_text(unit, resolved));
                self.sections.push(section);
            }
            Contents::Variable(size) => {
                let mut section = section_for(unit, Kind::Zeroed);
                section.line(format!("{name}: .res {}", self.number(size)?));
                self.sections.push(section);
            }
            Contents::Buffer(size) => self.add_buffer(unit, size)?,
            Contents::Equate => {
                let text = self.text(unit, &resolved.lines);
                self.equates.line(text);
            }
            Contents::Claim { address, size } => {
                let start = usize::from(self.number(address)?);
                let addresses = start..start + usize::from(self.number(size)?);
                self.equates.line(format!("{name} = ${start:04X}"));
                self.claims.push(Claim { name, addresses });
            }
            Contents::Setting(_) => {
                let value = self.selector.evaluate(name)?;
                self.equates.line(format!("{name} = {value}"));
            }
            Contents::ZeroPage(_) | Contents::Flag => {}
        }
        Ok(())
    }

    fn add_buffer(&mut self, unit: &Unit, size: &str) -> Result<(), String> {
        let mut section = section_for(unit, Kind::Uninitialised);
        let (least, most) = size.split_once("..").unwrap_or((size, size));
        let (least, most) = (self.number(least)?, self.number(most)?);
        section.line(format!("{}: .res {least}", unit.name));
        if least < most {
            let alignment = if unit.is_page_aligned { PAGE } else { 1 };
            section.placement = Placement::Growing { most, alignment };
        } else {
            section.line(format!("{}_end:", unit.name));
        }
        self.sections.push(section);
        Ok(())
    }

    fn labelled_text(&self, unit: &Unit, resolved: &Resolved) -> String {
        let text = self.text(unit, &resolved.lines);
        match defines(&resolved.lines, unit.name) {
            true => text,
            false => format!("{}:\n{text}", unit.name),
        }
    }

    fn text(&self, unit: &Unit, lines: &[Line]) -> String {
        let mut text = String::new();
        let is_split = !keeps_cheap_labels(unit);
        for line in lines {
            match *line {
                Line::Text(line) if is_split => text += &(qualify(line, unit.name) + "\n"),
                Line::Text(line) => text.extend([line, "\n"]),
                Line::Label(name) if defines(lines, name) => {}
                Line::Label(name) => text.extend([name, ":\n"]),
                Line::Hooks(point) => text += &self.hooks(point),
            }
        }
        text
    }

    fn hooks(&self, point: &str) -> String {
        let mut hooks = Vec::new();
        for (&id, resolved) in self.selection {
            let own = resolved.hooks.iter().filter(|hook| hook.point == point);
            hooks.extend(own.map(|hook| (&self.selector.catalogue.units[id], hook)));
        }
        hooks.sort_by_key(|(_, hook)| hook.order);
        let texts = hooks
            .iter()
            .map(|(unit, hook)| self.text(unit, &hook.lines));
        texts.collect()
    }

    /// Places the zero-page units, and gives the cells that are left.
    fn allocate_zero_page(&mut self) -> Result<Vec<u8>, String> {
        let needs = self.selector.needs;
        let mut named = needs.named_cells();
        named.extend(needs.player_cells.iter().map(|&cell| usize::from(cell)));
        let is_claimed = |cell: &usize| {
            self.claims
                .iter()
                .any(|claim| claim.addresses.contains(cell))
        };
        let mut free: Vec<usize> = (FIRST_ZERO_PAGE_CELL..usize::from(PAGE))
            .filter(|cell| !named.contains(cell) && !is_claimed(cell))
            .collect();
        let mut wanted = Vec::new();
        for &id in self.selection.keys() {
            let unit = &self.selector.catalogue.units[id];
            if let Contents::ZeroPage(size) = unit.contents {
                wanted.push((unit.name, usize::from(self.number(size)?).max(1)));
            }
        }
        wanted.sort_by_key(|&(_, size)| std::cmp::Reverse(size));
        let mut equates = String::new();
        for (name, size) in wanted {
            let run = free
                .windows(size)
                .position(|run| run[0] + size - 1 == run[size - 1]);
            let run = run.ok_or("the program's own addresses leave too little of zero page")?;
            equates += &format!("{name} = ${:02X}\n", free[run]);
            free.drain(run..run + size);
        }
        let later = std::mem::take(&mut self.equates.lines);
        self.equates.line(equates);
        self.equates.lines.extend(later);
        Ok(free
            .into_iter()
            .filter_map(|cell| u8::try_from(cell).ok())
            .collect())
    }
}

fn section_for(unit: &Unit, kind: Kind) -> Section {
    let is_strings = !kind.is_loaded() && unit.name.starts_with("string");
    let owner = if is_strings {
        Owner::Strings
    } else {
        Owner::Runtime
    };
    let mut section = Section::new(unit.name, kind, owner);
    if unit.is_page_aligned {
        section.placement = Placement::Aligned(PAGE);
    }
    section
}

fn defines(lines: &[Line], name: &str) -> bool {
    let is_it =
        |line: &Line| matches!(line, Line::Text(text) if asm::defined_name(text) == Some(name));
    lines.iter().any(is_it)
}

/// An assembler ends the reach of cheap labels at every ordinary one, so they can stay as they are
/// only in a unit that has none and stays in one piece.
fn keeps_cheap_labels(unit: &Unit) -> bool {
    unit.text.lines().all(|line| {
        let is_break = matches!(
            directive(line),
            Some(("entry" | "hook" | "hooks" | "working", _))
        );
        !is_break && asm::defined_name(line).is_none_or(|name| name.starts_with('@'))
    })
}

/// Writes `@loop` as `unit__loop`.
pub fn qualify(line: &str, unit: &str) -> String {
    asm::rename(line, |name| {
        Some(format!("{unit}__{}", name.strip_prefix('@')?))
    })
}
