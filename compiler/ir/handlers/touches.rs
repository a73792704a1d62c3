//! What each instruction does to memory that a handler might share.

use cranelift_entity::{EntityRef, SecondaryMap};
use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use super::Uses;
use crate::abi::{self, Effects, Guard, State, Use};
use crate::asm;
use crate::ir::{
    Access, Address, ExitKind, Function, FunctionId, Object, Op, Program, Symbol, Value, Width,
};

/// An address and a length.
pub const STRING_SIZE: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Item {
    Object(Object),
    State(State),
}

#[derive(Clone, Copy)]
pub struct Touch {
    pub item: Item,
    pub used: Use,
    /// What the item held before does not matter afterwards.
    pub sets: bool,
}

pub struct Touches(SecondaryMap<FunctionId, FxHashMap<Value, Vec<Touch>>>);

impl Item {
    pub fn guard(self, program: &Program) -> Guard {
        match self {
            Item::Object(object) => program.objects[object].sharing.guard,
            Item::State(state) => state.guard(),
        }
    }

    /// Whether it is a variable or an array, and not a pen, a cursor or the runtime's.
    pub fn is_data(self, program: &Program) -> bool {
        matches!(self, Item::Object(_))
            && !matches!(self.guard(program), Guard::Cursor | Guard::Style)
    }

    pub fn is_text(self, program: &Program) -> bool {
        matches!(self, Item::Object(object) if program.objects[object].sharing.is_text)
    }
}

impl Touches {
    pub fn new(program: &Program) -> Self {
        let exports = program.exports.iter();
        let exported: FxHashMap<&str, Symbol> = exports
            .map(|(label, symbol)| (label.as_str(), *symbol))
            .collect();
        let mut all = SecondaryMap::<_, FxHashMap<_, _>>::new();
        for (id, function) in &program.functions {
            for block in function.blocks.values() {
                let mut stored = FxHashMap::default();
                for &value in &block.body {
                    let mut found = touches(program, &exported, function, value);
                    if let Op::Store(access) = function.op(value) {
                        let width = function.width(value);
                        found[0].sets = completes(program, &mut stored, access, width);
                    }
                    all[id].extend((!found.is_empty()).then_some((value, found)));
                }
            }
        }
        Touches(all)
    }

    /// Instructions that have been added since have none.
    pub fn of(&self, id: FunctionId, value: Value) -> &[Touch] {
        self.0[id].get(&value).map_or(&[], Vec::as_slice)
    }

    /// What a handler does to the runtime's state on its way to stop the program spoils nothing.
    pub fn within(&self, program: &Program, functions: &FixedBitSet, is_handler: bool) -> Uses {
        let mut uses = Uses::new();
        for id in functions.ones().map(FunctionId::new) {
            for block in program.functions[id].blocks.values() {
                let is_last = is_handler && block.exit.kind == ExitKind::Halt;
                for touch in block.body.iter().flat_map(|&value| self.of(id, value)) {
                    if !is_last || matches!(touch.item, Item::Object(_)) {
                        uses.entry(touch.item).or_default().add(touch.used);
                    }
                }
            }
        }
        uses
    }
}

/// Whether a block has now stored all the bytes of a variable, as it does one by one to a record.
fn completes(
    program: &Program,
    stored: &mut FxHashMap<Object, FixedBitSet>,
    access: Access,
    width: Width,
) -> bool {
    let (data, first) = (&program.objects[access.object], usize::from(access.field));
    let none = || FixedBitSet::with_capacity(data.stride.into());
    data.count == 1 && {
        let bytes = stored.entry(access.object).or_insert_with(none);
        bytes.insert_range(first..first + width.bytes());
        bytes.is_full()
    }
}

