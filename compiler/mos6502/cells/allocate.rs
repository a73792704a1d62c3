//! Gives each cell that touches memory a slot, and the busiest slots zero page.
//!
//! Temporaries share slots within a function, and with those of its callees unless they are live
//! across the call. Code that an interrupt can enter has slots apart.

use std::collections::BTreeSet;
use std::mem::take;

use cranelift_entity::{EntityRef, PrimaryMap, SecondaryMap, entity_impl};
use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use super::interference::{CellLiveness, CellUser, Live};
use super::steps::{Cell, Role, Steps};
use crate::ir::{Address, Cfg, Datum, FunctionId, Program, Symbol, Variable};
use crate::mos6502::select::Code;
use crate::mos6502::select::instruction::{Addressing, Instruction, Operation};
use crate::opt::analysis::Effects;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Slot(u32);
entity_impl!(Slot, "slot");

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    Home(Variable),
    Byte,
    /// Two bytes; the low one may be a constant.
    Pointer(Option<Datum>),
}

/// The functions whose cells may overlay each other.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
enum Pool {
    /// Those that only this thread runs.
    Thread(FunctionId),
    #[default]
    Shared,
    /// One that assembly reaches, where we cannot tell what waits for it to return.
    Alone(FunctionId),
}

pub struct SlotData {
    pub shape: Shape,
    pub is_shared: bool,
    /// The bytes and cycles that zero page would save.
    pub weight: f32,
    /// The variable that it holds, if it holds nothing else.
    pub variable: Option<Variable>,
}

/// Where a cell is: a slot, and whether it is a pointer's high byte.
pub type Places = SecondaryMap<Cell, (Slot, bool)>;

pub struct Allocator {
    pub slots: PrimaryMap<Slot, SlotData>,
    /// The slots that a call of each function may overwrite, homes aside.
    pub overwritten: SecondaryMap<FunctionId, BTreeSet<Slot>>,
    pools: SecondaryMap<FunctionId, Pool>,
    by_kind: FxHashMap<(Shape, Pool), Vec<Slot>>,
}

pub fn called(instruction: &Instruction) -> Option<FunctionId> {
    match (instruction.operation, instruction.mode) {
        (
            Operation::Jsr { .. },
            Addressing::Absolute(Address {
                symbol: Symbol::Function(callee),
                ..
            }),
        ) => Some(callee),
        _ => None,
    }
}

impl Allocator {
    pub fn new(program: &Program) -> Self {
        let mut pools = SecondaryMap::new();
        for (id, threads) in program.threads_of_functions().iter() {
            if let [only] = threads[..] {
                pools[id] = Pool::Thread(only);
            }
        }
        let from_assembly = program
            .assembly
            .values()
            .flat_map(|it| &it.leads_to)
            .copied();
        for id in program
            .reachable_from(from_assembly)
            .ones()
            .map(FunctionId::new)
        {
            pools[id] = Pool::Alone(id);
        }
        Self {
            slots: PrimaryMap::new(),
            overwritten: SecondaryMap::new(),
            pools,
            by_kind: FxHashMap::default(),
        }
    }

