//! What the VIC shows and from where: blanking, fine scrolling and double buffering.

use crate::library::prelude::*;
use crate::tree::Label;

/// The ways that the text can move, and the routine that moves it by a cell.
const DIRECTIONS: [(&str, Routine<0>); 4] = [
    ("LEFT", routine::CONSOLE_SCROLL_LEFT),
    ("RIGHT", routine::CONSOLE_SCROLL_RIGHT),
    ("UP", routine::CONSOLE_SCROLL_UP),
    ("DOWN", routine::CONSOLE_SCROLL_DOWN),
];

/// The register that holds the fine scroll of each axis.
const SCROLL_REGISTERS: [abi::Symbol; 2] = [symbol::VIC_CONTROL_2, symbol::VIC_CONTROL_1];

pub const FORMS: &[Form] = &[
    Form::statement(
        "SCREEN {ON | OFF}",
        "Shows the screen, or covers it with the border.",
        |cx, args| {
            set_bits(cx, symbol::VIC_CONTROL_1, 0x10, Expr::truth(args.has("ON")));
            Ok(())
        },
    ),
    Form::statement(
        "SCREEN {ROWS | COLUMNS} count",
        "Widens the border to leave 24 rows or 38 columns; any other number narrows it again.",
        |cx, args| {
            let (register, fewer) = if args.has("ROWS") {
                (symbol::VIC_CONTROL_1, 24)
            } else {
                (symbol::VIC_CONTROL_2, 38)
            };
            let count = cx.arg_as(args, "count", Type::Byte)?;
            cx.require(symbol::SCREEN_KEEPS_SCROLL);
            set_bits(cx, register, 0x08, count.differs(fewer));
            Ok(())
        },
    ),
    Form::statement(
        "SCREEN {HORIZONTAL | VERTICAL} SCROLL offset",
        "Moves the picture right or down by 0 to 7 pixels; it rests at 0 across and 3 down.",
        |cx, args| {
            let offset = cx.arg_as(args, "offset", Type::Byte)?;
            cx.require(symbol::SCREEN_KEEPS_SCROLL);
            set_bits(
                cx,
                SCROLL_REGISTERS[usize::from(args.has("VERTICAL"))],
                7,
                offset,
            );
            Ok(())
        },
    ),
    Form::statement(
        "SCROLL {{LEFT | RIGHT} [UP | DOWN] | UP | DOWN}",
        "Moves the picture by a pixel, and after every eighth moves the characters by a cell.",
        scroll,
    ),
    Form::statement(
        "ON SCROLL {{LEFT | RIGHT} COLUMN | {UP | DOWN} ROW} {CALL | GOSUB} handler:label",
        "Names what SCROLL runs when it has moved the characters that way, to fill the new column or row.",
        on_scroll,
    ),
    Form::statement(
        "DOUBLE BUFFER {ON | OFF}",
        "Keeps what is written to the text screen out of sight until SCREEN SWAP or END GAMELOOP.",
        |cx, args| {
            let buffered = Display::of(cx).buffered;
            cx.store(&buffered, i64::from(args.has("ON")));
            cx.call(
                if args.has("ON") {
                    routine::SCREEN_SWAP
                } else {
                    routine::SCREEN_SHOW_TEXT
                },
                [],
            );
            cx.state().display.buffers |= args.has("ON");
            Ok(())
        },
    ),
    Form::statement(
        "SCREEN SWAP",
        "Shows what has been written since the last swap, if DOUBLE BUFFER is on.",
        |cx, _| {
            end_of_frame(cx);
            Ok(())
        },
    ),
    Form::function(
        "= SCREEN PAGE",
        "0 or 1, changing at every swap.",
        |cx, _| Ok(Display::of(cx).page.read()),
    ),
    Form::function(
        "= PAGE {A | B | number:atom}",
        "The values of SCREEN PAGE, 0 and 1.",
        |cx, args| {
            let number = cx.optional_constant(args, "number", 0..=1)?;
            Ok(Expr::byte(number.unwrap_or(args.has("B").into())))
        },
    ),
    Form::function(
        "= BITMAPADDRESS",
        "The address of the bitmap, $A000.",
        |_, _| Ok(Expr::symbol(symbol::BITMAP)),
    ),
    Form::function(
        "= TEXTADDRESS",
        "The address of the text screen, at first $8400.",
        |cx, _| {
            Ok(cx.later_value(Type::Word, |cx| {
                Ok(match cx.state().display.text_moves {
                    true => text_page().read().to(Type::Word) << 8,
                    false => Expr::symbol(symbol::TEXT_SCREEN),
                })
            }))
        },
    ),
    Form::statement(
        "DEFINE TEXTMAP LOW",
        "Has the text screen at $0400, which frees $8000-$BFFF for a SID tune; sprites, fonts and bitmaps are then refused.",
        |cx, _| {
            cx.setting(setting::TEXT_SCREEN_AT, 0x0400);
            cx.setting(setting::TEXT_SCREEN_SIZE, 1000);
            cx.require(symbol::LOW_TEXT_SCREEN);
            Ok(())
        },
    ).extension(),
    Form::statement(
        "TEXTADDRESS = address",
        "Makes text go to another page of memory, without showing it.",
        |cx, args| {
            let address = cx.arg_as(args, "address", Type::Word)?;
            cx.leave_free(&address, Some(&Expr::word(1000)));
            write_text_at(cx, address);
            Ok(())
        },
    ),
    Form::statement(
        "{BITMAP | TEXTMAP | TILES | COLORMAP} AT address",
        "Shows the bitmap, the text, the font or the bitmap's colours from another place between $8000 and $BFFF.",
        show_from,
    ),
];

