//! Turns IR into 6502 instructions.
//!
//! `bytes::lower` lists the passes over the whole program, and `PASSES` those over each function.
//! `emit` comes apart from them, as it needs the zero page that the runtime leaves free.

mod bytes;
mod cells;
mod emit;
mod print;
mod select;

use std::collections::BTreeSet;

pub use bytes::{Facts, lower as lower_to_bytes};
use cells::allocate::{self, Allocator, Places};
use cells::passing::{self, Passing};
use cells::steps::Steps;
use cells::{coalesce, increments, leave_ssa, sequence_copies, spill, thread_jumps};
use cranelift_entity::{EntityRef, SecondaryMap};
pub use emit::{Landmarks, Reach, emit};
use emit::{block_order, common_tails};
use fixedbitset::FixedBitSet;
use select::instruction::{Addressing, Instruction, Operation, Register, RegisterSet};
use select::{peephole, redundant, repeats};

use crate::ir::{Address, Block, Datum, ExitKind, FunctionId, Program, Symbol};
use crate::opt::analysis::{Effects, Liveness};
use crate::opt::{Optimisation, PassManager};
use crate::source::Observer;
use crate::{abi, asm};

type Pass = (&'static str, fn(&mut Compiled, &mut Context));

#[rustfmt::skip]
const PASSES: &[Pass] = &[
    ("leave_ssa", |f, cx| f.steps = leave_ssa::run(cx, f.id)),
    ("coalesce", |f, cx| coalesce::run(&mut f.steps, &cx.effects.of[f.id].sets)),
    ("sequence_copies", |f, _| sequence_copies::run(&mut f.steps)),
    ("thread_jumps", |f, _| thread_jumps::run(&mut f.steps.graph, &f.steps.of)),
    ("increments", |f, _| increments::run(&mut f.steps)),
    ("spill", |f, cx| spill::run(&mut f.steps, f.id, cx.effects)),
    ("select", |f, cx| f.code = select::run(&mut f.steps, cx)),
    ("reuse_constants", |f, _| redundant::reuse_constants(&f.steps.graph, &mut f.code)),
    ("dead_spills", |f, _| redundant::remove_dead_spills(&f.steps, &mut f.code)),
    ("dead_loads", |f, _| redundant::remove_dead_loads(&f.steps.graph, &mut f.code)),
    ("allocate", |f, cx| f.places = cx.allocator.allocate(f.id, &f.steps, &f.code)),
    ("zero_stores", redundant::remove_zero_stores),
    ("repeats", |f, _| repeats::run(f)),
    ("thread_jumps", |f, _| thread_jumps::run(&mut f.steps.graph, &f.code)),
    ("peephole", |f, _| f.flags = peephole::run(&f.steps.graph, &mut f.code)),
    ("common_tails", |f, cx| common_tails::run(f, cx)),
    ("block_order", |f, _| f.order = block_order::run(&f.steps.graph)),
];

/// A program whose instructions are chosen, and whose slots await addresses.
pub struct Lowered {
    program: Program,
    goal: Optimisation,
    facts: Facts,
    /// The main function first.
    functions: Vec<Compiled>,
    allocator: Allocator,
}

/// One function, which the passes fill in from the top down.
#[derive(Default)]
struct Compiled {
    id: FunctionId,
    steps: Steps,
    code: select::Code,
    places: Places,
    /// What is known at the end of each block.
    flags: SecondaryMap<Block, peephole::Flags>,
    order: Vec<Block>,
}

/// What the passes know of the whole program. Callees are compiled before their callers.
struct Context<'a> {
    program: &'a Program,
    goal: Optimisation,
    effects: &'a Effects,
    liveness: &'a Liveness,
    passing: SecondaryMap<FunctionId, Passing>,
    /// Blocks below this frequency are not among the program's hottest.
    hottest_from: f32,
    /// The registers that each function changes.
    clobbers: SecondaryMap<FunctionId, RegisterSet>,
    allocator: Allocator,
}

impl Compiled {
    fn instructions(&self) -> impl Iterator<Item = &Instruction> {
        self.order.iter().flat_map(|&block| &self.code[block])
    }
}

/// Takes what `lower_to_bytes` has left.
pub fn compile_functions(passes: PassManager, facts: Facts) -> Lowered {
    let (program, effects) = (passes.program, &facts.effects);
    let reached = program.reachable_from(program.threads());
    let blocks = reached
        .ones()
        .flat_map(|id| program.functions[FunctionId::new(id)].blocks.values())
        .map(|block| (block.frequency, block.body.len()));
    let mut context = Context {
        program: &program,
        goal: passes.goal,
        effects,
        liveness: &facts.liveness,
        passing: passing::choose(&program, &facts, passes.goal),
        hottest_from: select::hottest_from(blocks, select::MOST_IN_PROGRAM),
        clobbers: SecondaryMap::with_default(RegisterSet::ALL),
        allocator: Allocator::new(&program),
    };
    let mut functions = Vec::new();
    for group in (effects.groups.iter()).filter(|group| reached.contains(group[0].index())) {
        for &id in group {
            functions.push(compile_function(id, &mut context, passes.observer));
        }
        context.allocator.finish_group(&program, effects, group);
    }
    functions.sort_by_key(|function| function.id);
    Lowered {
        allocator: context.allocator,
        goal: passes.goal,
        program,
        facts,
        functions,
    }
}

