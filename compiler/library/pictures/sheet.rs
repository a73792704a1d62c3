//! What the compiler knows of an image, an atlas or a sequence, and how a frame of it is found.
//!
//! In memory a sheet is one byte, the number of frames in a strip, and then the frames as
//! `assets::bitmap` describes them. Its value is its address.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::assets::bitmap::{BitmapMode, Clash, Frame, HEADER_SIZE, MAX_CELLS};
use crate::assets::palette::{BLACK, Colour};
use crate::assets::picture::{Native, Picture};
use crate::library::prelude::*;
use crate::library::screen::{self, colour_name};
use crate::library::storage;
use crate::source::{Diagnostic, Span};
use crate::tree::ObjectId;

/// No more than this fits in memory beside a bitmap.
const MAX_BYTES: usize = 54_000;

pub const FORMS: &[Form] = &[
    Form::function(
        "= IMAGE {WIDTH | HEIGHT}(image)",
        "The size in pixels of an image, or of each frame.",
        size,
    ),
    Form::function(
        "= {FRAMES | FRAMES COUNT | FRAME COUNT | IMAGES COUNT | TILE COUNT}(image)",
        "The frames of an atlas, or of one strip of a sequence; 1 for an image.",
        |cx, args| {
            let image = Image::read(cx, slot(args, "image")?)?;
            Ok(match &image.sheet {
                Some(sheet) if sheet.strip_length() > 255 => {
                    Expr::word(sheet.strip_length() as i64)
                }
                Some(sheet) => Expr::byte(sheet.strip_length() as i64),
                None => image.address.peek(Type::Byte),
            })
        },
    ),
    Form::function(
        "= IMAGE(image [{SEQUENCE | STRIP} strip] [{FRAME | TILE} [NAMED] frame])",
        "One frame as an image of its own.",
        extract,
    ),
    Form::function(
        "= IMAGEREF(image)",
        "A reference to an image, atlas or sequence, which one variable can change between.",
        |cx, args| {
            Ok(Image::read(cx, slot(args, "image")?)?
                .address
                .to(Type::ImageRef))
        },
    ),
];

/// How pictures are turned into bytes.
#[derive(Clone, Copy)]
pub struct Format {
    pub mode: BitmapMode,
    /// The colour of the file that stands for the multicolour screen's background.
    pub background: Colour,
    /// The colour of the file that is drawn with all bits set.
    pub solid: Option<Colour>,
    pub packed: bool,
}

impl Format {
    /// For the mode that the statement above sets; hires if that is text.
    pub fn current(cx: &mut Context) -> Self {
        let mode = screen::mode(cx).bitmap().unwrap_or(BitmapMode::Hires);
        Self {
            mode,
            background: BLACK,
            solid: None,
            packed: false,
        }
    }
}

pub struct Sheet {
    pub name: String,
    /// All of one size, and at least one.
    pub frames: Vec<Picture>,
    /// The frames that STRIP picks from, by their numbers. Without them, all the frames are one strip.
    pub strips: Vec<Vec<usize>>,
    /// The frames that NAMED knows.
    pub names: FxHashMap<String, usize>,
    pub format: Format,
    /// Whether NEW made it.
    pub is_blank: bool,
    /// About its colours; given when it is first drawn on a bitmap, since sprites have no cells.
    warning: Cell<Option<Diagnostic>>,
    /// Where each frame starts.
    offsets: Vec<u16>,
    /// The offsets in memory, without and with strips.
    tables: [OnceCell<ObjectId>; 2],
}

/// A sheet in the form that the runtime reads.
pub struct Converted {
    pub sheet: Sheet,
    pub bytes: Vec<u8>,
}

impl Sheet {
    pub fn new(name: impl Into<String>, frames: Vec<Picture>, format: Format) -> Self {
        let (strips, names, warning, offsets, tables) = Default::default();
        Self {
            name: name.into(),
            frames,
            strips,
            names,
            format,
            is_blank: false,
            warning,
            offsets,
            tables,
        }
    }

    pub fn width(&self) -> usize {
        self.frames.first().map_or(0, Picture::width)
    }

    pub fn height(&self) -> usize {
        self.frames.first().map_or(0, Picture::height)
    }

