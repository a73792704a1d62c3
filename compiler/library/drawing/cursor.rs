//! Coordinates: the graphics cursor, and the way from a program's axes to the screen's pixels.

use crate::library::prelude::*;
use crate::library::screen;

const AXES: [&str; 2] = ["x", "y"];

pub const FORMS: &[Form] = &[
    Form::statement(
        "GR LOCATE x?, y?",
        "Moves the graphics cursor, which stands in for coordinates that are left out.",
        |cx, args| {
            point(cx, args, AXES)?.visit(cx);
            Ok(())
        },
    ),
    Form::function(
        "= {XGR | YGR}",
        "Where the graphics cursor is.",
        |cx, args| Ok(cursor(cx)[usize::from(args.has("YGR"))].read()),
    ),
    Form::statement(
        "ORIGIN x, y [UP | DOWN]",
        "Moves the point 0,0 of the statements below it; with UP, y grows upward.",
        |cx, args| {
            let origin = set_pair(cx, args, "origin", |axes| &axes.origin)?;
            let axes = &mut cx.state().axes;
            (axes.origin, axes.upward) = (Some(origin), args.has("UP"));
            Ok(())
        },
    ),
    Form::statement(
        "RESOLUTION x, y",
        "Makes the statements below it see the screen as this many points across and down.",
        |cx, args| {
            cx.state().axes.resolution =
                Some(set_pair(cx, args, "resolution", |axes| &axes.resolution)?);
            Ok(())
        },
    ),
    Form::statement(
        "SCALE x, y",
        "Spreads all the program's pixels apart by 2 to these powers.",
        |cx, args| {
            move_pixels(
                cx,
                args,
                [setting::PLOT_SHIFT_X, setting::PLOT_SHIFT_Y],
                0..=7,
            )
        },
    ),
    Form::statement(
        "OFFSET x, y",
        "Moves all the program's pixels by a constant distance.",
        |cx, args| {
            move_pixels(
                cx,
                args,
                [setting::PLOT_OFFSET_X, setting::PLOT_OFFSET_Y],
                -320..=320,
            )
        },
    ),
];

type Pair = [Place; 2];

/// The cursor is made of ordinary variables, so it costs nothing in a program that never reads it.
#[derive(Default)]
pub struct Axes {
    cursor: Option<Pair>,
    origin: Option<Pair>,
    upward: bool,
    resolution: Option<Pair>,
}

/// A point whose coordinates have been evaluated.
#[derive(Clone)]
pub struct Point {
    /// On the program's axes.
    pub written: [Expr; 2],
    /// In pixels.
    pub x: Expr,
    pub y: Expr,
}

impl Point {
    pub fn new(cx: &mut Context, written: [Expr; 2]) -> Self {
        let written = written.map(|value| cx.keep(value));
        let [x, y] = [0, 1].map(|axis| {
            let pixel = to_pixels(cx, axis, written[axis].clone());
            cx.keep(pixel)
        });
        Self { written, x, y }
    }

    /// Leaves the graphics cursor here.
    pub fn visit(&self, cx: &mut Context) {
        for (place, value) in cursor(cx).iter().zip(&self.written) {
            cx.store(place, value.clone());
        }
    }
}

/// Reads two slots. One that is left out is the cursor's, and RELATIVE counts from the cursor.
pub fn point(cx: &mut Context, args: &Arguments, slots: [&str; 2]) -> Result<Point> {
    let mut written = cursor(cx).map(|place| place.read());
    for (value, slot) in written.iter_mut().zip(slots) {
        let read = match args.get(slot) {
            None => continue,
            Some(ast::Expr {
                kind: ast::ExprKind::Unary(ast::UnaryOp::Relative, distance),
                ..
            }) => value.clone() + cx.value_as(distance, Type::Integer)?,
            Some(given) => cx.value_as(given, Type::Integer)?,
        };
        *value = cx.keep(read);
    }
    Ok(Point::new(cx, written))
}

pub fn cursor(cx: &mut Context) -> Pair {
    let cursor = cx.state().axes.cursor.take();
    let cursor = cursor.unwrap_or_else(|| new_pair(cx, "graphics cursor", abi::Guard::Cursor));
    cx.state().axes.cursor.insert(cursor).clone()
}

/// A new screen mode starts with the plain axes.
pub fn reset_axes(cx: &mut Context) {
    for place in cx.state().axes.origin.clone().iter().flatten() {
        cx.store(place, 0);
    }
    for (axis, place) in cx
        .state()
        .axes
        .resolution
        .clone()
        .iter()
        .flatten()
        .enumerate()
    {
        let size = screen_size(cx, axis);
        cx.store(place, size);
    }
}

fn screen_size(cx: &mut Context, axis: usize) -> Expr {
    if axis == 0 {
        screen::width(cx)
    } else {
        Expr::constant(Type::Integer, 200)
    }
}

fn to_pixels(cx: &mut Context, axis: usize, mut value: Expr) -> Expr {
    let axes = &mut cx.state().axes;
    if let Some(origin) = &axes.origin {
        let origin = origin[axis].read();
        value = if axis == 1 && axes.upward {
            origin - value
        } else {
            origin + value
        };
    }
    if let Some(resolution) = axes.resolution.clone() {
        let scaled = value.to(Type::Long) * screen_size(cx, axis).to(Type::Long);
        value = (scaled / resolution[axis].read().to(Type::Long)).to(Type::Integer);
    }
    value
}

fn new_pair(cx: &mut Context, name: &str, guard: abi::Guard) -> Pair {
    AXES.map(|axis| cx.guarded(format!("{name} {axis}"), Type::Integer, guard))
}

fn set_pair(
    cx: &mut Context,
    args: &Arguments,
    name: &str,
    known: fn(&Axes) -> &Option<Pair>,
) -> Result<Pair> {
    let pair = known(&cx.state().axes)
        .clone()
        .unwrap_or_else(|| new_pair(cx, name, abi::Guard::Style));
    for (place, slot) in pair.iter().zip(AXES) {
        let value = cx.arg_as(args, slot, Type::Integer)?;
        cx.store(place, value);
    }
    Ok(pair)
}

fn move_pixels(
    cx: &mut Context,
    args: &Arguments,
    settings: [Setting; 2],
    range: std::ops::RangeInclusive<i64>,
) -> Result<()> {
    for (setting, slot) in settings.into_iter().zip(AXES) {
        let value = cx.constant(args, slot, range.clone())?;
        cx.setting(setting, value as i32);
        if value != 0 {
            cx.require(symbol::PLOT_MOVED);
        }
    }
    Ok(())
}
