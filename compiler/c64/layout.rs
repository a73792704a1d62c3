//! Chooses an address for every section.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::Range;
use std::slice::from_ref;

use super::space::{PAGE, Shape, Space};
use super::{LinkError, Memory, crossings, overflow};
use crate::abi::symbol;
use crate::asm::{Branch, Kind, Owner, Piece, Placement, Section};
use crate::runtime::Runtime;
use crate::source::Diagnostic;

/// From the most comfortable layout on.
const ATTEMPTS: [Attempt; 6] = [
    Attempt {
        spares_cycles: true,
        ..Attempt::new(0x1000, false)
    },
    Attempt::new(0x1000, false),
    Attempt::new(PAGE, false),
    Attempt::new(PAGE, true),
    Attempt::new(1, true),
    Attempt::new(0, true),
];

#[derive(Clone, Copy)]
struct Attempt {
    /// How much is left alone from each address that the program names, which may be a table's.
    margin: usize,
    /// Packs by size, and does not spend memory on making the file shorter.
    is_tight: bool,
    /// Keeps loops within pages, if the program has hot code.
    spares_cycles: bool,
}

impl Attempt {
    const fn new(margin: usize, is_tight: bool) -> Self {
        Attempt {
            margin,
            is_tight,
            spares_cycles: false,
        }
    }
}

/// A section, and the room that it needs.
pub struct Request<'s> {
    pub section: &'s Section,
    pub size: usize,
    alignment: usize,
    branches: Vec<Branch>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Slot {
    /// Where the section is while the program runs.
    pub start: usize,
    pub size: usize,
    /// Where LOAD puts it, if it is in the file.
    pub loaded_at: Option<usize>,
}

#[derive(Debug)]
pub struct Layout {
    pub memory: &'static Memory,
    /// One for each section, in order.
    pub slots: Vec<Slot>,
    /// The numbers of the pages to clear.
    pub zeroed_pages: BTreeSet<usize>,
}

struct Packer<'p> {
    requests: &'p [Request<'p>],
    runtime: &'p Runtime,
    attempt: Attempt,
    spares_cycles: bool,
    free: Space,
    layout: Layout,
    /// The sections that found no room.
    unplaced: Vec<usize>,
    /// The section that was placed before all others.
    largest: Option<usize>,
}

