//! Points, lines, rectangles, circles and filling.

use super::colour::{in_colour, pen};
use super::cursor::{Point, cursor, point};
use crate::library::prelude::*;
use crate::library::screen;

const AT: [&str; 2] = ["x", "y"];
const FIRST: [&str; 2] = ["x1", "y1"];
const SECOND: [&str; 2] = ["x2", "y2"];

pub const FORMS: &[Form] = &[
    Form::statement(
        "PLOT x?, y? [, colour?]",
        "Draws a pixel. Here and in every shape, a colour stays as the pen's.",
        plot,
    ),
    Form::statement(
        "POINT AT(x?, y?)",
        "Draws a pixel in the pen's colour, and leaves the graphics cursor where it is.",
        |cx, args| {
            let at = point(cx, args, AT)?;
            warn_without_bitmap(cx);
            in_colour(cx, None, |cx| cx.call(routine::PLOT, [at.x, at.y]))
        },
    ),
    Form::statement(
        "PLOTR x, y [, colour?]",
        "Draws a pixel at a distance from the graphics cursor.",
        |cx, args| {
            let [x, y] = cursor(cx);
            let x = x.read() + cx.arg_as(args, "x", Type::Integer)?;
            let y = y.read() + cx.arg_as(args, "y", Type::Integer)?;
            let at = Point::new(cx, [x, y]);
            shape(
                cx,
                args.get("colour"),
                &at,
                routine::PLOT,
                [at.x.clone(), at.y.clone()],
            )
        },
    ),
    Form::function(
        "= POINT(x?, y?)",
        "The colour of a pixel, or 0 off the screen.",
        |cx, args| {
            let at = point(cx, args, AT)?;
            Ok(Expr::call(routine::POINT, [at.x, at.y], Type::Byte))
        },
    ),
    Form::function(
        "= DISTANCE(x1?, y1? TO x2?, y2?)",
        "The pixels between two points, rounded down.",
        |cx, args| {
            let (from, to) = (point(cx, args, FIRST)?, point(cx, args, SECOND)?);
            let [across, down] = [to.x - from.x, to.y - from.y].map(|side| {
                let side = cx.keep(side).to(Type::Long);
                side.clone() * side
            });
            Ok(Expr::call(
                routine::DWORD_SQUARE_ROOT,
                [across + down],
                Type::Integer,
            ))
        },
    ),
    Form::statement(
        "{LINE | DRAW} [(x1, y1)] - (x2, y2) [, [PSET | PRESET | colour] [, [B | BF]]]",
        "Draws a line, with B a box, or with BF a bar; PRESET draws in the paper's colour.",
        bracketed_line,
    ),
    Form::statement(
        "{LINE | DRAW} [x1?, y1?] TO x2?, y2? [, colour?]",
        "Draws a line, both ends included.",
        |cx, args| between(cx, args, routine::LINE),
    ),
    Form::statement(
        "BOX [x1?, y1?] TO x2?, y2? [, colour?]",
        "Draws the outline of a rectangle between two corners.",
        |cx, args| between(cx, args, routine::BOX),
    ),
    Form::statement(
        "BAR {[x1?, y1?] TO | x1?, y1?,} x2?, y2? [, colour?]",
        "Fills a rectangle between two corners, but for its lowest line if it has several.",
        |cx, args| between(cx, args, routine::BAR),
    ),
    Form::statement(
        "POLYLINE [x?, y?] point:{TO x?, y?}+ [, colour?]",
        "Joins points with lines.",
        |cx, args| {
            let mut from = point(cx, args, AT)?;
            from.visit(cx);
            for next in args.groups("point") {
                let to = point(cx, next, AT)?;
                shape(
                    cx,
                    args.get("colour"),
                    &to,
                    routine::LINE,
                    segment(&from, &to),
                )?;
                from = to;
            }
            Ok(())
        },
    ),
    Form::statement(
        "TRIANGLE x1?, y1? TO x2, y2 TO x3, y3 [, colour]",
        "Draws the outline of a triangle.",
        |cx, args| {
            let (a, b, c) = (
                point(cx, args, FIRST)?,
                point(cx, args, SECOND)?,
                point(cx, args, ["x3", "y3"])?,
            );
            a.visit(cx);
            in_colour(cx, args.get("colour"), |cx| {
                for [from, to] in [[&a, &b], [&b, &c], [&c, &a]] {
                    cx.call(routine::LINE, segment(from, to));
                }
            })
        },
    ),
    Form::statement(
        "{CIRCLE [FILL] | FCIRCLE} x?, y?, width, height, colour?",
        "With two radii and a colour, draws an ellipse.",
        |cx, args| round(cx, args, false),
    ),
    Form::statement(
        "{CIRCLE [FILL] | FCIRCLE} x?, y?, radius [, colour?]",
        "Draws a circle, hollow or filled. On the multicolour bitmap it is twice as wide as high.",
        |cx, args| round(cx, args, true),
    ),
    Form::statement(
        "{ELLIPSE [FILL] | FELLIPSE} x?, y?, width, height [, colour?]",
        "Draws an ellipse from its centre and two radii, hollow or filled.",
        |cx, args| round(cx, args, false),
    ),
    Form::statement(
        "PAINT (x, y) [, colour? [, border]]",
        "Fills the area of one colour around a pixel, unless that colour is the border.",
        |cx, args| {
            let at = point(cx, args, AT)?;
            let border = cx.optional(args, "border", Type::Byte)?;
            if let Some(colour) = cx.optional(args, "colour", Type::Byte)? {
                cx.store(&pen(), colour & 15);
            }
            paint(cx, at, border);
            Ok(())
        },
    ),
    Form::statement(
        "CLIP [x1, y1 TO x2, y2]",
        "Confines drawing to a rectangle of pixels, or lifts that.",
        |cx, args| {
            if args.get("x1").is_none() {
                cx.call(routine::CLIP_OFF, []);
                return Ok(());
            }
            let corners = cx.args_as(args, ["x1", "y1", "x2", "y2"], Type::Integer)?;
            cx.call(routine::CLIP, corners);
            Ok(())
        },
    ),
    Form::statement(
        "SET LINE pattern",
        "Dashes lines, boxes and bars with 16 bits, the lowest first.",
        |cx, args| {
            let pattern = cx.arg_as(args, "pattern", Type::Word)?;
            cx.store(&Place::runtime(symbol::LINE_PATTERN, Type::Word), pattern);
            Ok(())
        },
    ),
    Form::statement(
        "{{OPTION | DEFINE} CLIP [ON | OFF] | DEFINE SET LINE | DEFINE PAINT BUFFER _size}",
        "Not needed: drawing is always cut at the edges, dashes are linked when used, and PAINT has room enough.",
        |_, _| Ok(()),
    ),
];

