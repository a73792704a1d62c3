//! What ANIMATION and MOVEMENT act on: a prefix with its variables, and a task for each of the two.

use rustc_hash::FxHashMap;

use super::create::Sprite;
use crate::library::prelude::*;
use crate::library::{tasks, time};
use crate::sema::{Entity, Usage};
use crate::tree::{Label, StmtKind};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Activity {
    Animation,
    Movement,
}

impl Activity {
    fn word(self) -> &'static str {
        match self {
            Self::Animation => "Animation",
            Self::Movement => "Movement",
        }
    }
}

/// One activity of one prefix.
#[derive(Clone)]
pub struct Actor {
    pub position: [Place; 2],
    /// The signals between an animation and a movement.
    pub signals: Place,
    pub sprite: Option<Sprite>,
    pub is_frozen: Place,
    task: Place,
    /// The number of the script under way, or 0.
    running: Place,
    deadline: Place,
}

/// An animation or a movement.
#[derive(Clone)]
pub struct Script {
    pub start: Label,
    /// Where it is entered without its ease-in.
    pub middle: Label,
    /// The program's variables for where a movement goes, and for whether it is synchronised.
    pub goal: Option<[Place; 2]>,
    pub sync: Option<Place>,
    number: i64,
}

#[derive(Default)]
pub struct Cast {
    actors: FxHashMap<(Activity, String), Actor>,
    scripts: FxHashMap<(Activity, String, String), Script>,
}

fn name_in<'a>(args: &'a Arguments, slot: &str) -> Result<&'a ast::Name> {
    args.name(slot)
        .ok_or_else(|| error(args.span, "a name is needed here"))
}

/// The variable whose name is that in the slot `prefix` and then an ending.
pub fn variable(cx: &mut Context, args: &Arguments, ending: &str, ty: Type) -> Result<Place> {
    let prefix = name_in(args, "prefix")?;
    let name = ast::Name {
        text: format!("{}{ending}", prefix.text),
        suffix: None,
        span: prefix.span,
    };
    let place = cx.implied_variable(&name, ty)?;
    if !place.ty.is_integer() {
        return Err(error(
            prefix.span,
            format!("`{}` must be an integer variable", name.text),
        ));
    }
    Ok(place)
}

impl Actor {
    /// The actor of the slot `prefix`, which is made if it is new.
    pub fn define(cx: &mut Context, args: &Arguments, activity: Activity) -> Result<Self> {
        if cx.in_procedure() {
            return Err(error(
                args.span,
                "animations and movements are defined outside procedures",
            ));
        }
        if let Ok(actor) = Self::find(cx, args, activity) {
            return Ok(actor);
        }
        let prefix = name_in(args, "prefix")?;
        let sprite = match cx.find(prefix, Usage::Read).unwrap_or(None) {
            Some(Entity::Variable(place)) if matches!(place.ty, Type::Sprite | Type::Msprite) => {
                Some(Sprite::read(cx, slot(args, "prefix")?)?)
            }
            _ => None,
        };
        let actor = Self {
            position: [
                variable(cx, args, "X", Type::Integer)?,
                variable(cx, args, "Y", Type::Integer)?,
            ],
            signals: variable(cx, args, "Next", Type::Byte)?,
            sprite,
            task: variable(cx, args, activity.word(), Type::Byte)?,
            is_frozen: cx.variable("frozen", Type::Byte),
            running: cx.variable("script", Type::Byte),
            deadline: cx.variable("deadline", Type::Word),
        };
        cx.state()
            .actors
            .actors
            .insert((activity, prefix.text.clone()), actor.clone());
        Ok(actor)
    }

    pub fn find(cx: &mut Context, args: &Arguments, activity: Activity) -> Result<Self> {
        let prefix = name_in(args, "prefix")?;
        let actor = cx
            .state()
            .actors
            .actors
            .get(&(activity, prefix.text.clone()))
            .cloned();
        actor.ok_or_else(|| {
            let what = activity.word().to_uppercase();
            error(
                prefix.span,
                format!("no {what} above this line is USING `{}`", prefix.text),
            )
        })
    }

