//! ANIMATION and MOVEMENT on the elements of an array of sprites.

use super::{pictures, run, white_pixels};
use crate::support::{DEFAULT_LEVEL, LEVELS, compile_with, try_compile};

const DOTS: &str = "dots := LOAD ATLAS(\"dots.png\") FRAME SIZE (8,8)\n";

fn three(kind: &str) -> String {
    format!("{DOTS}DIM s(3) AS {kind}\nFOR i = 0 TO 2: s(i) = {kind}(dots): NEXT\n")
}

#[test]
fn each_element_shows_its_own_frames() {
    for kind in ["SPRITE", "MSPRITE"] {
        for (manner, eases, statement, shown) in [
            ("SIMPLE", "", "NOP", "012344444444"),
            ("REVERSE SIMPLE", "", "NOP", "432100000000"),
            ("LOOP", "EASEIN 2 DELAY 200", "NOP", "012342342342"),
            ("BOUNCE", "", "NOP", "012343210123"),
            (
                "LOOP",
                "EASEOUT 2 DELAY 200",
                "NEXT ANIMATION s(1)",
                "012012012344",
            ),
            ("LOOP", "", "STOP ANIMATION s(1)", "012340122222"),
            ("LOOP", "", "STOP ANIMATION s(2)", "012340123401"),
            ("LOOP", "", "FREEZE s(1)", "012340122222"),
            ("LOOP", "", "FREEZE s(1): UNFREEZE s(1)", "012340123401"),
        ] {
            // Only element 1 is in sight. It takes a step every ten frames.
            let source = format!(
                "CLS\n{}ANIMATION {manner} a WITH dots DELAY 200 {eases} USING s\nSPRITE s(1) ON\nWAIT VBL\nPOKE $D7FF, 1\n\
                 ANIMATE s(1) WITH a AT 100, 100\nFOR turn = 0 TO 200\nRUN PARALLEL\nIF turn = 13 THEN ANIMATE s(2) WITH a\n\
                 IF turn = 85 THEN\n{statement}\nENDIF\nWAIT VBL\nNEXT",
                three(kind)
            );
            let mut c64 = compile_with(&source, pictures()).start();
            c64.run_until(50, |c64| !c64.marks().is_empty()).unwrap();
            c64.run_frames(5).unwrap();
            let frames = (0..12).map(|_| {
                c64.run_frames(10).unwrap();
                (white_pixels(&c64) - 1).to_string()
            });
            let case = format!("{kind} {manner} {statement}");
            assert_eq!(String::from_iter(frames), shown, "{case}");
        }
    }
}

#[test]
fn elements_move_apart_and_say_so() {
    let source = format!(
        "CLS\n{}MOVEMENT hop DOWN WITH 7 USING s\nMOVEMENT fly TO POSITION USING s\n\
         ANIMATION LOOP flap WITH dots EASEIN 1 EASEOUT 1 USING s\n\
         MOVE s(0) WITH hop\nMOVE s(1) TO 40, 9 WITH fly SYNC flap\nMOVE s(2) TO 90, 90 WITH fly\n\
         PRINT MOVING(s(0), hop); MOVING(s(1), hop); ANIMATING(s(0)); ANIMATING(s(1), flap)\n\
         WHILE MOVING(s(1))\nRUN PARALLEL\nIF sX(2) = 12 THEN STOP MOVEMENT s(2)\nWEND\n\
         FOR i = 0 TO 2: PRINT sX(i); \",\"; sY(i); \" \"; PEEK($D001 + 2 * i); \" \"; MOVING(s(i)); ANIMATING(s(i)): NEXT",
        three("SPRITE")
    );
    for level in LEVELS {
        let c64 = try_compile(&source, pictures(), level)
            .unwrap()
            .run(120, "");
        let expected = "-100-1\n0,7 7 00\n40,9 9 00\n12,12 12 00";
        assert_eq!(c64.text().trim(), expected, "{level:?}");
    }
}

#[test]
fn an_element_passes_the_points_of_a_path() {
    let source = format!(
        "{}MOVEMENT fly TO POSITION DELAY 0 USING s\nFOR x = -9 TO 9 STEP 3: FOR y = -8 TO 8 STEP 4\n\
         sX(1) = 0: sY(1) = 0: p = CREATE PATH(0, 0 TO x, y)\nMOVE s(1) TO x, y WITH fly\nRUN PARALLEL\n\
         WHILE NOT TRAVEL(p TO px, py CLAMP)\nRUN PARALLEL\nIF px <> sX(1) OR py <> sY(1) THEN INC wrong\nINC steps\nWEND\n\
         NEXT: NEXT\nPRINT wrong; \" \"; steps",
        three("MSPRITE")
    );
    let lengths =
        (-3..=3).flat_map(|x: i32| (-2..=2).map(move |y: i32| (3 * x.abs()).max(4 * y.abs())));
    let expected = format!("0 {}", lengths.sum::<i32>());
    assert_eq!(run(&source, 100).text().trim(), expected);
}

