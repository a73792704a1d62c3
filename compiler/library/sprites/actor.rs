//! What ANIMATION and MOVEMENT act on: a prefix with its variables, or an element of one.

use rustc_hash::FxHashMap;

use super::actions;
use super::create::Sprite;
use super::troupe::Troupe;
use crate::library::prelude::*;
use crate::library::{tasks, time};
use crate::sema::{Entity, Usage};
use crate::source::Diagnostic;
use crate::tree::{Label, PlaceKind, StmtKind};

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
    pub is_frozen: Place,
    /// The number of the script under way, or 0.
    running: Place,
    runner: Runner,
}

/// What gives an actor's script its turns.
#[derive(Clone)]
enum Runner {
    Task {
        task: Place,
        deadline: Place,
        sprite: Option<Sprite>,
    },
    Troupe(Troupe),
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

/// The name in a slot, without any index.
fn name_in<'a>(args: &'a Arguments, slot: &str) -> Result<&'a ast::Name> {
    match args.get(slot).map(|written| &written.kind) {
        Some(ast::ExprKind::Name(name) | ast::ExprKind::Index(name, _)) => Ok(name),
        _ => Err(error(args.span, "a name is needed here")),
    }
}

fn is_sprite(ty: Type) -> bool {
    matches!(ty, Type::Sprite | Type::Msprite)
}

/// Whether statements use an array's name as ugBASIC does: without an index, to name variables.
fn is_only_a_prefix(cx: &Context, prefix: &ast::Name) -> bool {
    let is_use = |args: &&Arguments| {
        !args.has("USING") && name_in(args, "prefix").is_ok_and(|it| it.text == prefix.text)
    };
    let uses: Vec<_> = cx.commands().into_iter().filter(is_use).collect();
    !uses.is_empty() && uses.iter().all(|args| args.name("prefix").is_some())
}

/// The variable whose name is that in the slot `prefix` and then an ending.
fn variable(
    cx: &mut Context,
    args: &Arguments,
    troupe: Option<&Troupe>,
    ending: &str,
    ty: Type,
) -> Result<Place> {
    let prefix = name_in(args, "prefix")?;
    let name = ast::Name {
        text: format!("{}{ending}", prefix.text),
        suffix: None,
        span: prefix.span,
    };
    let place = match troupe {
        Some(troupe) => troupe.variable(cx, &name, ty)?,
        None => cx.implied_variable(&name, ty)?,
    };
    if !place.ty.is_integer() || troupe.is_some() && place.ty == Type::Bit {
        return Err(error(
            prefix.span,
            format!("`{}` must be an integer variable", name.text),
        ));
    }
    Ok(place)
}

