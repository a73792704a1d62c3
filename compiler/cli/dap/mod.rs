//! `ugb64 dap`: the debugger, by the Debug Adapter Protocol.

mod breakpoints;
mod inspect;
mod launch;
mod monitor;
mod transport;

use std::sync::mpsc::TryRecvError;

use breakpoints::Breakpoints;
use inspect::Inspector;
use launch::C64;
use serde_json::{Value, json};
use transport::Client;
use ugb64::Span;
use ugb64::internal::debug::{Context, Debuggee, Event, Motion, Result, Session};

use crate::Failure;

#[derive(Default)]
struct Adapter {
    numbering: Numbering,
    breakpoints: Breakpoints,
    session: Option<Session<C64>>,
    /// The arguments of `launch`.
    launch: Value,
    is_configured: bool,
    state: State,
    has_failed: bool,
    /// The events that follow the response to this request.
    events: Vec<(&'static str, Value)>,
}

#[derive(Default)]
enum State {
    #[default]
    Idle,
    Running,
    Halted(Inspector),
}

/// 1 for each of line and column that the client counts from 0.
#[derive(Clone, Copy, Default)]
struct Numbering(usize, usize);

impl Numbering {
    fn location(self, program: &Debuggee, span: Span) -> Value {
        let position = program.position(span);
        let name = position.path.file_name().unwrap_or_default();
        json!({
            "source": { "name": name.to_string_lossy(), "path": position.path.to_string_lossy() },
            "line": position.line - self.0,
            "column": position.column - self.1,
        })
    }

    fn position(self, place: &Value) -> (usize, usize) {
        let from_one = |name: &str, shift| {
            place[name]
                .as_u64()
                .map_or(0, |it| (it as usize).saturating_add(shift))
        };
        (from_one("line", self.0), from_one("column", self.1))
    }
}

pub fn main() -> std::result::Result<(), Failure> {
    let (requests, mut client, mut adapter) =
        (transport::requests(), Client::default(), Adapter::default());
    loop {
        let request = match adapter.state {
            State::Running => requests.try_recv(),
            _ => requests.recv().map_err(TryRecvError::from),
        };
        match request {
            Ok(Ok(request)) if request["type"] != "request" => {}
            Ok(Ok(request)) => {
                let command = request["command"].as_str().unwrap_or_default();
                let result = adapter.answer(command, &request["arguments"]);
                client.respond(&request, result)?;
                if command == "disconnect" {
                    return Ok(());
                }
            }
            Ok(Err(error)) => return Err(format!("a message cannot be read: {error}").into()),
            Err(TryRecvError::Empty) => adapter.drive(Session::wait),
            Err(TryRecvError::Disconnected) => return Ok(()),
        }
        for (event, body) in std::mem::take(&mut adapter.events) {
            client.tell(event, body)?;
        }
    }
}

impl Adapter {
    fn answer(&mut self, command: &str, arguments: &Value) -> Result<Value> {
        match command {
            "initialize" => return Ok(self.initialize(arguments)),
            "launch" => self.launch(arguments)?,
            "configurationDone" => {
                self.is_configured = true;
                self.begin();
            }
            "setBreakpoints" => return Ok(self.set_breakpoints(arguments)),
            "setDataBreakpoints" => {
                let (items, response) = self.breakpoints.watched(arguments);
                self.change(|session| session.watch(&items));
                return Ok(response);
            }
            "setExceptionBreakpoints" => {}
            "continue" => {
                return self
                    .resume(Motion::Continue, arguments)
                    .map(|()| json!({ "allThreadsContinued": true }));
            }
            "next" => self.resume(Motion::StepOver, arguments)?,
            "stepIn" => self.resume(Motion::StepIn, arguments)?,
            "stepOut" => self.resume(Motion::StepOut, arguments)?,
            "nextFrame" => {
                self.resume(Motion::NextFrame, arguments)?;
                // The client knows of no such request, and so not that it runs the program.
                self.events.push((
                    "continued",
                    json!({ "threadId": 1, "allThreadsContinued": true }),
                ));
            }
            "pause" if matches!(self.state, State::Running) => self.drive(Session::pause),
            "pause" => {}
            "terminate" => self.end(),
            "disconnect" => self.session = None,
            "threads" if !matches!(self.state, State::Halted(_)) => {
                return Ok(Inspector::default().threads());
            }
            _ => return self.inspect(command, arguments),
        }
        Ok(Value::Null)
    }

