//! The clock, timers and raster code, on both kinds of machine.

use ugb64::internal::emulator::{Machine, Setup, Standard};

use crate::support::{compile, errors, screen};

fn start(source: &str, standard: Standard) -> Machine {
    let setup = Setup {
        standard,
        ..Setup::default()
    };
    Machine::with_setup(&compile(source).prg, setup).unwrap()
}

#[test]
fn a_tick_is_a_frame_and_a_second_is_a_second() {
    let source = "CLS: WAIT VBL: TIMER = 0
        FOR i = 1 TO 300: WAIT VBL: NEXT
        PRINT TIMER; \" \"; TICKS PER SECOND; \" \"; NTSC
        POKE $D7FF, 1: SLEEP 2: POKE $D7FF, 2";
    for (standard, shown) in [(Standard::Pal, "300 50 0"), (Standard::Ntsc, "300 60 -1")] {
        let mut c64 = start(source, standard);
        let milliseconds = c64.run_timed(500).unwrap() * 1000 / standard.cycles_per_second();
        assert_eq!(c64.text(), shown);
        assert!((1950..2050).contains(&milliseconds), "{milliseconds}");
    }
}

#[test]
fn waiting_needs_no_interrupt() {
    let program = compile("CLS: WAIT 10 TICKS: PAUSE \"a\", 1: PRINT \"b\"");
    assert!(!program.image.labels().contains_key("interrupt"));
    assert_eq!(program.run(55, "").text(), "a");
    assert_eq!(program.run(66, "").text(), "ab");
    assert_eq!(
        screen("DISABLE INTERRUPT: t = TIMER: WAIT 5 TICKS: PRINT TIMER - t"),
        "0"
    );
}

#[test]
fn waits_for_a_raster_line_once_a_frame() {
    let source = "WAIT VBL 100: TIMER = 0
        FOR i = 1 TO 20: WAIT VBL 100: NEXT
        line = RASTER LINE
        PRINT TIMER; \" \"; line / 10";
    assert_eq!(screen(source), "20 10");
}

#[test]
fn timers_keep_their_own_periods() {
    let source =
        "EVERY 3 TICKS GOSUB fast: EVERY 10 TICKS, 5 GOSUB slow: AFTER 4 TICKS, 2 GOSUB once
        EVERY ON: EVERY ON 5
        WAIT 61 TICKS: EVERY OFF: WAIT 10 TICKS
        PRINT a; \" \"; b; \" \"; c: END
        fast:
        INC a: EVERY ON: RETURN
        slow:
        INC b: EVERY ON 5: RETURN
        once:
        INC c: RETURN";
    assert_eq!(screen(source), "20 7 1");
}

#[test]
fn other_tasks_run_during_a_wait() {
    let source = "PARALLEL PROCEDURE sleeper\nWAIT 200 MS: PRINT \"late\"\nEND PROC
        PARALLEL PROCEDURE counter\nWAIT 3 CYCLES PARALLEL: PRINT \"early\"\nEND PROC
        SPAWN sleeper: SPAWN counter
        DO: RUN PARALLEL: LOOP";
    assert_eq!(screen(source), "early\nlate");
}

#[test]
fn the_kernals_clock_runs_for_a_program_that_peeks_it() {
    assert_eq!(screen("POKE 162, 0: WAIT 9 TICKS: PRINT PEEK(162)"), "10");
}

/// The raster lines at which the border changes colour during one frame, with the new colours.
fn border_changes(source: &str) -> Vec<(u64, u8)> {
    let mut c64 = start(source, Standard::Pal);
    c64.run_frames(20).unwrap();
    while c64.peek(0xD011) < 0x80 || c64.peek(0xD012) < 50 {
        c64.step().unwrap();
    }
    let end = c64.cycles() + Standard::Pal.cycles_per_frame();
    let mut changes = Vec::new();
    while c64.cycles() < end {
        let before = c64.peek(0xD020);
        c64.step().unwrap();
        if c64.peek(0xD020) != before {
            let line = u64::from(c64.peek(0xD011) >> 7) * 256 + u64::from(c64.peek(0xD012));
            changes.push((line, c64.peek(0xD020) & 15));
        }
    }
    changes
}

#[test]
fn raster_code_runs_at_its_lines_while_the_clock_goes_on() {
    let source = "RASTER AT 80 WITH upper
        DO: t = TIMER: POKE 1024, t: LOOP
        upper:
        COLOR BORDER RED: NEXT RASTER AT 280 WITH lower
        lower:
        COLOR BORDER BLUE: NEXT RASTER upper AT 80";
    let changes = border_changes(source);
    assert!(
        matches!(changes[..], [(80..=81, 2), (280..=281, 6)]),
        "{changes:?}"
    );
    let mut c64 = start(source, Standard::Pal);
    c64.run_frames(100).unwrap();
    assert!((97..=100).contains(&c64.peek(1024)));
}

