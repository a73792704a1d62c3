//! Source files: finding them, decoding them, and naming places in them.

mod decode;
mod diagnostic;
mod encode;
mod files;
mod fix;
mod observer;

use std::ops::Range;
use std::path::{Path, PathBuf};

use codespan_reporting::files::Error as LookupError;
pub use decode::decode;
pub(crate) use diagnostic::closest;
pub use diagnostic::{Diagnostic, Severity};
pub(crate) use encode::encode_like;
pub use files::{Files, MemoryFiles, normalise, read_beside};
pub(crate) use files::{find_asset, find_include};
pub(crate) use fix::Fix;
pub(crate) use observer::Observer;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(u32);

/// A range of bytes in the decoded text of one file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub file: FileId,
    pub start: u32,
    pub end: u32,
}

impl Span {
    #[doc(hidden)]
    pub fn new(file: FileId, range: Range<usize>) -> Self {
        let clamp = |offset| u32::try_from(offset).unwrap_or(u32::MAX);
        Self {
            file,
            start: clamp(range.start),
            end: clamp(range.end),
        }
    }

    /// From the start of this span to the end of a later one in the same file.
    #[must_use]
    #[doc(hidden)]
    pub fn to(self, last: Span) -> Span {
        if last.file != self.file {
            return self;
        }
        Span {
            end: last.end.max(self.end),
            ..self
        }
    }

    /// The empty span where this one ends.
    #[must_use]
    #[doc(hidden)]
    pub fn after(self) -> Span {
        Span {
            start: self.end,
            ..self
        }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// Every source file of a compilation. The main file is the first.
#[derive(Debug, Default)]
pub struct SourceMap {
    files: Vec<SourceFile>,
}

#[derive(Debug)]
struct SourceFile {
    path: PathBuf,
    text: String,
    line_starts: Vec<usize>,
}

impl SourceMap {
    /// Adds a file as it was saved, in any encoding and with any line endings.
    #[doc(hidden)]
    pub fn add(&mut self, path: impl Into<PathBuf>, bytes: &[u8]) -> FileId {
        let text = decode(bytes);
        let line_starts = codespan_reporting::files::line_starts(&text).collect();
        self.files.push(SourceFile {
            path: path.into(),
            text,
            line_starts,
        });
        FileId(self.files.len() as u32 - 1)
    }

    pub fn path(&self, file: FileId) -> &Path {
        &self.file(file).path
    }

    #[doc(hidden)]
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(|file| file.path.as_path())
    }

    #[doc(hidden)]
    pub fn files(&self) -> impl Iterator<Item = FileId> + use<> {
        (0..self.files.len() as u32).map(FileId)
    }

    /// The decoded text, whose lines end in `\n`.
    pub fn text(&self, file: FileId) -> &str {
        &self.file(file).text
    }

    #[doc(hidden)]
    pub fn snippet(&self, span: Span) -> &str {
        self.text(span.file).get(span.range()).unwrap_or_default()
    }

    /// As in `game.bas:12`.
    #[doc(hidden)]
    pub fn place(&self, span: Span) -> String {
        let file = self.path(span.file).file_name().unwrap_or_default();
        let place = format!("{}:{}", file.display(), self.line_number(span));
        place.replace(char::is_control, " ")
    }

    /// The line on which a span starts, counted from 1.
    pub fn line_number(&self, span: Span) -> usize {
        self.file(span.file).line_index(span.start as usize) + 1
    }

    /// A line, counted from 1, with its line ending. Past the last line it is empty.
    #[doc(hidden)]
    pub fn line_span(&self, file: FileId, number: usize) -> Span {
        Span::new(file, self.file(file).line_range(number.saturating_sub(1)))
    }

    /// The line on which a span starts, without its line ending.
    pub fn line_text(&self, span: Span) -> &str {
        let file = self.file(span.file);
        let line = file.line_range(file.line_index(span.start as usize));
        file.text[line].trim_end_matches('\n')
    }

    /// The text between the start of a span's line and the span.
    #[doc(hidden)]
    pub fn text_before(&self, span: Span) -> &str {
        let file = self.file(span.file);
        let start = file.line_starts[file.line_index(span.start as usize)];
        file.text
            .get(start..span.start as usize)
            .unwrap_or_default()
    }

    fn file(&self, file: FileId) -> &SourceFile {
        &self.files[file.0 as usize]
    }
}

impl SourceFile {
    fn line_index(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|start| *start <= offset) - 1
    }

    fn line_range(&self, index: usize) -> Range<usize> {
        let start = |index| {
            self.line_starts
                .get(index)
                .copied()
                .unwrap_or(self.text.len())
        };
        start(index)..start(index + 1)
    }
}

impl<'a> codespan_reporting::files::Files<'a> for SourceMap {
    type FileId = FileId;
    type Name = std::path::Display<'a>;
    type Source = &'a str;

    fn name(&'a self, file: FileId) -> Result<Self::Name, LookupError> {
        let file = self.files.get(file.0 as usize);
        Ok(file.ok_or(LookupError::FileMissing)?.path.display())
    }

    fn source(&'a self, file: FileId) -> Result<&'a str, LookupError> {
        let file = self.files.get(file.0 as usize);
        Ok(&file.ok_or(LookupError::FileMissing)?.text)
    }

    fn line_index(&'a self, file: FileId, offset: usize) -> Result<usize, LookupError> {
        self.source(file)?;
        Ok(self.file(file).line_index(offset))
    }

    fn line_range(&'a self, file: FileId, index: usize) -> Result<Range<usize>, LookupError> {
        self.source(file)?;
        Ok(self.file(file).line_range(index))
    }
}
