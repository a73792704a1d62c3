//! Where each string variable is kept, and how the pool is sized.

use std::collections::BTreeMap;

use super::facts::{Class, Holder, Knowledge};
use crate::abi::{Guard, Sharing, setting};
use crate::tree::{Builder, Emit, Object, Place, PlaceKind, Symbol, Type};

/// The largest block of the pool, with its header.
const BLOCK_SIZE: u32 = 258;

/// Room for garbage, and for temporaries that recursion holds on to.
const WORKING_PAGES: u32 = 40;

/// FREE gives an INTEGER.
const MOST_PAGES: u32 = 128;

/// The two parts of a string variable.
#[derive(Clone)]
pub struct Parts {
    /// The address of its text, or the code of a single character.
    pub text: Place,
    pub length: Place,
}

impl Parts {
    /// The parts of three bytes in memory.
    pub fn within(place: &Place, class: Class) -> Self {
        Self {
            text: place.part(0, text_type(class)),
            length: place.part(2, Type::Byte),
        }
    }
}

fn text_type(class: Class) -> Type {
    match class {
        Class::Single => Type::Byte,
        Class::Borrowed | Class::Pooled => Type::Word,
    }
}

/// Gives storage to the strings that are not part of an object. Only those in the pool need a
/// fixed layout; the others become pairs of variables, which the optimiser is free to work on.
pub fn allocate(cx: &mut Builder, knowledge: &Knowledge) -> BTreeMap<Holder, Parts> {
    let mut scalars = BTreeMap::new();
    let mut pooled: u32 = 0;
    for (&holder, facts) in &knowledge.holders {
        let (name, count) = match holder {
            Holder::Variable(id) => (Some(cx.program.variables[id].name.clone()), 1),
            Holder::Kept(_) => (Some("temporary".to_owned()), 1),
            Holder::Field(object, _) => (None, cx.program.objects[object].count),
            Holder::Unknown => (None, MOST_PAGES),
        };
        if facts.class == Class::Pooled {
            pooled = pooled.saturating_add(count);
        }
        let guard = match holder {
            Holder::Variable(id) => cx.program.variables[id].sharing.guard,
            _ => Guard::Working,
        };
        if let Holder::Field(object, _) = holder {
            cx.object_mut(object).sharing.is_text = true;
        }
        let Some(name) = name else { continue };
        let sharing = Sharing {
            guard,
            is_text: true,
        };
        let parts = if facts.class == Class::Pooled {
            let object = cx.object(Object {
                sharing,
                ..Object::zeroed(name, Type::String.size(), 1)
            });
            Parts::within(&Place::element(object, 0, Type::String), facts.class)
        } else {
            Parts {
                length: cx.shared_as(format!("{name}_length"), Type::Byte, sharing),
                text: cx.shared_as(name, text_type(facts.class), sharing),
            }
        };
        scalars.insert(holder, parts);
    }
    let pages = pooled.saturating_mul(BLOCK_SIZE).div_ceil(256) + WORKING_PAGES;
    cx.setting(setting::STRING_PAGES, pages.min(MOST_PAGES) as i32);
    scalars
}

/// What stands for a symbol now that string variables have been replaced.
pub fn relocated(scalars: &BTreeMap<Holder, Parts>, symbol: Symbol) -> Symbol {
    let Symbol::Variable(id) = symbol else {
        return symbol;
    };
    match scalars.get(&Holder::Variable(id)).map(|it| &it.text.kind) {
        Some(PlaceKind::Element { object, .. }) => Symbol::Object(*object),
        _ => symbol,
    }
}

/// What holds the bytes of a variable now.
pub fn parts(scalars: &BTreeMap<Holder, Parts>, symbol: Symbol) -> Vec<Symbol> {
    if let Symbol::Variable(id) = symbol
        && let Some(Parts { text, length }) = scalars.get(&Holder::Variable(id))
        && let (PlaceKind::Variable(text), PlaceKind::Variable(length)) = (&text.kind, &length.kind)
    {
        return vec![Symbol::Variable(*text), Symbol::Variable(*length)];
    }
    vec![relocated(scalars, symbol)]
}
