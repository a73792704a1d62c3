//! Procedures: their definitions, calls and results.

use rustc_hash::FxHashMap;

use super::blocks::Blocks;
use super::names::{Entity, Usage};
use super::places::counted;
use super::recursion::Frame;
use super::{
    Checker, Definition, DefinitionKind, Failure, Library, Point, Result, Type, error, typing,
};
use crate::abi::Guard;
use crate::source::{Diagnostic, Span};
use crate::syntax::ast::{self, Name, ProcedureKind};
use crate::tree::visit::Node;
use crate::tree::{Emit, Expr, ExprKind, Label, LaterId, Place, PlaceKind, StmtKind};

/// What may stand before the name in a call.
const CALL_WORDS: &[&str] = &["", "CALL ", "PROC "];

#[derive(Clone)]
pub struct Procedure {
    pub entry: Label,
    pub parameters: Vec<Place>,
    pub result: Option<Place>,
    pub parallel: bool,
    /// The positions of the parameters that give a value back instead of taking one.
    pub outputs: Vec<usize>,
}

impl Procedure {
    pub fn new(entry: Label, parameters: Vec<Place>) -> Self {
        Self {
            entry,
            parameters,
            result: None,
            parallel: false,
            outputs: Vec::new(),
        }
    }
}

#[derive(Default)]
pub(super) struct Procedures {
    /// Each with its place among the definitions.
    pub defined: FxHashMap<String, (Procedure, usize)>,
    /// Where each procedure of the program is, and whether it is for this target.
    pub announced: FxHashMap<String, (Span, bool)>,
    /// The procedure being read is the last; any others are there in error.
    pub open: Vec<OpenProcedure>,
    count: usize,
}

pub(super) struct OpenProcedure {
    name: Name,
    number: usize,
    parallel: bool,
    /// Present if each call has its own variables.
    pub frame: Option<Frame>,
    after: Label,
    outer_blocks: Blocks,
    /// The results so far, which are stored once their common type is known.
    results: Vec<(LaterId, Expr, Span)>,
}

