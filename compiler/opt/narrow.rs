//! Applies what the ranges show: constants, branches never taken, and operations that need no sign.

use rustc_hash::FxHashMap;

use super::analysis::{FunctionRanges, Ranges};
use crate::ir::{Binary, Block, Condition, Exit, ExitKind, Function, Op, Program, Value};

pub fn run(program: &mut Program) {
    let ranges = Ranges::new(program);
    for (id, function) in &mut program.functions {
        narrow(function, &ranges.of[id]);
    }
}

enum Change {
    Constant(u32),
    /// The result equals the first argument.
    Identity,
    Use(Op),
}

fn narrow(function: &mut Function, ranges: &FunctionRanges) {
    // The ranges read the code, so nothing changes until all is decided.
    let mut changes: Vec<(Value, Change)> = Vec::new();
    let mut exits: Vec<(Block, Exit)> = Vec::new();
    for &block in &ranges.cfg.order {
        let data = &function.blocks[block];
        if !ranges.is_reached(block) {
            exits.push((block, Exit::default()));
            continue;
        }
        for &value in data.parameters.iter().chain(&data.body) {
            changes.extend(change_of(function, ranges, value, block).map(|change| (value, change)));
        }
        exits.extend(simpler_exit(function, ranges, block).map(|exit| (block, exit)));
    }
    for (block, exit) in exits {
        function.blocks[block].exit = exit;
    }
    let mut constants = FxHashMap::default();
    for (value, change) in changes {
        match change {
            Change::Constant(constant) => {
                constants.insert(value, function.constant(function.width(value), constant));
            }
            Change::Identity => function.alias(value, function.arg(value, 0)),
            Change::Use(op) => function.values[value].op = op,
        }
    }
    function.replace_uses(&constants);
    function.resolve_aliases();
    function.clear_unreachable();
}

fn change_of(
    function: &Function,
    ranges: &FunctionRanges,
    value: Value,
    block: Block,
) -> Option<Change> {
    if let Some(constant) = ranges.defined(function, value).as_constant() {
        return Some(Change::Constant(constant));
    }
    let arg = |index: usize| ranges.at(function, function.arg(value, index), block);
    Some(match function.op(value) {
        Op::SignExtend if arg(0).is_non_negative() => Change::Use(Op::ZeroExtend),
        Op::ShiftRightSigned(by) if arg(0).is_non_negative() => {
            Change::Use(Op::ShiftRightUnsigned(by))
        }
        Op::Binary(Binary::DivSigned) if arg(0).is_non_negative() && arg(1).is_non_negative() => {
            Change::Use(Op::Binary(Binary::DivUnsigned))
        }
        Op::Binary(Binary::RemUnsigned) if arg(0).max() < arg(1).unsigned().0 => Change::Identity,
        Op::Binary(Binary::And) if arg(0).max() >> arg(1).as_constant()?.trailing_ones() == 0 => {
            Change::Identity
        }
        _ => return None,
    })
}

fn simpler_exit(function: &Function, ranges: &FunctionRanges, block: Block) -> Option<Exit> {
    let exit = &function.blocks[block].exit;
    if exit.edges.len() < 2 {
        return None;
    }
    let possible: Vec<usize> = (0..exit.edges.len())
        .filter(|&edge| ranges.may_take(function, block, edge))
        .collect();
    match (&exit.kind, &possible[..]) {
        (_, &[only]) => Some(Exit::jump(exit.edges[only].clone(), exit.span)),
        (ExitKind::Switch(cases), [listed @ .., _]) if possible.len() < exit.edges.len() => {
            let kind = ExitKind::Switch(listed.iter().map(|&edge| cases[edge]).collect());
            Some(Exit::new(
                kind,
                &exit.args,
                possible.iter().map(|&edge| exit.edges[edge].clone()),
                exit.span,
            ))
        }
        (ExitKind::Branch(Condition::LessSigned), _) => {
            let unsigned = exit
                .args
                .iter()
                .all(|&arg| ranges.at(function, arg, block).is_non_negative());
            unsigned.then(|| Exit {
                kind: ExitKind::Branch(Condition::LessUnsigned),
                ..exit.clone()
            })
        }
        _ => None,
    }
}
