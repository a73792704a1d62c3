//! Hands each request to the function that answers it.

use lsp_server::{ErrorCode, Request, Response};
use lsp_types::{
    CodeActionRequest, CompletionRequest, DefinitionRequest, DocumentFormattingRequest,
    DocumentSymbolRequest, HoverRequest, LspRequestMethod, MessageDirection, PrepareRenameRequest,
    ReferencesRequest, RenameRequest, Request as Kind, SemanticTokensRequest, SignatureHelpRequest,
    TextDocumentIdentifier, Uri,
};

use super::capabilities::Client;
use super::workspace::Workspace;
use super::{edits, highlights, queries};

/// Our own request: the main file of the program that a file belongs to, for an editor to build or debug.
enum MainFileRequest {}

impl Kind for MainFileRequest {
    type Params = TextDocumentIdentifier;
    type Result = Option<Uri>;
    const METHOD: LspRequestMethod<'static> = LspRequestMethod::Custom("ugb64/mainFile");
    const MESSAGE_DIRECTION: MessageDirection = MessageDirection::ClientToServer;
}

pub fn answer(workspace: &mut Workspace, client: Client, request: &Request) -> Response {
    let response = None
        .or_else(|| to::<HoverRequest>(request, |it| Ok(queries::hover(workspace, client, it))))
        .or_else(|| to::<CompletionRequest>(request, |it| Ok(queries::completion(workspace, it))))
        .or_else(|| {
            to::<SignatureHelpRequest>(request, |it| Ok(queries::signatures(workspace, client, it)))
        })
        .or_else(|| to::<DefinitionRequest>(request, |it| Ok(queries::definition(workspace, it))))
        .or_else(|| to::<ReferencesRequest>(request, |it| Ok(queries::references(workspace, it))))
        .or_else(|| {
            to::<DocumentSymbolRequest>(request, |it| Ok(queries::symbols(workspace, client, it)))
        })
        .or_else(|| {
            to::<SemanticTokensRequest>(request, |it| Ok(highlights::tokens(workspace, it)))
        })
        .or_else(|| to::<PrepareRenameRequest>(request, |it| edits::prepare_rename(workspace, it)))
        .or_else(|| to::<RenameRequest>(request, |it| edits::rename(workspace, it)))
        .or_else(|| to::<CodeActionRequest>(request, |it| Ok(edits::quick_fixes(workspace, it))))
        .or_else(|| to::<DocumentFormattingRequest>(request, |it| Ok(edits::format(workspace, it))))
        .or_else(|| to::<MainFileRequest>(request, |it| Ok(workspace.main_file(&it.uri))));
    response.unwrap_or_else(|| {
        let message = format!("`{}` is not supported", request.method);
        refusal(request, ErrorCode::MethodNotFound, &message)
    })
}

/// `None` if the request is of another kind.
fn to<R: Kind>(
    request: &Request,
    handler: impl FnOnce(R::Params) -> Result<R::Result, String>,
) -> Option<Response> {
    let params = (request.method == R::METHOD.as_str()).then(|| request.params.clone())?;
    Some(match serde_json::from_value(params).map(handler) {
        Ok(Ok(result)) => Response::new_ok(request.id.clone(), result),
        Ok(Err(reason)) => refusal(request, ErrorCode::RequestFailed, &reason),
        Err(error) => refusal(request, ErrorCode::InvalidParams, &error.to_string()),
    })
}

pub fn refusal(request: &Request, code: ErrorCode, message: &str) -> Response {
    Response::new_err(request.id.clone(), code as i32, message.into())
}
