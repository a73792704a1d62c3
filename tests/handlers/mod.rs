//! Interrupt handlers beside the program: what they share, and what they are told of.

mod conflicts;
mod pairs;

use crate::support::{LEVELS, compile, compile_at};

/// Has `handler` cut in 200 times, a few thousand cycles apart, while `work` repeats.
#[track_caller]
fn together(before: &str, work: &str, handler: &str, after: &str) -> String {
    let source = format!(
        "CLS\nDIM turns AS BYTE\n{before}\nEVERY 1 TICKS GOSUB cut_in: EVERY ON\n\
         REPEAT\n{work}\nUNTIL turns = 200\n{after}\nEND\n\
         cut_in:\n{handler}\nINC turns\n\
         IF turns < 200 THEN EVERY ON: POKEW $DC04, 2000 + turns * 7: POKE $DC0E, $11: x = PEEK($DC0D)\n\
         RETURN"
    );
    let [first, others @ ..] = LEVELS.map(|level| compile_at(&source, level).run(250, "").text());
    assert_eq!(others, [first.clone(), first.clone()]);
    first
}

#[test]
fn what_has_several_bytes_is_read_and_written_whole() {
    let record = "TYPE pair\nlow AS BYTE\nwide AS WORD\nEND TYPE\nDIM r AS pair";
    let cases = [
        ("DIM v AS DWORD", "v", ["16777215", "16777216"]),
        ("DIM v AS FLOAT", "v", ["1.3", "-700.1"]),
        ("DIM v AS NUMBER", "v", ["65535", "65536"]),
        ("DIM v(4) AS WORD", "v(PEEK($D015) + 2)", ["255", "256"]),
        (record, "r.wide", ["255", "256"]),
        ("", "v$", ["\"one\"", "\"another\""]),
        (
            "",
            "v$",
            [
                "\"a\" + STR(PEEK($D015))",
                "\"bcdefghijk\" + STR(PEEK($D015))",
            ],
        ),
        (
            "",
            "v$",
            ["SPACE(PEEK($D015) + 40)", "BIN(PEEK($D015) + 500, 30)"],
        ),
    ];
    for (declaration, place, [one, other]) in cases {
        let copy = if place == "v$" { "seen$" } else { "seen" };
        let before = format!(
            "{declaration}\n{place} = {one}: {copy} = {place}: one{copy} = {place}\n{place} = {other}: other{copy} = {place}\ntorn = 0"
        );
        let read = format!(
            "{copy} = {place}\nIF {copy} <> one{copy} AND {copy} <> other{copy} THEN INC torn"
        );
        let flip = format!("IF turns AND 1 THEN {place} = {one} ELSE {place} = {other}");
        let write = format!("{place} = {one}\n{place} = {other}");
        assert_eq!(together(&before, &read, &flip, "PRINT torn"), "0", "{read}");
        assert_eq!(
            together(&before, &write, &read, "PRINT torn"),
            "0",
            "{write}"
        );
    }
}

#[test]
fn no_increment_is_lost() {
    for ty in ["BYTE", "WORD"] {
        let before = format!("DIM both AS {ty}, own AS {ty}");
        let after = "both = both - own: PRINT both";
        assert_eq!(
            together(&before, "INC both: INC own", "INC both", after),
            "200"
        );
    }
}

#[test]
fn no_update_by_one_statement_is_lost() {
    for (ty, update) in [
        ("WORD", "ADD both, 1, 0 TO 60000"),
        ("WORD", "ADD both, 1, 0 TO 60000 CLAMP"),
        ("WORD", "both = both + one * one"),
        ("WORD", "both = both + MAX(one, 0)"),
        ("WORD", "both = both - (one = 1)"),
        ("WORD", "both = (both + 1) MOD 60000"),
        ("FLOAT", "INC both"),
        ("NUMBER", "both = both + 1"),
    ] {
        let before =
            format!("DIM both AS {ty}, own AS WORD, one AS WORD\nPOKE $C000, 1: one = PEEK($C000)");
        let work = format!("{update}\nINC own");
        let shown = together(&before, &work, "both = both + 1", "PRINT both - own");
        assert_eq!(shown, "200", "{update} on a {ty}");
    }
}

#[test]
fn an_update_with_a_choice_holds_interrupts_once() {
    let holds = |work: &str| {
        let source = format!(
            "DIM both AS WORD\nEVERY 1 TICKS GOSUB count: EVERY ON\n{work}\nHALT\n\
             count: INC both: RETURN"
        );
        compile(&source).image.assembly().matches("php").count()
    };
    assert_eq!(holds("ADD both, 1, 0 TO 60000"), holds("") + 1);
}

#[test]
fn a_whole_access_leaves_interrupts_disabled() {
    let work = "DISABLE INTERRUPT: first = w: FOR i = 1 TO 3: NEXT\n\
                IF w <> first THEN INC changed\nENABLE INTERRUPT";
    assert_eq!(
        together("DIM w AS WORD", work, "INC w", "PRINT changed"),
        "0"
    );
}

#[test]
fn a_procedure_that_both_call_still_counts_its_calls() {
    let procedure = "PROCEDURE tally[amount]\ntotal = total + amount\nRETURN total\nEND PROC";
    assert_eq!(
        together(procedure, "tally[0]", "tally[3]", "PRINT tally[0]"),
        "600"
    );
}

