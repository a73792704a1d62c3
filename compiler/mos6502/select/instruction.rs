//! Instructions as selection sees them: by what they do to registers, and with cells as operands.

use crate::asm::{AddressingMode, Mnemonic};
use crate::ir::{Address, AssemblyId, Datum};
use crate::mos6502::cells::interference::CellUser;
use crate::mos6502::cells::steps::Cell;
use crate::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Register {
    A,
    X,
    Y,
}

impl Register {
    pub const ALL: [Self; 3] = [Self::A, Self::X, Self::Y];
    pub const INDEXES: [Self; 2] = [Self::X, Self::Y];
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct RegisterSet(u8);

impl RegisterSet {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(7);

    pub fn has(self, register: Register) -> bool {
        self.0 >> register as u8 & 1 == 1
    }

    pub fn with(self, register: Register) -> Self {
        Self(self.0 | 1 << register as u8)
    }

    pub fn without(self, register: Register) -> Self {
        Self(self.0 & !(1 << register as u8))
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn iter(self) -> impl Iterator<Item = Register> {
        Register::ALL
            .into_iter()
            .filter(move |&register| self.has(register))
    }
}

impl From<[bool; 3]> for RegisterSet {
    fn from([a, x, y]: [bool; 3]) -> Self {
        Self(u8::from(a) | u8::from(x) << 1 | u8::from(y) << 2)
    }
}

impl FromIterator<Register> for RegisterSet {
    fn from_iter<T: IntoIterator<Item = Register>>(registers: T) -> Self {
        registers.into_iter().fold(Self::NONE, Self::with)
    }
}

/// A flag and the value that it must have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ConditionCode {
    Zero(bool),
    Carry(bool),
    Negative(bool),
    Overflow(bool),
}

impl ConditionCode {
    pub fn negated(self) -> Self {
        match self {
            Self::Zero(set) => Self::Zero(!set),
            Self::Carry(set) => Self::Carry(!set),
            Self::Negative(set) => Self::Negative(!set),
            Self::Overflow(set) => Self::Overflow(!set),
        }
    }

