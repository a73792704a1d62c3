//! Follows the code that a player copies elsewhere as it starts, so that it can be changed in the file.

use super::MEMORY;

/// Without their bits for the addressing mode.
const STA: u8 = 0x81;
const LDA: u8 = 0xA1;
const MODE: u8 = 0x1C;

pub struct Copies {
    /// For each address, where its byte first lay; itself unless it is a copy.
    sources: Vec<u16>,
    /// The instruction before the one under way, and that one.
    operations: [u8; 2],
    /// What the latest LDA has read last, which is its value.
    loaded: u16,
}

impl Default for Copies {
    fn default() -> Self {
        Self {
            sources: (0..MEMORY).map(|at| at as u16).collect(),
            operations: [0; 2],
            loaded: 0,
        }
    }
}

impl Copies {
    pub fn start_instruction(&mut self, opcode: u8) {
        self.operations = [self.operations[1], opcode & !MODE];
    }

    pub fn note_read(&mut self, address: u16) {
        if self.operations[1] == LDA {
            self.loaded = address;
        }
    }

    pub fn note_write(&mut self, address: u16) {
        self.sources[usize::from(address)] = match self.operations {
            [LDA, STA] => self.sources[usize::from(self.loaded)],
            _ => address,
        };
    }

    /// Where an instruction first lay, if it has been copied whole; or else where it is.
    pub fn source(&self, at: u16, size: u16) -> u16 {
        let of = |offset| self.sources[usize::from(at.wrapping_add(offset))].wrapping_sub(offset);
        match (1..size).all(|offset| of(offset) == of(0)) {
            true => of(0),
            false => at,
        }
    }
}
