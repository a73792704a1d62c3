//! How a handler reads its arguments, by the names that its signature gives them.

use std::ops::RangeInclusive;

use super::prelude::*;
use crate::sema::{Array, Asset, Usage};
use crate::tree::Label;

/// The expression in a slot that the signature does not let the program leave out.
pub fn slot<'a>(args: &'a Arguments, name: &str) -> Result<&'a ast::Expr> {
    let missing = || error(args.span, format!("the {name} is missing"));
    args.get(name).ok_or_else(missing)
}

impl Context<'_, '_> {
    /// A value of any type.
    pub fn arg(&mut self, args: &Arguments, name: &str) -> Result<Expr> {
        self.value(slot(args, name)?)
    }

    /// A value, converted as an assignment would convert it.
    pub fn arg_as(&mut self, args: &Arguments, name: &str, ty: Type) -> Result<Expr> {
        self.value_as(slot(args, name)?, ty)
    }

    /// Reads each of these arguments in turn, as `arg_as` does.
    pub fn args_as<const N: usize>(
        &mut self,
        args: &Arguments,
        names: [&str; N],
        ty: Type,
    ) -> Result<[Expr; N]> {
        let mut values = names.map(|_| Expr::byte(0));
        for (value, name) in values.iter_mut().zip(names) {
            *value = self.arg_as(args, name, ty)?;
        }
        Ok(values)
    }

    pub fn optional(&mut self, args: &Arguments, name: &str, ty: Type) -> Result<Option<Expr>> {
        let value = args.get(name).map(|value| self.value_as(value, ty));
        value.transpose()
    }

    /// As `arg_as`, with a default for when it is left out.
    pub fn arg_or(&mut self, args: &Arguments, name: &str, default: Expr) -> Result<Expr> {
        Ok(self.optional(args, name, default.ty)?.unwrap_or(default))
    }

    /// A number, in its own integer type.
    pub fn integer(&mut self, args: &Arguments, name: &str) -> Result<Expr> {
        self.integer_value(slot(args, name)?)
    }

    /// A number that must be known now.
    pub fn constant(
        &mut self,
        args: &Arguments,
        name: &str,
        range: RangeInclusive<i64>,
    ) -> Result<i64> {
        self.constant_in(slot(args, name)?, name, range)
    }

    pub fn optional_constant(
        &mut self,
        args: &Arguments,
        name: &str,
        range: RangeInclusive<i64>,
    ) -> Result<Option<i64>> {
        let value = args.get(name).map(|v| self.constant_in(v, name, range));
        value.transpose()
    }

    /// A string that must be known now, as it is written.
    pub fn text(&mut self, args: &Arguments, name: &str) -> Result<String> {
        self.constant_text(slot(args, name)?)
    }

    /// Somewhere to store a value. A new variable with no suffix gets the type `default`.
    pub fn target(&mut self, args: &Arguments, name: &str, default: Type) -> Result<Place> {
        let place = self.place_for(slot(args, name)?, default, Usage::Lend)?;
        Ok(self.keep_place(place))
    }

    pub fn array(&mut self, args: &Arguments, name: &str) -> Result<Array> {
        let value = slot(args, name)?;
        match &value.kind {
            ast::ExprKind::Name(name) => self.array_named(name),
            _ => Err(error(value.span, "the name of an array is needed here")),
        }
    }

    /// A value and its description; for a variable, that of the last assignment above.
    /// `what` completes "... is needed here".
    pub fn resource<T>(
        &mut self,
        args: &Arguments,
        name: &str,
        what: &str,
        kind: fn(Resource) -> Option<T>,
    ) -> Result<(Expr, T)> {
        let written = slot(args, name)?;
        let value = self.value(written)?;
        match self.resource_of(&value).and_then(kind) {
            Some(description) => Ok((value, description)),
            None => Err(self.mismatch(written, what, &value)),
        }
    }

    /// Reads the file that a constant string names.
    pub fn asset(&mut self, args: &Arguments, name: &str) -> Result<Asset> {
        let path = self.text(args, name)?;
        self.read_asset(&path, slot(args, name)?.span)
    }

    /// The place that a `label` slot names.
    pub fn label(&mut self, args: &Arguments, name: &str) -> Result<Label> {
        let value = slot(args, name)?;
        let not_a_label = || error(value.span, "a label or a line number is needed here");
        self.label_named(&value.as_label().ok_or_else(not_a_label)?)
    }

    /// As `label`, for code that the runtime or the library calls.
    pub fn handler(&mut self, args: &Arguments, name: &str) -> Result<Label> {
        let label = self.label(args, name)?;
        super::tasks::subroutines::note_outside_call(self, label);
        Ok(label)
    }

    /// Where a procedure without parameters starts.
    pub fn procedure(&mut self, args: &Arguments, name: &str) -> Result<Label> {
        let value = slot(args, name)?;
        match &value.kind {
            ast::ExprKind::Name(name) => Ok(self.procedure_named(name)?.entry),
            _ => Err(error(value.span, "the name of a procedure is needed here")),
        }
    }
}
