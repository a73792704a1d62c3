use std::collections::BTreeSet;

use super::{Needs, link};
use crate::abi::catalogue::{Catalogue, Contents};
use crate::abi::routine::Registers;
use crate::abi::{CATALOGUE, Place, routine};
use crate::asm::{Kind, Owner, Section};
use crate::c64::{self, Image};

fn needing<'n>(roots: impl IntoIterator<Item = &'n str>) -> Needs {
    Needs {
        roots: roots.into_iter().map(String::from).collect(),
        ..Needs::default()
    }
}

fn image(needs: &Needs) -> Result<Image, String> {
    let mut main = Section::new("main", Kind::Code, Owner::Program);
    main.line("main: rts");
    let runtime = link(needs).map_err(|error| error.message)?;
    let errors =
        |errors: Vec<crate::Diagnostic>| format!("{} {:?}", errors[0].message, errors[0].notes);
    c64::build(runtime, vec![main]).map_err(errors)
}

fn everything() -> Needs {
    needing(CATALOGUE.units.iter().map(|unit| unit.name))
}

#[test]
fn no_name_is_defined_twice() {
    assert!(CATALOGUE.faults.is_empty(), "{:#?}", CATALOGUE.faults);
}

#[test]
fn every_unit_assembles_alone_and_keeps_to_its_clobbers() {
    let mut faults = BTreeSet::new();
    for unit in CATALOGUE
        .units
        .iter()
        .filter(|unit| unit.contents != Contents::Equate)
    {
        match image(&needing([unit.name])) {
            Ok(image) => faults.extend(undeclared_clobbers(&image)),
            Err(fault) => drop(faults.insert(format!("{}: {fault}", unit.name))),
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn all_units_assemble_together_as_ca65_does_it() {
    let image = image(&everything()).unwrap();
    assert_eq!(undeclared_clobbers(&image), Vec::<String>::new());
    c64::tests::assert_ca65_agrees(&image);
}

fn undeclared_clobbers(image: &Image) -> Vec<String> {
    let machine = crate::emulator::Machine::new(image.prg()).unwrap();
    let mut faults = Vec::new();
    for (name, &address) in image.labels() {
        let Some(routine) = routine(name) else {
            continue;
        };
        let declared = routine.clobbers;
        if declared.a && declared.x && declared.y {
            continue;
        }
        let found = super::clobbers::of(machine.ram(), address);
        if found.a && !declared.a || found.x && !declared.x || found.y && !declared.y {
            faults.push(format!("{name} may change {found:?}"));
        }
    }
    faults
}

const SAMPLE: &str = "
;;; routine startup
;;; hooks startup
;;; setting WIDTH 4
;;; flag fancy
;;; routine draw
;;; in: r0 r1, A
;;; out: X, count
;;; clobbers: Y
;;; if linked(fancy) && WIDTH > 4
    jsr wide
;;; elseif !linked(fancy) || named($A2)
    jsr plain
;;; endif
;;; falls into finish
;;; routine finish
@again: bne @again
;;; entry finish_quietly
    beq @again
;;; routine plain
    lda (r4),y
;;; routine wide
;;; zeropage count 1
;;; hook startup 60
    inc count
;;; hook startup 40
    dec count
";

fn sample_text(needs: &Needs) -> String {
    let runtime = link::link(&Catalogue::new(&[("sample.s", SAMPLE)]), needs).unwrap();
    runtime
        .sections
        .iter()
        .map(|section| section.text.as_str())
        .collect()
}

#[test]
fn a_heading_gives_the_calling_convention() {
    let catalogue = Catalogue::new(&[("sample.s", SAMPLE)]);
    let draw = &catalogue.routines["draw"];
    assert_eq!(
        draw.inputs,
        [
            vec![Place::Memory("r0"), Place::Memory("r1")],
            vec![Place::A]
        ]
    );
    assert_eq!(draw.outputs, [[Place::X], [Place::Memory("count")]]);
    let Registers { a, x, y } = draw.clobbers;
    assert_eq!((a, x, y), (false, true, true));
    assert_eq!(catalogue.scratch_reached("draw"), 0b11_0011);
}

#[test]
fn conditions_choose_what_is_linked() {
    let linked =
        |needs: &Needs| ["plain:", "wide:"].map(|label| sample_text(needs).contains(label));
    assert_eq!(linked(&needing(["draw"])), [true, false]);
    let mut needs = needing(["draw", "fancy"]);
    assert_eq!(linked(&needs), [false, false]);
    needs.named_addresses.insert(0xA2);
    assert_eq!(linked(&needs), [true, false]);
    needs.settings.insert("WIDTH".into(), 5);
    assert_eq!(linked(&needs), [false, true]);
}

#[test]
fn hooks_run_in_order_and_private_labels_cross_entries() {
    let text = sample_text(&needing(["draw"]));
    assert!(
        text.contains("startup:\n    dec count\n    inc count\n"),
        "{text}"
    );
    assert!(
        text.contains("jsr plain\nfinish:\nfinish__again: bne finish__again\n"),
        "{text}"
    );
}
