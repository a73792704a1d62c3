//! Changes to a variable that need no temporary.

use super::Expander;
use super::facts::Class;
use crate::abi::{RoutineId, routine};
use crate::tree::strings::{StringOp, exactly};
use crate::tree::{Builder, Emit, Expr, ExprKind, Type};

impl Expander {
    pub(super) fn overwrite(&self, cx: &mut Builder, [target, offset, count, text]: [Expr; 4]) {
        let Some(parts) = self.variable_in(cx, &target) else {
            return;
        };
        let [offset, count] = [offset, count].map(|number| self.settle(cx, number));
        let variable = cx.address_of(&parts.text);
        if self.class(&text) == Class::Single {
            let [code, length] = self.character(cx, text);
            let arguments = [variable, offset, cx.keep(code)];
            return cx.when(length, |cx| {
                cx.when(count, |cx| {
                    cx.call(routine::STRING_OVERWRITE_CHARACTER, arguments);
                });
            });
        }
        let [address, length] = self.view(cx, text);
        cx.call(
            routine::STRING_OVERWRITE,
            [variable, offset, count, address, length],
        );
    }

    /// Each may get what the other holds, so the two are of one class.
    pub(super) fn exchange(&self, cx: &mut Builder, variables: [Expr; 2]) {
        let class = self.class(&variables[0]);
        let [Some(first), Some(second)] = variables.map(|it| self.variable_in(cx, &it)) else {
            return;
        };
        if class == Class::Pooled {
            let addresses = [first, second].map(|it| cx.address_of(&it.text));
            return cx.call(routine::STRING_EXCHANGE, addresses);
        }
        for [one, other] in [[first.text, second.text], [first.length, second.length]] {
            let held = cx.keep(one.read());
            cx.store(&one, other.read());
            cx.store(&other, held);
        }
    }

    /// Assigns a string for which `is_written_in_place` holds to the variable at an address.
    pub(super) fn write_in_place(&self, cx: &mut Builder, variable: Expr, text: Expr) {
        let resize = |cx: &mut Builder, length: Expr| {
            let arguments = [variable.clone(), length];
            cx.keep(Expr::call(routine::STRING_RESIZE, arguments, Type::Word))
        };
        let is_binary = is_appended_by(&text, routine::APPEND_BINARY.id());
        match text.kind {
            ExprKind::After(steps, inner) => {
                self.statements(cx, steps);
                self.write_in_place(cx, variable, *inner);
            }
            ExprKind::String(StringOp::Repeat, operands) => {
                let [code, count] = exactly(self.operands(cx, operands));
                let address = resize(cx, count.clone());
                cx.call(routine::WRITE_REPEATED, [address, code, count]);
            }
            ExprKind::String(_, operands) if is_binary => {
                let [bits, count, zero, one] = exactly(self.operands(cx, operands));
                let address = resize(cx, count.clone());
                cx.call(routine::WRITE_BINARY, [address, bits, count, zero, one]);
            }
            _ => {
                let bytes = self.operands(cx, bytes_in_hex(&text).unwrap_or_default());
                let address = resize(cx, Expr::byte(2 * bytes.len() as i64));
                for (at, byte) in (0..).zip(bytes) {
                    let arguments = [address.clone(), byte, Expr::byte(2 * at)];
                    cx.call(routine::WRITE_HEX, arguments);
                }
            }
        }
    }
}

/// Whether it is made from numbers alone, and its length is known before its characters.
pub fn is_written_in_place(text: &Expr) -> bool {
    match &text.kind {
        ExprKind::After(_, inner) => is_written_in_place(inner),
        ExprKind::String(StringOp::Repeat, _) => true,
        _ => is_appended_by(text, routine::APPEND_BINARY.id()) || bytes_in_hex(text).is_some(),
    }
}

fn is_appended_by(text: &Expr, wanted: RoutineId) -> bool {
    matches!(&text.kind, ExprKind::String(StringOp::Appended { routine, .. }, _) if *routine == wanted)
}

/// The bytes of a string that is nothing but their digits, and no longer than those of a LONG.
fn bytes_in_hex(text: &Expr) -> Option<Vec<Expr>> {
    let pieces = match &text.kind {
        ExprKind::String(StringOp::Join, pieces) if pieces.len() <= 4 => pieces,
        _ => std::slice::from_ref(text),
    };
    let byte = |piece: &Expr| {
        is_appended_by(piece, routine::APPEND_HEX.id()).then(|| piece.operands()[0].clone())
    };
    pieces.iter().map(byte).collect()
}
