//! The busy cycles of each frame, as an SVG picture.

use std::path::Path;

use super::frames::{Frame, Frames};
use crate::Failure;
use crate::source::Built;

const WIDTH: f64 = 960.0;
const LEFT: f64 = 64.0;
const RIGHT: f64 = WIDTH - 24.0;
const TOP: f64 = 96.0;
const BOTTOM: f64 = 376.0;
const ROW: f64 = 18.0;
const LINES_LISTED: usize = 5;
/// The axis ends at this many frames' worth, so that loading a level does not flatten the rest.
const TALLEST: u64 = 3;
const RED: &str = "#c8372d";
const GREY: &str = "#dddddd";

type Layer = (&'static str, &'static str, fn(&Frame) -> u64);

/// Each is drawn up to its height, over those before it.
const LAYERS: [Layer; 3] = [
    ("scroller, while the program waits", "#b9d8c2", |it| {
        it.busy() + it.scroller
    }),
    ("interrupts", "#e9a23b", Frame::busy),
    ("program", "#3a6ea5", |it| it.program),
];

struct Chart {
    svg: String,
    first: u64,
    count: u64,
    most_cycles: u64,
}

pub fn draw(frames: &Frames, built: &Built, source: &Path) -> Result<String, Failure> {
    let (all, length) = (&frames.all, frames.standard.cycles_per_frame());
    let (Some(first), Some(last), Some(worst)) = (all.first(), all.last(), frames.worst.first())
    else {
        let message =
            "there are no frames to chart: the program did not wait while it was measured";
        return Err(String::from(message).into());
    };
    let tallest = all.iter().map(LAYERS[0].2).max().unwrap_or(0);
    let height = BOTTOM + 76.0 + ROW * LINES_LISTED as f64;
    let mut chart = Chart {
        svg: format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" \
             viewBox=\"0 0 {WIDTH} {height}\" font-family=\"sans-serif\" font-size=\"12\">\n"
        ),
        first: first.number,
        count: last.number + last.lost + 1 - first.number,
        most_cycles: tallest.clamp(length, TALLEST * length) * 21 / 20,
    };
    chart.rectangle([0.0, 0.0, WIDTH, height], "white");
    let name = source.file_name().unwrap_or_default().to_string_lossy();
    chart.text(LEFT, 26.0, "font-size=\"16\" font-weight=\"bold\"", &name);
    chart.text(LEFT, 46.0, "", &frames.summary());
    chart.axes();
    chart.layers(all);
    let limit = chart.y(length);
    chart.rectangle([LEFT, limit - 0.5, RIGHT - LEFT, 1.0], "black");
    let label = format!("one frame: {length} cycles");
    chart.text(RIGHT, 70.0, "text-anchor=\"end\"", &label);
    let Frame { number, .. } = worst.frame;
    let heading = format!(
        "The worst is frame {number}, with {} cycles:",
        worst.frame.busy()
    );
    chart.text(LEFT, BOTTOM + 58.0, "font-weight=\"bold\"", &heading);
    for (nth, line) in (1..).zip(worst.lines(built).iter().take(LINES_LISTED)) {
        let y = BOTTOM + 58.0 + ROW * f64::from(nth);
        chart.text(
            LEFT + 48.0,
            y,
            "text-anchor=\"end\"",
            &line.cycles.to_string(),
        );
        chart.text(LEFT + 60.0, y, "font-family=\"monospace\"", &line.name);
    }
    Ok(chart.svg + "</svg>\n")
}

impl Chart {
    fn x(&self, frame: u64) -> f64 {
        LEFT + (RIGHT - LEFT) * (frame - self.first) as f64 / self.count as f64
    }

    fn y(&self, cycles: u64) -> f64 {
        BOTTOM - (BOTTOM - TOP) * (cycles as f64 / self.most_cycles as f64).min(1.0)
    }

    fn axes(&mut self) {
        for cycles in (0..=self.most_cycles).step_by(round_step(self.most_cycles)) {
            let y = self.y(cycles);
            self.rectangle([LEFT, y - 0.5, RIGHT - LEFT, 1.0], GREY);
            self.text(
                LEFT - 6.0,
                y + 4.0,
                "text-anchor=\"end\"",
                &cycles.to_string(),
            );
        }
        let step = round_step(self.count);
        let start = self.first.next_multiple_of(step as u64);
        for frame in (start..=self.first + self.count).step_by(step) {
            let x = self.x(frame);
            self.rectangle([x - 0.5, BOTTOM, 1.0, 5.0], "black");
            self.text(
                x,
                BOTTOM + 18.0,
                "text-anchor=\"middle\"",
                &frame.to_string(),
            );
        }
        self.text(
            WIDTH / 2.0,
            BOTTOM + 36.0,
            "text-anchor=\"middle\"",
            "frame",
        );
    }

    fn layers(&mut self, all: &[Frame]) {
        let has_scroller = all.iter().any(|it| it.scroller > 0);
        let layers = &LAYERS[usize::from(!has_scroller)..];
        for (_, colour, height) in layers {
            let mut path = format!("M{LEFT} {BOTTOM}");
            for frame in all {
                let end = self.x(frame.number + frame.lost + 1);
                path += &format!("V{:.1}H{end:.2}", self.y(height(frame)));
            }
            self.svg += &format!("<path fill=\"{colour}\" d=\"{path}V{BOTTOM}Z\"/>\n");
        }
        for late in all.iter().filter(|it| it.lost > 0) {
            let [start, end] = [1, late.lost + 1].map(|it| self.x(late.number + it));
            self.rectangle([start, TOP - 12.0, (end - start).max(1.5), 8.0], RED);
        }
        let keys = layers.iter().rev().map(|it| (it.0, it.1));
        let mut x = LEFT;
        for (name, colour) in keys.chain([("lost frames", RED)]) {
            self.rectangle([x, 60.0, 11.0, 11.0], colour);
            self.text(x + 16.0, 70.0, "", name);
            x += 40.0 + 6.5 * name.len() as f64;
        }
    }

    fn rectangle(&mut self, [x, y, width, height]: [f64; 4], colour: &str) {
        self.svg += &format!(
            "<rect x=\"{x:.2}\" y=\"{y:.2}\" width=\"{width:.2}\" height=\"{height:.2}\" fill=\"{colour}\"/>\n"
        );
    }

    fn text(&mut self, x: f64, y: f64, attributes: &str, text: &str) {
        let is_not_xml = |it: char| it.is_control() || matches!(it, '\u{FFFE}' | '\u{FFFF}');
        let text = quick_xml::escape::escape(text.replace(is_not_xml, " "));
        self.svg += &format!("<text x=\"{x:.1}\" y=\"{y:.1}\" {attributes}>{text}</text>\n");
    }
}

/// 1, 2 or 5 times a power of ten, which cuts the range into ten parts at most.
fn round_step(range: u64) -> usize {
    let power = 10_u64.pow((range / 10).max(1).ilog10());
    let factor = [1, 2, 5].into_iter().find(|it| it * power * 10 >= range);
    (factor.unwrap_or(10) * power) as usize
}
