//! The server's life, from `initialize` to `exit`.
//!
//! One thread reads the editor's messages and another builds, so no request waits for a build.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Sender};
use std::thread;

use lsp_server::{ErrorCode, Message, Notification, Request};
use lsp_types::{
    DidChangeTextDocumentNotification, DidChangeWorkspaceFoldersNotification,
    DidCloseTextDocumentNotification, DidOpenTextDocumentNotification, Notification as Kind,
    TextDocumentContentChangeEvent as Change, WorkspaceFolder,
};
use serde_json::json;
use ugb64::Options;

use super::capabilities::{self, Client};
use super::convert;
use super::diagnostics::{Build, Marked, Reports};
use super::requests::{self, refusal};
use super::workspace::Workspace;

const OWN_FAULT: &str = "this is a fault in ugb64, not in your program; please report it";

pub enum Ending {
    Orderly,
    WithoutShutdown,
}

enum Event {
    Message(Message),
    /// Something arrived that is not a message.
    Garbled(String),
    EndOfInput,
    /// The build of a revision has ended, with reports unless the compiler failed.
    Built(u64, Option<Reports>),
}

#[derive(Clone, Copy)]
enum Stage {
    Starting,
    Serving(Client),
    ShutDown,
}

struct Server {
    stage: Stage,
    workspace: Workspace,
    marked: Marked,
    /// The revision of the latest build.
    built: u64,
    is_building: bool,
    waiting: VecDeque<Event>,
}

pub fn serve(options: Options) -> io::Result<Ending> {
    let (sender, events) = mpsc::channel();
    let for_reader = sender.clone();
    thread::Builder::new().spawn(move || {
        drop(catch_unwind(|| read_messages(&for_reader)));
        drop(for_reader.send(Event::EndOfInput));
    })?;
    let mut server = Server {
        stage: Stage::Starting,
        workspace: Workspace::new(options),
        marked: Marked::default(),
        built: 0,
        is_building: false,
        waiting: VecDeque::new(),
    };
    loop {
        server.waiting.extend(events.try_iter());
        // While keystrokes are waiting, the text is not worth compiling.
        if server.waiting.is_empty() {
            server.start_build(&sender)?;
            server.waiting.extend(events.recv());
        }
        match server.waiting.pop_front() {
            Some(Event::Message(Message::Notification(it))) if it.method == "exit" => break,
            Some(Event::Message(Message::Notification(it))) => server.note(&it)?,
            Some(Event::Message(Message::Request(request))) => server.answer(&request)?,
            Some(Event::Message(Message::Response(_))) => {}
            Some(Event::Garbled(reason)) => refuse_garbled(&reason)?,
            Some(Event::Built(revision, reports)) => server.publish(revision, reports)?,
            Some(Event::EndOfInput) => return Ok(Ending::Orderly),
            None => break,
        }
    }
    Ok(match server.stage {
        Stage::ShutDown => Ending::Orderly,
        _ => Ending::WithoutShutdown,
    })
}

fn read_messages(events: &Sender<Event>) {
    let mut input = io::stdin().lock();
    loop {
        let event = match Message::read(&mut input) {
            Ok(Some(message)) => Event::Message(message),
            Err(error) if error.kind() == ErrorKind::InvalidData => {
                Event::Garbled(error.to_string())
            }
            Ok(None) | Err(_) => return,
        };
        if events.send(event).is_err() {
            return;
        }
    }
}

fn send(message: impl Into<Message>) -> io::Result<()> {
    message.into().write(&mut io::stdout().lock())
}

/// The library has no response with a null id.
fn refuse_garbled(reason: &str) -> io::Result<()> {
    let error = json!({"code": ErrorCode::ParseError as i32, "message": reason});
    let text = json!({"jsonrpc": "2.0", "id": null, "error": error}).to_string();
    let mut output = io::stdout().lock();
    write!(output, "Content-Length: {}\r\n\r\n{text}", text.len())?;
    output.flush()
}

