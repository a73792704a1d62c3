//! Warns of what a handler does that cannot be made safe. `ir/handlers/` sees to the rest.

use std::collections::BTreeSet;

use fixedbitset::FixedBitSet;

use super::flow::{Entry, EntryKind, Flow};
use crate::abi::{self, State, Use, Wait, routine, setting, symbol};
use crate::source::{Diagnostic, Span};
use crate::tree::visit::Node;
use crate::tree::{Program, StmtKind};

/// What a step does that matters here.
#[derive(Clone, Copy, Default)]
struct Doings {
    waits: Option<Wait>,
    allows_interrupts: bool,
    screen_mode: Use,
    runs_tasks: bool,
}

struct Checker<'f> {
    flow: &'f Flow<'f>,
    doings: Vec<Doings>,
    in_program: FixedBitSet,
}

pub fn warn(program: &mut Program) {
    let flow = Flow::new(program);
    let mut handlers = flow.entries.clone();
    handlers.retain(|entry| entry.kind == EntryKind::Handler);
    if handlers.is_empty() {
        return;
    }
    let checker = Checker {
        flow: &flow,
        doings: (0..flow.steps.len()).map(|at| doings(&flow, at)).collect(),
        in_program: flow.reach([0]),
    };
    let mut seen = BTreeSet::new();
    handlers.retain(|entry| seen.insert(entry.label));
    let mut warnings: Vec<Diagnostic> = handlers.iter().flat_map(|it| checker.check(it)).collect();
    let mut seen = BTreeSet::new();
    warnings.retain(|warning| seen.insert((warning.span, warning.message.clone())));
    program.warnings.extend(warnings);
}

fn doings(flow: &Flow, step: usize) -> Doings {
    let mut found = Doings::default();
    flow.walk(step, |node| {
        if let Node::Stmt(statement) = node
            && let StmtKind::Call(to) = statement.kind
        {
            found.runs_tasks |= Some(to) == flow.program.scheduler;
        }
        let Some(called) = node.called() else {
            return;
        };
        let effects = abi::Symbol::from(called).effects();
        // A program that is stopping has no clock to keep going.
        if ![routine::END_PROGRAM.id(), routine::SCROLL_ABANDON.id()].contains(&called) {
            found.waits = found.waits.max(effects.waits);
        }
        found.allows_interrupts |= [
            routine::INTERRUPTS_ENABLE.id(),
            routine::RESTART_PROGRAM.id(),
        ]
        .contains(&called);
        let mode = effects.state.get(&State::Unit(symbol::SCREEN_MODE));
        found.screen_mode.add(mode.copied().unwrap_or_default());
    });
    found
}

impl Checker<'_> {
    fn check(&self, handler: &Entry) -> Vec<Diagnostic> {
        let reached = self.flow.reach([handler.step]);
        let mut warnings = Vec::new();
        if self.first(&reached, |it| it.allows_interrupts).is_none() {
            warnings.extend(self.stalls(handler, &reached));
        }
        let changes_mode = self.first(&reached, |it| it.screen_mode.writes);
        if let Some(span) = changes_mode.filter(|_| has_several_modes(self.flow.program))
            && let Some(other) = self.first(&self.beside(handler), |it| it.screen_mode == Use::READ)
        {
            let message = "a handler changes the screen mode while the program may be drawing";
            warnings
                .push(Diagnostic::warning(span, message).label(other, "this relies on the mode"));
        }
        if let Some(span) = self.first(&reached, |it| it.runs_tasks)
            && let Some(other) = self.first(&self.beside(handler), |it| it.runs_tasks)
        {
            let message = "a handler runs the tasks while the program may be running one";
            warnings.push(match other == Span::default() {
                true => Diagnostic::warning(span, message)
                    .note("the program runs them after its last line, unless that is HALT"),
                false => Diagnostic::warning(span, message).label(other, "this runs them too"),
            });
        }
        warnings
    }

    fn stalls(&self, handler: &Entry, reached: &FixedBitSet) -> impl Iterator<Item = Diagnostic> {
        const STANDS_STILL: &str = "the clock, the keys and music stand still until a handler ends";
        let stalls = [
            (Wait::ForKeys, "waits for a key, which can never come"),
            (Wait::ForTicks, "waits for a time"),
            (Wait::ForDisk, "uses the disk"),
        ];
        stalls.into_iter().filter_map(move |(wait, what)| {
            let span = self.first(reached, |it| it.waits == Some(wait))?;
            let start = self.span(handler.opened_by.unwrap_or(handler.step));
            let warning = Diagnostic::warning(span, format!("a handler {what}"))
                .label(start, "this has an interrupt call it")
                .note(STANDS_STILL);
            Some(warning.help("set a variable in the handler, and have the program act on it"))
        })
    }

    /// The steps of the program that may run once a handler is set.
    fn beside(&self, handler: &Entry) -> FixedBitSet {
        let after = self.flow.reach(handler.opened_by);
        let goes_anywhere =
            after.is_clear() || after.ones().any(|at| self.flow.steps[at].may_return);
        match goes_anywhere {
            true => self.in_program.clone(),
            false => &after & &self.in_program,
        }
    }

    fn first(&self, steps: &FixedBitSet, test: impl Fn(Doings) -> bool) -> Option<Span> {
        let found = steps.ones().find(|&at| test(self.doings[at]))?;
        Some(self.span(found))
    }

    fn span(&self, step: usize) -> Span {
        self.flow.steps[step].statement.span
    }
}

fn has_several_modes(program: &Program) -> bool {
    let modes = [
        setting::TEXT_MODE,
        setting::HIRES_MODE,
        setting::MULTICOLOUR_MODE,
    ];
    let reached = modes.iter().filter_map(|mode| program.settings.get(mode));
    reached.sum::<i32>() > 1
}
