//! Arranging a MIDI file for three voices.
//!
//! A score is a 0, then events, then a 0. An event's first byte has a voice from 1 to 3 in its top
//! two bits, and in the others the steps of 1/50 s until the next event. Unless the voice is 0, a
//! second byte follows: a note, 0 to release the voice, or `$80` plus the offset of a patch.

use midly::{Format, MetaMessage, MidiMessage, Smf, Timing, TrackEventKind};

use super::patch::Patch;

pub const MAX_BYTES: usize = 30_000;
const STEPS_A_SECOND: f64 = 50.0;
const LONGEST_DELAY: u64 = 63;
const DRUM_CHANNEL: u8 = 9;
const RELEASE: u8 = 0;
const PATCH: u8 = 0x80;

/// A key that goes down or comes up.
struct Stroke {
    step: u64,
    is_down: bool,
    channel: u8,
    key: u8,
    patch: Patch,
}

pub fn score(file: &[u8]) -> Result<Vec<u8>, String> {
    if !file.starts_with(b"MThd") && !file.starts_with(b"RIFF") {
        return Err("it is not a MIDI or a SID file".into());
    }
    // midly negates the frame rate, which overflows for this one value.
    if file
        .windows(13)
        .any(|header| header.starts_with(b"MThd") && header[12] == 0x80)
    {
        return Err("it is damaged (invalid timing)".into());
    }
    let midi = Smf::parse(file).map_err(|error| format!("it is damaged ({error})"))?;
    let (mut strokes, end) = strokes(&midi);
    if !strokes.iter().any(|stroke| stroke.is_down) {
        return Err("it has no notes".into());
    }
    // Of a chord too large for the voices, the top notes are kept and drums go first.
    strokes.sort_by_key(|stroke| {
        (
            stroke.step,
            stroke.is_down,
            stroke.channel == DRUM_CHANNEL,
            u8::MAX - stroke.key,
        )
    });
    let mut voices = [Voice::default(); 3];
    let mut events = Vec::new();
    for stroke in &strokes {
        assign(&mut voices, stroke, &mut events);
    }
    encode(&events, end)
}

/// The strokes of all the tracks, and the step at which the tune ends.
fn strokes(midi: &Smf) -> (Vec<Stroke>, u64) {
    let mut events = Vec::new();
    let mut tick = 0;
    for track in &midi.tracks {
        if midi.header.format != Format::Sequential {
            tick = 0;
        }
        for event in track {
            tick += u64::from(event.delta.as_int());
            events.push((tick, event.kind));
        }
    }
    events.sort_by_key(|&(tick, _)| tick);

    let tick_length = |beat_microseconds: u32| match midi.header.timing {
        Timing::Metrical(ticks) => {
            f64::from(beat_microseconds) / 1e6 / f64::from(ticks.as_int().max(1))
        }
        Timing::Timecode(rate, parts) => 1.0 / f64::from(rate.as_f32()) / f64::from(parts.max(1)),
    };
    let (mut seconds, mut last_tick, mut tempo, mut step) = (0.0, 0, 500_000, 0);
    let mut patches = [Patch::Piano; 16];
    let mut pressed_at = [[0; 128]; 16];
    let mut strokes = Vec::new();
    for (tick, kind) in events {
        seconds += (tick - last_tick) as f64 * tick_length(tempo);
        last_tick = tick;
        step = ((seconds * STEPS_A_SECOND).round() as u64).min(u32::MAX.into());
        let (channel, message) = match kind {
            TrackEventKind::Midi { channel, message } => (channel.as_int(), message),
            TrackEventKind::Meta(MetaMessage::Tempo(new)) => {
                tempo = new.as_int();
                continue;
            }
            _ => continue,
        };
        let patch = &mut patches[usize::from(channel)];
        let (key, is_down) = match message {
            MidiMessage::NoteOn { key, vel } => (key.as_int(), vel > 0),
            MidiMessage::NoteOff { key, .. } => (key.as_int(), false),
            MidiMessage::ProgramChange { program } => {
                *patch = Patch::of_instrument(program.as_int() + 1);
                continue;
            }
            _ => continue,
        };
        let pressed_at = &mut pressed_at[usize::from(channel)][usize::from(key)];
        if is_down {
            *pressed_at = step;
        }
        strokes.push(Stroke {
            // Every note lasts at least one step.
            step: if is_down {
                step
            } else {
                step.max(*pressed_at + 1)
            },
            is_down,
            channel,
            key,
            patch: if channel == DRUM_CHANNEL {
                Patch::Drum
            } else {
                *patch
            },
        });
    }
    (strokes, step)
}

