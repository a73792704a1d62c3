use std::fmt::Write;

use ugb64::MemoryFiles;
use ugb64::internal::emulator::Standard;

use super::{Frame, HEIGHT, STANDARDS, WIDTH, film, film_in_vice};
use crate::art::{png, tmx};
use crate::support::{Program, compile_with};

pub const TILES: usize = 7;
const BORDER: u8 = 11;
const PANEL: u8 = 7;
pub const SPRITE: u8 = 1;
const PANEL_GLYPH: [u8; 8] = [0xFF, 0x81, 0x42, 0x24, 0x18, 0xA5, 0x5A, 0xC3];
/// Frames at the first position, so that a film cannot miss it.
const REST: usize = 4;

#[derive(Clone)]
pub struct Scene {
    /// In characters.
    tile: usize,
    /// In tiles.
    size: (usize, usize),
    rows: (usize, usize),
    is_multicolour: bool,
    has_one_colour: bool,
    sprites: usize,
    /// Whether each frame changes a tile near the window.
    changes_tiles: bool,
    /// Whether it is more than the manual promises at full pace, so that the picture may trail.
    is_heavy: bool,
    path: Vec<(usize, usize)>,
}

const SIDEWAYS: Scene = Scene {
    tile: 1,
    size: (100, 20),
    rows: (0, 19),
    is_multicolour: false,
    has_one_colour: false,
    sprites: 0,
    changes_tiles: false,
    is_heavy: false,
    path: Vec::new(),
};

pub const EIGHT_WAY: Scene = Scene {
    tile: 2,
    size: (40, 30),
    rows: (0, 19),
    is_multicolour: false,
    has_one_colour: false,
    sprites: 0,
    changes_tiles: false,
    is_heavy: false,
    path: Vec::new(),
};

fn noise(a: usize, b: usize, c: usize) -> usize {
    fastrand::Rng::with_seed((a << 32 | b << 16 | c) as u64)
        .u16(..)
        .into()
}

impl Scene {
    /// Goes from a pixel by each step so many times.
    fn along(mut self, from: (usize, usize), legs: &[(isize, isize, usize)]) -> Self {
        self.path = vec![from];
        for &(dx, dy, times) in legs {
            for _ in 0..times {
                let &(x, y) = self.path.last().unwrap();
                (self.path).push((x.strict_add_signed(dx), y.strict_add_signed(dy)));
            }
        }
        self
    }

    /// Turns any way at any time.
    fn wandering(self, seed: u64, legs: usize) -> Self {
        let mut rng = fastrand::Rng::with_seed(seed);
        let leg = |_| (rng.isize(-2..=2), rng.isize(-2..=2), rng.usize(1..7));
        let legs: Vec<_> = [(1, 0, 1)].into_iter().chain((0..legs).map(leg)).collect();
        self.along((150, 140), &legs)
    }

    fn height(&self) -> usize {
        self.rows.1 + 1 - self.rows.0
    }

    fn is_vertical(&self) -> bool {
        self.size.1 * self.tile > self.height()
    }

    pub fn tile_pixel(&self, tile: usize, x: usize, y: usize) -> u8 {
        let own = if self.has_one_colour {
            5
        } else {
            2 + tile as u8 % 5
        };
        match self.is_multicolour {
            true => [0, 8, 15, own][noise(tile, x / 2, y) % 4],
            false => [0, own][noise(tile, x, y) % 2],
        }
    }

    /// The column, row and new number of the tile that changes with a position.
    fn change(&self, step: usize) -> (usize, usize, usize) {
        let (x, y) = self.path[step];
        let along = |at: usize, reach: usize, size: usize, salt| {
            let at = (at + noise(step, salt, 1) % (reach + 48)).saturating_sub(24);
            (at / (8 * self.tile)).min(size - 1)
        };
        let column = along(x, 304, self.size.0, 0);
        let row = along(y, 8 * self.height(), self.size.1, 1);
        (column, row, step % TILES)
    }

    fn cells(&self) -> Vec<usize> {
        let cells = 0..self.size.0 * self.size.1;
        cells.map(|at| noise(at, 0, 9) % TILES).collect()
    }

    /// In the window's pixels. They pass down over the whole screen, one behind another.
    fn sprite_corner(&self, sprite: usize, step: usize) -> (usize, usize) {
        (
            8 + 13 * sprite + (step & 15),
            4 + (8 * sprite + 3 * step) % 170,
        )
    }

