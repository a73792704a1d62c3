//! Making sprites, and changing their shapes.

use std::rc::Rc;

use super::shapes::{self, HARDWARE_SPRITES, Records};
use crate::assets::palette::Colour;
use crate::assets::sprite::{HEIGHT, Kind, Style, WIDTH};
use crate::library::faults;
use crate::library::pictures::{Image, Sheet};
use crate::library::prelude::*;

/// The flags that may follow a sprite's picture, as part of a signature.
macro_rules! sprite_flags {
    () => {
        "[{EXPAND | COMPRESS} {HORIZONTAL | VERTICAL} | MULTICOLOR | MONOCOLOR | IGNORE COLOR ignored]*"
    };
}
pub(super) use sprite_flags;

pub const FORMS: &[Form] = &[
    Form::function(
        concat!("= SPRITE(image [, previous] ", sprite_flags!(), ")"),
        "Gives the top left 24x21 of an image, or of each frame of an atlas, to the next hardware sprite, or to a previous one.",
        |cx, args| create(cx, args, Kind::Single),
    ),
    Form::function(
        concat!("= CSPRITE(image [, previous] ", sprite_flags!(), ")"),
        "As SPRITE, with one hardware sprite for each colour.",
        |cx, args| create(cx, args, Kind::Stacked),
    ),
    Form::function(
        concat!("= MSPRITE(image [, previous] ", sprite_flags!(), ")"),
        "A multiplexed sprite of any size and colours, from an image or an atlas, or as a copy of another.",
        |cx, args| create(cx, args, Kind::Multiplexed),
    ),
    Form::function(
        "= SPRITE {COUNT | WIDTH | HEIGHT}",
        "The number of hardware sprites, 8, and their size, 24 by 21.",
        |_, args| {
            Ok(Expr::word(match args.words().as_str() {
                "SPRITE COUNT" => HARDWARE_SPRITES as i64,
                "SPRITE WIDTH" => WIDTH as i64,
                _ => HEIGHT as i64,
            }))
        },
    ),
    Form::function(
        "= SPRITE {{X | Y} {MIN | MAX} | {MIN | MAX} {X | Y}}",
        "The range of a sprite's position: 0 to 366 across, and 0 to 255 down.",
        |_, args| {
            let most = if args.has("X") { 366 } else { 255 };
            Ok(Expr::constant(
                Type::Integer,
                if args.has("MAX") { most } else { 0 },
            ))
        },
    ),
    Form::function(
        "= SCREEN SPRITE RATIO {X | Y}",
        "The units of SPRITE AT in 100 pixels: 200 across, and 100 down.",
        |_, args| {
            Ok(Expr::constant(
                Type::Integer,
                if args.has("X") { 200 } else { 100 },
            ))
        },
    ),
];

#[derive(Default)]
pub struct Sprites {
    /// Known from the first sprite on.
    is_multiplexed: Option<bool>,
    /// How many hardware sprites have been handed out.
    taken: Option<Place>,
}

/// The value of a sprite.
#[derive(Clone)]
pub struct Sprite {
    pub handle: Expr,
    pub is_multiplexed: bool,
    /// How it was made, if that is known.
    pub style: Option<Style>,
}

/// What a sprite is to show.
pub struct Look {
    pub sheet: Rc<Sheet>,
    /// The first, unless it is given.
    pub frame: Option<Expr>,
    pub style: Style,
}

impl Sprite {
    pub fn read(cx: &mut Context, written: &ast::Expr) -> Result<Self> {
        let value = cx.value(written)?;
        if !(value.ty.is_integer() || matches!(value.ty, Type::Sprite | Type::Msprite)) {
            return Err(cx.mismatch(written, "a sprite", &value));
        }
        Ok(Self::of(cx, &value))
    }

    pub fn of(cx: &mut Context, value: &Expr) -> Self {
        let is_multiplexed = value.ty == Type::Msprite || is_multiplexed(cx);
        let handle = value.bare().clone().to(Type::Byte);
        Self {
            handle: match is_multiplexed && value.ty != Type::Msprite {
                true => handle & 31,
                false => handle,
            },
            is_multiplexed,
            style: cx.resource_of(value).and_then(Resource::sprite),
        }
    }

    /// The style for a new shape that names none.
    pub fn usual_style(&self, cx: &mut Context) -> Style {
        let mut others = cx.state().shapes.wanted.iter().peekable();
        let are_multicolour = others.peek().is_some() && others.all(|it| it.1.is_multicolour);
        self.style.unwrap_or(Style {
            kind: if self.is_multiplexed {
                Kind::Multiplexed
            } else {
                Kind::Single
            },
            is_multicolour: self.is_multiplexed && are_multicolour,
            is_wide: false,
            is_tall: false,
            ignored: None,
        })
    }

