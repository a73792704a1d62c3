//! A function's control-flow graph: order, predecessors, dominators and loops.

use std::collections::BTreeSet;

use cranelift_entity::SecondaryMap;

use super::dominators::{self, Predecessors};
use super::{Block, Function};

pub struct Cfg {
    /// The reachable blocks, in reverse postorder.
    pub order: Vec<Block>,
    /// Each edge into a block: where it comes from, and which of that block's edges it is.
    pub predecessors: Predecessors,
    /// Natural loops; each comes before those that enclose it. Cycles with several entries are not loops.
    pub loops: Vec<Loop>,
    /// The index of the innermost loop around each block.
    pub loop_of: SecondaryMap<Block, Option<usize>>,
    position: SecondaryMap<Block, usize>,
    dominator: SecondaryMap<Block, Block>,
    /// Each block's preorder number in the dominator tree, and the size of its subtree.
    subtree: SecondaryMap<Block, (usize, usize)>,
}

pub struct Loop {
    pub header: Block,
    pub parent: Option<usize>,
    /// All its blocks, those of inner loops too, in reverse postorder.
    pub blocks: Vec<Block>,
}

const UNREACHED: usize = usize::MAX;
/// Passes take time for each loop around a block, and GOTOs can nest thousands. So a cycle that
/// leads to a nest this deep does not count as a loop.
const DEEPEST_NEST: usize = 128;

impl Cfg {
    pub fn new(function: &Function) -> Self {
        let mut cfg = Self {
            order: function.reachable(function.start, |_| false),
            predecessors: SecondaryMap::with_capacity(function.blocks.len()),
            loops: Vec::new(),
            loop_of: SecondaryMap::new(),
            position: SecondaryMap::with_default(UNREACHED),
            dominator: SecondaryMap::new(),
            subtree: SecondaryMap::with_default((0, 1)),
        };
        for (position, &block) in cfg.order.iter().enumerate() {
            cfg.position[block] = position;
            for (index, edge) in function.blocks[block].exit.edges.iter().enumerate() {
                cfg.predecessors[edge.to].push((block, index));
            }
        }
        cfg.dominator = dominators::find(function, &cfg.predecessors);
        cfg.number_dominator_tree();
        cfg.find_loops();
        cfg
    }

    /// The block's index in `order`.
    pub fn position(&self, block: Block) -> usize {
        self.position[block]
    }

    /// The immediate dominator; the first block is its own.
    pub fn dominator(&self, block: Block) -> Block {
        self.dominator[block]
    }

    pub fn dominates(&self, above: Block, below: Block) -> bool {
        let (first, size) = self.subtree[above];
        (first..first + size).contains(&self.subtree[below].0)
    }

    /// The blocks in an order that finishes each subtree of the dominator tree before the next.
    pub fn preorder(&self) -> Vec<Block> {
        let mut blocks = self.order.clone();
        for &block in &self.order {
            blocks[self.subtree[block].0] = block;
        }
        blocks
    }

    /// Whether an edge goes back in `order`, as one edge of every cycle does.
    pub fn retreats(&self, from: Block, to: Block) -> bool {
        self.position[to] <= self.position[from]
    }

    pub fn common_dominator(&self, mut left: Block, mut right: Block) -> Block {
        while left != right {
            if self.position[left] > self.position[right] {
                left = self.dominator[left];
            } else {
                right = self.dominator[right];
            }
        }
        left
    }

    /// The indices of the loops around a block, from the inside out.
    pub fn loops_around(&self, block: Block) -> impl Iterator<Item = usize> {
        std::iter::successors(self.loop_of[block], |&index| self.loops[index].parent)
    }

    pub fn in_loop(&self, block: Block, index: usize) -> bool {
        self.loops_around(block).find(|&around| around >= index) == Some(index)
    }

    /// The blocks on the ways from `first` to those in `pending`, with these but without `first`,
    /// unless there are more than `most`.
    pub fn blocks_back_to(
        &self,
        first: Block,
        mut pending: Vec<Block>,
        most: usize,
    ) -> Option<Vec<Block>> {
        let mut blocks = Vec::new();
        while let Some(block) = pending.pop() {
            if block != first && !blocks.contains(&block) {
                blocks.push(block);
                pending.extend(self.predecessors[block].iter().map(|entry| entry.0));
            }
            if blocks.len() > most {
                return None;
            }
        }
        Some(blocks)
    }

