//! From the syntax tree to the typed tree: names, types, constants and blocks.
//!
//! The program is read once, from top to bottom, because its constants, types and pictures depend
//! on what stands above them. What depends on lines further down is left as a gap and filled at the end.
//! Only a program that uses a procedure above its definition is read again; see `forward`.
//! Statements and functions come from a [`Library`], through `interface`.

mod assembly;
mod blocks;
mod constants;
mod contents;
mod copies;
mod debug;
mod declarations;
mod expressions;
mod files;
mod for_loops;
mod forward;
mod integers;
mod interface;
mod labels;
mod literals;
mod names;
mod operators;
mod overflow;
mod places;
mod procedures;
mod records;
mod recursion;
mod selection;
mod statements;
mod tables;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::rc::Rc;

pub use blocks::LoopKind;
pub use debug::fold;
pub use files::Asset;
pub use integers::Integer;
pub use interface::{Context, Fault, Library, Point};
pub use names::{Definition, DefinitionKind, Entity, Usage};
pub use places::Array;
pub use procedures::Procedure;

use crate::abi::routine;
use crate::source::{Diagnostic, Files, SourceMap, Span};
use crate::syntax::ast;
use crate::tree::debug::Debugging;
use crate::tree::{Builder, Emit, LaterId, Program, StmtKind};
pub use crate::tree::{Type, typing};

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Upstream's `-1`: BYTE is the default type, and the screen is cleared at the start.
    pub ten_liner: bool,
    /// Stop with a message at faults such as an index out of range.
    pub checked: bool,
    /// Stop also at an assignment that loses bits.
    pub check_overflow: bool,
    pub ugbc_pace: bool,
    /// The types that the profiler is trying, by where each name is defined.
    pub retyped: Rc<BTreeMap<Span, Type>>,
    pub debugging: Option<Debugging>,
}

pub struct Analysis {
    /// Complete only if no diagnostic is an error.
    pub program: Program,
    pub diagnostics: Vec<Diagnostic>,
    /// An error for each use of what ugBASIC lacks, for a program that has to be portable.
    pub extensions: Vec<Diagnostic>,
    /// Every name of the program, for editors.
    pub definitions: Vec<Definition>,
    pub integers: Vec<Integer>,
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

pub fn check<L: Library>(
    syntax: &ast::Program,
    sources: &SourceMap,
    files: &dyn Files,
    options: &Options,
    library: impl Fn() -> L,
) -> Analysis {
    let mut forward = forward::Forward::default();
    loop {
        let mut cx = Checker::<L>::new(sources, files, options.clone());
        cx.forward = forward;
        cx.library = library();
        cx.program_mut().keeps_ugbc_pace = options.ugbc_pace;
        let statements = cx.for_this_target(&syntax.statements);
        cx.collect_labels(&statements);
        cx.source = statements.clone();
        cx.begin_debug_table();
        cx.reach(Point::Start);
        cx.statements(&statements);
        match cx.next_reading() {
            Some(next) => forward = next,
            None => return cx.finish(),
        }
    }
}

/// All that is known at one point of the program.
struct Checker<'a, L> {
    sources: &'a SourceMap,
    files: &'a dyn Files,
    options: Options,
    rules: Rules,
    library: L,
    diagnostics: Vec<Diagnostic>,
    extensions: BTreeSet<(Span, String)>,

    source: Vec<&'a ast::Statement>,
    names: names::Names,
    mentions: assembly::Mentions,
    copies: copies::Copies,
    labels: labels::Labels,
    procedures: procedures::Procedures,
    forward: forward::Forward,
    calls: recursion::Calls,
    blocks: blocks::Blocks,
    /// Without one, a LOOP that closes no DO is a mistake.
    end_loop_follows: bool,
    records: records::Records,
    evaluation: constants::Evaluation,
    /// How much text has been evaluated for tables.
    table_work: u64,
    /// In a debug build, the label above.
    latest_label: Option<String>,

    builder: Builder,
    deferred: VecDeque<Deferred<L>>,
    is_abandoned: bool,
}

