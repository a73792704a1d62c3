//! Pictures as the characters of the text screen, in hires or multicolour.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::glyphs::{Glyph, cells};
use super::palette::{self, BLACK, Colour};
use super::picture::{Native, Picture};

/// In colour RAM, the bit that makes a cell multicolour. It leaves the cell the colours below it.
pub const MULTICOLOUR: u8 = 8;
/// How much more a wrong pixel counts in a picture that is sure to show.
const WEIGHT_OF_SHOWN: usize = 1 << 12;

/// The background and the two colours that multicolour cells share; `None` where any will do.
pub type Backgrounds = [Option<Colour>; 3];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Character {
    pub glyph: Glyph,
    /// The cell's own colour, if any pixel has it.
    pub ink: Option<Colour>,
    pub is_multicolour: bool,
    pub is_exact: bool,
}

impl Character {
    pub fn is_blank(&self) -> bool {
        self.glyph == [0; 8]
    }

    /// The value for colour RAM, if it matters.
    pub fn colour(&self) -> Option<u8> {
        Some(self.ink? | self.mode_bit())
    }

    /// The value for colour RAM that is as near to `usual` as the cell allows.
    pub fn colour_or(&self, usual: u8) -> u8 {
        self.colour().unwrap_or(usual | self.mode_bit())
    }

    fn mode_bit(&self) -> u8 {
        u8::from(self.is_multicolour) * MULTICOLOUR
    }
}

/// What all the cells of a screen have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scheme {
    pub is_multicolour: bool,
    pub backgrounds: Backgrounds,
}

/// The pixels of each colour in the cells that have the same colours and width of pixel.
type Census = BTreeMap<(u16, bool), [usize; 16]>;

impl Scheme {
    /// The colours that leave the fewest pixels wrong, and of those the nearest to the ones `wanted`.
    /// Each picture comes with whether it is sure to show. A map takes the whole screen, so it may
    /// choose a hires background, and it scrolls faster the fewer own colours its cells have.
    pub fn choose<'a>(
        pictures: impl Iterator<Item = (&'a Picture, bool)>,
        wanted: Self,
        is_map: bool,
    ) -> Self {
        let mut pictures = pictures.peekable();
        if let Some(Native::Characters(scheme, _)) = pictures.peek().and_then(|it| it.0.native())
            && scheme.is_multicolour == wanted.is_multicolour
        {
            return *scheme;
        }
        let census = census(pictures);
        let total = |colour: Colour| -> usize {
            let counts = census.values();
            counts.map(|counts| counts[usize::from(colour)]).sum()
        };
        let mut present: Vec<Colour> = (0..16).filter(|&colour| total(colour) > 0).collect();
        present.sort_by_key(|&colour| Reverse(total(colour)));
        let paper = wanted.backgrounds[0].unwrap_or(BLACK);
        // Black stands for the paper, as on a bitmap, unless the picture is the better for it as an ink.
        let mut papers = Vec::from_iter(present.contains(&BLACK).then_some(BLACK));
        papers.push(paper);
        let usual = papers.len();
        let mut shared = vec![None];
        if wanted.is_multicolour {
            shared.extend(present.iter().copied().map(Some));
        }
        if wanted.is_multicolour || is_map {
            papers.extend(&present);
        }
        let pairs = || (shared.iter()).flat_map(|&a| shared.iter().map(move |&b| [a, b]));
        let candidates = papers.iter().enumerate().flat_map(|(rank, &paper)| {
            pairs().map(move |[a, b]| (rank.min(usual), [Some(paper), a, b]))
        });
        let best = candidates.min_by_key(|&(rank, backgrounds)| {
            let scheme = Self {
                backgrounds,
                ..wanted
            };
            let (wrong, inks) = scheme.judge(&census);
            let pairs = backgrounds.iter().zip(wanted.backgrounds).skip(1);
            let changed = pairs
                .clone()
                .filter(|(new, old)| new.zip(*old).is_some_and(|(new, old)| new != old));
            let added = pairs.filter(|(new, old)| new.is_some() && old.is_none());
            // Another background changes the whole screen, so it has to gain much.
            let wrong = if rank == usual { 2 * wrong } else { wrong };
            let variety = if is_map { inks.count_ones().max(1) } else { 0 };
            let is_gapped = backgrounds[1].is_none() && backgrounds[2].is_some();
            (
                wrong,
                rank,
                changed.count(),
                variety,
                added.count(),
                is_gapped,
            )
        });
        Self {
            backgrounds: best.map_or(wanted.backgrounds, |best| best.1),
            ..wanted
        }
    }

