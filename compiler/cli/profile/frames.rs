//! The busy cycles of each frame, and the frames that are lost.
//!
//! A frame here runs from the end of one wait to the end of the next, and so may take several of
//! the screen's. Those change at line 256, where WAIT VBL ends.

use std::cmp::Reverse;
use std::ops::Range;

use rustc_hash::FxHashMap;
use ugb64::Image;
use ugb64::internal::emulator::{Machine, Standard};

use super::lines::{self, Row, hottest_first, percent};
use super::polling::Polling;
use super::steps::{Client, Step};
use crate::source::Built;

const END_OF_PICTURE: u64 = 256;
const WORST_KEPT: usize = 5;
/// Each of these routines waits for one frame at most, and all other waits for a time call them.
const FRAME_WAITS: [&str; 3] = ["wait_vertical_blank", "wait_tick", LINE_WAIT];
const LINE_WAIT: &str = "wait_raster_line";
/// Whatever else runs during a wait is the scroller's drawing.
const IDLE_HELPERS: [&str; 3] = ["scroll_idle", "time_left", "raster_reschedule"];
/// It waits only when the scroller is behind, which holds the program up.
const STALLING: &str = "scroll_to";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Activity {
    Working,
    Waiting,
}

#[derive(Clone, Copy, Default)]
pub struct Frame {
    /// Of the screen's frames, the first that it takes.
    pub number: u64,
    /// How many it takes beyond that.
    pub lost: u64,
    pub program: u64,
    pub interrupts: u64,
    /// What the scroller does while the program waits.
    pub scroller: u64,
}

impl Frame {
    pub fn busy(&self) -> u64 {
        self.program + self.interrupts
    }
}

/// A frame, and who took its busy cycles.
#[derive(Default)]
pub struct Detail {
    pub frame: Frame,
    clients: FxHashMap<Client, u64>,
}

impl Detail {
    pub fn lines(&self, built: &Built) -> Vec<Row> {
        let clients = self.clients.iter().map(|(&it, &cycles)| (it, cycles, 0));
        hottest_first(lines::by_line(built, clients).into_values())
    }

    fn work(&mut self, client: Client, cycles: u64) {
        self.frame.program += cycles;
        *self.clients.entry(client).or_default() += cycles;
    }
}

/// A call that lasts until the stack is above where it was.
#[derive(Clone, Copy)]
struct Call {
    address: u16,
    stack_pointer: u8,
}

pub struct Frames {
    pub standard: Standard,
    pub all: Vec<Frame>,
    /// The worst first.
    pub worst: Vec<Detail>,
    frame_waits: Vec<u16>,
    line_wait: Option<u16>,
    stalling: Option<u16>,
    idle_code: Vec<Range<usize>>,
    /// The wait or the stalling routine that the program is in.
    call: Option<Call>,
    polling: Polling,
    open: Detail,
    /// What comes before the first wait is no frame.
    open_is_counted: bool,
    opened_at: u64,
    opened_by_line: bool,
    last_idle: u64,
}

impl Frames {
    pub fn new(image: &Image, standard: Standard) -> Self {
        let address = |name: &str| image.labels().get(name).copied();
        let is_idle = |name: &str| FRAME_WAITS.contains(&name) || IDLE_HELPERS.contains(&name);
        let idle_code = image.map().regions.iter().filter(|it| is_idle(&it.name));
        Self {
            standard,
            all: Vec::new(),
            worst: Vec::new(),
            frame_waits: FRAME_WAITS.into_iter().filter_map(address).collect(),
            line_wait: address(LINE_WAIT),
            stalling: address(STALLING),
            idle_code: idle_code.map(|region| region.addresses()).collect(),
            call: None,
            polling: Polling::default(),
            open: Detail::default(),
            open_is_counted: false,
            opened_at: 0,
            opened_by_line: false,
            last_idle: 0,
        }
    }

    pub fn add(&mut self, step: &Step, c64: &Machine, is_counted: bool) -> Activity {
        if step.in_interrupt {
            self.open.frame.interrupts += step.cycles;
            let client = match step.client {
                Client::Interrupt => Client::InInterrupt(step.address),
                client => client,
            };
            *self.open.clients.entry(client).or_default() += step.cycles;
            return Activity::Working;
        }
        let (address, stack_pointer) = (step.address, step.stack_pointer);
        if self.call.is_none()
            && (self.frame_waits.contains(&address) || self.stalling == Some(address))
        {
            self.call = Some(Call {
                address,
                stack_pointer,
            });
            self.settle();
        }
        let Some(call) = self.call else {
            return self.add_outside_waits(step, c64, is_counted);
        };
        self.call = self
            .call
            .filter(|it| c64.stack_pointer() <= it.stack_pointer);
        if self.stalling == Some(call.address) {
            self.open.work(step.client, step.cycles);
            return Activity::Working;
        }
        if !(self.idle_code.iter()).any(|code| code.contains(&address.into())) {
            self.open.frame.scroller += step.cycles;
        }
        if self.call.is_none() {
            let is_by_line = self.line_wait == Some(call.address);
            self.end_wait(c64.cycles(), is_by_line, is_counted);
        }
        Activity::Waiting
    }

