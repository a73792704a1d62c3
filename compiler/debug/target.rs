//! What the debugger asks of a C64.

use std::collections::BTreeSet;

use super::Result;

pub trait Target {
    /// Runs on from a halt, until it meets a trap. `statements` is the same in every call.
    fn resume(&mut self, traps: Traps, statements: &[u16]) -> Result<()>;
    /// Gives None if it is still running after about a frame.
    fn wait(&mut self) -> Result<Option<Halt>>;
    /// Halts it wherever it is.
    fn interrupt(&mut self) -> Result<Halt>;
    /// At a halt: RAM, but for the processor's port and the chips' registers.
    fn byte(&self, address: u16) -> u8;
    fn write(&mut self, address: u16, byte: u8) -> Result<()>;
}

#[derive(Clone, Debug, Default)]
pub struct Traps {
    /// Halt before the instruction at each.
    pub addresses: BTreeSet<u16>,
    /// Halt before any statement, if the stack pointer is at least this.
    pub statements_from: Option<u8>,
    /// Halt after a write to each.
    pub stores: BTreeSet<u16>,
    pub raster_line: Option<u16>,
}

#[derive(Clone, Debug, Default)]
pub struct Halt {
    pub address: u16,
    pub stack_pointer: u8,
    pub raster_line: u16,
    pub cause: Cause,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Cause {
    #[default]
    Reached,
    /// The last instruction may have written to a watched address.
    Store,
    Crash(String),
}
