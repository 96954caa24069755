//! Reading a user's YAML, within limits on its size, its depth and what its aliases repeat.
//!
//! The text becomes a [`Tree`] that keeps each value's line. A spec is read from that, and anything else through
//! [`read_marking_repeats`] or [`read`].

use std::collections::BTreeMap;
use std::fmt::Display;

use granit_parser::{ErrorKind, Event, Parser, ScalarStyle, Tag};
use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeOwned, IntoDeserializer, Visitor};
use serde_json::{Map, Value};

use crate::io::input;
use crate::{Error, Result};

/// The limit for a user's YAML file.
pub(crate) const LIMIT: u64 = 16 << 20;
/// Marks a key that was given again. No key that a file is meant to hold has this character.
pub(crate) const REPEATED: char = '\0';
/// List items and keys. All of *Lufia II*'s tables together have about a fifth as many.
const MOST_ENTRIES: usize = 500_000;
const DEEPEST: usize = 128;
/// How much text costs as much as an entry, where aliases repeat it.
const TEXT_PER_ENTRY: usize = 16;

/// Reads a user's file as plain data. Keys become strings, and an empty file is null.
///
/// A key given again is kept with [`REPEATED`] before it, for the caller to refuse by name.
pub(crate) fn read_marking_repeats(file: &[u8]) -> Result<Value> {
    Tree::read(file)?.to_value()
}

/// Reads a user's file as a struct, with the key and line of any fault in the error.
pub(crate) fn read<T: DeserializeOwned>(file: &[u8]) -> Result<T> {
    let tree = Tree::read(file)?;
    // This holds the aliases to their limits.
    tree.to_value()?;
    let root = tree.root().ok_or_else(|| unreadable("the file is empty"))?;
    T::deserialize(root).map_err(|Fault { message, .. }| unreadable(message))
}

/// A document. An alias shares its anchor's node, so no text can make the tree larger than itself.
pub(crate) struct Tree {
    /// The first lists the documents.
    nodes: Vec<Stored>,
    text_size: usize,
}

struct Stored {
    line: usize,
    content: Content,
}

enum Content {
    /// A value without quotes, which may be a number, a truth value or null.
    Plain(String),
    Quoted(String),
    List(Vec<usize>),
    /// Its keys and values in turn.
    Map(Vec<usize>),
}

/// One value in a [`Tree`].
#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    tree: &'a Tree,
    stored: &'a Stored,
    /// The key that it stands under, for messages.
    key: Option<&'a str>,
}

impl Tree {
    pub fn read(file: &[u8]) -> Result<Self> {
        if file.len() as u64 > LIMIT {
            return Err(Error::too_large("the YAML", LIMIT));
        }
        let tree = Self::parse(&input::text(file)?).map_err(unreadable)?;
        if tree.documents().count() > 1 {
            return Err(unreadable("a `---` starts a second document, and a file may hold only one"));
        }
        Ok(tree)
    }

