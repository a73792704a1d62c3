//! Lays out arrays, and turns each access into one of the 6502's addressing modes.
//!
//! An array of wider elements becomes one array for each byte, unless it is pinned. An index is
//! taken apart into terms and a constant, so that the constant joins the address, what a loop does
//! not change joins a pointer, and a byte is left for the index register.

use std::collections::BTreeSet;

use cranelift_entity::{PrimaryMap, SecondaryMap};
use rustc_hash::FxHashMap;

use super::sum::{Sum, Term};
use crate::ir::{
    Access, Address, Binary, Block, Datum, Function, Level, Object, ObjectData, Op, Program,
    Symbol, Value, Width,
};
use crate::opt::analysis::{FunctionRanges, HOT, Interval, Ranges};
use crate::source::Span;

const PAGE: u32 = 256;
const MOST_NEIGHBOURS: usize = 8;
const MOST_ROWS: u32 = 65;
/// With these, an element and its neighbours have the same bound, and so share a product.
const SPARE_ROWS: i64 = 2;
/// A wider range of addresses says little about what a program uses; then a screenful from its base is assumed.
const WIDEST_AREA: i64 = 0x2000;
const ASSUMED_AREA: u16 = 1000;

/// Returns the constant addresses that PEEK and POKE may reach, as far as they can be told.
pub fn run(program: &mut Program, ranges: &Ranges) -> BTreeSet<u16> {
    program.level = Level::Addresses;
    let mut reached = BTreeSet::new();
    let (mut planes, mut row_tables) = (FxHashMap::default(), FxHashMap::default());
    for (id, function) in &mut program.functions {
        let ranges = &ranges.of[id];
        let homes = function.definitions();
        let mut lowering = Lowering {
            function,
            ranges,
            homes,
            objects: &mut program.objects,
            planes: &mut planes,
            row_tables: &mut row_tables,
            reached: &mut reached,
            pointers: FxHashMap::default(),
            block: Block::default(),
            span: Span::default(),
        };
        // The ranges read the code, so the accesses are replaced only when all are lowered.
        let mut replacements = FxHashMap::default();
        for &block in &ranges.cfg.order {
            lowering.lower_block(block, &mut replacements);
        }
        function.replace_uses(&replacements);
    }
    reached
        .into_iter()
        .flat_map(|(first, last)| first..=last)
        .collect()
}

/// How the first byte of an access is reached.
#[derive(Clone, Copy)]
struct AccessPath {
    far: Option<Far>,
    offset: i32,
    index: Value,
}

/// What is added to an address through a pointer.
#[derive(Clone, Copy)]
enum Far {
    Word(Value),
    /// A byte times the length of a row. Tables hold the address of each.
    Row {
        row: Value,
        length: u32,
        rows: u32,
    },
}

/// Values, each with its factor.
type Multiples = Vec<(Value, i32)>;

struct Lowering<'a> {
    function: &'a mut Function,
    ranges: &'a FunctionRanges,
    homes: SecondaryMap<Value, Block>,
    objects: &'a mut PrimaryMap<Object, ObjectData>,
    planes: &'a mut FxHashMap<(Object, u16), Object>,
    row_tables: &'a mut FxHashMap<Vec<Datum>, Object>,
    reached: &'a mut BTreeSet<(u16, u16)>,
    /// The constants that this block has added to each sum of terms, to make a pointer.
    pointers: FxHashMap<(Symbol, Multiples), Vec<i32>>,
    block: Block,
    span: Span,
}

