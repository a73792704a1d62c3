//! Tilesets and maps from the Tiled editor.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeSet;
use std::rc::Rc;

use super::map_characters::MapCharacters;
use super::map_choice::Source;
use super::text_colours::TextScreen;
use super::text_pictures::on_screens;
use crate::assets::charpad;
use crate::assets::picture::Picture;
use crate::assets::tiled::{self, EMPTY, Tile};
use crate::library::pictures::{self, Format, Image, Sheet, Style, picture_flags};
use crate::library::prelude::*;
use crate::library::{storage, strings};
use crate::sema::Asset;
use crate::tree::ObjectId;

const SCREEN_COLUMNS: usize = 40;
const SCREEN_HEIGHT: usize = 200;

pub const FORMS: &[Form] = &[
    Form::function(
        concat!(
            "= {LOAD TILESET | TILESET LOAD}(path [AS _alias] [, mode])",
            picture_flags!()
        ),
        "Reads a Tiled .tsx file as an atlas, whose frames are named by the classes of its tiles; a CharPad .ctm file is an extension.",
        |cx, args| read_tileset(cx, args)?.store(cx),
    ),
    Form::function(
        concat!(
            "= {LOAD TILEMAP | TILEMAP LOAD}(path [AS _alias] [, mode])",
            picture_flags!()
        ),
        "Reads a Tiled .tmx file, with its tilesets; a CharPad .ctm file is an extension.",
        |cx, args| load_map(cx, args, false),
    ),
    Form::statement(
        concat!(
            "TILESET path [AS alias]",
            picture_flags!(),
            " [TO target:name]"
        ),
        "In a STORAGE block, puts a tileset on the disk, for DLOAD to read over a blank one such as the target.",
        |cx, args| {
            read_tileset(cx, args)?
                .sheet()
                .convert(cx)?
                .put_on_disk(cx, args, Type::Images)
        },
    ),
    Form::statement(
        concat!(
            "TILEMAP path AS alias",
            picture_flags!(),
            " [TO target:name]"
        ),
        "The same for the cells of a map; its tiles stay in the program.",
        |cx, args| {
            let map = load_map(cx, args, true)?;
            if args.get("target").is_none() {
                return Ok(());
            }
            let target = cx.target(args, "target", Type::Tilemap)?;
            cx.assign(&target, map)
        },
    ),
    Form::statement(
        "PUT TILEMAP map:name [PAD padding] [LAYER layer] [FROM x, y] [WITH TRANSPARENCY]",
        "Draws all the layers of a map, or one, from a column and row of it; PAD is the tile for what lies beyond it.",
        put_map,
    ),
    Form::function(
        "= TILEMAP {WIDTH | HEIGHT}(map)",
        "The size of a map in tiles.",
        size_of_map,
    ),
    Form::function(
        "= TILEMAP INDEX(map, x, y [, layer])",
        "The number of the tile at a column and row of a map, or 255 if there is none.",
        tile_in_map,
    ),
    Form::function(
        "= TILEMAP map:name [LAYER layer] AT(x, y)",
        "The same as TILEMAP INDEX.",
        tile_in_map,
    ),
    Form::function(
        "= {TILESET(map) | TILESET OF map:name}",
        "The tiles of a map, as an atlas.",
        |cx, args| map_in(cx, args)?.whole_tileset(cx),
    ),
    Form::function(
        "= TILE ID(tileset, class:name)",
        "The number of the first tile of a class.",
        |cx, args| {
            let (tileset, written) = (tileset_in(cx, args)?, slot(args, "class")?);
            let class = args
                .name("class")
                .map(|name| name.text.as_str())
                .unwrap_or_default();
            let number = tileset.tiles.iter().position(|tile| tile.class == class);
            let number = number.ok_or_else(|| {
                error(
                    written.span,
                    format!("{} has no tile of the class `{class}`", tileset.name),
                )
            })?;
            Ok(Expr::constant(
                Type::integer(if number > 255 { 2 } else { 1 }, false),
                number as i64,
            ))
        },
    ),
    Form::function(
        "= TILE {CLASS | PROBABILITY}(tileset, tile)",
        "What Tiled's file says of the tile with a constant number.",
        |cx, args| {
            let tileset = tileset_in(cx, args)?;
            let tile = &tileset.tiles
                [cx.constant(args, "tile", 0..=tileset.tiles.len() as i64 - 1)? as usize];
            Ok(if args.has("CLASS") {
                strings::ascii(&tile.class)
            } else {
                crate::tree::float::literal(tile.probability.into())
            })
        },
    ),
];

