//! Follows what the registers are copies of, now that cells have their places, and drops the loads and
//! stores that would change nothing.

use cranelift_entity::SecondaryMap;

use super::instruction::{Addressing, Instruction, Operation, Register};
use super::redundant::{always_runs, flags_needed, remove_dead_loads};
use crate::ir::{Block, Cfg, Datum, ExitKind};
use crate::mos6502::Compiled;
use crate::mos6502::cells::allocate::{Places, Slot};
use crate::mos6502::cells::interference::CellUser;

/// What one register is known to equal.
#[derive(Clone, Copy, Default, PartialEq)]
struct Known {
    constant: Option<Datum>,
    place: Option<(Slot, bool)>,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Registers([Known; 3]);

impl Known {
    fn of(mode: Addressing, places: &Places) -> Self {
        match mode {
            Addressing::Immediate(datum) => Self {
                constant: Some(datum),
                place: None,
            },
            Addressing::Cell(cell) => Self {
                constant: None,
                place: Some(places[cell]),
            },
            _ => Self::default(),
        }
    }

    fn meet(self, other: Self) -> Self {
        Self {
            constant: self.constant.filter(|_| self.constant == other.constant),
            place: self.place.filter(|_| self.place == other.place),
        }
    }

    fn equals(self, other: Self) -> bool {
        self.meet(other) != Self::default()
    }
}

impl Registers {
    fn meet(self, other: Self) -> Self {
        Self([0, 1, 2].map(|index| self.0[index].meet(other.0[index])))
    }

    fn after(mut self, instruction: &Instruction, places: &Places) -> Self {
        let (before, operand) = (self, Known::of(instruction.mode, places));
        for register in instruction.registers_written().iter() {
            self.0[register as usize] = Known::default();
        }
        let calls = matches!(instruction.operation, Operation::Jsr { .. });
        let writes = instruction.writes().next().is_some();
        for known in &mut self.0 {
            known
                .place
                .take_if(|place| calls || writes && Some(*place) == operand.place);
        }
        match instruction.operation {
            Operation::Load(to) => self.0[to as usize] = operand,
            Operation::Transfer { from, to } => self.0[to as usize] = before.0[from as usize],
            Operation::Store(from) if writes => self.0[from as usize].place = operand.place,
            _ => {}
        }
        self
    }

    /// Runs through a block. `visit` sees each instruction that always runs, with what is known before it.
    fn through(
        mut self,
        code: &[Instruction],
        places: &Places,
        mut visit: impl FnMut(usize, Self),
    ) -> Self {
        for (position, instruction) in code.iter().enumerate() {
            let after = self.after(instruction, places);
            self = match always_runs(code, position) {
                true => {
                    visit(position, self);
                    after
                }
                false => self.meet(after),
            };
        }
        self
    }
}

fn known_on_entry(function: &Compiled, cfg: &Cfg) -> SecondaryMap<Block, Option<Registers>> {
    let graph = &function.steps.graph;
    cfg.settle_forward(graph, Registers::meet, |block, known| {
        let at_end = match graph.blocks[block].exit.kind {
            ExitKind::Switch(_) => Registers::default(),
            _ => known.through(&function.code[block], &function.places, |_, _| {}),
        };
        move |_| at_end
    })
}

pub(in crate::mos6502) fn run(function: &mut Compiled) {
    let cfg = Cfg::new(&function.steps.graph);
    let entries = known_on_entry(function, &cfg);
    let flags_needed = flags_needed(&function.steps.graph, &cfg, &function.code);
    for &block in &cfg.order {
        let (code, places) = (&function.code[block], &function.places);
        let mut kept: Vec<Option<Instruction>> = code.iter().copied().map(Some).collect();
        entries[block]
            .unwrap_or_default()
            .through(code, places, |position, Registers(known)| {
                let (instruction, sets_flags) = (code[position], flags_needed[block][position]);
                let operand = Known::of(instruction.mode, places);
                let has = |register: Register, value: Known| known[register as usize].equals(value);
                kept[position] = match instruction.operation {
                    Operation::Store(from) if has(from, operand) => None,
                    Operation::Load(to) if has(to, operand) && !sets_flags => None,
                    Operation::Transfer { from, to }
                        if has(to, known[from as usize]) && !sets_flags =>
                    {
                        None
                    }
                    Operation::Load(to) => {
                        let is_source = |&from: &Register| {
                            (from == Register::A) != (to == Register::A) && has(from, operand)
                        };
                        Some(Register::ALL.into_iter().find(is_source).map_or(
                            instruction,
                            |from| Instruction {
                                operation: Operation::Transfer { from, to },
                                mode: Addressing::Implied,
                                ..instruction
                            },
                        ))
                    }
                    _ => return,
                };
            });
        function.code[block] = kept.into_iter().flatten().collect();
    }
    remove_dead_loads(&function.steps.graph, &mut function.code);
}
