//! Which screen modes a finished program can reach, so that the others need not be linked.

use crate::abi::{self, Setting, setting, symbol};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::tree::visit::Node;
use crate::tree::{
    Expr, ExprKind, Label, Place, PlaceKind, Program, RuntimeCall, Screens, Stmt, StmtKind,
    VariableId,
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
    } = program.screens.clone();
    let Some(Place {
        kind: PlaceKind::Variable(narrow),
        ..
    }) = narrow
    else {
        return;
    };
    let text = !(hires || multicolour) || text || may_use_first_screen(program, narrow);
    for (name, reached) in SETTINGS.into_iter().zip([text, hires, multicolour]) {
        program.settings.insert(name, reached.into());
    }
    if !(multicolour && (text || hires)) {
        program.variables[narrow].fixed = Some(Expr::byte(multicolour));
    }
}

/// Whether anything that could depend on the text screen may run before the first mode statement,
/// which is known by its store to `narrow`.
fn may_use_first_screen(program: &Program, narrow: VariableId) -> bool {
    let mut code = Vec::new();
    flatten(program, &program.code, &mut code);
    let places: FxHashMap<Label, usize> = (code.iter().enumerate())
        .filter_map(|(at, statement)| match statement.kind {
            StmtKind::Label(label) => Some((label, at)),
            _ => None,
        })
        .collect();
    let (mut pending, mut seen) = (vec![0], FxHashSet::default());
    let (mut after_calls, mut some_call_returns) = (Vec::new(), false);
    while let Some(at) = pending.pop() {
        let Some(&statement) = code.get(at).filter(|_| seen.insert(at)) else {
            continue;
        };
        if may_use_screen(program, statement, narrow) {
            return true;
        }
        let mut jump = |label: &Label| pending.extend(places.get(label));
        match &statement.kind {
            StmtKind::Store(place, _) if is_variable(place, narrow) => {}
            StmtKind::Halt => {}
            StmtKind::Goto(label) => jump(label),
            StmtKind::Branch(_, yes, no) => [yes, no].into_iter().for_each(jump),
            StmtKind::Switch(_, cases, other) => cases
                .iter()
                .map(|case| &case.1)
                .chain([other])
                .for_each(jump),
            StmtKind::Call(label) => {
                jump(label);
                after_calls.push(at + 1);
            }
            StmtKind::Return => some_call_returns = true,
            _ => pending.push(at + 1),
        }
        if some_call_returns {
            pending.append(&mut after_calls);
        }
    }
    false
}

fn flatten<'a>(program: &'a Program, code: &'a [Stmt], flat: &mut Vec<&'a Stmt>) {
    for statement in code {
        match statement.kind {
            StmtKind::Later(slot) => flatten(program, &program.later[slot], flat),
            _ => flat.push(statement),
        }
    }
}

/// Errs on the safe side.
fn may_use_screen(program: &Program, statement: &Stmt, narrow: VariableId) -> bool {
    let mut found = false;
    let note = |call: &RuntimeCall| abi::reaches(call.routine, symbol::SCREEN_MODE);
    program.walk(Node::Stmt(statement), |node| {
        found |= match node {
            Node::Stmt(inner) => match &inner.kind {
                StmtKind::Runtime(call) => note(call),
                StmtKind::Assembly(_) => true,
                StmtKind::Goto(_)
                | StmtKind::Branch(..)
                | StmtKind::Switch(..)
                | StmtKind::Call(_) => !std::ptr::eq(inner, statement),
                _ => false,
            },
            Node::Expr(value) => match &value.kind {
                ExprKind::Runtime(call) => note(call),
                ExprKind::String(..) => value.has_effects(),
                ExprKind::Read(place) => is_variable(place, narrow),
                _ => false,
            },
        }
    });
    found
}

fn is_variable(place: &Place, variable: VariableId) -> bool {
    matches!(place.kind, PlaceKind::Variable(id) if id == variable)
}
