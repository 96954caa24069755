//! Names: printable ASCII in a field of fixed width.

use std::fmt;
use std::ops::Deref;

use binrw::binrw;
use schemars::JsonSchema;
use serde::Serialize;

/// A row's name, which dereferences to `str`. It remembers its padding, in which hacks keep live script.
#[binrw]
#[br(import(width: usize))]
#[derive(Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(transparent)]
#[schemars(inline, description = "")]
pub struct Name {
    #[br(count = width)]
    #[serde(skip)]
    stored: Vec<u8>,
    #[br(try_calc = Name::text_of(&stored).map(str::to_owned))]
    #[bw(ignore)]
    text: String,
}

impl Name {
    /// The text in a name's field: up to any NUL, without the spaces that pad it.
    pub(in crate::games::lufia2) fn text_of(stored: &[u8]) -> Result<&str, String> {
        let text = stored.split(|&byte| byte == 0).next().unwrap_or_default();
        match str::from_utf8(text) {
            Ok(text) if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) => Ok(text.trim_end()),
            _ => Err(format!("its name is not text: \"{}\"", stored.escape_ascii())),
        }
    }
}

impl Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

impl PartialEq<&str> for Name {
    fn eq(&self, other: &&str) -> bool {
        self.text == *other
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text.fmt(f)
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.text)
    }
}
