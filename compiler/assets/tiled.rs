//! Reading the maps and tilesets of the Tiled editor.
//!
//! An error completes the sentence "the file cannot be used: ...".

use std::io::{self, Cursor};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Component, Path, PathBuf};

use tiled::{Layer, LayerType, Loader, ResourceReader};

use super::palette;
use super::picture::Picture;
use crate::source::Files;

/// The number of a cell without a tile, and so one more than the highest number of a tile.
pub const EMPTY: u8 = 0xFF;
const MAX_FILE_BYTES: usize = 8 << 20;
const MAX_SIDE: u32 = 255;
const MAX_CELLS: usize = 30_000;
const MAX_TILES: u32 = 4096;
const MAX_GROUPS: usize = 64;
const TOO_FEW_CELLS: &str = "it is damaged (a layer has too few cells)";

pub struct Tile {
    pub picture: Picture,
    pub class: String,
    pub probability: f32,
}

pub struct Map {
    pub width: usize,
    pub height: usize,
    /// Layer after layer and row after row.
    pub cells: Vec<u8>,
    /// Those of all its tilesets, in order.
    pub tiles: Vec<Tile>,
    pub has_turned_tiles: bool,
}

struct Reader<'a>(&'a dyn Files);

impl Reader<'_> {
    fn bytes(&self, path: &Path) -> io::Result<Vec<u8>> {
        let mut plain = PathBuf::new();
        for part in path.components() {
            match part {
                Component::ParentDir if plain.file_name().is_some() => drop(plain.pop()),
                Component::CurDir => {}
                part => plain.push(part),
            }
        }
        // As for any asset, a copy in a `c64` folder beside it takes its place.
        let for_target = plain
            .with_file_name("c64")
            .join(plain.file_name().unwrap_or_default());
        let read = |path: &Path| self.0.read(path, MAX_FILE_BYTES);
        read(&for_target).or_else(|_| read(&plain))
    }

    fn picture(&self, image: &tiled::Image) -> Result<Picture, String> {
        let name = image.source.display();
        let bytes = self
            .bytes(&image.source)
            .map_err(|_| format!("its picture {name} cannot be read"))?;
        let picture =
            Picture::decode(&bytes).map_err(|why| format!("of its picture {name}, {why}"))?;
        Ok(match image.transparent_colour {
            Some(clear) => picture.recoloured(
                Some(palette::nearest([clear.red, clear.green, clear.blue])),
                None,
            ),
            None => picture,
        })
    }
}

impl ResourceReader for Reader<'_> {
    type Resource = Cursor<Vec<u8>>;
    type Error = io::Error;

    fn read_from(&mut self, path: &Path) -> io::Result<Self::Resource> {
        let bytes = self.bytes(path)?;
        if is_reasonable(&String::from_utf8_lossy(&bytes)) {
            Ok(Cursor::new(bytes))
        } else {
            Err(io::Error::other(
                "its sizes are out of range, or it uses templates",
            ))
        }
    }
}

/// The `tiled` crate trusts a file's numbers and follows its nesting to any depth.
fn is_reasonable(text: &str) -> bool {
    let values = |attribute: &'static str| {
        text.split(attribute).skip(1).filter_map(|rest| {
            let value = rest.trim_start().strip_prefix('=')?.trim_start().get(1..)?;
            value.split(['"', '\'']).next()?.parse::<u64>().ok()
        })
    };
    let limits = [
        ("tilecount", MAX_TILES.into()),
        ("margin", 255),
        ("spacing", 255),
        ("width", 65_535),
        ("height", 65_535),
    ];
    limits
        .into_iter()
        .all(|(attribute, most)| values(attribute).all(|value| value <= most))
        && values("tilewidth")
            .chain(values("tileheight"))
            .all(|value| (1..=255).contains(&value))
        && text.matches("<group").count() <= MAX_GROUPS
        && text.matches("type=\"class\"").count() <= MAX_GROUPS
        && !text.contains("<template")
}

fn explain(error: &tiled::Error) -> String {
    match error {
        tiled::Error::ResourceLoadingError { path, err } => {
            format!("{} cannot be read ({err})", path.display())
        }
        error => format!("it is damaged ({error})"),
    }
}

pub fn tileset(files: &dyn Files, path: &Path) -> Result<Vec<Tile>, String> {
    let tileset = Loader::with_reader(Reader(files)).load_tsx_tileset(path);
    tiles(&Reader(files), &tileset.map_err(|error| explain(&error))?)
}