    /// About how many pixels come out wrong, and a bit for each own colour.
    fn judge(&self, census: &Census) -> (usize, u16) {
        let (mut wrong, mut inks) = (0, 0);
        for (&(_, is_doubled), counts) in census {
            let mut counts = *counts;
            let registers = if is_doubled { 3 } else { 1 };
            for &colour in self.backgrounds[..registers].iter().flatten() {
                counts[usize::from(colour)] = 0;
            }
            let ink = (0..self.inks().into()).max_by_key(|&ink| counts[ink]);
            if let Some(ink) = ink.filter(|&ink| counts[ink] > 0) {
                counts[ink] = 0;
                inks |= 1 << ink;
            }
            wrong += counts.iter().sum::<usize>();
        }
        (wrong, inks)
    }

    fn inks(&self) -> Colour {
        if self.is_multicolour { MULTICOLOUR } else { 16 }
    }

    fn paper(&self) -> Colour {
        self.backgrounds[0].unwrap_or(BLACK)
    }

    /// The cells of a picture, row by row.
    pub fn convert(&self, picture: &Picture) -> Vec<Character> {
        if let Some(Native::Characters(scheme, characters)) = picture.native()
            && scheme == self
        {
            return characters.clone();
        }
        let convert = |cell: Picture| {
            let hires = self.hires(&cell);
            let wide = self.is_multicolour.then(|| self.multicolour(&cell));
            wide.filter(|wide| wide.1 <= hires.1).unwrap_or(hires).0
        };
        cells(picture).map(convert).collect()
    }

    /// The commonest colour that a cell can have as its own, or else the nearest to the commonest.
    fn ink(&self, cell: &Picture, taken: &[Option<Colour>]) -> Option<Colour> {
        let pixels = cell.pixels().iter().filter(|pixel| !taken.contains(pixel));
        let colours = palette::by_frequency(pixels.flatten().copied());
        let possible = colours.iter().copied().find(|&ink| ink < self.inks());
        possible.or_else(|| palette::nearest_among(*colours.first()?, 0..self.inks()))
    }

    /// With the number of wrong pixels.
    fn hires(&self, cell: &Picture) -> (Character, usize) {
        let ink = self.ink(cell, &[Some(self.paper())]);
        let shown = [Some(self.paper()), ink];
        self.character(cell, &shown, |x, y| {
            usize::from(cell.pixel(x, y).is_some_and(|it| it != self.paper()))
        })
    }

    fn multicolour(&self, cell: &Picture) -> (Character, usize) {
        let [_, first, second] = self.backgrounds;
        let mut shown = [Some(self.paper()), first, second, None];
        shown[3] = self.ink(cell, &shown);
        self.character(cell, &shown, |x, y| {
            let pixel = cell.pixel(x & !1, y).unwrap_or(self.paper());
            let nearest = palette::nearest_among(pixel, shown.into_iter().flatten());
            shown.iter().position(|&it| it == nearest).unwrap_or(0)
        })
    }

    /// `choice` gives each pixel's place in `shown`, which has two colours or four.
    fn character(
        &self,
        cell: &Picture,
        shown: &[Option<Colour>],
        choice: impl Fn(usize, usize) -> usize,
    ) -> (Character, usize) {
        let bits = shown.len() / 2;
        let (mut glyph, mut wrong, mut ink) = ([0; 8], 0, None);
        for (x, y) in (0..64).map(|at| (at % 8, at / 8)) {
            let choice = choice(x, y);
            glyph[y] |= (choice as u8) << (8 - bits - x / bits * bits);
            wrong += usize::from(shown[choice] != cell.pixel(x, y).or(shown[0]));
            ink = ink.or(shown[choice].filter(|_| choice + 1 == shown.len()));
        }
        let character = Character {
            glyph,
            ink,
            is_multicolour: bits == 2 && glyph != [0; 8],
            is_exact: wrong == 0,
        };
        (character, wrong)
    }
}