pub(super) struct Tileset {
    pub name: String,
    pub tiles: Vec<Tile>,
    format: Format,
}

/// The tileset behind each atlas that is one.
#[derive(Default)]
pub struct Tilesets(Vec<(Rc<Sheet>, Rc<Tileset>)>);

impl Tileset {
    fn new(
        cx: &mut Context,
        args: &Arguments,
        name: String,
        mut tiles: Vec<Tile>,
    ) -> Result<Rc<Self>> {
        for tile in &mut tiles {
            tile.picture = pictures::adjust(cx, args, &tile.picture)?;
        }
        Ok(Rc::new(Self {
            name,
            format: pictures::format(cx, args, &tiles[0].picture)?,
            tiles,
        }))
    }

    fn sheet(&self) -> Sheet {
        let pictures = self.tiles.iter().map(|tile| tile.picture.clone()).collect();
        let mut sheet = Sheet::new(&self.name, pictures, self.format);
        let classes = self.tiles.iter().map(|tile| tile.class.clone());
        sheet.names = classes
            .enumerate()
            .rev()
            .map(|(number, class)| (class, number))
            .collect();
        sheet
    }

    fn store(self: Rc<Self>, cx: &mut Context) -> Result<Expr> {
        let value = self.sheet().convert(cx)?.store(cx, Type::Images);
        let sheet = cx.sheet_of(&value);
        cx.state()
            .tilesets
            .0
            .extend(sheet.map(|sheet| (sheet, self)));
        Ok(value)
    }
}

fn is_charpad(cx: &mut Context, file: &Asset) -> bool {
    let is_charpad = charpad::is_likely(&file.path, &file.bytes);
    if is_charpad {
        cx.note_extension(file.span, "a file of CharPad");
    }
    is_charpad
}

fn read_map(cx: &mut Context, file: &Asset) -> std::result::Result<tiled::Map, String> {
    if !is_charpad(cx, file) {
        return tiled::map(cx.files(), &file.path);
    }
    let (map, moved) = charpad::map(&file.bytes)?;
    if let Some((old, new)) = moved.first_key_value() {
        let message = format!(
            "a map's tiles are numbered up to 254, so those above in {} take unused numbers: {old} is now {new}",
            file.name
        );
        cx.warn(file.span, message);
    }
    Ok(map)
}

fn read_tileset(cx: &mut Context, args: &Arguments) -> Result<Rc<Tileset>> {
    let file = cx.asset(args, "path")?;
    let tiles = match is_charpad(cx, &file) {
        true => charpad::tileset(&file.bytes),
        false => tiled::tileset(cx.files(), &file.path),
    };
    let tiles = tiles.map_err(|why| file.unusable(&why))?;
    Tileset::new(cx, args, file.name, tiles)
}

fn tileset_in(cx: &mut Context, args: &Arguments) -> Result<Rc<Tileset>> {
    let (value, sheet) = cx.resource(args, "tileset", "a tileset", Resource::sheet)?;
    let mut known = cx.state().tilesets.0.iter();
    match known.find(|(known, _)| Rc::ptr_eq(known, &sheet)) {
        Some((_, tileset)) => Ok(tileset.clone()),
        None => Err(cx.mismatch(slot(args, "tileset")?, "a tileset", &value)),
    }
}