fn touches(
    program: &Program,
    exported: &FxHashMap<&str, Symbol>,
    function: &Function,
    value: Value,
) -> Vec<Touch> {
    let instruction = &function.values[value];
    let touch = |item, used, sets| Touch { item, used, sets };
    // A routine that overwrites takes a string variable, or else a number of bytes last.
    let is_filled = |object: Object| {
        let data = &program.objects[object];
        let last = instruction.args.last().copied();
        let filled = last.and_then(|size| function.as_constant(size));
        Some(data.size())
            == if data.sharing.is_text {
                Some(STRING_SIZE)
            } else {
                filled
            }
    };
    let pointee = |position| item_at(program, function.base(function.arg(value, position))?);
    match instruction.op {
        Op::Load(access) => vec![touch(Item::Object(access.object), Use::READ, false)],
        Op::Store(access) => vec![touch(Item::Object(access.object), Use::WRITE, false)],
        Op::Peek => Vec::from_iter(pointee(0).map(|item| touch(item, Use::READ, false))),
        Op::Poke => Vec::from_iter(
            pointee(0).map(|item| touch(item, Use::WRITE, matches!(item, Item::State(_)))),
        ),
        Op::Runtime { routine, .. } => {
            let overwritten = routine.signature().overwrites;
            let mut found = Vec::from_iter(by_routine(routine.name()));
            for (position, &argument) in instruction.args.iter().enumerate() {
                match function.base(argument).map(|address| address.symbol) {
                    // A routine to call back.
                    Some(Symbol::Name(name)) => found.extend(by_routine(&program.names[name])),
                    // A string, a NUMBER or a record; pictures and buffers are plain bytes.
                    Some(Symbol::Object(object)) if program.objects[object].stride > 1 => {
                        found.push(match overwritten == Some(position) {
                            true => touch(Item::Object(object), Use::WRITE, is_filled(object)),
                            false => touch(Item::Object(object), Use::CHANGE, false),
                        });
                    }
                    _ => {}
                }
            }
            found
        }
        Op::Assembly(id) => {
            let mut found = Vec::new();
            for line in program.assembly[id].lines_run() {
                let (operand, used) = abi::operand_use(line);
                for (_, name) in asm::names(operand) {
                    let item = match exported.get(name) {
                        Some(&Symbol::Object(object)) => Some(Item::Object(object)),
                        _ => State::named(name, 0).map(Item::State),
                    };
                    found.extend(item.map(|item| touch(item, used, false)));
                    found.extend(by_routine(name));
                }
                let registers = asm::addresses(line).into_iter().filter_map(State::at);
                found.extend(registers.map(|state| touch(Item::State(state), used, false)));
            }
            found
        }
        _ => Vec::new(),
    }
}

fn by_routine(name: &str) -> impl Iterator<Item = Touch> + use<> {
    let effects = abi::Symbol::named(name).map(abi::Symbol::effects);
    effects.into_iter().flat_map(|effects| {
        effects.state.iter().map(|(&state, &used)| Touch {
            item: Item::State(state),
            used,
            sets: effects.sets.contains(&state),
        })
    })
}

fn item_at(program: &Program, Address { symbol, offset }: Address) -> Option<Item> {
    match symbol {
        Symbol::Object(object) => Some(Item::Object(object)),
        Symbol::Name(name) => State::named(&program.names[name], offset).map(Item::State),
        Symbol::Absolute => State::at(offset as u16).map(Item::State),
        Symbol::Function(_) => None,
    }
}

fn effects(op: Op) -> Option<&'static Effects> {
    match op {
        Op::Runtime { routine, .. } => Some(abi::Symbol::from(routine).effects()),
        _ => None,
    }
}

pub fn waits(op: Op) -> bool {
    effects(op).is_some_and(|effects| effects.waits.is_some())
}

pub fn allows_interrupts(program: &Program, op: Op) -> bool {
    match op {
        Op::Assembly(id) => {
            let mut words = program.assembly[id]
                .lines_run()
                .flat_map(|line| asm::names(line));
            words.any(|(_, word)| word.eq_ignore_ascii_case("cli"))
        }
        _ => effects(op).is_some_and(|effects| effects.allows_interrupts),
    }
}

/// Whether anything may happen, for any length of time.
pub fn is_open_ended(program: &Program, op: Op) -> bool {
    matches!(op, Op::Call(_) | Op::Assembly(_) | Op::DropReturn)
        || waits(op)
        || allows_interrupts(program, op)
}