    pub fn show(&self, cx: &mut Context, look: Look) {
        let (sprite, look) = (self.clone(), look.noted(cx));
        cx.later(move |cx| {
            let records = look.records(cx)?;
            sprite.define(cx, &look, records);
            Ok(())
        });
    }

    /// As `show`, but only the frame changes if the shapes are resident and the sprite has these already.
    pub fn show_next(&self, cx: &mut Context, look: Look) {
        let (mut sprite, look) = (self.clone(), look.noted(cx));
        cx.later(move |cx| {
            let records = look.records(cx)?;
            let is_resident = cx.state().shapes.is_resident;
            let Some(frame) = look.frame.clone().filter(|_| is_resident) else {
                sprite.define(cx, &look, records);
                return Ok(());
            };
            sprite.handle = cx.keep(sprite.handle);
            let (part, address) = (sprite.first_part(), records.address.clone().to(Type::Word));
            let [low, high] = [symbol::PART_RECORD, symbol::PART_RECORD_HIGH]
                .map(|table| (Expr::symbol(table) + part.clone()).peek(Type::Byte));
            let [take, show] = [(); 2].map(|()| cx.new_label());
            cx.goto_if(low.differs(address.clone().to(Type::Byte)), take);
            cx.goto_if(high.equals((address >> 8).to(Type::Byte)), show);
            cx.place_label(take);
            sprite.define(
                cx,
                &Look {
                    frame: None,
                    ..look
                },
                records,
            );
            cx.place_label(show);
            cx.call(
                sprite.frame_routine(),
                [sprite.handle, frame.to(Type::Byte)],
            );
            Ok(())
        });
    }

    /// Its index in the runtime's tables of parts.
    pub fn first_part(&self) -> Expr {
        self.handle.clone() & if self.is_multiplexed { 31 } else { 7 }
    }

    fn define(&self, cx: &mut Context, look: &Look, records: Records) {
        let routine = match self.is_multiplexed {
            true => routine::MSPRITE_DEFINE,
            false => routine::SPRITE_DEFINE,
        };
        let handle = cx.keep(self.handle.clone());
        match look.frame.clone() {
            Some(frame) if cx.state().shapes.is_resident => {
                cx.call(routine, [handle.clone(), records.address]);
                cx.call(self.frame_routine(), [handle, frame.to(Type::Byte)]);
            }
            Some(frame) => {
                let offset = frame.to(Type::Word) * records.frame_size as i64;
                cx.call(routine, [handle, records.address + offset]);
            }
            None => cx.call(routine, [handle, records.address]),
        }
    }

    pub fn frame_routine(&self) -> Routine<2> {
        match self.is_multiplexed {
            true => routine::MSPRITE_FRAME,
            false => routine::SPRITE_FRAME,
        }
    }

    /// REPLACE, which keeps the sprite's kind.
    pub fn replace(
        &self,
        cx: &mut Context,
        args: &Arguments,
        flags: Option<&Arguments>,
    ) -> Result<()> {
        let mut style = self.usual_style(cx);
        if let Some(flags) = flags {
            style = written_style(cx, flags, style.kind)?;
        }
        let mut look = Look::read(cx, slot(args, "image")?, style)?;
        if let Some(written) = args.get("nth") {
            cx.note_extension(args.span, "REPLACE with a frame");
            let last = look.sheet.frames.len() as i64 - 1;
            let frame = cx.value_as(written, Type::Word)?;
            match frame.as_constant() {
                Some(_) => {
                    let number = cx.constant_in(written, "frame", 0..=last)? as usize;
                    let frames = vec![look.sheet.frames[number].clone()];
                    look.sheet = Rc::new(Sheet::new(&look.sheet.name, frames, look.sheet.format));
                }
                None => look.frame = Some(frame),
            }
        }
        self.show(cx, look);
        Ok(())
    }
}

impl Look {
    fn read(cx: &mut Context, written: &ast::Expr, style: Style) -> Result<Self> {
        let (steps, value) = cx.capture(|cx| cx.value(written));
        let value = value?;
        let (sheet, frame) = match cx.resource_of(&value) {
            Some(Resource::Frame(sheet, number)) => {
                cx.append(steps);
                cx.keep(value);
                (sheet, Some(number.read()))
            }
            _ => (sheet_in(cx, written)?, None),
        };
        let style = style.for_picture(&sheet.frames[0]);
        Ok(Self {
            sheet,
            frame,
            style,
        })
    }