#[derive(Clone, Copy, Default)]
struct Voice {
    /// The channel and the key that it is playing.
    held: Option<(u8, u8)>,
    since: u64,
    patch: Option<Patch>,
}

struct Event {
    step: u64,
    voice: usize,
    action: u8,
}

/// A new note takes a free voice, or else that of the oldest note; a drum takes only a free one.
fn assign(voices: &mut [Voice; 3], stroke: &Stroke, events: &mut Vec<Event>) {
    let (step, held) = (stroke.step, Some((stroke.channel, stroke.key)));
    let same = voices.iter().position(|voice| voice.held == held);
    if !stroke.is_down {
        if let Some(voice) = same {
            voices[voice].held = None;
            events.push(Event {
                step,
                voice,
                action: RELEASE,
            });
        }
        return;
    }
    let is_drum = stroke.channel == DRUM_CHANNEL;
    let available =
        (0..3).filter(|&at| voices[at].held.is_none() || (!is_drum && voices[at].since < step));
    let best = available.min_by_key(|&at| {
        let voice = voices[at];
        (
            voice.held.is_some(),
            voice.patch != Some(stroke.patch),
            voice.since,
        )
    });
    let Some(voice) = same.or(best) else { return };
    // A new note releases the old one by itself.
    let mut now = events.iter().rev().take_while(|event| event.step == step);
    if let Some(back) = now.position(|event| event.voice == voice && event.action == RELEASE) {
        events.remove(events.len() - 1 - back);
    }
    if voices[voice].patch != Some(stroke.patch) {
        events.push(Event {
            step,
            voice,
            action: PATCH | stroke.patch.offset(),
        });
    }
    // MIDI counts from the C below C0. Noise must be higher than a drum's key to be heard.
    let note = if is_drum {
        stroke.key / 2 + 40
    } else {
        stroke.key.max(13) - 12
    };
    events.push(Event {
        step,
        voice,
        action: note,
    });
    voices[voice] = Voice {
        held,
        since: step,
        patch: Some(stroke.patch),
    };
}

fn encode(events: &[Event], end: u64) -> Result<Vec<u8>, String> {
    let too_long = || format!("it is too long; a tune may take up to {MAX_BYTES} bytes");
    let rest = |bytes: &mut Vec<u8>, steps: u64| {
        if bytes.len() as u64 + steps / LONGEST_DELAY > MAX_BYTES as u64 {
            return Err(too_long());
        }
        bytes.extend((0..steps / LONGEST_DELAY).map(|_| LONGEST_DELAY as u8));
        bytes.extend(Some((steps % LONGEST_DELAY) as u8).filter(|&steps| steps > 0));
        Ok(())
    };
    let mut bytes = vec![0];
    rest(&mut bytes, events.first().map_or(0, |event| event.step))?;
    for (at, event) in events.iter().enumerate() {
        let next = events.get(at + 1).map_or(end, |next| next.step);
        let delay = next.saturating_sub(event.step);
        let own = delay.min(LONGEST_DELAY);
        bytes.extend([(event.voice as u8 + 1) << 6 | own as u8, event.action]);
        rest(&mut bytes, delay - own)?;
    }
    bytes.push(0);
    Ok(bytes)
}