fn compile_function(id: FunctionId, context: &mut Context, observer: &mut Observer) -> Compiled {
    let mut function = Compiled {
        id,
        ..Compiled::default()
    };
    for (name, pass) in PASSES {
        pass(&mut function, context);
        observer.after(name, &print::Listing(context.program, &function));
    }
    let summary = &context.effects.of[id];
    if !summary.recursive && !summary.unwinds {
        context.clobbers[id] = registers_changed(&function, &context.clobbers);
    }
    function
}

fn registers_changed(
    function: &Compiled,
    clobbers: &SecondaryMap<FunctionId, RegisterSet>,
) -> RegisterSet {
    let by_exits =
        function.order.iter().map(
            |&block| match function.steps.graph.blocks[block].exit.kind {
                ExitKind::TailCall(callee) => clobbers[callee],
                ExitKind::Switch(_) => RegisterSet::NONE.with(Register::A),
                _ => RegisterSet::NONE,
            },
        );
    function
        .instructions()
        .map(Instruction::registers_written)
        .chain(by_exits)
        .fold(RegisterSet::NONE, RegisterSet::union)
}

fn address_in(datum: Datum) -> Option<Address> {
    match datum {
        Datum::Low(address) | Datum::High(address) => Some(address),
        Datum::Byte(_) => None,
    }
}

fn address_named(instruction: &Instruction) -> Option<Address> {
    match instruction.mode {
        Addressing::Absolute(address) | Addressing::Indexed(address, _) => Some(address),
        Addressing::Immediate(datum) => address_in(datum),
        _ => None,
    }
}

impl Lowered {
    /// The names of the runtime that the program refers to, those in inline assembly aside.
    pub fn runtime_symbols(&self) -> BTreeSet<abi::Symbol> {
        let in_code = self.functions.iter().flat_map(Compiled::instructions);
        let slots = self.allocator.slots.values();
        let in_pointers = slots.filter_map(|slot| match slot.shape {
            allocate::Shape::Pointer(low) => address_in(low?),
            _ => None,
        });
        let in_data = (self.program.objects.values()).flat_map(|object| &object.contents);
        let exported = (self.program.exports.iter()).map(|export| Address::of(export.1));
        (in_code.filter_map(address_named))
            .chain(in_pointers)
            .chain(in_data.copied().filter_map(address_in))
            .chain(exported)
            .filter_map(|address| self.runtime_symbol(address))
            .chain(self.facts.flags.iter().copied())
            .collect()
    }

    /// Those that some functions refer to, in inline assembly too.
    fn runtime_symbols_of(&self, functions: &FixedBitSet) -> BTreeSet<abi::Symbol> {
        let functions = (self.functions.iter()).filter(|it| functions.contains(it.id.index()));
        let mut symbols = BTreeSet::new();
        for instruction in functions.flat_map(Compiled::instructions) {
            symbols.extend(address_named(instruction).and_then(|it| self.runtime_symbol(it)));
            if let Operation::Assembly(id) = instruction.operation {
                let names = self.program.assembly[id]
                    .lines_run()
                    .flat_map(|it| asm::names(it));
                symbols.extend(names.filter_map(|(_, name)| abi::Symbol::named(name)));
            }
        }
        symbols
    }

    fn runtime_symbol(&self, address: Address) -> Option<abi::Symbol> {
        match address.symbol {
            Symbol::Name(name) => abi::Symbol::named(&self.program.names[name]),
            _ => None,
        }
    }

    /// The names that each handler refers to, and those of the code that it may interrupt.
    pub fn runtime_symbols_by_thread(&self) -> (Vec<BTreeSet<abi::Symbol>>, BTreeSet<abi::Symbol>) {
        let program = &self.program;
        let handlers = program.handlers().map(|id| program.reachable_from([id]));
        let handlers = handlers.map(|reached| self.runtime_symbols_of(&reached));
        (
            handlers.collect(),
            self.runtime_symbols_of(&program.interruptible()),
        )
    }

    /// The constant addresses that the program reads or writes.
    pub fn fixed_addresses(&self) -> BTreeSet<u16> {
        self.facts.fixed_addresses.clone()
    }
}