/// Work that waits until the whole program has been read.
struct Deferred<L> {
    gap: LaterId,
    span: Span,
    write: Box<Writer<L>>,
}

type Writer<L> = dyn FnOnce(&mut Context<L>) -> Result<()>;

/// What OPTION and DEFINE have said so far about the core language.
#[derive(Default)]
pub struct Rules {
    pub defaults: typing::Defaults,
    /// The bytes in a NUMBER.
    pub number_size: u16,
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

impl<L> Emit for Checker<'_, L> {
    fn builder(&self) -> &Builder {
        &self.builder
    }

    fn builder_mut(&mut self) -> &mut Builder {
        &mut self.builder
    }
}

impl<'a, L: Library> Checker<'a, L> {
    fn new(sources: &'a SourceMap, files: &'a dyn Files, options: Options) -> Self {
        let mut rules = Rules {
            number_size: Type::Long.size(),
            ..Rules::default()
        };
        if options.ten_liner {
            rules.defaults.variable = Type::Byte;
        }
        Self {
            sources,
            files,
            options,
            rules,
            library: L::default(),
            diagnostics: Vec::new(),
            extensions: BTreeSet::new(),
            source: Vec::new(),
            names: Default::default(),
            mentions: Default::default(),
            copies: Default::default(),
            labels: Default::default(),
            procedures: Default::default(),
            forward: Default::default(),
            calls: Default::default(),
            blocks: Default::default(),
            end_loop_follows: false,
            records: Default::default(),
            evaluation: Default::default(),
            table_work: 0,
            latest_label: None,
            builder: Builder::default(),
            deferred: VecDeque::new(),
            is_abandoned: false,
        }
    }

    fn context(&mut self) -> Context<'_, 'a, L> {
        Context(self)
    }

    fn reach(&mut self, point: Point) {
        L::reach(&mut self.context(), point);
    }

    /// Leaves a gap here, and fills it once the whole program has been read.
    fn later(&mut self, write: impl FnOnce(&mut Context<L>) -> Result<()> + 'static) {
        let (gap, span, write) = (self.gap(), self.span(), Box::new(write));
        self.deferred.push_back(Deferred { gap, span, write });
    }

    /// Reports it the first time that the program has grown too large to read on.
    fn is_over_budget(&mut self) -> bool {
        if self.builder.is_too_large() && !std::mem::replace(&mut self.is_abandoned, true) {
            let message = "by this line, the program is many times too large for the C64";
            self.report(Diagnostic::error(self.span(), message));
        }
        self.is_abandoned
    }

    /// Adds a warning, or an error after which the statement can still be read to its end.
    fn report(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
    }

    fn warn(&mut self, span: Span, message: impl Into<String>) {
        self.report(Diagnostic::warning(span, message));
    }

    fn note_extension(&mut self, span: Span, what: impl Into<String>) {
        self.extensions.insert((span, what.into()));
    }

    /// Reports a failure, so that reading can go on.
    fn recover<T>(&mut self, result: Result<T>) -> Option<T> {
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
        self.builder.span = Span::default();
        self.reach(Point::End);
        if self.rules.final_return {
            self.call(routine::RESET_COMPUTER, []);
        }
        self.emit(StmtKind::Halt);
        while let Some(Deferred { gap, span, write }) = self.deferred.pop_front()
            && !self.is_over_budget()
        {
            let result = self.fill(gap, span, |cx| write(&mut cx.context()));
            self.recover(result);
        }
        self.note_what_assembly_may_change();
        self.make_copies();
        self.export_to_assembly();
        self.finish_debug_table();
        self.warn_of_unset_variables();
        self.warn_of_mutual_recursion();
        self.diagnostics.sort_by_key(|diagnostic| diagnostic.span);
        self.diagnostics.dedup();
        let extensions = self.extensions.into_iter().map(|(span, what)| {
            Diagnostic::error(span, format!("{what} is an extension, which ugBASIC lacks"))
        });
        Analysis {
            extensions: extensions.collect(),
            integers: self.names.integers(),
            definitions: self.names.into_definitions(),
            program: self.builder.finish(),
            diagnostics: self.diagnostics,
        }
    }
}