    fn parse(text: &str) -> Result<Self, String> {
        let mut nodes = vec![Stored { line: 1, content: Content::List(Vec::new()) }];
        let (mut open, mut anchors, mut entries) = (Vec::new(), BTreeMap::new(), 0);
        for event in Parser::new_from_str(text) {
            let (event, span) = event.map_err(|fault| match fault.kind() {
                // The parser reads ahead, so it can meet its own, higher limit first.
                ErrorKind::RecursionLimitExceeded => too_deep(fault.marker().line()),
                _ => explain(&fault, text, fault.marker().line()),
            })?;
            let (line, parent) = (span.start.line(), open.last().copied().unwrap_or(0));
            let index = match event {
                Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                    open.pop();
                    continue;
                }
                Event::Alias { anchor_id, .. } => anchors.get(&anchor_id).copied().ok_or("an alias has no anchor")?,
                event => {
                    let anchor = event.anchor_id();
                    let Some(content) = Content::of(event, line)? else { continue };
                    anchors.extend(anchor.map(|anchor| (anchor, nodes.len())));
                    open.extend(matches!(content, Content::List(_) | Content::Map(_)).then_some(nodes.len()));
                    nodes.push(Stored { line, content });
                    nodes.len() - 1
                }
            };
            entries += usize::from(nodes[parent].content.add(index) && parent != 0);
            if open.len() > DEEPEST {
                return Err(too_deep(line));
            }
            if entries > MOST_ENTRIES {
                return Err(format!("it has more than {MOST_ENTRIES} entries, far more than any game's tables"));
            }
        }
        Ok(Self { nodes, text_size: text.len() })
    }

    /// The document's value, unless the file is empty.
    pub fn root(&self) -> Option<Node<'_>> {
        self.documents().next()
    }

    fn documents(&self) -> impl Iterator<Item = Node<'_>> {
        Node { tree: self, stored: &self.nodes[0], key: None }.children().filter(|document| !document.is_null())
    }

    fn to_value(&self) -> Result<Value> {
        // Enough for any text that is within the limits and has no alias.
        let mut budget = 1 + MOST_ENTRIES + self.text_size / TEXT_PER_ENTRY;
        self.root().map_or(Ok(Value::Null), |root| root.to_value(&mut budget, 0)).map_err(unreadable)
    }
}

impl Content {
    /// What an event starts, if it starts a value.
    fn of(event: Event, line: usize) -> Result<Option<Self>, String> {
        if event.tag().is_some_and(Tag::is_custom) {
            return Err(format!("line {line} has a tag, and only plain data with no !tag can be read"));
        }
        Ok(Some(match event {
            Event::Scalar { value, style, tag, .. } => {
                let is_text = tag.is_some_and(|tag| tag.is_yaml_core_schema_tag("str"));
                let is_plain = matches!(style, ScalarStyle::Plain { .. }) && !is_text;
                if is_plain { Self::Plain(value.into_owned()) } else { Self::Quoted(value.into_owned()) }
            }
            Event::SequenceStart { .. } => Self::List(Vec::new()),
            Event::MappingStart { .. } => Self::Map(Vec::new()),
            _ => return Ok(None),
        }))
    }

    /// Adds a node to a list or a map, and says whether that begins an entry.
    fn add(&mut self, node: usize) -> bool {
        let is_list = matches!(self, Self::List(_));
        let (Self::List(children) | Self::Map(children)) = self else { return false };
        children.push(node);
        is_list || children.len() % 2 == 1
    }
}

impl<'a> Node<'a> {
    /// Where it starts, counted from 1.
    pub fn line(self) -> usize {
        self.stored.line
    }

    pub fn is_null(self) -> bool {
        matches!(&self.stored.content, Content::Plain(text) if matches!(&**text, "" | "~" | "null" | "Null" | "NULL"))
    }

