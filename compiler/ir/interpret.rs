//! Runs IR directly. This says what the IR means, and lets tests hold the optimiser to it.
//!
//! The runtime is not run: a call is recorded, and its result is a number made from the record so far.

use std::hash::{BuildHasher, Hash};

use cranelift_entity::SecondaryMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{
    Access, Address, Block, Datum, ExitKind, FunctionId, Name, Object, Op, Program, Symbol, Value,
    Variable, Width,
};

/// Something that the world outside the program can see.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Event {
    Poke {
        address: u16,
        byte: u8,
    },
    PinnedStore {
        object: Object,
        offset: u32,
        value: u32,
    },
    Runtime {
        name: Name,
        args: Vec<u32>,
    },
    Assembly,
    End,
}

#[derive(Default)]
pub struct Run {
    pub events: Vec<Event>,
    /// How many events came before the first access outside an array. What follows one is not defined.
    pub defined: Option<usize>,
}

struct Frame {
    function: FunctionId,
    block: Block,
    position: usize,
    values: SecondaryMap<Value, u32>,
}

struct Interpreter<'a> {
    program: &'a Program,
    frames: Vec<Frame>,
    variables: SecondaryMap<Variable, u32>,
    stored: FxHashMap<(Object, u32), u8>,
    poked: FxHashMap<u16, u8>,
    run: Run,
}

/// Runs the main function for at most this many instructions.
pub fn interpret(program: &Program, steps: usize) -> Run {
    let mut interpreter = Interpreter {
        program,
        frames: Vec::new(),
        variables: SecondaryMap::new(),
        stored: FxHashMap::default(),
        poked: FxHashMap::default(),
        run: Run::default(),
    };
    interpreter.enter(program.main);
    for _ in 0..steps {
        let Some(frame) = interpreter.frames.pop() else {
            interpreter.run.events.push(Event::End);
            break;
        };
        interpreter.step(frame);
    }
    interpreter.run
}

fn scramble(seed: impl Hash) -> u32 {
    (FxBuildHasher.hash_one(seed) >> 20) as u32
}

fn locate(Address { symbol, offset }: Address) -> u32 {
    let base = if symbol == Symbol::Absolute {
        0
    } else {
        scramble(symbol)
    };
    base.wrapping_add_signed(offset) & 0xFFFF
}

impl Interpreter<'_> {
    fn enter(&mut self, function: FunctionId) {
        let block = self.program.functions[function].start;
        self.frames.push(Frame {
            function,
            block,
            position: 0,
            values: SecondaryMap::new(),
        });
    }

    fn read(&self, frame: &Frame, values: &[Value]) -> Vec<u32> {
        let function = &self.program.functions[frame.function];
        let read = |&value: &Value| match function.op(value) {
            Op::Constant(constant) => constant,
            Op::Address(address) => locate(address),
            _ => frame.values[value],
        };
        values.iter().map(read).collect()
    }

    /// Runs one instruction or exit of a frame, and puts the frame back unless it is finished.
    fn step(&mut self, mut frame: Frame) {
        let function = &self.program.functions[frame.function];
        let block = &function.blocks[frame.block];
        if let Some(&value) = block.body.get(frame.position) {
            let instruction = &function.values[value];
            let args = self.read(&frame, &instruction.args);
            let from = instruction
                .args
                .first()
                .map_or(instruction.width, |&arg| function.width(arg));
            frame.values[value] = self.execute(instruction.op, args, from, instruction.width)
                & instruction.width.mask();
            frame.position += 1;
            self.frames.push(frame);
            if let Op::Call(callee) = instruction.op {
                self.enter(callee);
            }
            return;
        }
        let args = self.read(&frame, &block.exit.args);
        let edge = match &block.exit.kind {
            ExitKind::Jump => 0,
            ExitKind::Branch(condition) => {
                usize::from(!condition.holds(function.width(block.exit.args[0]), args[0], args[1]))
            }
            ExitKind::Switch(cases) => cases
                .iter()
                .position(|&case| case == args[0])
                .unwrap_or(cases.len()),
            ExitKind::Return => return,
            ExitKind::TailCall(callee) => return self.enter(*callee),
            ExitKind::Halt => return self.frames.clear(),
            kind => unreachable!("{kind:?} is byte level"),
        };
        let edge = &block.exit.edges[edge];
        for (&parameter, passed) in function.blocks[edge.to]
            .parameters
            .iter()
            .zip(self.read(&frame, &edge.args))
        {
            frame.values[parameter] = passed;
        }
        self.frames.push(Frame {
            block: edge.to,
            position: 0,
            ..frame
        });
    }

    fn execute(&mut self, op: Op, args: Vec<u32>, from: Width, width: Width) -> u32 {
        match op {
            Op::Binary(op) => return op.apply(width, args[0], args[1]),
            Op::Get(variable) => return self.variables[variable],
            Op::Set(variable) => self.variables[variable] = args[0],
            Op::Load(access) => {
                let first = self.offset(access, args[0]);
                let bytes = (first..first + width.bytes() as u32)
                    .rev()
                    .map(|at| self.byte(access.object, at));
                return bytes.fold(0, |number, byte| number << 8 | u32::from(byte));
            }
            Op::Store(access @ Access { object, .. }) => {
                let offset = self.offset(access, args[0]);
                for (at, byte) in (offset..).zip(args[1].to_le_bytes()).take(width.bytes()) {
                    self.stored.insert((object, at), byte);
                }
                self.run
                    .events
                    .extend(
                        self.program.objects[object]
                            .pinned
                            .then_some(Event::PinnedStore {
                                object,
                                offset,
                                value: args[1],
                            }),
                    );
            }
            Op::Peek => {
                return self
                    .poked
                    .get(&(args[0] as u16))
                    .map_or(scramble(self.run.events.len()), |&byte| byte.into());
            }
            Op::Poke => {
                let (address, byte) = (args[0] as u16, args[1] as u8);
                self.poked.insert(address, byte);
                self.run.events.push(Event::Poke { address, byte });
            }
            Op::Runtime {
                label, pure: true, ..
            } => return scramble((label, args)),
            Op::Runtime { label: name, .. } => {
                self.run.events.push(Event::Runtime { name, args });
                return scramble(self.run.events.len());
            }
            Op::Assembly(_) => self.run.events.push(Event::Assembly),
            Op::DropReturn => drop(self.frames.pop()),
            Op::Call(_) => {}
            _ => {
                return op
                    .apply_unary(from, width, args[0])
                    .unwrap_or_else(|| unreachable!("{op:?} is byte level"));
            }
        }
        0
    }

    fn offset(&mut self, access: Access, index: u32) -> u32 {
        let (data, element) = (&self.program.objects[access.object], index);
        if element >= data.count {
            self.run.defined.get_or_insert(self.run.events.len());
        }
        element * u32::from(data.stride) + u32::from(access.field)
    }

    fn byte(&self, object: Object, at: u32) -> u8 {
        self.stored.get(&(object, at)).copied().unwrap_or_else(|| {
            match self.program.objects[object].datum(at as usize) {
                Datum::Byte(byte) => byte,
                Datum::Low(address) => locate(address) as u8,
                Datum::High(address) => (locate(address) >> 8) as u8,
            }
        })
    }
}
