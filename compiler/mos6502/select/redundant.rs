//! Removes loads and stores that selection made and that turn out to change nothing that matters.

use std::collections::BTreeSet;

use cranelift_entity::SecondaryMap;

use super::Code;
use super::instruction::{Addressing, ConditionCode, Instruction, Operation, RegisterSet};
use super::peephole::branch_flag;
use crate::ir::{Block, Cfg, Datum, ExitKind, Function};
use crate::mos6502::cells::allocate::{Slot, called};
use crate::mos6502::cells::interference::{CellLiveness, CellUser};
use crate::mos6502::cells::steps::{Cell, Role, Steps};
use crate::mos6502::{Compiled, Context};

/// Loads a constant in place of a cell that holds it, and not at all if the register has it.
pub fn reuse_constants(graph: &Function, code: &mut Code) {
    let cfg = Cfg::new(graph);
    let needed = needed_after(graph, &cfg, code);
    for &block in &cfg.order {
        reuse_in_block(&mut code[block], needed[block]);
    }
}

/// The registers that will be read, and whether the zero and negative flags will.
#[derive(Clone, Copy, Default, PartialEq)]
struct LiveRegisters {
    registers: RegisterSet,
    flags: bool,
}

impl LiveRegisters {
    fn before(self, instruction: &Instruction, always_runs: bool) -> Self {
        let written = if always_runs {
            instruction.registers_written()
        } else {
            RegisterSet::NONE
        };
        let sets_flags = always_runs
            && (written != RegisterSet::NONE
                || instruction.operation.modifies()
                || matches!(instruction.operation, Operation::Compare(_)));
        Self {
            registers: written
                .iter()
                .fold(self.registers, RegisterSet::without)
                .union(instruction.registers_read()),
            flags: self.flags && !sets_flags
                || matches!(
                    instruction.operation,
                    Operation::Skip {
                        when: ConditionCode::Zero(_) | ConditionCode::Negative(_),
                        ..
                    }
                ),
        }
    }
}

/// Whether no skip passes over the instruction at this position.
pub fn always_runs(code: &[Instruction], position: usize) -> bool {
    const LONGEST_SKIP: usize = 6;
    let nearby = code[..position].iter().rev().take(LONGEST_SKIP).zip(1..);
    !nearby.into_iter().any(|(earlier, distance)| matches!(earlier.operation, Operation::Skip { count, .. } if count >= distance))
}

/// What is needed before each instruction, and lastly after them all.
fn needed_throughout(code: &[Instruction], at_end: LiveRegisters) -> Vec<LiveRegisters> {
    let mut needed = vec![at_end; code.len() + 1];
    for (position, instruction) in code.iter().enumerate().rev() {
        needed[position] = needed[position + 1].before(instruction, always_runs(code, position));
    }
    needed
}

fn needed_after(graph: &Function, cfg: &Cfg, code: &Code) -> SecondaryMap<Block, LiveRegisters> {
    let (mut before, mut after) = (
        SecondaryMap::<Block, LiveRegisters>::new(),
        SecondaryMap::<Block, LiveRegisters>::new(),
    );
    cfg.settle_backward(|block| {
        let exit = &graph.blocks[block].exit;
        let own = if matches!(exit.kind, ExitKind::Switch(_)) {
            RegisterSet::ALL
        } else {
            RegisterSet::NONE
        };
        after[block] = LiveRegisters {
            registers: exit
                .edges
                .iter()
                .map(|edge| before[edge.to].registers)
                .fold(own, RegisterSet::union),
            flags: matches!(
                branch_flag(&exit.kind),
                Some(ConditionCode::Zero(_) | ConditionCode::Negative(_))
            ),
        };
        let needed = needed_throughout(&code[block], after[block])[0];
        std::mem::replace(&mut before[block], needed) != needed
    });
    after
}

/// For each instruction, whether the zero and negative flags that it leaves are read.
pub(super) fn flags_needed(
    graph: &Function,
    cfg: &Cfg,
    code: &Code,
) -> SecondaryMap<Block, Vec<bool>> {
    let (after, mut flags) = (needed_after(graph, cfg, code), SecondaryMap::new());
    for &block in &cfg.order {
        let needed = needed_throughout(&code[block], after[block]);
        flags[block] = needed[1..].iter().map(|it| it.flags).collect();
    }
    flags
}

/// The constants that registers hold, followed through a block.
#[derive(Default)]
struct Constants {
    in_registers: [Option<Datum>; 3],
    in_cells: Vec<(Cell, Datum)>,
}

impl Constants {
    fn value_of(&self, mode: Addressing) -> Option<Datum> {
        match mode {
            Addressing::Immediate(datum) => Some(datum),
            Addressing::Cell(cell) => self
                .in_cells
                .iter()
                .find(|known| known.0 == cell)
                .map(|known| known.1),
            _ => None,
        }
    }

