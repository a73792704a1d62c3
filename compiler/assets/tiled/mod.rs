//! The maps and tilesets of the Tiled editor: its TMX and TSX formats.

mod cells;
mod element;
mod objects;
#[cfg(test)]
mod tests;

use std::num::NonZeroU8;
use std::path::{Path, PathBuf};

use element::Element;
use objects::Set;
pub use objects::{Object, Properties, Property};

use super::picture::Picture;
use super::reader::damaged;
use crate::source::{Files, read_beside};

/// The number of a cell without a tile, and so one more than the highest number of a tile.
pub const EMPTY: u8 = 0xFF;
const MAX_FILE_BYTES: usize = 8 << 20;
const MAX_TOTAL_BYTES: usize = 64 << 20;
const MAX_WIDTH: usize = 4096;
const MAX_HEIGHT: usize = 255;
const MAX_CELLS: usize = 30_000;
const MAX_TILES: usize = 4096;
const MAX_TILESETS: usize = 1024;
/// The bits of a cell that flip or turn its tile.
const FLIPS: u32 = 0xF000_0000;

pub struct Tile {
    pub picture: Picture,
    pub class: String,
    pub probability: f32,
    pub properties: Properties,
    /// What CharPad has in place of a kind with a name.
    pub material: Option<u8>,
}

pub struct Map {
    pub width: usize,
    pub height: usize,
    /// Layer after layer and row after row.
    pub cells: Vec<u8>,
    /// The numbers of the layers that are not hidden.
    pub shown: Vec<usize>,
    /// Those of all its tilesets, in order.
    pub tiles: Vec<Tile>,
    pub has_turned_tiles: bool,
    /// A fault in them matters only to a program that asks for them.
    pub objects: Result<Vec<Object>, String>,
}

pub(super) fn check_size(width: usize, height: usize, layers: usize) -> Result<(), String> {
    if width > MAX_WIDTH || height > MAX_HEIGHT {
        return Err(format!(
            "a map may be up to {MAX_WIDTH} tiles wide and {MAX_HEIGHT} high"
        ));
    }
    if width * height * layers > MAX_CELLS {
        return Err(format!("its layers have more than {MAX_CELLS} cells"));
    }
    Ok(())
}

pub fn tileset(files: &dyn Files, path: &Path) -> Result<Vec<Tile>, String> {
    let mut reader = Reader::new(files);
    let set = reader.root(path, "tileset")?;
    reader.tiles(&set, path)
}

pub fn map(files: &dyn Files, path: &Path) -> Result<Map, String> {
    let mut reader = Reader::new(files);
    let root = reader.root(path, "map")?;
    let mut map = Map {
        width: root.required::<u16>("width")?.into(),
        height: root.required::<u16>("height")?.into(),
        cells: Vec::new(),
        shown: Vec::new(),
        tiles: Vec::new(),
        has_turned_tiles: false,
        objects: Ok(Vec::new()),
    };
    if let Some(other) = root.get("orientation").filter(|it| *it != "orthogonal") {
        return Err(format!(
            "its orientation is {other}, and only orthogonal maps can be drawn"
        ));
    }
    if root.get("infinite") == Some("1") {
        return Err("it is an infinite map".into());
    }
    check_size(map.width, map.height, root.all("layer").count())?;
    if root.all("tileset").count() > MAX_TILESETS {
        return Err(format!("a map may have up to {MAX_TILESETS} tilesets"));
    }
    let (size, mut sets) = (tile_size(&root)?, Vec::new());
    for child in root.children.iter().filter(|it| it.name != "objectgroup") {
        if child.name == "layer" {
            let number = map.cells.len() / (map.width * map.height).max(1);
            map.shown.extend((!child.is_hidden).then_some(number));
            map.add_layer(child, &sets, &mut reader.budget)?;
            continue;
        }
        let source = child.get("source").filter(|_| child.children.is_empty());
        let source = source.map(|source| beside(path, source));
        let external = source.as_ref().map(|path| reader.root(path, "tileset"));
        let external = external.transpose()?;
        let set = external.as_ref().unwrap_or(child);
        if tile_size(set)? != size {
            let name = set.get("name").unwrap_or_default();
            return Err(format!("the tiles of {name} are not of the map's size"));
        }
        let first = map.tiles.len();
        map.tiles
            .extend(reader.tiles(set, source.as_deref().unwrap_or(path))?);
        sets.push(Set {
            first_global: child.required("firstgid")?,
            tiles: first..map.tiles.len(),
            alignment: set.get("objectalignment").unwrap_or_default().into(),
            source,
        });
    }
    if map.cells.is_empty() || map.tiles.is_empty() {
        return Err("it has no layer of tiles".into());
    }
    map.objects = reader.objects(&root, path, &sets, &map.tiles);
    Ok(map)
}

