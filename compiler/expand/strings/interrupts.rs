//! Makes strings safe to use in interrupt handlers.

use crate::abi::routine;
use std::collections::BTreeMap;

use crate::expand::flow::{EntryKind, Flow};
use crate::tree::visit::Node;
use crate::tree::{Builder, Emit, Type};
use crate::tree::{Label, Program};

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
    let flow = Flow::new(program);
    let handlers = flow
        .entries
        .iter()
        .filter(|it| it.kind == EntryKind::Handler);
    let handlers: BTreeMap<Label, usize> = handlers.map(|it| (it.label, it.step)).collect();
    let is_string = |node: Node| matches!(node, Node::Expr(value) if value.ty == Type::String);
    let has_strings = |from| flow.reach([from]).ones().any(|at| flow.any(at, is_string));
    let found = handlers.into_iter().filter(|&(_, step)| has_strings(step));
    found.map(|(label, _)| label).collect()
}
