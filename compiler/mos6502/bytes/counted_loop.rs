//! Recognises a loop that counts a byte by one, from a constant up to another.

use crate::ir::{Block, ByteOp, Cfg, ExitKind, Function, Op, Value};

pub struct CountedLoop {
    pub header: Block,
    /// The block that ends with the test, whose second edge goes back.
    pub latch: Block,
    /// The one edge that leads in.
    pub entry: (Block, usize),
    /// Of the counter among the header's parameters.
    pub position: usize,
    /// The counter plus one.
    pub next: Value,
    pub start: u32,
    /// One more than the counter's last value.
    pub end: u32,
}

impl CountedLoop {
    pub fn find(function: &Function, cfg: &Cfg, index: usize) -> Option<Self> {
        let header = cfg.loops[index].header;
        let (entry, latch) = match cfg.predecessors[header][..] {
            [entry, (latch, 1)] if !cfg.in_loop(entry.0, index) => (entry, latch),
            [(latch, 1), entry] if !cfg.in_loop(entry.0, index) => (entry, latch),
            _ => return None,
        };
        let exit = &function.blocks[latch].exit;
        if exit.kind != ExitKind::BranchCarry || cfg.in_loop(exit.edges[0].to, index) {
            return None;
        }
        let with_constant = |value: Value, carry: u32| {
            let &[left, right, carried] = &function.values[value].args[..] else {
                return None;
            };
            let right = function.as_constant(right)?;
            (function.as_constant(carried)? == carry).then(|| (function.op(value), left, right))
        };
        let test = *function.values[exit.args[0]].args.first()?;
        let (Op::Byte(ByteOp::SubWithCarry { .. }), next, end) = with_constant(test, 1)? else {
            return None;
        };
        let (Op::Byte(ByteOp::AddWithCarry { .. }), counter, 1) = with_constant(next, 0)? else {
            return None;
        };
        let position = (function.blocks[header].parameters.iter()).position(|&it| it == counter)?;
        let start =
            function.as_constant(function.blocks[entry.0].exit.edges[entry.1].args[position])?;
        (exit.edges[1].args[position] == next && start < end).then_some(Self {
            header,
            latch,
            entry,
            position,
            next,
            start,
            end,
        })
    }
}
