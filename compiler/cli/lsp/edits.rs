//! The requests that are answered with changes to the text.

use std::collections::HashMap;

use lsp_types::*;
use ugb64::internal::editor::{self, Edit, Layout};

use super::workspace::Workspace;
use super::{convert, diagnostics, queries};

const NOT_OPEN: &str = "the file is not open";

pub fn prepare_rename(
    workspace: &mut Workspace,
    params: PrepareRenameParams,
) -> Result<Option<PrepareRenameResult>, String> {
    let place = &params.text_document_position_params;
    let (document, at) = queries::locate(workspace, place).ok_or(NOT_OPEN)?;
    Ok(Some(
        convert::range(&document.sources, document.renamable(at)?).into(),
    ))
}

pub fn rename(
    workspace: &mut Workspace,
    params: RenameParams,
) -> Result<Option<WorkspaceEdit>, String> {
    let place = &params.text_document_position_params;
    let programs = workspace.related(&place.text_document.uri);
    let sources = &programs.first().ok_or(NOT_OPEN)?.sources;
    let file = convert::file_at(sources, &place.text_document.uri).ok_or(NOT_OPEN)?;
    let at = convert::span(sources, file, place.position);
    let Workspace {
        buffers, options, ..
    } = workspace;
    let edits = editor::rename(&programs, at, &params.new_name, buffers, options)?;
    Ok(workspace_edit(workspace, edits))
}

fn workspace_edit(workspace: &Workspace, edits: Vec<Edit>) -> Option<WorkspaceEdit> {
    let mut changes = HashMap::<_, Vec<_>>::new();
    for Edit {
        program,
        span,
        text,
    } in edits
    {
        let Location { uri, range } = workspace.buffers.location(&program.sources, span)?;
        changes
            .entry(uri)
            .or_default()
            .push(TextEdit::new(range, text));
    }
    Some(WorkspaceEdit {
        changes: Some(changes),
        ..Default::default()
    })
}

/// The fixes for the diagnostics on the lines that are asked about.
pub fn quick_fixes(
    workspace: &mut Workspace,
    params: CodeActionParams,
) -> Option<Vec<CodeActionResponse>> {
    let is_wanted = |kind| matches!(kind, CodeActionKind::QuickFix | CodeActionKind::Empty);
    if params
        .context
        .only
        .is_some_and(|kinds| !kinds.into_iter().any(is_wanted))
    {
        return None;
    }
    let (document, file) = workspace.find(&params.text_document.uri)?;
    let is_asked_about = |found: &&ugb64::Diagnostic| {
        let span = found.span.filter(|span| span.file == file);
        span.map(|span| convert::range(&document.sources, span))
            .is_some_and(|range| {
                range.start.line <= params.range.end.line
                    && params.range.start.line <= range.end.line
            })
    };
    let buffer = (workspace.buffers).get(&convert::path(&params.text_document.uri));
    let line_ending = buffer.map_or("\n", |it| it.line_ending);
    let mut actions = Vec::new();
    for found in document.diagnostics.iter().filter(is_asked_about) {
        if let Some(fix) = document.quick_fix(found) {
            let edit = Edit {
                program: &document,
                span: fix.span,
                text: fix.text.replace('\n', line_ending),
            };
            let diagnostic = diagnostics::describe(&workspace.buffers, &document.sources, found);
            let action = CodeAction {
                title: fix.title,
                kind: Some(CodeActionKind::QuickFix),
                diagnostics: Some(vec![diagnostic]),
                edit: workspace_edit(workspace, vec![edit]),
                ..Default::default()
            };
            actions.push(action.into());
        }
    }
    Some(actions)
}

/// One edit for each line that changes, so that the cursor, breakpoints and line endings stay.
pub fn format(workspace: &Workspace, params: DocumentFormattingParams) -> Option<Vec<TextEdit>> {
    let path = convert::path(&params.text_document.uri);
    let buffer = workspace.buffers.get(&path)?;
    let formatted = editor::format_lines(&path, buffer.text.as_bytes(), Layout::SameLines);
    let old_lines = formatted.sources.text(Default::default()).split('\n');
    let edits = (0..)
        .zip(old_lines.zip(formatted.output?))
        .filter_map(|(line, (old, new))| {
            let start = u32::from(line == 0 && buffer.has_byte_order_mark);
            let range = Range::new(
                Position::new(line, start),
                Position::new(line, convert::units(old)),
            );
            (old[start as usize..] != new).then(|| TextEdit::new(range, new))
        });
    Some(edits.collect())
}
