//! Typed 6502 instructions, the one reader of assembly text (a subset of ca65's), and the assembler.
//!
//! [`assemble`] measures sections, the caller chooses their addresses, and [`Object::locate`]
//! fills those in. Nothing here knows the C64's memory.

mod directive;
mod expression;
mod instruction;
mod lexer;
mod object;
mod opcodes;
mod operand;
mod outline;
mod preprocess;
mod reader;
mod section;
mod symbols;
#[cfg(test)]
mod tests;

pub use expression::evaluate_setting;
pub use instruction::{Constant, Index, Instruction, Operand};
use lexer::Problem;
pub use lexer::{CA65_PRELUDE, addresses, defined_name, names, rename};
pub use object::{Located, Piece};
pub use opcodes::{AddressingMode, Mnemonic};
pub use outline::{Effect, Outline, outline};
pub use reader::{assemble, measure};
pub use section::{Branch, Kind, Line, Owner, Placement, Section};
