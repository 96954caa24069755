//! An effect as a line of text for people.

use std::fmt;

use serde::{Serialize, Serializer};

use super::effect::{Effect, EffectKind, Healing, StatusChance};
use crate::games::lufia2::battle_script::Targets;

/// What the game's menus call the stats.
pub(crate) const MENU_LABELS: [(&str, &str); 11] = [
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
    let labels = || MENU_LABELS.iter().chain(&[("ip", "IP"), ("*", "×")]);
    let label = |word: &str| labels().find(|(key, _)| *key == word).map_or(word, |(_, label)| label).to_owned();
    let in_words = |piece: &str| {
        let word = piece.trim_end_matches([' ', '(', ')']);
        let (owner, stat) = word.strip_prefix("target_").map_or(("", word), |stat| ("target's ", stat));
        let (stat, bonus) = stat.strip_suffix("_bonus").map_or((stat, ""), |stat| (stat, " bonus"));
        format!("{owner}{}{bonus}{}", label(stat), &piece[word.len()..])
    };
    text.split_inclusive([' ', '(', ')']).map(in_words).collect()
}

/// One of the things that an effect does.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Clause {
    pub what: String,
    /// For damage, such as `360 + INT, 2 times`.
    pub power: Option<String>,
}

/// What something does, such as `fire magic damage, power 360 + INT; on all foes`.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Clauses(pub Vec<Clause>);

impl From<String> for Clause {
    fn from(what: String) -> Self {
        Self { what, power: None }
    }
}

impl fmt::Display for Clauses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, Clause { what, power }) in self.0.iter().enumerate() {
            write!(f, "{}{what}", if index == 0 { "" } else { "; " })?;
            power.iter().try_for_each(|power| write!(f, ", power {power}"))?;
        }
        Ok(())
    }
}

impl Serialize for Clauses {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// An effect with nothing to tell is empty.
impl fmt::Display for Effect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut clauses = self.clauses();
        clauses.0.extend(self.varies.then(|| "see its script for more".to_owned().into()));
        clauses.fmt(f)
    }
}

impl Effect {
    /// All that is known of it.
    pub(crate) fn clauses(&self) -> Clauses {
        let (damage, mut others) = (self.damage(), Vec::new());
        others.extend(self.critical.map(|it| {
            let power =
                if it.factor == 1.0 { String::new() } else { format!(" and has {} times the power", it.factor) };
            format!("{:.0}% chance of a critical hit, which ignores DFP{power}", it.chance * 100.0)
        }));
        others.extend(self.healing.iter().map(Healing::words));
        others.extend(statuses("inflicts", &self.inflicts));
        others.extend(statuses("cures", &self.cures));
        for change in &self.stat_changes {
            others.push(format!("{} towards {:+}%", with_menu_labels(&change.stat), change.percent));
        }
        others.extend(self.casts.iter().map(|spell| format!("casts {}", spell.name)));
        let does_anything = damage.is_some() || !others.is_empty();
        others.extend(self.targets.filter(|_| does_anything).map(|targets| self.aim(targets)));
        Clauses(damage.into_iter().chain(others.into_iter().map(Clause::from)).collect())
    }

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

    fn damage(&self) -> Option<Clause> {
        let elements = self.elements.join("+");
        let noun = match (self.kind, self.drains) {
            (EffectKind::Physical, false) => "physical damage",
            (EffectKind::Physical, true) => "physical drain of HP",
            (EffectKind::Magic, false) => "magic damage",
            (EffectKind::Magic, true) => "magic drain of HP",
            (EffectKind::MpDamage, false) => "damage to MP",
            (EffectKind::MpDamage, true) => "drain of MP",
            (EffectKind::Other, _) if !elements.is_empty() => return Some(format!("element {elements}").into()),
            (EffectKind::Other | EffectKind::Healing, _) => return None,
        };
        let times = if self.hits > 1 { format!(", {} times", self.hits) } else { String::new() };
        let what = format!("{elements} {noun}").trim_start().to_owned();
        Some(Clause { what, power: Some(sum(self.power, self.plus.as_deref()) + &times) })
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
    let plus = plus.map(|formula| match formula.split_once(" + ") {
        Some((one, other)) if one == other => format!("{one} * 2"),
        _ => formula.to_owned(),
    });
    let terms = fixed.map(|fixed| fixed.to_string()).into_iter().chain(plus.as_deref().map(with_menu_labels));
    terms.collect::<Vec<_>>().join(" + ")
}

fn statuses(verb: &str, list: &[StatusChance]) -> Option<String> {
    let one = |it: &StatusChance| match it.percent {
        100.. => it.status.clone(),
        percent => format!("{} {percent}%", it.status),
    };
    (!list.is_empty()).then(|| format!("{verb} {}", list.iter().map(one).collect::<Vec<_>>().join(", ")))
}
