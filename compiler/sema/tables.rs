//! `#{value FOR i = 0 TO 9}`: a list of values that is worked out when the program is compiled.

use std::collections::BTreeMap;

use super::constants::Evaluation;
use super::{Checker, Failure, Library, Result, Type, error};
use crate::source::Diagnostic;
use crate::syntax::ast::{self, TableIndex};
use crate::tree::{Emit, Expr, float};

/// No array has more elements.
const MOST_VALUES: usize = 0xffff;
const MOST_INDICES: usize = 16;
/// The bytes of text that may be evaluated for all tables, so that a short program cannot take long.
const MOST_WORK: u64 = 4 << 20;

struct Table<'w> {
    written: &'w [ast::Expr],
    /// The types that the values take in turn.
    types: Vec<Type>,
    values: Vec<Expr>,
    /// The entry of each index, from the innermost.
    entries: BTreeMap<usize, usize>,
    /// The diagnostics that were there before it.
    reported: usize,
}

impl<L: Library> Checker<'_, L> {
    pub fn table(
        &mut self,
        written: &[ast::Expr],
        indices: &[TableIndex],
        types: Vec<Type>,
    ) -> Result<Vec<Expr>> {
        self.note_extension(indices[0].name.span, "FOR in a list of values");
        if let Some(extra) = indices.get(MOST_INDICES) {
            let message = format!("a table may have {MOST_INDICES} indices");
            return Err(error(extra.name.span, message));
        }
        let mut table = Table {
            written,
            types,
            values: Vec::new(),
            entries: BTreeMap::new(),
            reported: self.diagnostics.len(),
        };
        let outer = std::mem::replace(&mut self.evaluation, Evaluation::Table);
        let result = self.run_through(&mut table, indices);
        self.evaluation = outer;
        result?;
        if table.values.is_empty() {
            return Err(error(self.span(), "this table has no values"));
        }
        Ok(table.values)
    }

    fn run_through(&mut self, table: &mut Table, indices: &[TableIndex]) -> Result<()> {
        let Some((index, inner)) = indices.split_first() else {
            return table
                .written
                .iter()
                .try_for_each(|it| self.add_value(table, it));
        };
        let (mut value, last) = (self.table_bound(&index.from)?, self.table_bound(&index.to)?);
        let step = index
            .step
            .as_ref()
            .map_or(Ok(1), |it| self.table_bound(it))?;
        if step == 0 {
            return Err(error(index.name.span, "the step of this index is 0"));
        }
        let entry =
            *(table.entries.entry(inner.len())).or_insert_with(|| self.define_index(&index.name));
        while (last - value) * step.signum() >= 0 {
            let result = self.with_index(entry, value, |cx| cx.run_through(table, inner));
            result.map_err(|failure| match failure {
                Failure::Error(it) => it.note(format!("`{}` is {value}", index.name.text)).into(),
                Failure::Reported => failure,
            })?;
            value += step;
        }
        Ok(())
    }

    fn table_bound(&mut self, written: &ast::Expr) -> Result<i64> {
        let value = self.table_value(written)?;
        match value.as_constant() {
            Some(number) if value.ty.is_integer() => Ok(number),
            _ => Err(self.mismatch(written, "a whole number", &value)),
        }
    }

    fn add_value(&mut self, table: &mut Table, written: &ast::Expr) -> Result<()> {
        if table.values.len() == MOST_VALUES {
            let message = format!("a table may have {MOST_VALUES} values");
            return Err(error(written.span, message));
        }
        let position = table.values.len().checked_rem(table.types.len());
        let ty = table.types[position.ok_or(Failure::Reported)?];
        let mut value = self.table_value(written)?;
        // Cutting off the fraction would flatten a wave, and make 49 of a sine's 49.99999.
        if value.ty == Type::Float
            && ty.is_integer()
            && let Some(exact) = float::known(&value)
        {
            value = (exact.round() as i64)
                .clamp(Type::Long.min(), Type::Dword.max())
                .into();
        }
        self.warn_if_cut(&value, ty, written.span);
        table.values.push(self.convert_written(written, value, ty)?);
        // One warning will do for the whole table.
        let mut found = self.diagnostics.split_off(table.reported);
        let has_failed = found.iter().any(Diagnostic::is_error);
        found.truncate(if has_failed { usize::MAX } else { 1 });
        self.diagnostics.append(&mut found);
        if has_failed {
            Err(Failure::Reported)
        } else {
            Ok(())
        }
    }

    fn table_value(&mut self, written: &ast::Expr) -> Result<Expr> {
        self.table_work += written.span.range().len() as u64;
        if self.table_work > MOST_WORK {
            return Err(error(
                written.span,
                "the program's tables take too long to work out",
            ));
        }
        self.constant_value(written)
    }
}
