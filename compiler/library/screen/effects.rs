//! Fading and flashing.

use super::colours::set_palette;
use crate::library::prelude::*;

/// The steps from any colour to black.
const FADE_STEPS: i64 = 4;
const FLASH_STEPS: usize = 16;

pub const FORMS: &[Form] = &[
    Form::statement(
        "FADE OUT [PERIOD ticks]",
        "Darkens the whole screen to black. It waits this many ticks, besides the 7 to 15 that its work takes.",
        |cx, args| {
            let ticks = period(cx, args)?;
            fade(cx, ticks, false);
            Ok(())
        },
    ),
    Form::statement(
        "FADE IN [{colour},+] [PERIOD ticks]",
        "Brings the screen up from black, with the colours that FADE OUT took away or a new PALETTE.",
        |cx, args| {
            let ticks = period(cx, args)?;
            set_palette(cx, args, 0)?;
            fade(cx, ticks, true);
            Ok(())
        },
    ),
    Form::statement(
        "FADE time [TICKS | MS | MILLISECONDS]",
        "The same as FADE OUT.",
        |cx, args| {
            let time = cx.arg_as(args, "time", Type::Word)?;
            let in_ticks = !args.has("MS") && !args.has("MILLISECONDS");
            fade(cx, if in_ticks { time } else { time / 20 }, false);
            Ok(())
        },
    )
    .extension(),
    Form::statement(
        "FLASH effect, step:{ticks, colour},+ [ON address]",
        "Starts one of four effects that cycle through colours in the background register of that number, or at an address.",
        flash,
    ),
    Form::statement("FLASH effect OFF", "Stops an effect.", |cx, args| {
        stop_flash(cx, args).map(drop)
    }),
];

fn period(cx: &mut Context, args: &Arguments) -> Result<Expr> {
    cx.arg_or(args, "ticks", Expr::word(16))
}

fn fade(cx: &mut Context, ticks: Expr, brightens: bool) {
    let pause = cx.keep(ticks / FADE_STEPS);
    cx.call(routine::FADE_KEEP, [Expr::byte(brightens)]);
    cx.count_up(Expr::byte(FADE_STEPS), |cx, step| {
        let darkness = if brightens {
            Expr::byte(FADE_STEPS - 1) - step
        } else {
            step + 1
        };
        cx.call(routine::FADE_SHOW, [darkness]);
        cx.count_up(pause, |cx, _| cx.call(routine::WAIT_VERTICAL_BLANK, []));
    });
}

/// Gives the number of the effect.
fn stop_flash(cx: &mut Context, args: &Arguments) -> Result<Expr> {
    let effect = cx.arg_as(args, "effect", Type::Byte)?;
    let effect = cx.keep(effect & 3);
    cx.poke(Expr::symbol(symbol::FLASH_LENGTHS) + effect.clone(), 0);
    Ok(effect)
}

fn flash(cx: &mut Context, args: &Arguments) -> Result<()> {
    let steps = args.groups("step").count();
    if steps > FLASH_STEPS {
        return Err(error(
            args.span,
            format!("FLASH takes at most {FLASH_STEPS} colours"),
        ));
    }
    let effect = stop_flash(cx, args)?;
    for (index, step) in (0..).zip(args.groups("step")) {
        for (table, slot) in [
            (symbol::FLASH_TIMES, "ticks"),
            (symbol::FLASH_COLOURS, "colour"),
        ] {
            let value = cx.arg_as(step, slot, Type::Byte)?;
            cx.poke(
                Expr::symbol(table) + index + effect.clone() * FLASH_STEPS as i64,
                value,
            );
        }
    }
    let address = cx.arg_or(
        args,
        "address",
        Expr::symbol(symbol::VIC_BACKGROUND) + effect.clone(),
    )?;
    cx.leave_free(&address, Some(&Expr::word(1)));
    cx.call(
        routine::FLASH_START,
        [effect, Expr::byte(steps as i64), address],
    );
    Ok(())
}
