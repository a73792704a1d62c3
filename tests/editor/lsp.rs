//! `ugb64 lsp`, driven over its pipes as an editor drives it.

use std::fs;
use std::io::BufReader;
use std::process::{Child, ChildStdout, Command, Stdio};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::root;

const GAME: &str = "\
INCLUDE \"my part.bas\"
lives = PEEK(2) ' 𝄞
PROCEDURE hurt[amount AS WORD]
  RETURN amount + bonus
END PROC
PRINT \"£\"; hurt[lives]
";

struct Editor {
    server: Child,
    replies: BufReader<ChildStdout>,
    folder: TempDir,
    capabilities: Value,
}

impl Editor {
    /// An editor with `game.bas` open, and the file that it includes on disk.
    fn start() -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("my part.bas"), "CONST bonus = 5\n").unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_ugb64"));
        let mut server = command
            .arg("lsp")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut editor = Self {
            replies: BufReader::new(server.stdout.take().unwrap()),
            server,
            folder,
            capabilities: Value::Null,
        };
        editor.capabilities =
            editor.request("initialize", json!({"capabilities": {}}))["result"]["capabilities"]
                .take();
        editor.notify("initialized", json!({}));
        editor.open("game.bas", GAME);
        assert_eq!(editor.diagnostics("game.bas"), json!([]));
        editor
    }

    fn uri(&self, name: &str) -> String {
        let path = self.folder.path().join(name).display().to_string();
        format!(
            "file:///{}",
            path.replace('\\', "/")
                .replace(' ', "%20")
                .trim_start_matches('/')
        )
    }

    fn send(&mut self, message: impl Into<Message>) {
        message
            .into()
            .write(self.server.stdin.as_mut().unwrap())
            .unwrap();
    }

    fn receive(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        let messages = std::iter::from_fn(|| Message::read(&mut self.replies).unwrap());
        messages
            .map(|message| json!(message))
            .find(is_wanted)
            .expect("the server has stopped")
    }

    fn notify(&mut self, method: &str, params: Value) {
        self.send(Notification::new(method.into(), params));
    }

    fn request(&mut self, method: &str, params: Value) -> Value {
        self.send(Request::new(1.into(), method.into(), params));
        self.receive(|message| message["id"] == 1)
    }

    fn open(&mut self, name: &str, text: &str) {
        let document =
            json!({"uri": self.uri(name), "languageId": "ugbasic", "version": 1, "text": text});
        self.notify("textDocument/didOpen", json!({"textDocument": document}));
    }

    fn change(&mut self, name: &str, text: &str) {
        let document = json!({"uri": self.uri(name), "version": 2});
        self.notify(
            "textDocument/didChange",
            json!({"textDocument": document, "contentChanges": [{"text": text}]}),
        );
    }

    fn diagnostics(&mut self, name: &str) -> Value {
        let uri = self.uri(name);
        self.receive(|message| message["params"]["uri"] == uri)["params"]["diagnostics"].take()
    }

    fn ask(&mut self, what: &str, line: u32, character: u32) -> Value {
        let params = json!({
            "textDocument": {"uri": self.uri("game.bas")},
            "position": {"line": line, "character": character},
            "context": {"includeDeclaration": true, "triggerKind": 1},
        });
        self.request(&format!("textDocument/{what}"), params)["result"].take()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        drop(self.server.stdin.take());
        self.server.wait().unwrap();
    }
}

fn range(line: u32, start: u32, end: u32) -> Value {
    json!({"start": {"line": line, "character": start}, "end": {"line": line, "character": end}})
}

fn each(list: &Value, field: &str) -> Vec<Value> {
    list.as_array()
        .unwrap()
        .iter()
        .map(|item| item[field].clone())
        .collect()
}

#[test]
fn diagnostics_follow_the_text_as_it_is_typed() {
    let mut editor = Editor::start();
    editor.change("game.bas", "CLS\r\nPRINT \"𝄞\": PRNT 1\r\n");
    let found = editor.diagnostics("game.bas");
    let last = found.as_array().unwrap().last().unwrap();
    assert_eq!(
        last["message"],
        "`PRNT` is not a keyword\nhelp: did you mean `PRINT`?"
    );
    assert_eq!(last["range"], range(1, 12, 16));
    editor.change("game.bas", "CLS");
    assert_eq!(editor.diagnostics("game.bas"), json!([]));
}

#[test]
fn an_open_include_is_read_as_part_of_its_program() {
    let mut editor = Editor::start();
    editor.change("game.bas", "CONST level = 1\nINCLUDE \"my part.bas\"");
    assert_eq!(editor.diagnostics("game.bas"), json!([]));
    editor.open("my part.bas", "CONST bonus = 5 * level\nCLS\nNEXT");
    assert_eq!(
        each(&editor.diagnostics("my part.bas"), "range"),
        [range(2, 0, 4)]
    );
    editor.notify(
        "textDocument/didClose",
        json!({"textDocument": {"uri": editor.uri("my part.bas")}}),
    );
    assert_eq!(editor.diagnostics("my part.bas"), json!([]));
}

#[test]
fn hover_gives_inferred_types_and_forms() {
    let mut editor = Editor::start();
    let mut hover =
        |line, character| editor.ask("hover", line, character)["contents"]["value"].to_string();
    assert!(hover(5, 17).contains("lives AS BYTE"));
    assert!(hover(3, 10).contains("amount AS WORD") && hover(3, 10).contains("Local to `hurt`"));
    assert!(hover(1, 9).contains("PEEK") && hover(1, 9).contains("(address)"));
    assert!(hover(2, 0).contains("Defines a procedure"));
    assert_eq!(hover(99, 99), "null");
}

