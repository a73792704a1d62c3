//! How the player of a SID file shares the processor with the program's interrupts.

use super::effects::stepping;
use super::music::{playing, refusal, store};

/// Adds one to each cell.
fn counting(cells: impl IntoIterator<Item = u8>) -> Vec<u8> {
    Vec::from_iter(cells.into_iter().flat_map(|cell| [0xE6, cell]))
}

#[test]
fn interrupts_are_held_only_over_a_step_that_would_upset_them() {
    let keep_flags = [0x08, 0x68, 0x8D, 0x00, 0xC0];
    for (start, step, statement, is_held) in [
        (vec![], counting([2, 3, 0xFC]), "", false),
        (store(1, 0x37), vec![], "", false),
        (vec![], store(1, 0x37), "", true),
        (vec![], store(0, 0x2F), "", true),
        (vec![], vec![0xF8], "", true),
        (vec![], counting([0xFC]), "POKE $FC, 1", true),
        (vec![], counting(2..40), "", true),
        // These leave no room for the scratch bytes.
        (vec![], counting((2..=255).step_by(16)), "", true),
    ] {
        let program = playing(
            stepping(&start, &[&step[..], &keep_flags].concat()),
            &format!("MUSIC tune: MUSIC PAUSE: {statement}\nBEGIN ASM\n jsr sid_play\nEND ASM"),
        );
        let flags = program.run(20, "").peek(0xC000);
        assert_eq!(flags & 0x34, if is_held { 0x34 } else { 0x30 }, "{step:X?}");
    }
}

#[test]
fn the_program_keeps_out_of_the_cells_of_a_player() {
    let cells = [2, 3, 30, 31];
    let busy = "CLS: MUSIC tune: FOR i = 1 TO 900: HOME: PRINT i * 7: NEXT";
    let mut c64 = playing(stepping(&[], &counting(cells)), busy).run(10, "");
    cells.iter().for_each(|&it| c64.poke(it.into(), 0xA5));
    c64.run_frames(200).unwrap();
    assert_eq!(c64.text().trim(), "6300");
    assert_eq!(cells.map(|it| c64.peek(it.into())), [0xA5; 4]);
}

#[test]
fn a_player_may_copy_itself_over_the_vectors() {
    // Fills the last page through a pointer, and plays what it finds there.
    let fill = [0xA0, 0, 0x91, 2, 0xC8, 0xD0, 0xFB];
    let start = [&store(2, 0)[..], &store(3, 0xFF), &fill].concat();
    let step = [0xAD, 0x80, 0xFF, 0x8D, 0x00, 0xD4];
    let shown = "CLS: MUSIC tune: WAIT 10 TICKS: PRINT 7";
    let c64 = playing(stepping(&start, &step), shown).run(40, "");
    assert_eq!(c64.text(), "7");
    let last = c64.sid_writes().last().unwrap();
    assert_eq!((last.register, last.value), (0, 0xFF));
}

#[test]
fn a_handler_of_the_tunes_own_takes_a_step_each_frame() {
    let vector = |at, to: u16| [store(at, to as u8), store(at + 1, (to >> 8) as u8)].concat();
    let kernals = vector(0x0314, 0x1040);
    let both = [
        store(1, 0x35),
        vector(0x0314, 0x2000),
        vector(0xFFFE, 0x1040),
    ]
    .concat();
    let leave = [0x4C, 0x81, 0xEA];
    // Leaves at once unless the video chip has interrupted.
    let ask = [&[0xAD, 0x19, 0xD0, 0x30, 3], &leave[..]].concat();
    let pull_and_return = [0x68, 0xA8, 0x68, 0xAA, 0x68, 0x40];
    for (vectors, entry, exit) in [
        (&kernals, &ask[..], &leave[..]),
        (&kernals, &[], &pull_and_return),
        (&both, &[], &[0x40]),
    ] {
        let start = [vectors, &store(0xD01A, 1)[..]].concat();
        let mut file = stepping(&start, &[entry, &store(0xD400, 1), exit].concat());
        (file[12], file[13]) = (0, 0);
        let c64 = playing(file, "MUSIC tune: WAIT 20 TICKS: MUSIC STOP").run(40, "");
        let steps = c64.sid_writes().iter().filter(|it| it.register == 0);
        assert_eq!(steps.count(), 20, "{entry:X?} {exit:X?}");
    }
}

#[test]
fn a_handler_that_plays_nothing_is_refused() {
    let start = [store(0xFFFE, 0x40), store(0xFFFF, 0x10), store(0xD418, 15)].concat();
    let mut file = stepping(&start, &[0x40]);
    (file[12], file[13]) = (0, 0);
    assert!(refusal(file, "MUSIC tune").contains("without a second interrupt"));
}

#[test]
fn code_that_a_player_copies_leaves_the_clock_alone() {
    // Copies the step from $1040 to $C000, where it is played.
    let copy = [0xA2, 31, 0xBD, 0x40, 0x10, 0x9D, 0, 0xC0, 0xCA, 0x10, 0xF7];
    let step = [store(0xDC0D, 0x7F), vec![0x58], store(0xD400, 1)].concat();
    let mut file = stepping(&copy, &step);
    (file[12], file[13]) = (0xC0, 0);
    let c64 = playing(file, "MUSIC tune: WAIT 20 TICKS: MUSIC STOP").run(40, "");
    let steps = c64.sid_writes().iter().filter(|it| it.register == 0);
    assert_eq!((steps.count(), c64.has_ended()), (20, true));
}
