//! A variable that only ever names one resource is that resource, wherever the assignment is.

use rustc_hash::FxHashMap;

use crate::tree::visit::Node;
use crate::tree::{Expr, ExprKind, PlaceKind, Program, StmtKind, Symbol, VariableId};

pub(super) fn fix(program: &mut Program) {
    let mut sole_values: FxHashMap<VariableId, Option<Expr>> = FxHashMap::default();
    let mut note = |node| match node {
        Node::Stmt(stmt) => {
            if let StmtKind::Store(place, value) = &stmt.kind
                && let (PlaceKind::Variable(id), true) = (&place.kind, place.ty.is_handle())
            {
                let is_address = matches!(value.bare().kind, ExprKind::Address(..));
                let first = is_address.then(|| value.bare().clone());
                let known = sole_values.entry(*id);
                known.and_modify(|value| *value = None).or_insert(first);
            }
        }
        Node::Expr(expr) => {
            if let ExprKind::Address(Symbol::Variable(id), _) = expr.kind {
                sole_values.insert(id, None);
            }
        }
    };
    for stmt in &program.code {
        program.walk(Node::Stmt(stmt), &mut note);
    }
    for (id, value) in sole_values {
        program.variables[id].fixed = value;
    }
}
