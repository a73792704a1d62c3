//! `ugb64 profile`: where a program's cycles go, measured on the embedded C64.

mod chart;
mod frames;
mod lines;
mod polling;
mod steps;
mod totals;
mod types;
mod values;

use std::path::PathBuf;

use ugb64::Image;
use ugb64::internal::emulator::Machine;

use self::frames::Frames;
use self::steps::Stepper;
use self::totals::Totals;
use crate::Failure;
use crate::files::{self, Disk};
use crate::run::Script;
use crate::source::SourceOptions;

#[derive(clap::Args)]
pub struct Args {
    /// The ugBASIC program
    source: PathBuf,
    #[command(flatten)]
    options: SourceOptions,
    #[command(flatten)]
    script: Script,
    /// Start measuring at this frame, to leave out loading and title screens
    #[arg(
        long,
        value_name = "FRAME",
        default_value_t = 0,
        conflicts_with = "timed"
    )]
    from: u64,
    /// How many rows each table has at most
    #[arg(long, value_name = "N", default_value_t = 15)]
    top: usize,
    /// Save a chart of each frame's busy cycles as an SVG file
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
    /// Do not try narrower types, which takes further builds and runs
    #[arg(long)]
    no_types: bool,
}

struct Profile {
    totals: Totals,
    frames: Frames,
    /// The machine as the run left it.
    c64: Machine,
    /// Whether the program came to its end or its second mark, and was not just out of time.
    is_complete: bool,
}

impl Args {
    /// `game` has the files for the drive.
    fn start(&self, image: &Image, game: &Image) -> Result<Machine, Failure> {
        let switch_on = |setup| Machine::with_setup(image.prg(), setup);
        self.script.start(game.stored_files(), switch_on)
    }

    fn measure(&self, image: &Image, game: &Image) -> Result<Profile, Failure> {
        let mut c64 = self.start(image, game)?;
        let frame = c64.standard().cycles_per_frame();
        let (start, end) = (
            self.from.saturating_mul(frame),
            self.script.frames() * frame,
        );
        let timed = self.script.timed;
        let mut stepper = Stepper::new(image);
        let (mut totals, mut frames) = (Totals::default(), Frames::new(image, c64.standard()));
        let mut is_complete = false;
        while c64.cycles() < end && !is_complete {
            let is_counted = match timed {
                true => c64.marks().len() == 1,
                false => c64.cycles() >= start,
            };
            let step = stepper.step(&mut c64)?;
            let activity = frames.add(&step, &c64, is_counted);
            if is_counted {
                totals.add(&step, &c64, activity);
            }
            is_complete = timed && c64.marks().len() >= 2 || stepper.has_ended(&c64);
        }
        if timed && c64.marks().len() < 2 {
            return Err(self.script.missed_mark());
        }
        if totals.cycles() == 0 {
            let frame = c64.frame();
            return Err(format!("the run ended in frame {frame}, before measuring began").into());
        }
        if !is_complete {
            frames.cut_short(c64.cycles());
        }
        Ok(Profile {
            totals,
            frames,
            c64,
            is_complete,
        })
    }
}

pub fn main(args: &Args) -> Result<(), Failure> {
    let disk = Disk::default();
    let built = args.options.compile(&args.source, &disk)?;
    let profile = args.measure(&built.image, &built.image)?;
    let totals = (profile.totals).report(&built, profile.c64.standard(), args.top);
    files::print(totals + &profile.frames.report(&built, args.top))?;
    if let Some(path) = &args.chart {
        let chart = chart::draw(&profile.frames, &built, &args.source)?;
        disk.write(&[(path, chart.as_bytes())])?;
    }
    match args.no_types {
        true => Ok(()),
        false => files::print(types::advice(args, &built, &profile, &disk)),
    }
}
