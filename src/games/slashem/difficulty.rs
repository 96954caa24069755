//! The rule that rates a monster (`mstrength` in the games' build tool).

use serde::Serialize;

use super::{Attack, Monster, Slashem};

const RANGED: [&str; 5] = ["spit", "breath", "gaze", "weapon", "spell"];
const DREADED: [&str; 6] =
    ["poison", "dexterity_poison", "constitution_poison", "life_drain", "stoning", "lycanthropy"];

/// A monster's difficulty, and how it comes about.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difficulty {
    /// The difficulty: `base_level` plus `adjustment`, and never below 0.
    pub value: i32,
    /// The level, or (level - 6) / 2 for one above 49.
    pub base_level: i32,
    /// The sum of the terms.
    pub points: i32,
    /// What the points add to the level: -1 for none, half of 6 or more, and otherwise a third plus 1.
    pub adjustment: i32,
    /// Each thing that earned or lost points.
    pub terms: Vec<Term>,
}

/// One term of a difficulty's sum.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Term {
    /// What it is for, such as `small group`.
    pub term: &'static str,
    /// The attack that earned it, counting from 1.
    pub attack: Option<usize>,
    /// What it adds.
    pub points: i32,
}

impl Slashem {
    /// Computes the difficulty of `monster` by this game's rule, without looking at the stored one.
    pub fn difficulty(&self, monster: &Monster) -> Difficulty {
        let mut terms = Vec::from_iter(earned(self.general_terms(monster), None));
        for (slot, attack) in (1..).zip(&monster.attacks) {
            terms.extend(earned(attack_terms(monster, attack), Some(slot)));
        }
        let points = terms.iter().map(|term| term.points).sum();
        let adjustment = match points {
            0 => -1,
            6.. => points / 2,
            _ => points / 3 + 1,
        };
        let base_level = monster.base_level();
        Difficulty { value: (base_level + adjustment).max(0), base_level, points, adjustment, terms }
    }

    fn general_terms(&self, monster: &Monster) -> Vec<PossibleTerm> {
        let is_ranged = monster.attacks.iter().any(|attack| RANGED.contains(&&*attack.kind));
        vec![
            ("small group", 1, monster.is_generated("small_group")),
            ("large group", 2, monster.is_generated("large_group")),
            ("very large group", 4, monster.is_generated("very_large_group")),
            ("ranged attack", 1, is_ranged),
            ("armour class below 4", 1, monster.armor_class < 4),
            ("armour class below 0", 1, monster.armor_class < 0),
            ("speed 18 or more", 1, monster.speed >= 18),
            ("nasty", self.variant.nasty_points, monster.has_flag("nasty")),
            ("leprechaun", -2, monster.name == "leprechaun"),
        ]
    }
}

/// What a term is for, its points, and whether the monster has earned it.
type PossibleTerm = (&'static str, i32, bool);

fn earned(terms: Vec<PossibleTerm>, attack: Option<usize>) -> impl Iterator<Item = Term> {
    let earned = terms.into_iter().filter(|&(_, points, is_earned)| is_earned && points != 0);
    earned.map(move |(term, points, _)| Term { term, attack, points })
}

fn attack_terms(monster: &Monster, attack: &Attack) -> Vec<PossibleTerm> {
    let is_dreaded = DREADED.contains(&&*attack.damage);
    vec![
        ("active attack", 1, attack.kind != "passive"),
        ("spell", 1, attack.kind == "spell"),
        ("weapon in strong hands", 1, attack.kind == "weapon" && monster.has_flag("strong")),
        ("poison, life drain, stoning or lycanthropy", 2, is_dreaded),
        ("other non-physical damage", 1, !is_dreaded && attack.damage != "physical" && monster.name != "grid bug"),
        ("dice times sides above 23", 1, u16::from(attack.dice) * u16::from(attack.sides) > 23),
    ]
}
