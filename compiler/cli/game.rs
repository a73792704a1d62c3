//! What `run` is given: a source, or a program, disk or cartridge that has been built.

use std::path::Path;

use ugb64::Files;
use ugb64::internal::emulator::{self, Machine, Setup};
use ugb64::internal::media::{Crt, DiskFormat, Medium, Packaging, Volume};

use crate::Failure;
use crate::files::Disk;
use crate::medium::{self, MediumOptions};
use crate::source::{Built, SourceOptions};

/// More than any image has.
const MOST_BYTES: usize = 32 << 20;

pub struct Game {
    pub start: Start,
    /// Its own files, the first disk first.
    pub volumes: Vec<Volume>,
    /// Present if it has just been compiled.
    pub built: Option<Built>,
}

pub enum Start {
    Program(Vec<u8>),
    /// A disk as it was read, and its first program.
    Disk {
        image: Vec<u8>,
        program: Vec<u8>,
    },
    Cartridge {
        file: Vec<u8>,
        crt: Crt,
    },
}

impl Start {
    pub fn switch_on(&self, setup: Setup) -> Result<Machine, emulator::Error> {
        match self {
            Self::Program(program) | Self::Disk { program, .. } => {
                Machine::with_setup(program, setup)
            }
            Self::Cartridge { crt, .. } => Machine::with_cartridge(crt, setup),
        }
    }
}

pub fn read_image(path: &Path, disk: &Disk) -> Result<Vec<u8>, Failure> {
    let unreadable = |error| format!("cannot read `{}`: {error}", path.display());
    Ok(disk.read(path, MOST_BYTES).map_err(unreadable)?)
}

pub fn unusable(path: &Path, why: impl AsRef<str>) -> Failure {
    format!("`{}` cannot be used: {}", path.display(), why.as_ref()).into()
}

fn cartridge(file: Vec<u8>, path: &Path) -> Result<Start, Failure> {
    let crt = Crt::read(&file).map_err(|why| unusable(path, why))?;
    Ok(Start::Cartridge { file, crt })
}

impl Game {
    pub fn open(
        path: &Path,
        disk: &Disk,
        source: &SourceOptions,
        options: &MediumOptions,
    ) -> Result<Self, Failure> {
        let Some(medium) = medium::named_by(path)? else {
            let packaging = options.packaging(source, None)?;
            return Self::of(
                medium::compile(path, disk, source, &packaging)?,
                path,
                &packaging,
            );
        };
        if options.are_given() {
            let path = path.display();
            return Err(
                format!("`{path}` has been built, so no option can change its form").into(),
            );
        }
        let (bytes, mut volumes) = (read_image(path, disk)?, Vec::new());
        let start = match medium {
            Medium::Program => Start::Program(bytes),
            Medium::Cartridge(_) => cartridge(bytes, path)?,
            Medium::Disk(_) => {
                volumes.push(Volume::read(&bytes).map_err(|why| unusable(path, why))?);
                let first = volumes[0].files.iter().find(|file| file.is_program());
                let first = first.ok_or_else(|| unusable(path, "it holds no program"))?;
                Start::Disk {
                    program: first.bytes.clone(),
                    image: bytes,
                }
            }
        };
        Ok(Game {
            start,
            volumes,
            built: None,
        })
    }

    pub fn of(built: Built, path: &Path, packaging: &Packaging) -> Result<Self, Failure> {
        let image = &built.image;
        let volumes = match packaging.medium {
            Medium::Cartridge(_) => Vec::new(),
            Medium::Disk(format) => image.volumes(packaging, format),
            Medium::Program => image.volumes(packaging, DiskFormat::D64),
        };
        let start = match volumes.first() {
            Some(first) => Start::Program(first.files[0].bytes.clone()),
            None => cartridge(
                medium::package(image, packaging)?.files.remove(0).bytes,
                path,
            )?,
        };
        Ok(Game {
            start,
            volumes,
            built: Some(built),
        })
    }

    /// Whether a saved file of this name may take the place of the game's own.
    pub fn may_save(&self, name: &[u8]) -> bool {
        self.built.as_ref().is_none_or(|it| it.image.may_save(name))
    }
}
