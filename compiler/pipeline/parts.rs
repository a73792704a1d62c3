//! A game in several parts: the programs that STORAGE blocks name, compiled with the main one.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::rc::Rc;

use super::Pipeline;
use crate::abi::{setting, symbol};
use crate::assets::disk::{Disk, FileKind};
use crate::c64::Image;
use crate::source::{Diagnostic, FileId, Span, normalise};
use crate::tree::{self, Game};

/// As many as a 1541's directory holds.
const MOST_PARTS: usize = 144;
/// Packing takes time, and four times the largest medium is enough.
const MOST_PACKED_MB: usize = 4;

struct Part {
    path: PathBuf,
    /// The FILE that names it. The main program has none.
    named_at: Option<Span>,
    program: tree::Program,
}

fn check_packed_size(game: &Game) -> Result<(), Vec<Diagnostic>> {
    let files = game.disks.iter().flat_map(|disk| &disk.files);
    let mut total = 0;
    for file in files.filter(|file| file.kind == FileKind::Compressed) {
        total += file.bytes.len();
        if total > MOST_PACKED_MB << 20 {
            let message = format!("a game has at most {MOST_PACKED_MB} MB of COMPRESSED files");
            return Err(vec![Diagnostic::error(file.span, message)]);
        }
    }
    Ok(())
}

impl Pipeline<'_> {
    pub(super) fn build(&mut self) -> Option<Image> {
        let mut parts = self.check_parts()?;
        self.report(check_packed_size(&self.game))?;
        self.warn_of_lone_common(&parts);
        let saved_names = parts.iter().flat_map(|it| it.program.saved_names.clone());
        let saved_names = saved_names.collect();
        let mut images = Vec::new();
        for part in &mut parts {
            self.prepare_for_game(&mut part.program);
            let earlier = std::mem::take(&mut self.diagnostics);
            images.push(self.link(&mut part.program));
            // What concerns a part as a whole has to say which.
            for diagnostic in &mut self.diagnostics {
                diagnostic.span = diagnostic.span.or(part.named_at);
            }
            self.diagnostics.splice(..0, earlier);
        }
        let mut images = images.into_iter().collect::<Option<Vec<_>>>()?.into_iter();
        let mut main = images.next()?;
        main.parts = (parts.into_iter().skip(1).map(|it| it.path).zip(images)).collect();
        main.disks = std::mem::take(&mut Rc::make_mut(&mut self.game).disks);
        main.saved_names = saved_names;
        Some(main)
    }

    /// Reads the main program, and each part once. A part knows the files and the COMMON variables
    /// of those that were read before it.
    fn check_parts(&mut self) -> Option<Vec<Part>> {
        let main = normalise(self.sources.path(FileId::default()));
        let mut seen = BTreeSet::from([main.clone()]);
        let (mut parts, mut next) = (Vec::new(), Some((main, None, 0)));
        while let Some((path, named_at, home)) = next.take() {
            if let Some(mut program) = self.check() {
                self.join_game(&mut program, home);
                parts.push(Part {
                    path,
                    named_at,
                    program,
                });
            }
            let game = self.game.clone();
            let disks = game.disks.iter().enumerate();
            for (home, file) in disks.flat_map(|(nth, it)| it.files.iter().map(move |it| (nth, it)))
            {
                if let FileKind::Source(path) = &file.kind
                    && seen.insert(path.clone())
                {
                    if seen.len() > MOST_PARTS {
                        let message = format!("a game has at most {MOST_PARTS} parts");
                        return self.report(Err(vec![Diagnostic::error(file.span, message)]));
                    }
                    self.main = self.sources.add(path, &file.bytes);
                    next = Some((path.clone(), Some(file.span), home));
                    break;
                }
            }
        }
        (!self.has_errors()).then_some(parts)
    }

    /// A part's files go on the disk of the same title, or else on the one that the part is on.
    pub(super) fn join_game(&mut self, program: &mut tree::Program, home: usize) {
        let Game { disks, common } = Rc::make_mut(&mut self.game);
        let known: BTreeSet<String> = common.iter().map(|it| it.name.clone()).collect();
        let new = program.common.iter().filter(|it| !known.contains(&it.name));
        common.extend(new.cloned());
        if self.main == FileId::default() {
            return *disks = std::mem::take(&mut program.disks);
        }
        for Disk { title, files, .. } in std::mem::take(&mut program.disks) {
            let nth = disks.iter().position(|disk| disk.title == title);
            let stored = &mut disks[nth.unwrap_or(home)].files;
            for file in files {
                match stored.iter().find(|other| other.name == file.name) {
                    None => stored.push(file),
                    Some(other) if other.is_same(&file) => {}
                    Some(other) => self.diagnostics.push(
                        Diagnostic::error(file.span, "the disk already has a file of this name")
                            .label(other.span, "this puts it there"),
                    ),
                }
            }
        }
    }

    /// What the runtime of each part has to know of the whole.
    pub(super) fn prepare_for_game(&self, program: &mut tree::Program) {
        let Game { disks, common } = &*self.game;
        let mut files = disks.iter().flat_map(|disk| &disk.files);
        if let Some(file) = files.find(|file| file.kind == FileKind::Compressed)
            && program.loads_from_disk
        {
            program.requirements.insert(symbol::PACKED_FILES, file.span);
        }
        if self.options.cartridge {
            (program.requirements).insert(symbol::ON_CARTRIDGE, Span::default());
        }
        if let Some(deepest) = common.iter().max_by_key(|it| it.depth) {
            let mut seal = flate2::Crc::new();
            for variable in common {
                seal.update(format!("{} {};", variable.name, variable.shape).as_bytes());
            }
            (program.requirements).insert(symbol::COMMON_VALUES, deepest.span);
            program.settings.extend([
                (setting::COMMON_SIZE, deepest.depth as i32),
                (setting::COMMON_SEAL, (seal.sum() >> 1 | 1) as i32),
            ]);
        }
    }

    fn warn_of_lone_common(&mut self, parts: &[Part]) {
        let mut places = BTreeMap::<&str, Vec<Span>>::new();
        for variable in parts.iter().flat_map(|part| &part.program.common) {
            (places.entry(&variable.name).or_default()).push(variable.span);
        }
        for (name, spans) in places.iter().filter(|_| parts.len() > 1) {
            if let [only] = spans[..] {
                let message = format!("no other part of the game has `{name}` in COMMON");
                let warning = Diagnostic::warning(only, message);
                (self.diagnostics).push(warning.suggest(name, places.keys().copied()));
            }
        }
    }
}
