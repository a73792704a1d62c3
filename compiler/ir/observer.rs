//! A debugger, as the optimiser sees it: a function that every statement calls, which reads each
//! variable and may set it. No pass needs to know more, and the back end makes a label of each call.

use cranelift_entity::EntityRef;
use fixedbitset::FixedBitSet;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Access, Address, Binary, Datum, ExitKind, Function, FunctionId, Object, Op, Program, Symbol,
    Value, Variable, Width,
};
use crate::source::Span;

/// The function writes each byte that it reads to the next address from this name on. So once it
/// has been lowered, it shows where that byte has come to be.
const OUTPUT: &str = "debugger";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Storage {
    Variable(Variable),
    Object(Object),
}

/// A variable or an object, with the offset and width of each of its fields.
pub type Request = (Storage, Vec<(u16, Width)>);

#[derive(Clone, Debug)]
pub struct Observer {
    pub function: FunctionId,
    /// In the order of the requests.
    pub items: Vec<Observed>,
}

#[derive(Clone, Debug)]
pub struct Observed {
    /// Of each byte of an element.
    pub homes: Vec<Home>,
    /// Whether a handler may find it half written.
    pub is_exposed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Home {
    /// Not known yet: the function writes it at this offset from `OUTPUT`.
    Output(u16),
    Constant(Datum),
    Variable(Variable),
    /// That of the first element, and the distance to the next.
    Memory(Address, u16),
}

/// Gives the function its body. That waits until sharing has been worked out, in which it has no part.
pub fn fill(program: &mut Program, id: FunctionId, requests: Vec<Request>, may_set: bool) {
    let handlers = program.reachable_from(program.handlers());
    let (by_handlers, by_others) = (
        touched(program, &handlers, false),
        touched(program, &program.interruptible(), true),
    );
    store_at_once(program, id, &requests);
    let output = Address::of(Symbol::Name(program.name(OUTPUT)));
    let mut writer = Writer {
        function: Function::new(OUTPUT),
        output,
        written: 0,
    };
    let anything = writer.anything();
    let index = writer.add(Op::Peek, &[], Width::Byte);
    let index = writer.add(Op::ZeroExtend, &[index], Width::Word);
    let mut items = Vec::new();
    for (storage, fields) in requests {
        let mut homes = Vec::new();
        let mut is_written = by_others.contains(&storage);
        for (field, width) in fields {
            let (read, write, args) = match storage {
                Storage::Object(object) if program.objects[object].pinned => {
                    let first = Address::of(Symbol::Object(object)).plus(field.into());
                    let stride = program.objects[object].stride;
                    let at = |byte| Home::Memory(first.plus(byte as i32), stride);
                    homes.extend((0..width.bytes()).map(at));
                    is_written = true;
                    continue;
                }
                Storage::Object(object) => {
                    let access = Access { object, field };
                    (Op::Load(access), Op::Store(access), vec![index])
                }
                Storage::Variable(variable) => (Op::Get(variable), Op::Set(variable), vec![]),
            };
            let value = writer.add(read, &args, width);
            homes.extend((0..width.bytes()).map(|byte| writer.show(value, byte)));
            if may_set {
                let new = writer.truncate(anything, width);
                writer.add(write, &[&args[..], &[new]].concat(), width);
            }
        }
        let is_exposed = is_written && !by_handlers.contains(&storage);
        items.push(Observed { homes, is_exposed });
    }
    let start = writer.function.start;
    writer.function.blocks[start].exit.kind = ExitKind::Return;
    program.functions[id] = writer.function;
    program.observer = Some(Observer {
        function: id,
        items,
    });
}

/// Whether a call of the function, with this span, begins a statement.
pub fn begins_statement(span: Span) -> bool {
    span.start < span.end
}

/// A further call after each assignment has the statement itself write to memory, and not the next.
fn store_at_once(program: &mut Program, observer: FunctionId, requests: &[Request]) {
    let observed: FxHashSet<Storage> = requests.iter().map(|request| request.0).collect();
    for function in program.functions.values_mut() {
        for block in function.blocks.keys() {
            for value in std::mem::take(&mut function.blocks[block].body) {
                function.blocks[block].body.push(value);
                if let Op::Set(variable) = function.op(value)
                    && observed.contains(&Storage::Variable(variable))
                {
                    let mut span = function.values[value].span;
                    span.end = span.start;
                    function.append(block, Op::Call(observer), &[], Width::Byte, span);
                }
            }
        }
    }
}

/// Reads from the lowered function where each byte is, and empties it.
pub fn locate(program: &mut Program) {
    let Some(observer) = &mut program.observer else {
        return;
    };
    let mut empty = Function::new(OUTPUT);
    let start = empty.start;
    empty.blocks[start].exit.kind = ExitKind::Return;
    let function = std::mem::replace(&mut program.functions[observer.function], empty);
    let mut found = FxHashMap::default();
    for instruction in function.instructions() {
        if let Op::Write { address, .. } = instruction.op
            && matches!(address.symbol, Symbol::Name(_))
        {
            let home = match function.op(instruction.args[1]) {
                Op::Constant(byte) => Some(Home::Constant(Datum::Byte(byte as u8))),
                Op::AddressByte(datum) => Some(Home::Constant(datum)),
                Op::Get(variable) => Some(Home::Variable(variable)),
                Op::Read { address, .. } => Some(Home::Memory(address, 1)),
                _ => None,
            };
            found.extend(home.map(|home| (address.offset as u16, home)));
        }
    }
    for home in observer.items.iter_mut().flat_map(|it| &mut it.homes) {
        if let Home::Output(position) = *home {
            *home = found.get(&position).copied().unwrap_or(*home);
        }
    }
}

fn touched(program: &Program, functions: &FixedBitSet, only_writes: bool) -> FxHashSet<Storage> {
    let functions = functions.ones().map(FunctionId::new);
    let code = functions.flat_map(|id| program.functions[id].instructions());
    code.filter_map(|instruction| match instruction.op {
        Op::Set(variable) => Some(Storage::Variable(variable)),
        Op::Store(access) => Some(Storage::Object(access.object)),
        Op::Get(variable) if !only_writes => Some(Storage::Variable(variable)),
        Op::Load(access) if !only_writes => Some(Storage::Object(access.object)),
        _ => None,
    })
    .collect()
}

struct Writer {
    function: Function,
    output: Address,
    written: u16,
}

impl Writer {
    /// A PEEK or a POKE gets its address here.
    fn add(&mut self, op: Op, args: &[Value], width: Width) -> Value {
        let (span, mut args) = (Span::default(), args.to_vec());
        if matches!(op, Op::Peek | Op::Poke) {
            let address = Op::Address(self.output.plus(self.written.into()));
            args.insert(0, self.function.make(address, &[], Width::Word, span));
        }
        (self.function).append(self.function.start, op, &args, width, span)
    }

