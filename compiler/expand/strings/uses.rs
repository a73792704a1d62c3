//! Assignment, and the operations that take strings but do not give one.

use super::Expander;
use super::facts::{Class, Holder};
use super::in_place::is_written_in_place;
use super::storage::Parts;
use super::values::{any_node, changes_variables, character_at, is_built};
use crate::abi::routine;
use crate::tree::strings::{StringOp, exactly};
use crate::tree::{Builder, Emit, Expr, ExprKind, Type};

impl Expander {
    pub(super) fn assign(&self, cx: &mut Builder, holder: Holder, parts: &Parts, text: Expr) {
        let [first, length] = match self.knowledge.held_by(holder).class {
            Class::Single => self.character(cx, text),
            Class::Pooled if self.class(&text) == Class::Pooled => {
                return self.copy_into_pool(cx, holder, cx.address_of(&parts.text), text);
            }
            Class::Borrowed | Class::Pooled => self.view(cx, text),
        };
        cx.store(&parts.text, first);
        cx.store(&parts.length, length);
    }

    fn copy_into_pool(&self, cx: &mut Builder, holder: Holder, variable: Expr, mut text: Expr) {
        if is_written_in_place(&text) {
            return self.write_in_place(cx, variable, text);
        }
        let mut routine = routine::STRING_ASSIGN;
        if let Some(rest) = self.extension(cx, holder, &text) {
            (routine, text) = (routine::STRING_EXTEND, rest);
        } else if let ExprKind::String(StringOp::Join, pieces) = &text.kind
            && pieces.len() == 2
            && (pieces.iter())
                .all(|it| self.class(it) != Class::Single && !self.upsets_views(cx, it))
        {
            let views = self.operands(cx, pieces.clone());
            return cx.call(
                routine::STRING_JOIN,
                exactly([vec![variable], views].concat()),
            );
        } else if is_built(&text) {
            self.build(cx, text);
            return cx.call(routine::STRING_ASSIGN_BUILT, [variable]);
        }
        let [address, length] = self.view(cx, text);
        cx.call(routine, [variable, address, length]);
    }

    /// In `a$ = a$ + rest`, the rest.
    fn extension(&self, cx: &Builder, holder: Holder, text: &Expr) -> Option<Expr> {
        let ExprKind::String(StringOp::Join, pieces) = &text.kind else {
            return None;
        };
        let (first, rest) = pieces.split_first()?;
        let in_place = matches!(holder, Holder::Variable(_))
            && Holder::read_by(first) == Some(holder)
            && !any_node(cx, text, changes_variables);
        in_place.then(|| match rest {
            [only] => only.clone(),
            _ => Expr::new(ExprKind::String(StringOp::Join, rest.to_vec()), text.ty),
        })
    }

    pub(super) fn use_strings(
        &self,
        cx: &mut Builder,
        op: &StringOp,
        operands: Vec<Expr>,
        ty: Type,
    ) -> Expr {
        match op {
            StringOp::Difference => return self.difference(cx, exactly(operands)),
            StringOp::Overwrite => {
                self.overwrite(cx, exactly(operands));
                return Expr::byte(0);
            }
            StringOp::Exchange => {
                self.exchange(cx, exactly(operands));
                return Expr::byte(0);
            }
            _ => {}
        }
        let [text] = exactly(operands);
        let is_single = self.class(&text) == Class::Single;
        match op {
            StringOp::Print(printing) => {
                self.print(cx, text, *printing);
                Expr::byte(0)
            }
            StringOp::Address => {
                let Some(parts) = self.variable_in(cx, &text) else {
                    return self.view(cx, text)[0].clone();
                };
                cx.call(routine::STRING_OWN, [cx.address_of(&parts.text)]);
                parts.text.read()
            }
            StringOp::Length if is_single => self.character(cx, text)[1].clone(),
            StringOp::Length => self.view(cx, text)[1].clone(),
            StringOp::FirstCode if is_single => self.character(cx, text)[0].clone(),
            StringOp::FirstCode => {
                let view = self.view(cx, text);
                character_at(cx, view, Expr::byte(0), Expr::byte(1))[0].clone()
            }
            _ if is_single && ty != Type::Float => {
                let [code, _] = self.character(cx, text);
                let digit = cx.keep(code ^ i64::from(b'0'));
                Expr::choose(digit.clone().below(10), digit, 0)
            }
            _ => {
                let routine = match ty.size() {
                    _ if ty == Type::Float => routine::STRING_TO_FLOAT,
                    4 => routine::STRING_TO_LONG,
                    _ => routine::STRING_TO_INTEGER,
                };
                Expr::call(routine, self.view(cx, text), ty)
            }
        }
    }

    fn difference(&self, cx: &mut Builder, [left, right]: [Expr; 2]) -> Expr {
        let short_literal = |text: &Expr| match &text.kind {
            ExprKind::String(StringOp::Literal(codes), _) if codes.len() < 2 => {
                Some(codes.first().copied())
            }
            _ => None,
        };
        let (text, code) = match (short_literal(&left), short_literal(&right)) {
            (_, Some(code)) => (left, code),
            (Some(code), _) => (right, code),
            _ if self.class(&left).max(self.class(&right)) == Class::Single => {
                let [left, right] =
                    [left, right].map(|text| self.character(cx, text).map(|part| cx.keep(part)));
                let [codes, lengths] = [0, 1].map(|part| left[part].clone() ^ right[part].clone());
                return codes | lengths;
            }
            _ => {
                let views = self.operands(cx, vec![left, right]);
                return Expr::call(routine::STRING_DIFFERS, exactly(views), Type::Byte);
            }
        };
        let Some(code) = code.map(i64::from) else {
            return self.use_strings(cx, &StringOp::Length, vec![text], Type::Byte);
        };
        if self.class(&text) == Class::Single && code != 0 {
            return self.character(cx, text)[0].clone() ^ code;
        }
        let [address, length] = self.view(cx, text);
        Expr::choose(length.equals(1), address.peek(Type::Byte) ^ code, 1)
    }
}
