//! BLIT: a formula over the bits of one or two pictures and the screen, compiled to a 6502 routine
//! that `cell_blit` calls for each byte.

use std::iter::Peekable;
use std::slice;

use rustc_hash::FxHashMap;

use super::put::{corner, each_cell};
use super::sheet::{Format, Image};
use crate::assets::bitmap::BitmapMode;
use crate::library::prelude::*;
use crate::syntax::ast::Part;
use crate::tree::Datum;

const MAX_PARTS: usize = 200;

pub const FORMS: &[Form] = &[
    Form::statement(
        "[DEFINE] BLIT name:name AS formula:{( | ) | SOURCE [number:atom] | DESTINATION | COPY | IGNORE | INVERSE | THRESHOLD | VALUE value:atom | A | B | AND | OR | XOR | MASKED}+",
        "Names a formula that combines the pixels of SOURCE 1, SOURCE 2 and the DESTINATION.",
        |cx, args| define(cx, args, "formula", |compiler| compiler.formula()),
    ),
    Form::statement(
        "[DEFINE] BLIT name:name {= | ':='} step:{COPY [A | B] | IGNORE | INVERSE | THRESHOLD | VALUE value | A | B | AND | OR | XOR | MASKED},+",
        "Names a formula by seven steps: for each source, to join them, for that result, for the screen, to join those, and for the whole.",
        |cx, args| define(cx, args, "step", |compiler| compiler.seven_steps()),
    ),
    Form::statement(
        "BLIT {IMAGE | IMAGES | ATLAS | BITMAP | BITMAPS} {source:name},+ [{SEQUENCE | STRIP} strip] [{FRAME | TILE} [NAMED] frame] [AT x?, y?] WITH name:name [DOUBLE Y]",
        "Draws one or two pictures of the same size through a formula, in the first one's colours or, for BITMAP, the screen's.",
        |cx, args| {
            let name = slot(args, "name")?;
            let formula = cx.state().blit_formulas.0.get(&name.to_string()).cloned();
            let formula = formula.ok_or_else(|| {
                error(name.span, format!("no BLIT statement above defines {name}"))
            })?;
            let sources: Vec<_> = args.all("source").collect();
            draw(
                cx,
                args,
                formula,
                &sources,
                !args.has("BITMAP") && !args.has("BITMAPS"),
            )
        },
    ),
];

#[derive(Clone)]
pub struct Formula {
    routine: Expr,
    reads_screen: bool,
    reads_second: bool,
}

#[derive(Default)]
pub struct Formulas(FxHashMap<String, Formula>);

mod opcode {
    pub const LDA_IMMEDIATE: u8 = 0xA9;
    pub const EOR_IMMEDIATE: u8 = 0x49;
    pub const LDA_INDIRECT_Y: u8 = 0xB1;
    /// Added to a zero-page opcode, this gives the one for `(pointer),Y`.
    pub const TO_INDIRECT_Y: u8 = 0x0C;
    pub const STA: u8 = 0x85;
    pub const AND: u8 = 0x25;
    pub const ORA: u8 = 0x05;
    pub const EOR: u8 = 0x45;
    pub const PHA: u8 = 0x48;
    pub const PLA: u8 = 0x68;
    pub const JSR: u8 = 0x20;
    pub const RTS: u8 = 0x60;
}

/// Code that leaves a byte in A.
type Code = Vec<Datum>;

fn bytes<const N: usize>(bytes: [u8; N]) -> Code {
    bytes.map(Datum::Byte).into()
}

fn zero_page(opcode: u8, name: abi::Symbol) -> Code {
    vec![Datum::Byte(opcode), Datum::Low(Symbol::Runtime(name), 0)]
}

/// A word of a formula, and the number after it.
type Word = (&'static str, Option<i64>);

struct Compiler<'a> {
    words: Peekable<slice::Iter<'a, Word>>,
    mode: BitmapMode,
}

