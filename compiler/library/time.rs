//! The clock, waits, and subroutines that run on a timer.

use crate::library::prelude::*;
use crate::library::{tasks, text};

const TIMER_SLOTS: u8 = 8;
/// In milliseconds.
pub const FIFTIETH: i64 = 20;

pub const FORMS: &[Form] = &[
    Form::function(
        "= {TIMER | TI}",
        "The number of ticks since the start, as a WORD; there is one tick a frame.",
        |_, _| Ok(clock()),
    ),
    Form::statement(
        "{TIMER | TI} = ticks",
        "Sets the count of ticks.",
        |cx, args| {
            let ticks = cx.arg_as(args, "ticks", Type::Word)?;
            cx.call(routine::CLOCK_WRITE, [ticks]);
            Ok(())
        },
    ),
    Form::function(
        "= {TICKS PER SECOND | TICK PER SECOND | TPS}",
        "50 on a PAL machine, and 60 on an NTSC one.",
        |_, _| Ok(ticks_per_second()),
    ),
    Form::function(
        "= {PAL | NTSC}",
        "Whether the machine is of this television standard.",
        |_, args| Ok(is_ntsc().equals(Expr::byte(args.has("NTSC")))),
    ),
    Form::statement(
        "{INC | DEC} {TIMER | TI}",
        "Adds 1 to the count of ticks, or takes 1 from it.",
        |cx, args| {
            cx.call(
                routine::CLOCK_WRITE,
                [if args.has("INC") {
                    clock() + 1
                } else {
                    clock() - 1
                }],
            );
            Ok(())
        },
    ),
    Form::statement(
        "{FAST | SLOW}",
        "Sets the speed of a C128 that is running as a C64; a C64 has only one speed.",
        |cx, args| {
            cx.poke(
                Expr::symbol(symbol::C128_SPEED),
                Expr::byte(args.has("FAST")),
            );
            Ok(())
        },
    ),
    Form::statement(
        "WAIT VBL [line]",
        "Waits until the beam next leaves the picture, or next reaches a raster line.",
        |cx, args| {
            match cx.optional(args, "line", Type::Byte)? {
                Some(line) => cx.call(routine::WAIT_RASTER_LINE, [line]),
                None => cx.call(routine::WAIT_VERTICAL_BLANK, []),
            }
            Ok(())
        },
    ),
    Form::statement(
        "WAIT time {TICKS | TICK}",
        "Waits for the next tick, and then for this many more.",
        |cx, args| {
            let time = cx.arg_as(args, "time", Type::Word)?;
            cx.call(routine::WAIT_TICKS, [time]);
            Ok(())
        },
    ),
    Form::statement(
        "WAIT time {MS | MILLISECONDS} [PARALLEL]",
        "Waits for at least this long, in fiftieths of a second on any machine; in a parallel procedure, other tasks run meanwhile.",
        |cx, args| {
            let time = cx.arg_as(args, "time", Type::Word)?;
            wait_milliseconds(cx, time)
        },
    ),
    Form::statement(
        "WAIT time [CYCLES] [PARALLEL]",
        "Spins for five processor cycles a unit; with PARALLEL, gives up this many turns of the task instead.",
        wait_cycles,
    ),
    Form::statement(
        "SLEEP seconds",
        "Waits for up to 65 seconds.",
        |cx, args| {
            let seconds = cx.arg_as(args, "seconds", Type::Word)?;
            wait_milliseconds(cx, seconds * 1000)
        },
    ),
    Form::statement(
        "PAUSE [text,] seconds",
        "Prints the text, if there is one, and waits for up to 255 seconds.",
        pause,
    ),
    Form::statement(
        "EVERY period {TICKS | TICK} [, timer] {GOSUB | CALL} handler:label",
        "Gives one of eight timers a period and a subroutine; EVERY ON starts it, and must be repeated in the subroutine.",
        |cx, args| define_timer(cx, args).map(drop),
    ),
    Form::statement(
        "AFTER period {TICKS | TICK} [, timer] {GOSUB | CALL} handler:label",
        "Runs a subroutine once, when this many ticks have passed.",
        |cx, args| {
            let slot = define_timer(cx, args)?;
            switch_timer(cx, slot, true);
            Ok(())
        },
    ),
    Form::statement(
        "EVERY {ON | OFF} [timer]",
        "Starts or stops a timer.",
        |cx, args| {
            let slot = timer_slot(cx, args)?;
            switch_timer(cx, slot, args.has("ON"));
            Ok(())
        },
    ),
    Form::statement(
        "CPUSPEED speed",
        "On a C128 in its C64 mode, runs the processor at 1 MHz if the speed is 1, and otherwise at 2.",
        |cx, args| {
            let is_fast = cx.arg_as(args, "speed", Type::Byte)?.differs(1);
            cx.poke(Expr::symbol(symbol::C128_SPEED), is_fast & 1);
            Ok(())
        },
    ),
    Form::statement(
        "{ENABLE | DISABLE} INTERRUPT",
        "Allows or holds off interrupts, and with them the clock, timers, keyboard and music.",
        |cx, args| {
            let enable = args.has("ENABLE");
            cx.call(
                if enable {
                    routine::INTERRUPTS_ENABLE
                } else {
                    routine::INTERRUPTS_DISABLE
                },
                [],
            );
            Ok(())
        },
    ),
];

