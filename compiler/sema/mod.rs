//! From the syntax tree to the typed tree: names, types, constants and blocks.
//!
//! The program is read once, from top to bottom, because its constants, types and pictures depend
//! on what stands above them. What needs the whole program is left as a gap and filled afterwards.

mod arguments;
mod assembly;
mod blocks;
mod budget;
mod constants;
mod declarations;
mod emit;
mod expressions;
mod for_loops;
mod labels;
mod moved_index;
mod names;
mod operators;
mod places;
mod procedures;
mod records;
mod resource_names;
mod selection;
mod statements;
pub mod strings;

use std::any::{Any, TypeId};
use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::source::Diagnostic;
use crate::source::{Files, SourceMap, Span};
use crate::syntax::ast;
use crate::tree::{Program, Stmt, StmtKind};
pub use crate::tree::{Type, typing};
pub use arguments::{Asset, slot};
pub use blocks::LoopKind;
pub use names::{Definition, DefinitionKind, Entity, Usage};
pub use operators::comparison;
pub use places::{Array, Buffer};
pub use procedures::Procedure;

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Upstream's `-1`: BYTE is the default type, and the screen is cleared at the start.
    pub ten_liner: bool,
    /// Stop with a message at faults such as an index out of range.
    pub checked: bool,
}

pub struct Analysis {
    /// Complete only if no diagnostic is an error.
    pub program: Program,
    pub diagnostics: Vec<Diagnostic>,
    /// Every name of the program, for editors.
    pub definitions: Vec<Definition>,
}

/// Why a statement was given up.
#[derive(Debug)]
pub enum Failure {
    Error(Diagnostic),
    /// It depends on something that already has an error.
    Reported,
}

pub type Result<T> = std::result::Result<T, Failure>;

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Error(diagnostic)
    }
}

pub fn error(span: Span, message: impl Into<String>) -> Failure {
    Diagnostic::error(span, message).into()
}

pub fn check(
    syntax: &ast::Program,
    sources: &SourceMap,
    files: &dyn Files,
    options: Options,
) -> Analysis {
    let mut cx = Context::new(sources, files, options);
    let statements = cx.for_this_target(&syntax.statements);
    cx.collect_labels(&statements);
    if options.ten_liner {
        crate::library::text::clear_screen(&mut cx);
    }
    cx.statements(&statements);
    cx.finish()
}

/// All that is known at one point of the program.
pub struct Context<'a> {
    pub sources: &'a SourceMap,
    pub files: &'a dyn Files,
    pub options: Options,
    pub dialect: Dialect,
    /// The statement being read.
    span: Span,
    diagnostics: Vec<Diagnostic>,

    names: names::Names,
    labels: labels::Labels,
    procedures: procedures::Procedures,
    blocks: blocks::Blocks,
    /// Without one, a LOOP that closes no DO is a mistake.
    end_loop_follows: bool,
    records: records::Records,
    mode: constants::Mode,
    topics: FxHashMap<TypeId, Box<dyn Any>>,

    pub program: Program,
    prologue: Vec<Stmt>,
    code: Vec<Stmt>,
    subroutines: Vec<Stmt>,
    deferred: VecDeque<emit::Deferred>,
    finished_loops: Vec<moved_index::Candidate>,
    budget: budget::Budget,
    kept_count: u32,
}

/// What OPTION and DEFINE have said so far about the core language.
#[derive(Default)]
pub struct Dialect {
    pub defaults: typing::Defaults,
    /// Variables must be declared.
    pub explicit: bool,
    /// The elements of an array that is used without DIM, if not the usual number.
    pub implicit_array_size: Option<u32>,
    /// CALL jumps, and END PROC does not return.
    pub call_as_goto: bool,
    pub exec_as_goto: bool,
    /// The program goes back to BASIC after its last line.
    pub final_return: bool,
    /// Indices are checked even in a build that is not.
    pub check_indices: bool,
    /// Parallel procedures may not yield here.
    pub forbid_yield: bool,
}

impl<'a> Context<'a> {
    fn new(sources: &'a SourceMap, files: &'a dyn Files, options: Options) -> Self {
        let mut dialect = Dialect::default();
        if options.ten_liner {
            dialect.defaults.variable = Type::Byte;
        }
        Self {
            sources,
            files,
            options,
            dialect,
            span: Span::default(),
            diagnostics: Vec::new(),
            names: Default::default(),
            labels: Default::default(),
            procedures: Default::default(),
            blocks: Default::default(),
            end_loop_follows: false,
            records: Default::default(),
            mode: Default::default(),
            topics: FxHashMap::default(),
            program: Program::default(),
            prologue: Vec::new(),
            code: Vec::new(),
            subroutines: Vec::new(),
            deferred: VecDeque::new(),
            finished_loops: Vec::new(),
            budget: Default::default(),
            kept_count: 0,
        }
    }

    /// The statement being read.
    pub fn span(&self) -> Span {
        self.span
    }

    /// A topic's own compile-time state, found by its type.
    pub fn state<T: Any + Default>(&mut self) -> &mut T {
        let state = self.topics.entry(TypeId::of::<T>());
        let state = state.or_insert_with(|| Box::new(T::default()));
        state
            .downcast_mut()
            .expect("states are filed by their type")
    }

    /// Adds a warning, or an error after which the statement can still be read to its end.
    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
    }

    pub fn warn(&mut self, span: Span, message: impl Into<String>) {
        self.report(Diagnostic::warning(span, message));
    }

    /// Reports a failure, so that reading can go on.
    pub fn recover<T>(&mut self, result: Result<T>) -> Option<T> {
        match result {
            Ok(value) => return Some(value),
            Err(Failure::Error(diagnostic)) => self.report(diagnostic),
            Err(Failure::Reported) => {}
        }
        None
    }

    fn finish(mut self) -> Analysis {
        self.abandon_record();
        self.abandon_procedure();
        self.finish_game_loop();
        self.abandon_blocks(None);
        self.span = Span::default();
        crate::library::tasks::run_for_ever(&mut self);
        if self.dialect.final_return {
            self.call("reset_computer", []);
        }
        self.emit(StmtKind::Halt);
        self.run_deferred();
        self.export_to_assembly();
        self.warn_of_unset_variables();
        let modes = std::mem::take(self.state());
        self.program.code = std::mem::take(&mut self.prologue);
        self.program.code.append(&mut self.code);
        self.program.code.append(&mut self.subroutines);
        resource_names::fix(&mut self.program);
        crate::library::screen::settle_modes(&mut self.program, modes);
        moved_index::add_checks(&mut self.program, std::mem::take(&mut self.finished_loops));
        if !self.diagnostics.iter().any(Diagnostic::is_error) {
            self.expand_strings();
        }
        self.diagnostics.sort_by_key(|diagnostic| diagnostic.span);
        self.diagnostics.dedup();
        Analysis {
            definitions: self.names.into_definitions(),
            program: self.program,
            diagnostics: self.diagnostics,
        }
    }
}
