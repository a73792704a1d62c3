//! Has the program show when it relies on the cursor, the pen or the like.
//!
//! They belong to the program and its handlers alike, so a handler's change lasts unless the program
//! is marked as relying on them.

use std::collections::{BTreeMap, BTreeSet};

use cranelift_entity::{EntityRef, SecondaryMap};
use fixedbitset::FixedBitSet;

use super::Sharing;
use super::touches::{Item, is_open_ended, waits};
use crate::abi::{Guard, RoutineId, routine};
use crate::ir::{
    Access, Block, Cfg, ExitKind, Function, FunctionId, Object, ObjectData, Op, Program, Value,
    Width,
};

/// What a loop may be waiting for, beside memory.
const POLLED: [RoutineId; 6] = [
    routine::FIFTIETHS_READ.id(),
    routine::CLOCK_READ.id(),
    routine::KEY_READ.id(),
    routine::KEY_STATE.id(),
    routine::KEY_CHARACTER.id(),
    routine::JOYSTICK_READ.id(),
];

/// Bytes that are not zero while they hold.
#[derive(Default)]
pub struct Marks {
    /// From a use of anything that handlers borrow, until the program waits outside any loop with one.
    pub at_work: Option<Object>,
    /// For what handlers set for good: from where the program sets it to a use straight after.
    pub just_set: BTreeMap<Item, Object>,
    /// The functions that write marks, by index.
    pub writers: FixedBitSet,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Pace {
    #[default]
    Plain,
    /// In a loop that uses something borrowed, where a wait only sets the speed.
    Busy,
    /// At the head of any other loop that polls or never ends.
    Idle,
}

/// A store to a mark, and the position in a block that it goes before.
type Change = (usize, Object, bool);

pub fn add(program: &mut Program, sharing: &Sharing) -> Marks {
    let mut marks = Marks::default();
    let handlers = sharing.handlers.iter();
    let borrowed: BTreeSet<Item> = handlers.flat_map(|it| it.borrowed.clone()).collect();
    marks.at_work = (!borrowed.is_empty()).then(|| new_mark(program));
    let working = functions_using(program, sharing, &borrowed);
    let functions = sharing.interruptible_functions();
    let all_paces =
        Vec::from_iter(functions.map(|id| (id, paces(program, sharing, id, &borrowed, &working))));
    let in_busy_loops = program.reachable_from(all_paces.iter().flat_map(|(id, paces)| {
        let function = &program.functions[*id];
        let busy = function
            .blocks
            .iter()
            .filter(|(block, _)| paces[*block] == Pace::Busy);
        busy.flat_map(|(_, block)| &block.body)
            .filter_map(|&value| match function.op(value) {
                Op::Call(callee) => Some(callee),
                _ => None,
            })
    }));
    for (id, mut paces) in all_paces {
        let function = &program.functions[id];
        if in_busy_loops.contains(id.index()) {
            paces = SecondaryMap::with_default(Pace::Busy);
        }
        for block in function.blocks.keys() {
            let mut changes = Vec::new();
            if let Some(mark) = marks.at_work {
                changes.extend((paces[block] == Pace::Idle).then_some((0, mark, false)));
                let place = (id, block, paces[block]);
                at_work(program, sharing, place, &borrowed, mark, &mut changes);
            }
            for (item, first, last) in just_set(program, sharing, id, block) {
                let mark = *(marks.just_set.entry(item)).or_insert_with(|| new_mark(program));
                changes.extend([(first, mark, true), (last + 1, mark, false)]);
            }
            if !changes.is_empty() {
                marks.writers.grow_and_insert(id.index());
                insert(&mut program.functions[id], block, changes);
            }
        }
    }
    marks
}

fn new_mark(program: &mut Program) -> Object {
    program.objects.push(ObjectData {
        pinned: true,
        ..ObjectData::zeroed("in use", 1, 1)
    })
}

fn at_work(
    program: &Program,
    sharing: &Sharing,
    (id, block, pace): (FunctionId, Block, Pace),
    borrowed: &BTreeSet<Item>,
    mark: Object,
    changes: &mut Vec<Change>,
) {
    let (function, mut known) = (&program.functions[id], None);
    let data = &function.blocks[block];
    for (position, &value) in data.body.iter().enumerate() {
        let op = function.op(value);
        let wanted = match uses_any(sharing, id, value, borrowed) {
            true => Some(true),
            false => (waits(op) && pace != Pace::Busy).then_some(false),
        };
        if let Some(is_on) = wanted.filter(|_| wanted != known) {
            changes.push((position, mark, is_on));
            known = wanted;
        }
        known = known.filter(|_| !matches!(op, Op::Call(_) | Op::Assembly(_)));
    }
    if data.exit.kind == ExitKind::Halt {
        changes.push((data.body.len(), mark, false));
    }
}

fn uses_any(sharing: &Sharing, id: FunctionId, value: Value, items: &BTreeSet<Item>) -> bool {
    let mut touches = sharing.touches.of(id, value).iter();
    touches.any(|touch| items.contains(&touch.item))
}

/// The functions that use one of the items, or call one that does.
fn functions_using(
    program: &Program,
    sharing: &Sharing,
    items: &BTreeSet<Item>,
) -> SecondaryMap<FunctionId, bool> {
    let mut callers = SecondaryMap::<FunctionId, Vec<FunctionId>>::new();
    let mut pending = Vec::new();
    for (id, function) in &program.functions {
        function.callees().for_each(|to| callers[to].push(id));
        let mut values = function.blocks.values().flat_map(|block| &block.body);
        pending.extend((values.any(|&value| uses_any(sharing, id, value, items))).then_some(id));
    }
    let mut using = SecondaryMap::new();
    while let Some(id) = pending.pop() {
        if !std::mem::replace(&mut using[id], true) {
            pending.extend(&callers[id]);
        }
    }
    using
}

fn paces(
    program: &Program,
    sharing: &Sharing,
    id: FunctionId,
    borrowed: &BTreeSet<Item>,
    working: &SecondaryMap<FunctionId, bool>,
) -> SecondaryMap<Block, Pace> {
    let function = &program.functions[id];
    let works = |value: Value| match function.op(value) {
        Op::Call(callee) => working[callee],
        _ => uses_any(sharing, id, value, borrowed),
    };
    let polls = |value: Value| match function.op(value) {
        Op::Load(access) => sharing.by_handlers(Item::Object(access.object)).writes,
        Op::Peek => function.op(function.arg(value, 0)).is_constant(),
        Op::Runtime { routine, .. } => POLLED.contains(&routine),
        _ => false,
    };
    let (cfg, mut paces) = (Cfg::new(function), SecondaryMap::new());
    // Outer loops come last, and so decide.
    for (index, found) in cfg.loops.iter().enumerate() {
        let blocks = || found.blocks.iter().map(|&block| &function.blocks[block]);
        let values = || blocks().flat_map(|block| &block.body).copied();
        let mut edges = blocks().flat_map(|block| &block.exit.edges);
        let is_endless = edges.all(|edge| cfg.in_loop(edge.to, index));
        if values().any(works) {
            (found.blocks.iter()).for_each(|&block| paces[block] = Pace::Busy);
        } else if is_endless || values().any(polls) {
            paces[found.header] = Pace::Idle;
        }
    }
    paces
}

/// Each stretch of a block from a setting of a style to its last use. Undoing a handler's change
/// there is the same as if the handler had run just before.
fn just_set(
    program: &Program,
    sharing: &Sharing,
    id: FunctionId,
    block: Block,
) -> Vec<(Item, usize, usize)> {
    let function = &program.functions[id];
    let (mut open, mut found) = (BTreeMap::new(), Vec::new());
    for (position, &value) in function.blocks[block].body.iter().enumerate() {
        if is_open_ended(program, function.op(value)) {
            found.extend(std::mem::take(&mut open));
            continue;
        }
        for touch in sharing.touches.of(id, value) {
            let is_style = match touch.item.guard(program) {
                // The text cursor is held instead, since a handler may print from it.
                Guard::Cursor => matches!(touch.item, Item::Object(_)),
                guard => guard == Guard::Style,
            };
            if is_style && sharing.by_handlers(touch.item).writes {
                if touch.sets {
                    open.entry(touch.item).or_insert((position, None));
                }
                if let Some((_, last)) = open.get_mut(&touch.item).filter(|_| touch.used.reads) {
                    *last = Some(position);
                }
            }
        }
    }
    let stretches = found.into_iter().chain(open);
    stretches
        .filter_map(|(item, (first, last))| Some((item, first, last?)))
        .collect()
}

fn insert(function: &mut Function, block: Block, mut changes: Vec<Change>) {
    changes.sort_by_key(|&(position, ..)| position);
    let index = function.constant(Width::Word, 0);
    let mut changes = changes.into_iter().peekable();
    let old = std::mem::take(&mut function.blocks[block].body);
    for position in 0..=old.len() {
        let next = old.get(position).copied();
        let span = next.map_or(function.blocks[block].exit.span, |it| {
            function.values[it].span
        });
        while let Some((_, object, is_on)) = changes.next_if(|change| change.0 == position) {
            let value = function.constant(Width::Byte, is_on.into());
            let store = Op::Store(Access { object, field: 0 });
            function.append(block, store, &[index, value], Width::Byte, span);
        }
        function.blocks[block].body.extend(next);
    }
}