    fn truncate(&mut self, value: Value, width: Width) -> Value {
        match self.function.width(value) == width {
            true => value,
            false => self.add(Op::Truncate, &[value], width),
        }
    }

    /// A value of which no bit is known.
    fn anything(&mut self) -> Value {
        let zero = self.function.constant(Width::Long, 0);
        (0..Width::Long.bytes()).fold(zero, |high, _| {
            let byte = self.add(Op::Peek, &[], Width::Byte);
            let low = self.add(Op::ZeroExtend, &[byte], Width::Long);
            let high = self.add(Op::ShiftLeft(8), &[high], Width::Long);
            self.add(Op::Binary(Binary::Or), &[high, low], Width::Long)
        })
    }

    fn show(&mut self, value: Value, byte: usize) -> Home {
        let width = self.function.width(value);
        let shifted = match byte {
            0 => value,
            _ => self.add(Op::ShiftRightUnsigned(8 * byte as u8), &[value], width),
        };
        let byte = self.truncate(shifted, Width::Byte);
        self.add(Op::Poke, &[byte], Width::Byte);
        let home = Home::Output(self.written);
        self.written = self.written.wrapping_add(1);
        home
    }
}

impl Program {
    pub fn is_observer(&self, id: FunctionId) -> bool {
        self.observer.as_ref().is_some_and(|it| it.function == id)
    }
}
