//! The one flow graph of the typed tree, with every way into the program.
//!
//! A step is a statement of the main list, with all that is nested in it. Tasks need no entries of
//! their own: their scheduler is ordinary code, which jumps to each place where one carries on.

use std::hash::Hash;

use cranelift_entity::SecondaryMap;
use fixedbitset::FixedBitSet;
use rustc_hash::FxHashSet;

use crate::tree::visit::Node;
use crate::tree::{Datum, ExprKind, Label, Program, Stmt, StmtKind, Symbol};

pub struct Flow<'p> {
    pub program: &'p Program,
    /// The program starts at the first.
    pub steps: Vec<Step<'p>>,
    pub entries: Vec<Entry>,
    places: SecondaryMap<Label, Option<usize>>,
}

pub struct Step<'p> {
    pub statement: &'p Stmt,
    /// Where it may jump to, and what it may call. What assembly leads to counts as both.
    pub jumps: Vec<usize>,
    pub calls: Vec<usize>,
    /// The next step, if control can go on to it.
    pub next: Option<usize>,
    pub may_return: bool,
}

/// A label that control comes to by no jump or call of BASIC's.
#[derive(Clone, Copy)]
pub struct Entry {
    pub kind: EntryKind,
    pub label: Label,
    pub step: usize,
    /// The step from which on it can be entered; none if a table has its address.
    pub opened_by: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum EntryKind {
    /// EVERY, AFTER, raster or copper code, which may run between any two instructions.
    Handler,
    Assembly,
}

pub enum Search<S> {
    Found,
    /// Nothing is to be found further along this path.
    Stop,
    GoOn(S),
}

impl<'p> Flow<'p> {
    pub fn new(program: &'p Program) -> Self {
        let mut statements = Vec::new();
        open_gaps(program, &program.code, &mut statements);
        let mut flow = Self {
            program,
            steps: Vec::with_capacity(statements.len()),
            entries: Vec::new(),
            places: SecondaryMap::new(),
        };
        for (at, statement) in statements.iter().enumerate() {
            program.walk(Node::Stmt(statement), |node| {
                if let Node::Stmt(Stmt {
                    kind: StmtKind::Label(label),
                    ..
                }) = node
                {
                    flow.places[*label] = Some(at);
                }
            });
        }
        for (at, statement) in statements.iter().enumerate() {
            flow.add_step(statement, at + 1 < statements.len());
        }
        let data = program.objects.values().flat_map(|object| &object.contents);
        let in_tables = data.filter_map(|datum| match datum {
            Datum::Low(symbol, _) => Some(symbol),
            _ => None,
        });
        for symbol in in_tables.chain(program.exports.values()) {
            flow.add_entry(*symbol, None);
        }
        flow
    }

    fn add_step(&mut self, statement: &'p Stmt, has_next: bool) {
        use StmtKind::{Assembly, Branch, Call, Goto, Halt, Return, Switch};
        let at = self.steps.len();
        let stops = matches!(
            statement.kind,
            Goto(_) | Branch(..) | Switch(..) | Return | Halt
        );
        let mut step = Step {
            statement,
            jumps: Vec::new(),
            calls: Vec::new(),
            next: (has_next && !stops).then_some(at + 1),
            may_return: false,
        };
        self.program.walk(Node::Stmt(statement), |node| match node {
            Node::Stmt(inner) => {
                step.may_return |= matches!(inner.kind, Return | Assembly(_));
                for label in inner.targets() {
                    let to = self.places[label];
                    step.calls
                        .extend(to.filter(|_| matches!(inner.kind, Call(_) | Assembly(_))));
                    step.jumps
                        .extend(to.filter(|_| !matches!(inner.kind, Call(_))));
                    if let Assembly(_) = inner.kind {
                        self.add_entry(Symbol::Code(label), Some(at));
                    }
                }
            }
            Node::Expr(value) => {
                if let ExprKind::Address(symbol, _) = value.kind {
                    self.add_entry(symbol, Some(at));
                }
            }
        });
        self.steps.push(step);
    }

    fn add_entry(&mut self, symbol: Symbol, opened_by: Option<usize>) {
        let (kind, label) = match symbol {
            Symbol::Handler(label) => (EntryKind::Handler, label),
            Symbol::Code(label) => (EntryKind::Assembly, label),
            _ => return,
        };
        let entry = |step| Entry {
            kind,
            label,
            step,
            opened_by,
        };
        self.entries.extend(self.places[label].map(entry));
    }