    fn inspect(&mut self, command: &str, arguments: &Value) -> Result<Value> {
        let halted = match (&mut self.state, &mut self.session) {
            (State::Halted(inspector), Some(session)) => Ok((inspector, session)),
            _ => Err("the program must be paused for this".to_owned()),
        };
        match command {
            "threads" => Ok(halted?.0.threads()),
            "stackTrace" => {
                halted.and_then(|(it, session)| it.stack_trace(session, self.numbering, arguments))
            }
            "scopes" => halted.and_then(|(it, session)| it.scopes(session, arguments)),
            "variables" => halted.and_then(|(it, session)| it.variables(session, arguments)),
            "evaluate" => halted.and_then(|(it, session)| it.evaluate(session, arguments)),
            "setVariable" => {
                halted.and_then(|(it, session)| it.set(session, arguments, &arguments["name"]))
            }
            "setExpression" => halted
                .and_then(|(it, session)| it.set(session, arguments, &arguments["expression"])),
            "dataBreakpointInfo" => {
                let name = arguments["name"].as_str().unwrap_or_default();
                Ok(
                    match halted.and_then(|(it, session)| it.item(session, arguments, name)) {
                        Ok((_, item)) => self.breakpoints.offer(item),
                        Err(why) => json!({ "dataId": null, "description": why }),
                    },
                )
            }
            _ => Err(format!("ugb64 does not support the request `{command}`")),
        }
    }

    fn initialize(&mut self, arguments: &Value) -> Value {
        let from_zero = |name: &str| usize::from(arguments[name] == false);
        self.numbering = Numbering(from_zero("linesStartAt1"), from_zero("columnsStartAt1"));
        self.events.push(("initialized", json!({})));
        json!({
            "supportsConfigurationDoneRequest": true,
            "supportsConditionalBreakpoints": true,
            "supportsDataBreakpoints": true,
            "supportsEvaluateForHovers": true,
            "supportsSetVariable": true,
            "supportsSetExpression": true,
            "supportsTerminateRequest": true,
        })
    }

    fn launch(&mut self, arguments: &Value) -> Result<()> {
        if self.session.is_some() {
            return Err("a program has been launched already".into());
        }
        self.session = Some(launch::launch(arguments, &mut |text| self.say(text))?);
        self.launch = arguments.clone();
        for breakpoint in self.place_breakpoints().into_values() {
            self.events.push((
                "breakpoint",
                json!({ "reason": "changed", "breakpoint": breakpoint }),
            ));
        }
        self.begin();
        Ok(())
    }

    /// The program starts once it has been both launched and configured, in either order.
    fn begin(&mut self) {
        if self.is_configured && self.session.is_some() && matches!(self.state, State::Idle) {
            let motion = match self.launch["stopOnEntry"] == true && self.launch["noDebug"] != true
            {
                true => Motion::Entry,
                false => Motion::Continue,
            };
            self.run(motion, None);
        }
    }

    fn set_breakpoints(&mut self, arguments: &Value) -> Value {
        let ids = self.breakpoints.replace(arguments);
        let answers = self.place_breakpoints();
        json!({ "breakpoints": Vec::from_iter(ids.iter().map(|id| &answers[id])) })
    }

    fn place_breakpoints(&mut self) -> std::collections::BTreeMap<usize, Value> {
        let program = self.session.as_ref().map(|it| &it.program);
        let (placed, answers) = self.breakpoints.place(program, self.numbering);
        if self.launch["noDebug"] != true {
            self.change(|session| session.breakpoints = placed);
        }
        answers
    }

