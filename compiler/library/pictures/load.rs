//! Making images, atlases and sequences, from files or blank.

use rustc_hash::FxHashMap;

use super::sheet::{Converted, Format, Sheet};
use crate::assets::bitmap::BitmapMode;
use crate::assets::palette::{BLACK, Colour};
use crate::assets::picture::{Grid, Native, Picture};
use crate::assets::spritepad;
use crate::library::prelude::*;
use crate::library::screen::ScreenMode;

/// The most pixels in all the frames of a sheet; even packed, no more could fit in memory.
const MAX_PIXELS: usize = 4 << 20;

/// The flags that may follow the name of a picture file, as part of a signature.
macro_rules! picture_flags {
    () => {
        " [FLIP {X | Y | XY | YX} | ROLL {X | Y | XY | YX} | COMPRESSED | EXACT | OVERLAYED | TRANSPARENCY [clear:atom] | OPACITY [opaque:atom] | BACKGROUND background:atom | BANKED [(_bank)] | UNBANKED | [NOT] {READONLY | READ ONLY}]*"
    };
}

pub(crate) use picture_flags;

/// How a file is cut into frames, as part of a signature.
macro_rules! frame_size {
    () => {
        " {FRAME | TILE} {[SIZE] AUTO | SIZE(width, height) [OFFSET(gap_x, gap_y)] [ORIGIN(origin_x, origin_y)]}"
    };
}

pub const FORMS: &[Form] = &[
    Form::function(
        concat!(
            "= {LOAD IMAGE | IMAGE LOAD}(path [AS alias] [, mode])",
            picture_flags!()
        ),
        "Converts a PNG, GIF, BMP or JPEG file for the current screen mode, when the program is compiled; Koala, CharPad and SpritePad files are an extension.",
        |cx, args| load(cx, args, Type::Image),
    ),
    Form::function(
        concat!(
            "= {LOAD IMAGES | IMAGES LOAD | LOAD ATLAS | ATLAS LOAD}(path [AS alias] [, mode])",
            frame_size!(),
            picture_flags!(),
            " ['[' list:{STRIP [ID id] ({number},+)},+ ']']"
        ),
        "Cuts a picture into frames, left to right and then down, or takes those of an animated GIF.",
        |cx, args| load(cx, args, Type::Images),
    ),
    Form::function(
        concat!(
            "= {LOAD IMAGES | IMAGES LOAD | LOAD ATLAS | ATLAS LOAD}(path [AS alias])",
            picture_flags!()
        ),
        "Takes the sprites of a SpritePad file as frames of 24x21.",
        |cx, args| {
            let atlas = load(cx, args, Type::Images)?;
            let file = cx.asset(args, "path")?;
            match spritepad::is_likely(&file.path, &file.bytes) {
                true => Ok(atlas),
                false => {
                    Err(file.unusable("it is not a file of SpritePad, so it needs a FRAME SIZE"))
                }
            }
        },
    )
    .extension(),
    Form::function(
        concat!(
            "= {LOAD SEQUENCE | SEQUENCE LOAD | LOAD STRIP | STRIP LOAD}(path [AS alias] [, mode])",
            frame_size!(),
            picture_flags!()
        ),
        "Cuts a picture into frames, with each row of them as a strip.",
        |cx, args| load(cx, args, Type::Sequence),
    ),
    Form::function(
        "= NEW [IMAGE] (width, height)",
        "A blank image, for GET IMAGE to fill.",
        |cx, args| blank(cx, args, Type::Image),
    ),
    Form::function(
        "= NEW {IMAGES | ATLAS}(frames, width, height)",
        "A blank atlas.",
        |cx, args| blank(cx, args, Type::Images),
    ),
    Form::function(
        "= NEW SEQUENCE(strips, frames, width, height)",
        "A blank sequence.",
        |cx, args| blank(cx, args, Type::Sequence),
    ),
    Form::statement(
        concat!(
            "IMAGE path [AS alias]",
            picture_flags!(),
            " [TO target:name]"
        ),
        "In a STORAGE block, puts an image on the disk, for DLOAD to read over a blank one such as the target.",
        |cx, args| put_on_disk(cx, args, Type::Image),
    ),
    Form::statement(
        concat!(
            "{IMAGES | ATLAS | SEQUENCE | STRIP} path [AS alias]",
            frame_size!(),
            picture_flags!(),
            " [TO target:name]"
        ),
        "The same for an atlas or a sequence.",
        |cx, args| {
            let is_sequence = args.has("SEQUENCE") || args.has("STRIP");
            put_on_disk(
                cx,
                args,
                if is_sequence {
                    Type::Sequence
                } else {
                    Type::Images
                },
            )
        },
    ),
    Form::statement(
        "DEFINE {IMAGE FREE {WIDTH | HEIGHT} | {PUT IMAGE | GET IMAGE | IMAGEREF} {FAST | SAFE} | TRANSPARENCY {COARSE | PRECISE} | GPRINT {INLINE | EMBEDDED} | {COMPRESSION RLE | RESIDENT DETECTION | LOAD BANKED} {ON | OFF}}",
        "Not needed: pictures may have any size, need no banks, and are drawn in one way.",
        |_, _| Ok(()),
    ),
];

