//! Programs at ugbc's pace.

use std::fs;

use crate::support::project::Project;
use crate::support::{LEVELS, compile_at, compile_with, root};

const PACED: &str = "DEFINE PACE UGBC\n";

#[test]
fn kernels_take_about_as_long_as_with_ugbc() {
    // The cycles of ugbc 1.17.2's code, in VICE.
    for (kernel, cycles) in [
        ("compute/calls", 7_377_210),
        ("compute/interpreter", 4_025_665),
        ("compute/mandelbrot", 7_603_754),
        ("compute/shellsort", 6_810_110),
        ("extra/queens", 7_126_677),
        ("library/circle", 2_630_916),
        ("library/cls", 2_572_291),
        ("library/float", 6_750_818),
        ("library/line", 5_404_703),
        ("library/plot", 2_135_805),
        ("library/print_strings", 1_743_552),
        ("library/scroll", 3_449_289),
        ("library/strings", 4_837_842),
    ] {
        let source = fs::read_to_string(root().join(format!("tests/bench/{kernel}.bas"))).unwrap();
        let [(_, fast), (taken, paced)] = ["", PACED].map(|pace| {
            let mut c64 = compile_with(&format!("{pace}{source}"), Default::default()).start();
            let taken = c64.run_timed(1000).unwrap();
            c64.run_frames(50).unwrap();
            (taken, c64.picture().pixels)
        });
        let ratio = taken as f64 / f64::from(cycles);
        assert!((0.6..1.5).contains(&ratio), "{kernel} takes {ratio:.2}");
        assert!(fast == paced, "{kernel} shows something else");
    }
}

#[test]
fn a_tap_is_over_before_the_program_looks_again() {
    let project = Project::new(
        "DIM field(20, 20) AS BYTE\nREPEAT: UNTIL JUP(1)
        FOR r = 0 TO 19: FOR c = 0 TO 19\nIF field(r, c) = 0 THEN INC total\nNEXT: NEXT
        PRINT total: REPEAT: UNTIL JUP(1)\nPRINT \"dismissed\"",
    );
    for (pace, shown) in [("fast", "400\ndismissed"), ("ugbc", "400")] {
        let arguments = format!("run --headless --pace {pace} --keys 50:JOYUP:3 game.bas");
        assert_eq!(project.ugb64(&arguments).succeeded().output.trim(), shown);
    }
}

#[test]
fn waits_keep_their_length_and_assembly_its_registers() {
    let source = "DEFINE PACE UGBC\nDIM n AS BYTE
        EVERY 5 TICKS GOSUB beat: EVERY ON\nWAIT 1 TICKS: TIMER = 0: WAIT 49 TICKS: took = TIMER
        ASM LDX #7\n10 ASM STX _n\nPRINT took; \" \"; n: HALT
        beat: LOCATE 0, 1: PRINT \"b\";: EVERY ON: RETURN";
    for level in LEVELS {
        let shown = compile_at(source, level).run(80, "").text();
        assert!(shown.contains("50 7"), "{shown}");
    }
}
