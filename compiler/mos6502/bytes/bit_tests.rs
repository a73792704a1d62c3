//! Branches on the bit that a shift has just moved into the carry, in place of testing it again.

use crate::ir::{Binary, Block, ByteOp, Condition, ExitKind, Function, Op, Value, Width};

pub fn run(function: &mut Function) {
    for block in function.blocks.keys() {
        let Some((byte, shift, set_is_first)) = tested_bit(function, block) else {
            continue;
        };
        let body = &function.blocks[block].body;
        let keeps_carry = |op: Op| {
            matches!(
                op,
                Op::Binary(_) | Op::Get(_) | Op::Set(_) | Op::Read { .. } | Op::Write { .. }
            )
        };
        let last = body
            .iter()
            .copied()
            .rfind(|&value| !keeps_carry(function.op(value)));
        if let Some(last) =
            last.filter(|&last| function.op(last) == shift && function.arg(last, 0) == byte)
        {
            let carry = function.append(
                block,
                Op::Byte(ByteOp::CarryOut),
                &[last],
                Width::Byte,
                function.values[last].span,
            );
            let exit = &mut function.blocks[block].exit;
            (exit.kind, exit.args) = (ExitKind::BranchCarry, [carry][..].into());
            if !set_is_first {
                exit.edges.swap(0, 1);
            }
        } else if shift == Op::Byte(ByteOp::RotateLeft) && !set_is_first {
            let exit = &mut function.blocks[block].exit;
            (exit.kind, exit.args[0]) = (ExitKind::Branch(Condition::LessSigned), byte);
            exit.edges.swap(0, 1);
        }
    }
}

/// The byte whose first or last bit the block branches on, the shift that would move that bit out,
/// and whether the first edge is for a set bit.
fn tested_bit(function: &Function, block: Block) -> Option<(Value, Op, bool)> {
    let exit = &function.blocks[block].exit;
    let &[tested, zero] = exit.args.as_slice() else {
        return None;
    };
    match (&exit.kind, function.as_constant(zero)?, function.op(tested)) {
        (ExitKind::Branch(Condition::LessSigned), 0, _) => {
            Some((tested, Op::Byte(ByteOp::RotateLeft), true))
        }
        (ExitKind::Branch(Condition::Equal), 0, Op::Binary(Binary::And)) => {
            match function.as_constant(function.arg(tested, 1))? {
                0x80 => Some((function.arg(tested, 0), Op::Byte(ByteOp::RotateLeft), false)),
                0x01 => Some((
                    function.arg(tested, 0),
                    Op::Byte(ByteOp::RotateRight),
                    false,
                )),
                _ => None,
            }
        }
        _ => None,
    }
}
