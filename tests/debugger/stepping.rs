//! Breakpoints, steps and the stack.

use ugb64::internal::debug::Motion::{Continue, Entry, NextFrame, StepIn, StepOut, StepOver};
use ugb64::internal::debug::{Context, Debugging, Event, Motion};

use crate::support::debugger::Debugger;

fn visit(debugger: &mut Debugger, motions: &[Motion]) -> Vec<usize> {
    let mut step = |motion| {
        assert_eq!(debugger.go(motion), [Event::Step]);
        debugger.lines()[0]
    };
    motions.iter().map(|&motion| step(motion)).collect()
}

const CALLS: &str = "\
PROCEDURE twice[n]
  GOSUB inner
  RETURN 2 * n
inner:
  RETURN
END PROC
x = twice[1]
IF x = 5 THEN
  x = 0
ELSE IF x = 2 THEN
  x = twice[x]
ENDIF
WHILE x > 3
  DEC x
WEND
PRINT x";

#[test]
fn steps_go_in_over_and_out() {
    for debugging in [Debugging::Read, Debugging::Write] {
        let mut debugger = Debugger::new(CALLS, debugging);
        assert_eq!(debugger.go(Entry), [Event::Entry]);
        assert_eq!(visit(&mut debugger, &[StepIn, StepIn]), [2, 5]);
        assert_eq!(debugger.lines(), [5, 2, 7]);
        assert_eq!(visit(&mut debugger, &[StepOut, StepOut]), [3, 8]);
        assert_eq!(
            visit(&mut debugger, &[StepOver; 7]),
            [10, 11, 13, 14, 15, 13, 16]
        );
        assert_eq!(debugger.go(StepOver), [Event::Ended]);
        assert_eq!(debugger.show("x").unwrap(), "3");
    }
}

#[test]
fn a_breakpoint_moves_down_to_a_statement_or_is_refused() {
    let mut debugger = Debugger::new("' a remark\nDO\nINC n\nLOOP\nPRINT n\n", Debugging::Write);
    assert_eq!(
        debugger.break_at(5, None).unwrap_err(),
        "line 5 can never run"
    );
    assert!(
        debugger
            .break_at(6, None)
            .unwrap_err()
            .contains("no statement")
    );
    assert!(
        debugger
            .break_at(3, Some("m = 1"))
            .unwrap_err()
            .contains("no variable `m`")
    );
    debugger.break_at(1, Some("(n MOD 100) = 99")).unwrap();
    for wanted in ["99", "199"] {
        assert_eq!(debugger.go(Continue), [Event::Breakpoint(1)]);
        assert_eq!(
            (debugger.lines(), debugger.show("n").unwrap()),
            (vec![3], wanted.into())
        );
    }
}

#[test]
fn a_statement_without_code_stops_once_before_a_loop() {
    let source = "x = x\nREPEAT\nINC n\nUNTIL n = 3\nPRINT n";
    let mut debugger = Debugger::new(source, Debugging::Read);
    debugger.break_at(1, None).unwrap();
    assert_eq!(debugger.go(Continue), [Event::Breakpoint(1)]);
    assert_eq!(debugger.go(Continue), [Event::Ended]);
}

#[test]
fn interrupts_neither_repeat_a_stop_nor_catch_a_step() {
    let source = "EVERY 1 TICKS GOSUB tick: EVERY ON\nFOR i = 1 TO 3000\nINC n\nNEXT\nEND\ntick:\nINC t: EVERY ON\nRETURN";
    let mut debugger = Debugger::new(source, Debugging::Write);
    debugger.break_at(3, None).unwrap();
    for pass in 0..3000 {
        assert_eq!(
            debugger.go(if pass < 1 { Continue } else { StepIn }),
            [Event::Breakpoint(3)]
        );
        assert_eq!(debugger.show("n").unwrap(), pass.to_string());
        assert_eq!(visit(&mut debugger, &[StepIn]), [4]);
    }
    assert_ne!(debugger.show("t").unwrap(), "0");
}

#[test]
fn in_a_handler_the_programs_own_variables_are_in_doubt() {
    let source = "EVERY 1 TICKS GOSUB tick: EVERY ON\nDO: INC n: k = t: LOOP\ntick:\nGOSUB count\nRETURN\ncount: INC t: EVERY ON\nRETURN";
    let mut debugger = Debugger::new(source, Debugging::Write);
    debugger.break_at(6, Some("t = 2")).unwrap();
    debugger.go(Continue);
    let running = debugger.0.threads().remove(0);
    let names = Vec::from_iter(running.frames.iter().map(|it| &it.name));
    assert_eq!(
        (running.context, names),
        (Context::Handler, vec![&"count".into(), &"tick".into()])
    );
    assert_eq!(debugger.show("t").unwrap(), "2");
    assert!(
        debugger
            .show("n")
            .unwrap()
            .ends_with("(interrupted, so perhaps half written)")
    );
    assert!(
        debugger
            .set("n", "1")
            .unwrap_err()
            .contains("cannot be set now")
    );
    assert_eq!(visit(&mut debugger, &[StepOut, StepOver]), [5, 2]);
}

