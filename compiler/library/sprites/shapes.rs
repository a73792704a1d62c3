//! The records by which the runtime gives a sprite its shapes; `msprites.s` has their format.
//!
//! Shapes are copied to a block of each sprite's own, unless the program needs them all in the VIC's
//! sight. That is known only once the last line has been read, so all here is called from `later`.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::assets::palette::Colour;
use crate::assets::picture::Picture;
use crate::assets::sprite::{self, Kind, Part, Shapes, Style, TALL, WIDE};
use crate::library::pictures::Sheet;
use crate::library::prelude::*;
use crate::library::screen::{self, colour_name};
use crate::library::storage;
use crate::tree::ObjectId;

pub const HARDWARE_SPRITES: usize = 8;
const MULTIPLEXED_PARTS: usize = 32;
const MOST_RESIDENT: usize = 128;
const RESIDENT_ADDRESS: usize = 0xA000;
const FIRST_SHAPE: usize = 0x80;
const BLOCK_SIZE: usize = 64;
const LAST_PART: u8 = 0x80;
const BLANK: u8 = 0xFF;
const FLAGS: u8 = 0xF0;

/// What the runtime knows of each resident shape: its style, and then its sprite's bounds.
const TABLES: [abi::Symbol; 5] = [
    symbol::SHAPE_STYLES,
    symbol::SHAPE_LEFT,
    symbol::SHAPE_RIGHT,
    symbol::SHAPE_TOP,
    symbol::SHAPE_BOTTOM,
];

#[derive(Clone, PartialEq, Eq, Hash)]
struct Resident {
    block: Vec<u8>,
    facts: [u8; 5],
}

#[derive(Default)]
pub struct Store {
    pub is_resident: bool,
    /// Whether SPRITE FRAME occurs, and whether COLLISION of two does.
    pub has_frames: bool,
    pub has_bounds: bool,
    /// The pictures that sprites are given, noted as the program is read.
    pub wanted: Vec<(Rc<Sheet>, Style)>,
    /// The flags of a style that some sprite may have, and those that some may lack.
    pub flags_set: u8,
    pub flags_clear: u8,
    shared_colours: Vec<Colour>,
    records: FxHashMap<Vec<u8>, Expr>,
    made: Vec<(Rc<Sheet>, Style, bool, Records)>,
    resident: Vec<Resident>,
    /// The blocks of a program with a bitmap, and then the tables.
    objects: Option<[ObjectId; 6]>,
    frame_styles: u8,
}

#[derive(Clone)]
pub struct Records {
    pub address: Expr,
    /// How many parts the sprite needs.
    pub parts: usize,
    /// From the records of one frame to those of the next, unless the shapes are resident.
    pub frame_size: usize,
}

/// For every frame of a sheet, or only its first.
pub fn records(
    cx: &mut Context,
    sheet: &Rc<Sheet>,
    style: Style,
    is_whole: bool,
) -> Result<Records> {
    let is_whole = is_whole || cx.state().shapes.has_frames;
    let mut made = cx.state().shapes.made.iter();
    if let Some(made) =
        made.find(|it| Rc::ptr_eq(&it.0, sheet) && (it.1, it.2) == (style, is_whole))
    {
        return Ok(made.3.clone());
    }
    let pictures = if is_whole {
        &sheet.frames[..]
    } else {
        &sheet.frames[..1]
    };
    let frames = convert(cx, &sheet.name, pictures, style)?;
    let (bytes, parts) = match cx.state().shapes.is_resident {
        true => resident_records(cx, &sheet.name, &frames, style.kind)?,
        false => copied_records(cx, &frames, style.kind),
    };
    let frame_size = bytes.len() / frames.len();
    let address = match cx.state().shapes.records.get(&bytes) {
        Some(address) => address.clone(),
        None => cx.data(Object::asset(format!("sprite of {}", sheet.name), &bytes)),
    };
    let store = &mut cx.state().shapes;
    store.records.insert(bytes, address.clone());
    for part in frames.iter().flat_map(|frame| &frame.parts) {
        store.flags_set |= part.style & FLAGS;
        store.flags_clear |= !part.style & FLAGS;
    }
    let records = Records {
        address,
        parts,
        frame_size,
    };
    store
        .made
        .push((sheet.clone(), style, is_whole, records.clone()));
    choose_settings(cx, style.kind);
    Ok(records)
}

/// For a file that is loaded to these addresses. Beside a bitmap, it is taken to be for that.
pub fn warn_if_over_shapes(cx: &mut Context, file: std::ops::Range<usize>) {
    // Sprites further down add their shapes once the last line has been read, and this comes after.
    cx.later(move |cx| {
        cx.later(move |cx| {
            let end = RESIDENT_ADDRESS + 64 * cx.state().shapes.resident.len();
            if file.start.max(RESIDENT_ADDRESS) < file.end.min(end) && !screen::has_bitmap(cx) {
                let message = format!(
                    "this file lies over the sprites' shapes, at ${RESIDENT_ADDRESS:04X}-${:04X}",
                    end - 1
                );
                cx.warn(cx.span(), message);
            }
            Ok(())
        });
        Ok(())
    });
}

