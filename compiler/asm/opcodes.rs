//! The documented instructions of the 6502.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AddressingMode {
    /// No operand, or the accumulator.
    Implied,
    Immediate,
    ZeroPage,
    ZeroPageX,
    ZeroPageY,
    Absolute,
    AbsoluteX,
    AbsoluteY,
    IndirectX,
    IndirectY,
    Indirect,
    Relative,
}

impl AddressingMode {
    /// The bytes of an instruction.
    pub fn size(self) -> usize {
        match self {
            Implied => 1,
            Absolute | AbsoluteX | AbsoluteY | Indirect => 3,
            _ => 2,
        }
    }
}

use AddressingMode::{
    Absolute, AbsoluteX, AbsoluteY, Immediate, Implied, Indirect, IndirectX, IndirectY, Relative,
    ZeroPage, ZeroPageX, ZeroPageY,
};

/// The modes of a mnemonic, each with what it adds to the opcode.
type Family = &'static [(AddressingMode, u8)];

#[rustfmt::skip]
const ARITHMETIC: Family = &[
    (Immediate, 8), (IndirectX, 0), (ZeroPage, 4), (Absolute, 12),
    (IndirectY, 16), (ZeroPageX, 20), (AbsoluteY, 24), (AbsoluteX, 28),
];
#[rustfmt::skip]
const SHIFT: Family =
    &[(Implied, 8), (ZeroPage, 4), (Absolute, 12), (ZeroPageX, 20), (AbsoluteX, 28)];
#[rustfmt::skip]
const LOAD_X: Family =
    &[(Immediate, 0), (ZeroPage, 4), (Absolute, 12), (ZeroPageY, 20), (AbsoluteY, 28)];
#[rustfmt::skip]
const LOAD_Y: Family =
    &[(Immediate, 0), (ZeroPage, 4), (Absolute, 12), (ZeroPageX, 20), (AbsoluteX, 28)];

macro_rules! mnemonics {
    ($($family:expr => $($name:ident $opcode:literal),+;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Mnemonic { $($($name,)+)+ }

        const NAMES: &[(&str, Mnemonic)] = &[$($((stringify!($name), Mnemonic::$name),)+)+];

        fn encoding(mnemonic: Mnemonic) -> (u8, Family) {
            match mnemonic { $($(Mnemonic::$name => ($opcode, $family),)+)+ }
        }
    };
}

mnemonics! {
    ARITHMETIC => Lda 0xA1, Ora 0x01, And 0x21, Eor 0x41, Adc 0x61, Cmp 0xC1, Sbc 0xE1;
    &ARITHMETIC[1..] => Sta 0x81;
    SHIFT => Asl 0x02, Rol 0x22, Lsr 0x42, Ror 0x62;
    &SHIFT[1..] => Dec 0xC2, Inc 0xE2;
    LOAD_X => Ldx 0xA2;
    LOAD_Y => Ldy 0xA0;
    &LOAD_X[1..4] => Stx 0x82;
    &LOAD_Y[1..4] => Sty 0x80;
    &LOAD_Y[..3] => Cpy 0xC0, Cpx 0xE0;
    &LOAD_Y[1..3] => Bit 0x20;
    &[(Absolute, 0), (Indirect, 0x20)] => Jmp 0x4C;
    &[(Absolute, 0)] => Jsr 0x20;
    &[(Relative, 0)] =>
        Bpl 0x10, Bmi 0x30, Bvc 0x50, Bvs 0x70, Bcc 0x90, Bcs 0xB0, Bne 0xD0, Beq 0xF0;
    &[(Implied, 0)] =>
        Brk 0x00, Rti 0x40, Rts 0x60, Nop 0xEA, Php 0x08, Plp 0x28, Pha 0x48, Pla 0x68,
        Clc 0x18, Sec 0x38, Cli 0x58, Sei 0x78, Clv 0xB8, Cld 0xD8, Sed 0xF8,
        Dey 0x88, Iny 0xC8, Dex 0xCA, Inx 0xE8,
        Txa 0x8A, Tya 0x98, Txs 0x9A, Tay 0xA8, Tax 0xAA, Tsx 0xBA;
}

impl Mnemonic {
    pub fn named(name: &str) -> Option<Self> {
        let found = NAMES.iter().find(|it| it.0.eq_ignore_ascii_case(name));
        found.map(|it| it.1)
    }

    pub fn opcode(self, mode: AddressingMode) -> Option<u8> {
        let (base, family) = encoding(self);
        let found = family.iter().find(|(other, _)| *other == mode);
        found.map(|(_, offset)| base + offset)
    }
}

impl std::fmt::Display for Mnemonic {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(&NAMES[*self as usize].0.to_ascii_lowercase())
    }
}
