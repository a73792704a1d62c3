//! Puts the player of a SID file into the program, once it is known which songs and effects there are.

use crate::assets::sid::{Byte, Detours, Player};
use crate::library::prelude::*;
use crate::library::storage;
use crate::sema::Asset;
use crate::tree::{Datum, ObjectId};

/// Each song has to be run, which takes a while.
const MOST_SONGS_WATCHED: u16 = 32;
const CHIP_SIZE: i32 = 32;

/// Gives the header by which the runtime knows the tune, and the number of its songs.
pub fn load(cx: &mut Context, file: Asset) -> Result<(Expr, u16)> {
    let player = Player::read(&file.bytes).map_err(|why| file.unusable(&why))?;
    let (header, songs) = (
        cx.object(Object::asset(&file.name, &[])),
        player.song_count(),
    );
    // No code belongs here, and the tune must stay a constant.
    cx.capture(|cx| cx.later(move |cx| install(cx, &file, player, header)));
    Ok((Expr::address(Symbol::Object(header)), songs))
}

fn install(cx: &mut Context, file: &Asset, mut player: Player, header: ObjectId) -> Result<()> {
    add_songs(cx, &mut player).map_err(|why| file.unusable(&why))?;
    for (address, bytes) in player.pieces().map_err(|why| file.unusable(&why))? {
        storage::place(cx, file.name.clone(), address, bytes, true);
    }
    if cx.state().tunes.has_effects {
        share(
            cx,
            file,
            player.detours().map_err(|why| file.unusable(&why))?,
        );
    }
    let (cells, in_steps) = player.cells();
    cx.setting_at_least(setting::SID_CELLS, cells.len().max(1) as i32);
    cx.program_mut().player_cells.extend(&cells[..in_steps]);
    cx.require(symbol::SID_START);
    if player.upsets_processor() {
        cx.require(symbol::SID_HOLDS_INTERRUPTS);
    }
    if player.covers_vectors() {
        cx.require(symbol::SID_COVERS_VECTORS);
    }
    if player.has_own_pace() {
        cx.require(routine::SID_TIMER);
    }
    for warning in player.warnings() {
        cx.warn(file.span, warning);
    }
    *cx.object_mut(header) = Object::asset(&file.name, &player.header());
    Ok(())
}

fn add_songs(cx: &mut Context, player: &mut Player) -> std::result::Result<(), String> {
    let (tunes, count) = (&cx.state().tunes, player.song_count());
    if tunes.plays_any_song && count > MOST_SONGS_WATCHED {
        return Err(format!(
            "it has more than {MOST_SONGS_WATCHED} songs, so each SONG needs a constant"
        ));
    }
    let is_wanted = |song: &u8| tunes.plays_any_song || tunes.named_songs.contains(song);
    for song in (0..count as u8).filter(is_wanted) {
        let in_song = |why| format!("in song {}, {why}", song + 1);
        player.add_song(song).map_err(in_song)?;
    }
    Ok(())
}

/// The addresses of the gates are not known yet, so the program changes the player as it starts.
fn share(cx: &mut Context, file: &Asset, detours: Detours) {
    let gates = cx.object(Object::bytes("", &[]));
    let object = |purpose: &str, code: &[Byte]| {
        let data = code.iter().flat_map(|&byte| linked(byte, gates));
        Object::data(format!("{purpose} of {}", file.name), data.collect())
    };
    *cx.object_mut(gates) = object("the gates", &detours.gates);
    let changes = cx.data(object("the detours", &detours.changes));
    cx.at_start(|cx| cx.call(routine::SID_DETOUR, [changes]));
    cx.require(symbol::SID_SHADOW);
    cx.setting(setting::EFFECT_CHIP_SIZE, CHIP_SIZE);
}

fn linked(byte: Byte, gates: ObjectId) -> Vec<Datum> {
    let (table, offset) = match byte {
        Byte::Plain(byte) => return vec![Datum::Byte(byte)],
        Byte::Shadow(offset) => (Symbol::Runtime(symbol::SID_SHADOW), offset),
        Byte::Owned(offset) => (Symbol::Runtime(symbol::SID_OWNED), offset),
        Byte::Effects(offset) => (Symbol::Runtime(symbol::EFFECT_REGISTERS), offset),
        Byte::Gates(offset) => (Symbol::Object(gates), offset),
    };
    vec![Datum::Low(table, offset), Datum::High(table, offset)]
}
