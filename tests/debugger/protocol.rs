//! `ugb64 dap`, on the embedded C64 and in VICE.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};

use crate::support::project::Project;

const GAME: &str = "\
DIM foes(3) AS BYTE
GLOBAL lives
lives = 3: who$ = \"Ann\"
PROCEDURE hit[n]
  IF n = 2 THEN DEC lives
END PROC
FOR i = 0 TO 2
  foes(i) = 10 + i
  hit[i]
NEXT
DO
  WAIT VBL
  INC frames
  EXIT IF lives = 9
LOOP
PRINT who$
foes(lives) = 1";

struct Client {
    project: Project,
    adapter: Child,
    output: BufReader<ChildStdout>,
    events: VecDeque<Value>,
}

impl Drop for Client {
    fn drop(&mut self) {
        drop(self.adapter.stdin.take());
        self.adapter.wait().unwrap();
    }
}

impl Client {
    fn new(source: &str) -> Self {
        let project = Project::new(source);
        let mut command = Command::new(env!("CARGO_BIN_EXE_ugb64"));
        let command = command.arg("dap").env("HOME", project.path(""));
        let mut adapter = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let output = BufReader::new(adapter.stdout.take().unwrap());
        let mut client = Self {
            project,
            adapter,
            output,
            events: VecDeque::new(),
        };
        client.ask("initialize", json!({ "adapterID": "ugb64" }));
        client.event("initialized");
        client
    }

    fn receive(&mut self) -> Value {
        let mut header = String::new();
        while !header.ends_with("\r\n\r\n") {
            assert_ne!(
                self.output.read_line(&mut header).unwrap(),
                0,
                "the adapter has ended"
            );
        }
        let length = header
            .trim()
            .strip_prefix("Content-Length: ")
            .unwrap()
            .parse()
            .unwrap();
        serde_json::from_reader((&mut self.output).take(length)).unwrap()
    }

    fn try_ask(&mut self, command: &str, arguments: Value) -> Result<Value, String> {
        let text =
            json!({ "seq": 1, "type": "request", "command": command, "arguments": arguments })
                .to_string();
        write!(
            self.adapter.stdin.as_ref().unwrap(),
            "Content-Length: {}\r\n\r\n{text}",
            text.len()
        )
        .unwrap();
        loop {
            match self.receive() {
                event if event["type"] == "event" => self.events.push_back(event),
                response if response["success"] == true => return Ok(response["body"].clone()),
                response => return Err(response["message"].to_string()),
            }
        }
    }

    #[track_caller]
    fn ask(&mut self, command: &str, arguments: Value) -> Value {
        self.try_ask(command, arguments).unwrap()
    }

    #[track_caller]
    fn event(&mut self, name: &str) -> Value {
        let mut passed = Vec::new();
        loop {
            let event = self.events.pop_front().unwrap_or_else(|| self.receive());
            if event["event"] == name {
                return event["body"].clone();
            }
            assert_ne!(event["event"], "terminated", "before {name}: {passed:?}");
            passed.push(event);
        }
    }

    fn break_at(&mut self, breakpoints: Value) -> Value {
        let source = json!({ "path": self.project.path("game.bas") });
        self.ask(
            "setBreakpoints",
            json!({ "source": source, "breakpoints": breakpoints }),
        )["breakpoints"]
            .clone()
    }

    /// The reason for the stop that follows, and the lines of the calls.
    #[track_caller]
    fn go(&mut self, command: &str) -> String {
        self.ask(command, json!({ "threadId": 1 }));
        let stop = self.event("stopped");
        let stack = self.ask("stackTrace", json!({ "threadId": stop["threadId"] }));
        let lines = stack["stackFrames"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| format!(" {}", it["line"]));
        let text = stop["text"]
            .as_str()
            .map_or(String::new(), |it| format!(": {it}"));
        format!(
            "{}{}{text}",
            stop["reason"].as_str().unwrap(),
            lines.collect::<String>()
        )
    }

    fn variables(&mut self, reference: &Value) -> Vec<Value> {
        let found = self.ask("variables", json!({ "variablesReference": reference }));
        found["variables"].as_array().unwrap().clone()
    }

    fn value(&mut self, expression: &str) -> Value {
        self.ask("evaluate", json!({ "expression": expression }))["result"].clone()
    }
}

