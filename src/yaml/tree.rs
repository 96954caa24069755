//! YAML as a tree that keeps each value's line and spelling, for files whose mistakes are all listed together.

use std::collections::BTreeMap;

use granit_parser::{Event, Parser, ScalarStyle};

use super::mistakes;
use super::read::{text_of, unreadable};
use crate::Result;

/// A document. An alias shares its anchor's node, so no text can make the tree larger than itself.
pub(crate) struct Tree(Vec<Stored>);

struct Stored {
    line: usize,
    kind: Kind,
    /// A list's entries, or a map's keys and values in turn.
    children: Vec<usize>,
}

enum Kind {
    Null,
    Text(String),
    List,
    Map,
}

/// One value in a [`Tree`].
#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    tree: &'a Tree,
    stored: &'a Stored,
}

impl Tree {
    pub fn read(file: &[u8]) -> Result<Self> {
        let text = text_of(file)?;
        // The first node lists the documents.
        let mut nodes = vec![Stored { line: 1, kind: Kind::List, children: Vec::new() }];
        let (mut open, mut anchors) = (Vec::new(), BTreeMap::new());
        for event in Parser::new_from_str(&text) {
            let (event, span) =
                event.map_err(|fault| unreadable(mistakes::explain(&fault, &text, fault.marker().line())))?;
            let parent = open.last().copied().unwrap_or(0);
            let (kind, anchor) = match event {
                Event::Scalar { value, style, anchor_id, .. } => (Kind::of_scalar(&value, style), anchor_id),
                Event::SequenceStart { anchor_id, .. } => (Kind::List, anchor_id),
                Event::MappingStart { anchor_id, .. } => (Kind::Map, anchor_id),
                Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                    open.pop();
                    continue;
                }
                Event::Alias { anchor_id, .. } => {
                    nodes[parent].children.extend(anchors.get(&anchor_id));
                    continue;
                }
                _ => continue,
            };
            let index = nodes.len();
            anchors.insert(anchor, index);
            nodes[parent].children.push(index);
            if matches!(kind, Kind::List | Kind::Map) {
                open.push(index);
            }
            nodes.push(Stored { line: span.start.line(), kind, children: Vec::new() });
        }
        let tree = Self(nodes);
        if tree.documents().count() > 1 {
            return Err(unreadable(mistakes::SECOND_DOCUMENT));
        }
        Ok(tree)
    }

    /// The document's value, unless the file is empty.
    pub fn root(&self) -> Option<Node<'_>> {
        self.documents().next()
    }

    fn documents(&self) -> impl Iterator<Item = Node<'_>> {
        Node { tree: self, stored: &self.0[0] }.children().filter(|document| !document.is_null())
    }
}

impl Kind {
    fn of_scalar(text: &str, style: ScalarStyle) -> Self {
        let is_null = matches!(style, ScalarStyle::Plain { .. }) && matches!(text, "" | "~" | "null");
        if is_null { Self::Null } else { Self::Text(text.to_owned()) }
    }
}

impl<'a> Node<'a> {
    /// Where it starts, counted from 1.
    pub fn line(self) -> usize {
        self.stored.line
    }

    pub fn is_null(self) -> bool {
        matches!(self.stored.kind, Kind::Null)
    }

    /// A single value as it is written, whether it looks like a number or not.
    pub fn text(self) -> Option<&'a str> {
        match &self.stored.kind {
            Kind::Text(text) => Some(text),
            _ => None,
        }
    }

    pub fn list(self) -> Option<impl ExactSizeIterator<Item = Self>> {
        matches!(self.stored.kind, Kind::List).then(|| self.children())
    }

    /// A map's keys and values, in order and with any repeats.
    pub fn map(self) -> Option<impl ExactSizeIterator<Item = (Self, Self)>> {
        let pairs = self.children().step_by(2).zip(self.children().skip(1).step_by(2));
        matches!(self.stored.kind, Kind::Map).then_some(pairs)
    }

    fn children(self) -> impl ExactSizeIterator<Item = Self> {
        self.stored.children.iter().map(move |&index| Self { stored: &self.tree.0[index], ..self })
    }
}
