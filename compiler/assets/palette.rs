//! The sixteen colours of the VIC-II, and how the colours of a file are matched to them.

/// A VIC-II colour number, 0 to 15.
pub type Colour = u8;

pub const BLACK: Colour = 0;
pub const WHITE: Colour = 1;

/// The values that ugBASIC artwork is drawn against.
const REFERENCE: [u32; 16] = [
    0x000000, 0xFFFFFF, 0x68372B, 0x70A4B2, 0x6F3D86, 0x588D43, 0x352879, 0xB8C76F, 0x6F4F25,
    0x433900, 0x9A6759, 0x444444, 0x6C6C6C, 0x9AD284, 0x6C5EB5, 0x959595,
];

/// How far a colour may be from a palette's: for rounding, and for a change of brightness or contrast.
const ROUNDED: u32 = 6;
const RETOUCHED: u32 = 90;
/// Fewer colours are near to some palette by chance.
const FEWEST_TO_RECOGNISE: usize = 5;

/// The red, green and blue parts of a colour.
pub fn rgb(colour: Colour) -> [u8; 3] {
    parts(REFERENCE[usize::from(colour & 15)])
}

/// The colour that looks most like the given one; the lowest number wins a tie.
pub fn nearest(wanted: [u8; 3]) -> Colour {
    (0..16)
        .min_by_key(|&colour| distance(rgb(colour), wanted))
        .unwrap_or(BLACK)
}

pub fn nearest_among(wanted: Colour, colours: impl Iterator<Item = Colour>) -> Option<Colour> {
    colours.min_by_key(|&colour| distance(rgb(colour), rgb(wanted)))
}

/// Matches all the colours of a picture, in their order. Those of a known palette keep their places in
/// it, and any others are matched one by one.
pub fn match_all(colours: &[[u8; 3]]) -> Vec<Colour> {
    let plain: Vec<Colour> = colours.iter().map(|&colour| nearest(colour)).collect();
    if colours.len() > 16 {
        return plain;
    }
    let is_rich = colours.len() >= FEWEST_TO_RECOGNISE && !are_distinct(&plain);
    let tolerance = if is_rich { RETOUCHED } else { ROUNDED };
    let fits = known_palettes().filter_map(|palette| {
        let best = |&colour| {
            (palette
                .iter()
                .zip(0..)
                .map(|(it, at)| (distance(*it, colour), at)))
            .min()
        };
        let (errors, places): (Vec<u32>, Vec<Colour>) = colours.iter().filter_map(best).unzip();
        let is_fit = are_distinct(&places) && errors.iter().all(|&error| error <= tolerance);
        is_fit.then(|| (errors.iter().sum::<u32>(), places))
    });
    fits.min_by_key(|fit| fit.0).map_or(plain, |fit| fit.1)
}

fn are_distinct(colours: &[Colour]) -> bool {
    by_frequency(colours.iter().copied()).len() == colours.len()
}

fn known_palettes() -> impl Iterator<Item = Vec<[u8; 3]>> {
    let listed = include_str!("palettes.txt").lines().skip(1).map(|line| {
        let numbers = line
            .split(' ')
            .map_while(|word| u32::from_str_radix(word, 16).ok());
        numbers.map(parts).collect()
    });
    std::iter::once(REFERENCE.map(parts).to_vec()).chain(listed)
}

fn parts(number: u32) -> [u8; 3] {
    let [_, parts @ ..] = number.to_be_bytes();
    parts
}

/// The "redmean" approximation of how different two colours look.
fn distance(a: [u8; 3], b: [u8; 3]) -> u32 {
    let mean_red = (u32::from(a[0]) + u32::from(b[0])) / 2;
    let [red, green, blue] = [0, 1, 2].map(|part| u32::from(a[part].abs_diff(b[part])).pow(2));
    ((((512 + mean_red) * red) >> 8) + 4 * green + (((767 - mean_red) * blue) >> 8)).isqrt()
}

/// The colours among `pixels`, commonest first; the lowest number wins a tie.
pub fn by_frequency(pixels: impl IntoIterator<Item = Colour>) -> Vec<Colour> {
    let mut counts = [0usize; 16];
    for colour in pixels {
        counts[usize::from(colour & 15)] += 1;
    }
    let count = |colour: &Colour| counts[usize::from(*colour)];
    let mut colours: Vec<Colour> = (0..16).filter(|colour| count(colour) > 0).collect();
    colours.sort_by_key(|colour| std::cmp::Reverse(count(colour)));
    colours
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reference_colours_match_themselves() {
        for colour in 0..16 {
            assert_eq!(nearest(rgb(colour)), colour);
        }
    }

    #[test]
    fn every_known_palette_keeps_its_sixteen_colours() {
        for palette in known_palettes() {
            assert_eq!(match_all(&palette), Vec::from_iter(0..16), "{palette:?}");
        }
    }

    #[test]
    fn other_colours_are_matched_one_by_one() {
        let two_reds = [[0x70, 0x30, 0x30], [0x60, 0x38, 0x20], [0, 0, 0]];
        assert_eq!(match_all(&two_reds), [2, 2, 0]);
    }

    #[test]
    fn ties_in_frequency_go_to_the_lowest_number() {
        assert_eq!(by_frequency([7, 3, 9, 9, 7, 3, 9]), [9, 3, 7]);
    }
}
