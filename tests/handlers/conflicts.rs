//! What cannot be reconciled is reported with both statements.

use ugb64::MemoryFiles;

use crate::support::{DEFAULT_LEVEL, compile, try_compile};

const MSPRITE: &str = "s = MSPRITE(NEW IMAGE(24, 21))";

#[track_caller]
fn assert_names(said: &str, parts: [&str; 3]) {
    assert!(parts.iter().all(|part| said.contains(part)), "{said}");
}

/// A tune that does nothing, and the same bytes as plain data.
fn with_tune_at(address: u16, source: &str) -> Result<String, String> {
    let mut sid = b"PSID\0\x02\0\x7C".to_vec();
    sid.extend(
        [address, address, address, 1, 1]
            .map(u16::to_be_bytes)
            .concat(),
    );
    sid.resize(0x7C, 0);
    sid.extend([0x60; 64]);
    let files = MemoryFiles::default().with("tune.sid", sid.clone());
    try_compile(source, files.with("data.bin", sid), DEFAULT_LEVEL).map(|it| it.warnings)
}

#[test]
fn the_raster_interrupt_is_shared() {
    for raster in [
        "RASTER AT 9 WITH top\nHALT\ntop: NEXT RASTER",
        "BEGIN COPPER\nCOPPER NOP\nEND COPPER",
    ] {
        assert_eq!(compile(&format!("{MSPRITE}\n{raster}")).warnings, "");
    }
    let both =
        "BEGIN COPPER\nEND COPPER\nRASTER AT 9 WITH top\nHALT\ntop: POKE $D012, 9: NEXT RASTER";
    assert_eq!(compile(both).warnings, "");
    assert_eq!(compile(&format!("{MSPRITE}\nWAIT 1 TICK")).warnings, "");
}

#[test]
fn a_write_to_an_owned_register_is_warned_of() {
    let said = compile("t = TIMER\nPOKE $DC05, 9\nPRINT t").warnings;
    assert_names(&said, ["timer A of CIA 1", "t = TIMER", "POKE $DC05"]);
    let said = compile(&format!("{MSPRITE}\nASM STA $D015")).warnings;
    assert_names(&said, ["the hardware sprites", MSPRITE, "STA $D015"]);
    assert_eq!(compile("POKE $DC05, 9").warnings, "");
}

#[test]
fn a_tune_cannot_lie_over_video_memory_that_is_used() {
    let tune = "MUSIC LOAD MUSIC(\"tune.sid\")";
    let said = with_tune_at(0xA000, &format!("{tune}\nBITMAP ENABLE")).unwrap_err();
    assert_names(&said, ["over the bitmap", tune, "BITMAP ENABLE"]);
    let said = with_tune_at(0xA000, &format!("{tune}\nPRINT 1"));
    assert_eq!(said.as_deref(), Ok(""));
}

#[test]
fn data_may_be_meant_for_video_memory() {
    let load = |at| format!("LOAD \"data.bin\", {at}\ns = SPRITE(NEW IMAGE(24, 21))");
    assert_eq!(with_tune_at(0, &load("$8040")).as_deref(), Ok(""));
    let said = with_tune_at(0, &load("$7FF0")).unwrap();
    assert_names(&said, ["over the sprite shapes", "LOAD", "s = SPRITE"]);
}

#[test]
fn a_handler_that_stops_the_machine_is_warned_of() {
    let said = |statement: &str| {
        compile(&format!(
            "EVERY 5 TICKS GOSUB beat\nPRINT 1\nHALT\nbeat: GOSUB deeper: RETURN\ndeeper: {statement}: RETURN"
        ))
        .warnings
    };
    for (statement, reason) in [
        ("WAIT KEY", "waits for a key"),
        ("INPUT a$", "waits for a key"),
        ("ENABLE INTERRUPT: WAIT KEY", ""),
        ("WAIT 3 TICKS", "waits for a time"),
        ("DLOAD \"a\" TO $6000", "uses the disk"),
        ("WAIT VBL: BELL: PRINT 2", ""),
    ] {
        match reason {
            "" => assert_eq!(said(statement), ""),
            _ => assert_names(&said(statement), [reason, statement, "EVERY 5 TICKS"]),
        }
    }
    assert_names(
        &said("BITMAP ENABLE"),
        ["screen mode", "BITMAP ENABLE", "PRINT 1"],
    );
}

#[test]
fn only_one_side_can_run_the_tasks() {
    let said = |own: &str| {
        compile(&format!(
            "PARALLEL PROCEDURE idle\nEND PROC\nSPAWN idle\nEVERY 5 TICKS GOSUB beat\n\
             DO: {own}: LOOP\nbeat: RUN PARALLEL: RETURN"
        ))
        .warnings
    };
    assert_eq!(said("SPAWN idle"), "");
    assert_names(
        &said("RUN PARALLEL"),
        ["runs the tasks", "DO: RUN", "beat: RUN"],
    );
}
