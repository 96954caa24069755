//! The arguments that say which game to read, shared by every command.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Arg;
use clap::builder::{PathBufValueParser, Resettable, TypedValueParser};
use romdelve::games::golden_sun::GoldenSun;
use romdelve::games::lufia2::Lufia2;
use romdelve::snes::Mapping;
use romdelve::spec::Spec;
use romdelve::{Dump, Error, Game, Reason, Status, Trust};

use super::advice;
use super::changes::{Changed, Changes};
use super::output::tell;

#[derive(Clone, clap::Args)]
pub struct Source {
    /// Your dump or executable, or a zip, 7z or gzip archive that holds it
    #[arg(value_name = "ROM", required_unless_present = "demo", conflicts_with = "demo")]
    pub rom: Option<PathBuf>,

    /// Use the built-in demo cartridge in place of ROM
    #[arg(long)]
    pub demo: bool,

    /// Read an image whose hash is not known, such as an unlisted hack
    #[arg(long)]
    pub allow_modified: bool,

    /// Read any SNES cartridge by this description of its tables; `verify` shows how to start one
    // Only the commands that work on any game's tables show it.
    #[arg(long, value_name = "FILE", hide = true, value_parser = PathBufValueParser::new().try_map(Spec::read))]
    spec: Option<Spec>,

    /// With --spec, the release that an image of unknown hash was made from
    #[arg(long, value_name = "KEY", hide = true, requires = "spec")]
    release: Option<String>,

    /// Whether a cartridge that is no known game is opened too, since patching needs no tables.
    #[arg(skip)]
    pub takes_any_cartridge: bool,

    #[command(flatten)]
    pub changes: Changes,
}

/// ROM in a command that takes more words after it. With --demo, clap takes the first of those for ROM, and
/// [`Source::words`] gives it back.
pub fn before_other_words(rom: Arg) -> Arg {
    rom.index(1).conflicts_with(Resettable::Reset)
}

/// For the commands that work on any game's tables.
pub fn showing_spec(argument: Arg) -> Arg {
    if matches!(argument.get_id().as_str(), "spec" | "release") { argument.hide(false) } else { argument }
}

impl Source {
    /// All the words that were given after ROM or --demo, of which clap has found the `later` ones.
    pub fn words<T: From<String>>(&mut self, later: impl IntoIterator<Item = T>) -> Vec<T> {
        let first = self.rom.take_if(|_| self.demo).map(|word| word.to_string_lossy().into_owned().into());
        first.into_iter().chain(later).collect()
    }

    /// The same options for another file.
    pub fn with_rom(&self, rom: &Path) -> Self {
        Self { rom: Some(rom.to_owned()), ..self.clone() }
    }

    /// The file that a command of two sides is given as its new one.
    pub fn take_other(&mut self, other: Option<PathBuf>) -> Result<Option<Self>> {
        let files = self.words(other);
        ensure!(files.len() <= 1, "--demo stands for ROM, so give only one file with it");
        Ok(files.first().map(|other| self.with_rom(other)))
    }

    /// Reads and judges the file, without refusing it.
    pub fn dump(&self) -> Result<Dump> {
        let of_release = self.spec.as_ref().zip(self.release.as_ref()).map(|(spec, key)| spec.with_release(key));
        match (self.rom.as_deref(), of_release.transpose()?.as_ref().or(self.spec.as_ref())) {
            (Some(path), Some(spec)) => Dump::read_with_spec(path, spec).map_err(naming(path)),
            (Some(path), None) if self.takes_any_cartridge => Dump::read_any_cartridge(path).map_err(naming(path)),
            (Some(path), None) => Dump::read(path).map_err(naming(path)),
            (None, Some(spec)) => {
                Ok(Dump::from_bytes_with_spec(Dump::demo().open(Trust::KnownOnly)?.image().to_vec(), spec)?)
            }
            (None, None) => Ok(Dump::demo()),
        }
    }

    /// Verifies and opens the game, and makes the changes that were asked for.
    pub fn game(&self) -> Result<Game> {
        Ok(self.changed(None)?.game().clone())
    }

    /// The game without those changes and with them. With an `other` file, they are made to that.
    pub fn changed(&self, other: Option<&Self>) -> Result<Changed> {
        let dump = self.original()?;
        // A base is only compared with, so it need not be a known image.
        let open = |path: &PathBuf| {
            let base = self.with_rom(path).dump()?.open(Trust::AllowModified);
            base.map_err(naming(path))
        };
        let bases = self.changes.bases.iter().map(open).collect::<Result<Vec<_>>>()?;
        match other {
            Some(other) => self.changes.apply_among(Some(dump), other.original()?, &bases),
            None => self.changes.apply_among(None, dump, &bases),
        }
    }

    /// Verifies and opens the game as it is in the file.
    pub fn original(&self) -> Result<Game> {
        let dump = self.dump()?;
        let found = dump.verification().clone();
        let trust = if self.allow_modified { Trust::AllowModified } else { Trust::KnownOnly };
        let game = dump.open(trust).map_err(advice::with_flags).with_context(|| self.label())?;
        for note in found.cleaning_notes() {
            tell("note", format_args!("{}: {note}", self.label()));
        }
        let (label, md5) = (self.label(), &found.md5);
        match found.status {
            Status::Verified => {}
            Status::Modified => {
                tell("warning", format_args!("{label}: not a known image (MD5 {md5}); reading it anyway"))
            }
            _ => tell("note", format_args!("{label}: not a supported game, so it is taken as it is (MD5 {md5})")),
        }
        Ok(game)
    }

    /// Any SNES cartridge, verified or not, with its memory map.
    pub fn any_cartridge(&self) -> Result<(Game, Mapping)> {
        let game = Self { takes_any_cartridge: true, allow_modified: true, ..self.clone() }.game()?;
        let mapping = game.mapping();
        Ok((game, mapping.with_context(|| format!("{}: this is no SNES cartridge", self.label()))?))
    }

    pub fn lufia2(&self) -> Result<Lufia2> {
        self.game()?.into_lufia2().with_context(|| self.label())
    }

    pub fn golden_sun(&self) -> Result<GoldenSun> {
        let game = self.game().map_err(|error| match error.downcast_ref() {
            Some(Error::Unverified(found)) if found.reason == Some(Reason::NotARom) => {
                let cause = format!("this is not a ROM: its {} bytes have no Game Boy Advance header", found.size);
                anyhow::anyhow!("{}: {cause}; give a dump of Golden Sun", self.label())
            }
            _ => error,
        })?;
        game.into_golden_sun().with_context(|| self.label())
    }

    /// Names the file in an error that its content caused, as against an argument.
    pub fn blame<T>(&self, result: Result<T, Error>) -> Result<T> {
        match result {
            Err(error @ (Error::Invalid { .. } | Error::Name { .. })) => Err(error.into()),
            result => result.with_context(|| self.label()),
        }
    }

    /// How messages name the file.
    pub fn label(&self) -> String {
        self.rom.as_ref().map_or_else(|| "the demo cartridge".to_owned(), |path| path.display().to_string())
    }

    /// The files that output must not replace.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let spec_files = self.spec.iter().flat_map(Spec::files);
        self.rom.iter().chain(spec_files).cloned().chain(self.changes.inputs()).collect()
    }
}

/// Puts the file's name before an error that does not give it.
pub fn naming(path: &Path) -> impl Fn(Error) -> anyhow::Error {
    move |error| match error {
        Error::Read { .. } | Error::Spec { .. } => error.into(),
        _ => advice::with_flags(error).context(path.display().to_string()),
    }
}
