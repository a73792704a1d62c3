//! Immediate dominators, by the Semi-NCA method of Georgiadis and Tarjan.
//!
//! Iterating to a fixed point is simpler, but takes quadratic time where one block leads back to
//! many, as CGOTO does.

use cranelift_entity::SecondaryMap;
use smallvec::SmallVec;

use super::{Block, Function};

pub type Predecessors = SecondaryMap<Block, SmallVec<[(Block, usize); 2]>>;

/// A block in the depth-first tree. Others are named by their preorder numbers.
#[derive(Clone, Copy)]
struct Node {
    block: Block,
    /// Its parent, until it is known.
    dominator: usize,
    semidominator: usize,
    /// Leads up past nodes that are done, of whose semidominators `least` is the least.
    shortcut: usize,
    least: usize,
}

/// `predecessors` has only the edges from reachable blocks.
pub fn find(function: &Function, predecessors: &Predecessors) -> SecondaryMap<Block, Block> {
    let (mut nodes, numbers) = depth_first(function);
    let mut path = Vec::new();
    for at in (1..nodes.len()).rev() {
        for &(from, _) in &predecessors[nodes[at].block] {
            let from = numbers[from].unwrap_or(0);
            let mut top = from;
            while nodes[top].shortcut > at {
                path.push(top);
                top = nodes[top].shortcut;
            }
            while let Some(below) = path.pop() {
                nodes[below].shortcut = nodes[top].shortcut;
                nodes[below].least = nodes[below].least.min(nodes[top].least);
                top = below;
            }
            nodes[at].semidominator = nodes[at].semidominator.min(nodes[from].least);
        }
        nodes[at].least = nodes[at].semidominator;
    }
    let mut dominators = SecondaryMap::with_default(function.start);
    for at in 1..nodes.len() {
        while nodes[at].dominator > nodes[at].semidominator {
            nodes[at].dominator = nodes[nodes[at].dominator].dominator;
        }
        dominators[nodes[at].block] = nodes[nodes[at].dominator].block;
    }
    dominators
}

fn depth_first(function: &Function) -> (Vec<Node>, SecondaryMap<Block, Option<usize>>) {
    let mut numbers: SecondaryMap<Block, Option<usize>> =
        SecondaryMap::with_capacity(function.blocks.len());
    let (mut nodes, mut pending) = (Vec::new(), vec![(function.start, 0)]);
    while let Some((block, parent)) = pending.pop() {
        let number = nodes.len();
        if numbers[block].is_none() {
            numbers[block] = Some(number);
            nodes.push(Node {
                block,
                dominator: parent,
                semidominator: parent,
                shortcut: parent,
                least: number,
            });
            let edges = function.blocks[block].exit.edges.iter();
            pending.extend(edges.map(|edge| (edge.to, number)));
        }
    }
    (nodes, numbers)
}

#[cfg(test)]
mod tests {
    use crate::ir::{Block, Cfg, Edge, Function};

    #[test]
    fn a_block_dominates_those_that_cannot_be_reached_without_it() {
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..500 {
            let mut function = Function::new("");
            let blocks: Vec<Block> = (0..14).map(|_| function.new_block()).collect();
            function.blocks[function.start].exit.edges =
                [Edge::to(blocks[0])].into_iter().collect();
            for &block in &blocks {
                let edges = (0..random.usize(1..4)).map(|_| Edge::to(blocks[random.usize(..14)]));
                function.blocks[block].exit.edges = edges.collect();
            }
            let cfg = Cfg::new(&function);
            for &above in &cfg.order[1..] {
                let without = function.reachable(function.start, |block| block == above);
                for &below in &cfg.order {
                    assert_eq!(cfg.dominates(above, below), !without.contains(&below));
                }
            }
        }
    }
}
