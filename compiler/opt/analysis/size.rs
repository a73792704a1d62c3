//! A rough count of the bytes that code will take, for the passes that copy it.

use crate::ir::{Binary, Block, ExitKind, Function, Op, Program};

pub fn program_size(program: &Program) -> usize {
    program.functions.values().map(function_size).sum()
}

pub fn function_size(function: &Function) -> usize {
    function
        .blocks
        .keys()
        .map(|block| block_size(function, block))
        .sum()
}

pub fn block_size(function: &Function, block: Block) -> usize {
    let data = &function.blocks[block];
    let body = data.body.iter().map(|&value| {
        let instruction = &function.values[value];
        let bytes = instruction.width.bytes();
        let arguments = || {
            instruction
                .args
                .iter()
                .map(|&arg| function.width(arg).bytes())
                .sum::<usize>()
        };
        match instruction.op {
            Op::Get(_) | Op::ZeroExtend | Op::Truncate | Op::Within { .. } => 0,
            Op::Set(_) => 2 * bytes,
            Op::Call(_) => 3,
            Op::Runtime { .. }
            | Op::Binary(
                Binary::Mul | Binary::DivSigned | Binary::DivUnsigned | Binary::RemUnsigned,
            ) => 3 + 3 * arguments(),
            _ => 2 + 3 * bytes,
        }
    });
    let exit = match &data.exit.kind {
        ExitKind::Branch(_) => 2 + 3 * function.width(data.exit.args[0]).bytes(),
        ExitKind::Switch(cases) => 4 + 4 * cases.len(),
        ExitKind::TailCall(_) => 3,
        _ => 0,
    };
    body.sum::<usize>() + exit
}
