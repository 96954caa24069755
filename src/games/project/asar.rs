//! Running the user's own Asar on a copy of the image, in a copy of the project.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use super::folder::{MOST_BYTES, check_inside};
use crate::io::input;

/// Names the program, if it is not `asar` on the search path. A project cannot set it.
const VARIABLE: &str = "ROMDELVE_ASAR";
/// Asar has loops, which need not end.
const PATIENCE: Duration = Duration::from_secs(60);
const MOST_FILES: usize = 10_000;
/// Of what Asar prints.
const MOST_SHOWN: u64 = 8 << 10;
/// Its commands that name a file, and its functions that do, which may end in a digit.
const FILE_COMMANDS: [&str; 3] = ["incsrc", "incbin", "table"];
const FILE_FUNCTIONS: [&str; 4] = ["readfile", "canreadfile", "filesize", "getfilestatus"];

/// The image that assembling `file` makes of `image`, and what Asar has printed.
pub(super) fn run(root: &Path, file: &Path, image: &[u8]) -> Result<(Vec<u8>, String), String> {
    let failed = |cause: io::Error| format!("cannot prepare a copy for Asar: {cause}");
    let scratch = tempfile::tempdir().map_err(failed)?;
    let [copy, rom, log] = ["project", "image.sfc", "log"].map(|name| scratch.path().join(name));
    copy_folder(root, &copy)?;
    check_includes(&copy, file, &mut Vec::new())?;
    fs::write(&rom, image).map_err(failed)?;
    let output = File::create(&log).map_err(failed)?;

    // A path must be absolute, or it would be looked for in the project.
    let named = std::env::var_os(VARIABLE)
        .filter(|name| !name.is_empty())
        .map(std::path::absolute)
        .transpose()
        .map_err(failed)?;
    let on_path = || {
        let folders =
            std::env::split_paths(&std::env::var_os("PATH")?).filter(|folder| folder.is_absolute()).collect::<Vec<_>>();
        folders
            .into_iter()
            .map(|folder| folder.join("asar").with_extension(std::env::consts::EXE_EXTENSION))
            .find(|program| program.is_file())
    };
    let missing = |cause: &dyn std::fmt::Display| {
        format!(
            "it needs the assembler Asar, {cause}. Get it from github.com/RPGHacker/asar, and put it on your PATH or name it in {VARIABLE}"
        )
    };
    let program = named.or_else(on_path).ok_or_else(|| missing(&"which was not found"))?;
    let mut command = Command::new(&program);
    command
        .args(["--no-title-check", "--fix-checksum=off"])
        .arg(Path::new(".").join(file))
        .arg(&rom)
        .current_dir(&copy);
    command.stdin(Stdio::null()).stderr(output.try_clone().map_err(failed)?).stdout(output);
    let mut child =
        command.spawn().map_err(|cause| missing(&format!("but {} cannot be run ({cause})", program.display())))?;

    let start = Instant::now();
    let status = loop {
        match child.try_wait().map_err(failed)? {
            Some(status) => break status,
            None if start.elapsed() < PATIENCE && log.metadata().is_ok_and(|log| log.len() < MOST_BYTES) => {
                std::thread::sleep(Duration::from_millis(5))
            }
            None => {
                child.kill().and_then(|()| child.wait()).map_err(failed)?;
                let limit = format!("{} seconds or {} MiB of messages", PATIENCE.as_secs(), MOST_BYTES >> 20);
                return Err(format!("Asar had not finished after {limit}; look for a loop without an end"));
            }
        }
    };
    let mut said = Vec::new();
    File::open(&log).and_then(|log| log.take(MOST_SHOWN).read_to_end(&mut said)).map_err(failed)?;
    let said = String::from_utf8_lossy(&said).replace(&format!("{}{}", copy.display(), std::path::MAIN_SEPARATOR), "");
    if !status.success() {
        return Err(format!("Asar could not assemble it:\n{}", said.trim_end()));
    }
    let image = input::read(&rom, input::BINARY_LIMIT).map_err(|error| error.to_string())?;
    Ok((image, said))
}

