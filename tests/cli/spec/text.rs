//! Text, in ASCII and through a `.tbl` file.

use serde_json::json;

use super::{described, image_with, tables_in};
use crate::support::{Sandbox, utf16};

const TEXT: usize = 0x100;
const TABLE: &str = "  words: {at: 0x100, rows: 1, fields: [{name: word, type: text, length: 6";

/// One field of six bytes. `characters` is the content of its table, unless that is empty.
fn field(bytes: &[u8; 6], characters: impl AsRef<[u8]>) -> Sandbox {
    let key = if characters.as_ref().is_empty() { "" } else { ", characters: game.tbl" };
    let sandbox = described(&image_with(&[(TEXT, bytes)]), &format!("{TABLE}{key}}}]}}"));
    sandbox.write("game.tbl", characters);
    sandbox
}

#[track_caller]
fn written(sandbox: &Sandbox, word: &str) -> Vec<u8> {
    sandbox.write("edits.yaml", json!({"tables": {"words": [{"id": 0, "word": word}]}}).to_string());
    sandbox.succeeds("patch game.sfc --spec game.yaml --edits edits.yaml -o out.sfc");
    sandbox.read("out.sfc")[TEXT..TEXT + 6].to_vec()
}

#[test]
fn a_table_is_read_in_each_dialect() {
    for (characters, bytes, word) in [
        ("", b" a\x07b \0", " a<$07>b"),
        ("\u{FEFF}01=A\r\n\r\n0a==\r\n02= \r\n", b"\x01\x02\x0A\x02\x02\x02", "A ="),
        ("# a remark\n; another\n// a third\n@main\n(1200h)Names\n01=A\n02=\n", b"\x01\x02\x01\0\0\0", "A A"),
        ("01=A\n0102=the \n02=é\n", b"\x01\x02\x02\x01\x03\xFF", "the éA<$03>"),
        ("01=A\n*FE\n/00=<end>\n", b"\x01\xFE\x01\0\x01\x01", "A\nA"),
        ("01=A\n$F0=[colour],2\nFE=<br>\\n\n", b"\xF0\x01\x01\x01\xFE\x01", "[colour]<$01><$01>A<br>\nA"),
        ("01 = A\r$02=B\r0x03=C\r\x1A", b"\x01\x02\x03\0\0\0", "ABC"),
        ("01=A \n02=B \n03=C \n04=C  \n/00 \n", b"\x01\x04\x02\0\0\0", "AC B"),
        ("A=0141\nB=0042\n; one\n; two\n; three\n", b"\x41\x01\x42\0\0\0", "AB"),
        ("cleartable\n'A' = $41 ; one\n';'=2\n''' = %11\n' ' = $0104\n", b"A\x04\x01\x02\x03\0", "A ;'"),
        ("A=01\n#=02\n =03\n", b"\x01\x03\x02\x03\x03\x03", "A #"),
    ] {
        assert_eq!(tables_in(&field(bytes, characters))["words"][0]["word"], word, "{characters:?}");
    }
    let utf_16 = utf16("01=あ\r\n");
    assert_eq!(tables_in(&field(b"\x01\x01\0\0\0\0", utf_16))["words"][0]["word"], "ああ");
}

#[test]
fn new_text_is_padded_as_the_old_was() {
    let letters = "01=a\n02=b\n0F= \n/FE\n";
    for (characters, old, word, new) in [
        ("", b"abcd  ", "x", b"x     "),
        ("", b"abcd\0\0", "x<$07>", b"x\x07\0\0\0\0"),
        ("", b"abcd \0", "x", b"x    \0"),
        ("", b"abcdef", "x", b"x     "),
        ("", b"a\xFF\xFF\xFF\xFF\xFF", "uvwxyz", b"uvwxyz"),
        (letters, b"\x01\x01\x01\xFE\0\0", "b", b"\x02\xFE\0\0\0\0"),
        (letters, b"\x01\xFE\0\0\0\0", "bbbbb", b"\x02\x02\x02\x02\x02\xFE"),
        (letters, b"\x01\x01\x0F\x0F\x0F\x0F", "b", b"\x02\x0F\x0F\x0F\x0F\x0F"),
    ] {
        assert_eq!(written(&field(old, characters), word), new, "{old:?}");
    }
}

