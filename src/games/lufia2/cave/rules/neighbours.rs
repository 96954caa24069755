//! The layouts of neighbouring generator states, with no work done twice.
//!
//! Neighbouring states read one stream of draws from different places. So a chest's roll is made once for
//! each place, and a floor's eight are looked up. Those rolls vary in length, so about half of all states
//! reach their rooms at the same place as another, and differ from it only in what the chests hold.

use super::{LayoutRules, TIMINGS};
use crate::games::lufia2::cave::generator::{Dice, TABLE_SIZE};
use crate::games::lufia2::cave::layout::{Content, Layout, MAX_CHESTS};
use crate::games::lufia2::cave::{Feature, Generator};

/// The frame's discard takes up to 32 draws, the special roll 3, and each chest 4.
const MOST_DRAWS_BEFORE_ROOMS: usize = TIMINGS as usize + 3 + 4 * MAX_CHESTS;
/// Layouts are kept for this many places, which is more than one skip can reach.
const LAYOUTS_KEPT: usize = 128;

/// A place in the stream: the number of draws since the first state.
type Place = usize;

pub(crate) struct Neighbours<'a> {
    rules: &'a LayoutRules<'a>,
    stream: Stream,
    /// By place: what an ordinary chest that is rolled there holds, and the place after its roll.
    chests: Vec<(Content, Place)>,
    /// By place, modulo their number: the layout that was last made, and its place.
    layouts: Vec<Option<(Place, Layout)>>,
}

/// The outcome of the roll for an Iris treasure or Providence.
struct Special {
    content: Option<Content>,
    iris_seen: u16,
    next: Place,
}

/// A floor as far as the contents of its chests.
pub(crate) struct Rolled {
    pub contents: [Content; MAX_CHESTS],
    iris_seen: u16,
    /// Where the rooms are dug.
    place: Place,
}

impl<'a> Neighbours<'a> {
    /// The states from `first` on, up to but without the one that is `skips` draws later.
    pub fn new(rules: &'a LayoutRules<'a>, first: &Generator, skips: usize) -> Self {
        let places = skips + MOST_DRAWS_BEFORE_ROOMS;
        let stream = Stream::new(first, places);
        let roll_chest = |place| {
            let mut dice = stream.dice_at(place);
            (rules.chests.roll(&mut dice), place + dice.draws as usize)
        };
        let chests = (0..places).map(roll_chest).collect();
        Self { rules, stream, chests, layouts: vec![None; LAYOUTS_KEPT] }
    }

    /// The skips, rising, that come shortly before a roll that gives `feature`. No other can have it in a chest.
    pub fn skips_near(&self, feature: Feature) -> Vec<usize> {
        let skip_count = self.chests.len() - MOST_DRAWS_BEFORE_ROOMS;
        let mut skips: Vec<usize> = Vec::new();
        let is_it = |content| feature.is_in(content);
        let may_be_special = is_it(Content::PROVIDENCE) || self.rules.special.iris_odds(0).any(|(iris, _)| is_it(iris));
        for (place, &(ordinary, _)) in self.chests.iter().enumerate() {
            if is_it(ordinary) || may_be_special && self.special(place).content.is_some_and(is_it) {
                let first_new = skips.last().map_or(0, |last| last + 1);
                skips.extend(place.saturating_sub(MOST_DRAWS_BEFORE_ROOMS).max(first_new)..place.min(skip_count));
            }
        }
        skips
    }

    /// The chests of the floor that is entered on `frame`, `skip` draws after the first state.
    pub fn roll(&self, skip: usize, frame: u8) -> Rolled {
        let Special { content, iris_seen, next: mut place } = self.special(skip + super::discarded_draws(frame));
        let mut contents = [content.unwrap_or(Content(0)); MAX_CHESTS];
        for ordinary in &mut contents[usize::from(content.is_some())..] {
            (*ordinary, place) = self.chests[place];
        }
        Rolled { contents, iris_seen, place }
    }

    /// That floor's layout.
    pub fn layout(&mut self, rolled: &Rolled) -> &Layout {
        let kept = &mut self.layouts[rolled.place % LAYOUTS_KEPT];
        kept.take_if(|(place, _)| *place != rolled.place);
        let (_, layout) = kept.get_or_insert_with(|| {
            (rolled.place, self.rules.dig_and_furnish(&mut self.stream.dice_at(rolled.place), &rolled.contents))
        });
        for ((_, held), content) in layout.chests.iter_mut().zip(rolled.contents) {
            *held = content;
        }
        layout.iris_seen = rolled.iris_seen;
        layout
    }

    fn special(&self, place: Place) -> Special {
        let (mut dice, mut iris_seen) = (self.stream.dice_at(place), self.rules.iris_seen);
        let content = self.rules.special.roll(&mut dice, &mut iris_seen);
        Special { content, iris_seen, next: place + dice.draws as usize }
    }
}

/// A stretch of the generator's draws, kept as its table after each refill.
struct Stream {
    tables: Vec<[u8; TABLE_SIZE]>,
    first_index: usize,
}

impl Stream {
    fn new(first: &Generator, places: usize) -> Self {
        let mut generator = first.clone();
        let next_table = |_| {
            let table = generator.table;
            generator.skip(TABLE_SIZE as u64);
            table
        };
        Self { tables: (0..=places.div_ceil(TABLE_SIZE)).map(next_table).collect(), first_index: first.index.into() }
    }

    #[inline]
    fn dice_at(&self, place: Place) -> Dice {
        let position = self.first_index + place;
        Dice::new(&Generator { table: self.tables[position / TABLE_SIZE], index: (position % TABLE_SIZE) as u8 })
    }
}
