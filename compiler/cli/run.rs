//! `ugb64 run`: plays a program in VICE, or runs it unseen on the embedded C64.

use std::ffi::OsString;
use std::io::ErrorKind;
use std::path::PathBuf;
use std::process::Command;

use ugb64::internal::emulator::{self, Machine, Picture, Setup, Standard};
use ugb64::{Files, Image};

use crate::files::{self, Disk};
use crate::source::SourceOptions;
use crate::{Failure, record};

const DEFAULT_FRAMES: u32 = 250;
const LARGEST_PRG: usize = 0x10002;
const HOW_TO_GET_VICE: &str = "\
Install the VICE emulator, or name its C64 program with --emulator:
  Debian, Ubuntu   sudo apt install vice   (from contrib or multiverse; it needs the C64's ROMs)
  macOS            brew install vice
  Windows, others  https://vice-emu.sourceforge.io/
`ugb64 run --headless` needs no emulator.";

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("scripted").args(["frames", "keys", "timed"]).multiple(true).requires("headless"))]
pub struct Args {
    /// A BASIC source, or a PRG that is already compiled
    program: PathBuf,
    #[command(flatten)]
    source: SourceOptions,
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
        default_value = "x64sc",
        conflicts_with = "headless"
    )]
    emulator: PathBuf,
    /// Further options for VICE
    #[arg(last = true, value_name = "VICE OPTIONS", conflicts_with = "headless")]
    emulator_options: Vec<OsString>,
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
    pub fn start(&self, prg: &[u8], image: Option<&Image>) -> Result<Machine, Failure> {
        let standard = if self.ntsc {
            Standard::Ntsc
        } else {
            Standard::Pal
        };
        let disk = image.map(Image::stored_files).unwrap_or_default();
        let mut c64 = Machine::with_setup(
            prg,
            Setup {
                standard,
                disk,
                ..Setup::default()
            },
        )?;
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
    let (path, disk) = (&args.program, Disk::default());
    let (prg, image) = if path
        .extension()
        .is_some_and(|kind| kind.eq_ignore_ascii_case("prg"))
    {
        let unreadable = |error| format!("cannot read `{}`: {error}", path.display());
        (disk.read(path, LARGEST_PRG + 1).map_err(unreadable)?, None)
    } else {
        let image = args.source.compile(path, &disk)?.image;
        (image.prg().to_vec(), Some(image))
    };
    if args.headless {
        run_headless(args, &prg, image.as_ref(), &disk)
    } else {
        run_in_vice(args, &prg, image.as_ref(), &disk)
    }
}

fn run_headless(
    args: &Args,
    prg: &[u8],
    image: Option<&Image>,
    disk: &Disk,
) -> Result<(), Failure> {
    let mut c64 = args.script.start(prg, image)?;
    let frames = args.script.frames();
    let framed = |picture: Picture| {
        if args.border {
            picture
        } else {
            picture.window()
        }
    };
    let mut outputs = Vec::new();
    let outcome = if args.script.timed {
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
    outcome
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

fn run_in_vice(args: &Args, prg: &[u8], image: Option<&Image>, disk: &Disk) -> Result<(), Failure> {
    const INJECT_INTO_RAM: &str = "1";
    let folder =
        tempfile::tempdir().map_err(|error| format!("cannot make a temporary folder: {error}"))?;
    let (program, labels) = (
        folder.path().join("program.prg"),
        folder.path().join("labels.vs"),
    );
    let label_file = image.map(Image::label_file).unwrap_or_default();
    disk.write(&[(&program, prg), (&labels, label_file.as_bytes())])?;

    let mut vice = Command::new(&args.emulator);
    vice.args(&args.emulator_options)
        .args(args.script.ntsc.then_some("-ntsc"));
    if let Some(image) = image.filter(|image| !image.stored_files().is_empty())
        && let Some(first) = image.disks()?.first()
    {
        let storage = folder.path().join("storage.d64");
        disk.write(&[(&storage, &first.bytes)])?;
        vice.arg("-8").arg(storage);
    }
    vice.arg("-moncommands").arg(labels);
    vice.args(["-autostartprgmode", INJECT_INTO_RAM, "-autostart"])
        .arg(program);
    let emulator = args.emulator.display();
    match vice.status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(format!("`{emulator}` ended with {status}").into()),
        Err(error) if error.kind() == ErrorKind::NotFound => {
            Err(format!("`{emulator}` was not found\n{HOW_TO_GET_VICE}").into())
        }
        Err(error) => Err(format!("cannot start `{emulator}`: {error}").into()),
    }
}