    /// Solves a problem whose facts flow forward. `along` gives what a block passes on through each of its edges.
    pub fn settle_forward<T: Copy + Default + PartialEq, Passed: Fn(usize) -> T>(
        &self,
        function: &Function,
        meet: fn(T, T) -> T,
        along: impl Fn(Block, T) -> Passed,
    ) -> SecondaryMap<Block, Option<T>> {
        let mut entries: SecondaryMap<Block, Option<T>> = SecondaryMap::new();
        let mut stale = BTreeSet::from([0]);
        while let Some(position) = stale.pop_first() {
            let block = self.order[position];
            let passed = along(block, entries[block].unwrap_or_default());
            for (index, edge) in function.blocks[block].exit.edges.iter().enumerate() {
                let (old, arriving) = (entries[edge.to], passed(index));
                entries[edge.to] = Some(old.map_or(arriving, |old| meet(old, arriving)));
                stale.extend((entries[edge.to] != old).then(|| self.position[edge.to]));
            }
        }
        entries
    }

    /// Solves a problem whose facts flow backward. `update` says whether those of a block have changed.
    pub fn settle_backward(&self, mut update: impl FnMut(Block) -> bool) {
        let mut stale = SecondaryMap::with_default(true);
        let mut sweep = 0;
        while self.order.iter().any(|&block| stale[block]) {
            for block in backward_sweep(&self.order, sweep) {
                if std::mem::take(&mut stale[block]) && update(block) {
                    (self.predecessors[block].iter()).for_each(|edge| stale[edge.0] = true);
                }
            }
            sweep += 1;
        }
    }

    /// The edges that enter a loop from outside.
    pub fn loop_entries(&self, index: usize) -> impl Iterator<Item = (Block, usize)> {
        let header = self.loops[index].header;
        let edges = self.predecessors[header].iter().copied();
        edges.filter(move |edge| !self.dominates(header, edge.0))
    }

    fn number_dominator_tree(&mut self) {
        for &block in self.order[1..].iter().rev() {
            self.subtree[self.dominator[block]].1 += self.subtree[block].1;
        }
        let mut taken: SecondaryMap<Block, usize> = SecondaryMap::with_default(1);
        for &block in &self.order[1..] {
            let parent = self.dominator[block];
            self.subtree[block].0 = self.subtree[parent].0 + taken[parent];
            taken[parent] += self.subtree[block].1;
        }
    }

    fn find_loops(&mut self) {
        let (mut heights, mut full_nest) = (Vec::new(), None);
        for position in (0..self.order.len()).rev() {
            let header = self.order[position];
            let sources = self.predecessors[header].iter().map(|edge| edge.0);
            let mut pending: Vec<Block> = sources
                .filter(|&from| self.dominates(header, from))
                .collect();
            if pending.is_empty() || full_nest.is_some_and(|nest| self.dominates(header, nest)) {
                continue;
            }
            let index = self.loops.len();
            self.loops.push(Loop {
                header,
                parent: None,
                blocks: Vec::new(),
            });
            self.loop_of[header] = Some(index);
            heights.push(1);
            while let Some(mut block) = pending.pop() {
                match self.loops_around(block).last() {
                    Some(outermost) if outermost == index => continue,
                    Some(inner) => {
                        self.loops[inner].parent = Some(index);
                        heights[index] = usize::max(heights[index], heights[inner] + 1);
                        block = self.loops[inner].header;
                    }
                    None => self.loop_of[block] = Some(index),
                }
                pending.extend(self.predecessors[block].iter().map(|edge| edge.0));
            }
            if heights[index] >= DEEPEST_NEST {
                full_nest = Some(header);
            }
        }
        for &block in &self.order {
            let mut around = self.loop_of[block];
            while let Some(index) = around {
                self.loops[index].blocks.push(block);
                around = self.loops[index].parent;
            }
        }
    }
}

/// The order for a sweep of a backward problem. A few sweeps from the end settle nested loops, but
/// would pass only one link each of a chain of backward jumps, so later ones go both ways by turns.
pub fn backward_sweep(order: &[Block], sweep: usize) -> impl Iterator<Item = Block> {
    let from_start = sweep > 2 && sweep % 2 == 1;
    (0..order.len()).map(move |nth| {
        order[if from_start {
            nth
        } else {
            order.len() - 1 - nth
        }]
    })
}