    /// A single value as it is written, whether it looks like a number or not.
    pub fn text(self) -> Option<&'a str> {
        self.spelling().filter(|_| !self.is_null())
    }

    fn spelling(self) -> Option<&'a str> {
        match &self.stored.content {
            Content::Plain(text) | Content::Quoted(text) => Some(text),
            _ => None,
        }
    }

    pub fn list(self) -> Option<impl ExactSizeIterator<Item = Self>> {
        matches!(self.stored.content, Content::List(_)).then(|| self.children())
    }

    /// A map's keys and values, in order and with any repeats.
    pub fn map(self) -> Option<impl ExactSizeIterator<Item = (Self, Self)>> {
        let pairs = self.children().step_by(2).zip(self.children().skip(1).step_by(2));
        let with_key = |(key, value): (Self, Self)| (key, Self { key: key.spelling(), ..value });
        matches!(self.stored.content, Content::Map(_)).then_some(pairs.map(with_key))
    }

    fn children(self) -> impl ExactSizeIterator<Item = Self> {
        let children = match &self.stored.content {
            Content::List(children) | Content::Map(children) => &children[..],
            _ => &[],
        };
        children.iter().map(move |&index| Self { stored: &self.tree.nodes[index], ..self })
    }

    /// The value with its aliases expanded, paying for each part out of `budget`.
    fn to_value(self, budget: &mut usize, depth: usize) -> Result<Value, String> {
        let key_and_text = self.key.unwrap_or_default().len() + self.spelling().unwrap_or_default().len();
        *budget = budget.checked_sub(1 + key_and_text / TEXT_PER_ENTRY).ok_or("its aliases expand to too much data")?;
        if depth > DEEPEST {
            return Err(format!("through its aliases {}", too_deep(self.line())));
        }
        if let Some(entries) = self.list() {
            return entries.map(|entry| Self { key: None, ..entry }.to_value(budget, depth + 1)).collect();
        }
        let Some(entries) = self.map() else { return self.scalar() };
        let mut map = Map::with_capacity(entries.len());
        for (key, value) in entries {
            let name = key.spelling().ok_or_else(|| format!("the key at line {} is not a word", key.line()))?;
            let name = if map.contains_key(name) { format!("{REPEATED}{name}") } else { name.to_owned() };
            map.insert(name, value.to_value(budget, depth + 1)?);
        }
        Ok(map.into())
    }

    /// A single value by the rules of YAML 1.2, except that digits after a 0 are text, as a spec's `bytes` may be.
    fn scalar(self) -> Result<Value, String> {
        let Content::Plain(text) = &self.stored.content else { return Ok(self.spelling().into()) };
        let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
        let (digits, radix) = match unsigned.split_at_checked(2) {
            Some(("0x", digits)) => (digits, 16),
            Some(("0o", digits)) => (digits, 8),
            Some(("0b", digits)) => (digits, 2),
            _ => (unsigned, 10),
        };
        let is_whole = !digits.is_empty() && digits.chars().all(|digit| digit.is_digit(radix));
        Ok(match &**text {
            _ if self.is_null() => Value::Null,
            "true" | "True" | "TRUE" => true.into(),
            "false" | "False" | "FALSE" => false.into(),
            _ if is_whole && radix == 10 && digits.len() > 1 && digits.starts_with('0') => text.as_str().into(),
            _ if is_whole => match i64::from_str_radix(digits, radix) {
                Ok(number) => (if text.starts_with('-') { -number } else { number }).into(),
                Err(_) => text.as_str().into(),
            },
            _ if [".inf", ".nan"].iter().any(|word| word.eq_ignore_ascii_case(unsigned)) => {
                return Err(format!("{text} at line {} is not a finite number", self.line()));
            }
            _ => text.parse().ok().filter(|real: &f64| real.is_finite()).map_or(text.as_str().into(), Value::from),
        })
    }

    /// `result`, with this value's key and line in an error that has none yet.
    fn blame<T>(self, result: Result<T, Fault>) -> Result<T, Fault> {
        result.map_err(|fault| {
            if fault.has_line {
                return fault;
            }
            let key = self.key.map(|key| format!("{key}: ")).unwrap_or_default();
            Fault { message: format!("{key}{} at line {}", fault.message, self.line()), has_line: true }
        })
    }
}

/// Why a value does not fit a struct.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub(crate) struct Fault {
    message: String,
    has_line: bool,
}

impl de::Error for Fault {
    fn custom<T: Display>(message: T) -> Self {
        Self { message: message.to_string(), has_line: false }
    }
}

impl<'de> de::Deserializer<'de> for Node<'de> {
    type Error = Fault;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.blame(match (self.list(), self.map()) {
            (Some(entries), _) => visitor.visit_seq(SeqDeserializer::new(entries)),
            (_, Some(entries)) => visitor.visit_map(MapDeserializer::new(entries)),
            _ => self.scalar().unwrap_or_default().deserialize_any(visitor).map_err(de::Error::custom),
        })
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.spelling() {
            Some(text) => self.blame(visitor.visit_borrowed_str(text)),
            None => self.deserialize_any(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        if self.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str bytes byte_buf unit unit_struct newtype_struct seq tuple
        tuple_struct map struct enum identifier ignored_any
    }
}