    fn program(&self) -> Program {
        let side = 8 * self.tile;
        let tiles = png(TILES * side, side, |x, y| {
            self.tile_pixel(x / side, x % side, y)
        });
        let files = MemoryFiles::default()
            .with("tiles.png", tiles)
            .with("block.png", png(24, 21, |_, _| SPRITE))
            .with("level.tmx", tmx(side, self.size.0, &self.cells(), "", ""));
        let table = |name: &str, ty: &str, value: &dyn Fn(usize) -> usize| {
            let values = Vec::from_iter((0..self.path.len()).map(|at| value(at).to_string()));
            format!(
                "DIM {name}({}) AS {ty} = #{{{}}}\n",
                values.len(),
                values.join(", ")
            )
        };
        let mut source = table("xs", "INTEGER", &|at| self.path[at].0);
        source += &table("ys", "INTEGER", &|at| self.path[at].1);
        source += &table("drop", "BYTE", &|at| 3 * at % 170);
        for (name, part) in ["column", "row", "fresh"].into_iter().zip(0..) {
            source += &table(name, "BYTE", &|at| {
                <[usize; 3]>::from(self.change(at))[part]
            });
        }
        let (top, bottom, last) = (self.rows.0, self.rows.1, self.path.len() - 1);
        let (mode, glyph) = (
            if self.is_multicolour { 32 } else { 16 },
            PANEL_GLYPH.map(|it| it.to_string()),
        );
        write!(
            source,
            "TILEMAP ENABLE ({mode}): CLS: COLOR BORDER {BORDER}\nDEFDGR(100) = {}\n\
             level := LOAD TILEMAP(\"level.tmx\")\n\
             SCROLL TILEMAP level ROWS {top} TO {bottom} FROM xs(0), ys(0)\n\
             FOR at = 0 TO 999\nIF at < {top} * 40 OR at >= {bottom} * 40 + 40 THEN\nPOKE $8400 + at, 100: POKE $D800 + at, {PANEL}\nENDIF\nNEXT\n",
            glyph.join(", ")
        )
        .unwrap();
        let mut place = String::new();
        if self.sprites > 0 {
            let last = self.sprites - 1;
            write!(source, "DIM s(32) AS MSPRITE, i AS BYTE\nFOR i = 0 TO {last}: s(i) = MSPRITE(LOAD IMAGE(\"block.png\")): NEXT\n").unwrap();
            place = format!(
                "x = 32 + (n AND 15): y = drop(n)\nFOR i = 0 TO {last}\nIF y >= 170 THEN y = y - 170\n\
                 SPRITE s(i) AT x, 54 + y: x = x + 13: y = y + 8\nNEXT\n"
            );
        }
        let change = match self.changes_tiles {
            true => "TILEMAP INDEX(level, column(n), row(n)) = fresh(n)",
            false => "",
        };
        write!(
            source,
            "n = 0\n{place}WAIT VBL: WAIT VBL: POKE $D7FF, 1\nFOR n = 1 TO {REST}: WAIT VBL: NEXT\n\
             FOR n = 1 TO {last}\nSCROLL TO xs(n), ys(n)\n{change}\n{place}WAIT VBL\nNEXT"
        )
        .unwrap();
        compile_with(&source, files)
    }

    /// What the manual says is at a pixel of the window; `None` on the line where the border changes width.
    fn expected(&self, cells: &[usize], step: usize, x: usize, y: usize) -> Option<u8> {
        let (top, height) = (self.rows.0, self.height());
        let (first, end, panel) = match self.is_vertical() {
            true => (4, 8 * height - 4, 8 * height + 4),
            false => {
                let first = 8 * top + usize::from(top > 0);
                (first, first + 8 * height, first + 8 * height + 1)
            }
        };
        if self.is_vertical() && !(4..196).contains(&y) {
            return Some(BORDER);
        }
        let is_narrow = (7..311).contains(&x);
        let is_between = (end..panel).contains(&y) || y + 1 == first;
        if is_between && !is_narrow {
            return None;
        }
        if (first..end).contains(&y) && !is_narrow {
            return Some(BORDER);
        }
        let covers = |sprite| {
            let (left, top) = self.sprite_corner(sprite, step);
            (left..left + 24).contains(&x) && (top..top + 21).contains(&y)
        };
        if (0..self.sprites).any(covers) {
            return Some(SPRITE);
        }
        if is_between {
            return Some(0);
        }
        if !(first..end).contains(&y) {
            let line = if y < first { y } else { y - panel };
            return Some(PANEL * (PANEL_GLYPH[line % 8] >> (7 - x % 8) & 1));
        }
        let (x, y) = (self.path[step].0 + x - 7, self.path[step].1 + y - first);
        let side = 8 * self.tile;
        let tile = cells[y / side * self.size.0 + x / side];
        Some(self.tile_pixel(tile, x % side, y % side))
    }

