//! A debug build, and the ways between its addresses and its source.

use std::collections::BTreeMap;
use std::path::Path;

use super::{Breakpoint, Expression, Item, Result};
use crate::abi;
use crate::c64::Image;
use crate::c64::debug_map::DebugMap;
use crate::source::{FileId, SourceMap, Span};
use crate::tree::debug::{Debugging, Scope};

pub struct Debuggee {
    pub image: Image,
    pub sources: SourceMap,
    pub(super) map: DebugMap,
    /// Where each statement begins. One that can never run has no address.
    addresses: BTreeMap<Span, Vec<u16>>,
}

/// Lines and columns count from 1.
pub struct Position<'a> {
    pub path: &'a Path,
    pub line: usize,
    pub column: usize,
}

impl Debuggee {
    pub fn new(mut image: Image, sources: SourceMap) -> Result<Self> {
        let map = image.debug.take().ok_or("this is not a debug build")?;
        let mut addresses = BTreeMap::<Span, Vec<u16>>::new();
        for (&address, &span) in &map.stops {
            addresses.entry(span).or_default().push(address);
        }
        Ok(Self {
            image,
            sources,
            map,
            addresses,
        })
    }

    pub fn can_set(&self) -> bool {
        self.map.table.debugging == Debugging::Write
    }

    /// Whether code of the program may run after its end.
    pub fn has_handlers(&self) -> bool {
        !self.map.handlers.is_empty()
    }

    pub fn position(&self, span: Span) -> Position<'_> {
        Position {
            path: self.sources.path(span.file),
            line: self.sources.line_number(span),
            column: self.sources.text_before(span).encode_utf16().count() + 1,
        }
    }

    /// At the first statement from a line and column on.
    pub fn breakpoint(
        &self,
        id: usize,
        file: FileId,
        (line, column): (usize, usize),
        condition: Option<Expression>,
    ) -> Result<Breakpoint> {
        let is_due = |span: Span| {
            let found = self.position(span);
            (found.line, found.column) >= (line, column)
        };
        let mut statements = self.map.table.statements.iter();
        let first = statements.find(|(span, _)| span.file == file && is_due(**span));
        let (&statement, scope) = first.ok_or("no statement is on this line or below it")?;
        // A file that is included twice has its statements twice.
        let copies = self
            .sources
            .files()
            .filter(|&it| self.sources.path(it) == self.sources.path(file));
        let copies = copies.filter_map(|file| self.addresses.get(&Span { file, ..statement }));
        let addresses = copies.flatten().copied().collect();
        let procedure = scope.procedure.as_deref();
        (condition.iter()).try_for_each(|it| it.check(self, procedure))?;
        Ok(Breakpoint {
            id,
            statement,
            addresses,
            condition,
        })
    }

    /// The statement that an instruction is part of, unless it is the library's.
    pub(super) fn statement_around(&self, address: u16) -> Option<Span> {
        let origin = self.image.origin(address)?;
        let (end, statements) = (u32::MAX, &self.map.table.statements);
        let before = statements.range(..=Span { end, ..origin }).next_back();
        before.map(|it| *it.0).filter(|it| it.file == origin.file)
    }

    /// A procedure's heading has the scope of its first statement.
    pub fn scope(&self, span: Span) -> Scope {
        let mut from_here = self.map.table.statements.range(span..);
        from_here.next().map(|it| it.1.clone()).unwrap_or_default()
    }

    pub(super) fn runtime_address(&self, name: impl Into<abi::Symbol>) -> Option<u16> {
        self.image.labels().get(name.into().name()).copied()
    }

    /// Those of a procedure, or of the main program, by name.
    pub fn variables_of(&self, procedure: Option<&str>) -> Vec<Item> {
        let all = self.map.table.variables.iter().enumerate();
        let own = all.filter(|(_, it)| !it.name.is_empty() && it.procedure.as_deref() == procedure);
        let mut items = Vec::from_iter(own.map(|(position, _)| Item::whole(self, position)));
        items.sort_by_key(|item| item.name.to_lowercase());
        items
    }
}
