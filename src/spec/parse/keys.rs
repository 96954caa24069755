//! One map of a spec. Asking it for a value notes whatever is wrong with that value.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use crate::io::yaml::Node;
use crate::number;
use crate::spec::mistakes::{LONGEST_NAME, Scope};
use crate::table::finder::unknown;

/// Only a description comes near this many bytes.
const LONGEST_VALUE: usize = 1000;

pub(super) struct Keys<'a> {
    pub scope: Scope<'a>,
    pub line: usize,
    entries: Vec<(&'static str, Node<'a>)>,
}

impl<'a> Keys<'a> {
    /// The map at `node`, whose keys may be those that are `known`, in any letter case.
    pub fn of(node: Node<'a>, known: &[&'static str], scope: Scope<'a>) -> Option<Self> {
        let not_a_map = || format!("this must be a map with the keys {}", known.join(", "));
        let entries = scope.ok(node.line(), node.map().ok_or_else(not_a_map))?;
        let mut keys = Self { scope, line: node.line(), entries: Vec::new() };
        for (key, value) in entries.take_while(|_| !scope.is_full()) {
            let given = key.text().unwrap_or_default();
            match known.iter().find(|known| known.eq_ignore_ascii_case(given)) {
                None => scope.add(key.line(), unknown("key", given, known)),
                Some(name) if keys.has(name) => scope.add(key.line(), format!("`{name}` is given twice; keep one")),
                Some(name) => keys.entries.push((name, value)),
            }
        }
        Some(keys)
    }

    /// The same for a map whose mistakes are told under its own `name`.
    pub fn named(node: Node<'a>, known: &[&'static str], scope: Scope<'a>) -> Option<Self> {
        let is_name = |key: &Node| key.text().is_some_and(|key| key.eq_ignore_ascii_case("name"));
        let name = node.map().and_then(|mut entries| entries.find(|(key, _)| is_name(key))?.1.text());
        Self::of(node, known, scope.in_field(name))
    }

    pub fn has(&self, key: &str) -> bool {
        self.node(key).is_some()
    }

    pub fn node(&self, key: &str) -> Option<Node<'a>> {
        self.entries.iter().find(|(name, value)| *name == key && !value.is_null()).map(|(_, value)| *value)
    }

    /// The line of the key's value, or else that of the map.
    pub fn line_of(&self, key: &str) -> usize {
        self.node(key).map_or(self.line, Node::line)
    }

    pub fn refuse(&self, key: &str, why: impl std::fmt::Display) {
        self.scope.add(self.line_of(key), why);
    }

    pub fn required_node(&self, key: &str) -> Option<Node<'a>> {
        self.scope.ok(self.line, self.node(key).ok_or_else(|| format!("`{key}` is missing")))
    }

    pub fn required<T>(&self, key: &str, parse: impl Fn(&'a str) -> Result<T, String>) -> Option<T> {
        self.parsed(key, self.required_node(key)?, parse)
    }

    pub fn optional<T>(&self, key: &str, parse: impl Fn(&'a str) -> Result<T, String>) -> Option<T> {
        self.parsed(key, self.node(key)?, parse)
    }

    /// The sound entries of a list of at most `most`. A single value counts as a list of one.
    pub fn list<T>(&self, key: &str, most: usize, parse: impl Fn(&'a str) -> Result<T, String>) -> Vec<T> {
        self.node(key).map_or(Vec::new(), |node| self.list_at(key, node, most, parse))
    }

    /// The same for a `node` that lies somewhere under `key`.
    pub fn list_at<T>(
        &self,
        key: &str,
        node: Node<'a>,
        most: usize,
        parse: impl Fn(&'a str) -> Result<T, String>,
    ) -> Vec<T> {
        match node.list() {
            None => Vec::from_iter(self.parsed(key, node, parse)),
            Some(entries) if self.is_too_long(key, entries.len(), most) => Vec::new(),
            Some(entries) => entries.filter_map(|entry| self.parsed(key, entry, &parse)).collect(),
        }
    }

    /// The entries of a map of at most `most`.
    pub fn map(&self, key: &str, most: usize) -> Vec<(Node<'a>, Node<'a>)> {
        let Some(node) = self.node(key) else { return Vec::new() };
        let entries = self.scope.ok(node.line(), node.map().ok_or_else(|| format!("`{key}` must be a map")));
        entries.filter(|entries| !self.is_too_long(key, entries.len(), most)).into_iter().flatten().collect()
    }

    /// A map from numbers in `range` to names, or a list of names from 0 on. Each comes after its line.
    pub fn names_by_number(&self, key: &str, range: RangeInclusive<i64>, most: usize) -> Vec<(usize, i64, &'a str)> {
        let number = |node| self.parsed(key, node, integer_in(range.clone()));
        let numbered: Vec<(i64, Node)> = match self.node(key).and_then(Node::list) {
            Some(names) if self.is_too_long(key, names.len(), (range.end() + 1).min(most as i64) as usize) => {
                Vec::new()
            }
            Some(names) => (0..).zip(names).collect(),
            None => self.map(key, most).into_iter().filter_map(|(key, name)| Some((number(key)?, name))).collect(),
        };
        let mut seen = HashSet::new();
        let named = |(number, node): (i64, Node<'a>)| {
            let name = self.parsed(key, node, |name| match name.chars().count() {
                _ if seen.contains(&number) => Err(format!("{number} is given twice; keep one")),
                ..=LONGEST_NAME => Ok(name),
                _ => Err(format!("a name has up to {LONGEST_NAME} characters")),
            });
            seen.insert(number);
            Some((node.line(), number, name?))
        };
        numbered.into_iter().filter(|(_, name)| !name.is_null()).filter_map(named).collect()
    }

    fn is_too_long(&self, key: &str, count: usize, most: usize) -> bool {
        if count > most {
            self.refuse(key, format!("`{key}` has {count} entries, and the limit is {most}"));
        }
        count > most
    }

    pub fn parsed<T>(&self, key: &str, node: Node<'a>, parse: impl Fn(&'a str) -> Result<T, String>) -> Option<T> {
        let value = match node.text() {
            Some(text) if text.len() > LONGEST_VALUE => Err(format!("it is longer than {LONGEST_VALUE} bytes")),
            Some(text) => parse(text.trim()),
            None => Err("it must be a single value".to_owned()),
        };
        self.scope.ok(node.line(), value.map_err(|why| format!("`{key}`: {why}")))
    }
}

/// Reads a number that must lie in `range`.
pub(super) fn integer_in(range: RangeInclusive<i64>) -> impl Fn(&str) -> Result<i64, String> {
    move |text| number::within(number::parse(text).map_err(|error| error.to_string())?, &range)
}

/// Reads a count or a size whose limit is `most`.
pub(super) fn from_one_to(most: usize) -> impl Fn(&str) -> Result<usize, String> {
    move |text| match number::parse::<i64>(text) {
        Ok(number) if number > most as i64 => Err(format!("{number} is past the limit of {most}")),
        _ => integer_in(1..=most as i64)(text).map(|number| number as usize),
    }
}

/// Reads the name of a field or a flag. It becomes a key, a heading of CSV and a column of SQL.
pub(super) fn name(text: &str) -> Result<&str, String> {
    let is_plain = text.chars().all(|letter| letter.is_alphanumeric() || matches!(letter, '_' | '-' | ' '));
    if !is_plain || text.starts_with('-') || !(1..=LONGEST_NAME).contains(&text.chars().count()) {
        return Err(format!(
            "a name has up to {LONGEST_NAME} letters, digits, spaces, `_` and `-`, and starts with no `-`"
        ));
    }
    Ok(text)
}
