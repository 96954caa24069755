//! `romdelve::games`

use std::fmt::Debug;

use romdelve::games::{PatchBase, Patched};
use romdelve::{Dump, Game, Trust};

use crate::AutoTraits;

fn free_items() {
    let _ = |it: romdelve::games::Dump| -> Dump { it };
    let _ = |it: romdelve::games::Game| -> Game { it };
    let _ = |it: romdelve::games::Trust| -> Trust { it };
}

fn patch_base() {
    implements! { PatchBase: Clone + Copy + Debug + Default + Eq + PartialEq + AutoTraits }
    is_numbered! { PatchBase => Headerless = 0, Headered = 1 }
    let _ = |it: PatchBase| match it {
        PatchBase::Headerless | PatchBase::Headered => {}
    };
}

fn patched() {
    implements! { Patched: Debug + AutoTraits }
    has_fields! { Patched => game: Game, doubt: Option<String> }
}