#[derive(Default)]
pub struct Display {
    variables: Option<Variables>,
    /// Whether DOUBLE BUFFER ON occurs.
    buffers: bool,
    scrolls: bool,
    text_moves: bool,
    /// For each direction, the handlers that ON SCROLL names.
    handlers: [Vec<Label>; 4],
}

#[derive(Clone)]
struct Variables {
    buffered: Place,
    page: Place,
    /// The fine scroll across and down, less where it starts.
    offsets: [Place; 2],
    /// For each direction, which handler is chosen, counting from 1.
    chosen: [Place; 4],
}

impl Display {
    /// A statement of the program that shows another page than the usual text screen.
    pub fn page_changer(&self) -> Option<&'static str> {
        let moves = self.text_moves.then_some("TEXTMAP AT");
        self.buffers.then_some("DOUBLE BUFFER").or(moves)
    }

    fn of(cx: &mut Context) -> Variables {
        if let Some(variables) = &cx.state().display.variables {
            return variables.clone();
        }
        let mut byte = |name: &str| cx.variable(name, Type::Byte);
        let variables = Variables {
            buffered: byte("double buffer"),
            page: byte("screen page"),
            offsets: ["scroll x", "scroll y"].map(&mut byte),
            chosen: ["scroll handler"; 4].map(byte),
        };
        cx.state().display.variables.insert(variables).clone()
    }
}

impl Variables {
    fn fine_scroll(&self, axis: usize) -> Expr {
        (self.offsets[axis].read() + [0, 4][axis]) & 7
    }

    fn show_fine_scroll(&self, cx: &mut Context) {
        for (axis, register) in SCROLL_REGISTERS.into_iter().enumerate() {
            set_bits(cx, register, 7, self.fine_scroll(axis));
        }
    }
}

/// Replaces some bits of a VIC register.
pub fn set_bits(cx: &mut Context, register: abi::Symbol, mask: i64, bits: Expr) {
    let read = |name| Expr::symbol(name).peek(Type::Byte);
    let bits = bits.to(Type::Byte) & mask;
    if register != symbol::VIC_CONTROL_1 {
        return cx.poke(
            Expr::symbol(register),
            read(register) & (0xFF & !mask) | bits,
        );
    }
    // Bit 7 reads as part of the beam's line, and is written as part of the interrupt's.
    cx.later(move |cx| {
        let mut value = read(register) & (0x7F & !mask) | bits;
        if cx.state().has_raster_code {
            value = value | read(symbol::RASTER_HIGH_BIT);
        }
        cx.poke(Expr::symbol(register), value);
        Ok(())
    });
}

