//! What `ugb64 lsp` says of programs, driven over its pipes as an editor drives it.

use std::fs;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use super::client::{Editor, each, range};
use crate::support::root;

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
        editor.request("textDocument/moniker", json!({}))["error"]["code"],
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

const PART: &str = "PROCEDURE show\n  PRINT level\nEND PROC\n";

#[test]
fn an_include_that_is_opened_alone_finds_its_program() {
    let mut editor = Editor::with_files(&[
        (
            "game/main.bas",
            "OPTION EXPLICIT\nCONST level = 1\nINCLUDE \"parts/all.bas\"",
        ),
        ("game/parts/all.bas", "INCLUDE \"../../shared/part.bas\""),
        ("shared/part.bas", PART),
    ]);
    editor.open("shared/part.bas", PART);
    assert_eq!(editor.diagnostics("shared/part.bas"), json!([]));
    let found = editor.ask_in("shared/part.bas", "definition", 1, 9);
    assert_eq!(found["result"]["uri"], editor.uri("game/main.bas"));
    let main = editor.request(
        "ugb64/mainFile",
        json!({"uri": editor.uri("shared/part.bas")}),
    );
    assert_eq!(main["result"], editor.uri("game/main.bas"));

    editor.save("game/main.bas", "CLS");
    editor.notify("workspace/didChangeWatchedFiles", json!({"changes": []}));
    let alone = editor.diagnostics("shared/part.bas");
    assert_eq!(each(&alone, "message"), ["`level` is read but never set"]);
}

#[test]
fn a_rename_reaches_every_program_that_shares_the_name() {
    let main = "CONST level = 1\nINCLUDE \"part.bas\"";
    let mut editor = Editor::with_files(&[
        ("one.bas", main),
        ("two.bas", main),
        ("apart.bas", "CONST level = 1"),
        ("part.bas", PART),
    ]);
    editor.open("one.bas", &format!("\u{feff}{main}"));
    assert_eq!(
        editor.ask_in("one.bas", "prepareRename", 0, 8)["result"],
        range(0, 7, 12)
    );
    let edit = |line, start| json!([{"range": range(line, start, start + 5), "newText": "fresh"}]);
    let wanted = json!({
        editor.uri("one.bas"): edit(0, 7),
        editor.uri("two.bas"): edit(0, 6),
        editor.uri("part.bas"): edit(1, 8),
    });
    assert_eq!(
        editor.ask_in("one.bas", "rename", 0, 8)["result"]["changes"],
        wanted
    );

    editor.save("two.bas", &format!("{main}\nfresh = 2"));
    let refusal = editor.ask_in("one.bas", "rename", 0, 8)["error"].take();
    assert_eq!(refusal["code"], -32803);
    assert!(
        refusal["message"].to_string().contains("`two.bas`"),
        "{refusal}"
    );
}

#[test]
fn signature_help_marks_the_argument() {
    let mut editor = Editor::start();
    editor.change("game.bas", "POKE 53280, ");
    let help = editor.ask("signatureHelp", 0, 12);
    assert_eq!(help["activeParameter"], 1);
    assert_eq!(
        help["signatures"][0]["label"],
        "{POKE | POKEW | POKED} address, value"
    );
    assert_eq!(
        each(&help["signatures"][0]["parameters"], "label"),
        [json!([23, 30]), json!([32, 37])]
    );
}

#[test]
fn help_is_offered_as_a_quick_fix() {
    let mut editor = Editor::start();
    editor.change("game.bas", "CLS\nPRNT 1");
    let actions = editor.ask("codeAction", 1, 2);
    assert_eq!(each(&actions, "title"), ["Write `PRINT`"]);
    assert_eq!(
        actions[0]["edit"]["changes"][editor.uri("game.bas")],
        json!([{"range": range(1, 0, 4), "newText": "PRINT"}])
    );
    assert_eq!(editor.ask("codeAction", 0, 0), json!([]));

    editor.change(
        "game.bas",
        "n = 1: PRINT n\r\nPROCEDURE p\r\nPRINT n\r\nEND PROC\r\n",
    );
    let edits = editor.ask("codeAction", 2, 6)[0]["edit"]["changes"].clone();
    assert_eq!(
        edits[editor.uri("game.bas")][0]["newText"],
        "\r\n  SHARED n"
    );
}

#[test]
fn formatting_edits_only_the_lines_that_change() {
    let mut editor = Editor::start();
    editor.change("game.bas", "DO\r\n?\"𝄞\"\r\nLOOP\r\n");
    assert_eq!(
        editor.ask("formatting", 0, 0),
        json!([{"range": range(1, 0, 5), "newText": "  PRINT \"𝄞\""}])
    );
    editor.change("game.bas", "?(1");
    assert_eq!(editor.ask("formatting", 0, 0), Value::Null);
}