/// The sheets loaded so far, by name or alias and contents. Loading one again gives the same sheet.
#[derive(Default)]
pub struct Sheets(FxHashMap<(String, Type, Vec<u8>), Expr>);

fn load(cx: &mut Context, args: &Arguments, ty: Type) -> Result<Expr> {
    let converted = convert_file(cx, args, ty)?;
    let alias = args
        .get("alias")
        .map(|alias| cx.constant_text(alias))
        .transpose()?;
    let key = (
        alias.unwrap_or_else(|| converted.sheet.name.clone()),
        ty,
        converted.bytes.clone(),
    );
    if let Some(value) = cx.state().sheets.0.get(&key) {
        return Ok(value.clone());
    }
    let value = converted.store(cx, ty);
    cx.state().sheets.0.insert(key, value.clone());
    Ok(value)
}

fn put_on_disk(cx: &mut Context, args: &Arguments, ty: Type) -> Result<()> {
    let converted = convert_file(cx, args, ty)?;
    converted.put_on_disk(cx, args, ty)
}

/// Reads the file in the slot `path`, as the slots of `picture_flags!` and `frame_size!` say.
pub fn convert_file(cx: &mut Context, args: &Arguments, ty: Type) -> Result<Converted> {
    let file = cx.asset(args, "path")?;
    let unusable = |why: String| error(file.span, format!("{} cannot be used: {why}", file.name));
    let native = Picture::decode_native(&file.path, &file.bytes);
    if native.is_some() {
        cx.note_extension(file.span, "a file of SpritePad, CharPad or Koala");
    }
    let mut pictures = match (native, ty) {
        (Some(pictures), _) => pictures,
        (None, Type::Image) => Picture::decode(&file.bytes).map(|picture| vec![picture]),
        (None, _) => Picture::decode_animation(&file.bytes),
    }
    .map_err(unusable)?;
    if ty == Type::Image {
        pictures.truncate(1);
    }
    let format = format(cx, args, &pictures[0])?;
    for picture in &mut pictures {
        *picture = adjust(cx, args, picture)?;
    }
    let rows = match (&pictures[..], grid(cx, args)?) {
        ([picture], Some(grid)) if picture.saved_sprite().is_none() => {
            cut(args, picture, grid).map_err(unusable)?
        }
        _ => vec![pictures],
    };
    let row_length = rows.first().map_or(1, Vec::len);
    let mut sheet = Sheet::new(&file.name, rows.concat(), format);
    sheet.strips = match ty {
        Type::Sequence => rows_as_strips(rows.len(), row_length),
        _ => listed_strips(cx, args, sheet.frames.len())?,
    };
    sheet.convert(cx)
}

/// Whether a flag such as FLIP applies across and down.
fn axes(args: &Arguments, flag: &str) -> (bool, bool) {
    let has = |axes| args.has(&format!("{flag} {axes}"));
    let both = has("XY") || has("YX");
    (both || has("X"), both || has("Y"))
}

fn colour(cx: &mut Context, args: &Arguments, slot: &str) -> Result<Option<Colour>> {
    Ok(cx
        .optional_constant(args, slot, 0..=15)?
        .map(|colour| colour as Colour))
}

/// Applies the flags that change pixels.
pub fn adjust(cx: &mut Context, args: &Arguments, picture: &Picture) -> Result<Picture> {
    let (across, down) = axes(args, "FLIP");
    let picture = picture.flipped(across, down);
    let has_own_clear = picture.pixels().contains(&None);
    let black = (args.has("TRANSPARENCY") && !has_own_clear).then_some(BLACK);
    Ok(match colour(cx, args, "clear")?.or(black) {
        Some(clear) => picture.recoloured(Some(clear), None),
        None => picture,
    })
}

