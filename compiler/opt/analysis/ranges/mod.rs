//! The range of every value, variable and array element in the program.
//!
//! Ranges grow from nothing until no sweep changes them, and then shrink for two more sweeps.
//! A value's range is the one at its definition; `at` adds what the branches above a use have shown.

mod interval;
mod queries;
mod sweep;

use cranelift_entity::{PrimaryMap, SecondaryMap};
pub use interval::Interval;
use rustc_hash::FxHashMap;

use crate::ir::{
    Block, Cfg, Datum, Function, FunctionId, Object, Op, Program, Value, Variable, Width,
};

const MOST_SWEEPS: usize = 80;
const TYPE_LIMITS: [i64; 9] = [0, -1, 127, -128, 255, 32767, -32768, 65535, i32::MAX as i64];

pub struct Ranges {
    pub of: PrimaryMap<FunctionId, FunctionRanges>,
}

pub struct FunctionRanges {
    pub cfg: Cfg,
    /// Nothing, for a value that is never computed.
    values: SecondaryMap<Value, Option<Interval>>,
    growth: SecondaryMap<Value, u8>,
    reached: SecondaryMap<Block, bool>,
    /// The blocks whose branch compares each value, or one that follows from it, in reverse postorder.
    tests: SecondaryMap<Value, Vec<Block>>,
}

/// Somewhere that a value can wait between a write and a read.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Cell {
    Variable(Variable),
    Field(Object, u16, Width),
}

#[derive(Clone)]
struct Contents {
    initial: Interval,
    range: Interval,
    /// What the current sweep has seen written.
    written: Interval,
    growth: u8,
    /// The elements of an array.
    count: u32,
}

impl Ranges {
    pub fn new(program: &Program) -> Self {
        let mut ranges = Self::blank(program);
        let mut cells = initial_contents(program);
        if !(0..MOST_SWEEPS).any(|_| !ranges.sweep(program, &mut cells, true)) {
            return Self::unknown(program);
        }
        for _ in 0..2 {
            ranges.sweep(program, &mut cells, false);
            for contents in cells.values_mut() {
                contents.range = contents.written;
            }
        }
        ranges
    }

    /// Knows the constants and nothing else.
    pub fn unknown(program: &Program) -> Self {
        let mut ranges = Self::blank(program);
        for (id, function) in &program.functions {
            let known = &mut ranges.of[id];
            known.reached = SecondaryMap::with_default(true);
            known.tests.clear();
            for (value, instruction) in &function.values {
                known.values[value].get_or_insert(Interval::full(instruction.width));
            }
        }
        ranges
    }

    fn blank(program: &Program) -> Self {
        Self {
            of: program
                .functions
                .values()
                .map(FunctionRanges::new)
                .collect(),
        }
    }

    /// Says whether anything grew.
    fn sweep(
        &mut self,
        program: &Program,
        cells: &mut FxHashMap<Cell, Contents>,
        growing: bool,
    ) -> bool {
        for contents in cells.values_mut() {
            contents.written = contents.initial;
        }
        let mut changed = false;
        for (id, function) in &program.functions {
            let ranges = &mut self.of[id];
            for position in 0..ranges.cfg.order.len() {
                changed |= ranges.visit(function, ranges.cfg.order[position], cells, growing);
            }
        }
        changed
    }
}

fn cell_of(function: &Function, value: Value) -> Option<Cell> {
    match function.op(value) {
        Op::Get(variable) | Op::Set(variable) => Some(Cell::Variable(variable)),
        Op::Load(access) | Op::Store(access) => Some(Cell::Field(
            access.object,
            access.field,
            function.width(value),
        )),
        _ => None,
    }
}

/// The cells that are worth following: not pinned, and not also written as part of another field.
fn initial_contents(program: &Program) -> FxHashMap<Cell, Contents> {
    let mut cells = FxHashMap::default();
    let mut fields: SecondaryMap<Object, Vec<(u16, Width)>> = SecondaryMap::new();
    let mut add = |cell, initial| {
        let count = if let Cell::Field(object, ..) = cell {
            program.objects[object].count
        } else {
            1
        };
        cells.insert(
            cell,
            Contents {
                initial,
                range: initial,
                written: initial,
                growth: 0,
                count,
            },
        )
    };
    for function in program.functions.values() {
        for &value in function.blocks.values().flat_map(|block| &block.body) {
            match cell_of(function, value) {
                Some(Cell::Field(object, field, width))
                    if !fields[object].contains(&(field, width)) =>
                {
                    fields[object].push((field, width));
                }
                Some(cell @ Cell::Variable(_)) => {
                    add(cell, Interval::exactly(function.width(value), 0));
                }
                _ => {}
            }
        }
    }
    for (object, data) in program.objects.iter().filter(|(_, data)| !data.pinned) {
        let bytes =
            |&(field, width): &(u16, Width)| usize::from(field)..usize::from(field) + width.bytes();
        for own @ &(field, width) in &fields[object] {
            let overlaps = |other| {
                other != own
                    && bytes(other).start < bytes(own).end
                    && bytes(own).start < bytes(other).end
            };
            if fields[object].iter().any(overlaps) {
                continue;
            }
            let stride = usize::from(data.stride).max(1);
            let listed = (data.contents.len().div_ceil(stride) + 1).min(data.count as usize);
            let elements = (0..listed).map(|element| {
                let number = bytes(own).rev().try_fold(0, |number, at| {
                    match data.datum(element * stride + at) {
                        Datum::Byte(byte) => Some(number << 8 | u32::from(byte)),
                        _ => None,
                    }
                });
                number.map_or(Interval::full(width), |number| {
                    Interval::exactly(width, number)
                })
            });
            add(
                Cell::Field(object, field, width),
                elements
                    .reduce(Interval::union)
                    .unwrap_or(Interval::full(width)),
            );
        }
    }
    cells
}