#[test]
fn definitions_and_references_cross_files() {
    let mut editor = Editor::start();
    assert_eq!(
        editor.ask("definition", 3, 19),
        json!({"uri": editor.uri("my part.bas"), "range": range(0, 6, 11)})
    );
    assert_eq!(editor.ask("definition", 5, 11)["range"], range(2, 10, 14));
    assert_eq!(
        each(&editor.ask("references", 1, 0), "range"),
        [range(1, 0, 5), range(5, 16, 21)]
    );
}

#[test]
fn completion_offers_what_is_in_scope() {
    let mut editor = Editor::start();
    let mut offers = |line, character, label: &str| {
        each(&editor.ask("completion", line, character), "label").contains(&label.into())
    };
    assert!(
        ["amount", "bonus", "hurt", "PRINT", "THEN"]
            .iter()
            .all(|label| offers(3, 2, label))
    );
    assert!(offers(5, 0, "lives") && !offers(5, 0, "amount") && !offers(5, 0, "FUJINET"));
    assert!(!offers(1, 18, "PRINT"), "nothing is offered in a comment");
}

#[test]
fn symbols_nest_in_their_procedure() {
    let symbols = Editor::start().ask("documentSymbol", 0, 0);
    assert_eq!(each(&symbols, "name"), ["lives", "hurt"]);
    assert_eq!(each(&symbols[1]["children"], "name"), ["amount"]);
    assert_eq!(symbols[1]["range"]["end"]["line"], 4);
}

#[test]
fn every_word_has_a_colour() {
    let mut editor = Editor::start();
    editor.change("game.bas", "CONST k = RND(2) ' 𝄞\nBEGIN ASM\n nop\nEND ASM");
    let data = editor.ask("semanticTokens/full", 0, 0)["data"].take();
    let legend = &editor.capabilities["semanticTokensProvider"]["legend"]["tokenTypes"];
    let tokens = data.as_array().unwrap().chunks(5).map(|token| {
        let kind = legend[token[3].as_u64().unwrap() as usize]
            .as_str()
            .unwrap();
        format!("{} {} {} {kind}", token[0], token[1], token[2])
    });
    let tokens: Vec<_> = tokens.collect();
    assert_eq!(tokens[0], "0 0 5 keyword");
    assert_eq!(
        tokens[2..],
        [
            "0 4 3 function",
            "0 4 1 number",
            "0 3 4 comment",
            "1 0 9 macro",
            "1 0 4 macro",
            "1 0 7 macro"
        ]
    );
}

#[test]
fn the_server_outlives_bad_requests_and_stops_when_asked() {
    let mut editor = Editor::start();
    assert_eq!(
        editor.request("textDocument/rename", json!({}))["error"]["code"],
        -32601
    );
    assert_eq!(
        editor.request("textDocument/hover", json!({}))["error"]["code"],
        -32602
    );
    editor.notify("textDocument/didChange", json!(7));
    assert!(
        editor
            .request("shutdown", Value::Null)
            .get("error")
            .is_none()
    );
    editor.notify("exit", Value::Null);
    assert!(editor.server.wait().unwrap().success());
}

/// Runs the set-up that the manual gives.
#[test]
#[ignore = "needs nvim"]
fn neovim_shows_diagnostics_and_hover() {
    let manual = fs::read_to_string(root().join("docs/editors.md")).unwrap();
    let setup = manual
        .split("```lua")
        .nth(1)
        .and_then(|rest| rest.split("```").next())
        .unwrap();
    let setup = setup.replace(
        "\"ugb64\", \"lsp\"",
        &format!("{:?}, \"lsp\"", env!("CARGO_BIN_EXE_ugb64")),
    );
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("init.lua", &*setup),
        ("try.lua", include_str!("neovim.lua")),
        ("game.bas", "x = PEEK(2)\n"),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let mut command = Command::new("nvim");
    command.args([
        "--headless",
        "-n",
        "-i",
        "NONE",
        "-u",
        "init.lua",
        "game.bas",
        "+luafile try.lua",
        "+qa!",
    ]);
    command
        .env("XDG_CACHE_HOME", folder.path())
        .env("XDG_STATE_HOME", folder.path());
    let output = command
        .current_dir(&folder)
        .stdin(Stdio::null())
        .output()
        .unwrap();
    let shown = String::from_utf8_lossy(&output.stdout);
    assert!(
        shown.contains("line 2: `PRNT` is not a keyword") && shown.contains("x AS BYTE"),
        "{output:?}"
    );
}

#[test]
fn hover_marks_extensions_and_finds_a_procedure_below() {
    let mut editor = Editor::start();
    let text = "CLS CONSOLE\nDO: CONTINUE: LOOP\nHOME\nlate[]\nPROCEDURE late: END PROC";
    editor.change("game.bas", text);
    for (line, character, is_marked) in [(0, 5, true), (1, 5, true), (2, 1, false)] {
        let said = editor.ask("hover", line, character).to_string();
        assert_eq!(said.contains("Extension."), is_marked, "{said}");
    }
    assert_eq!(editor.ask("definition", 3, 1)["range"], range(4, 10, 14));
}
