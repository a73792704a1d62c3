//! The requests that look at a halted program.

use serde_json::{Value, json};
use ugb64::internal::debug::{Context, Expression, Item, Result, Session, Thread, View};

use super::Numbering;
use super::launch::C64;

/// The length at which a list of values is cut, where its parts can be opened.
const ROOM: usize = 60;
/// The processor's stack has fewer calls, and a task's table too.
const FRAMES_A_THREAD: u64 = 256;

/// What the client holds numbers for. They last until the program runs on.
#[derive(Default)]
pub struct Inspector {
    threads: Vec<Thread>,
    /// A `variablesReference` is a position here, counted from 1.
    lists: Vec<(Place, List)>,
}

/// A position in `threads`, and the depth of a frame.
type Place = (usize, usize);

enum List {
    Variables(Vec<Item>),
    Parts(Item),
}

pub fn thread_id(context: Context) -> u64 {
    match context {
        Context::Main => 1,
        Context::Handler => 2,
        Context::Task(task) => 3 + u64::from(task),
    }
}

fn number(value: &Value) -> usize {
    value.as_u64().unwrap_or(0) as usize
}

/// The part of a list that a request asks for. A count of 0 means all.
fn page(length: usize, start: &Value, count: &Value) -> impl Iterator<Item = usize> + use<> {
    let count = Some(number(count)).filter(|&count| count > 0);
    (number(start)..length).take(count.unwrap_or(length))
}

impl Inspector {
    pub fn new(session: &Session<C64>) -> Self {
        Self {
            threads: session.threads(),
            lists: Vec::new(),
        }
    }

    pub fn running_thread(&self) -> u64 {
        thread_id(self.threads.first().map_or(Context::Main, |it| it.context))
    }

    pub fn context(&self, id: &Value) -> Option<Context> {
        let mut contexts = self.threads.iter().map(|it| it.context);
        contexts.find(|&it| *id == thread_id(it))
    }

    pub fn threads(&self) -> Value {
        let mut all = Vec::from_iter(
            self.threads
                .iter()
                .map(|it| (thread_id(it.context), it.name())),
        );
        all.sort();
        if all.is_empty() {
            all.push((thread_id(Context::Main), "main program".into()));
        }
        json!({ "threads": Vec::from_iter(all.iter().map(|(id, name)| json!({ "id": id, "name": name }))) })
    }

    pub fn stack_trace(
        &self,
        session: &Session<C64>,
        numbering: Numbering,
        arguments: &Value,
    ) -> Result<Value> {
        let is_meant = |it: &Thread| arguments["threadId"] == thread_id(it.context);
        let nth = self
            .threads
            .iter()
            .position(is_meant)
            .ok_or("there is no such thread")?;
        let frames = &self.threads[nth].frames;
        let shown =
            page(frames.len(), &arguments["startFrame"], &arguments["levels"]).map(|depth| {
                let mut frame = numbering.location(&session.program, frames[depth].statement);
                frame["id"] = (1 + nth as u64 * FRAMES_A_THREAD + depth as u64).into();
                frame["name"] = frames[depth].name.clone().into();
                frame
            });
        Ok(json!({ "stackFrames": Vec::from_iter(shown), "totalFrames": frames.len() }))
    }

    /// The frame that a request names, or else the innermost.
    fn place(&self, arguments: &Value) -> Result<Place> {
        let id = arguments["frameId"].as_u64().unwrap_or(0).saturating_sub(1);
        let (nth, depth) = (
            (id / FRAMES_A_THREAD) as usize,
            (id % FRAMES_A_THREAD) as usize,
        );
        let thread = self
            .threads
            .get(nth)
            .filter(|it| depth < it.frames.len().max(1));
        Ok(thread
            .map(|_| (nth, depth))
            .ok_or("there is no such frame")?)
    }

