//! The flags that help with a refusal. The library's messages name none, since it has other front ends.

use romdelve::games::PatchBase;
use romdelve::{Error, Reason, Status, Verification};

/// The verdict, with the flag that gets past it added to the cure that ends its message.
pub fn advised(mut found: Verification) -> Verification {
    let advice = match (found.status, found.reason) {
        (Status::Modified, Some(Reason::UnknownHash | Reason::Extracted)) => {
            ", or pass --allow-modified to read this one"
        }
        (Status::Modified, Some(Reason::OtherRegion)) => ", or pass --allow-modified if this is a hack of it",
        (_, Some(Reason::NotARom)) if found.is_patch => ", and the patch with --patch",
        (_, Some(Reason::NotARom)) => ", or try --demo",
        (_, Some(Reason::OtherGame)) if found.mapping.is_some() => {
            " and pass that with --spec, or try --demo. `romdelve verify` prints a first spec"
        }
        _ => "",
    };
    if let Some(cure) = found.message.strip_suffix('.') {
        found.message = format!("{cure}{advice}.");
    }
    found
}

/// The error, with the flag that helps if there is one.
pub fn with_flags(error: Error) -> anyhow::Error {
    match error {
        Error::Unverified(found) => Error::Unverified(Box::new(advised(*found))).into(),
        Error::Patch { ref problem, made_for: Some(base), .. } => anyhow::anyhow!("{problem}; {}", choosing(base)),
        other => other.into(),
    }
}

/// How to say that a patch was made for `base`.
pub fn choosing(base: PatchBase) -> &'static str {
    match base {
        PatchBase::Headerless => "leave out --patch-header",
        PatchBase::Headered => "pass --patch-header",
    }
}