impl<'de> IntoDeserializer<'de, Fault> for Node<'de> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

fn too_deep(line: usize) -> String {
    format!("it is nested more than {DEEPEST} deep at line {line}")
}

/// The parser's `complaint` about a `line` of `text`, counted from 1, and the likely cause if one can be seen.
fn explain(complaint: &impl Display, text: &str, line: usize) -> String {
    // A key that runs into its value is noticed only on the next line.
    let suspects = (1..).zip(text.lines()).take(line).skip(line.saturating_sub(2));
    match suspects.filter_map(|(number, line)| Some((number, usual_mistake(line)?))).last() {
        Some((number, mistake)) => format!("{complaint} (line {number} {mistake})"),
        None => complaint.to_string(),
    }
}

fn usual_mistake(line: &str) -> Option<&'static str> {
    let (indentation, rest) = line.split_at(line.len() - line.trim_start().len());
    if rest.starts_with("```") {
        Some("is a Markdown fence, which is not part of the YAML")
    } else if indentation.contains('\t') {
        Some("is indented with a tab, where YAML needs spaces")
    } else if indentation.contains('\u{A0}') || rest.contains(":\u{A0}") || rest.starts_with("-\u{A0}") {
        Some("has a no-break space, where YAML needs a plain one")
    } else {
        None
    }
}

