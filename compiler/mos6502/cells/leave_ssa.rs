//! Turns a scheduled, byte-level function into steps, with a cell for each value.

use cranelift_entity::{EntityRef, PrimaryMap, SecondaryMap};
use fixedbitset::FixedBitSet;
use rustc_hash::{FxHashMap, FxHashSet};

use super::passing::InRegisters;
use super::steps::{Action, Carry, CarryIn, Cell, Operand, Role, Source, Step, Steps};
use crate::abi::Clobbers;
use crate::ir::{
    Address, Block, ByteOp, Cfg, Condition, Datum, ExitKind, Function, FunctionId, Op, Value,
    Variable,
};
use crate::mos6502::Context;
use crate::mos6502::bytes::conventions::register_of;
use crate::opt::Optimisation;
use crate::opt::analysis::{HOT, edge_frequency};
use crate::source::Span;

/// A block with one way in may use the latest pointers that were set on that way.
const MOST_INHERITED: usize = 4;

pub(in crate::mos6502) fn run(context: &Context<'_>, id: FunctionId) -> Steps {
    let mut graph = context.program.functions[id].clone();
    give_arguments_their_own_blocks(&mut graph);
    let mut translator = Translator {
        context,
        id,
        function: &graph,
        uses: graph.use_counts(),
        carry_is_used: graph.used_carries(),
        roles: PrimaryMap::new(),
        cells: SecondaryMap::new(),
        homes: Vec::new(),
        pointers: FxHashMap::default(),
        loaded: Vec::new(),
        set_early: SecondaryMap::new(),
        ready: FxHashSet::default(),
        steps: Vec::new(),
        span: Span::default(),
    };
    translator.survey();
    if context.effects.may_keep_values(id) {
        translator.plan_pointers();
    }
    let mut of = SecondaryMap::new();
    let cfg = Cfg::new(&graph);
    let mut loaded_after: SecondaryMap<Block, Vec<Cell>> = SecondaryMap::new();
    for &block in &cfg.order {
        translator.loaded = match cfg.predecessors[block][..] {
            [(only, _)] => loaded_after[only]
                .iter()
                .rev()
                .take(MOST_INHERITED)
                .rev()
                .copied()
                .collect(),
            _ => Vec::new(),
        };
        of[block] = translator.translate_block(block);
        loaded_after[block] = std::mem::take(&mut translator.loaded);
    }
    let carried = |(value, cell): (Value, &Option<Cell>)| cell.zip(graph.values[value].variable);
    let carriers = translator.cells.iter().filter_map(carried).collect();
    let roles = translator.roles;
    for block in graph.blocks.values_mut() {
        block.parameters.clear();
        block
            .exit
            .edges
            .iter_mut()
            .for_each(|edge| edge.args.clear());
    }
    Steps {
        graph,
        of,
        roles,
        carriers,
    }
}

/// The copies for an edge must not run when a branch goes the other way.
fn give_arguments_their_own_blocks(graph: &mut Function) {
    let cfg = Cfg::new(graph);
    for &block in &cfg.order {
        let edges = graph.blocks[block].exit.edges.clone();
        let frequencies: Vec<f32> = (0..edges.len())
            .map(|edge| edge_frequency(graph, &cfg, block, edge))
            .collect();
        for (index, edge) in edges
            .iter()
            .enumerate()
            .filter(|(_, edge)| edges.len() > 1 && !edge.args.is_empty())
        {
            if let Some(twin) = edges[..index].iter().position(|earlier| earlier == edge) {
                graph.blocks[block].exit.edges[index] =
                    graph.blocks[block].exit.edges[twin].clone();
            } else {
                let middle = graph.split_edge(block, index);
                graph.blocks[middle].frequency = frequencies[index];
            }
        }
    }
}

struct Translator<'a> {
    context: &'a Context<'a>,
    id: FunctionId,
    function: &'a Function,
    /// Uses of a result, its carry aside.
    uses: SecondaryMap<Value, u32>,
    carry_is_used: SecondaryMap<Value, bool>,
    roles: PrimaryMap<Cell, Role>,
    cells: SecondaryMap<Value, Option<Cell>>,
    /// The variables that this function names, in order. Others are always in memory.
    homes: Vec<(Variable, Cell)>,
    pointers: FxHashMap<(Value, Value), (Option<Cell>, Cell)>,
    /// The pointers that have been set on the only way here, since the last call.
    loaded: Vec<Cell>,
    /// The pointers that each block sets for a loop below it, and the reads and writes that rely on that.
    set_early: SecondaryMap<Block, Vec<[Value; 2]>>,
    ready: FxHashSet<Value>,
    steps: Vec<Step>,
    span: Span,
}

