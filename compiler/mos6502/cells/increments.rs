//! Finds where INC and DEC can do the work of a sum: in memory, or over several bytes.

use super::interference::CellLiveness;
use super::steps::{Action, Carry, CarryIn, Operand, Step, Steps};
use crate::ir::{Address, Cfg, Symbol};

pub fn run(steps: &mut Steps) {
    let cfg = Cfg::new(&steps.graph);
    let liveness = CellLiveness::new(&steps.graph, &cfg, &steps.of);
    for &block in &cfg.order {
        let list = std::mem::take(&mut steps.of[block]);
        let mut live = liveness.after[block].clone();
        let mut output_lives_on = vec![false; list.len()];
        for (position, step) in list.iter().enumerate().rev() {
            if let Some(before) = position.checked_sub(1) {
                let lives_on = |cell| live.contains(cell) && Some(cell) != step.output();
                output_lives_on[before] = matches!(step.action, Action::Store | Action::Add(_))
                    && list[before].output().is_some_and(lives_on);
            }
            live.step_back(step);
        }
        let mut position = 0;
        while position < list.len() {
            let (step, length) = count_at(&list[position..], &output_lives_on[position..])
                .unwrap_or_else(|| (list[position].clone(), 1));
            steps.of[block].push(step);
            position += length;
        }
    }
}

/// A count that does what the first steps do, and how many steps that is.
fn count_at(list: &[Step], output_lives_on: &[bool]) -> Option<(Step, usize)> {
    let (mut places, mut length, mut down) = (Vec::new(), 0, false);
    loop {
        let (place, addend, carry, taken) =
            addition_in_place(&list[length..], &output_lives_on[length..])?;
        match (places.len(), addend, carry.input) {
            (0, 1 | 255, CarryIn::Clear) => down = addend == 255,
            (1..=3, 0, CarryIn::Chained) if !down => {}
            (1, 255, CarryIn::Chained) if down => {}
            _ => return None,
        }
        places.push(place);
        length += taken;
        if !carry.is_used {
            break;
        }
    }
    let index = |place: &Operand| place.source().is_none().then(|| place.cells().next());
    let alike = places.iter().all(|place| index(place) == index(&places[0]));
    let cells = places.iter().filter_map(|place| place.cell());
    (alike && length > 1).then(|| {
        (
            Step::new(
                Action::Count { down },
                cells,
                places.iter().copied(),
                list[0].span,
            ),
            length,
        )
    })
}

/// The place, the constant and the carry of a sum that stays where it was, and the steps that it takes.
fn addition_in_place(
    list: &[Step],
    output_lives_on: &[bool],
) -> Option<(Operand, u8, Carry, usize)> {
    match list {
        [
            Step {
                action: Action::Add(carry),
                outputs,
                inputs,
                ..
            },
            ..,
        ] if outputs.first().copied() == inputs[0].cell() && !outputs.is_empty() => {
            Some((inputs[0], inputs[1].byte()?, *carry, 1))
        }
        [
            read,
            sum @ Step {
                action: Action::Add(carry),
                ..
            },
            write,
            ..,
        ] if read.action == Action::Move && write.action == Action::Store => {
            let place = read.inputs[0];
            // A chip would notice that INC writes twice.
            let is_ram = |address: Address| address.symbol != Symbol::Absolute;
            let fits = matches!(place, Operand::Direct(address) | Operand::Indexed(address, _) if is_ram(address))
                && write.inputs[1] == place
                && sum.inputs[0] == read.outputs[0].into()
                && write.inputs[0] == sum.output()?.into()
                && !place
                    .cells()
                    .any(|index| index == read.outputs[0] || Some(index) == sum.output())
                && !output_lives_on[0]
                && !output_lives_on[1];
            fits.then_some((place, sum.inputs[1].byte()?, *carry, 3))
        }
        _ => None,
    }
}
