//! Instructions whose operands may name labels. They display as ca65's syntax.

use std::fmt::{self, Display, Formatter};

use super::Mnemonic;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Instruction {
    pub mnemonic: Mnemonic,
    pub operand: Operand,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Operand {
    /// None, or the accumulator.
    Implied,
    Immediate(Constant),
    /// An address, or the target of a branch. This and `Indexed` are short if known to be in zero page.
    Direct(Constant),
    Indexed(Constant, Index),
    /// Never short, so that the sum does not wrap within zero page.
    AbsoluteIndexed(Constant, Index),
    Indirect(Constant),
    IndirectY(Constant),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Index {
    X,
    Y,
}

/// A number that is known once the program is linked.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Constant {
    pub(super) base: Base,
    pub(super) offset: i32,
    /// The operator that takes one byte of the sum.
    pub(super) half: Option<&'static str>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Base {
    Zero,
    Here,
    Label(String),
}

impl Mnemonic {
    pub fn is_branch(self) -> bool {
        use Mnemonic::{Bcc, Bcs, Beq, Bmi, Bne, Bpl, Bvc, Bvs};
        matches!(self, Bcc | Bcs | Beq | Bmi | Bne | Bpl | Bvc | Bvs)
    }

    pub fn with(self, operand: Operand) -> Instruction {
        Instruction {
            mnemonic: self,
            operand,
        }
    }

    pub fn implied(self) -> Instruction {
        self.with(Operand::Implied)
    }

    pub fn immediate(self, value: impl Into<Constant>) -> Instruction {
        self.with(Operand::Immediate(value.into()))
    }

    pub fn at(self, address: impl Into<Constant>) -> Instruction {
        self.with(Operand::Direct(address.into()))
    }

    pub fn at_x(self, address: impl Into<Constant>) -> Instruction {
        self.with(Operand::Indexed(address.into(), Index::X))
    }
}

impl Constant {
    /// The address of the line that holds it.
    pub const HERE: Self = Self::new(Base::Here);

    const fn new(base: Base) -> Self {
        Self {
            base,
            offset: 0,
            half: None,
        }
    }

    pub fn label(name: impl Into<String>) -> Self {
        Self::new(Base::Label(name.into()))
    }

    pub fn plus(mut self, offset: i32) -> Self {
        self.offset += offset;
        self
    }

    pub fn low(mut self) -> Self {
        self.half = Some("<");
        self
    }

    pub fn high(mut self) -> Self {
        self.half = Some(">");
        self
    }

    /// Far from its label, an address may wrap around the end of memory.
    pub(super) fn wraps(&self) -> bool {
        self.base != Base::Zero && self.offset.abs() > 256
    }
}

impl From<&String> for Constant {
    fn from(label: &String) -> Self {
        Self::label(label)
    }
}

impl From<usize> for Constant {
    fn from(number: usize) -> Self {
        Self::new(Base::Zero).plus(number as i32)
    }
}

/// A width asks for a plain number in that many hexadecimal digits.
impl Display for Constant {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let (half, offset) = (self.half.unwrap_or_default(), self.offset);
        let base = match (&self.base, out.width()) {
            (Base::Zero, None) if offset < 10 => return write!(out, "{half}{offset}"),
            (Base::Zero, width) => return write!(out, "{half}${offset:00$X}", width.unwrap_or(2)),
            (Base::Here, _) => "*",
            (Base::Label(name), _) => name,
        };
        match self.half {
            _ if offset == 0 => write!(out, "{half}{base}"),
            Some(_) => write!(out, "{half}({base}{offset:+})"),
            None if self.wraps() => write!(out, "$FFFF&({base}{offset:+})"),
            None => write!(out, "{base}{offset:+}"),
        }
    }
}

impl Display for Instruction {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        use Mnemonic::{Asl, Lsr, Rol, Ror};
        let letter = |index: &Index| ['x', 'y'][*index as usize];
        write!(out, "{}", self.mnemonic)?;
        match &self.operand {
            Operand::Implied if matches!(self.mnemonic, Asl | Lsr | Rol | Ror) => write!(out, " a"),
            Operand::Implied => Ok(()),
            Operand::Immediate(value) => write!(out, " #{value}"),
            Operand::Direct(at) => write!(out, " {at:4}"),
            Operand::Indexed(at, index) => write!(out, " {at:4},{}", letter(index)),
            Operand::AbsoluteIndexed(at, index) => write!(out, " a:{at:4},{}", letter(index)),
            Operand::Indirect(at) => write!(out, " ({at})"),
            Operand::IndirectY(at) => write!(out, " ({at}),y"),
        }
    }
}
