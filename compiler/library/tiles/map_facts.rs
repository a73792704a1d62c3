//! The kinds and properties of a map's tiles, and its objects. Each question is a table of its own.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::map_choice::Source;
use super::maps::Map;
use crate::assets::tiled::{self, EMPTY, Properties, Property};
use crate::library::prelude::*;
use crate::source::Diagnostic;
use crate::tree::ObjectId;

/// The most names that an error lists.
const MAX_LISTED: usize = 12;

pub const FORMS: &[Form] = &[
    Form::function(
        "= KIND(name)",
        "The constant that stands for a class of Tiled, or for the text of a property, in all the program's maps.",
        named_kind,
    ).extension(),
    Form::function(
        "= TILE KIND(map, tile)",
        "The KIND of a tile's class, or 0 if it has none; for CharPad, the highest material among its characters.",
        |cx, args| {
            ask(cx, args, "tile", Type::Byte, None, |cx, map| {
                per_tile(map, |tile| match tile.material {
 Some(material) => Ok(material.into()),
 None => kind(cx, &tile.class),
})
            })
        },
    ).extension(),
    Form::function(
        "= TILE PROPERTY(map, tile, name)",
        "A custom property of a tile: a whole number, TRUE or FALSE, or the KIND of its text; 0 if the tile lacks it.",
        |cx, args| {
            let name = cx.text(args, "name")?;
            let wanted = Some((name.clone(), of_tiles as Owners));
            ask(cx, args, "tile", Type::Integer, wanted, move |cx, map| {
                per_tile(map, |tile| property(cx, &tile.properties, &name))
            })
        },
    ).extension(),
    Form::function(
        "= OBJECT COUNT(map)",
        "The number of objects in a map. They are numbered from 0, from left to right.",
        |cx, args| {
            if cx.in_constant() {
                let map = super::maps::map_in(cx, args)?;
                let count = objects(cx, &map)?.len();
                return Ok(Expr::constant(Type::Integer, count as i64));
            }
            ask(cx, args, "", Type::Integer, None, |cx, map| {
                Ok(vec![objects(cx, map)?.len() as i64])
            })
        },
    ).extension(),
    Form::function(
        "= OBJECT {X | Y | WIDTH | HEIGHT}(map, object)",
        "The left, top or size of an object, in pixels of the map.",
        |cx, args| {
            let side = ["X", "Y", "WIDTH"].iter().position(|word| args.has(word));
            let side = side.unwrap_or(3);
            let maps = cx.state().maps.all.iter();
            let mut all = maps.flat_map(|map| map.objects.iter().flatten());
            let ty = match all.all(|object| Type::Integer.holds(object.bounds[side])) {
                true => Type::Integer,
                false => Type::Long,
            };
            ask(cx, args, "object", ty, None, move |cx, map| {
                Ok(objects(cx, map)?.iter().map(|it| it.bounds[side]).collect())
            })
        },
    ).extension(),
    Form::function(
        "= OBJECT {KIND | TILE}(map, object)",
        "The KIND of an object's class, or 0; the tile that it shows, or 255.",
        |cx, args| {
            let is_kind = args.has("KIND");
            ask(cx, args, "object", Type::Byte, None, move |cx, map| {
                let objects = objects(cx, map)?.iter();
                let fact = |object: &tiled::Object| match is_kind {
                    true => kind(cx, &object.class),
                    false => Ok(object.tile.unwrap_or(EMPTY.into()) as i64),
                };
                objects.map(fact).collect()
            })
        },
    ).extension(),
    Form::function(
        "= OBJECT PROPERTY(map, object, name)",
        "A custom property of an object, as for TILE PROPERTY.",
        |cx, args| {
            let name = cx.text(args, "name")?;
            let wanted = Some((name.clone(), of_objects as Owners));
            ask(cx, args, "object", Type::Integer, wanted, move |cx, map| {
                let objects = objects(cx, map)?.iter();
                objects
                    .map(|it| property(cx, &it.properties, &name))
                    .collect()
            })
        },
    ).extension(),
];

