//! Files: built into the program, put on its disk, and read and written while it runs.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

use crate::assets::disk::{Disk, DiskFile, FileKind, LONGEST_NAME, MAIN, SavedName, drive_name};
use crate::assets::zx0;
use crate::library::prelude::*;
use crate::library::{common, strings};
use crate::source::{Diagnostic, Span, normalise};
use crate::tree::strings::{StringOp, fixed};
use crate::tree::{Buffer, Datum, ExprKind, Load, ObjectId, Placed};

const MEMORY_SIZE: usize = 0x10000;
const CHIPS: Range<i64> = 0xD000..0xE000;
const SOURCE_EXTENSION: &str = ".BAS";
/// All but zero page, the stack, the line that starts the program, and the vectors.
const LOADABLE: [Range<i64>; 2] = [0x0200..0x0801, 0x0810..0xFFFA];

pub const FORMS: &[Form] = &[
    Form::function(
        "= LOAD(path [AS alias] [, address]) [BANKED [(_bank)] | UNBANKED | FOR {BANK {READ | WRITE} | {READ | WRITE} BANK}] [COMPRESSED]",
        "A buffer with the bytes of a file, which is read when compiling; with an address, they are copied there.",
        load,
    ),
    Form::statement(
        "LOAD path [AS alias], address [BANKED [(_bank)] | UNBANKED | FOR {BANK {READ | WRITE} | {READ | WRITE} BANK}] [COMPRESSED]",
        "Copies the bytes of a file, which is read when compiling, to an address; COMPRESSED keeps them packed until then.",
        |cx, args| load(cx, args).map(drop),
    ),
    Form::statement(
        "[BEGIN] STORAGE title [AS image]",
        "Starts the list of files for a disk or a cartridge.",
        begin_disk,
    ),
    Form::statement(
        "{END STORAGE | ENDSTORAGE}",
        "Ends the list of files for a disk.",
        |cx, _| {
            let opened = cx.state().storage.opened_at.take();
            opened
                .map(drop)
                .ok_or_else(|| error(cx.span(), "this END STORAGE has no STORAGE"))
        },
    ),
    Form::statement(
        "FILE path [AS alias] [CSV OF type:type] [COMPRESSED]",
        "Puts a file on the disk, as it is or with its numbers converted to an integer type. As extensions, COMPRESSED has DLOAD unpack it, and a `.bas` file is compiled for CHAIN.",
        put_file,
    ),
    Form::function(
        "= {FILE SIZE | FILESIZE | FSIZE}(name)",
        "The number of bytes in a file that a STORAGE block above has put on a disk.",
        file_size,
    ),
    Form::statement(
        "DLOAD name [FROM offset] [TO address] [BANK _bank] [SIZE size]",
        "Reads a file from disk, or a part of it, to an address or else to the one that the file starts with.",
        |cx, args| {
            if args.has("BANK") {
                cx.warn_once(
                    cx.span(),
                    "a stock C64 has no banks, so this loads to ordinary memory",
                );
            }
            let name = cx.arg_as(args, "name", Type::String)?;
            let address = cx.arg_or(args, "address", Expr::word(0))?;
            let size = cx.arg_or(args, "size", Expr::word(u16::MAX))?;
            let offset = cx.arg_or(args, "offset", Expr::word(0))?;
            if args.has("TO") {
                leave_room_for_file(
                    cx,
                    &name,
                    address.clone(),
                    args.has("SIZE").then(|| size.clone()),
                );
            }
            if offset.as_constant() != Some(0) {
                refuse_packed_file(cx, &name);
            }
            if !args.has("SIZE") {
                cx.require(symbol::LOADS_WHOLE_FILES);
            }
            cx.program_mut().loads_from_disk = true;
            cx.call(
                routine::DISK_LOAD.with_string(),
                [name, address, size, offset],
            );
            Ok(())
        },
    ),
    Form::statement(
        "DSAVE name [TO offset] [FROM address] [SIZE size]",
        "Writes memory to a file on disk, and replaces any of that name once that has gone well; the offset can only be 0.",
        |cx, args| {
            if !args.has("FROM") || !args.has("SIZE") {
                return Err(error(
                    args.span,
                    "on the C64, DSAVE needs both FROM and SIZE",
                ));
            }
            cx.optional_constant(args, "offset", 0..=0)?;
            let name = cx.arg_as(args, "name", Type::String)?;
            let address = cx.arg_as(args, "address", Type::Word)?;
            let size = cx.arg_as(args, "size", Type::Word)?;
            cx.leave_free(&address, Some(&size));
            cx.program_mut().saved_names.push(saved_name(&name));
            cx.call(routine::DISK_SAVE.with_string(), [name, address, size]);
            Ok(())
        },
    ),
    Form::function(
        "= {DLOAD | DSAVE} ERROR",
        "How the last such statement went: 0 for well, 4 for no such file, 5 for no drive, 8 or 9 for a name or an address that cannot be used, and from 20 up the drive's own error.",
        |_, args| {
            let variable = if args.has("DLOAD") {
                symbol::DISK_LOAD_ERROR
            } else {
                symbol::DISK_SAVE_ERROR
            };
            Ok(Place::runtime(variable, Type::Byte).read())
        },
    ),
    Form::statement(
        "CHAIN name",
        "Loads another compiled program from disk and starts it; if that fails, sets DLOAD ERROR and goes on.",
        chain,
    ),
    Form::statement(
        "DEFINE {CHAIN | PROGRAM NAME _name:string}",
        "Accepted and not needed: CHAIN can start any program, and on a disk the program is MAIN.",
        |_, _| Ok(()),
    ),
    Form::statement(
        "DEFINE PROGRAM START address",
        "Leaves the memory from $0900 up to an address free for the program's own use.",
        |cx, args| {
            let address = cx.constant(args, "address", 0..=0xBFFF)?;
            cx.setting(setting::PROGRAM_START, address.max(0x0900) as i32);
            cx.require(symbol::BELOW_PROGRAM);
            Ok(())
        },
    ),
];

