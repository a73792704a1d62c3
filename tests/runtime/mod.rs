//! The runtime's headings against its code.

mod clobbers;

use std::collections::BTreeSet;

use ugb64::Image;
use ugb64::internal::abi::{self, Symbol};
use ugb64::internal::link_alone;

use crate::support::Machine;
use crate::support::project::{Project, is_installed};

#[test]
fn every_unit_assembles_alone_and_keeps_to_its_clobbers() {
    let mut faults = BTreeSet::new();
    for unit in abi::units() {
        match link_alone(&[unit]) {
            Ok(image) => faults.extend(undeclared_clobbers(&image)),
            Err(errors) => drop(faults.insert(format!("{unit:?}: {errors:?}"))),
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn all_units_assemble_together_as_ca65_does_it() {
    // All at once would not fit in memory, so only one of these large parts is there at a time.
    let parts = [
        "scroll_shadow",
        "paint_queue",
        "disk_name",
        "fade_kept",
        "voice_states",
        "round_style",
        "flip_mirrors",
        "turtle_at",
        "picture_text",
    ]
    .map(|it| Symbol::named(it).unwrap());
    for kept in parts {
        let needs_other = |unit| (parts.iter()).any(|&it| it != kept && abi::reaches(unit, it));
        let others = abi::units().filter(|&unit| !needs_other(unit));
        check_together(&Vec::from_iter(others));
    }
}

fn check_together(units: &[Symbol]) {
    let image = link_alone(units).unwrap();
    assert_eq!(undeclared_clobbers(&image), Vec::<String>::new());
    if is_installed("ca65") {
        let project = Project::new("");
        project.write("a.s", image.assembly());
        project.write("a.cfg", image.linker_config());
        project.call("ca65", "a.s").succeeded();
        project.call("ld65", "-C a.cfg -o a.prg a.o").succeeded();
        assert!(project.read("a.prg") == image.prg());
    }
}

fn undeclared_clobbers(image: &Image) -> Vec<String> {
    let machine = Machine::new(image.prg()).unwrap();
    let mut faults = Vec::new();
    for (name, &address) in image.labels() {
        let Some(routine) = Symbol::named(name).and_then(Symbol::routine) else {
            continue;
        };
        let declared = routine.signature().clobbers;
        if declared.a && declared.x && declared.y {
            continue;
        }
        let found = clobbers::of(machine.ram(), address);
        if found.a && !declared.a || found.x && !declared.x || found.y && !declared.y {
            faults.push(format!("{name} may change {found:?}"));
        }
    }
    faults
}
