//! The exact chance that a line-up holds each of its formation's monsters.

use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

use crate::games::lufia2::cave::generator::rolls;
use crate::games::lufia2::cave::rules::{LineupRules, Roster};

/// For each of slots 1 to 7, which of them it was before the shuffle.
type Order = [u8; 7];

/// Each of the 2,520 orders that an even number of swaps can give, with its chance.
/// The shuffle is far from uniform: slots tend to stay near where they were.
static SHUFFLES: LazyLock<Vec<(Order, f64)>> = LazyLock::new(shuffles);

/// Starts from the unshuffled order, and spreads its chance over the others one swap at a time.
fn shuffles() -> Vec<(Order, f64)> {
    let (orders, after_swap) = orders_and_their_swaps();
    let swap_chances: Vec<f64> = rolls(6).map(|(_, chance)| chance).collect();
    let mut chances = vec![0.0; orders.len()];
    chances[0] = 1.0;
    for _ in 0..LineupRules::SHUFFLING_SWAPS {
        // A swap undoes itself, so the orders that lead to one are those that it leads to.
        let chance_after = |neighbours: &[usize; 6]| -> f64 {
            neighbours.iter().zip(&swap_chances).map(|(&neighbour, swap)| chances[neighbour] * swap).sum()
        };
        chances = after_swap.iter().map(chance_after).collect();
    }
    orders.into_iter().zip(chances).filter(|(_, chance)| *chance > 0.0).collect()
}

/// Every order, the unshuffled one first; and for each, where in that list each of the six swaps takes it.
fn orders_and_their_swaps() -> (Vec<Order>, Vec<[usize; 6]>) {
    let mut orders: Vec<Order> = vec![[1, 2, 3, 4, 5, 6, 7]];
    let mut places = HashMap::from([(orders[0], 0)]);
    let mut after_swap = Vec::new();
    while let Some(&order) = orders.get(after_swap.len()) {
        let mut neighbours = [0; 6];
        for (first, neighbour) in neighbours.iter_mut().enumerate() {
            let mut swapped = order;
            swapped.swap(first, first + 1);
            *neighbour = *places.entry(swapped).or_insert(orders.len());
            if *neighbour == orders.len() {
                orders.push(swapped);
            }
        }
        after_swap.push(neighbours);
    }
    (orders, after_swap)
}

impl LineupRules {
    /// Each monster that can be in the formation's line-up, with the chance that at least one is.
    pub(super) fn presence(&self, formation: u8, party_size: usize) -> &[(u8, f64)] {
        self.presences[usize::from(formation)][party_size - 1].get_or_init(|| match self.roster(formation) {
            Roster::Fixed(monsters) => Vec::from_iter(monsters.iter().map(|&id| (id, 1.0)).collect::<BTreeMap<_, _>>()),
            Roster::Shuffled(slots) => self.presence_after_shuffle(slots, party_size),
        })
    }

    fn presence_after_shuffle(&self, slots: &[u8; 8], party_size: usize) -> Vec<(u8, f64)> {
        let die = Self::size_die(party_size);
        let mut presence = BTreeMap::new();
        for (candidates, chosen) in candidate_odds(slots) {
            let start = Attempt { rules: self, candidates: &candidates, present: &[], used: 0 };
            for (first, first_chance) in rolls(die) {
                for (second, second_chance) in rolls(die - 1) {
                    start.follow(0, first + second, chosen * first_chance * second_chance, &mut presence);
                }
            }
        }
        presence.into_iter().collect()
    }
}

/// Each list of candidates that the shuffle can give, with its chance.
fn candidate_odds(slots: &[u8; 8]) -> BTreeMap<Vec<u8>, f64> {
    let tossed = rolls(LineupRules::COIN).filter(|(roll, _)| roll % 2 == 1).map(|(_, chance)| chance).sum();
    let tossed = if LineupRules::tosses_for_first(slots) { tossed } else { 0.0 };
    let mut swapped = *slots;
    swapped.swap(0, 1);
    // By the eight slots as one number, which is a quicker key than an array.
    let mut arrangements = BTreeMap::new();
    for (slots, toss) in [(slots, 1.0 - tossed), (&swapped, tossed)].into_iter().filter(|(_, toss)| *toss > 0.0) {
        for (order, chance) in SHUFFLES.iter() {
            let mut shuffled = *slots;
            shuffled[1..].copy_from_slice(&order.map(|slot| slots[usize::from(slot)]));
            *arrangements.entry(u64::from_le_bytes(shuffled)).or_insert(0.0) += toss * chance;
        }
    }
    let mut odds = BTreeMap::new();
    for (shuffled, chance) in arrangements {
        *odds.entry(LineupRules::candidates(&shuffled.to_le_bytes())).or_insert(0.0) += chance;
    }
    odds
}

/// A line-up part of the way through its attempts.
#[derive(Clone, Copy)]
struct Attempt<'a> {
    rules: &'a LineupRules,
    candidates: &'a [u8],
    present: &'a [u8],
    used: u8,
}

impl Attempt<'_> {
    /// Tries `candidate`, then every way that `more` further attempts can go. A monster is credited
    /// with the chance of each path on which it first joins.
    fn follow(self, candidate: u8, more: u8, chance: f64, presence: &mut BTreeMap<u8, f64>) {
        let monster = self.candidates[usize::from(candidate)];
        let mut present = self.present.to_vec();
        let admitted = self.rules.admit(self.used, monster);
        if admitted.is_some() && !present.contains(&monster) {
            present.push(monster);
            *presence.entry(monster).or_insert(0.0) += chance;
        }
        let next = Attempt { present: &present, used: admitted.unwrap_or(self.used), ..self };
        // Once every candidate is there, no further attempt can credit anything.
        if more > 0 && !self.candidates.iter().all(|id| present.contains(id)) {
            for (candidate, rolled) in rolls(self.candidates.len() as u8) {
                next.follow(candidate, more - 1, chance * rolled, presence);
            }
        }
    }
}
