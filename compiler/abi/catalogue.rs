//! An index of the runtime's units. Their text is read only when they are linked.
//!
//! `build.rs` compiles this file too, to generate the constants.

use rustc_hash::{FxHashMap, FxHashSet};

use super::signature::Signature;
use crate::asm;

const SCRATCH_BYTES: u32 = 24;

/// An expression of numbers and settings.
type Formula = &'static str;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contents {
    Code,
    /// With its size, if it is written to.
    Data(Formula),
    Variable(Formula),
    ZeroPage(Formula),
    Buffer(Formula),
    /// One name of an `equates` block, whose whole text is the unit's.
    Equate,
    Claim {
        address: Formula,
        size: Formula,
    },
    Setting(Formula),
    Flag,
}

/// What becomes of some state when a handler and the code that it interrupts both use it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Guard {
    /// It means nothing between statements, and is saved around the handler.
    Working,
    /// The program changes it with interrupts held.
    #[default]
    Lasting,
    /// Statements set it for those that follow. A handler that sets it for itself puts it back.
    Style,
    /// As `Style`, but each use moves it on.
    Cursor,
    /// Its routines see to it themselves.
    Unguarded,
    /// Only start-up writes it.
    Table,
}

impl Guard {
    fn named(word: &str) -> Option<Self> {
        Some(match word {
            "working" => Self::Working,
            "lasting" => Self::Lasting,
            "style" => Self::Style,
            "cursor" => Self::Cursor,
            "unguarded" => Self::Unguarded,
            "table" => Self::Table,
            _ => return None,
        })
    }
}

#[derive(Clone, Debug)]
pub struct Unit {
    pub name: &'static str,
    pub file: &'static str,
    pub contents: Contents,
    pub is_page_aligned: bool,
    pub guard: Option<Guard>,
    /// The lines below the unit's first.
    pub text: &'static str,
}

#[derive(Default)]
pub struct Catalogue {
    pub units: Vec<Unit>,
    pub routines: FxHashMap<&'static str, Signature>,
    /// The unit that has each `hooks` line.
    pub points: FxHashMap<&'static str, usize>,
    /// Mistakes in the sources, which fail the build.
    pub faults: Vec<String>,
    /// The unit that defines each name.
    pub owners: FxHashMap<&'static str, usize>,
}

/// The keyword and the rest of a `;;;` line, without any comment.
pub fn directive(line: &str) -> Option<(&str, &str)> {
    let line = line.trim_ascii_start().strip_prefix(";;;")?;
    let line = line.split(';').next().unwrap_or_default().trim_ascii();
    let (keyword, rest) = line.split_once([' ', '\t']).unwrap_or((line, ""));
    Some((keyword, rest.trim_ascii_start()))
}

pub fn scratch_number(name: &str) -> Option<u32> {
    let number = name.strip_prefix('r')?.parse().ok();
    number.filter(|number| *number < SCRATCH_BYTES)
}

impl Unit {
    /// The unit that this line starts, if it does.
    fn starting_at(line: &'static str, file: &'static str) -> Option<Unit> {
        let (keyword, rest) = directive(line)?;
        let mut words = rest.split_ascii_whitespace();
        let mut word = || words.next().unwrap_or_default();
        let name = word();
        let contents = match keyword {
            "routine" => Contents::Code,
            "data" => Contents::Data(word()),
            "variable" => Contents::Variable(word()),
            "zeropage" => Contents::ZeroPage(word()),
            "buffer" => Contents::Buffer(word()),
            "equates" => Contents::Equate,
            "setting" => Contents::Setting(word()),
            "flag" => Contents::Flag,
            "claim" => Contents::Claim {
                address: word(),
                size: word(),
            },
            _ => return None,
        };
        Some(Unit {
            name,
            file,
            contents,
            is_page_aligned: rest.split(' ').any(|word| word == "page"),
            guard: words.find_map(Guard::named),
            text: "",
        })
    }

    /// False for the other lines of an `equates` block.
    fn owns(&self, line: &str) -> bool {
        self.contents != Contents::Equate || asm::defined_name(line) == Some(self.name)
    }

    /// The size of a unit that holds state.
    pub fn size(&self) -> Option<Formula> {
        use Contents::{Buffer, Data, Variable, ZeroPage};
        match self.contents {
            Data(size) | Variable(size) | ZeroPage(size) | Buffer(size) => Some(size),
            _ => None,
        }
    }

    /// The rest of each of its own `;;;` lines that has this keyword.
    pub fn declared(&self, keyword: &str) -> impl Iterator<Item = &'static str> {
        let directives = self.own_lines().filter_map(directive);
        directives.filter_map(move |(found, rest)| (found == keyword).then_some(rest))
    }

    /// The lines above the unit's first hook.
    pub fn own_lines(&self) -> impl Iterator<Item = &'static str> {
        let lines = self.text.lines();
        lines.take_while(|line| !matches!(directive(line), Some(("hook", _))))
    }
}