#[test]
fn twenty_elements_move_and_animate_in_every_frame() {
    let source = format!(
        "{DOTS}DIM s(20) AS MSPRITE\nANIMATION LOOP a WITH dots DELAY 100 USING s\nMOVEMENT fly TO POSITION USING s\n\
         FOR i = 0 TO 19\ns(i) = MSPRITE(dots)\nANIMATE s(i) WITH a AT 30, 50 + 8 * i\nMOVE s(i) TO 330, 70 + 8 * i WITH fly\nNEXT\n\
         FOR n = 1 TO 10: WAIT VBL: RUN PARALLEL: NEXT\nWAIT VBL\nstart = TIMER: first = sX(19)\n\
         FOR n = 1 TO 200: RUN PARALLEL: WAIT VBL: NEXT\nPRINT TIMER - start; \" \"; sX(19) - first"
    );
    assert_eq!(run(&source, 260).text().trim(), "200 200");
}

#[test]
fn an_animation_takes_its_shapes_back() {
    for (kind, sprite, made) in [
        ("SPRITE", "s", ""),
        ("MSPRITE", "s", ""),
        ("MSPRITE", "s(1)", "DIM s(2) AS MSPRITE\n"),
    ] {
        let source = format!(
            "{DOTS}block := LOAD IMAGE(\"block.png\")\n{made}{sprite} = {kind}(dots)\nSPRITE {sprite} ON FRAME 1\n\
             ANIMATION SIMPLE a WITH dots USING s\nANIMATE {sprite} WITH a AT 100, 100\n\
             WHILE ANIMATING({sprite})\nSPRITE {sprite} REPLACE block\nWAIT VBL\nRUN PARALLEL\nWEND"
        );
        assert_eq!(white_pixels(&run(&source, 50)), 5, "{kind} {sprite}");
    }
}

#[test]
fn an_array_that_is_never_indexed_is_a_prefix_like_any_other() {
    let source = format!(
        "CLS\n{}MOVEMENT hop RIGHT WITH 7 USING s\nIF i THEN MOVE s WITH hop\nWHILE MOVING(s): RUN PARALLEL: WEND\nPRINT sX",
        three("SPRITE")
    );
    let program = compile_with(&source, pictures());
    assert!(program.warnings.contains("no element of `s` is started"));
    assert_eq!(program.run(50, "").text().trim(), "7");
}

#[test]
fn what_cannot_work_is_refused() {
    for (lines, said) in [
        (
            "ANIMATION LOOP a WITH dots USING s WAIT VBL",
            "cannot have WAIT VBL",
        ),
        (
            "ANIMATION LOOP a WITH dots USING s\nANIMATE s(0) WITH a\nFREEZE s",
            "`s` is an array",
        ),
        (
            "DIM n(3)\nANIMATION LOOP a WITH dots USING n\nANIMATE n(0) WITH a",
            "not for an array of sprites",
        ),
        (
            "DIM sX(2)\nMOVEMENT m TO POSITION USING s",
            "needs the array `sX(3)`",
        ),
        (
            "MOVEMENT m STEADY USING s\nPROCEDURE p\nDIM s(3) AS SPRITE\nMOVE s(0) WITH m\nEND PROC",
            "not the main program's array",
        ),
    ] {
        let refusal = try_compile(&(three("SPRITE") + lines), pictures(), DEFAULT_LEVEL);
        let refusal = refusal.err().expect(lines);
        assert!(refusal.contains(said), "{refusal}");
    }
}

#[test]
fn an_animation_leaves_an_element_without_a_position_where_it_is() {
    let source = format!(
        "CLS\n{}ANIMATION LOOP a WITH dots USING s\nSPRITE s(1) AT 200, 99\nANIMATE s(1) WITH a\n\
         FOR i = 1 TO 20: RUN PARALLEL: WAIT VBL: NEXT\nPRINT PEEK($D003)",
        three("SPRITE")
    );
    assert_eq!(compile_with(&source, pictures()).run(50, "").text(), "99");
}

#[test]
fn freeing_a_sprite_ends_its_scripts_and_no_others() {
    let source = format!(
        "CLS\n{}one = MSPRITE(dots)\nANIMATION LOOP a WITH dots USING s\nMOVEMENT m DOWN WITH 99 USING s\n\
         ANIMATION LOOP b WITH dots USING one\nANIMATE one WITH b\n\
         FOR i = 0 TO 2: ANIMATE s(i) WITH a: MOVE s(i) WITH m: NEXT\nRUN PARALLEL\nSPRITE s(1) FREE\n\
         FOR i = 0 TO 2: PRINT ANIMATING(s(i)); MOVING(s(i)); \" \";: NEXT\n\
         PRINT ANIMATING(one);: SPRITE one FREE: PRINT ANIMATING(one)",
        three("MSPRITE")
    );
    assert_eq!(
        compile_with(&source, pictures()).run(50, "").text(),
        "-1-1 00 -1-1 -10"
    );
}

#[test]
fn a_file_over_resident_shapes_gets_a_warning() {
    for (address, warns) in [("$A040", true), ("$B000", false)] {
        let source =
            format!("b = LOAD(\"data.bin\", {address})\n{DOTS}s = SPRITE(dots)\nSPRITE s FRAME 1");
        let said = compile_with(&source, pictures().with("data.bin", [1, 2])).warnings;
        assert_eq!(said.contains("over the sprites' shapes"), warns, "{said}");
    }
}
