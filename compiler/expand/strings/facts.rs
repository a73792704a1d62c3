//! Finds what each string variable can ever hold, so that it gets the cheapest storage that will do.

use std::collections::{BTreeMap, BTreeSet};

use crate::tree::strings::{FIRST_GLYPH, StringOp, has_controls};
use crate::tree::visit::Node;
use crate::tree::{
    Expr, ExprKind, KeptId, ObjectId, Place, PlaceKind, Program, StmtKind, Symbol, Type, VariableId,
};

/// A variable, or all the elements of an array.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Holder {
    Variable(VariableId),
    Kept(KeptId),
    Field(ObjectId, u16),
    /// Whatever is reached through an address.
    Unknown,
}

impl Holder {
    pub fn of(place: &Place) -> Self {
        match place.kind {
            PlaceKind::Variable(id) => Self::Variable(id),
            PlaceKind::Element { object, field, .. } => Self::Field(object, field),
            PlaceKind::PackedBit { .. } | PlaceKind::Memory(_) => Self::Unknown,
        }
    }

    /// What a string expression does nothing but read.
    pub fn read_by(text: &Expr) -> Option<Self> {
        match &text.bare().kind {
            ExprKind::Read(place) => Some(Self::of(place)),
            ExprKind::Kept(id) => Some(Self::Kept(*id)),
            _ => None,
        }
    }
}

/// From the cheapest to the dearest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Class {
    /// At most one character, held as a code and a length. The code of the empty string is 0.
    #[default]
    Single,
    /// Text that never moves or changes, held as an address and a length.
    Borrowed,
    /// Text in the string pool, which has to be copied to be kept.
    Pooled,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Facts {
    pub class: Class,
    /// Whether there may be control codes in it.
    pub controls: bool,
}

impl Facts {
    const ANYTHING: Self = Self::new(Class::Pooled, true);

    const fn new(class: Class, controls: bool) -> Self {
        Self { class, controls }
    }

    fn or(self, other: Self) -> Self {
        Self::new(self.class.max(other.class), self.controls || other.controls)
    }
}

pub struct Knowledge {
    pub holders: BTreeMap<Holder, Facts>,
    /// Whether a literal that may be in a table has control codes.
    stored_controls: bool,
}

impl Knowledge {
    pub fn gather(program: &Program) -> Self {
        let mut knowledge = Self {
            holders: BTreeMap::new(),
            stored_controls: program.has_control_literals,
        };
        let mut assignments = Vec::new();
        for statement in &program.code {
            program.walk(Node::Stmt(statement), |node| match node {
                Node::Stmt(statement) => match &statement.kind {
                    StmtKind::Store(place, text) if place.ty == Type::String => {
                        assignments.push((Holder::of(place), text));
                    }
                    StmtKind::Keep(id, text) if text.ty == Type::String => {
                        assignments.push((Holder::Kept(*id), text));
                    }
                    _ => {}
                },
                Node::Expr(expr) => knowledge.note(expr, &mut assignments),
            });
        }
        for symbol in program.reached_by_address() {
            match symbol {
                Symbol::Variable(id) if program.variables[id].ty == Type::String => {
                    knowledge.widen(Holder::Variable(id), Facts::ANYTHING);
                }
                _ => {}
            }
        }
        // A debugger reads and sets each string as an address and a length.
        for named in program.debug.iter().flat_map(|table| &table.variables) {
            let leaves = named.shape.leaves().into_iter();
            for (offset, _) in leaves.filter(|leaf| leaf.1 == Type::String) {
                let holder = match named.parts[0] {
                    Symbol::Variable(id) => Holder::Variable(id),
                    Symbol::Object(id) => Holder::Field(id, offset),
                    _ => Holder::Unknown,
                };
                knowledge.widen(holder, Facts::new(Class::Borrowed, false));
            }
        }
        knowledge.spread(program, &assignments);
        knowledge
    }