    pub fn mnemonic(self) -> Mnemonic {
        match self {
            Self::Zero(true) => Mnemonic::Beq,
            Self::Zero(false) => Mnemonic::Bne,
            Self::Carry(true) => Mnemonic::Bcs,
            Self::Carry(false) => Mnemonic::Bcc,
            Self::Negative(true) => Mnemonic::Bmi,
            Self::Negative(false) => Mnemonic::Bpl,
            Self::Overflow(true) => Mnemonic::Bvs,
            Self::Overflow(false) => Mnemonic::Bvc,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operation {
    Load(Register),
    Store(Register),
    Compare(Register),
    Transfer {
        from: Register,
        to: Register,
    },
    /// X or Y, or without one, the operand.
    Increment(Option<Register>),
    Decrement(Option<Register>),
    Adc,
    Sbc,
    And,
    Ora,
    Eor,
    Asl,
    Lsr,
    Rol,
    Ror,
    SetCarry(bool),
    /// No instruction: it says what the carry is known to be.
    CarryIs(bool),
    /// No instruction: it says which registers the caller will read.
    Returns(RegisterSet),
    Pha,
    Pla,
    /// A branch over the next `count` instructions.
    Skip {
        when: ConditionCode,
        count: u8,
    },
    Jsr {
        inputs: RegisterSet,
        clobbers: RegisterSet,
    },
    Assembly(AssemblyId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Addressing {
    /// For a shift, the accumulator.
    Implied,
    Immediate(Datum),
    Cell(Cell),
    Absolute(Address),
    Indexed(Address, Register),
    IndirectY {
        low: Option<Cell>,
        high: Cell,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct Instruction {
    pub operation: Operation,
    pub mode: Addressing,
    pub span: Span,
}

impl Operation {
    /// The one instruction that this is, if it is one.
    pub fn mnemonic(self) -> Option<Mnemonic> {
        use Mnemonic::*;
        let of = |register: Register, choices: [Mnemonic; 3]| choices[register as usize];
        Some(match self {
            Self::Load(register) => of(register, [Lda, Ldx, Ldy]),
            Self::Store(register) => of(register, [Sta, Stx, Sty]),
            Self::Compare(register) => of(register, [Cmp, Cpx, Cpy]),
            Self::Transfer { from, to } => of(from, [of(to, [Nop, Tax, Tay]), Txa, Tya]),
            Self::Increment(register) => of(register.unwrap_or(Register::A), [Inc, Inx, Iny]),
            Self::Decrement(register) => of(register.unwrap_or(Register::A), [Dec, Dex, Dey]),
            Self::Adc => Adc,
            Self::Sbc => Sbc,
            Self::And => And,
            Self::Ora => Ora,
            Self::Eor => Eor,
            Self::Asl => Asl,
            Self::Lsr => Lsr,
            Self::Rol => Rol,
            Self::Ror => Ror,
            Self::SetCarry(true) => Sec,
            Self::SetCarry(false) => Clc,
            Self::Pha => Pha,
            Self::Pla => Pla,
            Self::Skip { when, .. } => when.mnemonic(),
            Self::Jsr { .. } => Jsr,
            Self::Assembly(_) | Self::CarryIs(_) | Self::Returns(_) => return None,
        })
    }

    fn is_shift(self) -> bool {
        matches!(self, Self::Asl | Self::Lsr | Self::Rol | Self::Ror)
    }

    /// Whether it reads its operand and writes it back.
    pub fn modifies(self) -> bool {
        self.is_shift() || matches!(self, Self::Increment(None) | Self::Decrement(None))
    }

    /// The cycles and bytes, with cells in zero page and no page crossed.
    pub fn cost(self, mode: Addressing) -> (u32, u32) {
        let is_store = u32::from(matches!(self, Self::Store(_)));
        let rewriting = 2 * u32::from(self.modifies());
        let (cycles, encoding) = match (self, mode) {
            (Self::CarryIs(_) | Self::Returns(_), _) => return (0, 0),
            (Self::Pha, _) => (3, AddressingMode::Implied),
            (Self::Pla, _) => (4, AddressingMode::Implied),
            // Each is made to skip what is seldom needed, but the instructions are charged in full.
            (Self::Skip { .. }, _) => (0, AddressingMode::Relative),
            (Self::Jsr { .. }, _) => (6, AddressingMode::Absolute),
            (_, Addressing::Implied) => (2, AddressingMode::Implied),
            (_, Addressing::Immediate(_)) => (2, AddressingMode::Immediate),
            (_, Addressing::Cell(_)) => (3 + rewriting, AddressingMode::ZeroPage),
            (_, Addressing::Absolute(_)) => (4 + rewriting, AddressingMode::Absolute),
            (_, Addressing::Indexed(..)) => {
                (4 + is_store + rewriting * 3 / 2, AddressingMode::AbsoluteX)
            }
            (_, Addressing::IndirectY { .. }) => (5 + is_store, AddressingMode::IndirectY),
        };
        (cycles, encoding.size() as u32)
    }
}

impl Instruction {
    pub fn registers_written(&self) -> RegisterSet {
        use Operation::*;
        match self.operation {
            Load(register)
            | Transfer { to: register, .. }
            | Increment(Some(register))
            | Decrement(Some(register)) => RegisterSet::NONE.with(register),
            Adc | Sbc | And | Ora | Eor | Pla => RegisterSet::NONE.with(Register::A),
            Asl | Lsr | Rol | Ror if self.mode == Addressing::Implied => {
                RegisterSet::NONE.with(Register::A)
            }
            Jsr { clobbers, .. } => clobbers,
            Assembly(_) => RegisterSet::ALL,
            _ => RegisterSet::NONE,
        }
    }

    pub fn registers_read(&self) -> RegisterSet {
        use Operation::*;
        let index = match self.mode {
            Addressing::Indexed(_, register) => Some(register),
            Addressing::IndirectY { .. } => Some(Register::Y),
            _ => None,
        };
        let own = match self.operation {
            Store(register)
            | Compare(register)
            | Transfer { from: register, .. }
            | Increment(Some(register))
            | Decrement(Some(register)) => Some(register),
            Adc | Sbc | And | Ora | Eor | Pha => Some(Register::A),
            Asl | Lsr | Rol | Ror if self.mode == Addressing::Implied => Some(Register::A),
            Jsr { inputs, .. } | Returns(inputs) => return inputs,
            _ => None,
        };
        own.into_iter().chain(index).collect()
    }

    fn cell(&self) -> Option<Cell> {
        match self.mode {
            Addressing::Cell(cell) => Some(cell),
            _ => None,
        }
    }
}

impl CellUser for Instruction {
    fn reads(&self) -> impl Iterator<Item = Cell> {
        let cells = match self.mode {
            Addressing::IndirectY { low, high } => [low, Some(high)],
            _ => [
                self.cell()
                    .filter(|_| !matches!(self.operation, Operation::Store(_))),
                None,
            ],
        };
        cells.into_iter().flatten()
    }

    fn writes(&self) -> impl Iterator<Item = Cell> {
        self.cell()
            .filter(|_| self.operation.modifies() || matches!(self.operation, Operation::Store(_)))
            .into_iter()
    }
}