    /// Callees come first.
    pub fn allocate(&mut self, id: FunctionId, steps: &Steps, code: &Code) -> Places {
        let cfg = Cfg::new(&steps.graph);
        let liveness = CellLiveness::new(&steps.graph, &cfg, code);
        let is_home = |cell: Cell| matches!(steps.roles[cell], Role::Home(_));
        // A pointer is placed as a whole, under the name of its high byte.
        let unit = |cell: Cell| {
            if let Role::PointerLow(high) = steps.roles[cell] {
                high
            } else {
                cell
            }
        };
        let mut weights: SecondaryMap<Cell, f32> = SecondaryMap::new();
        // What is live where each unit is written, and across the calls of each function.
        let mut rivals: SecondaryMap<Cell, Live> = SecondaryMap::new();
        let mut crossing: FxHashMap<FunctionId, Live> = FxHashMap::default();
        for &block in &cfg.order {
            let weight = 1.0 + steps.graph.blocks[block].frequency / 16.0;
            let mut live = liveness.after[block].clone();
            for instruction in code[block].iter().rev() {
                instruction
                    .reads()
                    .chain(instruction.writes())
                    .for_each(|cell| weights[unit(cell)] += weight);
                for cell in instruction.writes().filter(|&cell| !is_home(cell)) {
                    rivals[unit(cell)].include(&live);
                }
                if let Some(callee) = called(instruction) {
                    crossing.entry(callee).or_default().include(&live);
                }
                live.step_back(instruction);
            }
        }
        let temporaries = |live: &Live| -> Vec<Cell> {
            live.iter().filter(|&it| !is_home(it)).map(unit).collect()
        };
        let mut taken: SecondaryMap<Cell, FixedBitSet> = SecondaryMap::new();
        for (&callee, live) in &crossing {
            let slots = self.overwritten[callee].iter().map(|slot| slot.index());
            let slots = FixedBitSet::from_iter(slots);
            if !slots.is_clear() {
                (temporaries(live).into_iter()).for_each(|cell| taken[cell].union_with(&slots));
            }
        }
        let mut units: Vec<Cell> = steps
            .roles
            .keys()
            .filter(|&cell| weights[cell] > 0.0)
            .collect();
        units.sort_by(|&left, &right| weights[right].total_cmp(&weights[left]));
        let mut chosen: SecondaryMap<Cell, Option<Slot>> = SecondaryMap::new();
        let carried: FxHashMap<Cell, Variable> = steps.carriers.iter().copied().collect();
        for cell in units {
            let (shape, pool) = match steps.roles[cell] {
                Role::Home(variable) => (Shape::Home(variable), Pool::Shared),
                Role::PointerHigh(low) => (Shape::Pointer(low), self.pools[id]),
                Role::Temporary | Role::PointerLow(_) => (Shape::Byte, self.pools[id]),
            };
            let (mut unfit, rivals) = (take(&mut taken[cell]), temporaries(&rivals[cell]));
            let placed = rivals.iter().filter_map(|&rival| chosen[rival]);
            placed.for_each(|slot| unfit.grow_and_insert(slot.index()));
            let slot = self.first_free(shape, pool, &unfit);
            for rival in rivals.into_iter().filter(|&rival| chosen[rival].is_none()) {
                taken[rival].grow_and_insert(slot.index());
            }
            let (data, variable) = (&mut self.slots[slot], carried.get(&cell).copied());
            data.variable = variable.filter(|_| data.weight == 0.0 || data.variable == variable);
            self.slots[slot].weight += weights[cell];
            self.overwritten[id].extend((!is_home(cell)).then_some(slot));
            chosen[cell] = Some(slot);
        }
        let mut places = Places::new();
        for (cell, role) in &steps.roles {
            places[cell] = (
                chosen[unit(cell)].unwrap_or_default(),
                matches!(role, Role::PointerHigh(_)),
            );
        }
        places
    }

    fn first_free(&mut self, shape: Shape, pool: Pool, taken: &FixedBitSet) -> Slot {
        let known = self.by_kind.entry((shape, pool)).or_default();
        known
            .iter()
            .copied()
            .find(|slot| !taken.contains(slot.index()))
            .unwrap_or_else(|| {
                let slot = self.slots.push(SlotData {
                    shape,
                    is_shared: !matches!(pool, Pool::Thread(_)),
                    weight: 0.0,
                    variable: None,
                });
                known.push(slot);
                slot
            })
    }

    /// Adds what its callees overwrite to each function of a group that is done.
    pub fn finish_group(&mut self, program: &Program, effects: &Effects, group: &[FunctionId]) {
        let callees = group
            .iter()
            .flat_map(|&id| program.functions[id].callees())
            .filter(|&callee| effects.of[callee].returns);
        let all: BTreeSet<Slot> = group
            .iter()
            .copied()
            .chain(callees)
            .flat_map(|id| &self.overwritten[id])
            .copied()
            .collect();
        group
            .iter()
            .for_each(|&id| self.overwritten[id] = all.clone());
    }
}

/// The zero-page address of each slot that gets one, and of a spare pointer if some pointer does not.
pub fn share_out_zero_page(
    slots: &PrimaryMap<Slot, SlotData>,
    free: &[u8],
) -> (SecondaryMap<Slot, Option<u8>>, Option<u8>) {
    let mut free: BTreeSet<u8> = free.iter().copied().collect();
    let mut take_pair = || {
        let low = free
            .iter()
            .copied()
            .find(|&low| low < 255 && free.contains(&(low + 1)))?;
        free.retain(|&address| address != low && address != low + 1);
        Some(low)
    };
    let mut order: Vec<Slot> = slots.keys().collect();
    order.sort_by(|&left, &right| slots[right].weight.total_cmp(&slots[left].weight));
    let (pointers, bytes): (Vec<Slot>, Vec<Slot>) = order
        .into_iter()
        .partition(|&slot| matches!(slots[slot].shape, Shape::Pointer(_)));
    // Pointers go first, but must leave room for the busiest bytes.
    const MOST_POINTERS: usize = 48;
    let mut pairs: Vec<u8> = std::iter::from_fn(&mut take_pair)
        .take(pointers.len().min(MOST_POINTERS))
        .collect();
    let spare = if pairs.len() < pointers.len() {
        pairs.pop()
    } else {
        None
    };
    let mut addresses = SecondaryMap::new();
    for (slot, address) in pointers
        .into_iter()
        .zip(pairs)
        .chain(bytes.into_iter().zip(free))
    {
        addresses[slot] = Some(address);
    }
    (addresses, spare)
}
