//! FLOAT values in the tree, which are the bits of IEEE 754 single precision.

use super::{Expr, ExprKind, Type};
use crate::abi::routine;

pub fn literal(value: f64) -> Expr {
    constant(value as f32)
}

/// As in the runtime, what is too small becomes 0 and what is too large stays at the largest value.
pub fn constant(value: f32) -> Expr {
    let value = match value.abs() >= f32::MIN_POSITIVE {
        true => value.clamp(f32::MIN, f32::MAX),
        false => 0.0,
    };
    Expr::constant(Type::Float, value.to_bits())
}

pub fn known(value: &Expr) -> Option<f32> {
    value.as_constant().map(|bits| f32::from_bits(bits as u32))
}

/// INT gives an INTEGER, but keeps all its bits where a wider value is wanted.
pub fn at_full_width(value: Expr) -> Expr {
    let is_floor = |it: &Expr| matches!(&it.kind, ExprKind::Runtime(call) if call.routine == routine::FLOAT_FLOOR.id());
    match value.kind {
        ExprKind::Resize(whole) if value.ty == Type::Integer && is_floor(&whole) => *whole,
        _ => value,
    }
}
