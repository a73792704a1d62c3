//! Places a program in the C64's memory, and writes the files that hold it.

mod boot;
mod crossings;
pub mod debug_map;
mod image;
mod layout;
mod listing;
mod map;
pub mod media;
mod memory;
mod overflow;
mod space;

pub use image::Image;
use layout::{Layout, Request};
pub use map::{MemoryMap, Region};
pub use media::DiskImage;
pub use memory::{MEMORY, Memory};

use crate::asm::{self, Kind, Line, Owner, Piece, Placement, Section};
use crate::runtime::Runtime;
use crate::source::Diagnostic;

/// A larger section fits only below the text screen.
const LARGE_PART: usize = 0x4000;

#[derive(Debug)]
pub enum LinkError {
    /// Smaller code might fit. At least this many bytes are missing.
    TooLarge(Diagnostic, usize),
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
            Self::TooLarge(error, _) => vec![error],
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
    let mut sizes = measure(&sections)?;
    if runtime.restores_data {
        sections.push(boot::first_values(&sections, &sizes));
    }
    if start_up_is_in_the_way(memory, &sections, &sizes, &runtime) {
        boot::start_elsewhere(&mut sections, start);
    }
    if sections.len() > sizes.len() {
        sizes = measure(&sections)?;
    }

    let mut arranged = arrange(memory, &sections, &sizes, boot, &runtime, false);
    let mut warnings = Vec::new();
    if let Err(LinkError::TooLarge(..)) = arranged {
        let has_large_part = sizes.iter().any(|piece| piece.size > LARGE_PART);
        if has_large_part {
            boot::start_elsewhere(&mut sections, start);
        }
        let again = |sections: &[Section]| {
            arrange(
                memory,
                sections,
                &measure(sections)?,
                boot,
                &runtime,
                has_large_part,
            )
        };
        let mut retried = again(&sections);
        if retried.is_err() && runtime.restores_data {
            let arrays = sections.iter_mut().filter(|it| it.owner != Owner::Runtime);
            arrays.for_each(|section| section.is_written = false);
            sections[boot + 1] = boot::first_values(&sections, &sizes);
            retried = again(&sections);
            let message = "there is no room for RUN to give arrays and pictures their first values";
            warnings.push(Diagnostic::warning(None, message));
        }
        arranged = retried.or(arranged);
    }
    let Arrangement {
        layout,
        mut preparation,
        spare,
        growth,
    } = arranged?;
    if spare > 0 {
        preparation.push(Line::Reserve(spare));
    }
    sections[boot] = preparation;
    for (section, growth) in sections.iter_mut().zip(growth) {
        if let Placement::Growing { .. } = section.placement {
            section.push(Line::Reserve(growth));
            section.label(format!("{}_end", section.name));
        }
    }
    warnings.extend(overflow::intrusions(&sections, &layout, &runtime));
    let mut image = Image::new(sections, layout, &runtime)?;
    image.warnings = warnings;
    Ok(image)
}

fn measure(sections: &[Section]) -> Result<Vec<Piece>, LinkError> {
    Ok(asm::assemble(sections)?.pieces)
}

struct Arrangement {
    layout: Layout,
    /// The code that prepares memory, and the bytes that are left of the room for it.
    preparation: Section,
    spare: usize,
    /// How much more than it asked for each section has got.
    growth: Vec<usize>,
}

fn arrange(
    memory: &'static Memory,
    sections: &[Section],
    sizes: &[Piece],
    boot: usize,
    runtime: &Runtime,
    largest_first: bool,
) -> Result<Arrangement, LinkError> {
    let mut requests: Vec<Request> = sections.iter().zip(sizes).map(Request::new).collect();
    // The code that prepares memory depends on the layout, and itself takes room in it.
    loop {
        let layout = Layout::new(memory, &requests, runtime, largest_first)?;
        let preparation = boot::prepare_memory(sections, &layout, runtime);
        let size = measure(std::slice::from_ref(&preparation))?[0].size;
        if let Some(spare) = requests[boot].size.checked_sub(size) {
            let slots = layout.slots.iter().zip(&requests);
            let growth = slots.map(|(slot, it)| slot.size - it.size).collect();
            return Ok(Arrangement {
                layout,
                preparation,
                spare,
                growth,
            });
        }
        requests[boot].size = size;
    }
}

/// Whether a file has to go where start-up would be.
fn start_up_is_in_the_way(
    memory: &Memory,
    sections: &[Section],
    sizes: &[Piece],
    runtime: &Runtime,
) -> bool {
    let fixed = sections
        .iter()
        .zip(sizes)
        .filter_map(|(section, piece)| match section.placement {
            Placement::At(at) => Some((section.owner, at.into()..usize::from(at) + piece.size)),
            _ => None,
        });
    let (own, files): (Vec<_>, Vec<_>) = fixed.partition(|(owner, _)| *owner == Owner::Runtime);
    let end = own.iter().map(|(_, it)| it.end).max().unwrap_or(0);
    let required = runtime.kept.iter().filter(|it| it.is_required);
    let mut wanted = (files.iter().map(|(_, it)| it)).chain(required.map(|it| &it.addresses));
    wanted.any(|it| it.start < end && memory.load_address() < it.end)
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
