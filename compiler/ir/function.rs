//! Functions, their blocks and their instructions.

use cranelift_entity::{PrimaryMap, SecondaryMap};
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::{
    Address, Binary, Block, ByteOp, Condition, Datum, FunctionId, Op, Symbol, Value, Variable,
    Width,
};
use crate::source::Span;

/// How control may reach a function other than by a call that we can see.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Entry {
    #[default]
    Internal,
    /// Assembly code may call it.
    Exported,
    /// The runtime calls it from an interrupt.
    Interrupt,
}

#[derive(Clone, Debug, Default)]
pub struct Function {
    pub name: String,
    pub entry: Entry,
    /// The first block, which has no predecessors.
    pub start: Block,
    /// Between passes, those that `start` does not reach are empty.
    pub blocks: PrimaryMap<Block, BlockData>,
    pub values: PrimaryMap<Value, Instruction>,
    constants: FxHashMap<(Op, Width), Value>,
}

#[derive(Clone, Debug)]
pub struct Instruction {
    pub op: Op,
    pub args: SmallVec<[Value; 4]>,
    /// The width of the result, or of what is stored.
    pub width: Width,
    /// The statement that it came from.
    pub span: Span,
    /// The variable that a parameter carries, after which its place is named.
    pub variable: Option<Variable>,
}

#[derive(Clone, Debug, Default)]
pub struct BlockData {
    pub parameters: Vec<Value>,
    pub body: Vec<Value>,
    pub exit: Exit,
    /// How often it runs, as last estimated; the start of the program counts 1.
    pub frequency: f32,
}

