//! The requests that the server answers.

use std::collections::BTreeSet;

use lsp_server::{ErrorCode, Request, Response};
use lsp_types::request::{
    Completion, DocumentSymbolRequest, GotoDefinition, HoverRequest, References, Request as Kind,
    SemanticTokensFullRequest,
};
use lsp_types::*;
use ugb64::Span;
use ugb64::internal::editor::{Class, DefinitionKind, Document};

use super::convert;
use super::workspace::Workspace;

/// A token's type is sent as its position here.
const TOKEN_TYPES: [SemanticTokenType; 11] = [
    SemanticTokenType::KEYWORD,
    SemanticTokenType::FUNCTION,
    SemanticTokenType::TYPE,
    SemanticTokenType::NUMBER,
    SemanticTokenType::STRING,
    SemanticTokenType::COMMENT,
    SemanticTokenType::MACRO,
    SemanticTokenType::VARIABLE,
    SemanticTokenType::PARAMETER,
    SemanticTokenType::ENUM_MEMBER,
    SemanticTokenType::NAMESPACE,
];

pub fn capabilities() -> ServerCapabilities {
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::FULL),
        save: Some(TextDocumentSyncSaveOptions::Supported(true)),
        ..Default::default()
    };
    let tokens = SemanticTokensOptions {
        legend: SemanticTokensLegend {
            token_types: TOKEN_TYPES.into(),
            token_modifiers: Vec::new(),
        },
        full: Some(SemanticTokensFullOptions::Bool(true)),
        ..Default::default()
    };
    ServerCapabilities {
        text_document_sync: Some(sync.into()),
        hover_provider: Some(true.into()),
        completion_provider: Some(CompletionOptions::default()),
        definition_provider: Some(OneOf::Left(true)),
        references_provider: Some(OneOf::Left(true)),
        document_symbol_provider: Some(OneOf::Left(true)),
        semantic_tokens_provider: Some(tokens.into()),
        ..Default::default()
    }
}

pub fn answer(workspace: &mut Workspace, request: Request) -> Response {
    workspace.refresh();
    match request.method.as_str() {
        HoverRequest::METHOD => with::<HoverRequest>(workspace, request, hover),
        Completion::METHOD => with::<Completion>(workspace, request, completion),
        GotoDefinition::METHOD => with::<GotoDefinition>(workspace, request, definition),
        References::METHOD => with::<References>(workspace, request, references),
        DocumentSymbolRequest::METHOD => with::<DocumentSymbolRequest>(workspace, request, symbols),
        SemanticTokensFullRequest::METHOD => {
            with::<SemanticTokensFullRequest>(workspace, request, tokens)
        }
        method => {
            let message = format!("`{method}` is not supported");
            Response::new_err(request.id, ErrorCode::MethodNotFound as i32, message)
        }
    }
}

fn with<R: Kind>(
    workspace: &Workspace,
    request: Request,
    handler: fn(&Workspace, R::Params) -> R::Result,
) -> Response {
    match serde_json::from_value(request.params) {
        Ok(params) => Response::new_ok(request.id, handler(workspace, params)),
        Err(error) => Response::new_err(
            request.id,
            ErrorCode::InvalidParams as i32,
            error.to_string(),
        ),
    }
}

fn locate<'w>(
    workspace: &'w Workspace,
    place: &TextDocumentPositionParams,
) -> Option<(&'w Document, Span)> {
    let (document, file) = workspace.find(&place.text_document.uri)?;
    Some((
        document,
        convert::span(&document.sources, file, place.position),
    ))
}

fn hover(workspace: &Workspace, params: HoverParams) -> Option<Hover> {
    let (document, at) = locate(workspace, &params.text_document_position_params)?;
    let (span, value) = document.hover(at)?;
    let kind = MarkupKind::Markdown;
    Some(Hover {
        contents: HoverContents::Markup(MarkupContent { kind, value }),
        range: Some(convert::range(&document.sources, span)),
    })
}

fn completion(workspace: &Workspace, params: CompletionParams) -> Option<CompletionResponse> {
    let (document, at) = locate(workspace, &params.text_document_position)?;
    let items = document
        .completions(at)
        .into_iter()
        .map(|found| CompletionItem {
            label: found.text,
            kind: Some(match found.class {
                Class::Function | Class::Name(DefinitionKind::Procedure) => {
                    CompletionItemKind::FUNCTION
                }
                Class::Name(DefinitionKind::Constant) => CompletionItemKind::CONSTANT,
                Class::Name(DefinitionKind::Label) => CompletionItemKind::REFERENCE,
                Class::Name(DefinitionKind::Record) => CompletionItemKind::STRUCT,
                Class::Name(_) => CompletionItemKind::VARIABLE,
                _ => CompletionItemKind::KEYWORD,
            }),
            detail: Some(found.detail).filter(|detail| !detail.is_empty()),
            documentation: (!found.summary.is_empty())
                .then_some(Documentation::String(found.summary)),
            ..Default::default()
        });
    Some(items.collect::<Vec<_>>().into())
}

