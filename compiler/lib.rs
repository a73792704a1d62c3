//! An optimising cross-compiler from the ugBASIC dialect to the Commodore 64.
//!
//! ```
//! let files = ugb64::MemoryFiles::default().with("game.bas", "PRINT 6 * 7");
//! let compiled = ugb64::compile("game.bas".as_ref(), &files, &ugb64::Options::default());
//! assert!(compiled.diagnostics.is_empty());
//! assert_eq!(compiled.output.unwrap().prg()[..2], [0x01, 0x08]);
//! ```

// The build without tests holds the core to clippy.toml.
#![cfg_attr(
    test,
    allow(
        clippy::disallowed_methods,
        clippy::disallowed_types,
        clippy::disallowed_macros
    )
)]

mod abi;
mod asm;
mod assets;
mod c64;
#[doc(hidden)]
pub mod debug;
#[doc(hidden)]
pub mod editor;
#[doc(hidden)]
pub mod emulator;
mod expand;
mod ir;
mod library;
mod lower;
mod mos6502;
mod opt;
mod pipeline;
mod runtime;
mod sema;
mod source;
mod syntax;
#[cfg(test)]
mod tests;
mod tree;

pub use c64::{DiskImage, Image};
pub use opt::Optimisation;
pub use pipeline::{Compilation, Options, compile};
pub use source::{Diagnostic, FileId, Files, MemoryFiles, Severity, SourceMap, Span};

/// What the command line and the tests need. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::asm::{Kind, Owner};
    pub use crate::c64::{MemoryMap, media};
    pub use crate::pipeline::{Stage, link_alone, show, trial};
    pub use crate::{debug, editor, emulator};

    pub mod abi {
        pub use crate::abi::{Clobbers, Place, Symbol, reaches, units};
    }
}