fn census<'a>(pictures: impl Iterator<Item = (&'a Picture, bool)>) -> Census {
    let mut census = Census::new();
    for (picture, is_shown) in pictures {
        for cell in cells(picture) {
            let colours = || cell.pixels().iter().flatten();
            let set = colours().fold(0, |set, colour| set | 1 << colour);
            let is_doubled = cell.pixels().chunks(2).all(|pair| pair[0] == pair[1]);
            let counts = census.entry((set, is_doubled)).or_default();
            for &colour in colours() {
                counts[usize::from(colour)] += if is_shown { WEIGHT_OF_SHOWN } else { 1 };
            }
        }
    }
    census
}

/// The screen's colour for each cell. One that has none of its own takes the commonest of its
/// picture, or else of all the pictures.
pub fn colours(pictures: &[Vec<Character>]) -> Vec<Vec<u8>> {
    let commonest = |cells: &[Character]| {
        let colours = palette::by_frequency(cells.iter().filter_map(Character::colour));
        colours.first().copied()
    };
    let all = pictures.concat();
    let is_any_wide = all.iter().any(|cell| cell.is_multicolour);
    let of_all = commonest(&all).unwrap_or(u8::from(is_any_wide) * MULTICOLOUR);
    let colours = |cells: &Vec<Character>| {
        let usual = commonest(cells).unwrap_or(of_all);
        cells.iter().map(|cell| cell.colour_or(usual)).collect()
    };
    pictures.iter().map(colours).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each row of the picture is the same.
    fn stripes(row: &[Colour]) -> Picture {
        Picture::from_fn(row.len(), 8, |x, _| Some(row[x]))
    }

    fn chosen(picture: &Picture, is_multicolour: bool, backgrounds: Backgrounds) -> Scheme {
        let wanted = Scheme {
            is_multicolour,
            backgrounds,
        };
        Scheme::choose([(picture, true)].into_iter(), wanted, true)
    }

    fn rows_and_colours(scheme: Scheme, picture: &Picture) -> Vec<(u8, u8)> {
        let cells = scheme.convert(picture);
        assert!(cells.iter().all(|cell| cell.is_exact));
        let colours = colours(std::slice::from_ref(&cells)).remove(0);
        cells.iter().map(|it| it.glyph[0]).zip(colours).collect()
    }

    #[test]
    fn colours_above_seven_are_shared_and_single_pixels_stay_hires() {
        let cells = [[0, 0, 9, 9, 15, 15, 5, 5], [9; 8], [0, 3, 0, 0, 0, 0, 0, 3]];
        let picture = stripes(&cells.concat());
        let scheme = chosen(&picture, true, [None; 3]);
        assert_eq!(scheme.backgrounds, [0, 9, 15].map(Some));
        assert_eq!(
            rows_and_colours(scheme, &picture),
            [(0b0001_1011, 13), (0b0101_0101, 11), (0b0100_0001, 3)]
        );
    }

    #[test]
    fn the_colours_wanted_are_kept_where_they_can_be() {
        let picture = stripes(&[9, 9, 9, 9, 15, 15, 5, 5]);
        let backgrounds = |wanted: [u8; 3]| chosen(&picture, true, wanted.map(Some)).backgrounds;
        assert_eq!(backgrounds([6, 15, 9]), [6, 15, 9].map(Some));
        assert_eq!(backgrounds([6, 15, 2]), [6, 15, 9].map(Some));
    }

    #[test]
    fn black_is_an_ink_on_another_background() {
        let picture = stripes(
            &[
                [14, 0, 14, 14, 14, 14, 14, 14],
                [14, 14, 14, 14, 8, 8, 8, 8],
            ]
            .concat(),
        );
        let scheme = chosen(&picture, false, [None; 3]);
        assert_eq!(scheme.backgrounds, [Some(14), None, None]);
        assert_eq!(rows_and_colours(scheme, &picture), [(0x40, 0), (0x0F, 8)]);
    }
}
