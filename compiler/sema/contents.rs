//! The values that DIM, ARRAY and assignment give to a whole array.

use super::{Array, Checker, Library, Result, Type, error};
use crate::abi::routine;
use crate::source::{Diagnostic, Span};
use crate::syntax::ast;
use crate::tree::{Datum, Emit, Expr, Object, Place};

/// A longer array that is filled with one value gets it from a loop, which takes less room.
const MOST_REPEATED_BYTES: u32 = 16;

pub struct Contents {
    values: Values,
    /// The values that one element takes.
    fields: usize,
    span: Span,
}

enum Values {
    Each(Expr),
    /// For an array of records, there is one value for each field.
    List(Vec<Expr>),
    Bytes(Vec<Datum>),
}

impl Contents {
    pub fn read(
        cx: &mut Checker<impl Library>,
        written: &ast::Initialiser,
        element: Type,
    ) -> Result<Self> {
        let types = field_types(cx, element).into_iter().cycle();
        let values = match written {
            ast::Initialiser::Fill(value) => Values::Each(constant(cx, value, element)?),
            ast::Initialiser::List(values) => {
                let values = values
                    .iter()
                    .zip(types)
                    .map(|(value, ty)| constant(cx, value, ty));
                Values::List(values.collect::<Result<_>>()?)
            }
            ast::Initialiser::Table { values, indices } => {
                Values::List(cx.table(values, indices, field_types(cx, element))?)
            }
            ast::Initialiser::Value(written) => {
                let value = cx.value(written)?;
                let buffer = value.as_buffer();
                let buffer =
                    buffer.ok_or_else(|| cx.mismatch(written, "a list such as #{1, 2}", &value))?;
                Values::Bytes(cx.object_mut(buffer.object).contents.clone())
            }
            ast::Initialiser::File {
                path,
                binary: true,
                span,
            } => {
                let bytes = cx.read_asset(path, *span)?.bytes;
                Values::Bytes(bytes.into_iter().map(Datum::Byte).collect())
            }
            ast::Initialiser::File { path, span, .. } => {
                let numbers = cx.numbers_in_file(path, *span)?.into_iter();
                let values = numbers
                    .zip(types)
                    .map(|(number, ty)| cx.convert(number, ty, *span));
                Values::List(values.collect::<Result<_>>()?)
            }
        };
        let (span, fields) = (cx.span(), field_types(cx, element).len().max(1));
        Ok(Self {
            values,
            fields,
            span,
        })
    }

    /// The elements that an array needs to hold it all.
    pub fn count(&self, element: Type) -> Option<u32> {
        let count = match &self.values {
            Values::Each(_) => 0,
            Values::List(values) => values.len().div_ceil(self.fields),
            Values::Bytes(bytes) => bytes.len().div_ceil(element.size().into()),
        };
        (count > 0).then_some(count as u32)
    }

    /// Gives the array these values before the program starts.
    pub fn preset(mut self, cx: &mut Checker<impl Library>, array: &Array) -> Result<()> {
        self.trim(cx, array);
        if matches!(&self.values, Values::Each(value) if value.as_constant() == Some(0)) {
            return Ok(());
        }
        cx.names.preset.insert(array.object);
        cx.object_mut(array.object).may_change = true;
        if !matches!(self.values, Values::Each(_)) {
            return cx.at_start(|cx| self.write_at_start(cx, array));
        }
        // By the end it is known whether room has been made for indices one too high.
        let mut array = array.clone();
        cx.at_start(|cx| {
            cx.later(move |cx| {
                if !array.packed {
                    array.dimensions = [cx.object_mut(array.object).count].into();
                }
                self.write_at_start(cx.0, &array)
            });
        });
        Ok(())
    }

    fn write_at_start(mut self, cx: &mut Checker<impl Library>, array: &Array) -> Result<()> {
        if let Values::Each(value) = &self.values
            && array.as_buffer().size <= MOST_REPEATED_BYTES
        {
            self.values = Values::List(vec![value.clone(); array.count() as usize]);
        }
        match self.as_data(array) {
            Some(contents) => cx.preset(array.object, contents),
            None => self.assign_one_by_one(cx, array)?,
        }
        Ok(())
    }

    /// Gives the array these values here.
    pub fn assign(mut self, cx: &mut Checker<impl Library>, array: &Array) -> Result<()> {
        self.trim(cx, array);
        let Some(contents) = self.as_data(array) else {
            return self.assign_one_by_one(cx, array);
        };
        let ty = if array.packed {
            Type::Byte
        } else {
            array.element
        };
        let count = (contents.len() as u32).div_ceil(ty.size().into());
        let values = cx.object(Object {
            contents,
            ..Object::zeroed("values", ty.size(), count)
        });
        cx.for_each(count, |cx, index| {
            let value = Place::element(values, index.clone(), ty).read();
            cx.assign(&Place::element(array.object, index, ty), value)
        })
    }

    fn trim(&mut self, cx: &mut Checker<impl Library>, array: &Array) {
        let (given, room) = match &mut self.values {
            Values::Each(_) => return,
            Values::List(values) => cut(values, array.count() * self.fields as u32),
            Values::Bytes(bytes) => cut(bytes, array.as_buffer().size),
        };
        if given > room as usize {
            cx.warn(
                self.span,
                format!("the array has room for only {room} of these {given} values"),
            );
        }
    }

