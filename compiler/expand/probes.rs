//! Has a program write the values that it works with to memory, where the profiler watches them.
//!
//! Each watched variable or array has a slot, which gets every value that is stored in it. One more
//! slot gets what is worked out from them and stored in none: indices, arguments and decisions.

use rustc_hash::FxHashMap;

use crate::source::Span;
use crate::tree::{
    Builder, Emit, Expr, ExprKind, Object, ObjectId, Operator, Place, PlaceKind, Program, Stmt,
    StmtKind, Symbol, Type,
};

pub const LABEL: &str = "profile_probes";
pub const SLOT_SIZE: usize = 4;

/// Slot n is that of `watched[n]`, and the last is a WORD for the other values.
pub fn add(program: &mut Program, watched: &[Symbol]) {
    let mut code = std::mem::take(&mut program.code);
    let mut later = std::mem::take(&mut program.later);
    Builder::extend(program, |cx| {
        let size = SLOT_SIZE * (watched.len() + 1);
        let mut prober = Prober {
            port: cx.object(Object::zeroed(LABEL, 1, size as u32)),
            slots: watched.iter().copied().zip(0..).collect(),
            other_slot: watched.len(),
            cx,
        };
        prober.statements(&mut code);
        later.values_mut().for_each(|gap| prober.statements(gap));
        let port = Symbol::Object(prober.port);
        cx.program_mut().exports.insert(LABEL.into(), port);
    });
    (program.code, program.later) = (code, later);
}

struct Prober<'a> {
    cx: &'a mut Builder,
    port: ObjectId,
    slots: FxHashMap<Symbol, usize>,
    other_slot: usize,
}

impl Prober<'_> {
    fn statements(&mut self, statements: &mut [Stmt]) {
        for Stmt { kind, span } in statements {
            let span = *span;
            match kind {
                StmtKind::Store(place, value) => {
                    if let Some(position) = position(place) {
                        self.result(position, span);
                    }
                    match self.slot_of(place) {
                        Some(slot) => {
                            self.within(value, span);
                            self.report(value, slot, place.ty, span);
                        }
                        None if place.position().is_some() => self.result(value, span),
                        None => self.within(value, span),
                    }
                }
                StmtKind::Keep(_, value) => self.result(value, span),
                StmtKind::Runtime(call) => self.results(&mut call.arguments, span),
                StmtKind::Branch(value, ..) | StmtKind::Switch(value, ..) => {
                    self.decision(value, span)
                }
                StmtKind::If(condition, first, second)
                | StmtKind::While(first, condition, second) => {
                    self.decision(condition, span);
                    self.statements(first);
                    self.statements(second);
                }
                _ => {}
            }
        }
    }

    fn within(&mut self, value: &mut Expr, span: Span) {
        let operands = match &mut value.kind {
            ExprKind::Constant(_) | ExprKind::Address(..) | ExprKind::Kept(_) => return,
            ExprKind::Runtime(call) => return self.results(&mut call.arguments, span),
            ExprKind::String(_, operands) => return self.results(operands, span),
            ExprKind::Read(place) => position(place).map_or(&mut [][..], std::slice::from_mut),
            ExprKind::After(steps, inner) => {
                self.statements(steps);
                std::slice::from_mut(&mut **inner)
            }
            ExprKind::Resize(inner)
            | ExprKind::ShiftLeft(inner, _)
            | ExprKind::ShiftRight(inner, _)
            | ExprKind::Known(_, inner) => std::slice::from_mut(&mut **inner),
            ExprKind::Binary(_, pair) | ExprKind::Compare(_, pair) => &mut pair[..],
            ExprKind::Choose(three) => &mut three[..],
        };
        operands.iter_mut().for_each(|it| self.within(it, span));
    }

    /// A sum that wraps may change nothing but the way that the program goes.
    fn decision(&mut self, condition: &mut Expr, span: Span) {
        use Operator::{Add, Multiply, Subtract};
        let is_sum = |it: &Expr| {
            matches!(
                it.kind,
                ExprKind::Binary(Add | Subtract | Multiply, _) | ExprKind::ShiftLeft(..)
            )
        };
        match has(condition, &is_sum) {
            true => self.result(condition, span),
            false => self.within(condition, span),
        }
    }

    fn results(&mut self, values: &mut [Expr], span: Span) {
        values.iter_mut().for_each(|it| self.result(it, span));
    }

    /// Reports a value if narrower variables could make it overflow. Addresses differ from build to
    /// build, and so are left out.
    fn result(&mut self, value: &mut Expr, span: Span) {
        let is_watched =
            |it: &Expr| matches!(&it.kind, ExprKind::Read(place) if self.slot_of(place).is_some());
        let may_overflow = |it: &Expr| {
            matches!(it.kind, ExprKind::Binary(..) | ExprKind::ShiftLeft(..))
                && has(it, &is_watched)
        };
        let is_address = |it: &Expr| matches!(it.kind, ExprKind::Address(..));
        let is_wanted =
            value.ty.is_integer() && has(value, &may_overflow) && !has(value, &is_address);
        self.within(value, span);
        if is_wanted {
            self.report(value, self.other_slot, Type::Word, span);
        }
    }

    fn report(&mut self, value: &mut Expr, slot: usize, ty: Type, span: Span) {
        let address = Expr::address(Symbol::Object(self.port)) + (slot * SLOT_SIZE) as i64;
        self.cx.span = span;
        *value = self.cx.expression(|cx| {
            let kept = cx.keep(std::mem::replace(value, Expr::byte(0)));
            cx.store(&Place::memory(address, ty), kept.clone());
            kept
        });
    }

    fn slot_of(&self, place: &Place) -> Option<usize> {
        let storage = match place.kind {
            PlaceKind::Variable(id) => Symbol::Variable(id),
            PlaceKind::Element { object, .. } => Symbol::Object(object),
            _ => return None,
        };
        self.slots.get(&storage).copied()
    }
}

fn position(place: &mut Place) -> Option<&mut Expr> {
    match &mut place.kind {
        PlaceKind::Variable(_) => None,
        PlaceKind::Element { index, .. }
        | PlaceKind::PackedBit { index, .. }
        | PlaceKind::Memory(index) => Some(index),
    }
}

fn has(value: &Expr, wanted: &impl Fn(&Expr) -> bool) -> bool {
    wanted(value) || value.operands().iter().any(|it| has(it, wanted))
}
