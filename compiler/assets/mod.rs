//! Every format that is read: pictures, palettes, fonts, maps, tables, MIDI and SID.
//!
//! A reader takes a file's bytes. Its error completes the sentence "the file cannot be used: ...".

pub mod bitmap;
pub mod characters;
pub mod charpad;
pub mod disk;
pub mod effect;
pub mod embedded;
pub mod glyphs;
mod koala;
pub mod midi;
mod packing;
pub mod palette;
pub mod patch;
pub mod picture;
mod reader;
pub mod sid;
pub mod sprite;
pub mod spritepad;
pub mod table;
pub mod tiled;
pub mod zx0;
