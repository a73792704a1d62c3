//! Builds expressions, folding constants on the way.
//!
//! These are machine operations, without the dialect's promotions: `a + b` has the type of `a`,
//! and `b` is cut or extended to it. Comparisons go by value.

use std::ops;

use super::{
    Buffer, Comparison, Datum, Description, Expr, ExprKind, ObjectId, Operator, Place, PlaceKind,
    RuntimeCall, Stmt, Symbol, Type, typing,
};
use crate::abi::{self, Routine, symbol};
use crate::syntax::ast::BinaryOp;

impl Expr {
    pub fn new(kind: ExprKind, ty: Type) -> Self {
        Self { kind, ty }
    }

    /// Drops the bits that do not fit.
    pub fn constant(ty: Type, value: impl Into<i64>) -> Self {
        Self::new(ExprKind::Constant(ty.wrap(value.into())), ty)
    }

    pub fn byte(value: impl Into<i64>) -> Self {
        Self::constant(Type::Byte, value)
    }

    pub fn word(value: impl Into<i64>) -> Self {
        Self::constant(Type::Word, value)
    }

    pub fn truth(holds: bool) -> Self {
        Self::constant(Type::SignedByte, -i64::from(holds))
    }

    pub fn address(symbol: Symbol) -> Self {
        Self::new(ExprKind::Address(symbol, 0), Type::Word)
    }

    /// The address of a variable, table or chip register that the runtime names.
    pub fn symbol(name: impl Into<abi::Symbol>) -> Self {
        Self::address(Symbol::Runtime(name.into()))
    }

    /// The result of a runtime routine, cut or zero-extended to the type.
    pub fn call<const N: usize>(routine: Routine<N>, arguments: [Expr; N], ty: Type) -> Self {
        Self::new(ExprKind::Runtime(RuntimeCall::new(routine, arguments)), ty)
    }

    /// Evaluates only one of the two values. The result has the type of the first.
    pub fn choose(condition: Expr, yes: Expr, no: impl Into<Expr>) -> Self {
        let (ty, no) = (yes.ty, no.into().to(yes.ty));
        match condition.as_constant() {
            Some(0) => no,
            Some(_) => yes,
            None => Self::new(ExprKind::Choose(Box::new([condition, yes, no])), ty),
        }
    }

    pub fn after(self, steps: Vec<Stmt>) -> Self {
        if steps.is_empty() {
            return self;
        }
        let ty = self.ty;
        Self::new(ExprKind::After(steps, Box::new(self)), ty)
    }

    /// Attaches a description, which follows the value into the variables it is assigned to.
    #[must_use]
    pub fn described_by(self, description: Description) -> Self {
        let ty = self.ty;
        Self::new(ExprKind::Known(description, Box::new(self)), ty)
    }

    pub fn as_buffer(&self) -> Option<Buffer> {
        match self.description()? {
            Description::Buffer(buffer) => Some(buffer),
            Description::Resource(_) => None,
        }
    }

    pub fn description(&self) -> Option<Description> {
        match &self.kind {
            ExprKind::Known(description, _) => Some(*description),
            ExprKind::After(_, inner) => inner.description(),
            _ => None,
        }
    }

    /// The expression without its description.
    pub fn bare(&self) -> &Expr {
        match &self.kind {
            ExprKind::Known(_, inner) => inner.bare(),
            _ => self,
        }
    }

    pub fn as_constant(&self) -> Option<i64> {
        match self.bare().kind {
            ExprKind::Constant(value) => Some(value),
            _ => None,
        }
    }

    /// The place that the expression does nothing but read.
    pub fn as_place(&self) -> Option<&Place> {
        match &self.bare().kind {
            ExprKind::Read(place) => Some(place),
            _ => None,
        }
    }

    /// The bytes of a value that is known once the program is linked, low first.
    pub fn as_data(&self) -> Option<Vec<Datum>> {
        match self.bare().kind {
            ExprKind::Constant(value) => {
                let bytes = value.to_le_bytes().into_iter().take(self.ty.size().into());
                Some(bytes.map(Datum::Byte).collect())
            }
            ExprKind::Address(symbol, offset) => Some(vec![
                Datum::Low(symbol, offset),
                Datum::High(symbol, offset),
            ]),
            _ => None,
        }
    }

