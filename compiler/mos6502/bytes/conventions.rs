//! Spells out how runtime routines are called: what goes through memory becomes writes and reads.

use cranelift_entity::PrimaryMap;
use smallvec::SmallVec;

use super::schedule::runtime_places;
use crate::abi::Place;
use crate::ir::{Address, ByteOp, Name, Op, Program, Symbol, Value, Width};
use crate::mos6502::select::instruction::Register;

pub fn register_of(place: Place) -> Option<Register> {
    match place {
        Place::A => Some(Register::A),
        Place::X => Some(Register::X),
        Place::Y => Some(Register::Y),
        Place::Memory(_) => None,
    }
}

/// Afterwards a call's arguments and results are those in registers.
pub fn run(program: &mut Program) {
    let owner = Some(runtime_places());
    for function in program.functions.values_mut() {
        let zero = function.constant(Width::Byte, 0);
        for block in function.blocks.keys() {
            let mut outputs = Vec::new();
            let mut reads: Vec<Value> = Vec::new();
            for value in std::mem::take(&mut function.blocks[block].body) {
                let instruction = function.values[value].clone();
                if let Op::Byte(ByteOp::Result(position)) = instruction.op {
                    if let Place::Memory(text) = outputs[usize::from(position)] {
                        function.values[value].op = Op::Read {
                            address: address_of(&mut program.names, text),
                            owner,
                        };
                        function.values[value].args[0] = zero;
                        reads.push(value);
                    } else {
                        function.blocks[block].body.push(value);
                    }
                    continue;
                }
                function.blocks[block].body.append(&mut reads);
                if let Op::Runtime { routine, .. } = instruction.op {
                    let signature = routine.signature();
                    let mut in_registers = SmallVec::new();
                    for (&place, &arg) in signature.inputs.iter().flatten().zip(&instruction.args) {
                        if let Place::Memory(text) = place {
                            let write = Op::Write {
                                address: address_of(&mut program.names, text),
                                owner,
                            };
                            function.append(
                                block,
                                write,
                                &[zero, arg],
                                Width::Byte,
                                instruction.span,
                            );
                        } else {
                            in_registers.push(arg);
                        }
                    }
                    function.values[value].args = in_registers;
                    outputs = signature.outputs.concat();
                }
                function.blocks[block].body.push(value);
            }
            function.blocks[block].body.append(&mut reads);
        }
    }
}

/// Reads `name` or `name+offset`.
fn address_of(names: &mut PrimaryMap<Name, String>, text: &str) -> Address {
    let (name, offset) = text.split_once('+').unwrap_or((text, "0"));
    let known = names
        .iter()
        .find(|(_, known)| *known == name)
        .map(|(name, _)| name);
    Address::of(Symbol::Name(
        known.unwrap_or_else(|| names.push(name.to_owned())),
    ))
    .plus(offset.parse().unwrap_or(0))
}