    fn view<'s>(&self, session: &'s Session<C64>, (nth, depth): Place) -> View<'s> {
        session.view(&self.threads[nth], depth)
    }

    fn reference(&mut self, place: Place, list: List) -> usize {
        self.lists.push((place, list));
        self.lists.len()
    }

    fn list(&self, arguments: &Value) -> Result<&(Place, List)> {
        let position = number(&arguments["variablesReference"]).checked_sub(1);
        Ok(position
            .and_then(|it| self.lists.get(it))
            .ok_or("there are no such variables")?)
    }

    pub fn scopes(&mut self, session: &Session<C64>, arguments: &Value) -> Result<Value> {
        let place @ (nth, depth) = self.place(arguments)?;
        let frame = self.threads[nth].frames.get(depth);
        let own = frame
            .and_then(|it| it.procedure.clone())
            .map(|it| ("Locals", Some(it)));
        let scopes = own.into_iter().chain([("Globals", None)]).map(|(name, procedure)| {
            let list = List::Variables(session.program.variables_of(procedure.as_deref()));
            json!({ "name": name, "variablesReference": self.reference(place, list), "expensive": false })
        });
        Ok(json!({ "scopes": Vec::from_iter(scopes) }))
    }

    /// `key` is the name that this kind of response has for the value.
    fn describe(
        &mut self,
        session: &Session<C64>,
        view: &View,
        place: Place,
        item: &Item,
        key: &str,
    ) -> Value {
        let (program, count) = (&session.program, item.count(&session.program));
        let reference = (count > 0).then(|| self.reference(place, List::Parts(item.clone())));
        let mut description = json!({
            key: view.show(item, ROOM),
            "type": item.type_name(program),
            "variablesReference": reference.unwrap_or(0),
        });
        if !item.dimensions(program).is_empty() {
            description["indexedVariables"] = count.into();
        }
        description
    }

    fn members(
        &self,
        session: &Session<C64>,
        arguments: &Value,
    ) -> Result<(Place, Vec<(String, Item)>)> {
        let (program, (place, list)) = (&session.program, self.list(arguments)?);
        let is_indexed = matches!(list, List::Parts(it) if !it.dimensions(program).is_empty());
        let unwanted = if is_indexed { "named" } else { "indexed" };
        let page = |length| page(length, &arguments["start"], &arguments["count"]);
        let members = match list {
            _ if arguments["filter"] == unwanted => Vec::new(),
            List::Variables(all) => {
                Vec::from_iter(page(all.len()).map(|nth| (all[nth].name.clone(), all[nth].clone())))
            }
            List::Parts(item) => {
                Vec::from_iter(page(item.count(program)).map(|nth| item.part(program, nth)))
            }
        };
        Ok((*place, members))
    }

    pub fn variables(&mut self, session: &Session<C64>, arguments: &Value) -> Result<Value> {
        let (place, members) = self.members(session, arguments)?;
        let view = self.view(session, place);
        let variables = members.into_iter().map(|(name, item)| {
            let mut variable = self.describe(session, &view, place, &item, "value");
            (variable["name"], variable["evaluateName"]) = (name.into(), item.name.into());
            variable
        });
        Ok(json!({ "variables": Vec::from_iter(variables) }))
    }

    /// What `name` is in a list, or else as an expression.
    pub fn item(
        &self,
        session: &Session<C64>,
        arguments: &Value,
        name: &str,
    ) -> Result<(Place, Item)> {
        let missing = || format!("`{name}` is not a variable");
        if number(&arguments["variablesReference"]) > 0 {
            let (place, members) = self.members(session, arguments)?;
            let found = members.into_iter().find(|member| member.0 == name);
            return Ok((place, found.ok_or_else(missing)?.1));
        }
        let place = self.place(arguments)?;
        let item = self.view(session, place).item(&Expression::parse(name)?)?;
        Ok((place, item.ok_or_else(missing)?))
    }

    pub fn set(
        &mut self,
        session: &mut Session<C64>,
        arguments: &Value,
        name: &Value,
    ) -> Result<Value> {
        let (place @ (nth, depth), item) =
            self.item(session, arguments, name.as_str().unwrap_or_default())?;
        let value = Expression::parse(arguments["value"].as_str().unwrap_or_default())?;
        let value = self.view(session, place).value(&value)?;
        session.set(&self.threads[nth], depth, &item, &value)?;
        Ok(self.describe(session, &self.view(session, place), place, &item, "value"))
    }

    pub fn evaluate(&mut self, session: &Session<C64>, arguments: &Value) -> Result<Value> {
        let expression = Expression::parse(arguments["expression"].as_str().unwrap_or_default())?;
        let place = self.place(arguments)?;
        let view = self.view(session, place);
        Ok(match view.item(&expression)? {
            Some(item) => self.describe(session, &view, place, &item, "result"),
            None => {
                json!({ "result": view.show_expression(&expression, ROOM)?, "variablesReference": 0 })
            }
        })
    }
}
