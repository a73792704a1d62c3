//! Variables, objects and memory.

use super::Lowering;
use super::values::width;
use crate::abi::symbol;
use crate::ir::{self, Address, Binary, Condition, Value, Width};
use crate::tree::{Datum, Expr, ObjectId, Place, PlaceKind, Symbol, VariableId};

impl Lowering<'_> {
    pub(super) fn variable(&mut self, id: VariableId) -> ir::Variable {
        let variable = &self.program.variables[id];
        *self.variables[id].get_or_insert_with(|| {
            self.ir.variable(ir::VariableData {
                sharing: variable.sharing,
                ..ir::VariableData::new(&variable.name, width(variable.ty))
            })
        })
    }

    fn object(&mut self, id: ObjectId) -> ir::Object {
        let object = &self.program.objects[id];
        *self.objects[id].get_or_insert_with(|| {
            let made = self.ir.object(ir::ObjectData {
                alignment: object.alignment,
                is_asset: object.is_asset,
                may_change: object.may_change,
                sharing: object.sharing,
                ..ir::ObjectData::zeroed(&object.name, object.stride, object.count)
            });
            self.unfilled.push((id, made));
            made
        })
    }

    /// Contents may name further objects, so they are translated last.
    pub(super) fn fill_objects(&mut self) {
        while let Some((id, made)) = self.unfilled.pop() {
            let contents = self.program.objects[id].contents.iter();
            self.ir.object_mut(made).contents = contents.map(|datum| self.datum(*datum)).collect();
        }
    }

    fn datum(&mut self, datum: Datum) -> ir::Datum {
        let mut address = |symbol, offset| Address::of(self.symbol(symbol)).plus(offset);
        match datum {
            Datum::Byte(byte) => ir::Datum::Byte(byte),
            Datum::Low(symbol, offset) => ir::Datum::Low(address(symbol, offset)),
            Datum::High(symbol, offset) => ir::Datum::High(address(symbol, offset)),
        }
    }

    pub(super) fn symbol(&mut self, symbol: Symbol) -> ir::Symbol {
        match symbol {
            Symbol::Object(id) => ir::Symbol::Object(self.object(id)),
            Symbol::Variable(id) => {
                let variable = self.variable(id);
                self.ir.pin(variable)
            }
            Symbol::Runtime(name) => self.ir.external(name.name()),
            Symbol::Handler(label) => {
                let block = self.block(label);
                self.ir.interrupt_handler(block)
            }
            Symbol::Code(label) => {
                let block = self.block(label);
                self.ir.exported_code(block)
            }
        }
    }

    pub(super) fn read(&mut self, place: &Place) -> Value {
        let width = width(place.ty);
        match &place.kind {
            PlaceKind::Variable(id) => match &self.program.variables[*id].fixed {
                Some(value) => self.value(value),
                None => {
                    let variable = self.variable(*id);
                    self.ir.get(variable)
                }
            },
            PlaceKind::Element {
                object,
                index,
                field,
            } => {
                let (object, index) = (self.object(*object), self.value(index));
                self.ir.load(object, index, *field, width)
            }
            PlaceKind::PackedBit { object, index } => {
                let (_, _, byte, mask) = self.packed_bit(*object, index);
                let (bit, zero) = (
                    self.ir.binary(Binary::And, byte, mask),
                    self.ir.constant(width, 0),
                );
                let [clear, set, end] = [(); 3].map(|()| self.ir.block());
                self.ir.branch(Condition::Equal, bit, zero, clear, set);
                for (block, truth) in [(clear, 0), (set, -1)] {
                    self.ir.switch_to(block);
                    let truth = self.ir.constant(width, truth);
                    self.ir.jump_with(end, &[truth]);
                }
                self.ir.switch_to(end);
                self.ir.parameter(end, width)
            }
            PlaceKind::Memory(address) => {
                let address = self.value(address);
                let first = self.peek_part(address, 0, width);
                (1..place.ty.size()).fold(first, |low, offset| {
                    let high = self.peek_part(address, offset, width);
                    self.ir.binary(Binary::Or, low, high)
                })
            }
        }
    }

    /// The byte at an offset, moved to where it belongs in a wider value.
    fn peek_part(&mut self, address: Value, offset: u16, width: Width) -> Value {
        let address = self.displaced(address, offset);
        let byte = self.ir.peek(address);
        let wide = self.ir.resize(byte, width, false);
        match offset {
            0 => wide,
            _ => self.ir.shift_left(wide, 8 * u32::from(offset)),
        }
    }

    fn displaced(&mut self, address: Value, offset: u16) -> Value {
        if offset == 0 {
            return address;
        }
        let offset = self.ir.constant(Width::Word, offset.into());
        self.ir.binary(Binary::Add, address, offset)
    }

    /// The object, the index and contents of the byte that holds a bit, and the bit's mask.
    fn packed_bit(&mut self, object: ObjectId, index: &Expr) -> (ir::Object, Value, Value, Value) {
        let (object, index) = (self.object(object), self.value(index));
        let (at, seven) = (
            self.ir.shift_right(index, 3, false),
            self.ir.constant(Width::Word, 7),
        );
        let (masks, bit) = (
            self.value(&Expr::symbol(symbol::SINGLE_BITS)),
            self.ir.binary(Binary::And, index, seven),
        );
        let mask = self.ir.binary(Binary::Add, masks, bit);
        (
            object,
            at,
            self.ir.load(object, at, 0, Width::Byte),
            self.ir.peek(mask),
        )
    }

    pub(super) fn store(&mut self, place: &Place, value: &Expr) {
        match &place.kind {
            PlaceKind::Variable(id) => {
                let value = self.value(value);
                if self.program.variables[*id].fixed.is_none() {
                    let variable = self.variable(*id);
                    self.ir.set(variable, value);
                }
            }
            PlaceKind::Element {
                object,
                index,
                field,
            } => {
                let (object, index, value) =
                    (self.object(*object), self.value(index), self.value(value));
                self.ir.store(object, index, *field, value);
            }
            PlaceKind::PackedBit { object, index } => {
                let truth = self.value(value);
                let (object, at, byte, mask) = self.packed_bit(*object, index);
                let changes = self.ir.binary(Binary::Xor, byte, truth);
                let change = self.ir.binary(Binary::And, changes, mask);
                let byte = self.ir.binary(Binary::Xor, change, byte);
                self.ir.store(object, at, 0, byte);
            }
            PlaceKind::Memory(address) => {
                let (address, value) = (self.value(address), self.value(value));
                for offset in 0..place.ty.size() {
                    let part = match offset {
                        0 => value,
                        _ => self.ir.shift_right(value, 8 * u32::from(offset), false),
                    };
                    let (address, byte) = (
                        self.displaced(address, offset),
                        self.ir.resize(part, Width::Byte, false),
                    );
                    self.ir.poke(address, byte);
                }
            }
        }
    }
}
