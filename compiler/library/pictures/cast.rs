//! `(IMAGE)` and `(IMAGES)` before constant bytes, which is how programs without files have pictures.

use super::sheet::{Format, Sheet};
use crate::assets::embedded;
use crate::library::prelude::*;
use crate::library::strings;
use crate::tree::Datum;

/// An atlas starts with its number of frames, and their width as a word.
const ATLAS_HEADER_SIZE: usize = 3;

/// `None` if the cast is of another kind.
pub fn from_bytes(cx: &mut Context, value: &Expr, ty: Type) -> Option<Result<Expr>> {
    if !matches!(ty, Type::Image | Type::Images) {
        return None;
    }
    let bytes = match value.ty {
        Type::Buffer => {
            let contents = &cx.program().objects[cx.object_behind(value)?.object].contents;
            contents
                .iter()
                .map(|datum| {
                    if let Datum::Byte(byte) = datum {
                        *byte
                    } else {
                        0
                    }
                })
                .collect()
        }
        _ => strings::characters(value)?.to_vec(),
    };
    Some(read(cx, &bytes, ty))
}

fn read(cx: &mut Context, bytes: &[u8], ty: Type) -> Result<Expr> {
    let format = Format::current(cx);
    let (count, mut at) = match (ty, bytes.first()) {
        (Type::Images, Some(&count)) => (count, ATLAS_HEADER_SIZE),
        _ => (1, 0),
    };
    let (mut pictures, mut frames) = (Vec::new(), Vec::new());
    let mut size = None;
    for _ in 0..count.max(1) {
        let found = bytes
            .get(at..)
            .and_then(|bytes| embedded::read(bytes, format.mode));
        let found = found.filter(|found| *size.get_or_insert(found.size) == found.size);
        let wrong = "these bytes are not a C64 picture for this screen mode, which starts with its width (two bytes) and height";
        let found = found.ok_or_else(|| error(cx.span(), wrong))?;
        at += found.size;
        pictures.push(found.picture);
        frames.push(found.frame);
    }
    let sheet = Sheet::new("an image from bytes", pictures, format);
    Ok(sheet.encode(cx, &frames)?.store(cx, ty))
}
