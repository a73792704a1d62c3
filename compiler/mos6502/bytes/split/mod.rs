//! Splits every value and variable into bytes, with the carry between them made explicit.
//!
//! This is where programs narrow: a byte that the ranges show to be constant is that constant,
//! and dead-code removal then drops whatever computed it, and any byte that nothing reads.

mod arithmetic;
mod compare;
mod divide;
mod multiply;
mod reciprocal;

use cranelift_entity::{EntityRef, PrimaryMap, SecondaryMap};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::abi::{self, RoutineId};
use crate::ir::{
    Address, Binary, Block, ByteOp, Datum, Edge, Exit, ExitKind, Function, Level, Object, Op,
    Program, Symbol, Value, Variable, VariableData, Width,
};
use crate::opt::Optimisation;
use crate::opt::analysis::{FunctionRanges, HOT, Interval, Ranges, VERY_HOT};
use crate::source::Span;

type Bytes = SmallVec<[Value; 4]>;

/// A value's bytes, low first, and what is known of it.
#[derive(Clone)]
struct Number {
    bytes: Bytes,
    range: Interval,
}

/// Returns the runtime's flags that hot code asks for.
pub fn run(program: &mut Program, ranges: &Ranges, goal: Optimisation) -> Vec<abi::Symbol> {
    let mut shared = Shared {
        goal,
        first_bytes: SecondaryMap::new(),
        tables: FxHashMap::default(),
        flags: Vec::new(),
    };
    let mut bytes = PrimaryMap::new();
    for (variable, VariableData { name, width, .. }) in &program.variables {
        shared.first_bytes[variable] = bytes.next_key();
        for position in 0..width.bytes() {
            let name = match (width, position) {
                (_, 0) => name.clone(),
                (Width::Word, _) => format!("{name}_high"),
                _ => format!("{name}_byte{position}"),
            };
            bytes.push(VariableData::new(name, Width::Byte));
        }
    }
    (program.level, program.variables) = (Level::Bytes, bytes);
    for id in program.functions.keys() {
        let wide = std::mem::take(&mut program.functions[id]);
        let mut function = Function::default();
        (function.name, function.entry, function.start) =
            (wide.name.clone(), wide.entry, wide.start);
        let splitter = Splitter {
            program,
            shared: &mut shared,
            wide: &wide,
            ranges: &ranges.of[id],
            function,
            bytes: SecondaryMap::new(),
            divisions: FxHashMap::default(),
            origin: wide.start,
            block: wide.start,
            span: Span::default(),
        };
        program.functions[id] = splitter.split_function();
    }
    shared.flags
}

struct Shared {
    goal: Optimisation,
    first_bytes: SecondaryMap<Variable, Variable>,
    tables: FxHashMap<Vec<u8>, Object>,
    flags: Vec<abi::Symbol>,
}

struct Splitter<'a> {
    program: &'a mut Program,
    shared: &'a mut Shared,
    wide: &'a Function,
    ranges: &'a FunctionRanges,
    /// Its first blocks have the numbers of the wide function's.
    function: Function,
    bytes: SecondaryMap<Value, Bytes>,
    /// Calls that gave a quotient and a remainder, and the wide block of each.
    divisions: FxHashMap<(RoutineId, Bytes), (Block, Bytes)>,
    /// The wide block being split, and the block being filled.
    origin: Block,
    block: Block,
    span: Span,
}

