//! Puts code around a handler that gives back what the handler borrows.

use super::Handler;
use super::marks::Marks;
use super::touches::{Item, STRING_SIZE};
use crate::abi::{RoutineId, State, routine, symbol};
use crate::ir::{
    Address, Block, Condition, Edge, Entry, Exit, ExitKind, Function, FunctionId, Object,
    ObjectData, Op, Program, Symbol, Value, Width,
};
use crate::source::Span;

/// Anything larger is copied by the runtime.
const MOST_BYTES_IN_LINE: u32 = 8;

pub fn add(program: &mut Program, handler: &Handler, marks: &Marks) {
    let mut marked: Vec<(Object, Vec<Item>)> = Vec::new();
    marked.extend(marks.at_work.map(|mark| (mark, handler.borrowed.clone())));
    for (item, &mark) in &marks.just_set {
        let is_changed = handler.uses.get(item).is_some_and(|used| used.writes);
        let is_given = is_changed && !handler.borrowed.contains(item);
        marked.push((mark, Vec::from_iter(is_given.then_some(*item))));
    }
    let writes_marks = !handler.reached.is_disjoint(&marks.writers);
    marked.retain(|(_, items)| writes_marks || !items.is_empty());
    let uses_pool = handler.uses.keys().any(|&item| match item {
        Item::State(state) => state == State::Unit(symbol::STRING_TOP),
        Item::Object(object) => is_in_pool(program, object),
    });
    if marked.is_empty() && handler.locals.is_empty() && !uses_pool {
        return;
    }

    let body = move_body(program, handler.id);
    let function = Function::new(format!("{}_guard", program.functions[body].name));
    let mut writer = Writer {
        program,
        block: function.start,
        function,
    };
    let locals = writer.save(&handler.locals);
    let marked: Vec<_> = (marked.iter())
        .map(|(mark, items)| (writer.save(&[Item::Object(*mark)]), writer.save(items)))
        .collect();
    for &item in &handler.locals {
        // The program's text must stay as it is, so the variable starts without any.
        if let Item::Object(object) = item
            && is_in_pool(writer.program, object)
        {
            writer.clear(object);
        }
    }
    if uses_pool {
        writer.call(routine::STRINGS_ENTER_INTERRUPT.id(), &[]);
    }
    writer.add(Op::Call(body), &[]);
    if uses_pool {
        writer.call(routine::STRINGS_LEAVE_INTERRUPT.id(), &[]);
    }
    writer.restore(&locals);
    for (mark, items) in &marked {
        if writes_marks {
            writer.restore(mark);
        }
        if let [Saved::Bytes(_, was_on)] = &mark[..] {
            writer.restore_if(was_on[0], items);
        }
    }
    let Writer {
        mut function,
        block,
        ..
    } = writer;
    function.blocks[block].exit.kind = ExitKind::Return;
    function.entry = Entry::Interrupt;
    program.functions[handler.id] = function;
}

fn is_in_pool(program: &Program, object: Object) -> bool {
    let data = &program.objects[object];
    data.sharing.is_text && u32::from(data.stride) >= STRING_SIZE
}

/// Gives a handler's code a function of its own, for all but the interrupt to call.
fn move_body(program: &mut Program, handler: FunctionId) -> FunctionId {
    let mut code = std::mem::take(&mut program.functions[handler]);
    code.entry = Entry::Internal;
    let body = program.functions.push(code);
    for (_, symbol) in &mut program.exports {
        if *symbol == Symbol::Function(handler) {
            *symbol = Symbol::Function(body);
            program.functions[body].entry = Entry::Exported;
        }
    }
    let from_assembly = (program.assembly.values_mut()).flat_map(|it| &mut it.leads_to);
    for target in from_assembly.filter(|it| **it == handler) {
        *target = body;
        program.functions[body].entry = Entry::Exported;
    }
    for function in program.functions.values_mut() {
        let instructions = function.values.values_mut();
        for call in instructions.filter(|it| it.op == Op::Call(handler)) {
            call.op = Op::Call(body);
        }
        let exits = function.blocks.values_mut().map(|it| &mut it.exit.kind);
        for exit in exits.filter(|it| **it == ExitKind::TailCall(handler)) {
            *exit = ExitKind::TailCall(body);
        }
    }
    body
}