fn unreadable(cause: impl Display) -> Error {
    // A message quotes the value at fault, which in a file of prose is the whole file. Its line comes last.
    let mut cause = cause.to_string();
    if cause.len() > 1000 {
        cause.replace_range(cause.floor_char_boundary(100)..cause.floor_char_boundary(cause.len() - 300), "...");
    }
    Error::format(format!("the YAML cannot be read: {cause}; correct it and try again"))
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;
    use serde_json::json;

    use super::*;

    const SAMPLE: &str = "format: 1\nrows:\n  - &bat {name: No, hp: 0x10, tags: [a, 'b']}\n  - *bat # again\n";

    #[derive(Debug, PartialEq, Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Typed {
        hp: u8,
        #[serde(default)]
        rows: Vec<Vec<u8>>,
    }

    fn refusal(text: impl AsRef<[u8]>) -> String {
        read_marking_repeats(text.as_ref()).unwrap_err().to_string()
    }

    #[test]
    fn a_bom_and_crlf_change_nothing() {
        let bat = json!({"name": "No", "hp": 16, "tags": ["a", "b"]});
        for text in [SAMPLE.to_owned(), format!("\u{FEFF}---\n{SAMPLE}").replace('\n', "\r\n")] {
            assert_eq!(read_marking_repeats(text.as_bytes()).unwrap(), json!({"format": 1, "rows": [bat, bat]}));
        }
        assert_eq!(read_marking_repeats(b"# nothing\n").unwrap(), Value::Null);
    }

    #[test]
    fn each_fault_is_named() {
        assert!(refusal("a: !Tag 1").contains("no !tag"));
        assert!(refusal("a: .nan").contains("finite"));
        assert!(refusal(b"a: \xE9").contains("UTF-8"));
        assert!(refusal(" ".repeat((16 << 20) + 1)).contains("16 MiB"));
    }

    #[test]
    fn a_struct_names_the_key_and_line_at_fault() {
        assert_eq!(read::<Typed>("\u{FEFF}hp: 7".as_bytes()).unwrap(), Typed { hp: 7, rows: Vec::new() });
        for (text, cause) in [("hp: 1\nph: 2", "`ph`"), ("hp: 1\nhp: 2", "duplicate"), ("\nhp: 256", "line 2")] {
            assert!(read::<Typed>(text.as_bytes()).unwrap_err().to_string().contains(cause), "{text}");
        }
    }

    #[test]
    fn flat_and_long_string_alias_bombs_are_refused() {
        let flat = format!("hp: 1\nrows: [&a [{}], {}]", "0,".repeat(2000), "*a,".repeat(2000));
        assert!(read::<Typed>(flat.as_bytes()).unwrap_err().to_string().contains("aliases"));
        assert!(refusal(format!("[&a {}, {}]", "x".repeat(100_000), "*a,".repeat(2000))).contains("aliases"));
    }

    #[test]
    fn entries_are_refused_just_past_their_limit() {
        let list = |count: usize| format!("[{}0] # ,,", "0,".repeat(count - 1));
        assert!(Tree::read(list(500_000).as_bytes()).is_ok());
        assert!(refusal(list(500_001)).contains("more than 500000 entries"));
    }

    #[test]
    fn the_usual_mistakes_are_named_with_their_line() {
        for (text, cause) in [
            ("a:\n\tb: 1\n", "line 2 is indented with a tab"),
            ("a: 1\nb:\n\tc: 1\n", "line 3 is indented with a tab"),
            ("```yaml\na: 1\n```\n", "line 1 is a Markdown fence"),
            ("a:\u{A0}1\nb: 2\n", "line 1 has a no-break space"),
            ("a: 1\n---\nb: 2\n", "second document"),
        ] {
            assert!(refusal(text).contains(cause), "{}", refusal(text));
        }
    }

    #[test]
    fn aliases_are_refused_just_past_their_budget() {
        // Each row is 1,000 values.
        let rows = |count: usize| format!("[&a [{}], {}]", "0,".repeat(999), "*a,".repeat(count - 1));
        assert!(read_marking_repeats(rows(500).as_bytes()).is_ok());
        assert!(refusal(rows(501)).contains("aliases"));
    }

    #[test]
    fn a_nested_alias_bomb_is_refused() {
        let level = |number: usize| format!("- &a{number} [{}]\n", format!("*a{},", number - 1).repeat(9));
        let message = refusal(format!("- &a0 x\n{}", (1..12).map(level).collect::<String>()));
        assert!(message.contains("aliases"), "{message}");
    }

    #[test]
    fn nesting_is_refused_just_past_its_limit_and_far_past_it() {
        for (open, close) in [("[", "]"), ("{a: ", "}"), ("[\"]\", ", "]"), ("[ # ]\n", "]"), ("- ", "")] {
            let nested = |depth: usize| open.repeat(depth) + "0" + &close.repeat(depth);
            assert!(read_marking_repeats(nested(128).as_bytes()).is_ok(), "{open}");
            for depth in [129, 200_000] {
                assert!(refusal(nested(depth)).contains("nested more than 128 deep at line"), "{open}");
            }
        }
    }

    #[test]
    fn brackets_in_text_and_comments_are_not_nesting() {
        for (entry, value) in
            [("a # :-[", "a"), ("'[a'", "[a"), ("\"{\\\"\"", "{\""), ("it's [a", "it's [a"), ("|\n  [ 'a", "[ 'a\n")]
        {
            let text = format!("- {entry}\n").repeat(300);
            assert_eq!(read_marking_repeats(text.as_bytes()).unwrap(), json!(vec![value; 300]));
        }
        let unindented = format!("rows: [\n{}]\n", "{name: \"a\"},\n".repeat(300));
        assert_eq!(
            read_marking_repeats(unindented.as_bytes()).unwrap(),
            json!({"rows": vec![json!({"name": "a"}); 300]})
        );
    }

    #[test]
    fn an_alias_means_the_latest_anchor_of_its_name_and_may_not_hold_itself() {
        assert_eq!(read_marking_repeats(b"- &a 1\n- &a 2\n- &b 3\n- *a\n").unwrap(), json!([1, 2, 3, 2]));
        assert!(refusal("&a [*a]").contains("nested more than 128 deep"));
    }

    #[test]
    fn a_plain_value_gets_the_type_that_serde_yaml_gives_it() {
        let values =
            "[0, -7, +7, 0x1F, -0x1F, 0o17, 0b11, 0012, 1.5, 1e3, 0e12, .5, 1_000, inf, No, TRUE, ~, Null, '1', 0x]";
        assert_eq!(read_marking_repeats(values.as_bytes()).unwrap(), serde_yaml::from_str::<Value>(values).unwrap());
    }
}
