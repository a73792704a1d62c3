//! What a debug build costs, and that it does what the usual build does.

use ugb64::Options;
use ugb64::internal::debug::Debugging;

use crate::support::{Disk, Program, root, sources_under, try_compile_with_options};

fn build(path: &std::path::Path, debugging: Option<Debugging>) -> Program {
    let mut options = Options::default();
    options.debugging = debugging;
    try_compile_with_options(path, &Disk, &options).unwrap()
}

#[test]
fn game_kernels_give_their_results_within_the_cycles_that_the_manual_states() {
    let sources = sources_under(&root().join("tests/bench/games"));
    let mut products = [1.0, 1.0];
    for source in &sources {
        let [usual, read, write] =
            [None, Some(Debugging::Read), Some(Debugging::Write)].map(|kind| {
                let mut c64 = build(source, kind).start();
                let cycles = c64.run_timed(20_000).unwrap();
                c64.run_frames(50).unwrap();
                let wanted = std::fs::read_to_string(source.with_extension("screen")).unwrap();
                assert_eq!(c64.text(), wanted.trim_end(), "{source:?} for {kind:?}");
                cycles as f64
            });
        println!(
            "{}: {:.2} {:.2}",
            source.display(),
            read / usual,
            write / usual
        );
        products = [products[0] * read / usual, products[1] * write / usual];
    }
    let [read, write] = products.map(|it| it.powf(1.0 / sources.len() as f64));
    println!("geometric means: {read:.2} {write:.2}");
    assert!(read <= 1.5 && write <= 2.0, "{read} {write}");
}

#[test]
fn labels_name_the_bytes_that_hold_a_variable() {
    let source =
        "DIM score AS WORD\nDO\nWAIT VBL\nIF JFIRE(1) THEN ADD score, 25\nHOME: PRINT score\nLOOP";
    let program = crate::support::compile(source);
    let c64 = program.run(60, "20:JOYFIRE:20");
    let bytes = ["var_score", "var_score_high"].map(|it| c64.peek(program.image.labels()[it]));
    assert_eq!(u16::from_le_bytes(bytes), 20 * 25);

    let project = crate::support::project::Project::new("bonus = PEEK(2): PRINT bonus");
    project.ugb64("--debug -l game.lbl game.bas").succeeded();
    assert!(project.text("game.lbl").contains(" .var_bonus\n"));
}
