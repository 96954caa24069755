//! A page of text in parts, which each front end lays out in its own way.

use serde::Serialize;

/// A title, and what stands under it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Article {
    /// Such as `Button Cap (monster 2)`.
    pub title: String,
    /// None of them is empty.
    pub sections: Vec<Section>,
}

/// One part of an [`Article`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Section {
    /// It may be empty.
    pub heading: String,
    /// What stands under it.
    pub body: Body,
}

/// What a [`Section`] holds.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Body {
    /// Sentences.
    Text(String),
    /// Values after their labels. A label that is the same as the one before is empty.
    Fields(Vec<(String, String)>),
    /// The headings of its columns, and its rows.
    Table(Vec<String>, Vec<Vec<String>>),
}

impl Article {
    pub(crate) fn titled(title: String) -> Self {
        Self { title, sections: Vec::new() }
    }

    fn add(&mut self, heading: &str, body: Body) {
        self.sections.push(Section { heading: heading.to_owned(), body });
    }

    pub(crate) fn paragraph(&mut self, heading: &str, text: &str) {
        if !text.is_empty() {
            self.add(heading, Body::Text(text.to_owned()));
        }
    }

    /// Adds the labelled values that are not empty.
    pub(crate) fn section(&mut self, heading: &str, mut lines: Vec<(&str, String)>) {
        lines.retain(|(_, value)| !value.is_empty());
        for same in lines.chunk_by_mut(|a, b| a.0 == b.0) {
            same[1..].iter_mut().for_each(|(label, _)| *label = "");
        }
        if !lines.is_empty() {
            self.add(heading, Body::Fields(lines.into_iter().map(|(label, value)| (label.into(), value)).collect()));
        }
    }

    pub(crate) fn table(&mut self, heading: &str, columns: &[impl ToString], rows: Vec<Vec<String>>) {
        if !rows.is_empty() {
            self.add(heading, Body::Table(columns.iter().map(ToString::to_string).collect(), rows));
        }
    }
}
