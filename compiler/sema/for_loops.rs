//! FOR and NEXT.
//!
//! The limit is tested once on entry, and then at the bottom by the cheapest test that is exact
//! even at the edge of the index's type. The limit and the step are evaluated again at each NEXT;
//! moving what does not change out of the loop is left to the optimiser.

use super::blocks::{Loop, LoopKind};
use super::names::Usage;
use super::{Checker, Library, Point, Result};
use crate::abi::routine;
use crate::source::Diagnostic;
use crate::syntax::ast::{self, BinaryOp, UnaryOp};
use crate::tree::{
    Comparison, CountedLoop, Emit, Expr, ExprKind, Label, Place, PlaceKind, StmtKind, Type, float,
};

pub(super) struct ForLoop {
    name: String,
    index: Place,
    /// Where the index started, for when the body moves it back.
    start: Expr,
    limit: Expr,
    step: Expr,
}

#[derive(Clone, Copy, PartialEq)]
enum Direction {
    Up,
    Down,
}

impl Direction {
    /// How an index that has not reached the limit compares with it.
    fn short_of(self) -> Comparison {
        match self {
            Self::Up => Comparison::Less,
            Self::Down => Comparison::Greater,
        }
    }

    fn within(self) -> Comparison {
        match self {
            Self::Up => Comparison::LessOrEqual,
            Self::Down => Comparison::GreaterOrEqual,
        }
    }
}

/// A test that depends on the direction of a step, which may be known only at run time.
fn by_direction(step: &Expr, test: impl Fn(Direction) -> Expr) -> Expr {
    if !step.ty.is_signed() {
        return test(Direction::Up);
    }
    let down = step.clone().below(0);
    match down.as_constant() {
        Some(0) => test(Direction::Up),
        Some(_) => test(Direction::Down),
        None => (down.clone() & test(Direction::Down)) | (!down & test(Direction::Up)),
    }
}

/// The least and the greatest value that an expression can have, by its form alone.
fn bounds(value: &Expr) -> (i64, i64) {
    match &value.kind {
        ExprKind::Constant(value) => (*value, *value),
        ExprKind::Resize(inner)
            if value.ty.holds(inner.ty.min()) && value.ty.holds(inner.ty.max()) =>
        {
            bounds(inner)
        }
        _ => (value.ty.min(), value.ty.max()),
    }
}

fn index_name(index: &ast::Expr) -> &str {
    match &index.kind {
        ast::ExprKind::Name(name) | ast::ExprKind::ThreadVariable(name) => &name.text,
        _ => "",
    }
}

