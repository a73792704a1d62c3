//! Movements: tasks that change a position a pixel at a time.

use super::actor::{Activity, Actor, Script};
use super::animation::{self, EASED_IN, EASED_OUT, LEAVE_LOOP, USUAL_DELAY};
use super::path::{self, Line};
use crate::library::prelude::*;

pub const FORMS: &[Form] = &[
    Form::statement(
        "[DEFINE] MOVEMENT name:name {LEFT | RIGHT | UP | DOWN | TO POSITION | STEADY} [WITH steps] [DELAY delay] USING prefix:name",
        "Defines a movement of prefixX and prefixY: a number of pixels, or one for each frame of an atlas, or all the way to a point. USING an array of sprites is an extension.",
        define,
    ),
    Form::statement(
        "MOVE prefix:place [TO x, y] WITH name:name [SYNC animation:name]",
        "Starts a movement in place of any other; with SYNC, it takes place between an animation's ease-in and ease-out.",
        start,
    ),
    Form::function(
        "= MOVING(prefix:place [, name:name])",
        "Whether a movement, or a certain one, is under way.",
        |cx, args| Actor::is_busy(cx, args, Activity::Movement),
    ),
];

fn define(cx: &mut Context, args: &Arguments) -> Result<()> {
    let actor = Actor::define(cx, args, Activity::Movement)?;
    let delay = cx
        .optional_constant(args, "delay", 0..=65535)?
        .unwrap_or(USUAL_DELAY);
    let sync = actor.variable(cx, args, "Sync", Type::Byte)?;
    let mut goal = None;
    if args.has("TO POSITION") {
        goal = Some([
            actor.variable(cx, args, "TX", Type::Integer)?,
            actor.variable(cx, args, "TY", Type::Integer)?,
        ]);
    }
    let script = Script::define(
        cx,
        args,
        Activity::Movement,
        goal.clone(),
        Some(sync.clone()),
    )?;
    cx.subroutine(script.start, |cx| {
        if !args.has("STEADY") {
            actor.wait_until(cx, sync.read().equals(0) | actor.has_signal(EASED_IN));
            write_steps(cx, args, &actor, goal, delay)?;
            cx.when(sync.read(), |cx| actor.signal(cx, LEAVE_LOOP));
            actor.wait_until(cx, sync.read().equals(0) | actor.has_signal(EASED_OUT));
        }
        actor.stop(cx);
        Ok(())
    })
}

fn write_steps(
    cx: &mut Context,
    args: &Arguments,
    actor: &Actor,
    goal: Option<[Place; 2]>,
    delay: i64,
) -> Result<()> {
    let (again, done) = (cx.new_label(), cx.new_label());
    if let Some(goal) = goal {
        let goal = goal.map(|goal| goal.read().to(Type::Integer));
        let reached = if let Some(troupe) = actor.troupe() {
            let line = Line::create(cx, troupe, actor.at(), goal);
            cx.place_label(again);
            cx.goto_if(line.has_arrived(), done);
            line.step(cx)
        } else {
            let route = path::create(cx, actor.at(), goal);
            cx.place_label(again);
            let has_arrived = path::travel(cx, &route, Expr::byte(1), true);
            cx.goto_if(has_arrived, done);
            path::position(&route)
        };
        for (place, value) in actor.position.iter().zip(reached) {
            cx.store(place, value);
        }
    } else {
        let steps = actor.variable(cx, args, "Steps", Type::Byte)?;
        let count = cx.arg(args, "steps")?;
        let frames = cx
            .sheet_of(&count)
            .map(|sheet| Expr::word(sheet.frames.len() as i64));
        cx.assign(&steps, frames.unwrap_or(count))?;
        cx.place_label(again);
        cx.goto_unless(steps.read(), done);
        cx.store(&steps, steps.read() - 1);
        let place = &actor.position[usize::from(args.has("UP") || args.has("DOWN"))];
        cx.store(
            place,
            place.read()
                + if args.has("LEFT") || args.has("UP") {
                    -1
                } else {
                    1
                },
        );
    }
    actor.place_sprite(cx)?;
    actor.wait(cx, delay);
    cx.goto(again);
    cx.place_label(done);
    Ok(())
}

fn start(cx: &mut Context, args: &Arguments) -> Result<()> {
    let actor = Actor::find(cx, args, Activity::Movement)?;
    let script = Script::find(cx, args, "name", Activity::Movement)?;
    if let Some(written) = args.get("x") {
        let goal = script.goal.as_ref().ok_or_else(|| {
            error(
                written.span,
                "only a MOVEMENT that is TO POSITION goes to a point",
            )
        })?;
        for (place, value) in goal.iter().zip(path::coordinates(cx, args, ["x", "y"])?) {
            cx.store(&actor.own(place), value);
        }
    }
    if args.has("SYNC") {
        let animated = actor.animation(cx, args)?;
        animation::start(cx, args, &animated, "animation")?;
    }
    if let Some(sync) = &script.sync {
        cx.store(&actor.own(sync), i64::from(args.has("SYNC")));
    }
    actor.start(cx, &script);
    Ok(())
}
