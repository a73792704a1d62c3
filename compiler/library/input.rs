//! The keyboard, the joysticks and the light pen.

use crate::library::prelude::*;

const NO_KEY: u8 = 255;
const FIRE: u8 = 16;
const MILLISECONDS_A_TICK: i64 = 20;

/// The names of each key, in the order of scan codes. Keys that the C64 lacks share code 0.
const KEYS: &str = "DELETE/INSERT/TAB/UP/DOWN/LEFT/RIGHT,RETURN,CRSR LEFT RIGHT,F7/F8,F1/F2,F3/F4,F5/F6,\
    CRSR UP DOWN,3,W,A,4,Z,S,E,,5,R,D,6,C,F,T,X,7,Y,G,8,B,H,U,V,9,I,J,0,M,K,O,N,\
    PLUS,P,L,MINUS,PERIOD,COLON,AT,COMMA,POUND,ASTERISK,SEMICOLON,HOME/CLEAR,,EQUAL,UP ARROW/ARROW UP,\
    SLASH,1,LEFT ARROW/ARROW LEFT,CONTROL,2,SPACE,COMMODORE,Q,RUN STOP/RUNSTOP";

/// A joystick's switches, in the order of their bits.
const SWITCHES: [&str; 5] = ["UP", "DOWN", "LEFT", "RIGHT", "FIRE"];

