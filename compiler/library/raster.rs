//! Code that follows the beam: raster interrupts and copper lists.
//!
//! A copper list is compiled in place, as a chain of raster subroutines that each name the next.

use std::collections::BTreeMap;

use crate::library::prelude::*;
use crate::library::sprites;
use crate::library::time::is_ntsc;
use crate::source::Span;
use crate::tree::{Assembly, Label, StmtKind};

const LAST_LINE: i64 = 311;
/// On the oldest such chip. What is meant for a later line happens here.
const LAST_NTSC_LINE: i64 = 261;
/// Statements from here on may last into the next frame.
const LATE_LINE: i64 = 240;
/// Over a shorter gap, leaving the interrupt and coming back could miss the line.
const LINES_WORTH_LEAVING: i64 = 4;
/// The same where the scheduler, which is slower and exact, shares the interrupt out.
const LINES_WORTH_SCHEDULING: i64 = 12;

pub const FORMS: &[Form] = &[
    Form::function(
        "= RASTER LINE",
        "The line that the beam is on, from 0 to 311.",
        |_, _| Ok(Expr::call(routine::RASTER_LINE, [], Type::Word)),
    ),
    Form::statement(
        "[NEXT] RASTER {AT line WITH handler:label | handler:label AT line}",
        "Has the code at a label run whenever the beam reaches a line; with NEXT, also ends the raster code that is running.",
        |cx, args| {
            let line = cx.arg_as(args, "line", Type::Word)?;
            let handler = cx.handler(args, "handler")?;
            let line = cx.keep(line);
            warn_if_near_a_split(cx, line.as_constant());
            interrupt_at(cx, handler, line.clone());
            run_on_if_late(cx, args.has("NEXT").then_some(handler), line);
            if args.has("NEXT") {
                cx.emit(StmtKind::Return);
            }
            Ok(())
        },
    ),
    Form::statement(
        "RASTER OFF",
        "Stops raster code, or the copper list, until the next RASTER AT or COPPER USE.",
        |cx, _| {
            cx.call(routine::RASTER_OFF, []);
            Ok(())
        },
    )
    .extension(),
    Form::statement(
        "NEXT RASTER",
        "Ends raster code, which runs again in the next frame.",
        |cx, _| {
            cx.emit(StmtKind::Return);
            Ok(())
        },
    )
    .extension(),
    Form::statement(
        "BEGIN COPPER [name]",
        "Starts a list of statements that runs in every frame, in step with the beam; one without a name is in use from the start.",
        begin_list,
    ),
    Form::statement("{END COPPER | ENDCOPPER}", "Ends a copper list.", end_list),
    Form::statement(
        "COPPER USE name",
        "Changes to the copper list with this name.",
        use_list,
    ),
    Form::statement(
        "[COPPER] WAIT LINE line",
        "In a copper list, holds the statements below until the beam reaches this line.",
        wait_line,
    ),
    Form::statement(
        "COPPER NOP",
        "In a copper list, lets a few cycles pass.",
        |cx, _| {
            open_list(cx)?;
            let nop = Assembly::new(vec![("nop".into(), cx.span())]);
            cx.emit(StmtKind::Assembly(nop));
            Ok(())
        },
    ),
    Form::statement(
        "COPPER COLOR {BACKGROUND | BORDER | index,} colour",
        "In a copper list, sets a colour register.",
        |cx, args| {
            open_list(cx)?;
            let register = match args.has("BORDER") {
                true => Expr::symbol(symbol::VIC_BORDER),
                false => {
                    Expr::symbol(symbol::VIC_BACKGROUND)
                        + (cx.arg_or(args, "index", Expr::byte(0))? & 3)
                }
            };
            let colour = cx.arg_as(args, "colour", Type::Byte)?;
            cx.poke(register, colour);
            Ok(())
        },
    ),
    Form::statement(
        "{COPPER {POKE | POKEW | POKED | STORE} | STORE} address, value [AS type:type]",
        "In a copper list, writes a value to memory.",
        |cx, args| {
            let target = copper_target(cx, args)?;
            let value = cx.integer(args, "value")?;
            cx.store(&target, value);
            Ok(())
        },
    ),
    Form::statement(
        "[COPPER] MOVE address, source [AS type:type]",
        "In a copper list, copies a value from the second address to the first.",
        |cx, args| {
            let target = copper_target(cx, args)?;
            let source = cx.arg_as(args, "source", Type::Word)?;
            cx.store(&target, source.peek(target.ty));
            Ok(())
        },
    ),
];

#[derive(Default)]
pub struct Copper {
    /// Where each list starts, by name.
    lists: BTreeMap<String, Label>,
    open: Option<OpenList>,
}

