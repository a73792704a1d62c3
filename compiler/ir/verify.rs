//! Checks that a program is well formed: definitions dominate uses, widths agree, and all is of its level.

use cranelift_entity::SecondaryMap;

use super::{Block, ByteOp, Cfg, ExitKind, Function, Level, Op, Program, Value, Width};

pub fn verify(program: &Program) -> Result<(), String> {
    for function in program.functions.values() {
        verify_function(program, function)
            .map_err(|fault| format!("in {}: {fault}", function.name))?;
    }
    Ok(())
}

fn verify_function(program: &Program, function: &Function) -> Result<(), String> {
    let cfg = Cfg::new(function);
    if !cfg.predecessors[function.start].is_empty() {
        return Err("an edge leads to the first block".to_owned());
    }
    let mut defined: SecondaryMap<Value, Option<Block>> = SecondaryMap::new();
    for &block in &cfg.order {
        let data = &function.blocks[block];
        let check_use = |defined: &SecondaryMap<Value, Option<Block>>, value: Value| {
            let available = function.op(value).is_constant()
                || defined[value].is_some_and(|home| cfg.dominates(home, block));
            available.then_some(()).ok_or_else(|| {
                format!("{block} uses {value}, whose definition does not dominate it")
            })
        };
        for &value in data.parameters.iter().chain(&data.body) {
            function.values[value]
                .args
                .iter()
                .try_for_each(|&arg| check_use(&defined, arg))?;
            if defined[value].replace(block).is_some() {
                return Err(format!("{value} is defined twice"));
            }
            let (op, level) = (function.op(value), program.level);
            if !op.belongs_to(level)
                || level == Level::Bytes && function.width(value) != Width::Byte
            {
                return Err(format!("{value}, {op:?}, is not of the level {level:?}"));
            }
            if !widths_agree(program, function, value) {
                return Err(format!("the widths of {value}, {op:?}, do not agree"));
            }
        }
        data.exit
            .uses()
            .try_for_each(|arg| check_use(&defined, arg))?;
        if !exit_is_sound(function, block, program.level) {
            return Err(format!(
                "the exit of {block} has the wrong arguments or edges"
            ));
        }
    }
    Ok(())
}

fn widths(function: &Function, values: &[Value]) -> impl Iterator<Item = Width> {
    values.iter().map(|&value| function.width(value))
}

fn widths_agree(program: &Program, function: &Function, value: Value) -> bool {
    let instruction = &function.values[value];
    let width = instruction.width;
    let are = |expected: &[Width]| widths(function, &instruction.args).eq(expected.iter().copied());
    let fits = |variable| program.variables[variable].width == width;
    let inside = |access: super::Access| {
        usize::from(access.field) + width.bytes()
            <= usize::from(program.objects[access.object].stride)
    };
    match instruction.op {
        Op::Alias | Op::Constant(_) | Op::Address(_) | Op::AddressByte(_) => false,
        Op::Binary(_) => are(&[width, width]),
        Op::ShiftLeft(by) | Op::ShiftRightSigned(by) | Op::ShiftRightUnsigned(by) => {
            are(&[width]) && u32::from(by) < width.bits()
        }
        Op::ZeroExtend | Op::SignExtend => function.width(instruction.args[0]) < width,
        Op::Truncate => function.width(instruction.args[0]) > width,
        Op::Get(variable) => fits(variable),
        Op::Set(variable) => fits(variable) && are(&[width]),
        Op::Load(access) => inside(access) && are(&[Width::Word]),
        Op::Store(access) => inside(access) && are(&[Width::Word, width]),
        Op::Peek => are(&[Width::Word]),
        Op::Poke => are(&[Width::Word, Width::Byte]),
        Op::Byte(ByteOp::AddWithCarry { .. } | ByteOp::SubWithCarry { .. }) => {
            are(&[Width::Byte; 3])
        }
        Op::Byte(ByteOp::RotateLeft | ByteOp::RotateRight) | Op::Write { .. } => {
            are(&[Width::Byte; 2])
        }
        Op::Read { .. } => are(&[Width::Byte]),
        _ => true,
    }
}

fn exit_is_sound(function: &Function, block: Block, level: Level) -> bool {
    let exit = &function.blocks[block].exit;
    let shape = match &exit.kind {
        ExitKind::Jump => (0, 1),
        ExitKind::Branch(_) => (2, 2),
        ExitKind::BranchCarry | ExitKind::BranchSignedLess if level != Level::Bytes => {
            return false;
        }
        ExitKind::BranchCarry | ExitKind::BranchSignedLess => (1, 2),
        ExitKind::Switch(cases) => (1, cases.len() + 1),
        ExitKind::Return | ExitKind::TailCall(_) | ExitKind::Halt => (0, 0),
    };
    shape == (exit.args.len(), exit.edges.len())
        && widths(function, &exit.args).all(|width| width == function.width(exit.args[0]))
        && exit.edges.iter().all(|edge| {
            widths(function, &edge.args).eq(widths(function, &function.blocks[edge.to].parameters))
        })
}
