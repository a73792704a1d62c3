//! Full builds of the open programs, and what the editor is told of them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use lsp_types::{
    Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, PublishDiagnosticsParams, Uri,
};
use ugb64::{FileId, Options, SourceMap};

use super::buffers::Buffers;
use super::convert;

/// All that a build needs, so that it can run beside the requests.
pub struct Build {
    pub mains: BTreeSet<PathBuf>,
    pub buffers: Buffers,
    pub options: Options,
}

/// One for each file that is open or has a diagnostic.
pub type Reports = BTreeMap<PathBuf, PublishDiagnosticsParams>;

impl Build {
    pub fn run(&self) -> Reports {
        let buffers = &self.buffers;
        let mut found: BTreeMap<_, _> =
            buffers.paths().map(|it| (it.clone(), Vec::new())).collect();
        for main in &self.mains {
            let built = ugb64::compile(main, buffers, &self.options);
            let sources = &built.sources;
            for diagnostic in built
                .diagnostics
                .iter()
                .filter(|_| sources.paths().next().is_some())
            {
                let file = diagnostic.span.unwrap_or_default().file;
                // An old version of a program has nothing to say about today's files.
                if file == FileId::default() || buffers.is_file(main) {
                    let shown = found.entry(convert::plain(sources.path(file))).or_default();
                    let diagnostic = describe(buffers, sources, diagnostic);
                    if !shown.contains(&diagnostic) {
                        shown.push(diagnostic);
                    }
                }
            }
        }
        let reports = found.into_iter().filter_map(|(path, diagnostics)| {
            let (uri, version) = (buffers.uri(&path)?, buffers.get(&path).map(|it| it.version));
            Some((
                path,
                PublishDiagnosticsParams {
                    uri,
                    version,
                    diagnostics,
                },
            ))
        });
        reports.collect()
    }
}

/// The files that the editor is showing diagnostics for.
#[derive(Default)]
pub struct Marked(BTreeMap<PathBuf, Uri>);

impl Marked {
    /// The reports, and an empty one for each marked file that they leave out.
    pub fn replace(&mut self, mut reports: Reports) -> Vec<PublishDiagnosticsParams> {
        for (path, uri) in std::mem::take(&mut self.0) {
            let empty = PublishDiagnosticsParams {
                uri,
                version: None,
                diagnostics: Vec::new(),
            };
            reports.entry(path).or_insert(empty);
        }
        let marked = reports
            .iter()
            .filter(|(_, report)| !report.diagnostics.is_empty());
        self.0 = marked
            .map(|(path, report)| (path.clone(), report.uri.clone()))
            .collect();
        reports.into_values().collect()
    }
}

pub fn describe(buffers: &Buffers, sources: &SourceMap, found: &ugb64::Diagnostic) -> Diagnostic {
    let related = found.labels.iter().filter_map(|(span, text)| {
        Some(DiagnosticRelatedInformation {
            location: buffers.location(sources, *span)?,
            message: text.clone(),
        })
    });
    let lines = [&found.message].into_iter().chain(&found.notes);
    Diagnostic {
        range: convert::range(sources, found.span.unwrap_or_default()),
        severity: Some(match found.is_error() {
            true => DiagnosticSeverity::Error,
            false => DiagnosticSeverity::Warning,
        }),
        source: Some("ugb64".into()),
        message: Vec::from_iter(lines.map(String::as_str)).join("\n").into(),
        related_information: Some(related.collect()),
        ..Default::default()
    }
}
