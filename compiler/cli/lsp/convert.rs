//! Between the compiler's paths and spans, and the protocol's URIs and UTF-16 positions.

use std::path::{Path, PathBuf};

use lsp_types::{Position, Range, Uri};
use ugb64::{FileId, SourceMap, Span};
use url::Url;

/// The file that a URI names, if it is one that this computer can open.
pub fn file(uri: &Uri) -> Option<PathBuf> {
    let url = Url::parse(uri.as_ref())
        .ok()
        .filter(|url| url.scheme() == "file")?;
    Some(plain(&url.to_file_path().ok()?))
}

/// A text that is no file gets a path that no file has. An old version of a file, such as a `git:`
/// URI names, is put beside that file, and so finds what it loads.
pub fn path(uri: &Uri) -> PathBuf {
    file(uri).unwrap_or_else(|| {
        let local = Url::parse(uri.as_ref()).ok().filter(|url| !url.has_host());
        let original = local.and_then(|url| url.to_file_path().ok());
        let name = url::form_urlencoded::byte_serialize(uri.as_ref().as_bytes());
        plain(
            &original
                .unwrap_or_default()
                .with_file_name(String::from_iter(name)),
        )
    })
}

/// One spelling for each file, whether or not it exists.
pub fn plain(path: &Path) -> PathBuf {
    ugb64::internal::editor::normalise(&std::path::absolute(path).unwrap_or_else(|_| path.into()))
}

pub fn uri(path: &Path) -> Option<Uri> {
    // Browsers allow these in a path, but RFC 3986, which the protocol follows, does not.
    let mut uri = String::from(Url::from_file_path(path).ok()?);
    for mark in ['[', ']', '^', '|'] {
        uri = uri.replace(mark, &format!("%{:02X}", mark as u8));
    }
    Some(uri.into())
}

pub fn file_at(sources: &SourceMap, uri: &Uri) -> Option<FileId> {
    let path = path(uri);
    sources
        .files()
        .find(|file| plain(sources.path(*file)) == path)
}

pub fn range(sources: &SourceMap, span: Span) -> Range {
    let position = |at| {
        Position::new(
            sources.line_number(at) as u32 - 1,
            units(sources.text_before(at)),
        )
    };
    Range::new(position(span), position(span.after()))
}

/// The empty span at a position, or at the end of its line if that is too short.
pub fn span(sources: &SourceMap, file: FileId, position: Position) -> Span {
    let line = sources.line_span(file, position.line as usize + 1);
    let mut column = 0;
    let before = sources.snippet(line).chars().take_while(|next| {
        column += next.len_utf16();
        column <= position.character as usize && *next != '\n'
    });
    let offset = line.start as usize + before.map(char::len_utf8).sum::<usize>();
    Span::new(file, offset..offset)
}

pub fn units(text: &str) -> u32 {
    text.encode_utf16().count() as u32
}