impl Map {
    fn add_layer(
        &mut self,
        layer: &Element,
        sets: &[Set],
        budget: &mut Budget,
    ) -> Result<(), String> {
        let start = self.cells.len();
        self.cells.resize(start + self.width * self.height, EMPTY);
        let Some(data) = layer.all("data").last() else {
            return Ok(());
        };
        let width = usize::from(layer.required::<u16>("width")?);
        let height = usize::from(layer.required::<u16>("height")?);
        let cells = cells::decode(data, budget)?;
        if cells.len() < width * height {
            return Err(damaged("a layer has too few cells"));
        }
        for y in 0..height.min(self.height) {
            for x in 0..width.min(self.width) {
                let cell = cells[y * width + x];
                let global = cell & !FLIPS;
                let set = sets
                    .iter()
                    .rfind(|set| global != 0 && set.first_global <= global);
                let Some(set) = set else { continue };
                self.has_turned_tiles |= cell != global;
                let number = set.tiles.clone().nth((global - set.first_global) as usize);
                let number = number.filter(|&number| number < usize::from(EMPTY));
                self.cells[start + y * self.width + x] =
                    number.ok_or("a map may use only the first 255 tiles of its tilesets")? as u8;
            }
        }
        Ok(())
    }
}

/// The bytes that may still be read or unpacked. It keeps a small file from asking for much.
struct Budget(usize);

impl Budget {
    fn spend(&mut self, bytes: usize) -> Result<(), String> {
        let limit = MAX_TOTAL_BYTES >> 20;
        self.0 = (self.0.checked_sub(bytes))
            .ok_or_else(|| format!("with its pictures it unpacks to more than {limit} MiB"))?;
        Ok(())
    }
}

struct Reader<'a> {
    files: &'a dyn Files,
    budget: Budget,
}

impl<'a> Reader<'a> {
    fn new(files: &'a dyn Files) -> Self {
        let budget = Budget(MAX_TOTAL_BYTES);
        Self { files, budget }
    }

    fn bytes(&self, path: &Path) -> std::io::Result<Vec<u8>> {
        read_beside(self.files, path, MAX_FILE_BYTES)
    }

    fn root(&mut self, path: &Path, name: &str) -> Result<Element, String> {
        let bytes = (self.bytes(path))
            .map_err(|error| format!("{} cannot be read ({error})", path.display()))?;
        self.budget.spend(bytes.len())?;
        Element::parse(&bytes, name)
    }

    /// The picture of an `image` element in the file at `path`.
    fn picture(&mut self, image: &Element, path: &Path) -> Result<Picture, String> {
        let source = beside(path, &image.required::<String>("source")?);
        let name = source.display();
        let bytes =
            (self.bytes(&source)).map_err(|_| format!("its picture {name} cannot be read"))?;
        let clear = image.get("trans").map(|clear| {
            let [_, rgb @ ..] = u32::from_str_radix(clear.trim_start_matches('#'), 16)
                .ok()?
                .to_be_bytes();
            Some(rgb)
        });
        let clear =
            clear.map(|rgb| rgb.ok_or_else(|| damaged("its transparent colour is not a colour")));
        let picture = Picture::decode_with_clear(&bytes, clear.transpose()?)
            .map_err(|why| format!("of its picture {name}, {why}"))?;
        self.budget.spend(bytes.len() + picture.pixels().len())?;
        Ok(picture)
    }

    /// The tiles of a `tileset` element in the file at `path`.
    fn tiles(&mut self, set: &Element, path: &Path) -> Result<Vec<Tile>, String> {
        let (width, height) = tile_size(set)?;
        let image = set.all("image").last();
        let image = image.ok_or("a tileset must be cut from one picture")?;
        let picture = self.picture(image, path)?;
        let margin = usize::from(set.optional::<u8>("margin")?.unwrap_or(0));
        let spacing = usize::from(set.optional::<u8>("spacing")?.unwrap_or(0));
        // Tiled wrote neither number before its versions 0.13 and 0.15.
        let fitting =
            |size: usize, tile: usize| (size + spacing).saturating_sub(margin) / (tile + spacing);
        let columns = set
            .optional("columns")?
            .unwrap_or(fitting(picture.width(), width));
        let rows = fitting(picture.height(), height);
        let count = set
            .optional("tilecount")?
            .unwrap_or(columns.saturating_mul(rows));
        if count > MAX_TILES {
            return Err(format!("a tileset may have up to {MAX_TILES} tiles"));
        }
        if count == 0 || count * width * height > picture.pixels().len() {
            return Err("a tileset has no tiles, or more than its picture holds".into());
        }
        self.budget.spend(count * size_of::<Tile>())?;
        let tile = |id: usize| Tile {
            picture: picture.crop(
                margin + id % columns.max(1) * (width + spacing),
                margin + id / columns.max(1) * (height + spacing),
                width,
                height,
            ),
            class: String::new(),
            // As with ugbc, for a tile that the file does not mention.
            probability: 0.0,
            properties: Properties::new(),
            material: None,
        };
        let mut tiles: Vec<_> = (0..count).map(tile).collect();
        for described in set.all("tile") {
            if let Some(tile) = tiles.get_mut(described.required::<usize>("id")?) {
                tile.class = objects::class(described).unwrap_or_default().into();
                tile.properties = objects::properties(described);
                tile.probability = described.optional("probability")?.unwrap_or(1.0);
            }
        }
        Ok(tiles)
    }
}

fn beside(file: &Path, source: &str) -> PathBuf {
    file.with_file_name("").join(source.replace('\\', "/"))
}

fn tile_size(element: &Element) -> Result<(usize, usize), String> {
    let side = |name| (element.required::<NonZeroU8>(name)).map(|side| usize::from(side.get()));
    Ok((side("tilewidth")?, side("tileheight")?))
}
