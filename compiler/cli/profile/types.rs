//! Finds the hot variables that could be bytes, though the compiler cannot prove it.
//!
//! That a variable's values fit is not enough, since a sum of two bytes wraps. So the program is
//! built with the narrower types and run again, and must work with the same values.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use ugb64::internal::trial::{Narrowing, Trial, Wide, build_trial};
use ugb64::{Optimisation, Options};

use super::lines::{Key, percent};
use super::values::Values;
use super::{Args, Profile};
use crate::files::Disk;
use crate::source::Built;

/// A variable is hot if its lines take this percentage of the work.
const HOT: f64 = 0.5;
/// A smaller gain, in percent, is not worth the advice.
const LEAST_GAIN: f64 = 5.0;
const MOST_TRIALS: usize = 24;

#[derive(Clone)]
struct Candidate {
    wide: Wide,
    values: RangeInclusive<i64>,
    /// Of the lines that name it.
    cycles: u64,
}

impl Candidate {
    fn narrowing(&self) -> Narrowing {
        Narrowing {
            name: self.wide.defined,
            signed: *self.values.start() < 0,
        }
    }

    fn declaration(&self) -> String {
        let sign = if self.narrowing().signed {
            "SIGNED "
        } else {
            ""
        };
        let typed = format!("{} AS {sign}BYTE", self.wide.name);
        match &self.wide.parameter_of {
            Some(procedure) => format!("{typed}, among the parameters of {procedure}"),
            None => format!("DIM {typed}"),
        }
    }
}

struct Adviser<'a> {
    args: &'a Args,
    built: &'a Built,
    disk: &'a Disk,
    options: Options,
}

/// Empty if there is nothing to gain.
pub fn advice(args: &Args, built: &Built, profile: &Profile, disk: &Disk) -> String {
    let options = args.options.options();
    let adviser = Adviser {
        args,
        built,
        disk,
        options,
    };
    adviser.advise(profile).unwrap_or_else(|| {
        "\nNarrower types were not tried: the program does not fit or run with its values watched.\n"
            .into()
    })
}