    fn noted(self, cx: &mut Context) -> Self {
        let wanted = &mut cx.state().shapes.wanted;
        if !(wanted.iter()).any(|it| Rc::ptr_eq(&it.0, &self.sheet) && it.1 == self.style) {
            wanted.push((self.sheet.clone(), self.style));
        }
        self
    }

    fn records(&self, cx: &mut Context) -> Result<Records> {
        shapes::records(cx, &self.sheet, self.style, self.frame.is_some())
    }
}

pub fn is_multiplexed(cx: &mut Context) -> bool {
    cx.state().sprites.is_multiplexed == Some(true)
}

/// A picture that is known now.
pub fn sheet_in(cx: &mut Context, written: &ast::Expr) -> Result<Rc<Sheet>> {
    let unknown = || {
        error(
            written.span,
            "this must be a picture that is known when the program is compiled",
        )
    };
    Image::read(cx, written)?.sheet.ok_or_else(unknown)
}

fn written_style(cx: &mut Context, args: &Arguments, kind: Kind) -> Result<Style> {
    Ok(Style {
        kind,
        is_multicolour: args.has("MULTICOLOR"),
        is_wide: args.has("EXPAND HORIZONTAL"),
        is_tall: args.has("EXPAND VERTICAL"),
        ignored: cx
            .optional_constant(args, "ignored", 0..=255)?
            .map(|colour| colour as Colour & 15),
    })
}

fn create(cx: &mut Context, args: &Arguments, kind: Kind) -> Result<Expr> {
    let is_multiplexed = kind == Kind::Multiplexed;
    if *cx
        .state()
        .sprites
        .is_multiplexed
        .get_or_insert(is_multiplexed)
        != is_multiplexed
    {
        return Err(error(
            args.span,
            "a program with MSPRITE cannot also use SPRITE or CSPRITE",
        ));
    }
    let written = slot(args, "image")?;
    let (_, source) = cx.capture(|cx| cx.value(written));
    if is_multiplexed && source?.ty == Type::Msprite {
        let original = Sprite::read(cx, written)?;
        let copy =
            take_parts(cx, routine::MSPRITE_DUPLICATE, original.handle.clone()).to(Type::Msprite);
        let style = original.usual_style(cx);
        return Ok(cx.describe(copy, Resource::Sprite(style)));
    }
    let style = written_style(cx, args, kind)?;
    let look = Look::read(cx, written, style)?.noted(cx);
    let style = look.style;
    let previous = args.get("previous").map(|it| Sprite::read(cx, it));
    let previous = previous.transpose()?;
    let handle = cx.later_value(Type::Byte, move |cx| {
        let records = look.records(cx)?;
        let count = records.parts as i64;
        let handle = match previous {
            Some(previous) => previous.handle,
            None if is_multiplexed => take_parts(cx, routine::MSPRITE_NEW, Expr::byte(count)),
            None => take_hardware(cx, count),
        };
        let sprite = Sprite {
            handle: cx.keep(handle),
            is_multiplexed,
            style: None,
        };
        sprite.define(cx, &look, records);
        Ok(sprite.handle)
    });
    let ty = if is_multiplexed {
        Type::Msprite
    } else {
        Type::Sprite
    };
    Ok(cx.describe(handle.to(ty), Resource::Sprite(style)))
}

fn stop_if_checked(cx: &mut Context, have_run_out: Expr) {
    if cx.options().checked {
        cx.when(have_run_out, |cx| faults::stop(cx, "too many sprites"));
    }
}

/// The result of a routine that takes parts for a multiplexed sprite.
fn take_parts(cx: &mut Context, routine: Routine<1>, argument: Expr) -> Expr {
    let handle = cx.keep(Expr::call(routine, [argument], Type::Byte));
    stop_if_checked(
        cx,
        Place::runtime(symbol::MSPRITES_RAN_OUT, Type::Byte).read(),
    );
    handle
}

/// When the hardware sprites run out, they are handed out again from the first.
fn take_hardware(cx: &mut Context, count: i64) -> Expr {
    let taken = match cx.state().sprites.taken.clone() {
        Some(taken) => taken,
        None => cx.variable("sprites taken", Type::Byte),
    };
    cx.state().sprites.taken = Some(taken.clone());
    let has_room = taken.read().at_most(HARDWARE_SPRITES as i64 - count);
    stop_if_checked(cx, !has_room.clone());
    let first = cx.keep(Expr::choose(has_room, taken.read(), 0));
    cx.store(&taken, first.clone() + count);
    if count == 1 {
        return first;
    }
    cx.require(symbol::STACKED_SPRITES);
    first | (taken.read() << 4)
}