#[derive(Default)]
pub struct MapFacts {
    /// The names that have numbers, from 1.
    kinds: Vec<String>,
    /// Levels that have the same tileset share its tables.
    tables: FxHashMap<Vec<i64>, ObjectId>,
}

/// The properties of a map's tiles, or those of its objects.
type Owners = fn(&Map) -> Vec<&Properties>;

fn of_tiles(map: &Map) -> Vec<&Properties> {
    map.tileset.tiles.iter().map(|it| &it.properties).collect()
}

fn of_objects(map: &Map) -> Vec<&Properties> {
    let objects = map.objects.iter().flatten();
    objects.map(|it| &it.properties).collect()
}

fn objects<'a>(cx: &Context, map: &'a Map) -> Result<&'a [tiled::Object]> {
    map.objects.as_deref().map_err(|why| {
        let message = format!("the objects of {} cannot be used: {why}", map.name);
        error(cx.span(), message)
    })
}

/// A value for every byte, so that the number of an empty cell needs no test.
fn per_tile(map: &Map, fact: impl FnMut(&tiled::Tile) -> Result<i64>) -> Result<Vec<i64>> {
    let tiles = map.tileset.tiles.iter().take(EMPTY.into());
    let mut values = tiles.map(fact).collect::<Result<Vec<_>>>()?;
    values.resize(256, 0);
    Ok(values)
}

fn kind(cx: &mut Context, name: &str) -> Result<i64> {
    if name.is_empty() {
        return Ok(0);
    }
    let kinds = &mut cx.state().map_facts.kinds;
    let at = kinds.iter().position(|known| known == name);
    let at = at.unwrap_or(kinds.len());
    if at == usize::from(u8::MAX) {
        return Err(error(cx.span(), "a program may have up to 255 kinds"));
    }
    kinds.extend((at == kinds.len()).then(|| name.into()));
    Ok(at as i64 + 1)
}

fn property(cx: &mut Context, properties: &Properties, name: &str) -> Result<i64> {
    match properties.get(name) {
        None => Ok(0),
        Some(Property::Number(number)) => Ok(*number),
        Some(Property::Text(text)) => kind(cx, text),
        Some(Property::Other(what)) => Err(error(
            cx.span(),
            format!("the property `{name}` must be a whole number, a bool or text, but is {what}"),
        )),
    }
}

fn named_kind(cx: &mut Context, args: &Arguments) -> Result<Expr> {
    let name = cx.text(args, "name")?;
    let number = kind(cx, &name)?;
    // The map may be loaded further down.
    let check = move |cx: &mut Context| {
        let maps = cx.state().maps.all.clone();
        let names = maps.iter().flat_map(|map| {
            let tiles = map.tileset.tiles.iter().filter(|it| it.material.is_none());
            let tiles = tiles.map(|tile| &tile.class);
            let objects = map.objects.iter().flatten().map(|object| &object.class);
            let owners = of_tiles(map).into_iter().chain(of_objects(map));
            let texts = owners.flatten().filter_map(|(_, value)| match value {
                Property::Text(text) => Some(text),
                _ => None,
            });
            tiles.chain(objects).chain(texts)
        });
        require_name(cx, "class", &name, &maps, names)
    };
    cx.at_start(|cx| cx.later(check));
    Ok(Expr::byte(number))
}

fn require_name<'a>(
    cx: &Context,
    what: &str,
    name: &str,
    maps: &[Rc<Map>],
    names: impl Iterator<Item = &'a String>,
) -> Result<()> {
    let names = std::collections::BTreeSet::from_iter(names.map(String::as_str));
    if names.contains(name) {
        return Ok(());
    }
    for map in maps {
        objects(cx, map)?;
    }
    let mut failure = Diagnostic::error(cx.span(), format!("no map has the {what} `{name}` here"));
    let listed = Vec::from_iter(
        names
            .into_iter()
            .filter(|it| !it.is_empty())
            .take(MAX_LISTED),
    );
    if !listed.is_empty() {
        failure = failure.note(format!("those that exist include {}", listed.join(", ")));
    }
    Err(failure.into())
}

