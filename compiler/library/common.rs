//! Variables that one part of a game hands on to the next.
//!
//! Each has a place below `COMMON_END` that is the same in all parts: a byte that tells whether it
//! has been handed on, and then its values. A part leaves those of other parts alone.

use crate::library::prelude::*;
use crate::sema::{Array, Usage};
use crate::source::Diagnostic;
use crate::tree::strings::{self, LONGEST_STRING, StringOp};
use crate::tree::{Common, Label};

/// The RAM under the KERNAL holds little more.
const MOST_BYTES: u64 = 8000;

pub const FORMS: &[Form] = &[Form::statement(
    "COMMON {variable:place},+",
    "Gives variables and arrays the values that an earlier part of the game had in those of the same names, and has CHAIN hand them on.",
    declare,
)
.extension()];

#[derive(Default)]
pub struct Handover {
    /// This program's own, each with its depth below the end.
    variables: Vec<(Variable, u32)>,
    subroutine: Option<Label>,
}

#[derive(Clone)]
enum Variable {
    Single(Place),
    Array(Array),
}

impl Variable {
    fn leaves(&self, cx: &Context) -> Vec<Place> {
        match self {
            Self::Single(place) => cx.leaves_of(place),
            Self::Array(array) => cx.leaves_of(&array.at(0)),
        }
    }

    /// Its type in words, which are the same for two that can take each other's values.
    fn shape(&self, cx: &Context) -> String {
        let element = cx.type_in_words(match self {
            Self::Single(place) => place.ty,
            Self::Array(array) => array.element,
        });
        let Self::Array(Array { dimensions, .. }) = self else {
            return element;
        };
        let counts = Vec::from_iter(dimensions.iter().map(u32::to_string));
        format!("array({}) of {element}", counts.join(", "))
    }

    fn element_size(&self, cx: &Context) -> u64 {
        self.leaves(cx).iter().map(|leaf| room_for(leaf.ty)).sum()
    }

    fn size(&self, cx: &Context) -> u64 {
        1 + self.element_size(cx)
            * match self {
                Self::Single(_) => 1,
                Self::Array(array) => array.count().into(),
            }
    }

    /// Writes code for each value and the address at which it is handed on.
    fn each_value(
        &self,
        cx: &mut Context,
        depth: u32,
        write: fn(&mut Context, &Place, Expr) -> Result<()>,
    ) -> Result<()> {
        let each_leaf = |cx: &mut Context, place: &Place, mut address: Expr| {
            cx.leaves_of(place).iter().try_for_each(|leaf| {
                let own = address.clone();
                address = own.clone() + Expr::word(room_for(leaf.ty) as i64);
                write(cx, leaf, own)
            })
        };
        let (first, step) = (address_at(depth - 1), self.element_size(cx));
        match self {
            Self::Single(place) => each_leaf(cx, place, first),
            Self::Array(array) => cx.for_each(array.count(), |cx, index| {
                let offset = index.clone().to(Type::Word) * Expr::word(step as i64);
                each_leaf(cx, &array.at(index), first + offset)
            }),
        }
    }
}

fn room_for(ty: Type) -> u64 {
    match ty {
        Type::String => 1 + LONGEST_STRING as u64,
        ty => ty.size().into(),
    }
}

fn address_at(depth: u32) -> Expr {
    Expr::symbol(symbol::COMMON_END) - Expr::word(i64::from(depth))
}

fn in_memory(address: Expr, ty: Type) -> Place {
    Place::memory(
        address,
        if ty == Type::Bit {
            Type::SignedByte
        } else {
            ty
        },
    )
}

fn take(cx: &mut Context, place: &Place, address: Expr) -> Result<()> {
    let value = match place.ty {
        Type::String => {
            let length = address.clone().peek(Type::Byte);
            strings::string(StringOp::Memory, [address + 1, length])
        }
        ty => in_memory(address, ty).read(),
    };
    cx.assign(place, value)
}

