//! Which screen modes a finished program can reach, so that the others need not be linked.

use super::flow::{Flow, Search};
use crate::abi::{self, Setting, setting, symbol};
use crate::tree::visit::Node;
use crate::tree::{
    Expr, ExprKind, Place, PlaceKind, Program, RuntimeCall, Screens, StmtKind, VariableId,
};

const SETTINGS: [Setting; 3] = [
    setting::TEXT_MODE,
    setting::HIRES_MODE,
    setting::MULTICOLOUR_MODE,
];

pub fn settle(program: &mut Program) {
    let Screens {
        text,
        hires,
        multicolour,
        narrow,
        ..
    } = program.screens.clone();
    let Some(Place {
        kind: PlaceKind::Variable(narrow),
        ..
    }) = narrow
    else {
        return;
    };
    let text = !(hires || multicolour) || text || may_use_first_screen(&Flow::new(program), narrow);
    for (name, reached) in SETTINGS.into_iter().zip([text, hires, multicolour]) {
        program.settings.insert(name, reached.into());
    }
    if !(multicolour && (text || hires)) {
        program.variables[narrow].fixed = Some(Expr::byte(multicolour));
    }
}

/// Whether anything that could depend on the text screen may run before the first mode statement,
/// which is known by its store to `narrow`.
fn may_use_first_screen(flow: &Flow, narrow: VariableId) -> bool {
    flow.finds((), |at, ()| match &flow.steps[at].statement.kind {
        StmtKind::Store(place, _) if is_variable(place, narrow) => Search::Stop,
        _ if flow.any(at, |node| may_use_screen(node, narrow)) => Search::Found,
        _ => Search::GoOn(()),
    })
}

/// Errs on the safe side.
fn may_use_screen(node: Node, narrow: VariableId) -> bool {
    let asks_the_mode = |call: &RuntimeCall| abi::reaches(call.routine, symbol::SCREEN_MODE);
    match node {
        Node::Stmt(statement) => match &statement.kind {
            StmtKind::Runtime(call) => asks_the_mode(call),
            kind => matches!(kind, StmtKind::Assembly(_)),
        },
        Node::Expr(value) => match &value.kind {
            ExprKind::Runtime(call) => asks_the_mode(call),
            ExprKind::String(..) => value.has_effects(),
            ExprKind::Read(place) => is_variable(place, narrow),
            _ => false,
        },
    }
}

fn is_variable(place: &Place, variable: VariableId) -> bool {
    matches!(place.kind, PlaceKind::Variable(id) if id == variable)
}