impl Adviser<'_> {
    fn advise(&self, profile: &Profile) -> Option<String> {
        let trial = self.build(&self.options, &[], true)?;
        if trial.probes.iter().all(|probe| probe.wide.is_none()) {
            return Some(String::new());
        }
        // Probes slow a program down, so one that came to its end gets more time to do so.
        let frames = match profile.is_complete {
            true => 4 * profile.c64.frame() + self.args.script.frames().min(100),
            false => self.args.script.frames(),
        };
        let values = Values::of(&trial, self.args, &self.built.image, frames)?;
        let candidates = self.candidates(&trial, &values, profile);
        if candidates.is_empty() {
            return Some(String::new());
        }
        let (chosen, verdict) = match self.harmless(&candidates, &values) {
            Some(harmless) => (harmless, "the run worked with the same values"),
            None => (
                candidates,
                "its values depend on its speed, so they are unchecked:\n\
                 see that no sum or difference of bytes leaves their range",
            ),
        };
        let cycles = match self.cycles_left(&chosen) {
            _ if chosen.is_empty() => return Some(String::new()),
            Some(left) if left > 100.0 - LEAST_GAIN => return Some(String::new()),
            Some(left) => format!("the work took {left:.0}% of the cycles, and "),
            None => String::new(),
        };
        let mut report = format!(
            "\nThese stayed within a byte, which the compiler cannot prove. Other input may need more.\n\
             With all these types, {cycles}{verdict}.\n\n{:>11} {:>15}  where, and what to write\n",
            "its lines", "values"
        );
        for candidate in &chosen {
            let values = format!("{} to {}", candidate.values.start(), candidate.values.end());
            report += &format!(
                "{:>10.1}% {values:>15}  {}  {}\n",
                percent(candidate.cycles, profile.totals.working_cycles()),
                self.built.sources.place(candidate.wide.defined),
                candidate.declaration()
            );
        }
        Some(report)
    }

    fn build(&self, options: &Options, chosen: &[Candidate], has_probes: bool) -> Option<Trial> {
        let narrowed: Vec<Narrowing> = chosen.iter().map(Candidate::narrowing).collect();
        build_trial(&self.args.source, self.disk, options, &narrowed, has_probes)
    }

    /// The hottest first.
    fn candidates(&self, trial: &Trial, values: &Values, profile: &Profile) -> Vec<Candidate> {
        let lines = profile.totals.lines(self.built);
        let mut candidates = Vec::new();
        for (probe, stored) in trial.probes.iter().zip(&values.ranges) {
            let Some(wide) = probe.wide.clone() else {
                continue;
            };
            let (first, stored) = (&wide.first_values, stored.as_ref());
            let stored = stored.unwrap_or(first);
            let (least, most) = (
                *first.start().min(stored.start()),
                *first.end().max(stored.end()),
            );
            let spans = wide.uses.iter().chain([&wide.defined]);
            let named: BTreeSet<Key> = spans.map(|&it| Key::of(&self.built.sources, it)).collect();
            let rows = named.iter().filter_map(|line| lines.get(line));
            let cycles = rows.map(|row| row.cycles).sum();
            let fits = least >= 0 && most <= 255 || least >= -128 && most <= 127;
            // The run shows nothing of one that never changed.
            if fits && least < most && percent(cycles, profile.totals.working_cycles()) >= HOT {
                let values = least..=most;
                candidates.push(Candidate {
                    wide,
                    values,
                    cycles,
                });
            }
        }
        candidates.sort_by_key(|it| Reverse(it.cycles));
        candidates
    }

    /// Those that can be narrowed together, found by halving any group that changes the run.
    /// There is no telling if a mere change of speed does so too.
    fn harmless(&self, candidates: &[Candidate], values: &Values) -> Option<Vec<Candidate>> {
        let repeats = |options: &Options, chosen: &[Candidate]| {
            // With its probes, a program that multiplies much is several times slower under -Os.
            let frames = match options.optimisation == self.options.optimisation {
                true => values.frames + values.frames / 2,
                false => 4 * values.frames,
            };
            let run = |trial| Values::of(&trial, self.args, &self.built.image, frames);
            let again = self.build(options, chosen, true).and_then(run);
            again.is_some_and(|again| values.are_repeated_by(&again))
        };
        if repeats(&self.options, candidates) {
            return Some(candidates.to_vec());
        }
        let mut other_speed = self.options.clone();
        other_speed.optimisation = match self.options.optimisation {
            Optimisation::Size => Optimisation::Speed,
            _ => Optimisation::Size,
        };
        if !repeats(&other_speed, &[]) {
            return None;
        }
        let mut accepted = Vec::new();
        let mut groups = halves(candidates);
        for _ in 0..MOST_TRIALS {
            let Some(group) = groups.pop() else { break };
            let together = [&accepted, group].concat();
            match repeats(&self.options, &together) {
                true => accepted = together,
                false => groups.extend(halves(group)),
            }
        }
        Some(accepted)
    }

    /// As a percentage. It is unknown for a program that neither waits nor ends, and so uses them all.
    fn cycles_left(&self, chosen: &[Candidate]) -> Option<f64> {
        let measure = |chosen| {
            let trial = self.build(&self.options, chosen, false)?;
            self.args.measure(&trial.image, &self.built.image).ok()
        };
        let (before, after) = (measure(&[])?, measure(chosen)?);
        if before.is_complete && after.is_complete {
            let [before, after] = [before, after].map(|it| it.totals.working_cycles());
            return Some(percent(after, before));
        }
        // The quicker run gets further, perhaps to other work, so only frames that both reach count.
        let count = before.frames.all.len().min(after.frames.all.len());
        let busy = |run: &Profile| run.frames.all[..count].iter().map(|it| it.busy()).sum();
        (count > 0).then(|| percent(busy(&after), busy(&before)))
    }
}

/// The first half comes last, to be tried first. One alone has none.
fn halves(group: &[Candidate]) -> Vec<&[Candidate]> {
    match group.split_at(group.len() / 2) {
        ([], _) => Vec::new(),
        (first, second) => vec![second, first],
    }
}
