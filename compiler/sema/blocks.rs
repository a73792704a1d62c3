//! Loops, and the matching of blocks.
//!
//! As in ugbc, loops and conditional blocks nest separately, so one may overlap the other.

use super::for_loops::ForLoop;
use super::selection::Selection;
use super::{Checker, Failure, Library, Point, Result};
use crate::source::{Diagnostic, Span};
use crate::syntax::ast::{self, LoopTest};
use crate::tree::{Emit, Expr, Label, StmtKind};

#[derive(Default)]
pub(super) struct Blocks {
    pub loops: Vec<Open<Loop>>,
    pub selections: Vec<Open<Selection>>,
}

/// A block that has not met its end.
pub(super) struct Open<T> {
    pub block: T,
    /// The words that open and close it.
    pub words: Words,
    pub span: Span,
    /// An error has already pointed at it.
    pub excused: bool,
}

pub(super) type Words = (&'static str, &'static str);

#[derive(Clone, Copy, PartialEq)]
pub enum LoopKind {
    For,
    While,
    Repeat,
    Do,
    Loop,
    Game,
}

pub(super) struct Loop {
    pub top: Label,
    pub exit: Label,
    /// The end of a pass, if a CONTINUE goes there.
    next: Option<Label>,
    pub counting: Option<ForLoop>,
}

impl LoopKind {
    fn words(self) -> Words {
        match self {
            Self::For => ("FOR", "NEXT"),
            Self::While => ("WHILE", "WEND"),
            Self::Repeat => ("REPEAT", "UNTIL"),
            Self::Do => ("DO", "LOOP"),
            Self::Loop => ("LOOP", "END LOOP"),
            Self::Game => ("BEGIN GAMELOOP", "END GAMELOOP"),
        }
    }
}

impl<T> Open<T> {
    pub fn new(block: T, words: Words, span: Span) -> Self {
        Self {
            block,
            words,
            span,
            excused: false,
        }
    }

    fn unclosed(&self, met: Option<Span>) -> Option<Diagnostic> {
        let (opener, closer) = self.words;
        let diagnostic = Diagnostic::error(self.span, format!("this {opener} has no {closer}"));
        let diagnostic = match met {
            Some(met) => diagnostic.label(met, format!("{closer} must come before this")),
            None => diagnostic,
        };
        (!self.excused).then_some(diagnostic)
    }
}

/// Brings the innermost block that `words` open to the top of its stack, for the statement `met`.
pub fn unwind<'s, T>(
    stack: &'s mut Vec<Open<T>>,
    words: Words,
    (met, span): (&str, Span),
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<&'s mut T> {
    let Some(index) = stack.iter().rposition(|open| open.words == words) else {
        let mut diagnostic = Diagnostic::error(span, format!("{met} without {}", words.0));
        if let Some(open) = stack.last_mut() {
            open.excused = true;
            let (opener, closer) = open.words;
            diagnostic = diagnostic.label(open.span, format!("this {opener} ends with {closer}"));
        }
        return Err(diagnostic.into());
    };
    diagnostics.extend(
        stack
            .drain(index + 1..)
            .filter_map(|open| open.unclosed(Some(span))),
    );
    Ok(&mut stack[index].block)
}

