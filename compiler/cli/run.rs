//! `ugb64 run`: plays a program in VICE, or runs it unseen on the embedded C64.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::PathBuf;

use ugb64::internal::debug::Debuggee;
use ugb64::internal::emulator::{self, Machine, Picture, Setup, Standard};
use ugb64::internal::media::{File, Volume};

use crate::files::{self, Disk};
use crate::game::{Game, Start, read_image, unusable};
use crate::medium::{self, MediumOptions};
use crate::saves::Saves;
use crate::source::SourceOptions;
use crate::{Failure, record, trace, vice};

const DEFAULT_FRAMES: u32 = 250;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("scripted").args(["frames", "keys", "timed"]).multiple(true).requires("headless"))]
pub struct Args {
    /// A BASIC source, or a .prg, .d64, .d81 or .crt that has been built
    program: PathBuf,
    #[command(flatten)]
    source: SourceOptions,
    #[command(flatten)]
    medium: MediumOptions,
    /// Keep what the game saves in this .d64 or .d81, from one run to the next
    #[arg(long, value_name = "FILE")]
    disk: Option<PathBuf>,
    /// Use the embedded C64, with no window, and print its text screen at the end
    #[arg(long)]
    headless: bool,
    #[command(flatten)]
    script: Script,
    /// Save the last picture as a PNG
    #[arg(long, value_name = "FILE", requires = "headless")]
    screenshot: Option<PathBuf>,
    /// Save the whole run as an animated GIF
    #[arg(
        long,
        value_name = "FILE",
        requires = "headless",
        conflicts_with = "timed"
    )]
    record: Option<PathBuf>,
    /// Include the border in pictures
    #[arg(long, requires = "headless")]
    border: bool,
    /// VICE's C64 emulator
    #[arg(
        long,
        value_name = "PROGRAM",
        default_value = vice::USUAL_PROGRAM,
        conflicts_with = "headless"
    )]
    emulator: PathBuf,
    /// Further options for VICE
    #[arg(last = true, value_name = "VICE OPTIONS", conflicts_with = "headless")]
    emulator_options: Vec<OsString>,
    #[command(flatten)]
    debugger: trace::Args,
}

/// What happens on the embedded C64, and for how long.
#[derive(clap::Args)]
pub struct Script {
    /// How many frames to run [default: 250, or up to 20000 with --timed]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    frames: Option<u32>,
    /// Keys to press, each FRAME:KEY[+KEY...][:FRAMES_HELD], as in "50:SPACE 90:JOYFIRE:30"
    #[arg(long, value_name = "SCRIPT")]
    keys: Option<String>,
    /// Measure from the program's first POKE $D7FF to its second
    #[arg(long)]
    pub timed: bool,
    /// Use an NTSC machine, not a PAL one
    #[arg(long)]
    ntsc: bool,
}

impl Script {
    pub fn with_keys(keys: &str, ntsc: bool) -> Self {
        Self {
            frames: None,
            keys: Some(keys.into()),
            timed: false,
            ntsc,
        }
    }

    pub fn frames(&self) -> u64 {
        const LONGEST_TIMED_RUN: u32 = 20_000;
        self.frames
            .unwrap_or(if self.timed {
                LONGEST_TIMED_RUN
            } else {
                DEFAULT_FRAMES
            })
            .into()
    }

    /// A machine about to run the program, with the keys planned and its files in the drive.
    pub fn start(
        &self,
        disk: BTreeMap<Vec<u8>, Vec<u8>>,
        switch_on: impl FnOnce(Setup) -> Result<Machine, emulator::Error>,
    ) -> Result<Machine, Failure> {
        let standard = if self.ntsc {
            Standard::Ntsc
        } else {
            Standard::Pal
        };
        let mut c64 = switch_on(Setup {
            standard,
            disk,
            ..Setup::default()
        })?;
        c64.schedule_keys(self.keys.as_deref().unwrap_or_default())?;
        Ok(c64)
    }

    /// The failure of a timed run that did not reach its second mark.
    pub fn missed_mark(&self) -> Failure {
        Failure::from(format!(
            "the program did not POKE $D7FF twice within {} frames",
            self.frames()
        ))
    }
}

impl From<emulator::Error> for Failure {
    fn from(error: emulator::Error) -> Self {
        error.to_string().into()
    }
}

