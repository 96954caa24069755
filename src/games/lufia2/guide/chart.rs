//! Enemy strength against depth, and where it departs from another image's.

use std::collections::BTreeMap;

use serde::Serialize;

use super::LeftOut;
use crate::Result;
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::cave::CaveFloor;
use crate::games::lufia2::records::Monster;

const RISES_LISTED: usize = 4;
/// A smaller rise would be lost in the rounding of the means.
const LEAST_RISE: f64 = 1.01;
const GAPS_LISTED: usize = 3;

struct Measure {
    title: &'static str,
    /// `None` if the image has changed the code that works it out.
    of: fn(&Monster) -> Option<u16>,
    is_logarithmic: bool,
}

const MEASURES: [Measure; 11] = [
    Measure { title: "Level", of: |monster| Some(monster.level.into()), is_logarithmic: false },
    Measure { title: "HP", of: |monster| Some(monster.hp), is_logarithmic: true },
    Measure { title: "Attack (ATP)", of: |monster| Some(monster.attack), is_logarithmic: false },
    Measure { title: "Defense (DFP)", of: |monster| Some(monster.defense), is_logarithmic: false },
    Measure { title: "Agility (AGL)", of: |monster| monster.effective.agility, is_logarithmic: false },
    Measure { title: "Intelligence (INT)", of: |monster| monster.effective.intelligence, is_logarithmic: false },
    Measure {
        title: "Magic resistance (MGR)",
        of: |monster| monster.effective.magic_resistance,
        is_logarithmic: false,
    },
    Measure { title: "Guts (GUT)", of: |monster| monster.effective.guts, is_logarithmic: false },
    Measure { title: "MP", of: |monster| Some(monster.mp), is_logarithmic: false },
    Measure { title: "Experience", of: |monster| Some(monster.experience), is_logarithmic: true },
    Measure { title: "Gold", of: |monster| Some(monster.gold), is_logarithmic: true },
];

#[derive(Serialize)]
pub(super) struct Chart {
    title: &'static str,
    is_logarithmic: bool,
    floors: Vec<Spread>,
    /// The floors on which the mean rises most. Beside another image, those on which it rises most beyond that one's rise.
    steepest: Vec<u16>,
    /// Where the mean is furthest from the other image's.
    gaps: Vec<Gap>,
}

/// A measure's values among one floor's monsters.
#[derive(Clone, Copy, Default, Serialize)]
struct Spread {
    floor: u16,
    lowest: u16,
    mean: f64,
    highest: u16,
    /// The mean on this floor of the other image.
    earlier_mean: Option<f64>,
    /// The mean over that one, to two decimal places.
    ratio: Option<f64>,
}

/// The floors that have one ratio.
#[derive(Debug, PartialEq, Serialize)]
struct Gap {
    ratio: f64,
    floors: Vec<u16>,
}

/// There are none if the floors cannot be read, and they have one line if those of `against` cannot.
pub(super) fn all(game: &Lufia2, against: Option<&Lufia2>, left_out: &mut LeftOut) -> Vec<Chart> {
    let own = left_out.unless_read("the charts", spreads(game)).unwrap_or_default();
    let earlier =
        against.and_then(|other| left_out.unless_read("the other image's line in the charts", spreads(other)));
    let chart = |(index, floors): (usize, Option<Vec<Spread>>)| {
        let earlier = earlier.as_ref().and_then(|earlier| earlier[index].as_deref());
        Some(Chart::of(&MEASURES[index], &floors?, earlier.unwrap_or_default()))
    };
    own.into_iter().enumerate().filter_map(chart).collect()
}

/// For each measure, its spread on each floor; `None` if the monsters lack it.
fn spreads(game: &Lufia2) -> Result<Vec<Option<Vec<Spread>>>> {
    let (floors, monsters) = (game.cave_floors()?, game.monsters()?);
    let of_measure = |measure: &Measure| {
        let values =
            monsters.iter().map(|monster| Some((monster.id, (measure.of)(monster)?))).collect::<Option<_>>()?;
        Some(floors.iter().map(|floor| Spread::of(floor, &values)).collect())
    };
    Ok(MEASURES.iter().map(of_measure).collect())
}

