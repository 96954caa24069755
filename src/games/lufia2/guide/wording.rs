//! Elements, defences and effects in a player's words.

use serde::Serialize;

use crate::games::lufia2::effects::{Clauses, Effect, Protection};
use crate::games::lufia2::lookup::ItemFacts;

/// What a defence can be against.
#[derive(Serialize)]
pub(super) struct Element {
    /// Its name in the tables.
    key: &'static str,
    name: &'static str,
    class: Class,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Class {
    Damage,
    Ailment,
    Healing,
}

const fn element(key: &'static str, name: &'static str, class: Class) -> Element {
    Element { key, name, class }
}

pub(super) const ELEMENTS: [Element; 22] = [
    element("fire", "fire", Class::Damage),
    element("water", "water", Class::Damage),
    element("ice", "ice", Class::Damage),
    element("thunder", "thunder", Class::Damage),
    element("light", "light", Class::Damage),
    element("shadow", "shadow", Class::Damage),
    element("earth", "earth", Class::Damage),
    element("wind", "wind", Class::Damage),
    element("soil", "soil", Class::Damage),
    element("anti_hard", "anti-hard", Class::Damage),
    element("anti_flying", "anti-flying", Class::Damage),
    element("anti_dragon", "anti-dragon", Class::Damage),
    element("anti_insect", "anti-insect", Class::Damage),
    element("anti_sea", "anti-sea", Class::Damage),
    element("neutral", "attacks with no element", Class::Damage),
    element("poison", "poison", Class::Ailment),
    element("silence", "silence", Class::Ailment),
    element("death", "instant death", Class::Ailment),
    element("paralysis", "paralysis", Class::Ailment),
    element("confusion", "confusion", Class::Ailment),
    element("sleep", "sleep", Class::Ailment),
    element("healing", "healing", Class::Healing),
];

/// More elements than this are not listed as unpredictable one by one.
const MOST_UNPREDICTABLE: usize = 6;
/// An ailment whose chance is cut to less than this rarely works.
const RARELY: f64 = 0.1;

/// A line such as "Resists: fire, ice (half damage)".
#[derive(Debug, PartialEq, Serialize)]
pub(super) struct Defence {
    pub label: &'static str,
    /// Keys of [`ELEMENTS`], or mixtures of them such as `fire+earth`.
    elements: Vec<String>,
    note: String,
}

impl Defence {
    /// Each of its elements with the note, or else the note alone.
    pub fn parts(&self) -> Vec<String> {
        let name = |key: &str| ELEMENTS.iter().find(|it| it.key == key).map_or(key, |it| it.name).to_owned();
        let mixture = |keys: &String| keys.split('+').map(name).collect::<Vec<_>>().join(" with ");
        let noted = |name: String| if self.note.is_empty() { name } else { format!("{name} ({})", self.note) };
        if self.elements.is_empty() {
            vec![self.note.clone()]
        } else {
            self.elements.iter().map(mixture).map(noted).collect()
        }
    }
}

pub(super) fn defences(protection: &Protection) -> Vec<Defence> {
    let mut lines: Vec<Defence> = Vec::new();
    for (label, keys) in defence_lists(protection) {
        for key in keys {
            let class = ELEMENTS.iter().find(|it| it.key == key).map_or(Class::Damage, |it| it.class);
            let factor = protection.factors.get(key).copied().unwrap_or_default();
            let note = note(class, factor);
            match lines.iter_mut().find(|line| line.label == label && line.note == note) {
                // That healing does it less good is nothing to attack it with, so it is not listed as an element.
                _ if class == Class::Healing && factor >= 0.0 => {
                    lines.push(Defence { label: "When healed", elements: Vec::new(), note });
                }
                Some(line) => line.elements.push(key.clone()),
                None => lines.push(Defence { label, elements: vec![key.clone()], note }),
            }
        }
    }
    lines.extend(unpredictable(&protection.varies));
    lines
}

/// What multiplying an attack's strength by `factor` means.
fn note(class: Class, factor: f64) -> String {
    let share = match factor {
        0.5 => "half".to_owned(),
        2.0 => "twice".to_owned(),
        ..1.0 => format!("{:.0}%", factor * 100.0),
        _ => format!("{factor} times"),
    };
    match (class, factor) {
        (Class::Healing, ..0.0) => "hurts it instead".to_owned(),
        (Class::Healing, 0.0) => "recovers nothing".to_owned(),
        (Class::Healing, _) => format!("recovers {share} as much"),
        (_, 0.0) => String::new(),
        (Class::Ailment, ..RARELY) => "rarely works".to_owned(),
        (Class::Ailment, _) => format!("works {share} as often"),
        (Class::Damage, ..0.0) => "heals it instead".to_owned(),
        (Class::Damage, 2.0) => "double damage".to_owned(),
        (Class::Damage, _) => format!("{share} damage"),
    }
}

fn unpredictable(keys: &[String]) -> Option<Defence> {
    const CAUSE: &str = "depends on luck, on stats or on the battle so far";
    let (elements, note) = match keys.len() {
        0 => return None,
        1..=MOST_UNPREDICTABLE => (keys.to_vec(), format!("the result {CAUSE}")),
        _ => (Vec::new(), format!("what most attacks do to it {CAUSE}")),
    };
    Some(Defence { label: "Unpredictable", elements, note })
}

/// What the action called `name` does, as `show` words it, but for a reader who cannot look at its script.
pub(super) fn effect(effect: &Effect, name: &str) -> Clauses {
    let casts = effect.casts.clone().filter(|spell| spell.name != name);
    let Clauses(mut clauses) = Effect { casts, ..effect.clone() }.clauses();
    for text in clauses.iter_mut().flat_map(|clause| std::iter::once(&mut clause.what).chain(&mut clause.power)) {
        *text = text.replace('_', "-");
    }
    let unknown = if clauses.is_empty() { "a special effect" } else { "may do more" };
    clauses.extend(effect.varies.then(|| unknown.to_owned().into()));
    Clauses(clauses)
}

/// What an attack can meet, each with the elements and ailments that meet it.
pub(super) fn defence_lists(protection: &Protection) -> [(&'static str, &[String]); 4] {
    [
        ("Weak to", &protection.weaknesses),
        ("Resists", &protection.resistances),
        ("Immune to", &protection.immunities),
        ("Absorbs", &protection.absorbs),
    ]
}

/// Where an item is worn. The five that have bit 6, such as the hook, are used in dungeons.
pub(super) fn slots(item: &ItemFacts) -> impl Iterator<Item = &'static str> {
    item.slot.names().map(|slot| if slot == "bit_6" { "tool" } else { slot }).filter(|slot| is_explained(slot))
}

/// A flag whose meaning is unknown goes by its number.
pub(super) fn is_explained(flag: &str) -> bool {
    !flag.starts_with("bit_")
}

/// The one word by which items are sorted.
pub(super) fn category(item: &ItemFacts) -> &'static str {
    match slots(item).next() {
        Some(slot) if item.flags.contains("equipment") => slot,
        _ if item.flags.contains("menu_use") || item.flags.contains("battle_use") => "usable",
        _ if item.flags.contains("fruit") => "fruit",
        _ => "other",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn worded(protection: &Protection) -> Vec<String> {
        defences(protection).iter().map(|line| format!("{}: {}", line.label, line.parts().join(", "))).collect()
    }

    fn keys(text: &str) -> Vec<String> {
        text.split(' ').map(str::to_owned).collect()
    }

    #[test]
    fn a_factor_is_told_by_what_it_means() {
        let factors = [("fire+earth", 2.0), ("neutral", 0.5), ("ice", 0.5), ("silence", 0.008), ("healing", 0.5)];
        let protection = Protection {
            weaknesses: keys("fire+earth"),
            resistances: keys("neutral ice silence healing"),
            immunities: keys("death"),
            factors: factors.map(|(key, factor)| (key.to_owned(), factor)).into(),
            ..Protection::default()
        };
        let expected = [
            "Weak to: fire with earth (double damage)",
            "Resists: attacks with no element (half damage), ice (half damage)",
            "Resists: silence (rarely works)",
            "When healed: recovers half as much",
            "Immune to: instant death",
        ];
        assert_eq!(worded(&protection), expected);
    }

    #[test]
    fn many_unpredictable_elements_are_one_sentence() {
        let protection =
            Protection { varies: keys("neutral wind fire water soil light shadow"), ..Protection::default() };
        let expected = "Unpredictable: what most attacks do to it depends on luck, on stats or on the battle so far";
        assert_eq!(worded(&protection), [expected]);
    }
}
