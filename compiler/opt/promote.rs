//! Turns reads of variables into uses of SSA values.
//!
//! Afterwards a variable is read only at a function's start and after a call that may change it.
//! The writes stay, for `dead_stores` to thin out. Each new block parameter is written back to its
//! variable too: that makes the writes before it dead, and lets the back end give both one place.

use cranelift_entity::{EntityRef, SecondaryMap};
use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use super::analysis::Effects;
use crate::ir::{Block, Cfg, Function, FunctionId, Op, Program, Value, Variable, Width};
use crate::source::Span;

pub fn run(program: &mut Program) {
    let effects = Effects::new(program);
    for (id, function) in &mut program.functions {
        if effects.may_keep_values(id) {
            promote(function, &effects, id == program.main, |_| true);
        }
    }
}

/// Promotes the variables that `chosen` names. All are zero at the start of the main function.
pub fn promote(
    function: &mut Function,
    effects: &Effects,
    is_main: bool,
    chosen: impl Fn(Variable) -> bool,
) {
    let mut promoter = Promoter::default();
    for instruction in function.instructions() {
        if let Op::Get(variable) = instruction.op
            && chosen(variable)
            && !promoter.slots.contains_key(&variable)
        {
            promoter.slots.insert(variable, promoter.variables.len());
            promoter.variables.push((variable, instruction.width));
        }
    }
    if promoter.variables.is_empty() {
        return;
    }
    for callee in function.callees() {
        promoter.changed_by.entry(callee).or_insert_with(|| {
            let changes = |slot: &usize| {
                effects.of[callee]
                    .sets
                    .contains(promoter.variables[*slot].0.index())
            };
            (0..promoter.variables.len()).filter(changes).collect()
        });
    }
    let cfg = Cfg::new(function);
    let wanted = promoter.find_wanted(function, &cfg);
    let merges = promoter.place_merges(function, &cfg, &wanted);
    promoter.rename(function, &cfg, &wanted, &merges, is_main);
    function.resolve_aliases();
}

/// Variables are numbered densely here, by slot.
#[derive(Default)]
struct Promoter {
    variables: Vec<(Variable, Width)>,
    slots: FxHashMap<Variable, usize>,
    changed_by: FxHashMap<FunctionId, FixedBitSet>,
}

/// For each block, the slots that are read before they are next written.
type Wanted = SecondaryMap<Block, FixedBitSet>;

impl Promoter {
    fn step_back(&self, op: Op, wanted: &mut FixedBitSet) {
        match op {
            Op::Get(variable) | Op::Set(variable) => {
                if let Some(&slot) = self.slots.get(&variable) {
                    wanted.set(slot, matches!(op, Op::Get(_)));
                }
            }
            Op::Call(callee) => wanted.difference_with(&self.changed_by[&callee]),
            _ => {}
        }
    }

    fn wanted_after(&self, function: &Function, block: Block, wanted: &Wanted) -> FixedBitSet {
        let mut after = FixedBitSet::with_capacity(self.variables.len());
        for edge in &function.blocks[block].exit.edges {
            after.union_with(&wanted[edge.to]);
        }
        after
    }

    fn find_wanted(&self, function: &Function, cfg: &Cfg) -> Wanted {
        let mut wanted = Wanted::new();
        cfg.settle_backward(|block| {
            let mut before = self.wanted_after(function, block, &wanted);
            for &value in function.blocks[block].body.iter().rev() {
                self.step_back(function.op(value), &mut before);
            }
            let old = std::mem::replace(&mut wanted[block], before);
            old != wanted[block]
        });
        wanted
    }

    /// The slots that need a parameter at each block: the iterated dominance frontier of their writes.
    fn place_merges(
        &self,
        function: &Function,
        cfg: &Cfg,
        wanted: &Wanted,
    ) -> SecondaryMap<Block, Vec<usize>> {
        let frontier = frontiers(cfg);
        let mut writers: Vec<Vec<Block>> = vec![Vec::new(); self.variables.len()];
        for &block in &cfg.order {
            for &value in &function.blocks[block].body {
                match function.op(value) {
                    Op::Set(variable) => self
                        .slots
                        .get(&variable)
                        .into_iter()
                        .for_each(|&slot| writers[slot].push(block)),
                    Op::Call(callee) => self.changed_by[&callee]
                        .ones()
                        .for_each(|slot| writers[slot].push(block)),
                    _ => {}
                }
            }
        }
        let mut merges: SecondaryMap<Block, Vec<usize>> = SecondaryMap::new();
        let mut seen_for: SecondaryMap<Block, Option<usize>> = SecondaryMap::new();
        for (slot, mut pending) in writers.into_iter().enumerate() {
            pending.dedup();
            while let Some(block) = pending.pop() {
                for &join in &frontier[block] {
                    if seen_for[join].replace(slot) != Some(slot) {
                        merges[join].extend(wanted[join].contains(slot).then_some(slot));
                        pending.push(join);
                    }
                }
            }
        }
        merges
    }