pub struct Map {
    pub(super) name: String,
    pub(super) width: i64,
    pub(super) height: i64,
    pub(super) layers: i64,
    /// The layers that are not hidden.
    pub(super) shown: Vec<usize>,
    pub(super) cells: ObjectId,
    pub(super) tileset: Rc<Tileset>,
    pub(super) objects: std::result::Result<Vec<tiled::Object>, String>,
    /// The tiles that the map uses.
    pub(super) used: BTreeSet<u8>,
    /// Whether it may come to show any other.
    needs_all: Cell<bool>,
    whole: OnceCell<Expr>,
    /// Only the tiles in use, with one strip that finds them by their numbers.
    reduced: OnceCell<Expr>,
    pub(super) characters: RefCell<Vec<(TextScreen, Rc<MapCharacters>)>>,
}

fn load_map(cx: &mut Context, args: &Arguments, is_on_disk: bool) -> Result<Expr> {
    let file = cx.asset(args, "path")?;
    let map = read_map(cx, &file).map_err(|why| file.unusable(&why))?;
    if map.width > 255 {
        cx.note_extension(file.span, "a map more than 255 tiles wide");
    }
    if map.has_turned_tiles {
        cx.warn(
            file.span,
            format!(
                "{} has flipped or rotated tiles, which are drawn upright",
                file.name
            ),
        );
    }
    let cells = if is_on_disk {
        storage::store(cx, args, map.cells.clone())?;
        cx.object(Object::zeroed(&file.name, 1, map.cells.len() as u32))
    } else {
        cx.object(Object::asset(&file.name, &map.cells))
    };
    let map = Rc::new(Map {
        name: file.name.clone(),
        objects: map.objects,
        width: map.width as i64,
        height: map.height as i64,
        layers: (map.cells.len() / (map.width * map.height)) as i64,
        shown: map.shown,
        cells,
        used: map
            .cells
            .into_iter()
            .filter(|&tile| tile != EMPTY)
            .collect(),
        tileset: Tileset::new(cx, args, format!("tiles of {}", file.name), map.tiles)?,
        needs_all: Cell::new(is_on_disk),
        whole: OnceCell::new(),
        reduced: OnceCell::new(),
        characters: RefCell::default(),
    });
    cx.state().maps.all.push(map.clone());
    let address = Expr::address(Symbol::Object(cells)).to(Type::Tilemap);
    Ok(cx.describe(address, Resource::Map(map)))
}

pub(super) fn map_in(cx: &mut Context, args: &Arguments) -> Result<Rc<Map>> {
    let (value, known) = map_value(cx, args)?;
    let span = slot(args, "map")?.span;
    let map = known.ok_or_else(|| {
        error(
            span,
            "this must be a map that is known when the program is compiled",
        )
    })?;
    let (source, name) = (Source::of(&value), map.name.clone());
    cx.later(move |cx| {
        if source != Source::Unknown && source.maps(cx).len() > 1 {
            cx.warn(
                span,
                format!("this may hold several maps, but here it always stands for {name}"),
            );
        }
        Ok(())
    });
    Ok(map)
}

/// The slot `map`, and the map that was last assigned to it above.
fn map_value(cx: &mut Context, args: &Arguments) -> Result<(Expr, Option<Rc<Map>>)> {
    let value = cx.arg(args, "map")?;
    let known = cx.resource_of(&value).and_then(Resource::map);
    if known.is_none() && value.ty != Type::Tilemap {
        return Err(cx.mismatch(slot(args, "map")?, "a TILEMAP", &value));
    }
    Ok((value, known))
}

