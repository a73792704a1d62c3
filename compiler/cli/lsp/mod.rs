//! `ugb64 lsp`: a language server on standard input and output.

mod buffers;
mod capabilities;
mod convert;
mod diagnostics;
mod edits;
mod highlights;
mod programs;
mod queries;
mod requests;
mod server;
mod workspace;

use ugb64::Options;

use crate::Failure;

#[derive(clap::Args)]
pub struct Args {
    /// Read programs by the rules of 10-liner contests
    #[arg(short = '1')]
    ten_liner: bool,
    /// Some editors pass this, and there is no other way to connect
    #[arg(long, hide = true)]
    stdio: bool,
    /// The server ends with its input, so it need not watch this process
    #[arg(long = "clientProcessId", hide = true)]
    client_process: Option<u32>,
}

pub fn main(args: &Args) -> Result<(), Failure> {
    let mut options = Options::default();
    options.ten_liner = args.ten_liner;
    match server::serve(options) {
        Ok(server::Ending::Orderly) => Ok(()),
        Ok(server::Ending::WithoutShutdown) => Err(Failure::Reported),
        Err(error) => Err(format!("the connection to the editor failed: {error}").into()),
    }
}
