//! Explains why a program does not fit.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::Range;

use super::layout::{Layout, Request};
use super::space::Space;
use super::{LinkError, Memory};
use crate::asm::{Kind, Owner, Placement, Section};
use crate::runtime::{Kept, Runtime};
use crate::source::Diagnostic;

const PARTS_NAMED: usize = 5;

/// `unplaced` are the requests that found no room in what is `free`.
pub fn report(
    memory: &Memory,
    requests: &[Request],
    unplaced: &[usize],
    free: &Space,
) -> LinkError {
    let unplaced: Vec<&Request> = unplaced.iter().map(|&index| &requests[index]).collect();
    let kinds = || unplaced.iter().map(|request| request.section.kind);
    let zones = if kinds().any(Kind::is_loaded) {
        std::slice::from_ref(&memory.loadable)
    } else {
        &memory.ram()
    };
    let usable = match kinds().all(|kind| kind == Kind::Zeroed) {
        true => &free.whole_pages(),
        false => free,
    };
    let gaps = zones.iter().flat_map(|zone| usable.within(zone));
    let gaps: Vec<usize> = gaps.map(|gap| gap.len()).collect();
    let widest = gaps.iter().copied().max().unwrap_or(0);
    let missing: usize = unplaced.iter().map(|request| request.size).sum();
    let largest = unplaced.iter().max_by_key(|request| request.size);
    let past_gap = largest.map_or(0, |largest| largest.size.saturating_sub(widest));
    let past_total = missing.saturating_sub(gaps.iter().sum());

    let message = format!(
        "the program is too large by {} bytes",
        past_total.max(past_gap).max(1)
    );
    let origin = largest.and_then(|largest| largest.section.first_origin());
    let mut error = Diagnostic::error(origin, message);
    if let Some(Request { section, size, .. }) = largest.filter(|_| past_gap > past_total) {
        let name = &section.name;
        error = error.note(format!(
            "`{name}` needs {size} bytes in one piece, and the widest gap has {widest}"
        ));
    }
    let mut parts: Vec<&Request> = requests.iter().filter(|part| part.size > 0).collect();
    parts.sort_by_key(|part| Reverse(part.size));
    let parts = parts.iter().take(PARTS_NAMED);
    let parts = parts.map(|part| format!("\n{:>8} bytes: {}", part.size, part.section.name));
    let error = error
        .note(format!(
            "its largest parts are{}",
            parts.collect::<String>()
        ))
        .help("use smaller arrays, types or pictures, or load some of them from disk with DLOAD")
        .help("or make parts of it, which a STORAGE block names and CHAIN starts");
    LinkError::TooLarge(error, past_total)
}

/// Warns of each statement whose memory something else had to be put in.
pub fn intrusions(sections: &[Section], layout: &Layout, runtime: &Runtime) -> Vec<Diagnostic> {
    let mut parts: Vec<_> = sections.iter().zip(&layout.slots).collect();
    parts.retain(|(section, slot)| {
        let is_own =
            section.owner != Owner::Runtime && matches!(section.placement, Placement::At(_));
        slot.size > 0 && !is_own
    });
    parts.sort_by_key(|(_, slot)| slot.start);
    let mut seen = BTreeSet::new();
    let intrusion = |kept: &Kept| {
        let Range { start, end } = kept.addresses;
        let before = parts.partition_point(|(_, slot)| slot.start < end);
        let (section, slot) = parts.get(before.checked_sub(1)?)?;
        (start < end && start < slot.addresses().end && seen.insert(kept.span)).then_some(())?;
        let message = format!(
            "the memory at ${:04X} could not be left free for this",
            start.max(slot.start)
        );
        let warning = Diagnostic::warning(kept.span, message);
        Some(warning.note(format!(
            "`{}` lies there; `--map` shows what is free",
            section.name
        )))
    };
    runtime.kept.iter().filter_map(intrusion).collect()
}
