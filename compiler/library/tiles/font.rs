//! The program's own characters, and the screen codes that they take.

use std::collections::{BTreeMap, BTreeSet};

use crate::assets::characters::Character;
use crate::assets::glyphs::{Glyph, glyphs_of};
use crate::assets::picture::Picture;
use crate::library::pictures;
use crate::library::prelude::*;
use crate::sema::Failure;
use crate::tree::ObjectId;

pub const SPACE: u8 = 32;
/// Where the search for free codes starts: at the reversed characters, then at the graphic ones,
/// and only then among the signs.
const FIRST_CHOICES: [usize; 3] = [128, 91, 0];

/// Letters of both cases and digits, which are the last to be given up.
fn is_alphanumeric(code: usize) -> bool {
    matches!(code, 1..=26 | 48..=57 | 65..=90)
}

pub const FORMS: &[Form] = &[
    Form::statement(
        "DEFINE FONT {EMBEDDED | STANDARD | SEMIGRAPHIC | COMPLETE | ALPHA | OPTIMIZED}",
        "Chooses a font for computers that have none; the C64 keeps that of its ROM.",
        |_, _| Ok(()),
    ),
    Form::statement(
        "{FONT | TILE | TILES} LOAD path [TO code] [FLIP {X | Y | XY | YX} | TRANSPARENT]*",
        "Replaces the characters from a screen code on, or from 0, with the 8x8 cells of a picture, for the whole program.",
        |cx, args| {
            let glyphs = glyphs_of(&picture(cx, args)?);
            let first = cx.optional_constant(args, "code", 0..=255)?.unwrap_or(0) as usize;
            if first + glyphs.len() > 256 {
                let message = format!(
                    "this picture has {} characters, and from code {first} there is room for {}",
                    glyphs.len(),
                    256 - first
                );
                return Err(error(slot(args, "path")?.span, message));
            }
            Font::USUAL.define(cx, first as u8, &glyphs);
            Ok(())
        },
    ),
    Form::statement(
        "DEFDGR[$](code) = {row},+",
        "Gives the character with a screen code eight new rows of pixels.",
        |cx, args| {
            let code = cx.arg_as(args, "code", Type::Byte)?;
            let rows = args.all("row").map(|row| cx.value_as(row, Type::Byte));
            let rows = rows.collect::<Result<Vec<_>>>()?;
            let rows: [Expr; 8] = rows.try_into().map_err(|rows: Vec<_>| {
                error(
                    args.span,
                    format!("a character has 8 rows, not {}", rows.len()),
                )
            })?;
            let known = rows
                .iter()
                .map(|row| row.as_constant().map(|row| row as u8));
            match known.collect::<Option<Vec<_>>>() {
                Some(rows) => {
                    let rows = cx.data(Object::bytes("character", &rows));
                    cx.call(routine::FONT_DEFINE, [code, rows]);
                }
                None => {
                    let [a, b, c, d, e, f, g, h] = rows;
                    cx.call(routine::FONT_DEFINE_ROWS, [code, a, b, c, d, e, f, g, h]);
                }
            }
            Ok(())
        },
    ),
    Form::function(
        "= NEW TILESET",
        "A further set of characters, for LOAD TILE and LOAD TILES to fill.",
        |cx, _| {
            Font::USUAL.own(cx);
            let font = Font(cx.state().fonts.0.len());
            let address = Expr::address(Symbol::Object(font.own(cx).object));
            Ok(cx.describe(address.to(Type::Tileset), Resource::Font(font)))
        },
    ),
    Form::statement(
        "USE TILESET tileset",
        "Shows the characters of a set from NEW TILESET.",
        |cx, args| {
            let (tileset, _) = cx.resource(args, "tileset", "a NEW TILESET", Resource::font)?;
            cx.call(routine::FONT_LOAD, [tileset]);
            Ok(())
        },
    ),
];

/// One set of characters.
#[derive(Clone, Copy)]
pub struct Font(usize);

struct Characters {
    glyphs: BTreeMap<u8, Glyph>,
    /// Holds them as `font_load` reads them.
    object: ObjectId,
}

#[derive(Default)]
pub struct Fonts(Vec<Characters>);

