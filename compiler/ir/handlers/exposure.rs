//! Finds what a handler sets before it uses it, on every path.

use cranelift_entity::{EntityRef, SecondaryMap};
use fixedbitset::FixedBitSet;

use super::touches::{Item, Touches};
use crate::abi::Guard;
use crate::ir::{Block, ExitKind, FunctionId, Op, Program};

/// Sets of items, by their index.
#[derive(Clone, Default, PartialEq)]
struct Summary {
    /// It may use the value that they had at the call.
    exposed: FixedBitSet,
    /// It may return without having set them.
    passed: FixedBitSet,
}

/// `items` must be in order.
pub fn set_before_use(
    program: &Program,
    touches: &Touches,
    handler: FunctionId,
    items: &[Item],
) -> Vec<Item> {
    let mut items = items.to_vec();
    items.retain(|item| item.guard(program) != Guard::Lasting);
    let reached = program.reachable_from([handler]);
    let mut summaries = SecondaryMap::<FunctionId, Summary>::new();
    let mut has_changed = !items.is_empty();
    while std::mem::take(&mut has_changed) {
        for id in reached.ones().rev().map(FunctionId::new) {
            let summary = summarise(program, touches, id, &items, &summaries);
            has_changed |= summary != summaries[id];
            summaries[id] = summary;
        }
    }
    let is_set_first = |&(index, _): &(usize, Item)| !summaries[handler].exposed.contains(index);
    let found = items.into_iter().enumerate().filter(is_set_first);
    found.map(|(_, item)| item).collect()
}

fn summarise(
    program: &Program,
    touches: &Touches,
    id: FunctionId,
    items: &[Item],
    callees: &SecondaryMap<FunctionId, Summary>,
) -> Summary {
    let function = &program.functions[id];
    let none = FixedBitSet::with_capacity(items.len());
    let (mut exposed, mut passed) = (none.clone(), none.clone());
    let mut unset_at = SecondaryMap::<Block, _>::with_default(none);
    unset_at[function.start].insert_range(..);
    let mut pending = vec![function.start];
    while let Some(block) = pending.pop() {
        let (data, mut unset) = (&function.blocks[block], unset_at[block].clone());
        if data.exit.kind == ExitKind::Halt {
            continue;
        }
        let call = |callee: FunctionId, unset: &mut FixedBitSet, exposed: &mut FixedBitSet| {
            exposed.extend(unset.intersection(&callees[callee].exposed));
            unset.intersect_with(&callees[callee].passed);
        };
        for &value in &data.body {
            match function.op(value) {
                Op::Call(callee) => call(callee, &mut unset, &mut exposed),
                Op::Assembly(assembly) => {
                    for &callee in &program.assembly[assembly].leads_to {
                        call(callee, &mut unset.clone(), &mut exposed);
                    }
                }
                _ => {}
            }
            for touch in touches.of(id, value) {
                match items.binary_search(&touch.item) {
                    Ok(index) if touch.sets => unset.remove(index),
                    Ok(index) if touch.used.reads && unset[index] => exposed.insert(index),
                    _ => {}
                }
            }
        }
        if let ExitKind::TailCall(callee) = data.exit.kind {
            call(callee, &mut unset, &mut exposed);
        }
        if data.exit.edges.is_empty() {
            passed.union_with(&unset);
        }
        for edge in &data.exit.edges {
            if !unset.is_subset(&unset_at[edge.to]) {
                unset_at[edge.to].union_with(&unset);
                pending.push(edge.to);
            }
        }
    }
    Summary { exposed, passed }
}
