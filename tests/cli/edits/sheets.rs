//! CSV as edits: it must give the bytes that the same edits give as YAML.

use romdelve::export::Sheet;
use romdelve::games::lufia2::{Edits, Lufia2};

use super::{changes, image};
use crate::specimens::zip;
use crate::support::{DEMO_GAME, Sandbox, column, list, real_images, utf16};

fn exported(game: &Lufia2, table: &str) -> String {
    let rows = game.tables().into_iter().find(|other| other.name() == table).unwrap().rows().unwrap();
    Sheet::for_programs(&rows).unwrap().to_csv().unwrap()
}

fn from_yaml(tables: &str) -> Lufia2 {
    let game = DEMO_GAME.with_edits(&Edits::from_yaml(&format!("tables: {{{tables}}}"))).unwrap().game;
    assert!(game.image() != DEMO_GAME.image(), "{tables} changes nothing");
    game
}

#[track_caller]
fn assert_gives(table: &str, sheet: &str, wanted: &Lufia2) {
    let edited =
        DEMO_GAME.with_edits(&Edits::from_csv(table, sheet)).unwrap_or_else(|error| panic!("{sheet}: {error}"));
    assert_eq!(changes(wanted.image(), edited.game.image()), [], "{sheet}");
}

fn assert_round_trips(sandbox: &Sandbox, game: &str) {
    sandbox.succeeds(&format!("extract {game} --format csv -o sheets"));
    assert!(image(sandbox, &format!("{game} --edits sheets")) == image(sandbox, game), "{game}");
}

#[test]
fn every_unedited_sheet_changes_no_byte() {
    assert_round_trips(&Sandbox::new(), "--demo");
}

#[test]
#[ignore = "needs the game and its hacks"]
fn every_unedited_sheet_of_each_real_image_changes_no_byte() {
    real_images().for_each(|path| assert_round_trips(&Sandbox::new(), path.to_str().unwrap()));
}

#[test]
fn a_sheet_is_read_as_spreadsheets_save_it() {
    let wanted = from_yaml("monsters: [{id: 0, hp: 1500}, {id: 1, name: '=Moth, the'}]");
    for sheet in [
        "id,name,hp\n0,Dew Slime,1500\n1,\"'=Moth, the\",17\n",
        "\u{FEFF}ID;Name;HP\r\n0;Dew Slime;1500,0\r\n;;\r\n1;'=Moth, the;17\r\n",
        "hp\tname\tid\r17\t=Moth, the\t1\r\"1 500\"\tDew Slime\t0",
        "sep=;\nMonsters, rebalanced;;\n\n id ; name ; hp ;;\n 0 ; Dew Slime ; 1.500 ;;\nDusk Moth;=Moth, the;0x11\n",
        "id;name;hp;Magic Resistance;effective.drop_chance;# why\n0;Dew Slime;1500;1;0,1;tough\n1;=Moth, the;17;2;0",
    ] {
        assert_gives("Monsters", sheet, &wanted);
    }
}

