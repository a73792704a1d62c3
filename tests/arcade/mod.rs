//! Scrolling maps, multiplexed sprites and raster code, frame by frame against a model of the picture.

mod raster;
mod scroller;
mod scroller_statements;
mod sprites;

use std::process::Command;

use ugb64::internal::emulator::{Setup, Standard};

use crate::support::project::Project;
use crate::support::{Machine, Program, root};

const STANDARDS: [Standard; 2] = [Standard::Pal, Standard::Ntsc];
const WIDTH: usize = 320;
const HEIGHT: usize = 200;

/// The colours of the 320x200 window, row by row.
type Frame = Vec<u8>;

fn start(program: &Program, standard: Standard) -> Machine {
    let setup = Setup {
        standard,
        ..Setup::default()
    };
    Machine::with_setup(&program.prg, setup).unwrap()
}

/// The frames that follow the program's first `POKE $D7FF`.
fn film(program: &Program, standard: Standard, frames: usize) -> Vec<Frame> {
    let mut c64 = start(program, standard);
    c64.run_until(200, |c64| !c64.marks().is_empty()).unwrap();
    let length = standard.cycles_per_frame();
    let shoot = |_| {
        let late = c64.cycles() % length;
        assert!(late < 2000, "a picture should start in the top border");
        c64.run_and_draw().unwrap().window().pixels
    };
    (0..frames).map(shoot).collect()
}

fn film_in_vice(program: &Program, standard: Standard, frames: usize) -> Vec<Frame> {
    let project = Project::new("");
    project.write("game.prg", &program.prg);
    let done = Command::new(root().join("tests/tools/c64run"))
        .arg(project.path("game.prg"))
        .args((standard == Standard::Ntsc).then_some("--ntsc"))
        .args(["--frames", &frames.to_string(), "--film"])
        .arg(project.path("film"))
        .output()
        .unwrap();
    assert!(done.status.success(), "{done:?}");
    let film = project.read("film");
    film.chunks(WIDTH * HEIGHT).map(Vec::from).collect()
}

fn count(frame: &[u8], colour: u8) -> usize {
    frame.iter().filter(|&&pixel| pixel == colour).count()
}
