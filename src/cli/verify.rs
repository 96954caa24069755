use anyhow::Result;
use romdelve::spec::Spec;
use romdelve::{Reason, Status, Verification};

use super::output::{self, Output};
use super::source::Source;
use super::{Answer, advice};

/// Say what a file is: its game, release, hash and checksum
///
/// Exits 0 if it is verified, and 1 if it was read but is not. With --patch or --edits, the verdict
/// is on the changed image.
#[derive(clap::Args)]
#[command(mut_args(crate::cli::source::showing_spec), after_help = "Example:\n  romdelve verify --demo")]
pub struct Args {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    output: Output,
}

impl Args {
    pub fn run(mut self) -> Result<Answer> {
        let found = if self.source.changes.is_empty() {
            advice::advised(self.source.dump()?.verification().clone())
        } else {
            self.source.takes_any_cartridge = true;
            self.source.game()?.verification().clone()
        };
        self.output.print(&found, || describe(&found))?;
        Ok((found.status == Status::Verified).into())
    }
}

fn describe(found: &Verification) -> String {
    let word = |value: serde_json::Value| value.as_str().map(str::to_owned);
    let checksum = found.checksum.map(|checksum| {
        let verdict = if checksum.is_right() { "right" } else { "wrong" };
        format!("stored ${:04X}, computed ${:04X} ({verdict})", checksum.stored, checksum.computed)
    });
    let lines = [
        ("status", word(serde_json::json!(found.status))),
        ("reason", word(serde_json::json!(found.reason))),
        ("game", found.game.clone()),
        ("release", found.release.as_ref().zip(found.name.as_ref()).map(|(id, name)| format!("{id}: {name}"))),
        ("title", found.title.clone()),
        ("mapping", found.mapping.map(|mapping| mapping.to_string())),
        ("md5", Some(found.md5.clone())),
        ("sha1", found.sha1.clone()),
        ("size", Some(format!("{} bytes", found.size))),
        ("checksum", checksum),
    ];
    let mut lines: Vec<_> = lines.into_iter().filter_map(|(label, value)| Some((label, value?))).collect();
    lines.extend(found.cleaning_notes().into_iter().map(|note| ("note", note)));
    if found.status != Status::Verified {
        lines.push(("why", found.message.clone()));
    }
    let starter = Spec::starter(found).filter(|_| found.reason == Some(Reason::OtherGame));
    let how_to_start = "To read this game, save these lines as game.yaml, add its tables and pass --spec game.yaml:";
    output::fields(&lines) + &starter.map(|starter| format!("\n{how_to_start}\n\n{starter}")).unwrap_or_default()
}
