//! The files that a program loads while it is compiled.

use super::{Checker, Failure, Library, Result, error};
use crate::assets::table::{self, Number};
use crate::source::{Span, find_asset};
use crate::tree::{Expr, float};

/// A file that the program loads while it is compiled.
pub struct Asset {
    /// The path as it is written.
    pub name: String,
    pub bytes: Vec<u8>,
    pub path: std::path::PathBuf,
    pub span: Span,
}

impl Asset {
    /// The error for a file whose contents are wrong.
    pub fn unusable(&self, why: &str) -> Failure {
        error(self.span, format!("{} cannot be used: {why}", self.name))
    }
}

impl<L: Library> Checker<'_, L> {
    pub fn read_asset(&mut self, name: &str, span: Span) -> Result<Asset> {
        if self.options.ten_liner {
            return Err(error(
                span,
                "the rules of 10-liner contests do not allow loading files",
            ));
        }
        let found = find_asset(self.files, self.sources, name, span)?;
        Ok(Asset {
            name: name.to_owned(),
            bytes: found.bytes,
            path: found.path,
            span,
        })
    }

    pub fn numbers_in_file(&mut self, path: &str, span: Span) -> Result<Vec<Expr>> {
        let table = table::read(&self.read_asset(path, span)?.bytes)
            .map_err(|why| error(span, format!("`{path}` {why}")))?;
        if let Some(doubt) = table.doubt {
            self.warn(span, format!("`{path}` {doubt}"));
        }
        let values = table.numbers.into_iter().map(|number| match number {
            Number::Whole(whole) => Expr::from(whole),
            Number::Real(real) => float::literal(real),
        });
        Ok(values.collect())
    }
}