#[test]
fn text_takes_its_shortest_spelling() {
    let sandbox = field(&[0; 6], "01=a\n02=b\n03=ab\n04=bcd\n05=a\n");
    assert_eq!(written(&sandbox, "abcdab"), [1, 4, 3, 0, 0, 0]);
}

#[test]
fn a_padding_byte_may_be_a_letter_of_the_table() {
    let sandbox = described(&image_with(&[(TEXT, b"a_b___")]), &format!("{TABLE}, padding: $5F}}]}}"));
    assert_eq!(tables_in(&sandbox)["words"][0]["word"], "a_b");
    assert_eq!(written(&sandbox, "x"), b"x_____");
}

#[test]
fn a_tables_mistakes_are_named_with_their_lines() {
    let refusal = |characters: &[u8], words: &[&str]| {
        field(&[0; 6], characters).run("extract game.sfc --spec game.yaml").refused(words);
    };
    refusal(
        b"01=A\n1=AB\n01=B\nhello\n02=B\n",
        &["game.tbl, line 2", "two hex digits", "line 3", "another meaning", "line 4"],
    );
    refusal(b"01=\x82\xA0\n", &["game.tbl", "save it as UTF-8"]);
    refusal(b"\n", &["game.tbl", "no entries"]);
}

#[track_caller]
fn refused(sandbox: &Sandbox, rows: &str, words: &[&str]) {
    sandbox.write("edits.yaml", format!("tables: {{words: {rows}}}"));
    sandbox.run("patch game.sfc --spec game.yaml --edits edits.yaml -o out.sfc").refused(words);
}

#[test]
fn a_text_keeps_its_end_mark_wherever_that_was() {
    let (letters, long_mark) = ("01=a\n02=b\n0F= \n/FE\n", "01=a\n02=b\n/FEFD\n");
    for (characters, old, word) in [
        (letters, b"\x01\xFE\0\0\0\0", "bbbbbb"),
        (letters, b"\x01\x0F\x0F\x0F\x0F\xFE", "bbbbbb"),
        (long_mark, b"\x01\xFE\xFD\0\0\0", "bbbbb"),
    ] {
        let rows = format!("[{{id: 0, word: {word}}}]");
        refused(&field(old, characters), &rows, &["row 0", "7 bytes with its end mark", "room for 6"]);
    }
    assert_eq!(written(&field(b"\x01\x0F\xFE\0\0\0", letters), "bbbbb"), b"\x02\x02\x02\x02\x02\xFE");
    assert_eq!(written(&field(&[1; 6], letters), "bbbbbb"), [2; 6]);
}

/// A cartridge with `texts` at $C0:0100. `words` and `others` are tables of pointers to these places in it.
fn packed(texts: &[u8], words: &[u8], others: &[u8]) -> Sandbox {
    let table = |name, at: usize, rows: usize| {
        let field = "{name: word, type: text, length: 10, characters: game.tbl}";
        format!("  {name}: {{pointers: {{at: {at}, type: u8, base: $C0:0100}}, rows: {rows}, fields: [{field}]}}\n")
    };
    let image = image_with(&[(TEXT, texts), (0x200, words), (0x280, others)]);
    let sandbox = described(&image, &(table("words", 0x200, words.len()) + &table("others", 0x280, others.len())));
    let ascii: String = (b' '..=b'z').map(|code| format!("{code:02X}={}\n", char::from(code))).collect();
    sandbox.write("game.tbl", ascii + "/00\n");
    sandbox
}