#[test]
fn each_kind_of_field_changes_as_it_does_in_yaml() {
    for (table, sheet, fields) in [
        ("monsters", "id,drop.item.id,drop.item.name\n0,4,Dew drop", "id: 0, drop: {item: 4}"),
        ("monsters", "id,drop.item.id,drop.item.name\n0,1,nectar", "id: 0, drop: {item: 4}"),
        ("monsters", "id,drop.item\n0,Nectar", "id: 0, drop: {item: 4}"),
        ("monsters", "id,drop.item.id,drop.item.name,drop.rate\n0,,,", "id: 0, drop: null"),
        ("monsters", "id,drop.rate\n0,100%", "id: 0, drop: {rate: 100}"),
        ("messages", "id,text\n3,One\\ntwo", "id: 3, text: \"One\\ntwo\""),
        ("messages", "id,text\n3/talk/80/1,It’s late…", "id: 3/talk/80/1, text: It's late..."),
        ("event_scripts", "id,script\n6,\"say \"\"a; b\"\"; end\"", "id: 6, script: ['say \"a; b\"', end]"),
        ("items", "id,flags\n15,Cursed;equipment", "id: 15, flags: [equipment, cursed]"),
        ("items", "id,flags\n15,", "id: 15, flags: []"),
        ("shops", "id,items.name\n1,Nectar; Dew drop", "id: 1, items: [4, 1]"),
        ("shops", "id,items.id,items.name\n1,4; 1,", "id: 1, items: [4, 1]"),
        ("shops", "id,items.id\n1,[]", "id: 1, items: []"),
        ("formations", "id,slots.id\n0,2; ; 3;;;;;", "id: 0, slots: [2, ~, 3, ~, ~, ~, ~, ~]"),
        ("descriptions", "id,text\r\n1,\"A\r\nb\"\r\n", "id: 1, text: \"A\\nb\""),
    ] {
        assert_gives(table, sheet, &from_yaml(&format!("{table}: [{{{fields}}}]")));
    }
}

/// The derived cells of these follow the edits, and both columns of their refs have changed.
#[test]
fn the_sheets_of_an_edited_game_turn_the_original_into_it_once_their_marks_are_removed() {
    let sandbox = Sandbox::with("edits.yaml", include_str!("../../../fixtures/edits/rebalance.yaml"));
    sandbox.write("more.yaml", "tables: {items: [{id: 1, name: Dew}], monsters: [{id: 2, agility: 99}]}");
    let edited = "--demo --edits edits.yaml --edits more.yaml";
    sandbox.succeeds(&format!("extract {edited} --format csv -o sheets"));
    for file in std::fs::read_dir(sandbox.path("sheets")).unwrap().map(|entry| entry.unwrap().path()) {
        std::fs::write(&file, std::fs::read_to_string(&file).unwrap().replacen("#source", "#", 1)).unwrap();
    }
    assert!(image(&sandbox, "--demo --edits sheets") == image(&sandbox, edited));
}

#[test]
fn a_list_follows_the_one_of_its_columns_that_was_changed() {
    let sheet = exported(&DEMO_GAME, "formations");
    let ids = sheet.lines().nth(1).unwrap().split(',').nth(1).unwrap();
    let sheet = sheet.replacen(ids, "5; 6; ; ; ; ; ; ", 1);
    assert_gives("formations", &sheet, &from_yaml("formations: [{id: 0, slots: [5, 6, ~, ~, ~, ~, ~, ~]}]"));
}