impl Spread {
    /// Each formation counts by its chance, which its monsters share equally.
    fn of(floor: &CaveFloor, values: &BTreeMap<u16, u16>) -> Self {
        let weighted: Vec<(u16, f64)> = (floor.formations.iter())
            .flat_map(|entry| {
                let share = entry.chance / entry.monsters.len() as f64;
                entry.monsters.iter().filter_map(move |monster| Some((*values.get(&monster.id)?, share)))
            })
            .collect();
        let weight: f64 = weighted.iter().map(|(_, share)| share).sum();
        Self {
            floor: floor.id,
            lowest: weighted.iter().map(|(value, _)| *value).min().unwrap_or(0),
            mean: weighted.iter().fold(0.0, |mean, (value, share)| mean + f64::from(*value) * share / weight),
            highest: weighted.iter().map(|(value, _)| *value).max().unwrap_or(0),
            ..Self::default()
        }
    }

    fn beside(self, earlier: &[Self]) -> Self {
        let earlier_mean = earlier.iter().find(|other| other.floor == self.floor).map(|other| other.mean);
        let ratio = earlier_mean.filter(|&mean| mean > 0.0).map(|mean| (100.0 * self.mean / mean).round() / 100.0);
        Self { earlier_mean, ratio, ..self }
    }
}

impl Chart {
    fn of(&Measure { title, is_logarithmic, .. }: &Measure, floors: &[Spread], earlier: &[Spread]) -> Self {
        let floors: Vec<Spread> = floors.iter().map(|spread| spread.beside(earlier)).collect();
        Self { title, is_logarithmic, steepest: steepest(&floors, is_logarithmic), gaps: gaps(&floors), floors }
    }
}

fn steepest(floors: &[Spread], is_logarithmic: bool) -> Vec<u16> {
    let scaled = |value: f64| if is_logarithmic { value.max(1.0).log10() } else { value };
    let is_compared = floors.iter().any(|spread| spread.earlier_mean.is_some());
    let rise = |[above, here]: &[Spread; 2]| {
        // A hack that doubles every monster has no rise of its own, so it is the ratio that has to grow.
        let rise = if is_compared { here.ratio? - above.ratio? } else { scaled(here.mean) - scaled(above.mean) };
        (rise > 0.0 && here.mean >= (above.mean * LEAST_RISE).max(above.mean + 0.1)).then_some((here.floor, rise))
    };
    let mut rises: Vec<(u16, f64)> = floors.array_windows().filter_map(rise).collect();
    rises.sort_by(|a, b| b.1.total_cmp(&a.1));
    rises.iter().take(RISES_LISTED).map(|&(floor, _)| floor).collect()
}

fn gaps(floors: &[Spread]) -> Vec<Gap> {
    let distance = |ratio: f64| ratio.ln().abs();
    let mut ratios: Vec<f64> = floors.iter().filter_map(|spread| spread.ratio).filter(|&ratio| ratio != 1.0).collect();
    ratios.sort_by(|&a, &b| distance(b).total_cmp(&distance(a)).then(b.total_cmp(&a)));
    ratios.dedup();
    let floors_with = |ratio| floors.iter().filter(|it| it.ratio == Some(ratio)).map(|it| it.floor).collect();
    ratios.into_iter().take(GAPS_LISTED).map(|ratio| Gap { ratio, floors: floors_with(ratio) }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::lufia2::cave::FloorFormation;
    use crate::table::Ref;

    #[test]
    fn the_mean_weighs_formations_by_chance_and_shares_each_among_its_monsters() {
        let entry = |chance, ids: &[u16]| FloorFormation {
            formation: 0,
            chance,
            monsters: ids.iter().map(|&id| Ref::new(id, "")).collect(),
        };
        let floor = CaveFloor { id: 1, formations: vec![entry(0.75, &[0]), entry(0.25, &[0, 1])] };
        let spread = Spread::of(&floor, &BTreeMap::from([(0, 10), (1, 90)]));
        assert_eq!((spread.lowest, spread.mean, spread.highest), (10, 20.0, 90));
    }

    #[test]
    fn beside_another_image_only_the_rises_that_it_lacks_count() {
        let line = |means: [f64; 4]| {
            Vec::from_iter((1..).zip(means).map(|(floor, mean)| Spread { floor, mean, ..Spread::default() }))
        };
        let (hack, retail) = (line([20.0, 200.0, 300.0, 300.0]), line([10.0, 100.0, 100.0, 100.0]));
        assert_eq!(Chart::of(&MEASURES[0], &hack, &[]).steepest, [2, 3]);
        assert_eq!(Chart::of(&MEASURES[0], &line([327.6, 328.2, 328.2, 400.0]), &[]).steepest, [4]);
        let chart = Chart::of(&MEASURES[0], &hack, &retail);
        assert_eq!(chart.steepest, [3]);
        assert_eq!(chart.gaps, [Gap { ratio: 3.0, floors: vec![3, 4] }, Gap { ratio: 2.0, floors: vec![1, 2] }]);
    }
}
