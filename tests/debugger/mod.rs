//! The debugger: as a library, from the command line and by its protocol.

mod builds;
mod command_line;
mod protocol;
mod stepping;
mod variables;