impl<'s> Request<'s> {
    pub fn new((section, piece): (&'s Section, &Piece)) -> Self {
        let asked = match section.placement {
            Placement::Aligned(alignment) | Placement::Growing { alignment, .. } => alignment,
            _ => 1,
        };
        Request {
            section,
            size: piece.size,
            alignment: asked.max(piece.alignment).max(1).into(),
            branches: crossings::busy_branches(section, piece),
        }
    }

    fn shape(&self, attempt: Attempt) -> Shape {
        Shape {
            size: self.size,
            alignment: self.alignment,
            in_one_page: self.section.placement == Placement::InOnePage && !attempt.is_tight,
        }
    }

    /// Hot code and its tables come early, so that others fill the gaps that they leave. Those keep
    /// their order, as neighbours crunch better.
    fn may_leave_gap(&self) -> bool {
        let section = self.section;
        !section.branches.is_empty()
            || section.kind.is_loaded() && section.placement == Placement::InOnePage
    }

    fn is_first_line(&self) -> bool {
        self.section.owner == Owner::Runtime && self.section.name == super::boot::FIRST_LINE
    }

    fn fixed_address(&self) -> Option<usize> {
        match self.section.placement {
            Placement::At(address) => Some(address.into()),
            _ => None,
        }
    }
}

impl Slot {
    pub fn addresses(&self) -> Range<usize> {
        self.start..self.start + self.size
    }
}

impl Layout {
    pub fn new(
        memory: &'static Memory,
        requests: &[Request],
        runtime: &Runtime,
        largest_first: bool,
    ) -> Result<Layout, LinkError> {
        check_fixed_addresses(memory, requests).map_err(|error| vec![error])?;
        let mut packer = Packer::run(memory, requests, runtime, ATTEMPTS[0], largest_first);
        for &attempt in &ATTEMPTS[1..] {
            if !packer.unplaced.is_empty() {
                packer = Packer::run(memory, requests, runtime, attempt, largest_first);
            }
        }
        if packer.unplaced.is_empty() {
            return Ok(packer.layout);
        }
        Err(overflow::report(
            memory,
            requests,
            &packer.unplaced,
            &packer.free,
        ))
    }
}

fn check_fixed_addresses(memory: &Memory, requests: &[Request]) -> Result<(), Diagnostic> {
    let mut free = Space::new(&[
        memory.low_ram.start..memory.loadable.end,
        memory.under_kernal.clone(),
    ]);
    for request in requests {
        // A file may be moved over the first line, which has run by then.
        let Some(start) = request.fixed_address().filter(|_| !request.is_first_line()) else {
            continue;
        };
        let wanted = start..start + request.size;
        if free.within(&wanted).map(|gap| gap.len()).sum::<usize>() < request.size {
            let (name, last) = (&request.section.name, wanted.end - 1);
            let message =
                format!("`{name}` must be at ${start:04X}-${last:04X}, which is not free");
            return Err(Diagnostic::error(request.section.first_origin(), message));
        }
        free.remove(&wanted);
    }
    Ok(())
}

impl<'p> Packer<'p> {
    fn run(
        memory: &'static Memory,
        requests: &'p [Request<'p>],
        runtime: &'p Runtime,
        attempt: Attempt,
        largest_first: bool,
    ) -> Self {
        let mut packer = Packer {
            requests,
            runtime,
            attempt,
            spares_cycles: attempt.spares_cycles
                && requests.iter().any(|it| !it.section.branches.is_empty()),
            free: Space::new(&memory.ram()),
            layout: Layout {
                memory,
                slots: vec![Slot::default(); requests.len()],
                zeroed_pages: BTreeSet::new(),
            },
            unplaced: Vec::new(),
            largest: None,
        };
        for claim in &runtime.claims {
            packer.free.remove(&claim.addresses);
        }
        for kept in &runtime.kept {
            // What runs into the program's start is a copy of all memory, or a mistake.
            let can_be_kept = !kept.addresses.contains(&memory.load_address());
            if kept.is_required || can_be_kept && attempt.margin > 0 {
                packer.free.remove(&kept.addresses);
            }
        }
        // A hole among the loaded sections makes the file longer, so it is kept small.
        packer.avoid_named_addresses(attempt.margin.min(PAGE));
        packer.place_fixed();
        if largest_first {
            packer.place_largest();
        }
        packer.place_loaded();
        packer.avoid_named_addresses(attempt.margin);
        packer.place_variables();
        packer.place_growing();
        packer
    }

    fn avoid_named_addresses(&mut self, margin: usize) {
        // No program overwrites its own start, so a stretch that reaches into it is an overestimate.
        let (named, memory) = (&self.runtime.named_addresses, self.layout.memory);
        let first = memory.load_address();
        let after = (first as u16..=u16::MAX).find(|address| !named.contains(address));
        let overestimate = first..after.map_or(usize::MAX, usize::from);
        for start in named
            .iter()
            .map(|&address| usize::from(address))
            .filter(|start| !overestimate.contains(start))
        {
            if let Some(area) = memory.ram().iter().find(|area| area.contains(&start)) {
                self.free.remove(&(start..area.end.min(start + margin)));
            }
        }
    }

    fn settle(&mut self, index: usize, start: Option<usize>) {
        let Some(start) = start else {
            return self.unplaced.push(index);
        };
        let request = &self.requests[index];
        let slot = Slot {
            start,
            size: request.size,
            loaded_at: request.section.kind.is_loaded().then_some(start),
        };
        self.free.remove(&slot.addresses());
        self.layout.slots[index] = slot;
    }

