//! Builds a program as one graph of blocks, as BASIC sees it.
//!
//! Any block may jump to or call any other. `finish` cuts the graph into functions, so a value must
//! not be used past a block that is called, or that two routines can reach: keep values within a
//! statement, and use a variable for anything longer-lived.

use rustc_hash::FxHashMap;

use super::observer::{self, Storage};
use super::{
    Access, Address, Assembly, Binary, Block, Condition, Edge, Entry, Exit, ExitKind, Function,
    FunctionId, Object, ObjectData, Op, Program, Symbol, Value, Variable, VariableData, Width,
    partition,
};
use crate::abi::RoutineId;
use crate::source::Span;

pub struct Builder {
    program: Program,
    graph: Function,
    current: Block,
    span: Span,
    /// The function that starts at each called block.
    entries: FxHashMap<Block, FunctionId>,
    block_names: FxHashMap<Block, String>,
    /// The objects that hold variables whose address is known.
    pinned: FxHashMap<Variable, Object>,
}

impl Default for Builder {
    fn default() -> Self {
        let graph = Function::new("");
        let start = graph.start;
        let mut builder = Self {
            program: Program::default(),
            graph,
            current: start,
            span: Span::default(),
            entries: FxHashMap::default(),
            block_names: FxHashMap::from_iter([(start, "main".to_owned())]),
            pinned: FxHashMap::default(),
        };
        builder.program.main = builder.function_at(start, Entry::Internal);
        builder
    }
}

/// Storage and addresses.
impl Builder {
    pub fn variable(&mut self, data: VariableData) -> Variable {
        self.program.variables.push(data)
    }

    /// Objects that nothing uses are left out of the program.
    pub fn object(&mut self, data: ObjectData) -> Object {
        self.program.objects.push(data)
    }

    pub fn object_mut(&mut self, object: Object) -> &mut ObjectData {
        &mut self.program.objects[object]
    }

    /// Keeps a variable in memory at its full width, and gives its place.
    pub fn pin(&mut self, variable: Variable) -> Symbol {
        let object = self.pinned.entry(variable).or_insert_with(|| {
            let data = self.program.variables[variable].home();
            self.program.objects.push(data)
        });
        Symbol::Object(*object)
    }

    /// A symbol of the runtime or of inline assembly.
    pub fn external(&mut self, name: &str) -> Symbol {
        Symbol::Name(self.program.name(name))
    }

    /// A subroutine that an interrupt may call. It keeps the scratch bytes, but not A, X and Y.
    pub fn interrupt_handler(&mut self, block: Block) -> Symbol {
        Symbol::Function(self.function_at(block, Entry::Interrupt))
    }

    /// Code that assembly may call or jump to.
    pub fn exported_code(&mut self, block: Block) -> Symbol {
        Symbol::Function(self.function_at(block, Entry::Exported))
    }

    /// Gives a symbol a label that assembly can use, and keeps it in the program.
    pub fn export(&mut self, label: impl Into<String>, symbol: Symbol) {
        self.program.exports.push((label.into(), symbol));
    }

    fn function_at(&mut self, block: Block, entry: Entry) -> FunctionId {
        let functions = &mut self.program.functions;
        let known = self.entries.entry(block);
        let id = *known.or_insert_with(|| functions.push(Function::default()));
        functions[id].entry = functions[id].entry.max(entry);
        id
    }
}

/// Values. Arithmetic needs operands of one width; see `resize`.
impl Builder {
    /// Says which statement the next instructions come from.
    pub fn set_span(&mut self, span: Span) {
        self.span = span;
    }

    pub fn width(&self, value: Value) -> Width {
        self.graph.width(value)
    }

    /// Drops the bits that do not fit.
    pub fn constant(&mut self, width: Width, value: i64) -> Value {
        self.graph.constant(width, value as u32)
    }

    /// A word. Taking an object's address pins it.
    pub fn address(&mut self, symbol: Symbol, offset: i32) -> Value {
        let op = Op::Address(Address::of(symbol).plus(offset));
        self.graph.make(op, &[], Width::Word, self.span)
    }

    pub fn binary(&mut self, op: Binary, left: Value, right: Value) -> Value {
        self.add(Op::Binary(op), &[left, right], self.width(left))
    }

    pub fn shift_left(&mut self, value: Value, by: u32) -> Value {
        self.shift(Op::ShiftLeft, value, by)
    }

    pub fn shift_right(&mut self, value: Value, by: u32, signed: bool) -> Value {
        if signed {
            let by = by.min(self.width(value).bits() - 1);
            self.shift(Op::ShiftRightSigned, value, by)
        } else {
            self.shift(Op::ShiftRightUnsigned, value, by)
        }
    }

    fn shift(&mut self, op: fn(u8) -> Op, value: Value, by: u32) -> Value {
        let width = self.width(value);
        if by < width.bits() {
            self.add(op(by as u8), &[value], width)
        } else {
            self.constant(width, 0)
        }
    }

    /// Truncates, or extends by the sign of the source.
    pub fn resize(&mut self, value: Value, width: Width, signed: bool) -> Value {
        let op = match self.width(value) {
            from if from == width => return value,
            from if from > width => Op::Truncate,
            _ if signed => Op::SignExtend,
            _ => Op::ZeroExtend,
        };
        self.add(op, &[value], width)
    }

    pub fn get(&mut self, variable: Variable) -> Value {
        let width = self.program.variables[variable].width;
        self.add(Op::Get(variable), &[], width)
    }

    pub fn set(&mut self, variable: Variable, value: Value) {
        self.add(Op::Set(variable), &[value], self.width(value));
    }

