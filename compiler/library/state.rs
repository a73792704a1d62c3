//! What the library remembers while a program is read.

use std::rc::Rc;

use cranelift_entity::PrimaryMap;

use super::*;
use crate::assets::sprite::Style;
use crate::source::Span;
use crate::tree::{Description, Game, ResourceId};

/// Each field belongs to the topic that declares its type.
#[derive(Default)]
pub struct State {
    /// The mode that the last mode statement above sets.
    pub screen_mode: screen::ScreenMode,
    pub clearing: control::Clearing,
    pub data: data::Data,
    pub colour_sources: drawing::Colours,
    pub axes: drawing::Axes,
    pub reports: faults::Reports,
    /// Whether the angles from here on are in degrees.
    pub in_degrees: bool,
    pub joysticks: input::Joysticks,
    pub blit_formulas: pictures::Formulas,
    pub sheets: pictures::Sheets,
    /// Whether some RANDOMIZE asks for numbers that differ from run to run.
    pub wants_noise: bool,
    pub copper: raster::Copper,
    pub has_raster_code: bool,
    pub has_extended_text: bool,
    pub late_raster_line: raster::LateLine,
    /// Whether GET IMAGE occurs.
    pub copies_screen: bool,
    pub display: screen::Display,
    pub tunes: sound::Tunes,
    pub actors: sprites::Cast,
    pub backgrounds: sprites::Backgrounds,
    pub sprites: sprites::Sprites,
    pub shapes: sprites::Store,
    pub scroller: tiles::Scroller,
    pub storage: storage::Storage,
    pub handover: common::Handover,
    /// What the parts that were read before this one have brought.
    pub game: Rc<Game>,
    pub tasks: tasks::Tasks,
    pub clears_at_start: bool,
    pub consoles: text::Consoles,
    pub input_separator: text::Separator,
    pub printing: text::Habits,
    pub fonts: tiles::Fonts,
    pub maps: tiles::Maps,
    pub map_facts: tiles::MapFacts,
    pub tilesets: tiles::Tilesets,
    pub text_colours: tiles::TextColours,
    pub text_pictures: tiles::TextPictures,
    /// DEFINE AUDIO SYNC is in force.
    pub effects_wait: bool,
    /// OPTION LEFT REPLACE and OPTION MID REPLACE are in force.
    pub keeps_length: [bool; 2],
    warnings_given: Vec<&'static str>,
    resources: PrimaryMap<ResourceId, Resource>,
}

impl State {
    /// For the second reading of a program that has a bitmap and also draws pictures as characters.
    pub fn with_text_draws(draws: rustc_hash::FxHashMap<Span, bool>) -> Self {
        let mut state = Self::default();
        state.text_pictures.draws = draws;
        state
    }

    #[must_use]
    pub fn in_game(self, game: Rc<Game>) -> Self {
        Self { game, ..self }
    }
}

/// What the compiler knows of the thing that a handle stands for.
#[derive(Clone)]
pub enum Resource {
    Sheet(Rc<pictures::Sheet>),
    /// The frame of a sheet whose number is in a variable.
    Frame(Rc<pictures::Sheet>, crate::tree::Place),
    Map(Rc<tiles::Map>),
    Font(tiles::Font),
    Sprite(Style),
    /// A tune with this many songs.
    Tune(u16),
}

impl Context<'_, '_> {
    /// For a cause that is the same wherever the statement stands.
    pub fn warn_once(&mut self, span: Span, message: &'static str) {
        if !self.state().warnings_given.contains(&message) {
            self.state().warnings_given.push(message);
            self.warn(span, message);
        }
    }

    /// The value with a description, which follows it into the variables that it is assigned to.
    pub fn describe(&mut self, value: Expr, resource: Resource) -> Expr {
        value.described_by(Description::Resource(self.state().resources.push(resource)))
    }

    /// For a variable, the resource of the last assignment above.
    pub fn resource_of(&mut self, value: &Expr) -> Option<Resource> {
        match value.description()? {
            Description::Resource(id) => Some(self.state().resources[id].clone()),
            Description::Buffer(_) => None,
        }
    }

    pub fn sheet_of(&mut self, value: &Expr) -> Option<Rc<pictures::Sheet>> {
        self.resource_of(value)?.sheet()
    }
}

macro_rules! kinds {
    ($($name:ident: $variant:ident($ty:ty),)*) => {
        impl Resource {$(
            pub fn $name(self) -> Option<$ty> {
                match self {
                    Self::$variant(inner) => Some(inner),
                    _ => None,
                }
            }
        )*}
    };
}

kinds! {
    sheet: Sheet(Rc<pictures::Sheet>),
    map: Map(Rc<tiles::Map>),
    font: Font(tiles::Font),
    sprite: Sprite(Style),
    songs: Tune(u16),
}
