//! TILE and TILES: characters from pictures, on the text screen.
//!
//! From its low byte up, a TILES holds the first code, the width, the height, and the axes along
//! which it has further copies, each moved a little more.

use super::font::{self, Font};
use crate::assets::glyphs::{glyph, glyphs_of};
use crate::library::prelude::*;

const ROLLS_X: i64 = 1;
const ROLLS_Y: i64 = 2;
/// Beyond the last column and the last row.
const NO_LIMIT: u8 = 40;

pub const FORMS: &[Form] = &[
    Form::function(
        "= LOAD {TILE | TILES}(path [, tileset]) [{FLIP | ROLL} {X | Y | XY | YX} | TRANSPARENT]*",
        "Turns an 8x8 picture into a character, or a larger one into a block of them; ROLL adds the copies that MOVE TILE needs.",
        load,
    ),
    Form::statement(
        "PUT TILE tile AT x?, y?",
        "Writes a tile or a block of them at a column and row, in the colour of the pen.",
        |cx, args| {
            let block = Block::read(cx, args, "tile")?;
            let x = cx.arg_or(args, "x", Place::runtime(symbol::TEXT_X, Type::Byte).read())?;
            let y = cx.arg_or(args, "y", Place::runtime(symbol::TEXT_Y, Type::Byte).read())?;
            block.put(cx, [x, y], [NO_LIMIT, NO_LIMIT].map(Expr::byte));
            Ok(())
        },
    ),
    Form::statement(
        "MOVE TILE tile AT x, y",
        "Writes a block that was loaded with ROLL at a position in pixels.",
        move_tile,
    ),
    Form::statement(
        "{DTILE | DTILES} tile {ROW | COLUMN} line, from TO to [, colour?]",
        "Repeats a tile along part of a row or a column; the colour becomes the pen's.",
        repeat,
    ),
    Form::function(
        "= TILE AT(x, y)",
        "The tile at a column and row of the text screen.",
        |cx, args| {
            let at = [
                cx.arg_as(args, "x", Type::Byte)?,
                cx.arg_as(args, "y", Type::Byte)?,
            ];
            Ok(Expr::call(routine::TILE_AT, at, Type::Tile))
        },
    ),
    Form::function(
        "= TILE BELONG(tile, tiles)",
        "Whether a tile is part of a block.",
        |cx, args| {
            let (tile, block) = (
                Block::read(cx, args, "tile")?,
                Block::read(cx, args, "tiles")?,
            );
            let both = block.rolls.clone().equals(ROLLS_X | ROLLS_Y);
            let copies = Expr::choose(
                block.rolls.clone(),
                Expr::choose(both, Expr::byte(16), 8),
                1,
            );
            Ok((tile.first - block.first.clone()).below(block.count() * copies))
        },
    ),
    Form::function(
        "= {TILE | TILES} FIRST(tiles)",
        "The screen code of a block's top left tile.",
        |cx, args| Ok(Block::read(cx, args, "tiles")?.first),
    ),
    Form::function(
        "= TILE {WIDTH | HEIGHT}(tiles)",
        "The size of a block in tiles, or that of a tileset's tiles in pixels.",
        |cx, args| {
            let (tiles, axis) = (cx.arg(args, "tiles")?, usize::from(args.has("HEIGHT")));
            Ok(match cx.sheet_of(&tiles) {
                Some(sheet) => Expr::byte([sheet.width(), sheet.height()][axis] as i64),
                None => Block::of(cx, tiles, slot(args, "tiles")?)?.size[axis].clone(),
            })
        },
    ),
];

/// Each part is a BYTE.
struct Block {
    first: Expr,
    size: [Expr; 2],
    rolls: Expr,
}

impl Block {
    fn read(cx: &mut Context, args: &Arguments, name: &str) -> Result<Self> {
        let value = cx.arg(args, name)?;
        Self::of(cx, value, slot(args, name)?)
    }

    fn of(cx: &mut Context, value: Expr, written: &ast::Expr) -> Result<Self> {
        let bits = match value.ty {
            Type::Tiles => cx.keep(value.to(Type::Dword)),
            ty if ty == Type::Tile || ty.is_integer() => {
                let first = cx.keep(value.to(Type::Byte));
                return Ok(Self {
                    first,
                    size: [1, 1].map(Expr::byte),
                    rolls: Expr::byte(0),
                });
            }
            _ => return Err(cx.mismatch(written, "a TILE or TILES", &value)),
        };
        let [first, width, height, rolls] =
            [0, 8, 16, 24].map(|shift| (bits.clone() >> shift).to(Type::Byte));
        Ok(Self {
            first,
            size: [width, height],
            rolls,
        })
    }

    fn count(&self) -> Expr {
        self.size[0].clone() * self.size[1].clone()
    }