    pub fn at(&self) -> [Expr; 2] {
        self.position
            .each_ref()
            .map(|place| place.read().to(Type::Integer))
    }

    pub fn stop(&self, cx: &mut Context) {
        cx.when(self.running.read(), |cx| tasks::kill(cx, self.task.read()));
        cx.store(&self.running, 0);
    }

    pub fn start(&self, cx: &mut Context, script: &Script) {
        self.stop(cx);
        let task = tasks::spawn(cx, script.start, tasks::Handle::Reserved);
        cx.store(&self.task, task);
        cx.store(&self.is_frozen, 0);
        self.note(cx, script);
    }

    pub fn note(&self, cx: &mut Context, script: &Script) {
        cx.store(&self.running, script.number);
    }

    /// Whether any script is under way, or the one in the slot `name`.
    pub fn is_busy(cx: &mut Context, args: &Arguments, activity: Activity) -> Result<Expr> {
        let actor = Self::find(cx, args, activity)?;
        let running = actor.running.read();
        let is_started = match args.get("name") {
            Some(_) => running.equals(Script::find(cx, args, "name", activity)?.number),
            None => running.differs(0),
        };
        Ok(is_started & actor.is_frozen.read().equals(0))
    }

    /// In a script: gives up turns until the condition holds.
    pub fn wait_until(cx: &mut Context, condition: Expr) {
        tasks::pause(cx);
        cx.when(condition.equals(0), |cx| cx.emit(StmtKind::Return));
    }

    pub fn wait(&self, cx: &mut Context, milliseconds: i64) {
        cx.store(
            &self.deadline,
            time::fiftieths() + milliseconds / time::FIFTIETH,
        );
        let is_due = (time::fiftieths() - self.deadline.read())
            .to(Type::Integer)
            .at_least(0);
        Self::wait_until(cx, is_due & self.is_frozen.read().equals(0));
    }

    pub fn signal(&self, cx: &mut Context, signal: i64) {
        cx.store(&self.signals, self.signals.read() | signal);
    }

    pub fn has_signal(&self, signal: i64) -> Expr {
        (self.signals.read() & signal).differs(0)
    }
}

impl Script {
    /// Makes the script in the slot `name` known.
    pub fn define(
        cx: &mut Context,
        args: &Arguments,
        activity: Activity,
        goal: Option<[Place; 2]>,
        sync: Option<Place>,
    ) -> Result<Self> {
        let (prefix, name) = (name_in(args, "prefix")?, name_in(args, "name")?);
        let (start, middle) = (cx.named_label(&name.text), cx.new_label());
        let scripts = &mut cx.state().actors.scripts;
        let number = 1 + scripts
            .keys()
            .filter(|(_, owner, _)| *owner == prefix.text)
            .count() as i64;
        let script = Self {
            start,
            middle,
            goal,
            sync,
            number,
        };
        match scripts.insert(
            (activity, prefix.text.clone(), name.text.clone()),
            script.clone(),
        ) {
            Some(_) => Err(error(
                name.span,
                format!("`{}` is already defined", name.text),
            )),
            None if number > 255 => Err(error(
                name.span,
                "a prefix may have up to 255 animations and movements",
            )),
            None => Ok(script),
        }
    }

    pub fn find(
        cx: &mut Context,
        args: &Arguments,
        slot: &str,
        activity: Activity,
    ) -> Result<Self> {
        let (prefix, name) = (&name_in(args, "prefix")?.text, name_in(args, slot)?);
        let script = cx
            .state()
            .actors
            .scripts
            .get(&(activity, prefix.clone(), name.text.clone()))
            .cloned();
        script.ok_or_else(|| {
            let what = activity.word().to_uppercase();
            error(
                name.span,
                format!(
                    "there is no {what} `{}` USING `{prefix}` above this line",
                    name.text
                ),
            )
        })
    }
}
