//! Guesses at what is worth having in a register when a block starts.

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

use super::instruction::Register;
use super::state::State;
use crate::ir::{Block, Cfg};
use crate::mos6502::cells::interference::{CellUser, Live};
use crate::mos6502::cells::steps::{Action, Cell, Operand, Source, Step, Steps};

/// The cells of a loop that are tried in X and Y from its start.
const FAVOURITES: usize = 3;

#[derive(Clone, Copy, Default)]
struct Usage {
    /// How often it is used in a way that suits an index register.
    as_index: f32,
    is_written: bool,
}

pub struct Interests {
    in_block: SecondaryMap<Block, Vec<Source>>,
    in_loop: Vec<FxHashMap<Source, Usage>>,
}

/// What a step would like to find in registers, and whether X or Y would suit it.
pub fn sources(step: &Step) -> impl Iterator<Item = (Source, bool)> {
    let counts = matches!(
        step.inputs.get(1).and_then(|input| input.byte()),
        Some(1 | 255)
    );
    let is_handover = matches!(
        step.action,
        Action::Call { .. } | Action::Leave(_) | Action::Assembly(_)
    );
    let inputs = step.inputs.iter().enumerate().filter(move |_| !is_handover);
    inputs.filter_map(move |(position, input)| match (*input, &step.action) {
        (Operand::Indexed(_, index), _) => Some((Source::Cell(index), true)),
        (Operand::Indirect { index, .. }, _) => Some((index, true)),
        (Operand::Direct(_), _) => None,
        (
            Operand::Source(Source::Constant(_)),
            Action::Logic(_) | Action::Add(_) | Action::Subtract(_) | Action::Test,
        ) if position > 0 => None,
        (Operand::Source(source), Action::Add(_)) => Some((source, counts)),
        (Operand::Source(source), action) => Some((
            source,
            position == 0 && matches!(action, Action::Test | Action::Count { .. }),
        )),
    })
}

impl Interests {
    pub fn new(steps: &Steps, cfg: &Cfg) -> Self {
        let mut interests = Self {
            in_block: SecondaryMap::new(),
            in_loop: vec![FxHashMap::default(); cfg.loops.len()],
        };
        for &block in &cfg.order {
            let frequency = steps.graph.blocks[block].frequency;
            for step in &steps.of[block] {
                interests.in_block[block].extend(sources(step).map(|source| source.0));
                // What an inner loop uses matters to the loop around it, but hardly further out.
                for index in cfg.loops_around(block).take(2) {
                    let usage = &mut interests.in_loop[index];
                    for (source, suits_index) in sources(step) {
                        usage.entry(source).or_default().as_index += if suits_index {
                            frequency
                        } else {
                            frequency / 8.0
                        };
                    }
                    step.writes().for_each(|cell| {
                        usage.entry(Source::Cell(cell)).or_default().is_written = true
                    });
                }
            }
            interests.in_block[block].sort_unstable();
            interests.in_block[block].dedup();
        }
        interests
    }

    fn in_block(&self, block: Block, source: Source) -> bool {
        self.in_block[block].binary_search(&source).is_ok()
    }

    /// Whether the block or its loop uses this.
    pub fn has(&self, cfg: &Cfg, block: Block, source: Source) -> bool {
        self.in_block(block, source)
            || cfg.loop_of[block].is_some_and(|index| self.in_loop[index].contains_key(&source))
    }

    /// A is soon overwritten, so it is worth holding only for this block, or through a very short one.
    pub fn is_worth_holding(
        &self,
        steps: &Steps,
        cfg: &Cfg,
        block: Block,
        register: Register,
        source: Source,
    ) -> bool {
        match (register, source) {
            _ if self.in_block(block, source) => true,
            (Register::A, _) if steps.of[block].len() > 3 => false,
            (_, Source::Cell(_)) => true,
            (_, Source::Constant(_)) => self.has(cfg, block, source),
        }
    }

    /// In quarters of a load: what a state lacks, and the stores that it may yet need.
    pub fn handicap(&self, block: Block, state: &State) -> u64 {
        let each = Register::ALL.into_iter().map(|register| {
            let lack = match state.get(register) {
                Some(source) if self.in_block(block, source) => 0,
                Some(_) if register != Register::A => 2,
                _ => 4,
            };
            lack + u64::from(state.unsaved(register).is_some())
        });
        each.sum()
    }

    /// For a loop's header: its most used cells in X and Y, in each arrangement.
    pub fn loop_entries(&self, cfg: &Cfg, block: Block, live: &Live) -> Vec<State> {
        let Some(usage) = cfg.loop_of[block]
            .filter(|&index| cfg.loops[index].header == block)
            .map(|index| &self.in_loop[index])
        else {
            return Vec::new();
        };
        let mut cells: Vec<(Cell, Usage)> = live
            .iter()
            .filter_map(|cell| Some((cell, *usage.get(&Source::Cell(cell))?)))
            .collect();
        cells.sort_by(|left, right| right.1.as_index.total_cmp(&left.1.as_index));
        let choices: Vec<Option<(Cell, Usage)>> = cells
            .into_iter()
            .take(FAVOURITES)
            .map(Some)
            .chain([None])
            .collect();
        let mut states = Vec::new();
        for (first, in_x) in choices.iter().enumerate() {
            // Each arrangement has the favourite, or else the next in line alone.
            let partners = choices.iter().enumerate().filter(|&(second, in_y)| {
                first != second && (first.min(second) == 0 || in_x.is_none() || in_y.is_none())
            });
            for (_, in_y) in partners {
                let mut state = State::default();
                for (register, (cell, usage)) in Register::INDEXES
                    .into_iter()
                    .zip([in_x, in_y])
                    .filter_map(|(register, choice)| Some((register, (*choice)?)))
                {
                    state.set(register, Some(Source::Cell(cell)), usage.is_written);
                }
                states.push(state);
            }
        }
        states
    }
}
