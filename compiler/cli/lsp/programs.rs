//! Which programs there are near the open files, and which files each is made of.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use ugb64::internal::editor::files_of;

use super::buffers::Buffers;
use super::convert;
use crate::files;

/// How many folders above a file are searched for a program that includes it.
const FOLDERS_ABOVE: usize = 3;
/// The folder that the editor has open may be a whole disk.
const MOST_ENTRIES_SEARCHED: usize = 20_000;

#[derive(Default)]
pub struct Programs {
    /// Each source file, with itself and all that it includes.
    files: BTreeMap<PathBuf, BTreeSet<PathBuf>>,
}

impl Programs {
    /// Searches the editor's folders, and those that the open files are in or under.
    pub fn search(folders: &BTreeSet<PathBuf>, buffers: &Buffers) -> Self {
        let saved = buffers.paths().filter(|path| buffers.is_file(path));
        let near: BTreeSet<_> = saved
            .flat_map(|path| path.ancestors().skip(1).take(1 + FOLDERS_ABOVE))
            .collect();
        let walks = (near.into_iter().map(|folder| files::walk(folder, 1)))
            .chain(folders.iter().map(|folder| files::walk(folder, usize::MAX)));
        let entries = walks
            .flat_map(|walk| walk.take(MOST_ENTRIES_SEARCHED))
            .flatten();
        let mut programs = Self::default();
        for path in BTreeSet::from_iter(entries.filter_map(files::source_path)) {
            programs.read(path, buffers);
        }
        programs
    }

    /// Follows the INCLUDEs again of each file that is open, or includes one that is.
    pub fn update(&mut self, buffers: &Buffers) {
        let affected = buffers
            .paths()
            .flat_map(|open| self.holding(open).chain([open]));
        for path in BTreeSet::from_iter(affected.cloned()) {
            self.read(path, buffers);
        }
    }

    fn read(&mut self, main: PathBuf, buffers: &Buffers) {
        let files = files_of(&main, buffers);
        self.files
            .insert(main, files.iter().map(|it| convert::plain(it)).collect());
    }

    /// The main file of the program that a file is best read in: one that is open, or the nearest.
    pub fn main_of(&self, path: &Path, buffers: &Buffers) -> PathBuf {
        let distance = |main: &Path| path.ancestors().position(|it| main.parent() == Some(it));
        let mains = self.mains_of(path, buffers).into_iter();
        let best = mains.min_by_key(|main| {
            (
                buffers.get(main).is_none(),
                distance(main).unwrap_or(usize::MAX),
            )
        });
        best.map_or_else(|| path.into(), PathBuf::clone)
    }

    /// The main files of every program that shares a file with this one, directly or through others.
    pub fn sharing_with(&self, main: &Path, buffers: &Buffers) -> Vec<PathBuf> {
        let mut mains = vec![main.to_owned()];
        let mut next = 0;
        while let Some(files) = mains.get(next).and_then(|main| self.files.get(main)) {
            for other in files.iter().flat_map(|file| self.mains_of(file, buffers)) {
                if !mains.contains(other) {
                    mains.push(other.clone());
                }
            }
            next += 1;
        }
        mains
    }

    /// Those that hold a file and that nothing else includes. Files that include each other all count.
    fn mains_of(&self, path: &Path, buffers: &Buffers) -> Vec<&PathBuf> {
        let holders: Vec<_> = self
            .holding(path)
            .filter(|main| *main == path || buffers.is_file(main))
            .collect();
        let includes = |outer: &PathBuf, inner: &PathBuf| self.files[outer].contains(inner);
        let is_main = |main: &&PathBuf| {
            holders
                .iter()
                .all(|other| !includes(other, main) || includes(main, other))
        };
        holders.iter().copied().filter(is_main).collect()
    }

    fn holding<'p>(&'p self, path: &Path) -> impl Iterator<Item = &'p PathBuf> {
        let holders = self
            .files
            .iter()
            .filter(move |(_, files)| files.contains(path));
        holders.map(|(main, _)| main)
    }
}