    fn add_outside_waits(&mut self, step: &Step, c64: &Machine, is_counted: bool) -> Activity {
        let (open, now) = (&mut self.open, c64.cycles());
        let has_polled = (self.polling).add(step, c64, |client, cycles| open.work(client, cycles));
        // Start-up waits for the beam, but the program has yet to begin.
        if has_polled && step.client != Client::StartUp {
            // What a loop polls for is unknown, so only a whole frame without it is surely lost.
            let missed = (now - self.last_idle) / self.standard.cycles_per_frame();
            self.last_idle = now;
            if let Some(late) = self.frames_begun(now).checked_sub(1) {
                self.close(now, late.max(missed), is_counted);
            }
        }
        Activity::Working
    }

    fn end_wait(&mut self, now: u64, is_by_line: bool, is_counted: bool) {
        self.last_idle = now;
        let Some(mut lost) = self.frames_begun(now).checked_sub(1) else {
            return;
        };
        if is_by_line && self.opened_by_line {
            // A wait for a line near the picture's end may end on either side of it.
            let frame = self.standard.cycles_per_frame();
            lost = lost.min(((now - self.opened_at + frame / 2) / frame).saturating_sub(1));
        }
        self.close(now, lost, is_counted);
        self.opened_by_line = is_by_line;
    }

    /// The run is over. A frame that has not ended counts if it is already late.
    pub fn cut_short(&mut self, now: u64) {
        self.settle();
        let late = self.frames_begun(now).saturating_sub(1);
        if late > 0 {
            self.close(now, late, false);
        }
    }

    fn settle(&mut self) {
        let open = &mut self.open;
        (self.polling).settle(|client, cycles| open.work(client, cycles));
    }

    fn number_at(&self, cycle: u64) -> u64 {
        let frame = self.standard.cycles_per_frame();
        (cycle + frame - END_OF_PICTURE * self.standard.cycles_per_line()) / frame
    }

    fn frames_begun(&self, now: u64) -> u64 {
        self.number_at(now) - self.open.frame.number
    }

    fn close(&mut self, now: u64, lost: u64, next_is_counted: bool) {
        let mut closed = std::mem::take(&mut self.open);
        closed.frame.lost = lost;
        if std::mem::replace(&mut self.open_is_counted, next_is_counted) {
            self.all.push(closed.frame);
            self.worst.push(closed);
            (self.worst).sort_by_key(|it| Reverse((it.frame.lost, it.frame.busy())));
            self.worst.truncate(WORST_KEPT);
        }
        self.open.frame.number = self.number_at(now);
        (self.opened_at, self.opened_by_line) = (now, false);
    }

    /// As in `3 of 400 frames lost; busy cycles: 9120 on average, 24100 at worst`.
    pub fn summary(&self) -> String {
        let sum = |part: fn(&Frame) -> u64| self.all.iter().map(part).sum::<u64>();
        let (count, lost) = (self.all.len() as u64, sum(|it| it.lost));
        let most = self.all.iter().map(Frame::busy).max().unwrap_or(0);
        let [busy, scroller] =
            [sum(Frame::busy), sum(|it| it.scroller)].map(|it| it / count.max(1));
        let mut summary = format!(
            "{lost} of {} frames lost; busy cycles: {busy} on average, {most} at worst",
            count + lost
        );
        if scroller > 0 {
            summary += &format!("; the scroller draws for {scroller} more while the program waits");
        }
        summary
    }

    /// Empty for a program that never waits.
    pub fn report(&self, built: &Built, top: usize) -> String {
        let Some(worst) = self.worst.first() else {
            return String::new();
        };
        let length = self.standard.cycles_per_frame();
        let mut report = format!(
            "\n{}\n\n{:>11} {:>6} {:>8} {:>11}  hottest line in it\n",
            self.summary(),
            "busy",
            "load",
            "lost",
            "frame"
        );
        for detail in self.worst.iter().take(top) {
            let Frame { number, lost, .. } = detail.frame;
            let (busy, lines) = (detail.frame.busy(), detail.lines(built));
            report += &format!(
                "{busy:>11} {:>5.1}% {lost:>8} {number:>11}  {}\n",
                percent(busy, length),
                lines.first().map_or("", |line| &line.name)
            );
        }
        let number = worst.frame.number;
        report += &format!(
            "\n{:>11} {:>6}  line in frame {number}\n",
            "cycles", "share"
        );
        for Row { cycles, name, .. } in worst.lines(built).iter().take(top) {
            let share = percent(*cycles, worst.frame.busy());
            report += &format!("{cycles:>11} {share:>5.1}%  {name}\n");
        }
        report
    }
}
