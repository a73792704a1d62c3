//! The disk of `run --disk`, which has only what a game has saved, and so outlasts its builds.

use std::path::Path;

use ugb64::internal::media::{File, Medium, Volume};

use crate::files::Disk;
use crate::game::{Game, read_image, unusable};
use crate::{Failure, medium};

/// Where DSAVE writes until the drive has taken all of a file.
const DRAFT: &[u8] = b"-SAVING-";

pub struct Saves<'p> {
    path: &'p Path,
    volume: Volume,
    is_new: bool,
}

fn put(files: &mut Vec<File>, new: &File) {
    match files.iter_mut().find(|file| file.name == new.name) {
        Some(old) => old.clone_from(new),
        None => files.push(new.clone()),
    }
}

impl<'p> Saves<'p> {
    pub fn open(path: &'p Path) -> Result<Self, Failure> {
        let Some(Medium::Disk(format)) = medium::named_by(path)? else {
            return Err(unusable(path, "--disk takes a .d64 or a .d81"));
        };
        let is_new = !path.exists();
        let volume = match is_new {
            true => Volume::new(format, "SAVED GAMES", Vec::new()),
            // It is read apart from the sources, which must not be written to.
            false => Volume::read(&read_image(path, &Disk::default())?)
                .map_err(|why| unusable(path, why))?,
        };
        if volume
            .files
            .first()
            .is_some_and(|file| file.name == b"MAIN")
        {
            let why =
                "it is a game's own disk, which the next build replaces; give --disk a new name";
            return Err(unusable(path, why));
        }
        if volume.has_other_files {
            let why = "it has files of a kind that saving would lose; give --disk a new name";
            return Err(unusable(path, why));
        }
        Ok(Saves {
            path,
            volume,
            is_new,
        })
    }

    /// Adds them to the game's own files. One that the game no longer saves cannot hide its own.
    pub fn add_to(&self, files: &mut Vec<File>, game: &Game) {
        for saved in &self.volume.files {
            if game.may_save(&saved.name) || files.iter().all(|own| own.name != saved.name) {
                put(files, saved);
            }
        }
    }

    /// Keeps what a run has written.
    pub fn keep(mut self, before: &[File], after: &[File], disk: &Disk) -> Result<(), Failure> {
        let is_old = |file: &File| {
            (before.iter()).any(|old| (&old.name, &old.bytes) == (&file.name, &file.bytes))
        };
        let written = after.iter().filter(|it| !is_old(it) && it.name != DRAFT);
        let mut has_changed = self.is_new;
        for file in written {
            put(&mut self.volume.files, file);
            has_changed = true;
        }
        match has_changed {
            true => disk.write(&[(self.path, &self.volume.write()?)]),
            false => Ok(()),
        }
    }
}
