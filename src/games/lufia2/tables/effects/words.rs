//! An effect as a line of text for people.

use std::fmt;

use super::{Effect, EffectKind, Healing, StatusChance, Targets};

/// What the game's menus call the stats.
const LABELS: [(&str, &str); 11] = [
    ("max_hp", "max HP"),
    ("max_mp", "max MP"),
    ("hp", "HP"),
    ("mp", "MP"),
    ("attack", "ATP"),
    ("defense", "DFP"),
    ("strength", "STR"),
    ("agility", "AGL"),
    ("intelligence", "INT"),
    ("guts", "GUT"),
    ("magic_resistance", "MGR"),
];

/// `text`, such as a formula, with each stat called what the game's menus call it.
pub fn with_menu_labels(text: &str) -> String {
    let label = |word: &str| LABELS.iter().find(|(key, _)| *key == word).map_or(word, |(_, label)| label).to_owned();
    let in_words = |piece: &str| {
        let word = piece.trim_end_matches([' ', '(', ')']);
        let (owner, stat) = word.strip_prefix("target_").map_or(("", word), |stat| ("target's ", stat));
        format!("{owner}{}{}", label(stat), &piece[word.len()..])
    };
    text.split_inclusive([' ', '(', ')']).map(in_words).collect()
}

/// Such as `fire magic damage, power 360 + INT; on all foes`. An effect with nothing to tell is empty.
impl fmt::Display for Effect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut parts = Vec::from_iter(self.damage());
        parts.extend(self.critical.map(|it| format!("critical x{} in {:.0}%", it.factor, it.chance * 100.0)));
        parts.extend(self.healing.iter().map(Healing::words));
        parts.extend(statuses("inflicts", &self.inflicts));
        parts.extend(statuses("cures", &self.cures));
        parts.extend(
            self.stat_changes.iter().map(|it| format!("{} towards {:+}%", with_menu_labels(&it.stat), it.percent)),
        );
        parts.extend(self.casts.iter().map(|spell| format!("casts {}", spell.name)));
        parts.extend(self.targets.filter(|_| !parts.is_empty()).map(|targets| self.aim(targets)));
        parts.extend(self.varies.then(|| "see its script for more".to_owned()));
        f.write_str(&parts.join("; "))
    }
}

impl Effect {
    fn aim(&self, targets: Targets) -> String {
        let has_share = self.kind != EffectKind::Other || !self.inflicts.is_empty() || !self.cures.is_empty();
        let on_several = if self.shared && has_share { "shared among" } else { "on" };
        match targets {
            Targets::Foe => "on one foe".to_owned(),
            Targets::User => "on the user".to_owned(),
            Targets::Ally => "on one ally".to_owned(),
            Targets::AllFoes => format!("{on_several} all foes"),
            Targets::AllAllies => format!("{on_several} all allies"),
        }
    }

    fn damage(&self) -> Option<String> {
        let elements = self.elements.join("+");
        let noun = match (self.kind, self.drains) {
            (EffectKind::Physical, false) => "physical damage",
            (EffectKind::Physical, true) => "physical drain of HP",
            (EffectKind::Magic, false) => "magic damage",
            (EffectKind::Magic, true) => "magic drain of HP",
            (EffectKind::MpDamage, false) => "damage to MP",
            (EffectKind::MpDamage, true) => "drain of MP",
            (EffectKind::Other, _) if !elements.is_empty() => return Some(format!("element {elements}")),
            (EffectKind::Other | EffectKind::Healing, _) => return None,
        };
        let times = if self.hits > 1 { format!(", {} times", self.hits) } else { String::new() };
        Some(format!("{elements} {noun}, power {}{times}", sum(self.power, self.plus.as_deref())).trim_start().into())
    }
}

impl Healing {
    fn words(&self) -> String {
        let (amount, highest_roll) = (u32::from(self.amount.unwrap_or(0)), u32::from(self.spread.saturating_sub(1)));
        let (verb, most_added) = match &*self.stat {
            "hp" | "mp" => ("restores", amount * highest_roll / 256),
            "max_hp" | "max_mp" => ("raises", highest_roll),
            _ => ("raises", 0),
        };
        let size = match &self.plus {
            None if most_added > 0 => format!("{amount}-{}", amount + most_added),
            plus => sum(self.amount, plus.as_deref()),
        };
        format!("{verb} {} by {size}", with_menu_labels(&self.stat))
    }
}

fn sum(fixed: Option<u16>, plus: Option<&str>) -> String {
    let terms = fixed.map(|fixed| fixed.to_string()).into_iter().chain(plus.map(with_menu_labels));
    terms.collect::<Vec<_>>().join(" + ")
}

fn statuses(verb: &str, list: &[StatusChance]) -> Option<String> {
    let one = |it: &StatusChance| match it.percent {
        100.. => it.status.clone(),
        percent => format!("{} {percent}%", it.status),
    };
    (!list.is_empty()).then(|| format!("{verb} {}", list.iter().map(one).collect::<Vec<_>>().join(", ")))
}
