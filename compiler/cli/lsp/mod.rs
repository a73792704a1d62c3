//! `ugb64 lsp`: a language server on standard input and output.

mod convert;
mod requests;
mod workspace;

use std::error::Error;

use lsp_server::{Connection, Message, Notification};
use lsp_types::notification::{
    DidChangeTextDocument, DidCloseTextDocument, DidOpenTextDocument, DidSaveTextDocument,
    Notification as Kind, PublishDiagnostics,
};
use ugb64::Options;
use workspace::Workspace;

use crate::Failure;

#[derive(clap::Args)]
pub struct Args {
    /// Read programs by the rules of 10-liner contests
    #[arg(short = '1')]
    ten_liner: bool,
    /// Some editors pass this, and there is no other way to connect
    #[arg(long, hide = true)]
    stdio: bool,
}

pub fn main(args: &Args) -> Result<(), Failure> {
    let mut options = Options::default();
    options.ten_liner = args.ten_liner;
    let (connection, threads) = Connection::stdio();
    let served = serve(connection, Workspace::new(options)).and_then(|()| Ok(threads.join()?));
    served.map_err(|error| format!("the connection to the editor failed: {error}").into())
}

fn serve(connection: Connection, mut workspace: Workspace) -> Result<(), Box<dyn Error>> {
    connection.initialize(serde_json::to_value(requests::capabilities())?)?;
    for message in &connection.receiver {
        match message {
            Message::Request(request) if connection.handle_shutdown(&request)? => break,
            Message::Request(request) => connection
                .sender
                .send(requests::answer(&mut workspace, request).into())?,
            Message::Notification(notification) => note(&mut workspace, &notification),
            Message::Response(_) => {}
        }
        // While keystrokes are waiting, the text is not worth compiling.
        if connection.receiver.is_empty() {
            for report in workspace.new_diagnostics() {
                connection
                    .sender
                    .send(Notification::new(PublishDiagnostics::METHOD.into(), report).into())?;
            }
        }
    }
    Ok(())
}

fn note(workspace: &mut Workspace, notification: &Notification) {
    if let Some(opened) = params::<DidOpenTextDocument>(notification) {
        workspace.edit(opened.text_document.uri, opened.text_document.text);
    } else if let Some(mut changed) = params::<DidChangeTextDocument>(notification) {
        if let Some(whole) = changed.content_changes.pop() {
            workspace.edit(changed.text_document.uri, whole.text);
        }
    } else if let Some(closed) = params::<DidCloseTextDocument>(notification) {
        workspace.close(&closed.text_document.uri);
    } else if params::<DidSaveTextDocument>(notification).is_some() {
        workspace.forget_results();
    }
}

fn params<N: Kind>(notification: &Notification) -> Option<N::Params> {
    let params = (notification.method == N::METHOD).then(|| notification.params.clone());
    serde_json::from_value(params?).ok()
}
