//! Tones, notes and effects.

use crate::assets::patch::Patch;
use crate::library::prelude::*;
use crate::library::{tasks, time};

const ALL_VOICES: u8 = 7;
const MIDDLE_C: u8 = 48;
/// The milliseconds of a BELL or a BOOM that gives none.
const EFFECT_LENGTH: u16 = 1500;

pub const FORMS: &[Form] = &[
    Form::statement(
        "{SOUND | PLAY} OFF [ON voices]",
        "Silences some voices, or all three.",
        |cx, args| {
            let voices = voices(cx, args)?;
            cx.call(routine::SOUND_OFF, [voices]);
            Ok(())
        },
    ),
    Form::statement(
        "SOUND tone:{frequency [, duration] [MS | MILLISECONDS]};+ [ON voices]",
        "Plays frequencies in hertz, and waits for each duration in milliseconds; a tone without one goes on.",
        |cx, args| {
            let voices = voices(cx, args)?;
            let voices = cx.keep(voices);
            for tone in args.groups("tone") {
                let frequency = cx.arg_as(tone, "frequency", Type::Word)?;
                let duration = cx.arg_or(tone, "duration", Expr::word(0))?;
                cx.call(routine::SOUND_TONE, [frequency, duration, voices.clone()]);
            }
            Ok(())
        },
    ),
    Form::statement(
        "PLAY note [, duration] [ON voices]",
        "Plays a note and waits for its duration in milliseconds, or plays a melody that is written as a string.",
        play,
    ),
    Form::statement(
        "PLAY voices, note, duration",
        "Plays a note on some voices, and waits for its duration.",
        play,
    ),
    Form::statement(
        "BELL [note [, duration]] [ON voices]",
        "Strikes a note that dies away.",
        |cx, args| {
            let note = cx.arg_or(args, "note", Expr::byte(MIDDLE_C + 24))?;
            let usual = if args.get("note").is_some() {
                1000
            } else {
                EFFECT_LENGTH
            };
            effect(cx, args, Patch::Bell, note, usual)
        },
    ),
    Form::statement(
        "BOOM [duration [MS | MILLISECONDS]] [[,] ON voices]",
        "Makes the noise of an explosion.",
        |cx, args| {
            effect(
                cx,
                args,
                Patch::Explosion,
                Expr::byte(MIDDLE_C - 8),
                EFFECT_LENGTH,
            )
        },
    ),
    Form::statement(
        "SHOOT [[ON] voices]",
        "Makes the noise of a shot.",
        |cx, args| effect(cx, args, Patch::Shot, Expr::byte(MIDDLE_C + 22), 80),
    ),
    Form::statement(
        "VOLUME {OFF | level} [ON voices]",
        "Sets the volume from 0 to 255; the C64 has one for all its voices.",
        |cx, args| {
            let level = cx.arg_or(args, "level", Expr::byte(0))?;
            voices(cx, args)?;
            cx.poke(Expr::symbol(symbol::SID_VOLUME), level >> 4);
            Ok(())
        },
    ),
    Form::function("= VOLUME {MIN | MAX}", "0 and 255.", |_, args| {
        Ok(Expr::byte(if args.has("MAX") { 255 } else { 0 }))
    }),
    Form::function(
        "= NOTE name:{{A | B | C | D | E | F | G} [#] | F1 | F2 | F3 | F4 | F5 | F6 | F7 | F8 | CONST} octave:[0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9]",
        "The number of a note: 12 for each octave, from 0 for C0. The octave is 4 unless it is given.",
        note,
    ),
    Form::statement(
        "DEFINE AUDIO {SYNC | ASYNC}",
        "Whether the BELL, BOOM and SHOOT statements below wait until they are over; at first they do not.",
        |cx, args| {
            cx.state().effects_wait = args.has("SYNC");
            Ok(())
        },
    ),
    Form::statement(
        "DEFINE {AUDIO TARGET SID | SID RELOC _address}",
        "Not needed: sound always comes from the SID, and the program is laid out around a SID file.",
        |_, _| Ok(()),
    ),
];

/// The slot `voices`, as a mask.
pub fn voices(cx: &mut Context, args: &Arguments) -> Result<Expr> {
    let voices = cx.optional(args, "voices", Type::Word)?;
    Ok(voices.map_or(Expr::byte(ALL_VOICES), |voices| voices.to(Type::Byte)))
}

fn play(cx: &mut Context, args: &Arguments) -> Result<()> {
    let note = cx.arg(args, "note")?;
    if note.ty == Type::String {
        if let Some(extra) = args.get("duration").or(args.get("voices")) {
            return Err(error(
                extra.span,
                "a melody takes no duration and no voices",
            ));
        }
        cx.call(routine::PLAY_MELODY.with_string(), [note]);
        tasks::end_of_pass(cx);
        return Ok(());
    }
    let number = cx.local("note", Type::Word);
    cx.assign(&number, note)?;
    let duration = cx.arg_or(args, "duration", Expr::word(0))?;
    let duration = cx.keep(duration);
    let voices = voices(cx, args)?;
    cx.call(
        routine::SOUND_NOTE,
        [number.read(), duration.clone(), voices],
    );
    cx.when(duration.clone().differs(0), |cx| {
        time::wait_for_note(cx, duration)
    });
    Ok(())
}

fn effect(cx: &mut Context, args: &Arguments, patch: Patch, note: Expr, usual: u16) -> Result<()> {
    let duration = cx.arg_or(args, "duration", Expr::word(usual))?;
    let voices = voices(cx, args)?;
    let routine = match cx.state().effects_wait {
        true => routine::SOUND_EFFECT_WAITED,
        false => routine::SOUND_EFFECT,
    };
    cx.call(
        routine,
        [note, duration, voices, Expr::byte(patch.offset())],
    );
    Ok(())
}

fn note(_: &mut Context, args: &Arguments) -> Result<Expr> {
    // `C#` is also the short form of CONST, and `F4` is one word.
    let name = args
        .choice("name")
        .unwrap_or_default()
        .replace("CONST", "C #");
    let written = name + &args.choice("octave").unwrap_or_default();
    let letter = written
        .chars()
        .next()
        .and_then(|letter| "C D EF G A B".find(letter));
    let octave = written
        .chars()
        .find_map(|digit| digit.to_digit(10))
        .unwrap_or(4);
    let semitone = letter.unwrap_or(0) as u32 + u32::from(written.contains('#'));
    Ok(Expr::byte(12 * octave + semitone))
}