    /// Reads `width` bytes from byte `field` of the element at a word index.
    pub fn load(&mut self, object: Object, index: Value, field: u16, width: Width) -> Value {
        self.add(Op::Load(Access { object, field }), &[index], width)
    }

    pub fn store(&mut self, object: Object, index: Value, field: u16, value: Value) {
        let op = Op::Store(Access { object, field });
        self.add(op, &[index, value], self.width(value));
    }

    /// Reads the byte at a word address.
    pub fn peek(&mut self, address: Value) -> Value {
        self.add(Op::Peek, &[address], Width::Byte)
    }

    pub fn poke(&mut self, address: Value, byte: Value) {
        self.add(Op::Poke, &[address, byte], Width::Byte);
    }

    /// The arguments and `result` must have the widths that the routine's header gives.
    pub fn call_runtime(
        &mut self,
        routine: RoutineId,
        args: &[Value],
        result: Option<Width>,
    ) -> Option<Value> {
        let op = self.program.call_of(routine);
        let call = self.add(op, args, result.unwrap_or_default());
        result.map(|_| call)
    }

    /// Inline assembly stays in the program even where control does not reach it.
    pub fn assembly(
        &mut self,
        lines: Vec<(String, Span)>,
        helpers: Vec<String>,
        leads_to: &[Block],
    ) {
        let leads_to = leads_to
            .iter()
            .map(|&to| self.function_at(to, Entry::Exported))
            .collect();
        let id = self.program.assembly.push(Assembly {
            lines,
            leads_to,
            helpers,
        });
        self.add(Op::Assembly(id), &[], Width::Byte);
    }

    fn add(&mut self, op: Op, args: &[Value], width: Width) -> Value {
        self.graph.append(self.current, op, args, width, self.span)
    }
}

/// Control. After an exit, instructions go to a fresh block that nothing reaches, until `switch_to`.
/// A block that is given no exit halts.
impl Builder {
    pub fn block(&mut self) -> Block {
        self.graph.new_block()
    }

    /// Names the function that starts at this block, if one does.
    pub fn name_block(&mut self, block: Block, name: impl Into<String>) {
        self.block_names.insert(block, name.into());
    }

    /// A value that each `jump_with` to this block supplies.
    pub fn parameter(&mut self, block: Block, width: Width) -> Value {
        self.graph.new_parameter(block, width)
    }

    pub fn switch_to(&mut self, block: Block) {
        self.current = block;
    }

    pub fn jump(&mut self, to: Block) {
        self.jump_with(to, &[]);
    }

    pub fn jump_with(&mut self, to: Block, args: &[Value]) {
        let args = args.to_vec();
        self.exit(ExitKind::Jump, &[], [Edge { to, args }]);
    }

    /// For the other comparisons, swap the operands, the blocks or both.
    pub fn branch(
        &mut self,
        condition: Condition,
        left: Value,
        right: Value,
        yes: Block,
        no: Block,
    ) {
        let edges = [yes, no].map(Edge::to);
        self.exit(ExitKind::Branch(condition), &[left, right], edges);
    }

    /// Goes to the first case that equals the value; cases are cut to its width.
    pub fn switch(&mut self, value: Value, cases: &[(i64, Block)], otherwise: Block) {
        let mask = self.width(value).mask();
        let mut cases: Vec<(u32, Block)> = cases
            .iter()
            .map(|&(key, to)| (key as u32 & mask, to))
            .collect();
        cases.sort_by_key(|case| case.0);
        cases.dedup_by_key(|case| case.0);
        let kind = ExitKind::Switch(cases.iter().map(|case| case.0).collect());
        let targets = cases.iter().map(|case| case.1).chain([otherwise]);
        self.exit(kind, &[value], targets.map(Edge::to));
    }

    /// Calls a procedure or a GOSUB target. Values survive the call, also in recursion.
    pub fn call(&mut self, block: Block) {
        let callee = self.function_at(block, Entry::Internal);
        self.add(Op::Call(callee), &[], Width::Byte);
    }

    /// Forgets the latest call, as POP does.
    pub fn drop_return(&mut self) {
        self.add(Op::DropReturn, &[], Width::Byte);
    }

    /// Returns from the latest call; without one, the program ends.
    pub fn ret(&mut self) {
        self.exit(ExitKind::Return, &[], []);
    }

    pub fn halt(&mut self) {
        self.exit(ExitKind::Halt, &[], []);
    }

    fn exit(&mut self, kind: ExitKind, args: &[Value], edges: impl IntoIterator<Item = Edge>) {
        self.graph.blocks[self.current].exit = Exit::new(kind, args, edges, self.span);
        self.current = self.block();
    }

    pub fn finish(mut self) -> Program {
        self.settle();
        self.program
    }

    /// For a debug build, in which each call of `stop` stands for the debugger.
    pub fn finish_observed(
        mut self,
        stop: Block,
        mut requests: Vec<observer::Request>,
        may_set: bool,
    ) -> Program {
        self.switch_to(stop);
        self.ret();
        let function = self.function_at(stop, Entry::Internal);
        self.settle();
        for (storage, _) in &mut requests {
            if let Storage::Variable(variable) = *storage
                && let Some(&home) = self.pinned.get(&variable)
            {
                *storage = Storage::Object(home);
            }
        }
        observer::fill(&mut self.program, function, requests, may_set);
        self.program
    }

    fn settle(&mut self) {
        partition::cut_into_functions(
            &mut self.program,
            &self.graph,
            std::mem::take(&mut self.entries),
            &self.block_names,
        );
        super::pinning::pin_shared_storage(&mut self.program, &mut self.pinned);
        super::handlers::protect(&mut self.program);
    }
}