impl Lowering<'_> {
    fn lower_block(&mut self, block: Block, replacements: &mut FxHashMap<Value, Value>) {
        self.block = block;
        self.pointers.clear();
        for value in std::mem::take(&mut self.function.blocks[block].body) {
            let instruction = self.function.values[value].clone();
            self.span = instruction.span;
            let stored = instruction.args.get(1).copied();
            let loaded = match instruction.op {
                Op::Load(access) | Op::Store(access) => {
                    self.element(access, instruction.args[0], instruction.width, stored)
                }
                Op::Peek | Op::Poke => self.anywhere(instruction.args[0], stored),
                _ => {
                    self.function.blocks[block].body.push(value);
                    continue;
                }
            };
            let range = self.ranges.defined(self.function, value);
            if stored.is_none() {
                let bounded = if range.is_full() {
                    loaded
                } else {
                    self.emit(range.as_op(), &[loaded], range.width)
                };
                replacements.insert(value, bounded);
            }
        }
    }

    fn emit(&mut self, op: Op, args: &[Value], width: Width) -> Value {
        self.function.append(self.block, op, args, width, self.span)
    }

    fn with_constant(&mut self, op: Binary, left: Value, right: u32) -> Value {
        let width = self.function.width(left);
        let right = self.function.constant(width, right);
        self.emit(Op::Binary(op), &[left, right], width)
    }

    fn resize(&mut self, value: Value, width: Width, extension: Op) -> Value {
        match self.function.width(value).cmp(&width) {
            std::cmp::Ordering::Less => self.emit(extension, &[value], width),
            std::cmp::Ordering::Equal => value,
            std::cmp::Ordering::Greater => self.emit(Op::Truncate, &[value], width),
        }
    }

    fn is_hot(&self) -> bool {
        self.function.blocks[self.block].frequency >= HOT
    }

    /// The terms of a word, those that change least often first.
    fn sum(&self, value: Value) -> Sum {
        let mut sum = Sum::of(self.function, self.ranges, value, self.block);
        sum.terms.sort_by_key(|term| (self.depth(term), term.value));
        sum
    }

    fn depth(&self, term: &Term) -> usize {
        self.ranges.cfg.loops_around(self.homes[term.value]).count()
    }

    fn add_up(&mut self, terms: &[Term], width: Width) -> Value {
        let mut total = self.function.constant(width, 0);
        // A sum that starts with a negative term would need a negation.
        let first = terms.iter().position(|term| term.factor > 0).unwrap_or(0);
        for term in terms
            .iter()
            .skip(first)
            .take(1)
            .chain(&terms[..first])
            .chain(terms.iter().skip(first + 1))
        {
            let operand = self.resize(term.value, width, term.extension);
            let (op, factor) = if term.factor < 0 {
                (Binary::Sub, -term.factor)
            } else {
                (Binary::Add, term.factor)
            };
            let product = self.with_constant(Binary::Mul, operand, factor as u32);
            total = self.emit(Op::Binary(op), &[total, product], width);
        }
        total
    }

    /// `extent` is how many bytes the access may reach, if that is known.
    fn choose_path(&mut self, sum: &Sum, extent: Option<u32>) -> AccessPath {
        let range = Term::total_range(&sum.terms);
        let near = |lowering: &mut Self, offset: i32| {
            let terms = lowering.with_row_bounded(sum, extent);
            AccessPath {
                far: None,
                offset,
                index: lowering.add_up(&terms, Width::Byte),
            }
        };
        if let Some(page) = range.known_byte(1) {
            return near(self, sum.constant + i32::from(page) * PAGE as i32);
        }
        if let Some(extent) = extent.filter(|&extent| extent <= PAGE) {
            let never_negative = range.is_non_negative() || sum.constant <= 0;
            if never_negative && extent as i32 - sum.constant <= PAGE as i32 {
                return near(self, sum.constant);
            }
            let path = near(self, 0);
            return AccessPath {
                index: self.with_constant(Binary::Add, path.index, sum.constant as u32),
                ..path
            };
        }
        let fits_register = |term: &Term| term.range.max() < i64::from(PAGE);
        let innermost = sum.terms.last().map_or(0, |term| self.depth(term));
        if let Some(position) = sum
            .terms
            .iter()
            .rposition(|term| fits_register(term) && self.depth(term) == innermost)
        {
            let mut others = sum.terms.clone();
            let index = others.remove(position);
            let far = match (&others[..], extent) {
                ([row], Some(extent)) if sum.constant >= 0 => self.row_of_table(row, extent),
                _ => None,
            };
            let step = self.step_from_neighbour(sum, &others, &index);
            let far = far.unwrap_or_else(|| Far::Word(self.add_up(&others, Width::Word)));
            let index = self.add_up(&[index], Width::Byte);
            return AccessPath {
                far: Some(far),
                offset: sum.constant - step as i32,
                index: match step {
                    0 => index,
                    _ => self.with_constant(Binary::Add, index, step),
                },
            };
        }
        let whole = self.add_up(&sum.terms, Width::Word);
        if extent.is_none()
            && sum.symbol == Symbol::Absolute
            && (0..PAGE as i32).contains(&sum.constant)
            && !self.is_hot()
        {
            let index = self.function.constant(Width::Byte, sum.constant as u32);
            return AccessPath {
                far: Some(Far::Word(whole)),
                offset: 0,
                index,
            };
        }
        // The pointer's low byte is then constant, and only its high byte is computed.
        let pages = self.with_constant(Binary::And, whole, 0xFF00);
        AccessPath {
            far: Some(Far::Word(pages)),
            offset: sum.constant,
            index: self.resize(whole, Width::Byte, Op::Truncate),
        }
    }

    /// The terms, with the row known to lie about the array, so that a short table can hold its products.
    fn with_row_bounded(&mut self, sum: &Sum, extent: Option<u32>) -> Vec<Term> {
        let mut terms = sum.terms.clone();
        let is_row = |term: &Term| term.factor > 2 && term.factor.count_ones() > 1;
        let (Some(extent), Some(position)) = (extent, terms.iter().position(is_row)) else {
            return terms;
        };
        let mut row = terms.remove(position);
        let last = i64::from(extent / row.factor as u32) + SPARE_ROWS;
        let (least, most) = Term::total_range(&terms).signed();
        let (low, high) = row.range.signed();
        let constant = i64::from(sum.constant);
        if self.is_hot()
            && last < MOST_ROWS.into()
            && low >= 0
            && high > last * i64::from(row.factor)
            && high + most + constant <= Width::Word.mask().into()
            && least + constant >= -SPARE_ROWS * i64::from(row.factor)
        {
            let byte = self.resize(row.value, Width::Byte, Op::Truncate);
            let rows = Interval::new(Width::Byte, 0, last);
            row.value = self.emit(rows.as_op(), &[byte], Width::Byte);
        }
        terms.insert(position, row);
        terms
    }

    /// How far this access lies past an earlier one of the block whose pointer it can share, or else 0.
    /// A pointer of its own is quicker only if it is set before a loop.
    fn step_from_neighbour(&mut self, sum: &Sum, far: &[Term], index: &Term) -> u32 {
        let depth = self.ranges.cfg.loops_around(self.block).count();
        if self.is_hot() && far.iter().all(|term| self.depth(term) < depth) {
            return 0;
        }
        let terms = far.iter().map(|term| (term.value, term.factor)).collect();
        let starts = self.pointers.entry((sum.symbol, terms)).or_default();
        let room = 0..i64::from(PAGE) - index.range.max();
        let mut steps = starts
            .iter()
            .rev()
            .take(MOST_NEIGHBOURS)
            .map(|start| sum.constant - start);
        steps
            .find(|&step| room.contains(&step.into()))
            .unwrap_or_else(|| {
                starts.push(sum.constant);
                0
            }) as u32
    }

    /// Hot code looks up where a row starts. The size of the array tells how many rows there can be.
    fn row_of_table(&mut self, row: &Term, extent: u32) -> Option<Far> {
        let length = u32::try_from(row.factor)
            .ok()
            .filter(|&length| length > 2)?;
        let rows = extent / length + 1;
        let is_byte = match self.function.width(row.value) {
            Width::Byte => row.extension == Op::ZeroExtend,
            _ => self.ranges.at(self.function, row.value, self.block).max() < PAGE.into(),
        };
        (is_byte && rows <= MOST_ROWS && self.is_hot()).then(|| Far::Row {
            row: self.resize(row.value, Width::Byte, Op::Truncate),
            length,
            rows,
        })
    }

    /// Arrays that start on a page share the table of low bytes.
    fn row_address(&mut self, first: Address, row: Value, length: u32, rows: u32) -> Value {
        let is_aligned = matches!(first.symbol, Symbol::Object(object) if u32::from(self.objects[object].alignment) >= PAGE);
        let starts = (0..rows).map(|row| first.plus((row * length) as i32));
        let low = |start: Address| match is_aligned {
            true => Datum::Byte(start.offset as u8),
            false => Datum::Low(start),
        };
        let tables = [
            starts.clone().map(low).collect(),
            starts.map(Datum::High).collect(),
        ];
        let [low, high] = tables.map(|contents: Vec<Datum>| {
            let known = self.row_tables.entry(contents);
            let table = *known.or_insert_with_key(|contents| {
                self.objects.push(ObjectData {
                    contents: contents.clone(),
                    ..ObjectData::zeroed("rows", 1, rows)
                })
            });
            let read = Op::Read {
                address: Address::of(Symbol::Object(table)),
                owner: Some(table),
            };
            let byte = self.emit(read, &[row], Width::Byte);
            self.emit(Op::ZeroExtend, &[byte], Width::Word)
        });
        let high = self.emit(Op::ShiftLeft(8), &[high], Width::Word);
        self.emit(Op::Binary(Binary::Or), &[low, high], Width::Word)
    }

    fn pointer(&mut self, address: Address, far: Far) -> Value {
        let far = match far {
            Far::Word(far) => far,
            Far::Row { row, length, rows } => return self.row_address(address, row, length, rows),
        };
        let base = match address.symbol {
            Symbol::Absolute => self.function.constant(Width::Word, address.offset as u32),
            _ => self
                .function
                .make(Op::Address(address), &[], Width::Word, self.span),
        };
        self.emit(Op::Binary(Binary::Add), &[far, base], Width::Word)
    }

    /// Reads a byte, or writes the one given.
    fn transfer(
        &mut self,
        base: Address,
        path: AccessPath,
        owner: Option<Object>,
        byte: Option<Value>,
    ) -> Value {
        let address = base.plus(path.offset);
        let Some(far) = path.far else {
            return match byte {
                Some(byte) => self.emit(
                    Op::Write { address, owner },
                    &[path.index, byte],
                    Width::Byte,
                ),
                None => self.emit(Op::Read { address, owner }, &[path.index], Width::Byte),
            };
        };
        let pointer = self.pointer(address, far);
        match byte {
            Some(byte) => self.emit(
                Op::WriteIndirect { owner },
                &[pointer, path.index, byte],
                Width::Byte,
            ),
            None => self.emit(
                Op::ReadIndirect { owner },
                &[pointer, path.index],
                Width::Byte,
            ),
        }
    }

    fn anywhere(&mut self, address: Value, stored: Option<Value>) -> Value {
        let sum = self.sum(address);
        if sum.symbol == Symbol::Absolute {
            let base = sum.constant as u16;
            match self
                .ranges
                .at(self.function, address, self.block)
                .unsigned()
            {
                (first, last)
                    if last - first <= WIDEST_AREA && (first == last || first >= PAGE.into()) =>
                {
                    self.reached.insert((first as u16, last as u16))
                }
                _ => {
                    u32::from(base) >= 2 * PAGE
                        && self
                            .reached
                            .insert((base, base.saturating_add(ASSUMED_AREA)))
                }
            };
        }
        let path = self.choose_path(&sum, None);
        self.transfer(Address::of(sum.symbol), path, None, stored)
    }

    fn element(
        &mut self,
        access: Access,
        index: Value,
        width: Width,
        stored: Option<Value>,
    ) -> Value {
        let data = &self.objects[access.object];
        let (pinned, stride) = (data.pinned, data.stride);
        let extent = if pinned { data.size() } else { data.count };
        let sum = self.sum(index).without_symbol(index);

        let path = self.choose_path(
            &sum.times(if pinned { stride.into() } else { 1 }),
            Some(extent),
        );
        let mut whole = self.function.constant(width, 0);
        for position in 0..width.bytes() as u16 {
            let (field, bits) = (access.field + position, 8 * position as u8);
            let (base, owner) = if pinned {
                (
                    Address::of(Symbol::Object(access.object)).plus(field.into()),
                    None,
                )
            } else {
                let plane = self.plane(access.object, field);
                if path.far.is_some() && self.is_hot() && self.objects[plane].contents.is_empty() {
                    self.objects[plane].alignment = PAGE as u16;
                }
                (Address::of(Symbol::Object(plane)), Some(plane))
            };
            let byte = stored.map(|value| {
                let shifted = self.emit(Op::ShiftRightUnsigned(bits), &[value], width);
                self.resize(shifted, Width::Byte, Op::Truncate)
            });
            let read = self.transfer(base, path, owner, byte);
            if stored.is_none() {
                let wide = self.resize(read, width, Op::ZeroExtend);
                let shifted = self.emit(Op::ShiftLeft(bits), &[wide], width);
                whole = self.emit(Op::Binary(Binary::Or), &[whole, shifted], width);
            }
        }
        whole
    }

    /// The array that holds one byte of each element.
    fn plane(&mut self, object: Object, byte: u16) -> Object {
        if self.objects[object].stride == 1 {
            return object;
        }
        *self.planes.entry((object, byte)).or_insert_with(|| {
            let data = &self.objects[object];
            let name = match (data.stride, byte) {
                (2, 0) => format!("{}_low", data.name),
                (2, _) => format!("{}_high", data.name),
                _ => format!("{}_byte{byte}", data.name),
            };
            let contents = data
                .contents
                .iter()
                .copied()
                .skip(byte.into())
                .step_by(data.stride.into())
                .collect();
            let plane = ObjectData {
                contents,
                is_asset: data.is_asset,
                ..ObjectData::zeroed(name, 1, data.count)
            };
            self.objects.push(plane)
        })
    }
}
