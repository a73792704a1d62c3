//! The operations, and what they compute.

use super::{AssemblyId, Datum, FunctionId, Name, Object, Variable};
use crate::abi::RoutineId;

/// Values have a width but no sign; the operations have signs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Width {
    #[default]
    Byte,
    Word,
    Long,
}

impl Width {
    pub fn from_bytes(bytes: usize) -> Option<Self> {
        [Self::Byte, Self::Word, Self::Long]
            .into_iter()
            .find(|width| width.bytes() == bytes)
    }

    pub fn bytes(self) -> usize {
        1 << self as usize
    }

    pub fn bits(self) -> u32 {
        8 << self as u32
    }

    pub fn mask(self) -> u32 {
        u32::MAX >> (32 - self.bits())
    }

    /// Reads the low bits of `value` as two's complement.
    pub fn signed(self, value: u32) -> i32 {
        let unused = 32 - self.bits();
        ((value << unused) as i32) >> unused
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Symbol {
    /// Address zero: the offset is the whole address.
    Absolute,
    Object(Object),
    Function(FunctionId),
    Name(Name),
}

/// An address that is known once the program is linked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Address {
    pub symbol: Symbol,
    pub offset: i32,
}

impl Address {
    pub fn of(symbol: Symbol) -> Self {
        Self { symbol, offset: 0 }
    }

    pub fn plus(self, offset: i32) -> Self {
        Self {
            offset: Width::Word.signed(self.offset.wrapping_add(offset) as u32),
            ..self
        }
    }
}

/// Both operands and the result have one width, and overflow wraps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binary {
    Add,
    Sub,
    Mul,
    /// Division by zero sets every bit.
    DivUnsigned,
    /// Divides the magnitudes, then applies the sign.
    DivSigned,
    /// The remainder of a division by zero is the dividend.
    RemUnsigned,
    And,
    Or,
    Xor,
}

impl Binary {
    pub fn commutes(self) -> bool {
        matches!(
            self,
            Self::Add | Self::Mul | Self::And | Self::Or | Self::Xor
        )
    }

    pub fn apply(self, width: Width, left: u32, right: u32) -> u32 {
        let result = match self {
            Self::Add => left.wrapping_add(right),
            Self::Sub => left.wrapping_sub(right),
            Self::Mul => left.wrapping_mul(right),
            Self::DivUnsigned => left.checked_div(right).unwrap_or(u32::MAX),
            Self::DivSigned => {
                let (left, right) = (width.signed(left), width.signed(right));
                let size =
                    Self::DivUnsigned.apply(width, left.unsigned_abs(), right.unsigned_abs());
                if (left < 0) == (right < 0) {
                    size
                } else {
                    size.wrapping_neg()
                }
            }
            Self::RemUnsigned => left.checked_rem(right).unwrap_or(left),
            Self::And => left & right,
            Self::Or => left | right,
            Self::Xor => left ^ right,
        };
        result & width.mask()
    }
}

/// How a branch compares its two operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Condition {
    Equal,
    LessUnsigned,
    LessSigned,
}

impl Condition {
    pub fn holds(self, width: Width, left: u32, right: u32) -> bool {
        match self {
            Self::Equal => left == right,
            Self::LessUnsigned => left < right,
            Self::LessSigned => width.signed(left) < width.signed(right),
        }
    }
}

/// Where in an object a load or store goes, given an element index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Access {
    pub object: Object,
    /// The first byte within the element.
    pub field: u16,
}

/// How far a program has been lowered. The verifier holds it to the operations of its level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Level {
    /// Values have any width, and objects are read and written by element.
    #[default]
    Elements,
    /// Objects are laid out, and memory is read and written by address.
    Addresses,
    /// Every value is a byte, and the carry is explicit.
    Bytes,
}

