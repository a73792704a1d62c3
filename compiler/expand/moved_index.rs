//! Finds the FOR loops whose index something other than their NEXT may change.
//!
//! Only those need the test that ends a loop when its index has moved back past the start.

use fixedbitset::FixedBitSet;
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::FxHashMap;

use super::flow::Flow;
use crate::tree::visit::Node;
use crate::tree::{CountedLoop, ExprKind, PlaceKind, Program, StmtKind, Symbol, VariableId};

pub fn add_checks(program: &mut Program) {
    let mut loops = std::mem::take(&mut program.counted_loops);
    if loops.is_empty() {
        return;
    }
    let writes = Writes::new(Flow::new(program), &loops);
    loops.retain(|counted| writes.may_move(counted).unwrap_or(true));
    for counted in loops {
        program.later[counted.gap] = counted.check;
    }
}

/// Where the indices are written. They are known by their numbers.
struct Writes<'p> {
    flow: Flow<'p>,
    numbers: FxHashMap<VariableId, usize>,
    by_step: Vec<Vec<usize>>,
    /// The first and last steps that jump to or call each step.
    entered_from: Vec<(usize, usize)>,
    /// The indices that an interrupt, assembly or a POKE may write at any time.
    exposed: FixedBitSet,
    /// For each step, which of `sets` holds those that may be written from it on, until a return.
    onward: Vec<usize>,
    sets: Vec<FixedBitSet>,
}

impl<'p> Writes<'p> {
    fn new(flow: Flow<'p>, loops: &[CountedLoop]) -> Self {
        let mut numbers = FxHashMap::default();
        for counted in loops {
            if let PlaceKind::Variable(id) = counted.index.kind {
                let next = numbers.len();
                numbers.entry(id).or_insert(next);
            }
        }
        let count = flow.steps.len();
        let mut by_step = vec![Vec::new(); count];
        let mut entered_from = vec![(usize::MAX, 0); count];
        let mut escaped: Vec<Symbol> = flow.program.exports.values().copied().collect();
        for (at, step) in flow.steps.iter().enumerate() {
            flow.walk(at, |node| match node {
                Node::Stmt(stmt) => {
                    if let StmtKind::Store(place, _) = &stmt.kind
                        && let PlaceKind::Variable(id) = place.kind
                    {
                        by_step[at].extend(numbers.get(&id));
                    }
                }
                Node::Expr(expr) => {
                    if let ExprKind::Address(symbol, _) = expr.kind {
                        escaped.push(symbol);
                    }
                }
            });
            for &to in step.jumps.iter().chain(&step.calls) {
                entered_from[to] = (entered_from[to].0.min(at), at);
            }
        }
        let none = FixedBitSet::with_capacity(numbers.len());
        let mut writes = Self {
            flow,
            numbers,
            by_step,
            entered_from,
            exposed: none.clone(),
            onward: vec![0; count],
            sets: vec![none],
        };
        writes.gather();
        for symbol in escaped {
            if let Symbol::Variable(id) = symbol {
                writes.exposed.extend(writes.numbers.get(&id).copied());
            }
        }
        for entry in &writes.flow.entries {
            writes
                .exposed
                .union_with(&writes.sets[writes.onward[entry.step]]);
            writes.entered_from[entry.step] = (0, usize::MAX);
        }
        writes
    }

    /// Components come after all that they reach. One that adds nothing shares its successor's set.
    fn gather(&mut self) {
        let mut graph: DiGraph<(), ()> = DiGraph::new();
        let steps = 0..self.flow.steps.len();
        steps.clone().for_each(|_| _ = graph.add_node(()));
        graph.extend_with_edges(steps.flat_map(|from| {
            let successors = self.flow.successors(from);
            successors.map(move |to| (from as u32, to as u32))
        }));
        for component in petgraph::algo::kosaraju_scc(&graph) {
            let successors = || component.iter().flat_map(|node| graph.neighbors(*node));
            let set_of = |node: NodeIndex| self.onward[node.index()];
            let largest = successors().map(set_of).max().unwrap_or(0);
            let mut written = self.sets[largest].clone();
            successors().for_each(|node| written.union_with(&self.sets[set_of(node)]));
            for node in &component {
                written.extend(self.by_step[node.index()].iter().copied());
            }
            let mut set = largest;
            if written != self.sets[largest] {
                set = self.sets.len();
                self.sets.push(written);
            }
            for node in &component {
                self.onward[node.index()] = set;
            }
        }
    }

    /// `None` where it cannot tell.
    fn may_move(&self, counted: &CountedLoop) -> Option<bool> {
        let PlaceKind::Variable(id) = counted.index.kind else {
            return None;
        };
        let (number, steps) = (self.numbers[&id], &self.flow.steps);
        let (top, again) = (
            self.flow.step_of(counted.top)?,
            self.flow.step_of(counted.again)?,
        );
        let moves = |at: usize| {
            let is_stepping = steps[at].statement.span == steps[again].statement.span;
            let (first, last) = self.entered_from[at];
            (self.by_step[at].contains(&number) && !is_stepping)
                || (steps[at].calls.iter())
                    .any(|&callee| self.sets[self.onward[callee]].contains(number))
                || first < top
                || last > again
        };
        Some(self.exposed.contains(number) || (top + 1..again).any(moves))
    }
}
