//! The test, where a build asks for it, that an assignment loses no bits.

use super::{Checker, Fault, Library, Point, Result, Type};
use crate::source::Span;
use crate::syntax::ast::{self, BinaryOp, ExprKind};
use crate::tree::{Emit, Expr, Place};

impl<L: Library> Checker<'_, L> {
    /// Whether what is stored here is tested. Wider values would need more than a LONG to tell.
    pub fn checks_room_in(&self, place: &Place) -> bool {
        let is_narrow = place.ty.is_integer() && place.ty != Type::Bit && place.ty.size() <= 2;
        self.options.check_overflow && is_narrow
    }

    /// Stops unless the place, which is written at `target`, can hold the LONG.
    pub fn check_room(&mut self, place: &Place, target: Span, exact: Expr) {
        let exact = self.keep(exact);
        let (least, greatest) = (place.ty.min(), place.ty.max());
        let cause = format!("bits lost: {} = ", self.sources.snippet(target));
        let is_outside = exact.clone().below(least) | exact.clone().above(greatest);
        self.when(is_outside, |cx| {
            cx.reach(Point::Fault(Fault::with_value(cause, exact, "")))
        });
    }

    /// Tests an assignment, and gives the value to store.
    pub fn with_room_checked(
        &mut self,
        place: &Place,
        [target, written]: [&ast::Expr; 2],
        value: Expr,
    ) -> Result<Expr> {
        let is_exempt = value.as_constant().is_some() || value.is_truth() || value.ty.is_handle();
        if is_exempt || !self.checks_room_in(place) {
            return Ok(value);
        }
        // What has effects cannot be worked out a second time.
        if value.has_effects() {
            let value = self.snapshot(value)?;
            if value.ty.size() > place.ty.size() {
                let whole = self.convert(value.clone(), Type::Long, written.span)?;
                self.check_room(place, target.span, whole);
            }
            return Ok(value);
        }
        let exact = match value.ty.is_integer() {
            true => self.without_wrapping(written)?,
            false => self.convert(value.clone(), Type::Long, written.span)?,
        };
        self.check_room(place, target.span, exact);
        Ok(value)
    }

    fn without_wrapping(&mut self, written: &ast::Expr) -> Result<Expr> {
        let (op, left, right) = match &written.kind {
            ExprKind::Brackets(inner) => return self.without_wrapping(inner),
            ExprKind::Binary(
                op @ (BinaryOp::Add | BinaryOp::Subtract | BinaryOp::Multiply),
                l,
                r,
            ) => (op, self.without_wrapping(l)?, self.without_wrapping(r)?),
            _ => return self.value_as(written, Type::Long),
        };
        Ok(match op {
            BinaryOp::Add => left + right,
            BinaryOp::Subtract => left - right,
            _ => left * right,
        })
    }
}
