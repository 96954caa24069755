//! Text, in ASCII and through a `.tbl` file.

use super::{described, image_with, tables_in};
use crate::support::Sandbox;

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
    sandbox.write("edits.yaml", format!("tables: {{words: [{{id: 0, word: {word:?}}}]}}"));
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
        ("A=01\n#=02\n =03\n", b"\x01\x03\x02\x03\x03\x03", "A #"),
    ] {
        assert_eq!(tables_in(&field(bytes, characters))["words"][0]["word"], word, "{characters:?}");
    }
    let utf_16: Vec<u8> = "\u{FEFF}01=あ\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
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
