//! All that passes between the core language and a library: what each may ask of the other.

use std::ops::RangeInclusive;

use super::{
    Array, Asset, Checker, Entity, Failure, LoopKind, Options, Procedure, Result, Rules, Type,
    Usage,
};
use crate::source::{Diagnostic, Files, SourceMap, Span};
use crate::syntax::ast::{self, BinaryOp, LoopTest, Name, Phrase};
use crate::tree::{Buffer, Builder, Emit, Expr, ExprKind, Label, Place, StmtKind};

/// The statements and functions of the dialect. A value of it is its state while a program is read.
pub trait Library: Default + 'static {
    fn statement(cx: &mut Context<Self>, phrase: &Phrase) -> Result<()>;
    fn function(cx: &mut Context<Self>, phrase: &Phrase) -> Result<Expr>;
    fn data(cx: &mut Context<Self>, ty: Option<&ast::Type>, items: &[ast::DataItem]) -> Result<()>;

    /// An operator on strings, or with a VECTOR, a NUMBER or a FLOAT.
    fn operate(
        cx: &mut Context<Self>,
        op: BinaryOp,
        operands: [Expr; 2],
        span: Span,
    ) -> Result<Expr>;
    /// A conversion between numeric types, of which one is NUMBER or FLOAT.
    fn convert(cx: &mut Context<Self>, value: Expr, to: Type, span: Span) -> Result<Expr>;
    /// A cast that makes a resource; `None` for one that only converts.
    fn cast(cx: &mut Context<Self>, value: &Expr, to: Type) -> Option<Result<Expr>>;

    /// Calls a subroutine or a procedure.
    fn call(cx: &mut Context<Self>, label: Label);
    fn reach(cx: &mut Context<Self>, point: Point);

    fn task_count(cx: &mut Context<Self>) -> u32;
    fn current_task(cx: &mut Context<Self>) -> Expr;
    /// A variable of which each task has its own.
    fn task_variable(cx: &mut Context<Self>, name: &str, ty: Type) -> Place;
}

/// A place in the core language's code where the library may add its own.
pub enum Point {
    Start,
    Label(Label),
    /// A loop is about to go round again.
    EndOfPass,
    Return,
    /// EXIT PROC or END PROC of a parallel procedure.
    EndOfTask,
    EndOfProcedure,
    /// A pass of a game loop ends.
    EndOfGameLoop,
    /// A checked build has found this fault, and must stop.
    Fault(Fault),
    End,
}

/// Why a program stops.
pub struct Fault {
    pub cause: String,
    /// The integer that follows the cause, and the text that follows that.
    pub value: Option<(Expr, String)>,
}

impl Fault {
    pub fn with_value(cause: String, value: Expr, rest: &str) -> Self {
        let value = Some((value, rest.to_owned()));
        Self { cause, value }
    }
}

impl From<&str> for Fault {
    fn from(cause: &str) -> Self {
        let (cause, value) = (cause.to_owned(), None);
        Self { cause, value }
    }
}

/// What a library's handler sees of the program being read. It writes code through [`Emit`].
pub struct Context<'c, 'a, L>(pub(super) &'c mut Checker<'a, L>);

