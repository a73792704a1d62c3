//! Rewrites every use of a string as core nodes, once the whole program is known.
//!
//! A string is read through a view, an address and a length, so looking at one copies nothing. New
//! strings are built in temporaries, which the runtime keeps on a stack. Variables get storage by
//! what they can hold (`facts`); only those that need it use the pool.

mod facts;
mod in_place;
mod print;
mod storage;
mod uses;
mod values;

use std::cell::RefCell;
use std::collections::BTreeMap;

use facts::{Holder, Knowledge};
use storage::Parts;

use crate::tree::{
    Builder, Datum, Emit, Expr, ExprKind, Place, PlaceKind, Program, RuntimeCall, Stmt, StmtKind,
    Symbol, Type,
};

struct Expander {
    knowledge: Knowledge,
    scalars: BTreeMap<Holder, Parts>,
    /// The address of each literal, so that equal ones are stored once.
    literals: RefCell<BTreeMap<Vec<u8>, Expr>>,
}

pub fn expand(program: &mut Program) {
    let knowledge = Knowledge::gather(program);
    let expander = Builder::extend(program, |cx| Expander {
        scalars: storage::allocate(cx, &knowledge),
        literals: RefCell::default(),
        knowledge,
    });
    let code = std::mem::take(&mut program.code);
    Builder::extend(program, |cx| expander.statements(cx, code));
    for symbol in program.exports.values_mut() {
        *symbol = expander.symbol(*symbol);
    }
    for named in program.debug.iter_mut().flat_map(|it| &mut it.variables) {
        named.parts = storage::parts(&expander.scalars, named.parts[0]);
    }
    for datum in program.objects.values_mut().flat_map(|it| &mut it.contents) {
        if let Datum::Low(symbol, _) | Datum::High(symbol, _) = datum {
            *symbol = expander.symbol(*symbol);
        }
    }
}

/// The walk over all that is not a string.
impl Expander {
    fn block(&self, cx: &mut Builder, code: Vec<Stmt>) -> Vec<Stmt> {
        cx.capture(|cx| self.statements(cx, code)).0
    }

    fn statements(&self, cx: &mut Builder, code: Vec<Stmt>) {
        let outer = cx.span;
        for Stmt { kind, span } in code {
            cx.span = span;
            self.statement(cx, kind);
        }
        cx.span = outer;
    }

    fn statement(&self, cx: &mut Builder, statement: StmtKind) {
        let rewritten = match statement {
            StmtKind::Store(place, text) if place.ty == Type::String => {
                let holder = Holder::of(&place);
                let parts = self.parts_of(cx, place);
                return self.assign(cx, holder, &parts, text);
            }
            StmtKind::Keep(id, text) if text.ty == Type::String => {
                let holder = Holder::Kept(id);
                return self.assign(cx, holder, &self.scalars[&holder], text);
            }
            StmtKind::Store(place, value) => {
                StmtKind::Store(self.place(cx, place), self.number(cx, value))
            }
            StmtKind::Keep(id, value) => StmtKind::Keep(id, self.number(cx, value)),
            StmtKind::Runtime(call) => StmtKind::Runtime(self.runtime_call(cx, call)),
            StmtKind::If(condition, then, otherwise) => StmtKind::If(
                self.number(cx, condition),
                self.block(cx, then),
                self.block(cx, otherwise),
            ),
            StmtKind::While(before, condition, after) => StmtKind::While(
                self.block(cx, before),
                self.number(cx, condition),
                self.block(cx, after),
            ),
            StmtKind::Branch(value, yes, no) => StmtKind::Branch(self.number(cx, value), yes, no),
            StmtKind::Switch(value, cases, otherwise) => {
                StmtKind::Switch(self.number(cx, value), cases, otherwise)
            }
            StmtKind::Later(slot) => {
                let code = std::mem::take(&mut cx.program.later[slot]);
                cx.program.later[slot] = self.block(cx, code);
                StmtKind::Later(slot)
            }
            other => other,
        };
        cx.emit(rewritten);
    }

