//! The command line: a file to each command, which parses its arguments, calls the library and prints.

mod addr;
mod advice;
mod battle;
mod build;
mod cave;
mod changes;
mod completions;
mod depths;
mod diff;
mod extract;
mod find;
mod golden_sun;
mod init;
mod manual;
mod map;
mod output;
mod patch;
mod patches;
mod peek;
mod played;
mod report;
mod rogue;
mod run;
mod saving;
mod show;
mod signals;
mod slashem;
mod source;
mod spec;
mod sprites;
mod tables;
mod verify;

use std::io;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Reads a game's data out of your own dump and re-runs the game's rules on it.
#[derive(Parser)]
#[command(version, max_term_width = 100, after_help = "Example:\n  romdelve extract --demo --table cave_floors")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Verify(verify::Args),
    Addr(addr::Args),
    Extract(extract::Args),
    Show(show::Args),
    #[command(subcommand)]
    Cave(Box<cave::Command>),
    #[command(subcommand)]
    Battle(Box<battle::Command>),
    Tables(tables::Args),
    Sprites(sprites::Args),
    Map(map::Args),
    Diff(diff::Args),
    Patch(patch::Args),
    Init(init::Args),
    Build(build::Args),
    Report(report::Args),
    Find(find::Args),
    Peek(peek::Args),
    Run(run::Args),
    Spec(spec::Args),
    #[command(subcommand, visible_alias = "nethack")]
    Slashem(slashem::Command),
    #[command(subcommand)]
    Rogue(rogue::Command),
    #[command(subcommand)]
    GoldenSun(golden_sun::Command),
    Completions(completions::Args),
    Manual(manual::Args),
}

/// How a command ended, when it was not with an error.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Answer {
    Yes,
    No,
}

impl From<bool> for Answer {
    fn from(yes: bool) -> Self {
        if yes { Self::Yes } else { Self::No }
    }
}

pub fn main() -> ExitCode {
    let result = match Cli::parse().command {
        Command::Verify(args) => args.run(),
        Command::Addr(args) => args.run(),
        Command::Extract(args) => args.run(),
        Command::Show(args) => args.run(),
        Command::Cave(command) => command.run(),
        Command::Battle(command) => command.run(),
        Command::Sprites(args) => args.run(),
        Command::Map(args) => args.run(),
        Command::Tables(args) => args.run(),
        Command::Diff(args) => args.run(),
        Command::Report(args) => args.run(),
        Command::Patch(args) => args.run(),
        Command::Init(args) => args.run(),
        Command::Build(args) => args.run(),
        Command::Find(args) => args.run(),
        Command::Peek(args) => args.run(),
        Command::Run(args) => args.run(),
        Command::Spec(args) => args.run(),
        Command::Slashem(command) => command.run(),
        Command::Rogue(command) => command.run(),
        Command::GoldenSun(command) => command.run(),
        Command::Completions(args) => args.run(),
        Command::Manual(args) => args.run(),
    };
    match result {
        Ok(Answer::Yes) => ExitCode::SUCCESS,
        Ok(Answer::No) => ExitCode::from(1),
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            output::tell("error", format_args!("{error:#}"));
            ExitCode::from(2)
        }
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