#[derive(Default)]
pub struct Storage {
    /// Where the open STORAGE block starts.
    opened_at: Option<Span>,
    /// The files that LOAD has read, by alias or else by path, and by whether they have an address.
    loaded: BTreeMap<(String, bool), Buffer>,
    packed: BTreeMap<ObjectId, Option<Expr>>,
}

/// The alias if there is one, and else the path.
fn known_as(cx: &mut Context, args: &Arguments) -> Result<String> {
    cx.text(
        args,
        if args.get("alias").is_some() {
            "alias"
        } else {
            "path"
        },
    )
}

fn without_folder(path: &str) -> &str {
    path.rsplit(['/', '\\', ':']).next().unwrap_or(path)
}

fn load(cx: &mut Context, args: &Arguments) -> Result<Expr> {
    let address = cx.optional_constant(args, "address", 0..=0xFFFF)?;
    let key = (known_as(cx, args)?, address.is_some());
    let file = match cx.state().storage.loaded.get(&key) {
        Some(file) => *file,
        None => {
            let asset = cx.asset(args, "path")?;
            check_size(&asset.bytes, asset.span)?;
            let size = asset.bytes.len() as u32;
            let object = cx.object(Object::asset(asset.name, &asset.bytes));
            Buffer { object, size }
        }
    };
    cx.state().storage.loaded.insert(key, file);
    let Some(address) = address else {
        return Ok(file.value());
    };
    let (span, end) = (cx.span(), address + i64::from(file.size));
    if !LOADABLE
        .iter()
        .any(|it| it.start <= address && end <= it.end)
    {
        let (name, last) = (&cx.program().objects[file.object].name, end - 1);
        let message = format!("`{name}` must be at ${address:04X}-${last:04X}, which is not free");
        return Err(error(span, message));
    }
    if address < CHIPS.start && end > CHIPS.start {
        cx.warn(span, "this file runs on into the chips' registers at $D000");
    }
    super::sprites::warn_if_over_shapes(cx, address as usize..end as usize);
    let gap = cx.gap();
    // Unpacking reads back what it has written, which a chip does not give.
    let is_in_ram = end <= CHIPS.start || address >= CHIPS.end;
    let packed = (args.has("COMPRESSED") && is_in_ram).then(|| packed(cx, file));
    let (packed, to) = (packed.flatten(), Expr::word(address));
    let is_packed = packed.is_some();
    cx.fill(gap, span, |cx| match packed {
        Some(packed) => cx.call(routine::UNPACK_TO, [packed, to]),
        None => cx.call(
            routine::MOVE_MEMORY,
            [file.value(), to, Expr::word(file.size)],
        ),
    });
    cx.program_mut().loads.push(Load {
        file: file.object,
        address: address as u16,
        is_packed,
        gap,
        span,
    });
    Ok(Expr::word(address).to(Type::Buffer))
}