    /// Rewrites a value that is wanted as a number. It emits nothing: its steps are part of the result.
    fn number(&self, cx: &mut Builder, value: Expr) -> Expr {
        if value.ty == Type::String {
            // Cast to a number, a string stands for the address of its characters.
            let (steps, [address, _]) = cx.capture(|cx| self.view(cx, value));
            return address.after(steps);
        }
        let Expr { kind, ty } = value;
        let mut inner = |value: Box<Expr>| Box::new(self.number(cx, *value));
        let kind = match kind {
            ExprKind::Address(symbol, offset) => ExprKind::Address(self.symbol(symbol), offset),
            ExprKind::Resize(value) => ExprKind::Resize(inner(value)),
            ExprKind::ShiftLeft(value, by) => ExprKind::ShiftLeft(inner(value), by),
            ExprKind::ShiftRight(value, by) => ExprKind::ShiftRight(inner(value), by),
            ExprKind::Known(description, value) => ExprKind::Known(description, inner(value)),
            ExprKind::Read(place) => ExprKind::Read(Box::new(self.place(cx, *place))),
            ExprKind::Binary(operator, pair) => ExprKind::Binary(operator, self.numbers(cx, *pair)),
            ExprKind::Compare(order, pair) => ExprKind::Compare(order, self.numbers(cx, *pair)),
            ExprKind::Choose(three) => ExprKind::Choose(self.numbers(cx, *three)),
            ExprKind::After(steps, value) => {
                ExprKind::After(self.block(cx, steps), Box::new(self.number(cx, *value)))
            }
            ExprKind::Runtime(call) => {
                let (steps, call) = cx.capture(|cx| self.runtime_call(cx, call));
                return Expr::new(ExprKind::Runtime(call), ty).after(steps);
            }
            ExprKind::String(op, operands) => {
                let (steps, value) = cx.capture(|cx| self.use_strings(cx, &op, operands, ty));
                return value.to(ty).after(steps);
            }
            settled @ (ExprKind::Constant(_) | ExprKind::Kept(_)) => settled,
        };
        Expr::new(kind, ty)
    }

    fn numbers<const N: usize>(&self, cx: &mut Builder, values: [Expr; N]) -> Box<[Expr; N]> {
        Box::new(values.map(|value| self.number(cx, value)))
    }

    fn place(&self, cx: &mut Builder, mut place: Place) -> Place {
        if let PlaceKind::Element { index, .. }
        | PlaceKind::PackedBit { index, .. }
        | PlaceKind::Memory(index) = &mut place.kind
        {
            *index = self.number(cx, std::mem::replace(index, Expr::word(0)));
        }
        place
    }

    /// A string argument becomes two: its address and its length.
    fn runtime_call(&self, cx: &mut Builder, mut call: RuntimeCall) -> RuntimeCall {
        call.arguments = if call.arguments.iter().any(|it| it.ty == Type::String) {
            self.operands(cx, call.arguments)
        } else {
            let arguments = call.arguments.into_iter();
            arguments.map(|value| self.number(cx, value)).collect()
        };
        call
    }

    fn symbol(&self, symbol: Symbol) -> Symbol {
        storage::relocated(&self.scalars, symbol)
    }

    /// Evaluates the index, if there is one.
    fn parts_of(&self, cx: &mut Builder, place: Place) -> Parts {
        let holder = Holder::of(&place);
        self.scalars.get(&holder).cloned().unwrap_or_else(|| {
            let place = self.place(cx, place);
            Parts::within(&cx.keep_place(place), self.knowledge.held_by(holder).class)
        })
    }

    /// The variable that an expression does nothing but read.
    fn variable_in(&self, cx: &mut Builder, text: &Expr) -> Option<Parts> {
        match &text.bare().kind {
            ExprKind::Read(place) => Some(self.parts_of(cx, (**place).clone())),
            ExprKind::Kept(id) => self.scalars.get(&Holder::Kept(*id)).cloned(),
            _ => None,
        }
    }

    /// Evaluates a number now.
    fn settle(&self, cx: &mut Builder, value: Expr) -> Expr {
        let value = self.number(cx, value);
        cx.keep(value)
    }
}
