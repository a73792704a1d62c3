//! Compiling BASIC and running it on the embedded C64, for all the tests.

pub mod debugger;
pub mod expected;
pub mod project;

use std::fs;
use std::path::{Path, PathBuf};

pub use ugb64::Optimisation as Level;
pub use ugb64::internal::emulator::Machine;
use ugb64::internal::emulator::{Error, Picture, Setup};
use ugb64::internal::media::Crt;
use ugb64::{Compilation, Files, Image, MemoryFiles, Options};

pub const DEFAULT_LEVEL: Level = Level::Speed;
pub const LEVELS: [Level; 3] = [DEFAULT_LEVEL, Level::Size, Level::Off];
/// How long a program runs unless a test says otherwise: five seconds.
pub const DEFAULT_FRAMES: u64 = 250;
/// The file name that a source given as a string has.
const MAIN: &str = "main.bas";

/// A program that has compiled.
pub struct Program {
    pub prg: Vec<u8>,
    pub image: Image,
    /// The warnings as a terminal shows them.
    pub warnings: String,
}

impl Program {
    /// A PAL machine about to run the program.
    pub fn start(&self) -> Machine {
        Machine::new(&self.prg).unwrap()
    }

    /// The machine after so many frames, with keys such as `"50:SPACE 80:SHIFT+A:10"`.
    #[track_caller]
    pub fn run(&self, frames: u64, keys: &str) -> Machine {
        let mut c64 = self.start();
        c64.schedule_keys(keys).unwrap();
        c64.run_frames(frames).unwrap();
        c64
    }
}

/// Runs until the plain program is entered: by a cartridge's loader, or by the unpacker.
pub fn run_to_entry(c64: &mut Machine) -> Result<(), Error> {
    const ENTRY: u16 = 2061;
    const MOST_FRAMES: u64 = 500;
    c64.step()?;
    while c64.program_counter() != ENTRY {
        c64.step()?;
        if c64.frame() > MOST_FRAMES {
            return Err(Error::TimedOut {
                frames: MOST_FRAMES,
            });
        }
    }
    Ok(())
}

/// A machine about to run the cartridge's program.
pub fn start_cartridge(crt: &Crt, setup: Setup) -> Result<Machine, Error> {
    let mut c64 = Machine::with_cartridge(crt, setup)?;
    run_to_entry(&mut c64).map(|()| c64)
}

/// The real file system.
pub struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path, limit: usize) -> std::io::Result<Vec<u8>> {
        Ok(fs::read(path)?.into_iter().take(limit).collect())
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        let entries = fs::read_dir(folder).into_iter().flatten();
        entries
            .map(|entry| entry.unwrap().file_name().display().to_string())
            .collect()
    }
}

/// The program, or the diagnostics as a terminal shows them.
pub fn try_compile_from(path: &Path, files: &dyn Files, level: Level) -> Result<Program, String> {
    let mut options = Options::default();
    options.optimisation = level;
    try_compile_with_options(path, files, &options)
}

pub fn try_compile_with_options(
    path: &Path,
    files: &dyn Files,
    options: &Options,
) -> Result<Program, String> {
    let Compilation {
        sources,
        diagnostics,
        output,
        ..
    } = ugb64::compile(path, files, options);
    let said = diagnostics
        .iter()
        .map(|diagnostic| diagnostic.render(&sources, false))
        .collect();
    match output {
        Some(image) => Ok(Program {
            prg: image.prg().to_vec(),
            image,
            warnings: said,
        }),
        None => Err(said),
    }
}

pub fn try_compile_file(path: &Path, level: Level) -> Result<Program, String> {
    try_compile_from(path, &Disk, level)
}

/// Compiles a source that may load the given files.
pub fn try_compile(source: &str, files: MemoryFiles, level: Level) -> Result<Program, String> {
    try_compile_from(Path::new(MAIN), &files.with(MAIN, source), level)
}

#[track_caller]
fn accepted(outcome: Result<Program, String>) -> Program {
    match outcome {
        Ok(program) => program,
        Err(said) => panic!("the program was refused:\n{said}"),
    }
}

#[track_caller]
pub fn compile(source: &str) -> Program {
    compile_at(source, DEFAULT_LEVEL)
}

#[track_caller]
pub fn compile_at(source: &str, level: Level) -> Program {
    accepted(try_compile(source, MemoryFiles::default(), level))
}

#[track_caller]
pub fn compile_with(source: &str, files: MemoryFiles) -> Program {
    accepted(try_compile(source, files, DEFAULT_LEVEL))
}

/// Compiles a file, named from the root of the repository.
#[track_caller]
pub fn compile_file(path: impl AsRef<Path>) -> Program {
    accepted(try_compile_file(&root().join(path), DEFAULT_LEVEL))
}

/// The diagnostics of a source that must be refused.
#[track_caller]
pub fn errors(source: &str) -> String {
    let outcome = try_compile(source, MemoryFiles::default(), DEFAULT_LEVEL);
    outcome.err().expect("the program should be refused")
}

/// The text that a source shows on a cleared screen, which must be the same at every level.
#[track_caller]
pub fn screen(source: &str) -> String {
    let source = format!("CLS\n{source}");
    let [first, others @ ..] =
        LEVELS.map(|level| compile_at(&source, level).run(DEFAULT_FRAMES, "").text());
    for (level, other) in LEVELS[1..].iter().zip(others) {
        assert_eq!(
            first, other,
            "the screen differs between the default level and {level:?}"
        );
    }
    first
}

/// Writes a PNG for a person to look at, and gives its path.
pub fn save_picture(name: &str, picture: &Picture) -> PathBuf {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.png"));
    fs::write(&path, picture.to_png().unwrap()).unwrap();
    path
}

/// The root of the repository.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// Every `.bas` file in a folder and below it, in order.
pub fn sources_under(path: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(path) else {
        return Vec::from_iter(
            path.extension()
                .filter(|&kind| kind == "bas")
                .map(|_| path.to_owned()),
        );
    };
    let mut sources: Vec<_> = entries
        .flat_map(|entry| sources_under(&entry.unwrap().path()))
        .collect();
    sources.sort();
    sources
}

/// A case's folder and name, such as `types/casts`.
pub fn case_name(source: &Path) -> String {
    let folder = source.parent().and_then(Path::file_name).unwrap();
    format!(
        "{}/{}",
        folder.display(),
        source.file_stem().unwrap().display()
    )
}

/// Whether a case's name holds one of the comma-separated words in `UGB64_CASE`, if that is set.
pub fn is_chosen(source: &Path) -> bool {
    let name = case_name(source);
    std::env::var("UGB64_CASE").map_or(true, |words| {
        words.split(',').any(|word| name.contains(word))
    })
}
