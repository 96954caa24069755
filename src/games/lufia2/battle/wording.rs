//! The results of many battles in words, for the terminal and the page alike.

use std::fmt;

use super::{Crash, Curve, CurveRow, EnemyOdds, MemberOdds, Odds, Plan, Step};
use crate::export::Article;
use crate::words::{counted, percent};

/// A rise of this many levels from one floor to the next is marked.
const JUMP: i16 = 5;

fn heading(foes: Option<&str>, against: &str) -> String {
    match foes.and_then(|foes| foes.split_once(':')) {
        None | Some(("monster", _)) => format!("Against {against}"),
        Some((kind, number)) => format!("Against {kind} {number} ({against})"),
    }
}

#[doc(hidden)]
impl Odds {
    pub fn to_article(&self) -> Article {
        let shares = &self.shares;
        let endings =
            [("won", shares.won), ("lost", shares.lost), ("fled", shares.fled), ("undecided", shares.undecided)];
        let endings = endings.iter().filter(|(_, share)| *share > 0.0);
        let endings = Vec::from_iter(endings.map(|(ending, share)| format!("{ending} {}", percent(*share))));
        let spoils = self.mean_exp.zip(self.mean_gold).map(|(exp, gold)| format!("{exp:.0} EXP and {gold:.0} gold"));
        let drops =
            Vec::from_iter(self.drops.iter().map(|drop| format!("{} {}", drop.item.name, percent(drop.chance))));
        let aim = if self.for_the_key { "chance of the key" } else { "chance of winning" };

        let mut text = Article::titled(heading(self.foes.as_deref(), &self.against));
        text.section(
            "",
            vec![
                (aim, format!("{} ± {}", percent(self.chance), percent(self.margin))),
                ("battles", format!("{}: {}", self.runs, endings.join(", "))),
                ("rounds", format!("{:.2} on average", self.mean_rounds)),
                ("a win gives", spoils.unwrap_or_default()),
                ("drops", drops.join(", ")),
            ],
        );
        text.table(
            "",
            &["member", "falls", "HP after a win", "MP after a win"],
            self.party.iter().map(member).collect(),
        );
        let columns = ["enemy", "at", "wins", "margin", "someone falls", "rounds", "line-up"];
        text.table("", &columns, self.enemies.iter().map(enemy).collect());
        if self.replaced_commands > 0 {
            let (share, count) = (percent(self.replaced_share), self.replaced_commands);
            let lapse = "a command could no longer be given, and became an attack";
            text.paragraph("", &format!("In {share} of the battles {lapse}: {count} in all."));
        }
        if self.ended_by_poison > 0.0 {
            let hang = "The game hangs then; they count for the side that still stood";
            text.paragraph("", &format!("Poison ended {} of the battles. {hang}.", percent(self.ended_by_poison)));
        }
        text
    }

    pub fn warnings(&self) -> Vec<String> {
        let cut_short = format!("most of these battles do not end, so only {} were fought", self.runs);
        self.crashes.iter().map(Crash::to_string).chain((self.shares.undecided > 0.5).then_some(cut_short)).collect()
    }

    pub fn why_slow(&self) -> Option<String> {
        let routines = self.not_left_out.join(", ");
        (!routines.is_empty()).then(|| format!("the battles were slower, since changed code had to be run: {routines}"))
    }
}

fn member(member: &MemberOdds) -> Vec<String> {
    let left = |mean: Option<f64>, most: u16| mean.map(|mean| format!("{mean:.0} of {most}")).unwrap_or_default();
    let (hp, mp) = (left(member.mean_hp, member.max_hp), left(member.mean_mp, member.max_mp));
    vec![member.character.name.clone(), percent(member.falls), hp, mp]
}

fn enemy(enemy: &EnemyOdds) -> Vec<String> {
    let [chance, margin, falls] = [enemy.chance, enemy.margin, enemy.someone_falls].map(percent);
    let (place, rounds) = (format!("{},{}", enemy.x, enemy.y), format!("{:.1}", enemy.mean_rounds));
    vec![enemy.label.into(), place, chance, margin, falls, rounds, enemy.against.clone()]
}

#[doc(hidden)]
impl Plan {
    pub fn heading(&self) -> String {
        heading(self.foes.as_deref(), &self.against)
    }

    /// The steps to show. Commands that never reach the goal are of no use to a player.
    pub fn steps_to_follow(&self) -> &[Step] {
        if self.chance > 0.0 { &self.steps } else { &[] }
    }
}

#[doc(hidden)]
impl Curve {
    pub fn heading(&self) -> String {
        format!("The lowest level that wins nine times in ten, each tried in {}", counted(self.runs, "battle"))
    }
}

#[doc(hidden)]
impl CurveRow {
    /// Its rise, if that is one to point out.
    pub fn jump(&self) -> Option<i16> {
        self.rise.filter(|&rise| rise >= JUMP)
    }
}

impl fmt::Display for Crash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { against, address, problem, count } = self;
        let battles = counted(count, "battle");
        write!(f, "{battles} against {against} did not end, which counts as not won: at {address} {problem}")
    }
}
