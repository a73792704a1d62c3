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
fn the_labels_of_a_debug_build_have_every_variable() {
    let project = crate::support::project::Project::new(
        "DIM score AS WORD\nDO: ADD score, 25: PRINT score: LOOP",
    );
    project.ugb64("--debug -l game.lbl game.bas").succeeded();
    let labels = project.text("game.lbl");
    assert!(
        labels.contains(" .var_score\n") && labels.contains(" .var_score_high\n"),
        "{labels}"
    );
}