    /// Whether it fills a multicolour screen, so that the background is the picture's to choose.
    pub fn hides_the_paper(&self) -> bool {
        let mode = self.format.mode;
        let (columns, rows) = mode.cells(self.width(), self.height());
        mode == BitmapMode::Multicolour
            && columns >= 40
            && rows >= 25
            && self
                .frames
                .iter()
                .all(|frame| !frame.pixels().contains(&None))
    }

    /// Whether its file was drawn for the multicolour bitmap and nothing else.
    pub fn needs_multicolour_bitmap(&self) -> bool {
        matches!(
            self.frames[0].native(),
            Some(Native::MulticolourBitmap { .. })
        )
    }

    pub fn strip_length(&self) -> usize {
        self.strips
            .iter()
            .map(Vec::len)
            .max()
            .unwrap_or(self.frames.len())
    }

    pub fn convert(self, cx: &mut Context) -> Result<Converted> {
        let Format {
            mode,
            background,
            solid,
            ..
        } = self.format;
        let (columns, rows) = mode.cells(self.width(), self.height());
        if columns.max(rows) > MAX_CELLS {
            let (name, width, height) = (&self.name, self.width(), self.height());
            return Err(error(
                cx.span(),
                format!("{name} is {width}x{height}, which is far larger than the screen"),
            ));
        }
        let frames: Vec<Frame> = self
            .frames
            .iter()
            .map(|frame| Frame::convert(frame, mode, background, solid))
            .collect();
        self.encode(cx, &frames)
    }

    /// Packing is given up if it saves nothing.
    pub(super) fn encode(mut self, cx: &mut Context, frames: &[Frame]) -> Result<Converted> {
        let size = |frames: &[Vec<u8>]| frames.iter().map(Vec::len).sum::<usize>();
        let plain: Vec<Vec<u8>> = frames.iter().map(Frame::plain).collect();
        let smaller = self
            .format
            .packed
            .then(|| frames.iter().map(Frame::packed).collect::<Vec<_>>());
        let smaller = smaller.filter(|packed| size(packed) < size(&plain));
        self.format.packed = smaller.is_some();
        let encoded = smaller.unwrap_or(plain);
        if size(&encoded) > MAX_BYTES {
            let message = format!(
                "{} needs {} bytes, which is more than the C64 has room for",
                self.name,
                size(&encoded)
            );
            return Err(error(cx.span(), message));
        }
        if self.format.packed {
            let longest = frames.iter().map(Frame::row_size).max().unwrap_or(0);
            cx.setting_at_least(setting::PICTURE_ROW_SIZE, longest as i32);
            cx.require(symbol::PICTURE_UNPACK_ROW);
        }
        let mut bytes = vec![self.strip_length() as u8];
        for frame in encoded {
            self.offsets.push(bytes.len() as u16);
            bytes.extend(frame);
        }
        self.warning.set(self.describe_clashes(cx.span(), frames));
        Ok(Converted { sheet: self, bytes })
    }

    fn report_clashes(&self, cx: &mut Context) {
        if let Some(warning) = self.warning.take() {
            cx.report(warning);
        }
    }

    fn describe_clashes(&self, span: Span, frames: &[Frame]) -> Option<Diagnostic> {
        let mut clashes = (frames.iter().enumerate())
            .flat_map(|(number, frame)| frame.clashes.iter().map(move |clash| (number, clash)));
        let (
            frame,
            Clash {
                corner: (x, y),
                colours,
            },
        ) = clashes.next()?;
        let limit = match self.format.mode {
            BitmapMode::Hires => "a hires cell of 8x8 shows two colours".to_owned(),
            BitmapMode::Multicolour => {
                format!(
                    "a multicolour cell of 4x8 shows three colours besides {}",
                    colour_name(self.format.background)
                )
            }
        };
        let in_frame = if frames.len() > 1 {
            format!(" of frame {frame}")
        } else {
            String::new()
        };
        let names: Vec<_> = colours.iter().map(|&colour| colour_name(colour)).collect();
        let message = format!(
            "{} has too many colours in the cell at {x},{y}{in_frame}",
            self.name
        );
        let warning = Diagnostic::warning(span, message)
            .note(format!("{limit}, and this has {}", names.join(", ")));
        Some(match clashes.count() {
            0 => warning,
            others => warning.note(format!("other cells with too many colours: {others}")),
        })
    }

