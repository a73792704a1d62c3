//! An editor, as `ugb64 lsp` sees one.

use std::fs;
use std::io::BufReader;
use std::process::{Child, ChildStdout, Command, Stdio};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};
use tempfile::TempDir;

const GAME: &str = "\
INCLUDE \"my part.bas\"
lives = PEEK(2) ' 𝄞
PROCEDURE hurt[amount AS WORD]
  RETURN amount + bonus
END PROC
PRINT \"£\"; hurt[lives]
";

pub struct Editor {
    pub server: Child,
    pub replies: BufReader<ChildStdout>,
    folder: TempDir,
    pub capabilities: Value,
}

impl Editor {
    /// A server that has been sent nothing, and an empty folder.
    pub fn connect() -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ugb64"));
        let command = command
            .arg("lsp")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        let mut server = command.spawn().unwrap();
        Self {
            replies: BufReader::new(server.stdout.take().unwrap()),
            server,
            folder: tempfile::tempdir().unwrap(),
            capabilities: Value::Null,
        }
    }

    /// An editor that can do all that the server can use, with these files on disk and none open.
    pub fn with_files(files: &[(&str, &str)]) -> Self {
        let mut editor = Self::connect();
        for (name, text) in files {
            editor.save(name, text);
        }
        let able = json!({
            "hover": {"contentFormat": ["markdown"]},
            "documentSymbol": {"hierarchicalDocumentSymbolSupport": true},
            "signatureHelp": {"signatureInformation": {"parameterInformation": {"labelOffsetSupport": true}}},
            "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}},
            "rename": {"prepareSupport": true},
        });
        let params = json!({"rootUri": editor.uri(""), "capabilities": {"textDocument": able}});
        editor.capabilities = editor.request("initialize", params)["result"]["capabilities"].take();
        editor.notify("initialized", json!({}));
        editor
    }

    /// An editor with `game.bas` open, and the file that it includes on disk.
    pub fn start() -> Self {
        let mut editor = Self::with_files(&[("my part.bas", "CONST bonus = 5\n")]);
        editor.open("game.bas", GAME);
        assert_eq!(editor.diagnostics("game.bas"), json!([]));
        editor
    }

    pub fn save(&self, name: &str, text: &str) {
        let path = self.folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// A name that has a scheme is a URI already.
    pub fn uri(&self, name: &str) -> String {
        if name.contains(':') {
            return name.into();
        }
        let path = self.folder.path().join(name).display().to_string();
        format!(
            "file:///{}",
            path.replace('\\', "/")
                .replace(' ', "%20")
                .trim_start_matches('/')
        )
    }

    pub fn send(&mut self, message: impl Into<Message>) {
        message
            .into()
            .write(self.server.stdin.as_mut().unwrap())
            .unwrap();
    }

    pub fn receive(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        let messages = std::iter::from_fn(|| Message::read(&mut self.replies).unwrap());
        messages
            .map(|message| json!(message))
            .find(is_wanted)
            .expect("the server has stopped")
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(Notification::new(method.into(), params));
    }

    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.send(Request::new(1.into(), method.into(), params));
        self.receive(|message| message["id"] == 1)
    }

    pub fn open(&mut self, name: &str, text: &str) {
        let document =
            json!({"uri": self.uri(name), "languageId": "ugbasic", "version": 1, "text": text});
        self.notify("textDocument/didOpen", json!({"textDocument": document}));
    }

    pub fn change(&mut self, name: &str, text: &str) {
        let document = json!({"uri": self.uri(name), "version": 2});
        self.notify(
            "textDocument/didChange",
            json!({"textDocument": document, "contentChanges": [{"text": text}]}),
        );
    }

    pub fn diagnostics(&mut self, name: &str) -> Value {
        let uri = self.uri(name);
        self.receive(|message| message["params"]["uri"] == uri)["params"]["diagnostics"].take()
    }

    pub fn ask(&mut self, what: &str, line: u32, character: u32) -> Value {
        self.ask_in("game.bas", what, line, character)["result"].take()
    }

    /// The whole response. The parameters suit every request; a rename is to `fresh`.
    pub fn ask_in(&mut self, name: &str, what: &str, line: u32, character: u32) -> Value {
        let params = json!({
            "textDocument": {"uri": self.uri(name)},
            "range": range(line, character, character),
            "newName": "fresh",
            "options": {"tabSize": 2, "insertSpaces": true},
            "position": {"line": line, "character": character},
            "context": {"includeDeclaration": true, "triggerKind": 1, "isRetrigger": false, "diagnostics": []},
        });
        self.request(&format!("textDocument/{what}"), params)
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        drop(self.server.stdin.take());
        self.server.wait().unwrap();
    }
}

pub fn range(line: u32, start: u32, end: u32) -> Value {
    json!({"start": {"line": line, "character": start}, "end": {"line": line, "character": end}})
}

pub fn each(list: &Value, field: &str) -> Vec<Value> {
    list.as_array()
        .unwrap()
        .iter()
        .map(|item| item[field].clone())
        .collect()
}