    /// The sections that pass the test, the most awkward first.
    fn queue(&self, test: impl Fn(&Request) -> bool) -> Vec<usize> {
        let mut queue: Vec<usize> = (0..self.requests.len()).collect();
        queue.retain(|&index| self.largest != Some(index) && test(&self.requests[index]));
        queue.sort_by_key(|&index| {
            let request = &self.requests[index];
            let kind = request.section.kind;
            let is_large = request.size > if self.attempt.is_tight { 64 } else { PAGE };
            let by_size = is_large && (self.attempt.is_tight || !kind.is_loaded());
            (
                Reverse(by_size.then_some(request.size)),
                Reverse(request.alignment),
                Reverse(self.spares_cycles && request.may_leave_gap()),
            )
        });
        queue
    }

    fn place_fixed(&mut self) {
        for index in self.queue(|request| request.fixed_address().is_some()) {
            self.settle(index, self.requests[index].fixed_address());
        }
    }

    /// Gives the widest gap to the section that needs it. Variables may also lie over the first line.
    fn place_largest(&mut self) {
        let movable = self.queue(|it| {
            matches!(
                it.section.placement,
                Placement::Anywhere | Placement::Aligned(_)
            )
        });
        let Some(index) = movable.into_iter().max_by_key(|&it| self.requests[it].size) else {
            return;
        };
        let (request, loadable) = (&self.requests[index], &self.layout.memory.loadable);
        let shape = request.shape(self.attempt);
        self.largest = Some(index);
        if request.section.kind.is_loaded() {
            return self.settle(index, self.free.find(shape, from_ref(loadable)));
        }
        let second_page = loadable.start.next_multiple_of(PAGE);
        let first_page = second_page - PAGE;
        let first_line = self.requests.iter().find(|it| it.is_first_line());
        let after_line = loadable.start + first_line.map_or(0, |line| line.size);
        let is_clear = (self.free.gaps().iter()).any(|gap| {
            gap.start == after_line && gap.end >= (first_page + shape.size).next_multiple_of(PAGE)
        });
        let start = match is_clear && first_page.is_multiple_of(shape.alignment) {
            true => Some(first_page),
            false => self.free.whole_pages().find(shape, from_ref(loadable)),
        };
        self.settle(index, start);
        let taken = self.layout.slots[index].addresses();
        let pages = taken.start / PAGE..taken.end.div_ceil(PAGE);
        self.free.remove(&(pages.start * PAGE..pages.end * PAGE));
        self.layout.zeroed_pages.extend(pages);
    }

    fn place_loaded(&mut self) {
        let loadable = &self.layout.memory.loadable;
        let loaded = self.queue(|request| request.section.kind.is_loaded());
        let total: usize = loaded.iter().map(|&index| self.requests[index].size).sum();
        let first_line = self.requests.iter().find(|it| it.is_first_line());
        let first_free = loadable.start + first_line.map_or(0, |line| line.size);
        for index in loaded {
            let request = &self.requests[index];
            let shape = request.shape(self.attempt);
            let Some(start) = request.fixed_address() else {
                self.place_in_file(index, shape);
                continue;
            };
            // Loading in place would pad the file all the way there.
            let is_far = start > loadable.start + total && !self.attempt.is_tight;
            let is_low = start < first_free && request.section.owner != Owner::Runtime;
            if is_far || is_low || start + request.size > loadable.end {
                let stage = self.free.find(shape, from_ref(loadable));
                match stage {
                    Some(stage) => self.free.remove(&(stage..stage + request.size)),
                    None => self.unplaced.push(index),
                }
                self.layout.slots[index].loaded_at = stage;
            }
        }
    }

