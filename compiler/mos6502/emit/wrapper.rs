//! The code around an interrupt handler, which saves what it shares with the code that it interrupts.

use std::collections::BTreeSet;

use cranelift_entity::EntityRef;

use super::Emitter;
use crate::abi;
use crate::asm::Mnemonic::{Bne, Bpl, Cpx, Dex, Inx, Jsr, Lda, Ldx, Pha, Pla, Rts, Sta};
use crate::asm::{Constant, Kind, Owner, Section};
use crate::mos6502::Compiled;
use crate::mos6502::cells::allocate::Shape;

/// From this many scratch bytes on, a loop saves them in less code.
const MOST_SAVED_SINGLY: u32 = 5;

fn scratch_byte(number: u32) -> Constant {
    Constant::label(format!("r{number}"))
}

impl Emitter<'_> {
    pub fn wrapper(&self, handler: &Compiled) -> Option<Section> {
        let label = self.names.wrappers[handler.id].as_ref()?;
        let (scratch, mut saved) = self.shared_by(handler);
        let is_many = scratch.count_ones() > MOST_SAVED_SINGLY;
        let in_loop = if is_many { scratch.ilog2() + 1 } else { 0 };
        saved.extend(
            (in_loop..32)
                .filter(|number| scratch >> number & 1 == 1)
                .map(scratch_byte),
        );

        let mut section = Section::new(&handler.steps.graph.name, Kind::Code, Owner::Program);
        section.label(label);
        for byte in &saved {
            section.code([Lda.at(byte.clone()), Pha.implied()]);
        }
        if is_many {
            section.push(Ldx.immediate(in_loop as usize - 1));
            section.label("@save");
            section.code([Lda.at_x(scratch_byte(0)), Pha.implied()]);
            section.code([Dex.implied(), Bpl.at(Constant::label("@save"))]);
        }
        let position = self.program.handlers().position(|id| id == handler.id)?;
        let body = &self.names.functions[handler.id];
        match self.savers.get(position).and_then(Option::as_ref) {
            Some([save, restore]) => section.code([save, body, restore].map(|it| Jsr.at(it))),
            None => section.push(Jsr.at(body)),
        }
        if is_many {
            section.push(Ldx.immediate(0));
            section.label("@restore");
            section.code([Pla.implied(), Sta.at_x(scratch_byte(0)), Inx.implied()]);
            section.push(Cpx.immediate(in_loop as usize));
            section.push(Bne.at(Constant::label("@restore")));
        }
        for byte in saved.into_iter().rev() {
            section.code([Pla.implied(), Sta.at(byte)]);
        }
        section.push(Rts.implied());
        Some(section)
    }

    /// What a handler may change: the scratch bytes, with bit n for `rn`, and all other bytes.
    fn shared_by(&self, handler: &Compiled) -> (u32, BTreeSet<Constant>) {
        let (lowered, reached) = (self.lowered, self.program.reachable_from([handler.id]));
        let functions = (lowered.functions.iter()).filter(|it| reached.contains(it.id.index()));
        let symbols = lowered.runtime_symbols_of(&reached).into_iter();
        let scratch = symbols.fold(0, |all, it| all | abi::scratch_reached(it));
        let mut bytes = BTreeSet::new();
        for &slot in functions.flat_map(|function| &lowered.allocator.overwritten[function.id]) {
            let data = &lowered.allocator.slots[slot];
            if data.is_shared {
                bytes.insert(self.slot(slot));
                bytes.extend(
                    matches!(data.shape, Shape::Pointer(_)).then(|| self.slot(slot).plus(1)),
                );
            }
        }
        if !self.spare_pointer.is_empty() {
            bytes.extend([0, 1].map(|byte| Constant::label(&self.spare_pointer).plus(byte)));
        }
        (scratch, bytes)
    }
}