impl Translator<'_> {
    fn survey(&mut self) {
        let passing = &self.context.passing;
        let mut variables = Vec::from_iter(passing[self.id].variables());
        for instruction in self.function.instructions() {
            match instruction.op {
                Op::Get(variable) | Op::Set(variable) => variables.push(variable),
                Op::Call(callee) => variables.extend(passing[callee].variables()),
                Op::Byte(ByteOp::CarryOut) => self.uses[instruction.args[0]] -= 1,
                _ => {}
            }
        }
        variables.sort();
        variables.dedup();
        self.homes = variables
            .into_iter()
            .map(|variable| (variable, self.roles.push(Role::Home(variable))))
            .collect();
    }

    fn home(&self, variable: Variable) -> Cell {
        self.homes[self.homes.partition_point(|home| home.0 < variable)].1
    }

    fn homes_of(&self, variables: InRegisters<Variable>) -> InRegisters<Cell> {
        variables.map(|variable| Some(self.home(variable?)))
    }

    fn homes_in(&self, variables: &FixedBitSet) -> Vec<Cell> {
        self.homes
            .iter()
            .filter(|home| variables.contains(home.0.index()))
            .map(|home| home.1)
            .collect()
    }

    fn cell(&mut self, value: Value) -> Cell {
        *self.cells[value].get_or_insert_with(|| self.roles.push(Role::Temporary))
    }

    fn source(&mut self, value: Value) -> Source {
        match self.function.op(value) {
            Op::Constant(byte) => Source::Constant(Datum::Byte(byte as u8)),
            Op::AddressByte(datum) => Source::Constant(datum),
            _ => Source::Cell(self.cell(value)),
        }
    }

    fn operand(&mut self, value: Value) -> Operand {
        Operand::Source(self.source(value))
    }

    fn add(
        &mut self,
        action: Action,
        outputs: impl IntoIterator<Item = Cell>,
        inputs: impl IntoIterator<Item = Operand>,
    ) {
        self.steps
            .push(Step::new(action, outputs, inputs, self.span));
    }

    fn in_a_cell(&mut self, value: Value) -> Cell {
        let source = self.source(value);
        source.cell().unwrap_or_else(|| {
            let cell = self.roles.push(Role::Temporary);
            self.add(Action::Move, [cell], [Operand::Source(source)]);
            cell
        })
    }

    fn indexed(&mut self, address: Address, index: Value) -> Operand {
        match self.function.as_constant(index) {
            Some(offset) => Operand::Direct(address.plus(offset as i32)),
            None => Operand::Indexed(address, self.in_a_cell(index)),
        }
    }

    /// A pointer that a loop does not change is set before the loop.
    fn plan_pointers(&mut self) {
        let (function, cfg) = (self.function, Cfg::new(self.function));
        let homes = function.definitions();
        for &block in &cfg.order {
            for &value in &function.blocks[block].body {
                if !matches!(
                    function.op(value),
                    Op::ReadIndirect { .. } | Op::WriteIndirect { .. }
                ) {
                    continue;
                }
                let pointer = [function.arg(value, 0), function.arg(value, 1)];
                let unchanged = cfg.loops_around(block).take_while(|&index| {
                    pointer.iter().all(|&byte| !cfg.in_loop(homes[byte], index))
                });
                let before = unchanged.map(|index| cfg.dominator(cfg.loops[index].header));
                if let Some(before) = before
                    .filter(|&before| {
                        function.blocks[before].exit.kind != ExitKind::BranchSignedLess
                    })
                    .last()
                {
                    if !self.set_early[before].contains(&pointer) {
                        self.set_early[before].push(pointer);
                    }
                    self.ready.insert(value);
                }
            }
        }
    }

    fn pointer(&mut self, bytes: [Value; 2]) -> (Option<Cell>, Cell) {
        let low = self.source(bytes[0]);
        *self
            .pointers
            .entry((bytes[0], bytes[1]))
            .or_insert_with(|| match low {
                Source::Constant(datum) => (None, self.roles.push(Role::PointerHigh(Some(datum)))),
                Source::Cell(_) => {
                    let high = self.roles.push(Role::PointerHigh(None));
                    (Some(self.roles.push(Role::PointerLow(high))), high)
                }
            })
    }

    /// Copies a pointer to zero page. Coalescing removes the copies if its bytes can live there.
    fn set_pointer(&mut self, bytes: [Value; 2]) {
        let (low, high) = self.pointer(bytes);
        if !self.loaded.contains(&high) {
            self.loaded.push(high);
            for (cell, byte) in [low, Some(high)]
                .into_iter()
                .zip(bytes)
                .filter(|half| half.0.is_some())
            {
                let input = self.operand(byte);
                self.add(Action::Move, cell, [input]);
            }
        }
    }

    fn indirect(&mut self, access: Value) -> Operand {
        let bytes = [0, 1].map(|index| self.function.arg(access, index));
        if !self.ready.contains(&access) {
            self.set_pointer(bytes);
        }
        let (low, high) = self.pointer(bytes);
        Operand::Indirect {
            low,
            high,
            index: self.source(self.function.arg(access, 2)),
        }
    }

    /// The two operands of a computation. One that the last step has just read for it stays in memory.
    fn pair(&mut self, args: &[Value], commutes: bool) -> [Operand; 2] {
        for (left, right) in [(args[0], args[1]), (args[1], args[0])]
            .into_iter()
            .take(1 + usize::from(commutes))
        {
            let just_read = |step: &mut Step| {
                step.action == Action::Move
                    && step.output() == self.cells[right]
                    && step.inputs[0].source().is_none()
            };
            // A constant is better as the operand, and the read as a load.
            if self.uses[right] == 1
                && !(commutes && self.function.op(left).is_constant())
                && let Some(read) = self.steps.pop_if(just_read)
            {
                return [self.operand(left), read.inputs[0]];
            }
        }
        [self.operand(args[0]), self.operand(args[1])]
    }

    fn carry_in(&self, carry: Value) -> CarryIn {
        match self.function.as_constant(carry) {
            Some(0) => CarryIn::Clear,
            Some(_) => CarryIn::Set,
            None => CarryIn::Chained,
        }
    }

    fn translate_block(&mut self, block: Block) -> Vec<Step> {
        let data = &self.function.blocks[block];
        let arguments = self.homes_of(self.context.passing[self.id].arguments);
        if block == self.function.start && arguments != [None; 3] {
            self.add(
                Action::Enter(arguments),
                arguments.into_iter().flatten(),
                [],
            );
        }
        for &value in &data.body {
            self.span = self.function.values[value].span;
            if data.exit.kind == ExitKind::BranchSignedLess && data.exit.args[0] == value {
                let args = &self.function.values[value].args;
                let inputs = self.pair(args, false);
                self.add(Action::TestLess(self.carry_in(args[2])), [], inputs);
            } else {
                self.translate_instruction(value);
            }
        }
        self.span = data.exit.span;
        for pointer in std::mem::take(&mut self.set_early[block]) {
            self.set_pointer(pointer);
        }
        self.translate_exit(block);
        std::mem::take(&mut self.steps)
    }

    fn translate_instruction(&mut self, value: Value) {
        let instruction = &self.function.values[value];
        let (op, args) = (instruction.op, &instruction.args[..]);
        let carry = |translator: &Self| Carry {
            input: translator.carry_in(args[args.len() - 1]),
            is_used: translator.carry_is_used[value],
            output: match op {
                Op::Byte(ByteOp::AddWithCarry { fits: true }) => Some(false),
                Op::Byte(ByteOp::SubWithCarry { fits: true }) => Some(true),
                _ => None,
            },
        };
        let (action, inputs): (Action, Vec<Operand>) = match op {
            Op::Binary(op) => (Action::Logic(op), self.pair(args, true).into()),
            Op::Byte(ByteOp::AddWithCarry { .. }) => {
                (Action::Add(carry(self)), self.pair(args, true).into())
            }
            Op::Byte(ByteOp::SubWithCarry { .. }) => {
                (Action::Subtract(carry(self)), self.pair(args, false).into())
            }
            Op::Byte(ByteOp::RotateLeft) => {
                (Action::RotateLeft(carry(self)), vec![self.operand(args[0])])
            }
            Op::Byte(ByteOp::RotateRight) => (
                Action::RotateRight(carry(self)),
                vec![self.operand(args[0])],
            ),
            Op::ShiftRightSigned(_) => (Action::Sign, vec![self.operand(args[0])]),
            Op::Get(variable) => (Action::Move, vec![self.home(variable).into()]),
            Op::Read { address, .. } => (Action::Move, vec![self.indexed(address, args[0])]),
            Op::ReadIndirect { .. } => (Action::Move, vec![self.indirect(value)]),
            _ => return self.translate_effect(value),
        };
        let output = (self.uses[value] > 0 || !op.uses_carry()).then(|| self.cell(value));
        self.add(action, output, inputs);
    }

    fn translate_effect(&mut self, value: Value) {
        let instruction = &self.function.values[value];
        let args = &instruction.args[..];
        match instruction.op {
            Op::Set(variable) => {
                let input = self.operand(args[0]);
                self.add(Action::Move, [self.home(variable)], [input]);
            }
            Op::Write { address, .. } => {
                let inputs = [self.operand(args[1]), self.indexed(address, args[0])];
                self.add(Action::Store, [], inputs);
            }
            Op::WriteIndirect { .. } => {
                let inputs = [self.operand(args[3]), self.indirect(value)];
                self.add(Action::Store, [], inputs);
            }
            Op::Runtime { routine, label, .. } => {
                let inputs: Vec<Operand> = args.iter().map(|&arg| self.operand(arg)).collect();
                let signature = routine.signature();
                let places = signature.inputs.iter().flatten().copied();
                let Clobbers { a, x, y } = signature.clobbers;
                let action = Action::Runtime {
                    routine,
                    label,
                    inputs: places.filter_map(register_of).collect(),
                    outputs: Default::default(),
                    clobbers: [a, x, y].into(),
                };
                self.add(action, [], inputs);
            }
            Op::Byte(ByteOp::Result(position)) => {
                let cell = self.cell(value);
                if let Some(call) = self.steps.last_mut()
                    && let Action::Runtime {
                        routine, outputs, ..
                    } = &mut call.action
                {
                    let places = routine.signature().outputs.concat();
                    outputs.extend(register_of(places[usize::from(position)]));
                    call.outputs.push(cell);
                }
            }
            Op::Call(callee) => self.call(callee),
            Op::Assembly(id) => self.add(Action::Assembly(id), [], self.needed_after_return()),
            Op::DropReturn => self.add(Action::DropReturn, [], []),
            Op::Byte(ByteOp::CarryOut) => {}
            op => unreachable!("{op:?} does not survive splitting"),
        }
    }

    fn call(&mut self, callee: FunctionId) {
        let Context {
            effects, liveness, ..
        } = self.context;
        let (kept, replaced): (Vec<Cell>, Vec<Cell>) = self.homes_in(&effects.of[callee].sets).into_iter().partition(|&cell| {
            matches!(self.roles[cell], Role::Home(variable) if liveness.keeps[callee].contains(variable.index()))
        });
        let inputs = self
            .homes_in(&liveness.reads[callee])
            .into_iter()
            .map(Operand::from);
        self.add(
            Action::Call {
                callee,
                kept: kept.len(),
                arguments: self.homes_of(self.context.passing[callee].arguments),
                results: self.homes_of(self.context.passing[callee].results),
            },
            kept.into_iter().chain(replaced),
            inputs,
        );
        self.loaded.clear();
    }

    /// The homes that this function may change and that its callers may read.
    fn homes_returned(&self) -> FixedBitSet {
        let mut returned = self.context.liveness.at_return[self.id].clone();
        returned.intersect_with(&self.context.effects.of[self.id].sets);
        returned
    }

    fn needed_after_return(&self) -> Vec<Operand> {
        self.homes_in(&self.homes_returned())
            .into_iter()
            .map(Operand::from)
            .collect()
    }

    fn translate_exit(&mut self, block: Block) {
        let data = &self.function.blocks[block];
        let exit = &data.exit;
        match &exit.kind {
            ExitKind::Jump if !exit.edges[0].args.is_empty() => {
                let edge = &exit.edges[0];
                let outputs: Vec<Cell> = self.function.blocks[edge.to]
                    .parameters
                    .iter()
                    .map(|&parameter| self.cell(parameter))
                    .collect();
                let inputs: Vec<Operand> = edge.args.iter().map(|&arg| self.operand(arg)).collect();
                self.add(Action::Shuffle, outputs, inputs);
            }
            ExitKind::Branch(condition) => {
                let inputs = self.pair(&exit.args, *condition == Condition::Equal);
                self.add(Action::Test, [], inputs);
            }
            ExitKind::Switch(cases) => {
                let quick = self.context.goal == Optimisation::Speed
                    && data.frequency >= HOT
                    && cases.iter().all(|&case| case < 127);
                let index = self.operand(exit.args[0]);
                self.add(Action::Dispatch { quick }, [], [index]);
            }
            ExitKind::Return => {
                let results = self.homes_of(self.context.passing[self.id].results);
                self.add(Action::Leave(results), [], self.needed_after_return());
            }
            ExitKind::TailCall(callee) => {
                let mut needed = self.homes_returned();
                self.context.liveness.step_back(
                    Op::Call(*callee),
                    &mut needed,
                    &FixedBitSet::new(),
                );
                self.add(
                    Action::Leave([None; 3]),
                    [],
                    self.homes_in(&needed).into_iter().map(Operand::from),
                );
            }
            ExitKind::Jump
            | ExitKind::BranchCarry
            | ExitKind::BranchSignedLess
            | ExitKind::Halt => {}
        }
    }
}
