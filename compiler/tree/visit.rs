//! Walks over the typed tree.

use super::{Expr, ExprKind, Label, Place, PlaceKind, Program, Stmt, StmtKind, Symbol};
use crate::abi::RoutineId;

/// The registers that a read changes: sprite collisions and the CIAs' interrupt flags.
const CLEARED_BY_READING: [i64; 4] = [0xd01e, 0xd01f, 0xdc0d, 0xdd0d];

#[derive(Clone, Copy)]
pub enum Node<'a> {
    Stmt(&'a Stmt),
    Expr(&'a Expr),
}

impl Node<'_> {
    /// The routine of the runtime that this node itself calls.
    pub fn called(self) -> Option<RoutineId> {
        match self {
            Node::Stmt(statement) => match &statement.kind {
                StmtKind::Runtime(call) => Some(call.routine),
                _ => None,
            },
            Node::Expr(value) => match &value.kind {
                ExprKind::Runtime(call) => Some(call.routine),
                _ => None,
            },
        }
    }
}

impl Place {
    /// The index or the address.
    pub fn position(&self) -> Option<&Expr> {
        match &self.kind {
            PlaceKind::Variable(_) => None,
            PlaceKind::Element { index, .. }
            | PlaceKind::PackedBit { index, .. }
            | PlaceKind::Memory(index) => Some(index),
        }
    }
}

impl Expr {
    pub fn operands(&self) -> &[Expr] {
        match &self.kind {
            ExprKind::Constant(_) | ExprKind::Address(..) | ExprKind::Kept(_) => &[],
            ExprKind::Read(place) => place.position().map_or(&[], std::slice::from_ref),
            ExprKind::Resize(inner)
            | ExprKind::ShiftLeft(inner, _)
            | ExprKind::ShiftRight(inner, _)
            | ExprKind::After(_, inner)
            | ExprKind::Known(_, inner) => std::slice::from_ref(inner),
            ExprKind::Binary(_, pair) | ExprKind::Compare(_, pair) => &pair[..],
            ExprKind::Choose(three) => &three[..],
            ExprKind::Runtime(call) => &call.arguments,
            ExprKind::String(_, operands) => operands,
        }
    }

    /// Whether skipping or repeating the evaluation could show.
    pub fn has_effects(&self) -> bool {
        let own = match &self.kind {
            ExprKind::Runtime(call) => !call.routine.signature().pure,
            ExprKind::String(op, _) => op.has_effects(),
            ExprKind::After(steps, _) => steps.iter().any(|step| match &step.kind {
                StmtKind::Keep(_, value) => value.has_effects(),
                _ => true,
            }),
            ExprKind::Read(place) => match &place.kind {
                PlaceKind::Memory(at) => at
                    .as_constant()
                    .is_some_and(|at| CLEARED_BY_READING.contains(&at)),
                _ => false,
            },
            _ => false,
        };
        own || self.operands().iter().any(Expr::has_effects)
    }
}

impl Stmt {
    /// The labels that this statement itself jumps to or calls.
    pub fn targets(&self) -> Vec<Label> {
        match &self.kind {
            StmtKind::Goto(to) | StmtKind::Call(to) => vec![*to],
            StmtKind::Assembly(assembly) => assembly.leads_to.clone(),
            StmtKind::Branch(_, yes, no) => vec![*yes, *no],
            StmtKind::Switch(_, cases, otherwise) => {
                let cases = cases.iter().map(|case| case.1);
                cases.chain([*otherwise]).collect()
            }
            _ => Vec::new(),
        }
    }
}

impl Program {
    /// What may be read or changed without a statement that names it.
    pub fn reached_by_address(&self) -> Vec<Symbol> {
        let mut reached: Vec<Symbol> = self.exports.values().copied().collect();
        for statement in &self.code {
            self.walk(Node::Stmt(statement), |node| {
                if let Node::Expr(value) = node
                    && let ExprKind::Address(symbol, _) = value.kind
                {
                    reached.push(symbol);
                }
            });
        }
        reached
    }

    /// Visits a node and everything within it.
    pub fn walk<'a>(&'a self, root: Node<'a>, mut visit: impl FnMut(Node<'a>)) {
        let mut pending = vec![root];
        while let Some(node) = pending.pop() {
            visit(node);
            match node {
                Node::Expr(expr) => {
                    pending.extend(expr.operands().iter().map(Node::Expr));
                    if let ExprKind::After(steps, _) = &expr.kind {
                        pending.extend(steps.iter().map(Node::Stmt));
                    }
                }
                Node::Stmt(stmt) => self.push_parts(stmt, &mut pending),
            }
        }
    }

    fn push_parts<'a>(&'a self, stmt: &'a Stmt, pending: &mut Vec<Node<'a>>) {
        match &stmt.kind {
            StmtKind::Store(place, value) => {
                pending.extend(place.position().into_iter().chain([value]).map(Node::Expr));
            }
            StmtKind::Keep(_, value)
            | StmtKind::Branch(value, ..)
            | StmtKind::Switch(value, ..) => pending.push(Node::Expr(value)),
            StmtKind::Runtime(call) => pending.extend(call.arguments.iter().map(Node::Expr)),
            StmtKind::If(condition, first, second) | StmtKind::While(first, condition, second) => {
                pending.push(Node::Expr(condition));
                pending.extend(first.iter().chain(second).map(Node::Stmt));
            }
            StmtKind::Later(id) => pending.extend(self.later[*id].iter().map(Node::Stmt)),
            _ => {}
        }
    }
}