pub fn format(cx: &mut Context, args: &Arguments, picture: &Picture) -> Result<Format> {
    let mut current = Format::current(cx);
    if let Some(&Native::MulticolourBitmap { background }) = picture.native() {
        (current.mode, current.background) = (BitmapMode::Multicolour, background);
    }
    let named = cx
        .optional_constant(args, "mode", 0..=4)?
        .and_then(ScreenMode::numbered);
    Ok(Format {
        mode: named.and_then(ScreenMode::bitmap).unwrap_or(current.mode),
        background: colour(cx, args, "background")?.unwrap_or(current.background),
        solid: colour(cx, args, "opaque")?,
        packed: args.has("COMPRESSED"),
    })
}

fn grid(cx: &mut Context, args: &Arguments) -> Result<Option<Grid>> {
    if args.get("width").is_none() {
        return Ok(None);
    }
    let mut pair = |slots: [&str; 2], least| -> Result<(usize, usize)> {
        let [x, y] = slots.map(|slot| cx.optional_constant(args, slot, least..=8192));
        Ok((x?.unwrap_or(0) as usize, y?.unwrap_or(0) as usize))
    };
    Ok(Some(Grid {
        frame: pair(["width", "height"], 1)?,
        origin: pair(["origin_x", "origin_y"], 0)?,
        gap: pair(["gap_x", "gap_y"], 0)?,
    }))
}

/// The frames, row by row. ROLL adds them all again for each further pixel that the picture can
/// move within a frame, but for the last.
fn cut(
    args: &Arguments,
    picture: &Picture,
    grid: Grid,
) -> std::result::Result<Vec<Vec<Picture>>, String> {
    let (width, height) = grid.frame;
    let corners = picture.frame_corners(grid);
    if corners.is_empty() {
        let (whole_width, whole_height) = (picture.width(), picture.height());
        return Err(format!(
            "it is {whole_width}x{whole_height}, so no frame of {width}x{height} fits in it"
        ));
    }
    let ((rolls_x, rolls_y), (flips_x, flips_y)) = (axes(args, "ROLL"), axes(args, "FLIP"));
    let steps =
        [(rolls_x, width), (rolls_y, height)].map(|(rolls, size)| if rolls { size - 1 } else { 1 });
    let steps = steps[0].max(steps[1]).max(1);
    if steps * picture.pixels().len() > MAX_PIXELS {
        return Err("rolling it makes too many frames".into());
    }
    let direction = |rolls, flips| isize::from(rolls) * if flips { -1 } else { 1 };
    let mut rows = Vec::new();
    for step in 0..steps.cast_signed() {
        let picture = picture.rolled(
            step * direction(rolls_x, flips_x),
            step * direction(rolls_y, flips_y),
        );
        let frames = |row: &Vec<(usize, usize)>| {
            row.iter()
                .map(|&(x, y)| picture.crop(x, y, width, height))
                .collect()
        };
        rows.extend(corners.iter().map(frames));
    }
    Ok(rows)
}

fn rows_as_strips(rows: usize, length: usize) -> Vec<Vec<usize>> {
    (0..rows)
        .map(|row| (row * length..(row + 1) * length).collect())
        .collect()
}

fn listed_strips(cx: &mut Context, args: &Arguments, frames: usize) -> Result<Vec<Vec<usize>>> {
    let mut strips: Vec<Vec<usize>> = Vec::new();
    for list in args.groups("list") {
        let id = cx
            .optional_constant(list, "id", 0..=255)?
            .map_or(strips.len(), |id| id as usize);
        let numbers = list
            .all("number")
            .map(|number| Ok(cx.constant_in(number, "frame", 0..=frames as i64 - 1)? as usize));
        strips.resize(strips.len().max(id + 1), vec![0]);
        strips[id] = numbers.collect::<Result<_>>()?;
    }
    Ok(strips)
}

fn blank(cx: &mut Context, args: &Arguments, ty: Type) -> Result<Expr> {
    let mut count =
        |slot, most| Ok(cx.optional_constant(args, slot, 1..=most)?.unwrap_or(1) as usize);
    let counts: [Result<usize>; 4] = [
        count("strips", 255),
        count("frames", 255),
        count("width", 1016),
        count("height", 1016),
    ];
    let [strips, frames, width, height] = counts;
    let (strips, frames, width, height) = (strips?, frames?, width?, height?);
    if (strips * frames).saturating_mul(width.max(8) * height.max(8)) > MAX_PIXELS {
        return Err(error(
            args.span,
            "these frames need more memory than the C64 has",
        ));
    }
    let picture = Picture::from_fn(width, height, |_, _| None);
    let mut sheet = Sheet::new(
        "a new image",
        vec![picture; strips * frames],
        Format::current(cx),
    );
    sheet.is_blank = true;
    if ty == Type::Sequence {
        sheet.strips = rows_as_strips(strips, frames);
    }
    Ok(sheet.convert(cx)?.store_blank(cx, ty))
}
