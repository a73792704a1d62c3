//! The objects of a map, and the classes and properties that objects and tiles have.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::element::Element;
use super::{FLIPS, Reader, Tile, beside, damaged};

const MAX_OBJECTS: usize = 4096;

#[derive(Clone, Debug, PartialEq)]
pub enum Property {
    Number(i64),
    Text(String),
    /// One that a program cannot hold, such as a colour or a fraction, as it is written.
    Other(String),
}

pub type Properties = BTreeMap<String, Property>;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Object {
    /// Its left, top, width and height, in pixels.
    pub bounds: [i64; 4],
    pub class: String,
    pub properties: Properties,
    /// The number of the tile that it shows.
    pub tile: Option<usize>,
}

/// One of a map's tilesets.
pub(super) struct Set {
    pub first_global: u32,
    /// Its place among the map's tiles.
    pub tiles: Range<usize>,
    pub source: Option<PathBuf>,
    pub alignment: String,
}

pub(super) fn class(element: &Element) -> Option<&str> {
    let names = ["type", "class"].into_iter();
    names
        .filter_map(|name| element.get(name))
        .find(|class| !class.is_empty())
}

pub(super) fn properties(element: &Element) -> Properties {
    let read = |property: &Element| {
        let text = property.get("value").unwrap_or(&property.text);
        let number = text.parse().ok().filter(|it: &f64| it.fract() == 0.0);
        let value = match (property.get("type").unwrap_or("string"), number) {
            ("bool", _) => Property::Number(-i64::from(text == "true" || text == "1")),
            ("int" | "float" | "string", Some(number)) => Property::Number(number as i64),
            ("string", None) => Property::Text(text.into()),
            (other, _) => Property::Other(format!("the {other} `{text}`")),
        };
        (property.get("name").unwrap_or_default().into(), value)
    };
    let lists = element.all("properties");
    lists
        .flat_map(|list| list.all("property"))
        .map(read)
        .collect()
}

impl Reader<'_> {
    /// Those of all the map's object layers, from left to right.
    pub(super) fn objects(
        &mut self,
        root: &Element,
        path: &Path,
        sets: &[Set],
        tiles: &[Tile],
    ) -> Result<Vec<Object>, String> {
        let mut objects = Vec::new();
        for layer in root.all("objectgroup") {
            for element in layer.all("object") {
                if objects.len() == MAX_OBJECTS {
                    return Err(format!("a map may have up to {MAX_OBJECTS} objects"));
                }
                objects.push(self.object(element, layer.offset, path, sets, tiles)?);
            }
        }
        objects.sort_by_key(|object| object.bounds[0]);
        Ok(objects)
    }

    /// What an object does not say comes from its template, and then from its tile.
    fn object(
        &mut self,
        element: &Element,
        offset: [f64; 2],
        path: &Path,
        sets: &[Set],
        tiles: &[Tile],
    ) -> Result<Object, String> {
        let source = element.get("template").map(|source| beside(path, source));
        let template = source.as_ref().map(|path| self.root(path, "template"));
        let template = template.transpose()?;
        let model = template.as_ref().and_then(|it| it.all("object").next());
        let said = || [Some(element), model].into_iter().flatten();
        let shown = match (element.optional::<u32>("gid")?, &template, &source) {
            (Some(global), ..) => {
                let set = sets.iter().rfind(|set| set.first_global <= global & !FLIPS);
                Some(tile_of(set, global, set.map_or(0, |set| set.first_global))?)
            }
            (None, Some(template), Some(source)) => tile_of_template(template, source, sets)?,
            _ => None,
        };
        let tile = shown.map(|(_, number)| &tiles[number]);
        let measure = |name, usual: usize| -> Result<f64, String> {
            let giver = said().find(|it| it.get(name).is_some());
            giver.map_or(Ok(usual as f64), |it| it.required(name))
        };
        let width = measure("width", tile.map_or(0, |tile| tile.picture.width()))?;
        let height = measure("height", tile.map_or(0, |tile| tile.picture.height()))?;
        let [across, down] = shown.map_or([0.0; 2], |(set, _)| anchor(&set.alignment));
        let left = measure("x", 0)? + offset[0] - across * width;
        let top = measure("y", 0)? + offset[1] - down * height;
        let inherited = tile
            .map(|tile| tile.class.as_str())
            .filter(|it| !it.is_empty());
        let name = said().find_map(|it| it.get("name"));
        let class = said().find_map(class).or(inherited).or(name);
        let mut all = tile.map(|tile| tile.properties.clone()).unwrap_or_default();
        all.extend(said().rev().flat_map(properties));
        let lengths = all.iter().map(|(name, value)| match value {
            Property::Number(_) => name.len(),
            Property::Text(text) | Property::Other(text) => name.len() + text.len(),
        });
        let size = lengths.sum::<usize>() + all.len() * size_of::<(String, Property)>();
        self.budget.spend(size + class.map_or(0, str::len))?;
        Ok(Object {
            bounds: [left, top, width, height].map(|pixels| pixels.round() as i64),
            class: class.unwrap_or_default().into(),
            properties: all,
            tile: shown.map(|(_, number)| number),
        })
    }
}

fn tile_of(set: Option<&Set>, global: u32, first: u32) -> Result<(&Set, usize), String> {
    let number = |set: &Set| {
        set.tiles
            .clone()
            .nth((global & !FLIPS).checked_sub(first)? as usize)
    };
    set.and_then(|set| Some((set, number(set)?)))
        .ok_or_else(|| damaged("an object shows a tile that the map does not have"))
}

/// A template numbers the tiles in its own way, and names their file from its own folder.
fn tile_of_template<'a>(
    template: &Element,
    path: &Path,
    sets: &'a [Set],
) -> Result<Option<(&'a Set, usize)>, String> {
    let object = template.all("object").find(|it| it.get("gid").is_some());
    let Some((object, set)) = object.zip(template.all("tileset").next()) else {
        return Ok(None);
    };
    let source = beside(path, set.get("source").unwrap_or_default());
    let is_same =
        |set: &&Set| set.source.as_deref().and_then(Path::file_name) == source.file_name();
    let (global, first) = (object.required("gid")?, set.required("firstgid")?);
    tile_of(sets.iter().find(is_same), global, first).map(Some)
}

/// How far across and down a tile object its position is. Tiled's default is the bottom left.
fn anchor(alignment: &str) -> [f64; 2] {
    let part = |low, high| match alignment {
        _ if alignment.contains(low) => 0.0,
        _ if alignment.contains(high) => 1.0,
        _ => 0.5,
    };
    match alignment {
        "" | "unspecified" => [0.0, 1.0],
        _ => [part("left", "right"), part("top", "bottom")],
    }
}
