//! The video chip in time: the beam, its interrupts, and the cycles it takes from the processor.

use super::render::{self, Collisions, Line, TextRow, VideoMemory};
use super::{Picture, Standard};

pub const SPRITE_X_HIGH: usize = 0x10;
pub const CONTROL_1: usize = 0x11;
const RASTER: usize = 0x12;
const SPRITE_ENABLE: usize = 0x15;
pub const CONTROL_2: usize = 0x16;
const SPRITE_TALL: usize = 0x17;
pub const POINTERS: usize = 0x18;
const IRQ_RAISED: usize = 0x19;
const IRQ_ENABLED: usize = 0x1A;
pub const SPRITE_BEHIND: usize = 0x1B;
pub const SPRITE_MULTICOLOUR: usize = 0x1C;
pub const SPRITE_WIDE: usize = 0x1D;
const HIT_SPRITE: usize = 0x1E;
const HIT_BACKGROUND: usize = 0x1F;
pub const BORDER: usize = 0x20;
pub const BACKGROUND: usize = 0x21;
pub const SPRITE_SHARED_COLOURS: usize = 0x25;
pub const SPRITE_COLOURS: usize = 0x27;

pub const BITMAP_MODE: u8 = 0x20;
const DISPLAY_ENABLE: u8 = 0x10;
const ROWS_25: u8 = 0x08;
const RASTER_IRQ: u8 = 1;
const BACKGROUND_IRQ: u8 = 2;
const SPRITE_IRQ: u8 = 4;

const FIRST_TEXT_LINE: u16 = 0x30;
const LAST_TEXT_LINE: u16 = 0xF7;
const TEXT_FETCH_CYCLE: u64 = 11;
const SPRITE_FETCH_CYCLE: u64 = 54;
const BAD_LINE_CYCLES: u64 = 43;
const SPRITE_HALF_ROWS: u8 = 42;

/// The moments of a raster line at which something happens.
#[derive(Clone, Copy)]
enum Event {
    LineStart,
    TextFetch,
    SpriteFetch,
}

#[derive(Clone)]
pub struct Vic {
    pub standard: Standard,
    registers: [u8; 0x40],
    line: u16,
    line_start: u64,
    event: Event,
    pub next_event: u64,
    /// Whether the display was enabled when this frame's first text line came.
    enabled: bool,
    in_border: bool,
    /// The text row being shown; none while the chip idles.
    row: Option<TextRow>,
    next_cell: u16,
    /// The screen that each row is read from, in this frame and in the last whole one.
    row_screens: [u16; 25],
    last_row_screens: [u16; 25],
    /// Which sprites the beam is in, and how far down each, in halves of a row.
    active_sprites: u8,
    half_rows: [u8; 8],
    /// Collisions cost as much as drawing, so they are found only once a program has asked.
    watch_collisions: bool,
    canvas: Option<Picture>,
}

impl Vic {
    pub fn new(standard: Standard) -> Self {
        Self {
            standard,
            registers: [0; 0x40],
            line: 0,
            line_start: 0,
            event: Event::TextFetch,
            next_event: TEXT_FETCH_CYCLE,
            enabled: false,
            in_border: true,
            row: None,
            next_cell: 0,
            row_screens: [0; 25],
            last_row_screens: [0; 25],
            active_sprites: 0,
            half_rows: [0; 8],
            watch_collisions: false,
            canvas: None,
        }
    }

    pub fn interrupting(&self) -> bool {
        self.registers[IRQ_RAISED] & self.registers[IRQ_ENABLED] & 0xF != 0
    }

    pub fn in_bitmap_mode(&self) -> bool {
        self.registers[CONTROL_1] & BITMAP_MODE != 0
    }

    pub fn screen_offset(&self) -> u16 {
        render::screen_offset(&self.registers)
    }

    /// The screen of each row, which differ if a raster interrupt splits the picture between screens.
    pub fn screen_offsets(&self) -> [u16; 25] {
        let rows = self.last_row_screens;
        let is_split =
            self.registers[IRQ_ENABLED] & RASTER_IRQ != 0 && rows.iter().any(|&it| it != rows[0]);
        match is_split {
            true => rows,
            false => [self.screen_offset(); 25],
        }
    }