fn choose_settings(cx: &mut Context, kind: Kind) {
    let store = &cx.state().shapes;
    let (set, clear, frame_styles) = (store.flags_set, store.flags_clear, store.frame_styles);
    let reach = |edge: usize, flag: u8| {
        let furthest = store.resident.iter().map(|it| it.facts[edge]).max();
        let may_expand = set & flag != 0;
        (i32::from(furthest.unwrap_or(0)) << u8::from(may_expand)).min(255)
    };
    let (right, down, is_resident) = (reach(2, WIDE), reach(4, TALL), store.is_resident);
    cx.setting(setting::SPRITE_REACH_RIGHT, right);
    cx.setting(setting::SPRITE_REACH_DOWN, down);
    cx.setting(setting::SHAPES_RESIDENT, is_resident.into());
    cx.setting(setting::FRAME_STYLES, frame_styles.into());
    if kind == Kind::Multiplexed {
        if !is_resident && screen::has_bitmap(cx) {
            cx.require(symbol::UPPER_BLOCKS_MOVE);
        }
        cx.setting(setting::MSPRITE_OWN_FLAGS, (set & clear).into());
        cx.setting(setting::MSPRITE_COMMON_FLAGS, (set & !clear).into());
    }
}

fn convert(
    cx: &mut Context,
    name: &str,
    pictures: &[Picture],
    style: Style,
) -> Result<Vec<Shapes>> {
    let store = &mut cx.state().shapes;
    let known = store.shared_colours.len();
    let frames = if store.is_resident {
        if store.made.is_empty() {
            let sheets = store
                .wanted
                .iter()
                .map(|(sheet, style)| (*style, &sheet.frames[..]));
            store.shared_colours = sprite::best_shared_colours(sheets);
        }
        style.convert(pictures, &mut store.shared_colours)
    } else {
        let convert = |picture| style.convert(picture, &mut store.shared_colours);
        pictures.chunks(1).flat_map(convert).collect()
    };
    let shared = store.shared_colours.clone();
    for (index, &colour) in (0..).zip(&shared).skip(known) {
        let register = Expr::symbol(symbol::VIC_SPRITE_SHARED_COLOUR) + index;
        cx.at_start(|cx| cx.poke(register, Expr::byte(colour)));
    }
    let mut own = pictures.iter().filter_map(|it| it.saved_sprite()?.shared);
    if own.any(|own| shared != own) {
        let message = format!(
            "{name} has other shared colours than an earlier sprite; set them with COLOR SPRITE when it shows"
        );
        cx.warn(cx.span(), message);
    }
    let most = match style.kind {
        Kind::Multiplexed => MULTIPLEXED_PARTS,
        _ => HARDWARE_SPRITES,
    };
    let parts = most_parts(&frames).len();
    if parts > most {
        let message =
            format!("{name} needs {parts} sprites for its colours and size, and there are {most}");
        return Err(error(cx.span(), message));
    }
    if let Some(frame) = frames.iter().find(|frame| !frame.lost.is_empty()) {
        let lost: Vec<_> = frame.lost.iter().map(|&it| colour_name(it)).collect();
        let message = format!(
            "{name} has too many colours for a SPRITE, which cannot show {}; CSPRITE can",
            lost.join(", ")
        );
        cx.warn(cx.span(), message);
    }
    Ok(frames)
}

fn most_parts(frames: &[Shapes]) -> &[Part] {
    let parts = frames.iter().map(|frame| &frame.parts[..]);
    parts.max_by_key(|parts| parts.len()).unwrap_or_default()
}

/// What follows a part's shapes in its record.
fn record_end(cx: &mut Context, part: &Part, kind: Kind, is_last: bool, is_blank: bool) -> Vec<u8> {
    let style = part.style | if is_last { LAST_PART } else { 0 };
    if kind != Kind::Multiplexed {
        return vec![style];
    }
    if is_blank || !is_last {
        cx.require(symbol::MSPRITE_GROUPS);
    }
    let down = u8::try_from(part.down).ok().filter(|_| !is_blank);
    vec![style, (part.right / 2) as u8, down.unwrap_or(BLANK)]
}

