//! `ugb64 run` and `ugb64 profile`, as a user calls them.

use std::io::Cursor;

use image::AnimationDecoder;
use image::codecs::gif::GifDecoder;
use ugb64::internal::emulator::PALETTE;

use crate::support::project::Project;
use crate::support::{compile, root};

const KERNEL: &str = "\
PROCEDURE churn[n]
  FOR i = 1 TO 200
    total = total + PEEK(700) / (i + n)
  NEXT
  RETURN total
END PROC
CLS
POKE 700, 250
POKE $D7FF, 1
FOR round = 1 TO 5
  POKE 701, churn[round] + churn[round + 5]
NEXT
POKE $D7FF, 2
PRINT \"done\"
";

fn first_number(text: &str) -> u64 {
    text.split_whitespace()
        .find_map(|word| word.parse().ok())
        .unwrap()
}

/// The rows of the profile's table with this title.
fn table<'a>(profile: &'a str, title: &str) -> Vec<&'a str> {
    profile
        .lines()
        .skip_while(|line| !line.ends_with(title))
        .skip(1)
        .take_while(|line| !line.is_empty())
        .collect()
}

#[test]
fn a_headless_run_presses_keys_and_prints_the_screen() {
    let project = Project::new("CLS\nPRINT \"ready\"\nWAIT KEY\nPRINT \"pressed\"");
    let screen = |options| {
        project
            .ugb64(&format!("run --headless {options}"))
            .succeeded()
            .output
    };
    assert_eq!(screen("game.bas"), "ready\n");
    assert_eq!(screen("game.bas --keys 30:A"), "ready\npressed\n");
    assert_eq!(screen("game.bas --keys 30:A --frames 20"), "ready\n");
    project.ugb64("-o game.prg game.bas").succeeded();
    assert_eq!(screen("game.prg --keys 30:A --ntsc"), "ready\npressed\n");
}

#[test]
fn a_screenshot_has_the_border_only_if_asked() {
    let project = Project::new("CLS\nPOKE $D020, 2\nPOKE $D021, 5");
    for (option, size, corner) in [("", (320, 200), 5), (" --border", (384, 272), 2)] {
        project
            .ugb64(&format!(
                "run --headless game.bas --screenshot shot.png{option}"
            ))
            .succeeded();
        let picture = image::load_from_memory(&project.read("shot.png"))
            .unwrap()
            .into_rgb8();
        assert_eq!(
            (picture.dimensions(), picture[(0, 0)].0),
            (size, PALETTE[corner])
        );
    }
}

#[test]
fn a_recording_shows_each_change_and_lasts_as_long_as_the_run() {
    let project = Project::new("CLS\nFOR c = 2 TO 4\nPOKE $D021, c\nWAIT 20 TICKS\nNEXT");
    project
        .ugb64("run --headless game.bas --frames 100 --record game.gif")
        .succeeded();
    let frames = GifDecoder::new(Cursor::new(project.read("game.gif")))
        .unwrap()
        .into_frames()
        .collect_frames()
        .unwrap();
    let mut colours: Vec<_> = frames
        .iter()
        .map(|frame| frame.buffer()[(160, 100)].0[..3].to_vec())
        .collect();
    colours.dedup();
    assert!(
        colours.ends_with(&[2, 3, 4].map(|colour| PALETTE[colour].to_vec())),
        "{colours:?}"
    );
    assert_eq!(
        frames
            .iter()
            .map(|frame| frame.delay().numer_denom_ms().0)
            .sum::<u32>(),
        1990
    );
}

#[test]
fn mistakes_are_explained() {
    let project = Project::new("CLS\nPRINT \"so far\"\nPOKE 700, 2\nSYS 700");
    for (arguments, status, explanation) in [
        ("run --headless game.bas", 1, "jammed at $02BC"),
        (
            "run --headless game.bas --keys 5:ENTER",
            1,
            "no key is called `ENTER`",
        ),
        ("run --headless game.bas --keys SPACE", 1, "FRAME:KEY"),
        (
            "run --headless game.bas --screenshot game.bas",
            1,
            "will not be overwritten",
        ),
        ("run --headless missing.prg", 1, "cannot read `missing.prg`"),
        ("run game.bas --keys 5:A", 2, "--headless"),
        ("run game.bas --emulator ./no-vice", 1, "brew install vice"),
    ] {
        let said = project.ugb64(arguments);
        assert!(
            said.status == Some(status) && said.errors.contains(explanation),
            "{arguments}: {}",
            said.errors
        );
    }
    assert_eq!(project.ugb64("run --headless game.bas").output, "so far\n");
    assert!(
        Project::new("CLS")
            .ugb64("profile game.bas --timed --frames 9")
            .errors
            .contains("POKE $D7FF twice")
    );
}

#[test]
fn a_profile_accounts_for_every_cycle_and_puts_the_hottest_first() {
    let project = Project::new(KERNEL);
    let profile = project
        .ugb64("profile game.bas --timed --top 99 -O0")
        .succeeded()
        .output;
    let total = first_number(&profile);
    assert_eq!(
        total,
        first_number(
            &project
                .ugb64("run --headless game.bas --timed -O0")
                .succeeded()
                .errors
        )
    );
    let [lines, procedures, routines] =
        ["line", "procedure", "runtime routine"].map(|title| table(&profile, title));
    assert_eq!(
        lines.iter().map(|row| first_number(row)).sum::<u64>(),
        total,
        "{profile}"
    );
    assert!(
        lines[0].ends_with("game.bas:3  total = total + PEEK(700) / (i + n)"),
        "{profile}"
    );
    assert!(
        procedures[0].contains("churn") && procedures[0].contains(" 10  "),
        "{profile}"
    );
    assert!(routines[0].contains("div"), "{profile}");
}

#[test]
#[ignore = "needs VICE"]
fn a_profile_agrees_with_vice() {
    let project = Project::new(KERNEL);
    project.write("game.prg", compile(KERNEL).prg);
    let vice = project.call(
        root().join("tests/tools/c64run").to_str().unwrap(),
        "game.prg --timed",
    );
    let (theirs, ours) = (
        first_number(&vice.errors),
        first_number(&project.ugb64("profile game.bas --timed").succeeded().output),
    );
    assert!(
        ours.abs_diff(theirs) * 200 < theirs,
        "{ours} cycles, but {theirs} in VICE"
    );
}

#[test]
#[ignore = "needs VICE"]
fn run_starts_the_program_in_vice() {
    // With -debugcart, VICE exits with the value that the program writes to $D7FF.
    let roms = ["kernal", "basic", "chargen"]
        .map(|rom| format!("-{rom} /usr/share/open-roms/C64/{rom}"))
        .join(" ");
    let options =
        "-console -warp +sound -sounddev dummy -drive8type 0 -debugcart -limitcycles 20000000";
    let said = Project::new("POKE $D7FF, 42").ugb64(&format!("run game.bas -- {options} {roms}"));
    assert!(
        said.errors.contains("exit status: 42"),
        "{}{}",
        said.output,
        said.errors
    );
}

#[test]
fn a_headless_run_has_the_stored_files_in_its_drive() {
    let project = Project::new(
        "STORAGE \"disk\"\nFILE \"level.bin\" AS \"level\"\nEND STORAGE\nCLS\nDLOAD \"level\" TO $C000\nPRINT PEEK($C001)",
    );
    project.write("level.bin", [7, 42]);
    assert_eq!(
        project.ugb64("run --headless game.bas").succeeded().output,
        "42\n"
    );
}
