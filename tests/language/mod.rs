//! The core of the language. What programs compute is tested by the cases in `conformance/`.

mod checked;
mod diagnostics;
mod documents;
mod extensions;
mod limits;
mod random_numbers;

use std::path::Path;

use ugb64::{Compilation, MemoryFiles, Options};

fn compile_with_options(source: &str, files: MemoryFiles, options: &Options) -> Compilation {
    ugb64::compile(
        Path::new("main.bas"),
        &files.with("main.bas", source),
        options,
    )
}

/// All errors and warnings, as a terminal shows them.
fn diagnostics_of(source: &str) -> String {
    let compiled = compile_with_options(source, MemoryFiles::default(), &Options::default());
    let diagnostics = compiled.diagnostics.iter();
    diagnostics
        .map(|found| found.render(&compiled.sources, false))
        .collect()
}
