//! Tunes that play in the background.

use crate::assets::midi;
use crate::assets::sid::{self, Player};
use crate::library::prelude::*;
use crate::library::storage;
use crate::sema::Asset;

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
            let tune = cx.arg(args, "tune")?;
            if tune.ty != Type::Music {
                return Err(cx.mismatch(slot(args, "tune")?, "a tune from LOAD MUSIC", &tune));
            }
            cx.call(routine::MUSIC_START, [tune, Expr::byte(args.has("LOOP"))]);
            Ok(())
        },
    ),
];

/// The tunes loaded so far, with their files.
#[derive(Default)]
pub struct Tunes(Vec<(Vec<u8>, Expr)>);

fn load(cx: &mut Context, args: &Arguments) -> Result<Expr> {
    let file = cx.asset(args, "path")?;
    let mut known = cx.state().tunes.0.iter();
    if let Some((_, tune)) = known.find(|(bytes, _)| *bytes == file.bytes) {
        return Ok(tune.clone());
    }
    let bytes = if sid::is_one(&file.bytes) {
        let player = Player::read(&file.bytes).map_err(|why| file.unusable(&why))?;
        install(cx, &file, player)
    } else {
        cx.require(symbol::MUSIC_STEP);
        midi::score(&file.bytes).map_err(|why| file.unusable(&why))?
    };
    let tune = cx.data(Object::asset(&file.name, &bytes));
    let tune = cx.describe(tune.to(Type::Music), Resource::Tune);
    cx.state().tunes.0.push((file.bytes, tune.clone()));
    Ok(tune)
}

/// Puts a player at its own address, and gives the header by which the runtime knows it.
fn install(cx: &mut Context, file: &Asset, player: Player) -> Vec<u8> {
    cx.setting_at_least(setting::SID_CELLS, player.cells.len().max(1) as i32);
    cx.require(symbol::SID_START);
    if player.has_samples {
        let message = "this tune's samples are left out, since they need an interrupt of their own";
        cx.warn(file.span, message);
    }
    if player.has_own_pace() {
        cx.require(routine::SID_TIMER);
    }
    let header = player.header();
    for (address, bytes) in player.pieces {
        storage::place(cx, file.name.clone(), address, bytes, true);
    }
    header
}

fn blank(cx: &mut Context, size: usize) -> Expr {
    cx.require(symbol::MUSIC_STEP);
    let tune = cx.data(Object::zeroed("a new tune", 1, size as u32));
    cx.describe(tune.to(Type::Music), Resource::Tune)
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
