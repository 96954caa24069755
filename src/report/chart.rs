//! Enemy strength against depth. A chart's drawing is a floor to each unit across, and 100 units high.

use std::collections::BTreeMap;

use crate::Result;
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::cave::CaveFloor;
use crate::games::lufia2::tables::Monster;
use crate::table::Row;

const HEIGHT: f64 = 100.0;
const STEPS_LISTED: usize = 4;

struct Measure {
    title: &'static str,
    of: fn(&Monster) -> u16,
    is_logarithmic: bool,
}

const MEASURES: [Measure; 3] = [
    Measure { title: "Level", of: |monster| monster.level.into(), is_logarithmic: false },
    Measure { title: "HP", of: |monster| monster.hp, is_logarithmic: true },
    Measure { title: "Experience", of: |monster| monster.experience, is_logarithmic: true },
];

/// For each measure, its spread on each floor.
pub(super) struct Depths([Vec<Spread>; 3]);

#[derive(Clone, Copy)]
pub(super) struct Spread {
    pub floor: u16,
    pub lowest: u16,
    pub mean: f64,
    pub highest: u16,
}

pub(super) struct Chart {
    pub title: &'static str,
    pub is_logarithmic: bool,
    pub floors: Vec<Spread>,
    /// Each gridline's value and height.
    pub ticks: Vec<(u32, f64)>,
    /// SVG point lists.
    pub band: String,
    pub mean: String,
    pub earlier_mean: Option<String>,
    /// The floors on which the mean rises most, each with the floor before it.
    pub steepest: Vec<[Spread; 2]>,
}

impl Depths {
    pub fn of(game: &Lufia2) -> Result<Self> {
        let (floors, monsters) = (CaveFloor::read_all(game)?, game.monsters()?);
        Ok(Self(MEASURES.map(|measure| {
            let values = monsters.iter().map(|monster| (monster.id, (measure.of)(monster))).collect();
            floors.iter().map(|floor| Spread::of(floor, &values)).collect()
        })))
    }

    pub fn charts(&self, earlier: Option<&Self>) -> Vec<Chart> {
        let chart =
            |(index, measure): (usize, _)| Chart::of(measure, &self.0[index], earlier.map(|other| &other.0[index][..]));
        MEASURES.iter().enumerate().map(chart).collect()
    }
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
        }
    }
}

impl Chart {
    fn of(measure: &Measure, floors: &[Spread], earlier: Option<&[Spread]>) -> Self {
        let &Measure { title, is_logarithmic, .. } = measure;
        let highest = floors.iter().chain(earlier.unwrap_or_default()).map(|spread| spread.highest).max();
        let ticks = ticks(highest.unwrap_or(0).into(), is_logarithmic);
        let scaled = |value: f64| if is_logarithmic { value.max(1.0).log10() } else { value };
        let top = scaled(ticks[ticks.len() - 1].into());
        let y = |value: f64| HEIGHT * (1.0 - scaled(value) / top);
        let points = |floors: &[Spread], value: fn(&Spread) -> f64| -> Vec<String> {
            floors.iter().map(|spread| format!("{},{:.2}", spread.floor, y(value(spread)))).collect()
        };
        let mut band = points(floors, |spread| spread.lowest.into());
        band.extend(points(floors, |spread| spread.highest.into()).into_iter().rev());

        let rise = |[before, after]: &[Spread; 2]| scaled(after.mean) - scaled(before.mean);
        let mut steepest: Vec<[Spread; 2]> = floors.array_windows().copied().filter(|step| rise(step) > 0.0).collect();
        steepest.sort_by(|a, b| rise(b).total_cmp(&rise(a)));
        steepest.truncate(STEPS_LISTED);
        Self {
            title,
            is_logarithmic,
            floors: floors.to_vec(),
            ticks: ticks.iter().map(|&tick| (tick, y(tick.into()))).collect(),
            band: band.join(" "),
            mean: points(floors, |spread| spread.mean).join(" "),
            earlier_mean: earlier.map(|floors| points(floors, |spread| spread.mean).join(" ")),
            steepest,
        }
    }
}

/// Round values from the bottom of the scale to the first that reaches `highest`; at least two.
fn ticks(highest: u32, is_logarithmic: bool) -> Vec<u32> {
    if is_logarithmic {
        return (0..=(highest.max(2) - 1).ilog10() + 1).map(|power| 10u32.pow(power)).collect();
    }
    let step = highest.max(1).div_ceil(50) * 10;
    (0..=highest.max(1).div_ceil(step)).map(|index| index * step).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::lufia2::cave::FloorFormation;
    use crate::table::Ref;

    #[test]
    fn the_scale_ends_at_the_first_round_value_that_holds_the_data() {
        assert_eq!(
            [ticks(0, true), ticks(100, true), ticks(101, true)],
            [&[1, 10][..], &[1, 10, 100], &[1, 10, 100, 1000]]
        );
        assert_eq!([ticks(0, false), ticks(64, false)], [&[0, 10][..], &[0, 20, 40, 60, 80]]);
    }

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
}
