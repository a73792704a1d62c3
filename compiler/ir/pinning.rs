//! Finds the storage that code we cannot follow may touch, and keeps it in memory.

use std::cmp::Reverse;

use cranelift_entity::{EntityRef, SecondaryMap};
use fixedbitset::FixedBitSet;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Access, Datum, Entry, Function, FunctionId, Object, Op, Program, Symbol, Variable, Width,
};

/// Analysis takes time for each live variable at each statement, so further ones become objects.
const MOST_TRACKED: usize = 1000;

/// Which threads of control use a variable or an object.
#[derive(Clone, Copy, Default, PartialEq)]
struct Users {
    first: Option<FunctionId>,
    several: bool,
    written: bool,
}

impl Users {
    fn note(&mut self, thread: FunctionId, writes: bool) {
        self.several |= *self.first.get_or_insert(thread) != thread;
        self.written |= writes;
    }

    fn shared(self) -> bool {
        self.several && self.written
    }
}

pub fn pin_shared_storage(program: &mut Program, homes: &mut FxHashMap<Variable, Object>) {
    let mut variables: SecondaryMap<Variable, Users> = SecondaryMap::new();
    let mut objects: SecondaryMap<Object, Users> = SecondaryMap::new();
    for (id, threads) in program.threads_of_functions().iter() {
        for &thread in threads {
            for instruction in program.functions[id].instructions() {
                match instruction.op {
                    Op::Get(variable) => variables[variable].note(thread, false),
                    Op::Set(variable) => variables[variable].note(thread, true),
                    Op::Load(access) => objects[access.object].note(thread, false),
                    Op::Store(access) => objects[access.object].note(thread, true),
                    _ => {}
                }
            }
        }
    }
    let surplus = surplus_variables(program);
    let mut pinned: Vec<Object> = homes.values().copied().collect();
    for (variable, data) in &program.variables {
        let is_shared = variables[variable].shared();
        if is_shared || surplus.contains(&variable) {
            let home = (homes.entry(variable)).or_insert_with(|| program.objects.push(data.home()));
            pinned.extend(is_shared.then_some(*home));
        }
    }
    pinned.extend(
        program
            .objects
            .keys()
            .filter(|&object| objects[object].shared()),
    );
    pinned.extend(addresses_taken(program).filter_map(|symbol| match symbol {
        Symbol::Object(object) => Some(object),
        _ => None,
    }));
    for object in pinned {
        program.objects[object].pinned = true;
    }
    for function in program.functions.values_mut() {
        move_to_memory(function, homes);
    }
}

/// The least read of the variables that live from block to block, if there are very many.
fn surplus_variables(program: &Program) -> FxHashSet<Variable> {
    let mut reads: FxHashMap<Variable, usize> = FxHashMap::default();
    for function in program.functions.values() {
        for block in function.blocks.values() {
            let mut set_here = FxHashSet::default();
            for &value in &block.body {
                match function.op(value) {
                    Op::Set(variable) => _ = set_here.insert(variable),
                    Op::Get(variable) if !set_here.contains(&variable) => {
                        *reads.entry(variable).or_default() += 1
                    }
                    _ => {}
                }
            }
        }
    }
    let mut ranked: Vec<(Variable, usize)> = reads.into_iter().collect();
    ranked.sort_unstable_by_key(|&(variable, reads)| (Reverse(reads), variable));
    ranked
        .into_iter()
        .skip(MOST_TRACKED)
        .map(|entry| entry.0)
        .collect()
}

fn addresses_taken(program: &Program) -> impl Iterator<Item = Symbol> {
    let values = program
        .functions
        .values()
        .flat_map(|function| function.values.values());
    let in_code = values.filter_map(|value| match value.op {
        Op::Address(address) => Some(address.symbol),
        _ => None,
    });
    let data = program.objects.values().flat_map(|object| &object.contents);
    let in_data = data.filter_map(|datum| match datum {
        Datum::Low(address) | Datum::High(address) => Some(address.symbol),
        Datum::Byte(_) => None,
    });
    in_code
        .chain(in_data)
        .chain(program.exports.iter().map(|export| export.1))
}

fn move_to_memory(function: &mut Function, homes: &FxHashMap<Variable, Object>) {
    let zero = function.constant(Width::Word, 0);
    for instruction in function.values.values_mut() {
        let (op, variable): (fn(Access) -> Op, Variable) = match instruction.op {
            Op::Get(variable) => (Op::Load, variable),
            Op::Set(variable) => (Op::Store, variable),
            _ => continue,
        };
        if let Some(&object) = homes.get(&variable) {
            instruction.op = op(Access { object, field: 0 });
            instruction.args.insert(0, zero);
        }
    }
}

impl Program {
    /// The functions where control enters the program.
    pub fn threads(&self) -> impl Iterator<Item = FunctionId> {
        let is_root =
            |id: &FunctionId| *id == self.main || self.functions[*id].entry != Entry::Internal;
        self.functions.keys().filter(is_root)
    }

    /// These functions and all that they or their assembly call, by index.
    pub fn reachable_from(&self, roots: impl IntoIterator<Item = FunctionId>) -> FixedBitSet {
        let mut seen = FixedBitSet::with_capacity(self.functions.len());
        let mut pending: Vec<FunctionId> = roots.into_iter().collect();
        while let Some(id) = pending.pop() {
            if !seen.put(id.index()) {
                self.add_successors(id, &mut pending);
            }
        }
        seen
    }

    /// The threads that run each function, but no more than the two that show it to be shared.
    pub fn threads_of_functions(&self) -> SecondaryMap<FunctionId, Vec<FunctionId>> {
        let mut threads: SecondaryMap<FunctionId, Vec<FunctionId>> = SecondaryMap::new();
        for thread in self.threads() {
            let mut pending = vec![thread];
            while let Some(id) = pending.pop() {
                if threads[id].len() < 2 && !threads[id].contains(&thread) {
                    threads[id].push(thread);
                    self.add_successors(id, &mut pending);
                }
            }
        }
        threads
    }

    fn add_successors(&self, id: FunctionId, list: &mut Vec<FunctionId>) {
        list.extend(self.functions[id].callees());
        for instruction in self.functions[id].instructions() {
            if let Op::Assembly(assembly) = instruction.op {
                list.extend(&self.assembly[assembly].leads_to);
            }
        }
    }
}
