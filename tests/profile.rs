//! What `ugb64 profile` says of frames and of narrower types.

use std::fs;

use crate::support::project::Project;
use crate::support::root;

/// `WAIT n` spins for five cycles a unit, and the video chip takes up to 9% more.
const LATE_IN_TWO_PASSES: &str = "\
WAIT VBL
FOR pass = 1 TO 40
  WAIT 1000
  IF pass = 10 THEN WAIT 3500
  IF pass = 30 THEN WAIT 7500
  WAIT VBL
NEXT
";

fn profile(source: &str, options: &str) -> String {
    let said = Project::new(source).ugb64(&format!("profile game.bas {options}"));
    said.succeeded().output
}

fn numbers(text: &str) -> Vec<u64> {
    let words = text.split([' ', ',', '%', '\n']);
    words.filter_map(|word| word.parse().ok()).collect()
}

/// The frames lost, all frames, and the busy cycles on average and at worst.
fn summary(profile: &str) -> [u64; 4] {
    let line = profile.lines().find(|line| line.contains("frames lost"));
    numbers(line.expect(profile))[..4].try_into().unwrap()
}

fn row_after<'a>(profile: &'a str, heading: &str) -> &'a str {
    let mut lines = profile.lines().skip_while(|line| !line.contains(heading));
    lines.nth(1).expect(profile)
}

#[test]
fn the_worst_frame_is_found_with_its_line() {
    for standard in ["", "--ntsc"] {
        let profile = profile(LATE_IN_TWO_PASSES, standard);
        let [lost, frames, _, worst] = summary(&profile);
        assert_eq!((lost, frames), (3, 43), "{profile}");
        assert!((42_500..46_400).contains(&worst), "{profile}");
        let line = row_after(&profile, "line in frame");
        assert!(line.ends_with("game.bas:5  IF pass = 30 THEN WAIT 7500"));
    }
}

#[test]
fn frames_before_the_start_are_left_out() {
    assert_eq!(summary(&profile(LATE_IN_TWO_PASSES, "--from 20"))[0], 2);
}

#[test]
fn every_way_of_waiting_ends_a_frame() {
    let waits = [
        "WAIT VBL 100",
        "WAIT VBL 255",
        "WAIT 0 TICKS",
        "now = TIMER: REPEAT: UNTIL TIMER <> now",
        "REPEAT: UNTIL RASTER LINE = 250",
    ];
    for wait in waits {
        let source = format!("DO\n{wait}\nWAIT 1000\nINC pass\nIF pass = 9 THEN WAIT 4000\nLOOP");
        let profile = profile(&source, "--frames 100 --no-types");
        let [lost, _, mean, worst] = summary(&profile);
        assert_eq!(lost, 1, "{wait}\n{profile}");
        assert!((5000..6500).contains(&mean), "{wait}\n{profile}");
        assert!((25_000..27_500).contains(&worst), "{wait}\n{profile}");
    }
}

#[test]
fn tasks_that_wait_are_idle() {
    let source = "\
PARALLEL PROCEDURE blink
  DO: WAIT 100 MS: WAIT 1000: LOOP
END PROC
SPAWN blink: SPAWN blink
DO: RUN PARALLEL: LOOP";
    let profile = profile(source, "--no-types");
    let [lost, _, mean, worst] = summary(&profile);
    assert_eq!(lost, 0, "{profile}");
    assert!((2000..3500).contains(&mean), "{profile}");
    assert!((10_000..12_500).contains(&worst), "{profile}");
}

#[test]
fn a_handler_is_busy_while_the_program_has_halted() {
    let source = "EVERY 1 TICKS GOSUB beat\nEVERY ON\nHALT\nbeat:\nWAIT 1000\nEVERY ON\nRETURN";
    let profile = profile(source, "--frames 60");
    let [lost, frames, mean, _] = summary(&profile);
    assert!(lost == 0 && frames > 50, "{profile}");
    assert!((4900..5800).contains(&mean), "{profile}");
    assert!(row_after(&profile, "line in frame").ends_with("game.bas:5  WAIT 1000"));
}

