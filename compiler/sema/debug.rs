//! For a debug build: a stop before each statement, and the table of variables.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Checker, Entity, Library, Options, Type};
use crate::abi::symbol;
use crate::source::{MemoryFiles, SourceMap};
use crate::syntax::ast::{self, StatementKind as Kind};
use crate::tree::debug::{Debugging, Named, Scope, Shape, Table};
use crate::tree::typing::Defaults;
use crate::tree::{Emit, PlaceKind, StmtKind, Symbol};

/// What a running program would make of an expression without names, if that is known now.
pub fn fold<L: Library>(
    written: &ast::Expr,
    sources: &SourceMap,
    defaults: Defaults,
) -> Option<i64> {
    let files = MemoryFiles::default();
    let mut cx = Checker::<L>::new(sources, &files, Options::default());
    cx.rules.defaults = defaults;
    cx.value(written).ok()?.as_constant()
}

impl<L: Library> Checker<'_, L> {
    pub fn begin_debug_table(&mut self) {
        self.program_mut().debug = self.options.debugging.map(|debugging| Table {
            debugging,
            defaults: Default::default(),
            variables: Vec::new(),
            constants: Default::default(),
            statements: Default::default(),
            tasks: None,
        });
    }

    /// Gives the statement that `read` reads a stop, if it does anything as the program runs.
    pub fn with_stop(&mut self, statement: &ast::Statement, read: impl FnOnce(&mut Self)) {
        if self.options.debugging.is_none() {
            return read(self);
        }
        let mut scope = Scope {
            procedure: self.procedure_name(),
            label: self.latest_label.clone(),
            is_task: self.in_task(),
            is_recursive: self.in_recursive_procedure(),
        };
        let first = self.builder.position();
        read(self);
        let is_in_time = match &statement.kind {
            Kind::Label(label) => {
                self.latest_label = Some(self.sources.snippet(label.span()).to_owned());
                false
            }
            Kind::Function { name, .. } => {
                scope.procedure = Some(name.text.clone());
                true
            }
            Kind::Procedure { .. } | Kind::EndProc(_) => {
                self.latest_label = None;
                matches!(statement.kind, Kind::EndProc(_))
            }
            Kind::Else | Kind::EndIf | Kind::Case(_) | Kind::CaseElse | Kind::EndSelect => false,
            Kind::Do | Kind::Repeat | Kind::Data { .. } => false,
            _ => true,
        };
        // These two begin with a jump past themselves.
        let jumps = matches!(statement.kind, Kind::ElseIf(_) | Kind::Function { .. });
        let first = first + usize::from(jumps);
        if is_in_time
            && self
                .builder
                .insert_after_labels(first, StmtKind::Stop, statement.span)
            && let Some(table) = &mut self.program_mut().debug
        {
            table.statements.insert(statement.span, scope);
        }
    }

    pub fn finish_debug_table(&mut self) {
        let Some(mut table) = self.program_mut().debug.take() else {
            return;
        };
        table.defaults = self.rules.defaults;
        let mut shapes = FxHashMap::default();
        for entry in &self.names.entries {
            let definition = &entry.definition;
            let (storage, ty, dimensions, packed) = match &entry.entity {
                Entity::Variable(place) => match place.kind {
                    PlaceKind::Variable(id) => (Symbol::Variable(id), place.ty, &[][..], false),
                    PlaceKind::Element { object, .. } => {
                        (Symbol::Object(object), place.ty, &[][..], false)
                    }
                    PlaceKind::PackedBit { .. } | PlaceKind::Memory(_) => continue,
                },
                Entity::Array(it) => {
                    let storage = Symbol::Object(it.object);
                    (storage, it.element, &it.dimensions[..], it.packed)
                }
                Entity::Constant(value, _) if definition.declaration.starts_with("CONST") => {
                    (table.constants).insert(definition.name.clone(), value.clone());
                    continue;
                }
                Entity::Constant(..) | Entity::Broken => continue,
            };
            table.variables.push(Named {
                name: definition.name.clone(),
                procedure: definition.procedure.clone(),
                shape: self.shape(ty, &mut shapes),
                dimensions: dimensions.to_vec(),
                packed,
                parts: vec![storage],
                mentions: [&[definition.span], &definition.uses[..]].concat(),
            });
        }
        let mut leaves = table.variables.iter().flat_map(|it| it.shape.leaves());
        if table.debugging == Debugging::Write && leaves.any(|(_, ty)| ty == Type::String) {
            self.require(symbol::DEBUGGER_TEXT);
        }
        self.program_mut().debug = Some(table);
    }

    fn shape(&self, ty: Type, known: &mut FxHashMap<Type, Arc<Shape>>) -> Arc<Shape> {
        if let Some(shape) = known.get(&ty) {
            return shape.clone();
        }
        let fields = self.fields_of(ty);
        let shape = Arc::new(Shape {
            ty,
            name: self.type_name(ty),
            fields: Vec::from_iter(
                fields.map(|(name, offset, ty)| (name.to_owned(), offset, self.shape(ty, known))),
            ),
        });
        known.entry(ty).or_insert(shape).clone()
    }
}
