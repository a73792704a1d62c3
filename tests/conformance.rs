//! The cases under `conformance/`, by the rules of `tools/judge`, at every level of optimisation
//! and on an NTSC machine, crunched, as a cartridge and as a debug build.

use std::fs;
use std::path::Path;

use ugb64::Options;
use ugb64::internal::debug::Debugging;
use ugb64::internal::emulator::{Error, Machine, Setup, Standard};
use ugb64::internal::media::{Crt, Medium, Packaging};

use crate::support::expected::{check_shown, has_expected_result};
use crate::support::{
    DEFAULT_FRAMES, Disk, LEVELS, Level, Program, case_name, is_chosen, root, run_to_entry,
    sources_under, start_cartridge, try_compile_file, try_compile_with_options,
};

macro_rules! one_test_a_folder {
    ($($folder:ident)*) => {
        $(#[test]
        fn $folder() {
            assert_ne!(check_folders(|name| name == stringify!($folder)), 0, "the folder has no cases");
        })*

        #[test]
        fn other_folders() {
            check_folders(|name| ![$(stringify!($folder)),*].contains(&name));
        }
    };
}

one_test_a_folder! {
    arrays control dialect errors flow forms graphics images input machine procedures reports sprites strings syntax tiles types
}

/// Checks the cases of the folders that are wanted, and gives how many there are.
fn check_folders(wanted: impl Fn(&str) -> bool) -> usize {
    let mut cases = sources_under(&root().join("tests/conformance"));
    cases.retain(|source| {
        case_name(source).split('/').next().is_some_and(&wanted)
            && (has_expected_result(source) || refusal_line(source).is_some())
    });
    let failures: Vec<String> = (cases.iter().filter(|source| is_chosen(source)))
        .filter_map(|source| {
            Some(format!(
                "FAIL {}: {}",
                case_name(source),
                check_case(source).err()?
            ))
        })
        .collect();
    assert!(
        failures.is_empty(),
        "{} of {} cases fail\n{}",
        failures.len(),
        cases.len(),
        failures.join("\n")
    );
    cases.len()
}

fn check_case(source: &Path) -> Result<(), String> {
    if let Some(line) = refusal_line(source) {
        return check_refusal(source, line);
    }
    let (frames, keys) = run_options(source);
    let mut runs = LEVELS.map(Run::Level).to_vec();
    runs.extend([Run::Crunched, Run::Cartridge, Run::Debug]);
    if !text_of(source).contains("\n' only on PAL: ") {
        runs.push(Run::Ntsc);
    }
    let usual = try_compile_file(source, LEVELS[0])?;
    let faults: Vec<_> = runs
        .into_iter()
        .filter_map(|run| {
            let outcome = run.file(source, &usual).and_then(|file| {
                check_shown(source, |setup| {
                    let outcome = run.start(&file, &usual, setup).and_then(|mut c64| {
                        c64.schedule_keys(&keys)?;
                        let frames = if run == Run::Ntsc {
                            frames * 6 / 5
                        } else {
                            frames
                        };
                        // The picture is that of the frame after these.
                        c64.run_frames(frames - 1).map(|()| c64)
                    });
                    outcome.map_err(|error| error.to_string())
                })
            });
            Some((run, outcome.err()?))
        })
        .collect();
    let runs: Vec<_> = faults.iter().map(|(run, _)| run).collect();
    faults
        .first()
        .map_or(Ok(()), |(_, fault)| Err(format!("at {runs:?}\n{fault}")))
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Run {
    Level(Level),
    Ntsc,
    Crunched,
    Cartridge,
    Debug,
}

impl Run {
    fn file(self, source: &Path, usual: &Program) -> Result<Vec<u8>, String> {
        let package = |program: &Program, medium, crunch| {
            let packaging = Packaging {
                medium,
                crunch,
                ..Packaging::default()
            };
            let package = program.image.package(&packaging);
            Ok(package
                .map_err(|error| error.message)?
                .files
                .remove(0)
                .bytes)
        };
        match self {
            Run::Level(level) if level != LEVELS[0] => Ok(try_compile_file(source, level)?.prg),
            Run::Level(_) | Run::Ntsc => Ok(usual.prg.clone()),
            Run::Crunched => package(usual, Medium::Program, true),
            Run::Debug => {
                let mut options = Options::default();
                options.debugging = Some(Debugging::Write);
                Ok(try_compile_with_options(source, &Disk, &options)?.prg)
            }
            Run::Cartridge => {
                let mut options = Options::default();
                options.cartridge = true;
                let program = try_compile_with_options(source, &Disk, &options)?;
                package(&program, Medium::Cartridge(None), false)
            }
        }
    }

    /// Frames count from the start of the plain program.
    fn start(self, file: &[u8], usual: &Program, mut setup: Setup) -> Result<Machine, Error> {
        if self == Run::Cartridge {
            return start_cartridge(&Crt::read(file).unwrap(), setup);
        }
        if self == Run::Ntsc {
            setup.standard = Standard::Ntsc;
        }
        let mut c64 = Machine::with_setup(file, setup)?;
        if self == Run::Crunched && file != usual.prg {
            run_to_entry(&mut c64)?;
        }
        Ok(c64)
    }
}

fn check_refusal(source: &Path, line: u32) -> Result<(), String> {
    let place = format!("{}:{line}:", source.file_name().unwrap().display());
    match try_compile_file(source, LEVELS[0]) {
        Ok(_) => Err(format!("not refused at line {line}")),
        Err(said) if said.contains(&place) => Ok(()),
        Err(said) => Err(format!("refused, but not at line {line}\n{said}")),
    }
}

fn text_of(source: &Path) -> String {
    String::from_utf8_lossy(&fs::read(source).unwrap()).into_owned()
}

/// The N of a first line `' error at line N`.
fn refusal_line(source: &Path) -> Option<u32> {
    let text = text_of(source);
    text.strip_prefix("' error at line ")?
        .split(|letter: char| !letter.is_ascii_digit())
        .next()?
        .parse()
        .ok()
}

/// The frames and keys of a line `' run: --frames 600 --keys "50:A"`.
fn run_options(source: &Path) -> (u64, String) {
    let text = text_of(source);
    let line = text
        .lines()
        .find_map(|line| line.strip_prefix("' run:"))
        .unwrap_or_default();
    let option = |name| {
        let value = line
            .split("--")
            .find_map(|option| option.strip_prefix(name))?;
        Some(value.trim().trim_matches(['"', '\'']))
    };
    let frames = option("frames").map_or(DEFAULT_FRAMES, |frames| frames.parse().unwrap());
    (frames, option("keys").unwrap_or_default().to_owned())
}