pub const FORMS: &[Form] = &[
    Form::function(
        "= {SCANCODE | SCAN CODE}",
        "The scan code of the key that is down, or KEY NONE.",
        |_, _| Ok(scan_code()),
    ),
    Form::function(
        "= {ASCIICODE | ASCII CODE}",
        "The character code of the key that is down, or 0.",
        |_, _| Ok(Expr::call(routine::KEY_CHARACTER, [], Type::Byte)),
    ),
    Form::function(
        "= {KEY STATE | KEYSTATE | KEY PRESSED}(key)",
        "Whether the key with this scan code is down; several can be at once.",
        key_state,
    ),
    Form::function(
        "= {KEY SHIFT | KEYSHIFT | SCAN SHIFT | SCANSHIFT}",
        "The sum of LEFT SHIFT, RIGHT SHIFT and CONTROL, for those that are down.",
        |_, _| Ok(Expr::call(routine::KEY_MODIFIERS, [], Type::Byte)),
    ),
    Form::function(
        "= {LEFT SHIFT | SHIFT LEFT | RIGHT SHIFT | SHIFT RIGHT | CAPSLOCK | CAPS LOCK | CONTROL | LEFT ALT | ALT LEFT | RIGHT ALT | ALT RIGHT}",
        "The bit of a modifier key in KEY SHIFT.",
        |_, args| {
            let bit = match args.words().as_str() {
                "CAPSLOCK" | "CAPS LOCK" => 4,
                "CONTROL" => 8,
                _ if args.has("ALT") => 16,
                _ => 1,
            };
            Ok(Expr::byte(bit << u8::from(args.has("RIGHT"))))
        },
    ),
    Form::function(
        "= KEY key:{A | B | C | D | E | F | G | H | I | J | K | L | M | N | O | P | Q | R | S | T | U | V | W | X | Y | Z | 0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 | F1 | F2 | F3 | F4 | F5 | F6 | F7 | F8}",
        "The scan code of a letter, digit or function key.",
        named_key,
    ),
    Form::function(
        "= KEY key:{ARROW LEFT | ARROW UP | LEFT ARROW | UP ARROW | ASTERISK | AT | CLEAR | COLON | COMMA | COMMODORE | CONTROL | CRSR LEFT RIGHT | CRSR UP DOWN | DELETE | DOWN | EQUAL | HOME | INSERT | LEFT | MINUS | NONE | PERIOD | PLUS | POUND | RETURN | RIGHT | RUN STOP | RUNSTOP | SEMICOLON | SLASH | SPACE | TAB | UP}",
        "The scan code of another key.",
        named_key,
    ),
    Form::statement(
        "WAIT KEY OR FIRE [(port)] [RELEASE]",
        "Waits for a new key press or for fire; with RELEASE, until both are up again.",
        |cx, args| {
            let fire = fire_through(cx, args, routine::JOYSTICK_READ_ALONE)?;
            cx.call(routine::WAIT_KEYS_UP, []);
            wait_for(
                cx,
                args,
                scan_code().differs(Expr::byte(NO_KEY)).to(Type::Byte) | fire,
            );
            Ok(())
        },
    ),
    Form::statement(
        "{WAIT KEY [RELEASE] | DO NULL}",
        "Waits for a new key press; with RELEASE, until the key is up again.",
        |cx, args| {
            cx.call(routine::WAIT_KEY, []);
            if args.has("RELEASE") {
                cx.call(routine::WAIT_KEYS_UP, []);
            }
            Ok(())
        },
    ),
    Form::statement(
        "WAIT FIRE [(port)] [RELEASE]",
        "Waits for fire on one port or on either; with RELEASE, until it is up again.",
        |cx, args| {
            let fire = fire_button(cx, args)?;
            wait_for(cx, args, fire);
            Ok(())
        },
    ),
    Form::statement(
        "CLEAR KEY",
        "Forgets the keys that have not been read.",
        |cx, _| {
            cx.call(routine::KEY_CLEAR, []);
            Ok(())
        },
    ),
    Form::statement(
        "PUT KEY text",
        "Queues up to 63 characters as if they were typed.",
        |cx, args| {
            let text = cx.arg_as(args, "text", Type::String)?;
            cx.call(routine::KEY_PUT.with_string(), [text]);
            Ok(())
        },
    ),
    Form::statement(
        "KEY SPEED latency [MS | MILLISECONDS], delay [MS | MILLISECONDS], release [MS | MILLISECONDS]",
        "Sets, for the whole program, when a held key first repeats and how quickly.",
        |cx, args| {
            repeat_time(cx, args, "latency", setting::KEY_LATENCY)?;
            repeat_time(cx, args, "delay", setting::KEY_DELAY)?;
            repeat_time(cx, args, "release", setting::KEY_RELEASE)
        },
    ),
    Form::statement(
        "DEFINE {INPUT | KEYBOARD} {LATENCY | DELAY | RELEASE} time [MS | MILLISECONDS]",
        "Sets a time of auto-repeat: a held key repeats after LATENCY + RELEASE, and then every DELAY + RELEASE. KEYBOARD LATENCY and KEYBOARD RELEASE are extensions.",
        |cx, args| {
            if args.has("KEYBOARD") && !args.has("DELAY") {
                cx.note_extension(args.span, "KEYBOARD in place of INPUT");
            }
            let setting = match (args.has("LATENCY"), args.has("DELAY")) {
                (true, _) => setting::KEY_LATENCY,
                (_, true) => setting::KEY_DELAY,
                _ => setting::KEY_RELEASE,
            };
            repeat_time(cx, args, "time", setting)
        },
    ),
    Form::statement(
        "DEFINE {INPUT | KEYBOARD} RATE rate",
        "Sets the DELAY of auto-repeat to 255 minus the rate.",
        |cx, args| {
            let rate = cx.constant(args, "rate", 1..=255)?;
            cx.setting(setting::KEY_DELAY, 255 - rate as i32);
            Ok(())
        },
    ),
    Form::function(
        "= JOY(port)",
        "The switches of the joystick in port 1 (0) or port 2 (1): up 1, down 2, left 4, right 8, fire 16.",
        joy,
    ),
    Form::function(
        "= {JUP | JDOWN | JLEFT | JRIGHT | JFIRE}[(port)]",
        "Whether one switch of a joystick is closed.",
        |cx, args| Ok((joystick(cx, args)? & (1 << switch_number(args))).differs(0)),
    ),
    Form::function("= FIRE(port)", "Whether fire is down.", |cx, args| {
        Ok(fire_button(cx, args)?.differs(0))
    }),
    Form::function(
        "= STRIG[(button)]",
        "Whether fire is down (1 for port 1, 3 for port 2), or has been since the last such call (0 and 2).",
        trigger,
    ),
    Form::function(
        "= JOYDIR[(port)]",
        "One direction of a joystick: up 1, down 2, left 4, right 8, or else 0.",
        |cx, args| {
            let switches = joystick(cx, args)?;
            let switches = cx.keep(switches);
            Ok((0..4).rev().fold(Expr::byte(0), |otherwise, bit| {
                Expr::choose(
                    switches.clone() & (1 << bit),
                    Expr::byte(1 << bit),
                    otherwise,
                )
            }))
        },
    ),
    Form::function(
        "= {JOYX | JOY X | JOYY | JOY Y}[(port)]",
        "An axis of a joystick: -1 for left or up, 1 for right or down, and else 0.",
        |cx, args| {
            let low = if args.words().contains("JOYX") || args.has("X") {
                4
            } else {
                1
            };
            let switches = joystick(cx, args)?;
            let switches = cx.keep(switches);
            Ok((switches.clone() & low).differs(0) - (switches & (low * 2)).differs(0))
        },
    ),
    Form::statement(
        "JMOVE port?, x:place, y:place, low, high [, y_low, y_high [, x_step, y_step]]",
        "Moves two variables by a joystick, no further than the limits; on a diagonal only the second moves.",
        steer,
    ),
    Form::function(
        "= {JOY COUNT | JOYCOUNT}",
        "The number of joystick ports, 2.",
        |_, _| Ok(Expr::byte(2)),
    ),
    Form::function(
        "= JOY {UP | DOWN | LEFT | RIGHT | FIRE}",
        "The value of one switch in JOY.",
        |_, args| Ok(Expr::byte(1 << switch_number(args))),
    ),
    Form::function(
        "= {UP | DOWN | LEFT | RIGHT | FIRE}",
        "The number of one switch's bit in JOY, for BIT and HAS BIT.",
        |_, args| Ok(Expr::byte(switch_number(args))),
    ),
    Form::statement(
        "DEFINE JOYSTICK VALUES {DEFAULT | TSB}",
        "With TSB, JOY gives Simons' BASIC's numbers: 1 to 8 clockwise from up, plus 128 for fire.",
        |cx, args| {
            use_compass_values(cx, args.has("TSB"));
            Ok(())
        },
    ),
    Form::statement(
        "DEFINE {{JOYSTICK | KEYBOARD | KEY PRESSED | KEY PRESS} {SYNC | ASYNC} | JOYSTICK {EMULATION {ON | OFF} | RETRIES count}}",
        "Accepted and not needed: the keyboard is scanned every tick, and a joystick whenever it is asked for.",
        |cx, args| cx.optional_constant(args, "count", 0..=255).map(drop),
    ),
    Form::function(
        "= {XPEN | YPEN}",
        "Where the light pen last saw the beam, in sprite coordinates.",
        |_, args| {
            let read = |register| {
                Place::runtime(register, Type::Byte)
                    .read()
                    .to(Type::Integer)
            };
            Ok(if args.has("XPEN") {
                read(symbol::VIC_LIGHT_PEN_X) * 2
            } else {
                read(symbol::VIC_LIGHT_PEN_Y)
            })
        },
    ),
    Form::function(
        "= SPEN",
        "Whether the light pen's button, which is wired as up in port 1, is down.",
        |_, _| Ok((read_port(Expr::byte(0)) & 1).differs(0)),
    ),
];