pub fn segment(from: &Point, to: &Point) -> [Expr; 4] {
    [&from.x, &from.y, &to.x, &to.y].map(Expr::clone)
}

/// Calls a routine that draws, and leaves the cursor at `last`.
pub fn shape<const N: usize>(
    cx: &mut Context,
    colour: Option<&ast::Expr>,
    last: &Point,
    routine: Routine<N>,
    arguments: [Expr; N],
) -> Result<()> {
    warn_without_bitmap(cx);
    last.visit(cx);
    in_colour(cx, colour, |cx| cx.call(routine, arguments))
}

fn warn_without_bitmap(cx: &mut Context) {
    cx.later(|cx| {
        if !screen::has_bitmap(cx) {
            cx.warn_once(
                cx.span(),
                "this draws on a bitmap, but the program has no BITMAP ENABLE to show one",
            );
        }
        Ok(())
    });
}

fn plot(cx: &mut Context, args: &Arguments) -> Result<()> {
    let at = point(cx, args, AT)?;
    shape(
        cx,
        args.get("colour"),
        &at,
        routine::PLOT,
        [at.x.clone(), at.y.clone()],
    )
}

pub fn between(cx: &mut Context, args: &Arguments, routine: Routine<4>) -> Result<()> {
    let (from, to) = (point(cx, args, FIRST)?, point(cx, args, SECOND)?);
    shape(cx, args.get("colour"), &to, routine, segment(&from, &to))
}

fn bracketed_line(cx: &mut Context, args: &Arguments) -> Result<()> {
    let routine = [("B", routine::BOX), ("BF", routine::BAR)]
        .into_iter()
        .find(|(word, _)| args.has(word));
    let routine = routine.map_or(routine::LINE, |(_, routine)| routine);
    if !args.has("PRESET") {
        return between(cx, args, routine);
    }
    let before = cx.keep(pen().read());
    cx.store(
        &pen(),
        Place::runtime(symbol::PAPER_COLOUR, Type::Byte).read(),
    );
    between(cx, args, routine)?;
    cx.store(&pen(), before);
    Ok(())
}

fn round(cx: &mut Context, args: &Arguments, is_circle: bool) -> Result<()> {
    let centre = point(cx, args, AT)?;
    let (x, y, colour) = (centre.x.clone(), centre.y.clone(), args.get("colour"));
    let mut fill = Expr::byte(0);
    if ["FILL", "FCIRCLE", "FELLIPSE"]
        .iter()
        .any(|word| args.has(word))
    {
        cx.require(symbol::ROUND_FILLS);
        fill = Expr::symbol(symbol::ROUND_FILLED);
    } else {
        cx.require(symbol::ROUND_OUTLINES);
    }
    let mut radius = |slot| cx.arg_as(args, slot, Type::Integer).map(|it| cx.keep(it));
    if is_circle {
        let arguments = [x, y, radius("radius")?, fill];
        return shape(cx, colour, &centre, routine::CIRCLE, arguments);
    }
    let arguments = [x, y, radius("width")?, radius("height")?, fill];
    shape(cx, colour, &centre, routine::ELLIPSE, arguments)
}

/// A black border means none.
pub fn paint(cx: &mut Context, at: Point, border: Option<Expr>) {
    let border = cx.keep(border.unwrap_or(Expr::byte(0)));
    let border = Expr::choose(border.clone(), border, Expr::byte(0xFF));
    cx.call(routine::PAINT, [at.x, at.y, border]);
}
