//! The options that every compiling command takes, and the printing of diagnostics.

use std::path::Path;

use clap::ValueEnum;
use ugb64::internal::debug::Debugging;
use ugb64::{Compilation, Image, Optimisation, Options, SourceMap};

use crate::Failure;
use crate::files::{self, Disk};

#[derive(Clone, clap::Args)]
pub struct SourceOptions {
    /// How to optimise, or what kind of file -o writes; may be given once for each
    #[arg(short = 'O', value_name = "LEVEL|TYPE", ignore_case = true)]
    pub choices: Vec<Choice>,

    /// Stop with the BASIC line and the cause at faults such as an index out of range
    #[arg(long)]
    checked: bool,

    /// As --checked, and stop also at an assignment that loses bits
    #[arg(long)]
    check_overflow: bool,

    /// Keep every variable in memory, where a debugger or the labels can find it
    #[arg(long, value_name = "ACCESS", num_args = 0..=1, require_equals = true, default_missing_value = "read")]
    pub debug: Option<Access>,

    /// Follow the rules of 10-liner contests
    #[arg(short = '1', long)]
    ten_liner: bool,

    /// How fast the program runs
    #[arg(long, default_value = "fast", ignore_case = true)]
    pace: Pace,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
pub enum Access {
    /// Variables may be read between statements (the default)
    Read,
    /// They may be set too, which takes slower code
    Write,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Pace {
    /// As fast as it can
    Fast,
    /// About as it does when ugbc 1.17.2 compiles it
    Ugbc,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Choice {
    /// Do not optimise
    #[value(name = "0")]
    Off,
    /// Favour size
    #[value(name = "s")]
    Size,
    /// Favour speed where code is hot, and size elsewhere (the default)
    #[value(name = "2", aliases = ["1", "3"])]
    Speed,
    /// A program file (the default)
    Prg,
    /// A disk image (the default if the name ends in .d64)
    D64,
    /// A larger disk image (the default if the name ends in .d81)
    D81,
    /// A cartridge (the default if the name ends in .crt)
    Crt,
}

/// A program without errors.
pub struct Built {
    pub image: Image,
    pub sources: SourceMap,
}

impl SourceOptions {
    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.checked = self.checked || self.check_overflow;
        options.check_overflow = self.check_overflow;
        options.debugging = self.debug.map(|access| match access {
            Access::Read => Debugging::Read,
            Access::Write => Debugging::Write,
        });
        options.ten_liner = self.ten_liner;
        options.ugbc_pace = self.pace == Pace::Ugbc;
        for choice in &self.choices {
            options.optimisation = match choice {
                Choice::Off => Optimisation::Off,
                Choice::Size => Optimisation::Size,
                Choice::Speed => Optimisation::Speed,
                Choice::Prg | Choice::D64 | Choice::D81 | Choice::Crt => continue,
            };
        }
        options
    }

    /// Compiles, and prints the diagnostics.
    pub fn compile(&self, path: &Path, disk: &Disk) -> Result<Built, Failure> {
        let (image, sources) = report(ugb64::compile(path, disk, &self.options()))?;
        Ok(Built { image, sources })
    }
}

/// Prints the diagnostics, and gives the output if there is one.
pub fn report<T>(compilation: Compilation<T>) -> Result<(T, SourceMap), Failure> {
    let colour = files::shows_colour();
    for diagnostic in &compilation.diagnostics {
        files::say(&diagnostic.render(&compilation.sources, colour));
    }
    Ok((
        compilation.output.ok_or(Failure::Reported)?,
        compilation.sources,
    ))
}
