//! Guesses which memory a program uses as its own, so that the linker can keep out of it.

use std::collections::BTreeSet;

use crate::tree::visit::Node;
use crate::tree::{Expr, ExprKind, Operator, Place, PlaceKind, Program, StmtKind};

/// A smaller constant in a sum is an offset, not the start of a table.
const LOWEST_TABLE: u16 = 0x200;
/// A smaller constant in a variable is far more often a quantity than an address.
const LOWEST_POINTER: u16 = 0x6000;

impl Program {
    /// The likely starts of what PEEK and POKE reach by computed addresses.
    pub fn table_addresses(&self) -> BTreeSet<u16> {
        let (mut tables, mut pointers) = (BTreeSet::new(), BTreeSet::new());
        let mut follows_pointers = false;
        let mut visit = |node| {
            let place: &Place = match node {
                Node::Stmt(statement) => match &statement.kind {
                    StmtKind::Store(place, value) => {
                        pointers.extend(constant_terms(value).filter(|at| *at >= LOWEST_POINTER));
                        place
                    }
                    _ => return,
                },
                Node::Expr(value) => match &value.kind {
                    ExprKind::Read(place) => place,
                    _ => return,
                },
            };
            if let PlaceKind::Memory(address) = &place.kind
                && address.as_constant().is_none()
                && !terms(address).any(|term| matches!(term.kind, ExprKind::Address(..)))
            {
                let mut starts = constant_terms(address)
                    .filter(|at| *at >= LOWEST_TABLE)
                    .peekable();
                follows_pointers |= starts.peek().is_none();
                tables.extend(starts);
            }
        };
        for statement in &self.code {
            self.walk(Node::Stmt(statement), &mut visit);
        }
        if follows_pointers {
            tables.extend(pointers);
        }
        tables
    }
}

/// The parts that a value is the sum of.
fn terms(value: &Expr) -> impl Iterator<Item = &Expr> {
    let mut pending = vec![value];
    std::iter::from_fn(move || {
        loop {
            let term = pending.pop()?;
            match &term.kind {
                ExprKind::Binary(Operator::Add, pair) => pending.extend(&pair[..]),
                ExprKind::Binary(Operator::Subtract, pair) => pending.push(&pair[0]),
                ExprKind::Resize(inner) | ExprKind::Known(_, inner) => pending.push(inner),
                _ => return Some(term),
            }
        }
    })
}

/// Small negative numbers are left out, though as addresses they would be at the top of memory.
fn constant_terms(value: &Expr) -> impl Iterator<Item = u16> {
    let constants = terms(value).filter_map(Expr::as_constant);
    constants
        .map(|number| number as u16)
        .filter(|address| *address < 0xFC00)
}