fn definition(
    workspace: &Workspace,
    params: GotoDefinitionParams,
) -> Option<GotoDefinitionResponse> {
    let (document, at) = locate(workspace, &params.text_document_position_params)?;
    Some(
        workspace
            .location(&document.sources, document.definition(at)?.span)?
            .into(),
    )
}

fn references(workspace: &Workspace, params: ReferenceParams) -> Option<Vec<Location>> {
    let (document, at) = locate(workspace, &params.text_document_position)?;
    let definition = document.definition(at)?;
    let mut spans = BTreeSet::from_iter(definition.uses.iter().chain([&definition.span]));
    if !params.context.include_declaration {
        spans.remove(&definition.span);
    }
    Some(
        spans
            .into_iter()
            .filter_map(|span| workspace.location(&document.sources, *span))
            .collect(),
    )
}

fn symbols(workspace: &Workspace, params: DocumentSymbolParams) -> Option<DocumentSymbolResponse> {
    let (document, file) = workspace.find(&params.text_document.uri)?;
    let mut symbols: Vec<DocumentSymbol> = Vec::new();
    for (definition, extent) in document.symbols(file) {
        #[expect(deprecated, reason = "the protocol's type still has the field")]
        let symbol = DocumentSymbol {
            name: definition.name.clone(),
            detail: Some(definition.declaration.clone()),
            kind: match definition.kind {
                DefinitionKind::Constant => SymbolKind::CONSTANT,
                DefinitionKind::Variable | DefinitionKind::Parameter => SymbolKind::VARIABLE,
                DefinitionKind::Array => SymbolKind::ARRAY,
                DefinitionKind::Procedure => SymbolKind::FUNCTION,
                DefinitionKind::Label => SymbolKind::KEY,
                DefinitionKind::Record => SymbolKind::STRUCT,
            },
            tags: None,
            deprecated: None,
            range: convert::range(&document.sources, extent),
            selection_range: convert::range(&document.sources, definition.span),
            children: None,
        };
        match symbols
            .last_mut()
            .filter(|outer| symbol.range.end <= outer.range.end)
        {
            Some(outer) => outer.children.get_or_insert_default().push(symbol),
            None => symbols.push(symbol),
        }
    }
    Some(symbols.into())
}

fn tokens(workspace: &Workspace, params: SemanticTokensParams) -> Option<SemanticTokensResult> {
    let (document, file) = workspace.find(&params.text_document.uri)?;
    let mut data = Vec::new();
    let mut previous = Position::default();
    for (span, class) in document.highlights(file) {
        let token_type = TOKEN_TYPES
            .iter()
            .position(|known| *known == token_type(class))? as u32;
        let mut start = convert::range(&document.sources, span).start;
        // Many editors take no token of more than one line.
        for line in document.sources.snippet(span).split('\n') {
            if !line.is_empty() {
                let is_same_line = start.line == previous.line;
                data.push(SemanticToken {
                    delta_line: start.line - previous.line,
                    delta_start: start.character
                        - if is_same_line { previous.character } else { 0 },
                    length: convert::units(line),
                    token_type,
                    token_modifiers_bitset: 0,
                });
                previous = start;
            }
            start = Position::new(start.line + 1, 0);
        }
    }
    Some(
        SemanticTokens {
            result_id: None,
            data,
        }
        .into(),
    )
}

fn token_type(class: Class) -> SemanticTokenType {
    match class {
        Class::Keyword => SemanticTokenType::KEYWORD,
        Class::Function | Class::Name(DefinitionKind::Procedure) => SemanticTokenType::FUNCTION,
        Class::Type | Class::Name(DefinitionKind::Record) => SemanticTokenType::TYPE,
        Class::Number => SemanticTokenType::NUMBER,
        Class::String => SemanticTokenType::STRING,
        Class::Comment => SemanticTokenType::COMMENT,
        Class::Assembly => SemanticTokenType::MACRO,
        Class::Name(DefinitionKind::Variable | DefinitionKind::Array) => {
            SemanticTokenType::VARIABLE
        }
        Class::Name(DefinitionKind::Parameter) => SemanticTokenType::PARAMETER,
        Class::Name(DefinitionKind::Constant) => SemanticTokenType::ENUM_MEMBER,
        Class::Name(DefinitionKind::Label) => SemanticTokenType::NAMESPACE,
    }
}
