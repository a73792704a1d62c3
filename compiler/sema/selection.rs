//! IF, SELECT CASE and ON.

use super::blocks::{Open, Words, unwind};
use super::{Checker, Library, Result, Type, error};
use crate::syntax::ast::{self, BinaryOp, Jump};
use crate::tree::{Emit, Expr, Label, LaterId, Place, StmtKind};

const IF: Words = ("IF", "ENDIF");
const SELECT: Words = ("SELECT CASE", "ENDSELECT");

pub(super) struct Selection {
    end: Label,
    /// Where an IF goes if its last condition fails, and a SELECT CASE if nothing matches.
    otherwise: Label,
    has_else: bool,
    /// What a SELECT CASE compares, unless that had an error.
    selector: Option<Place>,
    /// Its tests, which all go before the first CASE.
    tests: Vec<(Test, Label)>,
    gap: Option<LaterId>,
}

enum Test {
    Equals(i64),
    Holds(Expr),
}

impl<L: Library> Checker<'_, L> {
    fn push_selection(&mut self, words: Words, selector: Option<Place>) -> Label {
        let block = Selection {
            end: self.new_label(),
            otherwise: self.new_label(),
            has_else: false,
            selector,
            tests: Vec::new(),
            gap: None,
        };
        let otherwise = block.otherwise;
        self.blocks
            .selections
            .push(Open::new(block, words, self.span()));
        otherwise
    }

    fn selection(&mut self, words: Words, met: &str) -> Result<&mut Selection> {
        let stack = &mut self.blocks.selections;
        unwind(
            stack,
            words,
            (met, self.builder.span),
            &mut self.diagnostics,
        )
    }

    pub fn begin_if(&mut self, condition: &ast::Expr) -> Result<()> {
        let otherwise = self.push_selection(IF, None);
        let condition = self.condition(condition)?;
        self.goto_unless(condition, otherwise);
        Ok(())
    }

    /// ELSE, or ELSE IF with its condition.
    pub fn else_branch(&mut self, condition: Option<&ast::Expr>) -> Result<()> {
        let (next, span) = (self.new_label(), self.span());
        let open = self.selection(
            IF,
            if condition.is_some() {
                "ELSE IF"
            } else {
                "ELSE"
            },
        )?;
        if std::mem::replace(&mut open.has_else, condition.is_none()) {
            return Err(error(span, "this IF has already had its ELSE"));
        }
        let (end, failed) = (open.end, std::mem::replace(&mut open.otherwise, next));
        self.goto(end);
        self.place_label(failed);
        let condition = self.optional_condition(condition)?;
        self.goto_unless(condition, next);
        Ok(())
    }

    pub fn end_if(&mut self) -> Result<()> {
        let &mut Selection { otherwise, end, .. } = self.selection(IF, "ENDIF")?;
        self.blocks.selections.pop();
        self.place_label(otherwise);
        self.place_label(end);
        Ok(())
    }

    pub fn begin_select(&mut self, selector: &ast::Expr) {
        let selector = self.value(selector).and_then(|value| {
            let place = self.local("selector", value.ty);
            self.assign(&place, value).map(|()| place)
        });
        let selector = self.recover(selector);
        self.push_selection(SELECT, selector);
    }

    /// CASE with its values, or CASE ELSE with none.
    pub fn case(&mut self, values: &[ast::CaseValue]) -> Result<()> {
        let span = self.span();
        let open = self.selection(SELECT, "CASE")?;
        let (end, otherwise, selector) = (open.end, open.otherwise, open.selector.clone());
        if values.is_empty() && std::mem::replace(&mut open.has_else, true) {
            return Err(error(
                span,
                "this SELECT CASE has already had its CASE ELSE",
            ));
        }
        if open.gap.is_some() {
            self.goto(end);
        } else {
            let gap = self.gap();
            self.selection(SELECT, "CASE")?.gap = Some(gap);
        }
        let label = if values.is_empty() {
            otherwise
        } else {
            self.new_label()
        };
        self.place_label(label);
        if values.iter().any(|value| value.last.is_some()) {
            self.note_extension(span, "CASE with a range");
        } else if values.len() > 1 {
            self.note_extension(span, "CASE with several values");
        }
        let Some(selector) = selector else {
            return Ok(());
        };
        for value in values {
            let test = match &value.last {
                Some(last) => self.range_test(&selector, [&value.first, last])?,
                None => self.case_test(&selector, &value.first)?,
            };
            if matches!(&test, Test::Holds(condition) if self.calls_the_program(condition)) {
                self.keep_for_each_call(&selector);
            }
            self.selection(SELECT, "CASE")?.tests.push((test, label));
        }
        Ok(())
    }

    fn range_test(&mut self, selector: &Place, written: [&ast::Expr; 2]) -> Result<Test> {
        let (first, last) = (self.value(written[0])?, self.value(written[1])?);
        let span = written[0].span.to(written[1].span);
        let from = self.operate(
            BinaryOp::GreaterOrEqual,
            selector.read(),
            first.clone(),
            written[0].span,
        )?;
        let to = self.operate(
            BinaryOp::LessOrEqual,
            selector.read(),
            last.clone(),
            written[1].span,
        )?;
        if first.as_constant().and(last.as_constant()).is_some()
            && self
                .operate(BinaryOp::LessOrEqual, first, last, span)?
                .as_constant()
                == Some(0)
        {
            self.warn(
                span,
                "this range is empty, since its first value is above its last",
            );
        }
        Ok(Test::Holds(from & to))
    }

    fn case_test(&mut self, selector: &Place, written: &ast::Expr) -> Result<Test> {
        let value = self.value(written)?;
        let is_plain = |ty: Type| ty.is_integer() && ty != Type::Bit;
        match value.as_constant() {
            Some(key)
                if is_plain(value.ty) && is_plain(selector.ty) && selector.ty.has_room_for(key) =>
            {
                Ok(Test::Equals(key))
            }
            _ => self
                .operate(BinaryOp::Equal, selector.read(), value, written.span)
                .map(Test::Holds),
        }
    }

    pub fn end_select(&mut self) -> Result<()> {
        let open = self.selection(SELECT, "ENDSELECT")?;
        let (tests, selector) = (std::mem::take(&mut open.tests), open.selector.take());
        let &mut Selection {
            end,
            otherwise,
            has_else,
            gap,
            ..
        } = open;
        let head = self
            .blocks
            .selections
            .pop()
            .map_or(self.span(), |open| open.span);
        if let (Some(gap), Some(selector)) = (gap, selector) {
            self.fill(gap, head, |cx| cx.dispatch(&selector, tests, otherwise));
        }
        if !has_else {
            self.place_label(otherwise);
        }
        self.place_label(end);
        Ok(())
    }

    /// Makes the tests in order, with one switch for each run of constants.
    fn dispatch(&mut self, selector: &Place, tests: Vec<(Test, Label)>, otherwise: Label) {
        let mut keys = Vec::new();
        for (test, label) in tests {
            match test {
                Test::Equals(key) => keys.push((key, label)),
                Test::Holds(condition) => {
                    self.switch(selector.read(), std::mem::take(&mut keys));
                    self.goto_if(condition, label);
                }
            }
        }
        self.switch(selector.read(), keys);
        self.goto(otherwise);
    }

    pub fn on(&mut self, selector: &ast::Expr, jump: Jump, written: &[ast::Label]) -> Result<()> {
        let selector = self.integer_value(selector)?;
        let mut targets = Vec::new();
        for label in written {
            let target = match label {
                ast::Label::Name(name) if jump == Jump::Proc => {
                    self.procedure_named(name).map(|it| it.entry)
                }
                _ => self.label_named(label),
            };
            targets.extend(self.recover(target));
        }
        let numbers = 1..=selector.ty.max();
        if jump == Jump::Goto {
            self.switch(selector, numbers.zip(targets).collect());
            return Ok(());
        }
        let end = self.new_label();
        let calls: Vec<_> = targets.iter().map(|_| self.new_label()).collect();
        self.emit(StmtKind::Switch(
            selector,
            numbers.zip(calls.clone()).collect(),
            end,
        ));
        for (call, target) in calls.into_iter().zip(targets) {
            self.place_label(call);
            L::call(&mut self.context(), target);
            self.goto(end);
        }
        self.place_label(end);
        Ok(())
    }
}
