//! Simplifies control flow: decided branches, empty blocks, straight chains, redundant parameters.

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

use crate::ir::{Block, Cfg, Edge, Exit, ExitKind, Function, Op, Value};

/// An edge is sent through at most this many empty blocks in one round, which also ends empty cycles.
const LONGEST_SKIP: usize = 16;
const MOST_ROUNDS: usize = 12;

pub fn run(function: &mut Function) {
    for _ in 0..MOST_ROUNDS {
        let mut changed = decide_exits(function);
        changed |= skip_empty_blocks(function);
        function.clear_unreachable();
        changed |= remove_uniform_parameters(function);
        changed |= merge_chains(function);
        function.resolve_aliases();
        if !changed {
            return;
        }
    }
}

/// The edge that an exit takes, if its arguments settle that.
fn settled_edge(
    function: &Function,
    exit: &Exit,
    substitute: impl Fn(Value) -> Value,
) -> Option<usize> {
    let constant = |index: usize| function.as_constant(substitute(exit.args[index]));
    match &exit.kind {
        _ if exit.edges.is_empty() => None,
        _ if exit.edges.iter().all(|edge| *edge == exit.edges[0]) => Some(0),
        ExitKind::Branch(condition) => {
            let (left, right) = if exit.args[0] == exit.args[1] {
                (0, 0)
            } else {
                (constant(0)?, constant(1)?)
            };
            Some(usize::from(!condition.holds(
                function.width(exit.args[0]),
                left,
                right,
            )))
        }
        ExitKind::BranchCarry => Some(usize::from(constant(0)? == 0)),
        ExitKind::Switch(cases) => {
            let key = constant(0)?;
            Some(
                cases
                    .iter()
                    .position(|&case| case == key)
                    .unwrap_or(cases.len()),
            )
        }
        _ => None,
    }
}

fn decide_exits(function: &mut Function) -> bool {
    let mut changed = false;
    for block in function.blocks.keys() {
        let exit = &function.blocks[block].exit;
        if exit.kind != ExitKind::Jump
            && let Some(edge) = settled_edge(function, exit, |value| value)
        {
            function.blocks[block].exit = Exit::jump(exit.edges[edge].clone(), exit.span);
            changed = true;
        }
    }
    changed
}

/// Sends edges past blocks that only choose where to go, when the edge's arguments settle the choice.
fn skip_empty_blocks(function: &mut Function) -> bool {
    let mut uses = function.use_counts();
    let mut changed = false;
    for from in function.blocks.keys() {
        for index in 0..function.blocks[from].exit.edges.len() {
            for _ in 0..LONGEST_SKIP {
                let edge = &function.blocks[from].exit.edges[index];
                let Some(onward) =
                    skip(function, edge, &uses).filter(|onward| onward.to != edge.to)
                else {
                    break;
                };
                onward.args.iter().for_each(|&arg| uses[arg] += 1);
                function.blocks[from].exit.edges[index] = onward;
                changed = true;
            }
        }
    }
    changed
}

fn skip(function: &Function, edge: &Edge, uses: &SecondaryMap<Value, u32>) -> Option<Edge> {
    let block = &function.blocks[edge.to];
    let used_here_only = |&parameter: &Value| {
        block.exit.uses().filter(|&used| used == parameter).count() == uses[parameter] as usize
    };
    onward_edge(function, edge).filter(|_| block.parameters.iter().all(used_here_only))
}

/// Where an edge leads in the end, if its block is empty and its arguments settle the exit.
pub(super) fn onward_edge(function: &Function, edge: &Edge) -> Option<Edge> {
    let block = &function.blocks[edge.to];
    if !block.body.is_empty() {
        return None;
    }
    let substitute = |value: Value| {
        let position = block
            .parameters
            .iter()
            .position(|&parameter| parameter == value);
        position.map_or(value, |position| edge.args[position])
    };
    let onward = &block.exit.edges[settled_edge(function, &block.exit, substitute)?];
    Some(Edge {
        to: onward.to,
        args: onward.args.iter().map(|&arg| substitute(arg)).collect(),
    })
}

/// Replaces a parameter that always gets one value by that value, and one that always gets the same
/// as an earlier parameter by that parameter.
fn remove_uniform_parameters(function: &mut Function) -> bool {
    let cfg = Cfg::new(function);
    let mut changed = false;
    for &block in &cfg.order {
        let mut seen: FxHashMap<Vec<Option<Value>>, Value> = FxHashMap::default();
        for position in 0..function.blocks[block].parameters.len() {
            let parameter = function.blocks[block].parameters[position];
            let passed = |&(from, edge): &(Block, usize)| {
                function.resolve(function.blocks[from].exit.edges[edge].args[position])
            };
            let sources: Vec<Option<Value>> = cfg.predecessors[block]
                .iter()
                .map(passed)
                .map(|arg| (arg != parameter).then_some(arg))
                .collect();
            let mut others = sources.iter().flatten().copied();
            let uniform = others
                .next()
                .filter(|&first| others.all(|other| other == first));
            let replacement = uniform.unwrap_or_else(|| *seen.entry(sources).or_insert(parameter));
            if replacement != parameter {
                function.alias(parameter, replacement);
                changed = true;
            }
        }
    }
    if changed {
        let gone: Vec<bool> = function
            .values
            .values()
            .map(|value| value.op == Op::Alias)
            .collect();
        function.retain_parameters(|parameter| !gone[parameter.as_u32() as usize]);
    }
    changed
}

fn merge_chains(function: &mut Function) -> bool {
    let mut entries: SecondaryMap<Block, usize> = SecondaryMap::new();
    for edge in function.blocks.values().flat_map(|block| &block.exit.edges) {
        entries[edge.to] += 1;
    }
    let mut changed = false;
    for block in function.reachable(function.start, |_| false) {
        while function.blocks[block].exit.kind == ExitKind::Jump {
            let edge = function.blocks[block].exit.edges[0].clone();
            if entries[edge.to] != 1 || edge.to == block {
                break;
            }
            let next = std::mem::take(&mut function.blocks[edge.to]);
            for (parameter, arg) in next.parameters.into_iter().zip(edge.args) {
                function.alias(parameter, arg);
            }
            function.blocks[block].body.extend(next.body);
            function.blocks[block].exit = next.exit;
            changed = true;
        }
    }
    changed
}