fn debug_the_game(mut launch: Value) -> Client {
    let mut client = Client::new(GAME);
    let early = client.break_at(json!([{ "line": 5, "condition": "n = 1" }]));
    assert_eq!(early[0]["verified"], false);
    (launch["program"], launch["checked"]) = (json!(client.project.path("game.bas")), json!(true));
    client.ask("launch", launch);
    assert_eq!(client.event("breakpoint")["breakpoint"]["verified"], true);
    assert_eq!(client.go("configurationDone"), "breakpoint 5 9");

    let frame = client.ask("stackTrace", json!({ "threadId": 1 }))["stackFrames"][0].clone();
    let scopes = client.ask("scopes", json!({ "frameId": frame["id"] }))["scopes"].clone();
    let [locals, globals] = [0, 1].map(|nth| scopes[nth]["variablesReference"].clone());
    assert_eq!(client.variables(&locals)[0]["value"], "1");
    let all = client.variables(&globals);
    let shown = all.iter().map(|it| {
        ["name", "type", "value"]
            .map(|key| it[key].as_str().unwrap())
            .join(" ")
    });
    let wanted = [
        "foes BYTE(3) {10, 11, 0}",
        "frames INTEGER 0",
        "i INTEGER 1",
        "lives INTEGER 3",
        "who$ STRING \"Ann\"",
    ];
    assert_eq!(Vec::from_iter(shown), wanted);
    assert_eq!(
        client.variables(&all[0]["variablesReference"])[1]["evaluateName"],
        "foes(1)"
    );
    client.ask(
        "setVariable",
        json!({ "variablesReference": globals, "name": "who$", "value": "\"Bea\"" }),
    );
    let watch = client.ask(
        "dataBreakpointInfo",
        json!({ "variablesReference": globals, "name": "lives" }),
    );
    client.ask(
        "setDataBreakpoints",
        json!({ "breakpoints": [{ "dataId": watch["dataId"] }] }),
    );

    assert_eq!(client.go("stepOut"), "step 10");
    assert_eq!(client.go("next"), "step 8");
    assert_eq!(client.go("next"), "step 9");
    assert_eq!(client.go("stepIn"), "step 5 9");
    assert_eq!(
        client.go("continue"),
        "data breakpoint 6 9: lives changed from 3 to 2 at game.bas:5"
    );
    for frames in ["0", "1", "2"] {
        assert_eq!(
            (client.go("nextFrame"), client.value("frames")),
            ("step 13".into(), frames.into())
        );
    }
    client.ask("continue", json!({ "threadId": 1 }));
    assert!(
        client
            .try_ask("evaluate", json!({ "expression": "i" }))
            .unwrap_err()
            .contains("paused")
    );
    assert!(client.go("pause").starts_with("pause 1"));
    client.ask("continue", json!({ "threadId": 1 }));
    client.break_at(json!([{ "line": 14 }]));
    assert_eq!(client.event("stopped")["reason"], "breakpoint");
    client.ask(
        "setExpression",
        json!({ "expression": "lives", "value": "9" }),
    );
    assert_eq!(
        client.go("continue"),
        "exception 17: Error in line 17: index out of range: foes(9)"
    );
    assert_eq!(client.value("who$"), "\"Bea\"");
    client
}

#[test]
fn a_game_is_debugged_on_the_embedded_c64() {
    let mut client = debug_the_game(json!({ "machine": "embedded" }));
    client.ask("continue", json!({ "threadId": 1 }));
    assert_eq!(client.event("output")["output"], "the program has ended\n");
    assert!(
        client.event("output")["output"]
            .as_str()
            .unwrap()
            .starts_with("Bea\n")
    );
    assert_eq!(client.event("exited")["exitCode"], 1);
    client.event("terminated");
}

#[test]
#[ignore = "needs VICE"]
fn a_game_is_debugged_in_vice() {
    let roms =
        ["kernal", "basic", "chargen"].map(|rom| format!("-{rom} /usr/share/open-roms/C64/{rom}"));
    let options = format!(
        "-console -warp +sound -sounddev dummy -drive8type 0 {}",
        roms.join(" ")
    );
    for ntsc in [false, true] {
        debug_the_game(json!({ "ntsc": ntsc, "emulatorArgs": Vec::from_iter(options.split(' ')) }));
    }
}

#[test]
fn what_cannot_be_done_is_refused_with_the_reason() {
    let mut client = Client::new("PRNT 1");
    let (program, good) = (
        client.project.path("game.bas"),
        client.project.path("good.bas"),
    );
    client.project.write("good.bas", "PRINT 1");
    for (command, arguments, why) in [
        ("launch", json!({}), "`program` must name"),
        (
            "launch",
            json!({ "program": program }),
            "`PRNT` is not a keyword",
        ),
        (
            "launch",
            json!({ "program": good, "machine": "real" }),
            "`machine` is",
        ),
        (
            "launch",
            json!({ "program": good, "emulator": "no-such-emulator" }),
            "was not found",
        ),
        ("next", json!({}), "not paused"),
        ("stackTrace", Value::Null, "must be paused"),
        ("stepBack", json!({}), "does not support"),
    ] {
        let message = client.try_ask(command, arguments).unwrap_err();
        assert!(message.contains(why), "{message}");
    }
    client.ask(
        "launch",
        json!({ "program": good, "machine": "embedded", "stopOnEntry": true }),
    );
    assert_eq!(client.go("configurationDone"), "entry 1");
    assert!(
        client
            .try_ask("variables", json!({ "variablesReference": 99 }))
            .is_err()
    );
    assert!(
        client
            .try_ask("scopes", json!({ "frameId": u64::MAX }))
            .is_err()
    );
}
