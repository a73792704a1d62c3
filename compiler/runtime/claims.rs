//! Finds the statements whose claims on the machine cannot both be met.

use std::collections::BTreeMap;
use std::ops::Range;

use super::Needs;
use super::link::Claim;
use super::select::{Selection, closure};
use crate::abi::catalogue::{Catalogue, Unit};
use crate::abi::{address_of, setting, symbol};
use crate::source::{Diagnostic, Span};

const VIDEO_MEMORY: Range<usize> = 0x8000..0xC000;

pub fn conflicts(
    catalogue: &Catalogue,
    needs: &Needs,
    selection: &Selection,
    claims: &[Claim],
) -> Vec<Diagnostic> {
    let askers = askers(catalogue, needs, selection);
    let mut found = Vec::new();
    let mut owners: BTreeMap<&str, Span> = BTreeMap::new();
    for (&id, &span) in &askers {
        let unit = &catalogue.units[id];
        for (resource, registers) in owned(unit) {
            if let Some(other) = owners.insert(resource, span) {
                found.push(owned_twice(resource, other.min(span), other.max(span)));
            }
            let mut addresses = registers.split_ascii_whitespace().filter_map(address_of);
            if let Some(&writer) = addresses.find_map(|address| needs.writers.get(&address)) {
                let message = format!("this writes to {resource}, which the program also uses");
                found.push(Diagnostic::warning(writer, message).label(span, "this relies on it"));
            }
        }
        if let Some(claim) = claims.iter().find(|claim| claim.name == unit.name) {
            found.extend(placed_over(needs, unit, &claim.addresses, span));
            if unit.name == symbol::COMMON_VALUES.name() {
                found.extend(used_over_common(needs, &claim.addresses, span));
            }
            if let Some(&low) = needs.askers.get(&symbol::LOW_TEXT_SCREEN)
                && VIDEO_MEMORY.contains(&claim.addresses.start)
            {
                let message = "this needs video memory that cannot show beside a low text screen";
                found.push(Diagnostic::error(span, message).label(low, "this moves the screen"));
            }
        }
    }
    found
}

/// Each resource that a unit owns, and the registers that it is set by.
fn owned(unit: &Unit) -> impl Iterator<Item = (&'static str, &'static str)> {
    let lines = unit.declared("owns");
    lines.map(|line| line.split_once(':').unwrap_or((line, "")))
}

/// The first statement that each linked unit is there for.
///
/// What a unit links to use a resource of its own is not another owner of it.
fn askers(catalogue: &Catalogue, needs: &Needs, selection: &Selection) -> BTreeMap<usize, Span> {
    let startup = catalogue.find(symbol::STARTUP.name());
    let resources_of = |id: usize| Vec::from_iter(owned(&catalogue.units[id]).map(|it| it.0));
    let resources: BTreeMap<_, _> = selection.keys().map(|&id| (id, resources_of(id))).collect();
    let mut askers: BTreeMap<usize, Span> = BTreeMap::new();
    for (name, &span) in &needs.askers {
        let reached = |is_end: &dyn Fn(usize) -> bool| {
            closure(selection, catalogue.find(name.name()), |id, it| {
                match Some(id) == startup || is_end(id) {
                    true => &[],
                    false => &it.references,
                }
            })
        };
        for id in reached(&|_| false) {
            let is_rival = |other| {
                resources[&other]
                    .iter()
                    .any(|it| resources[&id].contains(it))
            };
            if resources[&id].is_empty() || reached(&is_rival).contains(&id) {
                let first = askers.entry(id).or_insert(span);
                *first = span.min(*first);
            }
        }
    }
    askers
}

fn owned_twice(resource: &str, first: Span, second: Span) -> Diagnostic {
    let message = format!("this needs {resource}, and so does another statement");
    Diagnostic::error(second, message)
        .label(first, "this needs it too")
        .note("each would take it from the other, so a program can have only one of them")
}

fn used_over_common(needs: &Needs, claimed: &Range<usize>, span: Span) -> Option<Diagnostic> {
    let mut named = needs.kept.iter().filter(|it| !it.is_required);
    let kept =
        named.find(|it| it.addresses.start < claimed.end && claimed.start < it.addresses.end)?;
    let message = format!(
        "this reaches the COMMON values, from ${:04X} up",
        claimed.start
    );
    Some(Diagnostic::warning(kept.span, message).label(span, "this uses that memory"))
}

/// Data that starts inside video memory is taken to be meant for it.
fn placed_over(needs: &Needs, unit: &Unit, claimed: &Range<usize>, span: Span) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    for placed in &needs.placed {
        let Range { start, end } = placed.addresses;
        let overlaps = start < claimed.end && claimed.start < end;
        let is_common = unit.name == symbol::COMMON_VALUES.name();
        let is_meant = !placed.is_code && VIDEO_MEMORY.contains(&start) && !is_common;
        let is_in_use = VIDEO_MEMORY.contains(&claimed.start)
            || is_common
            || unit.name == symbol::TEXT_SCREEN.name()
            || placed.is_code && unit.name == symbol::KERNAL_TABLES.name();
        if !overlaps || is_meant || !is_in_use {
            continue;
        }
        let message = format!(
            "this lies at ${start:04X}-${:04X}, over the {} at ${:04X}-${:04X}",
            end - 1,
            unit.name.replace('_', " "),
            claimed.start,
            claimed.end - 1
        );
        let diagnostic = match placed.is_code && unit.declared("sparse").next().is_none() {
            true => Diagnostic::error(placed.span, message),
            false => Diagnostic::warning(placed.span, message),
        };
        let diagnostic = diagnostic.label(span, "this uses that memory");
        found.push(match placed.is_code {
            true if claimed.start == setting::TEXT_SCREEN_AT.default_value() as usize => diagnostic
                .help("move the tune with a relocator, or the screen with `DEFINE TEXTMAP LOW`"),
            true => diagnostic.help("move the tune to other addresses with a relocator"),
            false => diagnostic,
        });
    }
    found
}