/// Looks up the slot `index` in the `values` of whichever map the slot `map` holds when it runs.
/// Some map of the program must have the property that is `wanted`.
fn ask(
    cx: &mut Context,
    args: &Arguments,
    index: &'static str,
    ty: Type,
    wanted: Option<(String, Owners)>,
    values: impl Fn(&mut Context, &Map) -> Result<Vec<i64>> + 'static,
) -> Result<Expr> {
    let map = cx.arg(args, "map")?;
    if map.ty != Type::Tilemap {
        return Err(cx.mismatch(slot(args, "map")?, "a TILEMAP", &map));
    }
    let source = Source::of(&map);
    let address = cx.keep(map.to(Type::Word));
    let at = match index {
        "" => Expr::word(0),
        "tile" => cx.arg_as(args, index, Type::Byte)?,
        _ => cx.arg_as(args, index, Type::Word)?,
    };
    let at = cx.keep(at);
    Ok(cx.later_value(ty, move |cx| {
        if let Some((name, owners)) = &wanted {
            let all = cx.state().maps.all.clone();
            let names = all
                .iter()
                .flat_map(|map| owners(map))
                .flat_map(Properties::keys);
            require_name(cx, "property", name, &all, names)?;
        }
        let maps = source.maps(cx);
        let lists = maps.iter().map(|map| values(cx, map));
        let lists = lists.collect::<Result<Vec<_>>>()?;
        let Some(first) = lists.first() else {
            return Err(error(cx.span(), "the program loads no map for this"));
        };
        if let Some(value) = lists.iter().flatten().find(|&&value| !ty.holds(value)) {
            let message = format!(
                "the map has {value} here, which {} cannot hold",
                ty.with_article()
            );
            return Err(error(cx.span(), message));
        }
        let longest = lists.iter().map(Vec::len).max().unwrap_or(0) as i64;
        if let Some(number) = at.as_constant().filter(|&number| number >= longest) {
            let message = format!("there is no object {number}: the map has {longest}");
            return Err(error(cx.span(), message));
        }
        let mut value = look_up(cx, first, &at).to(ty);
        for (map, list) in maps.iter().zip(&lists).filter(|(_, list)| *list != first) {
            let is_this = (address.clone()).equals(Expr::address(Symbol::Object(map.cells)));
            value = Expr::choose(is_this, look_up(cx, list, &at).to(ty), value);
        }
        Ok(value)
    }))
}

fn look_up(cx: &mut Context, values: &[i64], at: &Expr) -> Expr {
    let is_uniform = values.windows(2).all(|pair| pair[0] == pair[1]);
    if let Some(at) = at.as_constant().or(is_uniform.then_some(0)) {
        return Expr::constant(Type::Long, values.get(at as usize).copied().unwrap_or(0));
    }
    let types = [Type::Byte, Type::SignedByte, Type::Integer].into_iter();
    let mut types = types.filter(|ty| values.iter().all(|&value| ty.holds(value)));
    let ty = types.next().unwrap_or(Type::Long);
    let known = cx.state().map_facts.tables.get(values).copied();
    let table = known.unwrap_or_else(|| {
        let bytes = |value: &i64| value.to_le_bytes().into_iter().take(ty.size().into());
        let bytes = Vec::from_iter(values.iter().flat_map(bytes));
        cx.object(Object {
            stride: ty.size(),
            count: values.len() as u32,
            ..Object::bytes("facts of a map", &bytes)
        })
    });
    cx.state().map_facts.tables.insert(values.into(), table);
    let index = if values.len() <= 256 {
        Type::Byte
    } else {
        Type::Word
    };
    Place::element(table, at.clone().to(index), ty).read()
}