    fn first_fault(&self, cells: &[usize], step: usize, frame: &Frame) -> Option<String> {
        // The one line that sprites may cost, at one of the eight heights.
        let may_lack_line = self.sprites > 0 && self.is_vertical() && self.path[step].1 % 8 == 1;
        let mut pixels = (0..HEIGHT).flat_map(|y| (0..WIDTH).map(move |x| (x, y)));
        pixels.find_map(|(x, y)| {
            let (shown, wanted) = (frame[y * WIDTH + x], self.expected(cells, step, x, y)?);
            let is_right = shown == wanted
                || may_lack_line && y + 5 == 8 * self.height() && shown == 0
                || self.is_changing(step, x, y);
            let at = self.path[step];
            (!is_right).then(|| format!("step {step}, to {at:?}: {x},{y} is {shown}, not {wanted}"))
        })
    }

    /// Whether the frame shows the map whole, but held at the edge of a cell that the last three steps left.
    fn trails(&self, cells: &[usize], step: usize, frame: &Frame) -> bool {
        let (x, y) = self.path[step];
        let held = |from: usize, to: usize| to.clamp(from & !7, from | 7);
        self.is_heavy
            && self.path[step.saturating_sub(3)..step].iter().any(|from| {
                let mut trailing = self.clone();
                trailing.path[step] = (held(from.0, x), held(from.1, y));
                trailing.first_fault(cells, step, frame).is_none()
            })
    }

    /// A tile that changes under the beam may have its old shape in its new colour, for that frame.
    fn is_changing(&self, step: usize, x: usize, y: usize) -> bool {
        let side = 8 * self.tile;
        let tile = (
            (self.path[step].0 + x).saturating_sub(7) / side,
            (self.path[step].1 + y).saturating_sub(4) / side,
        );
        let next =
            (self.changes_tiles && step + 1 < self.path.len()).then(|| self.change(step + 1));
        next.is_some_and(|(column, row, _)| (column, row) == tile)
    }

    #[track_caller]
    fn check_film(&self, standard: Standard, frames: &[Frame]) {
        let mut cells = self.cells();
        let is_resting = |frame| self.first_fault(&cells, 0, frame).is_none();
        let fault = self.first_fault(&cells, 0, &frames[0]);
        assert_eq!(fault, None, "{standard:?}, at rest");
        let moved = frames.iter().position(|it| !is_resting(it)).unwrap();
        assert!(moved <= REST + 1, "{standard:?}: the first step is late");
        for step in 1..self.path.len() {
            let frame = &frames[moved + step - 1];
            if self.changes_tiles {
                let (column, row, tile) = self.change(step);
                cells[row * self.size.0 + column] = tile;
            }
            let fault = self.first_fault(&cells, step, frame);
            assert!(
                fault.is_none() || self.trails(&cells, step, frame),
                "{standard:?}: {fault:?}"
            );
            let is_split = |at: &usize| self.expected(&cells, 0, at % WIDTH, at / WIDTH).is_none();
            let edges = (0..HEIGHT).flat_map(|y| [y * WIDTH, y * WIDTH + WIDTH - 1]);
            for at in edges.filter(is_split) {
                assert_eq!(
                    frame[at],
                    frames[0][at],
                    "{standard:?}: line {} flickers",
                    at / WIDTH
                );
            }
        }
    }

    #[track_caller]
    fn check(&self, standards: &[Standard], film: fn(&Program, Standard, usize) -> Vec<Frame>) {
        let program = self.program();
        for &standard in standards {
            self.check_film(
                standard,
                &film(&program, standard, self.path.len() + REST + 2),
            );
        }
    }
}

/// Each of the eight ways at a speed, turning round between them.
fn star(speed: isize, frames: usize) -> Vec<(isize, isize, usize)> {
    let ways = [(1, 0), (0, 1), (1, 1), (1, -1)].into_iter();
    let there_and_back = |(x, y)| [speed, -speed].map(|speed| (x * speed, y * speed, frames));
    ways.flat_map(there_and_back).collect()
}

