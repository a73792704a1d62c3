//! The keyboard and joysticks, beyond the conformance cases.

use crate::support::compile;

fn shown(source: &str, frames: u64, keys: &str) -> String {
    compile(&format!("CLS\n{source}")).run(frames, keys).text()
}

const CODES: &str = "DO\nk$ = INKEY$\nIF k$ <> \"\" THEN PRINT ASC(k$);\" \";\nLOOP";

#[test]
fn shift_gives_what_is_printed_on_the_keys() {
    let keys = "10:SHIFT+1 20:RSHIFT+SLASH 30:DOWN 40:SHIFT+DOWN 50:F1 60:SHIFT+F7 70:SHIFT 80:AT 90:SHIFT+2";
    assert_eq!(shown(CODES, 110, keys), "33 63 17 145 133 140 64 34");
}

#[test]
fn a_held_key_repeats_as_the_program_asks() {
    assert_eq!(shown(CODES, 120, "10:A:40"), "65");
    assert_eq!(shown(CODES, 120, "10:A:60"), "65 65 65");
    let quick = format!("KEY SPEED 100 MS, 2, 60 MS\n{CODES}");
    assert_eq!(shown(&quick, 120, "10:A:20"), "65 65 65 65");
}

#[test]
fn a_second_key_counts_while_the_first_is_still_down() {
    assert_eq!(shown(CODES, 60, "10:A:10 15:Q:10"), "65 81");
}

#[test]
fn put_key_types_ahead_until_it_is_cleared() {
    let source = "PUT KEY \"xy\": CLEAR KEY: PUT KEY \"42\" + CHR$(13): INPUT n: PRINT n + 1";
    assert!(shown(source, 30, "").ends_with("43"));
}

#[test]
fn reads_modifiers_and_keys_by_number() {
    let source = "WAIT KEY: PRINT KEY SHIFT; \" \"; ASCII CODE
        FOR k = 0 TO 255
          IF KEY STATE(k) THEN PRINT k; \" \";
        NEXT";
    assert_eq!(shown(source, 60, "10:RSHIFT+CTRL+Z:50"), "10 218\n12 52 58");
}

#[test]
fn waits_end_on_press_or_on_release() {
    let source = "WAIT KEY OR FIRE(1): PRINT TIMER / 10
        WAIT FIRE RELEASE: PRINT TIMER / 10
        WAIT KEY OR FIRE RELEASE: PRINT TIMER / 10
        WAIT KEY RELEASE: PRINT TIMER / 10";
    assert_eq!(
        shown(source, 150, "15:Z 35:JOYFIRE:20 75:X:20 115:C:10"),
        "1\n5\n9\n12"
    );
}

#[test]
fn a_joystick_has_directions_axes_and_a_latch() {
    let source = "DEFINE JOYSTICK VALUES TSB
        WAIT 20 TICKS
        PRINT JOYDIR(1); \" \"; JOYX(1); \" \"; JOY Y(1); \" \"; JOY(1); \" \"; SCANCODE
        WAIT 40 TICKS
        PRINT STRIG(3); \" \"; STRIG(2); \" \"; STRIG(2)";
    assert_eq!(
        shown(source, 90, "10:JOYDOWN+JOYLEFT+JOYFIRE:30"),
        "2 -1 1 134 255\n0 -1 0"
    );
}

#[test]
fn jmove_steers_two_variables_up_to_their_limits() {
    let source = "DIM x AS BYTE: x = 20: y = 0
        FOR i = 1 TO 40: JMOVE 1, x, y, 0, 30, -5, 50, 3, 1: WAIT VBL: NEXT
        PRINT x; \" \"; y";
    assert_eq!(shown(source, 60, "5:JOYLEFT:10 20:JOYDOWN:10"), "0 10");
    assert_eq!(shown(source, 60, "5:JOYRIGHT:10 20:JOYUP:10"), "30 -5");
}

#[test]
fn the_return_that_started_the_program_is_not_a_press() {
    let mut c64 = compile(&format!("CLS\n{CODES}")).start();
    c64.hold("RETURN").unwrap();
    c64.run_frames(20).unwrap();
    assert_eq!(c64.text(), "");
}
