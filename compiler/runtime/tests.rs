use super::{Needs, link};
use crate::abi::catalogue::Catalogue;
use crate::abi::symbol::SCREEN_MODE;
use crate::abi::{CATALOGUE, Clobbers, Place, Symbol, made_up, reaches};

fn needing(roots: impl IntoIterator<Item = &'static str>) -> Needs {
    Needs {
        roots: roots.into_iter().map(|name| made_up(name).0).collect(),
        ..Needs::default()
    }
}

#[test]
fn the_catalogue_and_the_linker_agree_on_what_asks_for_the_screen_mode() {
    let mut differing = Vec::new();
    for &name in CATALOGUE.routines.keys() {
        // A circle or an ellipse has no points to draw without its style.
        let mut needs = needing([name, "round_outlines"]);
        let modes = ["TEXT_MODE", "HIRES_MODE", "MULTICOLOUR_MODE"];
        needs
            .settings
            .extend(modes.map(|mode| (made_up(mode).1, 1)));
        let sections = link(&needs).unwrap().sections;
        let asks = sections.iter().any(|section| section.name == "screen_mode");
        if asks != reaches(Symbol::named(name).unwrap(), SCREEN_MODE) {
            differing.push((name, asks));
        }
    }
    // These ask only beside other units, which `reaches` takes to be there.
    let in_company = [
        "bitmap_clear",
        "circle_quickly",
        "screen_bitmap",
        "screen_hires",
        "screen_multicolour",
        "screen_select",
        "screen_text",
        "string_exchange",
        "text_mode_changed",
        "upper_blocks_move",
    ];
    differing.sort_unstable();
    assert_eq!(differing, in_company.map(|name| (name, false)));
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
;;; zeropage count 1 lasting
;;; hook startup 60
    inc count
;;; hook startup 40
    dec count
";

fn sample_text(needs: &Needs) -> String {
    let runtime = link::link(&Catalogue::new(&[("sample.s", SAMPLE)]), needs).unwrap();
    runtime.sections.iter().map(ToString::to_string).collect()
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
    let Clobbers { a, x, y } = draw.clobbers;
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
    needs.settings.insert(made_up("WIDTH").1, 5);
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
