use anyhow::Result;
use romdelve::games::lufia2::battle::{EnemyOdds, MemberOdds, Odds};

use super::options::{self, Fighters, Luck};
use super::{heading, warn_of, with_margin};
use crate::cli::Answer;
use crate::cli::output::{self, Output, percent, tell};

/// Fight a battle thousands of times: the chance of winning, who falls, and what is left
///
/// From a state on a floor of the cave, it also rates each enemy that is left there.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  romdelve battle odds --demo --against floor:20 --runs 200
  romdelve battle odds lufia2.sfc --ram lufia2.state --runs 100")]
pub struct Args {
    #[command(flatten)]
    fighters: Fighters,

    /// How many battles to fight [default: 10000]
    #[arg(long, value_name = "N", value_parser = options::runs)]
    runs: Option<u64>,

    #[command(flatten)]
    luck: Luck,
    #[command(flatten)]
    output: Output,
}

impl Args {
    pub fn run(mut self) -> Result<Answer> {
        let game = self.fighters.game()?;
        let battle = self.fighters.battle(&game)?;
        let (trials, bar) = self.luck.trials(self.runs, "battles")?;
        let odds = battle.odds(&trials);
        bar.finish_and_clear();
        let odds = self.fighters.blame(odds)?;
        warn_of(&odds.crashes);
        if odds.shares.undecided > 0.5 {
            tell("warning", format_args!("most of these battles do not end, so only {} were fought", odds.runs));
        }
        if !odds.not_left_out.is_empty() {
            let routines = odds.not_left_out.join(", ");
            tell("note", format_args!("the battles were slower, since changed code had to be run: {routines}"));
        }
        self.output.print(&odds, || describe(&odds))?;
        Ok(Answer::Yes)
    }
}

fn describe(odds: &Odds) -> String {
    let shares = &odds.shares;
    let endings = [("won", shares.won), ("lost", shares.lost), ("fled", shares.fled), ("undecided", shares.undecided)];
    let endings =
        endings.iter().filter(|(_, share)| *share > 0.0).map(|(ending, share)| format!("{ending} {}", percent(*share)));
    let mut fields = vec![
        (
            if odds.for_the_key { "chance of the key" } else { "chance of winning" },
            with_margin(odds.chance, odds.margin),
        ),
        ("battles", format!("{}: {}", odds.runs, Vec::from_iter(endings).join(", "))),
        ("rounds", format!("{:.2} on average", odds.mean_rounds)),
    ];
    fields.extend(
        odds.mean_exp
            .zip(odds.mean_gold)
            .map(|(exp, gold)| ("a win gives", format!("{exp:.0} EXP and {gold:.0} gold"))),
    );
    let drops = Vec::from_iter(odds.drops.iter().map(|drop| format!("{} {}", drop.item.name, percent(drop.chance))));
    fields.extend((!drops.is_empty()).then(|| ("drops", drops.join(", "))));

    let mut text = format!("{}\n\n{}\n", heading(odds.foes.as_deref(), &odds.against), output::fields(&fields));
    text += &output::table(&["member", "falls", "HP after a win", "MP after a win"], odds.party.iter().map(member));
    if !odds.enemies.is_empty() {
        let headings = ["enemy", "at", "wins", "margin", "someone falls", "rounds", "line-up"];
        text += &format!("\n{}", output::table(&headings, odds.enemies.iter().map(enemy)));
    }
    if odds.replaced_commands > 0 {
        let (share, count) = (percent(odds.replaced_share), odds.replaced_commands);
        text += &format!(
            "\nIn {share} of the battles a command could no longer be given, and became an attack: {count} in all.\n"
        );
    }
    if odds.ended_by_poison > 0.0 {
        let share = percent(odds.ended_by_poison);
        text += &format!(
            "\nPoison ended {share} of the battles. The game hangs then; they count for the side that still stood.\n"
        );
    }
    text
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
