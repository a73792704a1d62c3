//! Animations: tasks that show the frames of an atlas, as pictures or on a sprite.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::actor::{Activity, Actor, Script};
use super::create::{self, Sprite};
use crate::library::pictures::{self, Image, Sheet, Style};
use crate::library::prelude::*;
use crate::library::tiles;
use crate::tree::Label;

/// The bits of the variable that ends in `Next`.
pub const EASED_IN: i64 = 0x01;
const LOOPED: i64 = 0x02;
pub const EASED_OUT: i64 = 0x04;
pub const LEAVE_LOOP: i64 = 0x80;

pub const USUAL_DELAY: i64 = 20;
const MOST_FRAMES: usize = 127;

pub const FORMS: &[Form] = &[
    Form::statement(
        "[DEFINE] ANIMATION [REVERSE] {SIMPLE | BOUNCE | LOOP} name:name WITH atlas [DELAY delay] [EASEIN ease_in [DELAY in_delay]] [EASEOUT ease_out [DELAY out_delay]] USING prefix:name [NEXT [WITH EASEIN] next:name] [WAIT VBL] [PRESERVE BACKGROUND]",
        "Defines how the frames of an atlas are shown at prefixX and prefixY, or on the sprite of that name; delays are in milliseconds. USING an array of sprites is an extension.",
        define,
    ),
    Form::statement(
        "ANIMATE prefix:place WITH name:name [AT x?, y?]",
        "Starts an animation in place of any other; it goes on at each RUN PARALLEL.",
        |cx, args| {
            let actor = Actor::find(cx, args, Activity::Animation)?;
            for (slot, place) in ["x", "y"].into_iter().zip(&actor.position) {
                if let Some(value) = cx.optional(args, slot, Type::Integer)? {
                    cx.store(place, value);
                }
            }
            start(cx, args, &actor, "name")
        },
    ),
    Form::statement(
        "NEXT ANIMATION prefix:place",
        "Has an animation leave its loop, ease out, and go on to its NEXT.",
        |cx, args| {
            Actor::find(cx, args, Activity::Animation)?.signal(cx, LEAVE_LOOP);
            Ok(())
        },
    ),
    Form::statement(
        "STOP [ANIMATION | MOVEMENT] prefix:place",
        "Ends an animation or a movement at once.",
        |cx, args| {
            let activity = if args.has("MOVEMENT") {
                Activity::Movement
            } else {
                Activity::Animation
            };
            Actor::find(cx, args, activity)?.stop(cx);
            Ok(())
        },
    ),
    Form::statement(
        "{FREEZE | UNFREEZE} prefix:place",
        "Holds an animation at its frame, or lets it go on.",
        |cx, args| {
            let actor = Actor::find(cx, args, Activity::Animation)?;
            cx.store(&actor.is_frozen, Expr::truth(args.has("FREEZE")));
            Ok(())
        },
    ),
    Form::function(
        "= ANIMATING(prefix:place [, name:name])",
        "Whether an animation, or a certain one, is under way and not frozen.",
        |cx, args| Actor::is_busy(cx, args, Activity::Animation),
    ),
];

/// Starts the animation that a slot names.
pub fn start(cx: &mut Context, args: &Arguments, actor: &Actor, slot: &str) -> Result<()> {
    let script = Script::find(cx, args, slot, Activity::Animation)?;
    cx.store(&actor.signals, 0);
    actor.start(cx, &script);
    Ok(())
}

struct Animation {
    actor: Actor,
    frame: Place,
    direction: Place,
    /// The subroutine that shows the frame.
    show: Label,
}

/// Frames from `first` up to but not including `end`, which may lie either way.
#[derive(Clone, Copy)]
struct Phase {
    first: i64,
    end: i64,
    delay: i64,
}

