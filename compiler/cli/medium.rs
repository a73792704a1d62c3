//! The options that choose what a game is released as.

use std::path::Path;

use clap::ValueEnum;
use ugb64::internal::media::{CartridgeKind, DiskFormat, Medium, Package, Packaging};
use ugb64::{Image, Options, SourceMap};

use crate::Failure;
use crate::files::{self, Disk};
use crate::source::{self, Built, Choice, SourceOptions};

/// The other formats of C64 emulators, by their extensions.
const UNSUPPORTED: [(&str, &str); 7] = [
    ("t64 tap tcrt", "a tape image"),
    ("g64 g71 p64 nib nbz", "a raw image of a disk's tracks"),
    (
        "d67 d71 d80 d82 d90 d1m d2m d4m dhd dnp",
        "another drive's disk",
    ),
    ("x64 p00 s00 u00 r00", "an old emulator's container"),
    ("lnx ark sda", "an archive"),
    ("sid", "a tune"),
    ("reu vsf", "an image of memory"),
];

#[derive(clap::Args)]
pub struct MediumOptions {
    /// Pack the program, so that it unpacks itself as it starts
    #[arg(long)]
    crunch: bool,

    /// Make a cartridge of this type [default: the smallest that holds the game]
    #[arg(long, value_name = "TYPE", ignore_case = true)]
    cartridge: Option<Cartridge>,

    /// The name of the disk or the cartridge [default: that of the first STORAGE block]
    #[arg(long, value_name = "NAME", value_parser = disk_name)]
    disk_name: Option<String>,

    /// The two characters after a disk's name [default: 01]
    #[arg(long, value_name = "ID", value_parser = disk_id)]
    disk_id: Option<[u8; 2]>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Cartridge {
    #[value(name = "8k")]
    Eight,
    #[value(name = "16k")]
    Sixteen,
    #[value(alias = "magicdesk")]
    MagicDesk,
    Easyflash,
}

fn is_plain(text: &str) -> bool {
    (text.to_ascii_uppercase().bytes()).all(|it| matches!(it, b' '..=b'_') && it != b'"')
}

fn disk_name(text: &str) -> Result<String, &'static str> {
    match text.len() <= 16 && is_plain(text) {
        true => Ok(text.into()),
        false => Err("a name has up to 16 letters, digits and signs of the C64's keyboard"),
    }
}

fn disk_id(text: &str) -> Result<[u8; 2], &'static str> {
    let id = text.to_ascii_uppercase().as_bytes().try_into().ok();
    id.filter(|_| is_plain(text))
        .ok_or("an id has two letters, digits or signs")
}

/// The medium that a file's name tells, if it tells one.
pub fn named_by(path: &Path) -> Result<Option<Medium>, Failure> {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let is_it = |(extensions, _): &&(&str, &str)| extensions.split(' ').any(|it| extension == it);
    if let Some((_, what)) = UNSUPPORTED.iter().find(is_it) {
        let (path, extension) = (path.display(), extension.display());
        return Err(format!(
            "`{path}` names {what} (.{extension}); ugb64 knows only .prg, .d64, .d81 and .crt"
        )
        .into());
    }
    Ok(match extension.to_str() {
        Some("prg") => Some(Medium::Program),
        Some("d64") => Some(Medium::Disk(DiskFormat::D64)),
        Some("d81") => Some(Medium::Disk(DiskFormat::D81)),
        Some("crt") => Some(Medium::Cartridge(None)),
        _ => None,
    })
}

pub fn extension(medium: Medium) -> &'static str {
    match medium {
        Medium::Program => "prg",
        Medium::Disk(format) => format.extension(),
        Medium::Cartridge(_) => "crt",
    }
}

impl MediumOptions {
    pub fn are_given(&self) -> bool {
        let has_label = self.disk_name.is_some() || self.disk_id.is_some();
        self.crunch || self.cartridge.is_some() || has_label
    }

    /// `-O` decides, and then the name of the output.
    pub fn packaging(
        &self,
        source: &SourceOptions,
        output: Option<&Path>,
    ) -> Result<Packaging, Failure> {
        let chosen = source.choices.iter().rev().find_map(|choice| match choice {
            Choice::Prg => Some(Medium::Program),
            Choice::D64 => Some(Medium::Disk(DiskFormat::D64)),
            Choice::D81 => Some(Medium::Disk(DiskFormat::D81)),
            Choice::Crt => Some(Medium::Cartridge(None)),
            Choice::Off | Choice::Size | Choice::Speed => None,
        });
        let medium = match (chosen, output) {
            (None, Some(path)) => named_by(path)?,
            _ => chosen,
        };
        let kind = self.cartridge.map(|cartridge| match cartridge {
            Cartridge::Eight => CartridgeKind::Plain8K,
            Cartridge::Sixteen => CartridgeKind::Plain16K,
            Cartridge::MagicDesk => CartridgeKind::MagicDesk,
            Cartridge::Easyflash => CartridgeKind::EasyFlash,
        });
        let medium = match (medium, kind) {
            (_, None) => medium.unwrap_or_default(),
            (None | Some(Medium::Cartridge(_)), _) => Medium::Cartridge(kind),
            (Some(other), _) => {
                let other = extension(other);
                return Err(format!("--cartridge is for a .crt, and this is a .{other}").into());
            }
        };
        Ok(Packaging {
            medium,
            crunch: self.crunch,
            name: self.disk_name.clone(),
            disk_id: self.disk_id,
        })
    }
}

pub fn options(source: &SourceOptions, packaging: &Packaging) -> Options {
    let mut options = source.options();
    options.cartridge = matches!(packaging.medium, Medium::Cartridge(_));
    options
}

/// Compiles for a medium, and prints the diagnostics.
pub fn compile(
    path: &Path,
    disk: &Disk,
    source: &SourceOptions,
    packaging: &Packaging,
) -> Result<Built, Failure> {
    let options = options(source, packaging);
    let (image, sources) = source::report(ugb64::compile(path, disk, &options))?;
    Ok(Built { image, sources })
}

pub fn package(image: &Image, packaging: &Packaging) -> Result<Package, Failure> {
    image.package(packaging).map_err(|error| {
        files::say(&error.render(&SourceMap::default(), files::shows_colour()));
        Failure::Reported
    })
}