    pub fn font_offset(&self) -> u16 {
        render::font_offset(&self.registers)
    }

    pub fn start_drawing(&mut self) {
        self.canvas = Some(self.blank_picture());
    }

    pub fn finish_drawing(&mut self) -> Picture {
        self.canvas.take().unwrap_or_else(|| self.blank_picture())
    }

    fn blank_picture(&self) -> Picture {
        Picture::filled(self.registers[BORDER] & 0xF)
    }

    /// Does what is due at `next_event`, and gives the cycles for which that stops the processor.
    #[inline]
    pub fn run_event(&mut self, memory: &VideoMemory) -> u64 {
        let (stolen, event, cycle) = match self.event {
            Event::LineStart => {
                self.start_line();
                (0, Event::TextFetch, TEXT_FETCH_CYCLE)
            }
            Event::TextFetch => (
                self.show_line(memory),
                Event::SpriteFetch,
                SPRITE_FETCH_CYCLE,
            ),
            Event::SpriteFetch => (
                self.fetch_sprites(),
                Event::LineStart,
                self.standard.cycles_per_line(),
            ),
        };
        self.event = event;
        self.next_event = self.line_start + cycle;
        stolen
    }

    /// Runs through a frame in which the processor does nothing.
    pub fn run_frame_alone(&mut self, memory: &VideoMemory) {
        let end = self.next_event + self.standard.cycles_per_frame();
        while self.next_event < end {
            self.run_event(memory);
        }
    }

    /// The first cycle from `start` on in which it may interrupt or $D011 may change.
    pub fn quiet_until(&self, start: u64) -> u64 {
        let frame = self.standard.cycles_per_frame();
        let reached = |line: u16| {
            let offset = u64::from(line) * self.standard.cycles_per_line();
            start + (offset + frame - start % frame) % frame
        };
        match self.registers[IRQ_ENABLED] & (RASTER_IRQ | SPRITE_IRQ | BACKGROUND_IRQ) {
            0 => reached(0).min(reached(256)),
            RASTER_IRQ => reached(0)
                .min(reached(256))
                .min(reached(self.interrupt_line())),
            _ => start,
        }
    }

    #[inline]
    fn following_line(&self) -> u16 {
        if self.line + 1 == self.standard.lines() {
            0
        } else {
            self.line + 1
        }
    }

    #[inline]
    fn start_line(&mut self) {
        self.line_start = self.next_event;
        self.line = self.following_line();
        if self.line == self.interrupt_line() {
            self.registers[IRQ_RAISED] |= RASTER_IRQ;
        }
    }

    fn interrupt_line(&self) -> u16 {
        u16::from_le_bytes([self.registers[RASTER], self.registers[CONTROL_1] >> 7])
    }

    #[inline]
    fn show_line(&mut self, memory: &VideoMemory) -> u64 {
        let control = self.registers[CONTROL_1];
        if self.line == FIRST_TEXT_LINE {
            self.enabled = control & DISPLAY_ENABLE != 0;
            self.next_cell = 0;
        }
        let (top, bottom) = if control & ROWS_25 != 0 {
            (51, 251)
        } else {
            (55, 247)
        };
        if self.line == bottom {
            self.in_border = true;
            self.last_row_screens = self.row_screens;
        } else if self.line == top && control & DISPLAY_ENABLE != 0 {
            self.in_border = false;
        }
        let bad_line = self.enabled
            && (FIRST_TEXT_LINE..=LAST_TEXT_LINE).contains(&self.line)
            && self.line as u8 & 7 == control & 7;
        if bad_line {
            let screen = self.screen_offset();
            self.row_screens[usize::from(self.next_cell / 40).min(24)..].fill(screen);
            self.row = Some(TextRow {
                screen,
                first_cell: self.next_cell,
                glyph_line: 0,
            });
        }
        if self.canvas.is_some() || self.watch_collisions && self.active_sprites != 0 {
            self.draw_line(memory);
        }
        match &mut self.row {
            Some(row) if row.glyph_line < 7 => row.glyph_line += 1,
            Some(_) => (self.row, self.next_cell) = (None, self.next_cell + 40),
            None => {}
        }
        if bad_line { BAD_LINE_CYCLES } else { 0 }
    }

