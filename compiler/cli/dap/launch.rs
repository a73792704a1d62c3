//! Builds the program that a `launch` request names, and switches a C64 on.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;
use ugb64::internal::debug::{Debuggee, Debugging, Embedded, Halt, Result, Session, Target, Traps};
use ugb64::internal::media::Packaging;
use ugb64::{Diagnostic, Options};

use super::monitor::Vice;
use crate::files::Disk;
use crate::game::{Game, Start};
use crate::run::Script;
use crate::source::Built;
use crate::{Failure, vice};

pub enum C64 {
    Embedded(Box<Embedded>),
    /// The folder has its files.
    Vice(
        Box<Vice>,
        #[expect(dead_code, reason = "it is kept until VICE ends")] TempDir,
    ),
}

macro_rules! either {
    ($c64:expr, $it:ident => $call:expr) => {
        match $c64 {
            C64::Embedded($it) => $call,
            C64::Vice($it, _) => $call,
        }
    };
}

impl Target for C64 {
    fn resume(&mut self, traps: Traps, statements: &[u16]) -> Result<()> {
        either!(self, it => it.resume(traps, statements))
    }

    fn wait(&mut self) -> Result<Option<Halt>> {
        either!(self, it => it.wait())
    }

    fn interrupt(&mut self) -> Result<Halt> {
        either!(self, it => it.interrupt())
    }

    fn byte(&self, address: u16) -> u8 {
        either!(self, it => it.byte(address))
    }

    fn write(&mut self, address: u16, byte: u8) -> Result<()> {
        either!(self, it => it.write(address, byte))
    }
}

/// `say` gets the build's messages.
pub fn launch(arguments: &Value, say: &mut dyn FnMut(String)) -> Result<Session<C64>> {
    let is_on = |name: &str| arguments[name] == true;
    let path = arguments["program"]
        .as_str()
        .ok_or("`program` must name a BASIC file")?;
    let path = std::path::absolute(path).map_err(|error| format!("`{path}`: {error}"))?;
    let is_embedded = match arguments["machine"].as_str() {
        None | Some("vice") => false,
        Some("embedded") => true,
        Some(other) => {
            return Err(format!(
                "`machine` is \"vice\" or \"embedded\", not \"{other}\""
            ));
        }
    };
    let keys = arguments["keys"].as_str().unwrap_or_default();
    if !is_embedded && !keys.is_empty() {
        return Err("`keys` is for the embedded C64; in VICE, press them yourself".into());
    }
    let mut options = Options::default();
    options.ten_liner = is_on("tenLiner");
    options.check_overflow = is_on("checkOverflow") && !is_on("noDebug");
    options.checked = is_on("checked") && !is_on("noDebug") || options.check_overflow;
    options.debugging = Some(match is_on("readOnly") || is_on("noDebug") {
        true => Debugging::Read,
        false => Debugging::Write,
    });
    let disk = Disk::default();
    let mut compiled = ugb64::compile(&path, &disk, &options);
    if compiled.output.is_none() && options.debugging == Some(Debugging::Write) {
        options.debugging = Some(Debugging::Read);
        compiled = ugb64::compile(&path, &disk, &options);
        if compiled.output.is_some() {
            say(
                "the program fits in memory only in a build whose variables cannot be set\n".into(),
            );
        }
    }
    for diagnostic in &compiled.diagnostics {
        say(diagnostic.render(&compiled.sources, false));
    }
    let Some(image) = compiled.output else {
        let first = compiled
            .diagnostics
            .iter()
            .find(|it| Diagnostic::is_error(it));
        let first = first.map_or("", |it| &it.message);
        return Err(format!("the program cannot be built: {first}"));
    };
    let started = Game::of(
        Built {
            image,
            sources: compiled.sources,
        },
        &path,
        &Packaging::default(),
    )
    .and_then(|game| {
        let c64 = match is_embedded {
            true => embedded(&game, is_on("ntsc"), keys)?,
            false => in_vice(&game, arguments, &disk)?,
        };
        Ok((game.built.ok_or(Failure::Reported)?, c64))
    });
    match started {
        Ok((built, c64)) => Ok(Session::new(
            Debuggee::new(built.image, built.sources)?,
            c64,
        )),
        Err(Failure::Message(message)) => Err(message),
        Err(Failure::Reported) => Err("the program cannot be started".into()),
    }
}

fn program_of(game: &Game) -> &[u8] {
    match &game.start {
        Start::Program(program) | Start::Disk { program, .. } => program,
        Start::Cartridge { file, .. } => file,
    }
}

fn embedded(game: &Game, is_ntsc: bool, keys: &str) -> std::result::Result<C64, Failure> {
    let files = game.volumes.iter().flat_map(|it| &it.files);
    let drive = files
        .map(|it| (it.name.clone(), it.bytes.clone()))
        .collect();
    let machine = Script::with_keys(keys, is_ntsc).start(drive, |it| game.start.switch_on(it))?;
    Ok(C64::Embedded(Box::new(Embedded::new(machine))))
}

fn in_vice(game: &Game, arguments: &Value, disk: &Disk) -> std::result::Result<C64, Failure> {
    let options = arguments["emulatorArgs"].as_array().into_iter().flatten();
    let options = options.map(|it| it.as_str().map(OsString::from));
    let launch = vice::Launch {
        emulator: &PathBuf::from(
            arguments["emulator"]
                .as_str()
                .unwrap_or(vice::USUAL_PROGRAM),
        ),
        options: &options
            .collect::<Option<Vec<_>>>()
            .ok_or("`emulatorArgs` is a list of strings")?,
        is_ntsc: arguments["ntsc"] == true,
        needs_disk: false,
    };
    let files = game.volumes.first().map_or(&[][..], |it| &it.files);
    let vice::Prepared {
        command, folder, ..
    } = launch.prepare(game, files, disk)?;
    let program = vice::copy(folder.path(), "program.prg", program_of(game), disk)?;
    let spawn = |it: &mut Command| it.spawn().map_err(|error| launch.cannot_start(&error));
    Ok(C64::Vice(
        Box::new(Vice::start(command, Path::new(&program), spawn)?),
        folder,
    ))
}