fn sideways_with_sprites(sprites: usize, speed: isize) -> Scene {
    let scene = Scene {
        sprites,
        is_multicolour: true,
        ..SIDEWAYS
    };
    scene.along((0, 0), &[(1, 0, 30), (speed, 0, 14), (-1, 0, 18)])
}

fn eight_ways_with_sprites() -> Scene {
    let scene = Scene {
        sprites: 12,
        rows: (0, 15),
        ..EIGHT_WAY
    };
    scene.along((98, 98), &star(1, 12))
}

#[test]
fn a_map_moves_sideways_under_twenty_sprites() {
    sideways_with_sprites(20, 2).check(&[Standard::Pal], film);
    sideways_with_sprites(16, 1).check(&[Standard::Ntsc], film);
}

#[test]
fn a_map_moves_eight_ways_under_sprites_that_cross_the_split() {
    eight_ways_with_sprites().check(&[Standard::Pal], film);
}

#[test]
fn tiles_of_every_size_move_two_pixels_a_frame_in_every_direction() {
    for tile in 1..=4 {
        let size = (80 / tile, 48 / tile);
        let scene = Scene {
            tile,
            size,
            rows: (0, 15),
            is_multicolour: tile % 2 == 0,
            ..EIGHT_WAY
        };
        scene
            .along((90 + tile, 93), &star(2, 9))
            .check(&[Standard::Pal], film);
    }
}

#[test]
fn it_can_turn_at_any_time() {
    EIGHT_WAY.wandering(1, 30).check(&[Standard::Pal], film);
    Scene {
        rows: (0, 11),
        ..EIGHT_WAY
    }
    .wandering(3, 30)
    .check(&STANDARDS, film);
    Scene {
        has_one_colour: true,
        ..EIGHT_WAY
    }
    .wandering(4, 30)
    .check(&STANDARDS, film);
    Scene {
        has_one_colour: true,
        rows: (0, 24),
        ..EIGHT_WAY
    }
    .wandering(5, 30)
    .check(&[Standard::Pal], film);
}

#[test]
fn with_too_much_work_the_picture_trails_and_the_program_keeps_its_pace() {
    let heavy = Scene {
        is_heavy: true,
        ..EIGHT_WAY
    };
    Scene {
        rows: (0, 24),
        ..heavy.clone()
    }
    .wandering(2, 30)
    .check(&STANDARDS, film);
    Scene {
        sprites: 12,
        ..heavy.clone()
    }
    .along((99, 100), &star(1, 12))
    .check(&[Standard::Pal], film);
    heavy
        .along((91, 93), &star(2, 9))
        .check(&[Standard::Ntsc], film);
}

#[test]
fn panels_may_lie_above_and_below_a_map_that_moves_sideways() {
    for rows in [(5, 24), (2, 21)] {
        let scene = Scene {
            rows,
            sprites: 12,
            ..SIDEWAYS
        };
        scene
            .along((40, 0), &[(2, 0, 14), (-1, 0, 20)])
            .check(&STANDARDS, film);
    }
}

#[test]
fn a_wide_map_shows_to_its_corners() {
    let wide = Scene {
        tile: 4,
        size: (300, 8),
        ..EIGHT_WAY
    };
    let end = (300 * 32 - 304, 8 * 32 - 152);
    (wide
        .clone()
        .along((end.0 - 20, end.1 - 20), &[(2, 2, 10), (-2, 0, 9)]))
    .check(&[Standard::Pal], film);
    wide.along((20, 20), &[(-2, -2, 10), (0, 2, 9)])
        .check(&[Standard::Pal], film);
}

#[test]
fn tiles_change_while_they_show() {
    Scene {
        changes_tiles: true,
        rows: (0, 15),
        ..EIGHT_WAY
    }
    .along((98, 98), &star(1, 20))
    .check(&[Standard::Pal], film);
}

#[test]
#[ignore = "needs VICE"]
fn the_frames_are_the_same_in_vice() {
    sideways_with_sprites(16, 1).check(&STANDARDS, film_in_vice);
    eight_ways_with_sprites().check(&[Standard::Pal], film_in_vice);
    EIGHT_WAY
        .along((91, 93), &star(2, 9))
        .check(&[Standard::Pal], film_in_vice);
    let between_panels = Scene {
        rows: (2, 21),
        sprites: 12,
        ..SIDEWAYS
    };
    (between_panels.along((40, 0), &[(2, 0, 30)])).check(&STANDARDS, film_in_vice);
}
