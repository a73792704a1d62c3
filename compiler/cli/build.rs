//! The command without a subcommand: compiles a program to files.

use std::path::{Path, PathBuf};

use ugb64::Image;
use ugb64::internal::{Stage, show};

use crate::Failure;
use crate::files::{self, Disk};
use crate::source::{self, Choice, SourceOptions};
use crate::upstream::UpstreamOptions;

#[derive(clap::Args)]
pub struct Args {
    /// The ugBASIC program
    #[arg(required = true)]
    source: Option<PathBuf>,

    /// Write ca65 assembly here
    assembly: Option<PathBuf>,

    /// Write the program here [default: beside SOURCE, if nothing else is asked for]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    options: SourceOptions,

    /// Write the ld65 configuration that goes with the assembly
    #[arg(short, long, value_name = "FILE")]
    config: Option<PathBuf>,

    /// Write labels for VICE's monitor
    #[arg(short, long, value_name = "FILE")]
    labels: Option<PathBuf>,

    /// Write the assembly with the address and bytes of each line
    #[arg(short = 'L', long, value_name = "FILE")]
    listing: Option<PathBuf>,

    /// Show where the memory went
    #[arg(long)]
    map: bool,

    /// Show a stage, and write no file: tokens, ast, ir, asm or after=PASS
    #[arg(long, value_name = "STAGE", value_parser = stage,
        conflicts_with_all = ["assembly", "output", "config", "labels", "listing", "map"])]
    emit: Option<Stage>,

    /// Name each file that is written
    #[arg(short, long)]
    verbose: bool,

    #[command(flatten)]
    upstream: UpstreamOptions,
}

fn stage(name: &str) -> Result<Stage, &'static str> {
    Ok(match (name, name.strip_prefix("after=")) {
        ("tokens", _) => Stage::Tokens,
        ("ast", _) => Stage::Ast,
        ("ir", _) => Stage::Ir,
        ("asm", _) => Stage::Assembly,
        (_, Some(pass)) => Stage::After(pass.into()),
        _ => return Err("the stages are tokens, ast, ir, asm and after=PASS"),
    })
}

pub fn main(args: &Args) -> Result<(), Failure> {
    args.upstream.check()?;
    let path = args
        .source
        .as_deref()
        .ok_or("name the program to compile")?;
    let disk = Disk::default();
    if let Some(stage) = args.emit.clone() {
        return files::print(source::report(show(stage, path, &disk, &args.options.options()))?.0);
    }

    let image = args.options.compile(path, &disk)?.image;
    let outputs = args.outputs(path, &image)?;
    let borrowed: Vec<_> = outputs
        .iter()
        .map(|(path, bytes)| (path.as_path(), &bytes[..]))
        .collect();
    disk.write(&borrowed)?;
    if args.map {
        files::print(image.map().to_string())?;
    }
    for (path, _) in outputs.iter().filter(|_| args.verbose) {
        files::print(format!("{}\n", path.display()))?;
    }
    let name = outputs.first().map_or(path, |(path, _)| path).display();
    let (size, free) = (image.prg().len(), image.map().free_bytes());
    files::say(&format!(
        "{name}: a program of {size} bytes, with {free} bytes of memory free\n"
    ));
    Ok(())
}

impl Args {
    fn wants_disk(&self) -> bool {
        let mut choices = self.options.choices.iter();
        let extension = self.output.as_deref().and_then(Path::extension);
        match choices.rfind(|choice| matches!(choice, Choice::Prg | Choice::D64)) {
            Some(choice) => *choice == Choice::D64,
            None => extension.is_some_and(|extension| extension.eq_ignore_ascii_case("d64")),
        }
    }

    fn outputs(&self, source: &Path, image: &Image) -> Result<Vec<(PathBuf, Vec<u8>)>, Failure> {
        let mut outputs = Vec::new();
        let beside = || source.with_extension(if self.wants_disk() { "d64" } else { "prg" });
        let implied = (self.assembly.is_none() && !self.map).then(beside);
        if let Some(path) = self.output.clone().or(implied) {
            if self.wants_disk() {
                for (number, disk) in image.disks()?.into_iter().enumerate() {
                    let name = disk
                        .file_name
                        .unwrap_or_else(|| format!("disk{number}.d64"));
                    let path = if number == 0 {
                        path.clone()
                    } else {
                        path.with_file_name(name)
                    };
                    outputs.push((path, disk.bytes));
                }
            } else {
                outputs.push((path, image.prg().to_vec()));
            }
        }
        let texts = [
            (&self.assembly, Image::assembly as fn(&Image) -> String),
            (&self.config, Image::linker_config),
            (&self.labels, Image::label_file),
            (&self.listing, Image::listing),
        ];
        for (path, text) in texts {
            outputs.extend(path.clone().map(|path| (path, text(image).into_bytes())));
        }
        Ok(outputs)
    }
}