    fn as_data(&self, array: &Array) -> Option<Vec<Datum>> {
        match &self.values {
            Values::Each(_) => None,
            Values::Bytes(_) if array.element == Type::String => None,
            Values::Bytes(bytes) if array.element == Type::Bit && !array.packed => {
                let bits = bytes.iter().flat_map(|byte| {
                    (0..8).map(move |bit| matches!(byte, Datum::Byte(byte) if byte >> bit & 1 == 1))
                });
                let truths = bits.map(|set| Datum::Byte(if set { 0xff } else { 0 }));
                Some(truths.take(array.count() as usize).collect())
            }
            Values::Bytes(bytes) => Some(bytes.clone()),
            Values::List(values) if array.packed => {
                let push =
                    |byte: u8, bit: &Expr| byte << 1 | u8::from(bit.as_constant() != Some(0));
                let bytes = values.chunks(8).map(|bits| bits.iter().rev().fold(0, push));
                Some(bytes.map(Datum::Byte).collect())
            }
            Values::List(values) => {
                let data = values
                    .iter()
                    .map(Expr::as_data)
                    .collect::<Option<Vec<_>>>()?;
                Some(data.concat())
            }
        }
    }

    fn assign_one_by_one(self, cx: &mut Checker<impl Library>, array: &Array) -> Result<()> {
        match self.values {
            Values::Each(value) => cx.fill_array(array, value),
            Values::List(values) => {
                let places: Vec<_> = (0..values.len().div_ceil(self.fields) as i64)
                    .flat_map(|index| cx.leaves_of(&array.at(index)))
                    .collect();
                places
                    .iter()
                    .zip(values)
                    .try_for_each(|(place, value)| cx.assign(place, value))
            }
            Values::Bytes(_) => Err(error(
                self.span,
                "an array of strings takes a list of strings",
            )),
        }
    }
}

fn field_types(cx: &Checker<impl Library>, element: Type) -> Vec<Type> {
    let fields = cx.leaves_of(&Place::memory(Expr::word(0), element));
    fields.iter().map(|field| field.ty).collect()
}

/// Gives the length before the cut, and the room.
fn cut<T>(values: &mut Vec<T>, room: u32) -> (usize, u32) {
    let given = values.len();
    values.truncate(room as usize);
    (given, room)
}

fn constant(cx: &mut Checker<impl Library>, written: &ast::Expr, ty: Type) -> Result<Expr> {
    let value = cx.constant_value(written)?;
    cx.warn_if_cut(&value, ty, written.span);
    cx.convert(value, ty, written.span)
}

impl<L: Library> Checker<'_, L> {
    /// Whether DIM gave the array values.
    pub fn has_initial_values(&self, array: &Array) -> bool {
        self.names.preset.contains(&array.object)
    }

    pub fn fill_array(&mut self, array: &Array, value: Expr) -> Result<()> {
        let value = self.convert(value, array.element, self.span())?;
        if array.packed {
            let (value, bytes) = (self.keep(value), array.as_buffer().size);
            self.for_each(bytes, |cx, index| {
                cx.store(&Place::element(array.object, index, Type::Byte), value)
            });
            return Ok(());
        }
        let value = match value.ty {
            Type::String => self.temporary(value).read(),
            _ => self.snapshot(value)?,
        };
        // A byte for an index is several times as quick, so a pass sets an element in each of a few strips.
        const MOST_STORES: u32 = 16;
        let (count, strips) = (array.count(), array.count().div_ceil(255));
        let is_short = strips * u32::from(array.element.size()) <= MOST_STORES;
        let strips = if is_short && array.element.is_integer() {
            strips
        } else {
            1
        };
        let length = count.div_ceil(strips);
        self.for_each(length, |cx, index| {
            (0..strips).try_for_each(|strip| {
                let start = i64::from((strip * length).min(count - length));
                cx.assign(
                    &array.at(index.clone().to(Type::Word) + start),
                    value.clone(),
                )
            })
        })
    }

    /// Assigns to the bare name of an array: a buffer or an array of the same size, or one value for all.
    pub fn assign_array(&mut self, array: &Array, value: Expr, span: Span) -> Result<()> {
        if value.ty != Type::Buffer {
            let name = self.sources.snippet(span);
            let warning = Diagnostic::warning(span, format!("this sets every element of `{name}`"))
                .help(format!("name one element, as in `{name}(0)`, or use FILL"));
            self.report(warning);
            return self.fill_array(array, value);
        }
        let size = array.as_buffer().size;
        let source = value.as_buffer().filter(|source| source.size == size);
        let source = source.ok_or_else(|| {
            error(
                span,
                format!("the array takes {size} bytes, and this has another size"),
            )
        })?;
        let ty = if array.packed {
            Type::Byte
        } else {
            array.element
        };
        let is_alike =
            self.object_mut(source.object).stride == ty.size() && value.as_data().is_some();
        if is_alike {
            return self.for_each(size / u32::from(ty.size()), |cx, index| {
                let element = Place::element(source.object, index.clone(), ty).read();
                cx.assign(&Place::element(array.object, index, ty), element)
            });
        }
        self.call(
            routine::MOVE_MEMORY,
            [value, array.as_buffer().value(), Expr::word(size)],
        );
        Ok(())
    }
}