    /// Whether every bit is set or none is.
    pub fn is_truth(&self) -> bool {
        match &self.kind {
            ExprKind::Compare(..) => true,
            ExprKind::Constant(value) => *value == 0 || *value == self.ty.wrap(-1),
            ExprKind::Resize(inner) => {
                (inner.ty.is_signed() || self.ty.size() <= inner.ty.size()) && inner.is_truth()
            }
            ExprKind::Binary(Operator::And | Operator::Or | Operator::Xor, pair) => {
                pair.iter().all(Expr::is_truth)
            }
            ExprKind::After(_, inner) => inner.is_truth(),
            _ => self.ty == Type::Bit,
        }
    }

    /// Drops high bits or extends by the sign. Between types of one size, the bits stay as they are.
    #[must_use]
    pub fn to(self, ty: Type) -> Self {
        let same_size = self.ty.size() == ty.size();
        match self.kind {
            _ if self.ty == ty => self,
            ExprKind::Constant(value) => Self::constant(ty, value),
            ExprKind::Address(..) if same_size => Self { ty, ..self },
            ExprKind::Known(description, inner) if ty.is_handle() => {
                inner.to(ty).described_by(description)
            }
            ExprKind::Known(_, inner) => inner.to(ty),
            _ => Self::new(ExprKind::Resize(Box::new(self)), ty),
        }
    }

    #[must_use]
    pub fn apply(self, operator: Operator, other: impl Into<Expr>) -> Self {
        let ty = self.ty;
        let other = other.into().to(ty);
        match (&self.bare().kind, operator, other.as_constant()) {
            (ExprKind::Constant(left), _, Some(right)) => {
                Self::constant(ty, operator.fold(*left, right))
            }
            (ExprKind::Address(symbol, offset), Operator::Add | Operator::Subtract, Some(by)) => {
                let offset = Type::Integer.wrap(operator.fold((*offset).into(), by));
                Self::new(ExprKind::Address(*symbol, offset as i32), ty)
            }
            (_, Operator::Add | Operator::Subtract | Operator::Or | Operator::Xor, Some(0))
            | (_, Operator::Multiply | Operator::Divide, Some(1)) => self,
            _ => Self::new(ExprKind::Binary(operator, Box::new([self, other])), ty),
        }
    }

    #[must_use]
    pub fn compare(self, comparison: Comparison, other: impl Into<Expr>) -> Self {
        let other = other.into();
        if let (Some(left), Some(right)) = (self.as_constant(), other.as_constant()) {
            return Self::truth(comparison.holds(left, right));
        }
        let ty = typing::holding_both(&self, &other);
        let pair = Box::new([self.to(ty), other.to(ty)]);
        Self::new(ExprKind::Compare(comparison, pair), Type::SignedByte)
    }

    #[must_use]
    pub fn equals(self, other: impl Into<Expr>) -> Self {
        self.compare(Comparison::Equal, other)
    }

    #[must_use]
    pub fn differs(self, other: impl Into<Expr>) -> Self {
        self.compare(Comparison::NotEqual, other)
    }

    #[must_use]
    pub fn below(self, other: impl Into<Expr>) -> Self {
        self.compare(Comparison::Less, other)
    }

    #[must_use]
    pub fn at_most(self, other: impl Into<Expr>) -> Self {
        self.compare(Comparison::LessOrEqual, other)
    }

    #[must_use]
    pub fn above(self, other: impl Into<Expr>) -> Self {
        self.compare(Comparison::Greater, other)
    }

    #[must_use]
    pub fn at_least(self, other: impl Into<Expr>) -> Self {
        self.compare(Comparison::GreaterOrEqual, other)
    }

    /// Reads the memory at this address.
    #[must_use]
    pub fn peek(self, ty: Type) -> Self {
        Place::memory(self, ty).read()
    }

    /// A BYTE with only the bit set that the low three bits of this value number.
    #[must_use]
    pub fn bit_mask(self) -> Self {
        let position = self.to(Type::Byte) & 7;
        match position.as_constant() {
            Some(position) => Self::byte(1 << position),
            None => (Self::symbol(symbol::SINGLE_BITS) + position).peek(Type::Byte),
        }
    }
}

impl Operator {
    fn fold(self, left: i64, right: i64) -> i64 {
        match self {
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left.wrapping_mul(right),
            Self::Divide => left
                .checked_div(right)
                .unwrap_or(if left < 0 { 1 } else { -1 }),
            Self::Remainder => left.checked_rem(right).unwrap_or(left),
            Self::And => left & right,
            Self::Or => left | right,
            Self::Xor => left ^ right,
        }
    }
}

