//! A map that scrolls by pixels beside a fixed panel. `runtime-asm/scroller/` does the work.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::rc::Rc;

use super::map_characters::MapCharacters;
use super::map_choice::Source;
use super::maps::Map;
use super::text_colours::TextScreen;
use crate::assets::tiled::EMPTY;
use crate::library::prelude::*;
use crate::library::screen;
use crate::tree::{Datum, ObjectId};

const FIRST_TEXT_LINE: i64 = 51;
const SCREEN_ROWS: i64 = 25;
const FEWEST_ROWS: i64 = 6;
/// Between the borders, which are narrowed to hide the edges.
const COLUMNS_SHOWN: i64 = 38;
const LARGEST_TILE: usize = 4;
/// The x of a sprite at the left of the window, and its y at the top of the screen's first row.
const CORNER: [i64; 2] = [31, 50];
/// Where the top border ends when the map moves up and down.
const LOWER_CORNER: i64 = 54;
/// What the runtime's shadow takes, and then a byte for each column of the map.
const SHADOW_BYTES: i64 = 32 + 32 * 41 + 2;
const MOST_COLUMNS: i64 = 4096;

pub const FORMS: &[Form] = &[
    Form::statement(
        "SCROLL TILEMAP map:atom [LAYER layer] [ROWS top TO bottom] [FROM x, y]",
        "Shows a map on some rows of the text screen, or all of them, for SCROLL TO to move; the other rows are a fixed panel.",
        start,
    )
    .extension(),
    Form::statement(
        "SCROLL TO x, y",
        "From the next frame on, has this pixel of the map at the top left; up to 2 pixels a frame is smooth.",
        |cx, args| {
            let position = cx.args_as(args, ["x", "y"], Type::Integer)?;
            needs_map(cx);
            cx.call(routine::SCROLL_TO, position);
            Ok(())
        },
    )
    .extension(),
    Form::statement(
        "SCROLL OFF",
        "Stops the map, and leaves its characters on an ordinary text screen.",
        |cx, _| {
            needs_map(cx);
            cx.call(routine::SCROLL_STOP, []);
            Ok(())
        },
    )
    .extension(),
    Form::function(
        "= SCROLL {X | Y} [MAX]",
        "The position that SCROLL TO last reached, or the furthest that it can.",
        |cx, args| {
            needs_map(cx);
            let pair = if args.has("MAX") { symbol::MAP_LIMITS } else { symbol::SCROLL_POSITION };
            Ok((Expr::symbol(pair) + 2 * i64::from(args.has("Y"))).peek(Type::Integer))
        },
    )
    .extension(),
    Form::statement(
        "TILEMAP INDEX(map, x, y [, layer]) = tile",
        "Changes the tile at a column and row of a map, and on the screen too if the map is scrolling.",
        change_tile,
    )
    .extension(),
];

#[derive(Default)]
pub struct Scroller {
    /// Whether SCROLL TILEMAP occurs.
    pub is_used: bool,
    /// Whether IN TILEMAP does.
    has_sprites: bool,
    /// The raster lines at which a map meets a panel.
    pub splits: BTreeSet<i64>,
    /// The tables of each tileset that is in use.
    tables: Vec<(Vec<u8>, ObjectId)>,
}

#[derive(Clone)]
struct Window {
    rows: RangeInclusive<i64>,
    layer: Option<i64>,
    screen: TextScreen,
}

fn needs_map(cx: &mut Context) {
    let span = cx.span();
    cx.later(move |cx| match cx.state().scroller.is_used {
        true => Ok(()),
        false => Err(error(
            span,
            "this needs a map from SCROLL TILEMAP, and the program has none",
        )),
    });
}

/// Comes before a message that may be printed anywhere on the screen.
pub fn stop_if_used(cx: &mut Context) {
    cx.later(|cx| {
        if cx.state().scroller.is_used {
            cx.call(routine::SCROLL_ABANDON, []);
        }
        Ok(())
    });
}

