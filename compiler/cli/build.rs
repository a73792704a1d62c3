//! The command without a subcommand: compiles a program to files.

use std::path::{Path, PathBuf};

use ugb64::Image;
use ugb64::internal::media::{Medium, Package};
use ugb64::internal::{Stage, show};

use crate::Failure;
use crate::files::{self, Disk};
use crate::medium::{self, MediumOptions};
use crate::source::{self, SourceOptions};
use crate::upstream::UpstreamOptions;

#[derive(clap::Args)]
pub struct Args {
    /// The ugBASIC program
    #[arg(required = true)]
    source: Option<PathBuf>,

    /// Write ca65 assembly here
    pub assembly: Option<PathBuf>,

    /// Write the game here, as a .prg, .d64, .d81 or .crt [default: beside SOURCE, if nothing else is asked for]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    options: SourceOptions,

    #[command(flatten)]
    medium: MediumOptions,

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
    let packaging = (args.medium).packaging(&args.options, args.output.as_deref())?;
    if let Some(stage) = args.emit.clone() {
        let options = medium::options(&args.options, &packaging);
        return files::print(source::report(show(stage, path, &disk, &options))?.0);
    }

    let image = medium::compile(path, &disk, &args.options, &packaging)?.image;
    let package = medium::package(&image, &packaging)?;
    let outputs = args.outputs(path, &image, &package, packaging.medium);
    let borrowed: Vec<_> = outputs
        .iter()
        .map(|(path, bytes)| (path.as_path(), &bytes[..]))
        .collect();
    disk.write(&borrowed)?;
    if args.map {
        files::print(image.map().to_string())?;
        for (source, part) in image.parts() {
            files::print(format!("\nPart `{}`\n{}", source.display(), part.map()))?;
        }
        if !package.map.is_empty() {
            files::print(format!("\n{}", package.map))?;
        }
    }
    for (path, _) in outputs.iter().filter(|_| args.verbose) {
        files::print(format!("{}\n", path.display()))?;
    }
    let name = outputs.first().map_or(path, |(path, _)| path).display();
    let (size, free) = (image.prg().len(), image.map().free_bytes());
    let summary = match package.summary.as_str() {
        "" => String::new(),
        summary => format!(", {summary}"),
    };
    files::say(&format!(
        "{name}: a program of {size} bytes{summary}, with {free} bytes of memory free\n"
    ));
    Ok(())
}

impl Args {
    fn outputs(
        &self,
        source: &Path,
        image: &Image,
        package: &Package,
        medium: Medium,
    ) -> Vec<(PathBuf, Vec<u8>)> {
        let mut outputs = Vec::new();
        let extension = medium::extension(medium);
        let beside = || source.with_extension(extension);
        let implied = (self.assembly.is_none() && !self.map).then(beside);
        if let Some(first) = self.output.clone().or(implied) {
            for (number, file) in package.files.iter().enumerate() {
                let path = match (number, &file.file_name) {
                    (0, _) => first.clone(),
                    (_, Some(name)) => first.with_file_name(name),
                    _ => first.with_file_name(format!("disk{number}.{extension}")),
                };
                outputs.push((path, file.bytes.clone()));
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
        outputs
    }
}
