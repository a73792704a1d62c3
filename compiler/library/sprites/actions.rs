//! Showing, moving and testing sprites.

use super::create::{self, Sprite, sprite_flags};
use super::path;
use crate::assets::sprite;
use crate::library::faults;
use crate::library::prelude::*;
use crate::library::tiles::scroller;

/// The numbers of the VIC's registers that have a bit for each sprite.
const ENABLE: u8 = 0x15;
const EXPAND_Y: u8 = 0x17;
const BEHIND: u8 = 0x1B;
const MULTICOLOUR: u8 = 0x1C;
const EXPAND_X: u8 = 0x1D;
/// What `part_use` has for the part that a handle names.
const FIRST_PART: i64 = 1;

pub const FORMS: &[Form] = &[
    Form::statement(
        "MSPRITE UPDATE",
        "After DEFINE MSPRITE ASYNC, shows the changes to multiplexed sprites, and waits for the end of the frame.",
        |cx, _| {
            cx.call(routine::MSPRITE_UPDATE, []);
            Ok(())
        },
    ),
    Form::statement(
        "DEFINE MSPRITE {SYNC | ASYNC}",
        "Whether changes to multiplexed sprites show in the next frame, as at first, or after MSPRITE UPDATE.",
        |cx, args| {
            cx.setting(setting::MSPRITE_ASYNC, args.has("ASYNC").into());
            Ok(())
        },
    ),
    Form::statement(
        concat!(
            "{SPRITE | CSPRITE | MSPRITE} sprite? action:{ENABLE | DISABLE | ON | OFF | MULTICOLOR | MONOCOLOR | COLOR colour | PRIORITY behind | {AT | POSITION} x, y [IN TILEMAP] | FRAME frame | FREE | {EXPAND | COMPRESS} {HORIZONTAL | VERTICAL} | {HORIZONTAL | VERTICAL} {EXPAND | COMPRESS} | REPLACE {IMAGE(image FRAME nth) | image:name} flags:[(",
            sprite_flags!(),
            ")]}+"
        ),
        "Changes a sprite, or all of them. The top left pixel of the screen is at 48,50, or at 24,50 for an MSPRITE. PRIORITY, IN TILEMAP, FRAME and FREE are extensions.",
        |cx, args| {
            for_sprites(cx, args, |cx, sprite| {
                args.groups("action")
                    .try_for_each(|action| act(cx, sprite, action))
            })
        },
    ),
    Form::statement(
        "MOB {ON | OFF} [sprite]",
        "Shows or hides a sprite, or all of them.",
        |cx, args| {
            for_sprites(cx, args, |cx, sprite| {
                switch(cx, sprite, ENABLE, args.has("ON"));
                Ok(())
            })
        },
    ),
    Form::statement(
        "CMOB first, second",
        "Sets the two colours that multicolour sprites share.",
        |cx, args| {
            for (index, name) in (0..).zip(["first", "second"]) {
                let colour = cx.arg_as(args, name, Type::Byte)?;
                cx.poke(
                    Expr::symbol(symbol::VIC_SPRITE_SHARED_COLOUR) + index,
                    colour,
                );
            }
            Ok(())
        },
    ),
    Form::statement(
        "MMOB sprite, x, y [, x2, y2 [, size [, ticks]]]",
        "Places a sprite and slides it to a second place, waiting at each step; size is 1 for wide, 2 for tall or 3 for both.",
        |cx, args| for_sprites(cx, args, |cx, sprite| slide(cx, sprite, args)),
    ),
];

