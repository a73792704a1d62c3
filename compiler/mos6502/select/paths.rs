//! Partial solutions, and the moves between registers and memory that every step is built from.

use smallvec::{SmallVec, smallvec};

use super::instruction::{Addressing, Instruction, Operation, Register, RegisterSet};
use super::state::State;
use crate::ir::Datum;
use crate::mos6502::cells::steps::{Cell, Operand, Source};
use crate::source::Span;

pub type Cost = u64;

/// What a byte of code costs. What a cycle costs depends on how often the block runs.
pub const BYTE: Cost = 64;

/// Some instructions, and where they lead.
#[derive(Clone, Copy)]
pub struct Path {
    pub state: State,
    pub cost: Cost,
    /// The length of the trail up to the last instruction; 0 for none.
    last: u32,
}

pub type Paths = SmallVec<[Path; 4]>;

impl Path {
    pub fn from(state: State) -> Self {
        Self {
            state,
            cost: 0,
            last: 0,
        }
    }
}

/// Holds the instructions of all paths, each with a link to the one before it.
#[derive(Default)]
pub struct Trail {
    links: Vec<(Instruction, u32)>,
    pub cycle: Cost,
    pub span: Span,
}

const ORDERS: [[Register; 3]; 6] = {
    use Register::{A, X, Y};
    [
        [X, Y, A],
        [A, X, Y],
        [Y, X, A],
        [X, A, Y],
        [Y, A, X],
        [A, Y, X],
    ]
};

impl Trail {
    pub fn clear(&mut self) {
        self.links.clear();
    }

    pub fn instructions(&self, path: &Path) -> Vec<Instruction> {
        let before = |last: u32| last.checked_sub(1).map(|index| self.links[index as usize]);
        let mut code: Vec<Instruction> =
            std::iter::successors(before(path.last), |link| before(link.1))
                .map(|link| link.0)
                .collect();
        code.reverse();
        code
    }

    /// Adds an instruction. The caller sees to the state.
    pub fn emit(&mut self, path: &mut Path, operation: Operation, mode: Addressing) {
        self.links.push((
            Instruction {
                operation,
                mode,
                span: self.span,
            },
            path.last,
        ));
        path.last = self.links.len() as u32;
        path.cost += self.price(operation, mode);
    }

    fn price(&self, operation: Operation, mode: Addressing) -> Cost {
        let (cycles, bytes) = operation.cost(mode);
        Cost::from(cycles) * self.cycle + Cost::from(bytes) * BYTE
    }

    /// Brings a cell up to date in memory.
    pub fn save(&mut self, path: &mut Path, cell: Cell) {
        if let Some(register) = path.state.unsaved_holder(cell) {
            self.emit(path, Operation::Store(register), Addressing::Cell(cell));
            path.state.mark_saved(cell);
        }
    }

    pub fn save_register(&mut self, path: &mut Path, register: Register) {
        if let Some(cell) = path.state.unsaved(register) {
            self.save(path, cell);
        }
    }

    fn transfer(&mut self, path: &mut Path, from: Register, to: Register) {
        self.emit(path, Operation::Transfer { from, to }, Addressing::Implied);
        path.state.flags = path.state.get(from);
        path.state
            .set(to, path.state.get(from), path.state.unsaved(from).is_some());
    }

    /// The ways to let a register be overwritten, without changing those in `locked`.
    pub fn free(&mut self, mut path: Path, register: Register, locked: RegisterSet) -> Paths {
        let only_copy = |&cell: &Cell| {
            path.state.holders(Source::Cell(cell)).without(register) == RegisterSet::NONE
        };
        let Some(cell) = path.state.unsaved(register).filter(only_copy) else {
            return smallvec![path];
        };
        let mut paths = Paths::new();
        for spare in Register::INDEXES {
            if register == Register::A && !locked.has(spare) && path.state.unsaved(spare).is_none()
            {
                let mut moved = path;
                self.transfer(&mut moved, register, spare);
                paths.push(moved);
            }
        }
        self.save(&mut path, cell);
        paths.insert(0, path);
        paths
    }

    /// The ways to get `source` into a register, without changing those in `locked`.
    pub fn load(
        &mut self,
        path: Path,
        register: Register,
        source: Source,
        locked: RegisterSet,
    ) -> Paths {
        if path.state.holds(register, source) {
            return smallvec![path];
        }
        let mut paths = self.free(path, register, locked.union(path.state.holders(source)));
        for path in &mut paths {
            let holder = path
                .state
                .holders(source)
                .iter()
                .find(|&holder| holder == Register::A || register == Register::A);
            if let Some(holder) = holder {
                self.transfer(path, holder, register);
                continue;
            }
            let (operation, mode) = match (source, path.state.get(register)) {
                (Source::Constant(Datum::Byte(new)), Some(Source::Constant(Datum::Byte(old))))
                    if register != Register::A && new.abs_diff(old) == 1 =>
                {
                    (
                        if new > old {
                            Operation::Increment
                        } else {
                            Operation::Decrement
                        }(Some(register)),
                        Addressing::Implied,
                    )
                }
                (Source::Constant(datum), _) => {
                    (Operation::Load(register), Addressing::Immediate(datum))
                }
                (Source::Cell(cell), _) => {
                    self.save(path, cell);
                    (Operation::Load(register), Addressing::Cell(cell))
                }
            };
            self.emit(path, operation, mode);
            path.state.set(register, Some(source), false);
            path.state.flags = Some(source);
        }
        paths
    }