impl<L: Library> Checker<'_, L> {
    pub fn in_procedure(&self) -> bool {
        !self.procedures.open.is_empty()
    }

    pub fn in_task(&self) -> bool {
        self.procedures
            .open
            .last()
            .is_some_and(|open| open.parallel)
    }

    pub fn procedure_name(&self) -> Option<String> {
        self.procedures
            .open
            .last()
            .map(|open| open.name.text.clone())
    }

    /// Counts PROCEDURE statements from 1; the main program is 0.
    pub fn procedure_number(&self) -> usize {
        self.procedures.open.last().map_or(0, |open| open.number)
    }

    pub fn has_procedure(&self, name: &str) -> bool {
        self.procedures.defined.contains_key(name)
    }

    /// Whether a procedure has this name, here or further down.
    pub fn names_a_procedure(&self, name: &str) -> bool {
        self.has_procedure(name) || self.procedures.announced.contains_key(name)
    }

    /// Where its heading names it.
    pub fn place_of_procedure(&self, name: &Name) -> Option<Span> {
        Some(self.procedures.announced.get(&name.text)?.0)
    }

    /// Makes a procedure known. `declaration` is how editors show it.
    pub fn add_procedure(&mut self, name: &Name, procedure: Procedure, declaration: String) {
        let (text, index) = (&name.text, self.names.others.len());
        if let Some((_, first)) = self
            .procedures
            .defined
            .insert(text.clone(), (procedure, index))
        {
            let message = format!("there is already a procedure `{text}`");
            let first = self.names.others[first].span;
            self.report(Diagnostic::error(name.span, message).label(first, "the first is here"));
        }
        let mut definition =
            Definition::new(text, name.span, DefinitionKind::Procedure, declaration);
        definition.uses = self.forward.uses.remove(text).unwrap_or_default();
        self.names.others.push(definition);
    }

    pub fn count_procedure(&mut self) {
        self.procedures.count += 1;
    }

    pub fn begin_procedure(
        &mut self,
        name: &Name,
        written: &[ast::Parameter],
        kind: ProcedureKind,
    ) {
        if let Some(outer) = self.procedures.open.last() {
            let diagnostic =
                Diagnostic::error(self.span(), "a procedure cannot be defined inside another")
                    .label(outer.name.span, "this one has not met its END PROC");
            self.report(diagnostic);
            self.names.leave_procedure();
        }
        let (entry, after) = (self.entry_label(name), self.new_label());
        let parallel = kind == ProcedureKind::Parallel;
        self.goto(after);
        let frame = (kind == ProcedureKind::Recursive).then(|| self.begin_frame(name, entry));
        self.place_label(frame.as_ref().map_or(entry, |frame| frame.body));
        self.procedures.open.push(OpenProcedure {
            name: name.clone(),
            number: self.procedures.count,
            parallel,
            frame,
            after,
            outer_blocks: std::mem::take(&mut self.blocks),
            results: Vec::new(),
        });
        let parameters: Vec<_> = (written.iter().enumerate())
            .map(|(position, it)| self.parameter(name, position, it))
            .collect();
        let declared = |(written, place): (&ast::Parameter, &Place)| {
            format!("{} AS {}", written.name.text, self.type_name(place.ty))
        };
        let list: Vec<_> = written.iter().zip(&parameters).map(declared).collect();
        let declaration = format!("PROCEDURE {}[{}]", name.text, list.join(", "));
        self.note_parameters(name, written, &parameters, parallel);
        let procedure = Procedure {
            parallel,
            ..Procedure::new(entry, parameters)
        };
        self.add_procedure(name, procedure, declaration);
    }

    /// A task's variables outlive the call that runs it.
    pub fn variable_of_call(&mut self, name: String, ty: Type, is_task: bool) -> Place {
        let guard = if is_task {
            Guard::Lasting
        } else {
            Guard::Working
        };
        self.guarded(name, ty, guard)
    }

    /// Gives the place where callers put the argument.
    fn parameter(&mut self, procedure: &Name, position: usize, written: &ast::Parameter) -> Place {
        let name = &written.name;
        let ty = self.declared_type(name, written.as_type.as_ref());
        let ty = self
            .recover(ty)
            .flatten()
            .unwrap_or(self.rules.defaults.variable);
        let kind = self
            .entry_of(&name.text)
            .map(|index| self.names.entries[index].definition.kind);
        if let Some(kind @ (DefinitionKind::Parameter | DefinitionKind::Constant)) = kind {
            let diagnostic = match kind {
                DefinitionKind::Parameter => Diagnostic::error(
                    name.span,
                    format!("there is already a parameter `{}`", name.text),
                ),
                _ => Diagnostic::warning(
                    name.span,
                    format!("the constant `{}` hides this parameter", name.text),
                ),
            };
            self.report(self.pointing_at_definition(diagnostic, &name.text));
        }
        let place = self.argument_variable(procedure, position, &name.text, ty);
        let entity = Entity::Variable(self.parameter_of_each_call(procedure, name, &place));
        self.define_as(name, DefinitionKind::Parameter, entity, Usage::Declare);
        place
    }

    pub fn end_procedure(&mut self, result: Option<&ast::Expr>) -> Result<()> {
        if !self.in_procedure() {
            return Err(error(self.span(), "END PROC without PROCEDURE"));
        }
        self.abandon_blocks(Some(self.span()));
        let left = self.leave_procedure(result, self.rules.call_as_goto);
        let stored = self.store_results();
        self.recover(stored);
        self.settle_scratch();
        self.reach(Point::EndOfProcedure);
        self.names.leave_procedure();
        if let Some(open) = self.procedures.open.pop() {
            if let Some(frame) = open.frame {
                let written = self.end_frame(frame);
                self.recover(written);
            }
            self.blocks = open.outer_blocks;
            self.place_label(open.after);
        }
        left
    }

    pub fn abandon_procedure(&mut self) {
        // With several open, the missing END PROC has been reported at the next PROCEDURE.
        if let ([open], 1) = (
            &self.procedures.open[..],
            self.procedures.count + 1 - self.procedure_number(),
        ) {
            self.report(Diagnostic::error(
                open.name.span,
                "this PROCEDURE has no END PROC",
            ));
        }
        self.procedures.open.clear();
    }

    pub fn exit_procedure(
        &mut self,
        result: Option<&ast::Expr>,
        condition: Option<&ast::Expr>,
    ) -> Result<()> {
        // ugbc takes a bare EXIT PROC in the main program as RETURN.
        let (condition, stay) = (self.optional_condition(condition)?, self.new_label());
        self.goto_unless(condition, stay);
        self.leave_procedure(result, false)?;
        self.place_label(stay);
        Ok(())
    }

    fn leave_procedure(&mut self, result: Option<&ast::Expr>, runs_on: bool) -> Result<()> {
        self.set_result(result)?;
        if self.in_task() {
            self.reach(Point::EndOfTask);
        }
        if !runs_on {
            self.emit(StmtKind::Return);
        }
        Ok(())
    }

    pub fn set_result(&mut self, result: Option<&ast::Expr>) -> Result<()> {
        let Some(written) = result else {
            return Ok(());
        };
        let (value, gap) = (self.value(written)?, self.gap());
        let outside = || error(written.span, "only a procedure can return a value");
        let open = self.procedures.open.last_mut().ok_or_else(outside)?;
        open.results.push((gap, value, written.span));
        Ok(())
    }

    fn store_results(&mut self) -> Result<()> {
        let result = self.open_result();
        let open = self.procedures.open.last_mut().ok_or(Failure::Reported)?;
        let (Some(result), values) = (result, std::mem::take(&mut open.results)) else {
            return Ok(());
        };
        for (gap, value, span) in values {
            let stored = self.fill(gap, span, |cx| cx.assign(&result, value));
            self.recover(stored);
        }
        Ok(())
    }

    /// The variable for the open procedure's result, in a type that suits all its results so far.
    fn open_result(&mut self) -> Option<Place> {
        let open = self.procedures.open.last()?;
        let name = open.name.text.clone();
        if let Some(result) = &self.procedures.defined.get(&name)?.0.result {
            return Some(result.clone());
        }
        let ty = typing::result(open.results.iter().map(|result| &result.1))?;
        let result = self.result_variable(&name, ty);
        let type_name = self.type_name(ty);
        let (procedure, definition) = self.procedures.defined.get_mut(&name)?;
        self.names.others[*definition].declaration += &format!(" AS {type_name}");
        procedure.result = Some(result.clone());
        Some(result)
    }

    pub fn procedure_named(&mut self, name: &Name) -> Result<Procedure> {
        let text = &name.text;
        if let Some((procedure, definition)) = self.procedures.defined.get(text) {
            self.names.others[*definition].uses.push(name.span);
            return Ok(procedure.clone());
        }
        let missing = Diagnostic::error(name.span, format!("there is no procedure `{text}`"));
        Err(match self.procedures.announced.get(text) {
            Some((_, true)) => return self.procedure_below(name),
            Some(&(span, false)) => missing
                .label(span, "this one is for other computers")
                .help("give the call the same ON clause"),
            None if self.has_label(text) => missing
                .help(format!("`{text}` is a label: write `GOSUB {text}`"))
                .fix(self.statement_for(CALL_WORDS, text, format!("GOSUB {text}"))),
            None if self.entry_of(text).is_some() => missing.help(format!(
                "an array's indices go in round brackets: `{text}(...)`"
            )),
            None => self.suggest_other(missing, text, DefinitionKind::Procedure),
        }
        .into())
    }

    /// Evaluates the arguments from left to right, and then has them in the parameters.
    pub fn pass_arguments(
        &mut self,
        name: &Name,
        procedure: &Procedure,
        written: &[ast::Expr],
    ) -> Result<()> {
        let parameters = &procedure.parameters;
        if written.len() != parameters.len() {
            let needed = counted(parameters.len(), "argument", "arguments");
            let message = format!("`{}` takes {needed}, not {}", name.text, written.len());
            let mut diagnostic = Diagnostic::error(name.span, message);
            if let Some((_, definition)) = self.procedures.defined.get(&name.text) {
                let Definition {
                    span, declaration, ..
                } = &self.names.others[*definition];
                diagnostic = diagnostic.label(*span, declaration.clone());
            }
            return Err(diagnostic.into());
        }
        let mut values = Vec::new();
        for (position, (written, parameter)) in written.iter().zip(parameters).enumerate() {
            if procedure.outputs.contains(&position) {
                values.push(Expr::constant(parameter.ty, 0));
                continue;
            }
            let value = self.value(written)?;
            self.warn_if_cut(&value, parameter.ty, written.span);
            values.push(self.convert_written(written, value, parameter.ty)?);
        }
        // A later argument may call this procedure, or read its parameters from within it.
        let last_hazard = values
            .iter()
            .rposition(|value| self.calls_the_program(value) || self.reads_any(value, parameters));
        for value in &mut values[..last_hazard.map_or(0, |last| last + usize::from(last > 0))] {
            *value = self.snapshot(value.clone())?;
        }
        parameters
            .iter()
            .zip(values)
            .try_for_each(|(place, value)| self.assign(place, value))
    }

    pub fn calls_the_program(&self, value: &Expr) -> bool {
        let mut found = false;
        self.program().walk(Node::Expr(value), |node| {
            found |= matches!(node, Node::Stmt(stmt) if matches!(stmt.kind, StmtKind::Call(_)));
        });
        found
    }

    fn reads_any(&self, value: &Expr, places: &[Place]) -> bool {
        let same = |read: &Place, place: &Place| match (&read.kind, &place.kind) {
            (PlaceKind::Variable(read), PlaceKind::Variable(id)) => read == id,
            (PlaceKind::Element { object: read, .. }, PlaceKind::Element { object, .. }) => {
                read == object
            }
            _ => false,
        };
        let mut found = false;
        self.program().walk(Node::Expr(value), |node| {
            if let Node::Expr(Expr {
                kind: ExprKind::Read(read),
                ..
            }) = node
            {
                found |= places.iter().any(|place| same(read, place));
            }
        });
        found
    }

    pub fn call_procedure(
        &mut self,
        name: &Name,
        arguments: &[ast::Expr],
        as_goto: bool,
    ) -> Result<()> {
        let procedure = self.procedure_named(name)?;
        if procedure.parallel {
            let text = &name.text;
            let diagnostic =
                Diagnostic::error(name.span, format!("`{text}` is a parallel procedure"))
                    .help(format!("start it with `SPAWN {text}`"))
                    .fix(self.statement_for(CALL_WORDS, text, format!("SPAWN {text}")));
            return Err(diagnostic.into());
        }
        self.note_call(name);
        self.pass_arguments(name, &procedure, arguments)?;
        if as_goto {
            self.goto(procedure.entry);
        } else {
            L::call(&mut self.context(), procedure.entry);
        }
        for position in procedure.outputs {
            let parameter = &procedure.parameters[position];
            let target = self.place_for(&arguments[position], parameter.ty, Usage::Lend)?;
            self.assign(&target, parameter.read())?;
        }
        Ok(())
    }

    pub fn call_for_result(&mut self, name: &Name, arguments: &[ast::Expr]) -> Result<Expr> {
        self.call_procedure(name, arguments, false)?;
        let result = self.latest_result(name)?;
        let scratch = self.builder.scratch.len();
        let result = self.snapshot(result)?;
        // A string is used, or copied again, before the next call.
        if result.ty == Type::String {
            self.builder.scratch.truncate(scratch);
        }
        Ok(result)
    }

    pub fn latest_result(&mut self, name: &Name) -> Result<Expr> {
        let mut result = self.procedure_named(name)?.result;
        if self.procedure_name().as_ref() == Some(&name.text) {
            result = match self.in_recursive_procedure() {
                true => self.foresee(name)?.result,
                false => self.open_result().or_else(|| self.first_result(name)),
            };
        }
        Ok(match result {
            Some(result) => self.read_described(&result),
            None => {
                self.wait_for_next_reading()?;
                if !self.diagnostics.last().is_some_and(Diagnostic::is_error) {
                    self.warn(
                        name.span,
                        format!("`{}` returns no value, so this is 0", name.text),
                    );
                }
                Expr::constant(Type::Integer, 0)
            }
        })
    }

    /// For a procedure that uses its own result before it has returned any, which may be any integer.
    fn first_result(&mut self, name: &Name) -> Option<Place> {
        let result = self.result_variable(&name.text, Type::Long);
        self.procedures.defined.get_mut(&name.text)?.0.result = Some(result.clone());
        Some(result)
    }
}