#[derive(Default)]
pub struct Joysticks {
    has_compass_values: bool,
}

pub fn use_compass_values(cx: &mut Context, used: bool) {
    cx.state().joysticks.has_compass_values = used;
}

fn scan_code() -> Expr {
    Place::runtime(symbol::KEY_SCANCODE, Type::Byte).read()
}

fn named_key(_: &mut Context, args: &Arguments) -> Result<Expr> {
    let name = args.choice("key").unwrap_or_default();
    let code = KEYS
        .split(',')
        .position(|names| names.split('/').any(|other| other == name));
    Ok(Expr::byte(code.map_or(NO_KEY, |code| code as u8)))
}

fn key_state(cx: &mut Context, args: &Arguments) -> Result<Expr> {
    let key = cx.arg_as(args, "key", Type::Byte)?;
    Ok(match key.as_constant() {
        Some(code @ 0..64) => {
            let row = (Expr::symbol(symbol::KEY_MATRIX) + Expr::word(code / 8)).peek(Type::Byte);
            (row & Expr::byte(1 << (code % 8))).differs(0)
        }
        _ => Expr::call(routine::KEY_STATE, [key], Type::SignedByte),
    })
}

fn wait_for(cx: &mut Context, args: &Arguments, is_down: Expr) {
    cx.repeat_while(is_down.clone().equals(0), |_| ());
    if args.has("RELEASE") {
        cx.repeat_while(is_down, |_| ());
    }
}

/// A time is in ticks unless a unit follows it.
fn repeat_time(cx: &mut Context, args: &Arguments, name: &str, setting: Setting) -> Result<()> {
    let is_slot = |part: &ast::Part| matches!(part, ast::Part::Expr(slot, _) if *slot == name);
    let next = args.parts.iter().skip_while(|part| !is_slot(part)).nth(1);
    let in_milliseconds = matches!(next, Some(ast::Part::Word("MS" | "MILLISECONDS")));
    let unit = if in_milliseconds {
        MILLISECONDS_A_TICK
    } else {
        1
    };
    let ticks = cx.constant(args, name, unit..=255 * unit)? / unit;
    cx.setting(setting, ticks as i32);
    Ok(())
}