/// Acts on the slot `sprite`, or on every sprite if it is empty.
fn for_sprites(
    cx: &mut Context,
    args: &Arguments,
    act: impl Fn(&mut Context, &Sprite) -> Result<()>,
) -> Result<()> {
    if let Some(written) = args.get("sprite") {
        let mut sprite = Sprite::read(cx, written)?;
        sprite.handle = cx.keep(sprite.handle);
        return act(cx, &sprite);
    }
    if !create::is_multiplexed(cx) {
        return cx.count_up(Expr::byte(8), |cx, number| {
            let sprite = Sprite::of(cx, &number);
            act(cx, &sprite)
        });
    }
    let count = Place::runtime(symbol::MSPRITE_COUNT, Type::Byte);
    cx.count_up(count.read(), |cx, part| {
        let usage = (Expr::symbol(symbol::PART_USE) + part.clone()).peek(Type::Byte);
        let sprite = Sprite::of(cx, &part.to(Type::Msprite));
        cx.when(usage.equals(FIRST_PART), |cx| act(cx, &sprite))
    })
}

fn act(cx: &mut Context, sprite: &Sprite, action: &Arguments) -> Result<()> {
    let has = |word| action.has(word);
    if has("REPLACE") {
        sprite.replace(cx, action, action.groups("flags").next())?;
    } else if let Some(frame) = cx.optional(action, "frame", Type::Byte)? {
        cx.note_extension(action.span, "SPRITE FRAME");
        choose_frame(cx, sprite, frame);
    } else if has("FREE") {
        cx.note_extension(action.span, "SPRITE FREE");
        if !sprite.is_multiplexed {
            return Err(error(action.span, "FREE is only for an MSPRITE"));
        }
        let handle = cx.keep(sprite.handle.clone());
        super::actor::stop_scripts_of(cx, handle.clone());
        cx.call(routine::MSPRITE_FREE, [handle]);
    } else if has("AT") || has("POSITION") {
        let x = cx.arg_as(action, "x", Type::Integer)?;
        let y = cx.arg_as(action, "y", Type::Integer)?;
        match has("TILEMAP") {
            true => place_in_map(cx, sprite, [x, y]),
            false => place(cx, sprite, x, y),
        }
    } else if let Some(colour) = cx.optional(action, "colour", Type::Byte)? {
        let routine = match sprite.is_multiplexed {
            true => routine::MSPRITE_COLOUR,
            false => routine::SPRITE_COLOUR,
        };
        cx.call(routine, [sprite.handle.clone(), colour]);
    } else if let Some(behind) = cx.optional(action, "behind", Type::Byte)? {
        cx.note_extension(action.span, "SPRITE PRIORITY");
        switch_by(cx, sprite, BEHIND, behind);
    } else if has("HORIZONTAL") || has("VERTICAL") {
        switch(
            cx,
            sprite,
            if has("VERTICAL") { EXPAND_Y } else { EXPAND_X },
            has("EXPAND"),
        );
    } else if has("MULTICOLOR") || has("MONOCOLOR") {
        switch(cx, sprite, MULTICOLOUR, has("MULTICOLOR"));
    } else {
        switch(cx, sprite, ENABLE, has("ENABLE") || has("ON"));
    }
    Ok(())
}

fn choose_frame(cx: &mut Context, sprite: &Sprite, frame: Expr) {
    let shapes = &mut cx.state().shapes;
    (shapes.is_resident, shapes.has_frames) = (true, true);
    let (frame, span) = (cx.keep(frame), cx.span());
    if cx.options().checked {
        let frames = (Expr::symbol(symbol::PART_FRAMES) + sprite.first_part()).peek(Type::Byte);
        cx.when(frame.clone().at_least(frames), |cx| {
            faults::stop(cx, "no such frame")
        });
    }
    cx.call(
        sprite.frame_routine(),
        [sprite.handle.clone(), frame.clone()],
    );
    cx.later(move |cx| {
        let sheets = cx.state().shapes.wanted.iter();
        let most = sheets.map(|it| it.0.frames.len()).max().unwrap_or(0) as i64;
        match frame.as_constant() {
            _ if most < 2 => Err(error(
                span,
                "FRAME needs a sprite that is made from a whole atlas, as in `SPRITE(atlas)`",
            )),
            Some(number) if number >= most => {
                Err(error(span, format!("no sprite has a frame {number}")))
            }
            _ => Ok(()),
        }
    });
}