/// Swaps the text screens, if the program has two.
pub fn end_of_frame(cx: &mut Context) {
    cx.later(|cx| {
        if cx.state().display.buffers {
            let variables = Display::of(cx);
            cx.when(variables.buffered.read(), |cx| {
                if cx.state().display.scrolls {
                    variables.show_fine_scroll(cx);
                }
                cx.store(&variables.page, variables.page.read() ^ 1);
                cx.call(routine::SCREEN_SWAP, []);
            });
        }
        Ok(())
    });
}

fn scroll(cx: &mut Context, args: &Arguments) -> Result<()> {
    let variables = Display::of(cx);
    cx.state().display.scrolls = true;
    let directions =
        || (0..DIRECTIONS.len()).filter(|&direction| args.has(DIRECTIONS[direction].0));
    let is_forward = |direction: usize| direction % 2 == 1;
    for direction in directions() {
        let offset = &variables.offsets[direction / 2];
        cx.store(
            offset,
            offset.read() + if is_forward(direction) { 1 } else { -1 },
        );
    }
    cx.when(variables.buffered.read().equals(0), |cx| {
        variables.show_fine_scroll(cx)
    });
    for direction in directions() {
        let wrapped = variables
            .fine_scroll(direction / 2)
            .equals(if is_forward(direction) { 0 } else { 7 });
        let chosen = variables.chosen[direction].clone();
        cx.when(wrapped, |cx| {
            cx.call(DIRECTIONS[direction].1, []);
            cx.later(move |cx| {
                for (number, handler) in (1..).zip(cx.state().display.handlers[direction].clone()) {
                    cx.when(chosen.read().equals(number), |cx| cx.gosub(handler));
                }
                Ok(())
            });
            cx.call(routine::SCROLL_NOTE_OVERRUN, []);
        });
    }
    Ok(())
}

fn on_scroll(cx: &mut Context, args: &Arguments) -> Result<()> {
    let handler = if args.has("CALL") {
        cx.procedure(args, "handler")?
    } else {
        cx.handler(args, "handler")?
    };
    let direction = DIRECTIONS
        .iter()
        .position(|(word, _)| args.has(word))
        .unwrap_or(0);
    let handlers = &mut cx.state().display.handlers[direction];
    handlers.push(handler);
    let number = handlers.len() as i64;
    let variables = Display::of(cx);
    cx.store(&variables.chosen[direction], number);
    Ok(())
}

fn text_page() -> Place {
    Place::runtime(symbol::TEXT_PAGE, Type::Byte)
}

fn write_text_at(cx: &mut Context, address: Expr) {
    cx.state().display.text_moves = true;
    cx.setting(setting::TEXT_MOVES, 1);
    cx.require(symbol::VIDEO_BANK);
    cx.store(&text_page(), address >> 8);
}

fn show_from(cx: &mut Context, args: &Arguments) -> Result<()> {
    let address = cx.arg_as(args, "address", Type::Word)?;
    let address = cx.keep(address);
    cx.require(symbol::VIDEO_BANK);
    if args.has("TEXTMAP") {
        write_text_at(cx, (address.clone() & 0x3C00) | 0x8000);
    }
    if args.has("TEXTMAP") || args.has("COLORMAP") {
        let page = ((address.clone() & 0x3C00) | 0x8000) >> 8;
        cx.later(move |cx| {
            if !cx.state().shapes.wanted.is_empty() {
                cx.call(routine::SPRITE_POINTERS_FOLLOW, [page]);
            }
            Ok(())
        });
    }
    let (mask, shift) = match args.words().as_str() {
        "BITMAP AT" => (0x08, 10),
        "TILES AT" => (0x0E, 10),
        _ => (0xF0, 6),
    };
    set_bits(cx, symbol::VIC_MEMORY, mask, address >> shift);
    Ok(())
}
