//! `ugb64 check`: the errors and warnings of a program, and no output file.

use std::path::PathBuf;

use serde_json::{Value, json};
use ugb64::{Diagnostic, SourceMap, Span};

use crate::Failure;
use crate::files::{self, Disk};
use crate::source::{self, SourceOptions};

#[derive(clap::Args)]
pub struct Args {
    /// The ugBASIC program
    source: PathBuf,
    #[command(flatten)]
    options: SourceOptions,
    /// Write the diagnostics to standard output, as a JSON array
    #[arg(long)]
    json: bool,
    /// Make an error of each use of an extension to ugBASIC
    #[arg(long)]
    portable: bool,
}

/// Runs every stage, since only the last one finds a program too large or its assembly wrong.
pub fn main(args: &Args) -> Result<(), Failure> {
    let mut options = args.options.options();
    options.portable = args.portable;
    let compilation = ugb64::compile(&args.source, &Disk::default(), &options);
    if !args.json {
        return source::report(compilation).map(drop);
    }
    let diagnostics = compilation.diagnostics.iter();
    let list: Value = diagnostics
        .map(|diagnostic| describe(diagnostic, &compilation.sources))
        .collect();
    files::print(format!("{list:#}\n"))?;
    compilation.output.map(drop).ok_or(Failure::Reported)
}

fn describe(diagnostic: &Diagnostic, sources: &SourceMap) -> Value {
    let labels = diagnostic.labels.iter();
    let labels =
        labels.map(|(span, text)| json!({"location": location(*span, sources), "message": text}));
    json!({
        "severity": if diagnostic.is_error() { "error" } else { "warning" },
        "message": diagnostic.message,
        "location": diagnostic.span.map(|span| location(span, sources)),
        "labels": Value::from_iter(labels),
        "notes": diagnostic.notes,
        "rendered": diagnostic.render(sources, false),
    })
}

fn location(span: Span, sources: &SourceMap) -> Value {
    let column = |at| sources.text_before(at).chars().count() + 1;
    json!({
        "file": sources.path(span.file).to_string_lossy(),
        "line": sources.line_number(span),
        "column": column(span),
        "end_line": sources.line_number(span.after()),
        "end_column": column(span.after()),
    })
}
