use std::fmt::Display;
use std::path::PathBuf;

use anyhow::{Context, Result};
use romdelve::Game;
use romdelve::diff::{ChangedPicture, Diff, Side};
use romdelve::words::counted;

use super::Answer;
use super::output::{self, Output, tell};
use super::source::Source;

/// Characters to a line, past which a row's changes continue on the next.
const LINE_WIDTH: usize = 100;

/// Show what a hack, a patch or your edits change, by table, row and field
///
/// --patch and --edits change the new side: OTHER, or else a copy of ROM. Exits 0 if the tables
/// are the same, and 1 if they differ or one of them cannot be read. Changed pictures are named,
/// and do not count for that.
#[derive(clap::Args)]
#[command(
    mut_arg("rom", crate::cli::source::before_other_words),
    mut_args(crate::cli::source::showing_spec),
    after_help = "Examples:
  romdelve diff lufia2.sfc hack.sfc
  romdelve diff lufia2.sfc --patch hack.ips --table monsters"
)]
pub struct Args {
    #[command(flatten)]
    source: Source,

    /// The new side
    #[arg(index = 2)]
    other: Option<PathBuf>,

    /// Compare only this table; may be repeated [default: all]
    #[arg(long = "table", value_name = "NAME", value_delimiter = ',')]
    tables: Vec<String>,

    #[command(flatten)]
    output: Output,
}

impl Args {
    pub fn run(mut self) -> Result<Answer> {
        let other = self.source.take_other(self.other)?;
        let changed = self.source.changed(other.as_ref())?;
        let (old, new) = (changed.dump(), changed.game());
        if other.is_none() && self.source.changes.is_empty() {
            tell("note", "the image is compared with itself; give OTHER, --patch or --edits");
        }
        let new_side = other.as_ref().unwrap_or(&self.source);
        let tables: Vec<&str> = self.tables.iter().map(String::as_str).collect();
        let diff = Diff::between(old, new, &tables).with_context(|| new_side.label())?;
        for (gaps, verdict) in [(&diff.unreadable, "is not compared"), (&diff.left_out, "is compared only in part")] {
            for gap in gaps {
                let file = if gap.side == Side::Old { self.source.label() } else { new_side.label() };
                tell("warning", format_args!("{file}: {} {verdict}: {}", gap.table, gap.problem));
            }
        }
        self.output.print(&diff, || release_notes(&diff, old, new))?;
        Ok(diff.is_empty().into())
    }
}

pub fn release_notes(diff: &Diff, old: &Game, new: &Game) -> String {
    let sections = diff.notes();
    let mut lines = vec![format!("{} → {}", old.verification().label(), new.verification().label())];
    lines.extend(sections.iter().map(|section| format!("  {}: {}", section.table, section.summary())));
    lines.extend(diff.unreadable.iter().map(|it| format!("  {}: cannot be read on the {} side", it.table, it.side)));
    lines.extend((!diff.pictures.is_empty()).then(|| format!("  pictures: {} changed", diff.pictures.len())));
    lines.push(match (diff.counted_bytes, sections.is_empty()) {
        (None, true) => "The tables compared are the same.".to_owned(),
        (None, false) => "Only the tables are compared, since a side has nothing else.".to_owned(),
        (Some(0), _) => "The images are the same.".to_owned(),
        (Some(bytes), true) => {
            format!("The tables compared are the same, but the images differ in {} elsewhere.", counted(bytes, "byte"))
        }
        (Some(bytes), false) => {
            format!("The images differ in {}; code and tiles are not compared.", counted(bytes, "byte"))
        }
    });
    let mut text = lines.join("\n");
    for section in sections.into_iter().filter(|section| !section.rows.is_empty()) {
        text += &format!("\n\n{}", section.table);
        text.extend(section.rows.into_iter().map(|row| format!("\n{}", paragraph(&row.label, &row.phrases))));
    }
    if !diff.pictures.is_empty() {
        text += "\n\npictures";
    }
    for pictures in diff.pictures.chunk_by(|a, b| a.table == b.table) {
        let labels: Vec<String> = pictures.iter().map(ChangedPicture::label).collect();
        text += &format!("\n{}", paragraph(&format!("{} that look different", pictures[0].table), &labels));
    }
    text
}

/// A phrase is split between lines only if it is longer than one.
fn paragraph(label: &str, phrases: &[impl Display]) -> String {
    const INDENT: &str = "      ";
    let mut parts = vec![format!("  {label}:")];
    for (index, phrase) in output::punctuated(phrases, ";").into_iter().enumerate() {
        let fits_a_line = index > 0 && INDENT.len() + phrase.chars().count() <= LINE_WIDTH;
        parts.extend(phrase.split(|letter| letter == ' ' && !fits_a_line).map(str::to_owned));
    }
    output::wrapped(parts, LINE_WIDTH, INDENT).join("\n")
}
