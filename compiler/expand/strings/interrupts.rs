//! Makes strings safe to use in interrupt handlers.

use crate::abi::routine;
use std::collections::{BTreeMap, BTreeSet};

use crate::tree::visit::Node;
use crate::tree::{Builder, Emit, Type};
use crate::tree::{Datum, ExprKind, Label, Program, StmtKind, Symbol};

/// For each handler that works with strings, writes one that calls it and keeps the interrupted
/// program's temporaries out of its way. Gives the new label for each old one.
pub fn wrap_handlers(cx: &mut Builder) -> BTreeMap<Label, Label> {
    let mut wrappers = BTreeMap::new();
    for handler in handlers_with_strings(&cx.program) {
        let wrapper = cx.named_label("string_guard");
        cx.subroutine(wrapper, |cx| {
            cx.call(routine::STRINGS_ENTER_INTERRUPT, []);
            cx.gosub(handler);
            cx.call(routine::STRINGS_LEAVE_INTERRUPT, []);
        });
        wrappers.insert(handler, wrapper);
    }
    wrappers
}

fn handlers_with_strings(program: &Program) -> Vec<Label> {
    let mut handlers = BTreeSet::new();
    let mut places = BTreeMap::new();
    let mut with_strings = BTreeSet::new();
    let mut targets = vec![Vec::new(); program.code.len()];
    for (index, statement) in program.code.iter().enumerate() {
        program.walk(Node::Stmt(statement), |node| match node {
            Node::Stmt(inner) => match inner.kind {
                StmtKind::Label(label) => drop(places.insert(label, index)),
                _ => targets[index].extend(inner.targets()),
            },
            Node::Expr(expr) => {
                if let ExprKind::Address(Symbol::Handler(label), _) = expr.kind {
                    handlers.insert(label);
                } else if expr.ty == Type::String {
                    with_strings.insert(index);
                }
            }
        });
    }
    for datum in program.objects.values().flat_map(|object| &object.contents) {
        if let Datum::Low(Symbol::Handler(label), _) = datum {
            handlers.insert(*label);
        }
    }
    let reaches_strings = |handler: &Label| {
        let mut seen = BTreeSet::new();
        let mut pending: Vec<usize> = places.get(handler).copied().into_iter().collect();
        while let Some(index) = pending.pop() {
            let Some(statement) = program.code.get(index).filter(|_| seen.insert(index)) else {
                continue;
            };
            pending.extend(targets[index].iter().filter_map(|to| places.get(to)));
            if falls_through(&statement.kind) {
                pending.push(index + 1);
            }
        }
        !seen.is_disjoint(&with_strings)
    };
    handlers.into_iter().filter(reaches_strings).collect()
}

fn falls_through(statement: &StmtKind) -> bool {
    use StmtKind::{Branch, Goto, Halt, Return, Switch};
    !matches!(statement, Goto(_) | Branch(..) | Switch(..) | Return | Halt)
}
