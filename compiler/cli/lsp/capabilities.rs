//! What the editor and the server tell each other that they can do.

use std::collections::BTreeSet;
use std::path::PathBuf;

use serde_json::{Value, json};

use super::{convert, highlights};

/// What an editor may lack. One that is silent lacks it.
#[derive(Clone, Copy, Default)]
pub struct Client {
    pub markdown_hover: bool,
    pub nested_symbols: bool,
    pub parameter_offsets: bool,
    pub quick_fixes: bool,
    pub prepares_rename: bool,
    pub watches_files: bool,
}

impl Client {
    pub fn read(params: &Value) -> Self {
        let text = &params["capabilities"]["textDocument"];
        let formats = text["hover"]["contentFormat"].as_array();
        let parameters = &text["signatureHelp"]["signatureInformation"]["parameterInformation"];
        let watching = &params["capabilities"]["workspace"]["didChangeWatchedFiles"];
        Self {
            markdown_hover: formats.is_some_and(|it| it.contains(&"markdown".into())),
            nested_symbols: text["documentSymbol"]["hierarchicalDocumentSymbolSupport"] == true,
            parameter_offsets: parameters["labelOffsetSupport"] == true,
            quick_fixes: text["codeAction"]["codeActionLiteralSupport"].is_object(),
            prepares_rename: text["rename"]["prepareSupport"] == true,
            watches_files: watching["dynamicRegistration"] == true,
        }
    }
}

/// The folders that the editor has open at the start.
pub fn folders(params: &Value) -> BTreeSet<PathBuf> {
    let listed = params["workspaceFolders"].as_array().into_iter().flatten();
    let uris = listed
        .map(|folder| &folder["uri"])
        .chain([&params["rootUri"]]);
    uris.filter_map(|uri| convert::file(&uri.as_str()?.into()))
        .collect()
}

/// The result of `initialize`.
pub fn offer(client: Client) -> Value {
    json!({
        "serverInfo": {"name": "ugb64", "version": env!("CARGO_PKG_VERSION")},
        "capabilities": {
            "textDocumentSync": {
                "openClose": true,
                "change": lsp_types::TextDocumentSyncKind::Full,
                "save": true,
            },
            "hoverProvider": true,
            "completionProvider": {"triggerCharacters": ["."]},
            "signatureHelpProvider": {
                "triggerCharacters": ["(", "[", ","],
                "retriggerCharacters": [" ", ")", "]"],
            },
            "definitionProvider": true,
            "referencesProvider": true,
            "documentSymbolProvider": true,
            "documentFormattingProvider": true,
            "renameProvider": match client.prepares_rename {
                true => json!({"prepareProvider": true}),
                false => json!(true),
            },
            "codeActionProvider": match client.quick_fixes {
                true => json!({"codeActionKinds": ["quickfix"]}),
                false => json!(false),
            },
            "semanticTokensProvider": {
                "legend": {"tokenTypes": highlights::TOKEN_TYPES, "tokenModifiers": []},
                "full": true,
            },
            "workspace": {"workspaceFolders": {"supported": true, "changeNotifications": true}},
        },
    })
}

/// Asks to hear of changes to what programs include and load.
pub fn file_watcher() -> Value {
    const READ: &str = "**/*.{bas,BAS,png,gif,bmp,tmx,tsx,mid,sid,csv,bin,ctm,spd}";
    let method = "workspace/didChangeWatchedFiles";
    let options = json!({"watchers": [{"globPattern": READ}]});
    json!({"registrations": [{"id": "files", "method": method, "registerOptions": options}]})
}
