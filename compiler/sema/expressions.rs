//! Expressions, and conversions between types.

use super::constants::Evaluation;
use super::names::{Entity, Usage};
use super::operators::Literals;
use super::{Checker, Library, Result, Type, error, typing};
use crate::source::{Diagnostic, Span};
use crate::syntax::ast::{self, BasicType, BinaryOp, ExprKind, UnaryOp};
use crate::tree::strings::StringOp;
use crate::tree::{Emit, Expr, Object, Place, PlaceKind, float, strings};

impl<L: Library> Checker<'_, L> {
    pub fn value(&mut self, written: &ast::Expr) -> Result<Expr> {
        let value = self.compute(|cx| cx.evaluate(written))?;
        Ok(match value.as_constant() {
            Some(number) if self.in_constant() && value.ty.is_integer() => number.into(),
            _ => value,
        })
    }

    /// A value, converted as an assignment would convert it.
    pub fn value_as(&mut self, written: &ast::Expr, ty: Type) -> Result<Expr> {
        let value = self.value(written)?;
        self.convert_written(written, value, ty)
    }

    pub fn convert_written(&mut self, written: &ast::Expr, value: Expr, ty: Type) -> Result<Expr> {
        if !converts(value.ty, ty) {
            return Err(self.mismatch(written, &wanted(ty), &value));
        }
        self.convert(value, ty, written.span)
    }

    /// A number in its own integer type; a FLOAT or a NUMBER becomes a LONG.
    pub fn integer_value(&mut self, written: &ast::Expr) -> Result<Expr> {
        let value = self.value(written)?;
        self.as_integer(written, value)
    }

    pub fn as_integer(&mut self, written: &ast::Expr, value: Expr) -> Result<Expr> {
        let ty = match value.ty {
            ty if ty.is_integer() || ty.is_handle() => typing::plain(ty),
            _ => Type::Long,
        };
        self.convert_written(written, value, ty)
    }

    /// An integer that is true if any of its bits is set.
    pub fn condition(&mut self, written: &ast::Expr) -> Result<Expr> {
        let value = self.value(written)?;
        match value.ty {
            ty if !ty.is_numeric() => Err(self.mismatch(written, "a condition", &value)),
            Type::Float | Type::Number(_) => {
                self.operate(BinaryOp::NotEqual, value, Expr::byte(0), written.span)
            }
            _ => Ok(value),
        }
    }

    /// An integer with the type that a literal of its value has here.
    pub fn literal(&self, value: i64) -> Expr {
        Expr::constant(self.rules.defaults.literal(value), value)
    }

    fn evaluate(&mut self, written: &ast::Expr) -> Result<Expr> {
        let span = written.span;
        match &written.kind {
            ExprKind::Integer(value) => Ok(self.literal(*value)),
            ExprKind::Float(value) => Ok(float::literal(*value)),
            ExprKind::String(text) | ExprKind::RawString(text) => self.string_literal(text, span),
            ExprKind::Buffer(bytes) => Ok(self.buffer(Object::bytes("buffer", bytes))),
            ExprKind::Name(name) => self.named_value(name),
            ExprKind::Index(..) | ExprKind::ThreadVariable(_) | ExprKind::Field(..) => {
                let default = self.rules.defaults.variable;
                Ok(self.place_for(written, default, Usage::Read)?.read())
            }
            ExprKind::Call(name, arguments) => self.call_for_result(name, arguments),
            ExprKind::Phrase(phrase) => L::function(&mut self.context(), phrase),
            ExprKind::Brackets(inner) => self.value(inner),
            ExprKind::Cast(ty, inner) => self.cast(*ty, inner),
            ExprKind::Unary(op, inner) => self.unary(*op, inner, span),
            ExprKind::Binary(op, left, right) => self.binary(*op, left, right, span),
        }
    }

    fn named_value(&mut self, name: &ast::Name) -> Result<Expr> {
        match self.find(name, Usage::Read)? {
            Some(Entity::Constant(value, _)) => {
                let value = match value.as_constant() {
                    Some(number) if value.ty.is_integer() => self.literal(number),
                    _ => value,
                };
                match self.suffix_type(name) {
                    Some(ty) => self.convert(value, ty, name.span),
                    None => Ok(value),
                }
            }
            Some(Entity::Variable(place)) => Ok(self.read_described(&place)),
            Some(Entity::Array(array)) => Ok(array.as_buffer().value()),
            Some(Entity::Broken) | None => {
                let default = self.rules.defaults.variable;
                Ok(self.implicit_variable(name, default, Usage::Read)?.read())
            }
        }
    }

    /// Reads a place, with the description of the resource that was last assigned to it.
    pub fn read_described(&self, place: &Place) -> Expr {
        let description = match place.kind {
            PlaceKind::Variable(id) => self.names.descriptions.get(&id),
            _ => None,
        };
        match description {
            Some(description) => place.read().described_by(*description),
            None => place.read(),
        }
    }

    fn cast(&mut self, ty: BasicType, written: &ast::Expr) -> Result<Expr> {
        let (ty, value) = (self.basic_type(ty), self.value(written)?);
        if let Some(image) = L::cast(&mut self.context(), &value, ty) {
            return image;
        }
        self.convert_written(written, value, ty)
    }

    fn unary(&mut self, op: UnaryOp, inner: &ast::Expr, span: Span) -> Result<Expr> {
        match op {
            UnaryOp::Negate => {
                let value = self.value(inner)?;
                match value.ty {
                    Type::String | Type::Record(..) => {
                        Err(self.mismatch(inner, "a number", &value))
                    }
                    ty => {
                        let zero = Expr::constant(ty.signed(), 0);
                        self.operate(BinaryOp::Subtract, zero, value, span)
                    }
                }
            }
            UnaryOp::Not => {
                let value = self.integer_value(inner)?;
                Ok(match value.as_constant() {
                    Some(number) if self.in_constant() => i64::from(number == 0).into(),
                    _ => !value,
                })
            }
            UnaryOp::Immediate => {
                let value = self.value_in(Evaluation::Constant, inner)?;
                Ok(match value.as_constant() {
                    Some(number) if value.ty.is_integer() => self.literal(number),
                    _ => value,
                })
            }
            UnaryOp::Relative => Err(error(span, "RELATIVE belongs only before a coordinate")),
        }
    }

    fn binary(
        &mut self,
        op: BinaryOp,
        left: &ast::Expr,
        right: &ast::Expr,
        span: Span,
    ) -> Result<Expr> {
        if let (BinaryOp::And, ExprKind::Binary(BinaryOp::Or, ..)) = (op, &right.kind) {
            let warning = Diagnostic::warning(span, "AND and OR are mixed without brackets")
                .label(right.span, "this is done first")
                .note("`a AND b OR c` means `a AND (b OR c)`")
                .help("add brackets to say which is meant");
            self.report(warning);
        }
        let (first, second) = (self.value(left), self.value(right));
        let first = self.recover(first).ok_or(super::Failure::Reported);
        let (mut second, mut first) = (second?, first?);
        if self.in_constant()
            && (first.ty.is_integer() && second.ty.is_integer())
            && let (Some(first), Some(second)) = (first.as_constant(), second.as_constant())
            && let Some(folded) = self.fold_constants(op, [first, second], span)?
        {
            return Ok(folded);
        }
        // As in ugbc, a plain variable on the left is read after the right side has run.
        let is_variable = |place: &Place| matches!(place.kind, PlaceKind::Variable(_));
        if first.as_place().is_some_and(is_variable)
            && first.ty.is_integer()
            && second.ty.is_integer()
            && self.calls_the_program(&second)
        {
            second = self.keep(second);
        }
        // TRUE may have been widened as a BYTE or named by a CONST, so only its own bits count.
        let is_true = matches!(right.kind, ExprKind::Phrase(_))
            && (second.ty, second.as_constant()) == (Type::SignedByte, Some(-1));
        if is_true && first.ty.is_integer() && matches!(op, BinaryOp::Equal | BinaryOp::NotEqual) {
            first = first.to(Type::SignedByte);
        }
        let literals = Literals {
            left: self.is_literal(left),
            right: self.is_literal(right),
        };
        self.operate_on(op, [first, second], literals, span)
    }

    /// Whether ugbc's rules for literals apply: they do not to sums, nor to negated numbers.
    pub fn is_literal(&self, written: &ast::Expr) -> bool {
        match &written.kind {
            ExprKind::Integer(_) | ExprKind::Unary(UnaryOp::Immediate, _) => true,
            ExprKind::Name(name) => self.entry_of(&name.text).is_some_and(|index| {
                matches!(self.names.entries[index].entity, Entity::Constant(..))
            }),
            ExprKind::Brackets(inner) => self.is_literal(inner),
            ExprKind::Cast(_, inner) => {
                matches!(inner.kind, ExprKind::Unary(UnaryOp::Immediate, _))
            }
            ExprKind::Binary(BinaryOp::Multiply, left, right) => {
                self.is_literal(right) && self.is_literal(left)
            }
            _ => false,
        }
    }

    /// The error for a value of the wrong kind. `wanted` completes "... is needed here".
    pub fn mismatch(&self, written: &ast::Expr, wanted: &str, found: &Expr) -> super::Failure {
        let found = found.ty.with_article();
        let message = format!("{wanted} is needed here, but this is {found}");
        let diagnostic = Diagnostic::error(written.span, message);
        match &written.kind {
            ast::ExprKind::Name(name) => self.explain_unset(name, diagnostic).into(),
            _ => diagnostic.into(),
        }
    }

    /// As `keep`, for a value of any type that must outlast a call of the program's own code.
    pub fn snapshot(&mut self, value: Expr) -> Result<Expr> {
        if value.ty == Type::String {
            Ok(strings::reusable(self, value))
        } else if value.ty.is_block() {
            let copy = self.local("temporary", value.ty);
            self.assign(&copy, value)?;
            Ok(copy.read())
        } else {
            Ok(self.keep(value))
        }
    }

    /// Converts as an assignment does.
    pub fn convert(&mut self, value: Expr, to: Type, span: Span) -> Result<Expr> {
        // As a number, a resource is an address that POKE may use.
        if value.ty.is_handle() && to.is_integer() {
            self.may_change(&value);
        }
        match (value.ty, to) {
            (from, _) if from == to => Ok(value),
            (from, _) if !converts(from, to) => {
                let (wanted, found) = (wanted(to), from.with_article());
                Err(error(
                    span,
                    format!("{wanted} is needed here, but this is {found}"),
                ))
            }
            (_, Type::String) => match value.as_buffer() {
                Some(buffer) if buffer.size <= 255 => {
                    let operands = [value.to(Type::Word), Expr::byte(buffer.size)];
                    Ok(strings::string(StringOp::Memory, operands))
                }
                _ => Err(error(
                    span,
                    "only a buffer of up to 255 bytes can become a string",
                )),
            },
            (_, Type::Bit) if value.ty.is_integer() && value.is_truth() => Ok(value.to(to)),
            (_, Type::Bit) => Ok(self
                .operate(BinaryOp::NotEqual, value, Expr::byte(0), span)?
                .to(to)),
            (Type::Number(_) | Type::Float, _) | (_, Type::Number(_) | Type::Float) => {
                self.compute(|cx| L::convert(&mut cx.context(), value, to, span))
            }
            _ => Ok(float::at_full_width(value).to(to)),
        }
    }
}

pub fn converts(from: Type, to: Type) -> bool {
    from == to
        || (from.is_numeric() && to.is_numeric())
        || (from, to) == (Type::Buffer, Type::String)
}

fn wanted(ty: Type) -> String {
    match ty {
        Type::String => "a string".to_owned(),
        Type::Record(..) => "a record of the same TYPE".to_owned(),
        _ if ty.is_handle() || ty == Type::Path => ty.with_article(),
        _ => "a number".to_owned(),
    }
}
