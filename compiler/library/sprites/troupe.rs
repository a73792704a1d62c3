//! Gives turns to the animations, or the movements, of the elements of an array of sprites.
//!
//! A task for each element would be slow, and use up the slots. So one loop counts down each
//! element's wait, and enters a script only for those whose time has come.

use std::cell::RefCell;
use std::rc::Rc;

use super::create::Sprite;
use crate::library::prelude::*;
use crate::library::{tasks, time};
use crate::sema::{Array, typing};
use crate::tree::{Label, ObjectId, PlaceKind, StmtKind};

#[derive(Clone)]
pub struct Troupe {
    pub sprites: Array,
    /// The element that is meant; in a script, the one whose turn it is.
    pub element: Expr,
    plan: Rc<RefCell<Plan>>,
}

/// What the scripts have needed so far.
#[derive(Default)]
struct Plan {
    /// Where an element may start or carry on.
    points: Vec<Label>,
    longest_wait: i64,
    /// The arrays that have an element for each sprite; the program's have no name here.
    arrays: Vec<(Option<&'static str>, ObjectId)>,
}

impl Troupe {
    pub fn new(cx: &mut Context, sprites: Array) -> Self {
        // This leaves room for the elements past the end that an array may yet be given.
        let ty = typing::narrowest(2 * i64::from(sprites.count()) + 1);
        let current = cx.variable("element", ty);
        let troupe = Self {
            sprites,
            element: current.read(),
            plan: Rc::default(),
        };
        let (turns, finished) = (cx.named_label("sprite_turns"), troupe.clone());
        tasks::call_each_round(cx, turns);
        cx.later(move |cx| {
            finished.write_turns(cx, turns, &current);
            Ok(())
        });
        troupe
    }

    /// The element of an array that is the program's to see.
    pub fn variable(&self, cx: &mut Context, name: &ast::Name, ty: Type) -> Result<Place> {
        let array = cx.implied_array(name, ty, &self.sprites.dimensions)?;
        self.plan.borrow_mut().arrays.push((None, array.object));
        Ok(array.at(self.element.clone()))
    }

    /// The element of a hidden array, which is the same for all scripts that give this name.
    pub fn private(&self, cx: &mut Context, name: &'static str, ty: Type) -> Place {
        let arrays = &mut self.plan.borrow_mut().arrays;
        let known = arrays.iter().find(|it| it.0 == Some(name)).map(|it| it.1);
        let array = known.unwrap_or_else(|| {
            let array = cx.object(Object::zeroed(name, ty.size(), self.sprites.count()));
            arrays.push((Some(name), array));
            array
        });
        Place::element(array, self.element.clone(), ty)
    }

    /// The same variable, of the element that is meant.
    pub fn own(&self, place: &Place) -> Place {
        match place.kind {
            PlaceKind::Element { object, .. } => {
                Place::element(object, self.element.clone(), place.ty)
            }
            _ => place.clone(),
        }
    }

    /// The number of the script under way, or 0.
    pub fn running(&self, cx: &mut Context) -> Place {
        self.private(cx, "script", Type::Byte)
    }

    /// The fiftieths of a second until the next turn.
    fn wait(&self, cx: &mut Context) -> Place {
        self.private(cx, "script_wait", Type::Word)
    }

    fn point(&self, cx: &mut Context) -> Place {
        self.private(cx, "script_point", Type::Word)
    }

    /// To be asked once the whole program has been read, since sprites may be made further down.
    pub fn sprite(&self, cx: &mut Context) -> Sprite {
        let value = cx.read_like_first(&self.sprites, self.element.clone());
        Sprite::of(cx, &value)
    }

    /// Has the element carry on at a label, after so many fiftieths of a second.
    pub fn resume_at(&self, cx: &mut Context, label: Label, fiftieths: i64) {
        let (point, wait) = (self.point(cx), self.wait(cx));
        let mut plan = self.plan.borrow_mut();
        let known = plan.points.iter().position(|&it| it == label);
        let number = known.unwrap_or_else(|| {
            plan.points.push(label);
            plan.points.len() - 1
        });
        plan.longest_wait = plan.longest_wait.max(fiftieths);
        cx.store(&point, number as i64);
        cx.store(&wait, fiftieths);
    }

    /// In a script: gives up turns for a time, and then until the condition holds.
    pub fn pause(&self, cx: &mut Context, fiftieths: i64, condition: Expr) {
        let (here, wait) = (cx.new_label(), self.wait(cx));
        self.resume_at(cx, here, fiftieths);
        cx.emit(StmtKind::Return);
        cx.place_label(here);
        cx.when(condition.equals(0), |cx| {
            cx.store(&wait, 0);
            cx.emit(StmtKind::Return);
        });
    }

    fn write_turns(&self, cx: &mut Context, turns: Label, current: &Place) {
        let (running, wait, point) = (self.running(cx), self.wait(cx), self.point(cx));
        let (plan, count) = (self.plan.borrow(), cx.object_mut(self.sprites.object).count);
        for &(_, array) in &plan.arrays {
            let array = cx.object_mut(array);
            array.count = array.count.max(count);
        }
        let turn = cx.named_label("sprite_turn");
        cx.subroutine(turn, |cx| {
            cx.switch(point.read(), (0..).zip(plan.points.clone()).collect());
        });
        cx.subroutine(turns, |cx| {
            let ty = typing::narrowest(plan.longest_wait).unsigned();
            let passed = time_passed(cx, ty);
            cx.store(current, 0);
            cx.repeat_until(|cx| {
                cx.when(running.read(), |cx| {
                    let left = cx.keep(wait.read().to(ty));
                    cx.either(
                        passed.read().below(left.clone()),
                        |cx| cx.store(&wait, (left - passed.read()).to(ty)),
                        |cx| cx.gosub(turn),
                    );
                });
                cx.store(current, current.read() + 1);
                current.read().equals(i64::from(count))
            });
        });
    }
}

/// The fiftieths of a second since this code last ran, as far as the type can hold them.
fn time_passed(cx: &mut Context, ty: Type) -> Place {
    let (before, now) = (
        cx.variable("last_turn", Type::Word),
        cx.keep(time::fiftieths()),
    );
    let passed = cx.keep((now.clone() - before.read()).to(Type::Word));
    cx.store(&before, now);
    let most = Expr::constant(ty, ty.max());
    cx.temporary(Expr::choose(
        passed.clone().above(ty.max()),
        most,
        passed.to(ty),
    ))
}
