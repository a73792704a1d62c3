//! The command that starts VICE. It gets copies of everything, so that a run changes no file.

use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;
use ugb64::internal::media::{DiskFormat, File, Volume};

use crate::Failure;
use crate::files::Disk;
use crate::game::{Game, Start};

pub const USUAL_PROGRAM: &str = "x64sc";
const HOW_TO_GET_VICE: &str = "\
Install the VICE emulator, or name its C64 program with --emulator:
  Debian, Ubuntu   sudo apt install vice   (from contrib or multiverse; it needs the C64's ROMs)
  macOS            brew install vice
  Windows, others  https://vice-emu.sourceforge.io/
`ugb64 run --headless` needs no emulator.";

pub struct Launch<'a> {
    pub emulator: &'a Path,
    pub options: &'a [OsString],
    pub is_ntsc: bool,
    /// Whether the drive has a disk even if the game brings none.
    pub needs_disk: bool,
}

pub struct Prepared {
    /// It does not name the program or the cartridge yet.
    pub command: Command,
    pub folder: TempDir,
    /// The disk in the drive.
    pub storage: Option<PathBuf>,
}

pub fn copy(folder: &Path, name: &str, bytes: &[u8], disk: &Disk) -> Result<PathBuf, Failure> {
    let path = folder.join(name);
    disk.write(&[(&path, bytes)]).map(|()| path)
}

impl Launch<'_> {
    pub fn prepare(&self, game: &Game, drive: &[File], disk: &Disk) -> Result<Prepared, Failure> {
        const INJECT_INTO_RAM: &str = "1";
        let folder = tempfile::tempdir();
        let folder = folder.map_err(|error| format!("cannot make a temporary folder: {error}"))?;
        let mut command = Command::new(self.emulator);
        command
            .args(self.options)
            .args(self.is_ntsc.then_some("-ntsc"));
        let mut storage = None;
        if let Some((format, bytes)) = self.disk_image(game, drive)? {
            if format == DiskFormat::D81 {
                command.args(["-drive8type", "1581"]);
            }
            let name = format!("storage.{}", format.extension());
            storage = Some(copy(folder.path(), &name, &bytes, disk)?);
        }
        let in_drive = match game.start {
            Start::Disk { .. } => "-autostart",
            _ => "-8",
        };
        command.args(storage.iter().flat_map(|path| [Path::new(in_drive), path]));
        let labels = game
            .built
            .as_ref()
            .map(|it| it.image.label_file())
            .unwrap_or_default();
        command
            .arg("-moncommands")
            .arg(copy(folder.path(), "labels.vs", labels.as_bytes(), disk)?);
        if let Start::Program(_) = game.start {
            command.args(["-autostartprgmode", INJECT_INTO_RAM]);
        }
        Ok(Prepared {
            command,
            folder,
            storage,
        })
    }

    /// None if the game has no use for one.
    fn disk_image(
        &self,
        game: &Game,
        files: &[File],
    ) -> Result<Option<(DiskFormat, Vec<u8>)>, Failure> {
        let blank = Volume::new(DiskFormat::D64, "SAVED GAMES", Vec::new());
        let mut volume = game.volumes.first().cloned().unwrap_or(blank);
        match &game.start {
            Start::Disk { image, .. } if volume.files == files => {
                return Ok(Some((volume.format, image.clone())));
            }
            Start::Disk { .. } => {}
            _ if !self.needs_disk && files.len() <= 1 => return Ok(None),
            _ => {}
        }
        volume.files = files.to_vec();
        let bytes = volume.write().or_else(|_| {
            volume.format = DiskFormat::D81;
            volume.write()
        })?;
        Ok(Some((volume.format, bytes)))
    }

    pub fn cannot_start(&self, error: &io::Error) -> String {
        let emulator = self.emulator.display();
        match error.kind() {
            ErrorKind::NotFound => format!("`{emulator}` was not found\n{HOW_TO_GET_VICE}"),
            _ => format!("cannot start `{emulator}`: {error}"),
        }
    }
}
