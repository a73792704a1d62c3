//! Wide maps, and what a program can ask of their tiles and objects.

use super::*;

pub const TILES: &str = r#"<tile id="1" type="wall"><properties><property name="solid" type="bool" value="true"/>
    <property name="cost" type="int" value="300"/></properties></tile>
    <tile id="2" class="lava"><properties><property name="cost" type="int" value="-5"/>
    <property name="solid" type="bool" value="false"/><property name="drag" type="float" value="0.5"/></properties></tile>"#;

pub const OBJECTS: &str = r#"<objectgroup>
    <object type="drone" x="400.4" y="20" width="24" height="21"><properties>
      <property name="speed" type="int" value="3"/><property name="drop" value="shield"/></properties></object>
    <object gid="3" x="16" y="40" width="8" height="8"/></objectgroup>
    <group offsetx="100"><objectgroup offsetx="1" offsety="2" visible="0">
    <object name="start" x="0" y="5"><point/></object>
    <object template="boss.tx" x="900" y="7"><properties><property name="speed" value="9"/></properties></object>
    </objectgroup></group>"#;

pub const TEMPLATE: &str = r#"<template><object type="boss" width="48" height="42"><properties>
    <property name="speed" type="int" value="1"/><property name="cost" type="int" value="7"/></properties></object></template>"#;

/// Tile `n` is all of colour `n`.
fn files() -> MemoryFiles {
    let other = r#"<objectgroup><object type="boss" x="40000" y="1"/></objectgroup>"#;
    file("tiles.png", png(56, 8, |x, _| (x / 8) as u8))
        .with("m.tmx", tmx(8, 4, &[0, 1, 2, 3], TILES, OBJECTS))
        .with("n.tmx", tmx(8, 1, &[0], TILES, other))
        .with("boss.tx", TEMPLATE)
}

fn source(lines: &str) -> String {
    format!("CLS\nm := LOAD TILEMAP(\"m.tmx\")\n{lines}")
}

#[track_caller]
fn assert_prints(lines: &str, expected: &str) {
    for level in LEVELS {
        let program = try_compile(&source(lines), files(), level).unwrap();
        assert_eq!(program.run(50, "").text().trim(), expected);
    }
}

#[test]
fn a_wide_map_is_read_and_drawn_from_any_column() {
    let cells = Vec::from_iter((0..2 * 4096).map(|at| at % 7));
    let lines = "PUT TILEMAP m FROM 4000, 0: LOCATE 0, 3: PRINT TILEMAP WIDTH(m)
        FOR x = 4094 TO 4096: PRINT TILEMAP INDEX(m, x, 1): NEXT";
    let files = files().with("m.tmx", tmx(8, 4096, &cells, "", ""));
    let program = compile_with(&source(lines), files);
    assert_shows(&program, (320, 16), |x, y| {
        ((y / 8 * 4096 + 4000 + x / 8) % 7) as u8
    });
    assert!(program.run(50, "").text().ends_with("4096\n0\n1\n255"));
}

#[test]
fn tiles_have_kinds_and_properties() {
    assert_prints(
        r#"CONST lava = KIND("lava")
        FOR x = 0 TO 4
          t = TILEMAP INDEX(m, x, 0)
          PRINT TILE PROPERTY(m, t, "solid");" ";TILE PROPERTY(m, t, "cost");" ";
          SELECT CASE TILE KIND(m, t)
            CASE KIND("wall"): PRINT "wall"
            CASE lava: PRINT "lava"
            CASE 0: PRINT "none"
          ENDSELECT
        NEXT"#,
        "0 0 none\n-1 300 wall\n0 -5 lava\n0 0 none\n0 0 none",
    );
}

#[test]
fn objects_come_from_left_to_right() {
    assert_prints(
        r#"DIM seen(OBJECT COUNT(m)), object, kind
        FOR i = 0 TO OBJECT COUNT(m) - 1
          PRINT OBJECT X(m, i);" ";OBJECT Y(m, i);" ";OBJECT WIDTH(m, i);" ";OBJECT HEIGHT(m, i);" ";
          PRINT OBJECT TILE(m, i);" ";OBJECT PROPERTY(m, i, "speed");" ";OBJECT PROPERTY(m, i, "cost")
        NEXT
        PRINT OBJECT KIND(m, 0) = KIND("lava");OBJECT KIND(m, 1) = KIND("start");OBJECT KIND(m, 3) = KIND("boss");
        PRINT OBJECT PROPERTY(m, 2, "drop") = KIND("shield");OBJECT KIND(m, 2) = KIND("boss")"#,
        "16 32 8 8 2 0 -5\n101 7 0 0 255 0 0\n400 20 24 21 255 3 0\n1001 9 48 42 255 9 7\n-1-1-1-10",
    );
}

#[test]
fn one_routine_serves_every_level() {
    assert_prints(
        r#"n := LOAD TILEMAP("n.tmx")
        PROCEDURE last[map AS TILEMAP]
          PRINT OBJECT X(map, OBJECT COUNT(map) - 1)
        END PROC
        FOR i = 1 TO 2
          IF i = 1 THEN level = m ELSE level = n
          PRINT OBJECT COUNT(level);" ";: last[level]
        NEXT"#,
        "4 1001\n1 40000",
    );
}

#[test]
fn what_a_map_does_not_have_is_an_error() {
    for (line, why) in [
        (r#"x = KIND("larva")"#, "class `larva`"),
        (r#"x = TILE PROPERTY(m, x, "soild")"#, "cost, drag, solid"),
        (r#"x = TILE PROPERTY(m, x, "speed")"#, "property `speed`"),
        (r#"x = TILE PROPERTY(m, x, "drag")"#, "the float `0.5`"),
        ("x = OBJECT X(m, 4)", "no object 4"),
        ("x = OBJECT X(3, 0)", "a TILEMAP"),
    ] {
        let said = try_compile(&source(line), files(), DEFAULT_LEVEL)
            .err()
            .expect(line);
        assert!(said.contains(why) && said.contains("main.bas:3"), "{said}");
    }
}

#[test]
fn a_program_that_asks_nothing_pays_nothing() {
    let build =
        |map: String| compile_with(&source("PUT TILEMAP m"), files().with("m.tmx", map)).prg;
    let lost = OBJECTS.replace("boss.tx", "lost.tx");
    let cells = [0, 1, 2, 3];
    assert_eq!(
        build(tmx(8, 4, &cells, TILES, &lost)),
        build(tmx(8, 4, &cells, "", ""))
    );
}
