//! The values that DIM and ARRAY give to a whole array.

use rustc_hash::FxHashSet;

use crate::assets::table::{self, Number};
use crate::library::float;
use crate::library::prelude::*;
use crate::sema::{Array, Buffer};
use crate::source::Span;
use crate::tree::{Datum, ObjectId};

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

/// The arrays that DIM gave values.
#[derive(Default)]
struct Preset(FxHashSet<ObjectId>);

pub fn has_contents(cx: &mut Context, array: &Array) -> bool {
    cx.state::<Preset>().0.contains(&array.object)
}

impl Contents {
    pub fn read(cx: &mut Context, written: &ast::Initialiser, element: Type) -> Result<Self> {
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
            ast::Initialiser::Value(written) => {
                let value = cx.value(written)?;
                let buffer = value.description::<Buffer>();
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
                let numbers = numbers_in_file(cx, path, *span)?.into_iter();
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
    pub fn preset(mut self, cx: &mut Context, array: &Array) -> Result<()> {
        self.trim(cx, array);
        if matches!(&self.values, Values::Each(value) if value.as_constant() == Some(0)) {
            return Ok(());
        }
        cx.state::<Preset>().0.insert(array.object);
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
                self.write_at_start(cx, &array)
            });
        });
        Ok(())
    }

    fn write_at_start(mut self, cx: &mut Context, array: &Array) -> Result<()> {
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
    pub fn assign(mut self, cx: &mut Context, array: &Array) -> Result<()> {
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
        super::for_each(cx, count, |cx, index| {
            let value = Place::element(values, index.clone(), ty).read();
            cx.assign(&Place::element(array.object, index, ty), value)
        })
    }

    fn trim(&mut self, cx: &mut Context, array: &Array) {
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

    fn assign_one_by_one(self, cx: &mut Context, array: &Array) -> Result<()> {
        match self.values {
            Values::Each(value) => super::fill(cx, array, value),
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

fn field_types(cx: &Context, element: Type) -> Vec<Type> {
    let fields = cx.leaves_of(&Place::memory(Expr::word(0), element));
    fields.iter().map(|field| field.ty).collect()
}

/// Gives the length before the cut, and the room.
fn cut<T>(values: &mut Vec<T>, room: u32) -> (usize, u32) {
    let given = values.len();
    values.truncate(room as usize);
    (given, room)
}

fn constant(cx: &mut Context, written: &ast::Expr, ty: Type) -> Result<Expr> {
    let value = cx.constant_value(written)?;
    cx.warn_if_cut(&value, ty, written.span);
    cx.convert(value, ty, written.span)
}

pub fn numbers_in_file(cx: &mut Context, path: &str, span: Span) -> Result<Vec<Expr>> {
    let numbers = table::numbers(&cx.read_asset(path, span)?.bytes)
        .map_err(|why| error(span, format!("`{path}` {why}")))?;
    let values = numbers.into_iter().map(|number| match number {
        Number::Whole(whole) => Expr::from(whole),
        Number::Real(real) => float::literal(real),
    });
    Ok(values.collect())
}