/// The operations that only `Level::Bytes` has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ByteOp {
    /// `a + b + carry`, from arguments in that order. If it `fits`, it is known not to carry.
    AddWithCarry { fits: bool },
    /// `a - b - (1 - carry)`. If it `fits`, it is known not to borrow.
    SubWithCarry { fits: bool },
    /// Shifts the carry, its second argument, into bit 0.
    RotateLeft,
    /// Shifts the carry, its second argument, into bit 7.
    RotateRight,
    /// The carry, 0 or 1, that its argument leaves.
    CarryOut,
    /// One byte of what the runtime call in its argument returns.
    Result(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    // These four belong to no block's list of instructions.
    Constant(u32),
    Address(Address),
    /// One half of an address.
    AddressByte(Datum),
    Parameter,

    /// Stands for its argument until `Function::resolve_aliases`.
    Alias,

    Binary(Binary),
    ShiftLeft(u8),
    ShiftRightUnsigned(u8),
    ShiftRightSigned(u8),
    ZeroExtend,
    SignExtend,
    Truncate,
    /// Its argument, which is known to lie from `low` up to `high`, perhaps by way of zero.
    Within {
        low: u32,
        high: u32,
    },

    Get(Variable),
    /// Arguments: the value.
    Set(Variable),
    /// Arguments: a word index.
    Load(Access),
    /// Arguments: a word index and the value.
    Store(Access),
    /// Reads one byte, always and in order. Arguments: the address.
    Peek,
    /// Arguments: the address and a byte.
    Poke,

    Call(FunctionId),
    /// Calls a routine of the runtime, which may use pinned objects but no other part of the
    /// program. The result of a pure one depends on its arguments alone.
    Runtime {
        routine: RoutineId,
        label: Name,
        pure: bool,
    },
    Assembly(AssemblyId),
    /// Forgets the latest return address.
    DropReturn,

    Byte(ByteOp),

    /// Replaces `Load` and `Peek` once objects are laid out: reads the byte at `address + index`.
    /// Arguments: a byte index. Without an owner it is volatile.
    Read {
        address: Address,
        owner: Option<Object>,
    },
    /// Arguments: the index and the value.
    Write {
        address: Address,
        owner: Option<Object>,
    },
    /// Reads `pointer + index`. Arguments: the pointer, as a word or two bytes, and a byte index.
    ReadIndirect {
        owner: Option<Object>,
    },
    /// Arguments: the pointer, the index and the value.
    WriteIndirect {
        owner: Option<Object>,
    },
}

impl Op {
    pub fn is_constant(self) -> bool {
        matches!(
            self,
            Self::Constant(_) | Self::Address(_) | Self::AddressByte(_)
        )
    }

    /// Whether the result depends on the arguments alone.
    pub fn is_pure(self) -> bool {
        matches!(
            self,
            Self::Alias
                | Self::Binary(_)
                | Self::ShiftLeft(_)
                | Self::ShiftRightUnsigned(_)
                | Self::ShiftRightSigned(_)
                | Self::ZeroExtend
                | Self::SignExtend
                | Self::Truncate
                | Self::Within { .. }
                | Self::Runtime { pure: true, .. }
                | Self::Byte(_)
        )
    }

    /// Whether the last argument is a carry, and the operation leaves one.
    pub fn uses_carry(self) -> bool {
        matches!(self, Self::Byte(op) if !matches!(op, ByteOp::CarryOut | ByteOp::Result(_)))
    }

    pub fn belongs_to(self, level: Level) -> bool {
        match self {
            Self::Load(_) | Self::Store(_) | Self::Peek | Self::Poke => level == Level::Elements,
            Self::Read { .. } | Self::ReadIndirect { .. } => level != Level::Elements,
            Self::Write { .. } | Self::WriteIndirect { .. } => level != Level::Elements,
            Self::Byte(_) | Self::AddressByte(_) => level == Level::Bytes,
            Self::Binary(Binary::And | Binary::Or | Binary::Xor) | Self::ShiftRightSigned(7) => {
                true
            }
            Self::Runtime { .. } => true,
            _ => level != Level::Bytes || !self.is_pure(),
        }
    }

    pub fn object_read(self) -> Option<Object> {
        match self {
            Self::Load(access) => Some(access.object),
            Self::Read { owner, .. } | Self::ReadIndirect { owner } => owner,
            _ => None,
        }
    }

    pub fn object_written(self) -> Option<Object> {
        match self {
            Self::Store(access) => Some(access.object),
            Self::Write { owner, .. } | Self::WriteIndirect { owner } => owner,
            _ => None,
        }
    }

    /// The result of an operation on one constant, whose width is `from`.
    pub fn apply_unary(self, from: Width, to: Width, value: u32) -> Option<u32> {
        let result = match self {
            Self::ShiftLeft(by) => value << by,
            Self::ShiftRightUnsigned(by) => value >> by,
            Self::ShiftRightSigned(by) => (from.signed(value) >> by) as u32,
            Self::SignExtend => from.signed(value) as u32,
            Self::ZeroExtend | Self::Truncate | Self::Within { .. } => value,
            _ => return None,
        };
        Some(result & to.mask())
    }
}