/// Asks whichever map a value holds when the program runs.
fn ask_each(cx: &mut Context, value: Expr, ty: Type, ask: impl Fn(&Map) -> Expr + 'static) -> Expr {
    let (source, address) = (
        Source::of(&value),
        cx.keep(value.bare().clone().to(Type::Word)),
    );
    cx.later_value(ty, move |cx| {
        let maps = source.maps(cx);
        let Some((last, others)) = maps.split_last() else {
            return Err(error(cx.span(), "the program loads no map for this"));
        };
        Ok(others.iter().fold(ask(last).to(ty), |otherwise, map| {
            let cells = Expr::address(Symbol::Object(map.cells));
            Expr::choose(address.clone().equals(cells), ask(map).to(ty), otherwise)
        }))
    })
}

/// It is a constant while only one map can be meant.
fn size_of_map(cx: &mut Context, args: &Arguments) -> Result<Expr> {
    let is_width = args.has("WIDTH");
    let size = move |map: &Map| match is_width {
        true => Expr::constant(map.column_type(), map.width),
        false => Expr::byte(map.height),
    };
    let (value, known) = map_value(cx, args)?;
    if known.is_some() && Source::of(&value).stores_so_far(cx) < 2 {
        return Ok(size(&*map_in(cx, args)?));
    }
    let is_wide = is_width && cx.state().maps.all.iter().any(|map| map.width > 255);
    let ty = if is_wide || is_width && known.is_none() {
        Type::Word
    } else {
        Type::Byte
    };
    Ok(ask_each(cx, value, ty, size))
}

impl Map {
    fn whole_tileset(&self, cx: &mut Context) -> Result<Expr> {
        self.needs_all.set(true);
        if let Some(whole) = self.whole.get() {
            return Ok(whole.clone());
        }
        let whole = self.tileset.clone().store(cx)?;
        Ok(self.whole.get_or_init(|| whole).clone())
    }

    fn reduced_tileset(&self, cx: &mut Context) -> Result<Expr> {
        if let Some(reduced) = self.reduced.get() {
            return Ok(reduced.clone());
        }
        let (mut pictures, mut strip): (Vec<Picture>, _) = (Vec::new(), Vec::new());
        for &tile in &self.used {
            strip.resize(usize::from(tile) + 1, pictures.len());
            pictures.push(self.tileset.tiles[usize::from(tile)].picture.clone());
        }
        let mut sheet = Sheet::new(&self.tileset.name, pictures, self.tileset.format);
        sheet.strips = vec![strip];
        let reduced = sheet.convert(cx)?.store(cx, Type::Images);
        Ok(self.reduced.get_or_init(|| reduced).clone())
    }

    fn column_type(&self) -> Type {
        if self.width > 255 {
            Type::Word
        } else {
            Type::Byte
        }
    }

    /// `x` is of the type for a column, and the others are BYTEs.
    fn tile(&self, x: Expr, y: Expr, layer: Expr) -> Expr {
        let is_inside = x.clone().below(self.width)
            & y.clone().below(self.height)
            & layer.clone().below(self.layers);
        let index = (layer.to(Type::Word) * self.height + y) * self.width + x;
        Expr::choose(
            is_inside,
            Place::element(self.cells, index, Type::Byte).read(),
            Expr::byte(EMPTY),
        )
    }
}

/// The slots x, y and layer, each 0 if it is empty.
fn position(cx: &mut Context, args: &Arguments, column_type: Type) -> Result<[Expr; 3]> {
    let [x, y, layer] =
        [("x", column_type), ("y", Type::Byte), ("layer", Type::Byte)].map(|(slot, ty)| {
            cx.arg_or(args, slot, Expr::constant(ty, 0))
                .map(|value| cx.keep(value))
        });
    Ok([x?, y?, layer?])
}

fn tile_in_map(cx: &mut Context, args: &Arguments) -> Result<Expr> {
    let (value, _) = map_value(cx, args)?;
    let [x, y, layer] = position(cx, args, Type::Word)?;
    Ok(ask_each(cx, value, Type::Byte, move |map| {
        map.tile(x.clone().to(map.column_type()), y.clone(), layer.clone())
    }))
}

