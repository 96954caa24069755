//! The layouts of neighbouring generator states, with no work done twice.
//!
//! Neighbouring states read one stream of draws from different places. So a chest's roll is made once for
//! each place, and a floor's eight are looked up. Those rolls vary in length, so about half of all states
//! reach their rooms at the same place as another, and differ from it only in what the chests hold.

use super::LayoutRules;
use crate::games::lufia2::cave::Generator;
use crate::games::lufia2::cave::dice::Dice;
use crate::games::lufia2::cave::layout::{Content, Layout, MAX_CHESTS};

/// The frame's discard takes up to 32 draws, the special roll 3, and each chest 4.
const MOST_DRAWS_BEFORE_ROOMS: usize = 32 + 3 + 4 * MAX_CHESTS;
/// Layouts are kept for this many places, which is more than one skip can reach.
const LAYOUTS_KEPT: usize = 128;

/// A place in the stream: the number of draws since the first state.
type Place = usize;

pub(in super::super) struct Neighbours<'a> {
    rules: &'a LayoutRules<'a>,
    /// By place: the generator.
    states: Vec<Generator>,
    /// By place: what an ordinary chest that is rolled there holds, and the place after its roll.
    chests: Vec<(Content, Place)>,
    /// By place, modulo their number: the layout that was last made, and its place.
    layouts: Vec<Option<(Place, Layout)>>,
}

/// A floor as far as the contents of its chests.
pub(in super::super) struct Rolled {
    pub contents: [Content; MAX_CHESTS],
    iris_seen: u16,
    /// Where the rooms are dug.
    place: Place,
}

impl<'a> Neighbours<'a> {
    /// The states from `first` on, up to but without the one that is `skips` draws later.
    pub fn new(rules: &'a LayoutRules<'a>, first: &Generator, skips: usize) -> Self {
        let mut generator = first.clone();
        let next_state = |_| {
            let state = generator.clone();
            generator.draw();
            state
        };
        let states: Vec<Generator> = (0..skips + MOST_DRAWS_BEFORE_ROOMS).map(next_state).collect();
        let roll_chest = |(place, state): (Place, &Generator)| {
            let mut dice = Dice::new(state);
            (rules.chests.roll(&mut dice), place + dice.draws as usize)
        };
        let chests = states.iter().enumerate().map(roll_chest).collect();
        Self { rules, states, chests, layouts: vec![None; LAYOUTS_KEPT] }
    }

    /// The chests of the floor that is entered on `frame`, `skip` draws after the first state.
    pub fn roll(&self, skip: usize, frame: u8) -> Rolled {
        let mut place = skip + super::discarded_draws(frame);
        let (mut dice, mut iris_seen) = (Dice::new(&self.states[place]), self.rules.iris_seen);
        let mut special = self.rules.special.roll(&mut dice, &mut iris_seen);
        place += dice.draws as usize;
        let mut ordinary = || {
            let content;
            (content, place) = self.chests[place];
            content
        };
        let contents = std::array::from_fn(|_| special.take().unwrap_or_else(&mut ordinary));
        Rolled { contents, iris_seen, place }
    }

    /// That floor's layout.
    pub fn layout(&mut self, rolled: &Rolled) -> &Layout {
        let kept = &mut self.layouts[rolled.place % LAYOUTS_KEPT];
        kept.take_if(|(place, _)| *place != rolled.place);
        let (_, layout) = kept.get_or_insert_with(|| {
            (rolled.place, self.rules.dig_and_furnish(&mut Dice::new(&self.states[rolled.place]), &rolled.contents))
        });
        for ((_, held), content) in layout.chests.iter_mut().zip(rolled.contents) {
            *held = content;
        }
        layout.iris_seen = rolled.iris_seen;
        layout
    }
}
