//! Files: built into the program, put on its disk, and read and written while it runs.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

use crate::assets::disk::{Disk, DiskFile, drive_name};
use crate::library::prelude::*;
use crate::library::strings;
use crate::source::Span;
use crate::tree::{Buffer, Load, Placed};

const MEMORY_SIZE: usize = 0x10000;
const CHIPS: i64 = 0xD000;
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
        "Copies the bytes of a file, which is read when compiling, to an address.",
        |cx, args| load(cx, args).map(drop),
    ),
    Form::statement(
        "[BEGIN] STORAGE title [AS image]",
        "Starts the list of files for a disk, which `-O d64` writes.",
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
        "FILE path [AS alias] [CSV OF type:type]",
        "Puts a file on the disk, as it is or with its numbers converted to an integer type.",
        |cx, args| {
            let bytes = match args
                .type_in("type")
                .map(|ty| cx.named_type(ty))
                .transpose()?
            {
                Some(ty) => packed_numbers(cx, args, ty)?,
                None => cx.asset(args, "path")?.bytes,
            };
            store(cx, args, bytes)
        },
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
        |cx, args| {
            let name = cx.arg_as(args, "name", Type::String)?;
            cx.call(routine::DISK_CHAIN.with_string(), [name]);
            Ok(())
        },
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
    if address < CHIPS && end > CHIPS {
        cx.warn(span, "this file runs on into the chips' registers at $D000");
    }
    let gap = cx.gap();
    let copy = [file.value(), Expr::word(address), Expr::word(file.size)];
    cx.fill(gap, span, |cx| cx.call(routine::MOVE_MEMORY, copy));
    cx.program_mut().loads.push(Load {
        file: file.object,
        address: address as u16,
        gap,
        span,
    });
    Ok(Expr::word(address).to(Type::Buffer))
}

/// Without a size, DLOAD reads all of the file, or of any on the disk if its name is worked out.
fn leave_room_for_file(cx: &mut Context, name: &Expr, address: Expr, size: Option<Expr>) {
    let name = strings::characters(name).map(|name| name.to_vec());
    cx.later(move |cx| {
        let files = cx.program().disks.iter().flat_map(|disk| &disk.files);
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
    let file_name = image.map(|image| {
        let stem = Path::new(without_folder(&image))
            .file_stem()
            .unwrap_or_default();
        format!("{}.d64", stem.to_string_lossy())
    });
    cx.program_mut().disks.push(Disk {
        title,
        file_name,
        files: Vec::new(),
    });
    Ok(())
}

/// Puts a file on the open disk, named by the slot `alias` or else by the slot `path`.
pub fn store(cx: &mut Context, args: &Arguments, bytes: Vec<u8>) -> Result<()> {
    let (written, span) = (known_as(cx, args)?, cx.span());
    let name = drive_name(without_folder(&written));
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
    if disk.files.iter().any(|file| file.name == name) || is_first && name == b"MAIN" {
        return Err(error(
            span,
            format!("the disk already has a file named \"{written}\""),
        ));
    }
    disk.files.push(DiskFile { name, bytes });
    Ok(())
}

fn file_size(cx: &mut Context, args: &Arguments) -> Result<Expr> {
    let written = cx.text(args, "name")?;
    let name = drive_name(&written);
    let mut files = cx.program().disks.iter().flat_map(|disk| &disk.files);
    match files
        .find(|file| file.name == name)
        .map(|file| file.bytes.len())
    {
        Some(size) => Ok(cx.literal(size as i64)),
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