/// The address of a file's packed bytes, unless those are no fewer.
fn packed(cx: &mut Context, file: Buffer) -> Option<Expr> {
    if let Some(known) = cx.state().storage.packed.get(&file.object) {
        return known.clone();
    }
    let Object { name, contents, .. } = &cx.program().objects[file.object];
    let bytes = Vec::from_iter(contents.iter().filter_map(|datum| match datum {
        Datum::Byte(byte) => Some(*byte),
        _ => None,
    }));
    let packed = Some(zx0::pack(&bytes)).filter(|packed| packed.len() < bytes.len());
    let object = packed.map(|packed| Object::asset(format!("{name}, packed"), &packed));
    let address = object.map(|object| cx.data(object));
    let known = &mut cx.state().storage.packed;
    known.entry(file.object).or_insert(address).clone()
}

/// PETSCII characters as the runtime makes a name of them.
fn folded(characters: &[u8]) -> Vec<u8> {
    let fold = |&code: &u8| if code >= 0xC1 { code & 0x7F } else { code };
    characters.iter().take(LONGEST_NAME).map(fold).collect()
}

/// Looks among the files of this program, and then of the parts before it.
fn find_file<T>(cx: &mut Context, name: &[u8], ask: impl FnOnce(&DiskFile) -> T) -> Option<T> {
    let game = cx.state().game.clone();
    let disks = cx.program().disks.iter().chain(&game.disks);
    let mut files = disks.flat_map(|disk| &disk.files);
    files.find(|file| file.name == name).map(ask)
}

fn refuse_packed_file(cx: &mut Context, name: &Expr) {
    let Some(name) = strings::characters(name).map(folded) else {
        return;
    };
    cx.later(
        move |cx| match find_file(cx, &name, |it| (it.kind.clone(), it.span)) {
            Some((FileKind::Compressed, span)) => {
                let message = "DLOAD cannot start FROM the middle of a COMPRESSED file";
                let error = Diagnostic::error(cx.span(), message);
                Err(error.label(span, "this packs it").into())
            }
            _ => Ok(()),
        },
    );
}

fn saved_name(name: &Expr) -> SavedName {
    let (known, is_whole) = match &name.bare().kind {
        ExprKind::String(StringOp::Join, pieces) => (strings::characters(&pieces[0]), false),
        _ => (
            strings::characters(name),
            strings::characters(name).is_some(),
        ),
    };
    // The file's type follows a comma.
    let known = folded(known.unwrap_or_default());
    let start = known.split(|&code| code == b',').next().unwrap_or_default();
    SavedName {
        is_whole: is_whole || start.len() < known.len(),
        start: start.to_vec(),
    }
}

