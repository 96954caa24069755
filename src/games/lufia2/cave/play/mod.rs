//! The cave that someone is playing: the floor as it stands, and the floors that can follow it.

mod departure;
mod live;
mod next;
mod now;
mod plan;
mod planning;
mod prospects;
mod scene;
mod watch;

pub use live::LiveGame;
pub use next::{Candidate, Next, Steering};
pub use now::{ChestNow, EnemyNow, Now};
pub use plan::{Plan, Timing};
pub use prospects::{Find, Prospect};
pub use scene::Place;
pub use watch::{View, Watch};
