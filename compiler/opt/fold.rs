//! Simplifies instructions by algebra, and reuses results that are already at hand.

use std::cell::OnceCell;
use std::rc::Rc;

use cranelift_entity::{EntityRef, PrimaryMap, SecondaryMap};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::analysis::Effects;
use crate::ir::{Access, Block, Cfg, Function, Object, ObjectData, Op, Program, Value, Width};
use crate::source::Span;

pub fn run(program: &mut Program) {
    let effects = Effects::new(program);
    for (id, function) in program.functions.iter_mut().filter(|it| !it.1.is_empty()) {
        let cfg = Cfg::new(function);
        let slots = version_slots(function, &program.objects);
        let mut folder = Folder {
            uses: function.use_counts(),
            versions: vec![0; slots.len().min(MOST_VERSIONS)].into(),
            slots,
            block: function.start,
            function,
            objects: &program.objects,
            effects: &effects,
            cfg: &cfg,
            span: Span::default(),
            depth: 0,
            reuse: effects.may_keep_values(id),
            known: FxHashMap::default(),
            clock: 0,
        };
        folder.fold_function();
    }
}

/// A number for each object that is loaded, which changes whenever the object may have.
type Versions = Rc<[u32]>;
/// Each block has its own versions, so further objects share these.
const MOST_VERSIONS: usize = 512;

fn version_slots(
    function: &Function,
    objects: &PrimaryMap<Object, ObjectData>,
) -> FxHashMap<Object, usize> {
    let mut slots = FxHashMap::default();
    for instruction in function.instructions() {
        if let Op::Load(Access { object, .. }) = instruction.op
            && !objects[object].pinned
        {
            let next = slots.len() % MOST_VERSIONS;
            slots.entry(object).or_insert(next);
        }
    }
    slots
}

/// An operation, its arguments, its width, and the version of the object that it reads.
type Key = (Op, SmallVec<[Value; 4]>, Width, u32);

/// Rules build on rules only this deep, so that no chain of instructions can exhaust the stack.
const DEEPEST: usize = 24;
/// Only this many equal computations are checked for one that dominates.
const NEAREST: usize = 8;

pub(super) struct Folder<'a> {
    pub function: &'a mut Function,
    pub objects: &'a PrimaryMap<Object, ObjectData>,
    pub effects: &'a Effects,
    /// As they were before the pass.
    pub uses: SecondaryMap<Value, u32>,
    cfg: &'a Cfg,
    block: Block,
    span: Span,
    depth: usize,
    reuse: bool,
    known: FxHashMap<Key, SmallVec<[(Block, Value); 1]>>,
    slots: FxHashMap<Object, usize>,
    versions: Versions,
    clock: u32,
}

