//! Hands each statement to the part that knows it.

use super::blocks::LoopKind;
use super::contents::Contents;
use super::{Checker, Library, Point, Result, error};
use crate::source::Diagnostic;
use crate::syntax::ast::{self, LoopTest, ProcedureKind, Statement, StatementKind as Kind};
use crate::tree::{Emit, StmtKind};

fn is_for_others(statement: &Statement) -> bool {
    statement.guard.is_some_and(|guard| !guard.includes_c64)
}

fn is_empty_for(statement: &Statement, following: &[&Statement]) -> bool {
    matches!(statement.kind, Kind::For { .. })
        && (following.iter())
            .find(|next| !matches!(next.kind, Kind::Label(_)))
            .is_some_and(|next| matches!(next.kind, Kind::Next(_)))
}

impl<L: Library> Checker<'_, L> {
    /// Leaves out the statements and procedures that are for other computers.
    pub fn for_this_target<'s>(&mut self, all: &'s [Statement]) -> Vec<&'s Statement> {
        let mut kept = Vec::new();
        let mut statements = all.iter();
        while let Some(statement) = statements.next() {
            let is_ours = !is_for_others(statement);
            if let Kind::Procedure { name, .. } | Kind::Function { name, .. } = &statement.kind {
                let known = self.procedures.announced.entry(name.text.clone());
                let known = known.or_insert((name.span, is_ours));
                if is_ours && !known.1 {
                    *known = (name.span, true);
                }
            }
            match &statement.kind {
                _ if is_ours => kept.push(statement),
                Kind::Procedure { name, .. } => {
                    let end = statements.find(|inner| matches!(inner.kind, Kind::EndProc(_)));
                    if end.is_none() {
                        self.report(Diagnostic::error(
                            name.span,
                            "this PROCEDURE has no END PROC",
                        ));
                    }
                }
                Kind::Command(phrase) if phrase.arguments.has("OPTION COMPILE") => {
                    self.warn(
                        statement.span,
                        "this program says that it is not for the C64",
                    );
                }
                _ => {}
            }
        }
        kept
    }

    pub fn statements(&mut self, statements: &[&Statement]) {
        let last_end_loop = statements
            .iter()
            .rposition(|it| matches!(it.kind, Kind::EndLoop));
        for (index, statement) in statements.iter().enumerate() {
            self.end_loop_follows = last_end_loop.is_some_and(|last| last > index);
            if let Some(next) = statements.get(index + 1) {
                self.warn_of_unguarded(statement, next);
            }
            self.statement(statement);
            if is_empty_for(statement, &statements[index + 1..]) {
                self.delay_pass();
            }
            if self.is_over_budget() {
                self.blocks = Default::default();
                self.procedures.open.clear();
                return;
            }
        }
    }

    /// In other BASICs, THEN guards the rest of the line.
    fn warn_of_unguarded(&mut self, statement: &Statement, next: &Statement) {
        let Kind::IfLine {
            then, otherwise, ..
        } = &statement.kind
        else {
            return;
        };
        let guarded = otherwise.as_ref().unwrap_or(then);
        let leaves = matches!(
            guarded.kind,
            Kind::Goto(_)
                | Kind::Return(_)
                | Kind::Exit { .. }
                | Kind::Continue { .. }
                | Kind::ExitProc { .. }
        );
        let acts = matches!(
            next.kind,
            Kind::Assign { .. }
                | Kind::Call { .. }
                | Kind::Command(_)
                | Kind::Goto(_)
                | Kind::Gosub(_)
                | Kind::Return(_)
                | Kind::Exit { .. }
                | Kind::Continue { .. }
        );
        if acts && !leaves && !next.starts_line && !self.options.ten_liner {
            let warning = Diagnostic::warning(
                next.span,
                "this statement runs whatever the IF decides",
            )
            .label(guarded.span, "THEN guards only this")
            .help("to guard both, write `IF ... THEN: ... : ENDIF`; otherwise start a new line");
            self.report(warning);
        }
    }

    fn statement(&mut self, statement: &Statement) {
        if is_for_others(statement) {
            return;
        }
        self.builder.span = statement.span;
        if !matches!(
            statement.kind,
            Kind::Dim(_) | Kind::EndType | Kind::Label(_)
        ) {
            self.abandon_record();
        }
        self.with_stop(statement, |cx| {
            let outcome = cx.dispatch_statement(&statement.kind);
            cx.recover(outcome);
        });
        self.settle_scratch();
    }

    fn dispatch_statement(&mut self, kind: &Kind) -> Result<()> {
        match kind {
            Kind::Label(label) => self.label_statement(label),
            Kind::Assign {
                place,
                value,
                as_type,
                direct,
            } => {
                let ty = as_type.as_ref().map(|ty| self.named_type(ty)).transpose()?;
                self.assignment(place, value, ty, *direct)?;
            }
            Kind::AssignArray { name, values } => {
                let array = self.array_named(name)?;
                Contents::read(self, values, array.element)?.assign(self, &array)?;
            }
            Kind::Call { name, arguments } => {
                self.call_procedure(name, arguments, self.rules.call_as_goto)?
            }
            Kind::Command(phrase) => L::statement(&mut self.context(), phrase)?,

            Kind::If(condition) => self.begin_if(condition)?,
            Kind::IfLine {
                condition,
                then,
                otherwise,
            } => self.if_line(condition, then, otherwise.as_deref()),
            Kind::ElseIf(condition) => self.else_branch(Some(condition))?,
            Kind::Else => self.else_branch(None)?,
            Kind::EndIf => self.end_if()?,
            Kind::Select(selector) => self.begin_select(selector),
            Kind::Case(values) => self.case(values)?,
            Kind::CaseElse => self.case(&[])?,
            Kind::EndSelect => self.end_select()?,

            Kind::For {
                index,
                from,
                to,
                step,
            } => self.begin_for(index, [from, to], step.as_ref())?,
            Kind::Next(index) => self.end_for(index.as_ref())?,
            Kind::Do => self.begin_loop(LoopKind::Do),
            Kind::Loop(test) => self.loop_statement(test.as_ref(), self.end_loop_follows)?,
            Kind::EndLoop => self.end_loop(LoopKind::Loop, None)?,
            Kind::While(condition) => self.begin_while(condition)?,
            Kind::Wend => self.end_loop(LoopKind::While, None)?,
            Kind::Repeat => self.begin_loop(LoopKind::Repeat),
            Kind::Until(test) => {
                self.end_loop(LoopKind::Repeat, Some(&LoopTest::Until(test.clone())))?
            }
            Kind::Exit { levels, condition } => {
                self.exit_loop(levels.as_ref(), condition.as_ref())?
            }
            Kind::Continue { levels, condition } => {
                self.continue_loop(levels.as_ref(), condition.as_ref())?
            }

            Kind::Goto(label) => self.label_named(label).map(|label| self.goto(label))?,
            Kind::Gosub(label) => self
                .label_named(label)
                .map(|label| L::call(&mut self.context(), label))?,
            Kind::On {
                selector,
                jump,
                targets,
            } => self.on(selector, *jump, targets)?,
            Kind::Return(result) => {
                self.set_result(result.as_ref())?;
                self.reach(Point::Return);
                self.emit(StmtKind::Return);
            }

            Kind::Procedure {
                name,
                parameters,
                kind,
            } => {
                self.count_procedure();
                self.begin_procedure(name, parameters, *kind);
            }
            Kind::EndProc(result) => self.end_procedure(result.as_ref())?,
            Kind::ExitProc { result, condition } => {
                self.exit_procedure(result.as_ref(), condition.as_ref())?
            }
            Kind::Function {
                name,
                parameters,
                value,
            } => {
                self.begin_procedure(name, parameters, ProcedureKind::Plain);
                self.end_procedure(Some(value))?;
            }

            Kind::Dim(declarations) => self.each(declarations, Self::declare),
            Kind::Const(constants) => self.each(constants, Self::define_constant),
            Kind::Global(items) | Kind::Shared(items) => self.expose(items),
            Kind::Type(name) => self.begin_record(name),
            Kind::EndType => self.end_record()?,
            Kind::Data { as_type, items } => L::data(&mut self.context(), as_type.as_ref(), items)?,
            Kind::Asm { text, span } => self.assembly(text, *span),
        }
        Ok(())
    }

    fn each<T>(&mut self, items: &[T], read: fn(&mut Self, &T) -> Result<()>) {
        for item in items {
            let outcome = read(self, item);
            self.recover(outcome);
        }
    }

    fn if_line(&mut self, condition: &ast::Expr, then: &Statement, otherwise: Option<&Statement>) {
        let (failed, end) = (self.new_label(), self.new_label());
        let condition = self.condition(condition);
        if let Some(condition) = self.recover(condition) {
            self.goto_unless(condition, failed);
        }
        self.guarded(then);
        self.goto(end);
        self.place_label(failed);
        otherwise
            .into_iter()
            .for_each(|statement| self.guarded(statement));
        self.place_label(end);
    }

    fn guarded(&mut self, statement: &Statement) {
        if matches!(statement.kind, Kind::Label(_) | Kind::Procedure { .. }) {
            self.recover::<()>(Err(error(
                statement.span,
                "this cannot follow THEN on its line",
            )));
        } else {
            self.statement(statement);
        }
    }
}
