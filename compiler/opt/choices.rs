//! Simplifies what is done with a value that branches have chosen: a truth value, SGN or ABS.

use super::analysis::Structure;
use crate::ir::{Binary, Block, Cfg, Condition, ExitKind, Function, Op, Value};

/// SGN has this many.
const MOST_CHOICES: usize = 3;

/// An edge into a block, and what it passes for one parameter.
type Choice = ((Block, usize), Value);

pub fn run(function: &mut Function) {
    let facts = Structure::of(function);
    for &block in &facts.cfg.order {
        // Adding on the edges moves them, so it is done once for a block, and last.
        let body = function.blocks[block].body.clone();
        for &value in &body {
            drop_magnitude(function, &facts, block, value);
        }
        (body.into_iter()).any(|value| add_on_edges(function, &facts, block, value).is_some());
    }
    function.resolve_aliases();
}

/// What may be passed for `value`, if it is a parameter of this block, which is not a loop's.
fn choices(function: &Function, cfg: &Cfg, block: Block, value: Value) -> Option<Vec<Choice>> {
    let edges = &cfg.predecessors[block];
    if function.op(value) != Op::Parameter || edges.len() > MOST_CHOICES {
        return None;
    }
    let position = (function.blocks[block].parameters.iter()).position(|&it| it == value)?;
    let choice = |&(from, edge): &(Block, usize)| {
        let passed = function.blocks[from].exit.edges[edge].args[position];
        (!cfg.retreats(from, block)).then_some(((from, edge), passed))
    };
    edges.iter().map(choice).collect()
}

/// The low bits of `x` are all clear just when those of `-x` are, so `x MOD 8 = 0` needs no sign.
fn drop_magnitude(
    function: &mut Function,
    facts: &Structure,
    block: Block,
    value: Value,
) -> Option<()> {
    if function.op(value) != Op::Binary(Binary::And) {
        return None;
    }
    let mask = function.as_constant(function.arg(value, 1))?;
    let exit = &function.blocks[block].exit;
    let is_only_tested = facts.uses[value] == 1
        && exit.kind == ExitKind::Branch(Condition::Equal)
        && exit.args[0] == value
        && function.as_constant(exit.args[1]) == Some(0);
    if !(mask == 1 || is_only_tested && mask & mask.wrapping_add(1) == 0) {
        return None;
    }
    let [(_, one), (_, other)] = choices(function, &facts.cfg, block, function.arg(value, 0))?[..]
    else {
        return None;
    };
    let negates = |&(negated, plain): &(Value, Value)| function.negates(negated, plain);
    function.values[value].args[0] = [(one, other), (other, one)].into_iter().find(negates)?.1;
    Some(())
}

/// `x + (a = b)` adds on the way where the comparison holds, and does nothing on the other.
fn add_on_edges(
    function: &mut Function,
    facts: &Structure,
    block: Block,
    sum: Value,
) -> Option<()> {
    let Op::Binary(op @ (Binary::Add | Binary::Sub)) = function.op(sum) else {
        return None;
    };
    let (width, span) = (function.width(sum), function.values[sum].span);
    let (base, steps) = [(0, 1), (1, 0)]
        .into_iter()
        .take(1 + usize::from(op.commutes()))
        .find_map(|(base, step)| {
            let steps = constant_choices(function, facts, block, function.arg(sum, step))?;
            Some((function.arg(sum, base), steps))
        })?;
    if facts.homes[base] == block || steps.iter().all(|step| step.1 != 0) {
        return None;
    }
    for ((mut from, mut edge), step) in steps {
        let mut passed = base;
        if step != 0 {
            (from, edge) = (function.split_edge(from, edge), 0);
            let step = function.constant(width, step);
            passed = function.append(from, Op::Binary(op), &[base, step], width, span);
        }
        function.blocks[from].exit.edges[edge].args.push(passed);
    }
    let result = function.new_parameter(block, width);
    function.alias(sum, result);
    Some(())
}

/// The constant that `value` is after each edge, if it has no other use than one.
fn constant_choices(
    function: &Function,
    facts: &Structure,
    block: Block,
    value: Value,
) -> Option<Vec<((Block, usize), u32)>> {
    if facts.uses[value] != 1 {
        return None;
    }
    if let op @ (Op::SignExtend | Op::ZeroExtend) = function.op(value) {
        let narrow = function.arg(value, 0);
        let widths = (function.width(narrow), function.width(value));
        let extend = |(edge, constant)| Some((edge, op.apply_unary(widths.0, widths.1, constant)?));
        let constants = constant_choices(function, facts, block, narrow)?;
        return constants.into_iter().map(extend).collect();
    }
    let constant = |(edge, passed): Choice| Some((edge, function.as_constant(passed)?));
    let choices = choices(function, &facts.cfg, block, value)?;
    choices.into_iter().map(constant).collect()
}
