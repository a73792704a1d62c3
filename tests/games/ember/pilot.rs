//! A player who works only the joystick, and who is a fifth of a second behind what moves.

use std::collections::VecDeque;
use std::fs;

use super::game::{Game, LEVEL_NAMES, Sprite, Sprites, Thing};
use crate::support::root;

const REACTION_FRAMES: usize = 10;
/// The pilot judges speeds over so many frames, and moves the stick no more often.
const GLANCE_FRAMES: usize = 4;
const FORESIGHT: i32 = 36;
const SHIP_SPEED: i32 = 2;
const HOME_X: i32 = 70;

/// Which tiles of a level have a class, and so are at least partly solid.
struct Terrain(Vec<Vec<bool>>);

impl Terrain {
    fn load(name: &str) -> Self {
        let read = |ending| {
            fs::read_to_string(root().join(format!("examples/ember/levels/{name}.{ending}")))
                .unwrap()
        };
        let (map, tiles) = (read("tmx"), read("tsx"));
        let is_solid = |id: u8| tiles.contains(&format!("<tile id=\"{}\" type", id - 1));
        let row = |line: &str| {
            let ids = line.split(',').filter_map(|id| id.parse().ok());
            Vec::from_iter(ids.map(is_solid))
        };
        Self(map.lines().map(row).filter(|row| !row.is_empty()).collect())
    }

    /// Whether a ship at this place is in or near a solid tile.
    fn is_near(&self, x: i32, y: i32) -> bool {
        [(-3, -3), (-3, 3), (5, -3), (5, 3)].iter().any(|(dx, dy)| {
            let (column, row) = ((x + dx + 12 - 31) / 16, (y + dy + 10 - 50) / 16);
            let cell = (self.0.get(row as usize)).and_then(|row| row.get(column as usize));
            cell != Some(&false)
        })
    }
}

/// A sprite, and how far it moved during a glance.
struct Track(Sprite, (i32, i32));

impl Track {
    fn after(&self, frames: i32) -> (i32, i32) {
        let Self(sprite, (dx, dy)) = self;
        let moved = |step| step * (frames + REACTION_FRAMES as i32) / GLANCE_FRAMES as i32;
        (sprite.x + moved(dx), sprite.y + moved(dy))
    }

    fn threatens(&self, (x, y): (i32, i32), frames: i32) -> bool {
        let (reach_x, reach_y) = match self.0.thing {
            Thing::Bullet => (14, 10),
            Thing::Foe => (20, 17),
            Thing::Boss => (34, 20),
            _ => return false,
        };
        let (own_x, own_y) = self.after(frames);
        (own_x - x).abs() < reach_x && (own_y - y).abs() < reach_y
    }
}

pub struct Pilot {
    levels: [Terrain; 3],
    pub level: usize,
    memory: VecDeque<Sprites>,
    frames: usize,
}

impl Pilot {
    pub fn new() -> Self {
        Self {
            levels: ["canyon", "glacier", "forge"].map(Terrain::load),
            level: 0,
            memory: VecDeque::new(),
            frames: 0,
        }
    }

    /// To be called once a frame.
    pub fn steer(&mut self, game: &mut Game) {
        let sprites = game.sprites();
        self.memory.push_front(sprites);
        self.memory.truncate(REACTION_FRAMES + GLANCE_FRAMES + 1);
        self.frames += 1;
        let (Some(ship), 0) = (sprites[0], self.frames % GLANCE_FRAMES) else {
            return;
        };
        let message = game.message();
        self.level = (LEVEL_NAMES.iter().position(|name| *name == message)).unwrap_or(self.level);
        let (across, down) = self.best_way(ship, game.camera());
        let across = ["JOYLEFT+", "", "JOYRIGHT+"][(across + 1) as usize];
        let down = ["JOYUP+", "", "JOYDOWN+"][(down + 1) as usize];
        game.c64.hold(&format!("{across}{down}JOYFIRE")).unwrap();
    }

    fn tracks(&self) -> Vec<Track> {
        let (Some(seen), Some(before)) = (self.memory.get(REACTION_FRAMES), self.memory.back())
        else {
            return Vec::new();
        };
        let track = |(seen, before): (&Option<Sprite>, &Option<Sprite>)| {
            let (seen, before) = ((*seen)?, (*before)?);
            let step = (seen.x - before.x, seen.y - before.y);
            (step.0.abs() <= 16).then_some(Track(seen, step))
        };
        seen.iter().zip(before).filter_map(track).collect()
    }

    /// The start of the safest short move, and of those the one that best lines up with a target.
    fn best_way(&self, ship: Sprite, camera: i32) -> (i32, i32) {
        let tracks = self.tracks();
        let goal = goal(ship, &tracks);
        let is_scrolling = !tracks.iter().any(|track| track.0.thing == Thing::Boss);
        let cost = |&((across, down), length): &((i32, i32), i32)| -> i32 {
            let at_frame = |frame: i32| {
                let way = SHIP_SPEED * frame.min(length);
                let x = (ship.x + across * way).clamp(32, 240);
                let y = (ship.y + down * way).clamp(48, 188);
                let map_x = x + camera + frame * i32::from(is_scrolling);
                let threats = tracks.iter().filter(|it| it.threatens((x, y), frame));
                let ground = 2 * i32::from(self.levels[self.level].is_near(map_x, y));
                let danger = (threats.count() as i32 + ground) * 60 * (FORESIGHT + 8 - frame);
                danger + (x - goal.0).abs() + 2 * (y - goal.1).abs()
            };
            (2..=FORESIGHT).step_by(2).map(at_frame).sum()
        };
        let ways = [0, -1, 1].map(|across| [0, -1, 1].map(|down| (across, down)));
        let moves =
            (ways.as_flattened().iter()).flat_map(|&way| [4, 10, 18, 32].map(|it| (way, it)));
        moves.min_by_key(cost).unwrap().0
    }
}

/// A capsule if there is one, and otherwise the height of the boss or of the nearest foe ahead.
fn goal(ship: Sprite, tracks: &[Track]) -> (i32, i32) {
    let places = |thing| {
        let of_kind = tracks.iter().filter(move |track| track.0.thing == thing);
        of_kind.map(|track| track.after(0))
    };
    if let Some((x, y)) = places(Thing::Capsule).find(|&(x, _)| x < 220) {
        return (x.min(HOME_X), y);
    }
    let boss = places(Thing::Boss).map(|(_, y)| y + 29).min();
    let foe = places(Thing::Foe).filter(|&(x, _)| x > ship.x + 60).min();
    (HOME_X, boss.or(foe.map(|(_, y)| y)).unwrap_or(116))
}
