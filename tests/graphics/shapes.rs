//! Every shape, on and off the screen, clipped and dashed.

use fastrand::Rng;

use super::canvas::{Canvas, HEIGHT, SETUPS, Setup};
use crate::support::*;

type Point = (i32, i32);

struct Scene {
    canvas: Canvas,
    source: String,
    random: Rng,
    pattern: u16,
    /// The powers of two of SCALE, which only `line` applies.
    scale: Point,
    /// With black, these are as many colours as a multicolour cell holds.
    colours: &'static [u8],
}

impl Scene {
    fn new(setup: Setup, seed: u64) -> Self {
        Self {
            canvas: Canvas::new(setup),
            source: setup.opening(),
            random: Rng::with_seed(seed),
            pattern: u16::MAX,
            scale: (0, 0),
            colours: if seed.is_multiple_of(2) {
                &[1, 1, 1, 0]
            } else {
                &[1, 2, 7, 0]
            },
        }
    }

    fn say(&mut self, statement: String) {
        self.source += &statement;
        self.source.push('\n');
    }

    fn point(&mut self) -> Point {
        let margin = if self.random.u8(..4) == 0 { 60 } else { 0 };
        (
            self.random.i32(-margin..self.canvas.setup.width() + margin),
            self.random.i32(-margin..HEIGHT + margin),
        )
    }

    fn colour(&mut self) -> u8 {
        self.canvas.pen = self.colours[self.random.usize(..self.colours.len())];
        self.canvas.pen
    }

    fn line(&mut self, (mut x, mut y): Point, (x2, y2): Point) {
        let (across, down) = ((x2 - x).abs(), (y2 - y).abs());
        let (step_x, step_y) = ((x2 - x).signum(), (y2 - y).signum());
        let (major, minor) = (across.max(down), across.min(down));
        let mut error = 2 * minor - major;
        for dot in 0..=major {
            if self.pattern >> (dot % 16) & 1 == 1 {
                self.canvas.plot(x << self.scale.0, y << self.scale.1);
            }
            let turns = error >= 0;
            x += if across > down || turns { step_x } else { 0 };
            y += if across <= down || turns { step_y } else { 0 };
            error += 2 * minor - if turns { 2 * major } else { 0 };
        }
    }

    fn mirror(&mut self, (x, y): Point, (across, down): Point, filled: bool) {
        for dx in (-across..=across).filter(|dx| filled || dx.abs() == across) {
            self.canvas.plot(x + dx, y - down);
            self.canvas.plot(x + dx, y + down);
        }
    }

    fn add_line(&mut self) {
        let (from, mut to, colour) = (self.point(), self.point(), self.colour());
        if self.random.u8(..4) == 0 {
            to = (
                from.0 + self.random.i32(-4..=4),
                from.1 + self.random.i32(-4..=4),
            );
        }
        self.say(format!(
            "DRAW {},{} TO {},{},{colour}",
            from.0, from.1, to.0, to.1
        ));
        self.line(from, to);
    }

    fn add_plot(&mut self) {
        let ((x, y), colour) = (self.point(), self.colour());
        self.say(format!("PLOT {x},{y},{colour}"));
        self.canvas.plot(x, y);
    }

    fn add_box(&mut self) {
        let ((x1, y1), (x2, y2), colour) = (self.point(), self.point(), self.colour());
        self.say(format!("BOX {x1},{y1} TO {x2},{y2},{colour}"));
        for (from, to) in [
            ((x1, y1), (x2, y1)),
            ((x1, y1), (x1, y2)),
            ((x1, y2), (x2, y2)),
            ((x2, y1), (x2, y2)),
        ] {
            self.line(from, to);
        }
    }

    fn add_bar(&mut self) {
        let ((x1, y1), colour) = (self.point(), self.colour());
        let (x2, y2) = (x1 + self.random.i32(-40..40), y1 + self.random.i32(-20..20));
        self.say(format!("BAR {x1},{y1} TO {x2},{y2},{colour}"));
        for y in y1.min(y2)..y1.max(y2).max(y1.min(y2) + 1) {
            self.line((x1, y), (x2, y));
        }
    }

    fn add_circle(&mut self) {
        let (centre, colour, filled) = (self.point(), self.colour(), self.random.u8(..4) == 0);
        let most = if filled || self.random.bool() {
            25
        } else {
            150
        };
        let radius = self.random.i32(0..most);
        let name = if filled { "FCIRCLE" } else { "CIRCLE" };
        self.say(format!(
            "{name} {},{},{radius},{colour}",
            centre.0, centre.1
        ));
        self.mirror(centre, (radius, 0), filled);
        let (mut x, mut error) = (radius, 1 - radius);
        for y in 0.. {
            if error > 0 {
                x -= 1;
                error -= 2 * x;
            }
            error += 2 * y + 1;
            if x < y {
                break;
            }
            self.mirror(centre, (x, y), filled);
            self.mirror(centre, (y, x), filled);
        }
    }

    fn add_ellipse(&mut self) {
        let (centre, colour, filled) = (self.point(), self.colour(), self.random.u8(..4) == 0);
        let most = if filled || self.random.bool() {
            25
        } else {
            200
        };
        let (a, b) = (self.random.i32(1..most), self.random.i32(1..most));
        let name = if filled { "FELLIPSE" } else { "ELLIPSE" };
        self.say(format!("{name} {},{},{a},{b},{colour}", centre.0, centre.1));
        for (a, b, turned) in [(a, b, false), (b, a, true)] {
            let (mut x, mut y, mut error) = (a, 0, 0);
            while b * b * x >= a * a * y && y <= b {
                self.mirror(centre, if turned { (y, x) } else { (x, y) }, filled);
                error += a * a * (2 * y + 1);
                y += 1;
                if 2 * error > b * b * (2 * x - 1) {
                    error -= b * b * (2 * x - 1);
                    x -= 1;
                }
            }
        }
    }

