//! Keeps a source file that is named like a subcommand from being taken for one.

use std::ffi::OsString;
use std::path::Path;

use clap::Parser;

use crate::{Cli, files};

/// The subcommands that came after builds could name their source first.
const LATER_COMMANDS: [&str; 2] = ["fmt", "dap"];

/// `ugb64 fmt -o game.prg` compiles the file `fmt`, if there is one and the line makes sense so.
pub fn parse() -> Cli {
    let mut arguments: Vec<OsString> = std::env::args_os().collect();
    if let Some(first) = arguments.get_mut(1)
        && LATER_COMMANDS.iter().any(|name| first == name)
        && Path::new(first).is_file()
    {
        *first = Path::new(".").join(&first).into();
        let is_input = |path: &Path| path.is_dir() || files::is_basic(path) && path.exists();
        if let Ok(cli) = Cli::try_parse_from(arguments)
            && !cli.build.assembly.as_deref().is_some_and(is_input)
        {
            return cli;
        }
    }
    Cli::parse()
}
