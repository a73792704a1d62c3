//! What a program asks to have on a disk.

use std::path::PathBuf;

use crate::source::Span;

/// The most characters in the name of a file or a disk.
pub const LONGEST_NAME: usize = 16;
/// The name of the program that starts.
pub const MAIN: &[u8] = b"MAIN";

#[derive(Clone, Debug, Default)]
pub struct Disk {
    /// Shown at the top of the directory.
    pub title: Vec<u8>,
    /// The name of the image on the host, without a folder or an extension.
    pub stem: Option<String>,
    pub files: Vec<DiskFile>,
}

#[derive(Clone, Debug)]
pub struct DiskFile {
    pub name: Vec<u8>,
    /// As DLOAD gives them.
    pub bytes: Vec<u8>,
    pub kind: FileKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FileKind {
    Plain,
    /// To be packed, if that makes it smaller.
    Compressed,
    /// The bytes are a part of the game, read from here, and the disk gets the program.
    Source(PathBuf),
}

impl DiskFile {
    pub fn is_same(&self, other: &DiskFile) -> bool {
        (&self.name, &self.bytes, &self.kind) == (&other.name, &other.bytes, &other.kind)
    }
}

/// What is known of the name that a DSAVE writes to.
#[derive(Clone, Debug)]
pub struct SavedName {
    pub start: Vec<u8>,
    pub is_whole: bool,
}

impl SavedName {
    pub fn may_be(&self, name: &[u8]) -> bool {
        name == self.start || !self.is_whole && name.starts_with(&self.start)
    }
}

/// A name as the drive holds it. The runtime folds case and cuts in the same way.
pub fn drive_name(written: &str) -> Vec<u8> {
    let letters = written.bytes().map(|letter| match letter {
        b'_' => 0xA4,
        _ => letter.to_ascii_uppercase(),
    });
    letters.take(LONGEST_NAME).collect()
}