    /// The ways to make an operand addressable, each with its mode and the register that this takes.
    pub fn address(
        &mut self,
        mut path: Path,
        operand: Operand,
        locked: RegisterSet,
    ) -> SmallVec<[(Path, Addressing, RegisterSet); 4]> {
        let (index, choices): (Source, SmallVec<[(Register, Addressing); 2]>) = match operand {
            Operand::Source(Source::Constant(datum)) => {
                return smallvec![(path, Addressing::Immediate(datum), locked)];
            }
            Operand::Source(Source::Cell(cell)) => {
                self.save(&mut path, cell);
                return smallvec![(path, Addressing::Cell(cell), locked)];
            }
            Operand::Direct(address) => {
                return smallvec![(path, Addressing::Absolute(address), locked)];
            }
            Operand::Indexed(address, index) => (
                Source::Cell(index),
                Register::INDEXES
                    .map(|register| (register, Addressing::Indexed(address, register)))
                    .into(),
            ),
            Operand::Indirect { low, high, index } => {
                low.into_iter()
                    .chain([high])
                    .for_each(|cell| self.save(&mut path, cell));
                (
                    index,
                    smallvec![(Register::Y, Addressing::IndirectY { low, high })],
                )
            }
        };
        let mut ways = SmallVec::new();
        for (register, mode) in choices.into_iter().filter(|choice| !locked.has(choice.0)) {
            ways.extend(
                self.load(path, register, index, locked)
                    .into_iter()
                    .map(|path| (path, mode, locked.with(register))),
            );
        }
        ways
    }

    /// The cheapest way to fill several registers at once.
    pub fn fill(&mut self, path: Path, wanted: [Option<Source>; 3]) -> Path {
        let misplaced = |register: Register| {
            wanted[register as usize].is_some_and(|source| {
                !path.state.holds(register, source)
                    && path.state.holders(source) != RegisterSet::NONE
            })
        };
        let orders = if Register::ALL.into_iter().any(misplaced) {
            &ORDERS[..]
        } else {
            &ORDERS[1..2]
        };
        let attempts = orders.iter().map(|order| {
            order
                .iter()
                .fold(path, |path, &register| match wanted[register as usize] {
                    Some(source) => self.load(path, register, source, RegisterSet::ALL)[0],
                    None => path,
                })
        });
        attempts.min_by_key(|path| path.cost).unwrap_or(path)
    }

    /// Nearly what `transition` would cost. Every pair of states on every edge is priced, so it must be quick.
    pub fn transition_cost(&self, from: &State, to: &State) -> Cost {
        let store = |cell| self.price(Operation::Store(Register::A), Addressing::Cell(cell));
        let mut cost = 0;
        for register in Register::ALL {
            if let Some(cell) = from.unsaved(register)
                && from.unsaved_holder(cell) == Some(register)
                && to.unsaved_holder(cell).is_none()
            {
                cost += store(cell);
            }
            let Some(wanted) = to.get(register).filter(|&it| !from.holds(register, it)) else {
                continue;
            };
            let can_transfer = match register {
                Register::A => from.holders(wanted) != RegisterSet::NONE,
                // Of two that change places, one goes through memory.
                _ => {
                    from.holds(Register::A, wanted)
                        && to
                            .get(Register::A)
                            .is_none_or(|other| !from.holds(register, other))
                }
            };
            let load = Operation::Load(register);
            cost += match wanted {
                _ if can_transfer => self.price(
                    Operation::Transfer {
                        from: Register::A,
                        to: register,
                    },
                    Addressing::Implied,
                ),
                Source::Constant(datum) => self.price(load, Addressing::Immediate(datum)),
                Source::Cell(cell) => {
                    let is_unsaved = from
                        .unsaved_holder(cell)
                        .and(to.unsaved_holder(cell))
                        .is_some();
                    self.price(load, Addressing::Cell(cell))
                        + if is_unsaved { store(cell) } else { 0 }
                }
            };
        }
        cost
    }

    /// The code for an edge. `from` holds only cells that are live at its end.
    pub fn transition(&mut self, from: State, to: State) -> Path {
        let mut path = Path::from(from);
        for register in Register::ALL {
            if let Some(cell) = from
                .unsaved(register)
                .filter(|&cell| to.unsaved_holder(cell).is_none())
            {
                self.save(&mut path, cell);
            }
        }
        self.fill(path, Register::ALL.map(|register| to.get(register)))
    }
}