    fn add_clip(&mut self) {
        let ((x1, y1), (x2, y2)) = (self.point(), self.point());
        self.canvas.window = [
            x1.min(x2) / 2,
            y1.min(y2) / 2,
            x1.max(x2) + 20,
            y1.max(y2) + 20,
        ];
        let [left, top, right, bottom] = self.canvas.window;
        self.say(format!("CLIP {left},{top} TO {right},{bottom}"));
    }

    fn add_paint(&mut self) {
        let ((x, y), colour) = (self.point(), self.colour());
        self.say(format!("PAINT ({x},{y}),{colour}"));
        let area = self.canvas.get(x, y).filter(|&area| area != colour);
        let mut pending = vec![(x, y)];
        while let Some((x, y)) = pending.pop() {
            if self.canvas.in_window(x, y) && self.canvas.get(x, y) == area {
                self.canvas.set(x, y, colour);
                pending.extend([(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]);
            }
        }
    }

    fn add_any(&mut self, count: usize) {
        let shapes = [
            Self::add_plot,
            Self::add_line,
            Self::add_line,
            Self::add_box,
            Self::add_bar,
            Self::add_circle,
            Self::add_ellipse,
        ];
        for _ in 0..count {
            shapes[self.random.usize(..shapes.len())](self);
        }
    }
}

fn check_scenes(draw: fn(&mut Scene)) {
    for (setup, seed) in SETUPS
        .into_iter()
        .flat_map(|setup| (0..2).map(move |seed| (setup, seed)))
    {
        let mut scene = Scene::new(setup, seed);
        draw(&mut scene);
        scene
            .canvas
            .assert_drawn_by(&scene.source, &compile(&scene.source));
    }
}

#[test]
fn shapes_have_the_pixels_of_the_model() {
    check_scenes(|scene| scene.add_any(50));
}

#[test]
fn lines_may_span_the_whole_screen() {
    check_scenes(|scene| {
        let right = scene.canvas.setup.width() - 1;
        for width in [
            right,
            right - 1,
            right.min(256),
            right.min(255),
            right.min(257),
        ] {
            let (y1, y2) = (scene.random.i32(0..HEIGHT), scene.random.i32(0..HEIGHT));
            let (x1, x2) = if scene.random.bool() {
                (0, width)
            } else {
                (width, 0)
            };
            scene.say(format!("DRAW {x1},{y1} TO {x2},{y2}"));
            scene.line((x1, y1), (x2, y2));
        }
    });
}

#[test]
fn lines_from_far_away_have_the_same_pixels_in_the_window() {
    check_scenes(|scene| {
        for (number, reach) in [30, 300, 3000, 32_000].repeat(8).into_iter().enumerate() {
            if number == 20 {
                scene.add_clip();
            }
            let ((x, y), random) = (scene.point(), &mut scene.random);
            let height = [reach, 100][number / 4 % 2];
            let (dx, dy) = (random.i32(-reach..reach), random.i32(-height..height));
            let (from, to) = ((x - dx, y - dy), (x + dx + random.i32(0..9), y + dy));
            let colour = scene.colour();
            scene.say(format!(
                "DRAW {},{} TO {},{},{colour}",
                from.0, from.1, to.0, to.1
            ));
            scene.line(from, to);
        }
    });
}

#[test]
fn clipping_cuts_all_four_edges() {
    check_scenes(|scene| {
        for _ in 0..3 {
            scene.add_clip();
            scene.add_any(12);
        }
    });
}

#[test]
fn dashes_restart_with_each_line() {
    check_scenes(|scene| {
        scene.pattern = scene.random.u16(..);
        scene.say(format!("SET LINE {}", scene.pattern));
        scene.add_any(25);
    });
}

#[test]
fn scale_spreads_the_dots_of_lines() {
    fn draw<const ACROSS: i32, const DOWN: i32>(scene: &mut Scene) {
        scene.scale = (ACROSS, DOWN);
        scene.say(format!("SCALE {ACROSS},{DOWN}"));
        for count in 0..30 {
            if count == 20 {
                scene.pattern = scene.random.u16(..);
                scene.say(format!("SET LINE {}", scene.pattern));
            }
            let [from, to] = [scene.point(), scene.point()].map(|(x, y)| (x >> ACROSS, y >> DOWN));
            let colour = scene.colour();
            scene.say(format!(
                "DRAW {},{} TO {},{},{colour}",
                from.0, from.1, to.0, to.1
            ));
            scene.line(from, to);
        }
    }
    check_scenes(draw::<2, 1>);
    check_scenes(draw::<0, 2>);
}

#[test]
fn paint_fills_the_area_of_one_colour() {
    check_scenes(|scene| {
        if !scene.canvas.setup.multicolour {
            scene.colours = &[1, 1, 1, 0];
        }
        scene.add_any(25);
        scene.add_paint();
        if scene.random.bool() {
            scene.add_clip();
        }
        scene.add_paint();
        scene.add_paint();
    });
}

#[test]
fn point_reads_back_every_colour() {
    for setup in SETUPS {
        let source = setup.opening()
            + "FOR i = 1 TO 15: PLOT i * 10, i * 13, i: NEXT
               FOR i = 1 TO 15: POKE 680 + i, POINT(i * 10, i * 13) + POINT(i * 10 + 1, i * 13): NEXT";
        let c64 = compile(&source).run(20, "");
        assert_eq!(c64.ram()[681..696], Vec::from_iter(1..=15), "{setup:?}");
    }
}