#[test]
fn an_ambiguous_or_faulty_sheet_is_refused_with_its_cause() {
    let many_columns = format!("id{}", ",#".repeat(2000));
    let many_rows = format!("id\n{}", "0\n".repeat(8001));
    let many_entries = format!("id,items.id\n1,{}", ";".repeat(500_000));
    for (table, sheet, cause) in [
        ("monsters", "", "the file is empty"),
        ("monsters", "name,hp\nDusk Moth,5", "has the heading `id`"),
        ("monsters", "id,atack\n0,5", "unknown column \"atack\"; did you mean \"attack\"?"),
        ("monsters", "id,hp.max\n0,5", "has no parts"),
        ("monsters", "id,hp,HP\n0,5,6", "two columns \"HP\""),
        ("monsters", "0,5\nid,hp\n1,5", "line 1 is a row, but stands above the headings"),
        ("monsters", "id,hp\r\n\r\n0,10.125", "row 0, field hp: line 3: 10.125 could be 10.125 or 10125"),
        ("monsters", "id;hp\n0;10,125", "could be 10.125 or 10125"),
        ("monsters", "id,gold\n0,$100", "$100 could be money or hex"),
        ("world_zones", "id,formations.formation,formations.chance\n1,0; 1; 2,", "one of its cells was emptied"),
        ("monsters", "id,hp\n0,100%", "is a percentage, but this field is none"),
        ("monsters", "id,name\n0,#N/A", "#N/A is a spreadsheet's error"),
        ("monsters", "id,name\n0,#NAME?", "#NAME? is a spreadsheet's error"),
        ("monsters", "id,name\n0,\"Blob\n1,Gnat\n", "line 2: "),
        ("messages", "id,text\n3,\"Hi\" he said\n", "line 2: "),
        ("monsters", "id,hp\n0,1,500", "line 2: the cell \"500\" has no heading"),
        ("monsters", "id,hp,mp\n0,5", "line 2: it ends after 2 cells, before column mp"),
        ("monsters", "id,hp\n0,", "a cell is empty where a number is needed"),
        ("monsters", "id,hp\n,5", "line 2: its `id` is empty"),
        ("monsters", "id;hp\n0;1,5", "\"1,5\" is not a whole number"),
        ("monsters", "id,hp\n0,70000", "from 0 to 65535"),
        ("monsters", "id,hp\n99,1", "no such row"),
        ("monsters", "id,hp\n0,1\n0,2", "duplicate row"),
        ("monsters", "id,drop\n0,Nectar", "a column to each of its parts: item, rate"),
        ("monsters", "id,drop.item.id,drop.item.name\n0,2,Nectar", "disagree"),
        ("monsters", "id,drop.item.id,drop.item.name\n0,1,", "its name was emptied, but not its id"),
        ("shops", "id,items.id,items.name\n1,1; 2; 8; 9; 10,", "its name was emptied, but not its id"),
        ("monsters", "id,remarks\n0,x", "needs a # before its heading"),
        ("monsters", "id,effective.agility\n0,99", "must be even"),
        ("monsters", "id,effective.drop_chance\n0,0.9", "derived"),
        ("monster_weaknesses", "id,absorbs\n1,ice; fire", "derived"),
        ("monster_scripts", "id,attack\n1,flea; end", "flea"),
        ("shops", "id,items.id,items.name\n1,4; 2,Nectar", "its `id` lists 2 entries and its `name` 1"),
        ("monstres", "id,hp\n0,1", "must say which table it is for: unknown table \"monstres\"; did you mean"),
        ("monsters", &many_columns, "2001 columns, and the limit is 2000"),
        ("monsters", &many_rows, "over 8000 rows"),
        ("shops", &many_entries, "more than 500000 entries"),
    ] {
        let message = DEMO_GAME.with_edits(&Edits::from_csv(table, sheet)).unwrap_err().to_string();
        assert!(message.contains(cause) && !message.contains("problems:"), "{cause}: {message}");
    }
}

#[test]
fn a_file_with_a_byte_order_mark_or_tabs_applies_as_it_is() {
    let utf16 = utf16("id\thp\r\n0\t30\r\n");
    for (file, content) in [("monsters.csv", "\u{FEFF}id;hp\r\n0;30\r\n;\r\n".as_bytes()), ("MONSTERS.txt", &utf16)] {
        let run = Sandbox::with(file, content).run(&format!("diff --demo --edits {file}"));
        assert!(run.code == 1 && run.stdout.contains("Dew Slime (0): hp 8 → 30"), "{run:?}");
    }
}

#[test]
fn a_sheet_is_known_by_the_names_that_browsers_and_spreadsheets_give_it() {
    let wanted = from_yaml("monsters: [{id: 0, hp: 30}]");
    for name in ["monsters (1)", "monsters - Copy", "monsters - monsters", "Copy of monsters", "My hack - Monsters"] {
        assert_gives(name, "id,hp\n0,30", &wanted);
    }
}