enum Saved {
    Bytes(Item, Vec<Value>),
    Copy { original: Object, copy: Object },
}

struct Writer<'p> {
    program: &'p mut Program,
    function: Function,
    block: Block,
}

impl Writer<'_> {
    fn save(&mut self, items: &[Item]) -> Vec<Saved> {
        items.iter().map(|&item| self.save_one(item)).collect()
    }

    fn save_one(&mut self, item: Item) -> Saved {
        let size = match item {
            Item::Object(object) => self.program.objects[object].size(),
            Item::State(state) => state.size().unwrap_or_default().into(),
        };
        if let (Item::Object(original), true) = (item, size > MOST_BYTES_IN_LINE) {
            let copy = self.program.objects.push(ObjectData {
                pinned: true,
                ..ObjectData::zeroed("saved by a handler", 1, size)
            });
            self.copy(original, copy);
            return Saved::Copy { original, copy };
        }
        let bytes = (0..size as i32).map(|offset| {
            let address = self.address(item, offset);
            self.add(Op::Peek, &[address])
        });
        Saved::Bytes(item, bytes.collect())
    }

    fn restore(&mut self, saved: &[Saved]) {
        for one in saved {
            match *one {
                Saved::Copy { original, copy } => self.copy(copy, original),
                Saved::Bytes(item, ref bytes) => {
                    (0..)
                        .zip(bytes)
                        .for_each(|(offset, &byte)| self.write(item, offset, byte));
                }
            }
        }
    }

    fn restore_if(&mut self, mark: Value, saved: &[Saved]) {
        let [marked, after] = [(); 2].map(|()| self.function.new_block());
        let zero = self.function.constant(Width::Byte, 0);
        let (test, edges) = (ExitKind::Branch(Condition::Equal), [after, marked]);
        self.function.blocks[self.block].exit =
            Exit::new(test, &[mark, zero], edges.map(Edge::to), Span::default());
        self.block = marked;
        self.restore(saved);
        self.function.blocks[marked].exit = Exit::jump(Edge::to(after), Span::default());
        self.block = after;
    }

    fn clear(&mut self, object: Object) {
        let zero = self.function.constant(Width::Byte, 0);
        for offset in 0..self.program.objects[object].size() {
            self.write(Item::Object(object), offset as i32, zero);
        }
    }

    fn copy(&mut self, from: Object, to: Object) {
        let size = self.program.objects[from].size();
        let size = self.function.constant(Width::Word, size);
        let [from, to] = [from, to].map(|object| self.address(Item::Object(object), 0));
        self.call(routine::MOVE_MEMORY.id(), &[from, to, size]);
    }

    fn write(&mut self, item: Item, offset: i32, byte: Value) {
        let address = self.address(item, offset);
        self.add(Op::Poke, &[address, byte]);
    }

    fn address(&mut self, item: Item, offset: i32) -> Value {
        let address = match item {
            Item::Object(object) => Address::of(Symbol::Object(object)),
            Item::State(State::Unit(unit)) => {
                Address::of(Symbol::Name(self.program.name(unit.name())))
            }
            Item::State(State::Register(at)) => Address::of(Symbol::Absolute).plus(at.into()),
        };
        let op = Op::Address(address.plus(offset));
        self.function.make(op, &[], Width::Word, Span::default())
    }

    fn call(&mut self, routine: RoutineId, arguments: &[Value]) {
        let call = self.program.call_of(routine);
        self.add(call, arguments);
    }

    fn add(&mut self, op: Op, arguments: &[Value]) -> Value {
        (self.function).append(self.block, op, arguments, Width::Byte, Span::default())
    }
}
