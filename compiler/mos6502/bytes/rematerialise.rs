//! Reads an array element again where a rarer branch needs it.
//!
//! An element that is used once can be the operand of the instruction that uses it. One that is
//! also kept for later must be loaded and stored first, which costs more than reading it twice.

use cranelift_entity::SecondaryMap;

use crate::ir::{Block, ByteOp, Cfg, Function, Op, Value};

/// The most blocks that may lie between the two reads.
const FURTHEST: usize = 24;

pub fn run(function: &mut Function) {
    give_inner_loops_entries(function);
    let cfg = Cfg::new(function);
    let homes = function.definitions();
    let mut exits: SecondaryMap<Value, Vec<Point>> = SecondaryMap::new();
    for (block, data) in &function.blocks {
        (data.exit.uses()).for_each(|arg| exits[arg].push((block, None)));
    }
    let mut users: SecondaryMap<Value, Vec<Value>> = SecondaryMap::new();
    for &value in function.blocks.values().flat_map(|block| &block.body) {
        function.values[value]
            .args
            .iter()
            .for_each(|&arg| users[arg].push(value));
    }
    for &block in &cfg.order {
        for read in function.blocks[block].body.clone() {
            if !matches!(function.op(read), Op::Read { owner: Some(_), .. })
                || exits[read].iter().any(|exit| exit.0 == block)
            {
                continue;
            }
            let (near, far): (Vec<Value>, Vec<Value>) =
                users[read].iter().partition(|&&user| homes[user] == block);
            // A comparison leaves the element in its register, but a sum overwrites it.
            let is_consumed = matches!(near[..], [only] if !exits[only].is_empty() || users[only].iter().any(|&next| function.op(next) != Op::Byte(ByteOp::CarryOut)));
            // A pointer stays in zero page anyway.
            let points = |&user: &Value| {
                matches!(
                    function.op(user),
                    Op::ReadIndirect { .. } | Op::WriteIndirect { .. }
                ) && function.values[user].args[..2].contains(&read)
            };
            if !is_consumed && !near.is_empty() || users[read].iter().any(points) {
                continue;
            }
            let index = function.arg(read, 0);
            let is_counter = cfg.loop_of[block].is_some_and(|inner| {
                function.blocks[cfg.loops[inner].header]
                    .parameters
                    .contains(&index)
            });
            let suits = |&(place, user): &Point| {
                function.blocks[place].frequency < function.blocks[block].frequency
                    && cfg.loop_of[place] == cfg.loop_of[block]
                    && (is_counter
                        || function.op(index).is_constant()
                        || (users[index].iter()).any(|&other| {
                            other != read
                                && (homes[other] == place
                                    || near.is_empty() && homes[other] == block)
                        }))
                    && is_unchanged(function, &cfg, (block, read), (place, user))
            };
            let mut own: Vec<Point> = far.iter().map(|&user| (homes[user], Some(user))).collect();
            own.extend(&exits[read]);
            own.dedup();
            if own.len() <= 2 && own.iter().all(suits) {
                (own.into_iter()).for_each(|point| read_again(function, read, point, &[point]));
            } else if let Some(point) = above_all(function, &cfg, block, &own).filter(suits) {
                read_again(function, read, point, &own);
            }
        }
    }
}

/// A block, and the instruction in it that needs the element. Without one, its exit does.
type Point = (Block, Option<Value>);

/// An element that only an inner loop needs is read on the way into it.
fn give_inner_loops_entries(function: &mut Function) {
    let cfg = Cfg::new(function);
    for index in (0..cfg.loops.len()).filter(|&index| cfg.loops[index].parent.is_some()) {
        if let [(from, edge)] = Vec::from_iter(cfg.loop_entries(index))[..]
            && function.blocks[from].exit.edges.len() > 1
        {
            let entry = function.split_edge(from, edge);
            function.blocks[entry].frequency = function.blocks[from].frequency / 2.0;
        }
    }
}

/// The last place that comes before all of these, and is in no loop that `first` is not in.
fn above_all(function: &Function, cfg: &Cfg, first: Block, points: &[Point]) -> Option<Point> {
    let blocks = points.iter().map(|point| point.0);
    let mut block = blocks.reduce(|left, right| cfg.common_dominator(left, right))?;
    while cfg.loop_of[block] != cfg.loop_of[first] {
        block = cfg.dominator(block);
    }
    let mut body = function.blocks[block].body.iter().copied();
    Some((
        block,
        body.find(|&value| points.contains(&(block, Some(value)))),
    ))
}

/// Whether nothing on any path from the read to its user can write to the array.
fn is_unchanged(
    function: &Function,
    cfg: &Cfg,
    (first, read): (Block, Value),
    (last, user): Point,
) -> bool {
    let before_last = cfg.predecessors[last].iter().map(|entry| entry.0).collect();
    let Some(between) = cfg.blocks_back_to(first, before_last, FURTHEST) else {
        return false;
    };
    let body = |block: Block| function.blocks[block].body.iter().copied();
    let mut passed = body(first)
        .skip_while(|&value| value != read)
        .chain(between.into_iter().flat_map(body))
        .chain(body(last).take_while(|&value| Some(value) != user));
    !passed.any(|value| {
        matches!(function.op(value), Op::Call(_))
            || function.op(value).object_written() == function.op(read).object_read()
    })
}

fn read_again(function: &mut Function, read: Value, (block, before): Point, users: &[Point]) {
    let again = function.values.push(function.values[read].clone());
    function.values[again].span = match users[0] {
        (_, Some(user)) => function.values[user].span,
        (place, None) => function.blocks[place].exit.span,
    };
    let rename = |arg: &mut Value| *arg = if *arg == read { again } else { *arg };
    for &(place, user) in users {
        match user {
            Some(user) => function.values[user].args.iter_mut().for_each(rename),
            None => function.blocks[place].exit.uses_mut().for_each(rename),
        }
    }
    let body = &mut function.blocks[block].body;
    let position = body.iter().position(|&value| Some(value) == before);
    body.insert(position.unwrap_or(0), again);
}