fn define(cx: &mut Context, args: &Arguments) -> Result<()> {
    let actor = Actor::define(cx, args, Activity::Animation)?;
    if actor.troupe().is_some() && args.has("WAIT VBL") {
        return Err(error(
            args.span,
            "an animation USING an array cannot have WAIT VBL, since each element would wait for a frame",
        ));
    }
    // Copying a shape for each element would take most of a frame.
    cx.state().shapes.is_resident |= actor.troupe().is_some();
    let image = Image::read(cx, slot(args, "atlas")?)?;
    let sheet = create::sheet_in(cx, slot(args, "atlas")?)?;
    let [opening, middle, closing] = phases(cx, args, sheet.frames.len())?;
    let script = Script::define(cx, args, Activity::Animation, None, None)?;
    let next = args
        .get("next")
        .map(|_| Script::find(cx, args, "next", Activity::Animation));
    let next = next.transpose()?;
    let animation = Animation {
        frame: actor.variable(cx, args, "Frame", Type::SignedByte)?,
        direction: actor.variable(cx, args, "FrameDirection", Type::SignedByte)?,
        show: cx.named_label("show_frame"),
        actor: actor.clone(),
    };
    cx.subroutine(animation.show, |cx| {
        animation.write_show(cx, args, &image, &sheet)
    })?;
    cx.subroutine(script.start, |cx| {
        animation.play(cx, opening, None);
        cx.place_label(script.middle);
        actor.signal(cx, EASED_IN);
        animation.play(cx, middle, Some(args));
        actor.signal(cx, LOOPED);
        animation.play(cx, closing, None);
        actor.signal(cx, EASED_OUT);
        let Some(next) = next else {
            return actor.stop(cx);
        };
        // A synchronised movement needs a turn in which to see the signal.
        actor.wait(cx, 0);
        cx.store(&actor.signals, 0);
        actor.note(cx, &next);
        cx.goto(if args.has("WITH EASEIN") {
            next.start
        } else {
            next.middle
        });
    });
    Ok(())
}

fn phases(cx: &mut Context, args: &Arguments, frames: usize) -> Result<[Phase; 3]> {
    if frames > MOST_FRAMES {
        return Err(error(
            args.span,
            format!("an animation may have up to {MOST_FRAMES} frames"),
        ));
    }
    let frames = frames as i64;
    let ease_in = cx
        .optional_constant(args, "ease_in", 0..=frames - 1)?
        .unwrap_or(0);
    let ease_out = cx
        .optional_constant(args, "ease_out", 0..=frames - 1 - ease_in)?
        .unwrap_or(0);
    let mut phase = |first, end, delay| -> Result<Phase> {
        let delay = cx
            .optional_constant(args, delay, 0..=65535)?
            .unwrap_or(USUAL_DELAY);
        Ok(Phase { first, end, delay })
    };
    let mut phases = [
        phase(0, ease_in, "in_delay")?,
        phase(ease_in, frames - ease_out, "delay")?,
        phase(frames - ease_out, frames, "out_delay")?,
    ];
    if args.has("REVERSE") {
        phases.reverse();
        phases = phases.map(|phase| Phase {
            first: phase.end - 1,
            end: phase.first - 1,
            ..phase
        });
    }
    Ok(phases)
}

impl Animation {
    /// `manner` says whether the frames repeat; without it they do not, and nothing cuts them short.
    fn play(
        &self,
        cx: &mut Context,
        Phase { first, end, delay }: Phase,
        manner: Option<&Arguments>,
    ) {
        let step = (end - first).signum();
        if step == 0 {
            return;
        }
        let (frame, again, done) = (&self.frame, cx.new_label(), cx.new_label());
        let is_at = |number: i64| frame.read().to(Type::SignedByte).equals(number);
        cx.store(frame, first);
        cx.store(&self.direction, step);
        cx.place_label(again);
        self.actor.wait(cx, delay);
        cx.gosub(self.show);
        let is = |word| manner.is_some_and(|args| args.has(word));
        let bounces = is("BOUNCE") && first + step != end;
        if bounces {
            cx.when(is_at(end - step), |cx| cx.store(&self.direction, -step));
            cx.when(is_at(first), |cx| cx.store(&self.direction, step));
        }
        cx.store(frame, frame.read() + self.direction.read());
        if !(is("BOUNCE") || is("LOOP")) {
            cx.goto_if(is_at(end), done);
        } else if !bounces {
            cx.when(is_at(end), |cx| cx.store(frame, first));
        }
        if manner.is_some() {
            cx.goto_if(self.actor.has_signal(LEAVE_LOOP), done);
        }
        cx.goto(again);
        cx.place_label(done);
    }

