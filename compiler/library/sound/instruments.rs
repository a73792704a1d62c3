//! Instruments, envelopes and waveforms.

use super::voices::voices;
use crate::assets::patch::Patch;
use crate::library::prelude::*;

/// An explosion, and then the programs of General MIDI in their order.
macro_rules! instruments {
    () => {
        "EXPLOSION | ACOUSTIC GRAND PIANO | BRIGHT ACOUSTIC PIANO | ELECTRIC GRAND PIANO | \
         HONKY TONK PIANO | ELECTRIC PIANO 1 | ELECTRIC PIANO 2 | HARPSICHORD | CLAVI | CELESTA | \
         GLOCKENSPIEL | MUSIC BOX | VIBRAPHONE | MARIMBA | XYLOPHONE | TUBULAR BELLS | DULCIMER | \
         DRAWBAR ORGAN | PERCUSSIVE ORGAN | ROCK ORGAN | CHURCH ORGAN | REED ORGAN | ACCORDION | \
         HARMONICA | TANGO ACCORDION | ACOUSTIC GUITAR NYLON | ACOUSTIC GUITAR STEEL | \
         ELECTRIC GUITAR JAZZ | ELECTRIC GUITAR CLEAN | ELECTRIC GUITAR MUTED | OVERDRIVEN GUITAR | \
         DISTORTION GUITAR | GUITAR HARMONICS | ACOUSTIC BASS | ELECTRIC BASS FINGER | \
         ELECTRIC BASS PICK | FRETLESS BASS | SLAP BASS 1 | SLAP BASS 2 | SYNTH BASS 1 | \
         SYNTH BASS 2 | VIOLIN | VIOLA | CELLO | CONTRABASS | TREMOLO STRINGS | PIZZICATO STRINGS | \
         ORCHESTRAL HARP | TIMPANI | STRING ENSEMBLE 1 | STRING ENSEMBLE 2 | SYNTHSTRINGS 1 | \
         SYNTHSTRINGS 2 | CHOIR AAHS | VOICE OOHS | SYNTH VOICE | ORCHESTRA HIT | TRUMPET | \
         TROMBONE | TUBA | MUTED TRUMPET | FRENCH HORN | BRASS SECTION | SYNTHBRASS 1 | \
         SYNTHBRASS 2 | SOPRANO SAX | ALTO SAX | TENOR SAX | BARITONE SAX | OBOE | ENGLISH HORN | \
         BASSOON | CLARINET | PICCOLO | FLUTE | RECORDER | PAN FLUTE | BLOWN BOTTLE | SHAKUHACHI | \
         WHISTLE | OCARINA | LEAD 1 SQUARE | LEAD 2 SAWTOOTH | LEAD 3 CALLIOPE | LEAD 4 CHIFF | \
         LEAD 5 CHARANG | LEAD 6 VOICE | LEAD 7 FIFTHS | LEAD 8 BASS LEAD | PAD 1 NEW AGE | \
         PAD 2 WARM | PAD 3 POLYSYNTH | PAD 4 CHOIR | PAD 5 BOWED | PAD 6 METALLIC | PAD 7 HALO | \
         PAD 8 SWEEP | FX 1 RAIN | FX 2 SOUNDTRACK | FX 3 CRYSTAL | FX 4 ATMOSPHERE | \
         FX 5 BRIGHTNESS | FX 6 GOBLINS | FX 7 ECHOES | FX 8 SCI FI | SITAR | BANJO | SHAMISEN | \
         KOTO | KALIMBA | BAG PIPE | FIDDLE | SHANAI | TINKLE BELL | AGOGO | STEEL DRUMS | \
         WOODBLOCK | TAIKO DRUM | MELODIC TOM | SYNTH DRUM | REVERSE CYMBAL | GUITAR FRET NOISE | \
         BREATH NOISE | SEASHORE | BIRD TWEET | TELEPHONE RING | HELICOPTER | APPLAUSE | GUNSHOT"
    };
}

pub const FORMS: &[Form] = &[
    Form::statement(
        concat!(
            "INSTRUMENT {name:{",
            instruments!(),
            "} | number} ON voices"
        ),
        "Chooses the sound of later notes and tones, by its General MIDI name or a constant number from 1 to 128.",
        |cx, args| {
            let named = args
                .choice("name")
                .and_then(|name| instruments!().split(" | ").position(|known| known == name));
            let number = match named {
                Some(number) => number as u8,
                None => cx.constant(args, "number", 0..=128)? as u8,
            };
            let voices = voices(cx, args)?;
            cx.call(
                routine::SOUND_INSTRUMENT,
                [Expr::byte(Patch::of_instrument(number).offset()), voices],
            );
            Ok(())
        },
    ),
    Form::statement(
        "ENVELOPE voices, attack, decay, sustain, release",
        "Sets how the notes of some voices rise and fall; each value is from 0 to 15.",
        |cx, args| {
            let voices = voices(cx, args)?;
            let start = nibbles(cx, args, "attack", "decay")?;
            let end = nibbles(cx, args, "sustain", "release")?;
            cx.call(routine::SOUND_ENVELOPE, [voices, start, end]);
            Ok(())
        },
    ),
    Form::statement(
        "WAVE voices, waveform [, pulse]",
        "Sets the SID's control byte: 16 is a triangle, 32 a sawtooth, 64 a pulse of a width up to 4095, and 128 noise.",
        |cx, args| {
            let voices = voices(cx, args)?;
            let voices = cx.keep(voices);
            let waveform = cx.arg_as(args, "waveform", Type::Byte)?;
            cx.call(routine::SOUND_WAVE, [voices.clone(), waveform]);
            if let Some(pulse) = cx.optional(args, "pulse", Type::Word)? {
                cx.call(routine::SOUND_PULSE, [voices, pulse]);
            }
            Ok(())
        },
    ),
];

fn nibbles(cx: &mut Context, args: &Arguments, high: &str, low: &str) -> Result<Expr> {
    let high = cx.arg_as(args, high, Type::Byte)?;
    Ok((high << 4) | (cx.arg_as(args, low, Type::Byte)? & 15))
}