/// Ends the scripts of an MSPRITE, whose number may go to another sprite.
pub fn stop_scripts_of(cx: &mut Context, handle: Expr) {
    cx.later(move |cx| {
        let mut actors = Vec::from_iter(cx.state().actors.actors.clone());
        actors.sort_by_key(|((activity, prefix), _)| (activity.word(), prefix.clone()));
        let stop_if_it_is = |cx: &mut Context, actor: &Actor, own: Expr| {
            let is_it = own.to(Type::Byte).equals(handle.clone().to(Type::Byte));
            cx.when(is_it, |cx| actor.stop(cx));
        };
        for (_, actor) in actors {
            match &actor.runner {
                Runner::Task { sprite: None, .. } => {}
                Runner::Task {
                    sprite: Some(own), ..
                } => stop_if_it_is(cx, &actor, own.handle.clone()),
                Runner::Troupe(troupe) => cx.for_each(troupe.sprites.count(), |cx, index| {
                    let element = actor.clone().of_element(&index);
                    let own = element.troupe().map(|it| it.sprite(cx).handle);
                    own.into_iter()
                        .for_each(|own| stop_if_it_is(cx, &element, own));
                }),
            }
        }
        Ok(())
    });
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
        let prefix = name_in(args, "prefix")?;
        let actor = match Self::named(cx, prefix, activity) {
            Ok(actor) => actor,
            Err(_) => Self::new(cx, args, activity)?,
        };
        if actor.troupe().is_some() {
            let what = activity.word().to_uppercase();
            cx.note_extension(args.span, format!("{what} USING an array"));
        }
        let actors = &mut cx.state().actors.actors;
        actors.insert((activity, prefix.text.clone()), actor.clone());
        Ok(actor)
    }

    fn new(cx: &mut Context, args: &Arguments, activity: Activity) -> Result<Self> {
        let (mut sprite, mut troupe) = (None, None);
        match cx
            .find(name_in(args, "prefix")?, Usage::Read)
            .unwrap_or(None)
        {
            Some(Entity::Variable(place)) if is_sprite(place.ty) => {
                sprite = Some(Sprite::read(cx, slot(args, "prefix")?)?);
            }
            Some(Entity::Array(array)) if is_sprite(array.element) => {
                let prefix = name_in(args, "prefix")?;
                if is_only_a_prefix(cx, prefix) {
                    let message = format!(
                        "no element of `{0}` is started, as `{0}(0)` would be, so this leaves its sprites alone",
                        prefix.text
                    );
                    cx.warn(prefix.span, message);
                } else {
                    troupe = Some(Troupe::new(cx, array));
                }
            }
            _ => {}
        }
        let mut named = |ending, ty| variable(cx, args, troupe.as_ref(), ending, ty);
        let position = [named("X", Type::Integer)?, named("Y", Type::Integer)?];
        let signals = named("Next", Type::Byte)?;
        let (is_frozen, running, runner) = match troupe {
            Some(troupe) => (
                troupe.private(cx, "frozen", Type::Byte),
                troupe.running(cx),
                Runner::Troupe(troupe),
            ),
            None => {
                let task = variable(cx, args, None, activity.word(), Type::Byte)?;
                let is_frozen = cx.variable("frozen", Type::Byte);
                let running = cx.variable("script", Type::Byte);
                let deadline = cx.variable("deadline", Type::Word);
                (
                    is_frozen,
                    running,
                    Runner::Task {
                        task,
                        deadline,
                        sprite,
                    },
                )
            }
        };
        Ok(Self {
            position,
            signals,
            is_frozen,
            running,
            runner,
        })
    }

    fn named(cx: &mut Context, prefix: &ast::Name, activity: Activity) -> Result<Self> {
        let actors = &cx.state().actors.actors;
        let actor = actors.get(&(activity, prefix.text.clone())).cloned();
        actor.ok_or_else(|| {
            let what = activity.word().to_uppercase();
            error(
                prefix.span,
                format!("no {what} above this line is USING `{}`", prefix.text),
            )
        })
    }

    /// The actor of the slot `prefix`, whose index is evaluated here if it has one.
    pub fn find(cx: &mut Context, args: &Arguments, activity: Activity) -> Result<Self> {
        let (prefix, written) = (name_in(args, "prefix")?, slot(args, "prefix")?);
        let (actor, text) = (Self::named(cx, prefix, activity)?, &prefix.text);
        let refuse =
            |message, help| Err(Diagnostic::error(written.span, message).help(help).into());
        match (actor.troupe(), args.name("prefix")) {
            (None, Some(_)) => Ok(actor),
            (None, None) => refuse(
                format!("the scripts USING `{text}` are not for an array of sprites"),
                format!("give `{text}` a DIM AS SPRITE or AS MSPRITE above them"),
            ),
            (Some(_), Some(_)) => refuse(
                format!("`{text}` is an array"),
                format!("name one of its elements, as in `{text}(0)`"),
            ),
            (Some(troupe), None) => match cx.place_for(written, Type::Sprite, Usage::Read)?.kind {
                PlaceKind::Element { object, index, .. } if object == troupe.sprites.object => {
                    let element = cx.keep(index);
                    Ok(actor.of_element(&element))
                }
                _ => refuse(
                    format!("`{text}` is not the main program's array here"),
                    format!("write `GLOBAL {text}` above, or `SHARED {text}` in the procedure"),
                ),
            },
        }
    }

    /// The animation of the same prefix and element, without evaluating the index again.
    pub fn animation(&self, cx: &mut Context, args: &Arguments) -> Result<Self> {
        let prefix = name_in(args, "prefix")?;
        let other = Self::named(cx, prefix, Activity::Animation)?;
        Ok(match self.troupe() {
            Some(troupe) => other.of_element(&troupe.element),
            None => other,
        })
    }

    fn of_element(mut self, element: &Expr) -> Self {
        if let Runner::Troupe(troupe) = &mut self.runner {
            troupe.element = element.clone();
            let [x, y] = &mut self.position;
            for place in [
                x,
                y,
                &mut self.signals,
                &mut self.is_frozen,
                &mut self.running,
            ] {
                *place = troupe.own(place);
            }
        }
        self
    }

    pub fn troupe(&self) -> Option<&Troupe> {
        match &self.runner {
            Runner::Troupe(troupe) => Some(troupe),
            Runner::Task { .. } => None,
        }
    }

    /// The prefix's variable with this ending.
    pub fn variable(
        &self,
        cx: &mut Context,
        args: &Arguments,
        ending: &str,
        ty: Type,
    ) -> Result<Place> {
        variable(cx, args, self.troupe(), ending, ty)
    }

    /// A variable of a script, as this actor has it.
    pub fn own(&self, place: &Place) -> Place {
        self.troupe()
            .map_or(place.clone(), |troupe| troupe.own(place))
    }

    pub fn has_sprite(&self) -> bool {
        !matches!(self.runner, Runner::Task { sprite: None, .. })
    }

    /// In a script: writes code for the actor's sprite, if it has one.
    pub fn with_sprite(
        &self,
        cx: &mut Context,
        write: impl FnOnce(&mut Context, &Sprite) -> Result<()> + 'static,
    ) -> Result<()> {
        match self.runner.clone() {
            Runner::Task { sprite, .. } => sprite.map_or(Ok(()), |sprite| write(cx, &sprite)),
            Runner::Troupe(troupe) => {
                cx.later(move |cx| {
                    let sprite = troupe.sprite(cx);
                    write(cx, &sprite)
                });
                Ok(())
            }
        }
    }

    /// In a script: puts the sprite, if there is one, at the position.
    pub fn place_sprite(&self, cx: &mut Context) -> Result<()> {
        let [x, y] = self.at();
        self.with_sprite(cx, |cx, sprite| {
            actions::place(cx, sprite, x, y);
            Ok(())
        })
    }

    pub fn at(&self) -> [Expr; 2] {
        self.position
            .each_ref()
            .map(|place| place.read().to(Type::Integer))
    }

    pub fn stop(&self, cx: &mut Context) {
        if let Runner::Task { task, .. } = &self.runner {
            cx.when(self.running.read(), |cx| tasks::kill(cx, task.read()));
        }
        cx.store(&self.running, 0);
    }

    pub fn start(&self, cx: &mut Context, script: &Script) {
        self.stop(cx);
        match &self.runner {
            Runner::Task { task, .. } => {
                let number = tasks::spawn(cx, script.start, tasks::Handle::Reserved);
                cx.store(task, number);
            }
            Runner::Troupe(troupe) => troupe.resume_at(cx, script.start, 0),
        }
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
    pub fn wait_until(&self, cx: &mut Context, condition: Expr) {
        if let Some(troupe) = self.troupe() {
            return troupe.pause(cx, 0, condition);
        }
        tasks::pause(cx);
        cx.when(condition.equals(0), |cx| cx.emit(StmtKind::Return));
    }

    pub fn wait(&self, cx: &mut Context, milliseconds: i64) {
        let fiftieths = milliseconds / time::FIFTIETH;
        let is_free = self.is_frozen.read().equals(0);
        match &self.runner {
            Runner::Task { deadline, .. } => {
                cx.store(deadline, time::fiftieths() + fiftieths);
                let is_due = (time::fiftieths() - deadline.read())
                    .to(Type::Integer)
                    .at_least(0);
                self.wait_until(cx, is_due & is_free);
            }
            Runner::Troupe(troupe) => troupe.pause(cx, fiftieths, is_free),
        }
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
