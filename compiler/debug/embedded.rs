//! The embedded C64 as a target.

use fixedbitset::FixedBitSet;

use super::{Cause, Halt, Result, Target, Traps};
use crate::emulator::Machine;

const CHIPS: std::ops::Range<u16> = 0xD000..0xE000;
const KERNAL_FROM: u16 = 0xE000;

pub struct Embedded {
    pub machine: Machine,
    traps: Traps,
    statements: FixedBitSet,
}

impl Embedded {
    pub fn new(machine: Machine) -> Self {
        let (traps, statements) = Default::default();
        Self {
            machine,
            traps,
            statements,
        }
    }

    fn halt(&self, cause: Cause) -> Halt {
        Halt {
            address: self.machine.program_counter(),
            stack_pointer: self.machine.stack_pointer(),
            raster_line: self.raster_line(),
            cause,
        }
    }

    fn raster_line(&self) -> u16 {
        u16::from(self.machine.peek(0xD011) >> 7) << 8 | u16::from(self.machine.peek(0xD012))
    }

    fn is_trapped(&self) -> bool {
        let (here, depth) = (self.machine.program_counter(), self.machine.stack_pointer());
        let at_statement = self.statements.contains(here.into())
            && (self.traps.statements_from).is_some_and(|least| depth >= least);
        let at_line = (self.traps.raster_line).is_some_and(|line| line == self.raster_line());
        // An interrupt would come back here, and so trap twice.
        at_line
            || (at_statement || self.traps.addresses.contains(&here))
                && !self.machine.interrupt_due()
    }
}

impl Target for Embedded {
    fn resume(&mut self, traps: Traps, statements: &[u16]) -> Result<()> {
        if self.statements.is_empty() {
            self.statements = statements.iter().map(|&it| usize::from(it)).collect();
        }
        self.traps = traps;
        Ok(())
    }

    fn wait(&mut self) -> Result<Option<Halt>> {
        let frame = self.machine.frame();
        while self.machine.frame() == frame {
            // One step of our KERNAL may load a whole file.
            let may_load = self.machine.program_counter() >= KERNAL_FROM
                && self.machine.peek(1) & 2 != 0
                && !self.traps.stores.is_empty();
            if let Err(crash) = self.machine.step() {
                return Ok(Some(self.halt(Cause::Crash(crash.to_string()))));
            }
            let stored = self.machine.take_last_store();
            if may_load || stored.is_some_and(|at| self.traps.stores.contains(&at)) {
                return Ok(Some(self.halt(Cause::Store)));
            }
            if self.is_trapped() {
                return Ok(Some(self.halt(Cause::Reached)));
            }
        }
        Ok(None)
    }

    fn interrupt(&mut self) -> Result<Halt> {
        Ok(self.halt(Cause::Reached))
    }

    fn byte(&self, address: u16) -> u8 {
        match address < 2 || CHIPS.contains(&address) {
            true => self.machine.peek(address),
            false => self.machine.ram()[usize::from(address)],
        }
    }

    fn write(&mut self, address: u16, byte: u8) -> Result<()> {
        self.machine.poke(address, byte);
        Ok(())
    }
}