/// The program counts its own frames, by the clock.
#[test]
fn a_scrolling_game_loses_the_frames_that_its_clock_shows() {
    let folder = root().join("tests/arcade/frame_budget");
    let source = fs::read_to_string(folder.join("budget.bas")).unwrap();
    let source = (source.replace("start = TIMER", "start = TIMER: POKE $D7FF, 1"))
        .replace("took =", "POKE $D7FF, 2: took =")
        .replace("TO 400", "TO 100");
    let project = Project::new(&source);
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        project.write(&name, fs::read(entry.path()).unwrap());
    }
    for standard in ["", "--ntsc"] {
        let run = |command| project.ugb64(&format!("{command} game.bas {standard}"));
        let took = numbers(&run("run --headless").succeeded().output)[0];
        let profile = run("profile --timed --no-types").succeeded().output;
        assert_eq!(summary(&profile)[0], took - 100, "{profile}");
        assert!(profile.contains("the scroller draws"), "{profile}");
    }
}

#[test]
fn the_chart_keeps_the_programs_text_as_text() {
    let line = "WAIT 900: REM </text><script>&amp; \"\u{1}\u{FFFF}";
    let project = Project::new(&format!("DO\n{line}\nWAIT VBL\nLOOP"));
    (project.ugb64("profile game.bas --frames 20 --chart frames.svg")).succeeded();
    let chart = String::from_utf8(project.read("frames.svg")).unwrap();
    assert!(chart.contains("REM &lt;/text&gt;&lt;script&gt;&amp;amp; &quot;  <"));
    let mut reader = quick_xml::Reader::from_str(&chart);
    while reader.read_event().unwrap() != quick_xml::events::Event::Eof {}
}

#[test]
fn a_program_that_never_waits_has_no_chart() {
    let said = Project::new("PRINT 1").ugb64("profile game.bas --chart frames.svg");
    assert!(said.errors.contains("no frames to chart"));
    assert!(!said.output.contains("frames lost"));
}

/// Does as the last table says.
fn follow_advice(source: &str, profile: &str) -> String {
    let mut lines: Vec<String> = source.lines().map(String::from).collect();
    for row in profile
        .lines()
        .skip_while(|it| !it.contains("to write"))
        .skip(1)
    {
        let (number, advice) = row
            .split_once("game.bas:")
            .unwrap()
            .1
            .split_once("  ")
            .unwrap();
        let line = &mut lines[number.parse::<usize>().unwrap() - 1];
        let typed = advice
            .trim_start_matches("DIM ")
            .split(", among")
            .next()
            .unwrap();
        let (name, ty) = typed.split_at(typed.find(" AS ").unwrap());
        if name.ends_with(')') {
            let start = line
                .find(name.split_inclusive('(').next().unwrap())
                .unwrap();
            line.insert_str(start + line[start..].find(')').unwrap() + 1, ty);
        } else if advice.starts_with("DIM") {
            *line = format!("{advice}: {line}");
        } else {
            let is_edge = |it: Option<char>| it.is_some_and(|it| "[], ".contains(it));
            let mut places = line.match_indices(name).map(|it| (it.0, it.0 + name.len()));
            let found = places.find(|&(start, end)| {
                is_edge(line[..start].chars().last()) && is_edge(line[end..].chars().next())
            });
            line.insert_str(found.unwrap().1, ty);
        }
    }
    lines.join("\n")
}

/// The screen, and the cycles between the marks.
fn outcome(source: &str) -> (String, u64) {
    let project = Project::new(source);
    let screen = project.ugb64("run --headless game.bas").succeeded().output;
    let timed = project.ugb64("run --headless game.bas --timed").succeeded();
    (screen, numbers(&timed.errors)[0])
}

