//! The actions that the script of a spell, an item or an IP attack carries out, one after another.

use super::Script;
use super::action::Action;
use super::interpreter::{Fork, Interpreter, Stop};
use super::run::Run;

const MOST_STEPS: usize = 2000;

impl Interpreter<'_> {
    /// The actions of a `script` that starts from `start`; `None` if a roll or the battle chooses between several.
    ///
    /// A way that only stops early, as when the target has fallen, is no choice.
    pub fn course(&self, script: &Script, start: Action) -> Result<Option<Vec<Action>>, String> {
        let mut ways = vec![(Run::new(script.entry, start), Vec::new())];
        let (mut courses, mut steps_left) = (Vec::new(), MOST_STEPS);
        while let Some((mut run, mut done)) = ways.pop() {
            match self.advance(script, &mut run, &mut steps_left)? {
                Stop::Applied => {
                    done.push(run.take_action());
                    ways.push((run, done));
                }
                Stop::Ended => {
                    done.push(run.take_action());
                    courses.push(done);
                }
                Stop::Cancelled => courses.push(done),
                Stop::Reflected => ways.push((run, done)),
                Stop::Forked(Fork::Roll(rolled)) if rolled.iter().all(|&(_, chance)| chance < 1.0) => {
                    // An effect that is only sometimes there must not pass for a certain one.
                    return Ok(None);
                }
                Stop::Forked(fork) => ways.extend(fork.usual_ways().into_iter().map(|run| (run, done.clone()))),
                Stop::OutOfSteps => return Ok(None),
            }
        }
        let longest = courses.iter().max_by_key(|course| course.len());
        Ok(longest.filter(|longest| courses.iter().all(|course| longest.starts_with(course))).cloned())
    }
}
