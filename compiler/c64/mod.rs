//! Places a program in the C64's memory, and writes the files that hold it.

mod boot;
mod d64;
mod image;
mod layout;
mod listing;
mod map;
mod memory;
mod overflow;
mod space;

use crate::asm::{self, Kind, Line, Owner, Placement, Section};
use crate::runtime::Runtime;
use crate::source::Diagnostic;
pub use d64::DiskImage;
pub use image::Image;
use layout::{Layout, Request};
pub use map::{MemoryMap, Region};
pub use memory::{MEMORY, Memory};

#[derive(Debug)]
pub enum LinkError {
    /// Smaller code might fit.
    TooLarge(Diagnostic),
    Invalid(Vec<Diagnostic>),
}

impl From<Vec<Diagnostic>> for LinkError {
    fn from(errors: Vec<Diagnostic>) -> Self {
        Self::Invalid(errors)
    }
}

impl LinkError {
    pub fn into_diagnostics(self) -> Vec<Diagnostic> {
        match self {
            Self::TooLarge(error) => vec![error],
            Self::Invalid(errors) => errors,
        }
    }
}

/// Links the program's sections with its runtime.
pub fn build(
    memory: &'static Memory,
    mut runtime: Runtime,
    program: Vec<Section>,
) -> Result<Image, LinkError> {
    let start = Placement::At(memory.load_address() as u16);
    let mut sections = in_reading_order(std::mem::take(&mut runtime.sections), program, start);
    let boot = sections.len();
    sections.push(boot::placeholder());
    let object = asm::assemble(&sections)?;
    let mut requests: Vec<Request> = sections
        .iter()
        .zip(&object.pieces)
        .map(Request::new)
        .collect();

    // The code that prepares memory depends on the layout, and itself takes room in it.
    let (layout, mut preparation, spare) = loop {
        let layout = Layout::new(memory, &requests, &runtime)?;
        let code = boot::prepare_memory(&layout, &runtime);
        let size = asm::assemble(std::slice::from_ref(&code))?.pieces[0].size;
        match requests[boot].size.checked_sub(size) {
            Some(spare) => break (layout, code, spare),
            None => requests[boot].size = size,
        }
    };
    if spare > 0 {
        preparation.push(Line::Reserve(spare));
    }
    let growth = layout.slots.iter().zip(&requests);
    let growth: Vec<usize> = growth
        .map(|(slot, request)| slot.size - request.size)
        .collect();
    sections[boot] = preparation;
    for (section, growth) in sections.iter_mut().zip(growth) {
        if let Placement::Growing { .. } = section.placement {
            section.push(Line::Reserve(growth));
            section.label(format!("{}_end", section.name));
        }
    }
    Ok(Image::new(sections, layout, &runtime)?)
}

/// Equates, start-up, the program, the rest of the runtime, then data and variables.
fn in_reading_order(
    runtime: Vec<Section>,
    program: Vec<Section>,
    start: Placement,
) -> Vec<Section> {
    let mut sections = runtime;
    if let Some(startup) = sections
        .iter_mut()
        .find(|section| section.kind == Kind::Code)
    {
        startup.placement = start;
    }
    sections.extend(program);
    sections.sort_by_key(|section| {
        let is_first = section.placement == start;
        let is_runtime_code = section.kind == Kind::Code && section.owner == Owner::Runtime;
        (section.kind, !is_first, is_runtime_code)
    });
    sections
}