    pub fn step_of(&self, label: Label) -> Option<usize> {
        self.places[label]
    }

    /// Visits all that is in a step.
    pub fn walk(&self, step: usize, visit: impl FnMut(Node<'p>)) {
        self.program
            .walk(Node::Stmt(self.steps[step].statement), visit);
    }

    /// Whether anything in a step passes a test.
    pub fn any(&self, step: usize, test: impl Fn(Node) -> bool) -> bool {
        let mut found = false;
        self.walk(step, |node| found |= test(node));
        found
    }

    pub fn successors(&self, step: usize) -> impl Iterator<Item = usize> {
        let Step {
            jumps, calls, next, ..
        } = &self.steps[step];
        jumps.iter().chain(calls).chain(next).copied()
    }

    /// The steps that may run from these on, until they return.
    pub fn reach(&self, from: impl IntoIterator<Item = usize>) -> FixedBitSet {
        let mut seen = FixedBitSet::with_capacity(self.steps.len());
        let mut pending = Vec::from_iter(from);
        while let Some(at) = pending.pop() {
            if !seen.put(at) {
                pending.extend(self.successors(at));
            }
        }
        seen
    }

    /// Whether any path from the start meets a step that `visit` finds. A path carries a small state,
    /// and goes into each handler that it installs.
    pub fn finds<S: Copy + Eq + Hash>(
        &self,
        first: S,
        visit: impl Fn(usize, S) -> Search<S>,
    ) -> bool {
        let mut opened = vec![Vec::new(); self.steps.len()];
        for entry in &self.entries {
            opened[entry.opened_by.unwrap_or(0)].push(entry.step);
        }
        let (mut pending, mut seen) = (vec![(0, first)], FxHashSet::default());
        // Any return may go to after any call, and any handler may run in any later state.
        let (mut waiting, mut returned) = (Vec::new(), Vec::new());
        let (mut handlers, mut states) = (Vec::new(), Vec::new());
        while let Some((at, state)) = pending.pop() {
            let step = &self.steps[at];
            let state = match seen.insert((at, state)).then(|| visit(at, state)) {
                Some(Search::Found) => return true,
                Some(Search::GoOn(state)) => state,
                Some(Search::Stop) | None => continue,
            };
            let calls = matches!(step.statement.kind, StmtKind::Call(_));
            let onward = step
                .jumps
                .iter()
                .chain(&step.calls)
                .copied()
                .chain(step.next.filter(|_| !calls));
            pending.extend(onward.map(|to| (to, state)));
            let after_call = Vec::from_iter(step.next.filter(|_| !step.calls.is_empty()));
            meet(
                &mut pending,
                (&mut waiting, &after_call),
                (&mut returned, step.may_return.then_some(state)),
            );
            meet(
                &mut pending,
                (&mut handlers, &opened[at]),
                (&mut states, Some(state)),
            );
        }
        false
    }

    /// The labels that anything jumps to, calls or enters at.
    pub fn labels_in_use(&self) -> FxHashSet<Label> {
        let mut used: FxHashSet<Label> = self.entries.iter().map(|entry| entry.label).collect();
        for step in 0..self.steps.len() {
            self.walk(step, |node| {
                if let Node::Stmt(statement) = node {
                    used.extend(statement.targets());
                }
            });
        }
        used
    }
}

fn open_gaps<'p>(program: &'p Program, code: &'p [Stmt], flat: &mut Vec<&'p Stmt>) {
    for statement in code {
        match statement.kind {
            StmtKind::Later(gap) => open_gaps(program, &program.later[gap], flat),
            _ => flat.push(statement),
        }
    }
}

/// Adds to some steps and some states, and queues each pair of the two that is new.
fn meet<S: Copy + Eq>(
    pending: &mut Vec<(usize, S)>,
    (steps, new_steps): (&mut Vec<usize>, &[usize]),
    (states, new_state): (&mut Vec<S>, Option<S>),
) {
    if let Some(state) = new_state.filter(|state| !states.contains(state)) {
        pending.extend(steps.iter().map(|&step| (step, state)));
        states.push(state);
    }
    for &step in new_steps {
        pending.extend(states.iter().map(|&state| (step, state)));
        steps.push(step);
    }
}
