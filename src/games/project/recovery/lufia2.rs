//! What only *Lufia II* adds to a recovered project: its art, and tables that show one change twice.

use std::collections::BTreeSet;
use std::path::PathBuf;

use serde_json::Value;

use crate::Result;
use crate::edit::RowDifference;
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::tiled::{Exporter, changed_maps};
use crate::games::project::Files;

/// A script in which only words differ is told by its messages, and any other whole.
pub(super) fn tell_each_change_once(rows: &mut Vec<RowDifference>) {
    rows.retain(|row| match row.table {
        "event_scripts" => !differs_only_in_words(&row.old["script"], &row.new["script"]),
        "world_zones" | "sea_encounters" => odds(&row.old) != odds(&row.new),
        _ => true,
    });
    let whole: BTreeSet<String> =
        rows.iter().filter(|row| row.table == "event_scripts").filter_map(|row| row.key.clone()).collect();
    rows.retain(|row| {
        let script = row.key.as_deref().and_then(|key| key.rsplit_once('/')).map(|(script, _)| script);
        let is_told = row.old.is_null() || row.new.is_null() || script.is_some_and(|script| whole.contains(script));
        row.table != "messages" || !is_told
    });
    for row in rows.iter_mut().filter(|row| matches!(row.table, "actors" | "triggers")) {
        row.fields.retain(|field| field != "script" && (field != "sprite" || row.old.is_null()));
    }
}

/// A zone's formations, apart from the monsters in them, which are another table's.
fn odds(zone: &Value) -> Vec<[&Value; 2]> {
    zone["formations"].as_array().into_iter().flatten().map(|it| [&it["formation"], &it["chance"]]).collect()
}

fn differs_only_in_words(old: &Value, new: &Value) -> bool {
    let frame = |line: &Value| {
        let line = line.as_str().unwrap_or_default();
        let has_message = line.contains("say") || line.contains("narrate");
        let ends = line.split_once('"').zip(line.rsplit_once('"')).filter(|_| has_message);
        ends.map_or([line.split(" ; ").next().unwrap_or(line), ""], |((start, _), (_, end))| [start, end]).concat()
    };
    old.as_array().zip(new.as_array()).is_some_and(|(old, new)| old.iter().map(frame).eq(new.iter().map(frame)))
}

/// The maps and the monsters' pictures that differ.
pub(super) fn art_of(dump: &Lufia2, hack: &Lufia2) -> Result<Files> {
    let (mut files, exporter) = (Files::new(), Exporter::new(hack));
    for map in changed_maps(dump, hack) {
        files.extend(
            exporter
                .files(map, &format!("{map:03}"))?
                .into_iter()
                .map(|(name, content)| (PathBuf::from("maps").join(name), content)),
        );
    }
    let changed = hack.changed_pictures(dump, "monsters");
    let own_picture = |game: &Lufia2, monster| game.sprite(monster).ok();
    let old_count = dump.monsters()?.len();
    let may_differ = |id| usize::from(id) >= old_count || changed.iter().any(|row| row.id == id);
    for monster in hack.monsters()?.iter().filter(|monster| may_differ(monster.id)) {
        // Taking another picture or palette is an edit of the table.
        if let Some(picture) =
            own_picture(hack, monster).filter(|picture| own_picture(dump, monster).as_ref() != Some(picture))
        {
            files.insert(picture_of(monster.id.into()), picture.to_png()?);
        }
    }
    Ok(files)
}

pub(super) fn picture_of(monster: u32) -> PathBuf {
    format!("art/{monster:03}.png").into()
}
