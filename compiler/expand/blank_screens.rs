//! Has start-up blank the text screen and the bitmap, unless the program clears them before it shows.

use std::cell::Cell;

use rustc_hash::FxHashSet;

use super::flow::{Flow, Search};
use crate::abi::{self, RoutineId, routine, setting, symbol};
use crate::source::Span;
use crate::tree::visit::Node;
use crate::tree::{ExprKind, Place, PlaceKind, Program, StmtKind};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Screen {
    Text,
    Bitmap,
}

pub fn require(program: &mut Program) {
    if program.screens.keep_contents {
        return;
    }
    let flow = Flow::new(program);
    let is_loaded = |start: usize, size: usize| {
        let mut files = program
            .placed
            .iter()
            .map(|it| (usize::from(it.address), it.bytes.len()));
        files.any(|(address, length)| address < start + size && start < address + length)
    };
    let text = program.value_of(setting::TEXT_SCREEN_AT) as usize;
    let has_bitmap = program.screens.hires || program.screens.multicolour;
    let wanted = [
        (symbol::BLANK_TEXT, Screen::Text, !is_loaded(text, 1000)),
        (
            symbol::BLANK_BITMAP,
            Screen::Bitmap,
            has_bitmap && !is_loaded(0xA000, 8000),
        ),
        (
            symbol::BLANK_BITMAP_COLOURS,
            Screen::Bitmap,
            has_bitmap && !is_loaded(0x8C00, 1000),
        ),
    ];
    let units =
        wanted.map(|(unit, screen, may)| (may && shows_uncleared(&flow, screen)).then_some(unit));
    let units = units
        .into_iter()
        .flatten()
        .map(|unit| (unit, Span::default()));
    program.requirements.extend(units);
}

fn shows_uncleared(flow: &Flow, screen: Screen) -> bool {
    let loops = flow.program.counted_loops.iter();
    let loop_tops: FxHashSet<usize> = loops.filter_map(|it| flow.step_of(it.top)).collect();
    // Otherwise the program loops for ever in front of the text screen.
    let is_covered = Cell::new(screen != Screen::Text);
    let shows = flow.finds(Screen::Text, |at, showing| {
        let switches_to = |to| flow.any(at, |node| node.called().and_then(selected) == Some(to));
        let called_here = Node::Stmt(flow.steps[at].statement).called();
        if let Some(next) = called_here.and_then(selected) {
            is_covered.set(is_covered.get() || next != screen);
            return Search::GoOn(next);
        }
        // A switch that depends on a condition may or may not happen.
        if switches_to(screen) {
            return Search::Found;
        }
        match showing == screen {
            true if called_here == Some(routine::SCREEN_CLS.id()) => {
                is_covered.set(true);
                Search::Stop
            }
            true if flow.any(at, gives_time_to_look) => Search::Found,
            // A FOR loop is written to be entered.
            _ if loop_tops.contains(&(at + 1)) => Search::Skip(at + 1),
            _ => Search::GoOn(showing),
        }
    });
    shows || !is_covered.get()
}

fn selected(routine: RoutineId) -> Option<Screen> {
    let bitmaps = [routine::SCREEN_HIRES.id(), routine::SCREEN_MULTICOLOUR.id()];
    let text = (routine == routine::SCREEN_TEXT.id()).then_some(Screen::Text);
    text.or(bitmaps.contains(&routine).then_some(Screen::Bitmap))
}

/// Whether it may put something on the screen, wait or stop. Preparations do none of these.
fn gives_time_to_look(node: Node) -> bool {
    const SIGNS: [abi::Symbol; 10] = [
        symbol::TEXT_X,
        symbol::BITMAP,
        symbol::COLOUR_RAM,
        symbol::WAIT_TICK,
        symbol::WAIT_VERTICAL_BLANK,
        symbol::WAIT_RASTER_LINE,
        symbol::WAIT_CYCLES,
        symbol::KEY_MATRIX,
        symbol::CIA1_PORT_B,
        symbol::KERNAL_ENTER,
    ];
    let may_be_screen = |place: &Place| match &place.kind {
        PlaceKind::Memory(address) => match address.bare().kind {
            ExprKind::Constant(address) => {
                (setting::TEXT_SCREEN_AT.default_value().into()..0xC000).contains(&address)
            }
            ExprKind::Address(..) => false,
            _ => true,
        },
        _ => false,
    };
    match (node, node.called()) {
        (_, Some(routine)) if routine == routine::TEXT_SET_PAPER.id() => false,
        (_, Some(routine)) => {
            routine == routine::MOVE_MEMORY.id()
                || SIGNS.iter().any(|sign| abi::reaches(routine, *sign))
        }
        (Node::Stmt(statement), _) => match &statement.kind {
            StmtKind::Store(place, _) => may_be_screen(place),
            kind => matches!(kind, StmtKind::Assembly(_) | StmtKind::Halt),
        },
        (Node::Expr(value), _) => matches!(value.kind, ExprKind::String(..)) && value.has_effects(),
    }
}
