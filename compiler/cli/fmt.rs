//! `ugb64 fmt`: lays source files out again, in place.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use ugb64::Files;
use ugb64::internal::editor::{Layout, format_file};

use crate::files::{self, Disk};
use crate::{Failure, source};

/// More than the formatter accepts, so that it is the one to state the limit.
const MOST_BYTES_READ: usize = 16 << 20;
const STANDARD_INPUT: &str = "-";

#[derive(clap::Args)]
pub struct Args {
    /// Source files, folders to search for .bas files, or - for standard input and output
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// Change nothing; name each file that is not formatted, and fail if there is one
    #[arg(long)]
    check: bool,
    /// Give each statement a line of its own
    #[arg(long)]
    split: bool,
}

/// A file that fails does not stop the others.
pub fn main(args: &Args) -> Result<(), Failure> {
    let mut outcome = Ok(());
    for path in args.paths.iter().flat_map(|path| sources(path)) {
        if let Err(failure) = path.and_then(|path| format(&path, args)) {
            if let Failure::Message(message) = failure {
                files::say(&format!("error: {message}\n"));
            }
            outcome = Err(Failure::Reported);
        }
    }
    outcome
}

fn sources(path: &Path) -> Vec<Result<PathBuf, Failure>> {
    if !path.is_dir() {
        return vec![Ok(path.into())];
    }
    let found = files::walk(path, usize::MAX).map(|entry| match entry {
        Ok(entry) => Ok(files::source_path(entry)),
        Err(error) => Err(error.to_string().into()),
    });
    found.filter_map(Result::transpose).collect()
}

fn format(path: &Path, args: &Args) -> Result<(), Failure> {
    let (is_piped, shown) = (path.as_os_str() == STANDARD_INPUT, path.display());
    let saved = match is_piped {
        true => standard_input(),
        false => Disk::default().read(path, MOST_BYTES_READ),
    };
    let saved = saved.map_err(|error| format!("cannot read `{shown}`: {error}"))?;
    let layout = if args.split {
        Layout::Split
    } else {
        Layout::SameLines
    };
    let (formatted, _) = source::report(format_file(path, &saved, layout))
        .map_err(|_| format!("`{shown}` is left as it is"))?;
    match (args.check, formatted == saved) {
        (true, false) => files::print(format!("{shown}\n")).and(Err(Failure::Reported)),
        (false, _) if is_piped => files::print(formatted),
        (false, false) => files::rewrite(path, &formatted)
            .map_err(|error| format!("cannot write `{shown}`: {error}").into()),
        (_, true) => Ok(()),
    }
}

fn standard_input() -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    io::stdin()
        .take(MOST_BYTES_READ as u64)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}
