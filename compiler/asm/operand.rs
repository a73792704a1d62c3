//! Chooses the addressing mode of an instruction, written or typed, and encodes it.

use super::expression::Expression;
use super::lexer::Token::{self, Sign};
use super::object::Field;
use super::opcodes::AddressingMode::{self, *};
use super::reader::Reader;
use super::{Instruction, Mnemonic, Operand, Problem};

/// The mode for an operand that fits a byte, and that for any other.
type Modes = [AddressingMode; 2];

const DIRECT: Modes = [ZeroPage, Absolute];
const INDEXED: [Modes; 2] = [[ZeroPageX, AbsoluteX], [ZeroPageY, AbsoluteY]];

impl<'a> Reader<'a> {
    pub(super) fn written_instruction(
        &mut self,
        mnemonic: Mnemonic,
        operand: &[Token<'a>],
    ) -> Result<(), Problem> {
        let (modes, value) = match operand {
            [] => return self.opcode(mnemonic, Implied),
            [register] if register.is_word("a") => return self.opcode(mnemonic, Implied),
            _ if mnemonic.opcode(Relative).is_some() => ([Relative; 2], operand),
            [Sign("#"), value @ ..] => ([Immediate; 2], value),
            [Sign("("), value @ .., Sign(","), x, Sign(")")] if x.is_word("x") => {
                ([IndirectX; 2], value)
            }
            [Sign("("), value @ .., Sign(")"), Sign(","), y] if y.is_word("y") => {
                ([IndirectY; 2], value)
            }
            [Sign("("), value @ .., Sign(")")] => ([Indirect; 2], value),
            [value @ .., Sign(","), x] if x.is_word("x") => forced(INDEXED[0], value),
            [value @ .., Sign(","), y] if y.is_word("y") => forced(INDEXED[1], value),
            _ => forced(DIRECT, operand),
        };
        let value = self.expression(value)?;
        self.encode(mnemonic, modes, value)
    }

    pub(super) fn instruction(&mut self, instruction: &'a Instruction) -> Result<(), Problem> {
        let mnemonic = instruction.mnemonic;
        let (modes, value) = match &instruction.operand {
            Operand::Implied => return self.opcode(mnemonic, Implied),
            Operand::Immediate(value) => ([Immediate; 2], value),
            Operand::Direct(to) if mnemonic.opcode(Relative).is_some() => ([Relative; 2], to),
            Operand::Direct(at) => (DIRECT, at),
            Operand::Indexed(at, index) => (INDEXED[*index as usize], at),
            Operand::AbsoluteIndexed(at, index) => ([INDEXED[*index as usize][1]; 2], at),
            Operand::Indirect(at) => ([Indirect; 2], at),
            Operand::IndirectY(at) => ([IndirectY; 2], at),
        };
        let value = self.expression_of(value);
        self.encode(mnemonic, modes, value)
    }

    /// As in ca65, an operand is short only if the lines above show that it fits a byte.
    fn encode(
        &mut self,
        mnemonic: Mnemonic,
        [short, long]: Modes,
        value: Expression,
    ) -> Result<(), Problem> {
        let known = value.number(&self.object.symbols, &[]);
        let fits = value.is_one_byte() || matches!(known, Ok(0..=255));
        let is_short =
            mnemonic.opcode(short).is_some() && (fits || mnemonic.opcode(long).is_none());
        let mode = if is_short { short } else { long };
        self.opcode(mnemonic, mode)?;
        let field = match mode {
            Immediate => Field::Byte,
            Relative => Field::Branch,
            Absolute | AbsoluteX | AbsoluteY | Indirect => Field::Word,
            _ => Field::ZeroPage,
        };
        self.emit_field(field, value)
    }

    fn opcode(&mut self, mnemonic: Mnemonic, mode: AddressingMode) -> Result<(), Problem> {
        let name = || mnemonic.to_string().to_ascii_uppercase();
        match mnemonic.opcode(mode) {
            Some(opcode) => self.emit(&[opcode]),
            None if mode == Implied => Err(format!("{} needs an operand", name())),
            None => Err(format!("{} cannot take this kind of operand", name())),
        }
    }
}

/// Obeys a leading `a:` or `z:`.
fn forced<'t, 'a>([short, long]: Modes, value: &'t [Token<'a>]) -> (Modes, &'t [Token<'a>]) {
    match value {
        [size, Sign(":"), value @ ..] if size.is_word("a") => ([long; 2], value),
        [size, Sign(":"), value @ ..] if size.is_word("z") => ([short; 2], value),
        _ => ([short, long], value),
    }
}