impl Folder<'_> {
    fn fold_function(&mut self) {
        let mut at_end: SecondaryMap<Block, Versions> = SecondaryMap::new();
        let written_anywhere = OnceCell::new();
        for &block in &self.cfg.order {
            self.block = block;
            self.enter(&at_end, &written_anywhere);
            for value in std::mem::take(&mut self.function.blocks[block].body) {
                self.fold_instruction(value);
            }
            self.function.resolve_exit(block);
            self.span = self.function.blocks[block].exit.span;
            self.simplify_exit(block);
            at_end[block] = self.versions.clone();
        }
        self.function.resolve_aliases();
    }

    /// Works out the versions at the start of the current block.
    fn enter(
        &mut self,
        at_end: &SecondaryMap<Block, Versions>,
        written_anywhere: &OnceCell<FxHashSet<usize>>,
    ) {
        let (cfg, block) = (self.cfg, self.block);
        let mut changed: Vec<usize> = Vec::new();
        let (back, forward): (Vec<Block>, Vec<Block>) = cfg.predecessors[block]
            .iter()
            .map(|edge| edge.0)
            .partition(|&from| cfg.retreats(from, block));
        if let Some((&first, others)) = forward.split_first() {
            self.versions = at_end[first].clone();
            for &other in others {
                let (ours, theirs) = (&at_end[first], &at_end[other]);
                if !Rc::ptr_eq(ours, theirs) {
                    changed.extend((0..ours.len()).filter(|&slot| ours[slot] != theirs[slot]));
                }
            }
        }
        match cfg.loop_of[block] {
            _ if back.is_empty() || self.slots.is_empty() => {}
            Some(index) if back.iter().all(|&from| cfg.dominates(block, from)) => {
                changed.extend(self.written_in(&cfg.loops[index].blocks));
            }
            _ => changed.extend(written_anywhere.get_or_init(|| self.written_in(&cfg.order))),
        }
        self.renew(changed);
    }

    fn written_in(&self, blocks: &[Block]) -> FxHashSet<usize> {
        let values = blocks
            .iter()
            .flat_map(|&block| &self.function.blocks[block].body);
        values
            .flat_map(|&value| self.slots_written(self.function.op(value)))
            .collect()
    }

    fn slots_written(&self, op: Op) -> impl Iterator<Item = usize> {
        written_by(self.effects, op).filter_map(|object| self.slots.get(&object).copied())
    }

    fn renew(&mut self, slots: Vec<usize>) {
        self.clock += 1;
        for slot in slots {
            Rc::make_mut(&mut self.versions)[slot] = self.clock;
        }
    }

    fn fold_instruction(&mut self, value: Value) {
        self.function.resolve_args(value);
        let instruction = &mut self.function.values[value];
        let (op, width) = (instruction.op, instruction.width);
        self.span = instruction.span;
        let mut args = instruction.args.clone();
        self.order_operands(op, &mut args);
        self.function.values[value].args.clone_from(&args);
        if let Some(simpler) = self.find(op, &args, width) {
            self.uses[simpler] += self.uses[value].saturating_sub(1);
            return self.function.alias(value, simpler);
        }
        self.function.blocks[self.block].body.push(value);
        self.renew(self.slots_written(op).collect());
        match op {
            Op::Store(access) => self.remember(Op::Load(access), &args[..1], width, args[1]),
            _ => self.remember(op, &args, width, value),
        }
    }

    /// Makes an instruction in the current block, unless something simpler or older will do.
    pub fn emit(&mut self, op: Op, args: &[Value], width: Width) -> Value {
        let mut args = SmallVec::from(args);
        self.order_operands(op, &mut args);
        self.find(op, &args, width).unwrap_or_else(|| {
            let value = self
                .function
                .append(self.block, op, &args, width, self.span);
            self.uses[value] = 1;
            self.remember(op, &args, width, value);
            value
        })
    }

    /// A constant goes on the right.
    fn order_operands(&self, op: Op, args: &mut SmallVec<[Value; 4]>) {
        let rank = |value: Value| match self.function.op(value) {
            Op::Constant(_) => 2,
            op => u8::from(op.is_constant()),
        };
        if matches!(op, Op::Binary(op) if op.commutes()) && rank(args[0]) > rank(args[1]) {
            args.swap(0, 1);
        }
    }

    fn find(&mut self, op: Op, args: &[Value], width: Width) -> Option<Value> {
        self.depth += 1;
        let simpler = if self.depth < DEEPEST {
            self.simplify(op, args, width)
        } else {
            None
        };
        self.depth -= 1;
        simpler.or_else(|| {
            let earlier = self.known.get(&self.key(op, args, width)?)?;
            let mut nearest = earlier.iter().rev().take(NEAREST);
            nearest
                .find(|(block, _)| self.cfg.dominates(*block, self.block))
                .map(|found| found.1)
        })
    }

    fn remember(&mut self, op: Op, args: &[Value], width: Width, value: Value) {
        if let Some(key) = self.key(op, args, width) {
            self.known.entry(key).or_default().push((self.block, value));
        }
    }

    fn key(&self, op: Op, args: &[Value], width: Width) -> Option<Key> {
        let version = match op {
            _ if !self.reuse => return None,
            Op::Load(Access { object, .. }) if !self.objects[object].pinned => {
                self.versions[*self.slots.get(&object)?]
            }
            Op::Read {
                owner: Some(table), ..
            } if self.effects.is_read_only(table) => 0,
            _ if op.is_pure() => 0,
            _ => return None,
        };
        let mut args = SmallVec::from(args);
        if matches!(op, Op::Binary(op) if op.commutes()) {
            args.sort();
        }
        Some((op, args, width, version))
    }
}

/// The objects that an operation may change, pinned ones aside.
pub(super) fn written_by(effects: &Effects, op: Op) -> impl Iterator<Item = Object> {
    let by_callee = match op {
        Op::Call(callee) => Some(effects.of[callee].stores.ones().map(Object::new)),
        _ => None,
    };
    by_callee.into_iter().flatten().chain(op.object_written())
}