fn copied_records(cx: &mut Context, frames: &[Shapes], kind: Kind) -> (Vec<u8>, usize) {
    let (mut bytes, parts) = (Vec::new(), most_parts(frames).len());
    for frame in frames {
        let start = bytes.len();
        for (at, part) in frame.parts.iter().enumerate() {
            bytes.extend(part.pixels);
            bytes.extend(record_end(
                cx,
                part,
                kind,
                at + 1 == frame.parts.len(),
                part.is_blank(),
            ));
        }
        bytes.resize(start + (bytes.len() - start) / frame.parts.len() * parts, 0);
    }
    (bytes, parts)
}

fn resident_records(
    cx: &mut Context,
    name: &str,
    frames: &[Shapes],
    kind: Kind,
) -> Result<(Vec<u8>, usize)> {
    let through_frames = |(at, model): (usize, &Part)| -> Vec<Part> {
        let parts = frames.iter().map(|frame| frame.parts.get(at).copied());
        parts.map(|part| part.unwrap_or(model.blanked())).collect()
    };
    let parts = most_parts(frames).iter().enumerate().map(through_frames);
    let is_seen = |(at, run): &(usize, Vec<Part>)| *at == 0 || !run.iter().all(Part::is_blank);
    let runs: Vec<_> = parts.enumerate().filter(is_seen).map(|it| it.1).collect();
    let mut bytes = Vec::new();
    for (at, run) in runs.iter().enumerate() {
        let resident = |(part, frame): (&Part, &Shapes)| {
            let [left, right, top, bottom] = frame.bounds();
            Resident {
                block: [&part.pixels[..], &[0]].concat(),
                facts: [part.style, left, right, top, bottom],
            }
        };
        let first = add(cx, name, run.iter().zip(frames).map(resident).collect())?;
        let differences = run
            .iter()
            .fold(0, |all, it| all | (it.style ^ run[0].style));
        cx.state().shapes.frame_styles |= differences;
        bytes.extend([first, run.len() as u8]);
        bytes.extend(record_end(cx, &run[0], kind, at + 1 == runs.len(), false));
    }
    if kind == Kind::Stacked {
        let (block, facts) = (vec![0; BLOCK_SIZE], [0; 5]);
        let blank = add(cx, name, vec![Resident { block, facts }])?;
        cx.setting(setting::BLANK_SHAPE, blank.into());
    }
    Ok((bytes, runs.len()))
}

/// Gives the shapes consecutive numbers, or finds that they have them, and returns the first.
fn add(cx: &mut Context, name: &str, shapes: Vec<Resident>) -> Result<u8> {
    let resident = &mut cx.state().shapes.resident;
    if let Some(first) = resident.windows(shapes.len()).position(|it| it == shapes) {
        return Ok((FIRST_SHAPE + first) as u8);
    }
    let (first, count) = (resident.len(), resident.len() + shapes.len());
    if count > MOST_RESIDENT {
        let message = format!(
            "with {name} the sprites have {count} shapes, and a program with SPRITE FRAME, COLLISION of two, an animated array or SCROLL TILEMAP has room for {MOST_RESIDENT}"
        );
        return Err(error(cx.span(), message));
    }
    resident.extend_from_slice(&shapes);
    let (resident, [blocks, tables @ ..]) = (resident.clone(), objects(cx));
    let bytes_of =
        |shapes: &[Resident]| Vec::from_iter(shapes.iter().flat_map(|it| it.block.clone()));
    if screen::has_bitmap(cx) {
        *cx.object_mut(blocks) = Object {
            may_change: true,
            ..Object::asset("sprite shapes", &bytes_of(&resident))
        };
    } else {
        let address = (RESIDENT_ADDRESS + BLOCK_SIZE * first) as u16;
        storage::place(
            cx,
            format!("shapes of {name}"),
            address,
            bytes_of(&shapes),
            false,
        );
    }
    for (at, table) in tables.into_iter().enumerate() {
        let facts: Vec<u8> = resident.iter().map(|it| it.facts[at]).collect();
        *cx.object_mut(table) = Object::bytes("facts of shapes", &facts);
    }
    cx.setting(setting::SHAPE_COUNT, count as i32);
    Ok((FIRST_SHAPE + first) as u8)
}

fn objects(cx: &mut Context) -> [ObjectId; 6] {
    if let Some(objects) = cx.state().shapes.objects {
        return objects;
    }
    let objects = [(); 6].map(|()| cx.object(Object::default()));
    let [blocks, tables @ ..] = objects.map(|it| Expr::address(Symbol::Object(it)));
    let needed = if cx.state().shapes.has_bounds { 5 } else { 1 };
    cx.at_start(|cx| {
        for (from, to) in tables.into_iter().zip(TABLES).take(needed) {
            let size = Expr::symbol(setting::SHAPE_COUNT);
            cx.call(routine::MOVE_MEMORY, [from, Expr::symbol(to), size]);
        }
        if screen::has_bitmap(cx) {
            cx.call(routine::SHAPES_START, [blocks]);
        }
    });
    *cx.state().shapes.objects.insert(objects)
}