pub fn clock() -> Expr {
    Expr::call(routine::CLOCK_READ, [], Type::Word)
}

pub fn ticks_per_second() -> Expr {
    Expr::choose(is_ntsc(), Expr::byte(60), 50)
}

pub fn is_ntsc() -> Expr {
    Place::runtime(symbol::IS_NTSC, Type::Byte).read()
}

/// In a parallel procedure, the other tasks run meanwhile.
pub fn wait_milliseconds(cx: &mut Context, time: Expr) -> Result<()> {
    if !tasks::can_yield(cx) {
        cx.call(routine::WAIT_MILLISECONDS, [time]);
        return Ok(());
    }
    wait_in_task(cx, time / FIFTIETH);
    Ok(())
}

/// Waits for a note. What is left of a fiftieth goes to the next, so that a tune does not drift.
pub fn wait_for_note(cx: &mut Context, length: Expr) {
    if !tasks::can_yield(cx) {
        return cx.call(routine::SOUND_WAIT, [length]);
    }
    let left = tasks::private_variable(cx, "note_remainder", Type::Byte);
    let parts = cx.keep((length.clone() % FIFTIETH).to(Type::Byte) + left.read());
    let is_whole = cx.keep(Expr::choose(
        parts.clone().at_least(FIFTIETH),
        Expr::byte(1),
        0,
    ));
    cx.store(&left, parts - is_whole.clone() * FIFTIETH);
    wait_in_task(cx, length / FIFTIETH + is_whole.to(Type::Word));
}

/// A clock that runs alike on PAL and NTSC.
pub fn fiftieths() -> Expr {
    Expr::call(routine::FIFTIETHS_READ, [], Type::Word)
}

fn wait_in_task(cx: &mut Context, length: Expr) {
    let deadline = tasks::private_variable(cx, "deadline", Type::Word);
    cx.store(&deadline, fiftieths() + length);
    // The difference stays right when the clock wraps.
    let overdue = (fiftieths() - deadline.read()).to(Type::Integer);
    tasks::wait_until(cx, overdue.at_least(0));
}

fn wait_cycles(cx: &mut Context, args: &Arguments) -> Result<()> {
    let time = cx.arg_as(args, "time", Type::Word)?;
    if !(args.has("PARALLEL") && tasks::can_yield(cx)) {
        cx.call(routine::WAIT_CYCLES, [time]);
        return Ok(());
    }
    let turns = tasks::private_variable(cx, "turns", Type::Word);
    cx.store(&turns, time + 1);
    let is_over = cx.expression(|cx| {
        cx.store(&turns, turns.read() - 1);
        turns.read().equals(0)
    });
    tasks::wait_until(cx, is_over);
    Ok(())
}

fn pause(cx: &mut Context, args: &Arguments) -> Result<()> {
    if let Some(message) = cx.optional(args, "text", Type::String)? {
        text::print(cx, message, false);
    }
    let seconds = cx.arg_as(args, "seconds", Type::Byte)?;
    cx.count_up(seconds, |cx, _| {
        cx.call(routine::WAIT_MILLISECONDS, [Expr::word(999)])
    });
    Ok(())
}

fn timer_slot(cx: &mut Context, args: &Arguments) -> Result<Expr> {
    let slot = cx.arg_or(args, "timer", Expr::byte(0))?;
    let last = i64::from(TIMER_SLOTS - 1);
    let highest = slot.as_constant().unwrap_or(last);
    if highest > last {
        return Err(error(
            cx.span(),
            format!("timers are numbered from 0 to {last}"),
        ));
    }
    cx.setting_at_least(setting::TIMER_SLOTS, highest as i32 + 1);
    Ok(cx.keep(slot & Expr::byte(last)))
}

fn define_timer(cx: &mut Context, args: &Arguments) -> Result<Expr> {
    let period = cx.arg_as(args, "period", Type::Word)?;
    let slot = timer_slot(cx, args)?;
    let handler = match args.label("handler") {
        Some(ast::Label::Name(name)) if args.has("CALL") => cx.procedure_named(&name)?.entry,
        _ => cx.handler(args, "handler")?,
    };
    let handler = Expr::address(Symbol::Handler(handler));
    cx.call(routine::TIMER_DEFINE, [slot.clone(), period, handler]);
    Ok(slot)
}

fn switch_timer(cx: &mut Context, slot: Expr, on: bool) {
    cx.poke(Expr::symbol(symbol::TIMER_ENABLED) + slot, Expr::byte(on));
}
