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
    Access, Address, Binary, Block, Function, Level, Object, ObjectData, Op, Program, Symbol,
    Value, Width,
};
use crate::opt::analysis::{FunctionRanges, HOT, Ranges};
use crate::source::Span;

const PAGE: u32 = 256;
const MOST_ROWS: u32 = 65;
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
    /// A word to add to the address, through a pointer.
    far: Option<Value>,
    offset: i32,
    index: Value,
}

struct Lowering<'a> {
    function: &'a mut Function,
    ranges: &'a FunctionRanges,
    homes: SecondaryMap<Value, Block>,
    objects: &'a mut PrimaryMap<Object, ObjectData>,
    planes: &'a mut FxHashMap<(Object, u16), Object>,
    /// By the length and number of the rows, and the byte.
    row_tables: &'a mut FxHashMap<(u32, u32, usize), Object>,
    reached: &'a mut BTreeSet<(u16, u16)>,
    block: Block,
    span: Span,
}

impl Lowering<'_> {
    fn lower_block(&mut self, block: Block, replacements: &mut FxHashMap<Value, Value>) {
        self.block = block;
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
        let near = |lowering: &mut Self, offset: i32| AccessPath {
            far: None,
            offset,
            index: lowering.add_up(&sum.terms, Width::Byte),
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
                ([row], Some(extent)) if sum.constant >= 0 => self.row_offset(row, extent),
                _ => None,
            };
            let (far, index) = (
                far.unwrap_or_else(|| self.add_up(&others, Width::Word)),
                self.add_up(&[index], Width::Byte),
            );
            return AccessPath {
                far: Some(far),
                offset: sum.constant,
                index,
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
                far: Some(whole),
                offset: 0,
                index,
            };
        }
        // The pointer's low byte is then constant, and only its high byte is computed.
        let pages = self.with_constant(Binary::And, whole, 0xFF00);
        AccessPath {
            far: Some(pages),
            offset: sum.constant,
            index: self.resize(whole, Width::Byte, Op::Truncate),
        }
    }

    /// Looks up where a row starts, when only the size of the array tells how many rows there are.
    fn row_offset(&mut self, row: &Term, extent: u32) -> Option<Value> {
        let length = u32::try_from(row.factor)
            .ok()
            .filter(|&length| length > 2)?;
        let rows = extent / length + 1;
        let is_byte =
            self.function.width(row.value) == Width::Byte && row.extension == Op::ZeroExtend;
        if !is_byte || rows > MOST_ROWS || row.range.max() <= extent.into() || !self.is_hot() {
            return None;
        }
        let [low, high] = [0, 1].map(|position| {
            let table = *self
                .row_tables
                .entry((length, rows, position))
                .or_insert_with(|| {
                    let bytes: Vec<u8> = (0..rows)
                        .map(|row| (row * length).to_le_bytes()[position])
                        .collect();
                    self.objects.push(ObjectData::bytes("rows", &bytes))
                });
            let byte = self.emit(
                Op::Read {
                    address: Address::of(Symbol::Object(table)),
                    owner: Some(table),
                },
                &[row.value],
                Width::Byte,
            );
            self.emit(Op::ZeroExtend, &[byte], Width::Word)
        });
        let high = self.emit(Op::ShiftLeft(8), &[high], Width::Word);
        Some(self.emit(Op::Binary(Binary::Or), &[low, high], Width::Word))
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
        let base = match address.symbol {
            Symbol::Absolute => self.function.constant(Width::Word, address.offset as u32),
            _ => self
                .function
                .make(Op::Address(address), &[], Width::Word, self.span),
        };
        let pointer = self.emit(Op::Binary(Binary::Add), &[far, base], Width::Word);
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