    /// Leaves out the columns and rows from `limit` on.
    fn put(&self, cx: &mut Context, [x, y]: [Expr; 2], [right, bottom]: [Expr; 2]) {
        let (first, [width, height]) = (self.first.clone(), self.size.clone());
        match self.count().as_constant() {
            Some(1) => cx.call(routine::PUT_TILE, [first, x, y]),
            _ => cx.call(
                routine::PUT_TILES,
                [first, width, height, x, y, right, bottom],
            ),
        }
    }
}

fn load(cx: &mut Context, args: &Arguments) -> Result<Expr> {
    let picture = font::picture(cx, args)?;
    let font = match args.get("tileset") {
        Some(_) => {
            cx.resource(args, "tileset", "a NEW TILESET", Resource::font)?
                .1
        }
        None => Font::USUAL,
    };
    let (width, height) = (picture.width().div_ceil(8), picture.height().div_ceil(8));
    if args.has("TILE") {
        if width * height > 1 || args.has("ROLL") {
            let message = match args.has("ROLL") {
                true => "a TILE cannot ROLL; use LOAD TILES",
                false => "a TILE is 8x8, and this picture is larger; use LOAD TILES",
            };
            return Err(error(slot(args, "path")?.span, message));
        }
        return Ok(Expr::constant(
            Type::Tile,
            font.add(cx, &[glyph(&picture)])?,
        ));
    }
    let both = args.has("ROLL XY") || args.has("ROLL YX");
    let (across, down) = (both || args.has("ROLL X"), both || args.has("ROLL Y"));
    let (width, height) = (width + usize::from(across), height + usize::from(down));
    // Along both axes, eight copies each way would fill the whole font.
    let step = if across && down { 2 } else { 1 };
    let shifts = |rolls| (0..if rolls { 8 } else { 1 }).step_by(step);
    let padded = picture.crop(0, 0, 8 * width, 8 * height);
    let copies = shifts(down).flat_map(|y| shifts(across).map(move |x| (x, y)));
    let glyphs: Vec<_> = copies
        .flat_map(|(x, y)| glyphs_of(&padded.rolled(x, y)))
        .collect();
    let rolls = i64::from(across) * ROLLS_X + i64::from(down) * ROLLS_Y;
    let bytes = [
        font.add(cx, &glyphs)?,
        width as u8,
        height as u8,
        rolls as u8,
    ];
    Ok(Expr::constant(Type::Tiles, u32::from_le_bytes(bytes)))
}

fn move_tile(cx: &mut Context, args: &Arguments) -> Result<()> {
    let mut block = Block::read(cx, args, "tile")?;
    let [x, y] = ["x", "y"].map(|name| {
        cx.arg_as(args, name, Type::Integer)
            .map(|value| cx.keep(value))
    });
    let at = [x?, y?];
    let [x, y] = at.clone().map(|pixel| pixel.to(Type::Byte) & 7);
    let mut copy = Expr::byte(0);
    for (rolls, number) in [
        (ROLLS_X, x.clone()),
        (ROLLS_Y, y.clone()),
        (ROLLS_X | ROLLS_Y, ((y & 6) << 1) | (x >> 1)),
    ] {
        copy = Expr::choose(block.rolls.clone().equals(rolls), number, copy);
    }
    block.first = block.first.clone() + copy * block.count();
    block.put(
        cx,
        at.map(|pixel| pixel >> 3),
        [NO_LIMIT, NO_LIMIT].map(Expr::byte),
    );
    Ok(())
}

fn repeat(cx: &mut Context, args: &Arguments) -> Result<()> {
    let block = Block::read(cx, args, "tile")?;
    let [line, from, to] = ["line", "from", "to"].map(|name| {
        cx.arg_as(args, name, Type::Byte)
            .map(|value| cx.keep(value))
    });
    let (line, at, to) = (line?, cx.temporary(from?), to?);
    if let Some(colour) = cx.optional(args, "colour", Type::Byte)? {
        cx.store(&Place::runtime(symbol::PEN_COLOUR, Type::Byte), colour);
    }
    let end = cx.keep(Expr::choose(
        to.clone().below(i64::from(NO_LIMIT)),
        to + 1,
        Expr::byte(NO_LIMIT),
    ));
    let axis = usize::from(args.has("COLUMN"));
    let (mut corner, mut limit) = ([at.read(), line], [end.clone(), Expr::byte(NO_LIMIT)]);
    corner.rotate_left(axis);
    if block.count().as_constant() == Some(1) {
        let ([x, y], step) = (corner, Expr::byte([1, 40][axis]));
        cx.call(routine::PUT_TILE_RUN, [block.first, x, y, end, step]);
        return Ok(());
    }
    limit.rotate_left(axis);
    cx.repeat_while(at.read().below(end), |cx| {
        block.put(cx, corner, limit);
        cx.store(&at, at.read() + block.size[axis].clone());
    });
    Ok(())
}