    /// The number of each frame, or of each frame of each strip.
    pub fn frame_numbers(&self, by_strip: bool) -> Vec<usize> {
        if !by_strip || self.strips.is_empty() {
            return (0..self.frames.len()).collect();
        }
        let length = self.strip_length();
        let strips = self.strips.iter();
        strips
            .flat_map(|strip| strip.iter().copied().cycle().take(length))
            .collect()
    }

    fn frame_offsets(&self, by_strip: bool) -> Vec<u16> {
        let numbers = self.frame_numbers(by_strip).into_iter();
        numbers.map(|frame| self.offsets[frame]).collect()
    }
}

impl Converted {
    /// Puts the sheet in the program, where it stays only if it is used, and gives its value.
    pub fn store(self, cx: &mut Context, ty: Type) -> Expr {
        let address = cx.data(Object::asset(&self.sheet.name, &self.bytes));
        cx.describe(address.to(ty), Resource::Sheet(Rc::new(self.sheet)))
    }

    /// Makes room for the sheet outside the program's file, and writes only its headers at the start.
    pub fn store_blank(self, cx: &mut Context, ty: Type) -> Expr {
        let address = cx.data(Object::zeroed(&self.sheet.name, 1, self.bytes.len() as u32));
        let frames = self.sheet.frames.len();
        let frame_size = (self.bytes.len() - 1) / frames;
        cx.at_start(|cx| {
            cx.poke(address.clone(), Expr::byte(self.bytes[0]));
            let write_header = |cx: &mut Context, frame: Expr| {
                let frame = cx.keep(address.clone() + frame * frame_size as i64);
                for (offset, &byte) in (1..=HEADER_SIZE)
                    .zip(&self.bytes[1..])
                    .filter(|(_, byte)| **byte != 0)
                {
                    cx.poke(frame.clone() + offset, Expr::byte(byte));
                }
            };
            if frames == 1 || self.sheet.format.packed {
                write_header(cx, Expr::word(0));
            } else {
                cx.count_up(Expr::word(frames as i64), write_header);
            }
        });
        cx.describe(address.to(ty), Resource::Sheet(Rc::new(self.sheet)))
    }

    /// Puts the sheet in the open STORAGE block, and gives the slot `target` room for it.
    pub fn put_on_disk(self, cx: &mut Context, args: &Arguments, ty: Type) -> Result<()> {
        storage::store(cx, args, self.bytes.clone())?;
        self.sheet.report_clashes(cx);
        if args.get("target").is_some() {
            let (target, blank) = (cx.target(args, "target", ty)?, self.store_blank(cx, ty));
            cx.assign(&target, blank)?;
        }
        Ok(())
    }
}

/// The value of an image, atlas, sequence or reference.
#[derive(Clone)]
pub struct Image {
    pub address: Expr,
    /// `None` if it is known only when the program runs.
    pub sheet: Option<Rc<Sheet>>,
}

impl Image {
    pub fn read(cx: &mut Context, written: &ast::Expr) -> Result<Self> {
        let value = cx.value(written)?;
        let sheet = match value.ty {
            Type::Image | Type::Images | Type::Sequence | Type::Tileset => cx.sheet_of(&value),
            Type::ImageRef | Type::Buffer => None,
            _ => return Err(cx.mismatch(written, "an image", &value)),
        };
        Ok(Self {
            address: value.bare().clone().to(Type::Word),
            sheet,
        })
    }

    /// The address of the frame that the slots `strip` and `frame` pick.
    pub fn chosen_frame(&self, cx: &mut Context, args: &Arguments) -> Result<Expr> {
        let (strip, frame) = self.choice(cx, args)?;
        Ok(self.frame(cx, strip, frame))
    }

