//! CONST, and the expressions that must be known at compile time.
//!
//! These have rules of their own: 32-bit arithmetic, and logic that gives 1 or 0.

use std::ops::RangeInclusive;

use super::names::{Entity, Usage};
use super::{Checker, DefinitionKind, Library, Result, Type, error};
use crate::source::{Diagnostic, Span};
use crate::syntax::ast::{self, BinaryOp, ConstantCheck};
use crate::tree::{Comparison, Expr, ExprKind, Operator, petscii, strings};

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Evaluation {
    #[default]
    Running,
    Constant,
    /// The value of a CONST.
    Naming,
    /// A value of a table, where AND, OR and XOR go bit by bit and more functions are worked out.
    Table,
}

impl<L: Library> Checker<'_, L> {
    pub fn in_constant(&self) -> bool {
        self.evaluation != Evaluation::Running
    }

    pub fn in_table(&self) -> bool {
        self.evaluation == Evaluation::Table
    }

    /// TRUE, which is 255 as the value of a CONST.
    pub fn true_value(&self) -> Expr {
        match self.evaluation {
            Evaluation::Naming => 255.into(),
            _ => Expr::truth(true),
        }
    }

    /// Follows the rules of constants, but lets variables through.
    pub fn value_in(&mut self, evaluation: Evaluation, written: &ast::Expr) -> Result<Expr> {
        let outer = self.evaluation;
        if outer == Evaluation::Running {
            self.evaluation = evaluation;
        }
        let value = self.value(written);
        self.evaluation = outer;
        value
    }

    /// An integer, a FLOAT or a string.
    pub fn constant_value(&mut self, written: &ast::Expr) -> Result<Expr> {
        let mut value = self.value_in(Evaluation::Constant, written)?;
        while let ExprKind::After(_, inner) = value.kind {
            value = *inner;
        }
        if value.as_constant().is_some() || strings::characters(&value).is_some() {
            return Ok(value);
        }
        let diagnostic = Diagnostic::error(written.span, "a constant is needed here")
            .note("this value is not known until the program runs");
        Err(diagnostic.into())
    }

    pub fn constant_integer(&mut self, written: &ast::Expr) -> Result<i64> {
        let value = self.constant_value(written)?;
        let whole = match value.ty {
            Type::Float => self.convert(value, Type::Long, written.span)?,
            _ => value,
        };
        let mismatch = || self.mismatch(written, "a number", &whole);
        whole.as_constant().ok_or_else(mismatch)
    }

    /// `what` names the number in the error.
    pub fn constant_in(
        &mut self,
        written: &ast::Expr,
        what: &str,
        range: RangeInclusive<i64>,
    ) -> Result<i64> {
        let value = self.constant_integer(written)?;
        if range.contains(&value) {
            return Ok(value);
        }
        let (what, (low, high)) = (what.replace('_', " "), range.into_inner());
        let message = format!("the {what} must be from {low} to {high}, but is {value}");
        Err(error(written.span, message))
    }

    /// A string as it is written.
    pub fn constant_text(&mut self, written: &ast::Expr) -> Result<String> {
        if let Some(text) = self.written_text(written) {
            return Ok(text);
        }
        let value = self.constant_value(written)?;
        let characters = strings::characters(&value);
        let characters = characters.ok_or_else(|| self.mismatch(written, "a string", &value))?;
        Ok(characters
            .iter()
            .map(|code| petscii::to_char(*code))
            .collect())
    }

    fn written_text(&self, written: &ast::Expr) -> Option<String> {
        match &written.kind {
            ast::ExprKind::String(text) | ast::ExprKind::RawString(text) => Some(text.clone()),
            ast::ExprKind::Name(name) => {
                match &self.names.entries[self.entry_of(&name.text)?].entity {
                    Entity::Constant(_, text) => text.as_deref().map(str::to_owned),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    /// The operators whose meaning between constants is not the usual one in a LONG.
    pub fn fold_constants(
        &mut self,
        op: BinaryOp,
        [left, right]: [i64; 2],
        span: Span,
    ) -> Result<Option<Expr>> {
        let truth = |holds: bool| Some(Expr::from(i64::from(holds)));
        let long = |operator| Some(Expr::constant(Type::Long, left).apply(operator, right));
        if matches!(op, BinaryOp::And | BinaryOp::Or | BinaryOp::Xor) {
            if self.in_table() {
                return Ok(None);
            }
            self.warn_of_logic_on_bits([left, right], span);
        }
        Ok(match op {
            BinaryOp::Divide | BinaryOp::Modulo if right == 0 => {
                return Err(error(span, "this constant is divided by zero"));
            }
            BinaryOp::Divide => long(Operator::Divide),
            BinaryOp::Modulo => Some((left % right).into()),
            BinaryOp::And => truth(left != 0 && right != 0),
            BinaryOp::Xor => truth((left != 0) != (right != 0)),
            BinaryOp::Or => truth(left != 0 || right != 0),
            _ => Comparison::of(op).and_then(|test| truth(test.holds(left, right))),
        })
    }

    fn warn_of_logic_on_bits(&mut self, operands: [i64; 2], span: Span) {
        if operands
            .iter()
            .any(|value| ![0, 1, -1, 255].contains(value))
        {
            let warning =
                Diagnostic::warning(span, "in a constant, AND, OR and XOR give only 1 or 0")
                    .help("to join flags in a constant, add them");
            self.report(warning);
        }
    }

    pub fn define_constant(&mut self, constant: &ast::Constant) -> Result<()> {
        let name = &constant.name;
        self.evaluation = Evaluation::Naming;
        let value = self.constant_value(&constant.value);
        self.evaluation = Evaluation::Running;
        let text = self.written_text(&constant.value).map(Into::into);
        if let Some(index) = self.entry_of(&name.text) {
            return self.redefine_constant(name, index, &value?);
        }
        let entity = match &value {
            Ok(value) => Entity::Constant(value.clone(), text),
            Err(_) => Entity::Broken,
        };
        self.define_as(name, DefinitionKind::Constant, entity, Usage::Declare);
        value?;
        self.check_constant(constant)
    }

    /// Saying the same thing twice is harmless, as when two includes share a constant.
    fn redefine_constant(&mut self, name: &ast::Name, index: usize, value: &Expr) -> Result<()> {
        let entry = &self.names.entries[index];
        let what = match &entry.entity {
            Entity::Constant(old, _) => {
                let same = old.as_constant() == value.as_constant()
                    && strings::characters(old) == strings::characters(value);
                if same {
                    return Ok(());
                }
                "a constant with another value"
            }
            Entity::Broken => return Ok(()),
            Entity::Variable(_) | Entity::Array(_) => "a variable",
        };
        let diagnostic = Diagnostic::error(name.span, format!("`{}` is already {what}", name.text))
            .label(entry.definition.span, "first defined here");
        Err(diagnostic.into())
    }

    fn check_constant(&mut self, constant: &ast::Constant) -> Result<()> {
        let Some(check) = &constant.check else {
            return Ok(());
        };
        let (name, span) = (&constant.name, constant.value.span);
        let kind = ast::ExprKind::Name(name.clone());
        let value = self.constant_integer(&ast::Expr { kind, span })?;
        let must_be = match check {
            ConstantCheck::Positive => (value < 0).then(|| "POSITIVE".to_owned()),
            ConstantCheck::Range { low, high, square } => {
                // A square bracket leaves its end out.
                let low = self.constant_integer(low)? + i64::from(square[0]);
                let high = self.constant_integer(high)? - i64::from(square[1]);
                (!(low..=high).contains(&value)).then(|| format!("from {low} to {high}"))
            }
        };
        must_be.map_or(Ok(()), |must_be| {
            let message = format!("`{}` must be {must_be}, but is {value}", name.text);
            Err(error(span, message))
        })
    }
}
