//! The one flow graph of the typed tree, with every way into the program.
//!
//! A step is a statement of the main list, with all that is nested in it. Tasks need no entries of
//! their own: their scheduler is ordinary code, which jumps to each place where one carries on.

use std::hash::Hash;

use cranelift_entity::SecondaryMap;
use fixedbitset::FixedBitSet;
use petgraph::unionfind::UnionFind;
use rustc_hash::{FxHashMap, FxHashSet};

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
    /// Go on only at this step.
    Skip(usize),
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
        // A return goes to after any call of its routine, and a handler may run in any later state.
        let routines = self.routines();
        let mut returns: FxHashMap<usize, Meeting<S>> = FxHashMap::default();
        let mut handlers = Meeting::default();
        while let Some((at, state)) = pending.pop() {
            let step = &self.steps[at];
            let state = match seen.insert((at, state)).then(|| visit(at, state)) {
                Some(Search::Found) => return true,
                Some(Search::GoOn(state)) => state,
                Some(Search::Skip(to)) => {
                    pending.push((to, state));
                    continue;
                }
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
            for (&callee, after) in step
                .calls
                .iter()
                .flat_map(|callee| Some((callee, step.next?)))
            {
                returns
                    .entry(routines.find(callee))
                    .or_default()
                    .add_step(after, &mut pending);
            }
            if step.may_return {
                returns
                    .entry(routines.find(at))
                    .or_default()
                    .add_state(state, &mut pending);
            }
            handlers.add_state(state, &mut pending);
            for &handler in &opened[at] {
                handlers.add_step(handler, &mut pending);
            }
        }
        false
    }

    /// The groups of steps that control passes between without a call or a return.
    fn routines(&self) -> UnionFind<usize> {
        let mut routines = UnionFind::new(self.steps.len());
        let is_pop =
            |node: Node| matches!(node, Node::Stmt(it) if matches!(it.kind, StmtKind::DropReturn));
        // After a POP, a return may go to the caller of any routine.
        let pops = (0..self.steps.len()).any(|at| self.any(at, is_pop));
        for (at, step) in self.steps.iter().enumerate() {
            let calls = step.calls.iter().filter(|_| pops);
            for &to in step.jumps.iter().chain(&step.next).chain(calls) {
                routines.union(at, to);
            }
        }
        routines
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

/// Steps that control may come to in each of some states. Every new pair of the two is queued.
struct Meeting<S> {
    steps: Vec<usize>,
    states: Vec<S>,
}

impl<S> Default for Meeting<S> {
    fn default() -> Self {
        let (steps, states) = Default::default();
        Self { steps, states }
    }
}

impl<S: Copy + Eq> Meeting<S> {
    fn add_step(&mut self, step: usize, pending: &mut Vec<(usize, S)>) {
        pending.extend(self.states.iter().map(|&state| (step, state)));
        self.steps.push(step);
    }

    fn add_state(&mut self, state: S, pending: &mut Vec<(usize, S)>) {
        if !self.states.contains(&state) {
            pending.extend(self.steps.iter().map(|&step| (step, state)));
            self.states.push(state);
        }
    }
}