#[derive(Clone, Copy)]
struct OpenList {
    span: Span,
    start: Label,
    after: Label,
    line: i64,
}

fn interrupt_at(cx: &mut Context, handler: Label, line: Expr) {
    cx.state().has_raster_code = true;
    let line = cx.keep(line);
    let line = match line
        .as_constant()
        .is_some_and(|line| line <= LAST_NTSC_LINE)
    {
        true => line,
        false => {
            let last = Expr::choose(is_ntsc(), Expr::word(LAST_NTSC_LINE), LAST_LINE);
            Expr::choose(line.clone().above(last.clone()), last, line)
        }
    };
    cx.later(move |cx| {
        let entry = if has_scheduler(cx) {
            settled(cx, handler)
        } else {
            handler
        };
        cx.call(
            routine::RASTER_AT,
            [Expr::address(Symbol::Handler(entry)), line],
        );
        Ok(())
    });
}

fn warn_if_near_a_split(cx: &mut Context, line: Option<i64>) {
    let Some(line) = line else { return };
    cx.later(move |cx| {
        let mut splits = cx.state().scroller.splits.iter().copied();
        if let Some(split) = splits.find(|split| (split - line).abs() < LINES_WORTH_SCHEDULING) {
            let message = format!(
                "this is within {LINES_WORTH_SCHEDULING} lines of the map's edge at line {split}, so one of the two may come late"
            );
            cx.warn(cx.span(), message);
        }
        Ok(())
    });
}

/// Known once the last line has been read.
fn has_scheduler(cx: &mut Context) -> bool {
    sprites::is_multiplexed(cx) || cx.state().scroller.is_used
}

/// A way into a handler that first waits for the start of its line.
fn settled(cx: &mut Context, handler: Label) -> Label {
    let (entry, after) = (cx.named_label("raster_entry"), cx.new_label());
    cx.goto(after);
    cx.place_label(entry);
    cx.call(routine::RASTER_SETTLE, []);
    cx.goto(handler);
    cx.place_label(after);
    entry
}

/// The line that RASTER AT last asked for, if a NEXT RASTER AT may ask for one that NTSC lacks.
#[derive(Default)]
pub struct LateLine(Option<Place>);

/// On NTSC all such lines are one, so the code for a later one follows straight on.
fn run_on_if_late(cx: &mut Context, next: Option<Label>, line: Expr) {
    let next = next.filter(|_| line.as_constant().is_none_or(|it| it > LAST_NTSC_LINE));
    if next.is_some() && cx.state().late_raster_line.0.is_none() {
        cx.state().late_raster_line.0 = Some(cx.variable("raster_line_asked", Type::Word));
    }
    cx.later(move |cx| {
        if let Some(asked) = cx.state().late_raster_line.0.clone() {
            let before = cx.keep(asked.read());
            cx.store(&asked, line.clone());
            if let Some(handler) = next {
                let follows = before.clone().at_least(LAST_NTSC_LINE) & line.above(before);
                cx.goto_if(follows & is_ntsc().differs(0), handler);
            }
        }
        Ok(())
    });
}

/// Names the next subroutine of a list.
fn hand_over(cx: &mut Context, handler: Label, line: i64) {
    match u8::try_from(line) {
        Ok(line) => cx.call(
            routine::RASTER_NEXT,
            [Expr::address(Symbol::Handler(handler)), Expr::byte(line)],
        ),
        Err(_) => interrupt_at(cx, handler, Expr::word(line)),
    }
}

fn open_list(cx: &mut Context) -> Result<OpenList> {
    let open = cx.state().copper.open;
    open.ok_or_else(|| {
        error(
            cx.span(),
            "this belongs between BEGIN COPPER and END COPPER",
        )
    })
}

fn list_name(cx: &mut Context, args: &Arguments) -> Result<String> {
    match args.get("name") {
        Some(name) => cx.constant_text(name),
        None => Ok(String::new()),
    }
}

fn begin_list(cx: &mut Context, args: &Arguments) -> Result<()> {
    let (name, span) = (list_name(cx, args)?, cx.span());
    let (start, after) = (cx.named_label("copper"), cx.new_label());
    cx.state().has_raster_code = true;
    let copper = &mut cx.state().copper;
    if copper.open.is_some() {
        return Err(error(span, "a copper list cannot be inside another"));
    }
    copper.open = Some(OpenList {
        span,
        start,
        after,
        line: 0,
    });
    let is_repeated = copper.lists.insert(name.clone(), start).is_some();
    if name.is_empty() {
        cx.at_start(|cx| interrupt_at(cx, start, Expr::word(0)));
    }
    cx.goto(after);
    cx.place_label(start);
    cx.later(move |cx| match cx.state().copper.open {
        Some(open) if open.span == span => Err(error(span, "this BEGIN COPPER has no END COPPER")),
        _ => Ok(()),
    });
    match is_repeated {
        true => Err(error(span, "there is already a copper list with this name")),
        false => Ok(()),
    }
}