#[test]
fn a_handler_that_churns_strings_does_not_move_the_programs() {
    let before = "junk$ = STR(PEEK($D015)) + \"x\": kept$ = SPACE(90) + junk$: junk$ = \"\"";
    let work = "IF INSTR(kept$, \"0x\") <> 91 THEN INC bent";
    let handler = "h$ = \"\": h$ = STRING(\"0x\", 100) + STR(turns)";
    assert_eq!(together(before, work, handler, "PRINT bent"), "0");
}

#[test]
fn a_handlers_garbage_is_collected_while_the_program_makes_none() {
    let before = "one$ = SPACE(PEEK($D015) + 30)";
    let handler = "junk$ = \"\": junk$ = SPACE(PEEK($D015) + 240)";
    let after = "PRINT LEN(other$); \" \"; LEN(junk$)";
    assert_eq!(together(before, "other$ = one$", handler, after), "30 240");
}

#[test]
fn strings_that_both_exchange_stay_whole() {
    let before = "one$ = SPACE(PEEK($D015) + 9): other$ = STRING(\"x\", PEEK($D015) + 30)";
    let handler = "SWAP one$, other$: junk$ = \"\": junk$ = DUP(one$, 8)";
    let after = "PRINT MIN(one$, other$) + MAX(one$, other$)";
    assert_eq!(
        together(before, "SWAP one$, other$", handler, after),
        " ".repeat(9) + &"x".repeat(30)
    );
}

#[test]
fn lines_printed_by_both_stay_whole() {
    let work = "IF lines < 12 THEN PRINT \"program \"; 12345: INC lines";
    let screen = together("", work, "IF turns < 10 THEN PRINT \"handler\"", "");
    let count = |wanted| screen.lines().filter(|line| *line == wanted).count();
    assert_eq!(
        (count("program 12345"), count("handler")),
        (12, 10),
        "{screen}"
    );
}

#[test]
fn what_a_handler_sets_lasts_while_the_program_waits() {
    for wait in ["WAIT 9 TICKS", "REPEAT: UNTIL done"] {
        let source = format!(
            "CLS: PRINT \"a\"\nAFTER 2 TICKS GOSUB note\n{wait}\nPRINT \"c\"; PEN\nEND\n\
             note: PEN 5: LOCATE 0, 2: PRINT \"b\": done = 1: RETURN"
        );
        assert_eq!(compile(&source).run(30, "").text(), "a\n\nb\nc5");
    }
}

#[test]
fn a_handler_that_only_sets_the_pen_sets_the_programs() {
    let handler = "IF turns = 100 THEN PEN 5";
    assert_eq!(together("PEN 2", "HOME: PRINT PEN;", handler, ""), "5");
}

#[test]
fn only_shared_state_is_saved() {
    let saves = |own: &str| {
        let source = format!(
            "BITMAP ENABLE\nEVERY 1 TICKS GOSUB mark: EVERY ON\n{own}\nHALT\n\
             mark: BOX 1, 1 TO 9, 9: ELLIPSE 50, 50, 9, 5: RETURN"
        );
        let assembly = compile(&source).image.assembly();
        ["box_corners", "ellipse_terms"].map(|name| assembly.contains(&format!("lda {name}+0,x")))
    };
    assert_eq!(saves("PLOT 5, 5"), [false, false]);
    assert_eq!(saves("BOX 20, 20 TO 30, 30"), [true, false]);
}

#[test]
fn a_change_of_screen_keeps_a_raster_line_below_255() {
    for change in ["SCREEN ON", "TILEMAP ENABLE"] {
        let source = format!(
            "RASTER AT 280 WITH low\n{change}\nHALT\nlow: POKEW $6000, RASTER LINE: NEXT RASTER"
        );
        let line = compile(&source).run(10, "").peek_word(0x6000);
        assert!((280..284).contains(&line), "{line}");
    }
}

#[test]
fn raster_code_can_wait_for_ticks() {
    let source = "CLS: t = TIMER: RASTER AT 9 WITH slow\nREPEAT: UNTIL done\nPRINT 1\nEND\n\
                  slow: IF done = 0 THEN WAIT 2 TICKS: done = 1\nNEXT RASTER";
    assert_eq!(compile(source).run(20, "").text(), "1");
}

#[test]
fn tasks_that_both_start_get_slots_of_their_own() {
    let before =
        "GLOBAL mine\nPARALLEL PROCEDURE idle\nEND PROC\nDIM theirs AS THREAD\ntheirs = SPAWN idle";
    let work = "mine = SPAWN idle\nIF mine = theirs THEN INC clashes\nKILL mine";
    let handler = "KILL theirs: IF turns AND 1 THEN spare = SPAWN idle\n\
                   theirs = SPAWN idle: IF turns AND 1 THEN KILL spare";
    assert_eq!(together(before, work, handler, "PRINT clashes"), "0");
}

#[test]
fn a_handlers_shape_leaves_the_programs_graphics_cursor() {
    let work = "LINE TO 20, 20: IF XGR <> 20 THEN INC moved";
    let after = "TILEMAP ENABLE: CLS: PRINT moved";
    assert_eq!(together("BITMAP ENABLE", work, "PLOT 99, 99", after), "0");
}

#[test]
fn a_clock_in_the_corner_leaves_slow_printing_alone() {
    let source = "CLS\nEVERY 1 TICKS GOSUB clock: EVERY ON\n\
                  FOR i = 1 TO 5: PRINT i;: WAIT 2 TICKS: NEXT\nINPUT a$: PRINT a$\nEND\n\
                  clock: LOCATE 3, 2: PRINT \"t\";: EVERY ON: RETURN";
    let screen = compile(source).run(70, "30:A 40:RETURN").text();
    assert_eq!(screen, "12345a\na\n   t");
}
