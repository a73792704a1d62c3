//! Moves computations up: out of loops that do not change them, and out of both arms of a branch.

use cranelift_entity::{PrimaryMap, SecondaryMap};
use rustc_hash::FxHashSet;

use super::Optimisation;
use super::analysis::{Effects, estimate_frequencies};
use super::fold::written_by;
use crate::ir::{
    Access, Block, Cfg, Edge, Exit, ExitKind, Function, Object, ObjectData, Op, Program, Value,
    Width,
};

/// An instruction leaves its loop if it runs at least this many times for each entry.
const LEAST_GAIN: f32 = 1.2;
/// Only the first instructions of two arms are compared.
const WINDOW: usize = 12;

pub fn run(program: &mut Program, goal: Optimisation) {
    let effects = Effects::new(program);
    program.functions.values_mut().for_each(add_preheaders);
    estimate_frequencies(program, &effects);
    for (id, function) in &mut program.functions {
        if effects.may_keep_values(id) {
            let cfg = Cfg::new(function);
            let mut homes = function.definitions();
            out_of_arms(function, &cfg, &mut homes);
            // For size, only the innermost loops are worth the bytes.
            let outer: FxHashSet<usize> = cfg.loops.iter().filter_map(|it| it.parent).collect();
            let is_wanted = |index: &usize| goal == Optimisation::Speed || !outer.contains(index);
            for index in (0..cfg.loops.len()).filter(is_wanted) {
                out_of_loop(
                    function,
                    &cfg,
                    index,
                    &mut homes,
                    &effects,
                    &program.objects,
                );
            }
        }
    }
}

/// Gives each loop one way in, from a block that leads nowhere else.
pub fn add_preheaders(function: &mut Function) {
    let cfg = Cfg::new(function);
    for index in 0..cfg.loops.len() {
        let entries: Vec<(Block, usize)> = cfg.loop_entries(index).collect();
        if matches!(entries[..], [(only, _)] if function.blocks[only].exit.kind == ExitKind::Jump) {
            continue;
        }
        let header = cfg.loops[index].header;
        if let [(from, edge)] = entries[..] {
            function.split_edge(from, edge);
            continue;
        }
        let preheader = function.new_block();
        let parameters = function.blocks[header].parameters.clone().into_iter();
        let args = parameters
            .map(|parameter| function.new_parameter(preheader, function.width(parameter)))
            .collect();
        function.blocks[preheader].exit = Exit::jump(Edge { to: header, args }, Default::default());
        for (from, edge) in entries {
            function.blocks[from].exit.edges[edge].to = preheader;
        }
    }
}

fn out_of_loop(
    function: &mut Function,
    cfg: &Cfg,
    index: usize,
    homes: &mut SecondaryMap<Value, Block>,
    effects: &Effects,
    objects: &PrimaryMap<Object, ObjectData>,
) {
    let blocks = &cfg.loops[index].blocks;
    let preheader = cfg.dominator(cfg.loops[index].header);
    let all = blocks
        .iter()
        .flat_map(|&block| &function.blocks[block].body);
    // A store changes only its own bytes of a record. A call may change any.
    let mut written: FxHashSet<(Object, Option<u16>)> = FxHashSet::default();
    for &value in all {
        match function.op(value) {
            Op::Store(access) => written.extend(bytes_of(access, function.width(value))),
            op => written.extend(written_by(effects, op).map(|object| (object, None))),
        }
    }
    for &block in blocks {
        let pays =
            function.blocks[block].frequency >= LEAST_GAIN * function.blocks[preheader].frequency;
        let mut body = std::mem::take(&mut function.blocks[block].body);
        body.retain(|&value| {
            let instruction = &function.values[value];
            let movable = match instruction.op {
                Op::ZeroExtend | Op::Truncate => true,
                Op::Load(access) => {
                    pays && !objects[access.object].pinned
                        && !written.contains(&(access.object, None))
                        && !bytes_of(access, instruction.width).any(|byte| written.contains(&byte))
                }
                Op::Read {
                    owner: Some(table), ..
                } => pays && effects.is_read_only(table),
                op => pays && op.is_pure(),
            };
            let moves = movable
                && instruction
                    .args
                    .iter()
                    .all(|&arg| !cfg.in_loop(homes[arg], index));
            if moves {
                homes[value] = preheader;
                function.blocks[preheader].body.push(value);
            }
            !moves
        });
        function.blocks[block].body = body;
    }
}

fn bytes_of(access: Access, width: Width) -> impl Iterator<Item = (Object, Option<u16>)> {
    (0..width.bytes() as u16).map(move |byte| (access.object, Some(access.field + byte)))
}

fn out_of_arms(function: &mut Function, cfg: &Cfg, homes: &mut SecondaryMap<Value, Block>) {
    for &block in cfg.order.iter().rev() {
        let [first, second] = &function.blocks[block].exit.edges[..] else {
            continue;
        };
        let (first, second) = (first.to, second.to);
        if cfg.predecessors[first].len() != 1 || cfg.predecessors[second].len() != 1 {
            continue;
        }
        let candidates: Vec<Value> = function.blocks[first]
            .body
            .iter()
            .copied()
            .take(WINDOW)
            .collect();
        for value in candidates {
            let ours = &function.values[value];
            let args = |value: Value| {
                function.values[value]
                    .args
                    .iter()
                    .map(|&arg| function.resolve(arg))
            };
            if !ours.op.is_pure()
                || ours.op == Op::Alias
                || args(value).any(|arg| homes[arg] == first)
            {
                continue;
            }
            let same = |&other: &Value| {
                (function.op(other), function.width(other)) == (ours.op, ours.width)
                    && args(other).eq(args(value))
            };
            if let Some(twin) = function.blocks[second]
                .body
                .iter()
                .copied()
                .take(WINDOW)
                .find(same)
            {
                function.alias(twin, value);
                function.blocks[first].body.retain(|&other| other != value);
                function.blocks[block].body.push(value);
                homes[value] = block;
            }
        }
    }
    function.resolve_aliases();
}
