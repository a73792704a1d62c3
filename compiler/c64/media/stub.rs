//! Assembles the code that stands outside a program: its unpacker, and a cartridge's start.

use crate::asm::{self, Kind, Owner, Section};

/// Text in which each `;;; part` line starts a piece with an address of its own.
pub struct Stub(Vec<Section>);

const OWN_TEXT: &str = "a stub assembles with any values";

impl Stub {
    pub fn new(text: &str, values: &[(&str, usize)]) -> Self {
        let mut equates = Section::new("values", Kind::Equates, Owner::Runtime);
        for (name, value) in values {
            equates.line(format!("{name} = {value}"));
        }
        let parts = text.split(";;; part ").skip(1).map(|part| {
            let (name, lines) = part.split_once('\n').expect(OWN_TEXT);
            let mut section = Section::new(name, Kind::Code, Owner::Runtime);
            section.line(lines);
            section
        });
        Stub([equates].into_iter().chain(parts).collect())
    }

    /// The bytes of each part, to run at these addresses.
    pub fn at<const N: usize>(&self, addresses: [usize; N]) -> [Vec<u8>; N] {
        let addresses = Vec::from_iter([0].into_iter().chain(addresses).map(|it| it as u16));
        let located = asm::assemble(&self.0).and_then(|object| object.locate(&addresses));
        let parts = located.expect(OWN_TEXT).bytes.split_off(1);
        parts.try_into().expect(OWN_TEXT)
    }
}