/// What to add to a pixel of the map for the position of a sprite that is there.
pub fn sprite_offsets(cx: &mut Context) -> [Expr; 2] {
    needs_map(cx);
    let position =
        |offset: i64| (Expr::symbol(symbol::SCROLL_POSITION) + offset).peek(Type::Integer);
    let top = Place::runtime(symbol::WINDOW_CORNER_Y, Type::Byte).read();
    [
        Expr::constant(Type::Integer, CORNER[0]) - position(0),
        top.to(Type::Integer) - position(2),
    ]
}

fn window_end() -> Place {
    Place::runtime(symbol::WINDOW_END_Y, Type::Byte)
}

/// Whether a sprite at this y starts above the window's lower edge.
pub fn is_above_end(cx: &mut Context, y: Expr) -> Expr {
    cx.state().scroller.has_sprites = true;
    y.below(window_end().read())
}

/// Writes code for each map that the slot `map` may hold, to run when it does.
fn for_each_map(
    cx: &mut Context,
    args: &Arguments,
    write: impl Fn(&mut Context, &Rc<Map>) -> Result<()> + 'static,
) -> Result<()> {
    let (written, span) = (slot(args, "map")?, cx.span());
    let value = cx.value(written)?;
    if value.ty != Type::Tilemap {
        return Err(cx.mismatch(written, "a TILEMAP", &value));
    }
    let (source, address) = (
        Source::of(&value),
        cx.keep(value.bare().clone().to(Type::Word)),
    );
    cx.later(move |cx| match &source.maps(cx)[..] {
        [] => Err(error(span, "this needs a map from LOAD TILEMAP")),
        [only] => write(cx, only),
        maps => maps.iter().try_for_each(|map| {
            let cells = Expr::address(Symbol::Object(map.cells));
            cx.when(address.clone().equals(cells), |cx| write(cx, map))
        }),
    });
    Ok(())
}

fn start(cx: &mut Context, args: &Arguments) -> Result<()> {
    cx.state().scroller.is_used = true;
    cx.state().shapes.is_resident = true;
    let top = cx
        .optional_constant(args, "top", 0..=SCREEN_ROWS - FEWEST_ROWS)?
        .unwrap_or(0);
    let bottom = cx.optional_constant(args, "bottom", top + FEWEST_ROWS - 1..=SCREEN_ROWS - 1)?;
    let window = Window {
        rows: top..=bottom.unwrap_or(SCREEN_ROWS - 1),
        layer: cx.optional_constant(args, "layer", 0..=255)?,
        screen: TextScreen::current(cx),
    };
    let edges = [top, window.rows.end() + 1]
        .into_iter()
        .filter(|row| (1..SCREEN_ROWS).contains(row));
    (cx.state().scroller.splits).extend(edges.map(|row| FIRST_TEXT_LINE + 8 * row));
    let zero = Expr::constant(Type::Integer, 0);
    let [x, y] = [
        cx.arg_or(args, "x", zero.clone())?,
        cx.arg_or(args, "y", zero)?,
    ];
    let [x, y] = [x, y].map(|it| cx.keep(it));
    for_each_map(cx, args, move |cx, map| {
        if let Some(rival) = cx.state().display.page_changer() {
            let message =
                format!("a scrolling map has pages of its own, so the program cannot use {rival}");
            return Err(error(cx.span(), message));
        }
        let characters = map.characters(cx, window.screen)?;
        let layout = window.layout(cx, map, &characters)?;
        let multicolour = Expr::byte(0x10 * i64::from(characters.is_multicolour));
        if screen::has_bitmap(cx) {
            let mode = Place::runtime(symbol::SCREEN_MODE, Type::Byte).read();
            cx.when(mode, |cx| screen::enable(cx, screen::ScreenMode::Text));
        }
        screen::set_bits(cx, symbol::VIC_CONTROL_2, 0x10, multicolour);
        if cx.state().has_extended_text {
            screen::set_bits(cx, symbol::VIC_CONTROL_1, 0x40, Expr::byte(0));
        }
        let [paper, first, second] = characters.backgrounds.map(Expr::byte);
        cx.call(routine::TEXT_SET_PAPER, [paper]);
        if characters.is_multicolour {
            cx.poke(Expr::symbol(symbol::VIC_BACKGROUND) + 1, first);
            cx.poke(Expr::symbol(symbol::VIC_BACKGROUND) + 2, second);
        }
        cx.call(routine::SCROLL_START, [layout, x.clone(), y.clone()]);
        Ok(())
    })
}