impl Font {
    /// The set that the program starts with.
    pub const USUAL: Self = Self(0);

    fn own<'a>(self, cx: &'a mut Context) -> &'a mut Characters {
        if cx.state().fonts.0.len() == self.0 {
            let object = cx.object(Object::asset("characters", &[0]));
            cx.state().fonts.0.push(Characters {
                glyphs: BTreeMap::new(),
                object,
            });
            if self.0 == 0 {
                cx.at_start(|cx| {
                    cx.call(routine::FONT_LOAD, [Expr::address(Symbol::Object(object))])
                });
            }
        }
        &mut cx.state().fonts.0[self.0]
    }

    fn define(self, cx: &mut Context, first: u8, glyphs: &[Glyph]) {
        let characters = self.own(cx);
        characters
            .glyphs
            .extend((first..=u8::MAX).zip(glyphs.iter().copied()));
        let all: Vec<_> = characters.glyphs.iter().collect();
        let runs = all
            .chunk_by(|a, b| a.0 + 1 == *b.0)
            .flat_map(|run| run.chunks(255));
        let mut bytes = Vec::new();
        for run in runs {
            bytes.extend([run.len() as u8, *run[0].0]);
            bytes.extend(run.iter().flat_map(|(_, glyph)| **glyph));
        }
        bytes.push(0);
        let object = characters.object;
        *cx.object_mut(object) = Object::asset("characters", &bytes);
    }

    /// Whether the usual set could take all these, one by one.
    pub fn has_room<'a>(cx: &mut Context, cells: impl Iterator<Item = &'a Character>) -> bool {
        let drawn = cells.filter(|cell| !cell.is_blank());
        let mut glyphs = BTreeSet::from_iter(drawn.map(|cell| cell.glyph));
        let fonts = &cx.state().fonts.0;
        for glyph in fonts.iter().take(1).flat_map(|font| font.glyphs.values()) {
            glyphs.remove(glyph);
        }
        let taken = fonts.iter().flat_map(|font| font.glyphs.keys());
        BTreeSet::from_iter(taken.chain([&SPACE])).len() + glyphs.len() <= 256
    }

    /// Gives the glyphs consecutive codes, or finds that they have them, and returns the first.
    pub fn add(self, cx: &mut Context, glyphs: &[Glyph]) -> Result<u8> {
        self.own(cx);
        let fonts = &cx.state().fonts.0;
        // The usual set lies under all the others, so it shares no code with them.
        let is_free = |code: usize| {
            let mut rivals = fonts
                .iter()
                .enumerate()
                .filter(|(at, _)| self.0 == 0 || [0, self.0].contains(at));
            code != usize::from(SPACE)
                && rivals.all(|(_, font)| !font.glyphs.contains_key(&(code as u8)))
        };
        let starts = |from| from..257_usize.saturating_sub(glyphs.len());
        let holds = |first: &usize| {
            (*first..)
                .zip(glyphs)
                .all(|(code, glyph)| fonts[self.0].glyphs.get(&(code as u8)) == Some(glyph))
        };
        if let Some(first) = starts(0).find(holds) {
            return Ok(first as u8);
        }
        let run = |first| first..first + glyphs.len();
        let choices = FIRST_CHOICES.into_iter().flat_map(starts);
        let mut choices = choices.filter(|&first| run(first).all(is_free));
        let harmless = (choices.clone()).find(|&first| !run(first).any(is_alphanumeric));
        let first = harmless.or_else(|| choices.next());
        let first = first.ok_or_else(|| is_full(cx))?;
        self.define(cx, first as u8, glyphs);
        Ok(first as u8)
    }
}

pub fn is_full(cx: &Context) -> Failure {
    error(
        cx.span(),
        "this needs more than the 256 characters that the text screen can show",
    )
}

/// The file in the slot `path`, flipped as its flags say.
pub fn picture(cx: &mut Context, args: &Arguments) -> Result<Picture> {
    let file = cx.asset(args, "path")?;
    let picture = Picture::decode(&file.bytes).map_err(|why| file.unusable(&why))?;
    pictures::adjust(cx, args, &picture)
}
