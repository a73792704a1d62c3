//! Expressions whose value is wanted.

use super::Lowering;
use super::branches::may_stop_early;
use crate::ir::{Binary, Value, Width};
use crate::tree::{Expr, ExprKind, Operator, RuntimeCall, Type};

pub fn width(ty: Type) -> Width {
    width_of(ty.size().into())
}

fn width_of(bytes: usize) -> Width {
    Width::from_bytes(bytes).unwrap_or(Width::Long)
}

impl Lowering<'_> {
    pub(super) fn value(&mut self, expr: &Expr) -> Value {
        let (width, signed) = (width(expr.ty), expr.ty.is_signed());
        match &expr.kind {
            ExprKind::Constant(value) => self.ir.constant(width, *value),
            ExprKind::Address(symbol, offset) => {
                let symbol = self.symbol(*symbol);
                self.ir.address(symbol, *offset)
            }
            ExprKind::Read(place) => self.read(place),
            ExprKind::Kept(id) => self.kept[*id],
            ExprKind::Resize(inner) => self.resized(inner, width),
            ExprKind::Binary(Operator::And | Operator::Or, pair)
                if expr.is_truth() && may_stop_early(pair) && pair.iter().any(has_comparison) =>
            {
                let [yes, no] = [-1, 0].map(|truth| Expr::constant(expr.ty, truth));
                self.choose(expr, [&yes, &no])
            }
            ExprKind::Binary(operator, pair) => {
                let (left, right) = (self.value(&pair[0]), self.value(&pair[1]));
                self.ir.binary(binary(*operator, signed), left, right)
            }
            ExprKind::ShiftLeft(inner, by) => {
                let inner = self.value(inner);
                self.ir.shift_left(inner, *by)
            }
            ExprKind::ShiftRight(inner, by) => {
                let inner = self.value(inner);
                self.ir.shift_right(inner, *by, signed)
            }
            ExprKind::Compare(..) => self.choose(expr, [&Expr::truth(true), &Expr::truth(false)]),
            ExprKind::Choose(parts) => self.choose(&parts[0], [&parts[1], &parts[2]]),
            ExprKind::Runtime(call) => {
                let result = self.call_runtime(call);
                let result =
                    result.unwrap_or_else(|| panic!("{} has no result", call.routine.name()));
                self.ir.resize(result, width, false)
            }
            ExprKind::String(..) => unreachable!("strings are expanded before lowering"),
            ExprKind::After(steps, inner) => {
                self.statements(steps);
                self.value(inner)
            }
            ExprKind::Known(_, inner) => self.value(inner),
        }
    }

    fn resized(&mut self, expr: &Expr, width: Width) -> Value {
        let value = self.value(expr);
        self.ir.resize(value, width, expr.ty.is_signed())
    }

    fn choose(&mut self, condition: &Expr, choices: [&Expr; 2]) -> Value {
        let [yes, no, end] = [(); 3].map(|()| self.ir.block());
        let result = self.ir.parameter(end, width(choices[0].ty));
        self.branch(condition, yes, no);
        for (block, choice) in [yes, no].into_iter().zip(choices) {
            self.ir.switch_to(block);
            let value = self.value(choice);
            self.ir.jump_with(end, &[value]);
        }
        self.ir.switch_to(end);
        result
    }

    pub(super) fn call_runtime(&mut self, call: &RuntimeCall) -> Option<Value> {
        let routine = call.routine.signature();
        let arguments = call.arguments.iter().zip(&routine.inputs);
        let arguments: Vec<_> = arguments
            .map(|(argument, bytes)| self.resized(argument, width_of(bytes.len())))
            .collect();
        let result = routine.outputs.first().map(|bytes| width_of(bytes.len()));
        self.ir.call_runtime(call.routine, &arguments, result)
    }
}

/// Whether working out this truth value takes a branch anyway.
fn has_comparison(truth: &Expr) -> bool {
    match &truth.kind {
        ExprKind::Compare(..) => true,
        ExprKind::Resize(inner) | ExprKind::After(_, inner) => has_comparison(inner),
        ExprKind::Binary(_, pair) => pair.iter().any(has_comparison),
        _ => false,
    }
}

fn binary(operator: Operator, signed: bool) -> Binary {
    match operator {
        Operator::Add => Binary::Add,
        Operator::Subtract => Binary::Sub,
        Operator::Multiply => Binary::Mul,
        Operator::Divide if signed => Binary::DivSigned,
        Operator::Divide => Binary::DivUnsigned,
        Operator::Remainder => Binary::RemUnsigned,
        Operator::And => Binary::And,
        Operator::Or => Binary::Or,
        Operator::Xor => Binary::Xor,
    }
}