impl Window {
    fn height(&self) -> i64 {
        self.rows.end() + 1 - self.rows.start()
    }

    fn check(&self, map: &Map, tile: [i64; 2]) -> std::result::Result<(), String> {
        let (name, columns, rows) = (&map.name, map.width * tile[0], map.height * tile[1]);
        if tile[0].max(tile[1]) > LARGEST_TILE as i64 {
            let [across, down] = tile;
            return Err(format!(
                "the tiles of {name} are {across}x{down} characters, and those that scroll are at most 4x4"
            ));
        }
        if !(COLUMNS_SHOWN..=MOST_COLUMNS).contains(&columns) {
            return Err(format!(
                "{name} is {columns} characters wide, and a map that scrolls is {COLUMNS_SHOWN} to {MOST_COLUMNS}"
            ));
        }
        if rows < self.height() {
            return Err(format!(
                "{name} is {rows} characters high, and cannot fill {} rows; choose fewer with ROWS",
                self.height()
            ));
        }
        if rows > self.height() && *self.rows.start() > 0 {
            return Err(format!(
                "{name} is higher than its {} rows, and a map that moves up and down must start at row 0",
                self.height()
            ));
        }
        match self.layer {
            Some(layer) if layer >= map.layers => Err(format!("{name} has no layer {layer}")),
            _ => Ok(()),
        }
    }

    /// What the runtime has as `scroll_layout`.
    fn layout(&self, cx: &mut Context, map: &Map, characters: &MapCharacters) -> Result<Expr> {
        let tile = [characters.tile_columns, characters.tile_rows].map(|it| it as i64);
        self.check(map, tile).map_err(|why| error(cx.span(), why))?;
        let layer = self
            .layer
            .unwrap_or(map.shown.first().map_or(0, |&it| it as i64));
        if self.layer.is_none() && map.shown.len() > 1 {
            let message = format!(
                "only layer {layer} of {} scrolls; choose one with LAYER",
                map.name
            );
            cx.warn(cx.span(), message);
        }
        let (top, height) = (*self.rows.start(), self.height());
        let (columns, rows) = (map.width * tile[0], map.height * tile[1]);
        let is_vertical = rows > height;
        // The last row of the window is then the one that comes into sight.
        let last_cells = [
            columns - COLUMNS_SHOWN,
            rows - height + i64::from(is_vertical),
        ];
        cx.setting_at_least(
            setting::SHADOW_PAGES,
            ((SHADOW_BYTES + columns + 255) / 256) as i32,
        );

        let cells = Symbol::Object(map.cells);
        let row_start =
            |row: i64| ((layer * map.height + row.min(map.height - 1)) * map.width) as i32;
        let starts = || (0..=map.height).map(row_start);
        let lows = starts().map(|at| Datum::Low(cells, at));
        let row_table = lows
            .chain(starts().map(|at| Datum::High(cells, at)))
            .collect();
        let row_table =
            Symbol::Object(cx.object(Object::data(format!("rows of {}", map.name), row_table)));
        let (tables, table_size) = (
            tables(cx, &map.name, characters),
            1 + characters.tiles.len() as i64,
        );

        let word = |value: i64| (value as u16).to_le_bytes().map(Datum::Byte);
        let address =
            |symbol, offset: i32| [Datum::Low(symbol, offset), Datum::High(symbol, offset)];
        let pairs = [
            last_cells.map(|it| 8 * it),
            last_cells,
            tile,
            [1, map.width],
            [map.width, map.height],
        ];
        let mut layout: Vec<Datum> = pairs.into_iter().flatten().flat_map(word).collect();
        layout.extend(address(row_table, 0));
        layout.extend(address(row_table, map.height as i32 + 1));
        layout.extend(address(cells, row_start(0)));
        layout.extend(word(table_size * tile[0] * tile[1]));
        let corner = match is_vertical {
            true => LOWER_CORNER,
            false => CORNER[1] + 8 * top + i64::from(top > 0),
        };
        let has_guard = is_vertical && height < SCREEN_ROWS;
        if cx.state().scroller.has_sprites {
            let end = corner + 8 * (height - i64::from(is_vertical));
            cx.store(&window_end(), end);
        }
        layout.extend([top, height, corner, -i64::from(has_guard)].map(|it| Datum::Byte(it as u8)));
        let offsets = (0..16).map(|at| ((at / 4 * tile[0] + at % 4) * table_size) as i32);
        layout.extend(offsets.clone().map(|at| Datum::Low(tables, at)));
        layout.extend(offsets.map(|at| Datum::High(tables, at)));
        Ok(cx.data(Object::data(format!("layout of {}", map.name), layout)))
    }
}

