//! What sprites touch: each other, the background, and the tiles of a scrolling map.

use super::create::Sprite;
use crate::library::prelude::*;
use crate::library::tiles::scroller;

pub const FORMS: &[Form] = &[
    Form::function(
        "= COLLISION(sprite)",
        "Whether a sprite has touched another since this was last asked of it; for an MSPRITE, whether their boxes overlap.",
        |cx, args| {
            ask(
                cx,
                args,
                [routine::SPRITE_COLLISION, routine::MSPRITE_COLLISION],
            )
        },
    ),
    Form::function(
        "= COLLISION(first, second)",
        "Whether the boxes round the pixels of two sprites overlap now.",
        |cx, args| {
            let shapes = &mut cx.state().shapes;
            (shapes.is_resident, shapes.has_bounds) = (true, true);
            let first = Sprite::read(cx, slot(args, "first")?)?;
            let second = Sprite::read(cx, slot(args, "second")?)?;
            let (routine, numbers) = match first.is_multiplexed || second.is_multiplexed {
                true => (routine::MSPRITES_TOUCH, [first, second].map(|it| it.handle)),
                false => (
                    routine::SPRITES_TOUCH,
                    [first, second].map(|it| it.first_part() << 1),
                ),
            };
            Ok(Expr::call(
                routine,
                numbers.map(|it| cx.keep(it)),
                Type::SignedByte,
            ))
        },
    )
    .extension(),
    Form::function(
        "= HIT(sprite)",
        "Whether a sprite has touched the pixels of a character or of the bitmap since this was last asked of it.",
        |cx, args| ask(cx, args, [routine::SPRITE_HIT, routine::MSPRITE_HIT]),
    ),
    Form::function(
        "= TILE UNDER(sprite, dx, dy)",
        "The tile of the scrolling map at a pixel of a sprite, or 255 if there is none.",
        |cx, args| {
            let part = part(cx, args)?;
            let [dx, dy] = cx.args_as(args, ["dx", "dy"], Type::Integer)?;
            let [low, high, y] =
                [symbol::PART_X, symbol::PART_X_HIGH, symbol::PART_Y].map(|table| {
                    (Expr::symbol(table) + part.clone())
                        .peek(Type::Byte)
                        .to(Type::Integer)
                });
            let [right, down] = scroller::sprite_offsets(cx);
            // IN TILEMAP puts what is above or below the window at one of the two ends.
            let is_placed = (y.clone() + 1).to(Type::Byte).above(1);
            let pixel = [(high << 8 | low) + dx - right, y + dy - down];
            let tile = Expr::call(routine::MAP_TILE_AT, pixel, Type::Byte);
            Ok(Expr::choose(is_placed, tile, Expr::byte(255)))
        },
    )
    .extension(),
];

fn ask(cx: &mut Context, args: &Arguments, routines: [Routine<1>; 2]) -> Result<Expr> {
    let sprite = Sprite::read(cx, slot(args, "sprite")?)?;
    let routine = routines[usize::from(sprite.is_multiplexed)];
    Ok(Expr::call(routine, [sprite.handle], Type::SignedByte))
}

/// The number under which the runtime's tables of parts have a sprite.
fn part(cx: &mut Context, args: &Arguments) -> Result<Expr> {
    let sprite = Sprite::read(cx, slot(args, "sprite")?)?;
    Ok(cx.keep(match sprite.is_multiplexed {
        true => sprite.handle,
        false => Expr::call(routine::SPRITE_AS_PART, [sprite.handle], Type::Byte),
    }))
}