fn end_list(cx: &mut Context, _: &Arguments) -> Result<()> {
    let list = open_list(cx)?;
    hand_over(cx, list.start, 0);
    if list.line >= LATE_LINE {
        let done = cx.new_label();
        let beam = Expr::call(routine::RASTER_LINE, [], Type::Word);
        cx.goto_if(beam.at_least(LATE_LINE), done);
        cx.poke(Expr::symbol(symbol::VIC_IRQ_STATUS), Expr::byte(1));
        cx.goto(list.start);
        cx.place_label(done);
    }
    cx.emit(StmtKind::Return);
    cx.place_label(list.after);
    cx.state().copper.open = None;
    Ok(())
}

fn use_list(cx: &mut Context, args: &Arguments) -> Result<()> {
    let (name, span) = (list_name(cx, args)?, cx.span());
    cx.later(move |cx| {
        let start = cx.state().copper.lists.get(&name).copied();
        let start = start
            .ok_or_else(|| error(span, format!("there is no copper list named \"{name}\"")))?;
        interrupt_at(cx, start, Expr::word(0));
        Ok(())
    });
    Ok(())
}

fn wait_line(cx: &mut Context, args: &Arguments) -> Result<()> {
    let list = open_list(cx)?;
    let line = cx.constant(args, "line", 0..=LAST_LINE)?;
    if line <= list.line {
        return Ok(());
    }
    cx.state().copper.open = Some(OpenList { line, ..list });
    warn_if_near_a_split(cx, Some(line));
    cx.later(move |cx| {
        match has_scheduler(cx) && line < 256 {
            true if line - list.line >= LINES_WORTH_SCHEDULING => {
                resume_at(cx, line, line);
                cx.call(routine::RASTER_SETTLE, []);
            }
            true => watch_for(cx, list, line, false),
            false => watch_for(cx, list, line, line - list.line >= LINES_WORTH_LEAVING),
        }
        Ok(())
    });
    Ok(())
}

/// Leaves the interrupt, and goes on with a list's `line` once the beam is at `from`.
fn resume_at(cx: &mut Context, line: i64, from: i64) {
    let next = cx.named_label(format!("copper_line_{line}"));
    hand_over(cx, next, from);
    cx.emit(StmtKind::Return);
    cx.place_label(next);
}

/// The interrupt comes a line early and then watches the beam, so that changes start at the edge.
fn watch_for(cx: &mut Context, list: OpenList, line: i64, leaves: bool) {
    let (is_on_ntsc, reached) = (line <= LAST_NTSC_LINE, cx.new_label());
    let ntsc_has_room = LAST_NTSC_LINE - list.line >= LINES_WORTH_LEAVING;
    if !is_on_ntsc && !ntsc_has_room {
        cx.goto_if(is_ntsc(), reached);
    }
    if leaves {
        resume_at(cx, line, line - 1);
    }
    if !is_on_ntsc && ntsc_has_room {
        cx.goto_if(is_ntsc(), reached);
    }
    let lead = Place::runtime(symbol::VIC_RASTER, Type::Byte).read() - Expr::byte(line);
    let mut is_early = lead.to(Type::SignedByte).below(0);
    if line > 256 {
        // A beam that is already back at the top has passed it.
        is_early = is_early
            & Place::runtime(symbol::VIC_CONTROL_1, Type::Byte)
                .read()
                .above(127);
    }
    if line > 256 && list.line < 256 && line - list.line < LINES_WORTH_LEAVING {
        let control = Place::runtime(symbol::VIC_CONTROL_1, Type::Byte);
        cx.repeat_while(control.read().below(128), |_| ());
    }
    cx.repeat_while(is_early, |_| ());
    cx.place_label(reached);
}

fn copper_target(cx: &mut Context, args: &Arguments) -> Result<Place> {
    open_list(cx)?;
    let ty = match args.type_in("type") {
        Some(written) => cx.named_type(written)?,
        None if args.has("POKEW") => Type::Word,
        None if args.has("POKED") => Type::Dword,
        None => Type::Byte,
    };
    if !ty.is_integer() {
        return Err(error(cx.span(), "a copper list can write only integers"));
    }
    Ok(Place::memory(cx.arg_as(args, "address", Type::Word)?, ty))
}
