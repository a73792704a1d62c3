//! RECURSIVE PROCEDURE, and the warning for procedures that call each other without it.
//!
//! Variables stay static. The procedure is entered through a wrapper that saves them in arrays, calls
//! the body and puts them back, so neither its callers nor its ways of returning need to know.

use std::collections::{BTreeMap, BTreeSet};

use petgraph::graph::DiGraph;

use super::{Checker, Library, Result, Type};
use crate::source::{Diagnostic, Span};
use crate::syntax::ast::Name;
use crate::tree::{Emit, Expr, ExprKind, Label, Object, Place, PlaceKind, StmtKind, strings};

/// The processor's stack holds no more return addresses.
const DEEPEST: u32 = 128;
/// All the copies of a larger record would take half of the memory.
const MOST_BYTES: u16 = 255;

/// What each call of a procedure has of its own.
pub(super) struct Frame {
    name: Name,
    entry: Label,
    pub body: Label,
    /// Each with the place where callers put its argument.
    parameters: Vec<(Place, Place)>,
    variables: Vec<Place>,
    /// What statements hold across a call: reads of variables, and kept strings.
    scratch: Vec<Expr>,
}

#[derive(Default)]
pub(super) struct Calls {
    /// Where each procedure first calls each other one.
    between: BTreeMap<(String, String), Span>,
    recursive: Vec<String>,
    in_this_statement: bool,
}

impl Frame {
    fn add_scratch(&mut self, value: Expr) {
        let variable = |it: &Expr| match it.as_place()?.kind {
            PlaceKind::Variable(id) => Some(id),
            _ => None,
        };
        // A selector comes once for each CASE, close together.
        let mut latest = self.scratch.iter().rev().take(8);
        if variable(&value).is_none() || !latest.any(|it| variable(it) == variable(&value)) {
            self.scratch.push(value);
        }
    }
}

