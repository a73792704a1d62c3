//! Assembled sections, before and after their addresses are known.

use std::collections::BTreeMap;

use super::expression::{Expression, Unknown};
use super::symbols::Symbols;
use super::{Owner, Problem, Section};
use crate::source::{Diagnostic, Span};

/// More errors than this only bury the first.
pub(super) const MOST_ERRORS: usize = 20;

/// What an expression's value is stored as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Field {
    Byte,
    ZeroPage,
    Branch,
    LowByte,
    HighByte,
    Word,
    BigEndianWord,
    DoubleWord,
    /// No bytes: the value must not be zero.
    Assertion,
}

/// A field whose value is filled in once addresses are known.
#[derive(Debug)]
pub(super) struct Fixup {
    pub offset: usize,
    pub field: Field,
    pub value: Expression,
    /// The index of its line in the section.
    pub line: usize,
}

/// What the assembler made of one section.
#[derive(Debug, Default)]
pub struct Piece {
    pub size: usize,
    /// The largest `.align` in the text, or 0.
    pub alignment: u16,
    pub line_sizes: Vec<usize>,
    /// For each branch within it, the offsets of the next instruction and of the target.
    pub branches: Vec<[usize; 2]>,
    /// The line of each `.align`, and how much more it would pad at worst.
    pub(super) slack: Vec<(usize, usize)>,
    pub(super) bytes: Vec<u8>,
    pub(super) fixups: Vec<Fixup>,
    /// The offsets at which the BASIC origin of the bytes changes.
    pub(super) origins: Vec<(usize, Option<Span>)>,
}

#[derive(Debug, Default)]
pub struct Object<'a> {
    pub(super) sections: Vec<&'a Section>,
    /// One for each section, in order.
    pub pieces: Vec<Piece>,
    pub(super) symbols: Symbols<'a>,
}

/// Sections at their final addresses.
#[derive(Debug, Default)]
pub struct Located {
    /// The contents of each section; empty if it is not loaded.
    pub bytes: Vec<Vec<u8>>,
    pub labels: BTreeMap<String, u16>,
    /// The addresses at which the BASIC origin changes.
    pub origins: BTreeMap<usize, Option<Span>>,
}

impl Field {
    pub fn size(self) -> usize {
        match self {
            Field::Assertion => 0,
            Field::Word | Field::BigEndianWord => 2,
            Field::DoubleWord => 4,
            _ => 1,
        }
    }

    /// The field's bytes as a little-endian number. `address` is the field's own.
    pub fn encode(self, value: i64, address: usize) -> Result<i64, Problem> {
        let distance = value.saturating_sub(address as i64 + 1);
        match self {
            Field::Byte if !(-256..=255).contains(&value) => {
                Err(format!("{value} does not fit in a byte"))
            }
            Field::ZeroPage if !(0..=255).contains(&value) => {
                Err(format!("the address ${value:04X} is not in zero page"))
            }
            Field::Word | Field::BigEndianWord if !(-0x10000..=0xFFFF).contains(&value) => {
                Err(format!("{value} does not fit in two bytes"))
            }
            Field::Branch if !(-128..=127).contains(&distance) => Err(format!(
                "this branch goes {distance} bytes, but a branch reaches only -128 to 127"
            )),
            Field::Assertion if value == 0 => Err("this assertion fails".into()),
            Field::Branch => Ok(distance),
            Field::HighByte => Ok(value >> 8),
            Field::BigEndianWord => Ok((value & 0xFF) << 8 | value >> 8 & 0xFF),
            _ => Ok(value),
        }
    }
}

impl Object<'_> {
    pub(super) fn find_branches(&mut self) {
        for (index, piece) in self.pieces.iter_mut().enumerate() {
            let branches = piece.fixups.iter().filter(|it| it.field == Field::Branch);
            let ends = branches.filter_map(|branch| {
                let target = branch.value.evaluate(&self.symbols, &[]).ok()?;
                let section = self.sections[index];
                debug_assert!(
                    section.owner != Owner::Runtime || target.section == Some(index),
                    "a branch leaves `{}`, whose neighbours may be anywhere",
                    section.name
                );
                let offset = usize::try_from(target.number).ok()?;
                (target.section == Some(index)).then_some([branch.offset + 1, offset])
            });
            piece.branches = ends.collect();
        }
    }

    /// Finishes the sections, given the address at which each one runs.
    pub fn locate(&self, addresses: &[u16]) -> Result<Located, Vec<Diagnostic>> {
        let mut located = Located::default();
        let mut errors = Vec::new();
        let placed = self.sections.iter().zip(&self.pieces).zip(addresses);
        for ((section, piece), &start) in placed {
            let start = usize::from(start);
            let mut bytes = piece.bytes.clone();
            for fixup in &piece.fixups {
                let size = fixup.field.size();
                match self.resolve(section, fixup, start, addresses) {
                    Ok(value) if size > 0 => {
                        bytes[fixup.offset..][..size].copy_from_slice(&value.to_le_bytes()[..size]);
                    }
                    Err(error) if errors.len() < MOST_ERRORS => errors.push(error),
                    _ => {}
                }
            }
            located.bytes.push(bytes);
            if !piece.origins.is_empty() {
                let origins = piece.origins.iter();
                let origins = origins.map(|&(offset, span)| (start + offset, span));
                located.origins.extend(origins);
                located.origins.entry(start + piece.size).or_default();
            }
        }
        for id in self.symbols.globals() {
            let value = Expression::of_symbol(id).number(&self.symbols, addresses);
            if let Ok(Ok(address)) = value.map(u16::try_from) {
                located.labels.insert(self.symbols.name(id).into(), address);
            }
        }
        errors.dedup();
        if errors.is_empty() {
            Ok(located)
        } else {
            Err(errors)
        }
    }

    fn resolve(
        &self,
        section: &Section,
        fixup: &Fixup,
        start: usize,
        addresses: &[u16],
    ) -> Result<i64, Diagnostic> {
        let error = |problem| error_at(section, fixup.line, problem);
        match fixup.value.number(&self.symbols, addresses) {
            Ok(value) => fixup
                .field
                .encode(value, start + fixup.offset)
                .map_err(error),
            Err(unknown @ Unknown::Undefined(id)) => {
                let known = self.symbols.globals().map(|id| self.symbols.name(id));
                Err(error(unknown.describe(&self.symbols)).suggest(self.symbols.name(id), known))
            }
            Err(unknown) => Err(error(unknown.describe(&self.symbols))),
        }
    }
}

pub(super) fn error_at(section: &Section, line: usize, problem: Problem) -> Diagnostic {
    match &section.lines[line] {
        (_, Some(span)) => Diagnostic::error(*span, format!("in this assembly, {problem}")),
        (line, None) => Diagnostic::error(None, format!("in `{}`, {problem}", section.name))
            .note(format!("the line is `{}`", line.to_string().trim())),
    }
}