/// For each cell of a tile a table of screen codes, and then the same of colours.
fn tables(cx: &mut Context, name: &str, characters: &MapCharacters) -> Symbol {
    let tiles = &characters.tiles;
    let blank = (super::font::SPACE, tiles[0][0].1);
    let cells: Vec<(u8, u8)> = (0..tiles[0].len())
        .flat_map(|at| std::iter::once(blank).chain(tiles.iter().map(move |tile| tile[at])))
        .collect();
    match cells.iter().all(|cell| cell.1 == blank.1) {
        true => cx.call(routine::SCROLL_ONE_COLOUR, [Expr::byte(blank.1)]),
        false => {
            cx.require(symbol::SCROLL_COLOURS);
            cx.setting(setting::SHADOWS, 2);
        }
    }
    let (mut bytes, colours): (Vec<u8>, Vec<u8>) = cells.into_iter().unzip();
    bytes.extend(colours);
    let mut known = cx.state().scroller.tables.iter();
    if let Some(known) = known.find(|known| known.0 == bytes) {
        return Symbol::Object(known.1);
    }
    let object = cx.object(Object::asset(format!("characters of {name}"), &bytes));
    cx.state().scroller.tables.push((bytes, object));
    Symbol::Object(object)
}

fn change_tile(cx: &mut Context, args: &Arguments) -> Result<()> {
    let [x, y] = cx.args_as(args, ["x", "y"], Type::Word)?;
    let layer = cx.arg_or(args, "layer", Expr::byte(0))?;
    let tile = cx.arg_as(args, "tile", Type::Byte)?;
    let [x, y, layer, tile] = [x, y, layer, tile].map(|it| cx.keep(it));
    cx.state().maps.have_changing_tiles = true;
    for_each_map(cx, args, move |cx, map| {
        cx.object_mut(map.cells).may_change = true;
        let is_inside = x.clone().below(map.width)
            & y.clone().below(map.height)
            & layer.clone().below(map.layers);
        cx.when(is_inside, |cx| {
            let is_known = tile.clone().below(map.tileset.tiles.len().min(255) as i64);
            let tile = cx.keep(Expr::choose(is_known, tile.clone(), Expr::byte(EMPTY)));
            let first = cx.keep(layer.clone().to(Type::Word) * (map.width * map.height));
            let index = first.clone() + y.clone() * map.width + x.clone();
            cx.store(&Place::element(map.cells, index, Type::Byte), tile.clone());
            if cx.state().scroller.is_used {
                let picture = &map.tileset.tiles[0].picture;
                let column = x.clone() * (picture.width() / 8) as i64;
                let row = y.clone() * (picture.height() / 8) as i64;
                let showing = Place::runtime(symbol::MAP_CELLS, Type::Word).read();
                cx.when(
                    showing.equals(Expr::address(Symbol::Object(map.cells)) + first),
                    |cx| {
                        cx.call(routine::SCROLL_SHOW_TILE, [column, row, tile]);
                    },
                );
            }
        });
        Ok(())
    })
}
