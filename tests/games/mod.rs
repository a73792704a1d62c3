//! The bundled games, against models of their rules.
//!
//! The tests use nothing but what a player has: they press keys, and recognise the games' own
//! pictures on the screen. Ember Run's also read where the sprites and the map are.

mod conexao;
mod ember;
mod gravity;
mod platform;
mod screen;
mod tetrhex;

use std::thread;

use screen::Screenshot;

use crate::support::project::Project;
use crate::support::{Machine, Program, root};

/// Taps a key: it is down for two frames, and still has to be seen to be up.
fn tap(c64: &mut Machine, key: &str) {
    c64.hold(key).unwrap();
    c64.run_frames(2).unwrap();
    c64.hold("").unwrap();
}

/// Taps a key or a switch, after leaving time to see it open.
fn press(c64: &mut Machine, key: &str) {
    c64.run_frames(2).unwrap();
    tap(c64, key);
}

/// Runs until the screen shows something, and fails with a screenshot if that takes too long.
#[track_caller]
fn wait_for(c64: &mut Machine, what: &str, frames: u64, shows: impl Fn(&Machine) -> bool) {
    let deadline = c64.frame() + frames;
    while !shows(c64) {
        if c64.frame() > deadline {
            screen::fail(c64, &format!("waited {frames} frames for {what}"));
        }
        // Looking once a frame could find an animation half drawn every time.
        c64.run_cycles(c64.standard().cycles_per_frame() / 2)
            .unwrap();
    }
}

/// How many notes have begun on a voice, from 0 to 2.
fn notes_played(c64: &Machine, voice: u8) -> usize {
    let control = 7 * voice + 4;
    let gates: Vec<_> = (c64.sid_writes().iter())
        .filter_map(|write| (write.register == control).then_some(write.value & 1))
        .collect();
    gates.windows(2).filter(|pair| pair == &[0, 1]).count()
}

/// Plays a game for each seed, on every core. A failure's thread is named after its seed.
fn for_seeds<T: Send>(count: u64, play: impl Fn(u64) -> T + Sync) -> Vec<T> {
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let play_named = |seed| {
        thread::scope(|scope| {
            let named = thread::Builder::new().name(format!("seed {seed}"));
            let game = named.spawn_scoped(scope, || play(seed));
            game.unwrap().join().expect("a game failed")
        })
    };
    thread::scope(|scope| {
        let share = |core| (core as u64..count).step_by(cores).map(&play_named);
        let shares: Vec<_> = (0..cores)
            .map(|core| scope.spawn(move || share(core).collect::<Vec<_>>()))
            .collect();
        shares
            .into_iter()
            .flat_map(|share| share.join().expect("a game failed"))
            .collect()
    })
}

/// A key script that presses keys at regular intervals, and the frame of the last press.
fn key_script(
    keys: impl IntoIterator<Item = impl ToString>,
    first: u64,
    gap: u64,
) -> (String, u64) {
    let presses: Vec<_> = (keys.into_iter().zip(0..))
        .map(|(key, index)| format!("{}:{}", first + index * gap, key.to_string()))
        .collect();
    (presses.join(" "), first + (presses.len() as u64 - 1) * gap)
}

/// What VICE shows after so many frames.
fn run_in_vice(program: &Program, keys: &str, frames: u64) -> Screenshot {
    let project = Project::new("");
    project.write("game.prg", &program.prg);
    let done = std::process::Command::new(root().join("tests/tools/c64run"))
        .arg(project.path("game.prg"))
        .args(["--keys", keys, "--frames", &frames.to_string(), "--png"])
        .arg(project.path("shot.png"))
        .output()
        .unwrap();
    assert!(
        done.status.success(),
        "{}",
        String::from_utf8_lossy(&done.stderr)
    );
    Screenshot::from_png(&project.read("shot.png"))
}