#[test]
fn following_the_advice_gives_its_gain_and_the_same_result() {
    let source = fs::read_to_string(root().join("tests/bench/games/astar.bas")).unwrap();
    let profile = profile(&source, "--timed");
    let promised = numbers(row_after(&profile, "stayed within a byte"))[0];
    let (before, after) = (outcome(&source), outcome(&follow_advice(&source, &profile)));
    assert_eq!(before.0, after.0);
    assert!(
        (100 * after.1 / before.1).abs_diff(promised) <= 1,
        "{profile}"
    );
    assert!(profile.contains("DIM heapKey(200) AS BYTE") && !profile.contains("DIM cost"));
}

#[test]
fn a_variable_whose_sums_would_wrap_is_not_advised() {
    let source = "\
DIM table(100)
POKEW 700, 200: POKEW 702, 90
DIM total AS WORD
big = PEEKW(700): last = PEEKW(702)
POKE $D7FF, 1
FOR pass = 1 TO 20
  FOR i = 0 TO last
    table(i) = table(last - i) XOR i
    POKEW 704, big + big: total = total + PEEKW(704)
  NEXT
NEXT
POKE $D7FF, 2
CLS: PRINT total; \" \"; table(7)";
    let profile = profile(source, "--timed");
    assert!(profile.contains("DIM last AS BYTE"), "{profile}");
    assert!(!profile.contains("DIM big AS") && !profile.contains("DIM pass AS"));
    assert_eq!(
        outcome(source).0,
        outcome(&follow_advice(source, &profile)).0
    );
}

#[test]
fn nor_is_one_whose_sum_only_decides_a_branch() {
    let source = "\
DIM a(60)
FOR i = 0 TO 59: v = v + 37: IF v > 200 THEN v = v - 200
a(i) = v: NEXT
IF PEEK(2) = 77 THEN a(0) = PEEKW(4)
FOR g = 1 TO 3
  FOR k = 1 TO 6
    FOR i = 0 TO 58
      x = a(i)
      IF x > a(i + 1) THEN: a(i) = a(i + 1): a(i + 1) = x: ENDIF
    NEXT
  NEXT
  WAIT VBL
NEXT
IF a(58) + a(59) > 300 THEN COLOR BORDER RED";
    assert!(!profile(source, "--frames 60").contains("DIM a(60) AS BYTE"));
    let harmless = source.replace("a(58) + a(59) > 300", "a(58) > 150");
    assert!(profile(&harmless, "--frames 60").contains("DIM a(60) AS BYTE"));
}

#[test]
fn nor_is_one_whose_differences_would_wrap_in_a_program_that_multiplies_much() {
    let source = "\
DIM table(100), column(40), total AS LONG
POKEW 700, 90
last = PEEKW(700)
FOR i = 0 TO 39: column(i) = PEEKW(700) - 90 + i: NEXT
POKE $D7FF, 1
FOR pass = 1 TO 30
  FOR k = 1 TO 3: FOR i = 0 TO last: table(i) = table(last - i) XOR i: NEXT: NEXT
  FOR i = 0 TO 39
    x = column(i)
    total = total + (x - 6) * (x - 7) + (x - 8) * (x - 9) + (x - 10) * (x - 11)
  NEXT
NEXT
POKE $D7FF, 2
CLS: PRINT total";
    let profile = profile(source, "--timed");
    assert!(
        !profile.contains("DIM x AS BYTE") && !profile.contains("unchecked"),
        "{profile}"
    );
}

#[test]
fn a_handler_has_one_row() {
    let source =
        "EVERY 1 TICKS GOSUB beat: EVERY ON: HALT\nbeat: INC n: POKE 2, n: EVERY ON: RETURN";
    let profile = profile(source, "--frames 20");
    let rows = profile.lines().filter(|line| line.ends_with("  beat"));
    assert_eq!(rows.count(), 1, "{profile}");
}
