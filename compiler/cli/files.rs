//! All reading and writing.

use std::cell::RefCell;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::Failure;

/// The real file system. It remembers what was read, so that no output replaces an input.
#[derive(Default)]
pub struct Disk {
    inputs: RefCell<Vec<PathBuf>>,
}

impl ugb64::Files for Disk {
    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        // Opening a pipe or a device could block for ever.
        if !fs::metadata(path)?.is_file() {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        let mut bytes = Vec::new();
        File::open(path)?
            .take(limit as u64)
            .read_to_end(&mut bytes)?;
        self.inputs.borrow_mut().push(resolve(path));
        Ok(bytes)
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        let entries = fs::read_dir(Path::new(".").join(folder))
            .into_iter()
            .flatten()
            .flatten();
        entries
            .filter_map(|entry| entry.file_name().into_string().ok())
            .collect()
    }
}

impl Disk {
    /// Writes each file whole or not at all. Nothing is written if any of them would replace an
    /// input, a BASIC source or another output.
    pub fn write(&self, outputs: &[(&Path, &[u8])]) -> Result<(), Failure> {
        let mut targets = Vec::new();
        for (path, _) in outputs {
            let (target, shown) = (resolve(path), path.display());
            if self.inputs.borrow().contains(&target) || is_basic(&target) && target.exists() {
                return Err(
                    format!("`{shown}` is a source file, and will not be overwritten").into(),
                );
            }
            if targets.contains(&target) && !is_special(&target) {
                return Err(format!("`{shown}` is named for two outputs").into());
            }
            targets.push(target);
        }
        for ((path, bytes), target) in outputs.iter().zip(targets) {
            let written = if is_special(path) {
                fs::write(path, bytes)
            } else {
                replace(&target, bytes, None)
            };
            written.map_err(|error| format!("cannot write `{}`: {error}", path.display()))?;
        }
        Ok(())
    }
}

/// The path without links, whether or not the file exists yet.
pub fn resolve(path: &Path) -> PathBuf {
    let through_folder = || {
        let folder = Path::new(".").join(path.parent()?).canonicalize().ok()?;
        Some(folder.join(path.file_name()?))
    };
    path.canonicalize()
        .ok()
        .or_else(through_folder)
        .unwrap_or_else(|| path.into())
}

/// Something like `/dev/null`, which is to be written to and not replaced.
fn is_special(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| !found.is_file())
}

/// Gives a source file new contents, whole or not at all. It keeps its permissions, and a link to it
/// stays a link.
pub fn rewrite(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let permissions = fs::metadata(path)?.permissions();
    if permissions.readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    replace(&resolve(path), bytes, Some(permissions))
}

fn replace(path: &Path, bytes: &[u8], permissions: Option<fs::Permissions>) -> io::Result<()> {
    let folder = path.parent().unwrap_or(Path::new("."));
    // Unlike a usual temporary file, this gets the permissions of any new file.
    let mut file = tempfile::Builder::new()
        .prefix(".ugb64-")
        .make_in(folder, |path| File::create_new(path))?;
    permissions.map_or(Ok(()), |kept| file.as_file().set_permissions(kept))?;
    file.write_all(bytes)?;
    file.persist(path)
        .map(drop)
        .map_err(|failure| failure.error)
}

/// What is in a folder, down to a depth and in order. What is hidden is left out.
pub fn walk(
    folder: &Path,
    depth: usize,
) -> impl Iterator<Item = walkdir::Result<DirEntry>> + use<> {
    let is_shown = |entry: &DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let all = WalkDir::new(folder).max_depth(depth).sort_by_file_name();
    all.into_iter().filter_entry(is_shown)
}

pub fn source_path(entry: DirEntry) -> Option<PathBuf> {
    (!entry.file_type().is_dir() && is_basic(entry.path())).then(|| entry.into_path())
}

pub fn is_basic(path: &Path) -> bool {
    path.extension()
        .is_some_and(|end| end.eq_ignore_ascii_case("bas"))
}

/// Writes to standard output. A reader that stops early, such as `head`, is no failure.
pub fn print(bytes: impl AsRef<[u8]>) -> Result<(), Failure> {
    let mut output = io::stdout().lock();
    match output
        .write_all(bytes.as_ref())
        .and_then(|()| output.flush())
    {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(format!("cannot write to standard output: {error}").into())
        }
        _ => Ok(()),
    }
}

/// Writes to standard error. If that fails, there is nowhere left to say so.
pub fn say(text: &str) {
    drop(anstream::stderr().write_all(text.as_bytes()));
}

pub fn shows_colour() -> bool {
    anstream::stderr().current_choice() != anstream::ColorChoice::Never
}
