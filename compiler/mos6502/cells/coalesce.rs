//! Gives one cell to both ends of a copy wherever their lives allow, the hottest copies first.

use cranelift_entity::{EntityRef, SecondaryMap};
use fixedbitset::FixedBitSet;
use petgraph::unionfind::UnionFind;

use super::interference::{CellLiveness, CellUser, Interference};
use super::steps::{Action, Cell, Role, Step, Steps};
use crate::ir::Cfg;

/// An operation that could work in place gains less than a copy that goes.
const IN_PLACE_GAIN: f32 = 0.3;
/// Of a step and a cell that is live over it. With more, finding all that interfere takes seconds.
const MOST_PAIRS: usize = 30_000_000;
const FAMILY_IF_HUGE: usize = 256;

/// `changed` holds the variables that the function may set. Its callers rely on it to leave the others' homes alone.
pub fn run(steps: &mut Steps, changed: &FixedBitSet) {
    let cfg = Cfg::new(&steps.graph);
    let liveness = CellLiveness::new(&steps.graph, &cfg, &steps.of);
    let mut wishes: Vec<(f32, Cell, Cell)> = Vec::new();
    for &block in &cfg.order {
        let frequency = steps.graph.blocks[block].frequency;
        for step in &steps.of[block] {
            let copies = step
                .writes()
                .enumerate()
                .filter_map(|(position, to)| Some((frequency, to, step.copied_to(position)?)));
            wishes.extend(
                copies
                    .chain(in_place(step).map(|(to, from)| (frequency * IN_PLACE_GAIN, to, from))),
            );
        }
    }
    wishes.sort_by(|left, right| right.0.total_cmp(&left.0));

    // Only cells that wishes connect can be merged, which spares most pairs in a long function.
    let pairs = |&block| steps.of[block].len() * liveness.after[block].iter().count();
    let is_huge = cfg.order.iter().map(pairs).sum::<usize>() > MOST_PAIRS;
    let largest = if is_huge { FAMILY_IF_HUGE } else { usize::MAX };
    let families = families(steps.roles.len(), &mut wishes, largest);
    let is_home = |cell: Cell| matches!(steps.roles[cell], Role::Home(_));
    let may_merge = |one: Cell, other: Cell| {
        families[one.index()] == families[other.index()] && !(is_home(one) && is_home(other))
    };
    let mut interference =
        Interference::new(steps.roles.len(), &cfg, &steps.of, &liveness, may_merge);

    let mut classes = Classes {
        leaders: steps.roles.keys().collect(),
        sizes: SecondaryMap::with_default(1),
    };
    let mut source_of: SecondaryMap<Cell, Option<Cell>> = SecondaryMap::new();
    for step in steps.of.values().flatten() {
        if let (Action::Move, Some(to)) = (&step.action, step.output()) {
            source_of[to] = step.inputs[0].cell().or(source_of[to]);
        }
    }
    for (_, one, other) in wishes {
        let (mut kept, mut gone) = (classes.leader(one), classes.leader(other));
        let rank = |cell: Cell| {
            (
                steps.roles[cell] != Role::Temporary,
                interference.neighbours(cell).len(),
            )
        };
        if rank(kept) < rank(gone) {
            (kept, gone) = (gone, kept);
        }
        let allowed = match (steps.roles[kept], steps.roles[gone]) {
            (Role::Home(variable), Role::Temporary) if !changed.contains(variable.index()) => {
                classes.sizes[gone] == 1 && source_of[gone] == Some(kept)
            }
            (_, Role::Temporary) => true,
            (Role::PointerHigh(Some(ours)), Role::PointerHigh(Some(theirs))) => ours == theirs,
            _ => false,
        };
        if kept != gone && allowed && !interference.neighbours(kept).contains(&gone) {
            interference.merge(kept, gone);
            classes.leaders[gone.index()] = kept;
            classes.sizes[kept] += classes.sizes[gone];
        }
    }
    let leaders: Vec<Cell> = steps
        .roles
        .keys()
        .map(|cell| classes.leader(cell))
        .collect();
    for step in steps.of.values_mut().flatten() {
        step.rename(&|cell| leaders[cell.index()]);
    }
    for (cell, _) in &mut steps.carriers {
        *cell = leaders[cell.index()];
    }
}

/// A label for each cell, which is the same for those that wishes connect. The coldest wishes are
/// dropped where they would connect more than `largest`.
fn families(cells: usize, wishes: &mut Vec<(f32, Cell, Cell)>, largest: usize) -> Vec<usize> {
    let (mut connected, mut sizes) = (UnionFind::new(cells), vec![1; cells]);
    wishes.retain(|wish| {
        let [one, other] = [wish.1, wish.2].map(|cell| connected.find_mut(cell.index()));
        let size = sizes[one] + sizes[other];
        if size <= largest && connected.union(one, other) {
            sizes[connected.find_mut(one)] = size;
        }
        one == other || size <= largest
    });
    connected.into_labeling()
}

struct Classes {
    leaders: Vec<Cell>,
    sizes: SecondaryMap<Cell, u32>,
}

impl Classes {
    fn leader(&mut self, mut cell: Cell) -> Cell {
        while self.leaders[cell.index()] != cell {
            let above = self.leaders[self.leaders[cell.index()].index()];
            self.leaders[cell.index()] = above;
            cell = above;
        }
        cell
    }
}

/// The output and input of a step that has a form that works in memory.
fn in_place(step: &Step) -> Option<(Cell, Cell)> {
    let fits = match step.action {
        Action::RotateLeft(_) | Action::RotateRight(_) => true,
        Action::Add(_) | Action::Subtract(_) => {
            matches!(step.inputs[1].byte(), Some(0 | 1 | 2 | 254 | 255))
        }
        _ => false,
    };
    fits.then(|| Some((step.output()?, step.inputs[0].cell()?)))?
}
