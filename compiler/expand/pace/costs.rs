//! How much longer each operation takes with ugbc 1.17.2 than here, from timing both in VICE.

use crate::abi::{RoutineId, routine};
use crate::tree::strings::{self, StringOp};
use crate::tree::visit::Node;
use crate::tree::{
    Expr, ExprKind, Operator, Place, PlaceKind, Program, RuntimeCall, Screens, StmtKind, Type,
};

/// What a string is taken to hold if its length is not known.
const USUAL_LENGTH: u32 = 6;

#[derive(Clone, Copy, Default)]
pub struct Cost {
    pub cycles: u32,
    /// How many times as long the whole statement takes, besides, if that is more than once.
    pub stretch: f32,
}

const fn cost(cycles: u32, stretch: f32) -> Cost {
    Cost { cycles, stretch }
}

/// The routines that differ by more than the passing of their arguments.
const ROUTINES: &[(&[RoutineId], Cost)] = &[
    (&[routine::PLOT.id()], cost(200, 0.0)),
    (&[routine::PAINT.id()], cost(0, 5.1)),
    (&[routine::DRAW_DIGITS.id()], cost(0, 15.0)),
    (&[routine::DRAW_LETTERS.id()], cost(0, 5.2)),
    (
        &[routine::PUT_IMAGE.id(), routine::PUT_IMAGE_AT_CELL.id()],
        cost(0, 2.2),
    ),
    (&[routine::SCREEN_CLS.id()], cost(0, 2.0)),
    (
        &[
            routine::CONSOLE_SCROLL_UP.id(),
            routine::CONSOLE_SCROLL_DOWN.id(),
            routine::CONSOLE_SCROLL_LEFT.id(),
            routine::CONSOLE_SCROLL_RIGHT.id(),
        ],
        cost(0, 1.6),
    ),
    (&[routine::PUT_TILE.id()], cost(600, 0.0)),
    (&[routine::TILE_AT.id()], cost(250, 0.0)),
    (&[routine::MSPRITE_AT.id()], cost(1100, 0.0)),
    (&[routine::STRING_SEARCH.id()], cost(700, 0.0)),
    (&[routine::RANDOM_BELOW_BYTE.id()], cost(400, 0.0)),
    (&[routine::RANDOM_BELOW_WORD.id()], cost(700, 0.0)),
    (&[routine::RANDOM_BELOW_LONG.id()], cost(2700, 0.0)),
    (
        &[routine::KEY_READ.id(), routine::KEY_CHARACTER.id()],
        cost(4500, 0.0),
    ),
    (&[routine::WORD_SQUARE_ROOT.id()], cost(500, 0.0)),
    (&[routine::SOUND_TONE.id()], cost(1200, 0.0)),
    (&[routine::FLOAT_ADD.id()], cost(1500, 0.0)),
    (&[routine::FLOAT_SUBTRACT.id()], cost(3500, 0.0)),
    (
        &[
            routine::FLOAT_MULTIPLY.id(),
            routine::FLOAT_DIVIDE.id(),
            routine::FLOAT_SCALE.id(),
        ],
        cost(4300, 0.0),
    ),
    (&[routine::FLOAT_COMPARE.id()], cost(1000, 0.0)),
    (&[routine::FLOAT_TO_LONG.id()], cost(2200, 0.0)),
    (
        &[
            routine::FLOAT_FROM_INTEGER.id(),
            routine::FLOAT_FROM_WORD.id(),
            routine::FLOAT_FROM_LONG.id(),
            routine::FLOAT_FROM_DWORD.id(),
        ],
        cost(650, 0.0),
    ),
    (
        &[
            routine::FLOAT_SINE.id(),
            routine::FLOAT_COSINE.id(),
            routine::FLOAT_TANGENT.id(),
        ],
        cost(30_000, 0.0),
    ),
];

/// What a pass of a FOR loop costs besides the operations that it is made of here.
pub fn for_pass(index: Type) -> u32 {
    70 + 30 * bytes(index)
}

/// Of the node alone, without what is in it.
pub fn of(program: &Program, node: Node) -> Cost {
    if let Some(called) = node.called() {
        let listed = ROUTINES.iter().find(|(names, _)| names.contains(&called));
        return listed.map_or(cost(15, 0.0), |it| it.1);
    }
    let cycles = match node {
        Node::Stmt(statement) => match &statement.kind {
            StmtKind::Store(place, _) if place.ty == Type::String => 900,
            StmtKind::Store(place, _) => 7 * bytes(place.ty) + finding(program, place),
            StmtKind::Branch(..) | StmtKind::If(..) => 6,
            StmtKind::Switch(_, cases, _) => 20 * cases.len() as u32,
            _ => 0,
        },
        Node::Expr(value) => match &value.kind {
            ExprKind::String(StringOp::Print(_), text) => {
                return printing(&program.screens, &text[0]);
            }
            _ => operation(program, value),
        },
    };
    cost(cycles, 0.0)
}