fn put_map(cx: &mut Context, args: &Arguments) -> Result<()> {
    let map = map_in(cx, args)?;
    let [left, top, first_layer] = position(cx, args, map.column_type())?;
    let padding = cx
        .optional(args, "padding", Type::Byte)?
        .map(|tile| cx.keep(tile));
    map.needs_all
        .set(map.needs_all.get() || padding.is_some() || map.used.is_empty());
    let (first_layer, others) = match (args.get("layer"), &map.shown[..]) {
        (Some(_), _) => (first_layer, Vec::new()),
        (None, [first, others @ ..]) => (Expr::byte(*first as i64), others.to_vec()),
        (None, []) => {
            cx.warn(
                args.span,
                "every layer of this map is hidden, so nothing is drawn",
            );
            return Ok(());
        }
    };
    let is_transparent = args.has("TRANSPARENCY");
    let text_screen = TextScreen::current(cx);
    // Only at the end is it known which tiles the program needs.
    cx.later(move |cx| {
        let needs_all = map.needs_all.get() || cx.state().maps.have_changing_tiles;
        let strip = (!needs_all).then(|| Expr::word(0));
        let tiles = if strip.is_some() {
            map.reduced_tileset(cx)
        } else {
            map.whole_tileset(cx)
        }?;
        let image = Image {
            address: tiles.bare().clone().to(Type::Word),
            sheet: cx.sheet_of(&tiles),
        };
        let sheet = image.sheet.as_ref();
        if let Some(sheet) = sheet.filter(|it| it.needs_multicolour_bitmap() && !is_transparent) {
            cx.poke(
                Expr::symbol(symbol::VIC_BACKGROUND),
                Expr::byte(sheet.format.background),
            );
        }
        on_screens(
            cx,
            &image,
            strip.is_some(),
            text_screen,
            true,
            |cx, canvas| {
                let picture = &map.tileset.tiles[0].picture;
                let (width, height) = (picture.width(), picture.height());
                let columns = (SCREEN_COLUMNS * canvas.cell_width())
                    .div_ceil(width)
                    .min(255) as i64;
                let rows = SCREEN_HEIGHT.div_ceil(height) as i64;
                let (columns, rows) = match padding {
                    Some(_) => (columns, rows),
                    None => (columns.min(map.width), rows.min(map.height)),
                };
                let draw_layer = |cx: &mut Context, layer: Expr, padding: Option<Expr>, style| {
                    cx.count_up(Expr::byte(rows), |cx, row| {
                        cx.count_up(Expr::byte(columns), |cx, column| {
                            let (x, y) = (
                                cx.keep(left.clone() + column.clone()),
                                cx.keep(top.clone() + row.clone()),
                            );
                            let mut tile = map.tile(x.clone(), y.clone(), layer);
                            if let Some(padding) = padding {
                                tile = Expr::choose(
                                    x.below(map.width) & y.below(map.height),
                                    tile,
                                    padding,
                                );
                            }
                            let tile = cx.keep(tile);
                            let at = [(column, width), (row, height)]
                                .map(|(cell, size)| cell.to(Type::Integer) * size as i64);
                            cx.when(tile.clone().differs(i64::from(EMPTY)), |cx| {
                                canvas.draw(cx, strip.clone(), tile, at, style)
                            });
                        });
                    });
                };
                draw_layer(
                    cx,
                    first_layer.clone(),
                    padding.clone(),
                    if is_transparent {
                        Style::Transparent
                    } else {
                        Style::Opaque
                    },
                );
                for run in others.chunk_by(|first, second| first + 1 == *second) {
                    cx.count_up(Expr::byte(run.len() as i64), |cx, nth| {
                        draw_layer(cx, nth + run[0] as i64, None, Style::Transparent)
                    });
                }
            },
        )
    });
    Ok(())
}
