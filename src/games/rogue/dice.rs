//! Damage as the game writes it: `1d8/1d8/3d10`, or with `x` for `d` in 5.4.

use serde::Serialize;

/// Far above the 46 of the worst real monster. It bounds the work of a distribution.
const DAMAGE_LIMIT: u32 = 2000;

/// The dice of one swing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Dice {
    pub count: u32,
    pub sides: u32,
}

/// The chance of taking exactly this much damage.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    /// Hit points lost.
    pub damage: u32,
    /// From 0 to 1.
    pub chance: f64,
}

impl Dice {
    /// One for each swing; `None` if `text` is not dice, or could do more damage than the limit.
    pub fn parse_all(text: &str) -> Option<Vec<Self>> {
        let swings: Vec<Self> = text.split('/').map(Self::parse).collect::<Option<_>>()?;
        (swings.iter().map(|dice| u64::from(dice.greatest())).sum::<u64>() <= u64::from(DAMAGE_LIMIT)).then_some(swings)
    }

    fn parse(group: &str) -> Option<Self> {
        let (count, sides) = group.split_once(['d', 'x'])?;
        // The game overwrites letter F's `%%%` as it tightens its grip, and until then reads it as 0.
        let count: u16 = if count == "%%%" { 0 } else { count.parse().ok()? };
        // The game's `rnd(0)` is 0, so a die with no sides shows 1.
        let sides = sides.parse::<u16>().ok()?.max(1);
        Some(Self { count: count.into(), sides: sides.into() })
    }

    pub fn greatest(self) -> u32 {
        self.count * self.sides
    }

    pub fn twice_the_mean(self) -> u32 {
        self.count * (self.sides + 1)
    }
}

/// Each total that `swings` can do when each hits with `hit_chance`, from the least.
pub(super) fn distribution(swings: &[Dice], hit_chance: f64) -> Vec<Outcome> {
    let mut chances = vec![1.0];
    for dice in swings {
        let mut after = (0..dice.count).fold(chances.clone(), |before, _| add_die(&before, dice.sides));
        for (damage, chance) in after.iter_mut().enumerate() {
            let on_a_miss = chances.get(damage).unwrap_or(&0.0);
            *chance = *chance * hit_chance + on_a_miss * (1.0 - hit_chance);
        }
        chances = after;
    }
    (0..).zip(chances).filter(|&(_, chance)| chance > 0.0).map(|(damage, chance)| Outcome { damage, chance }).collect()
}

fn add_die(before: &[f64], sides: u32) -> Vec<f64> {
    let mut after = vec![0.0; before.len() + sides as usize];
    for (damage, chance) in before.iter().enumerate() {
        for total in &mut after[damage + 1..=damage + sides as usize] {
            *total += chance / f64::from(sides);
        }
    }
    after
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_group_is_one_swing() {
        let swings = |text| Dice::parse_all(text).map(|all| all.iter().map(|dice| dice.greatest()).collect::<Vec<_>>());
        assert_eq!(swings("1d8/1d8/3d10"), Some(vec![8, 8, 30]));
        assert_eq!(swings("%%%x0"), Some(vec![0]));
        assert_eq!(swings("20d100"), Some(vec![2000]));
        assert_eq!(swings("3d0"), Some(vec![3]));
        for junk in ["", "d", "1d6/", "-1d4", "1k6", "20d100/1d1", "65535d65535"] {
            assert_eq!(swings(junk), None, "{junk}");
        }
    }
}
