//! Holds interrupts while the program does what a handler must not come between.

use std::collections::BTreeSet;
use std::ops::Range;

use cranelift_entity::EntityRef;

use super::touches::{Item, Touch, is_open_ended};
use super::{Sharing, updates};
use crate::abi::{Guard, RoutineId, routine};
use crate::ir::{Binary, Block, Function, FunctionId, Op, Program, Value, Width};

const PAIR: [RoutineId; 2] = [
    routine::INTERRUPTS_HOLD.id(),
    routine::INTERRUPTS_RELEASE.id(),
];

pub fn add(program: &mut Program, sharing: &Sharing) {
    for id in sharing.interruptible_functions() {
        let [hold, release] = PAIR;
        let (mut calls, mut begin_held) = (Vec::new(), BTreeSet::new());
        for update in updates::find(program, sharing, id) {
            calls.push((update.start, hold));
            calls.extend(update.ends.into_iter().map(|end| (end, release)));
            begin_held.extend(update.entered);
        }
        for block in program.functions[id].blocks.keys() {
            let function = &program.functions[id];
            let finder = Finder {
                program,
                sharing,
                id,
                function,
                body: &function.blocks[block].body,
            };
            for held in finder.stretches() {
                calls.extend([((block, held.start), hold), ((block, held.end), release)]);
            }
        }
        calls.sort_by_key(|&(place, routine)| (place, routine == hold));
        for calls in calls.chunk_by(|a, b| a.0.0 == b.0.0) {
            let block = calls[0].0.0;
            insert(
                program,
                id,
                block,
                &outermost(calls, begin_held.contains(&block)),
            );
        }
    }
}

/// Leaves out those of a block's calls that are made while another hold lasts.
fn outermost(calls: &[((Block, usize), RoutineId)], begins_held: bool) -> Vec<(usize, RoutineId)> {
    let [hold, _] = PAIR;
    let (mut depth, mut kept) = (i32::from(begins_held), Vec::new());
    for &((_, at), routine) in calls {
        let was_held = depth > 0;
        depth += if routine == hold { 1 } else { -1 };
        if was_held != (depth > 0) {
            kept.push((at, routine));
        }
    }
    kept
}

/// The library holds interrupts over some work of its own, which matters only if a handler does it.
pub fn drop_needless(program: &mut Program) {
    let is_hold = |op| matches!(op, Op::Runtime { routine, .. } if PAIR.contains(&routine));
    let handled = program.reachable_from(program.handlers());
    let mut code =
        (handled.ones()).flat_map(|id| program.functions[FunctionId::new(id)].instructions());
    if code.any(|instruction| is_hold(instruction.op)) {
        return;
    }
    drop(code);
    for Function { blocks, values, .. } in program.functions.values_mut() {
        for block in blocks.values_mut() {
            block.body.retain(|&value| !is_hold(values[value].op));
        }
    }
}

struct Finder<'a> {
    program: &'a Program,
    sharing: &'a Sharing,
    id: FunctionId,
    function: &'a Function,
    body: &'a [Value],
}

