//! Searches one block, from one state, for the cheapest code that leads to each state.

use cranelift_entity::SecondaryMap;
use smallvec::SmallVec;

use super::candidates::Candidates;
use super::entries::sources;
use super::instruction::{Register, RegisterSet};
use super::paths::{BYTE, Cost, Path, Trail};
use super::state::State;
use crate::ir::FunctionId;
use crate::mos6502::cells::interference::{CellUser, Live};
use crate::mos6502::cells::passing::InRegisters;
use crate::mos6502::cells::steps::{Action, Cell, Source, Step};

/// A path that is this many loads behind the best cannot catch up.
const HOPELESS: Cost = 3;
/// What this many steps use is likely to stay in its register until then.
const LOOKAHEAD: usize = 4;

/// Where each cell's value ends in a block.
pub struct Lifetimes {
    /// For each step, the cells whose old value is not needed after it.
    expiring: Vec<SmallVec<[Cell; 2]>>,
    /// For each step, the outputs that nothing reads.
    unused: Vec<SmallVec<[Cell; 2]>>,
}

impl Lifetimes {
    pub fn new(steps: &[Step], live_after: &Live) -> Self {
        let mut live = live_after.clone();
        let mut lifetimes = Self {
            expiring: Vec::new(),
            unused: Vec::new(),
        };
        for step in steps.iter().rev() {
            let last_reads = step.reads().filter(|&cell| !live.contains(cell));
            lifetimes
                .expiring
                .push(last_reads.chain(step.replaces()).collect());
            lifetimes
                .unused
                .push(step.writes().filter(|&cell| !live.contains(cell)).collect());
            live.step_back(step);
        }
        lifetimes.expiring.reverse();
        lifetimes.unused.reverse();
        lifetimes
    }
}

pub struct Beam<'a> {
    pub trail: &'a mut Trail,
    pub clobbers: &'a SecondaryMap<FunctionId, RegisterSet>,
    pub width: usize,
}

impl Beam<'_> {
    pub fn search(&mut self, steps: &[Step], lifetimes: &Lifetimes, entry: State) -> Vec<Path> {
        let (mut paths, mut found) = (vec![Path::from(entry)], Vec::new());
        for (position, step) in steps.iter().enumerate() {
            self.trail.span = step.span;
            let expiring = &lifetimes.expiring[position];
            let mut candidates = Candidates {
                trail: self.trail,
                step,
                expiring,
                clobbers: self.clobbers,
                found: &mut found,
            };
            paths.drain(..).for_each(|path| candidates.extend(path));
            for path in &mut found {
                lifetimes.unused[position]
                    .iter()
                    .for_each(|&cell| path.state.forget(cell));
                // The flags are worth remembering only for a test that comes soon.
                if position + 4 < steps.len() || position + 1 == steps.len() {
                    path.state.flags = None;
                }
            }
            let later = &steps[position + 1..];
            self.prune(&mut found, &mut paths, &later[..later.len().min(LOOKAHEAD)]);
        }
        paths
    }

    /// Moves the most promising path to each state into `best`.
    fn prune(&self, found: &mut Vec<Path>, best: &mut Vec<Path>, next: &[Step]) {
        let soon: SmallVec<[Source; 12]> = next
            .iter()
            .flat_map(sources)
            .map(|source| source.0)
            .collect();
        let is_soon = |source: Source| next.len() < LOOKAHEAD || soon.contains(&source);
        let passed = next.iter().find_map(|step| match step.action {
            Action::Call {
                arguments: cells, ..
            }
            | Action::Leave(cells) => Some(cells),
            _ => None,
        });
        let passed = passed.unwrap_or_default();
        let load = 3 * self.trail.cycle + 2 * BYTE;
        let mut ranked: SmallVec<[(Cost, u16); 64]> = found
            .iter()
            .zip(0..)
            .map(|(path, index)| {
                (
                    path.cost + outlook(&path.state, is_soon, passed) * load / 8,
                    index,
                )
            })
            .collect();
        ranked.sort_unstable();
        let limit = ranked[0].0 + HOPELESS * load;
        for (_, index) in ranked.into_iter().take_while(|entry| entry.0 <= limit) {
            let path = &found[usize::from(index)];
            if best.len() == self.width {
                break;
            } else if best.iter().all(|kept| kept.state != path.state) {
                best.push(*path);
            }
        }
        found.clear();
    }
}

/// A guess, in eighths of a load, at what a state will cost later: an unsaved cell may need a store,
/// and a missing one a load. A is seldom left alone for long.
fn outlook(state: &State, is_soon: impl Fn(Source) -> bool, passed: InRegisters<Cell>) -> Cost {
    let each = Register::ALL.into_iter().map(|register| {
        let Some(source) = state.get(register) else {
            return 4;
        };
        let (lack, store) = match (is_soon(source), register, source) {
            (.., Source::Cell(cell)) if passed[register as usize] == Some(cell) => (0, 0),
            (.., Source::Cell(cell)) if passed.contains(&Some(cell)) => (4, 8),
            (true, _, Source::Cell(_)) => (0, 3),
            (true, ..) => (1, 0),
            (_, Register::A, _) | (.., Source::Constant(_)) => (4, 8),
            _ => (2, 5),
        };
        lack + if state.unsaved(register).is_some() {
            store
        } else {
            0
        }
    });
    each.sum()
}
