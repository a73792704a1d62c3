//! Making sprites, and changing their shapes.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::assets::palette::Colour;
use crate::assets::picture::Picture;
use crate::assets::sprite::{HEIGHT, Kind, Shapes, Style, WIDTH};
use crate::library::faults;
use crate::library::pictures::{Image, Sheet};
use crate::library::prelude::*;
use crate::library::screen::colour_name;

const HARDWARE_SPRITES: i64 = 8;
const MULTIPLEXED_PARTS: usize = 32;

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
        "Gives the top left 24x21 of an image to the next hardware sprite, or to a previous one.",
        |cx, args| create(cx, args, Kind::Single),
    ),
    Form::function(
        concat!("= CSPRITE(image [, previous] ", sprite_flags!(), ")"),
        "As SPRITE, with one hardware sprite for each colour.",
        |cx, args| create(cx, args, Kind::Stacked),
    ),
    Form::function(
        concat!("= MSPRITE(image [, previous] ", sprite_flags!(), ")"),
        "A multiplexed sprite of any size and colours, from an image or as a copy of another.",
        |cx, args| create(cx, args, Kind::Multiplexed),
    ),
    Form::function(
        "= SPRITE {COUNT | WIDTH | HEIGHT}",
        "The number of hardware sprites, 8, and their size, 24 by 21.",
        |_, args| {
            Ok(Expr::word(match args.words().as_str() {
                "SPRITE COUNT" => HARDWARE_SPRITES,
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
    shared_colours: Vec<Colour>,
    stored: FxHashMap<Vec<u8>, Expr>,
}

/// The value of a sprite.
#[derive(Clone)]
pub struct Sprite {
    pub handle: Expr,
    pub is_multiplexed: bool,
    /// How it was made, if that is known.
    pub style: Option<Style>,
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
        Self {
            handle: value.bare().clone().to(Type::Byte),
            is_multiplexed: value.ty == Type::Msprite || is_multiplexed(cx),
            style: cx.resource_of(value).and_then(Resource::sprite),
        }
    }

    /// The style for a new shape that names none.
    pub fn usual_style(&self) -> Style {
        let kind = if self.is_multiplexed {
            Kind::Multiplexed
        } else {
            Kind::Single
        };
        let plain = Style {
            kind,
            is_multicolour: false,
            is_wide: false,
            is_tall: false,
            ignored: None,
        };
        self.style.unwrap_or(plain)
    }

    pub fn define(&self, cx: &mut Context, shapes: Expr) {
        let routine = if self.is_multiplexed {
            routine::MSPRITE_DEFINE
        } else {
            routine::SPRITE_DEFINE
        };
        cx.call(routine, [self.handle.clone(), shapes]);
    }

    /// REPLACE, which keeps the sprite's kind.
    pub fn replace(&self, cx: &mut Context, args: &Arguments) -> Result<()> {
        let mut style = self.usual_style();
        if args.has("(") {
            style = written_style(cx, args, style.kind)?;
        }
        let sheet = sheet_in(cx, slot(args, "image")?)?;
        let shapes = convert(cx, &sheet.name, &sheet.frames[0], style)?;
        let shapes = store(cx, &sheet.name, shapes.bytes);
        self.define(cx, shapes);
        Ok(())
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
        return Ok(cx.describe(copy, Resource::Sprite(original.usual_style())));
    }
    let sheet = sheet_in(cx, written)?;
    let style = written_style(cx, args, kind)?.for_picture(&sheet.frames[0]);
    let Shapes { bytes, count, .. } = convert(cx, &sheet.name, &sheet.frames[0], style)?;
    let handle = match args.get("previous") {
        Some(previous) => Sprite::read(cx, previous)?.handle,
        None if is_multiplexed => take_parts(cx, routine::MSPRITE_NEW, Expr::byte(count as i64)),
        None => take_hardware(cx, count as i64),
    };
    let handle = cx.keep(handle);
    let shapes = store(cx, &sheet.name, bytes);
    Sprite {
        handle: handle.clone(),
        is_multiplexed,
        style: None,
    }
    .define(cx, shapes);
    if is_multiplexed {
        // The multiplexer has one style for all its sprites.
        let flags = [style.is_multicolour, style.is_wide, style.is_tall];
        let registers = [
            symbol::VIC_SPRITE_MULTICOLOUR,
            symbol::VIC_SPRITE_EXPAND_X,
            symbol::VIC_SPRITE_EXPAND_Y,
        ];
        for (register, _) in registers
            .into_iter()
            .zip(flags)
            .filter(|(_, is_set)| *is_set)
        {
            cx.poke(Expr::symbol(register), Expr::byte(0xFF));
        }
    }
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
    let has_room = taken.read().at_most(HARDWARE_SPRITES - count);
    stop_if_checked(cx, !has_room.clone());
    let first = cx.keep(Expr::choose(has_room, taken.read(), 0));
    cx.store(&taken, first.clone() + count);
    if count == 1 {
        return first;
    }
    cx.require(symbol::STACKED_SPRITES);
    first | (taken.read() << 4)
}

pub fn convert(cx: &mut Context, name: &str, picture: &Picture, style: Style) -> Result<Shapes> {
    let shared = &mut cx.state().sprites.shared_colours;
    let known = shared.len();
    let shapes = style.convert(picture, shared);
    for (index, colour) in (0..).zip(shared.clone()).skip(known) {
        cx.at_start(|cx| {
            cx.poke(
                Expr::symbol(symbol::VIC_SPRITE_SHARED_COLOUR) + index,
                Expr::byte(colour),
            )
        });
    }
    let own = picture.saved_sprite().and_then(|saved| saved.shared);
    if own.is_some_and(|own| cx.state().sprites.shared_colours != own) {
        let message = format!(
            "{name} has other shared colours than an earlier sprite; set them with COLOR SPRITE when it shows"
        );
        cx.warn(cx.span(), message);
    }
    let most = if style.kind == Kind::Multiplexed {
        MULTIPLEXED_PARTS
    } else {
        HARDWARE_SPRITES as usize
    };
    if shapes.count > most {
        let message = format!(
            "{name} needs {} sprites for its colours and size, and there are {most}",
            shapes.count
        );
        return Err(error(cx.span(), message));
    }
    if !shapes.lost.is_empty() {
        let lost: Vec<_> = shapes
            .lost
            .iter()
            .map(|&colour| colour_name(colour))
            .collect();
        let message = format!(
            "{name} has too many colours for a SPRITE, which cannot show {}; CSPRITE can",
            lost.join(", ")
        );
        cx.warn(cx.span(), message);
    }
    Ok(shapes)
}

/// The address of these bytes, which are in the program only once.
pub fn store(cx: &mut Context, name: &str, bytes: Vec<u8>) -> Expr {
    if let Some(address) = cx.state().sprites.stored.get(&bytes) {
        return address.clone();
    }
    let address = cx.data(Object::asset(format!("sprite of {name}"), &bytes));
    cx.state().sprites.stored.insert(bytes, address.clone());
    address
}