    fn follow(&mut self, instruction: &Instruction, always_runs: bool) {
        const MOST_CELLS: usize = 16;
        let value = match instruction.operation {
            Operation::Load(_) => self.value_of(instruction.mode),
            Operation::Store(from) | Operation::Transfer { from, .. } => {
                self.in_registers[from as usize]
            }
            _ => None,
        };
        let value = value.filter(|_| always_runs);
        instruction
            .registers_written()
            .iter()
            .for_each(|register| self.in_registers[register as usize] = value);
        if matches!(
            instruction.operation,
            Operation::Jsr { .. } | Operation::Assembly(_)
        ) {
            self.in_cells.clear();
        }
        for cell in instruction.writes() {
            self.in_cells.retain(|known| known.0 != cell);
            self.in_cells.truncate(MOST_CELLS);
            self.in_cells.splice(0..0, value.map(|value| (cell, value)));
        }
    }
}

fn reuse_in_block(code: &mut Vec<Instruction>, at_end: LiveRegisters) {
    let needed = needed_throughout(code, at_end);
    let mut constants = Constants::default();
    let mut kept = Vec::with_capacity(code.len());
    for (position, &(mut instruction)) in code.iter().enumerate() {
        let always_runs = always_runs(code, position);
        if let (Operation::Load(register), Some(value), true) = (
            instruction.operation,
            constants.value_of(instruction.mode),
            always_runs,
        ) {
            if constants.in_registers[register as usize] == Some(value)
                && !needed[position + 1].flags
            {
                continue;
            }
            instruction.mode = Addressing::Immediate(value);
        }
        constants.follow(&instruction, always_runs);
        kept.push(instruction);
    }
    *code = kept;
}

/// Selection stores a cell whenever a block expects it in memory, even if nothing reads it there.
pub fn remove_dead_spills(steps: &Steps, code: &mut Code) {
    let cfg = Cfg::new(&steps.graph);
    let liveness = CellLiveness::new(&steps.graph, &cfg, code);
    for &block in &cfg.order {
        let mut live = liveness.after[block].clone();
        code[block].reverse();
        code[block].retain(|instruction| {
            let is_dead = matches!((instruction.operation, instruction.mode), (Operation::Store(_), Addressing::Cell(cell))
                if !live.contains(cell) && !matches!(steps.roles[cell], Role::Home(_)));
            live.step_back(instruction);
            !is_dead
        });
        code[block].reverse();
    }
}

pub fn remove_dead_loads(graph: &Function, code: &mut Code) {
    let cfg = Cfg::new(graph);
    let after = needed_after(graph, &cfg, code);
    for &block in &cfg.order {
        let (list, mut needed) = (&mut code[block], after[block]);
        for position in (0..list.len()).rev() {
            let always_runs = always_runs(list, position);
            match (list[position].operation, list[position].mode) {
                (Operation::Load(to), Addressing::Immediate(_) | Addressing::Cell(_))
                | (Operation::Transfer { to, .. }, _)
                    if always_runs && !needed.flags && !needed.registers.has(to) =>
                {
                    list.remove(position);
                }
                _ => needed = needed.before(&list[position], always_runs),
            }
        }
    }
}

/// For the main function: start-up has cleared every slot, so the first store of a zero can go.
pub(in crate::mos6502) fn remove_zero_stores(function: &mut Compiled, context: &mut Context) {
    if function.id != context.program.main {
        return;
    }
    let (steps, places, code) = (&function.steps, &function.places, &mut function.code);
    let overwritten = &context.allocator.overwritten;
    let cfg = Cfg::new(&steps.graph);
    let mut written: BTreeSet<(Slot, bool)> = BTreeSet::new();
    let mut has_called = false;
    // A block that lies before the end of some cycle, and not before its start, may run again.
    let mut cycles_end = None;
    for (order, &block) in cfg.order.iter().enumerate() {
        let from_later = cfg.predecessors[block]
            .iter()
            .filter(|edge| cfg.retreats(edge.0, block));
        cycles_end = cycles_end.max(from_later.map(|edge| cfg.position(edge.0)).max());
        let runs_once = cycles_end < Some(order);
        let (mut constants, mut kept) = (Constants::default(), Vec::new());
        for (position, instruction) in code[block].iter().enumerate() {
            constants.follow(instruction, always_runs(&code[block], position));
            if let Some(callee) = called(instruction) {
                written.extend(
                    overwritten[callee]
                        .iter()
                        .flat_map(|&slot| [(slot, false), (slot, true)]),
                );
                has_called = true;
            }
            if let Some(cell) = instruction.writes().next() {
                let is_untouched = !(written.contains(&places[cell])
                    || has_called && matches!(steps.roles[cell], Role::Home(_)));
                if runs_once
                    && is_untouched
                    && constants.value_of(instruction.mode) == Some(Datum::Byte(0))
                {
                    continue;
                }
                written.insert(places[cell]);
            }
            kept.push(*instruction);
        }
        code[block] = kept;
    }
    remove_dead_loads(&steps.graph, code);
}