fn chain(cx: &mut Context, args: &Arguments) -> Result<()> {
    let name = cx.arg_as(args, "name", Type::String)?;
    common::hand_on(cx);
    // A part may be called by the name of its source.
    let codes = strings::characters(&name).unwrap_or_default();
    let (stem, extension) = codes.split_at(codes.len().saturating_sub(SOURCE_EXTENSION.len()));
    if folded(extension) != SOURCE_EXTENSION.as_bytes() {
        cx.call(routine::DISK_CHAIN.with_string(), [name]);
        return Ok(());
    }
    let stem = stem.to_vec();
    cx.later(move |cx| {
        let is_part = find_file(cx, &folded(&stem), |it| {
            matches!(it.kind, FileKind::Source(_))
        });
        let name = if is_part == Some(true) {
            fixed(&stem)
        } else {
            name
        };
        cx.call(routine::DISK_CHAIN.with_string(), [name]);
        Ok(())
    });
    Ok(())
}

fn put_file(cx: &mut Context, args: &Arguments) -> Result<()> {
    let (mut name, span) = (known_as(cx, args)?, cx.span());
    let (bytes, kind) = if let Some(ty) = args.type_in("type") {
        let ty = cx.named_type(ty)?;
        (packed_numbers(cx, args, ty)?, FileKind::Plain)
    } else {
        let asset = cx.asset(args, "path")?;
        match asset.name.to_ascii_uppercase().ends_with(SOURCE_EXTENSION) {
            true => (asset.bytes, FileKind::Source(normalise(&asset.path))),
            false => (asset.bytes, FileKind::Plain),
        }
    };
    if kind != FileKind::Plain {
        cx.note_extension(span, "compiling a part of the game with FILE");
        if args.has("COMPRESSED") {
            let error = Diagnostic::error(span, "a part of the game cannot be COMPRESSED");
            return Err(error.help("`--crunch` packs all parts").into());
        }
        if args.get("alias").is_none() {
            name.truncate(name.len() - SOURCE_EXTENSION.len());
        }
    } else if args.has("COMPRESSED") {
        cx.note_extension(span, "FILE ... COMPRESSED");
        check_size(&bytes, span)?;
        if cx
            .text(args, "path")?
            .to_ascii_uppercase()
            .ends_with(".PRG")
        {
            cx.warn(
                span,
                "CHAIN cannot start a COMPRESSED file; build it with `--crunch`",
            );
        }
        return store_as(cx, &name, bytes, FileKind::Compressed);
    }
    store_as(cx, &name, bytes, kind)
}

/// Without a size, DLOAD reads all of the file, or of any on the disk if its name is worked out.
fn leave_room_for_file(cx: &mut Context, name: &Expr, address: Expr, size: Option<Expr>) {
    let name = strings::characters(name).map(|name| name.to_vec());
    cx.later(move |cx| {
        let game = cx.state().game.clone();
        let disks = cx.program().disks.iter().chain(&game.disks);
        let files = disks.flat_map(|disk| &disk.files);
        let files = files.filter(|file| !matches!(file.kind, FileKind::Source(_)));
        let is_same = |first: &u8, second: &u8| (first ^ second) & 0x7F == 0;
        let meant = files.filter(|file| {
            name.as_ref()
                .is_none_or(|name| file.name.iter().zip(name).all(|(a, b)| is_same(a, b)))
        });
        let longest = meant
            .map(|file| file.bytes.len().min(MEMORY_SIZE - 1))
            .max();
        let size = size.or(longest.map(|size| Expr::word(size as i64)));
        cx.leave_free(&address, size.as_ref());
        Ok(())
    });
}

fn check_size(bytes: &[u8], span: Span) -> Result<()> {
    if bytes.len() >= MEMORY_SIZE {
        let message = format!(
            "this file has {} bytes, which is more than the C64's memory",
            bytes.len()
        );
        return Err(error(span, message));
    }
    Ok(())
}