    fn draw_line(&mut self, memory: &VideoMemory) {
        let line = Line {
            standard: self.standard,
            registers: &self.registers,
            memory,
            row: self.row,
            in_border: self.in_border,
            sprite_rows: std::array::from_fn(|sprite| {
                (self.active_sprites >> sprite & 1 != 0).then_some(self.half_rows[sprite] / 2)
            }),
        };
        let pixels = self
            .canvas
            .as_mut()
            .and_then(|canvas| canvas.raster_line_mut(self.line));
        let Collisions {
            sprites,
            background,
        } = line.draw(pixels);
        if self.watch_collisions {
            self.collide(HIT_SPRITE, sprites, SPRITE_IRQ);
            self.collide(HIT_BACKGROUND, background, BACKGROUND_IRQ);
        }
    }

    fn collide(&mut self, register: usize, sprites: u8, irq: u8) {
        if sprites != 0 && self.registers[register] == 0 {
            self.registers[IRQ_RAISED] |= irq;
        }
        self.registers[register] |= sprites;
    }

    #[inline]
    fn fetch_sprites(&mut self) -> u64 {
        if self.active_sprites | self.registers[SPRITE_ENABLE] == 0 {
            return 0;
        }
        // Each sprite takes two cycles after three of warning, and neighbours' warnings overlap.
        let mut busy_cycles = 0_u32;
        for (sprite, half_row) in self.half_rows.iter_mut().enumerate() {
            let bit = 1 << sprite;
            if self.active_sprites & bit != 0 {
                *half_row += if self.registers[SPRITE_TALL] & bit != 0 {
                    1
                } else {
                    2
                };
                if *half_row >= SPRITE_HALF_ROWS {
                    self.active_sprites &= !bit;
                }
            }
            let waiting = self.registers[SPRITE_ENABLE] & !self.active_sprites & bit != 0;
            if waiting && self.registers[2 * sprite + 1] == self.line as u8 {
                self.active_sprites |= bit;
                *half_row = 0;
            }
            if self.active_sprites & bit != 0 {
                busy_cycles |= 0b11111 << (2 * sprite);
            }
        }
        u64::from(busy_cycles.count_ones())
    }

    pub fn peek(&self, register: u16, now: u64) -> u8 {
        let line_ended = now >= self.line_start + self.standard.cycles_per_line();
        let [line, line_high] = if line_ended {
            self.following_line()
        } else {
            self.line
        }
        .to_le_bytes();
        let register = usize::from(register);
        let value = self.registers[register];
        match register {
            CONTROL_1 => value & 0x7F | line_high << 7,
            RASTER => line,
            CONTROL_2 => value | 0xC0,
            POINTERS => value | 1,
            IRQ_RAISED => value | 0x70 | u8::from(self.interrupting()) << 7,
            IRQ_ENABLED | BORDER..=0x2E => value | 0xF0,
            0x2F.. => 0xFF,
            _ => value,
        }
    }

    pub fn read(&mut self, register: u16, now: u64, memory: &VideoMemory) -> u8 {
        if !matches!(usize::from(register), HIT_SPRITE | HIT_BACKGROUND) {
            return self.peek(register, now);
        }
        if !self.watch_collisions {
            // Nobody has been looking, so the present scene stands in for the past ones.
            self.watch_collisions = true;
            let mut past = self.clone();
            past.run_frame_alone(memory);
            self.registers[HIT_SPRITE] = past.registers[HIT_SPRITE];
            self.registers[HIT_BACKGROUND] = past.registers[HIT_BACKGROUND];
        }
        std::mem::take(&mut self.registers[usize::from(register)])
    }

    pub fn write(&mut self, register: u16, value: u8) {
        let was_on_line = self.line == self.interrupt_line();
        match usize::from(register) {
            IRQ_RAISED => self.registers[IRQ_RAISED] &= !value,
            HIT_SPRITE | HIT_BACKGROUND => {}
            register => self.registers[register] = value,
        }
        if !was_on_line && self.line == self.interrupt_line() {
            self.registers[IRQ_RAISED] |= RASTER_IRQ;
        }
        self.watch_collisions |= self.registers[IRQ_ENABLED] & (SPRITE_IRQ | BACKGROUND_IRQ) != 0;
    }
}
