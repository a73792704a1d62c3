//! Branches on the carry that a shift or a sum has just left, in place of testing that bit again.

use cranelift_entity::SecondaryMap;

use crate::ir::{Binary, Block, ByteOp, Condition, ExitKind, Function, Op, Value, Width};

pub fn run(function: &mut Function) {
    let uses = function.use_counts();
    for block in function.blocks.keys() {
        let last = last_to_touch_carry(function, block);
        if let Some(last) = last
            && let Some(set_is_first) = tested_carry(function, block, last, &uses)
        {
            function.blocks[block].body.retain(|&value| value != last);
            branch_on(function, block, function.arg(last, 2), set_is_first);
            continue;
        }
        let Some((byte, shift, set_is_first)) = tested_bit(function, block) else {
            continue;
        };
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
            branch_on(function, block, carry, set_is_first);
        } else if shift == Op::Byte(ByteOp::RotateLeft) && !set_is_first {
            let exit = &mut function.blocks[block].exit;
            (exit.kind, exit.args[0]) = (ExitKind::Branch(Condition::LessSigned), byte);
            exit.edges.swap(0, 1);
        }
    }
}

fn last_to_touch_carry(function: &Function, block: Block) -> Option<Value> {
    let keeps_carry = |op: Op| {
        matches!(
            op,
            Op::Binary(_) | Op::Get(_) | Op::Set(_) | Op::Read { .. } | Op::Write { .. }
        )
    };
    let mut body = function.blocks[block].body.iter().copied();
    body.rfind(|&value| !keeps_carry(function.op(value)))
}

fn branch_on(function: &mut Function, block: Block, carry: Value, set_is_first: bool) {
    let exit = &mut function.blocks[block].exit;
    (exit.kind, exit.args) = (ExitKind::BranchCarry, [carry][..].into());
    if !set_is_first {
        exit.edges.swap(0, 1);
    }
}

/// If `sum` is made of a carry and constants, and serves only the branch: whether the first edge is for a set carry.
fn tested_carry(
    function: &Function,
    block: Block,
    sum: Value,
    uses: &SecondaryMap<Value, u32>,
) -> Option<bool> {
    let exit = &function.blocks[block].exit;
    let (&ExitKind::Branch(condition), &[tested, bound]) = (&exit.kind, &exit.args[..]) else {
        return None;
    };
    let constant = |index: usize| function.as_constant(function.arg(sum, index));
    let without_carry = match function.op(sum) {
        _ if tested != sum || uses[sum] != 1 => return None,
        Op::Byte(ByteOp::AddWithCarry { .. }) => constant(0)? + constant(1)?,
        Op::Byte(ByteOp::SubWithCarry { .. }) => constant(0)? + (constant(1)? ^ 255),
        _ => return None,
    };
    let bound = function
        .as_constant(bound)
        .filter(|_| constant(2).is_none())?;
    let [clear, set] =
        [0, 1].map(|carry| condition.holds(Width::Byte, (without_carry + carry) & 255, bound));
    (clear != set).then_some(set)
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