    /// Records the holders that an expression reads or writes into.
    fn note<'a>(&mut self, expr: &'a Expr, assignments: &mut Vec<(Holder, &'a Expr)>) {
        match &expr.kind {
            ExprKind::String(op, operands) => {
                let target = operands.first().and_then(Holder::read_by);
                match (op, target, operands.last()) {
                    (StringOp::Address, Some(holder), _) => {
                        self.widen(holder, Facts::ANYTHING);
                    }
                    (StringOp::Overwrite, Some(holder), Some(text)) => {
                        self.widen(holder, Facts::new(Class::Pooled, false));
                        assignments.push((holder, text));
                    }
                    (StringOp::Exchange, Some(holder), Some(other)) => {
                        assignments.push((holder, other));
                        assignments.extend(Holder::read_by(other).map(|it| (it, &operands[0])));
                    }
                    _ => {}
                }
            }
            _ if expr.ty == Type::String => {
                if let Some(holder) = Holder::read_by(expr) {
                    self.widen(holder, Facts::default());
                }
            }
            _ => {}
        }
    }

    /// Follows assignments until nothing more is learnt.
    fn spread(&mut self, program: &Program, assignments: &[(Holder, &Expr)]) {
        let mut readers: BTreeMap<Holder, Vec<usize>> = BTreeMap::new();
        for (index, (_, text)) in assignments.iter().enumerate() {
            program.walk(Node::Expr(text), |node| match node {
                Node::Expr(expr) if expr.ty == Type::String => {
                    if let Some(holder) = Holder::read_by(expr) {
                        readers.entry(holder).or_default().push(index);
                    }
                }
                _ => {}
            });
        }
        let mut pending: BTreeSet<usize> = (0..assignments.len()).collect();
        while let Some(index) = pending.pop_first() {
            let (holder, text) = assignments[index];
            if self.widen(holder, self.facts(text)) {
                pending.extend(readers.get(&holder).into_iter().flatten());
            }
        }
    }

    fn widen(&mut self, holder: Holder, facts: Facts) -> bool {
        let before = self.held_by(holder);
        self.holders.insert(holder, before.or(facts));
        before.or(facts) != before
    }

    pub fn held_by(&self, holder: Holder) -> Facts {
        match holder {
            Holder::Unknown => Facts::ANYTHING,
            _ => self.holders.get(&holder).copied().unwrap_or_default(),
        }
    }

    pub fn facts(&self, text: &Expr) -> Facts {
        if let Some(holder) = Holder::read_by(text) {
            return self.held_by(holder);
        }
        let operands = text.operands();
        let strings = operands.iter().filter(|operand| operand.ty == Type::String);
        let parts = strings.fold(Facts::default(), |all, part| all.or(self.facts(part)));
        let ExprKind::String(op, _) = &text.kind else {
            return parts;
        };
        let first_is_control = || {
            let code = operands.first().and_then(Expr::as_constant);
            code.is_none_or(|code| code < FIRST_GLYPH.into())
        };
        match op {
            StringOp::Literal(codes) => {
                let class = match codes.len() {
                    ..=1 => Class::Single,
                    _ => Class::Borrowed,
                };
                Facts::new(class, has_controls(codes))
            }
            StringOp::Stored => Facts::new(Class::Borrowed, self.stored_controls),
            StringOp::Character | StringOp::CharacterIfAny => {
                Facts::new(Class::Single, first_is_control())
            }
            StringOp::Repeat => Facts::new(Class::Pooled, first_is_control()),
            StringOp::Slice | StringOp::Tail => match operands.last().and_then(Expr::as_constant) {
                Some(..=1) => Facts::new(Class::Single, parts.controls),
                _ => parts,
            },
            StringOp::Appended { makes_controls, .. } => {
                Facts::new(Class::Pooled, parts.controls || *makes_controls)
            }
            StringOp::Memory | StringOp::Control(_) => Facts::ANYTHING,
            _ => Facts::new(Class::Pooled, parts.controls),
        }
    }
}
