//! Semantic tokens.

use lsp_types::{Position, SemanticToken, SemanticTokens, SemanticTokensParams};
use ugb64::internal::editor::{Class, DefinitionKind};

use super::convert;
use super::workspace::Workspace;

/// A token's type is sent as its position here.
pub const TOKEN_TYPES: [&str; 12] = [
    "keyword",
    "function",
    "type",
    "number",
    "string",
    "comment",
    "macro",
    "variable",
    "parameter",
    "enumMember",
    "namespace",
    "property",
];

pub fn tokens(workspace: &mut Workspace, params: SemanticTokensParams) -> Option<SemanticTokens> {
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
    Some(SemanticTokens {
        result_id: None,
        data,
    })
}

fn token_type(class: Class) -> &'static str {
    match class {
        Class::Keyword => "keyword",
        Class::Function | Class::Name(DefinitionKind::Procedure) => "function",
        Class::Type | Class::Name(DefinitionKind::Record) => "type",
        Class::Number => "number",
        Class::String => "string",
        Class::Comment => "comment",
        Class::Assembly => "macro",
        Class::Name(DefinitionKind::Variable | DefinitionKind::Array) => "variable",
        Class::Name(DefinitionKind::Parameter) => "parameter",
        Class::Name(DefinitionKind::Constant) => "enumMember",
        Class::Name(DefinitionKind::Label) => "namespace",
        Class::Name(DefinitionKind::Field) => "property",
    }
}
