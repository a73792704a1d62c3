//! Turns the parallel copy on each edge into moves in a safe order, and drops those that move nothing.

use super::steps::{Action, Cell, Operand, Role, Step, Steps};

pub fn run(steps: &mut Steps) {
    for list in steps.of.values_mut() {
        if let Some(shuffle) = list.pop_if(|step| step.action == Action::Shuffle) {
            let mut copies: Vec<(Cell, Operand)> = shuffle
                .outputs
                .into_iter()
                .zip(shuffle.inputs)
                .filter(|&(to, from)| from != to.into())
                .collect();
            // Cells first, while they may be in registers, and then equal constants together.
            copies.sort_by_key(|copy| copy.1.source());
            while !copies.is_empty() {
                let free = copies
                    .iter()
                    .position(|&(to, _)| copies.iter().all(|other| other.1 != to.into()));
                let (to, from) =
                    free.map(|position| copies.remove(position))
                        .unwrap_or_else(|| {
                            let (blocked, spare) = (
                                Operand::from(copies[0].0),
                                steps.roles.push(Role::Temporary),
                            );
                            copies
                                .iter_mut()
                                .filter(|copy| copy.1 == blocked)
                                .for_each(|copy| copy.1 = spare.into());
                            (spare, blocked)
                        });
                list.push(Step::new(Action::Move, [to], [from], shuffle.span));
            }
        }
        list.retain(|step| step.action != Action::Move || step.inputs[0] != step.outputs[0].into());
    }
}
