//! Writes the routines that save the runtime's working state around a handler.

use std::collections::BTreeSet;

use super::link::qualify;
use super::select::{Selection, Selector, closure};
use crate::abi::{Guard, Symbol};
use crate::asm::{Kind, Owner, Section};

/// A loop is slower, and is shorter only from here on.
const MOST_COPIED_SINGLY: i64 = 2;
/// As many as one index can count down to its sign.
const MOST_IN_A_LOOP: i64 = 128;

/// Gives the labels of the two routines for each handler that shares any.
pub fn write(
    selector: &Selector,
    selection: &Selection,
    sections: &mut Vec<Section>,
) -> Result<Vec<Option<[String; 2]>>, String> {
    let reached = |names: &BTreeSet<Symbol>| {
        let roots = names.iter().map(|it| selector.catalogue.find(it.name()));
        closure(selection, roots.flatten(), |_, it| it.own_references())
    };
    let interruptible = reached(&selector.needs.interruptible);
    let mut savers = Vec::new();
    for (number, names) in selector.needs.handlers.iter().enumerate() {
        let mut stretches = Vec::new();
        for id in reached(names).intersection(&interruptible) {
            let unit = &selector.catalogue.units[*id];
            let whole = unit.size().filter(|_| unit.guard == Some(Guard::Working));
            let whole = whole.map(|size| (unit.name, size));
            for (address, size) in selection[id].working.iter().copied().chain(whole) {
                stretches.push((qualify(address, unit.name), selector.evaluate(size)?));
            }
        }
        savers.push((!stretches.is_empty()).then(|| routines(number, &stretches, sections)));
    }
    Ok(savers)
}

/// Each handler has room of its own, since one may allow interrupts. The stack would be too small.
fn routines(
    number: usize,
    stretches: &[(String, i64)],
    sections: &mut Vec<Section>,
) -> [String; 2] {
    let [save, restore, saved] =
        ["save", "restore", "saved"].map(|word| format!("handler_{number}__{word}"));
    let mut code = Section::new(&save, Kind::Code, Owner::Runtime);
    for label in [&save, &restore] {
        code.line(format!("{label}:"));
        let mut used = 0;
        for (address, size) in stretches {
            let copy = format!("{saved}+{used}");
            match *label == save {
                true => write_copy(&mut code, address, &copy, *size),
                false => write_copy(&mut code, &copy, address, *size),
            }
            used += size;
        }
        code.line("    rts");
    }
    let mut room = Section::new(&saved, Kind::Uninitialised, Owner::Runtime);
    let size: i64 = stretches.iter().map(|(_, size)| size).sum();
    room.line(format!("{saved}: .res {size}"));
    sections.extend([code, room]);
    [save, restore]
}

fn write_copy(code: &mut Section, from: &str, to: &str, size: i64) {
    let mut done = 0;
    while size - done > MOST_COPIED_SINGLY {
        let count = MOST_IN_A_LOOP.min(size - done);
        code.line(format!(
            "    ldx #{}\n:   lda {from}+{done},x\n    sta {to}+{done},x\n    dex\n    bpl :-",
            count - 1
        ));
        done += count;
    }
    for at in done..size {
        code.line(format!("    lda {from}+{at}\n    sta {to}+{at}"));
    }
}