impl<L: Library> Checker<'_, L> {
    /// Reports every block that is still open.
    pub fn abandon_blocks(&mut self, met: Option<Span>) {
        let Blocks { loops, selections } = std::mem::take(&mut self.blocks);
        let loops = loops.iter().map(|open| open.unclosed(met));
        let selections = selections.iter().map(|open| open.unclosed(met));
        self.diagnostics.extend(loops.chain(selections).flatten());
    }

    /// A game loop may run to the end of the program.
    pub fn finish_game_loop(&mut self) {
        if self.is_directly_in(LoopKind::Game) {
            let closed = self.end_loop(LoopKind::Game, None);
            self.recover(closed);
        }
    }

    fn is_directly_in(&self, kind: LoopKind) -> bool {
        self.blocks
            .loops
            .last()
            .is_some_and(|open| open.words == kind.words())
    }

    /// Gives the labels of the top and the exit, which the caller places.
    pub fn push_loop(&mut self, kind: LoopKind) -> (Label, Label) {
        let (top, exit, counting) = (self.new_label(), self.new_label(), None);
        let block = Loop {
            top,
            exit,
            next: None,
            counting,
        };
        self.blocks
            .loops
            .push(Open::new(block, kind.words(), self.span()));
        (top, exit)
    }

    /// The code that ends a pass must follow.
    pub fn pop_loop(&mut self, kind: LoopKind) -> Result<Loop> {
        let (words, loops) = (kind.words(), &mut self.blocks.loops);
        unwind(
            loops,
            words,
            (words.1, self.builder.span),
            &mut self.diagnostics,
        )?;
        let block = loops.pop().ok_or(Failure::Reported)?.block;
        if let Some(next) = block.next {
            self.place_label(next);
        }
        Ok(block)
    }

    /// Opens a loop with no test at its top.
    pub fn begin_loop(&mut self, kind: LoopKind) {
        if kind == LoopKind::Repeat {
            self.reach(Point::EndOfPass);
        }
        let (top, _) = self.push_loop(kind);
        self.place_label(top);
        if matches!(kind, LoopKind::Do | LoopKind::Loop) {
            self.reach(Point::EndOfPass);
        }
    }

    pub fn begin_while(&mut self, condition: &ast::Expr) -> Result<()> {
        let (top, exit) = self.push_loop(LoopKind::While);
        self.place_label(top);
        let condition = self.condition(condition)?;
        self.goto_unless(condition, exit);
        Ok(())
    }

    /// Closes a loop, which goes round again unless it has a test here that says otherwise.
    pub fn end_loop(&mut self, kind: LoopKind, test: Option<&LoopTest>) -> Result<()> {
        let Loop { top, exit, .. } = self.pop_loop(kind)?;
        if kind == LoopKind::Game {
            self.reach(Point::EndOfGameLoop);
        }
        self.reach(Point::EndOfPass);
        let branch = match test {
            None => StmtKind::Goto(top),
            Some(LoopTest::While(test)) => StmtKind::Branch(self.condition(test)?, top, exit),
            Some(LoopTest::Until(test)) => StmtKind::Branch(self.condition(test)?, exit, top),
        };
        self.emit(branch);
        self.place_label(exit);
        Ok(())
    }

    /// LOOP closes a DO, or else opens a loop of its own.
    pub fn loop_statement(
        &mut self,
        test: Option<&LoopTest>,
        end_loop_follows: bool,
    ) -> Result<()> {
        if self.is_directly_in(LoopKind::Do) || test.is_some() || !end_loop_follows {
            return self.end_loop(LoopKind::Do, test);
        }
        self.begin_loop(LoopKind::Loop);
        Ok(())
    }

    pub fn exit_loop(
        &mut self,
        levels: Option<&ast::Expr>,
        condition: Option<&ast::Expr>,
    ) -> Result<()> {
        let index = self.enclosing_loop(levels, ["EXIT", "leave"])?;
        let condition = self.optional_condition(condition)?;
        self.goto_if(condition, self.blocks.loops[index].block.exit);
        Ok(())
    }

    pub fn continue_loop(
        &mut self,
        levels: Option<&ast::Expr>,
        condition: Option<&ast::Expr>,
    ) -> Result<()> {
        self.note_extension(self.span(), "CONTINUE");
        let index = self.enclosing_loop(levels, ["CONTINUE", "reach across"])?;
        let known = self.blocks.loops[index].block.next;
        let next = known.unwrap_or_else(|| self.new_label());
        self.blocks.loops[index].block.next = Some(next);
        let condition = self.optional_condition(condition)?;
        self.goto_if(condition, next);
        Ok(())
    }

    /// The position of the loop that is so many levels out, counting from 1.
    fn enclosing_loop(
        &mut self,
        levels: Option<&ast::Expr>,
        [word, verb]: [&str; 2],
    ) -> Result<usize> {
        let levels = levels.map(|levels| self.constant_in(levels, "number of loops", 0..=0xffff));
        let levels = levels.transpose()?.unwrap_or(1).max(1) as usize;
        let open = self.blocks.loops.len();
        open.checked_sub(levels).ok_or_else(|| {
            let outside = Diagnostic::error(self.span(), format!("{word} outside any loop"));
            match open {
                0 if self.in_procedure() => outside.help("EXIT PROC leaves a procedure"),
                0 => outside,
                _ => Diagnostic::error(self.span(), format!("{word} cannot {verb} {levels} loops"))
                    .note(format!("it is inside only {open}")),
            }
            .into()
        })
    }

    pub fn optional_condition(&mut self, written: Option<&ast::Expr>) -> Result<Expr> {
        written.map_or(Ok(Expr::truth(true)), |written| self.condition(written))
    }
}
