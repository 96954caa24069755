//! Refusing beforehand the two kinds of text that serde_yaml mishandles.
//!
//! It applies its limit on depth only after a scan that is quadratic in the depth. And once an anchor has been set
//! twice, it resolves aliases to the wrong value. It does not expose its tokens, so granit-parser gives them.

use std::collections::BTreeSet;

use granit_parser::{ErrorKind, Scanner, StrInput, TokenType};

/// serde_yaml's own limit.
const NESTING_LIMIT: usize = 128;

pub(super) fn check(text: &str) -> Result<(), String> {
    let may_have_aliases = text.contains('&') && text.contains('*');
    if !may_have_aliases && !may_be_deep(text) {
        return Ok(());
    }
    let (mut depth, mut anchors) = (0_usize, BTreeSet::new());
    for token in Scanner::new(StrInput::new(text)) {
        // The scanner reads ahead, so it can meet its own, higher limit first.
        let token = token.map_err(|fault| match fault.kind() {
            ErrorKind::RecursionLimitExceeded => too_deep(fault.marker().line()),
            _ => fault.to_string(),
        });
        let (place, token) = token?.into_parts();
        let line = place.start.line();
        match token {
            TokenType::FlowSequenceStart { .. }
            | TokenType::FlowMappingStart { .. }
            | TokenType::BlockSequenceStart { .. }
            | TokenType::BlockMappingStart { .. } => depth += 1,
            TokenType::FlowSequenceEnd { .. } | TokenType::FlowMappingEnd { .. } | TokenType::BlockEnd { .. } => {
                depth = depth.saturating_sub(1);
            }
            TokenType::Anchor { name, .. } if !anchors.insert(name.clone()) => {
                return Err(format!("the anchor &{name} is set again at line {line}, and each needs its own name"));
            }
            _ => {}
        }
        if depth > NESTING_LIMIT {
            return Err(too_deep(line));
        }
    }
    Ok(())
}

fn too_deep(line: usize) -> String {
    format!("it is nested more than {NESTING_LIMIT} deep at line {line}")
}

/// A quick look that spares most files a second scan. It errs only towards yes.
fn may_be_deep(text: &str) -> bool {
    let (mut open, mut maybe_open, mut block_indicators) = (0, 0, 0);
    for byte in text.bytes() {
        match byte {
            b' ' | b'\t' => continue,
            b'[' | b'{' => open += 1,
            b']' | b'}' if open > 0 => open -= 1,
            // A string, comment or tag may start here, and a closing bracket within one closes nothing.
            b'"' | b'\'' | b'#' | b'!' => (open, maybe_open) = (0, maybe_open + open),
            _ => {}
        }
        // `- - - x` nests without brackets. Any other way takes a longer line for each level.
        block_indicators = if matches!(byte, b'-' | b'?' | b':') { block_indicators + 1 } else { 0 };
        if open + maybe_open + block_indicators > NESTING_LIMIT {
            return true;
        }
    }
    false
}