fn bytes(ty: Type) -> u32 {
    u32::from(ty.size()).min(4)
}

fn operation(program: &Program, value: &Expr) -> u32 {
    let size = bytes(value.ty);
    match &value.kind {
        ExprKind::Constant(_) => 8,
        ExprKind::Read(place) => finding(program, place),
        ExprKind::Resize(inner) if bytes(inner.ty) < size => 8,
        ExprKind::Binary(Operator::Multiply, _) if size == 4 => 700,
        ExprKind::Binary(Operator::Multiply, _) => 200,
        ExprKind::Binary(Operator::Divide | Operator::Remainder, _) if size == 1 => 220,
        ExprKind::Binary(Operator::Divide | Operator::Remainder, _) => 400 + 150 * size,
        ExprKind::Binary(..) => 10 * size,
        ExprKind::ShiftLeft(_, by) | ExprKind::ShiftRight(_, by) => (15 + 7 * by) * size,
        ExprKind::Compare(_, pair) => 8 + 12 * bytes(pair[0].ty),
        ExprKind::String(op, operands) => match op {
            StringOp::Decimal if is_one_bit(&operands[0]) => 3000,
            StringOp::Decimal => 17_500,
            StringOp::Exchange => 2700,
            StringOp::Appended { routine, .. } if *routine == routine::APPEND_INSERTED.id() => 4300,
            StringOp::Appended { routine, .. } if *routine == routine::APPEND_OVERLAID.id() => 7800,
            StringOp::Join => 700 * operands.len() as u32,
            StringOp::Slice | StringOp::Tail | StringOp::Repeat | StringOp::Appended { .. } => 1100,
            StringOp::Character | StringOp::CharacterIfAny | StringOp::Value => 350,
            _ => 60,
        },
        _ => 0,
    }
}

fn is_one_bit(value: &Expr) -> bool {
    matches!(&value.kind, ExprKind::Binary(Operator::And, pair) if pair[1].as_constant() == Some(1))
}

/// ugbc plots every shape a dot at a time. Gives a WORD of about how many, if the call draws one.
pub fn dots(call: &RuntimeCall) -> Option<Expr> {
    let at = |index: usize| call.arguments[index].clone().to(Type::Integer);
    let size = |signed: Expr, most: i64| {
        let size = Expr::choose(
            signed.clone().below(0),
            Expr::word(0) - signed.clone(),
            signed,
        );
        let size = size.to(Type::Word);
        Expr::choose(size.clone().above(most), Expr::word(most), size)
    };
    let (across, down) = (|| size(at(2) - at(0), 319), || size(at(3) - at(1), 199));
    let is = |routine: RoutineId| call.routine == routine;
    Some(match () {
        _ if call.arguments.iter().any(Expr::has_effects) => return None,
        _ if is(routine::LINE.id()) => Expr::choose(across().above(down()), across(), down()) + 1,
        _ if is(routine::BOX.id()) => (across() + down()) * 2,
        _ if is(routine::BAR.id()) => (across() + 1) * down(),
        _ if is(routine::CIRCLE.id()) => size(at(2), 319) * 5,
        _ if is(routine::ELLIPSE.id()) => (size(at(2), 319) + size(at(3), 319)) * 6,
        _ => return None,
    })
}

/// The cost of reaching a place.
fn finding(program: &Program, place: &Place) -> u32 {
    match &place.kind {
        PlaceKind::Variable(_) => 0,
        PlaceKind::Memory(_) => 30,
        PlaceKind::Element { object, index, .. } | PlaceKind::PackedBit { object, index } => {
            20 * bytes(place.ty) + wide_products(index, program.objects[*object].count > 256) * 680
        }
    }
}

/// ugbc multiplies for each further dimension: in words, unless the array is small and the index a byte.
fn wide_products(index: &Expr, is_large: bool) -> u32 {
    if let ExprKind::Binary(Operator::Add, sum) = &index.kind
        && let ExprKind::Binary(Operator::Multiply, pair) = &sum[0].kind
        && pair[1].as_constant().is_some()
    {
        let is_byte = matches!(&pair[0].kind, ExprKind::Resize(inner) if inner.ty.size() == 1);
        return u32::from(is_large || !is_byte) + wide_products(&pair[0], is_large);
    }
    0
}

fn printing(screens: &Screens, text: &Expr) -> Cost {
    let length = strings::characters(text).map_or(USUAL_LENGTH, |it| it.len() as u32);
    match screens {
        Screens {
            multicolour: true, ..
        } => cost(200 + 50 * length, 2.2),
        Screens { hires: true, .. } => cost(300 + 140 * length, 0.0),
        _ => cost(100 + 85 * length, 1.8),
    }
}
