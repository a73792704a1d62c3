//! Finds the statements that read a shared variable, make a choice, and then write it back.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::Sharing;
use super::touches::{Item, is_open_ended};
use crate::ir::{Block, Cfg, FunctionId, Program};

/// Positions that interrupts are held from and up to. Every path from the start meets one end.
pub struct Update {
    pub start: (Block, usize),
    pub ends: Vec<(Block, usize)>,
    /// The blocks that begin with interrupts held.
    pub entered: BTreeSet<Block>,
}

pub fn find(program: &Program, sharing: &Sharing, id: FunctionId) -> Vec<Update> {
    let cfg = Cfg::new(&program.functions[id]);
    let finder = Finder {
        program,
        sharing,
        id,
        cfg: &cfg,
    };
    let mut covered = FxHashSet::default();
    let blocks = cfg.order.iter();
    blocks
        .filter_map(|&block| finder.update_from(block, &mut covered))
        .collect()
}

struct Finder<'a> {
    program: &'a Program,
    sharing: &'a Sharing,
    id: FunctionId,
    cfg: &'a Cfg,
}

impl Finder<'_> {
    /// `covered` has the blocks whose exits are within an update already.
    fn update_from(&self, first: Block, covered: &mut FxHashSet<Block>) -> Option<Update> {
        let function = &self.program.functions[self.id];
        let (body, exit) = (&function.blocks[first].body, &function.blocks[first].exit);
        let is_within = |value| {
            function.values[value].span == exit.span
                && !is_open_ended(self.program, function.op(value))
        };
        let shared = |value, writes| {
            let touches = self.sharing.touches.of(self.id, value).iter();
            let touches = touches.filter(move |it| it.used.writes == writes);
            let items = touches.map(|it| it.item);
            items.filter(|&it| it.is_data(self.program) && self.sharing.by_handlers(it).writes)
        };
        if exit.edges.len() < 2 || covered.contains(&first) {
            return None;
        }
        let tail = (0..body.len()).rev().take_while(|&at| is_within(body[at]));
        let start = tail
            .filter(|&at| shared(body[at], false).count() > 0)
            .last()?;
        let read: BTreeSet<Item> = (body[start..].iter())
            .flat_map(|&value| shared(value, false))
            .collect();

        // A block joins once all the ways into it have, so no loop does.
        let (mut passed, mut entered) = (BTreeSet::from([first]), BTreeSet::new());
        let (mut pending, mut ends, mut is_written) = (vec![first], Vec::new(), false);
        while let Some(from) = pending.pop() {
            for to in function.blocks[from].exit.edges.iter().map(|edge| edge.to) {
                let mut ways = self.cfg.predecessors[to].iter();
                if !ways.all(|(way, _)| passed.contains(way)) || to == first || !entered.insert(to)
                {
                    continue;
                }
                let block = &function.blocks[to];
                let part = block.body.iter().copied().take_while(|&it| is_within(it));
                let mut written = part.clone().flat_map(|value| shared(value, true));
                is_written |= written.any(|item| read.contains(&item));
                match part.count() {
                    all if all == block.body.len() && block.exit.span == exit.span => {
                        passed.insert(to);
                        pending.push(to);
                    }
                    some => ends.push((to, some)),
                }
            }
        }
        for &from in &passed {
            let block = &function.blocks[from];
            let inside = (block.exit.edges.iter()).filter(|edge| entered.contains(&edge.to));
            match inside.count() {
                0 => ends.push((from, block.body.len())),
                count if count < block.exit.edges.len() => return None,
                _ => {}
            }
        }
        is_written.then(|| {
            covered.extend(passed);
            let start = (first, start);
            Update {
                start,
                ends,
                entered,
            }
        })
    }
}
