//! Turns the frames of a run into an animated GIF.

use image::buffer::ConvertBuffer;
use image::codecs::gif::{GifEncoder, Repeat};
use image::{Delay, Frame, ImageResult};
use ugb64::internal::emulator::{Picture, Standard};

/// Viewers slow down a GIF whose pictures last less than two hundredths of a second.
const SHORTEST_DELAY: u64 = 2;
const LONGEST_DELAY: u64 = u16::MAX as u64;

/// Encodes one picture for each video frame. A run of equal ones becomes a single, longer one.
pub fn gif(pictures: impl Iterator<Item = Picture>, standard: Standard) -> ImageResult<Vec<u8>> {
    let hundredths =
        |frames: u64| frames * standard.cycles_per_frame() * 100 / standard.cycles_per_second();
    let mut bytes = Vec::new();
    let mut encoder = GifEncoder::new(&mut bytes);
    encoder.set_repeat(Repeat::Infinite)?;
    let mut pictures = pictures.peekable();
    let mut frames = 0;
    while let Some(picture) = pictures.next() {
        let start = hundredths(frames);
        frames += 1;
        let shown_for = |frames| hundredths(frames) - start;
        while pictures
            .next_if(|next| shown_for(frames) < SHORTEST_DELAY || *next == picture)
            .is_some()
        {
            frames += 1;
        }
        let milliseconds = 10 * shown_for(frames).clamp(SHORTEST_DELAY, LONGEST_DELAY) as u32;
        let delay = Delay::from_numer_denom_ms(milliseconds, 1);
        encoder.encode_frame(Frame::from_parts(picture.to_rgb().convert(), 0, 0, delay))?;
    }
    drop(encoder);
    Ok(bytes)
}