fn switch_number(args: &Arguments) -> i64 {
    let words = args.words();
    (0..)
        .zip(SWITCHES)
        .find(|(_, name)| words.contains(name))
        .map_or(0, |(bit, _)| bit)
}

fn read_port(port: Expr) -> Expr {
    Expr::call(routine::JOYSTICK_READ, [port], Type::Byte)
}

fn joystick(cx: &mut Context, args: &Arguments) -> Result<Expr> {
    Ok(read_port(cx.arg_or(args, "port", Expr::byte(0))?))
}

fn joy(cx: &mut Context, args: &Arguments) -> Result<Expr> {
    const COMPASS: [u8; 16] = [0, 1, 5, 0, 7, 8, 6, 0, 3, 2, 4, 0, 0, 0, 0, 0];
    let switches = joystick(cx, args)?;
    if !cx.state().joysticks.has_compass_values {
        return Ok(switches);
    }
    let switches = cx.keep(switches);
    let table = cx.object(Object::bytes("compass", &COMPASS));
    let direction = Place::element(table, switches.clone() & 15, Type::Byte).read();
    Ok(direction | ((switches & Expr::byte(FIRE)) << 3))
}

/// Not zero while fire is down on the port, or on either if none is named.
fn fire_button(cx: &mut Context, args: &Arguments) -> Result<Expr> {
    fire_through(cx, args, routine::JOYSTICK_READ)
}

fn fire_through(cx: &mut Context, args: &Arguments, reader: Routine<1>) -> Result<Expr> {
    let read_port = |port| Expr::call(reader, [port], Type::Byte);
    let switches = match cx.optional(args, "port", Type::Byte)? {
        Some(port) => read_port(cx.keep(port)),
        None => read_port(Expr::byte(0)) | read_port(Expr::byte(1)),
    };
    Ok(switches & Expr::byte(FIRE))
}

fn trigger(cx: &mut Context, args: &Arguments) -> Result<Expr> {
    let button = cx.arg_or(args, "button", Expr::byte(0))?;
    let button = cx.keep(button);
    let port = (button.clone() >> 1) & 1;
    let since_last = cx.expression(|cx| {
        let latch = Place::memory(
            Expr::symbol(symbol::JOYSTICK_FIRED) + port.clone(),
            Type::Byte,
        );
        let fired = cx.keep(latch.read());
        cx.store(&latch, Expr::byte(0));
        fired
    });
    let now = read_port(port) & Expr::byte(FIRE);
    Ok(Expr::choose(button & 1, now, since_last).differs(0))
}

fn steer(cx: &mut Context, args: &Arguments) -> Result<()> {
    let switches = joystick(cx, args)?;
    let switches = cx.keep(switches);
    let is_vertical = (switches.clone() & 3).differs(0);
    let switches = cx.keep(Expr::choose(is_vertical, switches.clone() & 3, switches));
    let y_limits = if args.get("y_low").is_some() {
        ["y_low", "y_high"]
    } else {
        ["low", "high"]
    };
    for (name, [low, high], step, back) in [
        ("x", ["low", "high"], "x_step", 4),
        ("y", y_limits, "y_step", 1),
    ] {
        let place = cx.target(args, name, Type::Integer)?;
        if !place.ty.is_integer() {
            return Err(error(
                slot(args, name)?.span,
                "an integer variable is needed here",
            ));
        }
        let place = cx.keep_place(place);
        let step = cx.arg_or(args, step, Expr::constant(Type::Long, 1))?;
        let (low, high) = (
            cx.arg_as(args, low, Type::Long)?,
            cx.arg_as(args, high, Type::Long)?,
        );
        let now = || place.read().to(Type::Long);
        cx.when(
            (switches.clone() & back).differs(0) & now().above(low.clone()),
            |cx| {
                let next = cx.keep(now() - step.clone());
                cx.store(
                    &place,
                    Expr::choose(next.clone().below(low.clone()), low, next),
                );
            },
        );
        cx.when(
            (switches.clone() & (back * 2)).differs(0) & now().below(high.clone()),
            |cx| {
                let next = cx.keep(now() + step);
                cx.store(
                    &place,
                    Expr::choose(next.clone().above(high.clone()), high, next),
                );
            },
        );
    }
    Ok(())
}