impl Server {
    fn answer(&mut self, request: &Request) -> io::Result<()> {
        let id = request.id.clone();
        let refuse = |code, message| refusal(request, code, message);
        send(match (self.stage, request.method.as_str()) {
            (Stage::Starting, "initialize") => {
                let client = Client::read(&request.params);
                self.stage = Stage::Serving(client);
                self.workspace.folders = capabilities::folders(&request.params);
                lsp_server::Response::new_ok(id, capabilities::offer(client))
            }
            (Stage::Starting, _) => {
                refuse(ErrorCode::ServerNotInitialized, "`initialize` comes first")
            }
            (Stage::ShutDown, _) => refuse(ErrorCode::InvalidRequest, "the server has shut down"),
            (_, "initialize") => {
                refuse(ErrorCode::InvalidRequest, "the server has started already")
            }
            (_, "shutdown") => {
                self.stage = Stage::ShutDown;
                lsp_server::Response::new_ok(id, ())
            }
            _ if self.is_cancelled(request) => refuse(ErrorCode::RequestCanceled, "cancelled"),
            (Stage::Serving(client), _) => {
                let answer = || requests::answer(&mut self.workspace, client, request);
                catch_unwind(AssertUnwindSafe(answer))
                    .unwrap_or_else(|_| refuse(ErrorCode::InternalError, OWN_FAULT))
            }
        })
    }

    fn is_cancelled(&self, request: &Request) -> bool {
        let id = json!(request.id);
        self.waiting.iter().any(|event| {
            matches!(event, Event::Message(Message::Notification(it))
                if it.method == "$/cancelRequest" && it.params["id"] == id)
        })
    }

    fn note(&mut self, notification: &Notification) -> io::Result<()> {
        let Stage::Serving(client) = self.stage else {
            return Ok(());
        };
        let workspace = &mut self.workspace;
        if let Some(opened) = params::<DidOpenTextDocumentNotification>(notification) {
            let document = opened.text_document;
            workspace
                .buffers
                .set(document.uri, document.version, &document.text);
            workspace.note_other_files();
        } else if let Some(mut changed) = params::<DidChangeTextDocumentNotification>(notification)
        {
            if let Some(Change::TextDocumentContentChangeWholeDocument(whole)) =
                changed.content_changes.pop()
            {
                let document = changed.text_document;
                workspace.buffers.set(
                    document.text_document_identifier.uri,
                    document.version,
                    &whole.text,
                );
                workspace.note_edit();
            }
        } else if let Some(closed) = params::<DidCloseTextDocumentNotification>(notification) {
            workspace.buffers.close(&closed.text_document.uri);
            workspace.note_other_files();
        } else if let Some(changed) = params::<DidChangeWorkspaceFoldersNotification>(notification)
        {
            let path = |folder: &WorkspaceFolder| convert::file(&folder.uri);
            for removed in changed.event.removed.iter().filter_map(path) {
                workspace.folders.remove(&removed);
            }
            workspace
                .folders
                .extend(changed.event.added.iter().filter_map(path));
            workspace.note_other_files();
        }
        match notification.method.as_str() {
            "textDocument/didSave" | "workspace/didChangeWatchedFiles" => {
                workspace.note_other_files()
            }
            "initialized" if client.watches_files => {
                let (id, method) = (
                    "watch".to_owned().into(),
                    "client/registerCapability".into(),
                );
                send(Request::new(id, method, capabilities::file_watcher()))?;
            }
            _ => {}
        }
        Ok(())
    }

    fn start_build(&mut self, events: &Sender<Event>) -> io::Result<()> {
        let revision = self.workspace.revision;
        if self.is_building || self.built == revision || !matches!(self.stage, Stage::Serving(_)) {
            return Ok(());
        }
        (self.is_building, self.built) = (true, revision);
        let build = Build {
            mains: self.workspace.mains(),
            buffers: self.workspace.buffers.clone(),
            options: self.workspace.options.clone(),
        };
        let events = events.clone();
        let run =
            move || drop(events.send(Event::Built(revision, catch_unwind(|| build.run()).ok())));
        thread::Builder::new()
            .stack_size(crate::STACK_BYTES)
            .spawn(run)
            .map(drop)
    }

    /// The reports on a text that has changed since would point at the wrong places.
    fn publish(&mut self, revision: u64, reports: Option<Reports>) -> io::Result<()> {
        self.is_building = false;
        if revision != self.workspace.revision || !matches!(self.stage, Stage::Serving(_)) {
            return Ok(());
        }
        let Some(reports) = reports else {
            let params = json!({"type": lsp_types::MessageType::Error, "message": OWN_FAULT});
            return send(Notification::new("window/showMessage".into(), params));
        };
        let mut reports = self.marked.replace(reports).into_iter();
        reports.try_for_each(|it| {
            send(Notification::new(
                "textDocument/publishDiagnostics".into(),
                it,
            ))
        })
    }
}

fn params<N: Kind>(notification: &Notification) -> Option<N::Params> {
    let params = (notification.method == N::METHOD.as_str()).then(|| notification.params.clone());
    serde_json::from_value(params?).ok()
}
