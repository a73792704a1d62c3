//! What a debugger has to know of the source: its variables, statements and tasks.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::typing::Defaults;
use super::{Expr, Symbol, Type};
use crate::source::Span;

/// What a debugger may do at each statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Debugging {
    /// Read every variable. The optimiser may still rely on what it knows of their values.
    Read,
    /// Set them too.
    Write,
}

#[derive(Clone, Debug)]
pub struct Table {
    pub debugging: Debugging,
    /// As they are after the last line.
    pub defaults: Defaults,
    pub variables: Vec<Named>,
    pub constants: BTreeMap<String, Expr>,
    /// Each statement that begins with `StmtKind::Stop`.
    pub statements: BTreeMap<Span, Scope>,
    pub tasks: Option<Tasks>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scope {
    pub procedure: Option<String>,
    /// The nearest label or line number above, in the same procedure.
    pub label: Option<String>,
    pub is_task: bool,
    /// Each call of the procedure has its own variables.
    pub is_recursive: bool,
}

/// A variable or an array.
#[derive(Clone, Debug)]
pub struct Named {
    /// Empty for one of the compiler's own.
    pub name: String,
    pub procedure: Option<String>,
    pub shape: Arc<Shape>,
    pub dimensions: Vec<u32>,
    /// Whether its BITs are stored eight to a byte.
    pub packed: bool,
    /// What holds the bytes of an element, in order.
    pub parts: Vec<Symbol>,
    pub mentions: Vec<Span>,
}

#[derive(Debug)]
pub struct Shape {
    pub ty: Type,
    /// The type as BASIC writes it.
    pub name: String,
    /// Each with its offset.
    pub fields: Vec<(String, u16, Arc<Shape>)>,
}

/// The scheduler's tables, each by its position in `Table::variables`.
#[derive(Clone, Debug)]
pub struct Tasks {
    pub current: usize,
    /// The states from `suspended` on are those of a task that has not ended.
    pub states: usize,
    pub suspended: i64,
    /// The point at which each task carries on, and the statement of each point.
    pub resumes: usize,
    pub points: Vec<Span>,
    pub calls: Option<TaskCalls>,
}

/// The GOSUBs that tasks have yet to return from.
#[derive(Clone, Debug)]
pub struct TaskCalls {
    pub depths: usize,
    /// A row for each task, of positions in `sites`.
    pub numbers: usize,
    pub sites: Vec<Span>,
}

impl Shape {
    /// Each part that is no record, with its offset.
    pub fn leaves(&self) -> Vec<(u16, Type)> {
        if !matches!(self.ty, Type::Record(..)) {
            return vec![(0, self.ty)];
        }
        let of_field = |(_, start, shape): &(String, u16, Arc<Shape>)| {
            Vec::from_iter((shape.leaves().iter()).map(|(offset, ty)| (start + offset, *ty)))
        };
        self.fields.iter().flat_map(of_field).collect()
    }
}

impl Table {
    /// Keeps one of the compiler's own variables or arrays findable, and gives its position.
    pub fn add_hidden(&mut self, storage: Symbol, ty: Type, dimensions: &[u32]) -> usize {
        let (name, fields) = Default::default();
        self.variables.push(Named {
            name: String::new(),
            procedure: None,
            shape: Arc::new(Shape { ty, name, fields }),
            dimensions: dimensions.to_vec(),
            packed: false,
            parts: vec![storage],
            mentions: Vec::new(),
        });
        self.variables.len() - 1
    }
}