/// Has bytes at a fixed address when the program starts.
pub fn place(cx: &mut Context, name: String, address: u16, bytes: Vec<u8>, is_code: bool) {
    let span = cx.span();
    cx.program_mut().placed.push(Placed {
        name,
        address,
        bytes,
        is_code,
        span,
    });
}

fn begin_disk(cx: &mut Context, args: &Arguments) -> Result<()> {
    let span = cx.span();
    if cx.state().storage.opened_at.replace(span).is_some() {
        return Err(error(span, "the STORAGE above has no END STORAGE"));
    }
    cx.later(move |cx| match cx.state().storage.opened_at {
        Some(open) if open == span => Err(error(span, "this STORAGE has no END STORAGE")),
        _ => Ok(()),
    });
    let title = drive_name(&cx.text(args, "title")?);
    let image = args
        .get("image")
        .map(|image| cx.constant_text(image))
        .transpose()?;
    let stem = image.map(|image| {
        let stem = Path::new(without_folder(&image))
            .file_stem()
            .unwrap_or_default();
        stem.to_string_lossy().into_owned()
    });
    cx.program_mut().disks.push(Disk {
        title,
        stem,
        files: Vec::new(),
    });
    Ok(())
}

/// Puts a file on the open disk, named by the slot `alias` or else by the slot `path`.
pub fn store(cx: &mut Context, args: &Arguments, bytes: Vec<u8>) -> Result<()> {
    let written = known_as(cx, args)?;
    store_as(cx, &written, bytes, FileKind::Plain)
}

fn store_as(cx: &mut Context, written: &str, bytes: Vec<u8>, kind: FileKind) -> Result<()> {
    let (name, span) = (drive_name(without_folder(written)), cx.span());
    let is_open = cx.state().storage.opened_at.is_some();
    let is_first = cx.program().disks.len() == 1;
    let disk = cx.program_mut().disks.last_mut().filter(|_| is_open);
    let disk = disk.ok_or_else(|| error(span, "this belongs between STORAGE and END STORAGE"))?;
    if name.is_empty() || !written.is_ascii() || name.iter().any(|letter| b",*?=".contains(letter))
    {
        return Err(error(
            span,
            format!("a drive cannot hold a file named \"{written}\""),
        ));
    }
    if disk.files.iter().any(|file| file.name == name) || is_first && name == MAIN {
        return Err(error(
            span,
            format!("the disk already has a file named \"{written}\""),
        ));
    }
    disk.files.push(DiskFile {
        name,
        bytes,
        kind,
        span,
    });
    Ok(())
}

fn file_size(cx: &mut Context, args: &Arguments) -> Result<Expr> {
    let written = cx.text(args, "name")?;
    let size_of = |file: &DiskFile| match file.kind {
        FileKind::Source(_) => None,
        _ => Some(file.bytes.len()),
    };
    match find_file(cx, &drive_name(&written), size_of) {
        Some(Some(size)) => Ok(cx.literal(size as i64)),
        Some(None) => Err(error(
            cx.span(),
            "FILE SIZE cannot know the size of a part of the game",
        )),
        None => Err(error(
            cx.span(),
            format!("no STORAGE block above has a file named \"{written}\""),
        )),
    }
}

fn packed_numbers(cx: &mut Context, args: &Arguments, ty: Type) -> Result<Vec<u8>> {
    let (path, span) = (cx.text(args, "path")?, cx.span());
    let mut bytes = Vec::new();
    for number in cx.numbers_in_file(&path, span)? {
        let number = number
            .as_constant()
            .filter(|value| number.ty.is_integer() && ty.is_integer() && ty.has_room_for(*value));
        let misfit = || {
            error(
                span,
                format!("`{path}` holds a number that is not {}", ty.with_article()),
            )
        };
        bytes.extend(&number.ok_or_else(misfit)?.to_le_bytes()[..ty.size().into()]);
    }
    Ok(bytes)
}
