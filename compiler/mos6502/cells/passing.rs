//! Chooses the variables that go to and from each function in registers.
//!
//! Functions have no parameters or results, so these are the variables that most calls set just
//! before, or read just after. The side that gets one stores it only if it has to.

use cranelift_entity::{EntityRef, SecondaryMap};

use crate::ir::{Entry, ExitKind, Function, FunctionId, Op, Program, Value, Variable};
use crate::mos6502::Facts;
use crate::mos6502::select::instruction::Register::{self, A, X, Y};
use crate::opt::Optimisation;
use crate::opt::analysis::HOT;

/// What A, X and Y hold.
pub type InRegisters<T> = [Option<T>; 3];

#[derive(Clone, Copy, Default)]
pub struct Passing {
    pub arguments: InRegisters<Variable>,
    pub results: InRegisters<Variable>,
}

/// The calls of one function.
#[derive(Clone, Default)]
struct Calls {
    count: usize,
    /// The variables that are set before each call, the last first, and those that are read after it.
    set: Vec<Variable>,
    read: Vec<Variable>,
    /// Something continues in it, and so shares its return, or cannot keep values.
    is_bound: bool,
}

impl Passing {
    pub fn variables(self) -> impl Iterator<Item = Variable> {
        self.arguments.into_iter().chain(self.results).flatten()
    }
}

pub fn choose(
    program: &Program,
    facts: &Facts,
    goal: Optimisation,
) -> SecondaryMap<FunctionId, Passing> {
    let mut chosen: SecondaryMap<FunctionId, Passing> = SecondaryMap::new();
    // A debugger looks for every variable in memory.
    if goal == Optimisation::Off || program.observer.is_some() {
        return chosen;
    }
    let (calls, liveness) = (survey(program, facts), &facts.liveness);
    for (id, function) in &program.functions {
        let (calls, summary) = (&calls[id], &facts.effects.of[id]);
        let is_free = function.entry == Entry::Internal && id != program.main && !calls.is_bound;
        if !is_free || summary.needs_frame() {
            continue;
        }
        let is_hot =
            goal == Optimisation::Speed && function.blocks[function.start].frequency >= HOT;
        let read =
            usual(&calls.set, calls.count).filter(|it| liveness.reads[id].contains(it.index()));
        chosen[id].arguments = place_arguments(function, read, is_hot);
        let is_result = |variable: &Variable| {
            let index = variable.index();
            summary.sets.contains(index)
                && liveness.at_return[id].contains(index)
                && !liveness.keeps[id].contains(index)
        };
        let mut results = usual(&calls.read, calls.count).filter(is_result);
        chosen[id].results = [results.next(), results.next(), None];
    }
    chosen
}

fn survey(program: &Program, facts: &Facts) -> SecondaryMap<FunctionId, Calls> {
    let mut calls: SecondaryMap<FunctionId, Calls> = SecondaryMap::new();
    for (id, function) in &program.functions {
        for block in function.blocks.values() {
            if let ExitKind::TailCall(callee) = block.exit.kind {
                (calls[id].is_bound, calls[callee].is_bound) = (true, true);
            }
            let ops = block.body.iter().map(|&value| function.op(value));
            let (mut set, mut latest) = (Vec::new(), None);
            for op in ops {
                match (op, latest) {
                    (Op::Set(variable), _) => set.push(variable),
                    (Op::Get(variable), Some(callee)) => calls[callee].read.push(variable),
                    (Op::Call(callee), _) => {
                        calls[callee].count += 1;
                        calls[callee].set.extend(set.drain(..).rev());
                        calls[callee].is_bound |= !facts.effects.may_keep_values(id);
                        latest = Some(callee);
                    }
                    (Op::Runtime { .. } | Op::Assembly(_), _) => (set, latest) = (Vec::new(), None),
                    _ => {}
                }
            }
        }
    }
    calls
}

/// Those that most of the calls name, in the order in which they first come.
fn usual(named: &[Variable], calls: usize) -> impl Iterator<Item = Variable> {
    let mut counts = rustc_hash::FxHashMap::<Variable, usize>::default();
    named
        .iter()
        .for_each(|&it| *counts.entry(it).or_default() += 1);
    (named.iter().copied())
        .filter(move |it| counts.remove(it).is_some_and(|count| 2 * count > calls))
}

/// An index goes where it will be needed. Any other value in X or Y saves bytes, but not time.
fn place_arguments(
    function: &Function,
    arguments: impl Iterator<Item = Variable>,
    is_hot: bool,
) -> InRegisters<Variable> {
    let mut wishes: Vec<(Variable, &[Register])> = arguments
        .filter_map(|variable| {
            let mut opening = function.blocks[function.start].body.iter().copied();
            let value = opening.find(|&value| function.op(value) == Op::Get(variable))?;
            let otherwise: &[Register] = if is_hot { &[A] } else { &[A, Y, X] };
            Some((variable, as_index(function, value).unwrap_or(otherwise)))
        })
        .collect();
    wishes.sort_by_key(|(_, registers)| registers[0] == A);
    let mut placed = [None; 3];
    for (variable, registers) in wishes {
        if let Some(&free) = registers.iter().find(|&&it| placed[it as usize].is_none()) {
            placed[free as usize] = Some(variable);
        }
    }
    placed
}

fn as_index(function: &Function, value: Value) -> Option<&'static [Register]> {
    function.instructions().find_map(|it| match it.op {
        Op::Read { .. } | Op::Write { .. } if it.args[0] == value => Some(&[X, Y][..]),
        Op::ReadIndirect { .. } | Op::WriteIndirect { .. } if it.args[2] == value => Some(&[Y][..]),
        _ => None,
    })
}
