//! Every rule that gives an integer expression its type.

use super::Type;
use crate::syntax::ast::BinaryOp;
use crate::tree::Expr;

/// What DEFINE DEFAULT TYPE and OPTION TYPE have set.
#[derive(Clone, Copy, Debug)]
pub struct Defaults {
    /// The type of variables and parameters that are given none.
    pub variable: Type,
    pub narrow: bool,
    pub unsigned: bool,
}

impl Default for Defaults {
    fn default() -> Self {
        Self {
            variable: Type::Integer,
            narrow: false,
            unsigned: false,
        }
    }
}

impl Defaults {
    /// The type of an integer literal or a named constant.
    pub fn literal(self, value: i64) -> Type {
        let (least, signed) = match self.variable {
            _ if self.narrow => (1, !self.unsigned || value < 0),
            ty if ty.is_integer() => (ty.size(), ty.is_signed() || value < 0),
            _ => (2, true),
        };
        // Only OPTION TYPE UNSIGNED uses the top bit before it moves on to a wider type.
        let uses_top_bit = self.narrow && !signed;
        let fits = |size: &u16| value.abs() <= Type::integer(*size, !uses_top_bit).max();
        let size = [1, 2].into_iter().filter(|size| *size >= least).find(fits);
        Type::integer(size.unwrap_or(4), signed && value <= Type::Long.max())
    }
}

/// The type in which an operation is done, and the type that its result then takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Signature {
    pub operands: Type,
    pub result: Type,
}

/// The wider type; for mixed signs, the narrowest signed type that holds both.
pub fn common(left: Type, right: Type) -> Type {
    let signed = left.is_signed() || right.is_signed();
    let needed = |ty: Type| ty.size() * if signed && !ty.is_signed() { 2 } else { 1 };
    Type::integer(needed(left).max(needed(right)), signed)
}

/// A type that holds both values, which a constant widens only if it must.
pub fn holding_both(left: &Expr, right: &Expr) -> Type {
    let fits = |value: &Expr, ty: Type| value.as_constant().is_some_and(|value| ty.holds(value));
    let tightest = |value: &Expr| value.as_constant().map_or(value.ty, narrowest);
    if fits(right, left.ty) {
        plain(left.ty)
    } else if fits(left, right.ty) {
        plain(right.ty)
    } else {
        common(tightest(left), tightest(right))
    }
}

/// Whether any type holds both values; none does for a large DWORD and a negative number.
pub fn fit_together(left: &Expr, right: &Expr) -> bool {
    let ty = holding_both(left, right);
    [left, right].iter().all(|value| match value.as_constant() {
        Some(number) => ty.holds(number),
        None => ty.holds(value.ty.min()) && ty.holds(value.ty.max()),
    })
}

/// The narrowest type that holds a number.
pub fn narrowest(value: i64) -> Type {
    let types = [1, 2].map(|size| Type::integer(size, value < 0));
    let found = types.into_iter().find(|ty| ty.holds(value));
    found.unwrap_or(Type::integer(4, value <= Type::Long.max()))
}

/// The arithmetic type of a BIT or a handle.
pub fn plain(ty: Type) -> Type {
    Type::integer(ty.size(), ty.is_signed())
}

pub fn doubled(ty: Type) -> Type {
    Type::integer(2 * ty.size(), ty.is_signed())
}

/// A product of two literals is a literal too, and is widened only if it must be.
pub fn literal_product(left: Type, right: Type, product: i64) -> Type {
    let both = common(left, right);
    if both.holds(product) {
        both
    } else {
        doubled(both)
    }
}

/// The number of places by which `*` or `/` with this literal shifts, in the type of the left side.
pub fn shift_count(left: Type, literal: i64) -> Option<u32> {
    let is_power = literal > 0 && literal.count_ones() == 1;
    (is_power && left.has_room_for(literal)).then(|| literal.trailing_zeros())
}