#[derive(Clone, Debug, Default)]
pub struct Exit {
    pub kind: ExitKind,
    pub args: SmallVec<[Value; 2]>,
    pub edges: SmallVec<[Edge; 2]>,
    pub span: Span,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum ExitKind {
    Jump,
    /// Compares two arguments; the first edge is taken if the condition holds.
    Branch(Condition),
    /// Byte level: the first edge is taken if the carry in the argument is set.
    BranchCarry,
    /// Byte level: the first edge is taken if the subtraction in the argument, taken as signed
    /// and allowing for overflow, is negative.
    BranchSignedLess,
    /// One edge for each of these distinct values, and a last one for all others.
    Switch(Vec<u32>),
    Return,
    /// Continues in another function, whose return is ours.
    TailCall(FunctionId),
    #[default]
    Halt,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Edge {
    pub to: Block,
    /// One value for each parameter of the block.
    pub args: Vec<Value>,
}

impl Edge {
    pub fn to(to: Block) -> Self {
        Self {
            to,
            args: Vec::new(),
        }
    }
}

impl Exit {
    pub fn new(
        kind: ExitKind,
        args: &[Value],
        edges: impl IntoIterator<Item = Edge>,
        span: Span,
    ) -> Self {
        Self {
            kind,
            args: args.into(),
            edges: edges.into_iter().collect(),
            span,
        }
    }

    pub fn jump(edge: Edge, span: Span) -> Self {
        Self {
            kind: ExitKind::Jump,
            args: SmallVec::new(),
            edges: smallvec![edge],
            span,
        }
    }

    /// The exit's own arguments and those of its edges.
    pub fn uses(&self) -> impl Iterator<Item = Value> {
        let passed = self.edges.iter().flat_map(|edge| &edge.args);
        self.args.iter().chain(passed).copied()
    }

    pub fn uses_mut(&mut self) -> impl Iterator<Item = &mut Value> {
        let passed = self.edges.iter_mut().flat_map(|edge| &mut edge.args);
        self.args.iter_mut().chain(passed)
    }
}

impl Function {
    /// A function of one block, which halts.
    pub fn new(name: impl Into<String>) -> Self {
        let mut function = Self {
            name: name.into(),
            ..Self::default()
        };
        function.start = function.new_block();
        function
    }

    /// Whether it is still as `new` made it, like those that have been found dead.
    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
            && self.blocks.len() == 1
            && self.blocks[self.start].exit.kind == ExitKind::Halt
    }

    pub fn new_block(&mut self) -> Block {
        self.blocks.push(BlockData::default())
    }

    pub fn new_parameter(&mut self, block: Block, width: Width) -> Value {
        let value = self.make(Op::Parameter, &[], width, Span::default());
        self.blocks[block].parameters.push(value);
        value
    }

    /// Makes an instruction that the caller puts in a block, or finds a constant.
    pub fn make(&mut self, op: Op, args: &[Value], width: Width, span: Span) -> Value {
        let instruction = Instruction {
            op,
            args: args.into(),
            width,
            span,
            variable: None,
        };
        if !op.is_constant() {
            return self.values.push(instruction);
        }
        let known = self.constants.entry((op, width));
        *known.or_insert_with(|| self.values.push(instruction))
    }

    pub fn append(
        &mut self,
        block: Block,
        op: Op,
        args: &[Value],
        width: Width,
        span: Span,
    ) -> Value {
        let value = self.make(op, args, width, span);
        self.blocks[block].body.push(value);
        value
    }

    pub fn constant(&mut self, width: Width, value: u32) -> Value {
        let op = Op::Constant(value & width.mask());
        self.make(op, &[], width, Span::default())
    }

    pub fn datum(&mut self, datum: Datum) -> Value {
        match datum {
            Datum::Byte(byte) => self.constant(Width::Byte, byte.into()),
            _ => self.make(Op::AddressByte(datum), &[], Width::Byte, Span::default()),
        }
    }

    pub fn op(&self, value: Value) -> Op {
        self.values[value].op
    }

    pub fn arg(&self, value: Value, index: usize) -> Value {
        self.values[value].args[index]
    }

    pub fn width(&self, value: Value) -> Width {
        self.values[value].width
    }

    pub fn as_constant(&self, value: Value) -> Option<u32> {
        match self.op(value) {
            Op::Constant(constant) => Some(constant),
            _ => None,
        }
    }

    /// Whether `value` is `0 - operand`.
    pub fn negates(&self, value: Value, operand: Value) -> bool {
        self.op(value) == Op::Binary(Binary::Sub)
            && self.as_constant(self.arg(value, 0)) == Some(0)
            && self.arg(value, 1) == operand
    }

    /// The known address to which an index may have been added.
    pub fn base(&self, mut value: Value) -> Option<Address> {
        loop {
            match self.op(value) {
                Op::Address(address) => return Some(address),
                Op::Constant(at) => return Some(Address::of(Symbol::Absolute).plus(at as i32)),
                Op::Binary(Binary::Add) => {
                    let is_address = matches!(self.op(self.arg(value, 1)), Op::Address(_));
                    value = self.arg(value, is_address.into());
                }
                _ => return None,
            }
        }
    }

    /// Makes `value` stand for `replacement`.
    pub fn alias(&mut self, value: Value, replacement: Value) {
        let instruction = &mut self.values[value];
        instruction.op = Op::Alias;
        instruction.args = smallvec![replacement];
    }

    pub fn resolve(&self, mut value: Value) -> Value {
        while self.op(value) == Op::Alias {
            value = self.arg(value, 0);
        }
        value
    }

    pub fn resolve_args(&mut self, value: Value) {
        for index in 0..self.values[value].args.len() {
            self.values[value].args[index] = self.resolve(self.arg(value, index));
        }
    }

    pub fn resolve_exit(&mut self, block: Block) {
        let mut exit = std::mem::take(&mut self.blocks[block].exit);
        exit.uses_mut().for_each(|arg| *arg = self.resolve(*arg));
        self.blocks[block].exit = exit;
    }

    /// Takes aliases out of the blocks and out of every use.
    pub fn resolve_aliases(&mut self) {
        for block in self.blocks.keys() {
            let mut body = std::mem::take(&mut self.blocks[block].body);
            body.retain(|&value| self.op(value) != Op::Alias);
            body.iter().for_each(|&value| self.resolve_args(value));
            self.blocks[block].body = body;
            self.resolve_exit(block);
        }
    }

    pub fn replace_uses(&mut self, replacements: &FxHashMap<Value, Value>) {
        let in_bodies = self.values.values_mut().flat_map(|inst| &mut inst.args);
        let in_exits = self
            .blocks
            .values_mut()
            .flat_map(|block| block.exit.uses_mut());
        for arg in in_bodies.chain(in_exits) {
            *arg = replacements.get(arg).copied().unwrap_or(*arg);
        }
    }

    /// Keeps the block parameters that pass the test, and the edge arguments that feed them.
    pub fn retain_parameters(&mut self, keep: impl Fn(Value) -> bool) {
        for block in self.blocks.keys() {
            let mut edges = std::mem::take(&mut self.blocks[block].exit.edges);
            for edge in &mut edges {
                let mut parameters = self.blocks[edge.to].parameters.iter();
                edge.args
                    .retain(|_| parameters.next().is_some_and(|&parameter| keep(parameter)));
            }
            self.blocks[block].exit.edges = edges;
        }
        for block in self.blocks.values_mut() {
            block.parameters.retain(|&parameter| keep(parameter));
        }
    }

    /// Empties the blocks that nothing reaches.
    pub fn clear_unreachable(&mut self) {
        let mut reached = SecondaryMap::<Block, bool>::new();
        for block in self.reachable(self.start, |_| false) {
            reached[block] = true;
        }
        for (block, data) in &mut self.blocks {
            if !reached[block] {
                *data = BlockData::default();
            }
        }
    }

    /// Puts a new block on an edge, and returns it.
    pub fn split_edge(&mut self, from: Block, index: usize) -> Block {
        let middle = self.new_block();
        let exit = &mut self.blocks[from].exit;
        let edge = std::mem::replace(&mut exit.edges[index], Edge::to(middle));
        self.blocks[middle].exit = Exit::jump(edge, exit.span);
        middle
    }

    /// The instructions of all blocks.
    pub fn instructions(&self) -> impl Iterator<Item = &Instruction> {
        let values = self.blocks.values().flat_map(|block| &block.body);
        values.map(|&value| &self.values[value])
    }

    /// The functions that this one calls or continues in, once for each place.
    pub fn callees(&self) -> impl Iterator<Item = FunctionId> {
        let calls = self.instructions().filter_map(|inst| match inst.op {
            Op::Call(callee) => Some(callee),
            _ => None,
        });
        let tail_calls = self
            .blocks
            .values()
            .filter_map(|block| match block.exit.kind {
                ExitKind::TailCall(callee) => Some(callee),
                _ => None,
            });
        calls.chain(tail_calls)
    }

    /// Every use of a value by an instruction or an exit.
    pub fn uses(&self) -> impl Iterator<Item = Value> {
        let in_bodies = self.instructions().flat_map(|inst| &inst.args).copied();
        in_bodies.chain(self.blocks.values().flat_map(|block| block.exit.uses()))
    }

    pub fn uses_in(&self, block: Block) -> impl Iterator<Item = Value> {
        let data = &self.blocks[block];
        let in_body = data.body.iter().flat_map(|&value| &self.values[value].args);
        in_body.copied().chain(data.exit.uses())
    }

    pub fn use_counts(&self) -> SecondaryMap<Value, u32> {
        let mut counts = SecondaryMap::with_capacity(self.values.len());
        self.uses().for_each(|value| counts[value] += 1);
        counts
    }

    /// Whether something takes the carry that each value leaves.
    pub fn used_carries(&self) -> SecondaryMap<Value, bool> {
        let mut used = SecondaryMap::new();
        for instruction in self.instructions() {
            if instruction.op == Op::Byte(ByteOp::CarryOut) {
                used[instruction.args[0]] = true;
            }
        }
        used
    }

    /// The block that defines each value; constants count as defined in the first.
    pub fn definitions(&self) -> SecondaryMap<Value, Block> {
        let mut homes = SecondaryMap::with_default(self.start);
        for (block, data) in &self.blocks {
            for &value in data.parameters.iter().chain(&data.body) {
                homes[value] = block;
            }
        }
        homes
    }

    /// Copies `blocks` of `source` here; a block must come after those that dominate it.
    /// `values` maps the source's values to ours. Edges that leave the set go where `outside` says.
    pub fn copy_blocks(
        &mut self,
        source: &Self,
        blocks: &[Block],
        values: &mut FxHashMap<Value, Value>,
        mut outside: impl FnMut(&mut Self, Block) -> Block,
    ) -> FxHashMap<Block, Block> {
        let copies: FxHashMap<Block, Block> = blocks
            .iter()
            .map(|&block| (block, self.new_block()))
            .collect();
        for block in blocks {
            let (data, copy) = (&source.blocks[*block], copies[block]);
            for &parameter in &data.parameters {
                let new = self.new_parameter(copy, source.width(parameter));
                self.values[new].variable = source.values[parameter].variable;
                values.insert(parameter, new);
            }
            for &value in &data.body {
                let mut instruction = source.values[value].clone();
                for arg in &mut instruction.args {
                    *arg = self.copy_of(source, values, *arg);
                }
                let new = self.values.push(instruction);
                self.blocks[copy].body.push(new);
                values.insert(value, new);
            }
            let mut exit = data.exit.clone();
            exit.uses_mut()
                .for_each(|arg| *arg = self.copy_of(source, values, *arg));
            for edge in &mut exit.edges {
                edge.to = copies
                    .get(&edge.to)
                    .copied()
                    .unwrap_or_else(|| outside(self, edge.to));
            }
            self.blocks[copy].exit = exit;
            self.blocks[copy].frequency = data.frequency;
        }
        copies
    }

    /// A value that is neither mapped nor constant keeps its number, which suits a copy within one function.
    fn copy_of(&mut self, source: &Self, values: &FxHashMap<Value, Value>, value: Value) -> Value {
        let original = &source.values[value];
        match values.get(&value) {
            Some(&copy) => copy,
            None if original.op.is_constant() => {
                self.make(original.op, &[], original.width, original.span)
            }
            None => value,
        }
    }

    /// The blocks that `from` reaches without entering one that `stop` names, in reverse postorder.
    pub fn reachable(&self, from: Block, stop: impl Fn(Block) -> bool) -> Vec<Block> {
        let mut seen = fixedbitset::FixedBitSet::with_capacity(self.blocks.len());
        seen.insert(from.as_u32() as usize);
        let mut stack = vec![(from, self.blocks[from].exit.edges.len())];
        let mut order = Vec::new();
        while let Some((block, left)) = stack.last_mut() {
            let Some(index) = left.checked_sub(1) else {
                order.push(*block);
                stack.pop();
                continue;
            };
            *left = index;
            let next = self.blocks[*block].exit.edges[index].to;
            if !stop(next) && !seen.put(next.as_u32() as usize) {
                stack.push((next, self.blocks[next].exit.edges.len()));
            }
        }
        order.reverse();
        order
    }

    /// Drops the blocks and values that are no longer in use, and renumbers the others.
    pub fn compact(&mut self) {
        let mut compact = Self {
            name: std::mem::take(&mut self.name),
            entry: self.entry,
            ..Self::default()
        };
        let order = self.reachable(self.start, |_| false);
        let copies = compact.copy_blocks(self, &order, &mut FxHashMap::default(), |_, block| block);
        compact.start = copies[&self.start];
        *self = compact;
    }
}