impl Comparison {
    pub fn of(op: BinaryOp) -> Option<Self> {
        Some(match op {
            BinaryOp::Equal => Self::Equal,
            BinaryOp::NotEqual => Self::NotEqual,
            BinaryOp::Less => Self::Less,
            BinaryOp::LessOrEqual => Self::LessOrEqual,
            BinaryOp::Greater => Self::Greater,
            BinaryOp::GreaterOrEqual => Self::GreaterOrEqual,
            _ => return None,
        })
    }

    pub fn holds<T: PartialOrd>(self, left: T, right: T) -> bool {
        match self {
            Self::Equal => left == right,
            Self::NotEqual => left != right,
            Self::Less => left < right,
            Self::LessOrEqual => left <= right,
            Self::Greater => left > right,
            Self::GreaterOrEqual => left >= right,
        }
    }
}

impl Place {
    pub fn memory(address: Expr, ty: Type) -> Self {
        let kind = PlaceKind::Memory(address.to(Type::Word));
        Self { kind, ty }
    }

    /// A variable or chip register that the runtime names.
    pub fn runtime(name: abi::Symbol, ty: Type) -> Self {
        Self::memory(Expr::symbol(name), ty)
    }

    pub fn element(object: ObjectId, index: impl Into<Expr>, ty: Type) -> Self {
        let (index, field) = (index.into().to(Type::Word), 0);
        let kind = PlaceKind::Element {
            object,
            index,
            field,
        };
        Self { kind, ty }
    }

    /// Some bytes within an element or within memory.
    #[must_use]
    pub fn part(&self, offset: u16, ty: Type) -> Self {
        match self.kind.clone() {
            PlaceKind::Element {
                object,
                index,
                field,
            } => {
                let field = field + offset;
                let kind = PlaceKind::Element {
                    object,
                    index,
                    field,
                };
                Self { kind, ty }
            }
            PlaceKind::Memory(address) => Self::memory(address + i64::from(offset), ty),
            PlaceKind::Variable(id) => {
                Self::memory(Expr::address(Symbol::Variable(id)) + i64::from(offset), ty)
            }
            PlaceKind::PackedBit { .. } => self.clone(),
        }
    }

    pub fn read(&self) -> Expr {
        Expr::new(ExprKind::Read(Box::new(self.clone())), self.ty)
    }
}

/// A LONG, which takes the other operand's type in arithmetic.
impl From<i64> for Expr {
    fn from(value: i64) -> Self {
        let signed = value <= Type::Long.max();
        Self::constant(Type::integer(4, signed), value)
    }
}

macro_rules! operators {
    ($($name:ident $method:ident $operator:ident,)*) => {$(
        impl<T: Into<Expr>> ops::$name<T> for Expr {
            type Output = Expr;

            fn $method(self, other: T) -> Expr {
                self.apply(Operator::$operator, other)
            }
        }
    )*};
}

operators! {
    Add add Add,
    Sub sub Subtract,
    Mul mul Multiply,
    Div div Divide,
    Rem rem Remainder,
    BitAnd bitand And,
    BitOr bitor Or,
    BitXor bitxor Xor,
}

impl ops::Shl<u32> for Expr {
    type Output = Expr;

    fn shl(self, by: u32) -> Expr {
        let ty = self.ty;
        match self.as_constant() {
            Some(value) => Self::constant(ty, value << by.min(32)),
            None if by == 0 => self,
            None => Self::new(ExprKind::ShiftLeft(Box::new(self), by), ty),
        }
    }
}

/// Keeps the sign of a signed value.
impl ops::Shr<u32> for Expr {
    type Output = Expr;

    fn shr(self, by: u32) -> Expr {
        let ty = self.ty;
        match self.as_constant() {
            Some(value) => Self::constant(ty, value >> by.min(32)),
            None if by == 0 => self,
            None => Self::new(ExprKind::ShiftRight(Box::new(self), by), ty),
        }
    }
}

impl ops::Not for Expr {
    type Output = Expr;

    fn not(self) -> Expr {
        self ^ -1
    }
}

impl ops::Neg for Expr {
    type Output = Expr;

    fn neg(self) -> Expr {
        Self::constant(self.ty, 0) - self
    }
}
