//! The elements of a Tiled file that the compiler has a use for.

use std::str::FromStr;

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::damaged;

/// Each element that is kept, after its parent. No chain of them is long, so neither is the tree deep.
const KEPT: [(&str, &str); 13] = [
    ("map", "tileset"),
    ("map", "layer"),
    ("tileset", "image"),
    ("tileset", "tile"),
    ("layer", "data"),
    ("data", "tile"),
    ("map", "objectgroup"),
    ("objectgroup", "object"),
    ("template", "tileset"),
    ("template", "object"),
    ("tile", "properties"),
    ("object", "properties"),
    ("properties", "property"),
];

#[derive(Default)]
pub struct Element {
    pub name: String,
    attributes: Vec<(String, String)>,
    /// The layers of a map's groups are among the map's own.
    pub children: Vec<Element>,
    pub text: String,
    /// Whether it, or a group that it is in, is not shown.
    pub is_hidden: bool,
    /// How far it and its groups are moved across and down.
    pub offset: [f64; 2],
}

impl Element {
    /// The root of a file, which must have this name.
    pub fn parse(file: &[u8], root: &str) -> Result<Self, String> {
        let text = String::from_utf8_lossy(file);
        let mut reader = quick_xml::Reader::from_str(&text);
        reader.config_mut().expand_empty_elements = true;
        reader.config_mut().allow_dangling_amp = true;
        let mut open: Vec<Self> = Vec::new();
        let mut groups: Vec<Self> = Vec::new();
        loop {
            match (reader.read_event().map_err(damaged)?, open.last_mut()) {
                (Event::Start(tag), None) if tag.local_name().as_ref() != root => {
                    return Err(format!("it is not a {root} of Tiled"));
                }
                (Event::Start(tag), None) => open.push(Self::new(&tag, &groups)?),
                (Event::Start(tag), Some(parent)) => {
                    match (parent.name.as_str(), tag.local_name().as_ref()) {
                        ("map", "group") => groups.push(Self::new(&tag, &groups)?),
                        pair if KEPT.contains(&pair) => open.push(Self::new(&tag, &groups)?),
                        _ => _ = reader.read_to_end(tag.name()).map_err(damaged)?,
                    }
                }
                (Event::End(tag), _) if tag.local_name().as_ref() == "group" => drop(groups.pop()),
                (Event::End(_), _) => {
                    let closed = open.pop().unwrap_or_default();
                    match open.last_mut() {
                        Some(parent) => parent.children.push(closed),
                        None => return Ok(closed),
                    }
                }
                (Event::Text(text), Some(element)) => element.text += &text,
                (Event::CData(text), Some(element)) => element.text += &text,
                (Event::GeneralRef(reference), Some(element)) => {
                    element
                        .text
                        .extend(reference.resolve_char_ref().ok().flatten());
                }
                (Event::Eof, _) => return Err(damaged("it ends too soon")),
                _ => {}
            }
        }
    }

    fn new(tag: &BytesStart, groups: &[Self]) -> Result<Self, String> {
        let mut attributes = Vec::new();
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute.map_err(damaged)?;
            let value = unescape(&attribute.value).map_err(damaged)?;
            attributes.push((attribute.key.local_name().as_ref().into(), value.into()));
        }
        let mut element = Self {
            name: tag.local_name().as_ref().into(),
            attributes,
            ..Self::default()
        };
        let is_off = ["visible", "opacity"]
            .iter()
            .any(|it| element.get(it) == Some("0"));
        element.is_hidden = is_off || groups.last().is_some_and(|group| group.is_hidden);
        element.offset = [(0, "offsetx"), (1, "offsety")].map(|(axis, name)| {
            let own = element.get(name).and_then(|offset| offset.parse().ok());
            own.unwrap_or(0.0) + groups.last().map_or(0.0, |group| group.offset[axis])
        });
        Ok(element)
    }

    pub fn all(&self, name: &str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub fn get(&self, attribute: &str) -> Option<&str> {
        let found = self.attributes.iter().find(|(name, _)| name == attribute);
        found.map(|(_, value)| value.as_str())
    }

    pub fn optional<T: FromStr>(&self, attribute: &str) -> Result<Option<T>, String> {
        let parsed = self.get(attribute).map(str::parse).transpose();
        parsed.map_err(|_| format!("the {attribute} of its {} is out of range", self.name))
    }

    pub fn required<T: FromStr>(&self, attribute: &str) -> Result<T, String> {
        self.optional(attribute)?
            .ok_or_else(|| damaged(format!("its {} has no {attribute}", self.name)))
    }
}
