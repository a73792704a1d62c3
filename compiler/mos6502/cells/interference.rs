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

/// Few cells are live at once, or else they are neighbours, as the homes of variables are. So a set
/// is a sorted list of those words of a bit set that are not zero, each with its number.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Live(Vec<(u32, u64)>);

impl Live {
    pub fn contains(&self, cell: Cell) -> bool {
        let (word, bit) = self.find(cell);
        word.is_ok_and(|word| self.0[word].1 & bit != 0)
    }

    pub fn iter(&self) -> impl Iterator<Item = Cell> {
        self.0.iter().flat_map(|&(number, bits)| {
            let rest = |&bits: &u64| Some(bits & (bits - 1)).filter(|&rest| rest != 0);
            std::iter::successors(Some(bits), rest)
                .map(move |bits| Cell::from_u32(number * u64::BITS + bits.trailing_zeros()))
        })
    }

    pub fn include(&mut self, other: &Self) {
        *self = Self::union([&*self, other].into_iter());
    }

    /// Turns what is live after `user` into what is live before it.
    pub fn step_back(&mut self, user: &impl CellUser) {
        for cell in user.replaces() {
            if let (Ok(word), bit) = self.find(cell) {
                self.0[word].1 &= !bit;
                if self.0[word].1 == 0 {
                    self.0.remove(word);
                }
            }
        }
        for cell in user.reads() {
            match self.find(cell) {
                (Ok(word), bit) => self.0[word].1 |= bit,
                (Err(word), bit) => self.0.insert(word, (cell.as_u32() / u64::BITS, bit)),
            }
        }
    }

    /// Where the cell's word is or would be in the list, and its bit.
    fn find(&self, cell: Cell) -> (Result<usize, usize>, u64) {
        let (number, bit) = (cell.as_u32() / u64::BITS, cell.as_u32() % u64::BITS);
        (self.0.binary_search_by_key(&number, |it| it.0), 1 << bit)
    }

    fn union<'a>(sets: impl Iterator<Item = &'a Self>) -> Self {
        let mut words: Vec<(u32, u64)> = sets.flat_map(|set| &set.0).copied().collect();
        words.sort_by_key(|word| word.0);
        words.dedup_by(|next, kept| {
            kept.1 |= if next.0 == kept.0 { next.1 } else { 0 };
            next.0 == kept.0
        });
        Self(words)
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
        cfg.settle_backward(|block| {
            let successors = graph.blocks[block].exit.edges.iter();
            let mut live = Live::union(successors.map(|edge| &liveness.before[edge.to]));
            liveness.after[block] = live.clone();
            (code[block].iter().rev()).for_each(|user| live.step_back(user));
            let old = std::mem::replace(&mut liveness.before[block], live);
            old != liveness.before[block]
        });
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