impl Compiler<'_> {
    fn take(&mut self, word: &str) -> bool {
        self.words.next_if(|next| next.0 == word).is_some()
    }

    fn formula(&mut self) -> Option<Code> {
        let mut code = self.term()?;
        while self.words.peek().is_some_and(|next| next.0 != ")") {
            let operator = self.binary_operator()?;
            let right = self.term()?;
            code = self.binary(operator, code, right)?;
        }
        Some(code)
    }

    fn term(&mut self) -> Option<Code> {
        match *self.words.next()? {
            ("(", _) => self.formula().filter(|_| self.take(")")),
            ("SOURCE", None | Some(1)) => {
                Some(zero_page(opcode::LDA_INDIRECT_Y, symbol::FRAME_PIXELS))
            }
            ("SOURCE", Some(2)) => Some(zero_page(opcode::LDA_INDIRECT_Y, symbol::BLIT_OTHER)),
            ("DESTINATION", _) => Some(zero_page(opcode::LDA_INDIRECT_Y, symbol::CELL_PIXELS)),
            operator => self
                .term()
                .and_then(|operand| self.unary(operator, operand)),
        }
    }

    fn seven_steps(&mut self) -> Option<Code> {
        let step = |this: &mut Self, operand| {
            let operator = *this.words.next()?;
            this.unary(operator, operand)
        };
        let mut code = zero_page(opcode::LDA_INDIRECT_Y, symbol::FRAME_PIXELS);
        for other in [symbol::BLIT_OTHER, symbol::CELL_PIXELS] {
            let (left, right) = (
                step(self, code)?,
                step(self, zero_page(opcode::LDA_INDIRECT_Y, other))?,
            );
            let operator = self.binary_operator()?;
            code = self.binary(operator, left, right)?;
        }
        step(self, code)
    }

    fn binary_operator(&mut self) -> Option<&'static str> {
        self.take("COPY");
        self.words.next().map(|word| word.0)
    }

    fn unary(&self, operator: Word, operand: Code) -> Option<Code> {
        let threshold = Symbol::Runtime(routine::BLIT_THRESHOLD.into());
        let step = match (operator, self.mode) {
            (("COPY", _), _) | (("THRESHOLD", _), BitmapMode::Hires) => Vec::new(),
            (("THRESHOLD", _), _) => vec![
                Datum::Byte(opcode::JSR),
                Datum::Low(threshold, 0),
                Datum::High(threshold, 0),
            ],
            (("INVERSE", _), _) => bytes([opcode::EOR_IMMEDIATE, 0xFF]),
            (("IGNORE", _), _) => bytes([opcode::LDA_IMMEDIATE, 0]),
            (("VALUE", Some(value)), BitmapMode::Hires) => {
                bytes([opcode::LDA_IMMEDIATE, (value & 1) as u8 * 0xFF])
            }
            (("VALUE", Some(value)), _) => bytes([opcode::LDA_IMMEDIATE, (value & 3) as u8 * 0x55]),
            _ => return None,
        };
        Some([operand, step].concat())
    }

    fn binary(&self, operator: &str, left: Code, right: Code) -> Option<Code> {
        let (opcode, right) = match operator {
            "A" => return Some(left),
            "B" => return Some(right),
            "AND" => (opcode::AND, right),
            "OR" => (opcode::ORA, right),
            "XOR" => (opcode::EOR, right),
            "MASKED" => (opcode::AND, self.unary(("THRESHOLD", None), right)?),
            _ => return None,
        };
        if let [Datum::Byte(opcode::LDA_INDIRECT_Y), cell] = right[..] {
            return Some(
                [
                    left,
                    vec![Datum::Byte(opcode + opcode::TO_INDIRECT_Y), cell],
                ]
                .concat(),
            );
        }
        let (keep_right, combine) = (
            zero_page(opcode::STA, symbol::BLIT_SPARE),
            zero_page(opcode, symbol::BLIT_SPARE),
        );
        Some(
            [
                left,
                bytes([opcode::PHA]),
                right,
                keep_right,
                bytes([opcode::PLA]),
                combine,
            ]
            .concat(),
        )
    }
}