    fn write_show(
        &self,
        cx: &mut Context,
        args: &Arguments,
        image: &Image,
        sheet: &Rc<Sheet>,
    ) -> Result<()> {
        let ([x, y], frame) = (self.actor.at(), self.frame.read().to(Type::Byte));
        if args.has("WAIT VBL") {
            cx.call(routine::WAIT_VERTICAL_BLANK, []);
        }
        if self.actor.has_sprite() {
            let sheet = Rc::clone(sheet);
            self.actor.with_sprite(cx, move |cx, sprite| {
                show_on_sprite(cx, sprite, &sheet, frame);
                Ok(())
            })?;
            // An element that has been given no position stays where SPRITE AT has put it.
            let has_position = match self.actor.troupe() {
                Some(_) => x | y,
                None => Expr::truth(true),
            };
            return cx.when(has_position, |cx| self.actor.place_sprite(cx));
        }
        if args.has("PRESERVE BACKGROUND") {
            self.keep_background(cx, args, sheet)?;
        }
        tiles::draw_frame(cx, image, None, frame, [x, y], Style::Opaque);
        Ok(())
    }

    /// When the position has changed, puts back what was at the old one and saves what is at the new.
    fn keep_background(&self, cx: &mut Context, args: &Arguments, sheet: &Rc<Sheet>) -> Result<()> {
        let old = [
            self.actor.variable(cx, args, "OX", Type::Integer)?,
            self.actor.variable(cx, args, "OY", Type::Integer)?,
        ];
        let (saved, is_saved) = background(cx, args, sheet)?;
        let ([x, y], [old_x, old_y]) = (
            self.actor.at(),
            old.each_ref().map(|old| old.read().to(Type::Integer)),
        );
        let has_moved = x.clone().differs(old_x.clone()) | y.clone().differs(old_y.clone());
        let frame = saved.frame(cx, None, Expr::word(0));
        cx.when(has_moved | is_saved.read().equals(0), |cx| {
            cx.when(is_saved.read(), |cx| {
                pictures::draw(cx, &saved, frame.clone(), old_x, old_y, Style::Opaque)
            });
            cx.call(routine::GET_IMAGE, [frame, x.clone(), y.clone()]);
            cx.store(&old[0], x);
            cx.store(&old[1], y);
            cx.store(&is_saved, 1);
        });
        Ok(())
    }
}

/// For each prefix, an image for what lies under it and whether that has been filled.
#[derive(Default)]
pub struct Backgrounds(FxHashMap<String, (Image, Place)>);

fn background(cx: &mut Context, args: &Arguments, sheet: &Sheet) -> Result<(Image, Place)> {
    let prefix = args
        .name("prefix")
        .map(|name| name.text.clone())
        .unwrap_or_default();
    if let Some(known) = cx.state().backgrounds.0.get(&prefix) {
        return Ok(known.clone());
    }
    let format = pictures::Format {
        packed: false,
        ..sheet.format
    };
    let blank = Sheet::new("a background", sheet.frames[..1].to_vec(), format);
    let value = blank.convert(cx)?.store_blank(cx, Type::Image);
    let image = Image {
        address: value.bare().clone().to(Type::Word),
        sheet: cx.sheet_of(&value),
    };
    let made = (image, cx.variable("background saved", Type::Byte));
    cx.state().backgrounds.0.insert(prefix, made.clone());
    Ok(made)
}

fn show_on_sprite(cx: &mut Context, sprite: &Sprite, sheet: &Rc<Sheet>, frame: Expr) {
    let look = create::Look {
        sheet: sheet.clone(),
        frame: Some(frame),
        style: sprite.usual_style(cx),
    };
    sprite.show_next(cx, look);
}
