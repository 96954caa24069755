//! The cave that someone is playing: the floor as it stands, the floors that can follow it, and the battery save.

mod departure;
mod live;
mod next;
mod now;
mod plan;
mod planning;
mod prospects;
mod save;
mod scene;
mod watch;

pub use live::LiveGame;
pub use next::{Candidate, Next, Steering};
pub use now::{ChestNow, EnemyNow, Now};
pub use plan::{Plan, Timing};
pub use prospects::{Find, Prospect};
pub use save::{BatterySave, SavedGame};
pub use scene::Place;
pub use watch::{View, Watch};
