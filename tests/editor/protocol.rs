//! The rules of the Language Server Protocol 3.17: the server's life, URIs and the order of work.

use std::fs;
use std::io::{BufRead, Write};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

use super::client::{Editor, each};
use crate::support::root;

fn exit_status(mut editor: Editor) -> Option<i32> {
    editor.notify("exit", Value::Null);
    editor.server.wait().unwrap().code()
}

#[test]
fn nothing_is_served_before_initialize_or_after_shutdown() {
    let mut editor = Editor::connect();
    let start = json!({"capabilities": {}});
    editor.open("game.bas", "CLS");
    assert_eq!(
        editor.ask_in("game.bas", "hover", 0, 0)["error"]["code"],
        -32002
    );
    assert_eq!(
        editor.request("initialize", start.clone())["error"],
        Value::Null
    );
    assert_eq!(
        editor.ask("hover", 0, 0),
        Value::Null,
        "the early file is dropped"
    );
    assert_eq!(editor.request("initialize", start)["error"]["code"], -32600);
    assert_eq!(
        editor.request("shutdown", Value::Null).get("result"),
        Some(&Value::Null)
    );
    assert_eq!(
        editor.ask_in("game.bas", "hover", 0, 0)["error"]["code"],
        -32600
    );
    assert_eq!(exit_status(editor), Some(0));
}

#[test]
fn exit_without_shutdown_is_a_failure() {
    assert_eq!(exit_status(Editor::connect()), Some(1));
    assert_eq!(exit_status(Editor::start()), Some(1));
}

#[test]
fn a_message_that_is_not_json_gets_an_error() {
    let mut editor = Editor::with_files(&[]);
    let input = editor.server.stdin.as_mut().unwrap();
    input.write_all(b"Content-Length: 1\r\n\r\n{").unwrap();
    let mut header = String::new();
    while !header.ends_with("\r\n\r\n") {
        editor.replies.read_line(&mut header).unwrap();
    }
    let mut values =
        serde_json::Deserializer::from_reader(&mut editor.replies).into_iter::<Value>();
    let reply = values.next().unwrap().unwrap();
    assert_eq!(
        (reply.get("id"), &reply["error"]["code"]),
        (Some(&Value::Null), &json!(-32700))
    );
    assert_eq!(
        editor.request("$/unknown", json!({}))["error"]["code"],
        -32601
    );
}

#[test]
fn an_editor_gets_only_what_it_says_it_can_take() {
    let mut editor = Editor::connect();
    let offer =
        editor.request("initialize", json!({"capabilities": {}}))["result"]["capabilities"].take();
    assert_eq!(
        [&offer["renameProvider"], &offer["codeActionProvider"]],
        [true, false]
    );
    editor.open("game.bas", "x = PEEK(2)");
    assert_eq!(
        editor.ask("hover", 0, 0)["contents"],
        json!({"kind": "plaintext", "value": "x AS BYTE"})
    );
    assert_eq!(
        editor.ask("documentSymbol", 0, 0)[0]["location"]["uri"],
        editor.uri("game.bas")
    );
    let help = editor.ask("signatureHelp", 0, 9);
    assert_eq!(
        each(&help["signatures"][0]["parameters"], "label"),
        ["address"]
    );
}

#[test]
fn only_a_local_file_uri_stands_for_the_file() {
    let mut editor = Editor::start();
    let part = editor.uri("my part.bas");
    let others = [
        part.replacen("file://", "git:", 1) + "?%7B%22ref%22%3A%22HEAD%22%7D",
        part.replacen("file://", "file://elsewhere", 1),
        "untitled:Untitled-1".into(),
    ];
    for other in &others {
        editor.open(other, "CONST bonus = 9\nNEXT");
        assert_eq!(each(&editor.diagnostics(other), "severity"), [1]);
        assert!(
            editor
                .ask_in(other, "hover", 0, 7)
                .to_string()
                .contains("bonus = 9")
        );
        assert!(editor.ask("hover", 3, 19).to_string().contains("bonus = 5"));
    }
    editor.open(
        &part.replacen("file://", "file://localhost", 1),
        "CONST bonus = 7",
    );
    assert!(editor.ask("hover", 3, 19).to_string().contains("bonus = 7"));
}

#[test]
fn a_path_may_hold_anything_and_be_escaped_either_way() {
    let mut editor = Editor::with_files(&[("a [1] é/50% #.bas", "CONST bonus = 5")]);
    for folder in ["a%20%5B1%5D%20%C3%A9", "a%20[1]%20é"] {
        let main = editor.uri(&format!("{folder}/game.bas"));
        editor.open(&main, "INCLUDE \"50% #.bas\"\nPRINT bonus");
        assert_eq!(editor.diagnostics(&main), json!([]));
        let found = editor.ask_in(&main, "definition", 1, 7)["result"]["uri"].to_string();
        assert!(found.ends_with("%20%C3%A9/50%25%20%23.bas\""), "{found}");
        assert!(found.contains("/a%20%5B1%5D%20"), "{found}");
    }
}

/// The keys and the requests arrive together, as they do when someone types faster than a build.
#[test]
fn a_hover_after_many_keys_waits_for_no_more_than_one_build() {
    let path = root().join("examples/tetrhex/tetrhex.bas");
    let uri = url::Url::from_file_path(&path).unwrap().to_string();
    let text = fs::read_to_string(path).unwrap();
    let mut editor = Editor::with_files(&[]);
    editor.open(&uri, &text);
    let mut burst = Vec::new();
    let mut add = |message: Message| message.write(&mut burst).unwrap();
    for version in 2..32 {
        let changes = json!([{"text": format!("typed = {version}\n{text}")}]);
        let params =
            json!({"textDocument": {"uri": uri, "version": version}, "contentChanges": changes});
        add(Notification::new("textDocument/didChange".into(), params).into());
    }
    let place = json!({"textDocument": {"uri": uri}, "position": {"line": 0, "character": 0}});
    add(Request::new(7.into(), "textDocument/hover".into(), place).into());
    editor
        .server
        .stdin
        .as_mut()
        .unwrap()
        .write_all(&burst)
        .unwrap();
    let (mut versions, mut hover) = (Vec::new(), Value::Null);
    while hover.is_null() || versions.last() != Some(&json!(31)) {
        match editor.receive(|_| true) {
            reply if reply["id"] == 7 => hover = reply,
            report => versions.push(report["params"]["version"].clone()),
        }
    }
    assert!(hover.to_string().contains("typed AS"), "{hover}");
    assert!(versions.len() <= 2, "reports on {versions:?}");
}