    pub fn choice(&self, cx: &mut Context, args: &Arguments) -> Result<(Option<Expr>, Expr)> {
        let strip = cx.optional(args, "strip", Type::Word)?;
        let Some(written) = args.get("frame") else {
            return Ok((strip, Expr::word(0)));
        };
        let bare = match &written.kind {
            ast::ExprKind::Unary(ast::UnaryOp::Immediate, inner) => Some(&**inner),
            _ => args.has("NAMED").then_some(written),
        };
        let named = match (bare.map(|bare| &bare.kind), &self.sheet) {
            (Some(ast::ExprKind::Name(name)), Some(sheet)) => sheet.names.get(&name.to_string()),
            _ => None,
        };
        let frame = match named {
            Some(&number) => Expr::word(number as i64),
            None => cx.value_as(written, Type::Word)?,
        };
        if let (Some(sheet), Some(number)) = (&self.sheet, frame.as_constant()) {
            let count = if strip.is_some() {
                sheet.strip_length()
            } else {
                sheet.frames.len()
            };
            if number >= count as i64 {
                let message = format!(
                    "there is no frame {number}: those of {} are 0 to {}",
                    sheet.name,
                    count - 1
                );
                cx.warn(written.span, message);
            }
        }
        Ok((strip, frame))
    }

    pub fn frame(&self, cx: &mut Context, strip: Option<Expr>, frame: Expr) -> Expr {
        if let Some(sheet) = &self.sheet {
            sheet.report_clashes(cx);
        }
        let (address, frame, by_strip) =
            (self.address.clone(), frame.to(Type::Word), strip.is_some());
        let Some(sheet) = &self.sheet else {
            if strip.is_none() && frame.as_constant() == Some(0) {
                return address + 1;
            }
            let address = cx.keep(address);
            let length = address.clone().peek(Type::Byte);
            let number = strip.map_or(frame.clone(), |strip| strip.to(Type::Word) * length + frame);
            return Expr::call(routine::PICTURE_FRAME, [address + 1, number], Type::Word);
        };
        let length = sheet.strip_length() as i64;
        let number = strip.map_or(frame.clone(), |strip| strip.to(Type::Word) * length + frame);
        let offsets = sheet.frame_offsets(by_strip);
        if let Some(number) = number.as_constant() {
            return address + i64::from(offsets[number as usize % offsets.len()]);
        }
        let table = *sheet.tables[usize::from(by_strip)].get_or_init(|| {
            let bytes: Vec<u8> = offsets
                .iter()
                .flat_map(|offset| offset.to_le_bytes())
                .collect();
            let table = Object::bytes(format!("frames of {}", sheet.name), &bytes);
            cx.object(Object {
                stride: 2,
                count: offsets.len() as u32,
                ..table
            })
        });
        address + Place::element(table, number, Type::Word).read()
    }
}

fn size(cx: &mut Context, args: &Arguments) -> Result<Expr> {
    let across = args.has("WIDTH");
    let image = Image::read(cx, slot(args, "image")?)?;
    let size = match image.sheet {
        Some(sheet) => Expr::word(if across {
            sheet.width()
        } else {
            sheet.height()
        } as i64),
        None => {
            let cell = if across {
                Format::current(cx).mode.cell_width()
            } else {
                8
            };
            let cells = (image.address + if across { 1 } else { 2 }).peek(Type::Byte);
            cells.to(Type::Word) * cell as i64
        }
    };
    Ok(size.to(Type::Integer))
}

fn extract(cx: &mut Context, args: &Arguments) -> Result<Expr> {
    let image = Image::read(cx, slot(args, "image")?)?;
    let (strip, frame) = image.choice(cx, args)?;
    let known_strip = strip.as_ref().map(Expr::as_constant);
    let picture = image
        .sheet
        .as_ref()
        .zip(frame.as_constant())
        .and_then(|(sheet, frame)| {
            let number = match known_strip {
                None => frame as usize,
                Some(strip) => *sheet.strips.get(strip? as usize)?.get(frame as usize)?,
            };
            let name = format!("{} frame {number}", sheet.name);
            Some(Sheet::new(
                name,
                vec![sheet.frames.get(number)?.clone()],
                sheet.format,
            ))
        });
    match picture {
        Some(picture) => Ok(picture.convert(cx)?.store(cx, Type::Image)),
        None => match image.sheet.clone().filter(|_| strip.is_none()) {
            Some(sheet) => {
                let (frame, number) = (cx.keep(frame), cx.variable("frame number", Type::Word));
                cx.store(&number, frame.clone());
                let address = (image.frame(cx, None, frame) - 1).to(Type::Image);
                Ok(cx.describe(address, Resource::Frame(sheet, number)))
            }
            None => Ok((image.frame(cx, strip, frame) - 1).to(Type::Image)),
        },
    }
}
