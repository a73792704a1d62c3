//! The `ugb64` command.

#![allow(
    clippy::disallowed_methods,
    clippy::disallowed_types,
    clippy::disallowed_macros
)]

mod arguments;
mod build;
mod check;
mod dap;
mod files;
mod fmt;
mod game;
mod lsp;
mod medium;
mod profile;
mod record;
mod run;
mod saves;
mod source;
mod trace;
mod upstream;
mod vice;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

/// The deepest program that we accept needs more than the 1 MiB that Windows gives `main`.
const STACK_BYTES: usize = 16 << 20;

const OWN_FAULT: u8 = 101;

const EXAMPLES: &str = "\
Examples:
  ugb64 -o game.prg game.bas               Compile a program
  ugb64 -O d64 -o game.d64 game.bas        Put it on a disk image
  ugb64 --crunch -o game.crt game.bas      Pack it, and put it on a cartridge
  ugb64 -Os --map -o game.prg game.bas     Favour size, and show where the memory went
  ugb64 -c game.cfg game.bas game.asm      Write assembly for ca65 and ld65
  ugb64 run game.bas                       Compile it and start it in VICE";

/// An optimising cross-compiler from the ugBASIC dialect to the Commodore 64.
#[derive(Parser)]
#[command(
    name = "ugb64",
    version,
    after_help = EXAMPLES,
    arg_required_else_help = true,
    args_conflicts_with_subcommands = true,
    args_override_self = true,
    subcommand_negates_reqs = true
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    build: build::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Compile a program and start it in VICE, or run it unseen on the embedded C64
    Run(Box<run::Args>),
    /// Show where a program's cycles go, by line, procedure and runtime routine
    Profile(profile::Args),
    /// Report errors and warnings without writing a file
    Check(check::Args),
    /// Indent and space programs, and spell out their keywords
    Fmt(fmt::Args),
    /// Serve an editor, by the Language Server Protocol
    Lsp(lsp::Args),
    /// Serve a debugger, by the Debug Adapter Protocol
    Dap,
    /// Print the script that completes this command in a shell
    Completions { shell: clap_complete::Shell },
}

/// Why the command ends with status 1.
enum Failure {
    /// Diagnostics have been printed.
    Reported,
    Message(String),
}

impl From<String> for Failure {
    fn from(message: String) -> Self {
        Failure::Message(message)
    }
}

impl From<&str> for Failure {
    fn from(message: &str) -> Self {
        Failure::Message(message.into())
    }
}

fn main() -> ExitCode {
    let worker = std::thread::Builder::new().stack_size(STACK_BYTES);
    let outcome = worker
        .spawn(execute)
        .map_or_else(|_| Ok(execute()), |worker| worker.join());
    outcome.unwrap_or_else(|_| {
        files::say("error: this is a fault in ugb64, not in your program; please report it\n");
        ExitCode::from(OWN_FAULT)
    })
}

fn execute() -> ExitCode {
    let cli = arguments::parse();
    let result = match cli.command {
        None => build::main(&cli.build),
        Some(Command::Run(args)) => run::main(&args),
        Some(Command::Profile(args)) => profile::main(&args),
        Some(Command::Check(args)) => check::main(&args),
        Some(Command::Fmt(args)) => fmt::main(&args),
        Some(Command::Lsp(args)) => lsp::main(&args),
        Some(Command::Dap) => dap::main(),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "ugb64", &mut script);
            files::print(&script)
        }
    };
    match result {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Failure::Reported) => {}
        Err(Failure::Message(message)) => files::say(&format!("error: {message}\n")),
    }
    ExitCode::FAILURE
}