    /// Past the start of a bitmap, the file's hole there carries sections for the KERNAL's RAM.
    fn place_in_file(&mut self, index: usize, shape: Shape) {
        let Memory {
            loadable,
            bitmap_pages,
            under_kernal,
            ..
        } = self.layout.memory;
        let shift = under_kernal.start - bitmap_pages.start;
        let start = self.free.find(shape, from_ref(loadable));
        let high = bitmap_pages.start + shift..bitmap_pages.end + shift;
        if start.is_none_or(|start| start >= bitmap_pages.start)
            && self.may_be_under_kernal(self.requests[index].section)
            && self.is_bitmap_blank()
            && !self.runtime.restarts
            && let Some(start) = self.free.find(shape, &[high])
        {
            self.settle(index, Some(start));
            self.layout.slots[index].loaded_at = Some(start - shift);
        } else {
            self.settle(
                index,
                start.map(|start| self.clear_of_crossings(index, start)),
            );
        }
    }

    /// Moves code up from the lowest start that it could have, if that is quicker.
    fn clear_of_crossings(&self, index: usize, lowest: usize) -> usize {
        let request = &self.requests[index];
        if !self.spares_cycles || request.alignment > 1 || request.branches.is_empty() {
            return lowest;
        }
        let above = lowest..self.layout.memory.loadable.end;
        let end = self.free.within(&above).next().map_or(0, |gap| gap.end);
        crossings::best_start(&request.branches, lowest, end.saturating_sub(request.size))
    }

    fn is_bitmap_blank(&self) -> bool {
        let mut fixed = self.requests.iter().filter_map(Request::fixed_address);
        self.runtime.has_claim(symbol::BITMAP.name())
            && !fixed.any(|start| self.layout.memory.bitmap_pages.contains(&start))
    }

    fn may_be_under_kernal(&self, section: &Section) -> bool {
        section.owner == Owner::Asset
            || section.name != super::boot::NAME && !self.runtime.calls_kernal()
    }

    fn place_variables(&mut self) {
        // Start-up clears whole pages, so zeroed sections cannot share one with what is loaded.
        let zones = self.layout.memory.variable_zones();
        let mut clearable = self.free.whole_pages();
        let queue = self.queue(|request| {
            matches!(request.section.kind, Kind::Zeroed | Kind::Uninitialised)
                && !matches!(
                    request.section.placement,
                    Placement::At(_) | Placement::Growing { .. }
                )
        });
        for index in queue {
            let request = &self.requests[index];
            let is_zeroed = request.section.kind == Kind::Zeroed;
            let space = if is_zeroed { &clearable } else { &self.free };
            self.settle(index, space.find(request.shape(self.attempt), &zones));
            let taken = self.layout.slots[index].addresses();
            clearable.remove(&taken);
            if is_zeroed && !taken.is_empty() {
                let pages = taken.start / PAGE..taken.end.div_ceil(PAGE);
                self.layout.zeroed_pages.extend(pages);
            }
        }
    }

    fn place_growing(&mut self) {
        let zones = self.layout.memory.variable_zones();
        let queue =
            self.queue(|request| matches!(request.section.placement, Placement::Growing { .. }));
        for (done, &index) in queue.iter().enumerate() {
            let request = &self.requests[index];
            let Placement::Growing { most, .. } = request.section.placement else {
                continue;
            };
            let sharers = queue.len() - done;
            let gaps = zones.iter().flat_map(|zone| self.free.within(zone));
            let offers = gaps.filter_map(|gap| {
                let start = gap.start.next_multiple_of(request.alignment);
                let room = gap
                    .end
                    .checked_sub(start)
                    .filter(|room| *room >= request.size)?;
                let size = (room / sharers).min(most.into());
                let size = (size - size % request.alignment).max(request.size);
                let is_hidden =
                    self.runtime.calls_kernal() && self.layout.memory.under_kernal.contains(&start);
                Some((is_hidden, Reverse(size), start))
            });
            let best = offers.min_by_key(|&(is_hidden, size, _)| (is_hidden, size));
            self.settle(index, best.map(|(_, _, start)| start));
            if let Some((_, Reverse(size), start)) = best {
                self.layout.slots[index].size = size;
                self.free.remove(&(start..start + size));
            }
        }
    }
}
