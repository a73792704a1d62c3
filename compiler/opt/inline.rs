//! Replaces calls by the callee's body: where that saves bytes, and then where it saves the most cycles.

use cranelift_entity::SecondaryMap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Budget;
use super::analysis::{Effects, HOT, estimate_frequencies, function_size};
use crate::ir::{Block, Edge, Entry, Exit, ExitKind, Function, FunctionId, Op, Program};

/// A body of this many bytes costs no more than calling it.
const TINY: usize = 6;
/// Functions stop taking in others at this size, which keeps later passes linear.
const LARGEST_CALLER: usize = 6000;
/// Past this size the call itself is a small part of the work.
const LARGEST_HOT_CALLEE: usize = 250;

/// A call is named by its block, and a callee.
type Site = (FunctionId, Block, FunctionId);

/// Inlines tiny functions and those called from one place.
pub fn where_smaller(program: &mut Program) {
    let effects = Effects::new(program);
    let mut sizes: SecondaryMap<FunctionId, usize> = SecondaryMap::new();
    for (id, function) in &program.functions {
        sizes[id] = function_size(function);
    }
    let mut absorbed = FxHashSet::default();
    for caller in effects.bottom_up() {
        if absorbed.contains(&caller) {
            continue;
        }
        let (mut size, mut taken_in) = (sizes[caller], Vec::new());
        inline_calls(program, caller, |program, _, callee| {
            let only_call = effects.callers[callee].len() == 1
                && program.functions[callee].entry == Entry::Internal;
            let wanted =
                sizes[callee] <= TINY || only_call && size + sizes[callee] <= LARGEST_CALLER;
            let chosen = wanted && may_inline(program, &effects, caller, callee);
            if chosen {
                size += sizes[callee];
                taken_in.extend(only_call.then_some(callee));
            }
            chosen
        });
        sizes[caller] = size;
        // Along a chain of calls, each body would otherwise be held once for every caller above it.
        for callee in taken_in {
            program.functions[callee] = Function::new("");
            absorbed.insert(callee);
        }
    }
}

/// Inlines the calls that run most often for their size, as far as the budget goes.
pub fn where_hot(program: &mut Program, budget: &mut Budget) -> bool {
    let effects = Effects::new(program);
    estimate_frequencies(program, &effects);
    let sizes: Vec<usize> = program.functions.values().map(function_size).collect();
    let size = |id: FunctionId| sizes[id.as_u32() as usize].max(1);
    let mut candidates: Vec<(f32, Site)> = Vec::new();
    for (caller, function) in &program.functions {
        for (block, data) in function
            .blocks
            .iter()
            .filter(|(_, data)| data.frequency >= HOT)
        {
            for &value in &data.body {
                if let Op::Call(callee) = function.op(value)
                    && size(callee) <= LARGEST_HOT_CALLEE
                    && data.frequency >= 4.0 * size(callee) as f32
                    && is_quick(&program.functions[callee])
                    && may_inline(program, &effects, caller, callee)
                {
                    candidates.push((
                        data.frequency / size(callee) as f32,
                        (caller, block, callee),
                    ));
                }
            }
        }
    }
    candidates.sort_by(|left, right| right.0.total_cmp(&left.0));
    let chosen: FxHashSet<Site> = candidates
        .into_iter()
        .map(|candidate| candidate.1)
        .filter(|site| budget.spend(size(site.2)))
        .collect();
    // Callers first, so that each takes in the callee at the size that was paid for.
    for caller in effects.bottom_up().rev() {
        inline_calls(program, caller, |_, block, callee| {
            chosen.contains(&(caller, block, callee))
        });
    }
    !chosen.is_empty()
}

/// A function that mostly waits on the runtime gains little.
fn is_quick(function: &Function) -> bool {
    !function
        .instructions()
        .any(|instruction| matches!(instruction.op, Op::Runtime { pure: false, .. }))
}

fn may_inline(
    program: &Program,
    effects: &Effects,
    caller: FunctionId,
    callee: FunctionId,
) -> bool {
    let (summary, function) = (&effects.of[callee], &program.functions[callee]);
    // A debugger finds each call on the stack.
    let is_leaf = || function.callees().next().is_none() && is_quick(function);
    caller != callee
        && (program.observer.is_none() || is_leaf() && !program.is_observer(callee))
        && !summary.recursive
        && !summary.needs_frame()
        && effects.may_keep_values(caller)
}

fn inline_calls(
    program: &mut Program,
    caller: FunctionId,
    mut wanted: impl FnMut(&Program, Block, FunctionId) -> bool,
) {
    let mut function = std::mem::take(&mut program.functions[caller]);
    for original in function.blocks.keys() {
        let mut block = original;
        let exit = std::mem::take(&mut function.blocks[block].exit);
        for value in std::mem::take(&mut function.blocks[block].body) {
            match function.op(value) {
                Op::Call(callee) if callee != caller && wanted(program, original, callee) => {
                    let after = function.new_block();
                    splice(
                        &mut function,
                        block,
                        &program.functions[callee],
                        Some(after),
                    );
                    block = after;
                }
                _ => function.blocks[block].body.push(value),
            }
        }
        match exit.kind {
            ExitKind::TailCall(callee) if callee != caller && wanted(program, original, callee) => {
                splice(&mut function, block, &program.functions[callee], None);
            }
            _ => function.blocks[block].exit = exit,
        }
    }
    function.clear_unreachable();
    program.functions[caller] = function;
}

/// Ends `block` with a copy of `callee`, which goes on to `after` or else returns.
fn splice(function: &mut Function, block: Block, callee: &Function, after: Option<Block>) {
    let order = callee.reachable(callee.start, |_| false);
    let copies = function.copy_blocks(callee, &order, &mut FxHashMap::default(), |_, block| block);
    function.blocks[block].exit = Exit::jump(Edge::to(copies[&callee.start]), Default::default());
    let Some(after) = after else {
        return;
    };
    for copy in order.iter().map(|block| copies[block]) {
        let span = function.blocks[copy].exit.span;
        match function.blocks[copy].exit.kind {
            ExitKind::Return => {}
            ExitKind::TailCall(next) => {
                function.append(copy, Op::Call(next), &[], Default::default(), span);
            }
            _ => continue,
        }
        function.blocks[copy].exit = Exit::jump(Edge::to(after), span);
    }
}