/// Copies all that an `incsrc` or an `incbin` may name. Links that lead out of the project are left behind.
fn copy_folder(root: &Path, copy: &Path) -> Result<(), String> {
    let (mut pending, mut count, mut size) = (vec![(root.to_owned(), copy.to_owned())], 0, 0);
    while let Some((folder, target)) = pending.pop() {
        fs::create_dir(&target).map_err(|cause| cause.to_string())?;
        for entry in input::entries_in(&folder).map_err(|error| error.to_string())? {
            let target = target.join(entry.file_name().unwrap_or_default());
            let Ok(found) =
                check_inside(root, &entry).and_then(|()| entry.metadata().map_err(|cause| cause.to_string()))
            else {
                continue;
            };
            (count, size) = (count + 1, size + found.len());
            if count > MOST_FILES || size > MOST_BYTES {
                return Err(format!(
                    "the project has over {MOST_FILES} files or {} MiB, which is too much to copy for Asar",
                    MOST_BYTES >> 20
                ));
            }
            if found.is_dir() {
                pending.push((entry, target));
            } else if found.is_file() {
                fs::copy(&entry, target).map_err(|cause| format!("cannot copy {}: {cause}", entry.display()))?;
            }
        }
    }
    Ok(())
}

/// Refuses a source that plainly names a file outside the project, as do those that it includes.
fn check_includes(root: &Path, file: &Path, seen: &mut Vec<std::path::PathBuf>) -> Result<(), String> {
    let Ok(text) = fs::read(root.join(file)) else { return Ok(()) };
    seen.push(file.to_owned());
    for (number, line) in (1..).zip(String::from_utf8_lossy(&text).lines()) {
        for (word, name) in named_files(line) {
            // A label or a macro's argument may be called "table", and what follows it is no file.
            if word != "table" && name.contains(['!', '<']) {
                return Err(format!(
                    "{}, line {number}: {name} may lead out of the project; write the file's name out",
                    file.display()
                ));
            }
            let mut parts =
                Vec::from_iter(file.parent().into_iter().flatten().map(|part| part.to_string_lossy().into_owned()));
            let step = |part: &str| match part {
                ".." => parts.pop().is_some(),
                "" | "." => true,
                part => {
                    parts.push(part.to_owned());
                    true
                }
            };
            if name.starts_with(['/', '\\']) || name.get(1..2) == Some(":") || !name.split(['/', '\\']).all(step) {
                return Err(format!(
                    "{}, line {number}: {name} is not within the project; copy it there",
                    file.display()
                ));
            }
            let included = std::path::PathBuf::from_iter(parts);
            if word == "incsrc" && !seen.contains(&included) {
                check_includes(root, &included, seen)?;
            }
        }
    }
    Ok(())
}

/// Each command or function in `line` that reads a file, with the name that it gives.
fn named_files(line: &str) -> Vec<(&'static str, &str)> {
    let code = line.split_once(';').map_or(line, |(code, _)| code);
    let lower = code.to_ascii_lowercase();
    let starts_a_word = |at: usize| !code[..at].ends_with(|letter: char| letter.is_alphanumeric() || letter == '_');
    let mut found = Vec::new();
    for word in FILE_COMMANDS.into_iter().chain(FILE_FUNCTIONS) {
        let is_function = FILE_FUNCTIONS.contains(&word);
        for (at, _) in lower.match_indices(word).filter(|&(at, _)| starts_a_word(at)) {
            let rest = &code[at + word.len()..];
            let rest = if is_function {
                rest.trim_start_matches(|sign: char| sign.is_ascii_digit() || sign.is_whitespace()).strip_prefix('(')
            } else {
                rest.strip_prefix([' ', '\t'])
            };
            let name = rest.map(str::trim_start).and_then(|rest| match rest.strip_prefix('"') {
                Some(quoted) => quoted.split('"').next(),
                None => rest.split_whitespace().next().filter(|_| !is_function),
            });
            found.extend(name.map(|name| (word, name)));
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_asars_own_words_name_a_file() {
        assert_eq!(
            named_files("a: INCBIN x.bin : db canreadfile2(\"y\", 0)"),
            [("incbin", "x.bin"), ("canreadfile", "y")]
        );
        for line in ["lda.b #sizeof_table / 2", "%load_file(\"Hello!\")", "rts ; incsrc old.asm"] {
            assert_eq!(named_files(line), [], "{line}");
        }
    }
}