pub fn place(cx: &mut Context, sprite: &Sprite, x: Expr, y: Expr) {
    let handle = sprite.handle.clone();
    if !sprite.is_multiplexed {
        return cx.call(routine::SPRITE_AT, [handle, x, y]);
    }
    let [x, y] = [x, y].map(|it| cx.keep(it.to(Type::Word)));
    cx.later(move |cx| {
        // Over a map that scrolls, what is far away must not wrap round into sight.
        let y = match cx.state().scroller.is_used {
            true => Expr::choose(y.clone().above(255), Expr::byte(255), y.to(Type::Byte)),
            false => y,
        };
        cx.call(routine::MSPRITE_AT, [handle, x, y]);
        Ok(())
    });
}

fn place_in_map(cx: &mut Context, sprite: &Sprite, [x, y]: [Expr; 2]) {
    cx.note_extension(cx.span(), "IN TILEMAP");
    let [right, down] = scroller::sprite_offsets(cx);
    let [x, y] = [x + right, y + down].map(|it| cx.keep(it.to(Type::Word)));
    let is_above_end = scroller::is_above_end(cx, y.clone());
    if sprite.is_multiplexed {
        let y = Expr::choose(is_above_end, y.to(Type::Byte), Expr::byte(255));
        return cx.call(routine::MSPRITE_AT, [sprite.handle.clone(), x, y]);
    }
    let is_near = x.clone().below(344) & is_above_end;
    place(cx, sprite, x << 1, Expr::choose(is_near, y, 0));
}

fn switch(cx: &mut Context, sprite: &Sprite, register: u8, on: bool) {
    let handle = sprite.handle.clone();
    let flag = match register {
        EXPAND_Y => sprite::TALL,
        EXPAND_X => sprite::WIDE,
        MULTICOLOUR => sprite::MULTICOLOUR,
        BEHIND => sprite::BEHIND,
        _ => 0,
    };
    let shapes = &mut cx.state().shapes;
    match on {
        true => shapes.flags_set |= flag,
        false => shapes.flags_clear |= flag,
    }
    match (sprite.is_multiplexed, on) {
        (true, _) if register == ENABLE => {
            cx.call(routine::MSPRITE_HIDE, [handle, Expr::truth(!on)])
        }
        (true, _) => cx.call(
            routine::MSPRITE_STYLE,
            [handle, Expr::byte(flag), Expr::truth(on)],
        ),
        (false, true) => cx.call(routine::SPRITE_SET, [handle, Expr::byte(register)]),
        (false, false) => cx.call(routine::SPRITE_CLEAR, [handle, Expr::byte(register)]),
    }
}

fn switch_by(cx: &mut Context, sprite: &Sprite, register: u8, on: Expr) {
    cx.either(
        on,
        |cx| switch(cx, sprite, register, true),
        |cx| switch(cx, sprite, register, false),
    );
}

fn slide(cx: &mut Context, sprite: &Sprite, args: &Arguments) -> Result<()> {
    if let Some(size) = cx.optional(args, "size", Type::Byte)? {
        let size = cx.keep(size);
        switch_by(cx, sprite, EXPAND_X, size.clone() & 1);
        switch_by(cx, sprite, EXPAND_Y, size & 2);
    }
    let [x, y] = path::coordinates(cx, args, ["x", "y"])?;
    if args.get("x2").is_none() {
        place(cx, sprite, x, y);
        return Ok(());
    }
    let goal = path::coordinates(cx, args, ["x2", "y2"])?;
    let ticks = cx.arg_or(args, "ticks", Expr::word(1))?;
    let (ticks, route) = (cx.keep(ticks), path::create(cx, [x, y], goal));
    cx.repeat_until(|cx| {
        let [x, y] = path::position(&route);
        place(cx, sprite, x, y);
        cx.call(routine::WAIT_TICKS, [ticks]);
        path::travel(cx, &route, Expr::byte(1), true)
    });
    Ok(())
}
