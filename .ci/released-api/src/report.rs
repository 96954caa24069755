//! `romdelve::report`

use romdelve::games::lufia2::Lufia2;
use romdelve::{Result, report};

fn free_items() {
    let _: fn(&Lufia2, Option<&Lufia2>) -> Result<String> = report::html;
}
