//! Makes a signed shift unsigned if nothing reads the bits that its sign would fill.

use cranelift_entity::SecondaryMap;

use crate::ir::{Binary, Function, Op, Program, Value};
use crate::opt::analysis::Ranges;

/// The ranges only tell what pays, so they may be out of date.
pub fn run(program: &mut Program, ranges: &Ranges) {
    for (id, function) in &mut program.functions {
        for (value, &read) in bits_read(function).iter() {
            let Op::ShiftRightSigned(by) = function.op(value) else {
                continue;
            };
            let (bits, moved) = (function.width(value).bits(), u32::from(by));
            // With its sign, a small number is shifted without its top byte.
            let (low, high) = ranges.of[id].defined(function, value).signed();
            let is_small = bits > 8 && high.max(!low) << moved < 1 << (bits - 9);
            if read + moved <= bits && !is_small {
                function.values[value].op = Op::ShiftRightUnsigned(by);
            }
        }
    }
}

/// How many of each value's low bits can affect the program.
fn bits_read(function: &Function) -> SecondaryMap<Value, u32> {
    let mut sources: SecondaryMap<Value, Vec<Value>> = SecondaryMap::new();
    let mut pending: Vec<(Value, u32)> = Vec::new();
    for block in function.blocks.values() {
        let opaque = (block.body.iter())
            .filter(|&&value| bits_needed(function, value, 0).is_none())
            .flat_map(|&value| &function.values[value].args);
        pending.extend(opaque.chain(&block.exit.args).map(|&arg| (arg, u32::MAX)));
        for edge in &block.exit.edges {
            for (&parameter, &arg) in function.blocks[edge.to].parameters.iter().zip(&edge.args) {
                sources[parameter].push(arg);
            }
        }
    }
    let mut read = SecondaryMap::new();
    while let Some((value, bits)) = pending.pop() {
        let bits = bits.min(function.width(value).bits());
        if bits > read[value] {
            read[value] = bits;
            pending.extend(sources[value].iter().map(|&source| (source, bits)));
            if let Some(needed) = bits_needed(function, value, bits) {
                pending.extend(function.values[value].args.iter().map(|&arg| (arg, needed)));
            }
        }
    }
    read
}

/// The low bits of its arguments that decide so many of a result's, unless it always needs them all.
fn bits_needed(function: &Function, value: Value, bits: u32) -> Option<u32> {
    Some(match function.op(value) {
        Op::Binary(Binary::And) => {
            let mask = function.as_constant(function.arg(value, 1));
            bits.min(u32::BITS - mask.map_or(0, u32::leading_zeros))
        }
        Op::Binary(Binary::Add | Binary::Sub | Binary::Mul | Binary::Or | Binary::Xor) => bits,
        Op::ZeroExtend | Op::SignExtend | Op::Truncate => bits,
        Op::ShiftLeft(by) => bits.saturating_sub(by.into()),
        Op::ShiftRightUnsigned(by) | Op::ShiftRightSigned(by) => bits + u32::from(by),
        _ => return None,
    })
}