impl Splitter<'_> {
    fn split_function(mut self) -> Function {
        let wide = self.wide;
        for data in wide.blocks.values() {
            let block = self.function.new_block();
            self.function.blocks[block].frequency = data.frequency;
        }
        for &block in &self.ranges.cfg.order {
            (self.origin, self.block) = (block, block);
            let data = &wide.blocks[block];
            for &parameter in &data.parameters {
                let first = (wide.values[parameter].variable).map(|it| self.shared.first_bytes[it]);
                let bytes = (0..wide.width(parameter).bytes()).map(|position| {
                    let byte = self.function.new_parameter(block, Width::Byte);
                    self.function.values[byte].variable =
                        first.map(|it| Variable::new(it.index() + position));
                    byte
                });
                let bytes = bytes.collect();
                self.define(parameter, bytes);
            }
            for &value in &data.body {
                self.span = wide.values[value].span;
                let bytes = self.split_instruction(value);
                self.define(value, bytes);
            }
            self.span = data.exit.span;
            self.split_exit(&data.exit);
        }
        self.function.clear_unreachable();
        self.function
    }

    fn define(&mut self, value: Value, bytes: Bytes) {
        self.bytes[value] = self
            .number(bytes, self.ranges.defined(self.wide, value))
            .bytes;
    }

    /// Puts constants in place of the bytes that the range fixes.
    fn number(&mut self, mut bytes: Bytes, range: Interval) -> Number {
        for (position, byte) in bytes.iter_mut().enumerate() {
            if let Some(known) = range.known_byte(position) {
                *byte = self.byte(known);
            }
        }
        Number { bytes, range }
    }

    fn bytes_of(&mut self, value: Value) -> Bytes {
        match self.wide.op(value) {
            Op::Constant(constant) => self.constant(self.wide.width(value), constant).bytes,
            Op::Address(address) => self.address_bytes(address),
            _ => self.bytes[value].clone(),
        }
    }

    /// A wide value, with what the branches above this place have shown.
    fn operand(&mut self, value: Value) -> Number {
        let bytes = self.bytes_of(value);
        self.number(bytes, self.ranges.at(self.wide, value, self.origin))
    }

    fn address_bytes(&mut self, address: Address) -> Bytes {
        let halves = match address.symbol {
            Symbol::Absolute => (address.offset as u16).to_le_bytes().map(Datum::Byte),
            Symbol::Object(object) if self.program.objects[object].alignment >= 256 => {
                [Datum::Byte(address.offset as u8), Datum::High(address)]
            }
            _ => [Datum::Low(address), Datum::High(address)],
        };
        halves
            .into_iter()
            .map(|half| self.function.datum(half))
            .collect()
    }

    fn byte(&mut self, byte: u8) -> Value {
        self.function.constant(Width::Byte, byte.into())
    }

    fn known(&self, byte: Value) -> Option<u8> {
        self.function
            .as_constant(byte)
            .map(|constant| constant as u8)
    }

    fn constant(&mut self, width: Width, value: u32) -> Number {
        let bytes = value.to_le_bytes()[..width.bytes()]
            .iter()
            .map(|&byte| self.byte(byte))
            .collect();
        Number {
            bytes,
            range: Interval::exactly(width, value),
        }
    }

    fn emit(&mut self, op: Op, args: &[Value]) -> Value {
        self.function
            .append(self.block, op, args, Width::Byte, self.span)
    }

    /// A block that `share` of this one's runs reach.
    fn new_block(&mut self, share: f32) -> Block {
        let block = self.function.new_block();
        self.function.blocks[block].frequency = self.function.blocks[self.block].frequency * share;
        block
    }

    fn is_hot(&self) -> bool {
        self.shared.goal == Optimisation::Speed && self.function.blocks[self.block].frequency >= HOT
    }

    fn is_very_hot(&self) -> bool {
        self.is_hot() && self.function.blocks[self.block].frequency >= VERY_HOT
    }

    /// Calls a routine of the runtime, and gives the bytes of all its results.
    fn call(&mut self, routine: RoutineId, args: &[Value]) -> Bytes {
        if routine == abi::routine::WORD_SQUARE_ROOT.id() {
            self.want_if_hot(abi::symbol::FAST_SQUARE_ROOT);
        }
        let op = self.program.call_of(routine);
        let call = self.emit(op, args);
        let outputs = routine.signature().outputs.iter().flatten().count();
        (0..outputs as u8)
            .map(|position| self.emit(Op::Byte(ByteOp::Result(position)), &[call]))
            .collect()
    }

    /// Asks for the runtime's faster and larger routines, if this place is hot.
    fn want_if_hot(&mut self, flag: abi::Symbol) {
        if self.is_hot() && !self.shared.flags.contains(&flag) {
            self.shared.flags.push(flag);
        }
    }

    fn split_instruction(&mut self, value: Value) -> Bytes {
        let instruction = &self.wide.values[value];
        let (width, range) = (instruction.width, self.ranges.defined(self.wide, value));
        let byte_of = |splitter: &Self, variable: Variable, position: usize| {
            Variable::new(splitter.shared.first_bytes[variable].index() + position)
        };
        let args: SmallVec<[Number; 2]> = instruction
            .args
            .iter()
            .map(|&arg| self.operand(arg))
            .collect();
        match instruction.op {
            Op::Binary(Binary::Add) if self.never_carries(&instruction.args, &args) => {
                self.add_apart(&args[0], &args[1])
            }
            Op::Binary(Binary::Add) => self.add(&args[0], &args[1]).bytes,
            Op::Binary(Binary::Sub) => self.subtract(&args[0], &args[1]).bytes,
            Op::Binary(Binary::Mul) => self.multiply(&args[0], &args[1], range),
            Op::Binary(op @ (Binary::DivUnsigned | Binary::DivSigned | Binary::RemUnsigned)) => {
                self.divide(op, &args[0], &args[1], range)
            }
            Op::Binary(op) => args[0]
                .bytes
                .iter()
                .zip(&args[1].bytes)
                .map(|(&left, &right)| self.logic(op, left, right))
                .collect(),
            Op::ShiftLeft(by) => self
                .shift_by_table(&args[0], by)
                .unwrap_or_else(|| self.shift_left(&args[0], by).bytes),
            Op::ShiftRightUnsigned(by) => self.shift_right(&args[0], by, false).bytes,
            Op::ShiftRightSigned(by) => self.shift_right(&args[0], by, true).bytes,
            op @ (Op::ZeroExtend | Op::SignExtend | Op::Truncate | Op::Within { .. }) => {
                self.resize(&args[0], width, op == Op::SignExtend).bytes
            }
            Op::Get(variable) => (0..width.bytes())
                .map(|position| self.emit(Op::Get(byte_of(self, variable, position)), &[]))
                .collect(),
            Op::Set(variable) => {
                for (position, byte) in self.bytes_of(instruction.args[0]).into_iter().enumerate() {
                    self.emit(Op::Set(byte_of(self, variable, position)), &[byte]);
                }
                Bytes::new()
            }
            op => {
                let bytes: Bytes = args.iter().flat_map(|arg| &arg.bytes).copied().collect();
                match op {
                    Op::Runtime { routine, .. } => self
                        .call(routine, &bytes)
                        .into_iter()
                        .take(width.bytes())
                        .collect(),
                    _ => Bytes::from_elem(self.emit(op, &bytes), 1),
                }
            }
        }
    }

    fn split_exit(&mut self, exit: &Exit) {
        let edges: Vec<Edge> = exit
            .edges
            .iter()
            .map(|edge| Edge {
                to: edge.to,
                args: edge
                    .args
                    .iter()
                    .flat_map(|&arg| self.bytes_of(arg))
                    .collect(),
            })
            .collect();
        let args: SmallVec<[Number; 2]> = exit.args.iter().map(|&arg| self.operand(arg)).collect();
        match &exit.kind {
            ExitKind::Branch(condition) => {
                self.branch(*condition, &args[0], &args[1], [&edges[0], &edges[1]])
            }
            ExitKind::Switch(cases) => self.switch(&args[0], cases, &edges),
            kind => self.finish(kind.clone(), &[], edges),
        }
    }

    fn finish(&mut self, kind: ExitKind, args: &[Value], edges: impl IntoIterator<Item = Edge>) {
        self.function.blocks[self.block].exit = Exit::new(kind, args, edges, self.span);
    }
}
