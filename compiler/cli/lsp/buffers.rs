//! The file system, with the editor's text in place of what is saved.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use lsp_types::{Location, Uri};
use ugb64::{Files, SourceMap, Span};

use super::convert;
use crate::files::Disk;

const BYTE_ORDER_MARK: &str = "\u{feff}";

#[derive(Clone, Default)]
pub struct Buffers(BTreeMap<PathBuf, Buffer>);

#[derive(Clone)]
pub struct Buffer {
    /// As the editor spells it.
    pub uri: Uri,
    pub version: i32,
    /// Its lines and columns are the protocol's, and its lines end in `\n`.
    pub text: Arc<str>,
    /// A space stands for the mark, which the compiler would not count as a column.
    pub has_byte_order_mark: bool,
    /// What the editor's own lines end in.
    pub line_ending: &'static str,
}

impl Buffers {
    pub fn set(&mut self, uri: Uri, version: i32, text: &str) {
        let line_ending = if text.contains("\r\n") { "\r\n" } else { "\n" };
        let mut text = text.replace("\r\n", "\n").replace('\r', "\n");
        let has_byte_order_mark = text.starts_with(BYTE_ORDER_MARK);
        if has_byte_order_mark {
            text.replace_range(..BYTE_ORDER_MARK.len(), " ");
        }
        let (path, text) = (convert::path(&uri), text.into());
        self.0.insert(
            path,
            Buffer {
                uri,
                version,
                text,
                has_byte_order_mark,
                line_ending,
            },
        );
    }

    pub fn close(&mut self, uri: &Uri) {
        self.0.remove(&convert::path(uri));
    }

    pub fn get(&self, path: &Path) -> Option<&Buffer> {
        self.0.get(&convert::plain(path))
    }

    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.0.keys()
    }

    /// False for a text that is not yet saved, or is an old version.
    pub fn is_file(&self, path: &Path) -> bool {
        self.get(path)
            .is_none_or(|open| convert::file(&open.uri).is_some())
    }

    /// The built-in declarations have none.
    pub fn uri(&self, path: &Path) -> Option<Uri> {
        let open = self.get(path).map(|buffer| buffer.uri.clone());
        open.or_else(|| convert::uri(&convert::plain(path)).filter(|_| path.exists()))
    }

    pub fn location(&self, sources: &SourceMap, span: Span) -> Option<Location> {
        let uri = self.uri(sources.path(span.file))?;
        Some(Location::new(uri, convert::range(sources, span)))
    }
}

impl Files for Buffers {
    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        match self.get(path) {
            Some(buffer) => Ok(buffer.text.bytes().take(limit).collect()),
            None => Disk::default().read(path, limit),
        }
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        Disk::default().list(folder)
    }
}
