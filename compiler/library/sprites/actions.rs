//! Showing, moving and testing sprites.

use super::create::{self, Sprite, sprite_flags};
use super::path;
use crate::library::prelude::*;

/// The numbers of the VIC's registers that have a bit for each sprite.
const ENABLE: u8 = 0x15;
const EXPAND_Y: u8 = 0x17;
const BEHIND: u8 = 0x1B;
const MULTICOLOUR: u8 = 0x1C;
const EXPAND_X: u8 = 0x1D;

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
            "{SPRITE | CSPRITE | MSPRITE} sprite? action:{ENABLE | DISABLE | ON | OFF | MULTICOLOR | MONOCOLOR | COLOR colour | PRIORITY behind | {AT | POSITION} x, y | {EXPAND | COMPRESS} {HORIZONTAL | VERTICAL} | {HORIZONTAL | VERTICAL} {EXPAND | COMPRESS} | REPLACE image:name [(",
            sprite_flags!(),
            ")]}+"
        ),
        "Changes a sprite, or all of them. The top left pixel of the screen is at 48,50, or at 24,50 for an MSPRITE. PRIORITY is an extension.",
        |cx, args| {
            for_sprites(cx, args, |cx, sprite| {
                args.groups("action")
                    .try_for_each(|action| act(cx, sprite, action))
            })
        },
    ),
    Form::function(
        "= {COLLISION | HIT}(sprite)",
        "Whether a sprite has touched another since this was last asked of it; for an MSPRITE, whether their boxes overlap.",
        |cx, args| {
            let sprite = Sprite::read(cx, slot(args, "sprite")?)?;
            let routine = if sprite.is_multiplexed {
                routine::MSPRITE_COLLISION
            } else {
                routine::SPRITE_COLLISION
            };
            Ok(Expr::call(routine, [sprite.handle], Type::SignedByte))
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
    let part = cx.temporary(Expr::byte(0));
    let count = Place::runtime(symbol::MSPRITE_COUNT, Type::Byte);
    cx.repeat_while(part.read().below(count.read()), |cx| {
        let sprite = Sprite::of(cx, &part.read());
        let done = act(cx, &sprite);
        cx.repeat_until(|cx| {
            let style = cx.keep((Expr::symbol(symbol::PART_STYLE) + part.read()).peek(Type::Byte));
            cx.store(&part, part.read() + 1);
            style.at_least(0x80)
        });
        done
    })
}

fn act(cx: &mut Context, sprite: &Sprite, action: &Arguments) -> Result<()> {
    let has = |word| action.has(word);
    if has("REPLACE") {
        sprite.replace(cx, action)?;
    } else if has("AT") || has("POSITION") {
        let x = cx.arg_as(action, "x", Type::Integer)?;
        let y = cx.arg_as(action, "y", Type::Integer)?;
        place(cx, sprite, x, y);
    } else if let Some(colour) = cx.optional(action, "colour", Type::Byte)? {
        let routine = if sprite.is_multiplexed {
            routine::MSPRITE_COLOUR
        } else {
            routine::SPRITE_COLOUR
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

pub fn place(cx: &mut Context, sprite: &Sprite, x: Expr, y: Expr) {
    let routine = if sprite.is_multiplexed {
        routine::MSPRITE_AT
    } else {
        routine::SPRITE_AT
    };
    cx.call(routine, [sprite.handle.clone(), x, y]);
}

fn switch(cx: &mut Context, sprite: &Sprite, register: u8, on: bool) {
    let handle = sprite.handle.clone();
    match (sprite.is_multiplexed, register) {
        (true, ENABLE) => cx.call(routine::MSPRITE_HIDE, [handle, Expr::truth(!on)]),
        (true, _) => cx.poke(
            Expr::symbol(symbol::VIC_SPRITE_X) + i64::from(register),
            Expr::truth(on),
        ),
        _ => cx.call(
            if on {
                routine::SPRITE_SET
            } else {
                routine::SPRITE_CLEAR
            },
            [handle, Expr::byte(register)],
        ),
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