/// `literal` is the right operand's value, if it is written as a number or a named constant.
pub fn arithmetic(op: BinaryOp, left: Type, right: Type, literal: Option<i64>) -> Signature {
    let (left, both) = (plain(left), common(left, right));
    let absorbed = literal.is_some_and(|value| left.holds(value));
    let (operands, result) = match op {
        BinaryOp::Add | BinaryOp::Subtract | BinaryOp::Divide if absorbed => (left, left),
        BinaryOp::Subtract => (both, both.signed()),
        BinaryOp::Multiply => (doubled(both), doubled(both)),
        BinaryOp::Modulo => {
            let magnitudes = Type::integer(left.size().max(right.size()), false);
            let below_a_word = literal.is_some_and(|value| (1..=0xffff).contains(&value));
            let result = match magnitudes.size() {
                4 if !below_a_word => both,
                _ => Type::integer(both.size().min(2), false),
            };
            (magnitudes, result)
        }
        _ => (both, both),
    };
    Signature { operands, result }
}

/// The type of AND, OR and XOR: the left one, unless the right operand needs more bits.
pub fn bitwise(left: Type, right: &Expr) -> Type {
    let fits = right.as_constant().is_some_and(|value| left.holds(value));
    let is_wider = right.ty.size() > left.size() && !fits;
    plain(if is_wider { right.ty } else { left })
}

/// The type in which `=` and `<>` compare, if the two sides fit the same bits and so those decide.
/// That makes a BYTE that is set to TRUE equal TRUE.
pub fn compared_by_bits(left: &Expr, right: &Expr) -> Option<Type> {
    let has_room = |ty: Type, value: i64| ty.has_room_for(value).then(|| plain(ty));
    let same_bits = match (left.as_constant(), right.as_constant()) {
        (None, Some(value)) => has_room(left.ty, value),
        (Some(value), None) => has_room(right.ty, value),
        (None, None) if is_narrower_truth(left, right) => Some(plain(right.ty)),
        (None, None) if is_narrower_truth(right, left) => Some(plain(left.ty)),
        _ => None,
    };
    let same_size = (left.ty.size() == right.ty.size()).then(|| plain(left.ty));
    same_bits.or(same_size)
}

fn is_narrower_truth(value: &Expr, other: &Expr) -> bool {
    let is_truth = value.ty == Type::Bit || value.ty.is_signed() && value.is_truth();
    is_truth && value.ty.size() < other.ty.size()
}

/// The type of a procedure's result: that of the first value, widened until it holds them all.
pub fn result<'a>(mut values: impl Iterator<Item = &'a Expr>) -> Option<Type> {
    let first = values.next()?.ty;
    Some(values.fold(first, |ty, value| match value.as_constant() {
        _ if ty.is_integer() && matches!(value.ty, Type::Float | Type::Number(_)) => value.ty,
        _ if ty == value.ty || !ty.is_integer() || !value.ty.is_integer() => ty,
        Some(number) if ty.holds(number) => plain(ty),
        // A BYTE that is set to TRUE stays a BYTE.
        _ if ty.size() == value.ty.size() && (value.is_truth() || ty.size() > 1) => plain(ty),
        Some(number) => common(ty, narrowest(number)),
        None => common(ty, value.ty),
    }))
}

#[cfg(test)]
mod tests {
    use Type::{Byte, Dword, Integer, Long, SignedByte, Word};

    use super::*;

    #[test]
    fn mixed_signs_meet_in_a_signed_type_that_holds_both() {
        assert_eq!(common(Byte, SignedByte), Integer);
        assert_eq!(common(Byte, Integer), Integer);
        assert_eq!(common(Word, SignedByte), Long);
        assert_eq!(common(Dword, Integer), Long);
        assert_eq!(common(Byte, Dword), Dword);
    }

    #[test]
    fn a_literal_takes_the_left_type_only_if_it_fits() {
        let sum = |value| arithmetic(BinaryOp::Add, Byte, Integer, Some(value)).result;
        assert_eq!((sum(255), sum(256), sum(-1)), (Byte, Integer, Integer));
    }

    #[test]
    fn literals_follow_the_options() {
        let mut defaults = Defaults::default();
        let types = |defaults: Defaults| [5, 200, 40_000].map(|value| defaults.literal(value));
        assert_eq!(types(defaults), [Integer, Integer, Long]);
        defaults.variable = Byte;
        assert_eq!(types(defaults), [Byte, Word, Dword]);
        defaults.narrow = true;
        assert_eq!(types(defaults), [SignedByte, Integer, Long]);
        defaults.unsigned = true;
        assert_eq!(types(defaults), [Byte, Byte, Word]);
    }
}
