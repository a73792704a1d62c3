//! The breakpoints that the client has asked for, which it may do before there is a program.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use ugb64::internal::debug::{Breakpoint, Debuggee, Expression, Item, Result};

use super::Numbering;
use crate::files;

#[derive(Default)]
pub struct Breakpoints {
    /// Each with its id, as the client wrote it.
    lines: BTreeMap<PathBuf, Vec<(usize, Value)>>,
    last_id: usize,
    /// A `dataId` is a position here.
    watchable: Vec<Item>,
}

impl Breakpoints {
    /// Takes those of one file, and gives their ids.
    pub fn replace(&mut self, arguments: &Value) -> Vec<usize> {
        let path = Path::new(arguments["source"]["path"].as_str().unwrap_or_default());
        let wishes = arguments["breakpoints"]
            .as_array()
            .cloned()
            .unwrap_or_default();
        let ids = Vec::from_iter((self.last_id + 1..).take(wishes.len()));
        self.last_id += wishes.len();
        self.lines.insert(
            files::resolve(path),
            ids.iter().copied().zip(wishes).collect(),
        );
        ids
    }

    /// Those that can be set, and what to tell the client of each id.
    pub fn place(
        &self,
        program: Option<&Debuggee>,
        numbering: Numbering,
    ) -> (Vec<Breakpoint>, BTreeMap<usize, Value>) {
        let (mut placed, mut answers) = (Vec::new(), BTreeMap::new());
        for (path, wishes) in &self.lines {
            for (id, wish) in wishes {
                let found = program.ok_or_else(|| "the program has not been built yet".to_owned());
                let found =
                    found.and_then(|it| Ok((it, place_one(it, path, *id, wish, numbering)?)));
                let mut answer = match &found {
                    Ok((program, it)) => numbering.location(program, it.statement),
                    Err(why) => json!({ "message": why }),
                };
                (answer["id"], answer["verified"]) = ((*id).into(), found.is_ok().into());
                answers.insert(*id, answer);
                placed.extend(found.map(|it| it.1));
            }
        }
        (placed, answers)
    }

    pub fn offer(&mut self, item: Item) -> Value {
        let offer = json!({
            "dataId": self.watchable.len().to_string(),
            "description": item.name,
            "accessTypes": ["write"],
        });
        self.watchable.push(item);
        offer
    }

    /// What a `setDataBreakpoints` request asks to watch, and its response.
    pub fn watched(&self, arguments: &Value) -> (Vec<Item>, Value) {
        let (mut items, mut answers) = (Vec::new(), Vec::new());
        for wish in arguments["breakpoints"].as_array().into_iter().flatten() {
            let position = wish["dataId"]
                .as_str()
                .and_then(|it| it.parse::<usize>().ok());
            answers.push(match position.and_then(|it| self.watchable.get(it)) {
                _ if wish["condition"].as_str().is_some_and(|it| !it.is_empty()) => {
                    json!({ "verified": false, "message": "only a line's breakpoint can have a condition" })
                }
                Some(item) => {
                    items.push(item.clone());
                    json!({ "verified": true })
                }
                None => json!({ "verified": false, "message": "this is from an earlier run" }),
            });
        }
        (items, json!({ "breakpoints": answers }))
    }
}

fn place_one(
    program: &Debuggee,
    path: &Path,
    id: usize,
    wish: &Value,
    numbering: Numbering,
) -> Result<Breakpoint> {
    let sources = &program.sources;
    let file = sources
        .files()
        .find(|&file| files::resolve(sources.path(file)) == path);
    let condition = wish["condition"]
        .as_str()
        .filter(|it| !it.trim().is_empty());
    let file = file.ok_or("this file is not part of the program")?;
    let condition = condition.map(Expression::parse).transpose()?;
    let found = program.breakpoint(id, file, numbering.position(wish), condition)?;
    match found.addresses.is_empty() {
        true => Err(format!(
            "{} can never run",
            program.sources.place(found.statement)
        )),
        false => Ok(found),
    }
}