    fn change(&mut self, change: impl FnOnce(&mut Session<C64>)) {
        match self.state {
            State::Running => self.drive(|session| session.change(change)),
            _ => self.session.as_mut().map_or((), change),
        }
    }

    fn resume(&mut self, motion: Motion, arguments: &Value) -> Result<()> {
        let State::Halted(inspector) = &self.state else {
            return Err("the program is not paused".into());
        };
        self.run(motion, inspector.context(&arguments["threadId"]));
        Ok(())
    }

    fn run(&mut self, motion: Motion, thread: Option<Context>) {
        self.state = State::Running;
        self.drive(|session| session.resume_thread(motion, thread).map(|()| Vec::new()));
    }

    /// Does something to a running program, and tells the client what comes of it.
    fn drive(&mut self, act: impl FnOnce(&mut Session<C64>) -> Result<Vec<Event>>) {
        match self.session.as_mut().map(act) {
            Some(Ok(events)) if events.is_empty() => {}
            Some(Ok(events)) => self.report(events),
            Some(Err(why)) => {
                self.has_failed |= why != monitor::CLOSED;
                self.say(why + "\n");
                self.end();
            }
            None => {}
        }
    }

    fn report(&mut self, events: Vec<Event>) {
        let Some(session) = &self.session else {
            return;
        };
        let (mut reason, mut remarks, mut hits) = (None, Vec::new(), Vec::new());
        let mut is_over = false;
        for event in events {
            let (why, remark) = match event {
                Event::Breakpoint(id) => {
                    hits.push(id);
                    (Some("breakpoint"), None)
                }
                Event::BadCondition(id, why) => {
                    hits.push(id);
                    (
                        Some("breakpoint"),
                        Some(format!("the condition fails: {why}")),
                    )
                }
                Event::Changed(change) => {
                    let place = change.statement.map(|it| session.program.sources.place(it));
                    let place = place.map_or(String::new(), |it| format!(" at {it}"));
                    (Some("data breakpoint"), Some(format!("{change}{place}")))
                }
                Event::Entry => (Some("entry"), None),
                Event::Step => (Some("step"), None),
                Event::Paused => (Some("pause"), None),
                Event::Fault(message) | Event::Crashed(message) => {
                    self.has_failed = true;
                    (Some("exception"), Some(message))
                }
                Event::Ended => {
                    is_over = !session.program.has_handlers() || self.has_failed;
                    (None, Some("the program has ended".into()))
                }
                Event::Left => {
                    is_over = true;
                    (
                        None,
                        Some("another program takes over, which is not debugged".into()),
                    )
                }
            };
            reason = why.or(reason);
            remarks.extend(remark);
        }
        let (inspector, text) = (Inspector::new(session), remarks.join("\n"));
        // VICE stays open, to show the last picture.
        let screen = match &session.target {
            C64::Embedded(c64) if is_over => Some(c64.machine.text()),
            _ => None,
        };
        if !text.is_empty() {
            self.say(format!("{text}\n"));
        }
        match (reason, screen) {
            (Some(reason), _) => {
                let mut body = json!({
                    "reason": reason,
                    "threadId": inspector.running_thread(),
                    "allThreadsStopped": true,
                    "hitBreakpointIds": hits,
                });
                if !text.is_empty() {
                    body["text"] = text.into();
                }
                self.events.push(("stopped", body));
                self.state = State::Halted(inspector);
            }
            (None, Some(screen)) => {
                self.events.push((
                    "output",
                    json!({ "category": "stdout", "output": screen + "\n" }),
                ));
                self.end();
            }
            (None, None) => self.run(Motion::Continue, None),
        }
    }

    fn say(&mut self, text: String) {
        self.events
            .push(("output", json!({ "category": "console", "output": text })));
    }

    fn end(&mut self) {
        (self.session, self.state) = (None, State::Idle);
        self.events
            .push(("exited", json!({ "exitCode": u8::from(self.has_failed) })));
        self.events.push(("terminated", json!({})));
    }
}
