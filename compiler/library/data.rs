//! DATA, READ and RESTORE.
//!
//! The items become one constant array, of the narrowest type that holds them all, and READ is an
//! array access. The item of a string is its number in a second table. READ converts an item of
//! the other kind as STR$ and VAL do.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::prelude::*;
use super::{faults, strings};
use crate::sema::typing;
use crate::source::{Diagnostic, Span};
use crate::tree::strings::StringOp;
use crate::tree::{Datum, Label, ObjectId, PlaceKind};

#[derive(Default)]
pub struct Data {
    items: Vec<Item>,
    /// How many items come before each label.
    marks: FxHashMap<Label, usize>,
    fast: bool,
    /// The sizes of what READ FAST reads.
    fast_sizes: Vec<u16>,
    layout: Option<Rc<Layout>>,
}

#[derive(Clone)]
struct Item {
    value: Expr,
    /// Whether it is of DATA AS, and so has exactly the bytes of its type.
    is_raw: bool,
}

struct Layout {
    position: Place,
    /// The position of each item, and of the end.
    positions: Vec<i64>,
    /// Whether raw items are stored byte by byte, because READ FAST may cut them up differently.
    split: bool,
    integers: ObjectId,
    integer_type: Type,
    /// The same items as FLOATs, if any is one.
    floats: Option<ObjectId>,
    /// The address and the length of each string, if there are any.
    strings: Option<ObjectId>,
    /// A bit for each position that holds a string, if some do and some do not.
    kinds: Option<ObjectId>,
    /// Whether any string starts as a number does.
    has_numerals: bool,
}

pub const FORMS: &[Form] = &[
    Form::statement(
        "READ item:{[SAFE | FAST] target:place},+",
        "Assigns the next DATA items; FAST takes the bytes of DATA AS without converting them.",
        |cx, args| {
            args.groups("item")
                .try_for_each(|item| read_statement(cx, item))
        },
    ),
    Form::statement(
        "RESTORE [label]",
        "Makes READ go on from the first DATA, or from the DATA after a label or line number.",
        restore,
    ),
    Form::function(
        "= READ END",
        "Tells whether all DATA has been read.",
        |cx, _| Ok(cx.later_value(Type::SignedByte, |cx| Ok(layout(cx)?.is_at_end()))),
    ),
    Form::statement(
        "OPTION READ [SAFE | FAST]",
        "Sets how a READ that does not say takes its items.",
        |cx, args| {
            cx.state().data.fast = args.has("FAST");
            Ok(())
        },
    ),
];

impl Layout {
    fn is_at_end(&self) -> Expr {
        let end = self.positions.last().copied().unwrap_or(0);
        self.position.read().at_least(end)
    }
}

pub fn mark(cx: &mut Context, label: Label) {
    let data = &mut cx.state().data;
    data.marks.insert(label, data.items.len());
}

pub fn add(cx: &mut Context, ty: Option<&ast::Type>, items: &[ast::DataItem]) -> Result<()> {
    const MOST_ITEMS: usize = 0xffff;
    let ty = ty.map(|ty| cx.named_type(ty)).transpose()?;
    let ty = ty.filter(|ty| ty.is_integer() || *ty == Type::Float);
    for item in items {
        let (values, span) = values_of(cx, item)?;
        for value in values {
            let raw_type = ty.filter(|_| value.ty != Type::String);
            let value = match raw_type {
                Some(ty) => cx.convert(value, ty, span)?,
                None => value,
            };
            let (items, is_raw) = (&mut cx.state().data.items, raw_type.is_some());
            if items.len() == MOST_ITEMS {
                return Err(error(
                    span,
                    format!("there may be at most {MOST_ITEMS} DATA items"),
                ));
            }
            items.push(Item { value, is_raw });
        }
    }
    Ok(())
}

fn values_of(cx: &mut Context, item: &ast::DataItem) -> Result<(Vec<Expr>, Span)> {
    Ok(match item {
        ast::DataItem::Value(value) => (vec![cx.constant_value(value)?], value.span),
        ast::DataItem::Characters(text) => {
            let value = cx.constant_value(text)?;
            let codes =
                strings::characters(&value).ok_or_else(|| cx.mismatch(text, "a string", &value))?;
            (codes.iter().copied().map(Expr::byte).collect(), text.span)
        }
        ast::DataItem::File(path, span) => (cx.numbers_in_file(path, *span)?, *span),
    })
}