pub fn main(args: &Args) -> Result<(), Failure> {
    let disk = Disk::default();
    let (mut source, access) = (args.source.clone(), args.debugger.access());
    source.debug = source.debug.max(access);
    if access.is_some() && (args.medium.are_given() || medium::named_by(&args.program)?.is_some()) {
        return Err("the debugger needs a BASIC source, built as a plain program".into());
    }
    let game = Game::open(&args.program, &disk, &source, &args.medium)?;
    let saves = args.disk.as_deref().map(Saves::open).transpose()?;
    // The embedded C64 has no way to change disks, so its drive holds them all.
    let disks = if args.headless { usize::MAX } else { 1 };
    let volumes = game.volumes.iter().take(disks);
    let mut before: Vec<File> = volumes.flat_map(|it| it.files.clone()).collect();
    if let Some(saves) = &saves {
        saves.add_to(&mut before, &game);
    }
    let mut after = before.clone();
    let outcome = if args.headless {
        run_headless(args, game, &mut after, &disk)
    } else {
        run_in_vice(args, &game, &mut after, &disk)
    };
    // What a game has saved counts even if it then crashes.
    saves.map_or(Ok(()), |saves| saves.keep(&before, &after, &disk))?;
    outcome
}

/// `drive` has the files before the run, and after it.
fn run_headless(
    args: &Args,
    game: Game,
    drive: &mut Vec<File>,
    disk: &Disk,
) -> Result<(), Failure> {
    let files = drive.iter().map(|it| (it.name.clone(), it.bytes.clone()));
    let mut c64 = (args.script).start(files.collect(), |setup| game.start.switch_on(setup))?;
    let frames = args.script.frames();
    let framed = |picture: Picture| {
        if args.border {
            picture
        } else {
            picture.window()
        }
    };
    let mut outputs = Vec::new();
    let debugged = game.built.filter(|_| args.debugger.access().is_some());
    let outcome = if let Some(built) = debugged {
        let program = Debuggee::new(built.image, built.sources)?;
        args.debugger.run(program, &mut c64, frames)?
    } else if args.script.timed {
        run_timed(&mut c64, &args.script)
    } else if let Some(path) = &args.record {
        let (standard, mut crash) = (c64.standard(), None);
        let pictures =
            (0..frames).map_while(|_| c64.run_and_draw().map_err(|error| crash = Some(error)).ok());
        let gif = record::gif(pictures.fuse().map(framed), standard)
            .map_err(|error| error.to_string())?;
        outputs.push((path.as_path(), gif));
        crash.map_or(Ok(()), |error| Err(error.into()))
    } else {
        c64.run_frames(frames).map_err(Failure::from)
    };

    let files = c64.disk().clone().into_iter();
    *drive = files.map(|(name, bytes)| File::new(name, bytes)).collect();

    // What a program showed before it crashed is the best clue to why.
    files::print(c64.text() + "\n")?;
    if let Some(path) = &args.screenshot {
        let png = framed(c64.picture())
            .to_png()
            .map_err(|error| error.to_string())?;
        outputs.push((path.as_path(), png));
    }
    disk.write(&Vec::from_iter(
        outputs.iter().map(|(path, bytes)| (*path, &bytes[..])),
    ))?;
    let Some(fault) = c64.fault() else {
        return outcome;
    };
    files::say(&format!("{fault}\n"));
    outcome.and(Err(Failure::Reported))
}

fn run_timed(c64: &mut Machine, script: &Script) -> Result<(), Failure> {
    const FRAMES_TO_SHOW_RESULTS: u64 = 50;
    let cycles = c64
        .run_timed(script.frames())
        .map_err(|error| match error {
            emulator::Error::TimedOut { .. } => script.missed_mark(),
            error => error.into(),
        })?;
    files::say(&format!("cycles: {cycles}\n"));
    Ok(c64.run_frames(FRAMES_TO_SHOW_RESULTS)?)
}

fn run_in_vice(
    args: &Args,
    game: &Game,
    drive: &mut Vec<File>,
    disk: &Disk,
) -> Result<(), Failure> {
    let launch = vice::Launch {
        emulator: &args.emulator,
        options: &args.emulator_options,
        is_ntsc: args.script.ntsc,
        needs_disk: args.disk.is_some(),
    };
    let vice::Prepared {
        mut command,
        folder,
        storage,
    } = launch.prepare(game, drive, disk)?;
    let copy = |name, bytes| vice::copy(folder.path(), name, bytes, disk);
    match &game.start {
        Start::Program(program) => command.arg("-autostart").arg(copy("program.prg", program)?),
        Start::Cartridge { file, .. } => command.arg("-cartcrt").arg(copy("game.crt", file)?),
        Start::Disk { .. } => &mut command,
    };
    let status = command.status().map_err(|it| launch.cannot_start(&it))?;
    if let Some(path) = storage.filter(|_| args.disk.is_some()) {
        let volume = Volume::read(&read_image(&path, disk)?);
        *drive = volume.map_err(|why| unusable(&path, why))?.files;
    }
    match status.success() {
        true => Ok(()),
        false => Err(format!("`{}` ended with {status}", args.emulator.display()).into()),
    }
}
