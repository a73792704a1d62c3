//! Works out from machine code which registers a routine can return changed.
//!
//! It follows every path, tracking where the entry values of A, X and Y are, so that a register
//! that is saved on the stack or in memory and then restored counts as kept.

use std::collections::{BTreeMap, BTreeSet};

use ugb64::internal::abi::{Clobbers, Place};

/// Deeper stacks come only from loops that push, and from recursion.
const DEEPEST_STACK: usize = 24;
const RESET_VECTOR: u16 = 0xFFFC;
const REGISTERS: [Place; 3] = [Place::A, Place::X, Place::Y];
const A: usize = 0;
const X: usize = 1;
const Y: usize = 2;

/// The register whose entry value this is, if any.
type Content = Option<usize>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stacked {
    Byte(Content),
    Return(u16),
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct State {
    address: u16,
    registers: [Content; 3],
    stack: Vec<Stacked>,
    saved: BTreeMap<u16, usize>,
}

pub fn of(memory: &[u8], entry: u16) -> Clobbers {
    let mut pending = vec![State {
        address: entry,
        registers: [Some(A), Some(X), Some(Y)],
        stack: Vec::new(),
        saved: BTreeMap::new(),
    }];
    let mut seen = BTreeSet::new();
    let mut changed = Clobbers::default();
    while let Some(state) = pending.pop() {
        if state.stack.len() > DEEPEST_STACK || !seen.insert(state.clone()) {
            continue;
        }
        if let Some(registers) = state.step(memory, &mut pending) {
            for index in (0..3).filter(|&index| registers[index] != Some(index)) {
                changed.add(REGISTERS[index]);
            }
        }
    }
    changed
}

fn length(opcode: u8) -> u16 {
    match opcode & 0x1F {
        _ if opcode == 0x20 => 3,
        0x00 if opcode < 0x80 => 1,
        0x08 | 0x0A | 0x18 | 0x1A => 1,
        0x0C..=0x0E | 0x19 | 0x1C..=0x1E => 3,
        _ => 2,
    }
}

impl State {
    /// Queues the states after one instruction, or gives the registers if it leaves the routine.
    fn step(mut self, memory: &[u8], pending: &mut Vec<State>) -> Option<[Content; 3]> {
        let byte = |offset: u16| memory[usize::from(self.address.wrapping_add(offset))];
        let (opcode, low) = (byte(0), byte(1));
        let operand = u16::from_le_bytes([low, if length(opcode) == 3 { byte(2) } else { 0 }]);
        self.address = self.address.wrapping_add(length(opcode));
        let is_unknown_code = !(0x0801..0xA000).contains(&operand);
        match opcode {
            0x6C if operand == RESET_VECTOR => return None,
            0x00 => return Some([None; 3]),
            0x20 if is_unknown_code => self.registers = [None; 3],
            0x6C => return self.leave_through_unknown_code(pending),
            0x4C if is_unknown_code => return self.leave_through_unknown_code(pending),
            0x20 => {
                self.stack.push(Stacked::Return(self.address));
                self.address = operand;
            }
            0x4C => self.address = operand,
            0x40 | 0x60 => return self.leave(pending),
            _ if opcode & 0x1F == 0x10 => pending.push(State {
                address: self.address.wrapping_add_signed(low.cast_signed().into()),
                ..self.clone()
            }),
            _ => self.change(opcode, operand),
        }
        pending.push(self);
        None
    }

    fn leave(mut self, pending: &mut Vec<State>) -> Option<[Content; 3]> {
        match self.stack.pop() {
            Some(Stacked::Return(address)) => {
                pending.push(State { address, ..self });
                None
            }
            // An address that was pushed: a computed jump.
            Some(Stacked::Byte(_)) => self.leave_through_unknown_code(pending),
            None => Some(self.registers),
        }
    }

    fn leave_through_unknown_code(mut self, pending: &mut Vec<State>) -> Option<[Content; 3]> {
        self.registers = [None; 3];
        self.leave(pending)
    }

    fn change(&mut self, opcode: u8, operand: u16) {
        let [a, x, y] = self.registers;
        let loaded = self.saved.get(&operand).copied();
        let (register, content) = match opcode {
            0x48 => return self.stack.push(Stacked::Byte(a)),
            0x08 => return self.stack.push(Stacked::Byte(None)),
            0x28 => return self.stack.truncate(self.stack.len().saturating_sub(1)),
            0x68 => match self.stack.pop() {
                Some(Stacked::Byte(content)) => (A, content),
                _ => (A, None),
            },
            0x85 | 0x8D => return self.store(operand, a),
            0x86 | 0x8E => return self.store(operand, x),
            0x84 | 0x8C => return self.store(operand, y),
            0xA5 | 0xAD => (A, loaded),
            0xA6 | 0xAE => (X, loaded),
            0xA4 | 0xAC => (Y, loaded),
            // An immediate operand may have been written by an earlier store.
            0xA9 | 0xA2 | 0xA0 => {
                let register = [Y, A, X][usize::from(opcode & 3)];
                (register, self.saved.get(&(self.address - 1)).copied())
            }
            0xAA => (X, a),
            0xA8 => (Y, a),
            0x8A => (A, x),
            0x98 => (A, y),
            0xB6 | 0xBE | 0xBA | 0xCA | 0xE8 => (X, None),
            0xB4 | 0xBC | 0x88 | 0xC8 => (Y, None),
            0x0A | 0x2A | 0x4A | 0x6A => (A, None),
            _ if opcode & 3 == 1 && !matches!(opcode >> 5, 4 | 6) => (A, None),
            _ if opcode & 0x17 == 6 => return self.store(operand, None),
            _ => return,
        };
        self.registers[register] = content;
    }

    fn store(&mut self, address: u16, content: Content) {
        match content {
            Some(register) => self.saved.insert(address, register),
            None => self.saved.remove(&address),
        };
    }
}
