//! Turns records, and arrays that only constants index, into separate variables.

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

use crate::ir::{Datum, Function, Object, Op, Program, Value, Variable, VariableData, Width};

/// The first byte and the width of a part of an object.
type Part = (u32, Width);

/// The back end takes time for each pair of variables that are live together.
const MOST_PARTS: usize = 500;

pub fn run(program: &mut Program) {
    let mut parts: SecondaryMap<Object, Option<Vec<Part>>> =
        SecondaryMap::with_default(Some(Vec::new()));
    for function in program.functions.values() {
        for &value in function.blocks.values().flat_map(|block| &block.body) {
            match part_of(program, function, value) {
                Some((object, Some(part))) => {
                    parts[object].iter_mut().for_each(|known| known.push(part))
                }
                Some((object, None)) => parts[object] = None,
                None => {}
            }
        }
    }
    let mut variables: FxHashMap<(Object, Part), Variable> = FxHashMap::default();
    for (object, data) in &program.objects {
        let Some(mut parts) = parts[object].take() else {
            continue;
        };
        parts.sort();
        parts.dedup();
        let overlap = parts
            .windows(2)
            .any(|pair| pair[0].0 + pair[0].1.bytes() as u32 > pair[1].0);
        if data.pinned || overlap || data.contents.iter().any(|&datum| datum != Datum::Byte(0)) {
            continue;
        }
        if variables.len() + parts.len() > MOST_PARTS {
            continue;
        }
        for part @ (offset, width) in parts {
            let name = format!("{}_{offset}", data.name);
            variables.insert(
                (object, part),
                program.variables.push(VariableData::new(name, width)),
            );
        }
    }
    if variables.is_empty() {
        return;
    }
    for id in program.functions.keys() {
        for value in program.functions[id].values.keys() {
            if let Some((object, Some(part))) = part_of(program, &program.functions[id], value)
                && let Some(&variable) = variables.get(&(object, part))
            {
                let instruction = &mut program.functions[id].values[value];
                instruction.args.remove(0);
                instruction.op = if instruction.args.is_empty() {
                    Op::Get(variable)
                } else {
                    Op::Set(variable)
                };
            }
        }
    }
}

/// The object that an instruction loads or stores, and the part of it if that is constant.
fn part_of(program: &Program, function: &Function, value: Value) -> Option<(Object, Option<Part>)> {
    let (Op::Load(access) | Op::Store(access)) = function.op(value) else {
        return None;
    };
    let stride = u32::from(program.objects[access.object].stride);
    let index = function.as_constant(function.arg(value, 0));
    let first = index.map(|index| index * stride + u32::from(access.field));
    let part = first.map(|first| (first, function.width(value)));
    Some((access.object, part))
}
