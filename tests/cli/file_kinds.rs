//! Any file that is no dump is named for what it is, and an archive of tables is read as their folder.

use romdelve::games::FileKind;

use crate::specimens::zip;
use crate::support::{self, DEMO, Sandbox, utf16};

fn fixture(path: &str) -> Vec<u8> {
    std::fs::read(support::fixture(path)).unwrap()
}

#[test]
fn each_kind_is_told_by_its_content_and_named_in_place_of_a_rom() {
    let sandbox = Sandbox::new();
    sandbox.succeeds("extract --demo --table spells --format xlsx -o book.xlsx");
    let utf16 = utf16("id\thp\n0\t31\n");
    for (file, kind, words) in [
        (sandbox.read("book.xlsx"), FileKind::Workbook, "a workbook"),
        (zip(&[("monsters.csv", b"id,hp\n0,31\n")]), FileKind::Edits, "tables"),
        (zip(&[("mint/romdelve.yaml", b"project: 1")]), FileKind::Project, "a project"),
        (utf16, FileKind::Edits, "tables"),
        (b"{\n  \"tables\": {\n    \"spec\": []".to_vec(), FileKind::Edits, "tables"),
        (fixture("hack/romdelve.yaml"), FileKind::Manifest, "steps"),
        (fixture("hack/art/024-mint-slime.png"), FileKind::Picture, "a picture"),
        (fixture("spec/pond.yaml"), FileKind::Spec, "a spec"),
        (fixture("demo/battle.yaml"), FileKind::Battle, "a battle file"),
        (fixture("demo/demo.state"), FileKind::State, "Snes9x state"),
        (fixture("vectors/lufia2/play/gift.srm"), FileKind::Save, "a battery save"),
        (b"PATCHEOF".to_vec(), FileKind::Patch, "a patch"),
    ] {
        assert_eq!(FileKind::of("file", &file).unwrap(), kind);
        sandbox.write("file", file);
        sandbox.run("extract file").refused(&["not a ROM", words]);
    }
    for dump in [DEMO.to_vec(), fixture("spec/pond.sfc"), zip(&[("a.yaml", b"tables: {}"), ("a.sfc", DEMO)])] {
        assert_eq!(FileKind::of("misnamed.csv", &dump).unwrap(), FileKind::Dump);
    }
    let built = zip(&[("mint/romdelve.yaml", b"project: 1"), ("mint/build/mint.sfc", DEMO)]);
    assert_eq!(FileKind::of("mint.zip", &built).unwrap(), FileKind::Project);
    assert!(FileKind::of("notes.txt", b"Hello").unwrap_err().to_string().contains("it is text"));
}

#[test]
fn an_archive_of_edits_gives_what_its_files_do() {
    let (sheet, stray): (&[u8], &[u8]) = (b"id,hp\n0,31\n", b"\0\x05");
    let sandbox = Sandbox::with("monsters.csv", sheet);
    sandbox.write("all.ZIP", zip(&[("t/monsters.csv", sheet), ("__MACOSX/t/._monsters.csv", stray), ("a.txt", b"Hi")]));
    sandbox.succeeds("patch --demo --edits all.ZIP -o one.ips");
    sandbox.succeeds("patch --demo --edits monsters.csv -o two.ips");
    assert_eq!(sandbox.read("one.ips"), sandbox.read("two.ips"));
}
