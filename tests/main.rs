//! The integration tests, in one binary. docs/testing.md describes them.

#![allow(
    clippy::disallowed_methods,
    clippy::disallowed_types,
    clippy::disallowed_macros
)]

mod arcade;
mod art;
mod bench;
mod command_line;
mod conformance;
mod debugger;
mod disk;
mod editor;
mod games;
mod graphics;
mod handlers;
mod input;
mod language;
mod layers;
mod memory;
mod optimiser;
mod pace;
mod profile;
mod random;
mod release;
mod restart;
mod runtime;
mod sound;
mod source_files;
mod sprites;
mod storage;
mod support;
mod text;
mod time;
mod workbench;
