//! Formats one file, as text for an editor or as it was saved.

use std::path::Path;

use crate::library::DIALECT;
use crate::pipeline::Compilation;
use crate::source::{SourceMap, encode_like};
use crate::syntax::{self, Layout};

/// The new text of each line. There is none if the file has a syntax error.
pub fn format_lines(path: &Path, saved: &[u8], layout: Layout) -> Compilation<Vec<String>> {
    let mut sources = SourceMap::default();
    let file = sources.add(path, saved);
    let (output, diagnostics) = match syntax::format(&DIALECT, &sources, file, layout) {
        Ok(lines) => (Some(lines), Vec::new()),
        Err(errors) => (None, errors),
    };
    Compilation {
        sources,
        diagnostics,
        output,
    }
}

/// The new contents of a file, in its own encoding and with its own line endings.
pub fn format_file(path: &Path, saved: &[u8], layout: Layout) -> Compilation<Vec<u8>> {
    let Compilation {
        sources,
        diagnostics,
        output,
    } = format_lines(path, saved, layout);
    let output = output.map(|lines| encode_like(saved, &lines));
    Compilation {
        sources,
        diagnostics,
        output,
    }
}
