//! Finds the FOR loops whose index something other than their NEXT may change.
//!
//! Only those need the test that ends a loop when its index has moved back past the start.

use cranelift_entity::SecondaryMap;
use fixedbitset::FixedBitSet;
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::FxHashMap;

use crate::tree::visit::Node;
use crate::tree::{
    CountedLoop, ExprKind, Label, PlaceKind, Program, Stmt, StmtKind, Symbol, VariableId,
};

/// What one statement of the main list does.
#[derive(Default)]
struct Summary {
    /// Indices that it writes, by their number.
    writes: Vec<usize>,
    calls: Vec<Label>,
    jumps: Vec<Label>,
    /// The first and last statements that jump to or call a label which this one places.
    entered_from: Option<(usize, usize)>,
}

struct Flow {
    numbers: FxHashMap<VariableId, usize>,
    summaries: Vec<Summary>,
    positions: SecondaryMap<Label, usize>,
    /// The indices that an interrupt, assembly or a POKE may write at any time.
    exposed: FixedBitSet,
    /// The indices that may be written from each statement on, until a return.
    reach: Vec<usize>,
    writes: Vec<FixedBitSet>,
}

pub(super) fn add_checks(program: &mut Program) {
    let loops = std::mem::take(&mut program.counted_loops);
    if loops.is_empty() {
        return;
    }
    let flow = Flow::new(program, &loops);
    for candidate in loops {
        if flow.may_move(program, &candidate) {
            program.later[candidate.gap] = candidate.check;
        }
    }
}

impl Flow {
    fn new(program: &Program, loops: &[CountedLoop]) -> Self {
        let mut numbers = FxHashMap::default();
        for candidate in loops {
            if let PlaceKind::Variable(id) = candidate.index.kind {
                let next = numbers.len();
                numbers.entry(id).or_insert(next);
            }
        }
        let mut flow = Self {
            exposed: FixedBitSet::with_capacity(numbers.len()),
            numbers,
            summaries: Vec::new(),
            positions: SecondaryMap::new(),
            reach: Vec::new(),
            writes: Vec::new(),
        };
        let mut escaped: Vec<Symbol> = program.exports.values().copied().collect();
        for stmt in &program.code {
            flow.summarise(program, stmt, &mut escaped);
        }
        flow.connect(program);
        for symbol in escaped {
            match symbol {
                Symbol::Variable(id) => flow.exposed.extend(flow.numbers.get(&id).copied()),
                Symbol::Handler(label) | Symbol::Code(label) => {
                    let position = flow.positions[label];
                    flow.exposed.union_with(&flow.writes[flow.reach[position]]);
                    flow.summaries[position].entered_from = Some((0, usize::MAX));
                }
                Symbol::Object(_) | Symbol::Runtime(_) => {}
            }
        }
        flow
    }

    fn summarise(&mut self, program: &Program, stmt: &Stmt, escaped: &mut Vec<Symbol>) {
        let (mut summary, position) = (Summary::default(), self.summaries.len());
        program.walk(Node::Stmt(stmt), |node| match node {
            Node::Stmt(stmt) => match &stmt.kind {
                StmtKind::Label(label) => self.positions[*label] = position,
                StmtKind::Call(label) => summary.calls.push(*label),
                StmtKind::Store(place, _) => {
                    if let PlaceKind::Variable(id) = place.kind {
                        summary.writes.extend(self.numbers.get(&id));
                    }
                }
                _ => summary.jumps.extend(stmt.targets()),
            },
            Node::Expr(expr) => {
                if let ExprKind::Address(symbol, _) = expr.kind {
                    escaped.push(symbol);
                }
            }
        });
        self.summaries.push(summary);
    }

    fn connect(&mut self, program: &Program) {
        let count = program.code.len();
        let mut edges = Vec::new();
        for (from, stmt) in program.code.iter().enumerate() {
            let Summary { calls, jumps, .. } = &self.summaries[from];
            let targets: Vec<_> = calls
                .iter()
                .chain(jumps)
                .map(|to| self.positions[*to])
                .collect();
            for &to in &targets {
                let (first, last) = self.summaries[to].entered_from.unwrap_or((from, from));
                self.summaries[to].entered_from = Some((first.min(from), last.max(from)));
            }
            use StmtKind::{Branch, Goto, Halt, Return, Switch};
            let stops = matches!(stmt.kind, Goto(_) | Branch(..) | Switch(..) | Return | Halt);
            let next = Some(from + 1).filter(|next| !stops && *next < count);
            edges.extend(targets.into_iter().chain(next).map(|to| (from, to)));
        }
        let mut graph: DiGraph<(), ()> = DiGraph::new();
        (0..count).for_each(|_| _ = graph.add_node(()));
        graph.extend_with_edges(edges.into_iter().map(|(from, to)| (from as u32, to as u32)));
        self.gather_writes(&graph);
    }

    /// Components come after all that they reach. One that adds nothing shares its successor's set.
    fn gather_writes(&mut self, graph: &DiGraph<(), ()>) {
        self.writes = vec![FixedBitSet::with_capacity(self.numbers.len())];
        self.reach = vec![0; graph.node_count()];
        for component in petgraph::algo::kosaraju_scc(graph) {
            let successors = || component.iter().flat_map(|node| graph.neighbors(*node));
            let set_of = |node: NodeIndex| self.reach[node.index()];
            let largest = successors().map(set_of).max().unwrap_or(0);
            let mut writes = self.writes[largest].clone();
            successors().for_each(|node| writes.union_with(&self.writes[set_of(node)]));
            for node in &component {
                writes.extend(self.summaries[node.index()].writes.iter().copied());
            }
            let set = if writes == self.writes[largest] {
                largest
            } else {
                self.writes.push(writes);
                self.writes.len() - 1
            };
            component
                .iter()
                .for_each(|node| self.reach[node.index()] = set);
        }
    }

    fn may_move(&self, program: &Program, candidate: &CountedLoop) -> bool {
        let PlaceKind::Variable(id) = candidate.index.kind else {
            return true;
        };
        let number = self.numbers[&id];
        let (top, again) = (
            self.positions[candidate.top],
            self.positions[candidate.again],
        );
        let next = program.code[again].span;
        self.exposed.contains(number)
            || (top + 1..again).any(|position| {
                let summary = &self.summaries[position];
                let is_stepping = program.code[position].span == next;
                let mut callees = summary.calls.iter().map(|label| self.positions[*label]);
                (summary.writes.contains(&number) && !is_stepping)
                    || callees.any(|callee| self.writes[self.reach[callee]].contains(number))
                    || summary
                        .entered_from
                        .is_some_and(|(first, last)| first < top || last > again)
            })
    }
}