fn tiles(reader: &Reader, set: &tiled::Tileset) -> Result<Vec<Tile>, String> {
    let image = set
        .image
        .as_ref()
        .ok_or("a tileset must be cut from one picture")?;
    let picture = reader.picture(image)?;
    let [width, height, margin, spacing, columns] = [
        set.tile_width,
        set.tile_height,
        set.margin,
        set.spacing,
        set.columns.max(1),
    ]
    .map(|number| number as usize);
    if set.tilecount == 0 || set.tilecount as usize * width * height > picture.pixels().len() {
        return Err("a tileset has no tiles, or more than its picture holds".into());
    }
    let tile = |id: u32| {
        let (column, row) = (id as usize % columns, id as usize / columns);
        let data = set.get_tile(id);
        Tile {
            picture: picture.crop(
                margin + column * (width + spacing),
                margin + row * (height + spacing),
                width,
                height,
            ),
            class: data
                .as_ref()
                .map(|data| data.user_type.clone())
                .unwrap_or_default(),
            probability: data.map_or(1.0, |data| data.probability),
        }
    };
    Ok((0..set.tilecount).map(tile).collect())
}

pub fn map(files: &dyn Files, path: &Path) -> Result<Map, String> {
    let source = Loader::with_reader(Reader(files))
        .load_tmx_map(path)
        .map_err(|error| explain(&error))?;
    let (width, height) = (source.width as usize, source.height as usize);
    if source.infinite() || source.width.max(source.height) > MAX_SIDE {
        return Err(format!("a map may be up to {MAX_SIDE} tiles wide and high"));
    }
    let text = Reader(files).bytes(path).unwrap_or_default();
    let text = String::from_utf8_lossy(&text);
    let mut lists = text
        .split("encoding=\"csv\"")
        .skip(1)
        .filter_map(|rest| rest.split('<').next());
    if lists.any(|list| list.split(',').count() < width * height) {
        return Err(TOO_FEW_CELLS.into());
    }
    let mut map = Map {
        width,
        height,
        cells: Vec::new(),
        tiles: Vec::new(),
        has_turned_tiles: false,
    };
    let mut ranges = Vec::new();
    for set in source.tilesets() {
        if (set.tile_width, set.tile_height) != (source.tile_width, source.tile_height) {
            return Err(format!(
                "the tiles of {} are not of the map's size",
                set.name
            ));
        }
        let first = map.tiles.len();
        map.tiles.extend(tiles(&Reader(files), set)?);
        ranges.push(first..map.tiles.len());
    }
    let mut layers: Vec<Layer> = source.layers().collect();
    layers.reverse();
    while let Some(layer) = layers.pop() {
        match layer.layer_type() {
            LayerType::Group(group) => {
                layers.extend(Vec::from_iter(group.layers()).into_iter().rev())
            }
            LayerType::Tiles(layer) => map.add_layer(&layer, &ranges)?,
            _ => {}
        }
    }
    if map.cells.is_empty() || map.tiles.is_empty() {
        return Err("it has no layer of tiles".into());
    }
    Ok(map)
}

impl Map {
    fn add_layer(
        &mut self,
        layer: &tiled::TileLayer,
        ranges: &[std::ops::Range<usize>],
    ) -> Result<(), String> {
        if self.cells.len() + self.width * self.height > MAX_CELLS {
            return Err(format!("its layers have more than {MAX_CELLS} cells"));
        }
        // The crate panics at a layer with too few cells, which only for CSV can be seen before.
        let corner = [layer.width(), layer.height()].map(|size| size.unwrap_or(0) as i32 - 1);
        if catch_unwind(AssertUnwindSafe(|| layer.get_tile(corner[0], corner[1]))).is_err() {
            return Err(TOO_FEW_CELLS.into());
        }
        for at in 0..self.width * self.height {
            let Some(tile) = layer.get_tile((at % self.width) as i32, (at / self.width) as i32)
            else {
                self.cells.push(EMPTY);
                continue;
            };
            self.has_turned_tiles |= tile.flip_h || tile.flip_v || tile.flip_d;
            let number = ranges
                .get(tile.tileset_index())
                .and_then(|range| range.clone().nth(tile.id() as usize));
            let number = number.filter(|&number| number < usize::from(EMPTY));
            self.cells.push(
                number.ok_or("a map may use only the first 255 tiles of its tilesets")? as u8,
            );
        }
        Ok(())
    }
}
