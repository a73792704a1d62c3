//! Prints a string by the least means that will do: in pieces if it would have to be built, and
//! without looking for control codes if it can have none.

use super::Expander;
use super::facts::Class;
use super::values::{any_node, decimal_routines};
use crate::abi::routine;
use crate::tree::strings::{Printing, StringOp, exactly, obey};
use crate::tree::visit::Node;
use crate::tree::{Builder, Emit, Expr, ExprKind, PlaceKind};

impl Expander {
    pub(super) fn print(&self, cx: &mut Builder, text: Expr, printing: Printing) {
        let facts = self.knowledge.facts(&text);
        let obeys = facts.controls && !printing.raw;
        let in_pieces = !printing.centred && self.prints_in_pieces(cx, &text, obeys);
        match text.kind {
            ExprKind::String(op, operands) if in_pieces => {
                self.print_pieces(cx, &op, operands, printing.raw);
            }
            _ if facts.class == Class::Single && !printing.centred => {
                let [code, length] = self.character(cx, text);
                let routine = match obeys {
                    true => routine::PRINT_CHARACTER,
                    false => routine::PRINT_GLYPH,
                };
                cx.when(length, |cx| cx.call(routine, [code]));
            }
            _ => {
                let view = self.view(cx, text);
                if printing.ends_line && !obeys {
                    return match printing.centred {
                        true => cx.call(routine::PRINT_CENTRED_LINE, view),
                        false => cx.call(routine::PRINT_LINE, view),
                    };
                }
                if printing.centred {
                    cx.call(routine::CURSOR_CENTRE, [view[1].clone()]);
                }
                match obeys {
                    true => cx.call(routine::PRINT_CONTROLLED, view),
                    false => cx.call(routine::PRINT_TEXT, view),
                }
            }
        }
        if printing.ends_line {
            cx.call(routine::PRINT_NEWLINE, []);
        }
    }

    fn prints_in_pieces(&self, cx: &Builder, text: &Expr, obeys: bool) -> bool {
        let ExprKind::String(op, operands) = &text.kind else {
            return false;
        };
        // A control code must not be parted from its operands.
        let is_complete = |piece: &Expr| {
            matches!(piece.kind, ExprKind::String(StringOp::Control(_), _))
                || !self.knowledge.facts(piece).controls
        };
        // Nor may a later piece notice that an earlier one is on the screen.
        let sees_screen = |node: Node| match node {
            Node::Expr(expr) => match &expr.kind {
                ExprKind::Read(place) => matches!(place.kind, PlaceKind::Memory(_)),
                ExprKind::Runtime(_) | ExprKind::After(..) => expr.has_effects(),
                _ => false,
            },
            Node::Stmt(_) => false,
        };
        match op {
            StringOp::Decimal => true,
            StringOp::Repeat => !obeys,
            StringOp::Control(_) => obeys,
            StringOp::Join => {
                (!obeys || operands.iter().rev().skip(1).all(is_complete))
                    && !any_node(cx, text, sees_screen)
            }
            _ => false,
        }
    }

    fn print_pieces(&self, cx: &mut Builder, op: &StringOp, operands: Vec<Expr>, raw: bool) {
        if *op == StringOp::Join {
            let printing = Printing {
                raw,
                ..Printing::default()
            };
            for piece in operands {
                self.print(cx, piece, printing);
            }
            return;
        }
        let operands = self.operands(cx, operands);
        match op {
            StringOp::Control(control) => obey(cx, *control, operands),
            StringOp::Repeat => cx.call(routine::PRINT_REPEATED, exactly(operands)),
            _ => {
                let [number] = exactly(operands);
                cx.call(decimal_routines(number.ty).1, [number]);
            }
        }
    }
}
