//! Tunes that play in the background.

use std::collections::BTreeSet;

use super::players;
use crate::assets::{midi, sid};
use crate::library::prelude::*;
use crate::library::storage;

pub const FORMS: &[Form] = &[
    Form::function(
        "= LOAD MUSIC(path [AS _alias]) [BANKED [(_bank)] | UNBANKED | FOR {BANK {READ | WRITE} | {READ | WRITE} BANK}]",
        "Converts a MIDI file for three voices, or takes in a SID file, when the program is compiled.",
        load,
    ),
    Form::function(
        "= NEW MUSIC(size)",
        "Room for a tune of this many bytes, for DLOAD to fill.",
        |cx, args| {
            let size = cx.constant(args, "size", 2..=midi::MAX_BYTES as i64)?;
            Ok(blank(cx, size as usize))
        },
    ),
    Form::statement(
        "MUSIC {STOP | PAUSE | RESUME}",
        "Ends the music, holds it, or lets it go on.",
        |cx, args| {
            let routine = match args.words().as_str() {
                "MUSIC STOP" => routine::MUSIC_STOP,
                "MUSIC PAUSE" => routine::MUSIC_PAUSE,
                _ => routine::MUSIC_RESUME,
            };
            cx.call(routine, []);
            Ok(())
        },
    ),
    Form::statement(
        "MUSIC SEEK position",
        "Goes on from this many fiftieths of a second into the latest tune.",
        |cx, args| {
            let position = cx.arg_as(args, "position", Type::Word)?;
            cx.call(routine::MUSIC_SEEK, [position]);
            Ok(())
        },
    ),
    Form::statement(
        "MUSIC path AS alias [BANKED [(_bank)] | UNBANKED | FOR {BANK {READ | WRITE} | {READ | WRITE} BANK}] [TO target:name]",
        "In a STORAGE block, puts the tune of a MIDI file on the disk, for DLOAD to read over a blank one such as the target.",
        put_on_disk,
    ),
    Form::statement(
        "MUSIC [LOOP] tune [IAF | MID] [LOOP]",
        "Starts a tune, which plays once or over and over while the program goes on.",
        |cx, args| {
            let tune = tune(cx, args)?;
            cx.call(routine::MUSIC_START, [tune, Expr::byte(args.has("LOOP"))]);
            Ok(())
        },
    ),
    Form::statement(
        "MUSIC [LOOP] tune SONG number [LOOP]",
        "Starts one of the songs of a SID file, counting from 1.",
        start_song,
    )
    .extension(),
];

#[derive(Default)]
pub struct Tunes {
    /// Those loaded so far, with their files.
    loaded: Vec<(Vec<u8>, Expr)>,
    most_songs: u16,
    /// The songs that SONG names, from 0. A variable may hold any tune, so they count for all.
    pub(super) named_songs: BTreeSet<u8>,
    /// Whether some SONG is worked out as the program runs.
    pub(super) plays_any_song: bool,
    pub(super) has_effects: bool,
}

fn tune(cx: &mut Context, args: &Arguments) -> Result<Expr> {
    let tune = cx.arg(args, "tune")?;
    match tune.ty {
        Type::Music => Ok(tune),
        _ => Err(cx.mismatch(slot(args, "tune")?, "a tune from LOAD MUSIC", &tune)),
    }
}

fn start_song(cx: &mut Context, args: &Arguments) -> Result<()> {
    let tune = tune(cx, args)?;
    let (number, span) = (cx.integer(args, "number")?, slot(args, "number")?.span);
    if let Some(number) = number.as_constant() {
        let songs = cx.resource_of(&tune).and_then(Resource::songs);
        let song = u8::try_from(number - 1).ok();
        cx.state().tunes.named_songs.extend(song);
        cx.later(move |cx| {
            let has = match songs.unwrap_or(cx.state().tunes.most_songs) {
                songs if (1..=i64::from(songs)).contains(&number) => return Ok(()),
                ..=1 => "only song 1".to_owned(),
                songs => format!("songs 1 to {songs}"),
            };
            Err(error(
                span,
                format!("there is no song {number}: the tune has {has}"),
            ))
        });
    } else {
        cx.state().tunes.plays_any_song = true;
    }
    let loops = Expr::byte(args.has("LOOP"));
    cx.call(
        routine::MUSIC_START_SONG,
        [tune, loops, number.to(Type::Byte)],
    );
    Ok(())
}

fn load(cx: &mut Context, args: &Arguments) -> Result<Expr> {
    let file = cx.asset(args, "path")?;
    let mut known = cx.state().tunes.loaded.iter();
    if let Some((_, tune)) = known.find(|(bytes, _)| *bytes == file.bytes) {
        return Ok(tune.clone());
    }
    let bytes = file.bytes.clone();
    let tune = if sid::is_one(&bytes) {
        let (header, songs) = players::load(cx, file)?;
        described(cx, header, songs)
    } else {
        cx.require(symbol::MUSIC_STEP);
        let score = midi::score(&bytes).map_err(|why| file.unusable(&why))?;
        let score = cx.data(Object::asset(&file.name, &score));
        described(cx, score, 1)
    };
    cx.state().tunes.loaded.push((bytes, tune.clone()));
    Ok(tune)
}

fn described(cx: &mut Context, address: Expr, songs: u16) -> Expr {
    let most = &mut cx.state().tunes.most_songs;
    *most = songs.max(*most);
    cx.describe(address.to(Type::Music), Resource::Tune(songs))
}

fn blank(cx: &mut Context, size: usize) -> Expr {
    cx.require(symbol::MUSIC_STEP);
    let tune = cx.data(Object::zeroed("a new tune", 1, size as u32));
    described(cx, tune, 1)
}

fn put_on_disk(cx: &mut Context, args: &Arguments) -> Result<()> {
    let file = cx.asset(args, "path")?;
    let bytes = midi::score(&file.bytes).map_err(|why| file.unusable(&why))?;
    let size = bytes.len();
    storage::store(cx, args, bytes)?;
    if args.get("target").is_none() {
        return Ok(());
    }
    let (target, room) = (cx.target(args, "target", Type::Music)?, blank(cx, size));
    cx.assign(&target, room)
}
