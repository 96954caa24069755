use anyhow::Result;
use romdelve::games::lufia2::cave::{Candidate, Cave, Find, Next, Plan, Prospect, Steering};
use romdelve::number;

use super::options::EngineChoice;
use super::{chest_names, remarks};
use crate::cli::Answer;
use crate::cli::output::{self, Output, percent};
use crate::cli::played::Running;
use crate::cli::source::Source;

/// How many items, spells or monsters the summary names.
const MOST_NAMED: usize = 6;
/// As many as there are numbers of chests to open.
const MOST_PLANS: usize = 9;
const LINE_WIDTH: usize = 95;

/// List the floors that the stairs can lead to, and plan for the one that you want
///
/// With --has, exits 1 if no plan has a chance.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  romdelve cave next --demo\n  \
    romdelve cave next lufia2.sfc --ram lufia2.state --has blue")]
pub struct Args {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    running: Running,
    #[command(flatten)]
    wish: Wish,
    #[command(flatten)]
    output: Output,
}

/// What `next` and `watch` are asked about the floor below.
#[derive(clap::Args)]
pub struct Wish {
    /// Plan for a floor with all of this, in the terms of `cave search`: iris, blue, item:NAME, monster:NAME ...
    #[arg(long, value_name = "WHAT", num_args = 1.., value_delimiter = ',')]
    has: Vec<String>,

    /// Let a plan also cut up to this many bushes, 0-20, for more ways to get it
    #[arg(long, value_name = "N", default_value = "0", value_parser = number::parse::<u8>, requires = "has")]
    bushes: u8,

    /// The draws that enemies make during the step onto the stairs, if a try from a save state has shown them
    #[arg(long, value_name = "N", value_parser = number::parse::<u8>)]
    step_draws: Option<u8>,

    #[command(flatten)]
    pub engine: EngineChoice,
}

impl Wish {
    pub fn steering(&self, cave: &Cave) -> Result<Steering> {
        let mut steering = Steering::default();
        steering.wanted = cave.features(&self.has.join(","))?;
        (steering.bushes, steering.step_draws) = (self.bushes, self.step_draws);
        Ok(steering)
    }
}

impl Args {
    pub fn run(self) -> Result<Answer> {
        let game = self.source.lufia2()?;
        let cave = self.wish.engine.cave(&game);
        let (steering, ram) = (self.wish.steering(&cave)?, self.running.needed(&self.source)?);
        let next = self.running.blame_either(&self.source, cave.next(ram, &steering))?;
        self.running.warn(next.warning.as_deref());
        self.running.warn(self.running.blame(ram.generator())?.warning());
        self.output.print(&next, || describe(&next))?;
        Ok(next.plans.as_ref().is_none_or(|plans| !plans.is_empty()).into())
    }
}

fn describe(next: &Next) -> String {
    if next.is_final() {
        return next.heading();
    }
    let row = |Candidate { chance, skip, frame, contents, .. }: &Candidate| {
        let (start, enemies) = (contents.start.to_string(), contents.enemies.len().to_string());
        vec![percent(*chance), skip.to_string(), frame.to_string(), start, enemies, chest_names(contents)]
    };
    let table =
        output::table(&["chance", "skip", "frame", "start", "enemies", "chests"], next.candidates.iter().map(row));
    format!("{table}\n{}{}", at_a_glance(next), remarks("Assumes", &next.assumes))
}

/// The summary, and any plans.
pub fn at_a_glance(next: &Next) -> String {
    let lines: Vec<(&str, String)> =
        summary(next).into_iter().map(|(label, things)| (label, things.join(", "))).collect();
    format!("{}\n{}{}", next.heading(), output::fields(&lines), describe_plans(next))
}

/// Everything rare and the likeliest of the rest, each with its chance, under labels.
pub fn summary(next: &Next) -> Vec<(&'static str, Vec<String>)> {
    let label_of = |prospect: &Prospect| match prospect.kind {
        Find::Spell => "Spells",
        Find::Item => "Items",
        Find::Monster => "Monsters",
        _ => "Rare",
    };
    let in_words = |prospect: &Prospect| {
        let colour = if prospect.kind == Find::Blue { " (blue)" } else { "" };
        format!("{}{colour} {}", prospect.name, rough_percent(prospect.chance))
    };
    let group = |prospects: &[Prospect]| {
        let label = label_of(&prospects[0]);
        let named = if label == "Rare" { prospects.len() } else { prospects.len().min(MOST_NAMED) };
        let others = (named < prospects.len()).then(|| format!("{} more", prospects.len() - named));
        (label, prospects[..named].iter().map(in_words).chain(others).collect())
    };
    next.summary.chunk_by(|a, b| label_of(a) == label_of(b)).map(group).collect()
}

/// A whole percentage, which is never rounded to impossible or to certain.
pub fn rough_percent(chance: f64) -> String {
    match chance * 100.0 {
        ..0.5 => "<1%".to_owned(),
        99.5..99.999_999 => ">99%".to_owned(),
        percent => format!("{percent:.0}%"),
    }
}

fn describe_plans(next: &Next) -> String {
    let describe = |plan: &Plan| {
        let exactly = plan.exact_timing().map(|timing| format!("{:9}Tool-assisted: {timing}.\n", ""));
        format!("{:>7}  {}\n{}", percent(plan.chance), plan.advice, exactly.unwrap_or_default())
    };
    let Some(plans @ [best, ..]) = next.plans.as_deref() else {
        return next.why_no_plan().map(|reason| format!("\n{reason}\n")).unwrap_or_default();
    };
    let step = |(number, step): (u8, &String)| {
        format!("{number:3}. {}\n", output::wrapped(step.split(' '), LINE_WIDTH, "     ").join("\n"))
    };
    let (plans, steps) = (plans.iter().take(MOST_PLANS).map(describe), (1..).zip(&best.steps).map(step));
    format!("\nPlans, best first:\n{}\nTo follow the best:\n{}", String::from_iter(plans), String::from_iter(steps))
}