#[test]
fn a_packed_text_is_written_in_its_own_bytes_or_refused() {
    const TEXTS: &[u8] = b"Cure\0Fire\0Hi-Potion\0Ice\0\0\0Bio\0\xA9\x01\x8D";
    // Row 3 is the end of row 2, row 4 is the same record as row 0, and "Bio" is the other table's.
    let sandbox = packed(TEXTS, &[0, 5, 10, 13, 0, 20], &[26]);
    for (rows, expected) in [
        ("[{id: 0, word: Heal}]", b"Heal\0Fire\0Hi-Potion\0Ice\0\0\0Bio\0\xA9\x01\x8D"),
        ("[{id: 0, word: Up}, {id: 1, word: Ash}]", b"Up\0\0\0Ash\0\0Hi-Potion\0Ice\0\0\0Bio\0\xA9\x01\x8D"),
        ("[{id: 2, word: Lo-Potion}, {id: 5, word: Frost}]", b"Cure\0Fire\0Lo-Potion\0Frost\0Bio\0\xA9\x01\x8D"),
        ("[{id: 2, word: X}]", b"Cure\0Fire\0X\0\0Potion\0Ice\0\0\0Bio\0\xA9\x01\x8D"),
    ] {
        sandbox.write("edits.yaml", format!("tables: {{words: {rows}}}"));
        sandbox.succeeds("patch game.sfc --spec game.yaml --edits edits.yaml -o out.sfc");
        assert_eq!(&sandbox.read("out.sfc")[TEXT..][..TEXTS.len()], expected, "{rows}");
    }
    refused(&sandbox, "[{id: 0, word: Curaga}]", &["row 0", "7 bytes with its end mark", "room for 5"]);
    refused(&sandbox, "[{id: 2, word: Elixir}]", &["row 2", "room for 3"]);
    refused(&sandbox, "[{id: 3, word: Lotion}]", &["row 3", "also change row 2"]);
    refused(&sandbox, "[{id: 5, word: Freeze}]", &["row 5", "room for 6"]);
    // What follows the last text is no row's, and is not free either.
    refused(&packed(TEXTS, &[26, 20], &[0]), "[{id: 0, word: Poison}]", &["row 0", "room for 4"]);
}

#[test]
fn rows_that_overlap_without_an_end_mark_cannot_change_each_other() {
    let table = "  words: {pointers: {at: 0x200, type: u8, base: $C0:0100}, rows: 2, fields: [{name: word, type: text, length: 8}]}";
    let sandbox = described(&image_with(&[(TEXT, b"Cure\0Fire\0"), (0x200, &[0, 5])]), table);
    refused(&sandbox, "[{id: 0, word: Curaga}]", &["row 0", "also change row 1"]);
}

#[test]
fn a_sign_that_the_table_lacks_is_written_as_the_one_that_it_has() {
    for (characters, word, bytes) in [
        ("01=a\nC1=’\n", "a'a", b"\x01\xC1\x01\0\0\0"),
        ("01=a\nC1='\n", "‘a’", b"\xC1\x01\xC1\0\0\0"),
        ("01=a\nC1='\nC2=’\n", "'a’", b"\xC1\x01\xC2\0\0\0"),
        ("01=a\nC1=“\nC2=”\n", "\"a\"", b"\xC1\x01\xC2\0\0\0"),
        ("01=a\nC1=’a\n", "a'a", b"\x01\xC1\0\0\0\0"),
        ("01=a\nC1=…\nC2=！\n", "a...!<$05>", b"\x01\xC1\xC2\x05\0\0"),
        ("", "a…\u{A0}–", b"a... -"),
    ] {
        assert_eq!(written(&field(&[0; 6], characters), word), bytes, "{word}");
    }
    refused(&field(&[0; 6], "01=a\n"), "[{id: 0, word: \"a'\"}]", &["have no '\\''"]);
}

#[test]
fn a_space_is_written_with_the_line_that_gives_one() {
    for (characters, space) in [("10=\n20= \n", 0x20), ("10=\n20=\n", 0x20), ("20=\n30= \n", 0x30), ("10=\n", 0x10)] {
        let sandbox = field(&[1; 6], format!("01=a\n{characters}"));
        assert_eq!(written(&sandbox, "a a"), [1, space, 1, space, space, space], "{characters:?}");
    }
}
