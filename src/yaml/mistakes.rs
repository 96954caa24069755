//! Naming the usual mistakes in typed or pasted YAML, which a parser describes only in its own terms.

use std::fmt::Display;

pub(super) const SECOND_DOCUMENT: &str = "a `---` starts a second document, and a file may hold only one";

/// The parser's `complaint` about a `line` of `text`, counted from 1, and the likely cause if one can be seen.
pub(super) fn explain(complaint: &impl Display, text: &str, line: usize) -> String {
    let complaint = complaint.to_string();
    if complaint.contains("more than one document") {
        return SECOND_DOCUMENT.into();
    }
    // A key that runs into its value is noticed only on the next line.
    let suspects = (1..).zip(text.lines()).take(line).skip(line.saturating_sub(2));
    match suspects.filter_map(|(number, line)| Some((number, mistake_in(line)?))).last() {
        Some((number, mistake)) => format!("{complaint} (line {number} {mistake})"),
        None => complaint,
    }
}

fn mistake_in(line: &str) -> Option<&'static str> {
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
