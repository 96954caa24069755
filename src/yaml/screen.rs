//! Refusing beforehand the text that serde_yaml mishandles.
//!
//! It holds some hundred bytes for each value before any can be counted. It applies its limit on depth only after a
//! scan that is quadratic in the depth. And once an anchor has been set twice, it resolves aliases to the wrong
//! value. It does not expose its tokens, so granit-parser gives them.

use std::collections::BTreeSet;

use granit_parser::{ErrorKind, Scanner, StrInput, TokenType};

use super::mistakes;

/// List items and keys. All of *Lufia II*'s tables together have about a fifth as many.
pub(super) const ENTRY_LIMIT: usize = 500_000;
/// serde_yaml's own limit.
const NESTING_LIMIT: usize = 128;

pub(super) fn check(text: &str) -> Result<(), String> {
    let may_have_aliases = text.contains('&') && text.contains('*');
    // These quick looks spare most files a second scan, and err only towards yes.
    if may_have_aliases || may_be_long(text) || may_be_deep(text) { scan(text) } else { Ok(()) }
}

fn scan(text: &str) -> Result<(), String> {
    let (mut depth, mut entries, mut anchors) = (0_usize, 0, BTreeSet::new());
    for token in Scanner::new(StrInput::new(text)) {
        // The scanner reads ahead, so it can meet its own, higher limit first.
        let token = token.map_err(|fault| match fault.kind() {
            ErrorKind::RecursionLimitExceeded => too_deep(fault.marker().line()),
            _ => mistakes::explain(&fault, text, fault.marker().line()),
        });
        let (place, token) = token?.into_parts();
        let line = place.start.line();
        match token {
            TokenType::FlowSequenceStart { .. } | TokenType::FlowMappingStart { .. } => {
                (depth, entries) = (depth + 1, entries + 1);
            }
            TokenType::BlockSequenceStart { .. } | TokenType::BlockMappingStart { .. } => depth += 1,
            TokenType::FlowSequenceEnd { .. } | TokenType::FlowMappingEnd { .. } | TokenType::BlockEnd { .. } => {
                depth = depth.saturating_sub(1);
            }
            TokenType::BlockEntry { .. } | TokenType::FlowEntry { .. } | TokenType::Key { .. } => entries += 1,
            TokenType::Anchor { name, .. } if !anchors.insert(name.clone()) => {
                return Err(format!("the anchor &{name} is set again at line {line}, and each needs its own name"));
            }
            _ => {}
        }
        if depth > NESTING_LIMIT {
            return Err(too_deep(line));
        }
        if entries > ENTRY_LIMIT {
            return Err(format!("it has more than {ENTRY_LIMIT} entries, far more than any game's tables"));
        }
    }
    Ok(())
}

fn too_deep(line: usize) -> String {
    format!("it is nested more than {NESTING_LIMIT} deep at line {line}")
}

fn may_be_long(text: &str) -> bool {
    text.len() > ENTRY_LIMIT && text.bytes().filter(|byte| b"-,:?[{".contains(byte)).count() > ENTRY_LIMIT
}

fn may_be_deep(text: &str) -> bool {
    let (mut open, mut maybe_open) = (0, 0);
    let has_deep_brackets = text.bytes().any(|byte| {
        match byte {
            b'[' | b'{' => open += 1,
            b']' | b'}' if open > 0 => open -= 1,
            // A string, comment or tag may start here, and a closing bracket within one closes nothing.
            b'"' | b'\'' | b'#' | b'!' => (open, maybe_open) = (0, maybe_open + open),
            _ => return false,
        }
        open + maybe_open > NESTING_LIMIT
    });
    // `- - - x` nests without brackets.
    let starts_deep = |line: &str| {
        line.get(..2 * NESTING_LIMIT).is_some_and(|start| start.bytes().all(|byte| b" \t-?:".contains(&byte)))
    };
    has_deep_brackets || text.lines().any(starts_deep)
}
