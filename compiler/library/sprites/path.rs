//! Straight paths that are walked a step at a time.

use super::troupe::Troupe;
use crate::library::prelude::*;

pub const FORMS: &[Form] = &[
    Form::function(
        "= CREATE PATH(x1?, y1? {TO | ,} x2, y2)",
        "A straight path between two points, for TRAVEL.",
        |cx, args| {
            let from = coordinates(cx, args, ["x1", "y1"])?;
            let to = coordinates(cx, args, ["x2", "y2"])?;
            Ok(create(cx, from, to).read())
        },
    ),
    Form::statement(
        "TRAVEL path:place TO x:place, y:place [BY steps] [CLAMP]",
        "Goes a step or more along a path, and sets two variables to the point reached; CLAMP stops at its end.",
        |cx, args| walk(cx, args).map(drop),
    ),
    Form::function(
        "= TRAVEL(path:place TO x:place, y:place [BY steps] [CLAMP])",
        "The same, and tells whether CLAMP has held it back.",
        walk,
    ),
];

/// Two slots, each 0 if it is empty, evaluated now.
pub fn coordinates(cx: &mut Context, args: &Arguments, slots: [&str; 2]) -> Result<[Expr; 2]> {
    let [x, y] = slots.map(|slot| {
        let value = cx.arg_or(args, slot, Expr::constant(Type::Integer, 0));
        value.map(|value| cx.keep(value))
    });
    Ok([x?, y?])
}

pub fn create(cx: &mut Context, [x1, y1]: [Expr; 2], [x2, y2]: [Expr; 2]) -> Place {
    let path = cx.local("path", Type::Path);
    let address = cx.address_of(&path);
    cx.call(routine::PATH_CREATE, [x1, y1, x2, y2, address]);
    path
}

pub fn position(path: &Place) -> [Expr; 2] {
    [0, 2].map(|offset| path.part(offset, Type::Integer).read())
}

/// Moves on now, and gives whether the end of the path stopped it.
pub fn travel(cx: &mut Context, path: &Place, steps: Expr, clamps: bool) -> Expr {
    let arguments = [cx.address_of(path), steps, Expr::truth(clamps)];
    cx.keep(Expr::call(
        routine::PATH_TRAVEL,
        arguments,
        Type::SignedByte,
    ))
}

fn walk(cx: &mut Context, args: &Arguments) -> Result<Expr> {
    let path = cx.target(args, "path", Type::Path)?;
    if path.ty != Type::Path {
        return Err(cx.mismatch(slot(args, "path")?, "a PATH", &path.read()));
    }
    let steps = cx.arg_or(args, "steps", Expr::byte(1))?;
    let has_arrived = travel(cx, &path, steps, args.has("CLAMP"));
    for (name, value) in ["x", "y"].into_iter().zip(position(&path)) {
        let target = cx.target(args, name, Type::Integer)?;
        cx.assign(&target, value)?;
    }
    Ok(has_arrived)
}

/// The path of an element of an array of sprites. It has the points of a PATH, but is walked in line:
/// the runtime reaches a PATH through a pointer, which is too slow for twenty in a frame.
pub struct Line {
    /// Whether y is the major axis, which moves at every step.
    is_steep: Place,
    /// Each pair is for the major axis and then the other.
    at: [Place; 2],
    is_backwards: [Place; 2],
    end: Place,
    error: Place,
    /// What the error gains in a straight step, and in a diagonal one.
    gains: [Place; 2],
}

impl Line {
    pub fn create(cx: &mut Context, troupe: &Troupe, from: [Expr; 2], to: [Expr; 2]) -> Self {
        let mut word = |name| troupe.private(cx, name, Type::Integer);
        let (at, gains) = (
            ["line_major", "line_minor"].map(&mut word),
            ["line_straight", "line_diagonal"].map(&mut word),
        );
        let [end, error] = ["line_end", "line_error"].map(word);
        let [is_steep, is_backwards @ ..] = ["line_steep", "line_major_back", "line_minor_back"]
            .map(|name| troupe.private(cx, name, Type::Byte));
        let offsets =
            [0, 1].map(|axis| cx.keep((to[axis].clone() - from[axis].clone()).to(Type::Integer)));
        let spans = offsets.clone().map(|offset| {
            let span = cx.magnitude(offset);
            cx.keep(span)
        });
        let [major, minor] = ["major", "minor"].map(|name| cx.local(name, Type::Word));
        let orient = |cx: &mut Context, axes: [usize; 2]| {
            cx.store(&is_steep, axes[0] as i64);
            cx.store(&end, to[axes[0]].clone());
            for (role, (axis, span)) in axes.into_iter().zip([&major, &minor]).enumerate() {
                cx.store(&at[role], from[axis].clone());
                cx.store(&is_backwards[role], offsets[axis].clone().below(0));
                cx.store(span, spans[axis].clone());
            }
        };
        cx.either(
            spans[1].clone().below(spans[0].clone()),
            |cx| orient(cx, [0, 1]),
            |cx| orient(cx, [1, 0]),
        );
        cx.store(&gains[0], minor.read() * 2);
        cx.store(&error, gains[0].read() - major.read());
        cx.store(&gains[1], error.read() - major.read());
        Self {
            is_steep,
            at,
            is_backwards,
            end,
            error,
            gains,
        }
    }

    pub fn has_arrived(&self) -> Expr {
        self.at[0].read().equals(self.end.read())
    }

    /// Moves on now, and gives the point reached.
    pub fn step(&self, cx: &mut Context) -> [Expr; 2] {
        let advance = |cx: &mut Context, role: usize| {
            let at = &self.at[role];
            cx.either(
                self.is_backwards[role].read(),
                |cx| cx.store(at, at.read() - 1),
                |cx| cx.store(at, at.read() + 1),
            );
        };
        let gain =
            |cx: &mut Context, by: &Place| cx.store(&self.error, self.error.read() + by.read());
        advance(cx, 0);
        cx.either(
            self.error.read().below(0),
            |cx| gain(cx, &self.gains[0]),
            |cx| {
                advance(cx, 1);
                gain(cx, &self.gains[1]);
            },
        );
        [0, 1].map(|axis| {
            Expr::choose(
                self.is_steep.read(),
                self.at[1 - axis].read(),
                self.at[axis].read(),
            )
        })
    }
}
