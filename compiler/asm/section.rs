//! Code and data in the pieces that are placed in memory.

use std::fmt::{self, Display, Formatter};

use super::{Constant, Instruction};
use crate::source::Span;

/// A run of lines that stays together in memory. Labels are shared by all sections.
#[derive(Clone, Debug)]
pub struct Section {
    /// What the memory map and the profiler call it.
    pub name: String,
    pub kind: Kind,
    pub owner: Owner,
    pub placement: Placement,
    /// Whether it is data that the program may change, which RUN must put back.
    pub is_written: bool,
    /// Each with the BASIC text that it comes from.
    pub lines: Vec<(Line, Option<Span>)>,
    /// Where the lines that are appended from now on come from.
    pub origin: Option<Span>,
    /// Those that are known to run often.
    pub branches: Vec<Branch>,
}

/// A branch takes a cycle more if its ends are in different pages.
#[derive(Clone, Copy, Debug)]
pub struct Branch {
    /// The offsets of the next instruction and of the target.
    pub ends: [usize; 2],
    /// How often it is thought to be taken.
    pub taken: f32,
}

#[derive(Clone, Debug)]
pub enum Line {
    /// A line of the runtime or of inline assembly, for the assembler to read.
    Text(String),
    Comment(String),
    Label(String),
    Equate(String, Constant),
    Instruction(Instruction),
    Bytes(Vec<Constant>),
    Word(Constant),
    Reserve(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// `name = value` lines. They are read before all else, so zero-page operands are short.
    Equates,
    Code,
    Data,
    /// Labels and `.res` lines, cleared at start-up.
    Zeroed,
    /// Labels and `.res` lines, left as they are.
    Uninitialised,
}

/// The heading of a section in the memory map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Owner {
    /// The main program and its procedures.
    Program,
    Runtime,
    /// Pictures, fonts, music and other loaded files.
    Asset,
    /// Literals, DATA and tables.
    Constants,
    Variables,
    Strings,
    Video,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placement {
    Anywhere,
    /// At a multiple of this power of two.
    Aligned(u16),
    /// Inside one page if it is small enough, which spares indexed reads a cycle.
    InOnePage,
    At(u16),
    /// Uninitialised, and stretched up to `most` bytes. The label `NAME_end` follows it.
    Growing {
        most: u16,
        alignment: u16,
    },
}

impl Kind {
    /// Whether the program file holds the section's bytes.
    pub fn is_loaded(self) -> bool {
        matches!(self, Kind::Code | Kind::Data)
    }
}

impl Section {
    pub fn new(name: impl Into<String>, kind: Kind, owner: Owner) -> Self {
        Section {
            name: name.into(),
            kind,
            owner,
            placement: Placement::Anywhere,
            is_written: false,
            lines: Vec::new(),
            origin: None,
            branches: Vec::new(),
        }
    }

    pub fn push(&mut self, line: impl Into<Line>) {
        self.lines.push((line.into(), self.origin));
    }

    pub fn label(&mut self, name: impl Into<String>) {
        self.push(Line::Label(name.into()));
    }

    pub fn code(&mut self, instructions: impl IntoIterator<Item = Instruction>) {
        instructions.into_iter().for_each(|it| self.push(it));
    }

    pub fn bytes(&mut self, bytes: impl IntoIterator<Item = Constant>) {
        let mut bytes = bytes.into_iter().peekable();
        while bytes.peek().is_some() {
            self.push(Line::Bytes(bytes.by_ref().take(16).collect()));
        }
    }

    /// Appends one or more lines of assembly text.
    pub fn line(&mut self, text: impl AsRef<str>) {
        for line in text.as_ref().split_terminator('\n') {
            self.push(Line::Text(line.into()));
        }
    }

    pub fn first_origin(&self) -> Option<Span> {
        self.lines.first()?.1
    }
}

impl From<Instruction> for Line {
    fn from(instruction: Instruction) -> Self {
        Line::Instruction(instruction)
    }
}

impl Display for Line {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            Line::Text(text) => write!(out, "{text}"),
            Line::Comment(text) => write!(out, "; {}", text.replace(char::is_control, " ")),
            Line::Label(name) => write!(out, "{name}:"),
            Line::Equate(name, value) => write!(out, "{name} = {value:2}"),
            Line::Instruction(instruction) => write!(out, "    {instruction}"),
            Line::Bytes(bytes) => {
                let bytes: Vec<String> = bytes.iter().map(Constant::to_string).collect();
                write!(out, "    .byte {}", bytes.join(","))
            }
            Line::Word(value) => write!(out, "    .word {value}"),
            Line::Reserve(count) => write!(out, "    .res {count}"),
        }
    }
}

impl Display for Section {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        (self.lines.iter()).try_for_each(|(line, _)| writeln!(out, "{line}"))
    }
}