impl<L: Library> Checker<'_, L> {
    pub fn begin_for(
        &mut self,
        index: &ast::Expr,
        [from, to]: [&ast::Expr; 2],
        step: Option<&ast::Expr>,
    ) -> Result<()> {
        let (top, exit) = self.push_loop(LoopKind::For);
        let name = index_name(index).to_owned();
        let index = self.place_for(index, self.rules.defaults.variable, Usage::Lend)?;
        let (first, limit) = (self.bound(from, &index)?, self.bound(to, &index)?);
        let step = match step {
            Some(step) if index.ty.is_integer() => self.integer_step(step)?,
            Some(step) => self.value_as(step, index.ty)?,
            None => self.convert(Expr::byte(1), index.ty, self.span())?,
        };
        let start = if first.as_constant().is_some() {
            first
        } else {
            let start = match index.kind {
                PlaceKind::Variable(_) => self.local("start", index.ty),
                _ => L::task_variable(&mut self.context(), "start", index.ty),
            };
            self.keep_for_each_call(&start);
            self.assign(&start, first)?;
            start.read()
        };
        let counting = ForLoop {
            name,
            index,
            start,
            limit,
            step,
        };
        let enters = self.first_test(&counting)?;
        self.emit(StmtKind::Branch(enters, top, exit));
        self.place_label(top);
        if let Some(open) = self.blocks.loops.last_mut() {
            open.block.counting = Some(counting);
        }
        Ok(())
    }

    /// An empty FOR is a pause, so each pass takes about the 200 cycles that it does with ugbc.
    pub fn delay_pass(&mut self) {
        const UNITS_OF_FIVE_CYCLES: i64 = 31;
        self.later(|cx| {
            if !cx.program().keeps_ugbc_pace {
                cx.call(routine::WAIT_CYCLES, [Expr::word(UNITS_OF_FIVE_CYCLES)]);
            }
            Ok(())
        });
    }

    /// The start or the limit, in the type of the index.
    fn bound(&mut self, written: &ast::Expr, index: &Place) -> Result<Expr> {
        let (value, ty) = (self.value(written)?, index.ty);
        if let Some(number) = value.as_constant()
            && (value.ty.is_integer() && ty.is_integer() && !ty.holds(number))
        {
            let unsigned = match &written.kind {
                ast::ExprKind::Unary(UnaryOp::Negate, inner) => inner,
                _ => written,
            };
            let message = format!(
                "the index is {}, and cannot hold {number}",
                ty.with_article()
            );
            let diagnostic = match self.is_literal(unsigned) {
                true => Diagnostic::error(written.span, message),
                false => Diagnostic::warning(written.span, message),
            };
            let wider = super::typing::holding_both(&index.read(), &value);
            self.report(diagnostic.help(format!("declare the index `AS {wider}`")));
        }
        self.convert_written(written, value, ty)
    }

    fn integer_step(&mut self, written: &ast::Expr) -> Result<Expr> {
        let exact = self.value(written)?;
        let is_fraction =
            exact.ty == Type::Float && float::known(&exact).is_none_or(|it| it.fract() != 0.0);
        let step = self.as_integer(written, exact)?;
        if is_fraction {
            let warning = Diagnostic::warning(
                written.span,
                "the index is an integer, so the step loses its fraction",
            );
            self.report(warning.help("declare the index `AS FLOAT`"));
        } else if step.as_constant() == Some(0) {
            self.warn(written.span, "with a step of 0 the loop never runs");
        }
        Ok(step)
    }

    /// Sets the index, and tells whether the body runs at all.
    fn first_test(&mut self, counting: &ForLoop) -> Result<Expr> {
        let ForLoop {
            index,
            start,
            limit,
            step,
            ..
        } = counting;
        let limit = self.snapshot(limit.clone())?;
        let step = self.snapshot(step.clone())?;
        self.assign(index, start.clone())?;
        if !index.ty.is_integer() {
            return self.fraction_within(start, &limit, &step);
        }
        if step.as_constant() == Some(0) {
            return Ok(Expr::truth(false));
        }
        Ok(by_direction(&step, |way| {
            start.clone().compare(way.within(), limit.clone())
        }))
    }

    fn fraction_within(&mut self, index: &Expr, limit: &Expr, step: &Expr) -> Result<Expr> {
        let span = self.span();
        let down = self.operate(BinaryOp::Less, step.clone(), Expr::byte(0), span)?;
        let above = self.operate(BinaryOp::GreaterOrEqual, index.clone(), limit.clone(), span)?;
        let below = self.operate(BinaryOp::LessOrEqual, index.clone(), limit.clone(), span)?;
        Ok(Expr::choose(down, above, below))
    }

    pub fn end_for(&mut self, named: Option<&ast::Expr>) -> Result<()> {
        if let Some(named) = named {
            self.check_index(named);
        }
        let Loop {
            top,
            exit,
            counting,
            ..
        } = self.pop_loop(LoopKind::For)?;
        let Some(counting) = counting else {
            return Ok(());
        };
        let again = self.new_label();
        let limit = self.snapshot(counting.limit.clone())?;
        let step = self.snapshot(counting.step.clone())?;
        let index = &counting.index;
        if index.ty.is_integer() {
            self.next_integer(index, limit, bounds(&counting.limit), &step, again);
            self.reach(Point::EndOfPass);
            self.goto(exit);
            self.place_label(again);
            let moved = by_direction(&step, |way| {
                index.read().compare(way.within(), counting.start.clone())
            });
            // From the edge of the type, a longer step wraps round to beyond the start.
            let wrapped = by_direction(&step, |way| {
                let edge = if way == Direction::Up {
                    index.ty.min()
                } else {
                    index.ty.max()
                };
                let nearest = Expr::constant(index.ty, edge) + step.clone();
                index.read().compare(way.short_of(), nearest.to(index.ty))
            });
            let (check, ()) = self.capture(|cx| {
                cx.goto_if(moved, exit);
                if !matches!(step.as_constant(), Some(1 | -1)) {
                    cx.goto_if(wrapped, exit);
                }
            });
            let (index, gap) = (index.clone(), self.gap());
            self.program_mut().counted_loops.push(CountedLoop {
                index,
                top,
                again,
                gap,
                check,
            });
        } else {
            let next = self.operate(BinaryOp::Add, index.read(), step.clone(), self.span())?;
            self.assign(index, next)?;
            let within = self.fraction_within(&index.read(), &limit, &step)?;
            self.goto_if(within, again);
            self.reach(Point::EndOfPass);
            self.goto(exit);
            self.place_label(again);
        }
        self.reach(Point::EndOfPass);
        self.goto(top);
        self.place_label(exit);
        Ok(())
    }

    /// Steps the index, and goes to `again` if it is still within the limit.
    fn next_integer(
        &mut self,
        index: &Place,
        limit: Expr,
        (least, greatest): (i64, i64),
        step: &Expr,
        again: Label,
    ) {
        let advance = |cx: &mut Self| cx.store(index, index.read() + step.clone());
        let within = || {
            by_direction(step, |way| {
                index.read().compare(way.within(), limit.clone())
            })
        };
        let (shortest, longest) = bounds(step);
        if index.ty.holds(greatest + longest.max(0)) && index.ty.holds(least + shortest.min(0)) {
            advance(self);
            return self.goto_if(within(), again);
        }
        let last_but_one = match step.as_constant() {
            Some(1 | -1) => Some(limit.clone()),
            Some(by) if least == greatest => Some((least - by + by.signum()).into()),
            _ => None,
        };
        let old = self.keep(index.read());
        let Some(last_but_one) = last_but_one else {
            advance(self);
            let unwrapped = by_direction(step, |way| {
                old.clone().compare(way.short_of(), index.read())
            });
            return self.goto_if(unwrapped & within(), again);
        };
        // Testing before the step needs no room beyond the limit.
        let last = self.new_label();
        self.goto_unless(
            by_direction(step, |way| {
                old.clone().compare(way.short_of(), last_but_one.clone())
            }),
            last,
        );
        advance(self);
        self.goto(again);
        self.place_label(last);
        advance(self);
    }

    fn check_index(&mut self, named: &ast::Expr) {
        let name = index_name(named);
        let counting = |open: &super::blocks::Open<Loop>| {
            open.block.counting.as_ref().map(|it| it.name.clone())
        };
        let loops = &mut self.blocks.loops;
        let Some((open, expected)) = loops.last().and_then(|open| Some((open, counting(open)?)))
        else {
            return;
        };
        if expected == name {
            if let Some(entry) = self.entry_of(name) {
                self.names.entries[entry].definition.uses.push(named.span);
            }
            return;
        }
        let message = format!("the loop over `{expected}` must end before one over `{name}`");
        let diagnostic = Diagnostic::error(named.span, message)
            .label(open.span, format!("this FOR needs `NEXT {expected}`"));
        // Carry on as if the loops had been opened in the other order.
        let (meant, last) = (
            loops
                .iter()
                .rposition(|open| counting(open).as_deref() == Some(name)),
            loops.len() - 1,
        );
        loops[last].excused = true;
        loops.swap(meant.unwrap_or(last), last);
        self.report(diagnostic);
    }

    /// The greatest value of the index of an open loop with constant bounds, if this reads one.
    pub fn highest_value_of(&self, value: &Expr) -> Option<i64> {
        let PlaceKind::Variable(wanted) = value.as_place()?.kind else {
            return None;
        };
        let mut loops = self
            .blocks
            .loops
            .iter()
            .rev()
            .filter_map(|open| open.block.counting.as_ref());
        let counting =
            loops.find(|it| matches!(it.index.kind, PlaceKind::Variable(id) if id == wanted))?;
        counting
            .start
            .as_constant()
            .max(counting.limit.as_constant())
    }
}
