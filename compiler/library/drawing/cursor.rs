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
            let (origin, _) = set_pair(cx, args, "origin", |axes| &axes.origin)?;
            let axes = &mut cx.state().axes;
            (axes.origin, axes.upward) = (Some(origin), args.has("UP"));
            Ok(())
        },
    ),
    Form::statement(
        "RESOLUTION x, y",
        "Makes the statements below it see the screen as this many points across and down.",
        |cx, args| {
            let (pair, values) = set_pair(cx, args, "resolution", |axes| &axes.resolution)?;
            let axes = &mut cx.state().axes;
            (axes.resolution, axes.likely_resolution) = (Some(pair), values);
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
                symbol::PLOT_SPREAD,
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
                symbol::PLOT_MOVED,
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
    /// The constants of the RESOLUTION above, which control need not have passed.
    likely_resolution: [Option<i64>; 2],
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
    cx.state().axes.likely_resolution = [None; 2];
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
        value = scaled(cx, axis, value, resolution[axis].read());
    }
    value
}

/// The value times the screen's size, over the resolution. The likely case needs only a word.
fn scaled(cx: &mut Context, axis: usize, value: Expr, resolution: Expr) -> Expr {
    let size = screen_size(cx, axis);
    let [value, size, resolution] = [value, size, resolution].map(|it| cx.keep(it));
    let arguments = [value.clone(), size.clone(), resolution.clone()];
    let exact = Expr::call(routine::SCALE_COORDINATE, arguments, Type::Integer);
    let Some(likely) = cx.state().axes.likely_resolution[axis].filter(|it| *it > 0) else {
        return Expr::choose(resolution.equals(size), value, exact);
    };
    let (full, value) = ([320, 200][axis], value.to(Type::Word));
    let divides_both = |it: &i64| full % it == 0 && likely % it == 0;
    let common = (1..=full).rfind(divides_both).unwrap_or(1);
    let fits = value
        .clone()
        .at_most((0xFFFF / (full / common)).min(0x7FFF));
    let quick = cx.expression(|cx| {
        let pixel = cx.keep(value * (full / common) / (likely / common));
        match axis {
            0 => screen::halved_if_narrow(cx, pixel),
            _ => pixel,
        }
    });
    Expr::choose(
        resolution.equals(likely) & fits,
        quick.to(Type::Integer),
        exact,
    )
}

fn new_pair(cx: &mut Context, name: &str, guard: abi::Guard) -> Pair {
    AXES.map(|axis| cx.guarded(format!("{name} {axis}"), Type::Integer, guard))
}

/// Gives the variables, and those of their new values that are constant.
fn set_pair(
    cx: &mut Context,
    args: &Arguments,
    name: &str,
    known: fn(&Axes) -> &Option<Pair>,
) -> Result<(Pair, [Option<i64>; 2])> {
    let pair = known(&cx.state().axes)
        .clone()
        .unwrap_or_else(|| new_pair(cx, name, abi::Guard::Style));
    let mut constants = [None; 2];
    for (axis, slot) in AXES.into_iter().enumerate() {
        let value = cx.arg_as(args, slot, Type::Integer)?;
        constants[axis] = value.as_constant();
        cx.store(&pair[axis], value);
    }
    Ok((pair, constants))
}

fn move_pixels(
    cx: &mut Context,
    args: &Arguments,
    settings: [Setting; 2],
    flag: abi::Symbol,
    range: std::ops::RangeInclusive<i64>,
) -> Result<()> {
    for (setting, slot) in settings.into_iter().zip(AXES) {
        let value = cx.constant(args, slot, range.clone())?;
        cx.setting(setting, value as i32);
        if value != 0 {
            cx.require(flag);
        }
    }
    Ok(())
}
