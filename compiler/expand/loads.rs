//! Leaves out the copy of `LOAD "file", address` where nothing could tell, and has the file there
//! from the start.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::ops::Range;

use super::flow::{Flow, Search};
use crate::abi::routine;
use crate::source::{Diagnostic, Span};
use crate::tree::visit::Node;
use crate::tree::{
    Datum, ExprKind, Load, ObjectId, Place, PlaceKind, Placed, Program, RuntimeCall, StmtKind,
    Symbol,
};

const CHIPS: Range<usize> = 0xD000..0xE000;
/// The sprite shapes, the screens and the text font; and the font of bitmaps, with the bitmap.
const TEXT_VIDEO: Range<usize> = 0x8000..0x9000;
const BITMAP_VIDEO: Range<usize> = 0x9800..0xC000;

impl Program {
    pub fn destination(&self, load: &Load) -> Range<usize> {
        let start = usize::from(load.address);
        start..start + self.objects[load.file].size() as usize
    }
}

pub fn settle(program: &mut Program) {
    if program.loads.is_empty() {
        return;
    }
    let late = files_loaded_late(program);
    let has_bitmap = program.screens.hires || program.screens.multicolour;
    put_in_place(program, |load, to| {
        let is_shown = overlap(to, &TEXT_VIDEO) || has_bitmap && overlap(to, &BITMAP_VIDEO);
        !load.is_packed && !is_shown && !late.contains(&load.file)
    });
}

/// For a program that has no room for the copies. Gives a warning for each that it could leave out.
pub fn give_up_copies(program: &mut Program) -> Vec<Diagnostic> {
    let message = "there is no room to keep this file, so it is loaded only once, at the start";
    let spans = put_in_place(program, |_, _| true).into_iter();
    spans
        .map(|span| Diagnostic::warning(span, message))
        .collect()
}

fn overlap(first: &Range<usize>, second: &Range<usize>) -> bool {
    first.start < second.end && second.start < first.end
}

/// Gives the statements that no longer copy. Files that take turns at an address always do.
fn put_in_place(program: &mut Program, may: impl Fn(&Load, &Range<usize>) -> bool) -> Vec<Span> {
    let key = |load: &Load| (load.file, load.address);
    let loads = std::mem::take(&mut program.loads);
    let mut distinct = loads.clone();
    distinct.sort_by_key(key);
    distinct.dedup_by_key(|load| key(load));
    // How many files each address gets, where the chips count as one.
    let mut files = vec![0_u8; 0x1_0000];
    let taken = distinct.iter().map(|load| program.destination(load));
    for range in taken
        .chain(program.placed.iter().map(Placed::addresses))
        .chain([CHIPS])
    {
        let counts = files.iter_mut().take(range.end).skip(range.start);
        counts.for_each(|count| *count = count.saturating_add(1));
    }
    let mut settled = BTreeSet::new();
    for load in distinct {
        let to = program.destination(&load);
        if may(&load, &to) && files[to].iter().all(|&count| count == 1) {
            let file = &program.objects[load.file];
            let bytes = file.contents.iter().map(|datum| match datum {
                Datum::Byte(byte) => *byte,
                _ => 0,
            });
            program.placed.push(Placed {
                name: file.name.clone(),
                address: load.address,
                bytes: bytes.collect(),
                is_code: false,
                span: load.span,
            });
            settled.insert(key(&load));
        }
    }
    let (settled, copied): (Vec<Load>, _) = loads.iter().partition(|it| settled.contains(&key(it)));
    program.loads = copied;
    for load in &settled {
        program.later[load.gap].clear();
    }
    settled.iter().map(|load| load.span).collect()
}

/// The files whose LOAD may run after something has used memory that a file is loaded to.
fn files_loaded_late(program: &Program) -> BTreeSet<ObjectId> {
    let flow = Flow::new(program);
    let files: BTreeSet<ObjectId> = program.loads.iter().map(|load| load.file).collect();
    let mut is_destination = vec![false; 0x1_0000];
    for load in &program.loads {
        is_destination[program.destination(load)].fill(true);
    }
    let may_reach = |place: &Place| match &place.kind {
        PlaceKind::Memory(address) => match address.bare().kind {
            ExprKind::Constant(address) => is_destination[usize::from(address as u16)],
            ExprKind::Address(..) => false,
            _ => true,
        },
        _ => false,
    };
    let file_copied = |call: &RuntimeCall| match call.arguments.first()?.bare().kind {
        ExprKind::Address(Symbol::Object(file), 0) => files.get(&file).copied(),
        _ => None,
    };
    let late = RefCell::new(BTreeSet::new());
    let restarts = flow.finds(false, |at, was_used| {
        let (mut is_used, mut restarts) = (was_used, false);
        flow.walk(at, |node| match node {
            Node::Stmt(statement) => match &statement.kind {
                StmtKind::Store(place, _) => is_used |= may_reach(place),
                StmtKind::Assembly(_) => is_used = true,
                StmtKind::Runtime(call) => match file_copied(call) {
                    Some(file) => late.borrow_mut().extend(was_used.then_some(file)),
                    None if call.routine == routine::RESTART_PROGRAM.id() => restarts = true,
                    None => is_used |= uses_addresses(call),
                },
                _ => {}
            },
            Node::Expr(value) => is_used |= value.as_place().is_some_and(may_reach),
        });
        match restarts && is_used {
            true => Search::Found,
            false => Search::GoOn(is_used),
        }
    });
    if restarts { files } else { late.into_inner() }
}

fn uses_addresses(call: &RuntimeCall) -> bool {
    let takes_resource = call
        .arguments
        .iter()
        .any(|it| it.ty.is_handle() && it.description().is_none());
    takes_resource
        || [
            routine::MOVE_MEMORY.id(),
            routine::DISK_LOAD.id(),
            routine::DISK_SAVE.id(),
            routine::CALL_MACHINE_CODE.id(),
            routine::CALL_WITH_STACK.id(),
            routine::CALL_KERNAL.id(),
        ]
        .contains(&call.routine)
}
