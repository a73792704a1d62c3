//! Which pictures a program with a bitmap may draw while its text screen shows.

use std::cell::RefCell;

use fixedbitset::FixedBitSet;
use rustc_hash::{FxHashMap, FxHashSet};

use super::flow::{Flow, Search};
use crate::abi::{RoutineId, routine};
use crate::source::Span;
use crate::tree::visit::Node;
use crate::tree::{Program, StmtKind};

const MODES: [RoutineId; 3] = [
    routine::SCREEN_TEXT.id(),
    routine::SCREEN_HIRES.id(),
    routine::SCREEN_MULTICOLOUR.id(),
];
const DRAWS: [RoutineId; 3] = [
    routine::PUT_IMAGE.id(),
    routine::PUT_IMAGE_AT_CELL.id(),
    routine::PICTURE_EACH_CELL.id(),
];

/// A bit for each screen that may be showing. Before any mode statement, a picture is for the bitmap,
/// which the program may be preparing out of sight.
const TEXT: u8 = 1;
const BITMAP: u8 = 2;

/// The statements that may draw on the text screen, each with whether it may also draw on a bitmap.
pub fn text_draws(program: &Program) -> FxHashMap<Span, bool> {
    let named = &program.screens;
    if !(named.text && (named.hires || named.multicolour)) {
        return FxHashMap::default();
    }
    let flow = Flow::new(program);
    let mut draws: FxHashMap<Span, u8> = FxHashMap::default();
    for (at, screens) in screens_at_steps(&flow).into_iter().enumerate() {
        flow.walk(at, |node| {
            if let Node::Stmt(statement) = node
                && node.called().is_some_and(|it| DRAWS.contains(&it))
            {
                *draws.entry(statement.span).or_default() |= screens;
            }
        });
    }
    let on_text = draws.into_iter().filter(|(_, screens)| screens & TEXT != 0);
    on_text
        .map(|(span, screens)| (span, screens != TEXT))
        .collect()
}

fn screens_at_steps(flow: &Flow) -> Vec<u8> {
    let count = flow.steps.len();
    let selected = Vec::from_iter((0..count).map(|at| {
        let mut screens = 0;
        flow.walk(at, |node| match node.called() {
            Some(called) if called == MODES[0] => screens |= TEXT,
            Some(called) if MODES.contains(&called) => screens |= BITMAP,
            _ => {}
        });
        screens
    }));
    // A routine that leaves the mode alone is stepped over, so that each caller keeps its own.
    let openers = FxHashSet::from_iter(flow.entries.iter().filter_map(|entry| entry.opened_by));
    let callees = FxHashSet::from_iter(flow.steps.iter().flat_map(|step| &step.calls));
    let bodies = callees.into_iter().map(|&at| (at, flow.reach([at])));
    let neutral: FxHashMap<usize, FixedBitSet> = bodies
        .filter(|(_, body)| (body.ones()).all(|at| selected[at] == 0 && !openers.contains(&at)))
        .collect();
    let showing = RefCell::new(vec![0; count]);
    flow.finds(BITMAP, |at, screens| {
        let (step, mut showing) = (&flow.steps[at], showing.borrow_mut());
        showing[at] |= screens;
        match (&step.statement.kind, &step.calls[..], step.next) {
            (StmtKind::Call(_), [callee], Some(next)) if neutral.contains_key(callee) => {
                showing[*callee] |= screens;
                Search::Skip(next)
            }
            (StmtKind::Runtime(_), ..) if selected[at] != 0 => Search::GoOn(selected[at]),
            _ => Search::GoOn(screens | selected[at]),
        }
    });
    let mut showing = showing.into_inner();
    for (callee, body) in &neutral {
        let screens = showing[*callee];
        body.ones().for_each(|at| showing[at] |= screens);
    }
    showing
}