#[test]
fn a_copper_list_hits_each_line_exactly() {
    let source = "BEGIN COPPER \"bars\"
          COPPER WAIT LINE 60: COPPER COLOR BORDER RED
          COPPER WAIT LINE 61: COPPER POKE $D020, 3
          WAIT LINE 150: COLOR BORDER GREEN
          COPPER WAIT LINE 270: COPPER MOVE $D020, 1024 AS BYTE
        END COPPER
        POKE 1024, 7: COPPER USE \"bars\"";
    assert_eq!(
        border_changes(source),
        [(60, 2), (61, 3), (150, 5), (270, 7)]
    );
}

#[test]
fn mistakes_are_named() {
    for (source, cause) in [
        ("EVERY ON 8", "timers are numbered from 0 to 7"),
        ("COPPER NOP", "between BEGIN COPPER and END COPPER"),
        ("BEGIN COPPER", "has no END COPPER"),
        ("COPPER USE \"x\"", "no copper list named \"x\""),
    ] {
        assert!(errors(source).contains(cause), "{}", errors(source));
    }
}

#[test]
fn the_clock_can_be_nudged() {
    assert_eq!(
        screen("WAIT VBL: TI = 256: INC TI: DEC TI: DEC TIMER: PRINT TI"),
        "255"
    );
}

#[test]
fn an_empty_for_loop_is_a_pause() {
    let cycles = |body| {
        let source = format!("POKE $D7FF,1\n10 FOR i=1 TO 1000\n{body}20 NEXT\nPOKE $D7FF,2");
        compile(&source).start().run_timed(100).unwrap()
    };
    assert!((190_000..215_000).contains(&cycles("")));
    assert!(cycles("POKE $D020,i\n") < 30_000);
}

fn milliseconds(statements: &str, standard: Standard) -> u64 {
    let source = format!("WAIT 1 TICKS: POKE $D7FF, 1\n{statements}\nPOKE $D7FF, 2");
    start(&source, standard).run_timed(1000).unwrap() * 1000 / standard.cycles_per_second()
}

#[test]
fn notes_and_waits_do_not_drift_on_either_machine() {
    let in_task = |statement| {
        format!(
            "PARALLEL PROCEDURE p\nFOR [i] = 1 TO 100: {statement}: NEXT\nPOKE $D7FF, 2\nEND PROC
            DIM i(1): SPAWN p: DO: RUN PARALLEL: LOOP"
        )
    };
    for (statements, length) in [
        ("FOR i = 1 TO 100: PLAY 57, 30: NEXT".into(), 3000),
        ("FOR i = 1 TO 100: SOUND 440, 50: NEXT".into(), 5000),
        ("FOR i = 1 TO 40: PLAY \"C\": NEXT".into(), 40 * 254),
        ("FOR i = 1 TO 100: WAIT 40 MS: NEXT".into(), 6000),
        (in_task("PLAY 57, 30"), 3000),
        (in_task("WAIT 40 MS"), 4000),
    ] {
        for standard in [Standard::Pal, Standard::Ntsc] {
            let taken = milliseconds(&statements, standard);
            assert!(
                taken.abs_diff(length) < 50,
                "{statements}: {taken} ms on {standard:?}"
            );
        }
    }
}

#[test]
fn a_wait_for_the_beam_ends_although_an_interrupt_covers_its_line() {
    for wait in ["WAIT VBL", "WAIT VBL 252", "WAIT VBL 0"] {
        let statements = format!(
            "GOTO start\nslow:\nWAIT 1100 CYCLES: NEXT RASTER
            start:\nRASTER AT 245 WITH slow: FOR i = 1 TO 50: {wait}: NEXT"
        );
        for (standard, length) in [(Standard::Pal, 1000), (Standard::Ntsc, 835)] {
            let taken = milliseconds(&statements, standard);
            assert!(
                taken.abs_diff(length) < 30,
                "{wait}: {taken} ms on {standard:?}"
            );
        }
    }
}

#[test]
fn lines_that_ntsc_lacks_are_reached_in_every_frame() {
    let count = "POKE $C800, PEEK($C800) + 1";
    for raster_code in [
        format!("BEGIN COPPER\nWAIT LINE 100\nWAIT LINE 280\n{count}\nEND COPPER"),
        format!(
            "BEGIN COPPER\nWAIT LINE 259\nWAIT LINE 262\nWAIT LINE 311\n{count}\nWAIT 90 CYCLES\nEND COPPER"
        ),
        format!("RASTER AT 300 WITH low: GOTO start\nlow:\n{count}: NEXT RASTER\nstart:"),
    ] {
        for standard in [Standard::Pal, Standard::Ntsc] {
            let source = format!(
                "{raster_code}\nCLS: WAIT VBL 99: POKE $C800, 0: FOR i = 1 TO 40: WAIT VBL 99: NEXT: PRINT PEEK($C800)"
            );
            let mut c64 = start(&source, standard);
            c64.run_frames(100).unwrap();
            assert_eq!(c64.text(), "40", "{raster_code} on {standard:?}");
        }
    }
}