fn give(cx: &mut Context, place: &Place, address: Expr) -> Result<()> {
    if place.ty != Type::String {
        return cx.assign(&in_memory(address, place.ty), place.read());
    }
    let length = cx.keep(strings::length(place.read()));
    cx.poke(address.clone(), length.clone());
    cx.count_up(length, |cx, nth| {
        let letter = strings::slice(place.read(), nth.clone().to(Type::Byte), Expr::byte(1));
        cx.poke(address + 1 + nth, strings::first_code(letter));
    });
    Ok(())
}

fn declare(cx: &mut Context, args: &Arguments) -> Result<()> {
    if cx.in_procedure() {
        return Err(error(args.span, "COMMON belongs outside procedures"));
    }
    for written in args.all("variable") {
        let ast::ExprKind::Name(name) = &written.kind else {
            let message = "COMMON takes whole variables and arrays, by their names alone";
            return Err(error(written.span, message));
        };
        let default = cx.rules().defaults.variable;
        let variable = match cx.whole_array(written)? {
            Some(array) => Variable::Array(array),
            None => Variable::Single(cx.place_for(written, default, Usage::Update)?),
        };
        let is_value = |ty: Type| ty == Type::Vector || !ty.is_handle() && ty != Type::Path;
        if let Some(leaf) = variable.leaves(cx).iter().find(|leaf| !is_value(leaf.ty)) {
            let what = leaf.ty.with_article();
            let message = format!("COMMON cannot hand on {what}, which stays with its program");
            return Err(error(name.span, message));
        }
        let depth = find_place(cx, name, &variable)?;
        cx.when(address_at(depth).peek(Type::Byte), |cx| {
            variable.each_value(cx, depth, take)
        })?;
        cx.state().handover.variables.push((variable, depth));
    }
    Ok(())
}

fn find_place(cx: &mut Context, name: &ast::Name, variable: &Variable) -> Result<u32> {
    let (shape, game) = (variable.shape(cx), cx.state().game.clone());
    let own = &cx.program().common;
    if let Some(first) = own.iter().find(|it| it.name == name.text) {
        let error = Diagnostic::error(name.span, format!("`{}` is COMMON already", name.text));
        return Err(error.label(first.span, "here").into());
    }
    let depth = match game.common.iter().find(|it| it.name == name.text) {
        Some(other) if other.shape == shape => other.depth.into(),
        Some(other) => {
            let message = format!("`{}` has another type in another part", name.text);
            let error = Diagnostic::error(name.span, message).label(name.span, shape);
            return Err(error.label(other.span, &other.shape).into());
        }
        None => {
            let taken = game.common.iter().chain(own).map(|it| it.depth).max();
            u64::from(taken.unwrap_or(Common::SEAL_SIZE)) + variable.size(cx)
        }
    };
    if depth > MOST_BYTES {
        let message =
            format!("with this, COMMON takes {depth} bytes, and the limit is {MOST_BYTES}");
        let error = Diagnostic::error(name.span, message);
        return Err(error.note("a string takes 256 bytes").into());
    }
    cx.program_mut().common.push(Common {
        name: name.text.clone(),
        shape,
        depth: depth as u32,
        span: name.span,
    });
    Ok(depth as u32)
}

/// Stores the values of all COMMON variables, for CHAIN.
pub fn hand_on(cx: &mut Context) {
    cx.later(|cx| {
        let variables = cx.state().handover.variables.clone();
        if variables.is_empty() {
            return Ok(());
        }
        let known = cx.state().handover.subroutine;
        let label = known.unwrap_or_else(|| cx.named_label("hand_on_common"));
        cx.state().handover.subroutine = Some(label);
        cx.gosub(label);
        if known.is_some() {
            return Ok(());
        }
        cx.subroutine(label, |cx| {
            variables.iter().try_for_each(|(variable, depth)| {
                cx.poke(address_at(*depth), Expr::byte(1));
                variable.each_value(cx, *depth, give)
            })
        })
    });
}
