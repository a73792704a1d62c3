//! Steps pointers along with a word that counts up, in place of computing them on every pass.
//!
//! The high byte of such a pointer is the counter's high byte plus a constant, so it changes only
//! when the low byte wraps: `iny`, `bne`, `inc pointer+1`.

use cranelift_entity::SecondaryMap;

use crate::ir::{
    Block, ByteOp, Cfg, Condition, Datum, Edge, Exit, ExitKind, Function, Op, Value, Width,
};
use crate::opt::analysis::HOT;

const INCREMENT: Op = Op::Byte(ByteOp::AddWithCarry { fits: false });

struct Counter {
    header: Block,
    /// Where the high byte is among the header's parameters.
    position: usize,
    /// The sums that give the next low and high bytes.
    next: [Value; 2],
    /// The sums of the high byte and a constant.
    followers: Vec<Value>,
}

pub fn run(function: &mut Function) {
    let cfg = Cfg::new(function);
    let carries = function.used_carries();
    let counters: Vec<Counter> = (0..cfg.loops.len())
        .filter_map(|index| find_counter(function, &cfg, index, &carries))
        .collect();
    for counter in &counters {
        step_followers(function, counter);
    }
    function.resolve_aliases();
}

/// The first operand of a sum with this second operand.
fn sum_with(function: &Function, value: Value, addend: impl Fn(Op) -> bool) -> Option<Value> {
    let is_sum = matches!(function.op(value), Op::Byte(ByteOp::AddWithCarry { .. }))
        && addend(function.op(function.arg(value, 1)));
    is_sum.then(|| function.arg(value, 0))
}

fn find_counter(
    function: &Function,
    cfg: &Cfg,
    index: usize,
    carries: &SecondaryMap<Value, bool>,
) -> Option<Counter> {
    let header = cfg.loops[index].header;
    let [_, latches @ ..] = cfg.predecessors[header].as_slice() else {
        return None;
    };
    let passed_by = |&(latch, edge): &(Block, usize)| &function.blocks[latch].exit.edges[edge].args;
    let is_regular = |latch: &(Block, usize)| cfg.in_loop(latch.0, index);
    let starts_clear = |value: Value| function.as_constant(function.arg(value, 2)) == Some(0);
    let passed = function.blocks[header]
        .parameters
        .iter()
        .zip(passed_by(latches.first()?));
    passed
        .enumerate()
        .find_map(|(position, (&high, &next_high))| {
            sum_with(function, next_high, |op| op == Op::Constant(0))
                .filter(|&source| source == high && !carries[next_high])?;
            latches
                .iter()
                .all(|latch| is_regular(latch) && passed_by(latch)[position] == next_high)
                .then_some(())?;
            let carry = Some(function.arg(next_high, 2))
                .filter(|&carry| function.op(carry) == Op::Byte(ByteOp::CarryOut))?;
            let next_low = function.arg(carry, 0);
            sum_with(function, next_low, |op| op == Op::Constant(1))
                .filter(|_| starts_clear(next_low))?;
            let hot = cfg.loops[index]
                .blocks
                .iter()
                .map(|&block| &function.blocks[block])
                .filter(|block| block.frequency >= HOT);
            let follows = |&value: &Value| {
                sum_with(function, value, Op::is_constant) == Some(high)
                    && starts_clear(value)
                    && !carries[value]
            };
            let followers: Vec<Value> = hot
                .flat_map(|block| block.body.iter().copied())
                .filter(follows)
                .collect();
            (!followers.is_empty()).then_some(Counter {
                header,
                position,
                next: [next_low, next_high],
                followers,
            })
        })
}

fn step_followers(function: &mut Function, counter: &Counter) {
    let (header, [next_low, next_high]) = (counter.header, counter.next);
    let cfg = Cfg::new(function);
    let (entry, latches) = (cfg.predecessors[header][0], &cfg.predecessors[header][1..]);
    let block = function.definitions()[next_high];
    let (span, frequency) = (
        function.values[next_high].span,
        function.blocks[block].frequency,
    );
    let [zero, one] = [0, 1].map(|byte| function.constant(Width::Byte, byte));
    let preheader = function.split_edge(entry.0, entry.1);
    function.blocks[preheader].frequency = function.blocks[entry.0].frequency;
    let start = function.blocks[preheader].exit.edges[0].args[counter.position];

    // The block is cut at the increment: `wrapped` runs once a page, and `rest` goes on either way.
    let (wrapped, rest) = (function.new_block(), function.new_block());
    let cut = function.blocks[block]
        .body
        .iter()
        .position(|&value| value == next_high)
        .unwrap_or(0);
    let carry = function.arg(next_high, 2);
    function.blocks[rest].body = function.blocks[block].body.split_off(cut);
    function.blocks[block].body.retain(|&value| value != carry);
    function.blocks[rest].exit = std::mem::take(&mut function.blocks[block].exit);
    (
        function.blocks[wrapped].frequency,
        function.blocks[rest].frequency,
    ) = (frequency / 256.0, frequency);

    let mut stepped = vec![function.blocks[header].parameters[counter.position]];
    let after = function.new_parameter(rest, Width::Byte);
    function.alias(next_high, after);
    for &follower in &counter.followers {
        let offset = function.arg(follower, 1);
        let first = match (function.as_constant(start), function.op(offset)) {
            (Some(start), Op::Constant(offset)) => function.constant(Width::Byte, start + offset),
            (Some(start), Op::AddressByte(Datum::High(address))) => {
                function.datum(Datum::High(address.plus(256 * start as i32)))
            }
            _ => function.append(
                preheader,
                INCREMENT,
                &[start, offset, zero],
                Width::Byte,
                span,
            ),
        };
        let (current, after) = (
            function.new_parameter(header, Width::Byte),
            function.new_parameter(rest, Width::Byte),
        );
        function.blocks[preheader].exit.edges[0].args.push(first);
        for &(latch, edge) in latches {
            function.blocks[if latch == block { rest } else { latch }]
                .exit
                .edges[edge]
                .args
                .push(after);
        }
        function.alias(follower, current);
        stepped.push(current);
    }
    let args = stepped
        .iter()
        .map(|&byte| function.append(wrapped, INCREMENT, &[byte, one, zero], Width::Byte, span))
        .collect();
    function.blocks[wrapped].exit = Exit::jump(Edge { to: rest, args }, span);
    let edges = [
        Edge::to(wrapped),
        Edge {
            to: rest,
            args: stepped,
        },
    ];
    function.blocks[block].exit = Exit::new(
        ExitKind::Branch(Condition::Equal),
        &[next_low, zero],
        edges,
        span,
    );
}
