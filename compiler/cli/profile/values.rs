//! Runs a build with probes, and records the values that it works with.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;
use ugb64::Image;
use ugb64::internal::emulator::Machine;
use ugb64::internal::trial::{Probe, Trial};

use super::Args;
use super::steps::Stepper;

const VALUES_A_DIGEST: u64 = 16;
/// After its second mark, a timed program has this long to show its results.
const FRAMES_AFTER_MARK: u64 = 50;

pub struct Values {
    /// For each probe, all that was written to it.
    pub ranges: Vec<Option<RangeInclusive<i64>>>,
    pub frames: u64,
    /// Of all values so far, taken at intervals. Those of handlers come at no fixed place, and are left out.
    digests: Vec<u64>,
    /// If the program ended: the last digest, and its text screen.
    ending: Option<(u64, String)>,
}

impl Values {
    /// Nothing comes of a run that crashes.
    pub fn of(trial: &Trial, args: &Args, game: &Image, most_frames: u64) -> Option<Self> {
        let mut c64 = args.start(&trial.image, game).ok()?;
        let mut stepper = Stepper::new(&trial.image);
        let last_byte = |probe: &Probe| probe.address + probe.size - 1;
        let probes: FxHashMap<u16, usize> = trial.probes.iter().map(last_byte).zip(0..).collect();
        let mut ranges: Vec<Option<RangeInclusive<i64>>> = vec![None; trial.probes.len()];
        let (mut digests, mut digest, mut count) = (Vec::new(), DefaultHasher::new(), 0_u64);
        let frame = c64.standard().cycles_per_frame();
        let mut end = most_frames * frame;
        while c64.cycles() < end && !stepper.has_ended(&c64) {
            let step = stepper.step(&mut c64).ok()?;
            if let (true, Some(mark)) = (args.script.timed, c64.marks().get(1)) {
                end = mark + FRAMES_AFTER_MARK * frame;
            }
            let written = step.written.filter(|_| step.is_basic);
            let Some(&nth) = written.and_then(|it| probes.get(&it.0)) else {
                continue;
            };
            let value = read(&trial.probes[nth], &c64);
            let (least, most) = ranges[nth]
                .take()
                .map_or((value, value), |it| it.into_inner());
            ranges[nth] = Some(least.min(value)..=most.max(value));
            if !step.in_interrupt {
                (nth, value).hash(&mut digest);
                count += 1;
                digests.extend(
                    count
                        .is_multiple_of(VALUES_A_DIGEST)
                        .then(|| digest.finish()),
                );
            }
        }
        Some(Self {
            ranges,
            frames: c64.frame() + 1,
            digests,
            ending: (stepper.has_ended(&c64)).then(|| (digest.finish(), c64.text())),
        })
    }

    /// Whether another run did the same. If time ran out, one may have got a little further.
    pub fn are_repeated_by(&self, other: &Self) -> bool {
        if self.ending.is_some() {
            return self.ending == other.ending;
        }
        let mut pairs = self.digests.iter().zip(&other.digests);
        pairs.all(|(own, other)| own == other) && 4 * other.digests.len() >= 3 * self.digests.len()
    }
}

fn read(probe: &Probe, c64: &Machine) -> i64 {
    let bytes = &c64.ram()[probe.address.into()..][..probe.size.into()];
    let is_negative = probe.signed && bytes.last().is_some_and(|high| *high >= 0x80);
    let sign = -i64::from(is_negative);
    (bytes.iter().rev()).fold(sign, |high, &byte| high << 8 | i64::from(byte))
}