fn compile(
    cx: &mut Context,
    words: &[Word],
    parse: fn(&mut Compiler) -> Option<Code>,
) -> Option<Formula> {
    let mut compiler = Compiler {
        words: words.iter().peekable(),
        mode: Format::current(cx).mode,
    };
    let code = parse(&mut compiler).filter(|_| compiler.words.next().is_none())?;
    let [reads_screen, reads_second] = [symbol::CELL_PIXELS, symbol::BLIT_OTHER]
        .map(|pointer| code.contains(&Datum::Low(Symbol::Runtime(pointer), 0)));
    let routine = cx.data(Object::data(
        "blit formula",
        [code, bytes([opcode::RTS])].concat(),
    ));
    Some(Formula {
        routine,
        reads_screen,
        reads_second,
    })
}

fn define(
    cx: &mut Context,
    args: &Arguments,
    group: &str,
    parse: fn(&mut Compiler) -> Option<Code>,
) -> Result<()> {
    let name = slot(args, "name")?.to_string();
    let mut words: Vec<Word> = Vec::new();
    for part in args.groups(group).flat_map(Arguments::in_order) {
        match (part, words.last_mut()) {
            (Part::Word(word), _) => words.push((word, None)),
            (Part::Expr(what, number), Some(word)) => {
                word.1 = Some(cx.constant_in(number, what, 0..=255)?)
            }
            _ => {}
        }
    }
    let formula = (words.len() <= MAX_PARTS)
        .then(|| compile(cx, &words, parse))
        .flatten();
    let wrong = "this is not a BLIT formula such as ( ( INVERSE SOURCE 2 ) AND ( DESTINATION ) )";
    let formula = formula.ok_or_else(|| error(args.span, wrong))?;
    cx.state().blit_formulas.0.insert(name, formula);
    Ok(())
}

/// The formula for the AND, OR or NOT of a PUT statement.
pub fn simple_formula(cx: &mut Context, args: &Arguments) -> Option<Formula> {
    let words = match ["AND", "OR", "NOT"]
        .into_iter()
        .find(|word| args.has(word))?
    {
        "NOT" => vec![("INVERSE", None), ("SOURCE", None)],
        operator => vec![("SOURCE", None), (operator, None), ("DESTINATION", None)],
    };
    compile(cx, &words, |compiler| compiler.formula())
}

pub fn draw(
    cx: &mut Context,
    args: &Arguments,
    formula: Formula,
    sources: &[&ast::Expr],
    with_colours: bool,
) -> Result<()> {
    let (mut frames, mut sizes) = (Vec::new(), Vec::new());
    for source in sources {
        let image = Image::read(cx, source)?;
        if let Some(sheet) = &image.sheet {
            if sheet.format.packed && sources.len() > 1 {
                return Err(error(
                    source.span,
                    "a COMPRESSED picture cannot be combined with another",
                ));
            }
            sizes.push(sheet.format.mode.cells(sheet.width(), sheet.height()));
        }
        let frame = image.chosen_frame(cx, args)?;
        frames.push(cx.keep(frame));
    }
    let (first, second) = match &frames[..] {
        [only] => (only, only),
        [first, second] if sizes.first() == sizes.last() => (first, second),
        _ => {
            return Err(error(
                args.span,
                "BLIT takes one picture, or two of the same size",
            ));
        }
    };
    let at = corner(cx, args)?;
    if formula.reads_second {
        cx.store(
            &Place::runtime(symbol::BLIT_DISTANCE, Type::Word),
            second.clone() - first.clone(),
        );
    }
    let (choose, action) = match (with_colours, formula.reads_screen) {
        (false, _) => (routine::BLIT_CHOOSE, routine::CELL_BLIT_PIXELS),
        (true, false) => (routine::BLIT_CHOOSE, routine::CELL_BLIT),
        (true, true) => (routine::BLIT_CHOOSE_OVER, routine::CELL_BLIT_OVER),
    };
    cx.call(choose, [formula.routine]);
    each_cell(cx, first.clone(), at.x, at.y, action);
    Ok(())
}