macro_rules! from_the_checker {
    (
        reads { $($(#[$a:meta])* fn $read:ident($($x:ident: $xt:ty),* $(,)?) -> $rt:ty;)* }
        changes { $($(#[$b:meta])* fn $change:ident($($y:ident: $yt:ty),* $(,)?) $(-> $ct:ty)?;)* }
    ) => {
        impl<L: Library> Context<'_, '_, L> {
            $($(#[$a])* pub fn $read(&self, $($x: $xt),*) -> $rt { self.0.$read($($x),*) })*
            $($(#[$b])* pub fn $change(&mut self, $($y: $yt),*) $(-> $ct)? { self.0.$change($($y),*) })*
        }
    };
}

from_the_checker! {
    reads {
        // Where the statement stands.
        fn in_constant() -> bool;
        fn in_table() -> bool;
        fn in_procedure() -> bool;
        fn in_task() -> bool;

        // Names.
        fn has_variable(name: &str) -> bool;
        fn has_label(name: &str) -> bool;
        fn names_a_procedure(name: &str) -> bool;
        fn place_of_procedure(name: &Name) -> Option<Span>;
        fn has_initial_values(array: &Array) -> bool;
        fn first_value(place: &Place) -> Option<i64>;
        fn entities() -> Vec<Entity>;
        fn numbered_lines() -> &[(u32, Label)];

        // Values.
        fn literal(value: i64) -> Expr;
        fn true_value() -> Expr;
        fn is_literal(written: &ast::Expr) -> bool;
        fn read_described(place: &Place) -> Expr;
        fn read_like_first(array: &Array, position: Expr) -> Expr;
        fn object_behind(value: &Expr) -> Option<Buffer>;
        fn leaves_of(place: &Place) -> Vec<Place>;
        fn type_in_words(ty: Type) -> String;
        fn checks_room_in(place: &Place) -> bool;
        fn mismatch(written: &ast::Expr, wanted: &str, found: &Expr) -> Failure;
    }
    changes {
        // From what is written to what it means.
        fn value(written: &ast::Expr) -> Result<Expr>;
        fn value_as(written: &ast::Expr, ty: Type) -> Result<Expr>;
        fn integer_value(written: &ast::Expr) -> Result<Expr>;
        fn condition(written: &ast::Expr) -> Result<Expr>;
        fn constant_value(written: &ast::Expr) -> Result<Expr>;
        fn constant_in(written: &ast::Expr, what: &str, range: RangeInclusive<i64>) -> Result<i64>;
        fn constant_text(written: &ast::Expr) -> Result<String>;
        fn place_for(written: &ast::Expr, default: Type, usage: Usage) -> Result<Place>;
        fn whole_array(written: &ast::Expr) -> Result<Option<Array>>;
        fn array_named(name: &Name) -> Result<Array>;
        fn array_or_usual(name: &Name, dimensions: usize, usage: Usage) -> Result<Array>;
        fn find(name: &Name, usage: Usage) -> Result<Option<Entity>>;
        fn implied_variable(name: &Name, ty: Type) -> Result<Place>;
        fn implied_array(name: &Name, ty: Type, dimensions: &[u32]) -> Result<Array>;
        fn named_type(written: &ast::Type) -> Result<Type>;
        fn label_named(written: &ast::Label) -> Result<Label>;
        fn read_asset(name: &str, span: Span) -> Result<Asset>;
        fn numbers_in_file(name: &str, span: Span) -> Result<Vec<Expr>>;

        // The dialect's operations.
        fn operate(op: BinaryOp, left: Expr, right: Expr, span: Span) -> Result<Expr>;
        fn operate_with(op: BinaryOp, left: Expr, written: &ast::Expr) -> Result<Expr>;
        fn magnitude(value: Expr) -> Expr;
        fn convert(value: Expr, to: Type, span: Span) -> Result<Expr>;
        fn assign(place: &Place, value: Expr) -> Result<()>;
        fn check_room(place: &Place, target: Span, exact: Expr);
        fn fill_array(array: &Array, value: Expr) -> Result<()>;
        fn clear_variable(place: &Place) -> Result<()>;
        fn may_change(resource: &Expr);
        fn snapshot(value: Expr) -> Result<Expr>;
        fn begin_loop(kind: LoopKind);
        fn end_loop(kind: LoopKind, test: Option<&LoopTest>) -> Result<()>;

        // Procedures.
        fn procedure_named(name: &Name) -> Result<Procedure>;
        fn add_procedure(name: &Name, procedure: Procedure, declaration: String);
        fn pass_arguments(name: &Name, procedure: &Procedure, written: &[ast::Expr]) -> Result<()>;
        fn call_procedure(name: &Name, arguments: &[ast::Expr], as_goto: bool) -> Result<()>;
        fn latest_result(name: &Name) -> Result<Expr>;

        // Messages.
        fn report(diagnostic: Diagnostic);
        fn warn(span: Span, message: impl Into<String>);
        /// Records a use of something that ugBASIC lacks. `what` is read as "... is an extension".
        fn note_extension(span: Span, what: impl Into<String>);

        fn later(write: impl FnOnce(&mut Context<L>) -> Result<()> + 'static);
    }
}

impl<'a, L: Library> Context<'_, 'a, L> {
    pub fn state(&mut self) -> &mut L {
        &mut self.0.library
    }

    pub fn rules(&self) -> &Rules {
        &self.0.rules
    }

    pub fn rules_mut(&mut self) -> &mut Rules {
        &mut self.0.rules
    }

    pub fn options(&self) -> &Options {
        &self.0.options
    }

    pub fn sources(&self) -> &'a SourceMap {
        self.0.sources
    }

    /// The arguments of every command in the program, above this line and below it.
    pub fn commands(&self) -> Vec<&'a ast::Arguments> {
        let (mut commands, mut waiting) = (Vec::new(), self.0.source.clone());
        while let Some(statement) = waiting.pop() {
            match &statement.kind {
                ast::StatementKind::Command(phrase) => commands.push(&phrase.arguments),
                ast::StatementKind::IfLine {
                    then, otherwise, ..
                } => waiting.extend(std::iter::once(&**then).chain(otherwise.as_deref())),
                _ => {}
            }
        }
        commands
    }

    pub fn files(&self) -> &'a dyn Files {
        self.0.files
    }

    /// A value that is worked out once the whole program has been read.
    pub fn later_value(
        &mut self,
        ty: Type,
        write: impl FnOnce(&mut Context<L>) -> Result<Expr> + 'static,
    ) -> Expr {
        let id = self.new_kept();
        self.later(move |cx| write(cx).map(|value| cx.emit(StmtKind::Keep(id, value.to(ty)))));
        Expr::new(ExprKind::Kept(id), ty)
    }
}

impl<L> Emit for Context<'_, '_, L> {
    fn builder(&self) -> &Builder {
        &self.0.builder
    }

    fn builder_mut(&mut self) -> &mut Builder {
        &mut self.0.builder
    }
}
