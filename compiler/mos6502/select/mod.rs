//! Instruction selection and register allocation, as one search.
//!
//! Each block is searched from several states of the registers: those that its predecessors can end
//! in, carried around loops for a few rounds. One variant of each block is then chosen so that the
//! blocks, and the loads and stores on the edges between them, cost least. This is the approach that NESFab
//! has published.

mod beam;
mod candidates;
mod entries;
pub mod instruction;
mod paths;
mod pbqp;
pub mod peephole;
pub mod redundant;
pub mod repeats;
mod state;

use beam::{Beam, Lifetimes};
use cranelift_entity::SecondaryMap;
use entries::Interests;
use instruction::{Instruction, Register, RegisterSet};
use paths::{BYTE, Cost, Path, Trail};
use pbqp::{FORBIDDEN, Matrix, Problem};
use state::State;

use crate::ir::{Block, Cfg, FunctionId};
use crate::mos6502::Context;
use crate::mos6502::cells::interference::CellLiveness;
use crate::mos6502::cells::steps::{Action, Source, Step, Steps};
use crate::opt::Optimisation;
use crate::opt::analysis::{HOT, edge_frequency};

/// A block, the number of one of its edges, how often that is taken, and its code.
type EdgeCode = (Block, usize, f32, Vec<Instruction>);

pub type Code = SecondaryMap<Block, Vec<Instruction>>;

/// States go round a loop this many times.
const ROUNDS: usize = 3;

/// How hard to look at a block.
#[derive(Clone, Copy)]
struct Effort {
    /// The new entry states to try in each round.
    entries: usize,
    beam: usize,
}

/// The code of a block from one entry state to one exit state.
#[derive(Clone)]
struct Variant {
    entry: usize,
    exit: usize,
    cost: Cost,
    code: Vec<Instruction>,
}

#[derive(Default, Clone)]
struct Alternatives {
    /// Each with how much more than the cheapest state it costs to arrive in.
    entries: Vec<(State, Cost)>,
    exits: Vec<State>,
    variants: Vec<Variant>,
}

struct Selector<'a> {
    steps: &'a Steps,
    cfg: Cfg,
    liveness: CellLiveness,
    interests: Interests,
    goal: Optimisation,
    /// Blocks below this frequency are not among the function's hottest.
    hottest_from: f32,
    clobbers: &'a SecondaryMap<FunctionId, RegisterSet>,
    trail: Trail,
    alternatives: SecondaryMap<Block, Alternatives>,
}

/// Adds blocks to the graph for edges that need code of their own.
pub(in crate::mos6502) fn run(steps: &mut Steps, context: &Context) -> Code {
    let cfg = Cfg::new(&steps.graph);
    let liveness = CellLiveness::new(&steps.graph, &cfg, &steps.of);
    let interests = Interests::new(steps, &cfg);
    let blocks = cfg
        .order
        .iter()
        .map(|&block| (steps.graph.blocks[block].frequency, steps.of[block].len()));
    let hottest_from = hottest_from(blocks, MOST_IN_FUNCTION).max(context.hottest_from);
    let mut selector = Selector {
        steps,
        cfg,
        liveness,
        interests,
        goal: context.goal,
        hottest_from,
        clobbers: &context.clobbers,
        trail: Trail::default(),
        alternatives: SecondaryMap::new(),
    };
    for round in 0..ROUNDS {
        for position in 0..selector.cfg.order.len() {
            let block = selector.cfg.order[position];
            if round == 0 || selector.cfg.loop_of[block].is_some() {
                selector.explore(block, round);
            }
        }
    }
    let choices = selector.choose();
    let (mut code, edges) = selector.write_out(&choices);
    for (from, edge, frequency, instructions) in edges {
        let middle = steps.graph.split_edge(from, edge);
        steps.graph.blocks[middle].frequency = frequency;
        code[middle] = instructions;
    }
    code
}

/// The full search is slow, so only so many of the hottest steps get it: in one function, and in all.
const MOST_IN_FUNCTION: usize = 400;
pub const MOST_IN_PROGRAM: usize = 5000;

/// The frequency from which blocks, given with their lengths, have no more than `most` steps between them.
pub fn hottest_from(blocks: impl Iterator<Item = (f32, usize)>, most: usize) -> f32 {
    let mut blocks: Vec<(f32, usize)> = blocks.collect();
    blocks.sort_by(|left, right| right.0.total_cmp(&left.0));
    let mut total = 0;
    let first_left_out = blocks.into_iter().find(|block| {
        total += block.1;
        total > most
    });
    first_left_out.map_or(HOT, |block| block.0.next_up().max(HOT))
}