#[test]
fn a_sheet_that_holds_more_than_ascii_starts_with_a_byte_order_mark() {
    let sandbox = Sandbox::with("edits.yaml", "tables: {messages: [{id: 3, text: “Hi”}]}");
    sandbox.succeeds("extract --demo --edits edits.yaml --table messages,spells --format csv -o sheets");
    assert!(sandbox.read("sheets/messages.csv").starts_with("\u{FEFF}id,".as_bytes()));
    assert!(sandbox.read("sheets/spells.csv").starts_with(b"id,"));
    sandbox.write("messages.csv", b"id,text\n3,\x93Hi\x94");
    sandbox.run("diff --demo --edits messages.csv").refused(&["messages.csv", "UTF-8"]);
}

#[test]
fn a_folder_gives_every_file_of_edits_within_it_and_no_other() {
    let sandbox = Sandbox::with("edits/a.yaml", "tables: {monsters: [{id: 0, hp: 30}]}");
    for (file, content) in [
        ("monsters.csv", "id,hp\n0,30\n1,31"),
        ("magic/spells.csv", "id,mp\n0,77"),
        ("items.txt", "id\tprice\n1\t99"),
        ("README.txt", "My hack"),
        ("budget.csv", "rent,5"),
        ("monsters.csv.1.bak", "id,hp\n0,1"),
        ("old/monsters.csv", "id,hp\n0,2"),
        ("Backup-jan/monsters.csv", "id,hp\n0,3"),
        ("monsters.schema.json", "{}"),
    ] {
        sandbox.write(&format!("edits/{file}"), content);
    }
    let run = sandbox.run("diff --demo --edits edits --table monsters,items,spells --format json");
    let new: Vec<_> = run.json(1)["changes"].as_array().unwrap().iter().map(|change| change["new"].clone()).collect();
    assert_eq!(new, [30, 31, 99, 77]);
    assert!(run.stderr.contains("budget.csv: skipped") && run.stderr.contains("old: skipped"), "{run:?}");
    sandbox.run("extract --demo --edits edits --table monsters --format csv -o edits").refused(&["is an input"]);

    for (file, content, cause) in [
        ("monsters (2).csv", "id,hp\n1,32", "the two disagree"),
        ("spells.ods", "PK", "save it as .xlsx"),
        ("monstres.csv", "id,hp\n0,1", "which table it is for"),
    ] {
        sandbox.write(&format!("edits/{file}"), content);
        sandbox.run("diff --demo --edits edits").refused(&[file, cause]);
    }
}

#[test]
fn a_subfolder_that_may_be_a_backup_is_neither_read_nor_dropped() {
    let sandbox = Sandbox::with("edits/old-cave/monsters.csv", "id,hp\n0,2");
    sandbox.run("diff --demo --edits edits").refused(&["old-cave", "may mark it as a backup"]);
    assert_eq!(sandbox.tables("--demo --edits edits/old-cave --table monsters")["monsters"][0]["hp"], 2);
}

#[test]
fn a_zip_gives_new_rows_the_ids_that_its_folder_does() {
    let new = |name| format!("tables: {{monsters: [{{id: new, like: 0, name: {name}}}]}}");
    let (sandbox, files) = (Sandbox::new(), [("a/a.yaml", new("Second")), ("b.yaml", new("First"))]);
    files.iter().for_each(|(name, text)| sandbox.write(&format!("edits/{name}"), text));
    sandbox.write("edits.zip", zip(&files.each_ref().map(|(name, text)| (*name, text.as_bytes()))));
    for edits in ["edits", "edits.zip"] {
        let names = column(&sandbox.tables(&format!("--demo --edits {edits} --table monsters"))["monsters"], "name");
        assert_eq!(list(&names).last_chunk().unwrap(), &["First", "Second"], "{edits}");
    }
}

#[test]
fn a_list_whose_entry_holds_the_separator_is_not_split_at_it() {
    let game = from_yaml("items: [{id: 1, name: 'Dew; drop'}], shops: [{id: 1, items: [1, 4]}]");
    let error = game.with_edits(&Edits::from_csv("shops", "id,items.name\n1,Nectar; Dew; drop")).unwrap_err();
    assert!(error.to_string().contains("change this list in YAML"), "{error}");
}
