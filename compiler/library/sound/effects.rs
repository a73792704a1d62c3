//! Effects that are defined once, and play from the interrupt over the music.

use crate::assets::effect::{Effect, STEP_MILLISECONDS, Step, Tone};
use crate::library::prelude::*;

const THIRD_VOICE: u16 = 0b100;
const WAVEFORMS: [(&str, u8); 4] = [
    ("TRIANGLE", 0x10),
    ("SAWTOOTH", 0x20),
    ("PULSE", 0x40),
    ("NOISE", 0x80),
];
const HIGHEST_HERTZ: i64 = 3839;
/// A#7.
const HIGHEST_NOTE: i64 = 94;
const A4: f64 = 57.0;
const LONGEST_STEP: i64 = 10_000;

pub const FORMS: &[Form] = &[
    Form::function(
        "= NEW EFFECT(step:{{{TRIANGLE | SAWTOOTH | PULSE | NOISE} pitch [TO end] [HZ], | PAUSE} length [MS]};+) \
         [ENVELOPE attack:atom, decay:atom, sustain:atom, release:atom | WIDTH width:atom | PRIORITY priority:atom]*",
        "A sound effect. Each step holds or sweeps a pitch, which is a note unless HZ follows, for a length in milliseconds.",
        define,
    )
    .extension(),
    Form::statement(
        "PLAY EFFECT effect [ON voices]",
        "Starts an effect on one of these voices, or else on the third, unless effects of a higher priority have them.",
        play,
    )
    .extension(),
];

fn define(cx: &mut Context, args: &Arguments) -> Result<Expr> {
    for setting in ["attack", "width", "priority"] {
        if let Some(again) = args.all(setting).nth(1) {
            return Err(error(again.span, format!("the {setting} is given twice")));
        }
    }
    let steps = args.groups("step").map(|written| step(cx, written));
    let steps = steps.collect::<Result<_>>()?;
    let mut setting = |name, most, usual| -> Result<i64> {
        Ok(cx.optional_constant(args, name, 0..=most)?.unwrap_or(usual))
    };
    let effect = Effect {
        steps,
        priority: setting("priority", 100, 0)? as u8,
        width: setting("width", 4095, 2048)? as u16,
        envelope: [
            setting("attack", 15, 0)? as u8,
            setting("decay", 15, 0)? as u8,
            setting("sustain", 15, 15)? as u8,
            setting("release", 15, 0)? as u8,
        ],
    };
    let effect = Object::asset("a sound effect", &effect.bytes());
    Ok(cx.data(effect).to(Type::Effect))
}

fn step(cx: &mut Context, args: &Arguments) -> Result<Step> {
    let mut shortest = i64::from(STEP_MILLISECONDS);
    let mut tone = None;
    if let Some(&(_, waveform)) = WAVEFORMS.iter().find(|(word, _)| args.has(word)) {
        let mut hertz = [pitch(cx, args, "pitch")?; 2];
        if args.get("end").is_some() {
            hertz[1] = pitch(cx, args, "end")?;
            shortest *= 2;
        }
        tone = Some(Tone { waveform, hertz });
    }
    let milliseconds = cx.constant(args, "length", shortest..=LONGEST_STEP)? as u32;
    Ok(Step { tone, milliseconds })
}

/// In hertz.
fn pitch(cx: &mut Context, args: &Arguments, name: &str) -> Result<f64> {
    let written = slot(args, name)?;
    if args.has("HZ") {
        return Ok(cx.constant_in(written, "frequency", 1..=HIGHEST_HERTZ)? as f64);
    }
    let note = cx.constant_in(written, "note (a pitch without HZ)", 0..=HIGHEST_NOTE)?;
    Ok(440.0 * ((note as f64 - A4) / 12.0).exp2())
}

fn play(cx: &mut Context, args: &Arguments) -> Result<()> {
    let effect = cx.arg(args, "effect")?;
    if effect.ty != Type::Effect {
        return Err(cx.mismatch(slot(args, "effect")?, "an effect from NEW EFFECT", &effect));
    }
    let voices = cx.arg_or(args, "voices", Expr::word(THIRD_VOICE))?;
    if voices.as_constant().is_some_and(|mask| mask & 0b111 == 0) {
        let message = "this names no voice: they are %001, %010 and %100";
        return Err(error(slot(args, "voices")?.span, message));
    }
    cx.state().tunes.has_effects = true;
    cx.call(routine::EFFECT_PLAY, [effect, voices.to(Type::Byte)]);
    Ok(())
}