impl<L: Library> Checker<'_, L> {
    fn frame(&mut self) -> Option<&mut Frame> {
        self.procedures.open.last_mut()?.frame.as_mut()
    }

    pub fn in_recursive_procedure(&self) -> bool {
        (self.procedures.open.last()).is_some_and(|open| open.frame.is_some())
    }

    pub fn begin_frame(&mut self, name: &Name, entry: Label) -> Frame {
        self.note_extension(self.span(), "RECURSIVE PROCEDURE");
        if self.rules.call_as_goto {
            let message = "a RECURSIVE PROCEDURE must return, which OPTION CALL AS GOTO prevents";
            self.report(Diagnostic::error(self.span(), message));
        }
        self.calls.recursive.push(name.text.clone());
        Frame {
            name: name.clone(),
            entry,
            body: self.named_label(format!("{}_body", name.text)),
            parameters: Vec::new(),
            variables: Vec::new(),
            scratch: Vec::new(),
        }
    }

    /// The variable by which the body knows an argument.
    pub fn parameter_of_each_call(
        &mut self,
        procedure: &Name,
        name: &Name,
        argument: &Place,
    ) -> Place {
        if !self.in_recursive_procedure() {
            return argument.clone();
        }
        self.check_size(name, argument.ty);
        let stored_as = format!("{}_{}", procedure.text, name.text);
        let place = self.variable_of_call(stored_as, argument.ty, false);
        if let Some(frame) = self.frame() {
            frame.parameters.push((place.clone(), argument.clone()));
        }
        place
    }

    pub fn variable_of_each_call(&mut self, name: &Name, place: &Place) {
        if let Some(frame) = self.frame() {
            frame.variables.push(place.clone());
            self.check_size(name, place.ty);
        }
    }

    fn check_size(&mut self, name: &Name, ty: Type) {
        if ty.size() > MOST_BYTES {
            let message = format!("`{}` is too large for each call to have its own", name.text);
            let limit = format!("a variable of a RECURSIVE PROCEDURE may take {MOST_BYTES} bytes");
            self.report(Diagnostic::error(name.span, message).note(limit));
        }
    }

    pub fn refuse_array_of_each_call(&mut self, name: &Name) {
        if self.in_recursive_procedure() && self.is_local(&name.text) {
            let message = "a RECURSIVE PROCEDURE cannot have an array of its own";
            let help = format!(
                "write `SHARED {}` above this, and all calls use one array",
                name.text
            );
            self.report(Diagnostic::error(name.span, message).help(help));
        }
    }

    /// For a hidden variable that a later statement reads.
    pub fn keep_for_each_call(&mut self, place: &Place) {
        if let Some(frame) = self.frame() {
            frame.add_scratch(place.read());
        }
    }

    pub fn note_call(&mut self, callee: &Name) {
        self.calls.in_this_statement = true;
        if let Some(caller) = self.procedure_name() {
            let pair = (caller, callee.text.clone());
            self.calls.between.entry(pair).or_insert(callee.span);
        }
    }

    /// Comes after each statement. Only in one that makes a call can scratch be overwritten.
    pub fn settle_scratch(&mut self) {
        let scratch = std::mem::take(&mut self.builder.scratch);
        if std::mem::take(&mut self.calls.in_this_statement)
            && let Some(frame) = self.frame()
        {
            scratch.into_iter().for_each(|it| frame.add_scratch(it));
        }
    }

    /// Writes the wrapper.
    pub fn end_frame(&mut self, frame: Frame) -> Result<()> {
        let own = frame.parameters.iter().map(|(place, _)| place);
        let own = own.chain(&frame.variables).map(Place::read);
        let name = &frame.name.text;
        let depth = self.variable(format!("{name}_depth"), Type::Byte);
        let saved: Vec<_> = (own.chain(frame.scratch))
            .map(|value| {
                let copies = Object::zeroed(format!("{name}_saved"), value.ty.size(), DEEPEST);
                (self.object(copies), value)
            })
            .collect();

        self.builder.span = frame.name.span;
        self.place_label(frame.entry);
        // The level is taken first and given up last, since a handler may call the procedure too.
        let level = self.keep(depth.read());
        self.store(&depth, level.clone() + 1);
        let level = self.level(level);
        for (copies, value) in &saved {
            self.copy_bits(
                &Place::element(*copies, level.clone(), value.ty),
                value.clone(),
            )?;
        }
        for (parameter, argument) in &frame.parameters {
            self.assign(parameter, argument.read())?;
        }
        for variable in &frame.variables {
            self.clear_variable(variable)?;
        }
        self.gosub(frame.body);
        let level = self.keep(depth.read() - 1);
        let index = self.level(level.clone());
        for (copies, value) in saved {
            let copy = Place::element(copies, index.clone(), value.ty).read();
            match value.kind {
                ExprKind::Kept(id) => self.emit(StmtKind::Keep(id, copy)),
                ExprKind::Read(place) => self.copy_bits(&place, copy)?,
                _ => {}
            }
        }
        self.store(&depth, level);
        self.emit(StmtKind::Return);
        Ok(())
    }

    /// Calls that were abandoned by GOTO leave the depth too high, which must not lead out of the arrays.
    fn level(&mut self, depth: Expr) -> Expr {
        self.keep(depth & i64::from(DEEPEST - 1))
    }

    /// Unlike `assign`, it has no bearing on which pictures are shared.
    fn copy_bits(&mut self, place: &Place, value: Expr) -> Result<()> {
        if place.ty.is_block() {
            return self.copy_block(place, value);
        }
        self.store(place, value);
        Ok(())
    }

    /// Makes a variable zero or empty. A resource stays.
    pub fn clear_variable(&mut self, place: &Place) -> Result<()> {
        self.leaves_of(place)
            .iter()
            .try_for_each(|leaf| match leaf.ty {
                Type::String => self.assign(leaf, strings::fixed(&[])),
                ty if ty.is_handle() || ty == Type::Path => Ok(()),
                _ => self.assign(leaf, Expr::byte(0)),
            })
    }

    pub fn warn_of_mutual_recursion(&mut self) {
        let Calls {
            between, recursive, ..
        } = std::mem::take(&mut self.calls);
        let pairs = between
            .keys()
            .map(|(from, to)| (from.as_str(), to.as_str()));
        let (mut graph, mut nodes) = (DiGraph::<&str, ()>::new(), BTreeMap::new());
        for pair in pairs.clone() {
            let [from, to] = <[&str; 2]>::from(pair)
                .map(|name| *nodes.entry(name).or_insert_with(|| graph.add_node(name)));
            graph.add_edge(from, to, ());
        }
        let mut cycle_of = BTreeMap::new();
        for (number, cycle) in petgraph::algo::kosaraju_scc(&graph).iter().enumerate() {
            cycle_of.extend(cycle.iter().map(|node| (graph[*node], number)));
        }
        let owners = self.names.entries.iter();
        let mut at_risk: BTreeSet<String> = owners
            .filter_map(|it| it.definition.procedure.clone())
            .collect();
        for name in &recursive {
            at_risk.remove(name);
        }
        for ((from, to), span) in pairs.zip(between.values()) {
            if from != to && cycle_of[from] == cycle_of[to] && at_risk.remove(from) {
                let message =
                    format!("this call may come back to `{from}`, and overwrite its variables");
                let help = format!("write `RECURSIVE PROCEDURE {from}` to give each call its own");
                self.report(Diagnostic::warning(*span, message).help(help));
            }
        }
    }
}
