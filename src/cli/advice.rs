//! The flags that help with a refusal. The library's messages name none, since it has other front ends.

use romdelve::games::PatchBase;
use romdelve::{Error, Reason, Remedy, Status, Verification};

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
        Error::Patches { problems, .. } => {
            let lines =
                problems.iter().map(|problem| format!("{problem}{}", problem.remedy.map(way_out).unwrap_or_default()));
            anyhow::anyhow!("{}", lines.collect::<Vec<_>>().join("\n  "))
        }
        Error::OpaqueState { problem, by_hand, .. } => anyhow::anyhow!(
            "{problem}; run SNI, load its Connector.lua in the emulator's Lua console, and pass --live usb2snes. Or \
             {by_hand}"
        ),
        other => other.into(),
    }
}

fn way_out(remedy: Remedy) -> String {
    match remedy {
        Remedy::UseBase(PatchBase::Headered) => "; pass --patch-header".into(),
        Remedy::UseBase(PatchBase::Headerless) => "; leave out --patch-header".into(),
        Remedy::StateBase(Some(base)) => {
            format!("; {}, or, if its readme says otherwise, {}", choosing(base), choosing(base.other()))
        }
        Remedy::StateBase(None) => ". If it was, pass --patch-header, and if not, --no-patch-header".into(),
        Remedy::AllowOverlap => ". If it is an add-on that was made to go on top, pass --allow-overlap".into(),
        Remedy::ApplyAlone => ". If it is meant to do that, apply one patch at a time with `romdelve patch`".into(),
    }
}

/// How to say that a patch was made for `base`.
pub fn choosing(base: PatchBase) -> &'static str {
    match base {
        PatchBase::Headerless => "pass --no-patch-header",
        PatchBase::Headered => "pass --patch-header",
    }
}
