//! Keeps temporaries on the stack across calls that may come back into the function.

use super::interference::CellLiveness;
use super::steps::{Action, Cell, Role, Step, Steps};
use crate::ir::{Cfg, FunctionId};
use crate::opt::analysis::Effects;

pub fn run(steps: &mut Steps, id: FunctionId, effects: &Effects) {
    if !effects.of[id].recursive {
        return;
    }
    let may_reenter = |callee| effects.of[callee].group == effects.of[id].group;
    let cfg = Cfg::new(&steps.graph);
    let liveness = CellLiveness::new(&steps.graph, &cfg, &steps.of);
    for &block in &cfg.order {
        let mut live = liveness.after[block].clone();
        let mut backwards = Vec::new();
        for step in std::mem::take(&mut steps.of[block]).into_iter().rev() {
            let reenters =
                matches!(step.action, Action::Call { callee, .. } if may_reenter(callee));
            let saved: Vec<Cell> = live
                .iter()
                .filter(|&cell| reenters && !matches!(steps.roles[cell], Role::Home(_)))
                .collect();
            let span = step.span;
            live.step_back(&step);
            backwards.extend(
                saved
                    .iter()
                    .map(|&cell| Step::new(Action::Pull, [cell], [], span)),
            );
            backwards.push(step);
            backwards.extend(
                saved
                    .iter()
                    .rev()
                    .map(|&cell| Step::new(Action::Push, [], [cell.into()], span)),
            );
        }
        backwards.reverse();
        steps.of[block] = backwards;
    }
}