impl Catalogue {
    /// Takes the name and text of each file.
    pub fn new(sources: &[(&'static str, &'static str)]) -> Self {
        let mut catalogue = Catalogue::default();
        for &(file, text) in sources {
            let mut open: Option<(Unit, usize)> = None;
            let mut offset = 0;
            for line in text.split_inclusive('\n') {
                if let Some(next) = Unit::starting_at(line, file)
                    && let Some((unit, start)) = open.replace((next, offset + line.len()))
                {
                    catalogue.add(unit, &text[start..offset]);
                }
                offset += line.len();
            }
            if let Some((unit, start)) = open {
                catalogue.add(unit, &text[start..]);
            }
        }
        catalogue
    }

    /// The unit that defines a name.
    pub fn find(&self, name: &str) -> Option<usize> {
        let buffer = || {
            let id = *self.owners.get(name.strip_suffix("_end")?)?;
            matches!(self.units[id].contents, Contents::Buffer(_)).then_some(id)
        };
        self.owners.get(name).copied().or_else(buffer)
    }

    fn add(&mut self, unit: Unit, text: &'static str) {
        let unit = Unit { text, ..unit };
        if unit.contents == Contents::Equate {
            let mut seen = FxHashSet::default();
            for name in text.lines().filter_map(asm::defined_name) {
                if seen.insert(name) {
                    self.units.push(Unit { name, ..unit });
                    self.define(name);
                }
            }
            return;
        }
        let mut routine = (unit.contents == Contents::Code).then(|| Signature::new(unit.name));
        self.units.push(unit.clone());
        self.define(unit.name);
        let is_state = matches!(
            unit.contents,
            Contents::Variable(_) | Contents::ZeroPage(_) | Contents::Buffer(_)
        );
        if is_state && unit.guard.is_none() {
            let fault = format!("`{}` does not say what a handler does to it", unit.name);
            self.faults.push(fault);
        }
        for line in text.lines() {
            match (directive(line), &mut routine) {
                (Some(("entry", name)), _) => {
                    self.define(name);
                    let finished = routine.replace(Signature::new(name));
                    self.routines.extend(finished.map(|done| (done.name, done)));
                }
                (Some((keyword, rest)), Some(open)) if Signature::KEYWORDS.contains(&keyword) => {
                    open.describe(keyword, rest);
                }
                (Some(("hooks", point)), _) => {
                    self.points.insert(point, self.units.len() - 1);
                }
                _ => asm::defined_name(line)
                    .into_iter()
                    .for_each(|name| self.define(name)),
            }
        }
        self.routines.extend(routine.map(|done| (done.name, done)));
    }

    /// Gives a name to the last unit.
    fn define(&mut self, name: &'static str) {
        if name.starts_with('@') {
            return;
        }
        let id = self.units.len() - 1;
        let owner = *self.owners.entry(name).or_insert(id);
        if owner != id {
            let (first, second) = (self.units[owner].file, self.units[id].file);
            self.faults
                .push(format!("`{name}` is defined in {first} and in {second}"));
        }
    }

    /// The units that linking a name may bring in, its own among them.
    pub fn units_reached(&self, name: &str) -> FxHashSet<usize> {
        let mut pending = Vec::from_iter(self.find(name));
        let mut seen: FxHashSet<usize> = pending.iter().copied().collect();
        while let Some(id) = pending.pop() {
            let unit = &self.units[id];
            // What is named only if it is linked is not linked by that.
            let mut tested = None;
            for line in unit.text.lines().filter(|line| unit.owns(line)) {
                let line = match directive(line) {
                    Some(("in:" | "out:" | "falls" | "uses", rest)) => rest,
                    Some(("if" | "elseif" | "else" | "endif", condition)) => {
                        tested = (condition.strip_prefix("linked("))
                            .and_then(|rest| rest.strip_suffix(')'));
                        continue;
                    }
                    _ => line,
                };
                let named = asm::names(line).filter(|&(_, name)| Some(name) != tested);
                let named = named.filter_map(|(_, name)| self.find(name));
                pending.extend(named.filter(|id| seen.insert(*id)));
            }
        }
        seen
    }

    pub fn scratch_reached(&self, name: &str) -> u32 {
        let mut pending = Vec::from_iter(self.find(name));
        let mut seen: FxHashSet<usize> = pending.iter().copied().collect();
        let mut reached = 0;
        while let Some(id) = pending.pop() {
            let unit = &self.units[id];
            for line in unit.own_lines().filter(|line| unit.owns(line)) {
                let line = match directive(line) {
                    Some(("in:" | "out:" | "falls" | "uses", rest)) => rest,
                    _ => line,
                };
                for (at, name) in asm::names(line) {
                    match scratch_number(name) {
                        Some(first) => reached |= scratch_named(first, line, at + name.len()),
                        None => pending.extend(self.find(name).filter(|id| seen.insert(*id))),
                    }
                }
            }
        }
        reached & ((1 << SCRATCH_BYTES) - 1)
    }
}

/// The bytes that a mention of scratch byte `first`, ending at `end` of the line, can stand for.
fn scratch_named(first: u32, line: &str, end: usize) -> u32 {
    let bytes = match &line.as_bytes()[end..] {
        _ if line[..end].contains(['=', '#']) => u32::MAX,
        [b')', ..] => 0b11,
        [b'+' | b'-', ..] | [b',', b'x' | b'y' | b'X' | b'Y', ..] => u32::MAX,
        _ => 1,
    };
    bytes << first
}
