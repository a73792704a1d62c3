//! The encodings of a layer's cells.

use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::bufread::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;
use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};

use super::element::Element;
use super::{Budget, damaged};

/// The global tile numbers in a `data` element, with their flags.
pub fn decode(data: &Element, budget: &mut Budget) -> Result<Vec<u32>, String> {
    match (data.get("encoding"), data.get("compression")) {
        (None, None) => data
            .all("tile")
            .map(|tile| Ok(tile.optional("gid")?.unwrap_or(0)))
            .collect(),
        (Some("csv"), None) => data
            .text
            .split(',')
            .map(|cell| cell.trim().parse())
            .collect::<Result<_, _>>()
            .map_err(|_| damaged("a cell is not a number")),
        (Some("base64"), compression) => {
            let text: String = data.text.split_whitespace().collect();
            let packed = BASE64_STANDARD.decode(text).map_err(damaged)?;
            let bytes = match compression {
                None => packed,
                Some("zlib") => unpack(ZlibDecoder::new(&packed[..]), budget)?,
                Some("gzip") => unpack(GzDecoder::new(&packed[..]), budget)?,
                Some("zstd") => unpack_zstd(&packed, budget)?,
                Some(other) => return Err(format!("its compression `{other}` is unknown")),
            };
            let cells = bytes.as_chunks().0.iter();
            Ok(cells.map(|cell| u32::from_le_bytes(*cell)).collect())
        }
        _ => Err("a layer's encoding is unknown".into()),
    }
}

fn unpack(decoder: impl Read, budget: &mut Budget) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    let mut bounded = decoder.take(budget.0 as u64 + 1);
    bounded.read_to_end(&mut bytes).map_err(damaged)?;
    budget.spend(bytes.len())?;
    Ok(bytes)
}

/// The decoder reads one frame, and leaves its checksum to the caller.
fn unpack_zstd(mut packed: &[u8], budget: &mut Budget) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    while !packed.is_empty() {
        let skipped = match StreamingDecoder::new(&mut packed) {
            Ok(mut frame) => {
                bytes.extend(unpack(&mut frame, budget)?);
                let sum = frame.decoder.get_checksum_from_data();
                if sum.is_some() && sum != frame.decoder.get_calculated_checksum() {
                    return Err(damaged("a layer's checksum is wrong"));
                }
                0
            }
            Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame {
                length,
                ..
            })) => length as usize,
            Err(error) => return Err(damaged(error)),
        };
        packed = packed.get(skipped..).unwrap_or_default();
    }
    Ok(bytes)
}
