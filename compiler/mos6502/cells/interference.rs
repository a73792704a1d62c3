//! Which cells are live where, and which therefore cannot share a place.

use cranelift_entity::{EntityRef, SecondaryMap};
use rustc_hash::FxHashSet;

use super::steps::Cell;
use crate::ir::{Block, Cfg, Function};

/// A step or an instruction.
pub trait CellUser {
    fn reads(&self) -> impl Iterator<Item = Cell>;
    fn writes(&self) -> impl Iterator<Item = Cell>;

    /// The cells whose old value is surely gone afterwards.
    fn replaces(&self) -> impl Iterator<Item = Cell> {
        self.writes()
    }

    /// The cell that the write at this position copies.
    fn copied_to(&self, _write: usize) -> Option<Cell> {
        None
    }
}

/// Few cells are live at once, however many there are, so a set is a sorted list.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Live(Vec<Cell>);

impl Live {
    pub fn contains(&self, cell: Cell) -> bool {
        self.0.binary_search(&cell).is_ok()
    }

    pub fn iter(&self) -> impl Iterator<Item = Cell> {
        self.0.iter().copied()
    }

    /// Turns what is live after `user` into what is live before it.
    pub fn step_back(&mut self, user: &impl CellUser) {
        for cell in user.replaces() {
            if let Ok(position) = self.0.binary_search(&cell) {
                self.0.remove(position);
            }
        }
        for cell in user.reads() {
            if let Err(position) = self.0.binary_search(&cell) {
                self.0.insert(position, cell);
            }
        }
    }
}

pub struct CellLiveness {
    pub before: SecondaryMap<Block, Live>,
    pub after: SecondaryMap<Block, Live>,
}

impl CellLiveness {
    pub fn new<T: CellUser + Clone>(
        graph: &Function,
        cfg: &Cfg,
        code: &SecondaryMap<Block, Vec<T>>,
    ) -> Self {
        let mut liveness = Self {
            before: SecondaryMap::new(),
            after: SecondaryMap::new(),
        };
        let mut stale = SecondaryMap::with_default(true);
        while cfg.order.iter().any(|&block| stale[block]) {
            for &block in cfg.order.iter().rev() {
                if !std::mem::take(&mut stale[block]) {
                    continue;
                }
                let successors = graph.blocks[block].exit.edges.iter();
                let mut live = Live(
                    successors
                        .flat_map(|edge| liveness.before[edge.to].iter())
                        .collect(),
                );
                live.0.sort();
                live.0.dedup();
                liveness.after[block] = live.clone();
                code[block]
                    .iter()
                    .rev()
                    .for_each(|user| live.step_back(user));
                if live != liveness.before[block] {
                    liveness.before[block] = live;
                    cfg.predecessors[block]
                        .iter()
                        .for_each(|edge| stale[edge.0] = true);
                }
            }
        }
        liveness
    }
}

pub struct Interference(Vec<FxHashSet<Cell>>);

impl Interference {
    /// Pairs that `matters` rejects are left out.
    pub fn new<T: CellUser + Clone>(
        cells: usize,
        cfg: &Cfg,
        code: &SecondaryMap<Block, Vec<T>>,
        liveness: &CellLiveness,
        matters: impl Fn(Cell, Cell) -> bool,
    ) -> Self {
        let mut neighbours = vec![FxHashSet::default(); cells];
        for &block in &cfg.order {
            let mut live = liveness.after[block].clone();
            for user in code[block].iter().rev() {
                for (position, written) in user.writes().enumerate() {
                    let source = user.copied_to(position);
                    let others = live
                        .iter()
                        .filter(|&other| Some(other) != source)
                        .chain(user.writes());
                    for other in others.filter(|&other| other != written && matters(written, other))
                    {
                        neighbours[written.index()].insert(other);
                        neighbours[other.index()].insert(written);
                    }
                }
                live.step_back(user);
            }
        }
        Self(neighbours)
    }

    pub fn neighbours(&self, cell: Cell) -> &FxHashSet<Cell> {
        &self.0[cell.index()]
    }

    /// Gives `kept` the neighbours of `gone`.
    pub fn merge(&mut self, kept: Cell, gone: Cell) {
        for other in std::mem::take(&mut self.0[gone.index()]) {
            self.0[other.index()].remove(&gone);
            self.0[other.index()].insert(kept);
            self.0[kept.index()].insert(other);
        }
    }
}