impl Selector<'_> {
    fn cycle_cost(&self, frequency: f32) -> Cost {
        let cost = (frequency * 3.0).ceil() as Cost;
        if self.goal == Optimisation::Speed {
            cost
        } else {
            cost.min(BYTE / 8)
        }
    }

    fn frequency(&self, block: Block) -> f32 {
        self.steps.graph.blocks[block].frequency
    }

    fn effort(&self, block: Block) -> Effort {
        let is_call =
            |step: &Step| matches!(step.action, Action::Call { .. } | Action::Runtime { .. });
        match self.goal {
            Optimisation::Off => Effort {
                entries: 0,
                beam: 1,
            },
            // Little survives a call, and beside it a load or two hardly count.
            _ if self.frequency(block) >= self.hottest_from => Effort {
                entries: if self.steps.of[block].iter().any(is_call) {
                    3
                } else {
                    10
                },
                beam: 10,
            },
            _ if self.cfg.loop_of[block].is_some() => Effort {
                entries: 2,
                beam: 4,
            },
            _ => Effort {
                entries: 2,
                beam: 3,
            },
        }
    }

    /// What is left of a state on entry to a block.
    fn entering(&self, state: State, block: Block) -> State {
        state.keeping(|_, source| {
            source
                .cell()
                .is_none_or(|cell| self.liveness.before[block].contains(cell))
        })
    }

    fn explore(&mut self, block: Block, round: usize) {
        let effort = self.effort(block);
        let mut entries = self.promising_entries(block, round);
        // By the last round, the states that matter have come round once already.
        entries.truncate(
            effort
                .entries
                .div_ceil(if round + 1 == ROUNDS { 2 } else { 1 }),
        );
        if round == 0 && entries.iter().all(|entry| entry.0 != State::default()) {
            entries.push((State::default(), entries.last().map_or(0, |entry| entry.1)));
        }
        let steps = &self.steps.of[block];
        let lifetimes = Lifetimes::new(steps, &self.liveness.after[block]);
        self.trail.cycle = self.cycle_cost(self.frequency(block));
        let branches = self.steps.graph.blocks[block].exit.edges.len() > 1;
        for (state, regret) in entries {
            let entry = self.alternatives[block].entries.len();
            self.alternatives[block].entries.push((state, regret));
            let mut beam = Beam {
                trail: &mut self.trail,
                clobbers: self.clobbers,
                width: effort.beam,
            };
            let mut paths = beam.search(steps, &lifetimes, state);
            paths.truncate(effort.beam.div_ceil(2));
            self.drop_dominated(&mut paths, branches);
            // A store leaves the flags alone, so it may come before the branch and serve both edges.
            for position in 0..if branches { paths.len().min(2) } else { 0 } {
                let mut path = paths[position];
                for register in Register::ALL {
                    if path.state.unsaved(register).is_some() {
                        self.trail.save_register(&mut path, register);
                        paths.push(path);
                    }
                }
            }
            paths
                .into_iter()
                .for_each(|path| self.add_variant(block, entry, path));
            self.trail.clear();
        }
    }

    /// Drops each path whose state is reached as cheaply from the end of another. After a branch that
    /// is not so if they tie, as the edge may need a block of its own.
    fn drop_dominated(&self, paths: &mut Vec<Path>, branches: bool) {
        let mut kept: Vec<Path> = Vec::new();
        for path in paths.drain(..) {
            let is_as_good = |other: &Path| {
                let onward = self.trail.transition_cost(&other.state, &path.state);
                other.cost + onward + Cost::from(branches) <= path.cost
            };
            if !kept.iter().any(is_as_good) {
                kept.push(path);
            }
        }
        *paths = kept;
    }

    fn add_variant(&mut self, block: Block, entry: usize, path: Path) {
        let successors = &self.steps.graph.blocks[block].exit.edges;
        let wanted = |source: Source| {
            source.cell().is_some()
                || successors
                    .iter()
                    .any(|edge| self.interests.has(&self.cfg, edge.to, source))
        };
        let state = path.state.keeping(|_, source| wanted(source));
        let alternatives = &mut self.alternatives[block];
        let exit = alternatives
            .exits
            .iter()
            .position(|&known| known == state)
            .unwrap_or_else(|| {
                alternatives.exits.push(state);
                alternatives.exits.len() - 1
            });
        let is_as_good = |variant: &Variant| {
            (variant.entry, variant.exit) == (entry, exit) && variant.cost <= path.cost
        };
        if !alternatives
            .variants
            .iter()
            .rev()
            .take_while(|variant| variant.entry == entry)
            .any(is_as_good)
        {
            let (cost, code) = (path.cost, self.trail.instructions(&path));
            alternatives.variants.push(Variant {
                entry,
                exit,
                cost,
                code,
            });
        }
    }

    /// The states not yet tried in which a block might start, the best first.
    fn promising_entries(&self, block: Block, round: usize) -> Vec<(State, Cost)> {
        let mut offers: Vec<(State, Cost)> = Vec::new();
        if round == 0 && self.frequency(block) >= self.hottest_from {
            offers.extend(
                self.interests
                    .loop_entries(&self.cfg, block, &self.liveness.before[block])
                    .into_iter()
                    .map(|state| (state, 0)),
            );
        }
        for &(from, _) in &self.cfg.predecessors[block] {
            let alternatives = &self.alternatives[from];
            let mut totals = vec![Cost::MAX; alternatives.exits.len()];
            for variant in &alternatives.variants {
                totals[variant.exit] =
                    totals[variant.exit].min(alternatives.entries[variant.entry].1 + variant.cost);
            }
            let least = totals.iter().copied().min().unwrap_or(0);
            for (&exit, total) in alternatives.exits.iter().zip(totals) {
                let state = self.entering(exit, block);
                offers.push((
                    state.keeping(|register, source| {
                        self.interests
                            .is_worth_holding(self.steps, &self.cfg, block, register, source)
                    }),
                    total - least,
                ));
            }
        }
        let load = 3 * self.cycle_cost(self.frequency(block)) + 2 * BYTE;
        offers.sort_unstable();
        offers.dedup_by_key(|offer| offer.0);
        offers.retain(|offer| {
            self.alternatives[block]
                .entries
                .iter()
                .all(|known| known.0 != offer.0)
        });
        offers.sort_by_cached_key(|&(state, regret)| {
            regret + self.interests.handicap(block, &state) * load / 4
        });
        offers
    }

    /// The code for an edge between two states, and whether it needs a block of its own.
    fn transition(
        &mut self,
        (from, edge): (Block, usize),
        exit: usize,
        entry: usize,
    ) -> (Path, bool) {
        let exit_data = &self.steps.graph.blocks[from].exit;
        let to = exit_data.edges[edge].to;
        let state = self.entering(self.alternatives[from].exits[exit], to);
        self.trail.span = exit_data.span;
        let path = self
            .trail
            .transition(state, self.alternatives[to].entries[entry].0);
        (path, path.cost > 0 && self.is_critical(from, to))
    }

    /// Whether code for this edge fits in neither of its blocks.
    fn is_critical(&self, from: Block, to: Block) -> bool {
        self.steps.graph.blocks[from].exit.edges.len() > 1 && self.cfg.predecessors[to].len() > 1
    }

    /// An entry and an exit state for each block, in `cfg.order`.
    fn choose(&mut self) -> Vec<usize> {
        let mut problem = Problem::default();
        for &block in &self.cfg.order {
            let alternatives = &self.alternatives[block];
            let (entry, exit) = (
                problem.add_node(vec![0; alternatives.entries.len()]),
                problem.add_node(vec![0; alternatives.exits.len()]),
            );
            let mut costs =
                vec![vec![FORBIDDEN; alternatives.exits.len()]; alternatives.entries.len()];
            for variant in &alternatives.variants {
                costs[variant.entry][variant.exit] =
                    costs[variant.entry][variant.exit].min(variant.cost);
            }
            problem.add_edge(
                entry,
                exit,
                Matrix::new(
                    alternatives.entries.len(),
                    alternatives.exits.len(),
                    |entry, exit| costs[entry][exit],
                ),
            );
        }
        for position in 0..self.cfg.order.len() {
            let from = self.cfg.order[position];
            for (edge, to) in self.steps.graph.blocks[from]
                .exit
                .edges
                .iter()
                .map(|edge| edge.to)
                .enumerate()
            {
                self.trail.cycle =
                    self.cycle_cost(edge_frequency(&self.steps.graph, &self.cfg, from, edge));
                let jump = 3 * (self.trail.cycle + BYTE);
                let needs_block = self.is_critical(from, to);
                let exits = self.alternatives[from].exits.iter();
                let arrivals: Vec<State> = exits.map(|&exit| self.entering(exit, to)).collect();
                let entries = &self.alternatives[to].entries;
                let matrix = Matrix::new(arrivals.len(), entries.len(), |exit, entry| {
                    let cost = self
                        .trail
                        .transition_cost(&arrivals[exit], &entries[entry].0);
                    cost + if needs_block && cost > 0 { jump } else { 0 }
                });
                problem.add_edge(2 * position + 1, 2 * self.cfg.position(to), matrix);
            }
        }
        problem.solve()
    }

    /// The code of each block, and that of the edges which need blocks of their own.
    fn write_out(&mut self, choices: &[usize]) -> (Code, Vec<EdgeCode>) {
        let (mut code, mut apart) = (Code::new(), Vec::new());
        for (position, &block) in self.cfg.order.iter().enumerate() {
            let chosen = self.alternatives[block]
                .variants
                .iter()
                .filter(|variant| [variant.entry, variant.exit] == choices[2 * position..][..2]);
            let variant = chosen
                .min_by_key(|variant| variant.cost)
                .expect("every entry has a variant, and so has every exit");
            code[block] = variant.code.clone();
        }
        for position in 0..self.cfg.order.len() {
            let from = self.cfg.order[position];
            let edges = &self.steps.graph.blocks[from].exit.edges;
            for (edge, to) in edges.iter().map(|edge| edge.to).enumerate() {
                let frequency = edge_frequency(&self.steps.graph, &self.cfg, from, edge);
                self.trail.cycle = self.cycle_cost(frequency);
                let (path, needs_block) = self.transition(
                    (from, edge),
                    choices[2 * position + 1],
                    choices[2 * self.cfg.position(to)],
                );
                let instructions = self.trail.instructions(&path);
                if needs_block {
                    apart.push((from, edge, frequency, instructions));
                } else if edges.len() == 1 {
                    code[from].extend(instructions);
                } else {
                    code[to].splice(0..0, instructions);
                }
            }
        }
        (code, apart)
    }
}