fn layout(cx: &mut Context) -> Result<Rc<Layout>> {
    let data = &mut cx.state().data;
    if let Some(layout) = &data.layout {
        return Ok(layout.clone());
    }
    let raw = data.items.iter().filter(|item| item.is_raw);
    let raw_sizes: Vec<_> = raw.map(|item| item.value.ty.size()).collect();
    let differs = |size: &u16| raw_sizes.first().is_some_and(|first| first != size);
    let split =
        !data.fast_sizes.is_empty() && raw_sizes.iter().chain(&data.fast_sizes).any(differs);
    let (mut values, mut positions, mut texts) = (Vec::new(), Vec::new(), Vec::new());
    let mut text_positions = Vec::new();
    for Item { value, is_raw } in std::mem::take(&mut data.items) {
        positions.push(values.len() as i64);
        if let Some(text) = strings::characters(&value) {
            text_positions.push(values.len());
            values.push(Expr::from(texts.len() as i64));
            texts.push(text.to_vec());
        } else if is_raw && split {
            let (bits, size) = (value.clone().to(Type::Dword), u32::from(value.ty.size()));
            values.extend((0..size).map(|byte| (bits.clone() >> (8 * byte)).to(Type::Byte)));
        } else {
            values.push(value);
        }
    }
    positions.push(values.len() as i64);
    let integer_type = narrowest_for(cx, &values)?;
    let is_cut = |value: &Expr| {
        value
            .as_constant()
            .is_some_and(|number| !integer_type.holds(number))
    };
    let has_floats = values
        .iter()
        .any(|value| value.ty == Type::Float || is_cut(value));
    let mut kinds = vec![0; values.len().div_ceil(8)];
    text_positions
        .iter()
        .for_each(|at| kinds[at / 8] |= 1 << (at % 8));
    let is_mixed = (1..values.len()).contains(&texts.len());
    let is_numeral = |text: &Vec<u8>| {
        text.trim_ascii_start()
            .first()
            .is_some_and(|it| b"0123456789+-.".contains(it))
    };
    let layout = Rc::new(Layout {
        position: cx.guarded(
            "data_position",
            typing::narrowest(values.len() as i64),
            abi::Guard::Style,
        ),
        positions,
        split,
        integers: table(cx, &values, integer_type)?,
        integer_type,
        floats: has_floats
            .then(|| table(cx, &values, Type::Float))
            .transpose()?,
        strings: (!texts.is_empty()).then(|| string_table(cx, &texts)),
        kinds: is_mixed.then(|| cx.object(Object::bytes("data_kinds", &kinds))),
        has_numerals: texts.iter().any(is_numeral),
    });
    cx.state().data.layout = Some(layout.clone());
    Ok(layout)
}

fn narrowest_for(cx: &mut Context, values: &[Expr]) -> Result<Type> {
    let (mut least, mut greatest) = (0, 0);
    for value in values {
        let whole = match value.ty {
            Type::Float => cx.convert(value.clone(), Type::Long, cx.span())?,
            _ => value.clone(),
        };
        let number = whole.as_constant().unwrap_or(0);
        (least, greatest) = (least.min(number), greatest.max(number));
    }
    let types = [1, 2, 4].map(|size| Type::integer(size, least < 0));
    let fitting = types
        .into_iter()
        .find(|ty| ty.holds(least) && ty.holds(greatest));
    Ok(fitting.unwrap_or(Type::Long))
}

fn table(cx: &mut Context, values: &[Expr], ty: Type) -> Result<ObjectId> {
    let mut table = Object::zeroed("data", ty.size(), values.len().max(1) as u32);
    for value in values {
        let value = cx.convert(value.clone(), ty, cx.span())?;
        table.contents.extend(value.as_data().unwrap_or_default());
    }
    Ok(cx.object(table))
}

fn string_table(cx: &mut Context, texts: &[Vec<u8>]) -> ObjectId {
    let characters = Symbol::Object(cx.object(Object::bytes("data_text", &texts.concat())));
    let mut table = Object::zeroed("data_strings", 3, texts.len() as u32);
    let mut offset = 0;
    for text in texts {
        let length = Datum::Byte(text.len() as u8);
        table.contents.extend([
            Datum::Low(characters, offset),
            Datum::High(characters, offset),
            length,
        ]);
        offset += text.len() as i32;
    }
    cx.object(table)
}

fn read_statement(cx: &mut Context, item: &Arguments) -> Result<()> {
    let target = cx.target(item, "target", cx.rules().defaults.variable)?;
    let fast = item.has("FAST") || (cx.state().data.fast && !item.has("SAFE"));
    for target in cx.leaves_of(&target) {
        let fast = fast && target.ty != Type::String && !target.ty.is_block();
        if fast {
            cx.state().data.fast_sizes.push(target.ty.size());
        }
        cx.later(move |cx| read(cx, &target, fast));
    }
    Ok(())
}

fn read(cx: &mut Context, target: &Place, fast: bool) -> Result<()> {
    let layout = layout(cx)?;
    if layout.positions.len() == 1 {
        return Err(error(cx.span(), "there is no DATA to READ"));
    }
    if cx.options().checked {
        cx.when(layout.is_at_end(), |cx| {
            faults::stop(cx, faults::OUT_OF_DATA)
        });
    }
    // Past the end, a READ that is not FAST leaves its variable alone.
    let has_item = if fast {
        Expr::truth(true)
    } else {
        !layout.is_at_end()
    };
    cx.when(has_item, |cx| take_item(cx, &layout, target, fast))
}