impl Finder<'_> {
    /// Positions in the block, in order and apart.
    fn stretches(&self) -> Vec<Range<usize>> {
        let mut held: Vec<Range<usize>> = Vec::new();
        for at in (0..self.body.len()).filter(|&at| !self.is_open_ended(at)) {
            for touch in self.touches(at) {
                let Some(mut next) = self.stretch_for(at, touch) else {
                    continue;
                };
                while let Some(last) = held.pop_if(|last| self.joins(last, &next)) {
                    next = last.start.min(next.start)..last.end.max(next.end);
                }
                held.push(next);
            }
        }
        held
    }

    fn stretch_for(&self, at: usize, touch: &Touch) -> Option<Range<usize>> {
        let (ours, theirs) = (touch.used, self.sharing.by_handlers(touch.item));
        if !(theirs.writes || theirs.reads && ours.writes) {
            return None;
        }
        let instruction = &self.function.values[self.body[at]];
        let is_call = matches!(instruction.op, Op::Runtime { .. });
        let could_tear = match (touch.item, touch.item.guard(self.program)) {
            // Its address and length are of use until the statement is done.
            _ if touch.item.is_text(self.program) => return Some(at..self.statement_end(at)),
            (Item::Object(object), guard) => {
                let by_program = self.sharing.program_uses[&touch.item];
                let is_read = guard != Guard::Cursor || by_program.reads || theirs.reads;
                let is_part =
                    self.program.objects[object].stride > 1 && self.has_sibling(at, touch);
                is_read && (is_call || is_part || instruction.width != Width::Byte)
            }
            (_, Guard::Cursor) if theirs.writes => return Some(at..self.printing_end(at, touch)),
            (Item::State(state), Guard::Lasting) if ours.writes => {
                ours.reads && theirs.writes || state.size() != Some(1)
            }
            // A shape that may change the pen is not held for that: it may take seconds.
            (Item::State(state), Guard::Style) => touch.sets && state.size() != Some(1),
            (Item::State(_), _) => return None,
        };
        let may_update =
            ours.writes && theirs.writes && (!is_call || touch.item.is_data(self.program));
        let read = may_update.then(|| self.read_before(at, touch));
        let first = read.flatten().or(could_tear.then_some(at))?;
        Some(first..at + 1)
    }

    /// Where the statement has just read what it now writes, as `INC` does.
    fn read_before(&self, at: usize, touch: &Touch) -> Option<usize> {
        let before = (0..at).rev();
        let may_pass = |other| match touch.item.is_data(self.program) {
            true => !self.is_open_ended(other),
            false => self.is_quick(other),
        };
        let near = before.take_while(|&other| may_pass(other) && self.are_one(other, at));
        let reads = |other: &usize| {
            let mut touches = self.touches(*other).iter();
            touches.any(|other| other.item == touch.item && other.used.reads)
        };
        near.filter(reads).last()
    }

    /// Whether the statement does the same to another part, as in a copy of a record.
    fn has_sibling(&self, at: usize, touch: &Touch) -> bool {
        let is_near = |other: &usize| self.are_one(at, *other);
        let (before, after) = ((0..at).rev(), at + 1..self.body.len());
        let near = before.take_while(is_near).chain(after.take_while(is_near));
        near.flat_map(|other| self.touches(other))
            .any(|other| other.item == touch.item && other.used == touch.used)
    }

    /// A LOCATE goes with the PRINT that follows it.
    fn printing_end(&self, at: usize, touch: &Touch) -> usize {
        let end = self.statement_end(at);
        if touch.used.reads || end == self.body.len() || self.is_open_ended(end) {
            return end;
        }
        let prints = |other: usize| self.touches(other).iter().any(|it| it.item == touch.item);
        let next_end = self.statement_end(end);
        if (end..next_end).any(prints) {
            next_end
        } else {
            end
        }
    }

    fn statement_end(&self, at: usize) -> usize {
        let is_past = |&other: &usize| !self.are_one(at, other) || self.is_open_ended(other);
        (at + 1..self.body.len())
            .find(is_past)
            .unwrap_or(self.body.len())
    }

    /// Whether one hold serves both.
    fn joins(&self, first: &Range<usize>, second: &Range<usize>) -> bool {
        second.start < first.end
            || self.are_one(first.end - 1, second.start)
                && (first.end..second.start).all(|between| self.is_quick(between))
    }

    fn touches(&self, at: usize) -> &[Touch] {
        self.sharing.touches.of(self.id, self.body[at])
    }

    /// Whether two positions belong to one statement.
    fn are_one(&self, first: usize, second: usize) -> bool {
        let span = |at: usize| self.function.values[self.body[at]].span;
        span(first) == span(second)
    }

    fn is_open_ended(&self, at: usize) -> bool {
        is_open_ended(self.program, self.function.op(self.body[at]))
    }

    fn is_quick(&self, at: usize) -> bool {
        use Binary::{DivSigned, DivUnsigned, Mul, RemUnsigned};
        match self.function.op(self.body[at]) {
            Op::Binary(Mul | DivSigned | DivUnsigned | RemUnsigned) | Op::Runtime { .. } => false,
            _ => !self.is_open_ended(at),
        }
    }
}

/// The calls are in the order of their positions.
fn insert(program: &mut Program, id: FunctionId, block: Block, calls: &[(usize, RoutineId)]) {
    let calls = Vec::from_iter(calls.iter().map(|it| (it.0, program.call_of(it.1))));
    let (function, mut calls) = (&mut program.functions[id], calls.into_iter().peekable());
    let old = std::mem::take(&mut function.blocks[block].body);
    for at in 0..=old.len() {
        let near = old.get(at).or(old.last());
        let span = near.map_or(function.blocks[block].exit.span, |&it| {
            function.values[it].span
        });
        while let Some((_, call)) = calls.next_if(|call| call.0 == at) {
            function.append(block, call, &[], Width::Byte, span);
        }
        function.blocks[block].body.extend(old.get(at));
    }
}
