//! The shape of the source tree: which way imports point, and what the library may not mention.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// Within each of these modules, a part may import only those of its own layer or a later one. Every part is listed.
const LAYERS: [(&str, &[&[&str]]); 2] = [
    (
        "",
        &[
            &["main", "cli"],
            &["games"],
            &["diff", "export", "spec", "find"],
            &["edit"],
            &["table"],
            &["snes", "io", "picture", "error", "diagnostic", "verification", "number", "threads"],
            &["asm", "spelling", "words", "debug"],
        ],
    ),
    (
        "games::lufia2",
        &[
            &["guide", "tables", "edits", "recognition", "tiled"],
            &["lookup", "limits", "sprite_import"],
            &["battle"],
            &["cave", "effects", "world"],
            &["records"],
            &["relocate", "derivation"],
            &["battle_script", "event_script", "graphics"],
            &["maps", "text", "fingerprint", "work_ram"],
            &["release", "test_images"],
        ],
    ),
];

type ModulePath = Vec<String>;

fn source_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// Each Rust file in `folder` but those of tests, by its module's path, with its text up to its own tests.
fn sources(folder: &Path, module: &[String]) -> Vec<(ModulePath, String)> {
    let mut found = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let inner = if ["mod", "lib"].contains(&name) { module.to_vec() } else { [module, &[name.into()]].concat() };
        if path.is_dir() && name != "tests" {
            found.extend(sources(&path, &inner));
        } else if path.extension().is_some_and(|ending| ending == "rs") && name != "tests" {
            let text = fs::read_to_string(&path).unwrap();
            found.push((inner, text.split("#[cfg(test)]\nmod tests {").next().unwrap().to_owned()));
        }
    }
    found
}

/// The paths that `text` starts with, such as `a::b` and `a::c` for `a::{b, c}`. It moves on past them.
fn take_paths(text: &mut &str) -> Vec<ModulePath> {
    let mut paths = Vec::new();
    if text.starts_with('{') {
        while !text.starts_with('}') {
            *text = text[1..].trim_start();
            paths.extend(take_paths(text));
            *text = &text[text.find([',', '}']).unwrap()..];
        }
        *text = &text[1..];
        return paths;
    }
    let name;
    (name, *text) = text.split_at(text.find(|it: char| !it.is_alphanumeric() && it != '_').unwrap_or(text.len()));
    let Some(rest) = text.strip_prefix("::") else { return vec![vec![name.to_owned()]] };
    *text = rest;
    take_paths(text).into_iter().map(|rest| [vec![name.to_owned()], rest].concat()).collect()
}

/// Every path in a module's code that starts with `crate` or `super`, made absolute.
fn imports(module: &[String], text: &str) -> Vec<ModulePath> {
    let code = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n");
    let starts = code.match_indices("crate::").chain(code.match_indices("super::")).map(|(start, _)| start);
    let paths =
        starts.filter(|&start| !code[..start].ends_with("::")).flat_map(|start| take_paths(&mut &code[start..]));
    let absolute = |path: ModulePath| match path.iter().take_while(|name| *name == "super").count() {
        0 => path[1..].to_vec(),
        steps => [&module[..module.len() - steps], &path[steps..]].concat(),
    };
    paths.map(absolute).collect()
}

/// Each import between two parts of one module: that module, the part that imports, and the part that is imported.
fn imports_between_parts() -> BTreeSet<(String, String, String)> {
    let sources = sources(&source_folder(), &[]);
    let (_, root) = sources.iter().find(|(module, _)| module.is_empty()).unwrap();
    let exported = root.split("pub use ").skip(1).flat_map(|mut rest| take_paths(&mut rest));
    let exported: BTreeMap<String, ModulePath> = exported.map(|path| (path.last().unwrap().clone(), path)).collect();
    let mut found = BTreeSet::new();
    for (module, text) in &sources {
        for path in imports(module, text) {
            let path = exported.get(&path[0]).unwrap_or(&path);
            if let Some(shared) = module.iter().zip(path).position(|(one, other)| one != other) {
                found.insert((module[..shared].join("::"), module[shared].clone(), path[shared].clone()));
            }
        }
    }
    found
}

#[test]
fn every_module_has_a_layer() {
    let sources = sources(&source_folder(), &[]);
    for (parent, layers) in LAYERS {
        let depth = parent.split("::").filter(|name| !name.is_empty()).count();
        let within = sources.iter().filter(|(module, _)| module.len() > depth && module[..depth].join("::") == parent);
        let parts: BTreeSet<&str> = within.map(|(module, _)| module[depth].as_str()).collect();
        assert_eq!(parts, layers.concat().into_iter().collect());
    }
}

#[test]
fn imports_follow_the_order_of_the_layers() {
    let imports = imports_between_parts();
    assert!(imports.contains(&(String::new(), "diff".into(), "error".into())), "`crate::Error` is not followed");
    let goes_up = |(parent, from, to): &&(String, String, String)| {
        let layers = LAYERS.iter().find(|(module, _)| module == parent).map_or(&[][..], |(_, layers)| layers);
        let layer = |part: &str| layers.iter().position(|layer| layer.contains(&part));
        layer(from).zip(layer(to)).is_some_and(|(from, to)| from > to)
    };
    assert_eq!(imports.iter().filter(goes_up).collect::<Vec<_>>(), Vec::<&(String, String, String)>::new());
}

#[test]
fn no_folder_imports_one_that_imports_it() {
    let is_folder = |parent: &str, part: &str| source_folder().join(parent.replace("::", "/")).join(part).is_dir();
    let mut imports = imports_between_parts();
    imports.retain(|(parent, from, to)| is_folder(parent, from) && is_folder(parent, to));
    assert!(imports.contains(&("games::lufia2".into(), "records".into(), "battle_script".into())));
    // Taking away the imports of folders that import nothing, again and again, leaves only those that lead to a circle.
    for _ in 0..imports.len() {
        let importers: BTreeSet<_> = imports.iter().map(|(parent, from, _)| (parent.clone(), from.clone())).collect();
        imports.retain(|(parent, _, to)| importers.contains(&(parent.clone(), to.clone())));
    }
    assert_eq!(imports, BTreeSet::new());
}

#[test]
fn the_library_names_no_flag_of_the_command_line() {
    let names_a_flag = |line: &&str| {
        let is_for_another_program = line.contains(".args([");
        let mut words = line.split([' ', '"', '`', '(']).filter(|_| !is_for_another_program);
        words.any(|word| word.strip_prefix("--").is_some_and(|name| name.starts_with(|it: char| it.is_lowercase())))
    };
    let (command_line, library): (Vec<_>, Vec<_>) = sources(&source_folder(), &[])
        .into_iter()
        .partition(|(module, _)| module.first().is_some_and(|first| first == "cli" || first == "main"));
    assert!(command_line.iter().any(|(_, text)| text.lines().any(|line| names_a_flag(&line))));
    for (module, text) in library {
        assert_eq!(text.lines().find(names_a_flag), None, "in {}", module.join("::"));
    }
}
