//! The files that are open in the editor, and what the compiler makes of them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use lsp_types::Uri;
use ugb64::internal::editor::Document;
use ugb64::{FileId, Options};

use super::buffers::Buffers;
use super::convert;
use super::programs::Programs;

/// Nothing is read until it is asked for, so a run of keystrokes costs no more than one.
pub struct Workspace {
    pub options: Options,
    pub buffers: Buffers,
    pub folders: BTreeSet<PathBuf>,
    /// Counts the changes to all of these.
    pub revision: u64,
    /// `None` after a change on disk.
    programs: Option<Programs>,
    programs_revision: Option<u64>,
    /// By main file, as of this revision.
    documents: BTreeMap<PathBuf, Rc<Document>>,
}

impl Workspace {
    pub fn new(options: Options) -> Self {
        Self {
            options,
            buffers: Buffers::default(),
            folders: BTreeSet::new(),
            revision: 0,
            programs: None,
            programs_revision: None,
            documents: BTreeMap::new(),
        }
    }

    pub fn note_edit(&mut self) {
        self.revision += 1;
        self.documents.clear();
    }

    pub fn note_other_files(&mut self) {
        self.note_edit();
        self.programs = None;
    }

    /// The program that an open file is part of.
    pub fn find(&mut self, uri: &Uri) -> Option<(Rc<Document>, FileId)> {
        let main = self.main_of(&convert::path(uri));
        if !self.documents.contains_key(&main) {
            let document = self.analyse(&main)?;
            self.documents.insert(main.clone(), document.into());
        }
        let document = self.documents[&main].clone();
        let file = convert::file_at(&document.sources, uri)?;
        Some((document, file))
    }

    pub fn main_file(&mut self, uri: &Uri) -> Option<Uri> {
        let main = self.main_of(&convert::path(uri));
        self.buffers.uri(&main)
    }

    /// The main files of the open ones.
    pub fn mains(&mut self) -> BTreeSet<PathBuf> {
        let (programs, buffers) = self.programs();
        buffers
            .paths()
            .map(|path| programs.main_of(path, buffers))
            .collect()
    }

    /// The program of a file, and then all that share files with it, as they are on disk now.
    pub fn related(&mut self, uri: &Uri) -> Vec<Document> {
        self.programs = None;
        let main = self.main_of(&convert::path(uri));
        let (programs, buffers) = self.programs();
        let mains = programs.sharing_with(&main, buffers);
        mains.iter().filter_map(|main| self.analyse(main)).collect()
    }

    fn analyse(&self, main: &Path) -> Option<Document> {
        Document::analyse(main, &self.buffers, &self.options)
    }

    fn main_of(&mut self, path: &Path) -> PathBuf {
        let (programs, buffers) = self.programs();
        programs.main_of(path, buffers)
    }

    fn programs(&mut self) -> (&Programs, &Buffers) {
        let programs = self.programs.get_or_insert_with(|| {
            self.programs_revision = None;
            Programs::search(&self.folders, &self.buffers)
        });
        if self.programs_revision.replace(self.revision) != Some(self.revision) {
            programs.update(&self.buffers);
        }
        (programs, &self.buffers)
    }
}
