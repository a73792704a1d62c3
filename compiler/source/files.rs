//! How the compiler reads includes and assets, and where it looks for them.

use std::collections::BTreeMap;
use std::io;
use std::path::{Component, Path, PathBuf};

use super::{FileId, SourceMap, Span};
use crate::source::Diagnostic;

/// The largest include or asset that is read.
const MAX_FILE_BYTES: usize = 16 << 20;

/// The folder whose files take the place of those beside it.
const TARGET_FOLDER: &str = "c64";

/// The compiler's only view of the outside world. Relative paths start at the working folder.
pub trait Files {
    /// The first `limit` bytes of an ordinary file, or all of it if it is shorter.
    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>>;

    /// The names in a folder, in any order; none if it cannot be listed.
    fn list(&self, folder: &Path) -> Vec<String>;
}

/// Files held in memory, by path.
#[derive(Clone, Debug, Default)]
pub struct MemoryFiles(BTreeMap<PathBuf, Vec<u8>>);

impl MemoryFiles {
    #[must_use]
    pub fn with(mut self, path: impl AsRef<Path>, contents: impl Into<Vec<u8>>) -> Self {
        self.0.insert(normalise(path.as_ref()), contents.into());
        self
    }
}

impl Files for MemoryFiles {
    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        let contents = self.0.get(&normalise(path));
        let contents = contents.ok_or(io::ErrorKind::NotFound)?;
        Ok(contents[..contents.len().min(limit)].to_vec())
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        let folder = normalise(folder);
        let inside = self
            .0
            .keys()
            .filter_map(|path| path.strip_prefix(&folder).ok());
        inside
            .filter_map(|rest| Some(rest.iter().next()?.to_str()?.to_owned()))
            .collect()
    }
}

/// A file that a program named.
#[derive(Debug)]
pub struct Found {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

/// Reads the asset that is named at `span`. A copy in a `c64` folder beside it takes its place.
pub fn find_asset(
    files: &dyn Files,
    sources: &SourceMap,
    written: &str,
    span: Span,
) -> Result<Found, Diagnostic> {
    let named = portable(written);
    let for_target = named
        .file_name()
        .map(|name| named.with_file_name(TARGET_FOLDER).join(name));
    let names: Vec<_> = for_target.into_iter().chain([named]).collect();
    find(files, sources, &names, written, span)
}

/// Reads a file that an asset names, by the rules for an asset.
pub fn read_beside(files: &dyn Files, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let read = |path: &Path| {
        files.read(path, limit).or_else(|error| {
            // Only what is not found as it is written need be listed.
            let folder = path
                .ancestors()
                .skip(1)
                .find(|it| !list(files, it).is_empty());
            let respelt = folder.and_then(|it| match_case(files, it, path.strip_prefix(it).ok()?));
            respelt.map_or(Err(error), |path| files.read(&path, limit))
        })
    };
    let plain = normalise(path);
    let name = plain.file_name().unwrap_or_default();
    read(&plain.with_file_name(TARGET_FOLDER).join(name)).or_else(|_| read(&plain))
}

/// Reads the source file that is named at `span`.
pub fn find_include(
    files: &dyn Files,
    sources: &SourceMap,
    written: &str,
    span: Span,
) -> Result<Found, Diagnostic> {
    find(files, sources, &[portable(written)], written, span)
}

/// Looks beside the file that holds `span`, beside the main file, and in the working folder.
fn find(
    files: &dyn Files,
    sources: &SourceMap,
    names: &[PathBuf],
    written: &str,
    span: Span,
) -> Result<Found, Diagnostic> {
    let beside = |file| sources.path(file).parent().unwrap_or(Path::new(""));
    let mut folders = vec![beside(span.file), beside(FileId::default()), Path::new("")];
    folders.dedup();
    let read = |path: PathBuf| {
        files
            .read(&path, MAX_FILE_BYTES + 1)
            .map(|bytes| Found { path, bytes })
    };
    let mut failure = None;
    for folder in &folders {
        for name in names {
            let found = read(folder.join(name)).or_else(|error| {
                let respelt = match_case(files, folder, name);
                respelt.map_or(Err(error), read)
            });
            match found {
                Ok(found) if found.bytes.len() <= MAX_FILE_BYTES => return Ok(found),
                Ok(_) => {
                    let limit = MAX_FILE_BYTES >> 20;
                    let message = format!("`{written}` is larger than the limit of {limit} MiB");
                    return Err(Diagnostic::error(span, message));
                }
                Err(error) if is_absent(&error) => {}
                Err(error) => failure = failure.or(Some(error)),
            }
        }
    }
    Err(match failure {
        Some(error) => Diagnostic::error(span, format!("cannot read `{written}`: {error}")),
        None => not_found(files, &folders, written, span),
    })
}

fn is_absent(error: &io::Error) -> bool {
    matches!(
        error.kind(),
        io::ErrorKind::NotFound | io::ErrorKind::NotADirectory
    )
}

fn not_found(files: &dyn Files, folders: &[&Path], written: &str, span: Span) -> Diagnostic {
    let named = portable(written);
    let neighbours: Vec<_> = folders
        .iter()
        .flat_map(|folder| list(files, folder.join(&named).parent().unwrap_or(folder)))
        .collect();
    let name = named.file_name().unwrap_or_default().to_string_lossy();
    Diagnostic::error(span, format!("cannot find the file `{written}`"))
        .note("files are looked for beside the source, and then in the working folder")
        .suggest(&name, neighbours.iter().map(String::as_str))
}

/// The path under `folder` that differs from `name` only in letter case.
fn match_case(files: &dyn Files, folder: &Path, name: &Path) -> Option<PathBuf> {
    let mut path = folder.to_path_buf();
    for component in name.components() {
        let Component::Normal(wanted) = component else {
            path.push(component);
            continue;
        };
        let wanted = wanted.to_str()?;
        let lower = wanted.to_lowercase();
        let entries = list(files, &path).into_iter();
        let alike = entries.filter(|entry| entry.to_lowercase() == lower);
        path.push(alike.min_by_key(|entry| (entry != wanted, entry.clone()))?);
    }
    Some(path)
}

fn list(files: &dyn Files, folder: &Path) -> Vec<String> {
    let is_working_folder = folder.as_os_str().is_empty();
    files.list(if is_working_folder {
        Path::new(".")
    } else {
        folder
    })
}

fn portable(written: &str) -> PathBuf {
    PathBuf::from(written.replace('\\', "/"))
}

/// Removes `.` and `folder/..`, without asking the file system.
pub fn normalise(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if plain.file_name().is_some() => {
                plain.pop();
            }
            _ => plain.push(component),
        }
    }
    plain
}
