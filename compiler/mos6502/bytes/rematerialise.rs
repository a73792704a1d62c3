//! Reads an array element again where a rarer branch needs it.
//!
//! An element that is used once can be the operand of the instruction that uses it. One that is
//! also kept for later must be loaded and stored first, which costs more than reading it twice.

use cranelift_entity::SecondaryMap;

use crate::ir::{Block, ByteOp, Cfg, Function, Op, Value};

/// The most blocks that may lie between the two reads.
const FURTHEST: usize = 8;

pub fn run(function: &mut Function) {
    let cfg = Cfg::new(function);
    let (homes, uses) = (function.definitions(), function.use_counts());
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
                || users[read].len() != uses[read] as usize
            {
                continue;
            }
            let (near, far): (Vec<Value>, Vec<Value>) =
                users[read].iter().partition(|&&user| homes[user] == block);
            // A comparison leaves the element in its register, but a sum overwrites it.
            let is_consumed = matches!(near[..], [only] if users[only].iter().any(|&next| function.op(next) != Op::Byte(ByteOp::CarryOut)));
            let index = function.arg(read, 0);
            let is_counter = cfg.loop_of[block].is_some_and(|inner| {
                function.blocks[cfg.loops[inner].header]
                    .parameters
                    .contains(&index)
            });
            let suits = |&user: &Value| {
                let place = homes[user];
                function.blocks[place].frequency < function.blocks[block].frequency
                    && cfg.loop_of[place] == cfg.loop_of[block]
                    && (is_counter
                        || function.op(index).is_constant()
                        || users[index].iter().any(|&other| homes[other] == place))
                    && is_unchanged(function, &cfg, (block, read), (place, user))
            };
            if is_consumed && far.len() <= 2 && far.iter().all(suits) {
                far.into_iter()
                    .for_each(|user| read_again(function, read, homes[user], user));
            }
        }
    }
}

/// Whether nothing on any path from the read to its user can write to the array.
fn is_unchanged(
    function: &Function,
    cfg: &Cfg,
    (first, read): (Block, Value),
    (last, user): (Block, Value),
) -> bool {
    let mut between: Vec<Block> = Vec::new();
    let mut pending = vec![last];
    while let Some(block) = pending.pop() {
        for &(from, _) in &cfg.predecessors[block] {
            if from != first && !between.contains(&from) {
                between.push(from);
                pending.push(from);
            }
        }
        if between.len() > FURTHEST {
            return false;
        }
    }
    let body = |block: Block| function.blocks[block].body.iter().copied();
    let mut passed = body(first)
        .skip_while(|&value| value != read)
        .chain(between.into_iter().flat_map(body))
        .chain(body(last).take_while(|&value| value != user));
    !passed.any(|value| {
        matches!(function.op(value), Op::Call(_))
            || function.op(value).object_written() == function.op(read).object_read()
    })
}

fn read_again(function: &mut Function, read: Value, block: Block, user: Value) {
    let again = function.values.push(function.values[read].clone());
    function.values[again].span = function.values[user].span;
    function.values[user]
        .args
        .iter_mut()
        .filter(|arg| **arg == read)
        .for_each(|arg| *arg = again);
    let body = &mut function.blocks[block].body;
    body.insert(
        body.iter().position(|&value| value == user).unwrap_or(0),
        again,
    );
}
