//! The requests that only ask about a program.

use std::collections::BTreeSet;
use std::rc::Rc;

use lsp_types::*;
use ugb64::Span;
use ugb64::internal::editor::{Class, DefinitionKind, Document, Signature};

use super::capabilities::Client;
use super::convert;
use super::workspace::Workspace;

pub fn locate(
    workspace: &mut Workspace,
    place: &TextDocumentPositionParams,
) -> Option<(Rc<Document>, Span)> {
    let (document, file) = workspace.find(&place.text_document.uri)?;
    let at = convert::span(&document.sources, file, place.position);
    Some((document, at))
}

pub fn hover(workspace: &mut Workspace, client: Client, params: HoverParams) -> Option<Hover> {
    let (document, at) = locate(workspace, &params.text_document_position_params)?;
    let (span, markdown) = document.hover(at)?;
    let (kind, value) = if client.markdown_hover {
        (MarkupKind::Markdown, markdown)
    } else {
        let lines = markdown.lines().filter(|line| !line.starts_with("```"));
        (MarkupKind::PlainText, Vec::from_iter(lines).join("\n"))
    };
    Some(Hover {
        contents: MarkupContent { kind, value }.into(),
        range: Some(convert::range(&document.sources, span)),
    })
}

pub fn completion(
    workspace: &mut Workspace,
    params: CompletionParams,
) -> Option<CompletionResponse> {
    let (document, at) = locate(workspace, &params.text_document_position_params)?;
    let items = document
        .completions(at)
        .into_iter()
        .map(|found| CompletionItem {
            label: found.text,
            kind: Some(match found.class {
                Class::Function | Class::Name(DefinitionKind::Procedure) => {
                    CompletionItemKind::Function
                }
                Class::Name(DefinitionKind::Constant) => CompletionItemKind::Value,
                Class::Name(DefinitionKind::Label) => CompletionItemKind::Reference,
                Class::Name(DefinitionKind::Record) => CompletionItemKind::Class,
                Class::Name(DefinitionKind::Field) => CompletionItemKind::Field,
                Class::Name(_) => CompletionItemKind::Variable,
                _ => CompletionItemKind::Keyword,
            }),
            detail: Some(found.detail).filter(|detail| !detail.is_empty()),
            documentation: documentation(found.summary),
            ..Default::default()
        });
    Some(items.collect::<Vec<_>>().into())
}

fn documentation(summary: String) -> Option<Documentation> {
    (!summary.is_empty()).then_some(Documentation::String(summary))
}

pub fn signatures(
    workspace: &mut Workspace,
    client: Client,
    params: SignatureHelpParams,
) -> Option<SignatureHelp> {
    let (document, at) = locate(workspace, &params.text_document_position_params)?;
    let describe = |Signature {
                        text,
                        summary,
                        parameters,
                        active,
                    }| {
        let parameters = parameters.into_iter().map(|range| ParameterInformation {
            label: match client.parameter_offsets {
                true => ParameterInformationLabel::Tuple((
                    convert::units(&text[..range.start]),
                    convert::units(&text[..range.end]),
                )),
                false => ParameterInformationLabel::String(text[range].into()),
            },
            documentation: None,
        });
        SignatureInformation {
            // With no active parameter, an editor would mark the first.
            parameters: active.map(|_| parameters.collect()),
            active_parameter: active.map(|nth| ActiveParameter::Int(nth as u32)),
            documentation: documentation(summary),
            label: text,
        }
    };
    let signatures: Vec<_> = document.signatures(at).into_iter().map(describe).collect();
    Some(SignatureHelp {
        active_signature: Some(0),
        active_parameter: signatures.first()?.active_parameter,
        signatures,
    })
}

pub fn definition(
    workspace: &mut Workspace,
    params: DefinitionParams,
) -> Option<DefinitionResponse> {
    let (document, at) = locate(workspace, &params.text_document_position_params)?;
    let location =
        (workspace.buffers).location(&document.sources, document.definition(at)?.span)?;
    Some(Definition::Location(location).into())
}

pub fn references(workspace: &mut Workspace, params: ReferenceParams) -> Option<Vec<Location>> {
    let (document, at) = locate(workspace, &params.text_document_position_params)?;
    let definition = document.definition(at)?;
    let mut spans = BTreeSet::from_iter(definition.places());
    if !params.context.include_declaration {
        spans.remove(&definition.span);
    }
    let locate = |span| workspace.buffers.location(&document.sources, span);
    Some(spans.into_iter().filter_map(locate).collect())
}

pub fn symbols(
    workspace: &mut Workspace,
    client: Client,
    params: DocumentSymbolParams,
) -> Option<DocumentSymbolResponse> {
    let uri = params.text_document.uri;
    let (document, file) = workspace.find(&uri)?;
    let all = document
        .symbols(file)
        .into_iter()
        .map(|(definition, extent)| {
            #[expect(deprecated, reason = "the protocol's type still has the field")]
            DocumentSymbol {
                name: definition.name.clone(),
                detail: Some(definition.declaration.clone()),
                kind: match definition.kind {
                    DefinitionKind::Constant => SymbolKind::Constant,
                    DefinitionKind::Variable | DefinitionKind::Parameter => SymbolKind::Variable,
                    DefinitionKind::Array => SymbolKind::Array,
                    DefinitionKind::Procedure => SymbolKind::Function,
                    DefinitionKind::Label => SymbolKind::Namespace,
                    DefinitionKind::Record => SymbolKind::Class,
                    DefinitionKind::Field => SymbolKind::Field,
                },
                tags: None,
                deprecated: None,
                range: convert::range(&document.sources, extent),
                selection_range: convert::range(&document.sources, definition.span),
                children: None,
            }
        });
    if !client.nested_symbols {
        #[expect(deprecated, reason = "the protocol's type still has the field")]
        let flat = all.map(
            |DocumentSymbol {
                 name, kind, range, ..
             }| SymbolInformation {
                deprecated: None,
                location: Location::new(uri.clone(), range),
                base_symbol_information: BaseSymbolInformation {
                    name,
                    kind,
                    tags: None,
                    container_name: None,
                },
            },
        );
        return Some(Vec::from_iter(flat).into());
    }
    let mut symbols: Vec<DocumentSymbol> = Vec::new();
    for symbol in all {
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
