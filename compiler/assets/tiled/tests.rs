use std::io::{Cursor, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::ZlibEncoder;

use super::*;
use crate::source::MemoryFiles;

const TILESET: &str = r#"<tileset firstgid="1" tilewidth="1" tileheight="1" tilecount="3" columns="3"><image source="tiles.png" width="7" height="3"/></tileset>"#;

/// The cells 1, 2, 0 and 3, four times, packed by Python's zlib and gzip and by the zstd command.
const PACKED: [(&str, &str); 5] = [
    ("zlib", "eJxjZGBgYGKAAGYgZiSRDwADUAAZ"),
    ("gzip", "H4sIAAAAAAACA2NkYGBgYoAAZiBmJJEPALekxA5AAAAA"),
    ("zstd", "KLUv/QBYlQAAUAEAAAACAAMAAAACAM2MZABF"),
    // With a checksum.
    ("zstd", "KLUv/QRYlQAAUAEAAAACAAMAAAACAM2MZABFVHrZvw=="),
    // In two frames, with one to skip between them.
    (
        "zstd",
        "KLUv/QRYoQAAAQAAAAIAAAAAAAAAAwAAAAEAAACTqmk7UCpNGAIAAABoaSi1L/0EWLUAAGACAAMAAAABAAAAAgADADMpABgNAAvMMVsT",
    ),
];

/// Column `x` of the picture has colour `x`.
fn files() -> MemoryFiles {
    let picture = image::RgbImage::from_fn(7, 3, |x, _| {
        image::Rgb(crate::assets::palette::rgb(x as u8))
    });
    let mut png = Cursor::new(Vec::new());
    picture.write_to(&mut png, image::ImageFormat::Png).unwrap();
    MemoryFiles::default().with("tiles.png", png.into_inner())
}

fn map_of(body: &str) -> String {
    format!(r#"<map width="4" height="4" tilewidth="1" tileheight="1">{body}</map>"#)
}

fn read(file: impl Into<Vec<u8>>) -> Result<Map, String> {
    map(&files().with("m.tmx", file), "m.tmx".as_ref())
}

fn layer(attributes: &str, text: &str) -> String {
    format!(r#"<layer width="4" height="4"><data {attributes}>{text}</data></layer>"#)
}

fn csv(row: &str) -> String {
    layer(r#"encoding="csv""#, &[row; 4].join(",\r\n"))
}

fn packed(compression: &str, text: &str) -> String {
    let attributes = format!(r#"encoding="base64" compression="{compression}""#);
    map_of(&(TILESET.to_owned() + &layer(&attributes, text)))
}

#[test]
fn every_encoding_gives_the_same_cells() {
    let plain = BASE64_STANDARD.encode([1, 2, 0, 3].map(u32::to_le_bytes).concat().repeat(4));
    let elements = r#"<tile gid="1"/><tile gid="2"/><tile/><tile gid="3"/>"#.repeat(4);
    let layers = [
        csv("1,2, 0,3"),
        csv("1,2,0,&#51;"),
        layer("", &elements),
        layer("encoding='base64'", &format!("\n  {plain}\n")),
        layer("encoding='base64'", &format!("<![CDATA[{plain}]]>")),
    ];
    let maps = layers.map(|layer| map_of(&format!("{TILESET}{layer}")));
    for file in maps.into_iter().chain(PACKED.map(|(a, b)| packed(a, b))) {
        let cells = read(file.as_str()).map(|map| map.cells);
        assert_eq!(cells, Ok([0, 1, EMPTY, 2].repeat(4)), "{file}");
    }
}

#[test]
fn groups_give_their_layers_in_order_and_all_else_is_skipped() {
    let [first, second, third] = ["1,1,1,1", "2,2,2,2", "3,3,3,2147483651"].map(csv);
    let other = r#"<objectgroup><object template="lost.tx"/><layer/></objectgroup><imagelayer/>"#;
    let (open, close) = ("<group>".repeat(20_000), "</group>".repeat(20_000));
    let body = format!("{TILESET}{first}{open}{other}{second}{close}<group/>{third}");
    let head =
        b"\xef\xbb\xbf\n<?xml version='1.0'?><!DOCTYPE map SYSTEM 'map.dtd'><!-- caf\xe9 -->";
    let map = read([head, map_of(&body).as_bytes()].concat()).unwrap();
    assert_eq!(map.cells, [[0; 16], [1; 16], [2; 16]].concat());
    assert!(map.has_turned_tiles);
}

#[test]
fn a_small_layer_leaves_the_rest_of_the_map_empty() {
    let small = r#"<layer width="1" height="2"><data encoding="csv">1,2</data></layer>"#;
    let mut cells = [EMPTY; 16];
    (cells[0], cells[4]) = (0, 1);
    let map = read(map_of(&format!("{TILESET}{small}"))).unwrap();
    assert_eq!(map.cells, cells);
}

#[test]
fn tiles_are_numbered_through_embedded_and_external_tilesets() {
    let external = r##"<tileset tilewidth="1" tileheight="1" tilecount="3" margin="1" spacing="1">
        <image source="../tiles.png" width="7" height="3" trans="#ffffff"/>
        <tile id="1" class="a&amp;b" probability="0.25"/><tile id="2" type="door"/></tileset>"##;
    let reference = r#"<tileset firstgid="10" source="sets/more.tsx"/>"#;
    let body = format!("{TILESET}{reference}{}", csv("3,10,11,12"));
    let files = files().with("sets/more.tsx", external);
    let map = map(&files.with("m.tmx", map_of(&body)), "m.tmx".as_ref()).unwrap();
    assert_eq!(map.cells[..4], [2, 3, 4, 5]);
    let tiles = map.tiles[3..].iter();
    let facts = tiles.map(|tile| (tile.picture.pixel(0, 0), &*tile.class, tile.probability));
    assert_eq!(
        Vec::from_iter(facts),
        [
            (None, "", 0.0),
            (Some(3), "a&b", 0.25),
            (Some(5), "door", 1.0)
        ]
    );
}

#[test]
fn a_layer_that_unpacks_to_too_much_is_refused() {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(&[0; 4096]).unwrap();
    let text = BASE64_STANDARD.encode(encoder.finish().unwrap());
    let file = format!(r#"<data encoding="base64" compression="zlib">{text}</data>"#);
    let data = Element::parse(file.as_bytes(), "data").unwrap();
    assert_eq!(cells::decode(&data, &mut Budget(4096)), Ok(vec![0; 1024]));
    let refusal = cells::decode(&data, &mut Budget(4095)).unwrap_err();
    assert!(refusal.contains("unpacks to more than"), "{refusal}");
}

#[test]
fn a_damaged_file_is_refused_or_gives_a_whole_map() {
    let mut random = fastrand::Rng::with_seed(1);
    for (compression, text) in PACKED {
        let file = packed(compression, text).into_bytes();
        assert!((0..file.len()).all(|end| read(&file[..end]).is_err()));
        for _ in 0..200 {
            let (mut file, mut bytes) = (file.clone(), BASE64_STANDARD.decode(text).unwrap());
            *random.choice(&mut file).unwrap() = random.u8(..128);
            *random.choice(&mut bytes).unwrap() = random.u8(..);
            let repacked = packed(compression, &BASE64_STANDARD.encode(bytes));
            for map in [read(file), read(repacked)].into_iter().flatten() {
                assert_eq!(map.cells.len(), map.width * map.height);
                let is_known = |&cell: &u8| cell == EMPTY || usize::from(cell) < map.tiles.len();
                assert!(map.cells.iter().all(is_known));
            }
        }
    }
}

#[test]
fn layers_are_hidden_by_themselves_or_by_their_groups() {
    let (shown, hidden) = (csv("1,2,0,3"), r#"<layer visible="0" "#);
    let body = format!(
        r#"{TILESET}{}<group visible="0"><group>{shown}</group></group><group>{shown}</group>{shown}"#,
        shown.replace("<layer ", hidden)
    );
    assert_eq!(read(map_of(&body)).unwrap().shown, [2, 3]);
}

#[test]
fn a_tileset_of_an_old_version_is_measured_by_its_picture() {
    let old = TILESET.replace(r#" tilecount="3" columns="3""#, "");
    let map = read(map_of(&(old + &csv("1,21,0,3")))).unwrap();
    assert_eq!(map.tiles.len(), 21);
}

#[test]
fn an_isometric_map_is_refused() {
    let file = map_of(&(TILESET.to_owned() + &csv("1,2,0,3")));
    let refused = read(file.replace("<map ", r#"<map orientation="isometric" "#));
    assert!(refused.err().unwrap().contains("isometric"));
}