#[test]
fn a_step_stays_with_its_task() {
    let source = "\
PARALLEL PROCEDURE walker
  [x] = TASK * 10
  GOSUB rest
  INC [x]
  RETURN
rest: YIELD
  RETURN
END PROC
SPAWN walker: SPAWN walker
DO
  RUN PARALLEL
LOOP";
    let mut debugger = Debugger::new(source, Debugging::Write);
    debugger.break_at(6, Some("TASK = 1")).unwrap();
    debugger.go(Continue);
    let threads = debugger.0.threads();
    let names = Vec::from_iter(threads.iter().map(|it| (it.name(), it.frames.len())));
    let wanted = [
        ("task 1 (walker)", 2),
        ("main program", 1),
        ("task 0 (walker)", 2),
    ];
    assert_eq!(names, wanted.map(|(name, calls)| (name.to_owned(), calls)));
    assert_eq!(visit(&mut debugger, &[StepOver; 3]), [7, 4, 5]);
    assert_eq!(debugger.show("[x]").unwrap(), "11");
    assert_eq!(visit(&mut debugger, &[StepOver]), [12]);
    assert_eq!(debugger.0.threads().len(), 1);
}

#[test]
fn a_step_goes_over_a_tasks_own_gosub() {
    let source = "PARALLEL PROCEDURE p\nGOSUB s\nx = 2\nRETURN\ns: x = 1\nYIELD\nRETURN\nEND PROC\nSPAWN p\nDO: RUN PARALLEL: LOOP";
    for (first, motion) in [(2, StepOver), (5, StepOut)] {
        let mut debugger = Debugger::new(source, Debugging::Write);
        debugger.break_at(first, None).unwrap();
        debugger.go(Continue);
        assert_eq!(visit(&mut debugger, &[motion]), [3]);
    }
}

#[test]
fn the_next_frame_begins_after_wait_vbl() {
    let mut debugger = Debugger::new("DO\nWAIT VBL\nINC n\nINC m\nLOOP", Debugging::Write);
    debugger.break_at(4, None).unwrap();
    debugger.go(Continue);
    debugger.0.breakpoints.clear();
    for frame in 1..4 {
        assert_eq!(visit(&mut debugger, &[NextFrame]), [3]);
        assert_eq!(debugger.show("n").unwrap(), frame.to_string());
    }
}

#[test]
fn a_pause_finds_the_statement_that_waits() {
    let source = "PROCEDURE ask\nINPUT a$\nEND PROC\nn = 7\nask[]";
    let mut debugger = Debugger::new(source, Debugging::Write);
    debugger.0.resume(Continue).unwrap();
    assert!((0..20).all(|_| debugger.0.wait().unwrap().is_empty()));
    debugger.0.settle().unwrap();
    assert_eq!(
        (debugger.lines(), debugger.show("n").unwrap()),
        (vec![2, 5], "7".into())
    );
    assert!(debugger.show("a$").unwrap().contains("in use"));
}

#[test]
fn an_outer_recursive_call_does_not_pass_off_the_inner_ones_variables() {
    let source = "RECURSIVE PROCEDURE p[n]\nIF n = 0 THEN RETURN 1\nRETURN n + p[n - 1] * n\nEND PROC\nPRINT p[3]";
    let mut debugger = Debugger::new(source, Debugging::Write);
    debugger.break_at(2, Some("n = 0")).unwrap();
    debugger.go(Continue);
    assert_eq!(debugger.lines(), [2, 3, 3, 3, 5]);
    let (thread, n) = (
        &debugger.0.threads()[0],
        &debugger.0.program.variables_of(Some("p"))[0],
    );
    let shown = [0, 1].map(|depth| debugger.0.view(thread, depth).show(n, 80));
    assert_eq!(shown, ["0", "0 (that of the latest call)"]);
}

#[test]
fn a_handler_shows_what_it_has_interrupted() {
    let source = "PROCEDURE busy\nFOR i = 1 TO 99: n = n * i + 1: NEXT\nEND PROC\nEVERY 1 TICKS GOSUB tick: EVERY ON\nDO: busy[]: LOOP\ntick: EVERY ON\nRETURN";
    let mut debugger = Debugger::new(source, Debugging::Write);
    debugger.break_at(6, None).unwrap();
    for _ in 0..200 {
        debugger.go(Continue);
        let frames = debugger.0.threads().remove(1).frames;
        let lines = Vec::from_iter(
            frames
                .iter()
                .map(|it| debugger.0.program.position(it.statement).line),
        );
        assert!(matches!(lines[..], [2 | 3, 5] | [5]), "{lines:?}");
    }
}

#[test]
fn a_waiting_task_can_be_stepped_and_its_end_ends_the_step() {
    let source = "PARALLEL PROCEDURE p\nYIELD\nWAIT UNTIL never\nEND PROC\nt = SPAWN p: RUN PARALLEL\nFOR i = 1 TO 5: RUN PARALLEL: NEXT\nKILL t\nDO: LOOP";
    let mut debugger = Debugger::new(source, Debugging::Write);
    debugger.break_at(6, None).unwrap();
    debugger.go(Continue);
    debugger
        .0
        .resume_thread(StepOver, Some(Context::Task(0)))
        .unwrap();
    assert_eq!(
        std::iter::repeat_with(|| debugger.0.wait().unwrap())
            .flatten()
            .next(),
        Some(Event::Step)
    );
    assert_eq!(debugger.lines(), [3]);
    assert_eq!(visit(&mut debugger, &[StepOver]), [8]);
}