fn take_item(cx: &mut Context, layout: &Layout, target: &Place, fast: bool) -> Result<()> {
    let (position, ty) = (layout.position.read(), target.ty);
    let item = |skip: u16| {
        let index = position.clone().to(Type::Word) + i64::from(skip);
        Place::element(layout.integers, index, layout.integer_type).read()
    };
    let taken = if fast && layout.split { ty.size() } else { 1 };
    let number = match layout.floats {
        _ if taken > 1 => {
            let byte = |at: u16| item(at).to(Type::Byte).to(ty.unsigned()) << (8 * u32::from(at));
            (1..taken).fold(byte(0), |low, at| low | byte(at)).to(ty)
        }
        Some(table) if matches!(ty, Type::Float | Type::String) => {
            Place::element(table, position.clone(), Type::Float).read()
        }
        _ => item(0),
    };
    let is_text = match layout.kinds {
        _ if fast => Expr::truth(false),
        Some(object) => {
            let index = position.clone().to(Type::Word);
            let kind = PlaceKind::PackedBit { object, index };
            Place {
                kind,
                ty: Type::Bit,
            }
            .read()
        }
        None => Expr::truth(layout.strings.is_some()),
    };
    let from_text = |cx: &mut Context| {
        let Some(table) = layout
            .strings
            .filter(|_| ty == Type::String || layout.has_numerals)
        else {
            return if ty == Type::String {
                Ok(())
            } else {
                cx.assign(target, Expr::byte(0))
            };
        };
        let entry = Place::element(table, cx.keep(item(0)), Type::Word);
        let text = strings::string(
            StringOp::Stored,
            [entry.read(), entry.part(2, Type::Byte).read()],
        );
        cx.assign(
            target,
            match ty {
                Type::String => text,
                Type::Float => strings::value(text, ty),
                _ => strings::value(
                    text,
                    if ty.size() > 2 {
                        Type::Long
                    } else {
                        Type::Integer
                    },
                ),
            },
        )
    };
    let from_number = |cx: &mut Context| match ty {
        Type::String => cx.assign(target, strings::string(StringOp::Decimal, [number])),
        _ => cx.assign(target, number),
    };
    let (first, second) = cx.either(is_text, from_text, from_number);
    first.and(second)?;
    cx.store(&layout.position, position + i64::from(taken));
    Ok(())
}

fn restore(cx: &mut Context, args: &Arguments) -> Result<()> {
    let Some(written) = args.get("label") else {
        cx.later(|cx| layout(cx).map(|layout| cx.store(&layout.position, 0)));
        return Ok(());
    };
    let label = written.as_label().filter(|label| match label {
        ast::Label::Name(name) => cx.has_label(&name.text) || !cx.has_variable(&name.text),
        ast::Label::Line(..) => true,
    });
    let Some(label) = label else {
        let line = cx.value_as(written, Type::Word)?;
        cx.later(|cx| restore_line(cx, line));
        return Ok(());
    };
    let (label, span) = (cx.label_named(&label)?, written.span);
    cx.later(move |cx| {
        let layout = layout(cx)?;
        let no_data = || {
            Diagnostic::error(
                span,
                format!("there is no DATA after `{}`", cx.sources().snippet(span)),
            )
        };
        let no_data = no_data();
        let position = position_of(cx, &layout, label).ok_or(no_data)?;
        cx.store(&layout.position, position);
        Ok(())
    });
    Ok(())
}

/// The position of the first item after a label, if there is one.
fn position_of(cx: &mut Context, layout: &Layout, label: Label) -> Option<i64> {
    let item = *cx.state().data.marks.get(&label)?;
    (item + 1 < layout.positions.len()).then(|| layout.positions[item])
}

/// Looks a computed line number up among the lines that have DATA.
fn restore_line(cx: &mut Context, line: Expr) -> Result<()> {
    let layout = layout(cx)?;
    let mut lines: Vec<(u32, i64)> = Vec::new();
    for (number, label) in cx.numbered_lines().to_vec() {
        if let Some(position) = position_of(cx, &layout, label) {
            lines.pop_if(|last| last.1 == position);
            lines.push((number, position));
        }
    }
    let (mut cases, end) = (Vec::new(), cx.new_label());
    cases.extend(lines.iter().map(|line| (i64::from(line.0), cx.new_label())));
    cx.switch(line, cases.clone());
    for ((_, label), (_, position)) in cases.into_iter().zip(lines) {
        cx.goto(end);
        cx.place_label(label);
        cx.store(&layout.position, position);
    }
    cx.place_label(end);
    Ok(())
}
