//! Which variables hold a value that will be read, across the whole program.

use cranelift_entity::{EntityRef, SecondaryMap};
use fixedbitset::FixedBitSet;

use super::Effects;
use crate::ir::{Block, ExitKind, Function, FunctionId, Op, Program, backward_sweep};

/// All sets hold variables by index.
pub struct Liveness {
    /// What each function may read before it sets it.
    pub reads: SecondaryMap<FunctionId, FixedBitSet>,
    /// What it may read, or leave as it was.
    pub keeps: SecondaryMap<FunctionId, FixedBitSet>,
    /// What may be read after it returns.
    pub at_return: SecondaryMap<FunctionId, FixedBitSet>,
    none: FixedBitSet,
}

pub type LiveIn = SecondaryMap<Block, FixedBitSet>;

impl Liveness {
    pub fn new(program: &Program, effects: &Effects) -> Self {
        let none = FixedBitSet::with_capacity(program.variables.len());
        let mut all = none.clone();
        all.insert_range(..);
        let empty = SecondaryMap::with_default(none.clone());
        let mut liveness = Self {
            reads: empty.clone(),
            keeps: empty.clone(),
            at_return: empty,
            none,
        };
        let in_use = || (effects.bottom_up()).filter(|&id| !program.functions[id].is_empty());
        until_settled(in_use(), |id, again| {
            let function = &program.functions[id];
            let at_start =
                |at_return| liveness.live_in(function, at_return)[function.start].clone();
            let reads = at_start(if effects.of[id].unwinds {
                &all
            } else {
                &liveness.none
            });
            let keeps = if effects.of[id].returns {
                at_start(&all)
            } else {
                reads.clone()
            };
            if reads != liveness.reads[id] || keeps != liveness.keeps[id] {
                (liveness.reads[id], liveness.keeps[id]) = (reads, keeps);
                again.extend(&effects.callers[id]);
            }
        });
        for id in program.functions.keys() {
            if effects.of[id].unwinds {
                liveness.at_return[id] = all.clone();
            } else if id != program.main
                && program.functions[id].entry != crate::ir::Entry::Internal
            {
                liveness.at_return[id] = liveness.reads[id].clone();
            }
        }
        until_settled(in_use().rev(), |id, again| {
            liveness.tell_callees(&program.functions[id], id, again);
        });
        liveness
    }

    fn tell_callees(&mut self, function: &Function, id: FunctionId, changed: &mut Vec<FunctionId>) {
        if function.callees().next().is_none() {
            return;
        }
        let at_return = self.at_return[id].clone();
        let live_in = self.live_in(function, &at_return);
        let mut tell = |liveness: &mut Self, callee: FunctionId, live: &FixedBitSet| {
            if !live.is_subset(&liveness.at_return[callee]) {
                liveness.at_return[callee].union_with(live);
                changed.push(callee);
            }
        };
        for (block, data) in &function.blocks {
            if let ExitKind::TailCall(callee) = data.exit.kind {
                tell(self, callee, &at_return);
            }
            let mut live = self.live_out(function, block, &live_in, &at_return);
            for &value in data.body.iter().rev() {
                if let Op::Call(callee) = function.op(value) {
                    tell(self, callee, &live);
                }
                self.step_back(function.op(value), &mut live, &at_return);
            }
        }
    }

    pub fn live_in(&self, function: &Function, at_return: &FixedBitSet) -> LiveIn {
        let order = function.reachable(function.start, |_| false);
        let mut live_in = SecondaryMap::with_default(self.none.clone());
        for sweep in 0.. {
            let mut changed = false;
            for block in backward_sweep(&order, sweep) {
                let mut live = self.live_out(function, block, &live_in, at_return);
                for &value in function.blocks[block].body.iter().rev() {
                    self.step_back(function.op(value), &mut live, at_return);
                }
                if live != live_in[block] {
                    live_in[block] = live;
                    changed = true;
                }
            }
            if !changed {
                break;
            }
        }
        live_in
    }

    /// What is live before the block's exit.
    pub fn live_out(
        &self,
        function: &Function,
        block: Block,
        live_in: &LiveIn,
        at_return: &FixedBitSet,
    ) -> FixedBitSet {
        let exit = &function.blocks[block].exit;
        let mut live = match exit.kind {
            ExitKind::Return | ExitKind::TailCall(_) => at_return.clone(),
            _ => self.none.clone(),
        };
        if let ExitKind::TailCall(callee) = exit.kind {
            self.step_back(Op::Call(callee), &mut live, at_return);
        }
        for edge in &exit.edges {
            live.union_with(&live_in[edge.to]);
        }
        live
    }

    /// Turns what is live after an operation into what is live before it.
    pub fn step_back(&self, op: Op, live: &mut FixedBitSet, at_return: &FixedBitSet) {
        match op {
            Op::Get(variable) => live.insert(variable.index()),
            Op::Set(variable) => live.remove(variable.index()),
            Op::Call(callee) => {
                live.intersect_with(&self.keeps[callee]);
                live.union_with(&self.reads[callee]);
            }
            Op::Assembly(_) => live.union_with(at_return),
            _ => {}
        }
    }
}

/// Visits the functions in order, and again each that a visit asks for. Later rounds keep to the
/// order too, so that news goes a long way round a cycle of calls in each.
fn until_settled(
    order: impl Iterator<Item = FunctionId>,
    mut visit: impl FnMut(FunctionId, &mut Vec<FunctionId>),
) {
    let order: Vec<FunctionId> = order.collect();
    let mut waiting = SecondaryMap::with_default(true);
    let mut again = Vec::new();
    while order.iter().any(|&id| waiting[id]) {
        for &id in &order {
            if std::mem::take(&mut waiting[id]) {
                visit(id, &mut again);
                again.drain(..).for_each(|next| waiting[next] = true);
            }
        }
    }
}