    fn rename(
        &self,
        function: &mut Function,
        cfg: &Cfg,
        wanted: &Wanted,
        merges: &SecondaryMap<Block, Vec<usize>>,
        is_main: bool,
    ) {
        let mut current = Definitions {
            cfg,
            stacks: vec![Vec::new(); self.variables.len()],
        };
        for block in cfg.preorder() {
            let body = std::mem::take(&mut function.blocks[block].body);
            let mut reloads =
                self.reloads(function, &body, self.wanted_after(function, block, wanted));
            let span = body
                .first()
                .map_or(function.blocks[block].exit.span, |&first| {
                    function.values[first].span
                });
            let read = |function: &mut Function, slot: usize, span: Span| {
                let (variable, width) = self.variables[slot];
                function.append(block, Op::Get(variable), &[], width, span)
            };
            if block == function.start {
                for slot in wanted[block].ones() {
                    let value = if is_main {
                        function.constant(self.variables[slot].1, 0)
                    } else {
                        read(function, slot, span)
                    };
                    current.define(slot, block, value);
                }
            }
            for &slot in &merges[block] {
                let (variable, width) = self.variables[slot];
                let parameter = function.new_parameter(block, width);
                function.values[parameter].variable = Some(variable);
                function.append(block, Op::Set(variable), &[parameter], width, span);
                current.define(slot, block, parameter);
            }
            for value in body {
                function.blocks[block].body.push(value);
                match function.op(value) {
                    Op::Get(variable) if self.slots.contains_key(&variable) => {
                        function.alias(value, current.at(self.slots[&variable], block));
                    }
                    Op::Set(variable) if self.slots.contains_key(&variable) => {
                        current.define(self.slots[&variable], block, function.arg(value, 0));
                    }
                    Op::Call(_) => {
                        for slot in reloads.pop().unwrap_or_default() {
                            let fresh = read(function, slot, function.values[value].span);
                            current.define(slot, block, fresh);
                        }
                    }
                    _ => {}
                }
            }
            for edge in &mut function.blocks[block].exit.edges {
                edge.args
                    .extend(merges[edge.to].iter().map(|&slot| current.at(slot, block)));
            }
        }
    }

    /// For each call in a block, last first, the slots to read again after it.
    fn reloads(
        &self,
        function: &Function,
        body: &[Value],
        mut wanted: FixedBitSet,
    ) -> Vec<Vec<usize>> {
        let mut reloads = Vec::new();
        for &value in body.iter().rev() {
            if let Op::Call(callee) = function.op(value) {
                reloads.push(wanted.intersection(&self.changed_by[&callee]).collect());
            }
            self.step_back(function.op(value), &mut wanted);
        }
        reloads
    }
}

/// Enough of each block's dominance frontier to iterate to all of it. The headers of outer loops are
/// found by way of inner ones; listing them all would take quadratic space after a CGOTO.
fn frontiers(cfg: &Cfg) -> SecondaryMap<Block, Vec<Block>> {
    let mut frontier: SecondaryMap<Block, Vec<Block>> = SecondaryMap::new();
    // The outermost header so far that dominates a block and is in its iterated frontier.
    let mut header_above: SecondaryMap<Block, Option<Block>> = SecondaryMap::new();
    for &join in cfg.order.iter().rev() {
        let top = cfg.dominator(join);
        for &(mut runner, _) in &cfg.predecessors[join] {
            while runner != top && frontier[runner].last() != Some(&join) {
                let is_on_the_way =
                    |&it: &Block| it != runner && it != top && cfg.dominates(top, it);
                let header = header_above[runner].filter(is_on_the_way);
                if cfg.dominates(join, runner) {
                    header_above[runner] = Some(join);
                }
                frontier[runner].extend(header.is_none().then_some(join));
                runner = header.unwrap_or(cfg.dominator(runner));
            }
        }
    }
    frontier
}

/// The value of each slot during a preorder walk of the dominator tree.
struct Definitions<'a> {
    cfg: &'a Cfg,
    stacks: Vec<Vec<(Block, Value)>>,
}

impl Definitions<'_> {
    fn define(&mut self, slot: usize, block: Block, value: Value) {
        self.stacks[slot].push((block, value));
    }

    fn at(&mut self, slot: usize, block: Block) -> Value {
        let stack = &mut self.stacks[slot];
        while stack
            .pop_if(|top| !self.cfg.dominates(top.0, block))
            .is_some()
        {}
        stack
            .last()
            .expect("a wanted variable is defined on every path")
            .1
    }
}
