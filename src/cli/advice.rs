//! The flags that help with a refusal. The library's messages name none, since it has other front ends.

use romdelve::snes::PatchBase;
use romdelve::{Error, Reason, Remedy, Status, Verification};

/// The verdict, with a further sentence on the flag that gets past it.
pub fn advised(mut found: Verification) -> Verification {
    found.message += match (found.status, found.reason) {
        (Status::Modified, Some(Reason::UnknownHash | Reason::Extracted)) => {
            " To read this one, pass --allow-modified."
        }
        (Status::Unsupported, Some(Reason::OtherVersion)) if found.mapping.is_some() => {
            " Or, with --spec, name its release with --release."
        }
        (Status::Modified, Some(Reason::OtherRegion)) => " If this is a hack of it, pass --allow-modified.",
        (_, Some(Reason::NotARom)) if found.is_patch => " The patch goes with --patch.",
        (_, Some(Reason::NotARom)) => " To try romdelve without a game, pass --demo.",
        (_, Some(Reason::OtherGame)) if found.mapping.is_some() => {
            " `romdelve find` helps with that, and a spec goes with --spec. Or try --demo."
        }
        _ => "",
    };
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

/// What to add to a problem that has this remedy.
pub fn way_out(remedy: Remedy) -> String {
    match remedy {
        Remedy::GiveBase => " with --base FILE, or as ROM".into(),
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

/// The same in a project, whose steps take no flags.
pub fn way_out_in_a_project(remedy: Remedy) -> &'static str {
    match remedy {
        Remedy::GiveBase => " as the dump, or make it with the project's earlier steps",
        Remedy::UseBase(PatchBase::Headered) => "; give its step `header: true`",
        Remedy::UseBase(PatchBase::Headerless) => "; give its step `header: false`",
        Remedy::StateBase(_) => {
            ". Say whether it counts a copier header: give its step `header: true` or `header: false`"
        }
        Remedy::AllowOverlap => ". If it is an add-on that was made to go on top, give its step `overlap: true`",
        Remedy::ApplyAlone => "",
    }
}

/// How to say that a patch was made for `base`.
pub fn choosing(base: PatchBase) -> &'static str {
    match base {
        PatchBase::Headerless => "pass --no-patch-header",
        PatchBase::Headered => "pass --patch-header",
    }
}
