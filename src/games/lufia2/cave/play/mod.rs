//! The cave that someone is playing: the floor as it stands, and the floors that can follow it.

pub(crate) mod ram_dump;
pub(crate) mod save;

mod arrival;
mod departure;
mod live;
mod next;
mod now;
mod plan;
mod scene;
mod watch;

#[doc(hidden)]
pub use arrival::Arrivals;
pub use live::LiveGame;
pub use next::{Candidate, Find, Next, Prospect, Steering};
pub use now::{ChestNow, EnemyNow, Now};
pub use plan::{Plan, Timing};
pub use scene::Place;
pub use watch::{View, Watch};
